"""Seeds: pairs of proteins, adjacent or not, in falling order of HConfidence."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Floats, Ints, distinct, offsets
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.neighbourhoods import common_to_pairs

PAIR_BUDGET = 3_000_000


@dataclass(frozen=True, eq=False)
class Seeds:
    pairs: Ints
    confidences: Floats
    """HConfidence(u,v) = |N(u) ∩ N(v)| / min(deg u, deg v)."""


def ranked_seeds(network: Network, alpha: float, capped: bool, progress: Progress) -> Seeds:
    """The pairs that can grow. A third protein has one or two links to a pair, which must be α of all.

    Where degrees are capped, any two proteins that interact are tried as well.
    """
    degrees = np.arange(1, network.degrees.max(initial=0) + 1)
    with_one, with_two = int((1 / degrees >= alpha).sum()), int((2 / degrees >= alpha).sum())
    return _seeds(network, len(degrees) if capped else with_one, with_two, progress=progress)


@stage(keep=4)
def _seeds(network: Network, with_one: int, with_two: int, *, progress: Progress) -> Seeds:
    """The arguments are the highest degrees at which a protein can join through one link and through two."""
    progress.stage("Ranking seed pairs")
    rows, degrees = network.neighbours, network.degrees
    can_grow = np.zeros(len(rows), bool)
    can_grow[rows.owners[degrees[rows.indices] <= with_one]] = True
    u, v = network.edges.T
    adjacent = (u.astype(np.int64) << 32 | v)[can_grow[u] | can_grow[v]]
    keys = distinct(np.concatenate([adjacent, _pairs_around(network, with_two)]))
    pairs = np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.int32)
    progress.check()
    common = common_to_pairs(network, pairs, progress)
    confidences = common / np.minimum(degrees[pairs[:, 0]], degrees[pairs[:, 1]])
    order = np.lexsort((-common, -confidences))[: np.count_nonzero(common)]
    return Seeds(pairs[order], confidences[order])


def _pairs_around(network: Network, most: int) -> Ints:
    """As keys, every two neighbours of each protein that has at most so many."""
    rows = network.neighbours
    slots = rows.slots(np.flatnonzero(rows.sizes <= most))
    later = rows.indptr[rows.owners[slots] + 1] - slots - 1
    starts = offsets(later)
    if starts[-1] > (budget := max(PAIR_BUDGET, 4 * network.edge_count)):
        raise InputError(f"So low an α would leave more than {budget:,} seed pairs to try. Raise α.")
    second = np.arange(starts[-1]) + np.repeat(slots + 1 - starts[:-1], later)
    return np.repeat(rows.indices[slots].astype(np.int64) << 32, later) | rows.indices[second]
