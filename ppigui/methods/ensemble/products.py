"""Weighted overlap between the two ends of each edge, be it of their neighbours or of their GO terms."""

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.progress import Progress


def products(network: Network, rows: Rows, values: Floats, progress: Progress) -> tuple[Floats, Floats]:
    """For each edge (u, v), the sum and the largest of value(u, x) × value(v, x) over the x in both rows."""
    sums, largest = np.zeros((2, network.edge_count), np.float32)
    if not len(rows.indices):
        return sums, largest
    neighbours, slot_edges = network.neighbours, network.slot_edges
    graph = (neighbours.indptr, neighbours.indices, slot_edges)
    table = (rows.indptr, rows.indices, values.astype(np.float32))
    width = int(rows.indices.max()) + 1
    in_threads(
        lambda part: _multiply(graph, table, width, *part, sums, largest),
        slices(neighbours.sizes * rows.sizes, 8e6),
        progress,
    )
    return sums, largest


@kernel
def _multiply(
    graph: tuple[Ints, Ints, Ints],
    table: tuple[Ints, Ints, Floats],
    width: int,
    start: int,
    stop: int,
    sums: Floats,
    largest: Floats,
) -> None:
    """Each edge is done at the end with the longer row, by a walk over the shorter."""
    indptr, neighbours, slot_edges = graph
    starts, columns, values = table
    own = np.zeros(width, np.float32)
    for u in range(start, stop):
        length = starts[u + 1] - starts[u]
        for entry in range(starts[u], starts[u + 1]):
            own[columns[entry]] = values[entry]
        for slot in range(indptr[u], indptr[u + 1]):
            v = neighbours[slot]
            theirs = starts[v + 1] - starts[v]
            if theirs < length or (theirs == length and v < u):
                total = most = np.float32(0)
                for entry in range(np.uint64(starts[v]), np.uint64(starts[v + 1])):
                    product = values[entry] * own[np.uint32(columns[entry])]
                    total += product
                    most = max(most, product)
                sums[slot_edges[slot]], largest[slot_edges[slot]] = total, most
        for entry in range(starts[u], starts[u + 1]):
            own[columns[entry]] = 0
