"""Which part of the network a widget shows."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from ppigui.core.arrays import Floats
from ppigui.drawing.raster import Viewport


@dataclass(frozen=True)
class Camera:
    x: float = 0
    y: float = 0
    """The position in the middle of the area."""
    scale: float = 1
    """Pixels to a unit of the positions."""

    @classmethod
    def showing(cls, window: Viewport, area: QSizeF) -> "Camera":
        left, top, right, bottom = window
        scale = min(area.width() / (right - left), area.height() / (bottom - top))
        return cls((left + right) / 2, (top + bottom) / 2, scale)

    def window(self, area: QSizeF) -> Viewport:
        across, down = area.width() / self.scale / 2, area.height() / self.scale / 2
        return self.x - across, self.y - down, self.x + across, self.y + down

    def pixels(self, positions: Floats, area: QSizeF) -> Floats:
        return (positions - self.window(area)[:2]) * self.scale

    def position(self, pixel: QPointF, area: QSizeF) -> Floats:
        return np.array([pixel.x(), pixel.y()]) / self.scale + self.window(area)[:2]

    def rectangle(self, window: Viewport, area: QSizeF) -> QRectF:
        """Where another window lies in the area."""
        (left, top), (right, bottom) = self.pixels(np.reshape(window, (2, 2)), area).tolist()
        return QRectF(left, top, right - left, bottom - top)

    def panned(self, pixels: QPointF) -> "Camera":
        return Camera(self.x - pixels.x() / self.scale, self.y - pixels.y() / self.scale, self.scale)

    def zoomed(self, scale: float, pixel: QPointF, area: QSizeF) -> "Camera":
        """At another scale, with what lies under the `pixel` still there."""
        x, y = self.position(pixel, area).tolist()
        shrink = self.scale / scale
        return Camera(x + (self.x - x) * shrink, y + (self.y - y) * shrink, scale)

    def towards(self, other: "Camera", share: float) -> "Camera":
        """Part of the way, with the edges of the window moving straight."""
        x, y, unit = (
            here + (there - here) * share
            for here, there in ((self.x, other.x), (self.y, other.y), (1 / self.scale, 1 / other.scale))
        )
        return Camera(x, y, 1 / unit)
