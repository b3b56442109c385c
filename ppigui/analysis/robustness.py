"""How well methods recover known complexes from a noisy graph of them (Figure 9 of Ma and Gao 2012).

The test graph joins every two proteins that share a known complex (Brohée and van Helden 2006).
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from ppigui.analysis.reference import Reference
from ppigui.analysis.scoring import score
from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Column, Floats, Ints, Rows, distinct
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.parameters import Parameters
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.methods.method import Method

ROBUSTNESS_MEASURES = ("accuracy", "separation")
PAPERS_METHODS = ("weak-ties", "coach", "mcl")
MOST_PAIRS = 500_000
STEPS, MOST_STEPS = 5, 100
REPEATS, MOST_REPEATS = 3, 50


@dataclass(frozen=True)
class Noise:
    title: str
    adds: bool
    """Whether the growing change adds edges. Otherwise it removes them."""
    opposite_first: float = 0.0
    """The share by which the graph is first changed the other way."""


NOISES = {
    "add": Noise("Edges added", adds=True),
    "remove": Noise("Edges removed", adds=False),
    "add-after-removing": Noise("40% removed, then added", adds=True, opposite_first=0.4),
    "remove-after-adding": Noise("40% added, then removed", adds=False, opposite_first=0.4),
}


@dataclass(frozen=True, eq=False)
class TestGraph:
    """The known complexes' proteins alone, with the complexes and the annotations in their places."""

    __test__ = False  # Not for pytest to collect.

    network: Network
    reference: Reference
    annotations: Annotations | None

    @classmethod
    def of(cls, reference: Reference, network: Network, annotations: Annotations | None) -> "TestGraph":
        members = reference.members
        if (pairs := int((members.sizes * (members.sizes - 1) // 2).sum())) > MOST_PAIRS or not pairs:
            raise InputError(
                f"The known complexes make {pairs:,} pairs of proteins, and a test graph takes from 1 to "
                f"{MOST_PAIRS:,}. Cut them to the network, or load another list."
            )
        places = distinct(members.indices)
        partners = members.take(members.owners)
        first = np.searchsorted(places, members.indices[partners.owners])
        second = np.searchsorted(places, partners.indices)
        names = reference.labels(places, network.proteins)
        graph = Network.from_codes(names, first, second, name="The test graph")

        new_place = np.full(reference.protein_count + len(reference.outside), -1, np.int32)
        new_place[places] = [graph.index[name] for name in names]
        if annotations is not None:
            rows = new_place[annotations.proteins] >= 0
            annotations = replace(
                annotations,
                protein_count=graph.protein_count,
                proteins=new_place[annotations.proteins[rows]],
                terms=annotations.terms[rows],
                evidence=annotations.evidence[rows],
            )
        moved = Rows.from_pairs(members.owners, new_place[members.indices], len(members))
        return cls(
            graph,
            replace(reference, members=moved, protein_count=graph.protein_count, outside=()),
            annotations,
        )

    @property
    def description(self) -> str:
        source = " from GO (a demonstration)" if self.reference.demonstration else ""
        return (
            f"The test graph has {counted(len(self.reference), 'known complex')}{source}, "
            f"{self.network.protein_count:,} proteins and {counted(self.network.edge_count, 'edge')}."
        )

    def altered(self, noise: Noise, shares: Floats, random: np.random.Generator) -> Iterator[Network]:
        """A graph for each share of the test graph's edge count. Each change includes the smaller ones."""
        network, total = self.network, self.network.edge_count
        # Pair (u, v) with u < v is numbered by its place among all pairs in sorted order.
        proteins = np.arange(network.protein_count)
        firsts = proteins * (2 * len(proteins) - proteins - 1) // 2
        u, v = network.edges.T
        joined = firsts[u] + (v - u - 1)

        def changes(pairs: Ints, adds: bool) -> Ints:
            return _absent_pairs(pairs, int(firsts[-1]), total, random) if adds else random.permutation(pairs)

        joined = np.setxor1d(
            joined, changes(joined, not noise.adds)[: round(noise.opposite_first * total)], True
        )
        in_turn = changes(joined, noise.adds)
        for share in shares:
            pairs = np.setxor1d(joined, in_turn[: round(share * total)], True)
            u = np.searchsorted(firsts, pairs, "right") - 1
            yield replace(network, edges=np.column_stack([u, pairs - firsts[u] + u + 1]).astype(np.int32))


def _absent_pairs(joined: Ints, possible: int, count: int, random: np.random.Generator) -> Ints:
    """Up to `count` numbers below `possible` that are not in the ascending `joined`, in random order."""
    absent = possible - len(joined)
    ranks = random.choice(absent, min(count, absent), replace=False)
    return ranks + np.searchsorted(joined - np.arange(len(joined)), ranks, "right")


@dataclass(frozen=True, eq=False)
class Robustness:
    description: str
    """Of the test graph."""
    methods: tuple[str, ...]
    shares: Floats
    scores: Floats
    """By noise, measure, method, share and repeat; NaN where there is no result yet."""
    refused: Mapping[str, str]
    """Why a method would not run on some graph."""

    def summary(self) -> tuple[Floats, Floats, Ints]:
        """The mean, the standard deviation and the number of the repeats so far."""
        known = np.isfinite(self.scores)
        counts = known.sum(axis=-1)
        means = np.nansum(self.scores, axis=-1) / np.where(counts, counts, np.nan)
        squares = np.nansum((self.scores - means[..., None]) ** 2, axis=-1)
        return means, np.sqrt(squares / np.where(counts > 1, counts - 1, np.nan)), counts

    def columns(self) -> dict[str, Column]:
        """A row for each noise, method and share."""
        means, spreads, counts = self.summary()
        noise, method, share = np.indices(counts[:, 0].shape).reshape(3, -1)
        columns = {
            "noise": np.array(list(NOISES), object)[noise],
            "method": np.array(self.methods, object)[method],
            "share_changed": self.shares[share],
            "repeats": counts[:, 0].ravel(),
        }
        for place, measure in enumerate(ROBUSTNESS_MEASURES):
            columns |= {measure: means[:, place].ravel(), f"{measure}_sd": spreads[:, place].ravel()}
        return columns


def measure_robustness(
    graph: TestGraph,
    methods: Mapping[str, tuple[Method, Parameters]],
    *,
    steps: int = STEPS,
    repeats: int = REPEATS,
    seed: int = 0,
    progress: Progress,
) -> Iterator[Robustness]:
    """Yield all results so far after each altered graph. Every method is given the same graphs."""
    if not (methods and 1 <= steps <= MOST_STEPS and 1 <= repeats <= MOST_REPEATS and seed >= 0):
        raise InputError(
            f"Robustness takes one method or more, 1 to {MOST_STEPS} steps, 1 to {MOST_REPEATS} repeats "
            "and a seed of 0 or more."
        )
    progress.stage("Testing robustness")
    shares = np.arange(steps + 1) / steps
    scores = np.full((len(NOISES), len(ROBUSTNESS_MEASURES), len(methods), len(shares), repeats), np.nan)
    refused: dict[str, str] = {}
    for done, (repeat, (panel, noise)) in enumerate(product(range(repeats), enumerate(NOISES.values()))):
        for step, network in enumerate(
            graph.altered(noise, shares, np.random.default_rng([seed, repeat, panel]))
        ):
            progress.update(done + step / len(shares), repeats * len(NOISES))
            for place, (name, (method, parameters)) in enumerate(methods.items()):
                try:
                    found = method.find(network, graph.annotations, parameters, progress.quiet())
                except InputError as error:
                    refused.setdefault(name, str(error))
                else:
                    measures = score(found.members, graph.reference)
                    scores[panel, :, place, step, repeat] = [measures[key] for key in ROBUSTNESS_MEASURES]
            yield Robustness(graph.description, tuple(methods), shares, scores.copy(), dict(refused))
