"""The proteins around each core, from which its attachments are chosen."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints, Rows, offsets
from ppigui.core.complexes import Complexes, Measure
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.graph.cores import Cores
from ppigui.methods.measures import measure_on

MAJORITY = 0.5
"""An attachment must be adjacent to more than this share of its core."""


@dataclass(frozen=True, eq=False)
class CoreSurroundings:
    """Each core with the proteins that may be attached to it."""

    members: Rows
    outside: Bools
    """For each entry of `members.indices`: not of the core."""
    share: Floats
    """For each entry, the share of the core to which the protein is adjacent."""

    def where(self, kept: Bools) -> "CoreSurroundings":
        sizes = np.bincount(self.members.owners[kept], minlength=len(self.members))
        return CoreSurroundings(
            Rows(offsets(sizes), self.members.indices[kept]), self.outside[kept], self.share[kept]
        )

    def complexes(
        self, cores: Cores, links: str, density: float, least_share: float, *more: Measure
    ) -> Complexes:
        """All of these as members. `links` names the cores' edges, and `more` applies to attachments."""
        sizes, outside = cores.members.sizes, self.outside
        densities = np.bincount(cores.members.owners, cores.links, len(sizes)) / (sizes * (sizes - 1))
        within = np.zeros(len(outside))
        within[~outside] = cores.links
        measures = (
            *(measure_on(outside, each.name, each.values, each.thresholds) for each in more),
            measure_on(outside, "Core touched", self.share, least_share),
            measure_on(~outside, links, within, np.nan),
            measure_on(~outside, "Core density", densities[self.members.owners], density),
        )
        return Complexes(self.members, outside.astype(np.int8), ("Core", "Attachment"), measures)


def surroundings(network: Network, cores: Rows, above: float, progress: Progress) -> CoreSurroundings:
    """The cores, and the proteins that are adjacent to more than the share `above` of each."""
    rows = network.neighbours
    reach = np.bincount(cores.owners, rows.sizes[cores.indices] + 1, len(cores))
    scale = int(cores.sizes.max(initial=0)) + 1

    def gather(part: tuple[int, int]) -> tuple[Ints, Ints, Floats]:
        start, stop = part
        found = np.empty(int(np.minimum(reach[start:stop], len(rows)).sum()), np.int64)
        count = _gather(rows.indptr, rows.indices, cores.indptr, cores.indices, *part, above, scale, found)
        pairs, links = np.divmod(np.sort(found[:count]), scale)
        owners, proteins = np.divmod(pairs, len(rows))
        return np.bincount(owners - start), proteins.astype(np.int32), links / cores.sizes[owners]

    nothing = np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros(0)
    parts = in_threads(gather, slices(reach, 5e5), progress)
    sizes, proteins, share = map(np.concatenate, zip(nothing, *parts, strict=True))
    return CoreSurroundings(Rows(offsets(sizes), proteins), share > 0, share)


@kernel
def _gather(
    indptr: Ints,
    indices: Ints,
    starts: Ints,
    members: Ints,
    start: int,
    stop: int,
    above: float,
    scale: int,
    found: Ints,
) -> int:
    """Write (core, protein, links into the core) as one sortable number, with 0 links for a core's own."""
    proteins = len(indptr) - 1
    links, touched = np.zeros(proteins, np.int32), np.empty(proteins + 1, np.uint32)
    count = 0
    for core in range(start, stop):
        group, met = members[starts[core] : starts[core + 1]], 0
        for u in group:
            for slot in range(np.uint64(indptr[u]), np.uint64(indptr[u + 1])):
                touched[np.uint64(met)] = v = np.uint32(indices[slot])
                met += links[v] == 0
                links[v] += 1
        for u in group:
            found[count], links[u] = (core * proteins + u) * scale, 0
            count += 1
        for v in touched[:met]:
            if links[v] > above * len(group):
                found[count] = (core * proteins + v) * scale + links[v]
                count += 1
            links[v] = 0
    return count
