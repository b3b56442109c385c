"""What the first rows of a table hold: genes alone, in pairs, in lists, in groups, or with measurements."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, repeat

import numpy as np

from ppigui.core.identifiers import bare
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.identifiers.gene_columns import gene_share, kind_by_cells, sample_columns, share
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import MISSING, numbers

_COMPARED = 8
_BETWEEN_NAMES = re.compile(r"[\s,;|/]+")
_SAMPLE_TITLE = re.compile(r"(?i)condition|comparison|contrast|file.?name")
"""Their values, such as KO and WT, would pass for baits."""
_FLAGS = {"true", "false", "yes", "no", "+"}


class TableShape:
    def __init__(self, table: Table, index: ProteinIndex | None) -> None:
        self.table, self._index = table, index
        titled = zip(sample_columns(table.rows), chain(table.header, repeat("")), strict=False)
        self._columns = [
            cells for cells, title in titled if share(cells, bool) > 0.4 and not _SAMPLE_TITLE.search(title)
        ]
        self.width = len(self._columns)
        self.genes = [cells for cells in self._columns if gene_share(cells, index) >= 0.5]
        """The columns whose values we know."""
        self.names = [cells for cells in self._columns if cells in self.genes or _could_be_names(cells)]
        self.has_only_names = len(self.names) == self.width
        self._values = numbers([cell for cells in self._columns if cells not in self.names for cell in cells])

    @property
    def has_list_column(self) -> bool:
        """Whether a column has several genes in most of its cells."""
        for cells in self._columns:
            lists = [_BETWEEN_NAMES.split(cell.strip("[]")) for cell in cells]
            names = [name for each in lists for name in each[:5]]
            if share(lists, lambda each: each[1:]) > 0.8 and gene_share(names, self._index) > 0.7:
                return True
        return False

    @property
    def has_lists(self) -> bool:
        """In a column, or as rows with differing numbers of names."""
        # Beside a column of single genes, a list is a protein group of mass spectrometry.
        singles = any(share(cells, _BETWEEN_NAMES.search) < 0.5 for cells in self.genes)
        if self.has_list_column and not (singles or self.has_pairs):
            return True
        # Rows of interactions are as wide as each other, but for notes and scores that some of them lack.
        sizes = Counter(
            sum(bool(cell) and not re.search(r"[ =]|^(?!sp\||tr\|).*\||^\W?\d*[.,]\d", cell) for cell in row)
            for row in self.table.rows
        )
        gapped = share(self.table.rows, lambda row: re.search(r"\n\n[^\n]", "\n".join(row))) > 0.1
        return (
            len(sizes) > 2 and max(sizes.values()) < 0.9 * sizes.total() and not (gapped or self.table.header)
        )

    @property
    def has_pairs(self) -> bool:
        """Whether two columns name different genes, rather than the same ones in two ways."""
        if any(_cross(*pair) for pair in combinations(self.names[:_COMPARED], 2)):
            return True
        return any(
            not _are_synonyms(*pair) for pair in combinations((self.genes or self.names)[:_COMPARED], 2)
        )

    @property
    def has_signs(self) -> bool:
        return bool((self._values < 0).any())

    @property
    def has_measurements(self) -> bool:
        return bool((self._values % 1 > 0).any()) and not self.may_have_baits

    @property
    def may_have_baits(self) -> bool:
        """Whether a name that repeats stands before the genes, or no column is known to hold genes."""
        if not self.genes:
            return len(self.names) > 1
        before = self._columns[: self._columns.index(self.genes[0])]
        return any(len(set(cells)) < 0.7 * len(cells) and np.isnan(numbers(cells)).all() for cells in before)

    @property
    def repeats_no_gene(self) -> bool:
        """As in two lists side by side, and in hardly any network."""
        names = [name for cells in self.genes for name in cells if name]
        return len(set(names)) == len(names) > 20

    @property
    def has_groups(self) -> bool:
        return any(
            len(set(cells)) < 0.7 * len(cells) and not (numbers(cells) % 1 > 0).any()
            for cells in self._columns
        )


def _could_be_names(cells: Sequence[str]) -> bool:
    values = numbers(cells)
    counts = np.isfinite(values).mean() > 0.5 and (any(values % 1 > 0) or len(set(cells)) < 0.3 * len(cells))
    return (
        kind_by_cells(cells) is not None and not counts and not {*map(str.lower, cells)} <= _FLAGS | MISSING
    )


def _are_copies(first: Sequence[str], second: Sequence[str]) -> bool:
    return share(list(zip(first, second, strict=True)), lambda pair: pair[0].upper() == pair[1].upper()) > 0.5


def _cross(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether names of one column turn up in the other, on other rows."""
    shared = [name for name in {*first} & {*second} - MISSING if not name.isdecimal()]
    return len(shared) > len(first) / 50 and not _are_copies(first, second)


def _are_synonyms(first: Sequence[str], second: Sequence[str]) -> bool:
    first, second = ([bare(cell) if "|" in cell else cell for cell in cells] for cells in (first, second))
    one_to_one = min(len(set(first)), len(set(second))) > 0.6 * len(set(zip(first, second, strict=True)))
    return _are_copies(first, second) or (one_to_one and kind_by_cells(first) != kind_by_cells(second))
