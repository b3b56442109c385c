"""The page that a figure is set on, and what can stand on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from string import ascii_lowercase

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.drawing.lettering import Lettering, Words
from ppigui.drawing.scene import Caption, Scene
from ppigui.figures.plot import Plot

POINTS_PER_MM = 72 / 25.4
DEFAULT_FONT = "DejaVu Sans"
"""It comes with matplotlib and has Greek, so a figure is the same on every machine."""
TWO_COLUMNS_MM = 183
FIGURE_TYPES = {
    ".pdf": "PDF",
    ".svg": "SVG",
    ".png": "PNG image",
    ".tiff": "TIFF image",
    ".tif": "TIFF image",
}
LIMITS = {
    "width_mm": (30, 1200),
    "height_mm": (20, 1200),
    "dpi": (50, 1200),
    "font_size": (4, 36),
    "columns": (1, 12),
}


@dataclass(frozen=True)
class Fitted:
    """A scene whose sizes and labels depend on its room, which it is given in points."""

    make: Callable[[tuple[float, float], Progress], Scene]


@dataclass(frozen=True)
class Sheet:
    """A scene that has a row to itself, and chooses its height from the row's width and the font size.

    Its window is (0, 0, width, height) in points. If that is more than the room, all of it is scaled down.
    """

    make: Callable[[float, float], Scene]


@dataclass(frozen=True, kw_only=True)
class Retouches:
    """What the user changed on one panel."""

    title: str | None = None
    label_offsets: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """By label: points from its node to its middle."""
    captions: tuple[Caption, ...] = ()
    """At shares of the panel's width and height."""


@dataclass(frozen=True)
class Retouched:
    panel: Plot | Scene | Fitted | Sheet
    retouches: Retouches


Panel = Plot | Scene | Fitted | Sheet | Retouched


@dataclass(frozen=True, kw_only=True)
class Page:
    width_mm: float = 89
    height_mm: float | None = None
    """None makes it as tall as its panels need."""
    dpi: int = 600
    font_size: float = 7
    transparent: bool = False
    font: str = DEFAULT_FONT
    inferred: bool = True
    """Whether to draw inferred links."""
    columns: int | None = None
    """None fits as many panels side by side as stay readable."""

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            if (value := getattr(self, name)) is not None and not low <= value <= high:
                raise InputError(f"{name} must be from {low} to {high}, not {value:g}.")


PRESETS = {
    "One column, 89 mm": Page(),
    "Two columns, 183 mm": Page(width_mm=TWO_COLUMNS_MM),
    "Slide, 16:9": Page(width_mm=338.7, height_mm=190.5, dpi=200, font_size=16),
}


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left + left, self.top + top, self.width - left - right, self.height - top - bottom)


@dataclass(frozen=True)
class DrawnPanel:
    content: Plot | Scene
    body: Box
    lettering: Lettering | None
    captions: list[Words]
    """The user's own. Like the lettering, they are in points from the body's corner."""

    @property
    def left_out(self) -> int:
        return self.lettering.left_out if self.lettering else 0


def panel_letter(place: int) -> str:
    return (panel_letter(place // 26 - 1) if place >= 26 else "") + ascii_lowercase[place % 26]
