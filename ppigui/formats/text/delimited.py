"""Delimited text: which separator it uses, and its lines cut into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ppigui.core.progress import Progress
from ppigui.formats.text.cells import PADDING, PackedCells
from ppigui.formats.text.opening import Source

MOST_ROWS = 20_000_000
TOO_MANY_ROWS = f"The file has more than {MOST_ROWS:,} rows, which is the limit."
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " ", "bar": "|"}
"""A space stands for any run of spaces and tabs."""

COMMENT = re.compile(r'!|% |#(?!N/A|NAME\?|REF!|VALUE!)|"# |```|(?=[-|+:= ]*$).*(---|===)')
"""Markdown's fences, and the rules of a table that is drawn in text, count as comments."""
_LONGEST_LINE = 2**24
_LONGEST_CELL = 200
"""In lines: a quote that stays open for longer is a stray one."""
_SPECIAL_START = np.isin(np.arange(256), list("#!%`-|+:=([{ \t\xa0".encode()))
"""The first bytes of comments, of printed lists and of blank lines."""
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMA = re.compile(r"(?<![^\s;|])[-+]?\d+,\d+(?:[eE][-+]?\d+)?%?(?![^\s;|])")
_GUARDED_FORMULA = re.compile(r"'+[=+\-@]")
_SUMMARY = re.compile(
    r"((?i:(grand |sub-?)?totals?)|Sum|Mean|Average|Median|Count)\b[ :=(]*+"
    r"((number|of|n|genes|proteins|complexes|interactions|rows)\b[ :=)]*+|[-+]?\d[\d.,eE%+-]*+[ )]*+)*"
    r"|(Sources?|Notes?|Abbreviations):\s.*|Data from .*|\(\d+ rows\)"
)
_ITEM = re.compile(r"""'([^']*)'|"([^"]*)"|([-\d][-\d.e]*+)""")
_PRINTED_LIST = re.compile(
    rf"""(?:(?:frozenset\()?[\[({{]++(?=['"])|(?='))(?:(?:{_ITEM.pattern})(?:, ?|[\])}}]++(?:,?$)|$))++"""
)
"""As Python prints a row: ('TP53', 'MDM2', 0.9)"""
_EXCEL_TEXT = re.compile(r'="([^"]*)"')
"""How scripts keep Excel from making dates of genes."""
_WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')


@dataclass(frozen=True)
class Block:
    """Some rows of a table, without comments and empty rows."""

    lines: Sequence[int]
    ragged: list[list[str]] | None = None
    grid: PackedCells | None = None
    """Instead of `ragged` where all rows are as wide: every cell, row after row."""

    def cells(self, place: int) -> Sequence[str]:
        """As `column`, but left packed where possible."""
        if self.grid is None:
            return [row[place] if place < len(row) else "" for row in self.ragged or ()]
        width = len(self.grid) // len(self.lines)
        if place >= width:
            return [""] * len(self.lines)
        return PackedCells(self.grid.data, self.grid.starts[place::width], self.grid.sizes[place::width])

    def column(self, place: int | None) -> list[str]:
        """One cell of each row: "" where the row is too short, and for no column."""
        return [""] * len(self.lines) if place is None else list(self.cells(place))

    def rows(self) -> list[list[str]]:
        if self.grid is None:
            return self.ragged or []
        cells, width = self.grid.strings(), len(self.grid) // len(self.lines)
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    def without_summary(self) -> "Block":
        """Without the totals and notes at its end."""
        kept = len(self.lines)
        while kept and is_summary(self._row(kept - 1)):
            kept -= 1
        return self if kept == len(self.lines) else Block(self.lines[:kept], self.rows()[:kept])

    def _row(self, place: int) -> list[str]:
        if self.grid is None:
            return self.rows()[place]
        width = len(self.grid) // len(self.lines)
        return [self.grid[cell] for cell in range(place * width, (place + 1) * width)]


def is_summary(cells: Sequence[str]) -> bool:
    """Whether a row is a word such as "Total" with nothing but numbers beside it, or a table's footnote."""
    return bool(_SUMMARY.fullmatch(" ".join(filter(None, cells))))


def guess_separator(text: str) -> str:
    """The separator that most lines hold, and that cuts them most evenly. Tabs win a tie."""
    lines = [_QUOTED.sub("x", line) for line in text.split("\n")[:400] if line.strip()]
    lines = [line for line in lines if not (COMMENT.match(line) or is_summary(line.split()))] or lines
    if lines and (declared := re.fullmatch("sep=([;,|\t])", lines[0])):
        return declared[1]
    counts = {mark: [line.count(mark) for line in lines] for mark in "\t;|"}
    counts[","] = [
        (line if _DECIMAL_COMMA.fullmatch(line) else _DECIMAL_COMMA.sub("", line)).count(",")
        for line in lines
    ]
    counts[" "] = [len(line.split()) - 1 for line in lines]

    def spread(mark: str) -> float:
        return sum(map(bool, counts[mark])) / max(len(lines), 1)

    def evenness(mark: str) -> float:
        return max(Counter(filter(None, counts[mark])).values(), default=0) / max(len(lines), 1)

    if spread("\t") >= 0.3:
        # Columns lined up with runs of tabs, or tabs on some lines and spaces on others.
        uneven = evenness(" ") >= 0.95 and evenness(" ") > evenness("\t")
        return " " if uneven else "\t"
    if marks := [mark for mark in ";," if spread(mark) >= 0.4 and spread(mark) >= spread(" ") - 0.3]:
        return max(marks, key=lambda mark: (round(evenness(mark), 1), sum(counts[mark])))
    if spread("|") >= 0.8 and (spread(" ") < 0.8 or " | " in lines[-1]):
        return "|"
    return " " if spread(" ") >= 0.3 else "\t"


def whole_lines(source: Source, progress: Progress) -> Iterator[str]:
    """The text in pieces that each end with a line's end."""
    for piece in _pieces(source, progress):
        yield piece if piece.endswith("\n") else piece + "\n"


def _pieces(source: Source, progress: Progress) -> Iterator[str]:
    """Whole lines, and lastly any line without an end."""
    rest = ""
    for block in source.text_blocks(progress, streamed=True):
        head, end, tail = block.rpartition("\n")
        if end:
            yield rest + head + end
            rest = ""
        rest += tail
        if len(rest) > _LONGEST_LINE:
            raise source.error("A line is millions of characters long, so this is not a table.")
    if rest:
        yield rest


def read_blocks(
    source: Source, separator: str, first_line: int, least_cells: int, progress: Progress
) -> Iterator[Block]:
    """The rows from `first_line` on."""
    line, waiting, counted = 1, "", False
    for piece in chain(_pieces(source, progress), [""]):
        unended = bool(piece) and not piece.endswith("\n")
        text = waiting + piece + "\n" * unended
        if line < first_line:
            *skipped, text = text.split("\n", first_line - line)
            line += len(skipped)
        count = text.count("\n")
        if line > MOST_ROWS * (progress.fraction or 1) and line > MOST_ROWS // 100 and not counted:
            counted = True
            source.refuse_if_past(MOST_ROWS + first_line, _line_ends, TOO_MANY_ROWS, progress)
        if line + count - first_line > MOST_ROWS:
            raise source.error(TOO_MANY_ROWS)
        if not count:
            continue
        block, waiting = _split_even(text, separator, line, count), ""
        if block is None:
            block, waiting = split_lines(text, separator, line, more=bool(piece))
        line += count - waiting.count("\n")
        block = block.without_summary()
        if unended and block.lines and len(block.rows()[-1]) < least_cells:
            raise source.error("The file is cut short: it ends in the middle of a row.", block.lines[-1])
        if block.lines:
            yield block


def _line_ends(block: bytes) -> int:
    return block.count(b"\n")


def _split_even(text: str, separator: str, line: int, count: int) -> Block | None:
    """The cells found all at once, which is many times faster, if the lines are plain and equally wide."""
    data = np.frombuffer(text.encode() + bytes(PADDING + 8), np.uint8)
    ends = np.flatnonzero((data == ord(separator)) | (data == ord("\n")))
    width, odd = divmod(len(ends), count)
    if odd or (data[ends[width - 1 :: width]] != ord("\n")).any():
        return None
    starts = np.concatenate([[0], ends[:-1] + 1])
    if separator == " " and ("\t" in text or not text.isascii() or (starts == ends).any()):
        return None
    if '"' in text:
        quoted = data[starts] == ord('"')
        closed = quoted & (data[ends - 1] == ord('"')) & (ends - starts > 1)
        if separator + ' "' in text or '="' in text or (quoted.any() and text.count('"') != 2 * closed.sum()):
            return None
        starts, ends = starts + closed, ends - closed
    if "'" in text and ((data[starts] == ord("'")).any() or "frozenset(" in text):
        return None
    if _SPECIAL_START[data[starts[::width]]].any():
        return None
    if (starts[::width] == ends[::width]).any():
        return None  # Such a row may be empty altogether.
    return Block(range(line, line + count), grid=PackedCells(data, starts, ends - starts))


def split_lines(text: str, separator: str, line: int, *, more: bool = False) -> tuple[Block, str]:
    """The rows of whole lines and, if `more` text follows, the lines of a last row whose quote is open."""
    lines = text.split("\n")[:-1]
    numbers, rows, place = [], [], 0
    while place < len(lines):
        current, used = lines[place], 1
        if not COMMENT.match(current.lstrip(" ")):
            if current[:1] in "([{'f" and _PRINTED_LIST.fullmatch(current):
                cells = list(map("".join, _ITEM.findall(current)))
            elif '"' not in current:
                cells = current.split(None if separator == " " else separator)
            elif separator == " ":
                cells = [bare or quoted.replace('""', '"') for quoted, bare in _WORD.findall(current)]
            else:
                cells, used = _quoted_row(lines, place, separator)
                if not used and more:
                    break
            cells = list(map(str.strip, cells))
            if '="' in current:
                cells = [found[1] if (found := _EXCEL_TEXT.fullmatch(cell)) else cell for cell in cells]
            if "'" in current:
                cells = [cell[1:] if _GUARDED_FORMULA.match(cell) else cell for cell in cells]
            if any(cells):
                numbers.append(line + place)
                rows.append(cells)
        place += used or 1
    return Block(numbers, rows), "".join(each + "\n" for each in lines[place:])


def _quoted_row(lines: list[str], place: int, separator: str) -> tuple[list[str], int]:
    """A row's cells, and how many lines it takes: 0 if the lines ran out inside a quote."""
    stop = min(place + _LONGEST_CELL, len(lines))
    following = (lines[i] + "\n" for i in range(place, stop))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error as problem:
        ran_out = "end of data" in str(problem) and stop - place < _LONGEST_CELL
        cells = [cell.strip() for cell in lines[place].split(separator)]
        return [cell[1:-1] if _QUOTED.fullmatch(cell) else cell for cell in cells], int(not ran_out)
