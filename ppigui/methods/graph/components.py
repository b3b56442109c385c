"""Connected components by union-find, which unlike scipy's search runs without the GIL."""

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.core.kernels import kernel


def component_labels(count: int, pairs: Ints) -> Ints:
    """For each of `count` vertices, the earliest vertex that the (u, v) `pairs` connect it to."""
    return _labels(np.arange(count, dtype=np.int32), np.ascontiguousarray(pairs, np.int32))


@kernel
def root_of(parents: Ints, v: int) -> int:
    while parents[v] != v:
        parents[v] = parents[parents[v]]
        v = parents[v]
    return v


@kernel
def _labels(parents: Ints, pairs: Ints) -> Ints:
    for row in range(len(pairs)):
        u, v = root_of(parents, pairs[row, 0]), root_of(parents, pairs[row, 1])
        parents[max(u, v)] = min(u, v)
    for v in range(len(parents)):
        parents[v] = parents[parents[v]]
    return parents
