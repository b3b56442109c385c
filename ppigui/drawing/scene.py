"""A drawing of proteins and their links, described once for the screen and for files.

Positions are in any unit, with y growing downward, and the painter fits them to its area. Sizes and
widths are in points. Text and background colours are the painter's, so one scene suits every scheme.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.drawing.palette import GREY

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Shape(IntEnum):
    CIRCLE = 0
    SQUARE = 1
    DIAMOND = 2
    TRIANGLE = 3
    HEXAGON = 4
    STAR = 5
    RING = 6
    """Hollow, for a protein that has no value."""


class Dash(IntEnum):
    """Measured links are solid, inferred ones dashed, and those known from elsewhere dotted."""

    SOLID = 0
    DASHED = 1
    DOTTED = 2
    DASHDOT = 3
    LONG = 4


class Head(IntEnum):
    NONE = 0
    ARROW = 1
    BAR = 2


@dataclass(frozen=True, eq=False)
class Nodes:
    positions: Floats
    colours: Ints
    """(N, 4) bytes: red, green, blue, alpha."""
    sizes: Floats
    """Diameters."""
    shapes: Ints
    labels: tuple[str, ...]
    """ "" for none. Where not all fit, pinned, bold and then larger nodes come first."""
    bold: Bools | None = None
    names: tuple[str, ...] = ()
    """What every node is, where `labels` leaves some out."""
    pinned: Bools | None = None
    """Always named, at the end of a line if there is no room beside the node."""
    haloed: Bools | None = None
    label_offsets: Floats | None = None
    """(N, 2) points from a node to the middle of a label that the user has dragged, and NaN for the rest."""


@dataclass(frozen=True, eq=False)
class Links:
    ends: Ints
    """(E, 2) places in the nodes."""
    colours: Ints
    widths: Floats
    dashes: Ints
    """A `Dash` for each link."""
    shifts: Floats | None = None
    """Sideways, in points, for parallel strands between the same two nodes."""
    heads: Ints | None = None
    """(E, 2): the `Head` at each end."""


@dataclass(frozen=True, eq=False)
class Outline:
    """A translucent, named region behind some nodes."""

    points: Floats
    """The corners of a closed polygon, in the unit of the positions."""
    colour: str
    name: str = ""
    opacity: float = 0.16
    members: Ints | None = None
    """The nodes that it follows, if they are moved to make room for their labels."""


@dataclass(frozen=True)
class Caption:
    """Text that stands exactly where it is put. `y` is its vertical middle."""

    text: str
    x: float
    y: float
    size: float | None = None
    """In points. None is the painter's font size."""
    align: Literal["left", "centre", "right"] = "left"
    bold: bool = False
    upright: bool = False
    """Turned to read upward."""


@dataclass(frozen=True)
class Key:
    """One entry of a legend: a node if it has a shape, otherwise a line."""

    text: str
    colour: str
    shape: Shape | None = None
    dash: Dash = Dash.SOLID
    size: float | None = None
    """The node's diameter or the line's width, where that is what the entry explains."""
    head: Head = Head.NONE


INTERACTION_KEY = Key("Interaction", GREY)


@dataclass(frozen=True)
class Ramp:
    """A legend's colour bar, through evenly spaced colours."""

    title: str
    colours: tuple[str, ...]
    low: float
    high: float
    logarithmic: bool = False
    clipped: tuple[bool, bool] = (False, False)
    """Whether any value lies below `low`, and above `high`."""

    @property
    def words(self) -> tuple[str, str]:
        """What stands before the bar, and after it."""
        low, high = "≤ " * self.clipped[0] + brief(self.low), "≥ " * self.clipped[1] + brief(self.high)
        return f"{self.title}{' (log scale)' * self.logarithmic}  {low}", high


@dataclass(frozen=True, eq=False)
class Scene:
    nodes: Nodes
    links: Links
    outlines: tuple[Outline, ...] = ()
    legend: tuple[Key | Ramp, ...] = ()
    title: str = ""
    window: tuple[float, float, float, float] | None = None
    """Left, top, right and bottom of the part to show, if not all."""
    captions: tuple[Caption, ...] = ()
    labels_withheld: int = 0
    """Proteins in view that were given no label, because so many could never fit."""

    def without_inferred(self) -> "Scene":
        kept = self.links.dashes != Dash.DASHED
        links = Links(*(None if each is None else each[kept] for each in vars(self.links).values()))  # type: ignore[arg-type]
        legend = (each for each in self.legend if isinstance(each, Ramp) or each.dash != Dash.DASHED)
        return replace(self, links=links, legend=tuple(legend))


def brief(value: float) -> str:
    digits, _, power = (f"{value:,.0f}" if 100 <= abs(value) < 1e7 else f"{value:.3g}").partition("e")
    return digits.replace("-", "−") + (f"×10{str(int(power)).translate(_RAISED)}" if power else "")
