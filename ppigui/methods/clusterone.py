"""ClusterONE (Nepusz, Yu and Paccanaro 2012): grow cohesive groups, then merge those that nearly coincide."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Floats, Rows
from ppigui.core.complexes import Complexes
from ppigui.core.kernels import slices
from ppigui.core.network import Network
from ppigui.core.parameters import Number, Parameters, parameter
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.cohesiveness import grow
from ppigui.methods.graph.components import component_labels
from ppigui.methods.graph.neighbourhoods import common_neighbours
from ppigui.methods.graph.pruning import OFF, PRUNE, pruning_first
from ppigui.methods.graph.weights import relative_weights
from ppigui.methods.method import Method

TOP_WEIGHT = 0.99
"""The top of the scale in the paper's networks, for which its penalty and density were set."""


@dataclass(frozen=True, kw_only=True)
class ClusterOneParameters(Parameters):
    prune: float | None = parameter(OFF, PRUNE)
    min_density: float | None = parameter(
        None,
        Number(
            label="Least density",
            help="Higher keeps only tightly knit complexes. Auto is 0.3 with weights, else 0.5 or 0.6.",
            low=0,
            high=1,
            unset="auto",
        ),
    )
    penalty: float = parameter(
        2.0,
        Number(
            label="Penalty",
            help="Undiscovered interactions assumed for each protein; higher drops loosely tied members.",
            low=0,
            high=10,
            decimals=1,
        ),
    )
    max_overlap: float = parameter(
        0.8,
        Number(
            label="Merge at overlap",
            help="Complexes that overlap this much or more become one; lower merges more.",
            low=0.1,
            high=1,
        ),
    )


@pruning_first
def find(
    network: Network, annotations: Annotations | None, parameters: ClusterOneParameters, progress: Progress
) -> Complexes:
    """Grow a cohesive group from each unused protein, best connected first, and merge near-copies.

    With `inner` the weight of the edges inside C and `boundary` of those that leave it, proteins are added
    and removed greedily to raise

        cohesiveness(C) = inner / (inner + boundary + penalty × |C|)

    Weights are first brought to the scale of the paper's, so their own does not matter.

    Parameters
    ----------
    min_density : higher keeps only tightly knit complexes.
    penalty : higher drops loosely tied members.
    max_overlap : lower merges more.

    Examples
    --------
    >>> import networkx, ppigui
    >>> [len(members) for members in ppigui.predict(networkx.barbell_graph(5, 0), "clusterone")]
    [5, 5]

    References
    ----------
    Nepusz, Yu and Paccanaro (2012), https://doi.org/10.1038/nmeth.1938
    """
    density = parameters.min_density
    if density is None:
        density = automatic_density(network, progress)
    groups = _cohesive_groups(network, parameters.penalty, density, parameters.min_size, progress=progress)
    progress.stage("Merging groups")
    merged = _merged(groups, parameters.max_overlap, network.protein_count, progress)
    return Complexes(merged, facts={"min_density": density}).distinct(parameters.min_size)


def scaled_weights(network: Network) -> Floats:
    weights = relative_weights(network)
    return np.ones(network.edge_count) if weights is None else (TOP_WEIGHT * weights).round(7)


def automatic_density(network: Network, progress: Progress) -> float:
    """Without weights the bar is higher, and higher still where few paths of two edges close a triangle."""
    if relative_weights(network) is not None:
        return 0.3
    closed_paths = common_neighbours(network, progress=progress).sum(dtype=np.int64)
    paths = (network.degrees * (network.degrees - 1) // 2).sum()
    return 0.6 if closed_paths < 0.1 * paths else 0.5


@stage()
def _cohesive_groups(
    network: Network, penalty: float, min_density: float, min_size: int, *, progress: Progress
) -> Rows:
    progress.stage("Growing cohesive groups")
    by_degree = np.argsort(-network.degrees, kind="stable").astype(np.int32)
    grown = grow(
        network,
        scaled_weights(network),
        Rows(np.arange(network.protein_count + 1, dtype=np.int64), by_degree),
        penalty=penalty,
        min_density=min_density,
        min_size=min_size,
        unused_only=True,
        progress=progress,
    )
    return Complexes(grown).distinct(min_size).members


def _merged(groups: Rows, max_overlap: float, protein_count: int, progress: Progress) -> Rows:
    """The union of each chain of groups that overlap at NA ≥ `max_overlap`."""
    members = groups.matrix(protein_count)
    holders = members.T.tocsr()
    pairs = [np.zeros((0, 2), np.int64)]
    for start, stop in slices(members @ np.diff(holders.indptr), 1e6):
        progress.update(start, len(groups))
        shared = (members[start:stop] @ holders).tocoo()
        first, second = shared.row + start, shared.col
        close = shared.data.astype(float) ** 2 / (groups.sizes[first] * groups.sizes[second]) >= max_overlap
        pairs.append(np.column_stack([first[close], second[close]]))
    chains = component_labels(len(groups), np.concatenate(pairs))
    return Rows.from_pairs(chains[groups.owners], groups.indices, len(groups))


METHOD = Method(
    title="ClusterONE",
    summary="Grows overlapping groups that are well connected inside and well separated from the rest.",
    citation="Nepusz, Yu and Paccanaro (2012), Nature Methods 9:471",
    defaults=ClusterOneParameters(),
    find=find,
    when_empty="No cohesive group is dense enough. Lower the least density.",
    uses_weights=True,
)
