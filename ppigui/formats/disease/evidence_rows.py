"""Rows of evidence as they stream in, held as numbers only."""

from array import array
from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.formats.text.cells import Codes

_MOST_REMEMBERED = 200_000


class EvidenceRows:
    def __init__(self, width: int) -> None:
        self.places = Codes()
        self._width = width
        # These grow in place, where joining a list of chunks would double the peak.
        self._ends, self._scores = array("i"), array("f")

    def ends_of(self, first: Sequence[str], second: Sequence[str]) -> Ints:
        """The places of each row's two genes, which thereby become known."""
        return np.column_stack([self.places.of(first), self.places.of(second)])

    def add(self, ends: Ints, scores: Floats, kept: Bools) -> None:
        self._ends.frombytes(ends.compress(kept, axis=0).tobytes())
        self._scores.frombytes(scores.astype(np.float32, copy=False).compress(kept, axis=0).tobytes())

    def arrays(self) -> tuple[Ints, Floats]:
        ends, scores = np.frombuffer(self._ends, np.int32), np.frombuffer(self._scores, np.float32)
        return ends.reshape(-1, 2), scores.reshape(-1, self._width)


class Meanings:
    """The number that each cell stands for, worked out once for each distinct cell."""

    def __init__(self, parse: Callable[[list[str]], Floats]) -> None:
        self._parse, self._codes, self._values = parse, Codes(), np.empty(0)

    def of(self, cells: Sequence[str]) -> Floats:
        if len(self._codes) > _MOST_REMEMBERED:
            return self._parse(list(cells))
        codes = self._codes.of(cells)
        if unseen := len(self._codes) - len(self._values):
            words = list(islice(reversed(self._codes), unseen))[::-1]
            self._values = np.append(self._values, self._parse(words))
        return self._values[codes]
