"""Findings of a list of hits: the complexes that are over-represented in it."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ppigui.analysis.experiments.over_representation import Background, OverRepresented, over_represented
from ppigui.analysis.experiments.significance import SIGNIFICANT
from ppigui.core.arrays import Bools, Ints, Rows
from ppigui.core.filters import Condition, passing
from ppigui.core.protein_index import no_overlap
from ppigui.core.words import counted
from ppigui.drawing.palette import BLUE, GREY, VERMILION, rgba
from ppigui.drawing.scene import Key, Scene, Shape
from ppigui.figures.experiments.complex_drawings import recoloured
from ppigui.figures.experiments.grids import Mark, axis_chart
from ppigui.figures.experiments.sketch import Chart, ChartMaker, Room
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.findings import Columns
from ppigui.workflows.experiments.hit_findings import HIT_COLUMNS, HitFindings
from ppigui.workflows.experiments.hit_rows import without_flagged
from ppigui.workflows.experiments.matched_hits import MatchedHits

_HIT_KEY, _OTHER_KEY = Key("Hit", VERMILION, Shape.CIRCLE), Key("Not a hit", GREY, Shape.CIRCLE)


@dataclass(frozen=True, eq=False)
class ListFindings(HitFindings):
    found: OverRepresented
    listed: Bools
    background: Background
    conditions: list[Condition]

    explanations: ClassVar = {
        **HIT_COLUMNS,
        "Seen": "Its subunits that are hits.",
        "Members": "The subunits that are hits.",
        "P": "The hypergeometric chance of so many hits or more.",
        "FDR": "P corrected for all complexes tested (Benjamini-Hochberg).",
    }

    @property
    def warnings(self) -> list[str]:
        warnings, stacked = self.hits.warnings, self.hits.comparisons
        if stacked and {each.column for each in self.conditions}.isdisjoint(stacked.titles):
            warnings.append(
                f"A hit in any of {len(stacked.rows)} comparisons counts. "
                f"To take one, filter by {common.in_words(stacked.titles)}."
            )
        if self.hits.dataset.experiment.background or self.conditions:
            return warnings + common.crowding(int(self.listed.sum()), self.background)
        advice = "A background of the proteins that you could have detected makes a fairer test."
        return [*warnings, advice]

    @property
    def headline(self) -> str:
        return (
            f"{counted(self.significant_count, 'complex')} over-represented among "
            f"{counted(int(self.listed.sum()), 'hit')}, against {self.background.description}"
        )

    def _statistics(self, rows: Ints) -> Columns:
        found = self.found
        return {
            "FDR": found.fdr[rows],
            "P": found.p[rows],
            "Expected": found.expected[rows].round(3),
            "In background": found.in_background[rows],
        }

    def _gene_columns(self) -> Columns:
        return {"Hit": np.where(self.listed, "Yes", "").astype(object)}

    def _coloured(self, scene: Scene, genes: Ints, row: int) -> Scene:
        listed, hollow = self.listed[genes], ~self.background.genes[genes]
        keys = [key for key, used in ((_HIT_KEY, listed), (_OTHER_KEY, ~listed & ~hollow)) if used.any()]
        return recoloured(scene, rgba([GREY, VERMILION])[listed.astype(int)], hollow, keys, listed)

    def charts(self) -> dict[str, ChartMaker]:
        return {"ranking": self._ranking} if len(self) else {}

    def _ranking(self, room: Room) -> Chart:
        table, rows = self.table, self._charted.tolist()
        marks = [
            Mark(
                line=row,
                place=-np.log10(max(table["FDR"][row], 1e-300)),
                size=np.sqrt(table["Seen"][row] / table["Size"][row]),
                colour=rgba([BLUE])[0],
                shape=Shape.CIRCLE,
                tip=table["Members"][row],
                row=row,
            )
            for row in rows
        ]
        return axis_chart(
            self._chart_title("over-represented"),
            table["Complex"][rows].tolist(),
            [f"{table['Seen'][row]} of {table['Size'][row]}" for row in rows],
            "−log10 FDR",
            -np.log10(SIGNIFICANT),
            marks,
            [Key("Area: share of the subunits that are hits", BLUE, Shape.CIRCLE)],
            room,
        )

    @property
    def paragraph(self) -> str:
        chosen = f" with {common.filter_words(self.conditions)}" if self.conditions else ""
        return (
            f"The hits were the {counted(int(self.listed.sum()), 'protein')} in {self.hits.table.source}"
            f"{chosen}. {self._complexes_sentence()} Over-representation was measured by the hypergeometric "
            f"tail, with {self.background.description} as the background. {common.CORRECTION} for "
            f"{counted(self.found.tests, 'test')}. {self._grouping_sentence()}"
        )


def study_list(hits: MatchedHits) -> ListFindings:
    table, sets, experiment = hits.table, hits.sets, hits.dataset.experiment
    conditions = common.conditions_of(experiment.filters or (), table.columns)
    genes = hits.genes[passing(experiment.filters or (), table.columns)] if conditions else hits.genes
    if given := experiment.background:
        own = hits.genes_of(without_flagged(given))
        if 2 * np.isin(genes, own).sum() < len(genes) and np.isin(own, sets.members.indices).sum() < 2:
            raise no_overlap("names", given.names, table.names, given.source, "the hits")
        whence = given.source if np.isin(genes, own).all() else f"{given.source} or among the hits"
        background = common.listed_background(sets, np.append(own, genes), f"in {whence}")
    elif conditions:
        columns = (table.columns[each.column] for each in conditions)
        measured = np.all([column == column for column in columns], axis=0)
        background = common.listed_background(sets, hits.genes[measured], f"measured in {table.source}")
    else:
        background = common.widest_background(sets, hits.index, hits.dataset.context.organism)
    found = over_represented(Rows.from_pairs(np.zeros_like(genes), genes, 1), sets, background)
    return ListFindings(hits, found, sets.marked(genes), background, conditions)
