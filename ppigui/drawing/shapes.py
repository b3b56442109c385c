"""The form of each node shape and dash, for every painter."""

import numpy as np

from ppigui.core.arrays import Floats
from ppigui.drawing.scene import Dash, Shape


def _polygon(corners: int, radii: float | list[float], turn: float = 0) -> Floats:
    angles = 2 * np.pi * (np.arange(corners) + turn) / corners
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * np.resize(radii, corners)[:, None]


CORNERS: dict[int, Floats] = {
    Shape.SQUARE: _polygon(4, 0.62, turn=0.5),
    Shape.DIAMOND: _polygon(4, 0.62),
    Shape.TRIANGLE: _polygon(3, 0.66),
    Shape.HEXAGON: _polygon(6, 0.55),
    Shape.STAR: _polygon(10, [0.72, 0.34]),
}
"""For a node of size 1, with y downward. Circles and rings have no corners."""

RING_STROKE = 0.2
"""The width of a ring's line, as a share of its size. Its middle has the colour of the paper."""

DASH_PATTERNS: dict[int, tuple[float, ...]] = {
    Dash.DASHED: (4, 2.5),
    Dash.DOTTED: (1, 1.6),
    Dash.DASHDOT: (5, 1.6, 1, 1.6),
    Dash.LONG: (6.5, 2.5),
}
"""Ink and gaps, in line widths."""
