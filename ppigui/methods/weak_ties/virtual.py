"""The virtual network: the pairs of proteins with S ≥ τ."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.bridgeness import BridgenessType
from ppigui.methods.graph.walks import walks
from ppigui.methods.weak_ties.similarity import largest_similarity, scan

AUTO_TAU = {"1": 0.33, "2": 0.70}
AUTO_PAIRS_PER_EDGE = 8
PAIR_BUDGET = 3_000_000
"""The most pairs that a τ set by the user may pass, unless auto would allow more."""


@dataclass(frozen=True, eq=False)
class VirtualNetwork:
    network: Network
    """The input's proteins, joined by the virtual edges."""
    tau: float
    largest: float
    """The largest S, which is 1 on the paper's scale."""


@stage(keep=2)
def virtual_network(
    network: Network, kind: BridgenessType, beta: float, tau: float | None, *, progress: Progress
) -> VirtualNetwork:
    """With τ at auto (None), it rises from its usual value until at most 8 pairs for each edge pass."""
    steps = walks(network, kind, progress=progress)
    progress.stage("Building the virtual network")
    most, count = AUTO_PAIRS_PER_EDGE * network.edge_count, network.protein_count
    if tau is None:
        best = _BestPairs(AUTO_TAU[kind], most, count, may_rise=True)
    else:
        best = _BestPairs(tau, max(most, PAIR_BUDGET), count, may_rise=False)
    scan(steps, beta, best.cut, best.add, progress)
    keys = best.keys()
    progress.check()
    keys.sort()
    progress.check()
    edges = np.empty((len(keys), 2), np.int32)
    edges[:, 0] = firsts = keys // max(count, 1)
    edges[:, 1] = keys - firsts * count
    largest = best.largest or largest_similarity(network, kind, beta, progress=progress)
    return VirtualNetwork(Network(network.proteins, edges), best.cut, largest)


class _BestPairs:
    """The pairs at or above a cut, of which there may be `most`."""

    def __init__(self, cut: float, most: int, protein_count: int, may_rise: bool) -> None:
        self.cut, self.largest = cut, 0.0
        self._most, self._may_rise, self._count = most, may_rise, 0
        self._key_type = np.uint32 if protein_count < 2**16 else np.int64
        self._batches: list[tuple[Ints, Floats]] = []

    def add(self, keys: Ints, values: Floats) -> float:
        self._count += len(keys)
        if self._count > self._most and not self._may_rise:
            raise InputError(
                f"τ = {self.cut:g} would join more than {self._most:,} pairs of proteins. "
                "Raise τ, or set it to auto."
            )
        self._batches.append((keys.astype(self._key_type), values.copy()))
        self.largest = float(values.max(initial=self.largest))
        if self._count > 1.6 * self._most:
            self._thin()
        return self.cut

    def keys(self) -> Ints:
        self._thin()
        return np.concatenate([np.empty(0, self._key_type), *(keys for keys, _ in self._batches)])

    def _thin(self) -> None:
        if (excess := self._count - self._most) > 0:
            ranked = np.concatenate([values for _, values in self._batches])
            ranked.partition(excess - 1)
            self.cut = max(self.cut, float(np.nextafter(ranked[excess - 1], np.float32(np.inf))))
        for place, (keys, values) in enumerate(self._batches):
            if values.min(initial=np.inf) < np.float32(self.cut):
                kept = np.flatnonzero(values >= np.float32(self.cut))
                self._batches[place] = keys[kept], values[kept]
        self._count = sum(len(keys) for keys, _ in self._batches)
