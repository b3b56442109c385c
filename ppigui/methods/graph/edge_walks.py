"""The paper's Eq. 4: how similar an edge's two ends are, by the walks between them."""

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.neighbourhoods import common_neighbours

BETA = 0.618


def walk_similarity(network: Network, beta: float = BETA, *, progress: Progress) -> Floats:
    """A + βA² + β²A³ for each edge, A being the adjacency matrix."""
    two, three = common_neighbours(network, progress=progress), three_step_walks(network, progress=progress)
    return 1 + beta * two + beta**2 * three


@stage(keep=1)
def three_step_walks(network: Network, *, progress: Progress) -> Ints:
    """A³ for each edge."""
    rows, slot_edges = network.neighbours, network.slot_edges
    counts = np.zeros(network.edge_count, np.int64)
    in_threads(
        lambda part: _count_walks(rows.indptr, rows.indices, slot_edges, *part, counts),
        slices(rows.reduced(np.add, rows.sizes.take(rows.indices)), 8e6),
        progress,
    )
    return counts


@kernel
def _count_walks(indptr: Ints, indices: Ints, slot_edges: Ints, start: int, stop: int, counts: Ints) -> None:
    """Each edge is counted at its end of higher degree, so a hub's leaves never walk through the hub."""
    # This is never cleared: an edge's count is its sum after u's walks are added, less its sum before.
    two_steps = np.zeros(len(indptr), np.int64)
    for u in range(start, stop):
        degree = indptr[u + 1] - indptr[u]
        for sign in (-1, 1):
            owns_edges = False
            for slot in range(indptr[u], indptr[u + 1]):
                v = indices[slot]
                theirs = indices[indptr[v] : indptr[v + 1]]
                if len(theirs) < degree or (len(theirs) == degree and v < u):
                    owns_edges = True
                    total = 0
                    for x in theirs:
                        total += two_steps[np.uint32(x)]
                    counts[slot_edges[slot]] += sign * total
            if owns_edges and sign < 0:
                for v in indices[indptr[u] : indptr[u + 1]]:
                    for x in indices[indptr[v] : indptr[v + 1]]:
                        two_steps[np.uint32(x)] += 1
