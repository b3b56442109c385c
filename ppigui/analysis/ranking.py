"""The order in which a run's complexes are numbered and shown."""

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.methods.graph.neighbourhoods import edge_counts

_NEAR_COPY = 0.5
"""The share of a complex's proteins in earlier ones from which it waits until the rest have been shown."""


def cohesion(network: Network, members: Rows) -> tuple[Floats, Floats]:
    """Each set's density, and the share of its proteins' interactions that stay inside it."""
    inside, boundary = edge_counts(network, members)
    pairs = members.sizes * (members.sizes - 1) / 2
    return inside / np.maximum(pairs, 1), inside / np.maximum(inside + boundary, 1)


def believable_first(network: Network, complexes: Complexes) -> Ints:
    """By the method's confidence, or else well connected inside, well separated and not tiny.

    Known complexes and GO play no part, so the order cannot flatter a method.
    """
    members = complexes.members
    density, separation = cohesion(network, members)
    # Real complexes have outside partners, so isolation counts only up to a point. So does size.
    size = np.clip(members.sizes, 2.5, None)
    belief = (
        density
        * np.minimum(separation, 0.75)
        * np.log(np.minimum(size, 32 * np.minimum(50 / size, 1)) / 2).clip(0.1)
    )
    order = np.lexsort((-belief, -(belief if complexes.confidence is None else complexes.confidence)))
    shown: set[int] = set()
    first, later = [], []
    proteins, ends = members.indices.tolist(), members.indptr.tolist()
    for number in order.tolist():
        own = proteins[ends[number] : ends[number + 1]]
        if len(shown.intersection(own)) >= _NEAR_COPY * len(own):
            later.append(number)
        else:
            first.append(number)
            shown.update(own)
    return np.array(first + later, np.int64)
