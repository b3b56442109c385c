"""The largest clique through each edge and each protein.

Each edge is searched at its end of lower degree, among that protein's neighbours. A clique found there
bounds the protein's other edges from below. Nothing passes between proteins, so threads cannot matter.
In a large dense module no proof is within reach, and the best clique found within a budget has to serve.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Bools, Ints, offsets
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.clique_search import MOST_BRANCHES, largest_clique
from ppigui.methods.graph.neighbourhoods import common_neighbours
from ppigui.methods.kernels.bit_rows import BitRows, bit_rows, links_into
from ppigui.methods.kernels.subroutines import signed

NEIGHBOUR_LIMIT = 16_384
"""The neighbours of one protein that are searched. Their bitsets take 32 MB."""
BUDGET = 1_000_000_000
"""The word operations of a round of searches, which its proteins share evenly."""
MOST_EFFORT = 30_000_000
"""The largest share, which bounds the wait for Cancel."""
LEAST_EFFORT = 1000
"""What a search is allowed once its protein's share is spent. That settles an edge with few triangles."""


@dataclass(frozen=True, eq=False)
class Cliques:
    """Sizes of largest cliques."""

    of_edges: Ints
    """C(u,v)."""
    of_proteins: Ints
    """C(u)."""
    without_partner: Ints
    """(E, 2): C(u\\v) and C(v\\u)."""
    unproven: int
    """The edges whose search ended at a limit, so that a larger clique may exist."""


class _Triangles(NamedTuple):
    """The edges in two or more triangles, since no other can lie in a clique of four."""

    indptr: Ints
    neighbours: Ints
    """Each protein's best-connected neighbours come first, which suits greedy choice and colouring alike."""
    up_indptr: Ints
    """The edges that lead from each protein to one of higher degree, in the next three."""
    up_neighbours: Ints
    up_places: Ints
    """Where the other end stands among the protein's neighbours."""
    up_edges: Ints


@stage(keep=1)
def largest_cliques(network: Network, *, progress: Progress) -> Cliques:
    rows, common = bit_rows(network, progress=progress), common_neighbours(network, progress=progress)
    of_edges, unproven = (2 + (common > 0)).astype(np.int32), np.zeros(network.edge_count, bool)
    triangles = _triangles(network, rows, common)
    progress.check()
    costs = np.diff(offsets(common[triangles.up_edges] + 20)[triangles.up_indptr])

    def search(proteins: Ints) -> Ints:
        """Returns those that ran out of effort."""
        share = min(BUDGET // max(len(proteins), 1), MOST_EFFORT)
        most = costs[proteins] + np.minimum(costs[proteins] ** 2, share) / 30
        in_threads(
            lambda part: _search(triangles, proteins[slice(*part)], share, of_edges, unproven),
            slices(most, np.clip(most.sum() / 24, 4e4, 1e6)),
            progress,
        )
        return np.flatnonzero(np.diff(offsets(unproven[triangles.up_edges])[triangles.up_indptr]))

    # The few hard proteins of a real network get another round, and so larger shares.
    tried: Ints = np.flatnonzero(costs)
    while 0 < 3 * len(hard := search(tried)) <= len(tried):
        tried = hard
    of_proteins, without = np.ones(network.protein_count, np.int32), np.empty_like(network.edges)
    in_threads(
        lambda part: _cliques_of_proteins(rows, of_edges, *part, of_proteins, without),
        slices(network.degrees, 1e5),
        progress,
    )
    return Cliques(of_edges, of_proteins, without, int(unproven.sum()))


def _triangles(network: Network, rows: BitRows, common: Ints) -> _Triangles:
    ascending = np.argsort(common.astype(np.min_scalar_type(common.max(initial=0))), kind="stable")
    edges = ascending[::-1][: np.count_nonzero(common > 1)].copy()
    u, v = network.edges.take(edges, axis=0).T
    lower = np.where(rows.vertices[u] > rows.vertices[v], u, v)
    higher = u + v - lower
    ups, downs = (np.bincount(ends, minlength=network.protein_count) for ends in (lower, higher))
    indptr, up_indptr = offsets(ups + downs).astype(np.uint32), offsets(ups).astype(np.uint32)
    triangles = _Triangles(
        indptr, np.empty(indptr[-1], np.uint32), up_indptr, *np.empty((3, len(u)), np.uint32)
    )
    _link(lower, higher, edges, indptr.copy(), up_indptr.copy(), triangles)
    return triangles


@kernel
def _link(lower: Ints, higher: Ints, edges: Ints, cursors: Ints, up_cursors: Ints, into: _Triangles) -> None:
    for i in range(len(edges)):
        u, v = lower[i], higher[i]
        up = up_cursors[u]
        into.up_neighbours[up], into.up_places[up], into.up_edges[up] = (
            v,
            cursors[u] - into.indptr[u],
            edges[i],
        )
        into.neighbours[cursors[u]], into.neighbours[cursors[v]] = v, u
        cursors[u], cursors[v], up_cursors[u] = cursors[u] + 1, cursors[v] + 1, up + 1


@kernel
def _search(triangles: _Triangles, proteins: Ints, share: int, sizes: Ints, unproven: Bools) -> None:
    """Search the upward edges of these proteins. Each protein may spend the effort `share`."""
    indptr, _, up_indptr, _, up_places, up_edges = triangles
    local = np.zeros(len(indptr), np.uint32)
    for u in proteins:
        degree, edges = signed(indptr[u + 1] - indptr[u]), signed(up_indptr[u + 1] - up_indptr[u])
        count, effort = min(degree, NEIGHBOUR_LIMIT), share
        adjacent = _neighbourhood(triangles, signed(u), count, local)
        known, clique = np.zeros(count + 1, np.int64), np.empty(count + 1, np.uint32)
        stack = np.empty((min(count, MOST_BRANCHES) + 4, adjacent.shape[1] + 1), np.int64)
        # With many edges to search, it pays to find u's largest clique first, which none can exceed.
        ceiling = count
        if edges >= 8:
            spent, proven = largest_clique(adjacent, count, known, stack, clique, effort // 2)
            effort, ceiling = effort - spent, known[count] if proven else count
        for up in range(up_indptr[u], up_indptr[u + 1]):
            v = signed(up_places[up])
            proven = v < count
            if proven and known[v] < ceiling:
                spent, proven = largest_clique(adjacent, v, known, stack, clique, max(effort, LEAST_EFFORT))
                effort -= spent
            unproven[up_edges[up]] = not proven or count < degree
        for up in range(up_indptr[u], up_indptr[u + 1]):
            sizes[up_edges[up]] = max(known[up_places[up]] + 1, 3) if up_places[up] < count else 3


@kernel
def _neighbourhood(triangles: _Triangles, u: int, count: int, local: Ints) -> Ints:
    """The links among u's first `count` neighbours as bitsets, and a last row that stands for u itself.

    `local` is scratch, and is all zero before and after.
    """
    indptr, neighbours, up_indptr, up_neighbours, _, _ = triangles
    around = neighbours[indptr[u] : indptr[u] + count]
    adjacent, linked = np.zeros((count + 1, (count + 63) >> 6), np.int64), np.empty(count + 1, np.uint32)
    for i in range(count):
        local[around[i]] = i + 1
        adjacent[count, i >> 6] |= 1 << (i & 63)
    for i in range(count):
        x, links = around[i], 0
        for slot in range(up_indptr[x], up_indptr[x + 1]):
            linked[np.uint32(links)] = local[up_neighbours[slot]] - 1
            links += local[up_neighbours[slot]] > 0
        for k in range(links):
            j = linked[k]
            adjacent[i, np.uint32(j >> 6)] |= 1 << (j & 63)
            adjacent[j, np.uint32(i >> 6)] |= 1 << (i & 63)
    for x in around:
        local[x] = 0
    return adjacent


@kernel
def _cliques_of_proteins(
    rows: BitRows, of_edges: Ints, start: int, stop: int, sizes: Ints, without: Ints
) -> None:
    """C(u), and C(u\\v), which is C(u) - 1 if every largest clique of u holds v, and otherwise C(u).

    That needs no search. Of the partners that are in any largest clique of u, v is in all of them exactly
    if it is adjacent to the rest: a clique that lacked it could take it in.
    """
    indptr, neighbours, edges = rows.indptr, rows.neighbours, rows.edges
    partners = np.zeros(len(indptr) // 64 + 1, np.int64)
    for u in range(start, stop):
        for slot in range(indptr[u], indptr[u + 1]):
            sizes[u] = max(sizes[u], of_edges[edges[slot]])
        count = 0
        for slot in range(indptr[u], indptr[u + 1]):
            if of_edges[edges[slot]] == sizes[u]:
                partners[neighbours[slot] >> 6] |= 1 << (neighbours[slot] & 63)
                count += 1
        for slot in range(indptr[u], indptr[u + 1]):
            v = neighbours[slot]
            in_all = of_edges[edges[slot]] == sizes[u] and (
                count < sizes[u] or links_into(rows, v, partners, len(partners)) == count - 1
            )
            without[edges[slot], signed(u > rows.proteins[v])] = sizes[u] - in_all
        for slot in range(indptr[u], indptr[u + 1]):
            partners[neighbours[slot] >> 6] = 0
