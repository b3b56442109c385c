"""A set within a core graph is trimmed until it is dense, then grown for as long as it stays so.

The set is held as one score for each vertex of the core graph, in protein order: its links into the set,
plus `OUTSIDE` if it is no member. The lowest score is then the vertex to drop and the highest the one to add.
"""

from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.methods.kernels.bit_rows import BitRows
from ppigui.methods.kernels.bits import lowest_bit
from ppigui.methods.kernels.subroutines import signed, subroutine

OUTSIDE = 1 << 30


class CoreGraph(NamedTuple):
    vertices: Ints
    mask: Ints
    """The same, as a bitset."""
    local: Ints
    """Each vertex's place in `vertices`."""
    unpacked: Ints
    """The rows last used, with a byte for each vertex. A hub's sets drop and add much the same ones."""
    unpacked_at: Ints
    """For each vertex, how many rows had been unpacked once its own was. The last entry counts them all."""


@subroutine
def fit(
    rows: BitRows, graph: CoreGraph, scores: Ints, density: float, trail: Ints, fitted: Ints
) -> tuple[int, int, int]:
    """Write the result to `fitted`. Returns its size, twice its edges, and the steps taken.

    Many sets of one split are trimmed to the same vertices. `trail` holds a 64-bit fingerprint for each size
    on the way to the last result. A set that meets it returns size 0, since a candidate that is offered
    twice running changes nothing.
    """
    count = len(scores)
    size = ends = fingerprint = steps = 0
    for i in range(count):
        if scores[i] < OUTSIDE:
            size, ends, fingerprint = size + 1, ends + scores[i], fingerprint ^ _scrambled(i)
    first_size, sign = size, np.int32(-1)
    while True:
        if sign < 0:
            if trail[size] == fingerprint:
                return 0, 0, steps
            trail[size] = fingerprint
            if size == 1 or ends / (size * (size - 1)) >= density:
                sign = np.int32(1)
                for other in range(len(trail)):
                    trail[other] *= size <= other <= first_size
        # Two passes without branches, in 32 bits, are done eight vertices at a time.
        best, chosen = np.int32(-2 * OUTSIDE), np.int32(count)
        for i in range(count):
            best = max(best, np.int32(sign * scores[i]))
        for i in range(count):
            chosen = min(chosen, np.int32(i) if np.int32(sign * scores[i]) == best else np.int32(count))
        gained = best if sign < 0 else best - OUTSIDE
        if sign > 0 and (gained <= 0 or (ends + 2 * gained) / (size * (size + 1)) < density):
            break
        toggle(rows, graph, signed(chosen), scores)
        size, ends, steps = size + signed(sign), ends + 2 * signed(gained), steps + 1
        fingerprint ^= _scrambled(signed(chosen))
    size = 0
    for i in range(count):
        if scores[i] < OUTSIDE:
            fitted[size] = graph.vertices[i]
            size += 1
    return size, ends, steps


@subroutine
def toggle(rows: BitRows, graph: CoreGraph, place: int, scores: Ints) -> None:
    """Put the vertex at this place into the set, or take it out."""
    vertices, mask, local, unpacked, unpacked_at = graph
    count, room = len(scores), len(unpacked) // len(scores)
    missing = unpacked_at[place] <= max(unpacked_at[count] - room, 0)
    if missing:
        unpacked_at[place] = unpacked_at[count] = unpacked_at[count] + 1
    row = unpacked[(unpacked_at[place] - 1) % room * count :]
    if missing:
        for i in range(count):
            row[i] = 0
        for k in range(rows.starts[vertices[place]], rows.stops[vertices[place]]):
            found = rows.words[k] & mask[rows.places[k]]
            while found:
                row[local[np.uint32(rows.places[k] * 64 + lowest_bit(found))]] = 1
                found &= found - 1
    change = 1 if scores[place] >= OUTSIDE else -1
    scores[place] ^= OUTSIDE
    for i in range(count):
        scores[i] += change * row[i]


@subroutine
def _scrambled(place: int) -> int:
    mixed = (place + 1) * 0x2545F4914F6CDD1D
    mixed = (mixed ^ mixed >> 29) * 0x5851F42D4C957F2D
    return (mixed ^ mixed >> 32) * 0x2545F4914F6CDD1D
