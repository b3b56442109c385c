"""A group above the largest size is split again: the method reruns inside it, under ever harder pruning."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ppigui.core.arrays import Ints, Rows
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.graph.components import component_labels
from ppigui.methods.graph.pruning import pruned

CUTS = (0.85, 0.9, 0.95)
"""No higher, since that would break an evenly knit group wherever chance made it a little thinner."""
NEAR_COPY = 0.25
"""The overlap NA from which a part only repeats a complex that was found already."""


def split_large(
    network: Network,
    found: Complexes,
    min_size: int,
    max_size: int,
    find: Callable[[Network], Complexes],
    progress: Progress,
) -> Complexes:
    """`found` with its large groups replaced by their parts. What they lose by that is in `unsplit`."""
    fitting, large = _by_size(found, min_size, max_size)
    if not len(large):
        return fitting
    rest = large
    for cut in CUTS:
        progress.stage("Splitting large groups")
        network = pruned(_inside(network, rest, progress), cut, progress=progress.quiet()).network
        parts, rest = _by_size(find(network), min_size, max_size)
        fitting = fitting.joined(parts.take(_new(parts.members, fitting.members, network.protein_count)))
        if not len(rest):
            break
    placed = np.bincount(fitting.members.indices, minlength=network.protein_count) > 0
    in_rest = np.bincount(rest.indices, minlength=network.protein_count) > 0
    unsplit = _merged(large.only((in_rest | ~placed)[large.indices]), network.protein_count)
    return replace(fitting, unsplit=unsplit if len(unsplit) else None, facts={"split": len(large)})


def _by_size(found: Complexes, min_size: int, max_size: int) -> tuple[Complexes, Rows]:
    """Those that fit, and the members of those that are too large."""
    sizes = found.members.sizes
    wanted, too_large = sizes >= min_size, sizes > max_size
    return found.take(np.flatnonzero(wanted & ~too_large)), found.members.take(
        np.flatnonzero(wanted & too_large)
    )


def _inside(network: Network, groups: Rows, progress: Progress) -> Network:
    """With only the edges that lie inside some group."""
    holders = np.zeros((network.protein_count, len(groups) // 64 + 1), np.uint64)
    bits = np.uint64(1) << (groups.owners % 64).astype(np.uint64)
    np.bitwise_or.at(holders, (groups.indices, groups.owners // 64), bits)
    inside, (u, v) = np.zeros(network.edge_count, bool), network.edges.T
    for word in holders.T:
        progress.check()
        inside |= word[u] & word[v] > 0
    return network.with_edges(inside)


def _new(parts: Rows, earlier: Rows, protein_count: int) -> Ints:
    shared = (parts.matrix(protein_count) @ earlier.matrix(protein_count).T).tocoo()
    affinity = shared.data.astype(float) ** 2 / (parts.sizes[shared.row] * earlier.sizes[shared.col])
    return np.setdiff1d(np.arange(len(parts)), shared.row[affinity >= NEAR_COPY])


def _merged(groups: Rows, protein_count: int) -> Rows:
    """Groups that share a protein become one, so that each protein is listed once. Largest first."""
    firsts = groups.indices[groups.indptr[groups.owners]]
    labels = component_labels(protein_count, np.column_stack([firsts, groups.indices]))
    merged = Rows.from_pairs(labels[groups.indices], groups.indices, protein_count)
    return merged.take(np.argsort(-merged.sizes, kind="stable")[: np.count_nonzero(merged.sizes)])
