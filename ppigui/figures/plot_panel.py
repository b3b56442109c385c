"""A plot, drawn into a box of a figure."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as Scale
from matplotlib.collections import PolyCollection
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from ppigui.drawing.palette import LIGHT
from ppigui.figures.legends import dash_style
from ppigui.figures.page import Box
from ppigui.figures.page_canvas import PageCanvas, shortened, text_width, wrapped
from ppigui.figures.plot import Axis, Bars, HeatMap, Line, Plot, Series, heat_span

_MOST_VECTOR_POINTS = 3000
_SLANT = 40


def draw_plot(canvas: PageCanvas, plot: Plot, box: Box) -> None:
    """The axes with their labels, and the colour bar. The title, note and legend are the page's."""
    size = canvas.font_size
    small = 0.93 * size
    axes = canvas.axes(box)
    axes.patch.set_visible(False)
    axes.spines[["top", "right"]].set_visible(False)
    for series in plot.series:
        _draw_series(axes, series, size / 7)
    axes.autoscale_view()
    for scale, axis, limit in ((axes.xaxis, plot.x, axes.set_xlim), (axes.yaxis, plot.y, axes.set_ylim)):
        if axis.logarithmic:
            axes.set(**{f"{scale.axis_name}scale": "log"})
        if axis.categories:
            limit(-0.5, len(axis.categories) - 0.5)
        elif axis.limits:
            limit(*axis.limits)
    if any(isinstance(each, Bars) for each in plot.series) and not (plot.y.limits or plot.y.logarithmic):
        axes.set_ylim(bottom=0)

    y_title = wrapped(plot.y.label, size, box.height - 2.6 * size, most=2)
    y_ticks = _set_ticks(axes.yaxis, plot.y, box.height - 3 * size, 1.5 * size, small)
    left = len(y_title) * 1.2 * size + 1.0 * size + _widest(y_ticks, small)
    right = 6.4 * size if plot.heat_map else 1.2 * size
    room = box.width - left - right
    x_title = wrapped(plot.x.label, size, room + 2 * min(left, right), most=2)
    x_ticks, x_depth = _set_level_ticks(axes, plot.x, room, small)
    bottom = len(x_title) * 1.2 * size + 0.9 * size + x_depth
    inner = box.inset(
        left, 0.5 * size, max(right, _widest(x_ticks[-1:], small) / 2 * (not plot.x.categories)), bottom
    )
    inner = Box(inner.left, inner.top, max(inner.width, 1), max(inner.height, 1))
    axes.set_position(canvas.fractions(inner))
    axes.set_xlabel("\n".join(x_title), labelpad=0.35 * size)
    axes.set_ylabel("\n".join(y_title), labelpad=0.4 * size)
    axes.tick_params(labelsize=small, length=0.35 * size, pad=0.25 * size, width=size / 12)
    axes.tick_params(which="minor", length=0.2 * size, width=size / 16)
    if plot.heat_map:
        _draw_heat_map(canvas, axes, plot.heat_map, inner)


def _draw_series(axes: Axes, series: Series, unit: float) -> None:
    if isinstance(series, Line):
        if series.spread is not None:
            low, high = series.y - series.spread, series.y + series.spread
            axes.fill_between(series.x, low, high, color=series.colour, alpha=0.18, linewidth=0)
        (line,) = axes.plot(series.x, series.y, color=series.colour, linewidth=1.1 * unit)
        line.set(
            linestyle=dash_style(series.dash), marker="o" if series.marked else "", markersize=2.2 * unit
        )
    elif isinstance(series, Bars):
        known = np.isfinite(series.y)
        xs = series.x[known, None] + np.array([-0.5, -0.5, 0.5, 0.5]) * series.width
        ys = series.y[known, None] * np.array([0, 1, 1, 0])
        axes.add_collection(PolyCollection(list(np.dstack([xs, ys])), facecolors=series.colour, linewidths=0))
    else:
        many = len(series.x) > _MOST_VECTOR_POINTS
        (dots,) = axes.plot(series.x, series.y, "o", color=series.colour, markeredgewidth=0, rasterized=many)
        dots.set(alpha=getattr(series, "opacity", 1), markersize=(1.5 if many else 2.6) * unit)


def _widest(texts: Sequence[str], size: float) -> float:
    return max((text_width(line, size) for text in texts for line in text.split("\n")), default=0)


def _number(value: float, place: int | None = None) -> str:
    text = f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{round(value, 12) + 0:g}"
    return text.replace("-", "−")


def _set_ticks(scale: Scale, axis: Axis, room: float, each: float, size: float) -> list[str]:
    """As many as fit in `room` if one needs `each`. Returns their words."""
    fitting = max(int(room / each), 2)
    if axis.categories:
        step = -(-len(axis.categories) // fitting)
        words = [shortened(name, size, 12 * size) for name in axis.categories[::step]]
        scale.set_ticks(range(0, len(axis.categories), step), words)
        return words
    low, high = sorted(scale.get_view_interval())
    if not axis.logarithmic or high < 5 * low:
        scale.set_major_locator(MaxNLocator(min(fitting, 6), steps=[1, 2, 2.5, 5, 10]))
    elif high < 100 * low:
        # Powers of ten alone could leave one tick, from which no value can be read.
        scale.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=12))
    scale.set_major_formatter(FuncFormatter(_number))
    scale.set_minor_formatter(NullFormatter())
    slack = 1e-9 * (high - low)
    ticks = [tick for tick in scale.get_majorticklocs() if low - slack <= tick <= high + slack]
    ticks = ticks[:: -(-len(ticks) // (fitting + 1)) or 1]
    scale.set_ticks(ticks)
    return [_number(tick) for tick in ticks]


def _set_level_ticks(axes: Axes, axis: Axis, room: float, size: float) -> tuple[list[str], float]:
    """The x axis's ticks, slanted if too wide to stand level. Returns their words and their depth."""
    if not axis.categories:
        words = _set_ticks(axes.xaxis, axis, room, 3 * size, size)
        return _set_ticks(axes.xaxis, axis, room, _widest(words, size) + 1.2 * size, size), size
    pitch = room / len(axis.categories)
    if max(_widest(name.split(), size) for name in axis.categories) < pitch - 0.4 * size:
        lines = [wrapped(name, size, pitch - 0.4 * size) for name in axis.categories]
        axes.set_xticks(range(len(lines)), words := ["\n".join(each) for each in lines])
        return words, 1.2 * size * max(map(len, lines))
    if all(name.replace(".", "", 1).isdecimal() for name in axis.categories):
        return _set_ticks(axes.xaxis, axis, room, _widest(axis.categories, size) + 0.6 * size, size), size
    words = _set_ticks(axes.xaxis, axis, room, 1.7 * size, size)
    for tick in axes.get_xticklabels():
        tick.set(rotation=_SLANT, horizontalalignment="right", rotation_mode="anchor")
    return words, _widest(words, size) * np.sin(np.radians(_SLANT)) + 0.8 * size


def _draw_heat_map(canvas: PageCanvas, axes: Axes, heat: HeatMap, inner: Box) -> None:
    size, (rows, columns), (low, high) = canvas.font_size, heat.values.shape, heat_span(heat.values)
    edges = np.arange(columns + 1) - 0.5, np.arange(rows + 1) - 0.5
    cells = axes.pcolormesh(
        *edges, heat.values, cmap="viridis", vmin=low, vmax=high, edgecolors="face", linewidth=0.2
    )
    bar = canvas.figure.colorbar(
        cells, cax=canvas.axes(Box(inner.left + inner.width + size, inner.top, 0.8 * size, inner.height))
    )
    if text_width(heat.name, size) <= inner.height:  # The title names the measure too.
        bar.set_label(heat.name, labelpad=0.4 * size)
    bar.ax.tick_params(
        labelsize=0.93 * size, length=0.25 * size, pad=0.2 * size, width=size / 12, color=LIGHT.ink
    )
    bar.ax.spines[:].set_visible(False)
    _set_ticks(bar.ax.yaxis, Axis(heat.name), inner.height, 3 * size, size)
