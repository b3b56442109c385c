"""Charts with a row for each complex: a grid of marks, and marks along an axis."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.drawing.palette import GREY, rgba
from ppigui.drawing.scene import Key, Ramp, Shape
from ppigui.figures.experiments.sketch import LEADING, Chart, Room, Sketch

_PITCH = 1.7
"""Of rows and columns, in font sizes."""
MARK = 0.9 * _PITCH
"""The diameter of a mark of size 1."""


class Mark(NamedTuple):
    line: int
    place: float
    """A column's number, or a value on the axis."""
    size: float
    colour: Ints
    shape: Shape
    tip: str
    row: int
    """In the findings' table."""
    note: str = ""
    """Written beside it."""


def _name_rows(
    sketch: Sketch, room: Room, names: Sequence[str], top: float, rest: float
) -> tuple[float, Floats, float]:
    """Wrapped to leave `rest` free. Returns where they end, each row's middle, and the bottom."""
    size = room.font_size
    wrapped = [room.wrapped(name, max(room.width - rest, 12 * size)) for name in names]
    right = room.widest([line for lines in wrapped for line in lines]) + 0.2 * size
    heights = np.array([(_PITCH + LEADING * (len(lines) - 1)) * size for lines in wrapped])
    middles = top + np.cumsum(heights) - heights / 2
    for lines, middle in zip(wrapped, middles.tolist(), strict=True):
        sketch.write(lines, right, middle, "right")
    return right + 0.6 * size, middles, top + heights.sum()


def _draw_mark(sketch: Sketch, mark: Mark, x: float, y: float) -> None:
    diameter = mark.size * MARK * sketch.font_size
    sketch.dot(x, y, diameter, mark.colour, mark.shape, mark.tip, mark.row)
    if mark.note:
        sketch.write(mark.note, x + diameter / 2 + 0.25 * sketch.font_size, y)


def grid_chart(
    title: str,
    names: Sequence[str],
    columns: Sequence[str],
    marks: Sequence[Mark],
    legend: Sequence[Key | Ramp],
    room: Room,
) -> Chart:
    """A dot plot or a heat map. It is wider than the room only if the columns cannot fit."""
    size, sketch = room.font_size, Sketch(room.font_size)
    top = room.widest(columns) + 0.6 * size
    least = _PITCH * size + room.widest([mark.note for mark in marks])
    left, middles, bottom = _name_rows(sketch, room, names, top, least * len(columns) + size)
    pitch = float(np.clip((room.width - left) / max(len(columns), 1), least, max(least, 2.6 * size)))
    across = left + _PITCH * size / 2 + pitch * np.arange(len(columns))
    right = left + pitch * len(columns)
    for column, x in zip(columns, across.tolist(), strict=True):
        sketch.write(column, x, top - 0.4 * size, upright=True)
        sketch.rule((x, top), (x, bottom))
    for middle in middles.tolist():
        sketch.rule((left, middle), (right, middle))
    for mark in marks:
        _draw_mark(sketch, mark, across[int(mark.place)], middles[mark.line])
    return sketch.finish(max(right, room.width), bottom + 0.3 * size, title, legend)


def axis_chart(
    title: str,
    names: Sequence[str],
    remarks: Sequence[str],
    axis: str,
    baseline: float,
    marks: Sequence[Mark],
    legend: Sequence[Key | Ramp],
    room: Room,
) -> Chart:
    """Marks along a level axis with a line at `baseline`, and a remark at the end of each row."""
    size, sketch = room.font_size, Sketch(room.font_size)
    remarked = room.widest(remarks) + 1.5 * size
    left, middles, bottom = _name_rows(sketch, room, names, 0, max(0.55 * room.width, remarked + 14 * size))
    right = max(room.width - remarked, left + 9 * size)
    places = [baseline, *(mark.place for mark in marks)]
    ticks = _ticks(min(places), max(places), int((right - left) / (3 * size)))
    low, high = min(ticks[0], *places), max(ticks[-1], *places)
    scale = (right - left - 2 * size) / (high - low)
    for mark in marks:
        if mark.note and mark.place > low:  # The note must end before the remarks begin.
            free = right - left - 1.5 * size - room.widest([mark.note])
            scale = min(scale, max(free, 4 * size) / (mark.place - low))

    def across(value: float) -> float:
        return left + size + (value - low) * scale

    grey = rgba([GREY])[0]
    for middle, remark in zip(middles.tolist(), remarks, strict=True):
        sketch.rule((left, middle), (right, middle))
        sketch.write(remark, right + 0.8 * size, middle)
    sketch.rule((across(baseline), 0), (across(baseline), bottom), grey, 0.6)
    sketch.rule((left, bottom), (right, bottom), grey, 0.6)
    for tick in ticks:
        sketch.rule((across(tick), bottom), (across(tick), bottom + 0.35 * size), grey, 0.6)
        sketch.write(f"{tick:g}".replace("-", "−"), across(tick), bottom + 1.1 * size, "centre")
    sketch.write(axis, (left + right) / 2, bottom + 2.5 * size, "centre")
    for mark in marks:
        _draw_mark(sketch, mark, across(mark.place), middles[mark.line])
    width = max(room.width, right + size + room.widest(remarks))
    return sketch.finish(width, bottom + 3.3 * size, title, legend)


def _ticks(low: float, high: float, most: int) -> list[float]:
    """Two or more round numbers, within the span if it allows."""
    rough = ((high - low) or 1) / max(most, 2)
    power = 10 ** np.floor(np.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first, last = int(np.ceil(low / step)), int(np.floor(high / step))
    return [round(float(step * count), 12) + 0 for count in range(min(first, last), max(last, first + 1) + 1)]
