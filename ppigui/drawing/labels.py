"""Where labels go: clear of one another, inside the picture, and nearest to what they name.

All lengths are in the painter's unit. A box is a row of left, top, right and bottom.
"""

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.kernels import kernel

GAP = 0.15
"""From a node's rim to its label, in label heights. Any other node keeps twice as far."""
_DIRECTIONS = 16
_FURTHEST_LEADER = 24
"""In label heights."""
NO_BOXES: Floats = np.zeros((0, 4))


def place_labels(
    centres: Floats,
    radii: Floats,
    order: Ints,
    extents: Floats,
    area: tuple[float, float],
    *,
    taken: Floats = NO_BOXES,
    outward: Floats | None = None,
    insist: bool = False,
) -> Floats:
    """The box of the label of each node in `order`, or NaN where it has no room.

    `extents` has the width and height of those labels, and `outward` the angle at which each would like to
    stand. With `insist`, a label may move away from its node, or cover unlabelled ones, to be shown at all.
    """
    order = order.astype(np.int64)
    boxes = np.concatenate([taken, np.full((len(order), 4), np.nan)])
    centres, radii, extents = (np.ascontiguousarray(each, np.float64) for each in (centres, radii, extents))
    _place(
        centres,
        radii,
        order,
        extents.reshape(-1, 2),
        np.full(len(order), np.pi / 2) if outward is None else np.ascontiguousarray(outward, np.float64),
        np.bincount(order, minlength=len(radii)) * insist > 0,
        np.array(area, np.float64),
        boxes,
    )
    return boxes[len(taken) :]


@kernel
def distance_to(box: Floats, x: float, y: float) -> float:
    across, down = max(box[0] - x, x - box[2], 0.0), max(box[1] - y, y - box[3], 0.0)
    return float(np.sqrt(across * across + down * down))


@kernel
def _near(among: Ints, centres: Floats, radii: Floats, x: float, y: float, reach: float) -> Ints:
    found, count = np.empty(len(among), np.int64), 0
    for node in among:
        found[count] = node
        count += max(abs(centres[node, 0] - x), abs(centres[node, 1] - y)) < reach + radii[node]
    return found[:count]


@kernel
def is_free(box: Floats, area: Floats, boxes: Floats) -> bool:
    if box[0] < 0 or box[1] < 0 or box[2] > area[0] or box[3] > area[1]:
        return False
    space = 0.25 * (box[3] - box[1])  # Two words side by side must not read as one.
    for k in range(len(boxes)):
        beside = (box[0] - space < boxes[k, 2]) & (boxes[k, 0] < box[2] + space)
        if beside & (box[1] < boxes[k, 3]) & (boxes[k, 1] < box[3]):
            return False
    return True


@kernel
def _crowding(box: Floats, clear: float, own: int, near: Ints, centres: Floats, radii: Floats) -> int:
    """How many nodes but its `own` lie within `clear` of the box."""
    count = 0
    for node in near:
        count += node != own and distance_to(box, centres[node, 0], centres[node, 1]) < radii[node] + clear
    return count


@kernel
def _set_beside(box: Floats, x: float, y: float, reach: float, angle: float, extent: Floats) -> None:
    dx, dy = np.cos(angle), np.sin(angle)
    box[0] = x + dx * reach + (min(max(3 * dx, -1.0), 1.0) - 1) * extent[0] / 2
    box[1] = y + dy * reach + (min(max(1.5 * dy, -1.0), 1.0) - 1) * extent[1] / 2
    box[2], box[3] = box[0] + extent[0], box[1] + extent[1]


@kernel
def _is_centred_on(box: Floats, own: int, near: Ints, centres: Floats) -> bool:
    """Whether the middle of the box is nearest to its own node too."""
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    least = (centres[own, 0] - x) ** 2 + (centres[own, 1] - y) ** 2
    nearer = 0
    for node in near:
        nearer += node != own and (centres[node, 0] - x) ** 2 + (centres[node, 1] - y) ** 2 <= least
    return not nearer


@kernel
def _place(
    centres: Floats,
    radii: Floats,
    order: Ints,
    extents: Floats,
    outward: Floats,
    insistent: Bools,
    area: Floats,
    boxes: Floats,
) -> None:
    """Fills the last rows of `boxes`. Each label takes the cheapest free place on rings around its node."""
    box, step, everyone = np.empty(4), 2 * np.pi / _DIRECTIONS, np.arange(len(radii))
    for label in range(len(order)):
        node, extent, row = order[label], extents[label], len(boxes) - len(order) + label
        x, y, height = centres[node, 0], centres[node, 1], extent[1]
        best, least = np.full(4, np.nan), np.inf
        rings = _FURTHEST_LEADER if insistent[node] else 1
        around = _near(everyone, centres, radii, x, y, radii[node] + extent[0] + (rings + 1) * height)
        for ring in range(rings):
            if least <= 2 * ring:
                break
            reach = radii[node] + (GAP + ring) * height
            near = _near(around, centres, radii, x, y, reach + extent[0] + height)
            for turn in range(_DIRECTIONS):
                _set_beside(box, x, y, reach, turn * step, extent)
                # Straight above, below or beside looks tidier than askew.
                cost = (
                    2 * ring
                    + 0.5 * (1 - np.cos(turn * step - outward[label]))
                    + 0.2 * (turn % 4 > 0)
                    + 0.2 * (turn % 2)
                )
                if cost >= least or not is_free(box, area, boxes[:row]):
                    continue
                crowded = _crowding(box, 2 * GAP * height, node, near, centres, radii)
                if ring == 0 and (crowded or not _is_centred_on(box, node, near, centres)):
                    continue
                if crowded:
                    cost += (
                        3
                        + np.log(crowded) / 2
                        + 100 * _crowding(box, 0.0, -1, near[insistent[near]], centres, radii)
                    )
                if cost < least:
                    best[:], least = box, cost
        boxes[row] = best
