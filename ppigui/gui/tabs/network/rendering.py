"""A network's scene as an image. Nothing here touches a widget, so it runs in a worker."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QSizeF
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPen, QPolygonF

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import in_threads
from ppigui.core.progress import Progress
from ppigui.drawing.framing import discs, fit, link_heads
from ppigui.drawing.labels import NO_BOXES
from ppigui.drawing.lettering import Lettering
from ppigui.drawing.palette import Scheme
from ppigui.drawing.raster import rasterise_links, rasterise_nodes
from ppigui.drawing.scene import Outline, Scene
from ppigui.drawing.typesetting import letter
from ppigui.gui.widgets.scene_painter import (
    POINT,
    paint_backing,
    paint_discs,
    paint_heads,
    paint_words,
    typeface_of,
)

_MOST_PAINTED_NODES = 900
"""More are rasterised, which is faster but leaves out the rim that sets a large node off."""


def lettering_of(scene: Scene, area: QSizeF, font: QFont, covered: Floats = NO_BOXES) -> Lettering:
    extent = (area.width(), area.height())
    return letter(scene, fit(scene, extent, (0, 0)), extent, typeface_of(font), POINT, covered)


def render(
    scene: Scene,
    area: QSizeF,
    ratio: float,
    scheme: Scheme,
    font: QFont,
    progress: Progress,
    lettering: Lettering | None = None,
) -> QImage:
    """The scene's window on an `area` of Qt's pixels, each of which is `ratio` pixels of the screen."""
    nodes, size = scene.nodes, (round(area.width() * ratio), round(area.height() * ratio))
    lettering = lettering or lettering_of(scene, area, font)
    centres, window = lettering.centres, (0, 0, area.width(), area.height())
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(scheme.paper))
    # Outlines need the GIL and links do not, so the two are drawn at once.
    layers: list[Callable[[], Any]] = [
        partial(rasterise_links, centres, scene.links, window, size, POINT * ratio, progress=progress),
        partial(_paint_outlines, image, scene.outlines, lettering.polygons, progress),
    ]
    ink, _ = in_threads(operator.call, layers, progress)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        _paint_pixels(painter, ink, QImage.Format.Format_RGBA8888, ratio)
        paint_heads(painter, *link_heads(scene.links, centres, nodes.sizes * POINT, POINT))
        paint_backing(painter, lettering, scheme, over_nodes=False)
        painted = discs(nodes, centres, POINT)
        if len(painted.sizes) > _MOST_PAINTED_NODES:
            dots = rasterise_nodes(painted, window, size, ratio)
            _paint_pixels(painter, dots, QImage.Format.Format_RGBA8888_Premultiplied, ratio)
        else:
            paint_discs(painter, painted, scheme)
        progress.check()
        paint_words(painter, lettering, typeface_of(font), scheme)
    return image


def _paint_pixels(painter: QPainter, pixels: Ints, form: QImage.Format, ratio: float) -> None:
    # Qt holds the GIL while it blends, so this goes in strips.
    for top in range(0, len(pixels), 256):
        strip = pixels[top : top + 256]
        image = QImage(strip.data, strip.shape[1], len(strip), form)
        image.setDevicePixelRatio(ratio)
        painter.drawImage(QPointF(0, top / ratio), image)


def _paint_outlines(
    image: QImage, outlines: tuple[Outline, ...], polygons: list[Floats], progress: Progress
) -> None:
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for outline, corners in zip(outlines[::-1], polygons[::-1], strict=True):
            progress.check()
            if abs(corners[0, 0] - corners[len(corners) // 2, 0]) < 30:
                corners = corners[::2]
            fill, rim = QColor(outline.colour), QColor(outline.colour)
            fill.setAlphaF(outline.opacity)
            rim.setAlphaF(min(3.2 * outline.opacity, 1))
            pen = QPen(rim, 1)
            pen.setCosmetic(True)  # Several times faster to stroke.
            painter.setPen(pen)
            painter.setBrush(fill)
            painter.drawConvexPolygon(QPolygonF([QPointF(x, y) for x, y in corners.tolist()]))
