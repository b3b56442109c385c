"""Findings of a pull-down: the complexes that each bait brought with it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from ppigui.analysis.experiments.gene_sets import near_copy_names
from ppigui.analysis.experiments.over_representation import Background, OverRepresented, over_represented
from ppigui.analysis.experiments.shifts import medians_by
from ppigui.analysis.experiments.significance import SIGNIFICANT
from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.experiment import HitTable
from ppigui.core.progress import Progress
from ppigui.core.protein_index import no_overlap
from ppigui.core.version import VERSION
from ppigui.core.words import cell_text, counted
from ppigui.drawing.palette import BLUE, GREY, rgba
from ppigui.drawing.scene import Key, Ramp, Scene, Shape
from ppigui.figures.experiments.bait_map import BaitTile, Prey, PreyGroup, bait_map
from ppigui.figures.experiments.complex_drawings import ColourScale, bait_scene
from ppigui.figures.experiments.grids import Mark, grid_chart
from ppigui.figures.experiments.sketch import Chart, ChartMaker, Room
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.project.edits import derived
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.findings import Columns, Findings, listings, texts
from ppigui.workflows.experiments.preys import (
    KnownEdges,
    PullDown,
    known_edges,
    pulldown_network,
    pulldown_of,
)

_UNFILTERED = 1000
"""A table with so many preys is taken to list all that was detected."""
_MOST_MAPPED, _MOST_BAITS, _MOST_COMPLEXES = 900, 30, 50
_SHARED_KEY = Key("Prey of several baits", GREY, Shape.DIAMOND)


@dataclass(frozen=True, eq=False)
class PullDownFindings(Findings):
    pulldown: PullDown
    background: Background
    found: OverRepresented
    known: KnownEdges | None

    explanations: ClassVar = {
        **common.COMMON_COLUMNS,
        "Bait": "The protein that was pulled down.",
        "Seen": "Its subunits among the bait's preys. The bait itself does not count.",
        "Members": "The subunits that were seen.",
        "Abundance": "The median over the subunits seen, of the column that the methods name.",
        "P": "The hypergeometric chance of so many subunits or more among the bait's preys.",
        "FDR": "P corrected for all baits and complexes tested (Benjamini-Hochberg).",
        "Prey": "As the input has it.",
        "Variant": "The bait as the input has it.",
        "Gene": "The prey's gene.",
        "Reciprocal": "Whether the prey, as a bait, brought this bait with it too.",
        "First": "A prey.",
        "Second": "Another prey, known to interact with the first.",
    }

    @property
    def headline(self) -> str:
        preys, significant = self.pulldown.preys, self.table["FDR"] <= SIGNIFICANT
        return (
            f"{counted(len(set(self.table['Complex'][significant])), 'complex')} pulled down by "
            f"{len(set(self.table['Bait'][significant])):,} of {counted(len(preys), 'bait')} "
            f"({counted(len(preys.indices), 'bait-prey pair')}), against {self.background.description}"
        )

    @property
    def warnings(self) -> list[str]:
        chosen = self.pulldown.default_filter
        return (
            [f"The table looks unfiltered, so only rows with {common.filter_words([chosen])} count."]
            if chosen
            else []
        )

    def _names(self, rows: Ints) -> list[str]:
        return [self.pulldown.sets.names[number] for number in self.found.complexes[rows].tolist()]

    def _table(self, rows: Ints) -> Columns:
        pulldown, found, sets = self.pulldown, self.found, self.pulldown.sets
        seen, baits, whole = (
            found.seen.take(rows),
            found.lists[rows],
            sets.members.take(found.complexes[rows]),
        )
        abundances = medians_by(seen.owners, pulldown.abundance(baits[seen.owners], seen.indices), len(rows))
        without_bait = whole.only(whole.indices != pulldown.bait_genes[baits][whole.owners])
        return {
            "Bait": texts(pulldown.baits)[baits],
            "Complex": texts(self._names(rows)),
            "Seen": seen.sizes,
            "Size": whole.sizes,
            "FDR": found.fdr[rows],
            **({"Abundance": abundances} if pulldown.abundance_title else {}),
            "Members": listings(sets, seen),
            "P": found.p[rows],
            "Expected": found.expected[rows].round(4),
            "In background": found.in_background[rows],
            "Missing": listings(sets, common.others(without_bait, seen)),
        }

    @cached_property
    def table(self) -> Columns:
        copies = near_copy_names(self.found.heads, self._names(np.arange(len(self.found.heads))))
        return self._table(self.found.leading) | {"Near-copies": texts(copies)}

    def sheets(self) -> dict[str, Columns]:
        everything, labels = np.arange(len(self.found.heads)), texts(self.pulldown.sets.labels)
        heads = np.where(self.found.heads == everything, "", texts(self._names(self.found.heads)))
        sheets = {
            "With near-copies": self._table(everything) | {"Grouped under": heads},
            "Baits and preys": self.pulldown.row_table(),
        }
        if self.known:
            first, second = labels[self.known.pairs].T
            sheets["Known interactions"] = {"First": first, "Second": second}
        return sheets

    def members(self, row: int) -> list[str]:
        return self.pulldown.sets.labels_of(self.found.seen[self.found.leading[row]])

    @cached_property
    def _scale(self) -> ColourScale:
        return ColourScale(self.pulldown.abundance_title or "", self.pulldown.abundances)

    def _colours(self, abundances: Floats) -> Ints:
        if self.pulldown.abundance_title:
            return self._scale.colours(abundances)
        return rgba([BLUE] * len(abundances))

    @property
    def _prey_legend(self) -> list[Key | Ramp]:
        return [self._scale.ramp if self.pulldown.abundance_title else Key("Prey", BLUE, Shape.CIRCLE)]

    @cached_property
    def _known_pairs(self) -> set[tuple[int, int]]:
        return {(u, v) for u, v in self.known.pairs.tolist()} if self.known else set()

    def drawings(self, row: int) -> list[Scene]:
        pulldown, finding = self.pulldown, self.found.leading[row]
        bait, seen = self.found.lists[finding], self.found.seen[finding]
        genes = pulldown.sets.members[self.found.complexes[finding]]
        genes = genes[genes != pulldown.bait_genes[bait]]
        pairs = self.known.pairs if self.known else np.empty((0, 2), int)
        scene = bait_scene(
            title=f"{pulldown.baits[bait]}: {self.table['Complex'][row]}",
            labels=[*(pulldown.sets.labels[gene] for gene in genes.tolist()), pulldown.baits[bait]],
            seen=np.isin(genes, seen),
            colours=self._colours(pulldown.abundance(np.full(len(genes), bait), genes)),
            known=np.searchsorted(genes, pairs[np.isin(pairs, seen).all(axis=1)]),
            legend=self._prey_legend,
        )
        return [scene]

    def charts(self) -> dict[str, ChartMaker]:
        charts: dict[str, ChartMaker] = {"map": self._map} if len(self.pulldown.preys.indices) else {}
        return charts | ({"dot-plot": self._dot_plot} if len(self) else {})

    @cached_property
    def _short_names(self) -> tuple[str, list[str]]:
        """What all baits' names start with, such as the virus, and the rest of each."""
        baits = self.pulldown.baits
        start = baits[0].rpartition(" ")[0]
        if len(baits) == 1 or not all(bait.startswith(f"{start} ") for bait in baits):
            start = ""
        return start, [bait.removeprefix(start).strip() for bait in baits]

    def _baits_words(self, shown: int) -> str:
        start, count = self._short_names[0], len(self.pulldown.baits)
        return (f"{shown:,} of " if shown < count else "") + counted(count, f"{start} bait".strip())

    def _map(self, room: Room) -> Chart:
        """Of the baits with the best findings, as many as a page can name."""
        sizes = self.pulldown.preys.sizes
        ranked = np.array(list(dict.fromkeys([*self.found.lists.tolist(), *np.flatnonzero(sizes).tolist()])))
        shown = np.sort(ranked[np.cumsum(sizes[ranked] + 2) - sizes[ranked] < _MOST_MAPPED])
        shared = np.bincount(self.pulldown.preys.indices) > 1
        tiles = [self._tile(bait, shared) for bait in shown.tolist()]
        legend = self._prey_legend + [_SHARED_KEY] * bool(
            shared[self.pulldown.preys.take(shown).indices].any()
        )
        title = f"Preys of {self._baits_words(len(shown))}, grouped by complex (FDR ≤ {SIGNIFICANT})"
        return bait_map(title, tiles, self._known_pairs, legend, room)

    def _tile(self, bait: int, shared: Bools) -> BaitTile:
        pulldown, found, labels = self.pulldown, self.found, self.pulldown.sets.labels
        genes, values = pulldown.preys[bait], pulldown.abundances[pulldown.preys.span(bait)]
        left = {
            gene: Prey(
                gene,
                labels[gene],
                colour,
                Shape.DIAMOND if shared[gene] else Shape.CIRCLE,
                f"{labels[gene]}: {cell_text(value)}".removesuffix(": "),
            )
            for gene, value, colour in zip(genes.tolist(), values, self._colours(values), strict=True)
        }
        left, groups = dict(sorted(left.items(), key=lambda item: item[1].label)), []
        leading = found.leading
        for row in np.flatnonzero(
            (found.lists[leading] == bait) & (found.fdr[leading] <= SIGNIFICANT)
        ).tolist():
            seen = set(found.seen[leading[row]].tolist())
            if len(free := [gene for gene in left if gene in seen]) > 1:
                groups.append(PreyGroup(self.table["Complex"][row], row, [left.pop(gene) for gene in free]))
        rest = PreyGroup("", -1, list(left.values())[:_MOST_MAPPED])
        cut = f" ({len(left) - _MOST_MAPPED:,} more not shown)" * (len(left) > _MOST_MAPPED)
        return BaitTile(pulldown.baits[bait] + cut, [*groups, rest])

    def _dot_plot(self, room: Room) -> Chart:
        """The complexes that lead for some bait, with a dot for every bait that has two of their subunits."""
        found, sets = self.found, self.pulldown.sets
        best = found.leading[found.fdr[found.leading] <= SIGNIFICANT]
        best = best if len(best) else found.leading[:10]
        baits = sorted(list(dict.fromkeys(found.lists[best].tolist()))[:_MOST_BAITS])
        best = best[np.isin(found.lists[best], baits)]
        best = best[np.sort(np.unique(found.complexes[best], return_index=True)[1])]
        complexes = found.complexes[
            sorted(best[:_MOST_COMPLEXES], key=lambda each: found.lists[each])
        ].tolist()
        rows = np.flatnonzero(np.isin(found.lists, baits) & np.isin(found.complexes, complexes))
        table = self._table(rows)
        colours = self._colours(table.get("Abundance", table["FDR"]))
        marks = [
            Mark(
                line=complexes.index(found.complexes[row]),
                place=baits.index(found.lists[row]),
                size=0.3 + 0.8 * table["Seen"][n] / table["Size"][n],
                colour=colours[n],
                shape=Shape.CIRCLE if table["FDR"][n] <= SIGNIFICANT else Shape.RING,
                tip=f"{table['Members'][n]} (FDR {table['FDR'][n]:.1g})",
                row=int(np.searchsorted(found.leading, found.heads[row])),
                note=str(table["Seen"][n]),
            )
            for n, row in enumerate(rows.tolist())
        ]
        unit = 1.53 * room.font_size
        legend = [
            *(self._prey_legend if self.pulldown.abundance_title else []),
            Key("All subunits seen", GREY, Shape.CIRCLE, size=1.1 * unit),
            Key("A quarter", GREY, Shape.CIRCLE, size=0.5 * unit),
            Key(f"FDR ≤ {SIGNIFICANT} against {self.background.description}", GREY, Shape.CIRCLE),
            *([Key(f"FDR > {SIGNIFICANT}", GREY, Shape.RING)] if (table["FDR"] > SIGNIFICANT).any() else []),
        ]
        first = (
            f"The first {len(complexes)} of {len(best):,} complexes"
            if len(best) > len(complexes)
            else "Complexes"
        )
        return grid_chart(
            f"{first} pulled down by {self._baits_words(len(baits))}: subunits seen, and in brackets all",
            [f"{sets.names[number]} ({sets.members.sizes[number]})" for number in complexes],
            [self._short_names[1][bait] for bait in baits],
            marks,
            legend,
            room,
        )

    def project(self, progress: Progress) -> Project:
        others = (self.known.dataset,) if self.known and self.known.dataset else ()
        return Project(datasets=others).opening(self.pulldown.dataset)

    def as_dataset(self, progress: Progress) -> Dataset:
        """The baits and the preys that count, with any known interactions, for every method to run on."""
        pulldown, parent = self.pulldown, self.pulldown.dataset
        origin = parent.origin
        if pulldown.conditions:
            origin = origin.then(f"keeping rows with {common.filter_words(pulldown.conditions)}")
        if pulldown.merged:
            origin = origin.then("merging the variants of each bait")
        if self.known:
            origin = origin.then(f"adding the interactions among the preys from {self.known.source}")
        name = f"{parent.name} {'with known interactions' if self.known else 'filtered'}"
        made = derived(parent, pulldown_network(pulldown, self.known, name), origin, progress)
        filters = tuple(map(str, pulldown.conditions))
        return replace(made, experiment=replace(parent.experiment, filters=filters, merge_variants=False))

    @property
    def paragraph(self) -> str:
        pulldown = self.pulldown
        sentences = [
            pulldown.description,
            f"In ppigui {VERSION}, each bait's preys were tested for the subunits of the "
            f"{counted(len(pulldown.known), 'complex')} of {pulldown.known.source} by the hypergeometric "
            f"tail, with {self.background.description} as the background, leaving out the bait itself.",
            f"{common.CORRECTION} for {counted(self.found.tests, 'test')}.",
            common.NEAR_COPIES,
        ]
        if pulldown.abundance_title:
            sentences.append(
                f"A complex's abundance is the median {pulldown.abundance_title} of its observed subunits."
            )
        if self.known:
            count = counted(len(self.known.pairs), "known interaction")
            sentences.append(f"Among the preys, {count} were added from {self.known.source}.")
        return " ".join(sentences)


def study_pulldown(
    dataset: Dataset, progress: Progress, known_from: Dataset | None = None
) -> PullDownFindings:
    """`known_from` is the network whose interactions among the preys are added, if not the bundled one."""
    progress.stage("Testing complexes")
    pulldown, experiment = pulldown_of(dataset, progress), dataset.experiment
    sets, detected = pulldown.sets, pulldown.detected
    if given := experiment.background:
        background = _given_background(pulldown, given)
    elif sets.marked(detected).sum() >= _UNFILTERED:
        background = common.listed_background(sets, detected, "detected in any pull-down")
    else:
        background = common.widest_background(sets, dataset.index, dataset.context.organism)
    found = over_represented(pulldown.preys, sets, background, pulldown.bait_genes)
    known = known_edges(pulldown, known_from, progress) if experiment.known_edges else None
    return PullDownFindings(pulldown, background, found, known)


def _given_background(pulldown: PullDown, given: HitTable) -> Background:
    index, sets = pulldown.dataset.index, pulldown.sets
    symbols = set(index.symbols_of(given.names))
    places = [sets.places[symbol] for symbol in symbols if symbol in sets.places]
    if len(places) < 2:
        raise no_overlap("names", given.names, sets.labels, given.source, "the preys")
    genes = sets.marked(np.append(places, pulldown.preys.indices))
    size = int(genes.sum()) + len(symbols) - len(places)
    return Background(genes, size, f"the {counted(size, 'protein')} in {given.source} or among the preys")
