"""Tables written as TSV, CSV or xlsx, so that text stays text in a spreadsheet and reads back the same."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.progress import Progress

Columns = Mapping[str, Any]
"""Arrays or sequences of one length, by their titles. A pandas table will do."""

_ROWS_AT_ONCE = 5000
_FORMULA = re.compile(r"[=@]|[+\-](?!\d*\.?\d*$)|'+[=+\-@]")
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH = 1_048_576, 16_384, 32_767


def write_table(table: Columns, path: Path, progress: Progress | None = None) -> None:
    """Write xlsx or CSV if the extension says so, and otherwise TSV."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        write_workbook({"Table": table}, path, progress)
        return
    if suffix in (".xls", ".ods"):
        raise InputError("Tables are written as .tsv, .csv or .xlsx.", path)
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        if suffix == ".csv":
            file.write("\ufeff")  # Without the mark, Excel takes UTF-8 for the local encoding.
        file.writelines(text_line(row, "," if suffix == ".csv" else "\t") for row in _rows(table, progress))


def table_text(table: Columns, progress: Progress | None = None) -> str:
    """For standard output and the clipboard."""
    return "".join(map(text_line, _rows(table, progress)))


def text_line(cells: Iterable[object], separator: str = "\t") -> str:
    """One row with its line end. What a spreadsheet would run gets an apostrophe, which reading takes off."""
    return separator.join(_cell_text(cell, separator) for cell in cells) + "\n"


def write_workbook(sheets: Mapping[str, Columns], path: Path, progress: Progress | None = None) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if any(_length(table) >= _SHEET_ROWS or len(table.keys()) > _SHEET_COLUMNS for table in sheets.values()):
        raise InputError("The table is too large for an Excel sheet. Save it as .tsv.", path)
    with replacing(path) as draft:
        book = Workbook(draft, {"constant_memory": True})
        bold = book.add_format({"bold": True})
        for title, table in sheets.items():
            sheet = book.add_worksheet(re.sub(r"[\[\]:*?/\\']", " ", title)[:31])
            sheet.freeze_panes(1, 0)
            for place, name in enumerate(table):
                longest = max(len(str(value)) for value in [name, *table[name][:200]])
                sheet.set_column(place, place, min(longest + 2, 50))
            for line, row in enumerate(_rows(table, progress)):
                for place, value in enumerate(row):
                    if isinstance(value, bool):
                        sheet.write_boolean(line, place, value)
                    elif isinstance(value, int | float) and math.isfinite(value):
                        sheet.write_number(line, place, value)
                    elif len(str(value)) > _CELL_LENGTH:
                        raise InputError("A cell is too long for Excel. Save the table as .tsv.", path)
                    elif value is not None:
                        sheet.write_string(line, place, str(value), None if line else bold)
        try:
            book.close()
        except FileCreateError as problem:
            raise problem.args[0] from None


def _length(table: Columns) -> int:
    return next((len(table[title]) for title in table), 0)


def _rows(table: Columns, progress: Progress | None) -> Iterator[Sequence[object]]:
    """The header, then the rows as Python's own values, with None where one is missing."""
    yield list(map(str, table))
    for start in range(0, _length(table), _ROWS_AT_ONCE):
        if progress:
            progress.update(start, _length(table))
        parts = (table[title][start : start + _ROWS_AT_ONCE] for title in table)
        lists = (part.tolist() if hasattr(part, "tolist") else part for part in parts)
        yield from zip(
            *([None if value != value else value for value in each] for each in lists), strict=True
        )


def _cell_text(value: object, separator: str) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.15g}"
    text = str(value)
    if _FORMULA.match(text):
        text = "'" + text
    if separator in text or text.startswith(("#", "!", "% ")) or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text
