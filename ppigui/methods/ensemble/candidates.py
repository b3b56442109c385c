"""Many candidate complexes, grown from each protein's best interactions."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints, Rows, distinct, offsets
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.progress import Progress

LARGEST = 100
SEEDS_PER_PROTEIN = 3
_LEAST_SEED = 0.15
"""Growth starts from no lower affinity, except that the best tenth of the seeds always count."""
_LEAST_SHARE = 0.25
"""A partner with less than this share of a protein's best affinity is not followed from that protein."""
_ALWAYS_KEPT = 5
_STEEP_DROP = 0.6
_SEEDS_PER_SLICE, _WORK_PER_BATCH = 500, 1.5e6
_SHARPNESS, _PENALTY = 1.5, 0.3
"""Growth follows affinity to this power, and charges each member this much for links not yet observed."""
_PATIENCE = 2
_STOP, _PEAK = 1, 2


@dataclass(frozen=True, eq=False)
class Partners:
    """Each protein's best partners, best first. A hub's list is cut short, which bounds all later work."""

    starts: Ints
    proteins: Ints
    edges: Ints


@dataclass(frozen=True, eq=False)
class Candidates:
    members: Rows
    found: Ints
    """From how many seeds each was reached."""
    peaks: Ints
    """How many of those growths had their highest cohesiveness there."""


def best_partners(network: Network, affinity: Floats) -> Partners:
    rows = network.neighbours
    values = affinity.take(network.slot_edges)
    steps = ((1 - values) * (2**31 - 1)).astype(np.int64)
    order = np.argsort(rows.owners.astype(np.int64) << 32 | steps, kind="stable")
    places = np.arange(len(order)) - np.repeat(rows.indptr[:-1], rows.sizes)
    least = np.repeat(_LEAST_SHARE * rows.reduced(np.maximum, values), rows.sizes)
    good = (values[order] >= least) | (places < SEEDS_PER_PROTEIN)
    kept = order[good & (places < LARGEST)]
    starts = offsets(np.bincount(rows.owners[kept], minlength=len(rows)))
    return Partners(starts, rows.indices[kept], network.slot_edges[kept])


def propose(
    network: Network, affinity: Floats, partners: Partners, pairs: bool, progress: Progress
) -> list[Candidates]:
    """Distinct, connected sets, of two only with `pairs`, in batches that are each quick to describe."""
    places = np.arange(len(partners.edges)) - np.repeat(partners.starts[:-1], np.diff(partners.starts))
    seeds = distinct(partners.edges[places < SEEDS_PER_PROTEIN])
    seeds = network.edges[
        seeds[affinity[seeds] >= min(_LEAST_SEED, float(np.quantile(affinity[seeds], 0.9)))]
    ]
    values = affinity**_SHARPNESS
    costs = np.bincount(network.edges.ravel(), np.repeat(values, 2), network.protein_count) + _PENALTY
    graph = (partners.starts, partners.proteins, values[partners.edges], costs)
    # A set is known by the sum of its members' marks, whatever the order in which they joined.
    marks = np.random.PCG64(0).random_raw(network.protein_count)

    def grown(start: int) -> tuple[Ints, Ints, Ints, Ints, Bools]:
        some = seeds[start : start + _SEEDS_PER_SLICE]
        paths, stops = np.zeros((len(some), LARGEST), np.int32), np.zeros((len(some), LARGEST), np.int8)
        _grow_paths(graph, some, paths, stops)
        stops[:, 1] *= pairs
        path, last = np.divmod(np.flatnonzero(stops), LARGEST)
        keys = np.cumsum(marks[paths[:, : last.max(initial=0) + 1]], axis=1)[path, last]
        return paths, start + path, last + 1, keys, stops[path, last] == _PEAK

    parts = in_threads(grown, range(0, len(seeds), _SEEDS_PER_SLICE), progress)
    paths, path, sizes, keys, peak = map(np.concatenate, zip(*parts, strict=True))
    _, first, kinds, found = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
    peaks = np.bincount(kinds, peak).astype(np.int64)
    # In the order of their seeds, so that neighbouring candidates read the same memory.
    order = np.argsort(first)
    path, sizes, found, peaks = path[first[order]], sizes[first[order]], found[order], peaks[order]

    def batch(part: tuple[int, int]) -> Candidates:
        these = slice(*part)
        owners = np.repeat(np.arange(len(sizes[these])), sizes[these])
        steps = np.arange(len(owners)) - offsets(sizes[these])[owners]
        members = Rows.from_pairs(owners, paths[path[these][owners], steps], len(sizes[these]))
        return Candidates(members, found[these], peaks[these])

    return in_threads(batch, slices(sizes * (sizes + 20), _WORK_PER_BATCH) or [(0, 0)], progress)


@kernel
def _grow_paths(graph: tuple[Ints, Ints, Floats, Floats], seeds: Ints, paths: Ints, stops: Ints) -> None:
    """From each seed, keep adding the protein that leaves cohesiveness highest, to just past its peak.

    Cohesiveness is the inner affinity over the members' summed `costs`.
    `paths` lists the proteins as they join. `stops` marks the steps after which the set is a candidate:
    the first few, each peak, and those before a protein that is much more loosely held than the last.
    """
    starts, partners, values, costs = graph
    place = np.full(len(costs), -1, np.int32)
    near = np.empty(LARGEST * LARGEST + 2, np.int32)
    links, near_costs = np.empty(len(near)), np.empty(len(near))
    for seed in range(len(seeds)):
        for seen in range(2):
            v = seeds[seed, seen]
            near[seen], place[v], links[seen], near_costs[seen] = v, seen, 0.0, costs[v]
        seen, chosen, peak, rising = 2, 0, 1, True
        inner = cost = highest = last = last_gain = 0.0
        for step in range(LARGEST):
            v, gain = near[chosen], links[chosen]
            paths[seed, step], links[chosen] = v, -np.inf
            inner += gain
            cost += costs[v]
            cohesiveness = inner / cost
            if 0 < step < _ALWAYS_KEPT:
                stops[seed, step] = _STOP
            if step > 1 and ((rising and cohesiveness < last) or gain < _STEEP_DROP * last_gain):
                stops[seed, step - 1] = _STOP
            rising, last, last_gain = cohesiveness >= last, cohesiveness, gain
            if step > 1 and cohesiveness > highest:
                highest, peak = cohesiveness, step
            if step == peak + _PATIENCE:
                break
            for slot in range(starts[v], starts[v + 1]):
                u = partners[slot]
                if place[u] < 0:
                    near[seen], place[u], links[seen], near_costs[seen] = u, seen, 0.0, costs[u]
                    seen += 1
                links[place[u]] += values[slot]
            chosen, best = 1, 0.0
            if step > 0:
                for other in range(seen):
                    if inner + links[other] > best * (cost + near_costs[other]):
                        chosen, best = other, (inner + links[other]) / (cost + near_costs[other])
                if best == 0:
                    break
        stops[seed, peak] = _PEAK
        for v in near[:seen]:
            place[v] = -1
