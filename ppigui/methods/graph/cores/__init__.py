"""COACH's core mining (Wu et al. 2009). COACH runs it on the input, and weak ties on its virtual network."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Ints, Rows
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.parameters import Number
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.cores.candidates import CandidateCores, find_candidates
from ppigui.methods.graph.cores.redundancy import drop_redundant
from ppigui.methods.graph.neighbourhoods import common_neighbours
from ppigui.methods.kernels.bit_rows import BitRows, bit_rows, count_links

CORE_DENSITY = Number(
    label="Core density",
    help="The least share of a core's pairs that must be joined: higher gives smaller, tighter cores.",
    low=0.3,
    high=1,
)
CORE_OVERLAP = Number(
    label="Core overlap",
    help="Cores that overlap this much count as one: higher keeps more near-copies.",
    low=0.01,
    high=1,
    decimals=3,
)


@dataclass(frozen=True, eq=False)
class Cores:
    members: Rows
    links: Ints
    """For each entry of `members.indices`, the protein's links within the core."""


@stage(keep=2)
def mine_cores(network: Network, density: float, overlap: float, *, progress: Progress) -> Cores:
    """Dense sets from every protein's neighbourhood, of which none is a near-copy of an earlier one."""
    progress.stage("Mining cores")
    found = _candidates(network, density, progress=progress)
    rows = bit_rows(network, progress=progress)
    members = drop_redundant(found, rows.proteins, overlap, progress)
    links = np.empty(len(members.indices), np.int32)
    _count_within(rows, members.indptr, rows.vertices[members.indices], links)
    return Cores(members, links)


@stage(keep=1)
def _candidates(network: Network, density: float, *, progress: Progress) -> CandidateCores:
    rows, common = bit_rows(network, progress=progress), common_neighbours(network, progress=progress)
    costs = np.diff(rows.indptr) + 2.0
    parts = in_threads(
        lambda part: find_candidates(rows, common, *part, density, progress),
        slices(costs, max(costs.sum() / 16, 1.5e4)),
        progress,
    )
    batches = [CandidateCores(*np.empty((5, 0), np.int64)), *(batch for part in parts for batch in part)]
    return CandidateCores(*map(np.concatenate, zip(*batches, strict=True)))


@kernel
def _count_within(rows: BitRows, starts: Ints, members: Ints, within: Ints) -> None:
    mask, links = np.zeros(len(rows.indptr) // 64 + 1, np.int64), np.empty(len(rows.indptr), np.int32)
    for core in range(len(starts) - 1):
        count_links(rows, members[starts[core] : starts[core + 1]], mask, links)
        for slot in range(starts[core], starts[core + 1]):
            within[slot] = links[members[slot]]
