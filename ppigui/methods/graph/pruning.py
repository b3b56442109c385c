"""Pruning: the weak ties are removed before a method runs."""

from dataclasses import replace
from functools import wraps
from typing import Any

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Floats
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.core.parameters import Number
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.neighbourhoods import common_neighbours
from ppigui.methods.method import Find

PRUNE = Number(
    label="Prune weak ties",
    help="Interactions whose ends share few partners are left out of the search: higher removes more.",
    low=0,
    high=1,
    unset="auto",
    lowest="off",
)
AUTO, OFF = None, 0.0


@stage(keep=1)
def tie_strengths(network: Network, *, progress: Progress) -> Floats:
    u, v = network.edges.T
    sizes = network.degrees + 1.0
    return (common_neighbours(network, progress=progress) + 2) / np.sqrt(sizes[u] * sizes[v])


@stage(keep=3)
def pruned(network: Network, cut: float | None, *, progress: Progress) -> Network:
    if cut is None:
        cut = 0.15 if network.edge_count > 6 * network.protein_count else OFF
    return network.with_edges(tie_strengths(network, progress=progress) >= cut) if cut else network


def pruning_first(find: Find) -> Find:
    """Run `find` on the network as its parameter `prune` leaves it."""

    @wraps(find)
    def find_in_pruned(
        network: Network, annotations: Annotations | None, parameters: Any, progress: Progress
    ) -> Complexes:
        rest = pruned(network, parameters.prune, progress=progress)
        found = find(rest, annotations, parameters, progress)
        return replace(found, facts={**found.facts, "pruned_edges": network.edge_count - rest.edge_count})

    return find_in_pruned
