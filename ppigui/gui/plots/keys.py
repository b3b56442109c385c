"""The legend and the colour bar. Both stand beside a plot, so that they never cover its data."""

from collections.abc import Iterator

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ppigui.core.arrays import Floats, Ints
from ppigui.figures.plot import DASHES, LegendEntry, heat_span
from ppigui.gui.plots.axes import Span, round_steps, small_font
from ppigui.gui.widgets.theme import theme

_SAMPLE, _GAP = 24, 14


def line_pen(colour: str, dash: str) -> QPen:
    pen = pg.mkPen(colour, width=1.8, dash=DASHES.get(dash))
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


def heat_colours(values: Floats) -> Ints:
    """Viridis as bytes with alpha. A cell without a value is clear."""
    low, high = heat_span(values)
    known = np.isfinite(values)
    colours = pg.colormap.get("viridis").map(np.where(known, (values - low) / (high - low), 0))
    colours[~known] = 0
    return colours


class Legend(QWidget):
    """Entries flow from left to right, over as many lines as they need."""

    def __init__(self) -> None:
        super().__init__()
        self.entries: tuple[LegendEntry, ...] = ()
        self.setFont(small_font())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_entries(self, entries: tuple[LegendEntry, ...]) -> None:
        if entries != self.entries:
            self.entries = entries
            self.setVisible(bool(entries))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, int(max((box.bottom() for _, box in self._flow()), default=0)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()

    def _flow(self) -> Iterator[tuple[LegendEntry, QRectF]]:
        x = y = 0
        height = self.fontMetrics().height() + 2
        for entry in self.entries:
            sample = _SAMPLE if entry.dash else _SAMPLE // 2
            width = min(sample + 6 + self.fontMetrics().horizontalAdvance(entry.name), self.width())
            if x and x + width > self.width():
                x, y = 0, y + height
            yield entry, QRectF(x, y, width, height)
            x += width + _GAP

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for entry, box in self._flow():
                start = QPointF(box.left(), box.center().y())
                painter.setPen(line_pen(entry.colour, entry.dash) if entry.dash else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(QColor(entry.colour))
                if entry.dash:
                    painter.drawLine(start, start + QPointF(_SAMPLE, 0))
                elif entry.is_bar:
                    painter.drawRect(QRectF(start.x(), start.y() - 5, 10, 10))
                else:
                    painter.drawEllipse(start + QPointF(6, 0), 3.5, 3.5)
                room = box.adjusted((_SAMPLE if entry.dash else _SAMPLE // 2) + 4, 0, 0, 0)
                text = self.fontMetrics().elidedText(
                    entry.name, Qt.TextElideMode.ElideRight, int(room.width())
                )
                painter.setPen(QColor(theme().scheme.ink))
                painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)


class ColourBar(QWidget):
    _BAR = 12

    def __init__(self) -> None:
        super().__init__()
        self._name, self._span = "", (0.0, 1.0)
        self._top = self._bottom = 0
        self.setFont(small_font())
        self.hide()

    def show_scale(self, name: str, span: Span) -> None:
        self._name, self._span = name, span
        metrics = self.fontMetrics()
        widest = max(map(metrics.horizontalAdvance, round_steps(*span, 6)[1]), default=0)
        self.setFixedWidth(self._BAR + widest + metrics.height() + 14)
        self.show()
        self.update()

    def line_up(self, top: int, bottom: int) -> None:
        self._top, self._bottom = top, bottom
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        (low, high), line = self._span, self.fontMetrics().height()
        bar = QRectF(0, self._top, self._BAR, self._bottom - self._top)
        ramp = QLinearGradient(bar.bottomLeft(), bar.topLeft())
        for place, colour in enumerate(heat_colours(np.linspace(0, 1, 17)).tolist()):
            ramp.setColorAt(place / 16, QColor(*colour))
        with QPainter(self) as painter:
            painter.fillRect(bar, ramp)
            painter.setPen(QColor(theme().scheme.ink))
            for value, word in zip(*round_steps(low, high, 6), strict=True):
                y = bar.bottom() - (value - low) / (high - low) * bar.height()
                painter.drawLine(QPointF(self._BAR, y), QPointF(self._BAR + 3, y))
                painter.drawText(QRectF(self._BAR + 6, y - line / 2, self.width(), line), word)
            if self.fontMetrics().horizontalAdvance(self._name) > bar.height():
                return  # The plot's title names the measure too.
            painter.translate(self.width() - line - 2, bar.bottom())
            painter.rotate(-90)
            painter.drawText(QRectF(0, 0, bar.height(), line), Qt.AlignmentFlag.AlignCenter, self._name)
