"""The other columns of a network's rows, kept as codes for as long as they fit in memory."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np

from ppigui.core.arrays import Column, Ints
from ppigui.core.progress import Progress
from ppigui.formats.text.cells import Codes, take
from ppigui.formats.text.titles import lower_is_better
from ppigui.formats.text.values import typed

_MOST_BYTES = 400_000_000
_BYTES_A_CELL, _BYTES_A_WORD = 13, 130
"""While the network is built: for each cell, and for each distinct value beside its letters."""


class EdgeAttributes:
    def __init__(self) -> None:
        self.given_up = False
        self._columns: dict[str, tuple[Codes, list[Ints]]] = {}
        self._bytes = 0

    def add(self, columns: Mapping[str, Sequence[str]], chosen: slice | Ints) -> None:
        for title, cells in {} if self.given_up else columns.items():
            if title not in self._columns:
                self._columns[title] = (Codes(), [])
            codes, parts = self._columns[title]
            known = len(codes)
            parts.append(codes.of(cells if isinstance(chosen, slice) else take(cells, chosen)))
            new = list(islice(reversed(codes), len(codes) - known))
            self._bytes += _BYTES_A_CELL * len(parts[-1]) + _BYTES_A_WORD * len(new) + sum(map(len, new))
        if self._bytes > _MOST_BYTES:
            self.given_up, self._columns = True, {}

    def finished(self, progress: Progress) -> dict[str, Column]:
        columns = {}
        for title in list(self._columns):
            progress.check()
            codes, parts = self._columns.pop(title)
            columns[title] = typed(list(codes))[np.concatenate(parts)]
        return columns


def best_of_preys(
    columns: Mapping[str, Column], preys: Ints, count: int
) -> tuple[dict[str, Column], list[str]]:
    """A row's numbers, such as a spectral count, also describe its prey. With the notes that say how."""
    best, titles = {}, dict[str, list[str]]()
    for title, column in columns.items():
        if column.dtype.kind in "iuf":
            lowest = lower_is_better(title) or ("log" in title.lower() and not (column > 0).any())
            best[title] = np.full(count, np.nan)
            (np.fmin if lowest else np.fmax).at(best[title], preys, column)
            titles.setdefault("lowest" if lowest else "highest", []).append(title)
    return best, [
        f"Each prey has the {end} value of its rows for: {', '.join(each)}." for end, each in titles.items()
    ]
