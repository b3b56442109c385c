"""The area of a plot that pyqtgraph draws, and what lies under the pointer there."""

from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainterPath
from PySide6.QtWidgets import QGraphicsPathItem

from ppigui.core.arrays import Floats
from ppigui.figures.plot import Axis, Bars, Line, Plot, Points
from ppigui.gui.plots.axes import AxisItem, number_text, on_axis, spans, value_text
from ppigui.gui.plots.keys import heat_colours, line_pen
from ppigui.gui.widgets.theme import theme

_REACH = 40
"""How many pixels from a point the pointer still finds it."""


class Spot(NamedTuple):
    """A value of a series or, in a heat map, a row and a column."""

    series: int
    place: int


class Canvas(pg.GraphicsView):
    def __init__(self) -> None:
        super().__init__(background=theme().scheme.paper)
        self.plot = Plot("", Axis(""), Axis(""))
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False)
        self.box.disableAutoRange()
        self._axes = AxisItem("bottom"), AxisItem("left")
        grid = pg.GraphicsLayout()
        grid.setContentsMargins(2, 8, 14, 2)
        grid.setSpacing(0)
        for item, cell in ((self._axes[1], (0, 0)), (self.box, (0, 1)), (self._axes[0], (1, 1))):
            grid.addItem(item, *cell)
        for axis in self._axes:
            axis.linkToView(self.box)
        self.setCentralItem(grid)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(160, 120)
        self._items: dict[tuple[int, type], Any] = {}
        self._used: set[tuple[int, type]] = set()
        self._floor = 0.0

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def wheelEvent(self, event: Any) -> None:
        event.ignore()

    def draw(self, plot: Plot) -> None:
        """Items are kept from one plot to the next, so that a live update only changes their data."""
        self.plot, scheme = plot, theme().scheme
        x_span, y_span = spans(plot)
        self._floor = y_span[0] if plot.y.logarithmic else 0.0
        self._axes[0].show_axis(plot.x, x_span, scheme)
        self._axes[1].show_axis(plot.y, y_span, scheme)
        self.box.setRange(xRange=x_span, yRange=y_span, padding=0)
        self._used = set()
        if plot.heat_map is not None and plot.heat_map.values.size:
            image = self._item(-1, pg.ImageItem)
            image.setImage(heat_colours(plot.heat_map.values).swapaxes(0, 1), levels=(0, 255))
            image.setPos(-0.5, -0.5)
        for place, series in enumerate(plot.series):
            x, y = on_axis(plot.x, series.x), on_axis(plot.y, series.y)
            if isinstance(series, Bars):
                self._draw_bars(place, series)
            elif isinstance(series, Points):
                self._draw_dots(place, x, y, _faded(series.colour, series.opacity), 4)
            else:
                self._draw_line(place, series, x, y)
        for key in self._items.keys() - self._used:
            self.box.removeItem(self._items.pop(key))

    def _item(self, place: int, kind: type) -> Any:
        if (place, kind) not in self._items:
            self._items[place, kind] = item = kind()
            self.box.addItem(item, ignoreBounds=True)
            item.setZValue(place - (100 if kind is QGraphicsPathItem else 0))
        self._used.add((place, kind))
        return self._items[place, kind]

    def _draw_line(self, place: int, line: Line, x: Floats, y: Floats) -> None:
        known = np.isfinite(x + y)
        curve = self._item(place, pg.PlotCurveItem)
        curve.setData(x, y, pen=line_pen(line.colour, line.dash), connect="finite", antialias=True)
        alone = known & ~np.append(known[1:], False) & ~np.append(False, known[:-1])
        if line.marked or alone.any():
            self._draw_dots(
                place, x, y if line.marked else np.where(alone, y, np.nan), QColor(line.colour), 6
            )
        if line.spread is not None:
            spread = np.nan_to_num(line.spread)
            low, high = (on_axis(self.plot.y, line.y + sign * spread)[known] for sign in (-1, 1))
            around = (
                np.append(x[known], x[known][::-1]),
                np.append(np.nan_to_num(low, nan=self._floor), high[::-1]),
            )
            self._fill(place, pg.arrayToQPath(*around), _faded(line.colour, 0.2))

    def _draw_dots(self, place: int, x: Floats, y: Floats, colour: QColor, size: int) -> None:
        known = np.isfinite(x + y)
        dots = self._item(place, pg.ScatterPlotItem)
        dots.setData(x=x[known], y=y[known], size=size, pen=None, brush=colour, antialias=True)

    def _draw_bars(self, place: int, bars: Bars) -> None:
        path = QPainterPath()
        for left, right, top in zip(*self._bar_edges(bars), strict=True):
            if np.isfinite(left + right + top):
                path.addRect(QRectF(left, self._floor, right - left, top - self._floor))
        self._fill(place, path, QColor(bars.colour))

    def _fill(self, place: int, path: QPainterPath, colour: QColor) -> None:
        shape = self._item(place, QGraphicsPathItem)
        shape.setPen(pg.mkPen(None))
        shape.setBrush(colour)
        shape.setPath(path)

    def _bar_edges(self, bars: Bars) -> tuple[Floats, Floats, Floats]:
        left, right = (on_axis(self.plot.x, bars.x + side * bars.width / 2) for side in (-1, 1))
        return left, right, on_axis(self.plot.y, bars.y)

    def area(self) -> QRectF:
        """Where the data are drawn, in pixels."""
        return self.box.sceneBoundingRect()

    def pixels(self, x: Any, y: Any) -> tuple[Any, Any]:
        """From the unit in which values are drawn."""
        (left, right), (bottom, top) = self.box.viewRange()
        area = self.area()
        across, up = (x - left) / (right - left), (y - bottom) / (top - bottom)
        return area.left() + across * area.width(), area.bottom() - up * area.height()

    def outline(self, spot: Spot) -> QRectF | None:
        """In pixels: a cell, a bar, or for a point an empty rectangle. None if there is no such value."""
        plot, (row, place) = self.plot, spot
        if plot.heat_map is not None:
            if not (row < plot.heat_map.values.shape[0] and place < plot.heat_map.values.shape[1]):
                return None
            corners = (place - 0.5, row + 0.5), (place + 0.5, row - 0.5)
        elif not (row < len(plot.series) and place < len(plot.series[row].x)):
            return None
        elif isinstance(series := plot.series[row], Bars):
            left, right, top = (float(edge[place]) for edge in self._bar_edges(series))
            corners = (left, top), (right, self._floor)
        else:
            corners = (
                (float(on_axis(plot.x, series.x[place])), float(on_axis(plot.y, series.y[place]))),
            ) * 2
        if not np.isfinite(corners).all():
            return None
        return QRectF(*(QPointF(*self.pixels(*corner)) for corner in corners)).normalized()

    def spot_at(self, at: QPointF) -> Spot | None:
        plot = self.plot
        if not self.area().adjusted(-6, -6, 6, 6).contains(at):
            return None
        if plot.heat_map is not None:
            inside = self.box.mapSceneToView(at)
            spot = Spot(round(inside.y()), round(inside.x()))
            return spot if min(spot) >= 0 and self.outline(spot) else None
        nearest, found = float(_REACH), None
        for row, series in enumerate(plot.series):
            x, y = self.pixels(on_axis(plot.x, series.x), on_axis(plot.y, series.y))
            # A bar answers at any height, so that a low one is as easy to hit as a tall one.
            away = (
                np.abs(x - at.x()) + 0 * y if isinstance(series, Bars) else np.hypot(x - at.x(), y - at.y())
            )
            if np.any(away < nearest):
                nearest, found = float(np.nanmin(away)), Spot(row, int(np.nanargmin(away)))
        return found

    def describe(self, spot: Spot) -> str:
        plot, (row, place) = self.plot, spot
        if plot.heat_map is not None:
            x, y, band = float(place), float(row), ""
            heading = f"{plot.heat_map.name}: {number_text(plot.heat_map.values[row, place])}"
        else:
            series = plot.series[row]
            x, y, heading = series.x[place], series.y[place], series.name
            spread = series.spread if isinstance(series, Line) else None
            band = f" ± {spread[place]:.2g}" if spread is not None and np.isfinite(spread[place]) else ""
        lines = (
            heading,
            f"{plot.x.label}: {value_text(plot.x, x)}",
            f"{plot.y.label}: {value_text(plot.y, y)}{band}",
        )
        return "\n".join(line.removeprefix(": ") for line in lines if line)


def _faded(colour: str, opacity: float) -> QColor:
    faded = QColor(colour)
    faded.setAlphaF(opacity)
    return faded
