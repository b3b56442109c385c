"""A network's rows as bitsets, without their long stretches of zeros, so that memory follows the edges."""

from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Ints, offsets
from ppigui.core.kernels import kernel
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.kernels.bits import lowest_bit, popcount
from ppigui.methods.kernels.subroutines import signed, subroutine


class BitRows(NamedTuple):
    """Proteins are renumbered as vertices by falling degree, which packs the hubs into few words.

    Indices are unsigned, which spares kernels the test for negative ones.
    """

    proteins: Ints
    """The protein behind each vertex."""
    vertices: Ints
    """The vertex of each protein."""
    starts: Ints
    stops: Ints
    """A vertex's row is `starts[v]:stops[v]` in the next two."""
    places: Ints
    """Which word of the row this is, ascending."""
    words: Ints
    indptr: Ints
    """A protein's neighbours, in protein order, are `indptr[p]:indptr[p + 1]` in the next two."""
    neighbours: Ints
    """As vertices."""
    edges: Ints


@stage(keep=1)
def bit_rows(network: Network, *, progress: Progress) -> BitRows:
    degrees = np.zeros(network.protein_count, np.int64)
    _count_ends(network.edges, degrees)
    proteins = np.argsort(-degrees, kind="stable").astype(np.uint32)
    starts = offsets(np.minimum(degrees[proteins], (np.count_nonzero(degrees) + 63) // 64)).astype(np.uint32)
    rows = BitRows(
        proteins,
        np.argsort(proteins).astype(np.uint32),
        starts,
        starts.copy(),
        np.empty(starts[-1], np.uint32),
        np.empty(starts[-1], np.int64),
        offsets(degrees).astype(np.uint32),
        np.empty(2 * network.edge_count, np.uint32),
        np.empty(2 * network.edge_count, np.uint32),
    )
    _fill(network.edges, rows, rows.indptr.copy())
    return rows


@kernel
def _count_ends(pairs: Ints, degrees: Ints) -> None:
    for edge in range(len(pairs)):
        degrees[pairs[edge, 0]] += 1
        degrees[pairs[edge, 1]] += 1


@kernel
def _fill(pairs: Ints, rows: BitRows, cursors: Ints) -> None:
    proteins, vertices, starts, stops, places, words, indptr, neighbours, edges = rows
    for edge in range(len(pairs)):
        for end in range(2):
            protein, other = np.uint32(pairs[edge, end]), np.uint32(pairs[edge, 1 - end])
            neighbours[cursors[protein]], edges[cursors[protein]] = vertices[other], edge
            cursors[protein] += 1
    # `used` has a bit for each word of `row` that is not zero.
    row, used = np.zeros(len(proteins) // 64 + 1, np.int64), np.zeros(len(proteins) // 4096 + 1, np.int64)
    for v in range(len(proteins)):
        for slot in range(indptr[proteins[v]], indptr[proteins[v] + 1]):
            row[neighbours[slot] >> 6] |= 1 << (neighbours[slot] & 63)
            used[neighbours[slot] >> 12] |= 1 << (neighbours[slot] >> 6 & 63)
        count = width = 0
        for group in range(len(used)):
            while used[group]:
                width = (group << 6 | lowest_bit(used[group])) + 1
                used[group] &= used[group] - 1
                places[starts[v] + count] = width - 1
                count += 1
        if width <= 3 * count and starts[v] + width <= starts[v + 1]:
            # A row with few gaps is written out in full, to be counted several words at a time.
            count = width
            for place in range(width):
                places[starts[v] + place] = place
        stops[v] = starts[v] + count
        for k in range(starts[v], stops[v]):
            words[k], row[places[k]] = row[places[k]], 0


@subroutine
def links_into(rows: BitRows, v: np.uint32, mask: Ints, width: int) -> int:
    """How many of v's neighbours are in the bitset `mask`, which is zero after its first `width` words."""
    first = np.uint64(rows.starts[v])
    length, count = np.uint64(min(signed(rows.stops[v] - first), width)), 0
    if length and rows.places[first + length - np.uint64(1)] < length:
        for k in range(length):
            count += popcount(rows.words[first + k] & mask[k])
    else:
        for k in range(first, first + length):
            count += popcount(rows.words[k] & mask[rows.places[k]])
    return count


@subroutine
def count_links(rows: BitRows, group: Ints, mask: Ints, links: Ints) -> int:
    """Set `links[v]` to each vertex's links within the group, and return their sum.

    `mask` is scratch, and is all zero before and after.
    """
    width = ends = 0
    for v in group:
        mask[v >> 6] |= 1 << (v & 63)
        width = max(width, (v >> 6) + 1)
    for v in group:
        links[v] = links_into(rows, v, mask, width)
        ends += links[v]
    for v in group:
        mask[v >> 6] = 0
    return ends
