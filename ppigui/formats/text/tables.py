"""The one reader of delimited text and workbooks, which every tabular format uses.

    table = peek(path)                              # cheap: only the first rows
    if headed := table.headed_by("Gene 1", "Gene 2"):
        for lines, (first, second) in headed.chunks([headed.column("Gene 1"), headed.column("Gene 2")]):
            ...
    for line, cells in table.records():             # rows of any length
        ...

Cells are stripped strings. Comments (# and !), Markdown fences, empty rows, a title above the table and
totals below it never reach the caller.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from pathlib import Path

from ppigui.core.progress import Progress
from ppigui.formats.text.delimited import COMMENT, Block, guess_separator, read_blocks, split_lines
from ppigui.formats.text.opening import Source, is_workbook, open_source, pick
from ppigui.formats.text.table_writer import table_text, text_line, write_table, write_workbook
from ppigui.formats.text.values import numbers
from ppigui.formats.text.workbooks import Workbook, is_comment

__all__ = ["Table", "key", "numbers", "peek", "table_text", "text_line", "write_table", "write_workbook"]

_SAMPLE_ROWS = 200
_HEADER_WITHIN = 30

Row = tuple[int, list[str]]
"""A line number, from 1, and that line's cells."""


@dataclass(frozen=True, eq=False)
class Table:
    """The start of a file, and the means to read the rest."""

    source: Source
    text: str
    """The first quarter of a megabyte as it stands, comments and all. "" for a workbook."""
    separator: str
    sample: tuple[Row, ...]
    """The first rows, title and header included."""
    comments: tuple[Row, ...]
    """The comments near the top, cut into cells, without their mark."""
    first_line: int
    """Where the data begins: below any title and, once one is taken, below the header."""
    header: tuple[str, ...] = ()
    """Empty until `headed_by` or `with_header` has taken one."""
    sheet: str | None = None
    workbook: Workbook | None = None
    in_memory: Block | None = None
    least_cells: int = 0
    """A last row with fewer cells and no line end means that the file was cut short."""

    @property
    def path(self) -> Path:
        return self.source.path

    @property
    def sheets(self) -> list[str]:
        return self.workbook.sheets if self.workbook else []

    @property
    def rows(self) -> list[list[str]]:
        """The first rows of data."""
        return [cells for line, cells in self.sample if line >= self.first_line]

    @property
    def width(self) -> int:
        """The commonest number of cells in a row."""
        return _commonest(map(len, self.rows)) or len(self.header)

    def header_candidates(self) -> list[Row]:
        """The rows that might be the header, which some formats write as a comment."""
        return [*self.comments[-_HEADER_WITHIN:], *self.sample[:_HEADER_WITHIN]]

    def with_header(self, row: Row | None = None) -> "Table":
        """Take a row as the header, by default the first one below the title."""
        line, cells = row or next((each for each in self.sample if each[0] >= self.first_line), (0, []))
        return replace(self, header=tuple(cells), first_line=line + 1)

    def headed_by(self, *names: str | tuple[str, ...]) -> "Table | None":
        """The table below the first row that has all the names. A tuple stands for any one of its names."""
        wanted = [{key(name)} if isinstance(name, str) else set(map(key, name)) for name in names]
        for row in self.header_candidates():
            found = set(map(key, row[1]))
            if all(found & choices for choices in wanted):
                return self.with_header(row)
        return None

    def find(self, *names: str) -> int | None:
        """The column with the first of the names that the header has, whatever its case and punctuation."""
        keys = [key(title) for title in self.header]
        return next((keys.index(key(name)) for name in names if key(name) in keys), None)

    def column(self, *names: str) -> int:
        """As `find`, for a column that must be there."""
        if (place := self.find(*names)) is None:
            raise self.source.error(f'There is no column "{names[0]}".')
        return place

    def blocks(self, progress: Progress | None = None) -> Iterator[Block]:
        progress = progress or Progress()
        if self.in_memory:
            return iter([self.in_memory] if self.in_memory.lines else [])
        if self.workbook and self.sheet is not None:
            return self.workbook.blocks(self.sheet, self.first_line, progress)
        return read_blocks(self.source, self.separator, self.first_line, self.least_cells, progress)

    def chunks(
        self, columns: Sequence[int | None], progress: Progress | None = None
    ) -> Iterator[tuple[Sequence[int], list[list[str]]]]:
        """Some thousand rows at a time: their line numbers, and each column's cells (all "" for None)."""
        for block in self.blocks(progress):
            yield block.lines, [block.column(place) for place in columns]

    def columns(self, columns: Sequence[int | None], progress: Progress | None = None) -> list[list[str]]:
        """The chosen columns, whole."""
        whole: list[list[str]] = [[] for _ in columns]
        for _, chunk in self.chunks(columns, progress):
            for cells, more in zip(whole, chunk, strict=True):
                cells += more
        return whole

    def whole_column(self, place: int, progress: Progress) -> Iterator[str]:
        """A column's cells, with most repeats left out."""
        for block in self.blocks(progress.quiet()):
            yield from set(block.cells(place))

    def records(self, progress: Progress | None = None) -> Iterator[Row]:
        """Row by row, each as long as it is in the file. Spreadsheets pad rows with empty cells."""
        for block in self.blocks(progress):
            yield from zip(block.lines, block.rows(), strict=True)

    def as_regular(self) -> "Table":
        """For a format whose rows are all as wide, so that a truncated file is noticed."""
        widths = {len(row) for row in self.rows[:-1]}
        return replace(self, least_cells=widths.pop()) if len(widths) == 1 else self

    def on_sheet(self, sheet: str) -> "Table":
        assert self.workbook is not None
        return _sheet_table(self.source, self.workbook, sheet)


def peek(
    path: str | PathLike[str],
    *,
    member: str | None = None,
    sheet: str | None = None,
    separator: str | None = None,
    progress: Progress | None = None,
) -> Table:
    """Look at the start of a text file or a workbook, which may be gzipped or in a zip archive.

    By default this takes the archive's largest member and the first sheet that holds a table.
    A file that is missing, empty, binary, damaged or a web page raises `InputError`.
    """
    source, progress = open_source(Path(path), member), progress or Progress()
    if is_workbook(source):
        book = Workbook(source, progress)
        names = [pick(book.sheets, sheet, source.path, "sheet")] if sheet else book.sheets
        filled = []
        for table in (_sheet_table(source, book, name) for name in names):
            if table.width > 1:
                return table
            filled += [table] if table.sample else []
        if not filled:
            raise source.error("The sheet is empty." if sheet else "The workbook is empty.")
        return max(filled, key=lambda table: len(table.sample))
    with closing(source.text_blocks(progress, streamed=True)) as blocks:
        text, more = next(blocks), next(blocks, "").strip()
    *lines, last = text.split("\n")
    if not more or not lines:
        lines.append(last)
    start = next((i for i, line in enumerate(lines) if line.strip() and not COMMENT.match(line)), len(lines))
    body = "".join(line + "\n" for line in lines[start : start + 2 * _SAMPLE_ROWS])
    separator = separator or guess_separator(body if body.strip() else text)
    sample = _sample(split_lines(body, separator, start + 1)[0])
    marked = (line.lstrip("#! ") * bool(COMMENT.match(line)) for line in lines[: start + _HEADER_WITHIN])
    above = split_lines("".join(line + "\n" for line in marked), separator, 1)[0]
    comments = tuple(zip(above.lines, above.rows(), strict=True))
    return Table(source, text, separator, sample, comments, _below_title(sample, comments))


def table_of(source: Source, header: Sequence[str], rows: list[list[str]]) -> Table:
    """A table that no file holds."""
    block = Block(range(1, len(rows) + 1), rows)
    sample = tuple(zip(block.lines[:_SAMPLE_ROWS], rows, strict=False))
    return Table(source, "", "\t", sample, (), 1, tuple(header), in_memory=block)


def key(name: str) -> str:
    """A column's name without case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def _sheet_table(source: Source, book: Workbook, sheet: str) -> Table:
    rows = list(islice(book.rows(sheet), _SAMPLE_ROWS))
    data = {line: cells for line, cells in rows if not is_comment(cells)}
    sample = _sample(Block(list(data), list(data.values())))
    comments = tuple(
        (line, [cells[0].lstrip("#! "), *cells[1:]])
        for line, cells in rows[:_HEADER_WITHIN]
        if COMMENT.match(cells[0])
    )
    return Table(
        source, "", "\t", sample, comments, _below_title(sample, comments), sheet=sheet, workbook=book
    )


def _sample(block: Block) -> tuple[Row, ...]:
    block = block.without_summary()
    return tuple(zip(block.lines, block.rows(), strict=True))[:_SAMPLE_ROWS]


def _commonest(values: Iterable[int]) -> int:
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value), default=0)


def _below_title(sample: Sequence[Row], comments: Sequence[Row]) -> int:
    """The first line after any title: lone phrases, or unlike rows with an empty line below them."""
    filled = [[cell for cell in cells if cell] for _, cells in sample]
    usual = _commonest(map(len, filled))
    even = sum(len(cells) == usual for cells in filled[-20:]) >= 0.6 * len(filled[-20:])
    phrases = sum(" " in cells[0] for cells in filled) > len(filled) / 2
    start, lines = 0, {line for line, _ in (*sample, *comments)}
    for place, cells in enumerate(filled[: min(_HEADER_WITHIN, len(filled) - 1)]):
        gap_below = sample[place][0] + 1 not in lines
        phrase = " " in cells[0]
        unlike = len(cells) != usual or (phrase and not phrases) or cells[0].endswith(":")
        goes_on = start < place < 3 and all({*cells}.isdisjoint(row) for row in filled[place + 1 :])
        if len(cells) == 1 and (
            cells[0] == "sep=" or (phrase and (usual > 1 or (gap_below and not phrases)))
        ):
            start = place + 1
        elif (even and unlike) or goes_on:
            start = place + 1 if gap_below else start
        else:
            break
    return sample[start][0] if sample else 1
