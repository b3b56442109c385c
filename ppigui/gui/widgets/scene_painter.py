"""Draw a scene of up to a few thousand links with QPainter."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontInfo, QFontMetricsF, QLinearGradient, QPainter, QPen, QPolygonF

from ppigui.core.arrays import Floats, Ints
from ppigui.drawing.framing import discs, fit, head_corners, link_heads, strands
from ppigui.drawing.lettering import MOST_LABELS, Lettering, Typeface, Words
from ppigui.drawing.palette import BLUE, Scheme, rgba, title_colour
from ppigui.drawing.scene import Key, Nodes, Ramp, Scene, Shape
from ppigui.drawing.shapes import CORNERS, DASH_PATTERNS, RING_STROKE
from ppigui.drawing.typesetting import letter

POINT = 96 / 72
"""A point, in Qt's pixels."""
_BLUE = QColor(BLUE).rgb()
_MEASURED_AT = 100
_SWATCH, _RAMP, _KEY_GAP = 22, 60, 10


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
    looks = zip(
        map(tuple, links.colours[chosen].tolist()),
        links.widths[chosen].tolist(),
        links.dashes[chosen].tolist(),
        strict=True,
    )
    groups: dict[tuple[tuple[int, ...], float, int], list[QLineF]] = {}
    for look, segment in zip(looks, segments, strict=True):
        groups.setdefault(look, []).append(QLineF(*segment))
    for (colour, width, dash), lines in groups.items():
        painter.setPen(_line_pen(QColor(*colour), width * point, dash))
        painter.drawLines(lines)


def _line_pen(colour: QColor, width: float, dash: int) -> QPen:
    pen = QPen(colour, width, c=Qt.PenCapStyle.FlatCap)
    if dash:
        pen.setDashPattern(DASH_PATTERNS[dash])
    return pen


def typeface_of(font: QFont, *, shrinking: bool = False) -> Typeface:
    """Sizes are in pixels."""
    metrics = {bold: QFontMetricsF(_sized(font, _MEASURED_AT, bold)) for bold in (False, True)}
    size = QFontInfo(font).pixelSize()
    smallest = min(size, max(0.75 * size, 9)) if shrinking else None
    return Typeface(lambda text, bold: metrics[bold].horizontalAdvance(text) / _MEASURED_AT, size, smallest)


def _sized(font: QFont, pixels: float, bold: bool) -> QFont:
    sized = QFont(font)
    sized.setPixelSize(max(int(pixels), 1))
    sized.setBold(bold)
    sized.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)  # Keeps widths in proportion.
    return sized


def paint_discs(painter: QPainter, painted: Nodes, scheme: Scheme, most: int | None = None) -> None:
    paper = QColor(scheme.paper)
    columns = (painted.positions, painted.sizes, painted.shapes, painted.colours)
    for (x, y), size, shape, colour in zip(*(each[:most].tolist() for each in columns), strict=True):
        paint_node(painter, x, y, size, shape, QColor(*colour), paper)


def paint_heads(painter: QPainter, heads: Floats, colours: Ints) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for corners, colour in zip(heads.tolist(), colours.tolist(), strict=True):
        painter.setBrush(QColor(*colour))
        painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))


def paint_backing(painter: QPainter, lettering: Lettering, scheme: Scheme, *, over_nodes: bool) -> None:
    """Patches of the background on which words can be read over lines. Only those with leaders hide nodes."""
    patch = QColor(scheme.paper)
    patch.setAlphaF(0.9 if over_nodes else 0.75)
    if over_nodes:
        painter.setPen(QPen(QColor(scheme.faint_ink), 0.8))
        painter.drawLines([QLineF(*each.leader) for each in lettering.words if each.leader])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(patch)
    for words in lettering.words:
        if bool(words.leader) == over_nodes:
            left, top, right, bottom = words.box
            painter.drawRoundedRect(QRectF(left - 1, top, right - left + 2, bottom - top), 3, 3)


def paint_words(painter: QPainter, lettering: Lettering, typeface: Typeface, scheme: Scheme) -> None:
    paint_backing(painter, lettering, scheme, over_nodes=True)
    plain, ink = painter.font(), QColor(scheme.ink)
    for words in lettering.words:
        outline = words.outline
        painter.setPen(
            QColor.fromRgbF(*title_colour(outline.colour, outline.opacity, scheme)) if outline else ink
        )
        painter.setFont(_sized(plain, words.size, words.bold))
        for x, y, line in words.lines(typeface.width):
            painter.save()
            painter.translate(x, y)
            painter.rotate(-90 * words.upright)
            painter.drawText(0, 0, line)
            painter.restore()
    painter.setFont(plain)


def paint_dragged_words(painter: QPainter, words: Words, shift: QPointF, scheme: Scheme) -> None:
    box = QRectF(QPointF(*words.box[:2]), QPointF(*words.box[2:])).translated(shift)
    painter.setPen(QPen(QColor(scheme.ink), 0, Qt.PenStyle.DashLine))
    painter.setBrush(QColor(scheme.paper))
    painter.drawRect(box.adjusted(-1, 0, 1, 0))
    painter.setFont(_sized(painter.font(), words.size, words.bold))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, words.text)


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
    nodes, size = scene.nodes, (area.width(), area.height())
    typeface = typeface_of(painter.font(), shrinking=True)
    radius = float(nodes.sizes.max(initial=0)) * point * 0.65
    widest = max((typeface.width(text, False) for text in nodes.labels[:MOST_LABELS]), default=0)
    margins = (
        radius + min(widest * typeface.size * 0.75, area.width() / 6) + 3,
        radius + (1.4 * typeface.size if widest else 0) + 2,
    )
    lettering = letter(scene, fit(scene, size, margins), size, typeface, point)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_links(painter, scene, lettering.centres, point, most_links)
    paint_heads(painter, *link_heads(scene.links, lettering.centres, nodes.sizes * point, point))
    paint_backing(painter, lettering, scheme, over_nodes=False)
    paint_discs(painter, discs(nodes, lettering.centres, point), scheme, most_nodes)
    paint_words(painter, lettering, typeface, scheme)
    return lettering.centres


def arrange_legend(legend: Sequence[Key | Ramp], font: QFont, width: float) -> list[QRectF]:
    """A box for each entry, in lines no wider than `width`."""
    metrics, boxes = QFontMetricsF(font), []
    left = top = 0.0
    height = metrics.height() + 3
    for entry in legend:
        wide = min(_full_width(entry, metrics), width)
        if left and left + wide > width:
            left, top = 0, top + height
        boxes.append(QRectF(left, top, wide, height))
        left += wide + _KEY_GAP
    return boxes


def _full_width(entry: Key | Ramp, metrics: QFontMetricsF) -> float:
    if isinstance(entry, Ramp):
        return sum(map(metrics.horizontalAdvance, entry.words)) + _RAMP + 10
    return _SWATCH + metrics.horizontalAdvance(entry.text) + 2


def _shortened(text: str, excess: float, metrics: QFontMetricsF) -> str:
    """In the middle, since a column's title is followed by the value that it stands for."""
    if excess < 1:
        return text
    return metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, metrics.horizontalAdvance(text) - excess)


def paint_legend(
    painter: QPainter, legend: Sequence[Key | Ramp], boxes: Sequence[QRectF], scheme: Scheme
) -> None:
    metrics = QFontMetricsF(painter.font())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for entry, box in zip(legend, boxes, strict=True):
        left, middle = box.left(), box.center().y()
        excess = _full_width(entry, metrics) - box.width()
        if isinstance(entry, Ramp):
            before, after = _shortened(entry.words[0], excess, metrics), entry.words[1]
            bar = QRectF(left + metrics.horizontalAdvance(before) + 4, middle - 4, _RAMP, 8)
            gradient = QLinearGradient(bar.topLeft(), bar.topRight())
            for place, colour in enumerate(entry.colours):
                gradient.setColorAt(place / max(len(entry.colours) - 1, 1), QColor(colour))
            painter.fillRect(bar, gradient)
            words = [(left, before), (bar.right() + 4, after)]
        else:
            if entry.shape is None:
                painter.setPen(
                    _line_pen(
                        QColor(entry.colour),
                        (entry.size or (1 if entry.dash else 1.4)) * POINT,
                        entry.dash,
                    )
                )
                painter.drawLine(QLineF(left, middle, left + _SWATCH - 5, middle))
                if entry.head:
                    tip, tail = np.array([[[left + _SWATCH - 4, middle]], [[left, middle]]])
                    corners = head_corners(np.array([entry.head]), tip, tail, np.array([8.0]))
                    paint_heads(painter, corners, rgba([entry.colour]))
            else:
                size = min((entry.size or 7.5) * POINT, box.height())
                paint_node(
                    painter, left + 10, middle, size, entry.shape, QColor(entry.colour), QColor(scheme.paper)
                )
            words = [(left + _SWATCH, _shortened(entry.text, excess, metrics))]
        painter.setPen(QColor(scheme.faint_ink))
        for x, text in words:
            painter.drawText(QPointF(x, middle + metrics.capHeight() / 2), text)
