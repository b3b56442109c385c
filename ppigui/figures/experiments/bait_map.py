"""The map of a pull-down: each bait amid its preys, all of them named, and grouped by complex."""

from collections.abc import Sequence
from itertools import combinations, cycle, pairwise
from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.drawing.palette import GREEN, GREY, ORANGE, PINK, SKY, VERMILION, VIOLET, rgba
from ppigui.drawing.scene import Dash, Key, Ramp, Shape
from ppigui.figures.experiments.sketch import LEADING, Chart, Room, Sketch, pieces

BAIT_KEY = Key("Bait", VERMILION, Shape.SQUARE)
KNOWN_KEY = Key("Known interaction", GREEN, dash=Dash.DOTTED)
_GROUP_COLOURS = (ORANGE, SKY, PINK, VIOLET)
# In font sizes.
_REACH, _NARROWEST_SIDE, _GAP, _PADDING = 3.9, 10.5, 0.8, 0.3


class Prey(NamedTuple):
    gene: int
    label: str
    colour: Ints
    shape: Shape
    tip: str


class PreyGroup(NamedTuple):
    name: str
    """ "" for preys of no complex."""
    row: int
    preys: Sequence[Prey]


class BaitTile(NamedTuple):
    bait: str
    groups: Sequence[PreyGroup]


def bait_map(
    title: str,
    tiles: Sequence[BaitTile],
    known: set[tuple[int, int]],
    legend: Sequence[Key | Ramp],
    room: Room,
) -> Chart:
    """Tiles fill the shortest column, those with complexes first. `known` pairs of genes ascend."""
    room = room._replace(font_size=max(room.smallest_font, 0.75 * room.font_size))
    size, sketch = room.font_size, Sketch(room.font_size)
    labels = [prey.label for tile in tiles for group in tile.groups for prey in group.preys]
    words = [word for tile in tiles for group in tile.groups for word in pieces(group.name)]
    side = max(room.widest(labels) + (_REACH + 0.8) * size, room.widest(words, True) + 1.7 * size)
    least = max(2 * side, 2 * _NARROWEST_SIDE * size, room.widest([tile.bait for tile in tiles], True))
    columns = int(np.clip(room.width // (least + _GAP * size), 1, max(len(tiles), 1)))
    pitch = max(least + _GAP * size, min(room.width / columns, 1.5 * least))
    half = (pitch - _GAP * size) / 2
    sides = [_two_sides(tile.groups, room, half) for tile in tiles]
    heights = [max(sum(_height(group, room, half) for group in each) for each in pair) for pair in sides]
    bottoms = np.zeros(columns)
    for place in sorted(range(len(tiles)), key=lambda n: (len(tiles[n].groups) == 1, -heights[n])):
        column = int(bottoms.argmin())
        x, top = (column + 0.5) * pitch, bottoms[column]
        sketch.box(x - half, top + 0.2 * size, x + half, top + 1.7 * size, GREY, 0.12)
        sketch.write(tiles[place].bait, x, top + 0.95 * size, "centre", bold=True)
        _draw_tile(
            sketch, room, tiles[place].bait, sides[place], (x, top + 2.1 * size, half, heights[place]), known
        )
        bottoms[column] += heights[place] + (2.1 + _GAP) * size
    any_known = any(line.dash for line in sketch.lines)
    keys = [BAIT_KEY, *legend, Key("Pulled down", GREY), *([KNOWN_KEY] if any_known else [])]
    return sketch.finish(max(room.width, columns * pitch), bottoms.max(), title, keys)


def _name_lines(group: PreyGroup, room: Room, half: float) -> list[str]:
    return room.wrapped(group.name, half - 1.6 * room.font_size, True) if group.name else []


def _height(group: PreyGroup, room: Room, half: float) -> float:
    lines = len(group.preys) + len(_name_lines(group, room, half))
    return (lines * LEADING + 3 * _PADDING * bool(group.name)) * room.font_size


def _two_sides(groups: Sequence[PreyGroup], room: Room, half: float) -> tuple[list[PreyGroup], ...]:
    """The complexes, each on the shorter side, and then the other preys so that both sides are as tall."""
    sides: tuple[list[PreyGroup], ...] = ([], [])
    heights, loose = np.zeros(2), [prey for group in groups if not group.name for prey in group.preys]
    for group in groups:
        if group.name:
            sides[heights.argmin()].append(group)
            heights[heights.argmin()] += _height(group, room, half)
    cut = max(round((len(loose) + (heights[1] - heights[0]) / (LEADING * room.font_size)) / 2), 0)
    return [*sides[0], PreyGroup("", -1, loose[:cut])], [*sides[1], PreyGroup("", -1, loose[cut:])]


def _draw_tile(
    sketch: Sketch,
    room: Room,
    bait: str,
    sides: Sequence[Sequence[PreyGroup]],
    frame: tuple[float, float, float, float],
    known: set[tuple[int, int]],
) -> None:
    """The preys lie on an ellipse, so that lines between them do not run through one another."""
    x, top, half, height = frame
    size, middle, colours = room.font_size, top + height / 2, cycle(_GROUP_COLOURS)
    hub = sketch.dot(x, middle, 1.3 * size, rgba([BAIT_KEY.colour])[0], Shape.SQUARE, bait)
    spoke, dots = rgba([GREY], 0.55)[0], {}
    for sign, groups in zip((-1, 1), sides, strict=True):
        y = middle - sum(_height(group, room, half) for group in groups) / 2
        for group in groups:
            end = y + _height(group, room, half)
            if lines := _name_lines(group, room, half):
                near, far = x + sign * 1.1 * size, x + sign * half
                sketch.box(min(near, far), y, max(near, far), end - _PADDING * size, next(colours), 0.14)
                y += (_PADDING + len(lines) * LEADING) * size
                at = far - sign * _PADDING * size, y - len(lines) * LEADING * size / 2
                sketch.write(lines, *at, "left" if sign < 0 else "right", bold=True)
            for number, prey in enumerate(group.preys):
                level = y + (number + 0.5) * LEADING * size
                bulge = np.sqrt(max(1 - (2 * (level - middle) / height) ** 2, 0))
                reach = (1.7 + (_REACH - 1.7) * bulge) * size
                # Every other member of a complex stands back, which opens the lines among them.
                inward = 0.3 * reach * (bool(lines) and number % 2)
                dot = sketch.dot(
                    x + sign * (reach - inward),
                    level,
                    0.9 * size,
                    prey.colour,
                    prey.shape,
                    prey.tip,
                    group.row,
                )
                sketch.link(hub, dot, spoke, size / 16)
                sketch.write(
                    prey.label, x + sign * (reach + 0.7 * size), level, "right" if sign < 0 else "left"
                )
                dots[prey.gene] = dot
            y = end
    for pair in combinations(sorted(dots), 2) if known else ():
        if pair in known:
            _link_preys(sketch, dots[pair[0]], dots[pair[1]], hub)


def _link_preys(sketch: Sketch, first: int, second: int, hub: int) -> None:
    """Around the bait, if a straight line would seem to end there."""
    size, colour = sketch.font_size, rgba([KNOWN_KEY.colour])[0]
    start, end, bait = (complex(sketch.dots[dot].x, sketch.dots[dot].y) for dot in (first, second, hub))
    along = (end - start) / abs(end - start)
    beside, stops = (bait - start) / along, [first, second]
    if 0 < beside.real < abs(end - start) and abs(beside.imag) < size:
        bend = bait - 1.2j * size * along * (1 if beside.imag > 0 else -1)
        stops.insert(1, sketch.dot(bend.real, bend.imag, 0, colour, Shape.CIRCLE))
    for u, v in pairwise(stops):
        sketch.link(u, v, colour, size / 9, Dash.DOTTED)
