"""The schema of styles and composed figures."""

import re
from enum import IntEnum

from ppigui.drawing.scene import Caption, Dash, Head, Shape
from ppigui.drawing.style import ColumnStyle, ProteinStyle, Style
from ppigui.figures.page import Page, Retouches
from ppigui.project.figures import ComposedFigure, PanelRecipe
from ppigui.project.storage.checks import require
from ppigui.project.storage.codecs import (
    FLAG,
    NUMBER,
    NUMBERS,
    TEXT,
    WORDS,
    Archive,
    Codec,
    list_of,
    map_of,
    record,
)


def _one_of(choices: type[IntEnum]) -> Codec:
    return Codec(lambda choice, _: choice.name.lower(), lambda stored, _: choices[stored.upper()])


def _colour(stored: str, _: Archive) -> str:
    require(bool(re.fullmatch("#[0-9A-Fa-f]{6}", stored)))
    return stored


COLOUR = Codec(TEXT.encode, _colour)
CAPTION = record(Caption, text=TEXT, x=NUMBER, y=NUMBER, size=NUMBER, align=TEXT, bold=FLAG, upright=FLAG)
COLUMN_STYLE = record(
    ColumnStyle,
    palette=TEXT,
    low=NUMBER,
    high=NUMBER,
    midpoint=NUMBER,
    logarithmic=FLAG,
    colours=map_of(COLOUR),
    dashes=map_of(_one_of(Dash)),
    heads=map_of(_one_of(Head)),
)
PROTEIN_STYLE = record(
    ProteinStyle,
    colour=COLOUR,
    scale=NUMBER,
    shape=_one_of(Shape),
    label=TEXT,
    pinned=FLAG,
    label_offset=NUMBERS,
)
STYLE = record(
    Style,
    colour_by=TEXT,
    size_by=TEXT,
    shape_by=TEXT,
    label_by=TEXT,
    edge_colour_by=TEXT,
    edge_width_by=TEXT,
    dash_by=TEXT,
    arrow_by=TEXT,
    protein_scale=NUMBER,
    edge_strength=NUMBER,
    outlines=FLAG,
    legend=FLAG,
    virtual=FLAG,
    collapsed=FLAG,
    layout=TEXT,
    seed=NUMBER,
    columns=map_of(COLUMN_STYLE),
    proteins=map_of(PROTEIN_STYLE),
    captions=list_of(CAPTION),
)

PAGE = record(
    Page,
    width_mm=NUMBER,
    height_mm=NUMBER,
    columns=NUMBER,
    dpi=NUMBER,
    font=TEXT,
    font_size=NUMBER,
    transparent=FLAG,
    inferred=FLAG,
)
RETOUCHES = record(Retouches, title=TEXT, label_offsets=map_of(NUMBERS), captions=list_of(CAPTION))
PANEL = record(
    PanelRecipe,
    kind=TEXT,
    network=TEXT.at("dataset_id"),
    tab=TEXT,
    name=TEXT,
    part=NUMBER,
    complexes=list_of(WORDS),
    selected=WORDS,
    only=WORDS,
    positions=NUMBERS,
    viewport=NUMBERS,
    retouches=RETOUCHES,
)
FIGURE = record(ComposedFigure, id=TEXT, name=TEXT, page=PAGE, panels=list_of(PANEL))
