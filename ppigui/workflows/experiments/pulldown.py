"""Findings of a pull-down: the complexes that each bait brought with it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from ppigui.analysis.experiments.gene_sets import GeneSets
from ppigui.analysis.experiments.over_representation import Background, OverRepresented, over_represented
from ppigui.analysis.experiments.significance import SIGNIFICANT
from ppigui.core.arrays import Ints
from ppigui.core.experiment import HitTable
from ppigui.core.progress import Progress
from ppigui.core.protein_index import no_overlap
from ppigui.core.version import VERSION
from ppigui.core.words import counted
from ppigui.drawing.scene import Scene
from ppigui.figures.experiments.sketch import ChartMaker
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.project.edits import derived
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.findings import Columns, GroupedFindings, listings, texts
from ppigui.workflows.experiments.preys import (
    KnownEdges,
    PullDown,
    known_edges,
    pulldown_network,
    pulldown_of,
)
from ppigui.workflows.experiments.pulldown_charts import PullDownCharts

_UNFILTERED = 1000
"""A table with so many preys is taken to list all that was detected."""


@dataclass(frozen=True, eq=False)
class PullDownFindings(GroupedFindings):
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
        warnings = common.crowding(self.pulldown.preys.sizes.max(initial=0), self.background)
        if chosen := self.pulldown.default_filters:
            warnings.append(
                f"The table looks unfiltered, so only rows with {common.filter_words(chosen)} count."
            )
        return warnings

    @property
    def sets(self) -> GeneSets:
        return self.pulldown.sets

    def _table(self, rows: Ints) -> Columns:
        pulldown, found, sets = self.pulldown, self.found, self.pulldown.sets
        seen, baits = found.seen.take(rows), found.lists[rows]
        whole = sets.members.take(found.complexes[rows])
        without_bait = whole.only(whole.indices != pulldown.bait_genes[baits][whole.owners])
        return {
            "Bait": texts(pulldown.baits)[baits],
            "Complex": texts(self._names(rows)),
            "Seen": seen.sizes,
            "Size": whole.sizes,
            "FDR": found.fdr[rows],
            **({"Abundance": pulldown.median_abundances(baits, seen)} if pulldown.abundance_title else {}),
            "Members": listings(sets, seen),
            "P": found.p[rows],
            "Expected": found.expected[rows].round(4),
            "In background": found.in_background[rows],
            "Missing": listings(sets, common.others(without_bait, seen)),
        }

    def sheets(self) -> dict[str, Columns]:
        sheets = super().sheets() | {"Baits and preys": self.pulldown.row_table()}
        if self.known:
            first, second = texts(self.sets.labels)[self.known.pairs].T
            sheets["Known interactions"] = {"First": first, "Second": second}
        return sheets

    def members(self, row: int) -> list[str]:
        return self.pulldown.sets.labels_of(self.found.seen[self.found.leading[row]])

    @cached_property
    def _charts(self) -> PullDownCharts:
        pairs = self.known.pairs if self.known else np.empty((0, 2), int)
        return PullDownCharts(self.pulldown, self.background, self.found, pairs)

    def drawings(self, row: int) -> list[Scene]:
        return [self._charts.drawing(self.found.leading[row])]

    def charts(self) -> dict[str, ChartMaker]:
        charts: dict[str, ChartMaker] = {"map": self._charts.map} if self.pulldown.kept.any() else {}
        return charts | ({"dot-plot": self._charts.dot_plot} if len(self) else {})

    def project(self, progress: Progress) -> Project:
        others = (self.known.dataset,) if self.known and self.known.dataset else ()
        return common.project_showing(self.pulldown.dataset, progress, *others)

    def as_dataset(self, progress: Progress) -> Dataset:
        """The baits and the preys that count, with any known interactions, for every method to run on."""
        pulldown, parent = self.pulldown, self.pulldown.dataset
        filters = tuple(map(str, pulldown.conditions))
        origin = parent.origin.with_filters(filters).then("joining each bait to the genes of its preys")
        if pulldown.merged:
            origin = origin.then("merging the variants of each bait")
        if self.known:
            origin = origin.then(f"adding the interactions among the preys from {self.known.source}")
        name = f"{parent.name} {'with known interactions' if self.known else 'filtered'}"
        made = derived(parent, pulldown_network(pulldown, self.known, name), origin, progress)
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
