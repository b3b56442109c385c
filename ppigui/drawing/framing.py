"""How a scene's positions map onto a painter's area."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.drawing.palette import HALO, rgba
from ppigui.drawing.scene import Head, Links, Nodes, Scene

_MOST_HEADS = 4000


@dataclass(frozen=True, eq=False)
class Framing:
    scale: float
    shift: Floats

    def __call__(self, positions: Floats) -> Floats:
        return positions * self.scale + self.shift


def fit(scene: Scene, area: tuple[float, float], margins: tuple[float, float]) -> Framing:
    """Centre the scene in `area`, as large as leaves `margins` free at each side for sizes and labels."""
    if scene.window is not None:
        points, margins = np.reshape(scene.window, (2, 2)), (0, 0)
    else:
        points = np.concatenate([scene.nodes.positions, *(outline.points for outline in scene.outlines)])
    if not len(points):
        return Framing(1, np.zeros(2))
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.maximum(np.subtract(area, np.multiply(margins, 2)), 1)
    scale = 1 / (float(((high - low) / room).max()) or 1)
    return Framing(scale, np.divide(area, 2) - (low + high) / 2 * scale)


def strands(scene: Scene, centres: Floats, point: float = 1) -> Floats:
    """Both ends of each link, (E, 2, 2), between the framed `centres`. `point` is a point in their unit."""
    segments = centres[scene.links.ends]
    if scene.links.shifts is None:
        return segments
    along = segments[:, 1] - segments[:, 0]
    across = along[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
    return segments + (across * scene.links.shifts[:, None] * point)[:, None]


def halo_sizes(nodes: Nodes) -> Floats:
    """Each node's diameter with its halo, if it has one."""
    if nodes.haloed is None:
        return nodes.sizes
    return np.where(nodes.haloed & (nodes.sizes > 0), nodes.sizes * 1.2 + 3, nodes.sizes)


def discs(nodes: Nodes, centres: Floats, point: float) -> Nodes:
    """What to paint, in the painter's unit: the halos, and over them the nodes that can be seen."""
    seen = np.flatnonzero(nodes.sizes)
    haloed = seen[:0] if nodes.haloed is None else seen[nodes.haloed[seen]]
    both = np.append(haloed, seen)
    return Nodes(
        positions=centres[both],
        colours=np.concatenate([rgba([HALO]).repeat(len(haloed), axis=0), nodes.colours[seen]]),
        sizes=np.append(halo_sizes(nodes)[haloed], nodes.sizes[seen]) * point,
        shapes=np.append(np.zeros(len(haloed), int), nodes.shapes[seen]),
        labels=(),
    )


def head_corners(kinds: Ints, tips: Floats, tails: Floats, sizes: Floats) -> Floats:
    """(heads, 4, 2): an arrow or a bar at each tip of a line that comes from the tail."""
    along = (tips - tails) @ (1, 1j)
    along *= sizes / np.maximum(np.abs(along), 1e-9)
    arrow, bar = (0, -1 + 0.42j, -0.8, -1 - 0.42j), (0.55j, -0.25 + 0.55j, -0.25 - 0.55j, -0.55j)
    corners = (tips @ (1, 1j))[:, None] + along[:, None] * np.where(kinds[:, None] == Head.BAR, bar, arrow)
    return np.dstack([corners.real, corners.imag])


def link_heads(links: Links, centres: Floats, diameters: Floats, point: float) -> tuple[Floats, Ints]:
    """The corners and colours of the heads, at the rims of their nodes. None where too many to make out."""
    heads = np.zeros((0, 2), int) if links.heads is None else links.heads
    link, end = np.nonzero(heads if np.count_nonzero(heads) <= _MOST_HEADS else heads[:0])
    to, start = links.ends[link, end], links.ends[link, 1 - end]
    along = centres[to] - centres[start]
    lengths = np.maximum(np.hypot(*along.T), 1e-9)
    tips = centres[to] - along * (diameters[to] * 0.58 / lengths)[:, None]
    sizes = np.minimum((3.5 + 1.5 * links.widths[link]) * point, lengths / 3)
    colours = links.colours[link]
    colours[:, 3] = np.minimum(colours[:, 3] * 2.0, 255)
    return head_corners(heads[link, end], tips, centres[start], sizes), colours
