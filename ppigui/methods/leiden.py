"""Leiden clustering (Traag, Waltman and van Eck 2019) with the constant Potts model."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.core.parameters import Number, Parameters, parameter
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.pruning import OFF, PRUNE, pruning_first
from ppigui.methods.graph.weights import relative_weights
from ppigui.methods.method import Method


@dataclass(frozen=True, kw_only=True)
class LeidenParameters(Parameters):
    resolution: float = parameter(
        0.6,
        Number(
            label="Resolution",
            help="The density that a cluster must reach; higher gives smaller and denser clusters.",
            low=0.01,
            high=2,
        ),
    )
    seed: int = parameter(
        1,
        Number(
            label="Random seed",
            help="Another seed gives another, about equally good, clustering.",
            low=0,
            high=9999,
            decimals=0,
            advanced=True,
        ),
    )
    prune: float | None = parameter(OFF, PRUNE)


@pruning_first
def find(
    network: Network, annotations: Annotations | None, parameters: LeidenParameters, progress: Progress
) -> Complexes:
    """Part the network into the clusters that are denser inside than the resolution.

    The partition seeks the highest Σ (w(C) − γ n(n − 1) / 2) over its clusters C, where w(C) is the weight
    inside C, n its size, and γ the resolution times the mean weight.
    Clusters are connected and never overlap.

    Parameters
    ----------
    parameters : LeidenParameters
        A higher `resolution` gives smaller and denser clusters. The same `seed` gives the same result.

    Examples
    --------
    >>> network = Network.from_pairs(["AB", "AC", "BC", "CD", "DE", "DF", "EF"])
    >>> find(network, None, LeidenParameters(), Progress()).members.sizes.tolist()
    [3, 3]

    References
    ----------
    Traag, Waltman and van Eck (2019), https://doi.org/10.1038/s41598-019-41695-z
    """
    clusters = _clusters(network, parameters.resolution, parameters.seed, progress=progress)
    return Complexes(clusters).distinct(parameters.min_size)


@stage(keep=4)
def _clusters(network: Network, resolution: float, seed: int, *, progress: Progress) -> Rows:
    progress.stage("Partitioning the network")
    if not network.edge_count:
        return Rows.from_sets([])
    weights = relative_weights(network)
    weights = np.ones(network.edge_count) if weights is None else weights / weights.mean()
    labels = partition(network, weights, resolution, seed)
    progress.check()
    return Rows.from_pairs(labels, np.arange(len(labels)), len(labels))


def partition(network: Network, weights: Floats, resolution: float, seed: int = 1) -> Ints:
    """Each protein's cluster, as a number below the count of proteins. The network must have an edge."""
    from graspologic_native import leiden_csr

    rows, count = network.neighbours, network.protein_count
    _, clusters = leiden_csr(
        rows.indptr,
        rows.indices,
        weights[network.slot_edges].astype(np.float64),
        count,
        resolution,
        iterations=2,
        use_modularity=False,
        seed=seed,
    )
    return np.array([clusters[protein] for protein in range(count)])


METHOD = Method(
    title="Leiden",
    summary="Parts the network into clusters that each reach a set density; clusters never overlap.",
    citation="Traag, Waltman and van Eck (2019), Scientific Reports 9:5233",
    defaults=LeidenParameters(),
    find=find,
    uses_weights=True,
    when_empty="No group of proteins is as dense as the resolution asks. Lower the resolution.",
)
