"""Candidate cores: each protein's core graph, split, and each part trimmed and grown to the least density."""

from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.core.kernels import kernel
from ppigui.core.progress import Progress
from ppigui.methods.graph.cores.fitting import OUTSIDE, CoreGraph, fit, toggle
from ppigui.methods.graph.cores.split import LEAF, PARENT, START, STOP, split
from ppigui.methods.kernels.bit_rows import BitRows, count_links
from ppigui.methods.kernels.subroutines import signed, subroutine

EFFORT = 20_000_000
"""Steps between two looks at the cancel flag."""
BATCH = 20_000
UNPACKED_BYTES = 4_000_000


class CandidateCores(NamedTuple):
    """Sets of vertices, as the words of their bitsets that are not zero."""

    sizes: Ints
    ends: Ints
    """Twice the edges inside each."""
    word_counts: Ints
    places: Ints
    words: Ints


def find_candidates(
    rows: BitRows, common: Ints, start: int, stop: int, density: float, progress: Progress
) -> list[CandidateCores]:
    """Those of the proteins from `start` to `stop`, in order. `common` counts each edge's triangles."""
    batches, node = [], 0
    out = CandidateCores(*np.empty((5, BATCH + len(rows.proteins) // 64 + 2), np.int64))
    unpacked = np.empty(max(UNPACKED_BYTES, len(rows.proteins)), np.uint8)
    while start < stop:
        progress.check()
        start, node, count, used = _candidates(
            rows, common, start, node, stop, density, EFFORT, unpacked, out
        )
        lengths = count, count, count, used, used
        batches.append(
            CandidateCores(*(each[:length].copy() for each, length in zip(out, lengths, strict=True)))
        )
    return batches


@kernel
def _candidates(
    rows: BitRows,
    common: Ints,
    start: int,
    first_node: int,
    stop: int,
    density: float,
    effort: int,
    unpacked: Ints,
    out: CandidateCores,
) -> tuple[int, int, int, int]:
    """Go on from a node of the first protein's split until the effort is spent.

    Returns the protein and the node reached, and how many candidates and words were written.
    """
    room = len(rows.indptr)
    mask, around = np.zeros(room // 64 + 1, np.int64), np.empty(room, np.uint32)
    links, local = np.empty(room, np.int32), np.empty(room, np.uint32)
    count = used = signed(0)
    for protein in range(start, stop):
        if effort < 0 or used >= BATCH:
            return protein, 0, count, used
        graph = around[: _core_graph(rows, common, protein, around)]
        if len(graph) < 2:
            continue
        ends = count_links(rows, graph, mask, links)
        effort -= 50 * len(graph)
        if ends / (len(graph) * (len(graph) - 1)) >= density:
            used += _write(graph, ends, mask, out, count, used)
            count += 1
            continue

        size = len(graph)
        within = CoreGraph(
            graph, np.zeros(len(mask), np.int64), local, unpacked, np.zeros(size + 1, np.int64)
        )
        parts, fitted = np.empty(size, np.uint32), np.empty(size, np.uint32)
        at_node, trail = np.empty(size, np.int32), np.zeros(size + 1, np.int64)
        for i in range(size):
            v = parts[i] = graph[i]
            local[v], at_node[i] = i, OUTSIDE
            within.mask[v >> 6] |= 1 << (v & 63)
        nodes, at = split(rows, parts, density, mask, links), -1
        for node in range(len(nodes)):
            while at != node:  # Climb to the node's parent, and step down.
                down = at == nodes[node, PARENT]
                at = node if down else at
                for v in parts[nodes[at, START] : nodes[at, STOP]]:
                    toggle(rows, within, signed(local[v]), at_node)
                at = at if down else nodes[at, PARENT]
            if not nodes[node, LEAF] or (protein == start and node < first_node):
                continue
            if (effort < 0 or used >= BATCH) and count:
                return protein, node, count, used
            size, ends, steps = fit(rows, within, at_node.copy(), density, trail, fitted)
            effort -= len(graph) * (steps // 5 + 4)
            if size >= 2:
                used += _write(fitted[:size], ends, mask, out, count, used)
                count += 1
        effort -= len(graph) ** 2 // 2
    return stop, 0, count, used


@subroutine
def _core_graph(rows: BitRows, common: Ints, protein: int, graph: Ints) -> int:
    """Write the core graph in protein order, and return its size.

    It is the vertices of at least mean degree around the protein, once those of degree 1 are dropped.
    A neighbour's degree there is one more than its common neighbours with the protein.
    """
    first, last = rows.indptr[protein], rows.indptr[protein + 1]
    left = ends = 0
    for slot in range(first, last):
        left += common[rows.edges[slot]] > 0
        ends += common[rows.edges[slot]]
    if not left:
        return 0
    ends, left, size, before = ends + 2 * left, left + 1, 0, 0
    for slot in range(first, last):
        graph[size] = rows.neighbours[slot]
        size += (common[rows.edges[slot]] + 1) * left >= ends
    while size > before and rows.proteins[graph[size - before - 1]] > protein:
        graph[size - before] = graph[size - before - 1]
        before += 1
    graph[size - before] = rows.vertices[protein]
    return size + 1


@subroutine
def _write(members: Ints, ends: int, mask: Ints, out: CandidateCores, count: int, used: int) -> int:
    """Write candidate number `count`, with its words from `used` on. Returns how many those are."""
    written = 0
    for v in members:
        out.places[used + written] = v >> 6
        written += mask[v >> 6] == 0
        mask[v >> 6] |= 1 << (v & 63)
    for k in range(used, used + written):
        out.words[k], mask[out.places[k]] = mask[out.places[k]], 0
    out.sizes[count], out.ends[count], out.word_counts[count] = len(members), ends, written
    return written
