"""A figure's legend: entries that flow from left to right."""

from collections.abc import Sequence

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from ppigui.drawing.framing import head_corners
from ppigui.drawing.scene import Key, Ramp, Shape
from ppigui.drawing.shapes import DASH_PATTERNS
from ppigui.figures.page import Box
from ppigui.figures.page_canvas import PageCanvas, shortened, text_width
from ppigui.figures.plot import DASHES, LegendEntry

Entry = Key | Ramp | LegendEntry
# In font sizes.
_SAMPLE, _RAMP, _GAP, _LINE = 2.3, 6.0, 1.1, 1.45


def dash_style(dash: str) -> str | tuple[float, Sequence[float]]:
    return (0, DASHES[dash]) if dash in DASHES else "solid"


def line_style(dash: int) -> str | tuple[float, Sequence[float]]:
    return (0, DASH_PATTERNS[dash]) if dash else "solid"


class LegendLayout:
    def __init__(self, entries: Sequence[Entry], width: float, font_size: float, heading: str = "") -> None:
        self._size = size = font_size * 0.93
        self._placed: list[tuple[Entry, str, float, float]] = []
        self._heading = heading
        left, top = text_width(heading, size, True) + _GAP * size * bool(heading), 0.0
        for entry in entries:
            if isinstance(entry, Ramp):
                words = entry.words[0]
                rest = (_RAMP + 0.8) * size + text_width(entry.words[1], size)
            else:
                words, rest = entry.text if isinstance(entry, Key) else entry.name, _SAMPLE * size
            words = shortened(words, size, width - rest)
            wide = text_width(words, size) + rest
            if left and left + wide > width:
                left, top = 0, top + _LINE * size
            self._placed.append((entry, words, left, top))
            left += wide + _GAP * size
        self.height = top + (_LINE + 0.3) * size if entries else 0

    def draw(self, canvas: PageCanvas, left: float, top: float) -> None:
        size = self._size
        if self._heading:
            canvas.text(left, top + (_LINE / 2 + 0.66) * size, self._heading, size, bold=True)
        for entry, words, across, down in self._placed:
            x, middle = left + across, top + down + (_LINE / 2 + 0.3) * size
            baseline = middle + 0.36 * size
            if isinstance(entry, Ramp):
                canvas.text(x, baseline, words, size)
                bar = Box(
                    x + text_width(words, size) + 0.4 * size, middle - 0.35 * size, _RAMP * size, 0.7 * size
                )
                _draw_ramp(canvas, entry, bar)
                canvas.text(bar.left + bar.width + 0.4 * size, baseline, entry.words[1], size)
            else:
                _draw_sample(canvas, entry, Box(x, middle - size / 2, (_SAMPLE - 0.4) * size, size))
                canvas.text(x + _SAMPLE * size, baseline, words, size)


def _draw_ramp(canvas: PageCanvas, ramp: Ramp, bar: Box) -> None:
    steps = np.linspace(0, 1, 40, endpoint=False)
    right = bar.left + bar.width
    # Each slice runs to the end and is covered by the next, so that no seam shows.
    slices = [
        [(x, bar.top), (right, bar.top), (right, bar.bottom), (x, bar.bottom)]
        for x in bar.left + steps * bar.width
    ]
    colours = LinearSegmentedColormap.from_list("", ramp.colours)(steps)
    canvas.add(PolyCollection(slices, facecolors=colours, linewidths=0, transform=canvas.points))


def _draw_sample(canvas: PageCanvas, entry: Key | LegendEntry, box: Box) -> None:
    size, x, y = box.height, box.left + box.width / 2, box.top + box.height / 2
    if isinstance(entry, Key):
        shape, dash, given = entry.shape, line_style(entry.dash), entry.size
        if entry.head:
            tip, tail = np.array([[[box.left + box.width, y]], [[x, y]]])
            corners = head_corners(np.array([entry.head]), tip, tail, np.array([0.8 * size]))
            canvas.add(PolyCollection(list(corners), facecolors=entry.colour, lw=0, transform=canvas.points))
    elif entry.is_bar:
        canvas.add(
            Rectangle((x - size / 2, box.top), size, size, color=entry.colour, lw=0, transform=canvas.points)
        )
        return
    else:
        shape, dash, given = None if entry.dash else Shape.CIRCLE, dash_style(entry.dash), None
    if shape is None:
        line = Line2D([box.left, box.left + box.width], [y, y], color=entry.colour, transform=canvas.points)
        line.set(linewidth=given or size / 6.5, linestyle=dash, solid_capstyle="butt")
        canvas.add(line)
    else:
        diameter = min(given or 0.9 * size, _LINE * size)
        canvas.nodes(np.array([[x, y]]), np.array([diameter]), np.array([shape]), to_rgba_array(entry.colour))
