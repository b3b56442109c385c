"""Forces between all pairs of points, by Barnes and Hut's approximation on a balanced k-d tree."""

import numba
import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import in_threads, kernel
from ppigui.core.progress import Progress

LEAF = 16
"""The most points in a leaf. They share one walk through the tree."""
_LEAVES_AT_ONCE = 2048


def tree_order(points: Floats) -> Ints:
    """(leaves, points in a leaf): the points in k-d order, with -1 to fill up."""
    count = len(points)
    depth = max(int(np.ceil(np.log2(count / LEAF))), 0)
    order: Ints = np.arange(-(-count >> depth) << depth)
    xs, ys = points.T.copy()
    keys = np.empty(len(order), np.int64)
    for level in range(depth):
        _set_keys(xs, ys, order.reshape(1 << level, -1), keys.reshape(1 << level, -1))
        # Partitioning keys with their points packed in is several times faster than argpartition.
        keys.reshape(1 << level, -1).partition(len(order) >> level + 1)
        np.bitwise_and(keys, 0xFFFFFFFF, out=order)
    return np.where(order < count, order, -1).reshape(1 << depth, -1)


@kernel
def _set_keys(xs: Floats, ys: Floats, order: Ints, keys: Ints) -> None:
    """Each point's place along the longer side of its cell, judged by a sample, above the point itself."""
    last = len(xs) - 1
    for cell in range(len(order)):
        left = top = np.inf
        right = bottom = -np.inf
        for p in order[cell, :: order.shape[1] // 32 + 1]:
            x, y = xs[min(p, last)], ys[min(p, last)]
            left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        along, low = (xs, left) if right - left > bottom - top else (ys, top)
        scale = 2**16 / max(right - left, bottom - top, 1e-9)
        for slot, p in enumerate(order[cell]):
            keys[cell, slot] = np.int64(min(max((along[min(p, last)] - low) * scale, -2e9), 2e9)) << 32 | p


def repulsion(points: Floats, order: Ints, softness: float, squared: bool) -> tuple[Floats, float]:
    """With q = 1 / (softness + distance²): each point's Σ q (or q²) × offset, and Σ q over all pairs.

    `points` are float32. The `order` may be some steps old, which costs time but no accuracy.
    """
    forces = np.empty_like(points)
    cells = np.zeros((2 * len(order), 7), np.float32)
    _summarise(points, order, cells)

    def repel(first: int) -> float:
        sources = np.empty((3, order.size + len(cells)), np.float32)
        stop = min(first + _LEAVES_AT_ONCE, len(order))
        return _repel(
            points, order, first, stop, cells, np.float32(softness), np.float32(squared), sources, forces
        )

    total = sum(in_threads(repel, range(0, len(order), _LEAVES_AT_ONCE), Progress()))
    return forces, total - len(points) / softness


# A cell is a row of these. Cell 1 is the root, and cell c has the children 2c and 2c + 1.
X, Y, MASS, LEFT, TOP, RIGHT, BOTTOM = range(7)


@kernel
def _summarise(points: Floats, order: Ints, cells: Floats) -> None:
    leaves = len(order)
    for c in range(2 * leaves - 1, 0, -1):
        x = y = mass = 0.0
        left = top = np.inf
        right = bottom = -np.inf
        if c >= leaves:
            for p in order[c - leaves]:
                if p >= 0:
                    x, y, mass = x + points[p, 0], y + points[p, 1], mass + 1
                    left, right = min(left, points[p, 0]), max(right, points[p, 0])
                    top, bottom = min(top, points[p, 1]), max(bottom, points[p, 1])
        else:
            for k in range(2 * c, 2 * c + 2):
                weight = cells[k, MASS]
                x, y, mass = x + cells[k, X] * weight, y + cells[k, Y] * weight, mass + weight
                left, right = min(left, cells[k, LEFT]), max(right, cells[k, RIGHT])
                top, bottom = min(top, cells[k, TOP]), max(bottom, cells[k, BOTTOM])
        cells[c, X], cells[c, Y], cells[c, MASS] = x / max(mass, 1), y / max(mass, 1), mass
        cells[c, LEFT], cells[c, TOP], cells[c, RIGHT], cells[c, BOTTOM] = left, top, right, bottom


# Free to reorder its sums, the compiler works on eight sources at once.
@numba.njit(nogil=True, cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})
def _repel(
    points: Floats,
    order: Ints,
    first: int,
    stop: int,
    cells: Floats,
    softness: np.float32,
    squared: np.float32,
    sources: Floats,
    forces: Floats,
) -> float:
    leaves, one, total = len(order), np.float32(1), 0.0
    xs, ys, masses = sources[0], sources[1], sources[2]
    for own in range(leaves + first, leaves + stop):
        count, c = 0, 1
        while c:
            across = max(cells[own, LEFT] - cells[c, X], cells[c, X] - cells[own, RIGHT], 0)
            down = max(cells[own, TOP] - cells[c, Y], cells[c, Y] - cells[own, BOTTOM], 0)
            extent = max(cells[c, RIGHT] - cells[c, LEFT], cells[c, BOTTOM] - cells[c, TOP], 0)
            if extent * extent <= 0.7 * (across * across + down * down) + 0.01 * softness and c != own:
                xs[count], ys[count], masses[count] = cells[c, X], cells[c, Y], cells[c, MASS]
                count += 1
            elif c < leaves:
                c *= 2
                continue
            else:
                for p in order[c - leaves]:
                    xs[count], ys[count], masses[count] = points[p, 0], points[p, 1], p >= 0
                    count += 1
            while c & 1:  # On to the next cell that has not been seen, or past the root to 0.
                c >>= 1
            c += c > 0
        for p in order[own - leaves]:
            if p >= 0:
                x, y = points[p, 0], points[p, 1]
                fx = fy = near = np.float32(0)
                for k in range(count):
                    dx, dy = x - xs[k], y - ys[k]
                    q = one / (softness + dx * dx + dy * dy)
                    strength = masses[k] * q * (squared * q + (one - squared))
                    fx, fy, near = fx + strength * dx, fy + strength * dy, near + masses[k] * q
                forces[p, 0], forces[p, 1] = fx, fy
                total += float(near)
    return total
