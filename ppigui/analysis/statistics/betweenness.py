"""Exact betweenness and distances, by Brandes' algorithm (doi:10.1080/0022250X.2001.9990249).

A search from each protein counts the shortest paths to every other, and a pass backward shares them out
among the proteins on the way. Here 64 searches run at once, each as one bit of a word, so that an
interaction is looked at once for all that cross it at the same step.
"""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import in_threads, kernel
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.kernels.bits import lowest_bit

_AT_ONCE = 64
_BATCHES_KEPT = 16


@dataclass(frozen=True, eq=False)
class Traffic:
    """For each protein."""

    through: Floats
    """Over all pairs of others, the sum of the shares of their shortest paths that pass through it."""
    reached: Ints
    """How many others it is connected to."""
    total_distance: Ints
    farthest: Ints


def traffic(network: Network, progress: Progress) -> Traffic:
    count, neighbours = network.protein_count, network.neighbours
    indptr, indices = neighbours.indptr.astype(np.uint32), neighbours.indices.astype(np.uint32)
    # Partners of one hub see the network alike, so their searches share most steps.
    hubs = np.zeros(count, np.int64)
    np.maximum.at(hubs, neighbours.owners, network.degrees[indices] * count + indices)
    sources = np.argsort(-hubs, kind="stable")[: np.count_nonzero(network.degrees)]
    batches = [sources[start : start + _AT_ONCE] for start in range(0, len(sources), _AT_ONCE)]
    through, distances = np.zeros(count), np.zeros((count, 3), np.int64)
    for start in range(0, len(batches), _BATCHES_KEPT):
        progress.update(start, len(batches))
        some = batches[start : start + _BATCHES_KEPT]
        through += sum(
            in_threads(lambda batch: _search(indptr, indices, batch, distances), some, progress.quiet())
        )
    return Traffic(through / 2, *distances.T)


@kernel
def _search(indptr: Ints, indices: Ints, sources: Ints, distances: Ints) -> Floats:
    """What the sources' paths add to each protein. Their own rows of `distances` are filled in."""
    paths = np.zeros((len(indptr) - 1, _AT_ONCE))
    proteins, searches, starts = _count_paths(indptr, indices, sources, paths)
    through, beyond = np.zeros(len(paths)), np.zeros(len(paths), np.int64)
    onward = np.zeros(_AT_ONCE)
    for step in range(len(starts) - 2, 0, -1):
        for entry in range(starts[step], starts[step + 1]):
            v, mine = proteins[entry], searches[entry]
            for slot in range(indptr[v], indptr[v + 1]):
                w = indices[slot]
                shared = mine & beyond[w]
                while shared:
                    bit = np.uint32(lowest_bit(shared))
                    onward[bit] += paths[w, bit]
                    shared &= shared - 1
            while mine:
                bit = np.uint32(lowest_bit(mine))
                through[v] += paths[v, bit] * onward[bit]
                # From here on, the place holds what one path to v is worth to the protein before it.
                paths[v, bit], onward[bit] = 1 / paths[v, bit] + onward[bit], 0
                own = distances[sources[bit]]
                own[0], own[1], own[2] = own[0] + 1, own[1] + step, max(own[2], step)
                mine &= mine - 1
        # Searches that are two or more steps on cannot be at a partner, so their bits may stay.
        for entry in range(starts[step], starts[step + 1]):
            beyond[proteins[entry]] |= searches[entry]
    return through


@kernel
def _count_paths(indptr: Ints, indices: Ints, sources: Ints, paths: Floats) -> tuple[Ints, Ints, list[int]]:
    """Step by step: the proteins that are reached, by which searches, and where each step's entries start."""
    proteins, searches = np.empty(paths.size + 1, np.uint32), np.empty(paths.size, np.int64)
    seen, arriving = np.zeros(len(paths), np.int64), np.zeros(len(paths), np.int64)
    for bit, source in enumerate(sources):
        proteins[bit], searches[bit], seen[source], paths[source, bit] = source, 1 << bit, 1 << bit, 1
    starts, end = [0], len(sources)
    while end > starts[-1]:
        starts.append(end)
        for entry in range(starts[-2], starts[-1]):
            v, mine = proteins[entry], searches[entry]
            for slot in range(indptr[v], indptr[v + 1]):
                w = indices[slot]
                fresh = mine & ~seen[w]
                if fresh:
                    proteins[end] = w
                    end += arriving[w] == 0
                    arriving[w] |= fresh
                    while fresh:
                        lane = np.uint32(lowest_bit(fresh))
                        paths[w, lane] += paths[v, lane]
                        fresh &= fresh - 1
        for entry in range(starts[-1], end):
            w = proteins[entry]
            searches[entry], seen[w], arriving[w] = arriving[w], seen[w] | arriving[w], 0
    return proteins, searches, starts
