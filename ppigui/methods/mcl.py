"""MCL, Markov clustering (van Dongen 2000; Enright, van Dongen and Ouzounis 2002)."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Floats, Ints, Rows, offsets
from ppigui.core.complexes import Complexes
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.parameters import Number, Parameters, parameter
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.components import component_labels
from ppigui.methods.graph.pruning import OFF, PRUNE, pruning_first
from ppigui.methods.method import Method

NEGLIGIBLE = 1e-4
"""After inflation, a chance below this share of the flow's largest is dropped."""
MOST_ENTRIES = 1000
MOST_ENTRIES_IN_ALL = 20_000_000
"""A flow with more than its due has its bar raised, which bounds time and memory."""
CROWDED, CROWDED_ROUND = 100, 1e9
"""Above this mean degree every flow stays full for many rounds, so a round gets only so many products."""
SETTLED = 1e-4
MOST_ROUNDS = 300

Flows = tuple[Ints, Ints, Floats]
"""A row for each protein in CSR form: where it starts, the targets in any order, and float32 chances."""


@dataclass(frozen=True, kw_only=True)
class MclParameters(Parameters):
    prune: float | None = parameter(OFF, PRUNE)
    inflation: float = parameter(
        2.0,
        Number(
            label="Inflation", help="Higher gives more and smaller clusters.", low=1.2, high=6, decimals=1
        ),
    )


@pruning_first
def find(
    network: Network, annotations: Annotations | None, parameters: MclParameters, progress: Progress
) -> Complexes:
    """Partition the network by where random walks settle.

    Each protein has a flow, a row of M: the chances of where a walk from it ends. Expansion takes two steps,
    and inflation raises each chance to a power r, so that strong currents grow and weak ones dry up:

        M ← (M M)^r, entry by entry, with each row then scaled to sum to 1

    In the end every flow runs to a few attractors, and proteins that share attractors are a cluster.

    Parameters
    ----------
    inflation : r. Higher gives more and smaller clusters.

    Examples
    --------
    >>> import networkx, ppigui
    >>> [len(members) for members in ppigui.predict(networkx.barbell_graph(5, 0), "mcl")]
    [5, 5]

    References
    ----------
    Enright, van Dongen and Ouzounis (2002), https://doi.org/10.1093/nar/30.7.1575
    """
    return Complexes(_clusters(network, parameters.inflation, progress=progress)).distinct(
        parameters.min_size
    )


@stage(keep=4)
def _clusters(network: Network, inflation: float, *, progress: Progress) -> Rows:
    progress.stage("Simulating flow")
    count = network.protein_count
    if not network.edge_count:
        return Rows.from_sets([])
    flows, most = _first_flows(network), min(MOST_ENTRIES, MOST_ENTRIES_IN_ALL // count)
    if 2 * network.edge_count > CROWDED * count:
        most = min(most, int((CROWDED_ROUND / count) ** 0.5))
    for round_ in range(MOST_ROUNDS):
        # The first few rounds take nearly all the time, and their number is not known beforehand.
        progress.update(round_, round_ + 3)
        starts, targets, _ = flows
        costs = np.add.reduceat(np.diff(starts)[targets], starts[:-1])
        step = partial(_next_flows, flows, costs, inflation, most)
        parts = slices(costs, np.clip(costs.sum() / 6, 5e5, 4e6))
        sizes, *entries, unrest = zip(*in_threads(step, parts, progress.quiet()), strict=True)
        flows = (offsets(np.concatenate(sizes)), np.concatenate(entries[0]), np.concatenate(entries[1]))
        if max(unrest) < SETTLED:
            break
    return Rows.from_pairs(_attractor_systems(flows), np.arange(count), count)


def _first_flows(network: Network) -> Flows:
    """One step of the walk, in which staying put weighs as much as a protein's heaviest edge."""
    neighbours, proteins = network.neighbours, np.arange(network.protein_count)
    weights = (np.ones(network.edge_count) if network.weights is None else network.weights)[
        network.slot_edges
    ]
    loops = np.zeros(network.protein_count)
    np.maximum.at(loops, neighbours.owners, weights)
    loops[loops == 0] = 1
    totals = np.bincount(neighbours.owners, weights, network.protein_count) + loops
    targets = np.insert(neighbours.indices, neighbours.indptr[:-1], proteins)
    chances = np.insert(weights / totals[neighbours.owners], neighbours.indptr[:-1], loops / totals)
    return offsets(network.degrees + 1), targets.astype(np.uint32), chances.astype(np.float32)


def _next_flows(
    flows: Flows, costs: Ints, inflation: float, most: int, part: tuple[int, int]
) -> tuple[Ints, Ints, Floats, float]:
    """The sizes, targets and chances of some rows after one round, and how far they are from settled."""
    start, stop = part
    room = int(np.minimum(costs[start:stop], len(costs)).sum())
    out = (np.empty(stop - start, np.int64), np.empty(room, np.uint32), np.empty(room, np.float32))
    limits = (NEGLIGIBLE ** (1 / inflation), most)
    filled, unrest = _expand_and_inflate(flows, costs, start, inflation, limits, out)
    return out[0], out[1][:filled].copy(), out[2][:filled].copy(), unrest


@kernel
def _expand_and_inflate(
    flows: Flows, costs: Ints, start: int, inflation: float, limits: tuple[float, int], out: Flows
) -> tuple[int, float]:
    sizes, out_targets, out_chances = out
    sums = np.zeros(len(costs), np.float32)
    filled, unrest = 0, 0.0
    for row in range(len(sizes)):
        targets, chances = out_targets[filled:], out_chances[filled:]
        size = _expand(flows, start + row, costs[start + row], sums, targets, chances)
        size, largest = _prune(targets, chances, size, *limits)
        total = squares = 0.0
        for i in range(size):
            share = chances[i] / largest
            chances[i] = share * share if inflation == 2 else share**inflation
            total += chances[i]
        for i in range(size):
            chances[i] /= total
            squares += chances[i] * chances[i]
        # A settled flow is even over its targets, and then its largest chance is its sum of squares.
        unrest = max(unrest, (1 / total - squares) * size)
        sizes[row] = size
        filled += size
    return filled, unrest


@kernel
def _expand(flows: Flows, v: int, cost: int, sums: Floats, out_targets: Ints, out_chances: Floats) -> int:
    """Write v's flow after two steps and return its size. `sums` is all zeros before and after."""
    starts, targets, chances = flows
    for slot in range(starts[v], starts[v + 1]):
        first, last, chance = starts[targets[slot]], starts[targets[slot] + 1], chances[slot]
        onward_targets, onward_chances = targets[first:last], chances[first:last]
        for i in range(len(onward_targets)):
            sums[onward_targets[i]] += chance * onward_chances[i]
    if cost > len(sums):
        for w in range(len(sums)):
            out_targets[w], out_chances[w], sums[w] = w, sums[w], 0
        return len(sums)
    size = 0
    for u in targets[starts[v] : starts[v + 1]]:
        for w in targets[starts[u] : starts[u + 1]]:
            out_targets[size], out_chances[size] = w, sums[w]
            size += sums[w] > 0
            sums[w] = 0
    return size


@kernel
def _prune(targets: Ints, chances: Floats, size: int, least_share: float, most: int) -> tuple[int, float]:
    """Move the entries worth keeping to the front. Returns their number and the largest chance."""
    largest = np.float32(0)
    for i in range(size):
        if chances[i] > largest:
            largest = chances[i]
    while True:
        bar, kept = np.float32(largest * least_share), 0
        for i in range(size):
            if chances[i] >= bar:
                targets[kept], chances[kept] = targets[i], chances[i]
                kept += 1
        size, least_share = kept, least_share * 1.25
        if size <= most or least_share > 0.9:
            return size, float(largest)


def _attractor_systems(flows: Flows) -> Ints:
    """Each protein's cluster. One that flows evenly to two clusters goes with its earliest attractor."""
    starts, targets, _ = flows
    proteins = np.arange(len(starts) - 1)
    sources = np.repeat(proteins, np.diff(starts))
    attractor = np.zeros(len(proteins), bool)
    attractor[sources[sources == targets]] = True
    among_attractors = np.column_stack([sources, targets])[attractor[sources]]
    to_earliest = np.column_stack([proteins, np.minimum.reduceat(targets, starts[:-1])])
    return component_labels(len(proteins), np.concatenate([among_attractors, to_earliest]))


METHOD = Method(
    title="MCL",
    summary="Simulates flow through the network and cuts where it dries up; clusters never overlap.",
    citation="Enright, van Dongen and Ouzounis (2002), Nucleic Acids Research 30:1575",
    defaults=MclParameters(),
    find=find,
    when_empty="Every cluster is too small. Lower the inflation.",
    uses_weights=True,
)
