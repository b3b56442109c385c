"""A column's cells left in the file's bytes, and numbered without making a string of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppigui.core.arrays import Bools, Ints, offsets

PADDING = 64
"""The zeros after the last cell, and the longest cell that is hashed."""
_SLOT_BITS = 20
_LEAST_SLOT_BITS = 14
_KEEP_BYTES = np.array([2 ** (8 * size) - 1 for size in range(9)], np.uint64)
_MIX = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class PackedCells(Sequence[str]):
    data: NDArray[np.uint8]
    """UTF-8, with `PADDING`."""
    starts: Ints
    sizes: Ints

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, row: Any) -> Any:
        return self.data[self.starts[row] : self.starts[row] + self.sizes[row]].tobytes().decode().strip()

    def __iter__(self) -> Iterator[str]:
        return iter(self.strings())

    def strings(self) -> list[str]:
        bounds = offsets(self.sizes + 1)
        joined = self.data[np.arange(bounds[-1]) + np.repeat(self.starts - bounds[:-1], self.sizes + 1)]
        joined[bounds[1:] - 1] = ord("\n")
        text = joined.tobytes().decode()
        cells = text.split("\n")[:-1]
        return (
            cells if text.isascii() and " " not in text and "\t" not in text else list(map(str.strip, cells))
        )

    def hashes(self) -> NDArray[np.uint64]:
        """Eight bytes at a time. Each step is reversible, so cells that differ in one word never agree."""
        words = np.ndarray(len(self.data) - 7, "<u8", self.data.data, strides=(1,))
        hashes = np.full(len(self), _MIX)
        for done in range(0, int(self.sizes.max(initial=1)), 8):
            hashes ^= words[self.starts + done] & _KEEP_BYTES.take(self.sizes - done, mode="clip")
            for _ in range(2):
                hashes *= _MIX
                hashes ^= hashes >> 32
        return hashes


def take(cells: Sequence[str], rows: Ints) -> Sequence[str]:
    if isinstance(cells, PackedCells):
        return PackedCells(cells.data, cells.starts[rows], cells.sizes[rows])
    return [cells[row] for row in rows.tolist()]


def same(cells: Sequence[str], word: str) -> Bools:
    if not isinstance(cells, PackedCells):
        return np.array([cell == word for cell in cells], bool)
    wanted = word.encode()
    found = cells.sizes == len(wanted)
    for place, letter in enumerate(wanted):
        if not found.any():
            break
        found[found] = cells.data[cells.starts[found] + place] == letter
    return found


def filled_down(cells: Sequence[str], above: str) -> list[str]:
    """Each empty cell takes the value before it, as the rows of a merged cell do."""
    return list(accumulate(cells, lambda last, cell: cell or last, initial=above))[1:]


class Codes(defaultdict[str, int]):
    """Numbers for strings, in order of appearance."""

    def __init__(self, slots_a_word: int = 512) -> None:
        """More slots in the table of hashes mean fewer collisions, and more memory."""
        super().__init__(count().__next__)
        self._slots_a_word = slots_a_word
        self._hashes, self._codes = np.zeros(0, np.uint64), np.zeros(0, np.int32)

    def of(self, cells: Sequence[str]) -> Ints:
        """Packed cells that were seen before are known by their 64-bit hashes. The rest go to the dict."""
        if not isinstance(cells, PackedCells) or cells.sizes.max(initial=0) > PADDING:
            return self._look_up(cells)
        bits = min(_SLOT_BITS, max(_LEAST_SLOT_BITS, (self._slots_a_word * len(self)).bit_length()))
        if len(self._hashes) != 2**bits:
            self._hashes, self._codes = np.zeros(2**bits, np.uint64), np.zeros(2**bits, np.int32)
        hashes = cells.hashes()
        slots = (hashes >> (64 - bits)).astype(np.intp)
        codes = self._codes[slots]
        if len(unseen := np.flatnonzero(self._hashes[slots] != hashes)):
            codes[unseen] = self._look_up(take(cells, unseen))
            self._hashes[slots[unseen]] = hashes[unseen]
            stayed = unseen[self._hashes[slots[unseen]] == hashes[unseen]]
            self._codes[slots[stayed]] = codes[stayed]
        return codes

    def _look_up(self, cells: Sequence[str]) -> Ints:
        return np.fromiter(map(self.__getitem__, cells), np.int32, len(cells))
