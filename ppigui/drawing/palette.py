"""Colours that colour-blind readers can tell apart, and the two schemes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Ints

# Okabe and Ito's palette, with a grey and a violet that show on both backgrounds.
BLUE, ORANGE, GREEN, PINK, SKY, VERMILION, VIOLET, YELLOW, GREY = CATEGORIES = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#CC79A7",
    "#56B4E9",
    "#D55E00",
    "#8064C8",
    "#D6C522",
    "#8C939D",
)
HALO = "#FFC61A"
"""Behind a selected protein."""


@dataclass(frozen=True)
class Scheme:
    paper: str
    ink: str
    faint_ink: str
    line: str


LIGHT = Scheme(paper="#FFFFFF", ink="#1C2430", faint_ink="#5D6776", line="#D9DEE5")
DARK = Scheme(paper="#1B1F26", ink="#E6EAF0", faint_ink="#9BA5B4", line="#39414D")


def rgba(colours: Sequence[str], alpha: float = 1.0) -> Ints:
    """ "#RRGGBB" colours as rows of four bytes."""
    rows = [[*bytes.fromhex(colour[1:]), round(255 * alpha)] for colour in colours]
    return np.array(rows, np.uint8).reshape(-1, 4)


def title_colour(colour: str, opacity: float, scheme: Scheme) -> tuple[float, float, float, float]:
    """Of an outline's name: halfway to the ink, and fading with the outline. Channels go from 0 to 1."""
    red, green, blue, _ = (rgba([colour, scheme.ink]).mean(axis=0) / 255).tolist()
    return red, green, blue, min(0.4 + 5 * opacity, 1)
