"""Findings of a table of values: the complexes that are shifted as a whole."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from ppigui.analysis.experiments.shifts import FEWEST_MEASURED, OUTLYING, Shifts
from ppigui.analysis.experiments.significance import SIGNIFICANT
from ppigui.core.arrays import Floats, Ints
from ppigui.core.words import cell_text, counted
from ppigui.drawing.palette import GREY
from ppigui.drawing.scene import Key, Ramp, Scene, Shape
from ppigui.figures.experiments.complex_drawings import ColourScale, recoloured
from ppigui.figures.experiments.grids import MARK, Mark, axis_chart, grid_chart
from ppigui.figures.experiments.sketch import Chart, ChartMaker, Room
from ppigui.formats.hits import is_change
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.findings import Columns, listings, texts
from ppigui.workflows.experiments.hit_findings import HIT_COLUMNS, HitFindings

_POOLED = 1.5
"""Rows a name, on average."""

_SIGNIFICANT_CELL, _OTHER_CELL = 1.15, 0.62


@dataclass(frozen=True, eq=False)
class ValueFindings(HitFindings):
    found: Shifts
    titles: list[str]
    values: Floats
    """[gene, column]"""

    explanations: ClassVar = {
        **HIT_COLUMNS,
        "Seen": "Its subunits that have a value.",
        "Members": "The subunits that have a value.",
        "Column": "The column in which it is most significant. The row's other figures are of that column.",
        "Shift": "Whether its subunits rank above or below the other proteins.",
        "Median": "The median of its subunits' values.",
        "P": "Of the two-sided rank test (van der Waerden) of its subunits against all measured proteins.",
        "FDR": "P corrected for all complexes and columns tested (Benjamini-Hochberg).",
        "Against": "Subunits that go against a significant shift, of this complex or of a close copy.",
    }

    @property
    def warnings(self) -> list[str]:
        warnings = [*self.hits.warnings, *self._pooling()]
        if any(map(is_change, self.titles, self.values.T)):
            return warnings
        caution = (
            "These values do not look like fold changes. Up and Down mean high or low among the proteins of "
            "one column, and no columns are compared."
        )
        return [*warnings, caution]

    def _pooling(self) -> list[str]:
        """A warning if names repeat so often that samples or comparisons may have been mixed."""
        names = self.hits.table.names
        if self.hits.comparisons or len(names) < _POOLED * len(set(names)):
            return []
        return [
            f"The {len(names):,} rows have {counted(len(set(names)), 'name')}, and each takes the median "
            'of its rows. To keep samples or comparisons apart, title their column "Comparison".'
        ]

    @property
    def measured_count(self) -> int:
        return int((~np.isnan(self.values)).any(axis=1).sum())

    @property
    def headline(self) -> str:
        where = self.titles[0] if len(self.titles) == 1 else f"any of {len(self.titles)} columns"
        return (
            f"{counted(self.significant_count, 'complex')} shifted in {where}, "
            f"among {counted(self.measured_count, 'measured protein')}"
        )

    def _statistics(self, rows: Ints) -> Columns:
        found, several = self.found, len(self.titles) > 1
        table: Columns = {
            "Shift": texts(["Down", "Up"])[found.rising[rows].astype(int)],
            "FDR": found.at_best(found.fdr)[rows],
            "Median": found.at_best(found.medians)[rows],
            **({"Column": texts(self.titles)[found.best[rows]]} if several else {}),
            "Against": listings(self.hits.sets, found.against_in_group.take(rows)),
            "P": found.at_best(found.p)[rows],
        }
        for column, title in enumerate(self.titles if several else ()):
            table |= {
                f"Median, {title}": found.medians[rows, column],
                f"FDR, {title}": found.fdr[rows, column],
            }
        return table

    @cached_property
    def _scales(self) -> list[ColourScale]:
        return [ColourScale(title, self.values) for title in self.titles]

    def _gene_columns(self) -> Columns:
        significant = (self.found.fdr[self.found.leading] <= SIGNIFICANT).sum(axis=0)
        return {self.titles[n]: self.values[:, n] for n in np.argsort(-significant, kind="stable").tolist()}

    def _coloured(self, scene: Scene, genes: Ints, row: int) -> Scene:
        finding = self.found.leading[row]
        column, against = self.found.best[finding], np.isin(genes, self.found.against[finding])
        values, scale = self.values[genes, column], self._scales[column]
        return recoloured(scene, scale.colours(values), np.isnan(values), [scale.ramp], against)

    def charts(self) -> dict[str, ChartMaker]:
        charts: dict[str, ChartMaker] = {"heat-map": self._heat_map} if len(self.titles) > 1 else {}
        return charts | {"subunits": self._subunits} if len(self) else {}

    def _heat_map(self, room: Room) -> Chart:
        rows = self._charted
        medians, rates = (each[self.found.leading[rows]] for each in (self.found.medians, self.found.fdr))
        scale = ColourScale("Median", medians)
        colours = scale.colours(medians.ravel()).reshape(*medians.shape, 4)
        marks = [
            Mark(
                line=row,
                place=column,
                size=_SIGNIFICANT_CELL if rates[row, column] <= SIGNIFICANT else _OTHER_CELL,
                colour=colours[row, column],
                shape=Shape.RING if np.isnan(medians[row, column]) else Shape.SQUARE,
                tip=f"{title}: median {cell_text(medians[row, column])}, FDR {cell_text(rates[row, column])}",
                row=row,
            )
            for row in rows.tolist()
            for column, title in enumerate(self.titles)
        ]
        large, small = (size * MARK * room.font_size for size in (_SIGNIFICANT_CELL, _OTHER_CELL))
        legend: list[Key | Ramp] = [
            scale.ramp,
            Key(f"FDR ≤ {SIGNIFICANT}", GREY, Shape.SQUARE, size=large),
            Key("Not significant", GREY, Shape.SQUARE, size=small),
            *([Key("Not measured", GREY, Shape.RING, size=small)] if np.isnan(medians).any() else []),
        ]
        names = self.table["Complex"][rows].tolist()
        return grid_chart(self._chart_title("shifted"), names, self.titles, marks, legend, room)

    def _subunits(self, room: Room) -> Chart:
        rows, several = self._charted.tolist(), len(self.titles) > 1
        marks = [mark for row in rows for mark in self._subunit_marks(row)]
        remarks = [f"FDR {cell_text(self.table['FDR'][row], whole=False)}" for row in rows]
        legend = [Key("Subunit", GREY, Shape.CIRCLE)]
        if any(mark.shape == Shape.DIAMOND for mark in marks):
            legend.append(Key("Goes against the rest", GREY, Shape.DIAMOND))
        title, names = self._chart_title("shifted"), self.table["Complex"][rows].tolist()
        if several:
            names = [f"{name}, in {self.table['Column'][row]}" for row, name in enumerate(names)]
        axis, middle = "Value" if several else self.titles[0], float(np.nanmedian(self.values))
        return axis_chart(title, names, remarks, axis, middle, marks, legend, room)

    def _subunit_marks(self, row: int) -> Iterator[Mark]:
        finding = self.found.leading[row]
        genes, column = self.found.seen[finding].tolist(), self.found.best[finding]
        values, against = self.values[genes, column], self.found.against[finding].tolist()
        for gene, value, colour in zip(genes, values, self._scales[column].colours(values), strict=True):
            label, shape = self.sets.labels[gene], Shape.DIAMOND if gene in against else Shape.CIRCLE
            note = label if [gene] == against else ""
            yield Mark(row, value, 0.5, colour, shape, f"{label}: {cell_text(value)}", row, note)

    @property
    def paragraph(self) -> str:
        return (
            f"Values of {counted(self.measured_count, 'protein')} were taken from "
            f"{self.hits.table.source} ({common.in_words(self.titles)}), with the median where a gene had "
            f"several rows. {self._complexes_sentence()} For each complex with {FEWEST_MEASURED} or more "
            "measured subunits, their ranks among all measured proteins were tested for a shift (two-sided "
            "van der Waerden test). "
            f"{common.CORRECTION} for {counted(int((~np.isnan(self.found.p)).sum()), 'test')}. "
            "A subunit of a significant complex was said to go against the rest if it lay over 1 robust "
            "standard deviation to the other side of the column's median, and "
            f"over {OUTLYING} from the complex's median. "
            f"{self._grouping_sentence()}"
        )
