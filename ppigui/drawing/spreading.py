"""Nudge boxes apart until none overlaps another, keeping their arrangement as far as that allows."""

from collections.abc import Callable

import numpy as np

from ppigui.core.arrays import Floats
from ppigui.core.kernels import kernel

_STAGES, _SETTLING = 14, 4


def spread(
    middles: Floats, extents: Floats, area: tuple[float, float], fixed: int, between: Callable[[Floats], None]
) -> Floats:
    """New middles for boxes of these widths and heights, within the area. The last `fixed` stay put.

    The boxes grow to their size in stages, so that neighbours stay neighbours. `between` may move some of
    them before each stage but the last few.
    """
    # Boxes on one spot or on one line would have no way to pass each other.
    middles = middles + np.random.default_rng(0).normal(0, 0.01, middles.shape)
    for stage, share in enumerate(np.linspace(0.3, 1, _STAGES).tolist()):
        if stage < _STAGES - _SETTLING:
            between(middles)
        _push_apart(
            middles,
            extents * share,
            np.array(area, np.float64),
            len(middles) - fixed,
            1500 if share == 1 else 40,
        )
    return middles


@kernel
def _push_apart(middles: Floats, extents: Floats, area: Floats, movable: int, rounds: int) -> None:
    widest = max(extents[:, 0])  # The array's own max would make numba load scipy.linalg.
    for _ in range(rounds):
        order, worst = np.argsort(middles[:, 0]), 0.0
        for first in range(len(order)):
            u = order[first]
            for v in order[first + 1 :]:
                dx, dy = middles[v, 0] - middles[u, 0], middles[v, 1] - middles[u, 1]
                if dx > (extents[u, 0] + widest) / 2:
                    break
                wide, tall = (extents[u, 0] + extents[v, 0]) / 2, (extents[u, 1] + extents[v, 1]) / 2
                across, down = abs(dx) / wide, abs(dy) / tall
                if across < 1 and down < 1 and min(u, v) < movable:
                    # Along the line between them, to where they touch and a hair further.
                    factor = (1.01 / max(across, down, 1e-6) - 1) * 0.6
                    worst = max(worst, 1 - max(across, down))
                    for box, way in ((u, -factor), (v, factor)):
                        middles[box, 0] += way * dx * (box < movable)
                        middles[box, 1] += way * dy * (box < movable)
        for u in range(movable):
            for axis in range(2):
                half = extents[u, axis] / 2
                inside = min(max(middles[u, axis], half), area[axis] - half)
                worst = max(worst, abs(inside - middles[u, axis]) / half)
                middles[u, axis] = inside
        if worst < 0.004:
            return
