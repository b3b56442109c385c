"""Rows that name a pair, merged into sorted edges, with little memory beside the rows and the result."""

from collections.abc import Iterator

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.errors import InputError

_AT_ONCE = 2**18


def merged_pairs(rank: Ints, first: Ints, second: Ints, weights: Floats | None) -> tuple[Ints, Ints, Ints]:
    """The edges between `rank[first]` and `rank[second]`, without self-interactions.

    With them come the first of each edge's heaviest rows, and the directions in which its rows went.
    """
    count, row_bits = len(first), len(first).bit_length()
    if (len(rank) ** 2).bit_length() + row_bits + 1 > 63:
        raise InputError("The network is too large.")
    # Sorting pairs with their rows packed in is several times faster than argsort.
    packed = np.empty(count, np.int64)
    for start in range(0, count, _AT_ONCE):
        rows = slice(start, start + _AT_ONCE)
        u, v = rank[first[rows]], rank[second[rows]]
        pairs = np.minimum(u, v) * len(rank) + np.maximum(u, v)
        packed[rows] = (pairs << row_bits | np.arange(start, start + len(u))) << 1 | (u > v)
    packed.sort()
    edges, chosen = np.empty((count, 2), np.int32), np.empty(count, np.int32)
    directions, done = np.empty(count, np.uint8), 0
    for part in _whole_pairs(packed, row_bits + 1):
        pairs, order = part >> (row_bits + 1), (part >> 1) & ((1 << row_bits) - 1)
        starts = np.flatnonzero(np.diff(pairs, prepend=-1))
        u, v = np.divmod(pairs[starts], len(rank))
        apart = u != v
        taken = slice(done, done := done + int(apart.sum()))
        edges[taken, 0], edges[taken, 1] = u[apart], v[apart]
        chosen[taken] = _heaviest(order, starts, weights)[apart]
        directions[taken] = np.bitwise_or.reduceat(1 + (part & 1), starts)[apart]
    return edges[:done], chosen[:done], directions[:done]


def _whole_pairs(packed: Ints, low_bits: int) -> Iterator[Ints]:
    """Parts that each hold all the rows of their pairs."""
    start = 0
    while start < len(packed):
        last = packed[min(start + _AT_ONCE, len(packed)) - 1] | ((1 << low_bits) - 1)
        yield packed[start : (start := int(np.searchsorted(packed, last, "right")))]


def _heaviest(order: Ints, starts: Ints, weights: Floats | None) -> Ints:
    if weights is None or len(starts) == len(order):
        return order[starts]
    own = weights[order]
    heaviest = np.repeat(np.maximum.reduceat(own, starts), np.diff(starts, append=len(order)))
    return np.minimum.reduceat(np.where(own == heaviest, order, len(weights)), starts)
