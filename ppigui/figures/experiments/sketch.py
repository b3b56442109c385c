"""A chart that lays itself out in points, for a given width and font, and is as tall as it needs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.drawing.palette import GREY, rgba
from ppigui.drawing.scene import Caption, Dash, Key, Links, Nodes, Outline, Ramp, Scene, Shape
from ppigui.figures.page import Sheet

LEADING = 1.25
FAINT = rgba([GREY], 0.3)[0]


class Room(NamedTuple):
    width: float
    font_size: float
    measure: Callable[[str, float, bool], float]
    """The width of a text at a size, plain or bold."""
    smallest_font: float = 5

    def widest(self, texts: Sequence[str], bold: bool = False) -> float:
        return max((self.measure(text, self.font_size, bold) for text in texts), default=0)

    def wrapped(self, text: str, width: float, bold: bool = False) -> list[str]:
        lines = [""]
        for piece in pieces(text):
            if not lines[-1] or self.widest([(lines[-1] + piece).rstrip()], bold) <= width:
                lines[-1] += piece
            else:
                lines.append(piece)
        return [line.rstrip() for line in lines]


def pieces(text: str) -> list[str]:
    """The parts between which a line may break."""
    return re.split(r"(?<=[ :/])|(?<=[a-z]{4}-)", text)


@dataclass(frozen=True, eq=False)
class Chart:
    scene: Scene
    rows: Ints
    """The row of the findings' table that each node belongs to, or -1."""


ChartMaker = Callable[[Room], Chart]


def sheet_of(make: ChartMaker) -> Sheet:
    """The chart as a panel of a figure."""

    def scene(width: float, font_size: float) -> Scene:
        from ppigui.figures.page_canvas import text_width

        return make(Room(width, font_size, text_width)).scene

    return Sheet(scene)


class _Dot(NamedTuple):
    x: float
    y: float
    size: float
    colour: Ints
    shape: Shape
    name: str
    row: int


class _Line(NamedTuple):
    ends: tuple[int, int]
    colour: Ints
    width: float
    dash: Dash


@dataclass
class Sketch:
    font_size: float
    dots: list[_Dot] = field(default_factory=list)
    lines: list[_Line] = field(default_factory=list)
    boxes: list[Outline] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)

    def dot(
        self, x: float, y: float, size: float, colour: Ints, shape: Shape, name: str = "", row: int = -1
    ) -> int:
        self.dots.append(_Dot(x, y, size, colour, shape, name, row))
        return len(self.dots) - 1

    def link(self, first: int, second: int, colour: Ints, width: float, dash: Dash = Dash.SOLID) -> None:
        self.lines.append(_Line((first, second), colour, width, dash))

    def rule(
        self, start: tuple[float, float], end: tuple[float, float], colour: Ints = FAINT, width: float = 0.4
    ) -> None:
        first, second = (self.dot(x, y, 0, colour, Shape.CIRCLE) for x, y in (start, end))
        self.link(first, second, colour, width)

    def box(self, left: float, top: float, right: float, bottom: float, colour: str, opacity: float) -> None:
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        self.boxes.append(Outline(corners, colour, opacity=opacity))

    def write(
        self,
        lines: str | Sequence[str],
        x: float,
        y: float,
        align: Literal["left", "centre", "right"] = "left",
        *,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """`y` is the middle of all the lines."""
        lines = [lines] if isinstance(lines, str) else lines
        for number, line in enumerate(lines):
            below = (number - (len(lines) - 1) / 2) * LEADING * self.font_size
            self.captions.append(Caption(line, x, y + below, self.font_size, align, bold, upright))

    def finish(self, width: float, height: float, title: str, legend: Sequence[Key | Ramp] = ()) -> Chart:
        dots, lines = self.dots, self.lines
        nodes = Nodes(
            positions=np.reshape([(dot.x, dot.y) for dot in dots], (-1, 2)),
            colours=np.array([dot.colour for dot in dots], np.uint8).reshape(-1, 4),
            sizes=np.array([dot.size for dot in dots], float),
            shapes=np.array([dot.shape for dot in dots], int),
            labels=("",) * len(dots),
            names=tuple(dot.name for dot in dots),
        )
        links = Links(
            ends=np.array([line.ends for line in lines], int).reshape(-1, 2),
            colours=np.array([line.colour for line in lines], np.uint8).reshape(-1, 4),
            widths=np.array([line.width for line in lines], float),
            dashes=np.array([line.dash for line in lines], int),
        )
        window = (0, 0, width, height)
        scene = Scene(
            nodes, links, tuple(self.boxes), tuple(legend), title, window, captions=tuple(self.captions)
        )
        return Chart(scene, np.array([dot.row for dot in dots], int))
