"""A chart at its own size, which scrolls and is laid out anew for each width."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPolygonF,
    QResizeEvent,
)
from PySide6.QtWidgets import QFrame, QScrollArea, QToolTip, QWidget

from ppigui.drawing.scene import Caption, Scene
from ppigui.figures.experiments.sketch import Chart, ChartMaker, Room
from ppigui.gui.state.jobs import Job, Jobs
from ppigui.gui.widgets.basic import plain_tip
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.scene_painter import POINT, arrange_legend, paint_legend, paint_links, paint_node
from ppigui.gui.widgets.theme import theme

_MARGIN = 8
_MEASURED_AT = 100
_SHARES = {"left": 0, "centre": 0.5, "right": 1}


def _font(family: str, bold: bool) -> QFont:
    """Large and unhinted, so that text scales evenly to any size."""
    font = QFont(family)
    font.setPixelSize(_MEASURED_AT)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


@lru_cache(maxsize=20_000)
def _width(family: str, text: str, bold: bool) -> float:
    return QFontMetricsF(_font(family, bold)).horizontalAdvance(text) / _MEASURED_AT


class _Canvas(QWidget):
    row_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self.marked = -1
        self._keys: list[QRectF] = []
        self._corner = QPointF()
        theme().changed.connect(self.update)

    def show_chart(self, chart: Chart | None, room: int) -> None:
        self.chart = chart
        if chart and chart.scene.window:
            self._keys = arrange_legend(chart.scene.legend, self.font(), room)
            self._corner = QPointF(
                _MARGIN, _MARGIN + (self._keys[-1].bottom() + _MARGIN if self._keys else 0)
            )
            width, height = np.multiply(chart.scene.window[2:], POINT).tolist()
            self.resize(int(width) + 2 * _MARGIN, int(self._corner.y() + height) + _MARGIN)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme().scheme.paper))
            if self.chart:
                painter.translate(_MARGIN, _MARGIN)
                paint_legend(painter, self.chart.scene.legend, self._keys, theme().scheme)
                painter.translate(self._corner - QPointF(_MARGIN, _MARGIN))
                self._paint(painter, self.chart, QRectF(event.rect()).translated(-self._corner))

    def _paint(self, painter: QPainter, chart: Chart, seen: QRectF) -> None:
        scene, scheme = chart.scene, theme().scheme
        painter.setPen(Qt.PenStyle.NoPen)
        for box in scene.outlines:
            colour = QColor(box.colour)
            colour.setAlphaF(1.3 * box.opacity)
            painter.setBrush(colour)
            painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in (box.points * POINT).tolist()]))
        nodes, centres = scene.nodes, scene.nodes.positions * POINT
        paint_links(painter, scene, centres, POINT, len(scene.links.ends))
        near = (nodes.sizes > 0) & (np.abs(centres[:, 1] - seen.center().y()) < seen.height() / 2 + 20)
        halo = QColor(scheme.ink)
        halo.setAlphaF(0.2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(halo)
        for node in np.flatnonzero(near & (chart.rows == self.marked) & (self.marked >= 0)).tolist():
            radius = 0.62 * nodes.sizes[node] * POINT + 2
            painter.drawEllipse(QPointF(*centres[node]), radius, radius)
        for node in np.flatnonzero(near).tolist():
            (x, y), size = centres[node], nodes.sizes[node] * POINT
            colour = QColor(*nodes.colours[node].tolist())
            paint_node(painter, x, y, size, nodes.shapes[node], colour, QColor(scheme.paper))
        painter.setPen(QColor(scheme.ink))
        for caption in scene.captions:
            if caption.upright or seen.top() - 20 < caption.y * POINT < seen.bottom() + 20:
                self._write(painter, caption)

    def _write(self, painter: QPainter, caption: Caption) -> None:
        family, scale = self.font().family(), (caption.size or 9) * POINT / _MEASURED_AT
        painter.save()
        painter.setFont(_font(family, caption.bold))
        painter.translate(caption.x * POINT, caption.y * POINT)
        painter.rotate(-90 * caption.upright)
        painter.scale(scale, scale)
        left = -_SHARES[caption.align] * _width(family, caption.text, caption.bold)
        painter.drawText(QPointF(left, 0.36) * _MEASURED_AT, caption.text)
        painter.restore()

    def centre_of_mark(self) -> QPointF | None:
        if self.chart and (marked := self.chart.rows == self.marked).any():
            return self._corner + QPointF(*self.chart.scene.nodes.positions[marked].mean(axis=0) * POINT)
        return None

    def _node_at(self, scene: Scene, point: QPointF) -> int | None:
        offsets = scene.nodes.positions * POINT - (point - self._corner).toTuple()
        gaps = np.where(scene.nodes.sizes > 0, np.hypot(*offsets.T) - scene.nodes.sizes * POINT / 2, np.inf)
        return int(gaps.argmin()) if gaps.min(initial=np.inf) < 4 else None

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.chart:
            node = self._node_at(self.chart.scene, QPointF(event.pos()))
            tip = "" if node is None else self.chart.scene.nodes.names[node]
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node = self._node_at(self.chart.scene, event.position()) if self.chart else None
        if self.chart and node is not None and self.chart.rows[node] >= 0:
            self.row_clicked.emit(int(self.chart.rows[node]))


class ChartView(QScrollArea):
    drawn = Signal(str)
    """The chart's title."""

    _make = Held[ChartMaker | None](None)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        bar = self.verticalScrollBar()
        bar.setEnabled(False)
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        self.setAccessibleName("Chart")
        self.viewport().setAutoFillBackground(False)
        self.canvas = _Canvas()
        self.setWidget(self.canvas)
        self._laying_out = Job(jobs)

    def room(self) -> Room:
        """May be used in a worker."""
        family, width = self.font().family(), max(self.viewport().width() - 2 * _MARGIN, 200)
        size = self.fontInfo().pixelSize() / POINT * 0.95
        return Room(
            width / POINT, size, lambda text, size, bold: size * _width(family, text, bold), 0.85 * size
        )

    def show_chart(self, make: ChartMaker | None, ready: tuple[Room, Chart] | None = None) -> None:
        """A chart that is `ready` for the present width is shown at once."""
        self._make, room = make, self.room()
        self._laying_out.cancel()
        if make is None or (ready and ready[0].width == room.width):
            self._show(ready[1] if ready else None)
        else:
            self._laying_out.start(lambda _: make(room), self._show)

    def scroll_to_mark(self) -> None:
        if centre := self.canvas.centre_of_mark():
            self.ensureVisible(*centre.toPoint().toTuple(), 60, 90)

    def mark(self, row: int) -> None:
        self.canvas.marked = row
        self.canvas.update()

    def _show(self, chart: Chart | None) -> None:
        self.canvas.show_chart(chart, self.viewport().width() - 2 * _MARGIN)
        self.drawn.emit(chart.scene.title if chart else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme().scheme.paper))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.show_chart(self._make)
