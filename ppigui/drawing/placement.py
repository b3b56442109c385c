"""A network with its proteins in place."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints, Rows, offsets
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.outlines import Regions, regions_of
from ppigui.drawing.raster import Viewport


@dataclass(frozen=True, eq=False)
class Placement:
    data: NetworkData
    positions: Floats
    spacing: float
    """See `outlines.spacing_of`."""
    only: Ints | None = None
    """The proteins to show, if not all."""

    @cached_property
    def shown(self) -> Bools:
        if self.only is None:
            return self.data.network.present
        return np.bincount(self.only, minlength=len(self.positions)) > 0

    @cached_property
    def members(self) -> Rows:
        """The complexes, cut to the proteins that are shown."""
        whole = self.data.members
        kept = self.shown[whole.indices]
        return Rows(offsets(np.bincount(whole.owners[kept], minlength=len(whole))), whole.indices[kept])

    @cached_property
    def regions(self) -> Regions:
        return regions_of(self.data.network, self.members, self.positions, self.spacing)


def window_around(points: Floats, spacing: float, size: tuple[float, float]) -> Viewport:
    """A window of the shape of `size` that holds the points, with room for outlines and labels."""
    low, high = (points.min(axis=0), points.max(axis=0)) if len(points) else np.zeros((2, 2))
    reach = np.maximum((high - low) * 0.52 + 2 * spacing, 3.5 * spacing)
    (left, top), (right, bottom) = ((low + high) / 2 - reach).tolist(), ((low + high) / 2 + reach).tolist()
    return widened((left, top, right, bottom), size)


def widened(window: Viewport, size: tuple[float, float]) -> Viewport:
    """The smallest window of the shape of `size` around this one."""
    left, top, right, bottom = window
    unit = max((right - left) / size[0], (bottom - top) / size[1]) / 2
    x, y = (left + right) / 2, (top + bottom) / 2
    return x - unit * size[0], y - unit * size[1], x + unit * size[0], y + unit * size[1]
