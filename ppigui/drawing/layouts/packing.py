"""Keeping things apart: the parts of a network on shelves, and proteins off each other."""

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.progress import Progress

ASPECT = 1.35
"""Width over height of a finished layout."""


def packed(positions: Floats, parts: Ints, gap: float = 2.0) -> Floats:
    """The parts moved onto shelves, largest first: beside the largest while there is room, then below it."""
    parts = np.unique(parts, return_inverse=True)[1]
    counts = np.bincount(parts)
    order, starts = np.argsort(parts, kind="stable"), np.cumsum(counts) - counts
    low = np.minimum.reduceat(positions[order], starts)
    boxes = np.maximum.reduceat(positions[order], starts) - low + gap
    first, *others = np.lexsort((-boxes[:, 1].round(1), -counts)).tolist()
    first_width, first_height = boxes[first] + gap
    width = max(np.sqrt(boxes.prod(axis=1).sum() * ASPECT * 1.1), boxes[:, 0].max())

    shelves: list[list[int]] = [[]]
    corners = np.zeros_like(boxes)
    x, y, height = first_width, 0.0, 0.0
    for part, (across, down) in zip(others, boxes[others].tolist(), strict=True):
        if x + across > width:
            y, height = y + height, 0.0
            if first_width + across > width:
                y = max(y, first_height)
            x = first_width if y < first_height else 0.0
            shelves.append([])
        corners[part] = x, y
        shelves[-1].append(part)
        x, height = x + across, max(height, down)
    for shelf in filter(None, shelves):
        corners[shelf, 1] += (boxes[shelf, 1].max() - boxes[shelf, 1]) / 2
    return positions + (corners - low)[parts]


def separated(positions: Floats, progress: Progress, rounds: int = 40) -> Floats:
    """Proteins that lie closer than one unit, nudged apart. For layouts that are nearly there."""
    from scipy.spatial import KDTree

    points = positions[:, 0] + 1j * positions[:, 1]
    for step in range(rounds):
        if step % 5 == 0:
            progress.check()
            tree = KDTree(np.column_stack([points.real, points.imag]), balanced_tree=False)
            u, v = tree.query_pairs(1.4, output_type="ndarray").T
        apart = points[u] - points[v]
        push = apart * np.maximum(1.03 / np.maximum(np.abs(apart), 1e-9) - 1, 0) * 0.45
        np.add.at(points, u, push)
        np.subtract.at(points, v, push)
    return np.column_stack([points.real, points.imag])
