"""Edge percolation (Figures 2 and 3 of Ma and Gao 2012): how a network falls apart as its edges go."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Column, Floats, Ints
from ppigui.core.errors import InputError
from ppigui.core.kernels import in_threads, kernel
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.components import root_of
from ppigui.methods.graph.neighbourhoods import jaccard
from ppigui.methods.graph.pruning import tie_strengths
from ppigui.methods.weak_ties import bridgeness, walk_similarity

STEPS = 200
CLEAR_GAP = 0.05
"""How far apart two curves of the giant component must lie, on average, to count as different."""


@dataclass(frozen=True)
class Score:
    title: str
    weak_ties: str
    """The end of the scale at which they lie: "low" or "high"."""
    of_edges: Callable[[Network, Progress], Floats | None]


SCORES = {
    "jaccard": Score("Jaccard similarity", "low", lambda network, p: jaccard(network, progress=p)),
    "walk": Score("Walk similarity", "low", lambda network, p: walk_similarity(network, progress=p)),
    "bridgeness-2": Score(
        "Type II bridgeness", "high", lambda network, p: bridgeness(network, "2", progress=p)
    ),
    "bridgeness-1": Score(
        "Type I bridgeness", "high", lambda network, p: bridgeness(network, "1", progress=p)
    ),
    "weight": Score("Input weight", "low", lambda network, p: network.weights),
    "strength": Score("Tie strength", "low", lambda network, p: tie_strengths(network, progress=p)),
}
USUAL_SCORES = tuple(key for key in SCORES if key != "strength")
"""Tie strength is there to show where pruning cuts, and is given only on request."""
SIMILARITIES, BRIDGENESSES = ("jaccard", "walk"), ("bridgeness-2", "bridgeness-1")


@dataclass(frozen=True, eq=False)
class Curve:
    """Values for each of `Percolation.fractions`."""

    score: str
    """A key of `SCORES`, or "random"."""
    order: str
    """Which edges go first: "lowest", "highest" or "random"."""
    removal: Ints
    """The edges, in the order in which they go."""
    giant: Floats
    """R_GC, the share of the proteins that are in the largest component."""
    susceptibility: Floats
    """Σ s² / N over the components that are smaller than the largest."""


@dataclass(frozen=True, eq=False)
class Percolation:
    network: Network
    scores: Mapping[str, Floats]
    """Each edge's value of every score that the network has."""
    curves: Mapping[tuple[str, str], Curve]
    """By score and order."""
    correlations: Mapping[tuple[str, str], float]
    """Spearman's coefficient by bridgeness and similarity. NaN if either is the same for all edges."""

    @property
    def fractions(self) -> Floats:
        return np.arange(STEPS + 1) / STEPS

    def three_orders(self, score: str) -> tuple[Curve, Curve, Curve]:
        """Weak ties first, strong ties first, and the random control."""
        weak, strong = ("lowest", "highest") if SCORES[score].weak_ties == "low" else ("highest", "lowest")
        return self.curves[score, weak], self.curves[score, strong], self.curves["random", "random"]

    def remaining(self, curve: Curve, step: int) -> Ints:
        """The edges that are left at `fractions[step]`."""
        return curve.removal[_removed_counts(self.network)[step] :]

    def shows_effect(self, score: str) -> bool:
        """Whether losing weak ties breaks the network sooner than losing strong ones, and than chance."""
        weak, strong, random = (curve.giant.mean() for curve in self.three_orders(score))
        return bool(strong - weak >= CLEAR_GAP and random - weak >= CLEAR_GAP / 2)

    def verdict(self) -> str:
        """Jaccard similarity decides, because the other scores part the two orders in random graphs too."""
        weak, strong, random = self.three_orders("jaccard")
        step = int(np.abs(strong.giant - weak.giant).argmax()) or STEPS // 2
        figures = (
            f"With {step / STEPS:.0%} of its interactions removed, the largest component holds "
            f"{weak.giant[step]:.0%} of the proteins if the least similar pairs (Jaccard) go first, "
            f"{strong.giant[step]:.0%} if the most similar do, and {random.giant[step]:.0%} at random."
        )
        if not self.shows_effect("jaccard"):
            return f"This network shows no clear weak-ties effect. {figures}"
        unclear = [SCORES[key].title for key in self.scores if not self.shows_effect(key)]
        others = f"It is not clear by {_either(unclear)}." if unclear else "All the other scores agree."
        return f"This network shows the weak-ties effect. {figures} {others}"

    def columns(self, scores: Collection[str] = USUAL_SCORES) -> dict[str, Column]:
        """A row for each point of these scores' curves, and of the control."""
        curves = [curve for curve in self.curves.values() if curve.score in (*scores, "random")]
        return {
            "score": np.repeat(np.array([curve.score for curve in curves], object), STEPS + 1),
            "removed_first": np.repeat(np.array([curve.order for curve in curves], object), STEPS + 1),
            "fraction_removed": np.tile(self.fractions, len(curves)),
            "giant_component": np.concatenate([curve.giant for curve in curves]),
            "susceptibility": np.concatenate([curve.susceptibility for curve in curves]),
        }


@stage(keep=1)
def percolate(network: Network, seed: int, *, progress: Progress) -> Percolation:
    """Every score in both orders, and the random control. `seed` orders that control and all ties."""
    if not network.edge_count:
        raise InputError(f"{network.name} has no interactions to remove.")
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")
    progress.stage("Scoring interactions")
    offered = {key: score.of_edges(network, progress) for key, score in SCORES.items()}
    scores = {key: values for key, values in offered.items() if values is not None}

    progress.stage("Removing interactions")
    shuffled = np.random.default_rng(seed).permutation(network.edge_count).astype(np.int32)
    ascending = in_threads(
        lambda v: shuffled[np.argsort(v[shuffled], kind="stable")], [*scores.values()], progress
    )
    removals = {}
    for key, edges in zip(scores, ascending, strict=True):
        removals[key, "lowest"], removals[key, "highest"] = edges, edges[::-1]
    removals["random", "random"] = shuffled
    curves = in_threads(lambda key: _curve(network, *key, removals[key]), [*removals], progress)

    ranks = {key: _ranks(scores[key], removals[key, "lowest"]) for key in (*BRIDGENESSES, *SIMILARITIES)}
    correlations = {(b, s): _correlation(ranks[b], ranks[s]) for b in BRIDGENESSES for s in SIMILARITIES}
    return Percolation(network, scores, dict(zip(removals, curves, strict=True)), correlations)


def binned_means(x: Floats, y: Floats, bins: int = 20) -> tuple[Floats, Floats]:
    """Mean x and mean y in bins of about equal count. Equal x share a bin."""
    bounds = np.unique(np.sort(x)[np.arange(1, bins + 1) * (len(x) - 1) // bins])
    member = np.searchsorted(bounds, x)
    counts = np.bincount(member)
    return np.bincount(member, x) / counts, np.bincount(member, y) / counts


def _removed_counts(network: Network) -> Ints:
    return (np.arange(STEPS + 1) * network.edge_count + STEPS // 2) // STEPS


def _curve(network: Network, score: str, order: str, removal: Ints) -> Curve:
    count = int(network.present.sum())
    parents = np.arange(network.protein_count, dtype=np.int32)
    sizes, edges = np.ones_like(parents), network.edges.take(removal, axis=0)
    largest, squares = np.zeros((2, STEPS + 1))
    _join_in_reverse(edges, _removed_counts(network), count, parents, sizes, largest, squares)
    return Curve(score, order, removal, largest / count, squares / count)


@kernel
def _join_in_reverse(
    edges: Ints, removed: Ints, count: int, parents: Ints, sizes: Ints, largest: Floats, squares: Floats
) -> None:
    """From no edges back to all, note the largest size and the summed squares of the smaller sizes."""
    top, tied_at_top, all_squares, edge = 1, count, count, len(edges)
    for step in range(len(removed) - 1, -1, -1):
        while edge > removed[step]:
            edge -= 1
            u, v = root_of(parents, edges[edge, 0]), root_of(parents, edges[edge, 1])
            if u == v:
                continue
            if sizes[u] < sizes[v]:
                u, v = v, u
            all_squares += 2 * np.int64(sizes[u]) * sizes[v]
            parents[v] = u
            sizes[u] += sizes[v]
            if sizes[u] > top:
                top, tied_at_top = sizes[u], 0
            tied_at_top += sizes[u] == top
        largest[step], squares[step] = top, all_squares - tied_at_top * top * top


def _ranks(values: Floats, ascending: Ints) -> Floats:
    """Less their mean. Equal values share the mean of their ranks."""
    starts = np.flatnonzero(np.diff(values[ascending], prepend=-np.inf))
    counts = np.diff(starts, append=len(values))
    ranks = np.empty(len(values))
    ranks[ascending] = np.repeat(starts + (counts - len(values)) / 2, counts)
    return ranks


def _correlation(x: Floats, y: Floats) -> float:
    scale = np.sqrt((x * x).sum() * (y * y).sum())
    return float((x * y).sum() / scale) if scale else np.nan


def _either(titles: list[str]) -> str:
    *first, last = (title if title.startswith("Type") else title.lower() for title in titles)
    return f"{', '.join(first)} or {last}" if first else last
