"""A matplotlib figure to draw on in points, from the top left. Text stays text, whatever it holds."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, IdentityTransform, TransformedBbox

from ppigui.core.arrays import Floats, Ints
from ppigui.drawing.palette import LIGHT
from ppigui.drawing.scene import Shape
from ppigui.drawing.shapes import CORNERS, RING_STROKE
from ppigui.figures.page import Box

AT_ONCE = 500
"""matplotlib holds the GIL while it draws one collection, so large ones go in parts."""
_MEASURED_AT = 100
_SIZE_STEP = 0.03


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool, families: tuple[str, ...]) -> float:
    font = FontProperties(family=list(families), weight="bold" if bold else "normal", size=_MEASURED_AT)
    beside, alone = (
        text_to_path.get_text_width_height_descent(s, font, False)[0] for s in (f"|{letter}|", "||")
    )
    return (beside - alone) / _MEASURED_AT


def _advances(text: str, bold: bool) -> list[float]:
    families = tuple(rcParams["font.family"])
    return [_advance(letter, bold, families) for letter in text]


def text_width(text: str, size: float, bold: bool = False) -> float:
    """Without kerning, which only ever makes it a little narrower."""
    return size * sum(_advances(text, bold))


def shortened(text: str, size: float, width: float, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width:
        return text
    ends = np.cumsum(_advances(text, bold)) * size
    return text[: np.searchsorted(ends, width - text_width("…", size, bold))] + "…"


def wrapped(text: str, size: float, width: float, bold: bool = False, most: int = 3) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or text_width(f"{lines[-1]} {word}", size, bold) <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [shortened(line, size, width, bold) for line in lines]


@cache
def _marker(shape: int) -> Path:
    if shape not in CORNERS:
        return Path.circle(radius=0.5 * (1 - RING_STROKE * (shape == Shape.RING)))
    corners = CORNERS[shape] * (1, -1)
    return Path(np.concatenate([corners, corners[:1]]), closed=True)


class PageCanvas:
    def __init__(self, width: float, height: float, font_size: float, dpi: float) -> None:
        self.figure = Figure(figsize=(width / 72, height / 72), dpi=dpi)
        self.width, self.height, self.font_size, self.dpi = width, height, font_size, dpi
        self.points = Affine2D().scale(1 / width, -1 / height).translate(0, 1) + self.figure.transFigure
        self._layer = 0

    def add(self, artist: Artist, clip: Box | None = None) -> None:
        """Above all that is already there."""
        self._layer += 1
        artist.set_zorder(self._layer)
        self.figure.add_artist(artist)
        if clip:
            artist.set_clip_box(self.placed(clip))

    def placed(self, box: Box) -> TransformedBbox:
        return TransformedBbox(Bbox.from_bounds(*self.fractions(box)), self.figure.transFigure)

    def fractions(self, box: Box) -> tuple[float, float, float, float]:
        """Left, bottom, width and height, as shares of the page."""
        return (
            box.left / self.width,
            1 - box.bottom / self.height,
            box.width / self.width,
            box.height / self.height,
        )

    def axes(self, box: Box) -> Axes:
        return self.figure.add_axes(self.fractions(box))

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        size: float,
        colour: Any = LIGHT.ink,
        *,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        weight = "bold" if bold else "normal"
        words = Text(x, baseline, text, color=colour, fontsize=size, fontweight=weight, transform=self.points)
        if upright:
            words.set(rotation=90, rotation_mode="anchor")
        self.add(words)

    def picture(self, pixels: Ints, box: Box) -> None:
        """Rows of RGBA bytes, stretched over the box. A vector file holds them as they are."""
        self._layer += 1
        axes = self.axes(box)
        axes.set_zorder(self._layer)
        axes.set_axis_off()
        axes.imshow(pixels, aspect="auto", interpolation="none")

    def nodes(
        self, centres: Floats, sizes: Floats, shapes: Ints, colours: Floats, clip: Box | None = None
    ) -> None:
        """`colours` are rows of red, green, blue and alpha from 0 to 1."""
        # Nodes of one size share one outline in a vector file, which makes it a third as large.
        # The largest go first, so that they hide no small node and a halo lies behind its node.
        sizes = np.exp(np.round(np.log(sizes) / _SIZE_STEP) * _SIZE_STEP)
        for size, shape in sorted(set(zip(sizes.tolist(), shapes.tolist(), strict=True)), reverse=True):
            alike = np.flatnonzero((sizes == size) & (shapes == shape))
            for start in range(0, len(alike), AT_ONCE):
                part = alike[start : start + AT_ONCE]
                self._markers(centres[part], size, shape, colours[part], clip)

    def _markers(self, centres: Floats, size: float, shape: int, colours: Floats, clip: Box | None) -> None:
        paper = np.ones_like(colours)
        paper[:, 3] = colours[:, 3]
        is_ring = shape == Shape.RING
        markers = PathCollection(
            [_marker(shape)],
            [size**2],
            offsets=centres,
            offset_transform=self.points,
            transform=IdentityTransform(),
            facecolors=paper if is_ring else colours,
            edgecolors=colours if is_ring else paper,
            linewidths=size * RING_STROKE if is_ring else size / 16 * (size > 2.5),
        )
        self.add(markers, clip)
