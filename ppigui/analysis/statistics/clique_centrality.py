"""cytoHubba's maximal clique centrality (doi:10.1186/1752-0509-8-S4-S11).

MCC(v) is the sum of (|C| − 1)! over the maximal cliques C that hold v. Each clique is found once, from its
member that is peeled off first, by Bron and Kerbosch's search with a pivot.
"""

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.graph.peeling import peel
from ppigui.methods.kernels.bits import lowest_bit, popcount

EFFORT = 100_000_000
"""Word operations for the cliques of one protein. A dense group of 100 can hold 10¹⁵ maximal cliques."""


def clique_centrality(network: Network, progress: Progress) -> Floats:
    """NaN for the proteins of groups that hold too many cliques to count."""
    (cores, order), neighbours = peel(network.protein_count, network.edges), network.neighbours
    turns, uncounted = np.argsort(order), np.zeros(network.protein_count, bool)

    def count(part: tuple[int, int]) -> tuple[Ints, Floats]:
        sums, roots = np.zeros(network.protein_count), order[slice(*part)]
        while len(roots):
            progress.check()
            roots = _count(neighbours.indptr, neighbours.indices, turns, roots, EFFORT, sums, uncounted)
        return np.flatnonzero(sums), sums[sums > 0]

    totals, costs = np.zeros(network.protein_count), cores[order] ** 3.0 + 1
    for proteins, sums in in_threads(count, slices(costs, max(costs.sum() / 200, 1e6)), progress):
        totals[proteins] += sums
    return np.where(uncounted | np.isinf(totals), np.nan, totals)


@kernel
def _count(
    indptr: Ints, indices: Ints, turns: Ints, roots: Ints, effort: int, sums: Floats, uncounted: Bools
) -> Ints:
    """Add the cliques that start at each root, until the effort is spent. Returns the roots that are left."""
    local, spent = np.full(len(turns), -1), 0
    for done, root in enumerate(roots):
        if spent > effort:
            return roots[done:]
        partners = indices[indptr[root] : indptr[root + 1]]
        later = partners[turns[partners] > turns[root]]
        if not len(later) or (uncounted[root] and uncounted[later].all()):
            continue
        partners = np.concatenate((later, partners[turns[partners] < turns[root]]))
        local[partners] = np.arange(len(partners))
        adjacent = np.zeros((len(partners), (len(partners) + 63) >> 6), np.int64)
        for i, v in enumerate(later):
            for w in indices[indptr[v] : indptr[v + 1]]:
                j = local[w]
                if j >= 0:
                    adjacent[i, j >> 6] |= 1 << (j & 63)
                    adjacent[j, i >> 6] |= 1 << (i & 63)
            spent += indptr[v + 1] - indptr[v]
        local[partners] = -1
        own = np.zeros(len(later) + 1)
        cost = _maximal_cliques(adjacent, len(later), effort, own)
        spent += cost
        sums[later] += own[:-1]
        sums[root] += own[-1]
        if cost > effort:
            uncounted[later] = uncounted[root] = True
    return roots[:0]


@kernel
def _maximal_cliques(adjacent: Ints, count: int, effort: int, sums: Floats) -> int:
    """The cliques among the first `count` partners that no partner extends. The last sum is the root's."""
    words, near = adjacent.shape[1], (count + 63) >> 6
    # At each depth: the partners of all who are taken, those that may still be taken, and those to try.
    common, free, branches = np.zeros((3, count + 2, words), np.int64)
    taken, below, worth = np.full(count + 2, count), np.zeros(count + 2), np.ones(count + 2)
    for i in range(len(adjacent)):
        common[0, i >> 6] |= 1 << (i & 63)
        free[0, i >> 6] |= (i < count) << (i & 63)
    depth, spent, arrived = 0, 0, True
    while depth >= 0 and spent <= effort:
        if arrived:
            pivot, most = -1, -1
            for word in range(words):
                waiting = common[depth, word]
                while waiting:
                    v, links = word << 6 | lowest_bit(waiting), 0
                    for k in range(near):
                        links += popcount(free[depth, k] & adjacent[v, k])
                    if links > most:
                        pivot, most = v, links
                    waiting &= waiting - 1
                    spent += near
            below[depth], spent = worth[depth] if pivot < 0 else 0, spent + words + 10
            for k in range(near):
                branches[depth, k] = free[depth, k] & ~adjacent[pivot, k]
        word = 0
        while word < near and not branches[depth, word]:
            word += 1
        arrived = word < near
        if arrived:
            bit = lowest_bit(branches[depth, word])
            v = word << 6 | bit
            branches[depth, word] ^= 1 << bit
            free[depth, word] ^= 1 << bit
            for k in range(words):
                common[depth + 1, k] = common[depth, k] & adjacent[v, k]
                free[depth + 1, k] = free[depth, k] & adjacent[v, k]
            depth += 1
            taken[depth], worth[depth] = v, worth[depth - 1] * depth
        else:
            sums[taken[depth]] += below[depth]
            below[depth - 1] += below[depth]
            depth -= 1
    return spent
