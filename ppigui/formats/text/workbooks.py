"""Excel and OpenDocument workbooks, read as text."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ppigui.core.errors import Cancelled, InputError
from ppigui.core.progress import Progress
from ppigui.formats.text.delimited import COMMENT, Block, is_summary
from ppigui.formats.text.opening import MOST_BYTES, ZIP, Source, as_seen, too_large

_ROWS_AT_ONCE = 2000
_MOST_CELLS = 100_000_000
_SHEET_FILE = re.compile(r"xl/worksheets/[^/]+\.xml")
_EXTENT = re.compile(rb'<dimension ref="[A-Z]+\d+:([A-Z]{1,3})(\d{1,7})"')


class Workbook:
    def __init__(self, source: Source, progress: Progress) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        self._source = source
        self._loaded: dict[str, Any] = {}
        with self._reading():
            content = io.BytesIO(b"".join(source.byte_blocks(progress)))
            if source.start(4) == ZIP:
                _check_size(zipfile.ZipFile(content), source)
                content.seek(0)
            self._book = CalamineWorkbook.from_filelike(content)
            sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.sheets = [s.name for s in sorted(sheets, key=lambda s: s.visible != SheetVisibleEnum.Visible)]

    def rows(self, sheet: str) -> Iterator[tuple[int, list[str]]]:
        """Every row that holds something, comments included, with its number."""
        with self._reading():
            if sheet not in self._loaded:
                self._loaded[sheet] = self._book.get_sheet_by_name(sheet, load_merged_cells=False)
            if self._loaded[sheet].start is None:
                return
            for line, values in enumerate(self._loaded[sheet].iter_rows(), 1):
                if any(cells := [_text(value) for value in values]):
                    yield line, cells

    def blocks(self, sheet: str, first_line: int, progress: Progress) -> Iterator[Block]:
        lines: list[int] = []
        rows: list[list[str]] = []
        for line, cells in self.rows(sheet):
            if line < first_line or is_comment(cells):
                continue
            if len(rows) >= _ROWS_AT_ONCE and not is_summary(rows[-1]):
                progress.update(line, self._loaded[sheet].total_height + 1)
                yield Block(lines, rows)
                lines, rows = [], []
            lines.append(line)
            rows.append(cells)
        if (last := Block(lines, rows).without_summary()).lines:
            yield last

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (InputError, Cancelled, GeneratorExit, KeyboardInterrupt):
            raise
        except BaseException as problem:  # A panic in calamine is not an Exception.
            cause = "has a password" if "password" in str(problem).lower() else "is cut short or damaged"
            raise self._source.error(f"The workbook {cause}.") from None


def _check_size(book: zipfile.ZipFile, source: Source) -> None:
    """calamine sets memory aside for a sheet's whole rectangle, and aborts the program if there is none."""
    if sum(entry.file_size for entry in book.infolist()) > MOST_BYTES:
        raise source.error(too_large(MOST_BYTES))
    for name in filter(_SHEET_FILE.fullmatch, book.namelist()):
        if match := _EXTENT.search(book.open(name).read(4096)):
            columns = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(match[1])))
            if columns * int(match[2]) > _MOST_CELLS:
                corner = (match[1] + match[2]).decode()
                raise source.error(f"A sheet reaches to cell {corner}, which is too far. Save it as CSV.")


def is_comment(cells: list[str]) -> bool:
    """A sheet has no quotes with which to protect a name such as #12, so a full row is taken as data."""
    return bool(COMMENT.match(cells[0])) and (cells[0][1:2] in " #" or not any(cells[1:]))


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return as_seen(str(value)).strip()
