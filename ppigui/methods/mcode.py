"""MCODE (Bader and Hogue 2003): complexes spread outward from the densest spots."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.complexes import Complexes
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.parameters import Number, Parameters, Switch, parameter
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.neighbourhoods import common_neighbours, densities
from ppigui.methods.graph.peeling import peel
from ppigui.methods.graph.pruning import OFF, PRUNE, pruning_first
from ppigui.methods.method import Method


@dataclass(frozen=True, kw_only=True)
class McodeParameters(Parameters):
    prune: float | None = parameter(OFF, PRUNE)
    node_score_cutoff: float = parameter(
        0.2,
        Number(
            label="Node score cut-off",
            help="How far below its seed's weight a member may be; higher gives larger complexes.",
            low=0,
            high=1,
        ),
    )
    k_core: int = parameter(
        2,
        Number(
            label="K-core",
            help="A complex must hold a group in which each has this many partners; higher keeps fewer.",
            low=2,
            high=20,
            decimals=0,
        ),
    )
    haircut: bool = parameter(
        True, Switch(label="Haircut", help="Removes the members that hang on by a single interaction.")
    )
    fluff: float | None = parameter(
        None,
        Number(
            label="Fluff density",
            help="Adds the neighbours whose own surroundings are denser than this; lower adds more.",
            low=0,
            high=1,
            unset="off",
            advanced=True,
        ),
    )
    degree_cutoff: int = parameter(
        2,
        Number(
            label="Degree cut-off",
            help="Proteins with fewer partners get no weight; higher leaves out more.",
            low=2,
            high=20,
            decimals=0,
            advanced=True,
        ),
    )
    max_depth: int = parameter(
        100,
        Number(
            label="Largest depth",
            help="How many steps a member may lie from its seed; lower gives smaller complexes.",
            low=1,
            high=100,
            decimals=0,
            advanced=True,
        ),
    )


@pruning_first
def find(
    network: Network, annotations: Annotations | None, parameters: McodeParameters, progress: Progress
) -> Complexes:
    """Weigh each protein by its densest surroundings, and spread from the heaviest.

    A k-core is the largest subgraph in which every vertex has k or more neighbours. For the highest k-core
    of a protein v and its neighbours,

        weight(v) = k × density

    A complex takes in the neighbours that weigh at least (1 - node_score_cutoff) × its seed's weight.
    Complexes come in falling order of MCODE's score, density × size.

    Parameters
    ----------
    node_score_cutoff, max_depth : higher gives larger complexes.
    k_core, degree_cutoff : higher keeps fewer.
    haircut : removes the members that hang on by one edge.
    fluff : lower adds more neighbours afterwards.

    Examples
    --------
    >>> import networkx, ppigui
    >>> [len(members) for members in ppigui.predict(networkx.lollipop_graph(5, 3), "mcode")]
    [5]

    References
    ----------
    Bader and Hogue (2003), https://doi.org/10.1186/1471-2105-4-2
    """
    weights = vertex_weights(network, progress=progress) * (network.degrees >= parameters.degree_cutoff)
    progress.stage("Spreading from seeds")
    rows, seeds = network.neighbours, np.argsort(-weights, kind="stable")
    share = 1 - parameters.node_score_cutoff
    cluster = _spread(rows.indptr, rows.indices, weights, seeds, share, parameters.max_depth)

    inner_edges = network.edges[cluster[network.edges[:, 0]] == cluster[network.edges[:, 1]]]
    cores = peel(network.protein_count, inner_edges)[0]
    kept = np.isin(cluster, cluster[cores >= parameters.k_core])
    members = np.flatnonzero(kept & (cores >= 2) if parameters.haircut else kept)
    owners = cluster[members]
    if parameters.fluff is not None:
        beside = rows.take(members)
        wanted = _neighbourhood_densities(network, progress)[beside.indices] > parameters.fluff
        wanted &= cluster[beside.indices] > owners[beside.owners]  # Not yet seen when the complex was made.
        members = np.concatenate([members, beside.indices[wanted]])
        owners = np.concatenate([owners, owners[beside.owners[wanted]]])

    found = Complexes(Rows.from_pairs(owners, members, network.protein_count)).distinct(parameters.min_size)
    return found.take(np.argsort(-densities(network, found.members) * found.members.sizes, kind="stable"))


@stage(keep=1)
def vertex_weights(network: Network, *, progress: Progress) -> Floats:
    progress.stage("Weighing proteins")
    rows, degrees = network.neighbours, network.degrees
    # With each edge listed at its end of lower degree, a hub's neighbours are never walked from outside.
    u, v = network.edges.T
    flip = degrees[u] > degrees[v]
    upward = Rows.from_pairs(np.where(flip, v, u), np.where(flip, u, v), network.protein_count)
    costs = np.bincount(rows.owners, upward.sizes[rows.indices], network.protein_count).astype(np.int64)
    weights = np.zeros(network.protein_count)
    in_threads(
        lambda part: _weigh(rows.indptr, rows.indices, upward.indptr, upward.indices, costs, *part, weights),
        slices(costs, 1e6),
        progress,
    )
    return weights


def _neighbourhood_densities(network: Network, progress: Progress) -> Floats:
    common = common_neighbours(network, progress=progress)
    degrees = network.degrees
    triangles = np.bincount(network.edges.ravel(), np.repeat(common, 2), network.protein_count) / 2
    return 2 * (triangles + degrees) / np.maximum(degrees * (degrees + 1), 1)


@kernel
def _weigh(
    indptr: Ints, indices: Ints, up_indptr: Ints, up: Ints, costs: Ints, start: int, stop: int, out: Floats
) -> None:
    """The protein touches all its neighbours, so it joins their highest core and raises its k by one."""
    place = np.full(len(out), -1, np.int32)
    for v in range(start, stop):
        around = indices[indptr[v] : indptr[v + 1]]
        for i, u in enumerate(around):
            place[u] = i
        edges, count = np.empty((costs[v] + 1, 2), np.int32), 0
        for i, u in enumerate(around):
            for w in up[up_indptr[u] : up_indptr[u + 1]]:
                edges[count, 0], edges[count, 1] = i, place[w]
                count += place[w] >= 0
        for u in around:
            place[u] = -1

        cores = peel(len(around), edges[:count])[0]
        k = size = links = 0
        for core in cores:
            k = max(k, core)
        for core in cores:
            size += core == k
        for row in range(count):
            links += cores[edges[row, 0]] == k and cores[edges[row, 1]] == k
        out[v] = (k + 1) * (2 * (links + size) / max(size * (size + 1), 1))


@kernel
def _spread(indptr: Ints, indices: Ints, weights: Floats, seeds: Ints, share: float, max_depth: int) -> Ints:
    """Each protein's cluster, named by its seed's rank: the unseen proteins heavy enough, breadth first."""
    cluster, depth = np.full(len(seeds), -1, np.int32), np.zeros(len(seeds), np.int32)
    queue = np.empty(len(seeds), np.int32)
    for rank, seed in enumerate(seeds):
        if cluster[seed] >= 0:
            continue
        cluster[seed], queue[0] = rank, seed
        least_weight = weights[seed] * share - 1e-12
        done, queued = 0, 1
        while done < queued and depth[queue[done]] < max_depth:
            v = queue[done]
            for u in indices[indptr[v] : indptr[v + 1]]:
                if cluster[u] < 0 and weights[u] >= least_weight:
                    cluster[u], depth[u], queue[queued] = rank, depth[v] + 1, u
                    queued += 1
            done += 1
    return cluster


METHOD = Method(
    title="MCODE",
    summary="Spreads outward from the densest spots; finds few complexes, mostly large and tightly knit.",
    citation="Bader and Hogue (2003), BMC Bioinformatics 4:2",
    defaults=McodeParameters(),
    find=find,
    when_empty="No group is tightly knit enough. Lower the k-core, or raise the node score cut-off.",
)
