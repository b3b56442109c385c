"""The tables: complexes, genes, associations (the paper's Table 1), pathways (Table 2) and candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from ppigui.analysis.disease.associations import Associations, Sources, associations
from ppigui.analysis.disease.candidates import CandidateGenes
from ppigui.analysis.disease.findings import Verdict
from ppigui.analysis.disease.genes import DiseaseGenes, Ranking, ranked_complexes
from ppigui.analysis.disease.groups import LARGEST_PATHWAY, Groups, best_groups
from ppigui.core.arrays import Bools, Column, Floats, Ints, Rows, offsets
from ppigui.core.evidence import KIND_TITLES, EvidenceKind
from ppigui.core.progress import Progress
from ppigui.core.published import LENT
from ppigui.core.words import counted

LARGEST_COMPLEX = 500
MOST_PAIRS = 1_000_000
CENTRAL_MEANS = (
    "The central gene has most associations with the other members, one for each partner and kind. "
    "Tied genes are ranked by the strength of their evidence."
)
CELLS_MEAN = (
    "No: a source covers both genes and lacks the link. Yes (input): only the network that gave the complex "
    "has it."
)
ONLY_INPUT = "Yes (input)"
_MOST_TIED = 10
_WELL_CHECKED = 0.8
_WORDS = np.array([verdict.word for verdict in Verdict], object)
_GROUPS = {EvidenceKind.PATHWAY: "pathway", EvidenceKind.COLOCALISATION: "place from experiments"}
_NO_MEANS = {
    EvidenceKind.PATHWAY: f"they share no pathway of up to {LARGEST_PATHWAY} genes",
    EvidenceKind.COLOCALISATION: "they share no place more specific than nucleus, cytosol or plasma membrane",
}


class Found(StrEnum):
    NOWHERE = "Not in the network"
    ALONE = "In no complex"
    IN_COMPLEX = "In a complex"


@dataclass(frozen=True, eq=False)
class DiseaseSheet:
    columns: dict[str, Column]
    places: Ints
    """Each row's complex, as a place in the ranking, or -1."""

    def __len__(self) -> int:
        return len(self.places)


@dataclass(frozen=True, eq=False)
class DiseaseTables:
    """Complexes are in the order of `ranking`. Any that are too large to go through come last in it."""

    genes: DiseaseGenes
    ranking: Ranking
    held: Rows
    """The members of each ranked complex."""
    links: Associations
    pathways: Groups | None
    candidates: CandidateGenes
    labels: Column
    names: Column

    @cached_property
    def numbers(self) -> Ints:
        """What the user knows each ranked complex by."""
        return self.ranking.complexes + 1

    @cached_property
    def complex_sheet(self) -> DiseaseSheet:
        count = len(self.held)
        columns = {
            "Complex": self.numbers,
            "Name": self.names,
            "Disease genes": _texts(self._listed(self.held, self.genes.marked[self.held.indices])),
            "P": self.ranking.p_values,
            "FDR": self.ranking.corrected,
            "Hits": self.ranking.hits,
            "Size": self.held.sizes,
            "Central genes": self._central_genes,
        }
        return DiseaseSheet(columns, np.arange(count))

    @cached_property
    def gene_sheet(self) -> DiseaseSheet:
        genes = self.genes
        complexes, places = self._holding(genes.proteins)
        columns = {
            "Number": np.arange(1, len(genes.names) + 1),
            "Gene": _texts(genes.names),
            "Found": _texts([each.value for each in Found])[
                (genes.proteins >= 0).astype(int) + (places >= 0)
            ],
            "Complexes": complexes,
            "Disease": _texts(genes.diseases),
            **({} if np.isnan(genes.scores).all() else {"Score": genes.scores}),
        }
        return DiseaseSheet(columns, places)

    @cached_property
    def association_links(self) -> Ints:
        """The link behind each row of `association_sheet`."""
        return np.flatnonzero(self.genes.marked[self.links.members.indices][self.links.own_slots])

    @cached_property
    def association_sheet(self) -> DiseaseSheet:
        links, rows = self.links, self.association_links
        own, other, members = links.own_slots[rows], links.other_slots[rows], links.members
        places = members.owners[own]
        columns = {
            "Complex": self.numbers[places],
            "Disease gene": self.labels[members.indices[own]],
            "Member": self.labels[members.indices[other]],
            "Central gene": _WORDS[links.central[other]],
            **dict(zip(KIND_TITLES, _WORDS[links.verdicts[:, links.link_pairs[rows]]], strict=True)),
        }
        return DiseaseSheet(columns, places)

    @cached_property
    def associations_to_read(self) -> dict[str, Column]:
        """The same rows with ties ranked and sources named, and without the kinds that nothing covers."""
        links, rows = self.links, self.association_links
        central = _WORDS[links.central]
        for slot in links.central_slots.tolist():
            if (tied := links.central_counts[links.members.owners[slot]]) > 1:
                central[slot] = f"{_ordinal(int(links.central_ranks[slot]))} of {tied} tied"
        columns = dict(list(self.association_sheet.columns.items())[:3])
        columns["Central gene"] = central[links.other_slots[rows]]
        words = np.append(_WORDS, ONLY_INPUT)
        for kind in EvidenceKind:
            if kind not in self.unchecked_kinds:
                cells = links.verdicts[kind] + links.unconfirmed[kind]
                columns[links.caption(kind)] = words[cells[links.link_pairs[rows]]]
        return columns

    @cached_property
    def _pathway_matches(self) -> tuple[Floats, Rows]:
        """Each slot's match if it is a disease gene's, and for each of those the pathways that give it."""
        members = self.links.members
        slots = np.flatnonzero(self.genes.marked[members.indices])
        matches = np.full(len(members.indices), np.nan)
        if self.pathways is None:
            return matches, Rows.from_sets([])
        most, best = best_groups(self.pathways, members, slots)
        # A gene that no pathway holds has no match, which is not a match of 0.
        shares = most / members.sizes[members.owners[slots]]
        matches[slots] = np.where(most > 0, np.round(100 * shares, 1), np.nan)
        return matches, best

    @cached_property
    def pathway_sheet(self) -> DiseaseSheet:
        """A row for each disease gene and each member of its complex, the gene itself included."""
        members, groups = self.links.members, self.pathways
        if groups is None:
            return DiseaseSheet({"Complex": self.numbers[:0]}, np.empty(0, np.int64))
        slots = np.flatnonzero(self.genes.marked[members.indices])
        owners, (matches, best) = members.owners[slots], self._pathway_matches
        listed, match = members.take(owners), matches[slots]
        columns = {
            "Complex": self.numbers[owners][listed.owners],
            "Disease gene": self.labels[members.indices[slots]][listed.owners],
            "Member": self.labels[listed.indices],
            "Is disease gene": _WORDS[Verdict.NO + self.genes.marked[listed.indices]],
            "Match %": match[listed.owners],
            "Matching pathways": groups.in_words(best)[listed.owners],
            "Member's pathways": groups.listings[listed.indices],
        }
        return DiseaseSheet(columns, owners[listed.owners])

    def candidate_sheet(self, outsiders: bool, progress: Progress) -> DiseaseSheet:
        """The other members, the likeliest first, and with `outsiders` the best of the network's rest."""
        proteins = self.candidates.ranked(outsiders)
        complexes, places = self._holding(proteins)
        columns = {
            "Rank": np.arange(1, len(proteins) + 1),
            "Candidate": self.labels[proteins],
            "Score": self.candidates.scores[proteins].round(3),
            "Complexes": complexes,
            "Reasons": self.candidates.reasons(proteins, self.labels, progress),
        }
        return DiseaseSheet(columns, places)

    @cached_property
    def _central_genes(self) -> Column:
        """Of each complex, the one with the strongest evidence first."""
        links = self.links
        labels = self.labels[links.members.indices[links.central_slots]].tolist()
        return self._padded(_joined(labels, offsets(links.central_counts)))

    @cached_property
    def leading_genes(self) -> Column:
        """Each complex's central gene with the strongest evidence, and the size of any tie."""
        counts = self.links.central_counts
        firsts = self.links.members.indices[self.links.central_slots[offsets(counts)[:-1][counts > 0]]]
        leaders = self._padded([])
        leaders[np.flatnonzero(counts)] = [
            label + f" +{count - 1} tied" * (count > 1)
            for label, count in zip(self.labels[firsts], counts[counts > 0].tolist(), strict=True)
        ]
        return leaders

    @cached_property
    def central_in_brief(self) -> Column:
        """Each complex's central genes, cut short where a long tie would swell every row."""
        listed = zip(self._central_genes, self.leading_genes, strict=True)
        return _texts([names if names.count(", ") < _MOST_TIED else leader for names, leader in listed])

    @cached_property
    def unchecked_kinds(self) -> tuple[EvidenceKind, ...]:
        """Those of which no source says anything in the association table."""
        verdicts = self.links.verdicts[:, self.links.link_pairs[self.association_links]]
        spoken_of = {finding.kind for finding in self.links.findings}
        return tuple(k for k in EvidenceKind if not (verdicts[k].any() if verdicts.size else k in spoken_of))

    @property
    def lacks_channels(self) -> bool:
        """Whether STRING could fill a column that is empty, or that has many gaps."""
        kinds = [kind for kind in EvidenceKind if kind not in _GROUPS]
        verdicts = self.links.verdicts[kinds][:, self.links.link_pairs[self.association_links]]
        has_gaps = np.count_nonzero(verdicts, axis=1) < _WELL_CHECKED * verdicts.shape[1]
        return bool(has_gaps.any() or set(kinds) & set(self.unchecked_kinds))

    @property
    def unchecked_in_words(self) -> str:
        kinds = [KIND_TITLES[kind].lower() for kind in self.unchecked_kinds]
        listed = " or ".join(filter(None, [", ".join(kinds[:-1]), *kinds[-1:]]))
        return listed and f"No source covers {listed}."

    def prepared(self, progress: Progress) -> Self:
        """With every table worked out, which otherwise happens when it is first read."""
        for name in ("central_in_brief", "complex_sheet", "associations_to_read", "pathway_sheet", "summary"):
            progress.check()
            getattr(self, name)
        return self

    def explanation(self, row: int, kind: EvidenceKind) -> str:
        """What stands behind one cell of the association table."""
        pair = self.links.link_pairs[self.association_links[row]]
        yes, no = (self.links.sources_of(pair, kind, verdict) for verdict in (Verdict.YES, Verdict.NO))
        if yes:
            return "\n".join(["Yes, according to:", *yes, *(f"Not in {source}" for source in no)])
        findings = [each for each in self.links.findings if each.kind == kind]
        by_groups = all(each.groups for each in findings)
        if no:
            return "\n".join([f"No{f' ({_NO_MEANS[kind]})' if by_groups else ''}, according to:", *no])
        if findings and by_groups:
            ends = np.array([self.links.pairs.first[pair], self.links.pairs.second[pair]])
            lacking = {f.name: self.labels[ends[~f.groups.covered[ends]]] for f in findings if f.groups}
            gaps = (f"{name} has no {_GROUPS[kind]} for {' or '.join(lacking[name])}" for name in lacking)
            return f"Not checked: {'; '.join(gaps)}."
        if findings:
            return "Not checked: the sources lack one of the genes, or list only their best links."
        return "Not checked: no source has this kind of evidence."

    def cited(self, rows: Ints, progress: Progress) -> dict[str, Column]:
        """For export: rows of the association table, with their complex and the sources of each Yes."""
        sheet, links = self.association_sheet, self.links
        pairs, places = np.unique(links.link_pairs[self.association_links[rows]], return_inverse=True)
        sources: list[list[str]] = [[] for _ in pairs]
        for finding in sorted(links.findings, key=lambda each: each.kind):
            title = KIND_TITLES[finding.kind]
            for place in np.flatnonzero(finding.verdicts[pairs] == Verdict.YES).tolist():
                progress.check()
                sources[place].append(f"{title}: {finding.in_words(pairs[place])}")
        ranks = links.central_ranks[links.other_slots[self.association_links[rows]]]
        matches = self._pathway_matches[0][links.own_slots[self.association_links[rows]]]
        return {
            **{title: column[rows] for title, column in sheet.columns.items()},
            "Central in the complex": self.central_in_brief[sheet.places[rows]],
            "Match %": matches,
            "Complex name": self.names[sheet.places[rows]],
            "Sources": _texts([" | ".join(dict.fromkeys(each)) for each in sources])[places],
            "Central rank": np.where(ranks > 0, ranks, np.nan),
        }

    @cached_property
    def summary(self) -> str:
        found, count = self.gene_sheet.columns["Found"].tolist(), len(self.held)
        outside, alone = found.count(Found.NOWHERE), found.count(Found.ALONE)
        inside = len(found) - outside - alone
        where = f"{'is' if inside == 1 else 'are'} in {counted(count, 'complex')}"
        parts = [
            f"{inside:,} of {counted(len(found), 'disease gene')} {where}"
            if count
            else "No complex holds a disease gene",
            *([f"{alone:,} in no complex"] if alone else []),
            *([f"{outside:,} not in the network"] if outside else []),
        ]
        return "; ".join(parts) + "." + f" The genes are {LENT}." * self.genes.are_lent

    @property
    def notes(self) -> tuple[str, ...]:
        if left := len(self.held) - len(self.links.members):
            return (
                f"The association and pathway tables leave out {left:,} of the complexes: they take none of "
                f"more than {LARGEST_COMPLEX} proteins, and {MOST_PAIRS:,} pairs of members in all.",
            )
        return ()

    def _holding(self, proteins: Ints) -> tuple[Column, Ints]:
        """The ranked complexes of each protein, which may be -1: their numbers, and the first's place."""
        nowhere = len(self.labels)
        holding = self.held.transposed(nowhere + 1).take(np.where(proteins < 0, nowhere, proteins))
        numbers = _joined(self.numbers.astype(str)[holding.indices].tolist(), holding.indptr)
        firsts = np.append(holding.indices, -1)[holding.indptr[:-1]]
        return _texts(numbers), np.where(holding.sizes > 0, firsts, -1)

    def _padded(self, texts: list[str]) -> Column:
        """With "" for the complexes that were too large to go through."""
        return _texts(texts + [""] * (len(self.held) - len(texts)))

    def _listed(self, members: Rows, chosen: Bools) -> list[str]:
        """The labels of each complex's chosen slots."""
        ends = np.append(0, np.cumsum(chosen))[members.indptr]
        return _joined(self.labels[members.indices[chosen]].tolist(), ends)


def disease_tables(
    genes: DiseaseGenes,
    members: Rows,
    names: Sequence[str],
    sources: Sources,
    progress: Progress,
) -> DiseaseTables:
    """For the complexes with the given `members` and `names`."""
    ranking = ranked_complexes(members, genes.marked, int(np.count_nonzero(sources.network.present)))
    sizes = members.sizes[ranking.complexes]
    small = sizes <= LARGEST_COMPLEX
    taken = small & (np.cumsum(sizes * (sizes - 1) // 2 * small) <= MOST_PAIRS)
    order = np.argsort(~taken, kind="stable")
    ranking = Ranking(*(values[order] for values in vars(ranking).values()))
    held = members.take(ranking.complexes)
    links = associations(held.take(np.arange(np.count_nonzero(taken))), sources, progress)
    pathways, candidates = next(iter(sources.pathways), None), CandidateGenes(genes.marked, members, sources)
    labels, chosen = _texts(sources.index.labels), _texts(names)[ranking.complexes]
    return DiseaseTables(genes, ranking, held, links, pathways, candidates, labels, chosen)


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def _texts(values: Sequence[str]) -> Column:
    return np.array(values, object)


def _joined(words: list[str], ends: Ints) -> list[str]:
    return [", ".join(words[start:stop]) for start, stop in pairwise(ends.tolist())]
