"""What the three kinds of experiment have in common."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np

from ppigui.analysis.experiments.gene_sets import GeneSets, near_copy_names, place_sets
from ppigui.analysis.experiments.over_representation import Background, OverRepresented
from ppigui.analysis.experiments.shifts import Shifts
from ppigui.core.arrays import Column, Ints, Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.filters import Condition, parse_conditions
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.stages import stage
from ppigui.core.words import counted, listed
from ppigui.drawing.scene import Scene
from ppigui.figures.experiments.sketch import ChartMaker, sheet_of
from ppigui.figures.page import Panel
from ppigui.methods.registry import method_named
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.project.runs import run_method
from ppigui.workflows.loading import best_known, with_best_known

Columns = dict[str, Column]
MOST_CHARTED = 30
CORRECTION = "P values were corrected by the method of Benjamini and Hochberg (1995)"
NEAR_COPIES = (
    "A complex was grouped under a more significant one that held over half of its observed subunits."
)
COMMON_COLUMNS = {
    "Complex": "The complex's name.",
    "Size": "All of its subunits, observed or not.",
    "In background": "Its subunits that are in the background, and so could have been seen.",
    "Expected": "How many subunits chance alone would give.",
    "Missing": "Its other subunits.",
    "Near-copies": "Other complexes that rest on much the same proteins.",
    "Grouped under": "The complex that stands for this one in the first sheet.",
}


class Findings(ABC):
    """A table with the best row first. Rows are counted from 0."""

    explanations: ClassVar[Mapping[str, str]]
    """Of the columns of its sheets, by title or by the title's start."""

    @property
    @abstractmethod
    def warnings(self) -> list[str]: ...

    @property
    @abstractmethod
    def headline(self) -> str: ...

    @property
    @abstractmethod
    def table(self) -> Columns: ...

    @property
    @abstractmethod
    def paragraph(self) -> str:
        """What was done, for a paper's methods."""

    @abstractmethod
    def sheets(self) -> dict[str, Columns]:
        """The values and statistics behind the table."""

    @abstractmethod
    def drawings(self, row: int) -> list[Scene]:
        """The complex of that row."""

    @abstractmethod
    def members(self, row: int) -> list[str]: ...

    @abstractmethod
    def project(self, progress: Progress) -> Project:
        """One that shows these findings in the window."""

    def charts(self) -> dict[str, ChartMaker]:
        """By name, the most wanted first. Empty if there is nothing to show."""
        return {}

    def __len__(self) -> int:
        return len(self.table["Complex"])

    @cached_property
    def row_names(self) -> list[str]:
        """Distinct, and the same after a slider has moved."""
        parts = (self.table[title] for title in ("Bait", "Complex") if title in self.table)
        return numbered_repeats(map(": ".join, zip(*parts, strict=True)))

    def figure(self, name: str | None = None) -> list[Panel]:
        """The chart of that name, or the first."""
        if not (charts := self.charts()):
            raise InputError("There is nothing to draw, since no complex could be tested.")
        if name is not None and name not in charts:
            raise InputError(f"There is no {name} to draw. Choose from: {', '.join(charts)}.")
        return [sheet_of(charts[name or next(iter(charts))])]

    def explanation(self, title: str) -> str:
        return self.explanations.get(title) or self.explanations.get(title.partition(",")[0], "")

    def workbook(self) -> dict[str, Columns]:
        """For a supplement: the table, what lies behind it, what each column means, and the methods."""
        sheets = {"Complexes": self.table, **self.sheets()}
        columns = [(sheet, title) for sheet, table in sheets.items() for title in table]
        return sheets | {
            "Columns": {
                "Sheet": texts(sheet for sheet, _ in columns),
                "Column": texts(title for _, title in columns),
                "Meaning": texts(self.explanation(title) or "From the input." for _, title in columns),
            },
            "Methods": {"Methods": texts([self.paragraph])},
        }


class GroupedFindings(Findings):
    """Complexes that were tested one by one. The table has one for each group of near-copies."""

    found: OverRepresented | Shifts

    @property
    @abstractmethod
    def sets(self) -> GeneSets: ...

    @abstractmethod
    def _table(self, rows: Ints) -> Columns:
        """Of those rows of `found`."""

    def _names(self, rows: Ints) -> list[str]:
        return [self.sets.names[number] for number in self.found.complexes[rows].tolist()]

    @cached_property
    def table(self) -> Columns:
        copies = near_copy_names(self.found.heads, self._names(np.arange(len(self.found.heads))))
        return self._table(self.found.leading) | {"Near-copies": texts(copies)}

    def sheets(self) -> dict[str, Columns]:
        everything = np.arange(len(self.found.heads))
        heads = np.where(self.found.heads == everything, "", texts(self._names(self.found.heads)))
        return {"With near-copies": self._table(everything) | {"Grouped under": heads}}


def project_showing(dataset: Dataset, progress: Progress, *others: Dataset) -> Project:
    """With the default method's run, as the window would have it, which figures and reports need."""
    dataset = with_best_known(dataset) if dataset.known is None else dataset
    project = Project(datasets=(*others, dataset))
    return project.showing_run(run_method(dataset, project.method, project.parameters, progress))


def texts(words: Iterable[str]) -> Column:
    return np.array(list(words), object)


def numbered_repeats(names: Iterable[str]) -> list[str]:
    numbered, uses = [], Counter[str]()
    for name in names:
        uses[name] += 1
        numbered.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return numbered


def listings(sets: GeneSets, genes: Rows) -> Column:
    return texts(", ".join(sets.labels_of(genes[row])) for row in range(len(genes)))


def others(whole: Rows, part: Rows) -> Rows:
    """Each row of `whole` without that row of `part`."""
    return whole.only(part.slots_of(whole.owners, whole.indices) < 0)


def beside(table: Columns, columns: Mapping[str, Column]) -> Columns:
    """With the input's own columns, under other titles where they would clash."""
    return table | {f"{title} (input)" if title in table else title: each for title, each in columns.items()}


def in_words(words: Sequence[str]) -> str:
    return listed(words, most=len(words))


def conditions_of(filters: Iterable[str], titles: Iterable[str]) -> list[Condition]:
    """With each column's full title."""
    parsed = [each for text in filters for each in parse_conditions(text)]
    return [Condition(each.title_among(titles), each.sign, each.value) for each in parsed]


def filter_words(conditions: Iterable[Condition]) -> str:
    signs = {"<=": "≤", ">=": "≥", "!=": "≠"}
    return in_words([f"{each.column} {signs.get(each.sign, each.sign)} {each.value}" for each in conditions])


def network_words(dataset: Dataset) -> str:
    return f"{dataset.lineage.text} ({dataset.size_text})"


def origin_of(catalogue: Catalogue) -> str:
    """To follow "complexes". A run's name has every setting that is not the default."""
    run, network = catalogue.run, network_words(catalogue.dataset)
    curated = f" and curated by hand ({done})" if (done := catalogue.curated.summary) else ""
    if run.method is None:
        return f"imported as {run.name} for {network}{curated}"
    return f"predicted in {network} by the method {run.name} [{method_named(run.method).citation}]{curated}"


def numeric_column(title: str, columns: Mapping[str, Column], source: str) -> str:
    """The full title of a column that must hold numbers."""
    try:
        title = Condition(title, "=", "").title_among(columns)
    except InputError:
        choices = f"Choose from: {', '.join(columns)}." if columns else "It has only names, and no numbers."
        raise InputError(f'There is no one column "{title}". {choices}', source) from None
    if columns[title].dtype.kind not in "iuf":
        example = next(filter(None, columns[title].tolist()), "")
        raise InputError(f'The column "{title}" has no numbers, but text such as "{example[:30]}".', source)
    return title


def known_sets(dataset: Dataset, source: str, progress: Progress) -> ProteinSets:
    """The user's known complexes, or else the organism's."""
    if dataset.known:
        return dataset.known.sets
    if best := dataset.context.organism and best_known(dataset.context.organism, progress):
        return best.sets
    examples = ", ".join(name[:30] for name in dataset.loaded.proteins[:3])
    raise InputError(
        f"Too few of the names (such as {examples}) are genes of an organism that ppigui knows. "
        "Probes, transcripts and RefSeq identifiers need a mapping file that gives their gene symbols. "
        "For other names, choose the organism, or give known complexes that use them.",
        source,
    )


@stage(keep=2)
def gene_sets(
    index: ProteinIndex, known: ProteinSets, predicted: ProteinSets | None, *, progress: Progress
) -> GeneSets:
    return place_sets(index, known, predicted)


def crowding(longest: int, background: Background) -> list[str]:
    """A warning if a list is so much of the background that nothing can stand out."""
    if 2 * longest > background.size:
        return ["Over half of the background is on one list. Use a stricter filter, or a wider background."]
    return []


def listed_background(sets: GeneSets, genes: Ints, description: str) -> Background:
    marked = sets.marked(genes)
    return Background(marked, int(marked.sum()), f"the {counted(int(marked.sum()), 'protein')} {description}")


def widest_background(sets: GeneSets, index: ProteinIndex, organism: str | None) -> Background:
    """The organism's genes or, if it is not known, every protein that has been named."""
    everything = np.ones(len(sets.labels), bool)
    if organism is None:
        return listed_background(sets, np.flatnonzero(everything), "of the table and the known complexes")
    size = max(len(index.identifiers), len(everything))
    return Background(everything, size, f"all {size:,} {organism} genes")
