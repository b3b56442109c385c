"""Findings of a hit list, and of a table of values."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import ClassVar

import numpy as np

from ppigui.analysis.experiments.gene_sets import near_copy_names
from ppigui.analysis.experiments.over_representation import Background, OverRepresented, over_represented
from ppigui.analysis.experiments.shifts import FEWEST_MEASURED, OUTLYING, Shifts, shifts
from ppigui.analysis.experiments.significance import SIGNIFICANT
from ppigui.core.arrays import Bools, Floats, Ints, Rows
from ppigui.core.errors import InputError
from ppigui.core.experiment import Experiment
from ppigui.core.filters import Condition, passing
from ppigui.core.progress import Progress
from ppigui.core.protein_index import no_overlap
from ppigui.core.version import VERSION
from ppigui.core.words import cell_text, counted
from ppigui.drawing.palette import BLUE, GREY, VERMILION, rgba
from ppigui.drawing.scene import Key, Ramp, Scene, Shape
from ppigui.figures.experiments.complex_drawings import ColourScale, recoloured
from ppigui.figures.experiments.grids import Mark, axis_chart, grid_chart
from ppigui.figures.experiments.sketch import ChartMaker
from ppigui.formats.hits import usual_values
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project, project_of
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.findings import Columns, Findings, listings, texts
from ppigui.workflows.experiments.matched_hits import MatchedHits, match_hits

_EXPLANATIONS = {
    **common.COMMON_COLUMNS,
    "Source": "Whether it is a known complex, or the predicted one of that number.",
    "Name": "As the input has it.",
    "Gene": "The gene that the name was matched to.",
}
_FEWEST_CHARTED = 12
_HIT_KEY, _OTHER_KEY = Key("Hit", VERMILION, Shape.CIRCLE), Key("Not a hit", GREY, Shape.CIRCLE)


@dataclass(frozen=True, eq=False)
class HitFindings(Findings):
    hits: MatchedHits
    found: OverRepresented | Shifts

    @abstractmethod
    def _statistics(self, rows: Ints) -> Columns: ...

    @abstractmethod
    def _coloured(self, scene: Scene, genes: Ints, row: int) -> Scene:
        """A drawing of those `genes`, in the colours of the experiment."""

    @abstractmethod
    def gene_columns(self) -> Columns:
        """What to colour the network by, the most telling first."""

    def _names(self, rows: Ints) -> list[str]:
        return [self.hits.sets.names[number] for number in self.found.complexes[rows].tolist()]

    def _table(self, rows: Ints) -> Columns:
        sets, complexes, seen = self.hits.sets, self.found.complexes[rows], self.found.seen.take(rows)
        return {
            "Complex": texts(self._names(rows)),
            "Seen": seen.sizes,
            "Size": sets.members.sizes[complexes],
            **self._statistics(rows),
            "Source": texts(self.hits.sources(complexes)),
            "Members": listings(sets, seen),
            "Missing": listings(sets, common.others(sets.members.take(complexes), seen)),
        }

    @cached_property
    def table(self) -> Columns:
        copies = near_copy_names(self.found.heads, self._names(np.arange(len(self.found.heads))))
        return self._table(self.found.leading) | {"Near-copies": texts(copies)}

    @property
    def significant_count(self) -> int:
        return int((self.table["FDR"] <= SIGNIFICANT).sum())

    @property
    def _charted(self) -> Ints:
        """The significant rows of the table, filled up with the next best if they are few."""
        return np.arange(min(max(self.significant_count, _FEWEST_CHARTED), common.MOST_CHARTED, len(self)))

    def _chart_title(self, what: str) -> str:
        shown, significant = len(self._charted), self.significant_count
        count = counted(significant, "complex") if significant else "No complex"
        found = f"{count} {what} at an FDR of {SIGNIFICANT}"
        if shown == significant:
            return found
        return (
            f"The first {shown} of {found}"
            if shown < significant
            else f"{found}, and the next {shown - significant}"
        )

    def sheets(self) -> dict[str, Columns]:
        hits, everything = self.hits, np.arange(len(self.found.heads))
        unmatched = set(hits.unmatched)
        genes = (
            "" if name in unmatched else hits.sets.labels[gene]
            for name, gene in zip(hits.table.names, hits.genes.tolist(), strict=True)
        )
        heads = np.where(self.found.heads == everything, "", texts(self._names(self.found.heads)))
        return {
            "With near-copies": self._table(everything) | {"Grouped under": heads},
            "Input": common.beside(
                {"Name": texts(hits.table.names), "Gene": texts(genes)}, hits.table.columns
            ),
        }

    def _complex(self, row: int) -> int:
        return int(self.found.complexes[self.found.leading[row]])

    def members(self, row: int) -> list[str]:
        return self.hits.sets.labels_of(self.hits.sets.members[self._complex(row)])

    def drawings(self, row: int) -> list[Scene]:
        number = self._complex(row)
        return [self._coloured(self.hits.scene(number), self.hits.sets.members[number], row)]

    def project(self, progress: Progress) -> Project:
        dataset, catalogue = coloured_by_hits(self.hits.dataset, progress), self.hits.catalogue
        return project_of(dataset, catalogue.run) if catalogue else Project().opening(dataset)

    def _complexes_sentence(self) -> str:
        hits, kinds = self.hits, []
        if hits.known:
            kinds.append(f"the {counted(len(hits.known), 'known complex')} of {hits.known.source}")
        if hits.catalogue:
            kinds.append(f"the {counted(len(hits.catalogue), 'complex')} {common.origin_of(hits.catalogue)}")
        return f"They were tested in ppigui {VERSION} against {' and '.join(kinds)}."


@dataclass(frozen=True, eq=False)
class ListFindings(HitFindings):
    found: OverRepresented
    listed: Bools
    background: Background
    conditions: list[Condition]

    explanations: ClassVar = {
        **_EXPLANATIONS,
        "Seen": "Its subunits that are hits.",
        "Members": "The subunits that are hits.",
        "P": "The hypergeometric chance of so many hits or more.",
        "FDR": "P corrected for all complexes tested (Benjamini-Hochberg).",
    }

    @property
    def warnings(self) -> list[str]:
        if self.hits.dataset.experiment.background or self.conditions:
            return self.hits.warnings
        advice = "A background of the proteins that you could have detected makes a fairer test."
        return [*self.hits.warnings, advice]

    @property
    def headline(self) -> str:
        return (
            f"{counted(self.significant_count, 'complex')} over-represented among "
            f"{counted(int(self.listed.sum()), 'hit')}, against {self.background.description}"
        )

    def _statistics(self, rows: Ints) -> Columns:
        found = self.found
        return {
            "P": found.p[rows],
            "FDR": found.fdr[rows],
            "Expected": found.expected[rows].round(3),
            "In background": found.in_background[rows],
        }

    def gene_columns(self) -> Columns:
        return {"Hit": np.where(self.listed, "Yes", "").astype(object)}

    def _coloured(self, scene: Scene, genes: Ints, row: int) -> Scene:
        listed, hollow = self.listed[genes], ~self.background.genes[genes]
        keys = [key for key, used in ((_HIT_KEY, listed), (_OTHER_KEY, ~listed & ~hollow)) if used.any()]
        return recoloured(scene, rgba([GREY, VERMILION])[listed.astype(int)], hollow, keys, listed)

    def charts(self) -> dict[str, ChartMaker]:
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
        chart = partial(
            axis_chart,
            self._chart_title("over-represented"),
            table["Complex"][rows].tolist(),
            [f"{table['Seen'][row]} of {table['Size'][row]}" for row in rows],
            "−log10 FDR",
            -np.log10(SIGNIFICANT),
            marks,
            [Key("Area: share of the subunits that are hits", BLUE, Shape.CIRCLE)],
        )
        return {"ranking": chart} if rows else {}

    @property
    def paragraph(self) -> str:
        chosen = f" with {common.filter_words(self.conditions)}" if self.conditions else ""
        return (
            f"The hits were the {counted(int(self.listed.sum()), 'protein')} in {self.hits.table.source}"
            f"{chosen}. {self._complexes_sentence()} Over-representation was measured by the hypergeometric "
            f"tail, with {self.background.description} as the background. {common.CORRECTION} for "
            f"{counted(self.found.tests, 'test')}. {common.NEAR_COPIES}"
        )


@dataclass(frozen=True, eq=False)
class ValueFindings(HitFindings):
    found: Shifts
    titles: list[str]
    values: Floats
    """[gene, column]"""

    explanations: ClassVar = {
        **_EXPLANATIONS,
        "Seen": "Its subunits that have a value.",
        "Members": "The subunits that have a value.",
        "Column": "The column in which it is most significant. The row's other figures are of that column.",
        "Shift": "Whether its subunits rank above or below the other proteins.",
        "Median": "The median of its subunits' values.",
        "P": "Of the two-sided rank-sum test of its subunits against all measured proteins.",
        "FDR": "P corrected for all complexes and columns tested (Benjamini-Hochberg).",
        "Against": "Subunits that go against a significant shift.",
    }

    @property
    def warnings(self) -> list[str]:
        return self.hits.warnings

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
            "P": found.at_best(found.p)[rows],
            "FDR": found.at_best(found.fdr)[rows],
            "Shift": texts(["Down", "Up"])[(found.at_best(found.mean_quantiles)[rows] > 0.5).astype(int)],
            "Median": found.at_best(found.medians)[rows],
            **({"Column": texts(self.titles)[found.best[rows]]} if several else {}),
            "Against": listings(self.hits.sets, found.against.take(rows)),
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

    def gene_columns(self) -> Columns:
        significant = (self.found.fdr[self.found.leading] <= SIGNIFICANT).sum(axis=0)
        return {self.titles[n]: self.values[:, n] for n in np.argsort(-significant, kind="stable").tolist()}

    def _coloured(self, scene: Scene, genes: Ints, row: int) -> Scene:
        finding = self.found.leading[row]
        column, against = self.found.best[finding], np.isin(genes, self.found.against[finding])
        values, scale = self.values[genes, column], self._scales[column]
        return recoloured(scene, scale.colours(values), np.isnan(values), [scale.ramp], against)

    def charts(self) -> dict[str, ChartMaker]:
        if not len(self):
            return {}
        return ({"heat-map": self._heat_map()} if len(self.titles) > 1 else {}) | {
            "subunits": self._subunits()
        }

    def _heat_map(self) -> ChartMaker:
        rows = self._charted
        medians, rates = (each[self.found.leading[rows]] for each in (self.found.medians, self.found.fdr))
        scale = ColourScale("Median", medians)
        colours = scale.colours(medians.ravel()).reshape(*medians.shape, 4)
        marks = [
            Mark(
                line=row,
                place=column,
                size=1.15 if rates[row, column] <= SIGNIFICANT else 0.62,
                colour=colours[row, column],
                shape=Shape.RING if np.isnan(medians[row, column]) else Shape.SQUARE,
                tip=f"{title}: median {cell_text(medians[row, column])}, FDR {cell_text(rates[row, column])}",
                row=row,
            )
            for row in rows.tolist()
            for column, title in enumerate(self.titles)
        ]
        legend: list[Key | Ramp] = [
            scale.ramp,
            Key(f"FDR ≤ {SIGNIFICANT}", GREY, Shape.SQUARE, size=9),
            Key("Not significant", GREY, Shape.SQUARE, size=5),
            *([Key("Not measured", GREY, Shape.RING, size=5)] if np.isnan(medians).any() else []),
        ]
        names = self.table["Complex"][rows].tolist()
        return partial(grid_chart, self._chart_title("shifted"), names, self.titles, marks, legend)

    def _subunits(self) -> ChartMaker:
        found, labels, rows = self.found, self.hits.sets.labels, self._charted.tolist()
        marks, remarks, several = [], [], len(self.titles) > 1
        for row, finding in zip(rows, found.leading.tolist(), strict=False):
            genes, column = found.seen[finding], found.best[finding]
            values, against = self.values[genes, column], np.isin(genes, found.against[finding])
            looks = zip(genes, values, self._scales[column].colours(values), against, strict=True)
            for gene, value, colour, odd in looks:
                tip = f"{labels[gene]}: {cell_text(value)}"
                shape, note = (
                    (Shape.DIAMOND, labels[gene] * (against.sum() == 1)) if odd else (Shape.CIRCLE, "")
                )
                marks.append(Mark(row, value, 0.5, colour, shape, tip, row, note))
            remarks.append(f"{self.titles[column]}, " * several + f"FDR {self.table['FDR'][row]:.1g}")
        legend = [Key("Subunit", GREY, Shape.CIRCLE), Key("Goes against the rest", GREY, Shape.DIAMOND)]
        return partial(
            axis_chart,
            self._chart_title("shifted"),
            self.table["Complex"][rows].tolist(),
            remarks,
            "Value" if several else self.titles[0],
            float(np.nanmedian(self.values)),
            marks,
            legend[: 1 + any(mark.shape == Shape.DIAMOND for mark in marks)],
        )

    @property
    def paragraph(self) -> str:
        return (
            f"Values of {counted(self.measured_count, 'protein')} were taken from "
            f"{self.hits.table.source} ({common.in_words(self.titles)}), with the median where a gene had "
            f"several rows. {self._complexes_sentence()} For each complex with {FEWEST_MEASURED} or more "
            "measured subunits, their ranks among all measured proteins were summed (two-sided Wilcoxon "
            "rank-sum test). "
            f"{common.CORRECTION} for {counted(int((~np.isnan(self.found.p)).sum()), 'test')}. "
            "A subunit of a significant complex was said to go against the rest if it lay on the other side "
            f"of the column's median, over {OUTLYING} robust standard deviations from the complex's median. "
            f"{common.NEAR_COPIES}"
        )


def ranked_columns(experiment: Experiment) -> tuple[str, ...]:
    """None are if the table is a list of hits, as a filter or a background makes it."""
    if experiment.values is not None:
        return experiment.values
    if experiment.hits is None or experiment.filters or experiment.background:
        return ()
    return tuple(usual_values(experiment.hits))


def study_hits(dataset: Dataset, catalogue: Catalogue | None, progress: Progress) -> HitFindings:
    progress.stage("Testing complexes")
    hits, experiment = match_hits(dataset, catalogue, progress), dataset.experiment
    table, titles = hits.table, ranked_columns(experiment)
    if not titles:
        return _as_list(hits)
    if experiment.filters or experiment.background:
        raise InputError(
            "Values are ranked among all rows. A filter or a background is for a list of hits: "
            "leave out one or the other.",
            table.source,
        )
    chosen = list(
        dict.fromkeys(common.numeric_column(title, table.columns, table.source) for title in titles)
    )
    values = np.column_stack([hits.values(title) for title in chosen])
    return ValueFindings(hits, shifts(values, hits.sets), chosen, values)


def coloured_by_hits(dataset: Dataset, progress: Progress) -> Dataset:
    """With the experiment's values as columns of the network, and its cards and drawings in their colours."""
    findings = study_hits(dataset, None, progress)
    genes = findings.hits.genes_of_proteins
    columns = {
        title: np.where(genes >= 0, values[genes], "" if values.dtype == object else np.nan)
        for title, values in findings.gene_columns().items()
    }
    style = replace(dataset.style, colour_by=next(iter(columns)))
    return replace(dataset, columns={**dataset.columns, **columns}, style=style)


def _as_list(hits: MatchedHits) -> ListFindings:
    table, sets, experiment = hits.table, hits.sets, hits.dataset.experiment
    conditions = common.conditions_of(experiment.filters or (), table.columns)
    genes = hits.genes[passing(experiment.filters or (), table.columns)] if conditions else hits.genes
    if given := experiment.background:
        own = hits.genes_of(given)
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
