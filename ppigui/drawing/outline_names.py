"""Where the names of outlines go: against them if there is room, or else at the end of a line."""

from collections.abc import Sequence

import numpy as np

from ppigui.core.arrays import Floats
from ppigui.core.kernels import kernel
from ppigui.drawing.labels import is_free

_ANGLES = np.array([-4, 4, -3, -5, 3, 5, -2, -6, 2, 6, 0, 8, -1, -7, 1, 7]) * np.pi / 8
"""From the best place, which is above."""
_WAYS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_STEPS = np.append(0, np.geomspace(1.5, 40, 24))
"""How far from its outline a name may stand, in lines of text."""
_LARGEST_DOT, _MOST_DOTTED = 2.0, 0.05
"""A name lies on no node, unless of this radius at most and filling no more than this share of its box."""


def place_names(
    polygons: Sequence[Floats],
    extents: Floats,
    line: float,
    centres: Floats,
    radii: Floats,
    area: tuple[float, float],
    covered: Floats,
    taken: Floats,
) -> tuple[Floats, Floats]:
    """Each name's box, or NaN; and the point of its outline that a line must join it to, or NaN.

    The `covered` boxes hide the drawing. They are among those `taken`.
    """
    boxes = np.full((len(polygons), 4), np.nan)
    joints, limits = np.full((len(polygons), 2), np.nan), np.array(area, np.float64)
    if not polygons:
        return boxes, joints
    cell, inset = max(max(area) / 500, 1), 0.3 * line
    ink = np.zeros((limits / cell).astype(int) + 2)
    _add_nodes(centres / cell, radii / cell, _LARGEST_DOT / cell, ink[1:, 1:])
    sums = ink.cumsum(axis=0).cumsum(axis=1)
    for place, (polygon, extent) in enumerate(zip(polygons, extents, strict=True)):
        middle, polygon = polygon.mean(axis=0), np.clip(polygon, 0, area)
        # A line must lead to something that can be seen.
        in_view = ((middle > 0) & (middle < area)).all() and is_free(np.tile(middle, 2), limits, covered)
        reach = polygon @ _WAYS.T
        furthest = reach >= reach.max(axis=0) - 0.1 * line  # Where a side is straight, its middle.
        anchors = furthest.T @ polygon / furthest.sum(axis=0)[:, None]
        corners = (
            anchors + (np.clip(1.5 * _WAYS, -1, 1) - 1) * extent / 2 + _WAYS * line * _STEPS[:, None, None]
        )
        corners = np.clip(corners.reshape(-1, 2), inset, np.maximum(limits - extent - inset, 0))
        candidates = np.hstack([corners, corners + extent])
        left, top, right, bottom = (
            (np.minimum(candidates, (*area, *area)) / cell + (0, 0, 1, 1)).astype(int).T
        )
        dotted = (
            (sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top])
            * cell**2
            / extent.prod()
        )
        costs = np.repeat(_STEPS, len(_WAYS)) + dotted.round(3) * 200
        order = np.argsort(costs if in_view else costs[: len(_WAYS)], kind="stable")
        clear = order[dotted[order] <= _MOST_DOTTED]
        starts = np.where(clear[:, None] < len(_WAYS), np.nan, anchors[clear % len(_WAYS)])
        if (best := _first_free(candidates[clear], starts, limits, taken, boxes, joints, 0.6 * line)) >= 0:
            boxes[place], joints[place] = candidates[clear[best]], starts[best]
    return boxes, joints


@kernel
def _first_free(
    candidates: Floats,
    starts: Floats,
    area: Floats,
    taken: Floats,
    names: Floats,
    joints: Floats,
    apart: float,
) -> int:
    """Names keep `apart`, so as not to read as one, and no name's line runs through other words."""
    widened = names + np.array([-apart, -apart, apart, apart])
    for place, box in enumerate(candidates):
        free = is_free(box, area, taken) and is_free(box, area, widened)
        for other in range(len(names)):
            free = (
                free
                and not _crosses(starts[place], box, names[other])
                and not _crosses(joints[other], names[other], box)
            )
        for words in taken:
            free = free and not _crosses(starts[place], box, words)
        if free:
            return place
    return -1


@kernel
def _crosses(start: Floats, target: Floats, box: Floats) -> bool:
    """Whether the line from `start` to the nearest point of the box `target` passes through `box`."""
    if np.isnan(start[0] + box[0]):
        return False
    enters, leaves = 0.0, 1.0
    for axis in range(2):
        along = min(max(start[axis], target[axis]), target[axis + 2]) - start[axis] + 1e-9
        near, far = (box[axis] - start[axis]) / along, (box[axis + 2] - start[axis]) / along
        enters, leaves = max(enters, min(near, far)), min(leaves, max(near, far))
    return enters < leaves


@kernel
def _add_nodes(centres: Floats, radii: Floats, largest_dot: float, ink: Floats) -> None:
    """A dot adds its area to one cell. A larger node adds more than any name bears to all that it touches."""
    for node in range(len(radii)):
        x, y, is_dot = centres[node, 0], centres[node, 1], radii[node] <= largest_dot
        reach = 0.0 if is_dot else radii[node]
        for across in range(max(int(x - reach), 0), min(int(x + reach) + 1, ink.shape[0])):
            for down in range(max(int(y - reach), 0), min(int(y + reach) + 1, ink.shape[1])):
                ink[across, down] += np.pi * radii[node] ** 2 if is_dot else 1e4
