"""What a table's first rows show of each column, and which row holds the titles."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ppigui.core.identifiers import kind_by_shape
from ppigui.core.known_names import known_share
from ppigui.formats.networks.options import NetworkOptions
from ppigui.formats.text.tables import Row, Table, key
from ppigui.formats.text.values import MISSING, NO_NAME, numbers

MOST_COLUMNS = 300
SIDES = [("bait", "prey"), ("source", "target"), ("from", "to"), ("first", "second"), ("tail", "head")]
SIDES += [("a", "b"), ("1", "2"), ("x", "y"), ("u", "v"), ("0", "1")]

_PROTEIN_WORDS = (
    "proteins?|prot|genes?|nodes?|vertex|interactors?|partners?|baits?|preys?|source|target|from|to|symbols?|"
    "names?|identifiers?|ids?|uid|uniprot(?:kb)?|ensembl|entrez|orf|locus|acc(?:ession)?|official|preferred|"
    "string|hgnc|systematic|display|item|query|hit|entity|molecule|tail|head|first|second|col(?:umn)?|var|"
    "genesymbol|interacting|prote[ií]na|protéine|gène|gen|ncbi|ac|refseq|flybase|fbgn|participants?"
)
_PROTEIN_TITLE = re.compile(rf"\d?(?:(?:{_PROTEIN_WORDS})(?:[abxy12]|0)?)+|[ab](?:{_PROTEIN_WORDS})+")
"""FunCoup numbers its titles: "2:Gene1"."""
_PARTY_TITLE = re.compile(
    "human|mouse|rat|yeast|host|virus|kinase|enzyme|substrate|ligand|receptor|tf|regulator"
)
"""In capitals these look like genes, and only the words tell that they are titles."""


class ColumnSample:
    def __init__(self, rows: Sequence[Sequence[str]], place: int, title: str = "") -> None:
        self.place, self.title = place, title
        self.by_row = [row[place] if place < len(row) else "" for row in rows]
        self.cells = [cell for cell in self.by_row if cell not in NO_NAME]
        self.filled = len(self.cells) / max(len(rows), 1)
        self.distinct = set(self.cells)
        values = numbers([cell for cell in self.cells if cell not in MISSING])
        self.values = values[~np.isnan(values)]
        self.numeric = len(self.values) / len(values) if len(values) else 0.0
        self.whole = sum(cell.removesuffix(".0").isdigit() for cell in self.cells) >= len(self.values)
        """Whether the numbers in it, if any, could be identifiers."""
        self.counts_rows = (
            self.whole and len(self.values) == len(rows) > 1 and bool((np.diff(self.values) == 1).all())
        )

    @property
    def is_text(self) -> bool:
        return self.numeric < 0.6 and int(np.count_nonzero(self.values % 1)) < 0.2 * max(len(self.cells), 1)

    @property
    def ranks_rows(self) -> bool:
        """Whether it climbs from 1 down the rows, ties allowed."""
        climbs = self.whole and bool((np.diff(self.values) >= 0).all())
        return climbs and len(self.distinct) > 3 and self.values[0] == 1

    @cached_property
    def kind(self) -> str:
        """What most cells look like: a database's accessions, numbers, phrases or words."""
        return Counter(map(_kind_of, self.cells or [""])).most_common(1)[0][0]

    @cached_property
    def known(self) -> float:
        """The share of its values that are identifiers we know: by name, or by an accession's shape."""
        if self.kind not in ("word", "number", "phrase", "tagged"):
            return 1.0
        return known_share(sorted(self.distinct)) if self.is_text or self.whole else 0.0

    def overlaps(self, other: "ColumnSample") -> bool:
        """Whether they share values without being copies, as the columns of two proteins do."""
        copied = {one for one, another in zip(self.by_row, other.by_row, strict=False) if one == another}
        shared = self.distinct & other.distinct
        return bool(shared - copied) or (bool(shared) and self.kind == other.kind and not self._copies(other))

    def is_twin_of(self, other: "ColumnSample") -> bool:
        """Whether they name the same things in two ways, as accessions and their symbols do."""
        pairs = [pair for pair in zip(self.by_row, other.by_row, strict=True) if NO_NAME.isdisjoint(pair)]
        fewest = min(len({pair[side] for pair in pairs}) for side in (0, 1))
        matched = fewest >= 0.9 * len(set(pairs)) and bool(pairs)
        return (matched and self.kind != other.kind) or self._copies(other)

    def _copies(self, other: "ColumnSample") -> bool:
        equal = sum(a == b != "" for a, b in zip(self.by_row, other.by_row, strict=False))
        return equal > 0.7 * len(self.cells)


def samples_of(table: Table) -> list[ColumnSample]:
    rows = [row for row in table.rows if tuple(row) != table.header]
    titles = [*table.header, *[""] * MOST_COLUMNS]
    return [
        ColumnSample(rows, place, titles[place]) for place in range(min(table_width(table), MOST_COLUMNS))
    ]


def column_title(table: Table, column: int) -> str:
    return (table.header[column] if column < len(table.header) else "") or f"column {column + 1}"


def column_in_words(table: Table, column: int) -> str:
    title = " ".join(column_title(table, column).split())
    return title if title == f"column {column + 1}" else f'"{title}" (column {column + 1})'


def table_width(table: Table) -> int:
    return max(map(len, [table.header, *table.rows]))


def is_protein_title(title: str) -> bool:
    return len(title) < 40 and bool(_PROTEIN_TITLE.fullmatch(key(title)))


def take_header(table: Table, options: NetworkOptions) -> Table:
    if options.header is False or table.in_memory:
        return table
    row = _header_row(table)
    named = [c for c in (options.first_column, options.second_column) if c and not str(c).isdigit()]
    if row is None and named and (headed := table.headed_by(*map(str, named))):
        return headed
    if row is None and not options.header:
        return table
    table = table.with_header(row)
    if table.rows and len(table.header) == table.width - 1:
        first, second = (ColumnSample(table.rows, place) for place in (0, 1))
        if first.counts_rows or (second.is_text and len(set(first.values)) == len(table.rows)):
            return replace(table, header=("", *table.header))  # R leaves its row numbers without a title.
    return table


def _kind_of(cell: str) -> str:
    if cell.removesuffix(".0").isdigit():
        return "number"
    if kind := kind_by_shape(cell):
        return "tagged" if ":" in cell else kind.name
    return "phrase" if " " in cell else "word"


def _header_row(table: Table) -> Row | None:
    """A row of usual column names or, failing that, a first row of words above numbers or identifiers."""
    for row in sorted([*table.comments[-10:], *table.sample[:10]]):
        above = [cells for line, cells in table.sample if table.first_line <= line < row[0]]
        below = [cells for line, cells in table.sample if line > row[0] and cells != row[1]]
        fits = row in table.sample or not table.rows or len(row[1]) == table.width
        fits |= table.separator == "\t" and len(row[1]) > table.width
        if fits and _has_usual_names(row[1], below) and all(_is_title(cells, row[1]) for cells in above):
            return row
    if len(table.rows) < 2:
        return None
    top, *below = table.rows
    columns = [ColumnSample(below, place) for place in range(min(len(top), MOST_COLUMNS))]
    if any(cell in other.distinct for cell in top[:2] for other in columns[:2]) and top not in below:
        return None
    odd = np.isnan(numbers(top)) & np.array([cell not in MISSING for cell in top])
    labels = [column for column in columns if odd[column.place] and column.cells]
    strangers = [column for column in labels if not ColumnSample([top], column.place).known]
    numeric = [c for c in labels if c.numeric > 0.9 and (c in strangers or c.place > 1 or not c.whole)]
    known = [column for column in strangers if not top[column.place].isupper() and column.known > 0.9]
    differs = any(c.place > 1 or not c.whole or c.counts_rows for c in numeric) or len({*numeric, *known}) > 1
    differs |= any(is_protein_title(top[column.place]) for column in known)
    return next(row for row in table.sample if row[0] >= table.first_line) if differs else None


def _is_title(cells: Sequence[str], header: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) != sum(map(bool, header)) or any(" " in cell or cell.endswith(":") for cell in filled):
        return True
    return len(filled) > 2 and bool(np.isnan(numbers(filled)).all())


def _has_usual_names(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    keys = [key(cell) for cell in cells]
    places = [place for place, word in enumerate(keys) if is_protein_title(word)]
    if all(is_protein_title(word) or _PARTY_TITLE.fullmatch(word) for word in keys[:2]):
        places = sorted({*places, *range(len(keys[:2]))})
    if len(places) >= 2 and not any(" " in cell and len(cell) > 60 for cell in cells):
        # In a made-up network the proteins themselves may be called Gene1 and Gene2, and ID1 is a gene.
        others = {key(row[place]) for row in below for place in places[:2] if place < len(row)}
        stems = {re.sub(r"(\d+|[a-z])$", "", word) for word in others}
        return not (others & {keys[place] for place in places[:2]} or keys[places[0]][:-1] in stems - {""})
    if "sharedname" in keys or (keys[0] in ("complex", "cluster") and len(keys) > 1):
        return True
    letters = (
        tuple(filter(None, keys))[:2] in [*SIDES[5:-1], ("v1", "v2"), ("p1", "p2")] and not keys[0].isdigit()
    )
    return letters and bool(below) and all(len(cell) > 2 for row in below[:20] for cell in row[:2])
