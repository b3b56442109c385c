"""Greedy growth of a set of proteins by cohesiveness (Nepusz, Yu and Paccanaro 2012).

    cohesiveness(C) = inner / (inner + boundary + penalty × |C|)

`inner` is the weight of the edges within C, and `boundary` of those that leave it. Each step adds the
outside protein or removes the member that raises cohesiveness most, until none does. Outside proteins
that tie join together. A member that holds the others together is never removed.
"""

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints, Rows
from ppigui.core.kernels import kernel
from ppigui.core.network import Network
from ppigui.core.progress import Progress

DENSITY_FROM_SIZE = 4
TOLERANCE = 1e-12
"""Values that are closer than this count as equal, whatever order their terms were summed in."""
_WORK_PER_SLICE = 5_000_000
_FAR, _NEAR, _MEMBER = 0, 1, 2

Graph = tuple[Ints, Ints, Floats, Floats]
"""Neighbours in CSR form, the weight of each of those entries, and each protein's summed weight."""


def grow(
    network: Network,
    weights: Floats,
    seeds: Rows,
    *,
    penalty: float,
    min_density: float = 0.0,
    min_size: int = 1,
    unused_only: bool = False,
    progress: Progress,
) -> Rows:
    """The set that each seed grows into, in the order of the seeds. `weights` has one value for each edge.

    Once a set has four members, an addition must keep its weighted density at `min_density`. Its row is
    empty if it ends below that density or below `min_size`, and with `unused_only` also if the first
    protein of its seed lies in an earlier row. Calls share nothing, so they may run in several threads.
    """
    neighbours = network.neighbours
    slot_weights = weights[network.slot_edges].astype(np.float64)
    strengths = np.bincount(neighbours.owners, slot_weights, network.protein_count).astype(np.float64)
    graph = (neighbours.indptr, neighbours.indices, slot_weights, strengths)
    rules = (float(penalty), float(min_density), int(min_size), unused_only)
    used = np.zeros(network.protein_count, bool)
    sizes = np.zeros(len(seeds), np.int64)
    space = np.empty(2 * network.protein_count, np.int32)
    members = [space[:0]]
    done = 0
    while done < len(seeds):
        progress.update(done, len(seeds))
        done, filled = _grow_seeds(graph, seeds.indptr, seeds.indices, done, rules, used, sizes, space)
        members.append(space[:filled].copy())
    return Rows.from_pairs(np.repeat(np.arange(len(seeds)), sizes), np.concatenate(members), len(seeds))


@kernel
def _grow_seeds(
    graph: Graph,
    seed_starts: Ints,
    seed_members: Ints,
    seed: int,
    rules: tuple[float, float, int, bool],
    used: Bools,
    sizes: Ints,
    out: Ints,
) -> tuple[int, int]:
    """Grow from `seed` on for one slice of time. Returns the next seed and how much of `out` is filled."""
    penalty, min_density, min_size, unused_only = rules
    count = len(used)
    state, links = np.zeros(count, np.int8), np.zeros(count)
    near, moving = np.empty(count, np.int32), np.empty(count, np.int32)
    work = filled = 0
    while seed < len(sizes) and work < _WORK_PER_SLICE and filled < count:
        start = seed_members[seed_starts[seed] : seed_starts[seed + 1]]
        if len(start) and not (unused_only and used[start[0]]):
            size, inner, seen, steps = _grow(graph, start, penalty, min_density, state, links, near, moving)
            work += seen * steps
            kept = size >= min_size and inner >= min_density * size * (size - 1) / 2 - TOLERANCE
            for v in near[:seen]:
                if kept and state[v] == _MEMBER:
                    out[filled], used[v] = v, True
                    filled += 1
                    sizes[seed] += 1
                state[v], links[v] = _FAR, 0.0
        seed += 1
    return seed, filled


@kernel
def _grow(
    graph: Graph,
    start: Ints,
    penalty: float,
    min_density: float,
    state: Ints,
    links: Floats,
    near: Ints,
    moving: Ints,
) -> tuple[int, float, int, int]:
    """Mark the members in `state`. Returns their number and inner weight, the proteins seen and the steps.

    `near` lists every protein seen, and `links` holds the weight from each into the set.
    """
    indptr, indices, weights, strengths = graph
    size = seen = steps = 0
    inner = touching = 0.0  # touching = inner + boundary
    for v in start:
        near[seen], moving[seen], state[v] = v, v, _NEAR
        seen += 1
    moves = seen
    while moves:
        for v in moving[:moves]:
            sign = -1 if state[v] == _MEMBER else 1
            state[v] += sign
            size += sign
            inner += sign * links[v]
            touching += sign * (strengths[v] - links[v])
            for slot in range(indptr[v], indptr[v + 1]):
                u = indices[slot]
                links[u] += sign * weights[slot]
                if state[u] == _FAR:
                    near[seen], state[u] = u, _NEAR
                    seen += 1

        cost = touching + penalty * size
        best = inner / cost if cost > 0 else 0.0
        least_links = TOLERANCE
        if size >= DENSITY_FROM_SIZE:
            least_links = max(least_links, min_density * size * (size + 1) / 2 - inner - TOLERANCE)
        moves = 0
        for v in near[:seen]:
            if links[v] >= least_links and state[v] == _NEAR:
                with_v = (inner + links[v]) / (cost + strengths[v] - links[v] + penalty)
                if with_v > best + TOLERANCE:
                    best, moving[0], moves = with_v, v, 1
                elif moves and with_v >= best - TOLERANCE:
                    moving[moves] = v
                    moves += 1
        leaving = -1
        for v in near[:seen]:
            if state[v] == _MEMBER and size > 2:
                without_v = (inner - links[v]) / (cost - strengths[v] + links[v] - penalty)
                wins = without_v > best + TOLERANCE or (v < leaving and without_v >= best - TOLERANCE)
                if wins and _stays_connected(indptr, indices, state, v, size):
                    best, leaving = without_v, v
        if leaving >= 0:
            moving[0], moves = leaving, 1
        steps += 1
    return size, inner, seen, steps


@kernel
def _stays_connected(indptr: Ints, indices: Ints, state: Ints, leaving: int, size: int) -> bool:
    """Whether a search that avoids `leaving` reaches all other members from one of its neighbours."""
    queue = np.empty(size, np.int32)
    queue[0], state[leaving] = leaving, _NEAR
    done, reached = 0, 1
    while done < reached:
        for u in indices[indptr[queue[done]] : indptr[queue[done] + 1]]:
            if state[u] == _MEMBER:
                queue[reached], state[u] = u, _NEAR
                reached += 1
                if done == 0:
                    break
        done += 1
    for u in queue[:reached]:
        state[u] = _MEMBER
    return reached == size
