"""Core numbers, found by peeling off the vertices of least degree."""

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.core.kernels import kernel


@kernel
def peel(count: int, edges: Ints) -> tuple[Ints, Ints]:
    """For each vertex, the highest k whose k-core holds it; and the vertices in the order of peeling."""
    degrees = np.zeros(count, np.int32)
    # Each vertex's edge ends are chained from `last_end` through `earlier_end`.
    ends = edges.reshape(-1)
    last_end, earlier_end = np.full(count, -1, np.int32), np.empty(len(ends), np.int32)
    for end in range(len(ends)):
        v = int(ends[end])
        degrees[v] += 1
        earlier_end[end], last_end[v] = last_end[v], end
    peeled = np.empty(count, np.int32)
    k = done = queued = 0
    while done < count:
        for v in range(count):
            if degrees[v] == k:
                peeled[queued] = v
                queued += 1
        while done < queued:
            end = last_end[peeled[done]]
            while end >= 0:
                other = ends[end ^ 1]
                if degrees[other] > k:
                    degrees[other] -= 1
                    if degrees[other] == k:
                        peeled[queued] = other
                        queued += 1
                end = earlier_end[end]
            done += 1
        k += 1
    return degrees, peeled
