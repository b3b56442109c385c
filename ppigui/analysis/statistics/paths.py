"""The shortest paths between some proteins."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress

MOST_ENDS = 100


@dataclass(frozen=True, eq=False)
class Route:
    first: int
    second: int
    example: Sequence[int]
    """One shortest path with both ends, or nothing if there is none."""
    count: float
    """How many paths are as short."""
    proteins: Ints
    """Those on any of them."""


def shortest_paths(network: Network, ends: Sequence[int], progress: Progress) -> list[Route]:
    """For each pair of the `ends`, nearest first."""
    ends = list(dict.fromkeys(ends))
    if not 2 <= len(ends) <= MOST_ENDS:
        raise InputError(f"Paths are found between 2 to {MOST_ENDS} proteins, not {len(ends):,}.")
    progress.stage("Finding shortest paths")
    searches = {end: _search(network, end, progress) for end in ends}
    routes = []
    for done, (first, second) in enumerate(combinations(ends, 2)):
        progress.update(2 * done, len(ends) * (len(ends) - 1))
        (outward, counts), (back, _) = searches[first], searches[second]
        on_the_way = np.flatnonzero((outward >= 0) & (back >= 0) & (outward + back == outward[second]))
        path = [first] if len(on_the_way) else []
        while path and path[-1] != second:
            partners = network.neighbours[path[-1]]
            path.append(int(partners[back[partners] < back[path[-1]]][0]))
        routes.append(Route(first, second, path, float(counts[second]), on_the_way))
    return sorted(routes, key=lambda route: len(route.example) or np.inf)


def _search(network: Network, start: int, progress: Progress) -> tuple[Ints, Floats]:
    """Each protein's distance from `start`, or -1, and the number of shortest paths to it."""
    distances, counts = np.full(network.protein_count, -1, np.int32), np.zeros(network.protein_count)
    front, step = np.array([start]), 0
    counts[start] = 1
    while len(front):
        progress.check()
        distances[front], step = step, step + 1
        partners = network.neighbours.take(front)
        fresh = distances[partners.indices] < 0
        np.add.at(counts, partners.indices[fresh], counts[front[partners.owners[fresh]]])
        front = np.unique(partners.indices[fresh])
    return distances, counts
