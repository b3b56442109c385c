"""Rows of evidence as they stream in, held as numbers only."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints


class EvidenceRows:
    def __init__(self, width: int) -> None:
        self.places: dict[str, int] = defaultdict(count().__next__)
        self._width = width
        # These grow in place, where joining a list of chunks would double the peak.
        self._ends, self._scores = array("i"), array("f")

    def add(self, first: Sequence[str], second: Sequence[str], scores: Floats, kept: Bools) -> None:
        """The genes of every row become known, but only the `kept` rows are stored."""
        codes = [np.fromiter(map(self.places.__getitem__, each), np.int32) for each in (first, second)]
        self._ends.frombytes(np.column_stack(codes)[kept].tobytes())
        self._scores.frombytes(scores[kept].astype(np.float32).tobytes())

    def arrays(self) -> tuple[Ints, Floats]:
        ends, scores = np.frombuffer(self._ends, np.int32), np.frombuffer(self._scores, np.float32)
        return ends.reshape(-1, 2), scores.reshape(-1, self._width)
