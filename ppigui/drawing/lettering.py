"""The words on a scene, as `typesetting` sets them and the painters draw them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Floats
from ppigui.drawing.scene import Caption, Outline

LINE, BASELINE = 1.17, 0.93
"""The height of a line of text, and its baseline below its top, in font sizes."""
MOST_LABELS = 500


@dataclass(frozen=True)
class Typeface:
    width: Callable[[str, bool], float]
    """Of a text, bold or not, at size 1."""
    size: float
    smallest: float | None = None
    """If given, labels may shrink this far, and nodes may move, so that every one is named."""


@dataclass(frozen=True)
class Words:
    """Lines of text, centred in a box."""

    text: str
    box: tuple[float, float, float, float]
    size: float
    bold: bool = False
    node: int = -1
    leader: tuple[float, float, float, float] | None = None
    """The two ends of a line from the node to a label that is not beside it."""
    outline: Outline | None = None
    upright: bool = False

    def holds(self, x: float, y: float) -> bool:
        return self.box[0] <= x <= self.box[2] and self.box[1] <= y <= self.box[3]

    def lines(self, width: Callable[[str, bool], float]) -> list[tuple[float, float, str]]:
        """The start of each line's baseline, and its text."""
        left, top, right, bottom = self.box
        if self.upright:
            return [(left + BASELINE * self.size, bottom, self.text)]
        return [
            (
                (left + right - width(line, self.bold) * self.size) / 2,
                top + (number * LINE + BASELINE) * self.size,
                line,
            )
            for number, line in enumerate(self.text.split("\n"))
        ]


@dataclass(frozen=True, eq=False)
class Lettering:
    """A scene as it is to be painted, in the painter's unit."""

    centres: Floats
    polygons: list[Floats]
    """One for each outline."""
    labels: list[Words]
    titles: list[Words]
    captions: list[Words]
    left_out: int
    """Proteins in view that have no label."""
    point: float

    @property
    def words(self) -> list[Words]:
        return [*self.titles, *self.labels, *self.captions]

    def offset_of(self, label: Words, shift: tuple[float, float]) -> tuple[float, float]:
        """In points, from its node to its middle once it has been dragged so far."""
        x, y = (
            (np.reshape(label.box, (2, 2)).mean(axis=0) + shift - self.centres[label.node]) / self.point
        ).tolist()
        return x, y

    @property
    def away(self) -> list[Words]:
        """Those at the end of a line."""
        return [each for each in self.words if each.leader]


def caption_words(caption: Caption, at: Floats, width: Callable[[str, bool], float], size: float) -> Words:
    (length, height), (x, y) = (
        (text_extents(width, [caption.text], [caption.bold])[0] * size).tolist(),
        at.tolist(),
    )
    before = length * {"left": 0, "centre": 0.5, "right": 1}[caption.align]
    if caption.upright:
        box = (x - height / 2, y + before - length, x + height / 2, y + before)
    else:
        box = (x - before, y - height / 2, x - before + length, y + height / 2)
    return Words(caption.text, box, size, caption.bold, upright=caption.upright)


def text_extents(width: Callable[[str, bool], float], texts: list[str], bold: list[bool]) -> Floats:
    """Widths and heights at size 1."""
    blocks = zip((text.split("\n") for text in texts), bold, strict=True)
    shapes = [(max(width(line, heavy) for line in lines), LINE * len(lines)) for lines, heavy in blocks]
    return np.reshape(shapes, (-1, 2))
