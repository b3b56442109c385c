"""Pruning: the weak ties of a dense network are left out before a method runs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Floats, Ints
from ppigui.core.complexes import Complexes
from ppigui.core.kernels import kernel
from ppigui.core.network import Network
from ppigui.core.parameters import Number
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.neighbourhoods import common_neighbours
from ppigui.methods.graph.weights import relative_weights

PRUNE = Number(
    label="Prune weak ties",
    help="Interactions with less tie strength are left out of the search: higher removes more. "
    "Auto prunes only dense networks.",
    low=0,
    high=1,
    unset="auto",
    lowest="off",
)
AUTO, OFF = None, 0.0
AUTO_CUT, LEAST_AUTO_CUT = 0.85, 0.45
DENSE = 12
"""The mean number of partners above which auto prunes."""
FAINT_OVERLAP = 0.12
"""An overlap below this is weak even if its proteins have no better."""


@dataclass(frozen=True, eq=False)
class Pruned:
    network: Network
    """The same proteins, in the same places, with the edges that remain."""
    cut: float
    removed: int

    def noted(self, found: Complexes) -> Complexes:
        """The result, with what was removed among its facts and notes."""
        facts = {**found.facts, "prune": self.cut, "pruned_edges": self.removed}
        if not self.removed:
            return replace(found, facts=facts)
        whole = self.removed + self.network.edge_count
        note = f"Pruning left the weakest {self.removed:,} of {whole:,} interactions out of the search."
        if not len(found):
            note += " Lower the pruning, or turn it off, to search them too."
        detail = f"Pruning removed the interactions with a tie strength below {self.cut:g}."
        return replace(found, facts=facts, notes=(note, *found.notes), details=(detail, *found.details))


def pruned(
    network: Network, cut: float | None, *, needs_triangles: bool = True, progress: Progress
) -> Pruned:
    """Without the edges whose tie strength is below `cut`."""
    if cut is None:
        cut = AUTO_CUT if 2 * network.edge_count > DENSE * np.count_nonzero(network.degrees) else OFF
        if cut and needs_triangles:
            cut = _cut_that_spares_triangles(network, progress=progress)
    return _pruned(network, cut, progress=progress) if cut else Pruned(network, OFF, 0)


def pruning_first(find: Callable[..., Complexes]) -> Callable[..., Complexes]:
    """Run `find` on the network as its parameter `prune` leaves it."""

    @wraps(find)
    def find_in_pruned(
        network: Network, annotations: Annotations | None, parameters: Any, progress: Progress
    ) -> Complexes:
        strong = pruned(network, parameters.prune, progress=progress)
        return strong.noted(find(strong.network, annotations, parameters, progress))

    return find_in_pruned


@stage(keep=1)
def tie_strengths(network: Network, *, progress: Progress) -> Floats:
    """For each edge, from 0 to 1, how it compares with the best ties of its two proteins.

        overlap(u,v) = (|N(u) ∩ N(v)| + 2) / √((deg u + 1)(deg v + 1))
        support(u,v) = overlap(u,v) √weight(u,v)
        strength(u,v) = support(u,v) / max(third-best support at u, third-best support at v)

    The bar is local, so a small complex in a thin region is not held to the standard of the ribosome. It is
    the third best, so that one inseparable pair does not cut itself off from the rest of its complex.
    """
    progress.stage("Finding weak ties")
    (u, v), sizes = network.edges.T, network.degrees + 1.0
    overlap = (common_neighbours(network, progress=progress) + 2) / np.sqrt(sizes[u] * sizes[v])
    weights = relative_weights(network)
    support = overlap if weights is None else overlap * np.sqrt(weights)
    best = np.zeros((network.protein_count, 3))
    _keep_three_best(network.edges, support, best)
    bars = best[np.arange(len(best)), np.clip(network.degrees - 1, 0, 2)]
    strengths = support / np.maximum(bars[u], bars[v]).clip(1e-12)
    return np.minimum(strengths, overlap / FAINT_OVERLAP).clip(max=1).round(9)


@stage(keep=1)
def _cut_that_spares_triangles(network: Network, *, progress: Progress) -> float:
    """Where complexes are thinly sampled the usual cut leaves mere chains, in which there are no cores."""
    common = common_neighbours(_pruned(network, AUTO_CUT, progress=progress).network, progress=progress)
    in_triangles = np.count_nonzero(common) / max(len(common), 1)
    return min(AUTO_CUT, round(LEAST_AUTO_CUT + in_triangles, 2))


@stage(keep=2)
def _pruned(network: Network, cut: float, *, progress: Progress) -> Pruned:
    kept = np.flatnonzero(tie_strengths(network, progress=progress) >= cut)
    return Pruned(replace(network, edge_columns={}).with_edges(kept), cut, network.edge_count - len(kept))


@kernel
def _keep_three_best(edges: Ints, values: Floats, best: Floats) -> None:
    for edge in range(len(edges)):
        for end in range(2):
            protein, value = edges[edge, end], values[edge]
            for rank in range(3):
                best[protein, rank], value = max(best[protein, rank], value), min(best[protein, rank], value)
