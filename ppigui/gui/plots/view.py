"""A `Plot` on screen, with its title, legend and read-out, and a grid of several."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QGridLayout, QWidget

from ppigui.figures.plot import Plot, heat_span, legend_entries
from ppigui.gui.plots.axes import on_axis, small_font
from ppigui.gui.plots.canvas import Canvas, Spot
from ppigui.gui.plots.keys import ColourBar, Legend
from ppigui.gui.widgets.basic import column, label, row, scrolling
from ppigui.gui.widgets.theme import theme

_ARROWS = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (1, 0),
    Qt.Key.Key_Down: (-1, 0),
}
_MADE_AT_ONCE = 4
"""Making more views in one go would stall the window."""


class _Overlay(QWidget):
    """Lies over the canvas, takes the mouse and the keys, and draws the marker and the read-out."""

    picked = Signal(object)
    dragged = Signal(float)

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.hovered: Spot | None = None
        self.chosen: Spot | None = None
        self.marker: float | None = None
        self.draggable = self.clickable = False
        self.setFont(small_font())
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        canvas.sigDeviceRangeChanged.connect(lambda: self.resize(canvas.size()))

    def hover(self, spot: Spot | None) -> None:
        self.hovered = spot
        shape = Qt.CursorShape.PointingHandCursor if spot and self.clickable else Qt.CursorShape.ArrowCursor
        self.setCursor(Qt.CursorShape.SizeHorCursor if self.draggable else shape)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.draggable and event.buttons() & Qt.MouseButton.LeftButton:
            self._drag(event.position().x())
        else:
            self.hover(self._canvas.spot_at(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif self.draggable:
            self._drag(event.position().x())
        elif spot := self._canvas.spot_at(event.position()):
            self.picked.emit(spot)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def leaveEvent(self, event: QEvent) -> None:
        self.hover(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.hover(self.chosen or Spot(0, 0))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        spot, key = self.hovered or Spot(0, 0), Qt.Key(event.key())
        if key in _ARROWS and self.draggable and self.marker is not None:
            self._drag(
                self._marker_pixel(self.marker) + sum(_ARROWS[key]) * self._canvas.area().width() / 100
            )
        elif key in _ARROWS:
            moved = Spot(max(spot.series + _ARROWS[key][0], 0), max(spot.place + _ARROWS[key][1], 0))
            self.hover(moved if self._canvas.outline(moved) is not None else spot)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if self._canvas.outline(spot) is not None:
                self.picked.emit(spot)
        else:
            event.ignore()

    def _drag(self, pixel: float) -> None:
        box = self._canvas.box
        low, high = box.viewRange()[0]
        drawn = min(max(box.mapSceneToView(QPointF(pixel, 0)).x(), low), high)
        self.marker = 10**drawn if self._canvas.plot.x.logarithmic else drawn
        self.hover(None)
        self.dragged.emit(self.marker)

    def _marker_pixel(self, marker: float) -> float:
        return float(self._canvas.pixels(on_axis(self._canvas.plot.x, marker), 0)[0])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.marker is not None:
                self._paint_marker(painter, self._marker_pixel(self.marker))
            if self.chosen and (box := self._canvas.outline(self.chosen)) is not None:
                self._paint_outline(painter, box, 2)
            if self.hovered and (box := self._canvas.outline(self.hovered)) is not None:
                self._paint_outline(painter, box, 1.2)
                self._paint_read_out(painter, box, self._canvas.describe(self.hovered))

    def _paint_marker(self, painter: QPainter, x: float) -> None:
        area, ink = self._canvas.area(), QColor(theme().scheme.ink)
        if area.left() - 1 <= x <= area.right() + 1:
            painter.setPen(QPen(ink, 1, Qt.PenStyle.SolidLine if self.draggable else Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()))
            if self.draggable:
                painter.setBrush(ink)
                painter.drawPolygon(
                    [QPointF(x + dx, area.top() + dy) for dx, dy in ((-6, -7), (6, -7), (0, 1))]
                )

    def _paint_outline(self, painter: QPainter, box: QRectF, width: float) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, halo in ((theme().scheme.paper, 2), (theme().scheme.ink, 0)):
            painter.setPen(QPen(QColor(colour), width + halo, j=Qt.PenJoinStyle.MiterJoin))
            if box.width():
                painter.drawRect(box)
            else:
                painter.drawEllipse(box.center(), 5, 5)

    def _paint_read_out(self, painter: QPainter, beside: QRectF, text: str) -> None:
        scheme = theme().scheme
        box = QRectF(self.fontMetrics().boundingRect(self.rect(), 0, text)).adjusted(0, 0, 14, 10)
        left = beside.right() + 10
        if left + box.width() > self.width():
            left = max(beside.left() - 10 - box.width(), 1)
        box.moveTo(left, min(max(beside.top() - box.height() - 6, 1), self.height() - box.height() - 1))
        painter.setPen(theme().shade("edge"))
        painter.setBrush(QColor(scheme.paper))
        painter.drawRoundedRect(box, 4, 4)
        painter.setPen(QColor(scheme.ink))
        painter.drawText(box.adjusted(7, 5, 0, 0), 0, text)


class PlotView(QWidget):
    """Call `show_plot` as often as a slider moves. Arrow keys move the read-out, and Enter clicks."""

    clicked = Signal(int, int)
    """A series and a place in it or, in a heat map, a row and a column."""
    marker_moved = Signal(float)

    def __init__(self, *, clickable: bool = False) -> None:
        super().__init__()
        self._title, self._note = label(wrap=True), label(role="faint", wrap=True)
        self._title.setStyleSheet("font-weight: 600")
        self._note.setFont(small_font())
        self.legend, self._colour_bar, self._canvas = Legend(), ColourBar(), Canvas()
        self._overlay = _Overlay(self._canvas)
        self._overlay.clickable = clickable
        self._overlay.picked.connect(self._pick)
        self._overlay.dragged.connect(self.marker_moved)
        self._canvas.box.sigResized.connect(self._line_up)
        layout = column(self._title, self.legend, self._note, margin=8, spacing=2)
        layout.addLayout(row(self._canvas, self._colour_bar, spacing=0), 1)
        self.setLayout(layout)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        theme().changed.connect(self._restyle)

    @property
    def plot(self) -> Plot:
        return self._canvas.plot

    @property
    def read_out(self) -> str:
        spot = self._overlay.hovered
        return self._canvas.describe(spot) if spot and self._canvas.outline(spot) is not None else ""

    def show_plot(self, plot: Plot, *, legend: bool = True) -> None:
        for each, text in ((self._title, plot.title), (self._note, plot.note)):
            each.setText(text)
            each.setVisible(bool(text))
        self._overlay.setAccessibleName(plot.title)
        self.legend.show_entries(legend_entries(plot.series) if legend else ())
        if plot.heat_map is None:
            self._colour_bar.hide()
        else:
            self._colour_bar.show_scale(plot.heat_map.name, heat_span(plot.heat_map.values))
        self._canvas.draw(plot)
        self._overlay.update()

    def set_marker(self, x: float | None, *, draggable: bool = False) -> None:
        """A vertical line. A draggable one follows any press in the plot, and emits `marker_moved`."""
        self._overlay.marker, self._overlay.draggable = x, draggable and x is not None
        self._overlay.update()

    def set_chosen(self, spot: tuple[int, int] | None) -> None:
        """Outline one point, bar or cell, given as `clicked` gives it."""
        self._overlay.chosen = None if spot is None else Spot(*spot)
        self._overlay.update()

    def surface_at(self, series: int, place: int) -> tuple[QWidget, QPointF]:
        """The widget that takes the mouse, and where a value lies on it."""
        box = self._canvas.outline(Spot(series, place))
        return self._overlay, QPointF() if box is None else box.center()

    def _pick(self, spot: Spot) -> None:
        self.clicked.emit(*spot)

    def _line_up(self) -> None:
        self._colour_bar.line_up(int(self._canvas.area().top()), int(self._canvas.area().bottom()))

    def _restyle(self) -> None:
        self._canvas.setBackground(theme().scheme.paper)
        self._canvas.draw(self.plot)


class PlotGrid(QWidget):
    """Plots in up to `columns` columns, which scroll if they must. A legend common to all is shown once."""

    clicked = Signal(int, int, int)
    """The plot's place, and then as in `PlotView.clicked`."""

    def __init__(
        self, columns: int = 2, *, least: tuple[int, int] = (260, 200), clickable: bool = False
    ) -> None:
        super().__init__()
        self.views: list[PlotView] = []
        self.plots: list[Plot] = []
        self._the_rest = QTimer(self, singleShot=True, interval=0)
        self._the_rest.timeout.connect(lambda: self._catch_up(len(self.views)))
        self.legend = Legend()
        self._columns, self._least, self._clickable = columns, least, clickable
        self._arranged = (0, 0)
        self._grid = QGridLayout()
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        above = row(self.legend)
        above.setContentsMargins(8, 4, 8, 0)
        area = scrolling(self._grid)
        self.setLayout(column(above, area, spacing=0))
        for each in filter(None, (self, area.viewport(), area.widget())):
            each.setBackgroundRole(QPalette.ColorRole.Base)
            each.setAutoFillBackground(True)

    def show_plots(self, plots: Sequence[Plot]) -> None:
        self.plots = list(plots)
        self._catch_up(0)

    def let_go(self) -> None:
        if self._clickable:  # A click would ask for the runs of the closed project.
            self.show_plots([])

    def _catch_up(self, drawn: int) -> None:
        """The first `drawn` views have their plots already."""
        plots, most = self.plots, len(self.views) + _MADE_AT_ONCE
        while len(self.views) > len(plots):
            self._grid.removeWidget(view := self.views.pop())
            view.hide()
            view.deleteLater()
        while len(self.views) < min(len(plots), most):
            view = PlotView(clickable=self._clickable)
            view.setMinimumHeight(self._least[1])
            view.clicked.connect(partial(self.clicked.emit, len(self.views)))
            self.views.append(view)
        legends = {legend_entries(plot.series) for plot in plots}
        shared = len(plots) > 1 and len(legends) == 1
        self.legend.show_entries(legends.pop() if shared else ())
        for view, plot in zip(self.views[drawn:], plots[drawn:], strict=False):
            view.show_plot(plot, legend=not shared)
        if len(self.views) < len(plots):
            self._the_rest.start()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        count = len(self.plots)
        columns = max(1, min(self._columns, count, self.width() // self._least[0]))
        if (columns, len(self.views)) == self._arranged:
            return
        self._arranged = columns, len(self.views)
        for place, view in enumerate(self.views):
            self._grid.removeWidget(view)
            self._grid.addWidget(view, *divmod(place, columns))
        for place in range(self._grid.columnCount()):
            self._grid.setColumnStretch(place, int(place < columns))
        for place in range(max(self._grid.rowCount(), -(-count // columns))):
            self._grid.setRowStretch(place, int(place * columns < count))
