"""Layouts that follow a rule: a circle, a grid, and a disc for each complex."""

import numpy as np

from ppigui.core.arrays import Floats, Ints, offsets
from ppigui.core.network import Network
from ppigui.drawing.layouts.packing import ASPECT, packed
from ppigui.methods.graph.components import component_labels

GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


def circle_layout(network: Network) -> Floats:
    """A circle for each connected part, with partners near each other on it."""
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    parts = component_labels(network.protein_count, network.edges)
    walk = reverse_cuthill_mckee(network.neighbours.matrix(network.protein_count), symmetric_mode=True)
    return packed(_rings(_ranks(parts, np.argsort(walk)), np.bincount(parts)[parts]), parts)


def grid_layout(network: Network) -> Floats:
    """Rows of proteins, those with most partners first."""
    ranks = np.argsort(np.argsort(-network.degrees, kind="stable"))
    columns = int(np.ceil(np.sqrt(len(ranks) * ASPECT)))
    return np.column_stack([ranks % columns, ranks // columns]) * 1.2


def grouped_layout(network: Network, groups: Ints) -> Floats:
    """A disc for each group, with its hubs in the middle, and rows of the proteins whose group is -1."""
    grouped = np.flatnonzero(groups >= 0)
    if not len(grouped):
        return grid_layout(network)
    groups = groups[grouped]
    ranks, sizes = _ranks(groups, -network.degrees[grouped]), np.bincount(groups)[groups]
    sunflowers = _polar(0.72 * np.sqrt(ranks + 0.5), ranks * GOLDEN_ANGLE)
    discs = np.where(sizes[:, None] <= 8, _rings(ranks, sizes), sunflowers)
    return with_rest_below(packed(discs, groups, gap=3.0), grouped, network.protein_count)


def with_rest_below(positions: Floats, placed: Ints, count: int) -> Floats:
    """Positions for `count` proteins: the given ones for those `placed`, and rows below for the others."""
    right, bottom = positions.max(axis=0, initial=0)
    rest = np.setdiff1d(np.arange(count), placed, assume_unique=True)
    rows, columns = np.divmod(np.arange(len(rest)), int(max(right / 1.1, np.sqrt(len(rest) * ASPECT))) + 1)
    whole = np.empty((count, 2))
    whole[placed], whole[rest] = positions, np.column_stack([columns, rows]) * 1.1 + (0, bottom + 4)
    return whole


def _ranks(groups: Ints, keys: Ints) -> Ints:
    """Each protein's place within its group, by ascending key."""
    return np.argsort(np.lexsort((keys, groups))) - offsets(np.bincount(groups))[groups]


def _rings(ranks: Ints, sizes: Ints) -> Floats:
    radii = np.where(sizes > 1, 0.6 / np.sin(np.pi / np.maximum(sizes, 2)), 0)
    return _polar(radii, 2 * np.pi * ranks / sizes - np.pi / 2)


def _polar(radii: Floats, angles: Floats) -> Floats:
    return np.column_stack([radii * np.cos(angles), radii * np.sin(angles)])
