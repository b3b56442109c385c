"""A run as it is shown: each complex with its name, its figures and the reasons for its members."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

import numpy as np

from ppigui.analysis.enrichment import EnrichedTerm, GoBackground, enrich, enrich_against
from ppigui.analysis.families import family_heads
from ppigui.analysis.named_sets import go_complexes, listed_complexes, merged
from ppigui.analysis.naming import Fit, Likeness, likenesses, term_name
from ppigui.analysis.ranking import cohesion
from ppigui.analysis.scoring import Matches, best_matches, score
from ppigui.core.arrays import Column, Floats, Ints, Rows
from ppigui.core.complexes import Complexes, ProteinSets
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.drawing.complex_scene import complex_scene
from ppigui.drawing.scene import Scene
from ppigui.project.curation import Curated, CuratedRun, curated_run
from ppigui.project.dataset import Dataset, KnownComplexes
from ppigui.project.runs import Run
from ppigui.sources.context import Context

_TERMS_TRIED = 3
_MOST_LISTED = 25
_MOST_REMEMBERED = 30_000


class NamedBy(StrEnum):
    NOTHING = ""
    FILE = "its file"
    USER = "the user"
    MATCH = "known complex"
    GO = "GO term"


@dataclass(frozen=True)
class Name:
    words: str = ""
    source: NamedBy = NamedBy.NOTHING
    fit: Fit = Fit.CLOSE

    def marked(self, *marks: str) -> str:
        """With the marks in brackets, and that of a fit which is not close."""
        marks += () if self.fit is Fit.CLOSE else (self.fit,)
        return f"{self.words} ({', '.join(marks)})" if marks and self.words else self.words


Recognised = tuple[Name, Likeness | None]


@dataclass(frozen=True, eq=False)
class Catalogue:
    """Complexes are counted from 0 here, and from 1 in all that the user sees."""

    run: Run
    dataset: Dataset
    """At the run's cut-off."""
    curated: CuratedRun
    density: Floats
    separation: Floats
    matches: Matches | None
    """This and `scores` are of the run as the method gave it. All else is of the curated complexes."""
    go_background: GoBackground | None
    naming: tuple[Name, ...]
    likenesses: tuple[Likeness | None, ...]
    """Each complex beside the known ones that it is most like."""

    @cached_property
    def scores(self) -> dict[str, float] | None:
        return None if self.matches is None else score(self.matches.predicted, self.matches.reference)

    def __len__(self) -> int:
        return len(self.complexes)

    @property
    def complexes(self) -> Complexes:
        return self.curated.complexes

    @cached_property
    def family_heads(self) -> Ints:
        """The complex that stands for each one's family. Only results with confidences have families."""
        members, confidence = self.complexes.members, self.complexes.confidence
        heads = np.arange(len(self))
        if confidence is not None:
            # What the user has worked on is never folded away.
            own = np.delete(heads, list(self.curated.entries))
            heads[own] = own[family_heads(members.take(own), confidence[own])]
        return heads

    def curated_entry(self, number: int) -> Curated:
        """What the user has made of the complex so far, to build on."""
        members = tuple(
            self.run.network.proteins[member] for member in self.complexes.members[number].tolist()
        )
        return self.curated.entries.get(number) or Curated(members=members, stands_for=(members,))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """ "" for a complex that nothing names."""
        return tuple(name.marked() for name in self.naming)

    @cached_property
    def named_by(self) -> tuple[NamedBy, ...]:
        return tuple(name.source for name in self.naming)

    def title(self, number: int) -> str:
        """The name or else the number, marked if it is only a GO term or if its members were set by hand."""
        name = self.naming[number]
        marks = ("GO",) * (name.source is NamedBy.GO) + ("curated",) * self.curated.by_hand(number)
        return (name if name.words else Name(f"Complex {number + 1}", fit=name.fit)).marked(*marks)

    @cached_property
    def titles(self) -> tuple[str, ...]:
        return tuple(map(self.title, range(len(self))))

    def labels(self, number: int) -> list[str]:
        labels = self.dataset.labels
        return [labels[member] for member in self.complexes.members[number].tolist()]

    def terms(self, number: int, top: int) -> list[EnrichedTerm]:
        if self.go_background is None:
            return []
        one = self.complexes.members.take(np.array([number]))
        return enrich_against(one, self.go_background, top, Progress()).terms_of(0)

    def scene(self, number: int, *, inferred: bool = True) -> Scene:
        return complex_scene(
            self.run.network,
            self.dataset.labels,
            self.complexes,
            number,
            title=self.title(number),
            inferred=inferred,
        )

    @cached_property
    def subunit_counts(self) -> Floats:
        """Shared, missing and new subunits of each complex beside its match. NaN without a match."""
        counts = [
            (len(each.shared), len(each.missing), len(each.new)) if each else (np.nan,) * 3
            for each in self.likenesses
        ]
        return np.array(counts, float).reshape(-1, 3)

    def facts(self, number: int) -> tuple[str, str]:
        """A line on its size and quality, and one on its match."""
        complexes = self.complexes
        quality = f"density {self.density[number]:.2f}"
        if complexes.confidence is not None and np.isfinite(complexes.confidence[number]):
            quality = f"confidence {complexes.confidence[number]:.2f}"
        shared, missing, new = self.subunit_counts[number]
        match = f"{shared:.0f} shared, {missing:.0f} missing, {new:.0f} new" if shared == shared else ""
        return f"{complexes.members.sizes[number]:,} proteins · {quality}", match

    def match_in_words(self, number: int) -> str:
        like, lines = self.likenesses[number], []
        if self.naming[number].source is NamedBy.GO:
            lines.append("Named after a GO term.")
        if like is None:
            return " ".join(lines + ["It matches no known complex."] * bool(self.matches))
        verb = {Fit.CLOSE: "Matches", Fit.PART: "Matches part of", Fit.LOOSE: "Loosely matches"}[like.fit]
        lines.append(f"{verb} what is known: {len(like.shared)} shared, overlap {like.overlap:.2f}")
        groups = {"Missing": like.missing, "Known from other complexes": like.related, "New": like.new}
        for title, proteins in groups.items():
            if labels := sorted(self.dataset.labels[protein] for protein in proteins):
                rest = f" and {len(labels) - _MOST_LISTED:,} more" * (len(labels) > _MOST_LISTED)
                lines.append(f"{title}: {', '.join(labels[:_MOST_LISTED])}{rest}")
        return "\n".join(lines)

    @cached_property
    def table(self) -> dict[str, Column]:
        """A row for each complex."""
        table: dict[str, Column] = {
            "Complex": np.arange(1, len(self) + 1),
            "Name": np.array(self.names, object),
        }
        entries = [self.curated.entries.get(number) for number in range(len(self))]
        if self.curated.entries:
            table["Curation"] = np.array([", ".join(each.marks) if each else "" for each in entries], object)
        table["Named by"] = np.array([source.value for source in self.named_by], object)
        table["Size"] = self.complexes.members.sizes
        if self.complexes.confidence is not None:
            table["Confidence"] = self.complexes.confidence
            table["Family"] = self.family_heads + 1
        table |= {"Density": self.density, "Separation": self.separation}
        if self.matches:
            table["Match"] = np.array([each.overlap if each else np.nan for each in self.likenesses])
            table |= dict(zip(("Shared", "Missing", "New"), self.subunit_counts.T, strict=True))
        if self.curated.entries:
            table["Note"] = np.array([each.note if each else "" for each in entries], object)
        members, labels = self.complexes.members, self.dataset.labels
        listed = [labels[member] for member in members.indices.tolist()]
        table["Proteins"] = np.array(
            [", ".join(listed[a:b]) for a, b in pairwise(members.indptr.tolist())], object
        )
        return table

    def member_table(self, number: int) -> dict[str, Column]:
        """A row for each member: its role, and its scores beside their thresholds."""
        complexes, span = self.complexes, self.complexes.members.span(number)
        table: dict[str, Column] = {"Protein": np.array(self.labels(number), object)}
        if complexes.roles is not None:
            table["Role"] = np.array(complexes.role_names, object)[complexes.roles[span]]
        for measure in complexes.measures:
            pairs = zip(measure.values[span].tolist(), measure.thresholds[span].tolist(), strict=True)
            if any(cells := [_beside_threshold(*pair) for pair in pairs]):
                table[measure.name] = np.array(cells, object)
        return table

    def protein_sets(self) -> ProteinSets:
        """In the input's own identifiers."""
        return replace(replace(self.run, complexes=self.complexes).protein_sets(), names=self.titles)


def _beside_threshold(value: float, threshold: float) -> str:
    if value != value:
        return ""
    if threshold != threshold:
        return f"{value:.3g}"
    return f"{value:.3g} {'≥' if value >= threshold or np.isclose(value, threshold) else '<'} {threshold:.3g}"


def catalogue_of(run: Run, dataset: Dataset, progress: Progress) -> Catalogue:
    progress.stage("Naming complexes")
    dataset, curated = dataset.on(run.network), curated_run(run.complexes, dataset.curation, run.network)
    members = curated.complexes.members
    reference, (recognised, background) = dataset.reference, _recognised(members, dataset, progress)
    given = curated.complexes.names or ("",) * len(members)
    names = [
        Name(words, NamedBy.FILE) if words else name
        for words, (name, _) in zip(given, recognised, strict=True)
    ]
    for number, entry in curated.entries.items():
        names[number] = Name(entry.name, NamedBy.USER) if entry.name else names[number]
    likes = tuple(like for _, like in recognised)
    matches = best_matches(run.complexes.members, reference) if reference else None
    density, separation = cohesion(run.network, members)
    return Catalogue(run, dataset, curated, density, separation, matches, background, tuple(names), likes)


def _recognised(
    members: Rows, dataset: Dataset, progress: Progress
) -> tuple[list[Recognised], GoBackground | None]:
    """A slider leaves most complexes as they were, so only the new ones are looked at."""
    earlier = _recognised_earlier(dataset.context, dataset.network, dataset.known, progress=progress)
    proteins = members.indices.tolist()
    keys = [tuple(proteins[start:stop]) for start, stop in pairwise(members.indptr.tolist())]
    found = {key: each for key in keys if (each := earlier.get(key))}
    new = [key for key in keys if key not in found]
    sets = Rows.from_sets(new)
    likes = _likenesses(sets, dataset, progress)
    names = [_name_after(like, NamedBy.MATCH) for like in likes]
    background = _name_the_rest_by_go(names, sets, dataset, progress)
    found.update(zip(new, zip(names, likes, strict=True), strict=True))
    if len(earlier) > _MOST_REMEMBERED:
        earlier.clear()
    earlier.update(found)
    return [found[key] for key in keys], background


@stage(keep=1)
def _recognised_earlier(
    context: Context, network: Network, known: KnownComplexes | None, *, progress: Progress
) -> dict[tuple[int, ...], Recognised]:
    """By members. Unlike other stages' results it is written to, but an entry never changes."""
    return {}


def _name_after(like: Likeness | None, source: NamedBy) -> Name:
    return Name(like.name, source, like.fit) if like and like.name else Name()


def _likenesses(members: Rows, dataset: Dataset, progress: Progress) -> tuple[Likeness | None, ...]:
    if dataset.known is None:
        return (None,) * len(members)
    known = listed_complexes(dataset.index, dataset.known.sets, progress=progress)
    if dataset.known.demonstration and dataset.annotations:
        of_go = go_complexes(dataset.annotations, dataset.index, progress=progress)
        known = merged(known, of_go, progress=progress)
    return tuple(likenesses(members, known, dataset.network.present, dataset.labels))


def _name_the_rest_by_go(
    names: list[Name], members: Rows, dataset: Dataset, progress: Progress
) -> GoBackground | None:
    """After GO's complexes, and failing those after an enriched term."""
    if dataset.annotations is None:
        return None
    network, labels = dataset.network, dataset.labels
    of_go = go_complexes(dataset.annotations, dataset.index, progress=progress)
    nameless = np.flatnonzero([not name.words for name in names])
    sets = members.take(nameless)
    likes = likenesses(sets, of_go, network.present, labels)
    enrichment = enrich(sets, network, dataset.annotations, top=_TERMS_TRIED, progress=progress)
    for place, number in enumerate(nameless.tolist()):
        names[number] = _name_after(likes[place], NamedBy.GO)
        if not likes[place] and enrichment.significant[place]:
            words, fit = term_name(enrichment.terms_of(place), [labels[p] for p in sets[place]], of_go)
            names[number] = Name(words, NamedBy.GO, fit) if words else Name()
    return enrichment.background
