"""A plot's axes on screen: their ranges, their ticks, and numbers as people read them."""

import html
import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication

from ppigui.core.arrays import Floats
from ppigui.drawing.palette import Scheme
from ppigui.figures.plot import Axis, Bars, Line, Plot

Span = tuple[float, float]
_TICK = 4


def small_font() -> QFont:
    font = QGuiApplication.font()
    font.setPointSizeF(max(font.pointSizeF() - 1, 8))
    return font


def number_text(value: float) -> str:
    if math.isnan(value):
        return "no value"
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value + 0.0:.4g}"


def value_text(axis: Axis, value: float) -> str:
    return axis.categories[round(value)] if -0.5 < value < len(axis.categories) - 0.5 else number_text(value)


def on_axis(axis: Axis, values: Floats | float) -> Floats:
    """Values in the unit in which they are drawn. On a logarithmic axis, those not above 0 become NaN."""
    array = np.asarray(values, np.float64)
    array = np.where(np.isfinite(array), array, np.nan)
    return np.log10(np.where(array > 0, array, np.nan)) if axis.logarithmic else array


def round_steps(low: float, high: float, most: float) -> tuple[list[float], list[str]]:
    """At most about `most` round numbers from low to high, and their text."""
    rough = (high - low) / max(most, 2) or 1
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough * 0.999)
    decimals = max(0, -math.floor(math.log10(step) + 1e-9))
    values = [i * step for i in range(math.ceil(low / step - 1e-6), math.floor(high / step + 1e-6) + 1)]
    return values, [f"{value:,.{decimals}f}" for value in values]


def spans(plot: Plot) -> tuple[Span, Span]:
    """What each axis shows, in the unit in which it is drawn."""
    if plot.heat_map is not None:
        rows, columns = plot.heat_map.values.shape
        return (-0.5, columns - 0.5), (-0.5, rows - 0.5)
    xs: list[Floats] = [np.zeros(0)]
    ys = xs.copy()
    has_bars = any(isinstance(series, Bars) for series in plot.series)
    for series in plot.series:
        half = series.width / 2 if isinstance(series, Bars) else 0
        spread = series.spread if isinstance(series, Line) and series.spread is not None else 0
        xs += [series.x - half, series.x + half]
        ys += [series.y - spread, series.y + spread]
    low, high = _span(plot.y, np.concatenate([*ys, [0] if has_bars else []]), 0.05)
    if has_bars and plot.y.limits is None and plot.y.logarithmic:
        low -= 0.3
    return _span(plot.x, np.concatenate(xs), 0.02), (low, high)


def _span(axis: Axis, values: Floats, margin: float) -> Span:
    if axis.limits is not None:
        low, high = on_axis(axis, np.array(axis.limits))
        if low < high:
            return float(low), float(high)
    if axis.categories:
        return -0.5, len(axis.categories) - 0.5
    drawn = on_axis(axis, values)
    if np.isnan(drawn).all():
        return 0.0, 1.0
    low, high = float(np.nanmin(drawn)), float(np.nanmax(drawn))
    room = (high - low) * margin or abs(high) * 0.1 or 1
    return low if low == 0 and not axis.logarithmic else low - room, high + room


class AxisItem(pg.AxisItem):
    """Round ticks with plain numbers, or as many of the categories as fit."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=_TICK)
        self._axis = Axis("")
        self._words: dict[float, str] = {}
        self._metrics = QFontMetrics(small_font())
        self.enableAutoSIPrefix(False)
        self.setStyle(tickFont=small_font(), tickTextOffset=3, tickAlpha=255, maxTextLevel=0)
        self.setStyle(hideOverlappingLabels=False, textFillLimits=[(0, 1.0)])
        self.label.setFont(small_font())
        self._dressed: tuple[str, Scheme] | None = None

    def show_axis(self, axis: Axis, span: Span, scheme: Scheme) -> None:
        self._axis, self.picture = axis, None
        if self._dressed != (axis.label, scheme):
            self._dressed = axis.label, scheme
            self.setPen(scheme.faint_ink)
            self.setTextPen(scheme.ink)
            self.setLabel(html.escape(axis.label), color=scheme.ink)
        line = self._metrics.height()
        if self.orientation == "left":
            words = [word for length in (120, 600) for word in self._ticks(*span, length).values()]
            widest = max((self._metrics.horizontalAdvance(word) for word in words), default=0)
            self.setWidth(max(widest, 2 * line) + line + 3 * _TICK)
        else:
            self.setHeight(2 * line + 3 * _TICK)
        self.resizeEvent()  # Only this centres the label.
        self.update()

    def tickValues(self, low: float, high: float, length: float) -> list[tuple[float, list[float]]]:
        self._words = self._ticks(low, high, length)
        minor = []
        if self._axis.logarithmic and high - low < length / 40:
            decades = range(math.floor(low), math.ceil(high))
            minor = [at for d in decades for m in range(2, 10) if low <= (at := d + math.log10(m)) <= high]
        return [(1, list(self._words)), (0.1, minor)]

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        return [self._words.get(value, "") for value in values]

    def _ticks(self, low: float, high: float, length: float) -> dict[float, str]:
        flat = self.orientation == "bottom"
        most = min(length / (50 if flat else 32), 9)
        if self._axis.categories:
            return self._category_ticks(length / max(high - low, 1), flat)
        if not self._axis.logarithmic:
            return dict(zip(*round_steps(low, high, max(most, 3)), strict=True))
        if high - low < 0.7:
            values, words = round_steps(10**low, 10**high, most)
            return dict(zip(map(math.log10, values), words, strict=True))
        factors = (1, 2, 5) if 3 * (high - low) <= most or high - low < 1.5 else (1,)
        step = math.ceil((high - low) / max(most, 2))
        decades = [
            decade for decade in range(math.floor(low), math.floor(high + 1e-9) + 1) if decade % step == 0
        ]
        places = {decade + math.log10(factor) for decade in decades for factor in factors}
        return {at: number_text(10**at) for at in sorted(places) if low - 1e-9 <= at <= high + 1e-9}

    def _category_ticks(self, room: float, flat: bool) -> dict[float, str]:
        words = self._axis.categories
        needed = max(map(self._metrics.horizontalAdvance, words)) + 6 if flat else self._metrics.height()
        if flat and needed > room and len(words) <= 12 and any(word[:1].isalpha() for word in words):
            # Unlike numbers, names cannot be told from their neighbours, so none is skipped.
            elide = Qt.TextElideMode.ElideRight
            return {at: self._metrics.elidedText(word, elide, int(room) - 4) for at, word in enumerate(words)}
        return {at: words[at] for at in range(0, len(words), math.ceil(needed / max(room, 0.01)))}
