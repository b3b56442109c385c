"""The size of the weak-ties method's virtual network against τ (Figure 7 of Ma and Gao 2012)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Column, Floats, Ints
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.graph.bridgeness import BridgenessType
from ppigui.methods.graph.pruning import OFF, pruned
from ppigui.methods.weak_ties import BRIDGENESS_TYPES, count_virtual_pairs, largest_similarity

RELATIVE_TAUS = np.array([1, 2, 5, *range(10, 100, 10), *range(100, 400, 20), *range(400, 1001, 50)]) / 1000
"""The paper's scale, on which the largest similarity is 1."""


@dataclass(frozen=True, eq=False)
class VirtualEdges:
    """Values for each of `RELATIVE_TAUS`."""

    kind: BridgenessType
    taus: Floats
    """In the units of the similarity, as the method takes τ."""
    counts: Ints


def count_virtual_edges(
    network: Network, beta: float, progress: Progress, prune: float | None = OFF
) -> Iterator[VirtualEdges]:
    if not network.edge_count:
        raise InputError(f"{network.name} has no interactions.")
    network = pruned(network, prune, progress=progress).network
    for kind in BRIDGENESS_TYPES:
        taus = RELATIVE_TAUS * largest_similarity(network, kind, beta, progress=progress)
        yield VirtualEdges(kind, taus, count_virtual_pairs(network, kind, beta, taus, progress=progress))


def virtual_edge_columns(curves: list[VirtualEdges]) -> dict[str, Column]:
    return {
        "bridgeness": np.repeat(np.array([each.kind for each in curves], object), len(RELATIVE_TAUS)),
        "relative_tau": np.tile(RELATIVE_TAUS, len(curves)),
        "tau": np.concatenate([each.taus for each in curves]),
        "virtual_edges": np.concatenate([each.counts for each in curves]),
    }
