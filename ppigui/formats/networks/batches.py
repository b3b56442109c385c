"""Rows on their way into a network, and the record of what becomes of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ppigui.core.account import Entry
from ppigui.core.arrays import Bools
from ppigui.formats.text.delimited import Block

_EXAMPLES = 3

Cells = Sequence[str]


@dataclass
class Batch:
    """Some rows of a file, column by column."""

    lines: Sequence[int]
    first: Cells
    second: Cells
    weights: Cells | None = None
    edge_columns: Mapping[str, Cells] = field(default_factory=dict)
    protein_columns: Mapping[str, tuple[Cells | None, Cells]] = field(default_factory=dict)
    """What each row says about its first and its second protein."""
    unwanted: Mapping[str, Bools] = field(default_factory=dict)
    """Rows to drop, by reason. A row is counted under the first that applies."""
    types: Cells | None = None
    block: Block | None = None
    """The same rows of `Collector.table`, so that filters can ask about any of its columns."""

    def pair(self, row: int) -> str:
        return " – ".join(brief(cells[row]) or "(empty)" for cells in (self.first, self.second))


class AccountDraft:
    def __init__(self) -> None:
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.entries: dict[str, Entry] = {}
        self.place = "line"
        """What `Batch.lines` count: lines, rows or edges."""

    def tally(self, outcome: str, reason: str, amount: int, examples: Sequence[str] = ()) -> None:
        if amount:
            entry = self.entries.get(reason, Entry(outcome, 0, reason))
            shown = (*entry.examples, *examples)[:_EXAMPLES]
            self.entries[reason] = replace(entry, count=entry.count + amount, examples=shown)

    def tally_rows(self, outcome: str, reason: str, rows: Bools, batch: Batch | None) -> None:
        if count := int(np.count_nonzero(rows)):
            first = np.flatnonzero(rows)[:_EXAMPLES] if batch else ()
            examples = [f"{self.place} {batch.lines[row]:,}: {batch.pair(row)}" for row in first if batch]
            self.tally(outcome, reason, count, examples)

    def drop(self, wanted: Bools, reasons: Mapping[str, Bools], batch: Batch | None = None) -> None:
        """Take rows out of `wanted`, and count them."""
        for reason, rows in reasons.items():
            self.tally_rows("dropped", reason, rows & wanted, batch)
            wanted &= ~rows


class GrowingArray:
    """Unlike a list of parts, it is never in memory twice."""

    def __init__(self, dtype: DTypeLike) -> None:
        self._dtype, self._bytes = np.dtype(dtype), bytearray()

    def __bool__(self) -> bool:
        return bool(self._bytes)

    def extend(self, values: NDArray[Any]) -> None:
        self._bytes += values.astype(self._dtype, copy=False).tobytes()

    def take(self) -> NDArray[Any]:
        """All the values, which leaves it empty."""
        values, self._bytes = np.frombuffer(self._bytes, self._dtype), bytearray()
        return values


def brief(cell: str) -> str:
    return " ".join(cell[:40].split())
