"""What a cell stands for: a gap, or a number in its column's format."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import numpy as np

from ppigui.core.arrays import Column, Floats
from ppigui.formats.text.cells import Codes

_GAPS = "- -- --- – — . ? N/A <NA> NA NaN ND n.d. n.a. None null Inf -Inf"
_SPREADSHEET_ERRORS = (
    "#N/A #DIV/0! #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #CALC! #ERROR! "
    "#NV #WERT! #ZAHL! #BEZUG! #NOM? #VALEUR! #NOMBRE! #¡DIV/0! #¡VALOR! #¡NUM! #¡REF! #N/D"
)
MISSING = frozenset(
    ["", *_SPREADSHEET_ERRORS.split(), *(f"Err:{code}" for code in range(501, 541))]
    + [spelling for word in _GAPS.split() for spelling in (word, word.lower(), word.upper())]
)
"""Whatever stands for a gap."""
NO_NAME = MISSING - {"NA", "na", "nan", "NAN", "ND", "nd", "Inf", "inf", "INF"}
"""The gaps in a column of proteins. NA is influenza's neuraminidase, and nan a gene of the fly."""

DecimalMark = Literal["point", "comma"]

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_GROUPED = {
    "point": re.compile(r"[-+]?[1-9]\d{0,2}([, '’\xa0\u202f]\d{3})+(\.\d+)?", re.ASCII),
    "comma": re.compile(r"[-+]?[1-9]\d{0,2}([. '’\xa0\u202f]\d{3})+(,\d+)?", re.ASCII),
}
_FEW_NUMBERS = 11_000


def numbers(cells: Sequence[str], mark: DecimalMark | None = None) -> Floats:
    """A whole column as numbers, all in one format. NaN where a cell is none. 50% is 0.5."""
    try:
        if mark == "comma":
            raise ValueError
        values = np.fromiter(map(float, cells), np.float64, len(cells))
    except ValueError:
        distinct = set(cells)
        mark = mark or decimal_mark(distinct) or "comma"
        known = {cell: _number(cell, mark) for cell in distinct}
        values = np.fromiter(map(known.__getitem__, cells), np.float64, len(cells))
    values[np.isinf(values)] = np.nan
    return values


def decimal_mark(column: Iterable[str]) -> DecimalMark | None:
    """8,999 is thousands beside 950 or 0.5, and less than nine beside 0,95. Among its like alone, None."""
    plain = doubtful = False
    for cell in column:
        if "," not in cell:
            plain = plain or _number(cell, "point") >= -np.inf
        elif _GROUPED["point"].fullmatch(cell.removesuffix("%")):
            if "." in cell or cell.count(",") > 1:
                return "point"
            doubtful = True
        elif _number(cell, "comma") >= -np.inf:
            return "comma"
    return None if doubtful and not plain else "point"


def typed(cells: Sequence[str]) -> Column:
    """Numbers if every cell that has a value is one, and text otherwise. 007 is text."""
    given = [cell for cell in dict.fromkeys(cells) if cell not in MISSING]
    for some in (given[:20], given):
        if not some or np.isnan(numbers(some)).any() or any(c[0] == "0" and c[1:2].isdigit() for c in some):
            return np.array(cells, object)
    return numbers(cells)


class NumberReader:
    """`numbers` for a column that arrives in parts. At the first comma, `find_mark` settles the format."""

    def __init__(self, find_mark: Callable[[], DecimalMark | None]) -> None:
        self._find_mark = find_mark
        self._mark: DecimalMark | None = None
        self._codes = Codes()
        self._values: Floats = np.empty(0)

    def __call__(self, cells: Sequence[str]) -> Floats:
        if len(self._codes) > _FEW_NUMBERS:
            return self._parsed(list(cells))
        # Most columns have few distinct numbers, and each of those is parsed once.
        codes = self._codes.of(cells)
        if len(self._values) < len(self._codes):
            self._values = np.append(self._values, self._parsed(list(self._codes)[len(self._values) :]))
        return self._values[codes]

    def _parsed(self, cells: list[str]) -> Floats:
        if self._mark is None and "," in "".join(cells):
            self._mark = self._find_mark() or "comma"
        return numbers(cells, self._mark or "point")


def _number(cell: str, mark: DecimalMark) -> float:
    if mark == "point" and _NUMBER.fullmatch(cell):
        return float(cell)
    text = cell.replace("\N{MINUS SIGN}", "-").removesuffix("%").rstrip()
    if grouped := _GROUPED[mark].fullmatch(text):
        text = text.replace(grouped[1][0], "")
    text = text.replace(",", ".") if mark == "comma" else text
    if not _NUMBER.fullmatch(text):
        return np.nan
    return round(float(text) / 100, 14) if cell.endswith("%") else float(text)
