"""Counts that many methods share: common neighbours of edges, and the edges of sets of proteins."""

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.kernels import in_threads, kernel
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.kernels.bit_rows import BitRows, bit_rows, links_into


@stage(keep=1)
def common_neighbours(network: Network, *, progress: Progress) -> Ints:
    """|N(u) ∩ N(v)| for each edge."""
    return common_to_pairs(network, network.edges, progress)


def common_to_pairs(network: Network, pairs: Ints, progress: Progress) -> Ints:
    """|N(u) ∩ N(v)| for each row of `pairs`, which are in the form of `Network.edges`."""
    rows, counts = bit_rows(network, progress=progress), np.zeros(len(pairs), np.int32)
    lengths = np.subtract(rows.stops, rows.starts, dtype=np.int64)
    step = max(int(3e6 * lengths.sum() / max((lengths**2).sum(), 1)), 1000)
    in_threads(
        lambda start: _count_common(rows, pairs[start : start + step], counts[start : start + step]),
        range(0, len(pairs), step),
        progress,
    )
    return counts


def jaccard(network: Network, *, progress: Progress) -> Floats:
    """|N(u) ∩ N(v)| / |N(u) ∪ N(v)| for each edge. The union holds u and v."""
    common = common_neighbours(network, progress=progress)
    u, v = network.edges.T
    return common / (network.degrees[u] + network.degrees[v] - common)


def inner_degrees(network: Network, sets: Rows) -> Ints:
    """For each entry of `sets.indices`, the protein's links within that set."""
    links = np.zeros(len(sets.indices), np.int32)
    inside = np.zeros(network.protein_count, np.uint8)
    rows = network.neighbours
    _count_inner(rows.indptr, rows.indices, sets.indptr, sets.indices, inside, links)
    return links


def edge_counts(network: Network, sets: Rows) -> tuple[Ints, Ints]:
    """For each set, the edges inside it and the edges on its boundary."""
    inner_ends = np.bincount(sets.owners, inner_degrees(network, sets), len(sets)).astype(np.int64)
    all_ends = np.bincount(sets.owners, network.degrees[sets.indices], len(sets)).astype(np.int64)
    return inner_ends // 2, all_ends - inner_ends


def densities(network: Network, sets: Rows) -> Floats:
    """2E / (n(n - 1)) for each set, and 0 for a set of one."""
    inside, _ = edge_counts(network, sets)
    return 2 * inside / np.maximum(sets.sizes * (sets.sizes - 1), 1)


@kernel
def _count_common(rows: BitRows, pairs: Ints, counts: Ints) -> None:
    vertices, starts, stops, places, words = rows.vertices, rows.starts, rows.stops, rows.places, rows.words
    mask = np.zeros(len(vertices) // 64 + 1, np.int64)
    pair = 0
    while pair < len(pairs):
        protein, u = pairs[pair, 0], vertices[pairs[pair, 0]]
        width = 0
        for k in range(starts[u], stops[u]):
            mask[places[k]], width = words[k], places[k] + 1
        while pair < len(pairs) and pairs[pair, 0] == protein:
            counts[pair] = links_into(rows, vertices[pairs[pair, 1]], mask, width)
            pair += 1
        for k in range(starts[u], stops[u]):
            mask[places[k]] = 0


@kernel
def place_in(ascending: Ints, value: int) -> int:
    """Where the value is, or -1."""
    low, high = 0, len(ascending)
    while low < high:
        middle = (low + high) >> 1
        if ascending[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low if low < len(ascending) and ascending[low] == value else -1


@kernel
def _count_inner(indptr: Ints, indices: Ints, starts: Ints, members: Ints, inside: Ints, links: Ints) -> None:
    for row in range(len(starts) - 1):
        group = members[starts[row] : starts[row + 1]]
        for v in group:
            inside[v] = 1
        for slot in range(starts[row], starts[row + 1]):
            theirs = indices[indptr[members[slot]] : indptr[members[slot] + 1]]
            count = 0
            if len(theirs) > 40 * len(group):  # A hub in a small set: look the members up instead.
                for v in group:
                    count += place_in(theirs, v) >= 0
            else:
                for v in theirs:
                    count += inside[np.uint32(v)]
            links[slot] = count
        for v in group:
            inside[v] = 0
