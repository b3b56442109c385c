"""The other columns of a network's rows, kept as codes for as long as they fit in memory."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np

from ppigui.core.arrays import Column, Ints
from ppigui.core.progress import Progress
from ppigui.formats.networks.batches import AccountDraft, GrowingArray
from ppigui.formats.text.cells import Codes, take
from ppigui.formats.text.titles import lower_is_better
from ppigui.formats.text.values import typed

_MOST_BYTES = 1_250_000_000
_BYTES_A_ROW, _BYTES_A_CELL, _BYTES_A_WORD = 40, 20, 200
"""While the network is built: for each row, each cell, and each distinct value beside its letters."""
_SLOTS_A_WORD = 4


class EdgeAttributes:
    def __init__(self) -> None:
        self.given_up = False
        self._columns: dict[str, tuple[Codes, GrowingArray]] = {}
        self._bytes = 0

    def add(self, columns: Mapping[str, Sequence[str]], chosen: slice | Ints) -> None:
        if self.given_up or not columns:
            return
        for title, cells in columns.items():
            if title not in self._columns:
                self._columns[title] = (Codes(_SLOTS_A_WORD), GrowingArray(np.int32))
            words, stored = self._columns[title]
            known = len(words)
            codes = words.of(cells if isinstance(chosen, slice) else take(cells, chosen))
            stored.extend(codes)
            new = list(islice(reversed(words), len(words) - known))
            self._bytes += _BYTES_A_CELL * len(codes) + _BYTES_A_WORD * len(new) + sum(map(len, new))
        self._bytes += _BYTES_A_ROW * len(codes)
        if self._bytes > _MOST_BYTES:
            self.given_up, self._columns = True, {}

    def finished(self, progress: Progress) -> dict[str, Column]:
        columns = {}
        for title in list(self._columns):
            progress.check()
            words, stored = self._columns.pop(title)
            columns[title] = typed(list(words))[stored.take()]
        return columns


def best_of_preys(
    columns: Mapping[str, Column], preys: Ints, count: int, draft: AccountDraft
) -> dict[str, Column]:
    """A row's numbers, such as a spectral count, also describe its prey."""
    best, titles = {}, dict[str, list[str]]()
    for title, column in columns.items():
        if column.dtype.kind in "iuf":
            lowest = lower_is_better(title) or ("log" in title.lower() and not (column > 0).any())
            best[title] = np.full(count, np.nan)
            (np.fmin if lowest else np.fmax).at(best[title], preys, column)
            titles.setdefault("lowest" if lowest else "highest", []).append(title)
    for end, listed in titles.items():
        draft.notes.append(f"Each prey has the {end} value of its rows for: {', '.join(listed)}.")
    return best
