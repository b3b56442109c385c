"""A network's scene as an image. Nothing here touches a widget, so it runs in a worker."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen, QPolygonF

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import in_threads
from ppigui.core.progress import Progress
from ppigui.drawing.framing import Frame, fit
from ppigui.drawing.outline_names import Box, as_obstacles, place_names
from ppigui.drawing.palette import Scheme
from ppigui.drawing.raster import rasterise_links, rasterise_nodes
from ppigui.drawing.scene import Nodes, Outline, Scene
from ppigui.gui.widgets.scene_painter import POINT, paint_labels, paint_node

_MOST_PAINTED_NODES = 900
"""More are rasterised, which is faster but leaves out the rim that sets a large node off."""


def render(
    scene: Scene,
    area: QSizeF,
    ratio: float,
    scheme: Scheme,
    font: QFont,
    progress: Progress,
    covered: Sequence[Box] = (),
) -> QImage:
    """The scene's window on an `area` of Qt's pixels, each of which is `ratio` pixels of the screen.

    Text keeps out of the `covered` boxes.
    """
    assert scene.window is not None
    nodes, size = scene.nodes, (round(area.width() * ratio), round(area.height() * ratio))
    frame = fit(scene, (area.width(), area.height()), (0, 0))
    seen = np.flatnonzero(nodes.sizes)
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(scheme.paper))
    # Outlines need the GIL and links do not, so the two are drawn at once.
    layers: list[Callable[[], Any]] = [
        partial(
            rasterise_links,
            nodes.positions,
            scene.links,
            scene.window,
            size,
            POINT * ratio,
            progress=progress,
        ),
        partial(_paint_outlines, image, scene.outlines, frame, progress),
    ]
    ink, _ = in_threads(operator.call, layers, progress)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        _paint_pixels(painter, ink, QImage.Format.Format_RGBA8888, ratio)
        if len(seen) > _MOST_PAINTED_NODES:
            dots = rasterise_nodes(nodes, scene.window, size, POINT * ratio)
            _paint_pixels(painter, dots, QImage.Format.Format_RGBA8888_Premultiplied, ratio)
        else:
            paper = QColor(scheme.paper)
            looks = (frame(nodes.positions), nodes.sizes * POINT, nodes.shapes, nodes.colours)
            for (x, y), wide, shape, colour in zip(*(each[seen].tolist() for each in looks), strict=True):
                paint_node(painter, x, y, wide, shape, QColor(*colour), paper)
        progress.check()
        named = [outline for outline in scene.outlines if outline.name]
        names = _paint_names(painter, named, frame, area, scheme, covered)
        if any(nodes.labels):
            crowd = _with_obstacles(nodes, seen, frame, *as_obstacles(*names, covered))
            paint_labels(painter, replace(scene, nodes=crowd), crowd.positions, area, scheme, POINT)
    return image


def _paint_pixels(painter: QPainter, pixels: Ints, form: QImage.Format, ratio: float) -> None:
    # Qt holds the GIL while it blends, so this goes in strips.
    for top in range(0, len(pixels), 256):
        strip = pixels[top : top + 256]
        image = QImage(strip.data, strip.shape[1], len(strip), form)
        image.setDevicePixelRatio(ratio)
        painter.drawImage(QPointF(0, top / ratio), image)


def _paint_outlines(image: QImage, outlines: tuple[Outline, ...], frame: Frame, progress: Progress) -> None:
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for outline in reversed(outlines):
            progress.check()
            corners = frame(outline.points)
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


def _paint_names(
    painter: QPainter,
    named: list[Outline],
    frame: Frame,
    area: QSizeF,
    scheme: Scheme,
    covered: Sequence[Box],
) -> tuple[Floats, Floats]:
    """Each name on a patch of paper, in its outline's colour. Returns their corners and extents."""
    plain, bold = painter.font(), QFont(painter.font())
    bold.setWeight(QFont.Weight.DemiBold)
    bold.setPointSizeF(plain.pointSizeF() - 0.5)
    painter.setFont(bold)
    metrics = QFontMetricsF(bold)
    leading, texts = metrics.ascent() + 1, [each.name.split("\n") for each in named]
    sizes = [(max(map(metrics.horizontalAdvance, lines)) + 6, leading * len(lines) + 2) for lines in texts]
    extents = np.reshape(sizes, (-1, 2))
    polygons = [frame(each.points) for each in named]
    corners = place_names(polygons, extents, (area.width(), area.height()), covered)
    patch = QColor(scheme.paper)
    patch.setAlphaF(0.78)
    for outline, (left, top), (width, height) in zip(named, corners.tolist(), extents.tolist(), strict=True):
        if left == left:
            box = QRectF(left, top, width, height)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(patch)
            painter.drawRoundedRect(box, 4, 4)
            tint, ink = (np.array(QColor(each).getRgb()) for each in (outline.colour, scheme.ink))
            colour = QColor(*((tint + ink) // 2).tolist())
            colour.setAlphaF(min(0.1 + 7.5 * outline.opacity, 1))  # Fades with its outline.
            painter.setPen(colour)
            for place, line in enumerate(outline.name.split("\n"), 1):
                indent = (width - metrics.horizontalAdvance(line)) / 2
                painter.drawText(QPointF(left + indent, top + leading * place - 1.5), line)
    painter.setFont(plain)
    return corners, extents


def _with_obstacles(nodes: Nodes, seen: Ints, frame: Frame, centres: Floats, radii: Floats) -> Nodes:
    """The nodes in view, in pixels, and nameless ones where labels must not go."""
    assert nodes.bold is not None
    return replace(
        nodes,
        positions=np.concatenate([frame(nodes.positions[seen]), centres]),
        sizes=np.concatenate([nodes.sizes[seen], 2 * radii / POINT]),
        labels=(*(nodes.labels[node] for node in seen.tolist()), *[""] * len(radii)),
        bold=np.append(nodes.bold[seen], np.zeros(len(radii), bool)),
    )
