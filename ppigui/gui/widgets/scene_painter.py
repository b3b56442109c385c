"""Draw a scene of up to a few thousand links with QPainter."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPen, QPolygonF

from ppigui.core.arrays import Floats, Ints
from ppigui.drawing.framing import fit, strands
from ppigui.drawing.labels import label_order, place_labels
from ppigui.drawing.palette import BLUE, Scheme
from ppigui.drawing.scene import Key, Ramp, Scene, Shape
from ppigui.drawing.shapes import CORNERS, RING_STROKE

POINT = 96 / 72
"""A point, in Qt's pixels."""
_BLUE = QColor(BLUE).rgb()
_MOST_LABELS = 300
_SWATCH, _RAMP, _KEY_GAP = 22, 60, 10
_HALO = [QPointF(x, y) for x, y in ((-1, -1), (1, -1), (-1, 1), (1, 1))]


def paint_node(
    painter: QPainter, x: float, y: float, size: float, shape: int, colour: QColor, paper: QColor
) -> None:
    if colour.rgb() == _BLUE and paper.lightnessF() < 0.5:
        colour = colour.lighter(125)  # The palette's blue is dim on dark paper.
    if shape == Shape.RING:
        painter.setPen(QPen(colour, size * RING_STROKE))
        painter.setBrush(paper)
        size *= 1 - RING_STROKE
    else:
        painter.setPen(QPen(paper, min(1, size / 10)))
        painter.setBrush(colour)
    if shape in CORNERS:
        painter.drawPolygon(
            QPolygonF([QPointF(x + dx, y + dy) for dx, dy in (CORNERS[shape] * size).tolist()])
        )
    else:
        painter.drawEllipse(QPointF(x, y), size / 2, size / 2)


def _telling_links(ends: Ints, most: int) -> Ints:
    """An even sample that favours the links of nodes with few, so that none of those seems unlinked."""
    if len(ends) <= most:
        return np.arange(len(ends))
    fewest = np.bincount(ends.ravel())[ends].min(axis=1)
    return np.sort(np.argpartition(np.random.default_rng(0).random(len(ends)) * fewest**2, most)[:most])


def paint_links(painter: QPainter, scene: Scene, centres: Floats, point: float, most: int) -> None:
    """At most `most` links: more would only fill the picture in."""
    links = scene.links
    chosen = _telling_links(links.ends, most)
    segments = strands(scene, centres, point)[chosen].reshape(-1, 4).tolist()
    dashed = np.zeros(len(chosen), bool) if links.dashed is None else links.dashed[chosen]
    looks = zip(
        map(tuple, links.colours[chosen].tolist()),
        links.widths[chosen].tolist(),
        dashed.tolist(),
        strict=True,
    )
    groups: dict[tuple[tuple[int, ...], float, bool], list[QLineF]] = {}
    for look, segment in zip(looks, segments, strict=True):
        groups.setdefault(look, []).append(QLineF(*segment))
    for (colour, width, is_dashed), lines in groups.items():
        painter.setPen(_line_pen(QColor(*colour), width * point, is_dashed))
        painter.drawLines(lines)


def _line_pen(colour: QColor, width: float, dashed: bool) -> QPen:
    pen = QPen(colour, width, c=Qt.PenCapStyle.FlatCap)
    if dashed:
        pen.setDashPattern([4, 3])
    return pen


def paint_labels(
    painter: QPainter, scene: Scene, centres: Floats, area: QSizeF, scheme: Scheme, point: float
) -> None:
    nodes, plain = scene.nodes, painter.font()
    bold = QFont(plain)
    bold.setBold(True)
    fonts = (plain, bold)
    metrics = [QFontMetricsF(font) for font in fonts]
    order = label_order(nodes)[:_MOST_LABELS]
    weights = [0 if nodes.bold is None else int(nodes.bold[node]) for node in order]
    height = metrics[0].capHeight() + 5
    texts = [nodes.labels[node] for node in order]
    extents = [
        (metrics[weight].horizontalAdvance(text), height) for text, weight in zip(texts, weights, strict=True)
    ]
    corners = place_labels(
        centres, nodes.sizes * point / 2, order, np.array(extents), (area.width(), area.height())
    )
    for text, weight, (left, top) in zip(texts, weights, corners.tolist(), strict=True):
        if left == left:
            painter.setFont(fonts[weight])
            paint_haloed_text(painter, QPointF(left, top + height - 2.5), text, scheme)
    painter.setFont(plain)


def paint_haloed_text(painter: QPainter, baseline: QPointF, text: str, scheme: Scheme) -> None:
    """Text that stays readable over lines."""
    painter.setPen(QColor(scheme.paper))
    for shift in _HALO:
        painter.drawText(baseline + shift, text)
    painter.setPen(QColor(scheme.ink))
    painter.drawText(baseline, text)


def paint_scene(
    painter: QPainter,
    scene: Scene,
    area: QSizeF,
    scheme: Scheme,
    *,
    point: float = POINT,
    most_links: int = 1500,
    most_nodes: int = 1500,
) -> Floats:
    """Links, nodes and labels, fitted to `area` at the painter's origin. Returns the nodes' centres."""
    nodes, metrics = scene.nodes, QFontMetricsF(painter.font())
    radius = float(nodes.sizes.max(initial=0)) * point * 0.65
    widest = max(map(metrics.horizontalAdvance, nodes.labels[:_MOST_LABELS]), default=0)
    margins = (
        radius + min(widest * 0.75, area.width() / 6) + 3,
        radius + (metrics.height() if widest else 0) + 2,
    )
    centres = fit(scene, (area.width(), area.height()), margins)(nodes.positions)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_links(painter, scene, centres, point, most_links)
    paper = QColor(scheme.paper)
    drawn = zip(
        centres.tolist(), nodes.sizes.tolist(), nodes.shapes.tolist(), nodes.colours.tolist(), strict=True
    )
    for (x, y), size, shape, colour in islice(drawn, most_nodes):
        paint_node(painter, x, y, size * point, shape, QColor(*colour), paper)
    if widest:
        paint_labels(painter, scene, centres, area, scheme, point)
    return centres


def _ramp_words(ramp: Ramp) -> tuple[str, str]:
    return f"{ramp.title}  {ramp.low:.3g}", f"{ramp.high:.3g}"


def arrange_legend(legend: Sequence[Key | Ramp], font: QFont, width: float) -> list[QRectF]:
    """A box for each entry, in lines no wider than `width`. With width 0 each has a line of its own."""
    metrics, boxes = QFontMetricsF(font), []
    left = top = 0.0
    height = metrics.height() + 3
    for entry in legend:
        if isinstance(entry, Ramp):
            wide = sum(map(metrics.horizontalAdvance, _ramp_words(entry))) + _RAMP + 10
        else:
            wide = _SWATCH + metrics.horizontalAdvance(entry.text) + 2
        if left and left + wide > width:
            left, top = 0, top + height
        boxes.append(QRectF(left, top, wide, height))
        left += wide + _KEY_GAP
    return boxes


def paint_legend(
    painter: QPainter, legend: Sequence[Key | Ramp], boxes: Sequence[QRectF], scheme: Scheme
) -> None:
    metrics = QFontMetricsF(painter.font())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for entry, box in zip(legend, boxes, strict=True):
        left, middle = box.left(), box.center().y()
        if isinstance(entry, Ramp):
            before, after = _ramp_words(entry)
            bar = QRectF(left + metrics.horizontalAdvance(before) + 4, middle - 4, _RAMP, 8)
            gradient = QLinearGradient(bar.topLeft(), bar.topRight())
            for place, colour in enumerate(entry.colours):
                gradient.setColorAt(place / max(len(entry.colours) - 1, 1), QColor(colour))
            painter.fillRect(bar, gradient)
            words = [(left, before), (bar.right() + 4, after)]
        else:
            if entry.shape is None:
                painter.setPen(_line_pen(QColor(entry.colour), (entry.size or 1.4) * POINT, entry.dashed))
                painter.drawLine(QLineF(left, middle, left + _SWATCH - 5, middle))
            else:
                size = min((entry.size or 7.5) * POINT, box.height())
                paint_node(
                    painter, left + 10, middle, size, entry.shape, QColor(entry.colour), QColor(scheme.paper)
                )
            words = [(left + _SWATCH, entry.text)]
        painter.setPen(QColor(scheme.faint_ink))
        for x, text in words:
            painter.drawText(QPointF(x, middle + metrics.capHeight() / 2), text)
