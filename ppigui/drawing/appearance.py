"""How each protein and interaction looks under a style and a selection, at any zoom."""

from dataclasses import dataclass, field, replace

import numpy as np

from ppigui.core.arrays import Bools, Column, Floats, Ints
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.drawing.mapping import Legend, colours_of, dashes_of, heads_of, magnitudes_of, shapes_of, texts_of
from ppigui.drawing.marks import SOURCE_KEYS, ProteinMarks, protein_marks
from ppigui.drawing.network_data import NetworkData, is_numeric
from ppigui.drawing.outlines import COLOURS
from ppigui.drawing.palette import BLUE, GREY, ORANGE, PINK, rgba
from ppigui.drawing.placement import Placement
from ppigui.drawing.scene import INTERACTION_KEY, Dash, Head, Key, Nodes, Shape
from ppigui.drawing.style import COMPLEX, DIRECTION, Style

FADED = 0.3
"""The share of its opacity that is left to whatever has nothing to do with the selection."""


@dataclass(frozen=True, eq=False)
class Focus:
    """The selected proteins and complexes."""

    proteins: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    complexes: Ints = field(default_factory=lambda: np.zeros(0, np.int64))


@dataclass(frozen=True, eq=False)
class ProteinAppearance:
    colours: Ints
    sizes: Floats
    """About 1 for the largest."""
    shapes: Ints
    labels: Column
    marks: ProteinMarks
    selected: Bools
    """Selected, or in a selected complex."""
    faded: Bools
    legend: Legend
    size_keys: list[tuple[str, float]]


@dataclass(frozen=True, eq=False)
class LinkAppearance:
    ends: Ints
    colours: Ints
    widths: Floats
    """About 1 for a plain link."""
    dashes: Ints
    lengths: Floats
    """In the unit of the positions."""
    weights: Floats
    """Each link's claim on the ink that a picture can bear."""
    forward: Bools
    """Those of the selection, which have ink of their own."""
    coloured: bool
    """Whether they carry a column, so that the links deserve more ink."""
    legend: Legend
    heads: Ints | None


def protein_appearance(placement: Placement, style: Style, focus: Focus) -> ProteinAppearance:
    data = placement.data
    network, count = data.network, data.network.protein_count
    # Where colour says nothing about proteins, it must not compete with that of the edges.
    plain = GREY if style.virtual or style.edge_colour_by in data.edge_titles else BLUE
    marks = protein_marks(data, style)
    colours, legend = rgba([plain]).repeat(count, axis=0), list(marks.legend)
    sizes, shapes, size_keys = np.full(count, 0.85), np.zeros(count, int), []
    if style.colour_by == COMPLEX and len(data.members):
        palette = np.concatenate([rgba(COLOURS)[placement.regions.colours], rgba([GREY], 0.5)])
        colours = palette[_homes(placement, focus)]
        legend += [Key("In a complex (any colour)", BLUE, Shape.CIRCLE), Key("In none", GREY, Shape.CIRCLE)]
    if (column := data.protein_column(style.shape_by)) is not None:
        shapes, keys = shapes_of(style.shape_by, column)
        legend += keys
    if (column := data.protein_column(style.size_by)) is not None and is_numeric(column):
        magnitudes, ends = magnitudes_of(column)
        sizes = 0.55 + 0.6 * magnitudes
        size_keys = [(f"{style.size_by} {words}", 0.55 + 0.6 * end) for words, end in ends]
    column = data.protein_column(style.label_by)
    labels = np.full(count, "", object) if column is None else texts_of(column)

    selected = _marked(count, focus.proteins) | _marked(count, data.members.take(focus.complexes).indices)
    near = selected | _marked(count, network.neighbours.take(focus.proteins).indices)
    faded = ~near & (selected & placement.shown).any()
    nodes = marks.applied(Nodes(placement.positions, colours, sizes, shapes, tuple(labels)), np.arange(count))
    nodes.colours[:, 3] = np.where(faded, nodes.colours[:, 3] * FADED, nodes.colours[:, 3])
    return ProteinAppearance(
        colours=nodes.colours,
        sizes=nodes.sizes,
        shapes=nodes.shapes,
        labels=np.array(nodes.labels, object),
        marks=marks,
        selected=selected,
        faded=faded,
        legend=legend,
        size_keys=size_keys,
    )


def link_appearance(placement: Placement, style: Style, focus: Focus, progress: Progress) -> LinkAppearance:
    data = placement.data
    network, count = data.network, data.network.protein_count
    ends = network.edges
    colours = rgba([GREY]).repeat(len(ends), axis=0)
    widths: Floats = np.ones(len(ends), np.float32)
    legend: Legend = []
    emphasis: Floats = np.ones(len(ends), np.float32)
    coloured = False
    virtual = data.complexes.virtual_edges if style.virtual and data.complexes is not None else None
    if virtual is None and style.edge_colour_by == COMPLEX and len(data.members):
        first, second = _homes(placement, focus).astype(np.int32).take(ends.T)
        inner = np.flatnonzero((first == second) & (first >= 0))
        emphasis[inner] = 2
        if style.colour_by == COMPLEX or style.colour_by not in data.protein_titles:
            colours[inner] = rgba(COLOURS)[placement.regions.colours[first[inner]]]
    elif virtual is None and (column := data.edge_column(style.edge_colour_by, progress)) is not None:
        (colours, legend), coloured = (
            colours_of(style.edge_colour_by, column, None, style.of_column(style.edge_colour_by)),
            True,
        )
        emphasis = colours[:, 3] / np.float32(255)
    if (column := data.edge_column(style.edge_width_by, progress)) is not None and is_numeric(column):
        magnitudes, keys = magnitudes_of(column)
        widths = (0.4 + 2.6 * magnitudes).astype(np.float32)
        legend += [Key(f"{style.edge_width_by} {words}", GREY, size=0.4 + 2.6 * end) for words, end in keys]
    dashes, heads, keys_of_lines = _dashes_and_heads(data, style, progress)
    legend += keys_of_lines
    if set(legend) <= set(SOURCE_KEYS):
        legend = [INTERACTION_KEY, *legend] if virtual is None else legend
    if virtual is not None:
        ends, colours, widths, keys_of_kinds = _with_virtual(network, virtual, widths)
        legend, emphasis, coloured = keys_of_kinds + legend, np.ones(len(ends), np.float32), True
        added = len(ends) - network.edge_count
        dashes = np.pad(dashes, (0, added), constant_values=Dash.DASHED)
        heads = None if heads is None else np.pad(heads, ((0, added), (0, 0)))
    progress.check()

    u, v = ends.T.astype(np.intp, order="C")
    places = (placement.positions[:, 0] + 1j * placement.positions[:, 1]).astype(np.complex64)
    lengths = np.abs(places.take(u) - places.take(v))
    degrees = np.maximum(network.degrees, 1).astype(np.float32)
    # Long links and those between hubs are what makes a hairball, so they get the least ink.
    weights = emphasis / np.sqrt(np.minimum(degrees.take(u), degrees.take(v)))
    weights /= 1 + lengths / np.float32((40 if coloured else 16) * placement.spacing)
    weights[np.flatnonzero(data.source_dashes)] *= 2  # Gaps take half of their ink.
    picked = _marked(count, focus.proteins)
    inside = _marked(count, data.members.take(focus.complexes).indices)
    forward = picked.take(u) | picked.take(v) | (inside.take(u) & inside.take(v))
    weights[forward] = 1
    arrays = (ends, colours, widths, dashes, lengths, weights, forward)
    if not placement.shown.all():
        kept = np.flatnonzero(placement.shown.take(u) & placement.shown.take(v))
        arrays = tuple(each.take(kept, axis=0) for each in arrays)  # type: ignore[assignment]
        heads = None if heads is None else heads[kept]
    styled = coloured or heads is not None or style.dash_by in data.edge_titles
    return LinkAppearance(*arrays, styled, legend, heads)


def _dashes_and_heads(
    data: NetworkData, style: Style, progress: Progress
) -> tuple[Ints, Ints | None, Legend]:
    """Interactions from elsewhere keep their own dash. Heads point the way that the file's rows went."""
    sources, directions = data.source_dashes, data.network.directions
    dashes, heads = sources, None
    legend: Legend = []
    if (column := data.edge_column(style.dash_by, progress)) is not None:
        dashes, legend = dashes_of(style.dash_by, column, style.of_column(style.dash_by), taken=sources)
        dashes = np.where(sources, sources, dashes)
    legend += [key for key in SOURCE_KEYS if key.dash in sources]
    if directions is not None and style.arrow_by in (DIRECTION, *data.edge_titles):
        kinds: Ints = np.full(len(directions), Head.ARROW, np.uint8)
        keys: Legend = [Key(DIRECTION, GREY, head=Head.ARROW)]
        if (column := data.edge_column(style.arrow_by, progress)) is not None:
            kinds, keys = heads_of(style.arrow_by, column, style.of_column(style.arrow_by))
        heads = np.column_stack([kinds * (directions >> 1), kinds * (directions & 1)])
        legend += keys
    return dashes, heads, _merged(legend)


def _merged(legend: Legend) -> Legend:
    """A value that decides both the dash and the head has one key."""
    keys: dict[str, Key] = {}
    for key in legend:
        assert isinstance(key, Key)
        keys[key.text] = replace(keys[key.text], head=key.head) if key.text in keys else key
    return list(keys.values())


def _with_virtual(network: Network, virtual: Ints, widths: Floats) -> tuple[Ints, Ints, Floats, Legend]:
    """The input's edges, kept or dropped, and after them those that the virtual network adds."""
    found = network.find_edges(virtual[:, 0], virtual[:, 1])
    added = virtual[found < 0]
    kinds = np.repeat([1, 2], [network.edge_count, len(added)])
    kinds[found[found >= 0]] = 0
    widths = np.append(widths, np.ones(len(added), np.float32)) * np.array([1.3, 0.6, 1], np.float32).take(
        kinds
    )
    kept, dropped, _ = np.bincount(kinds, minlength=3).tolist()
    legend: Legend = [
        Key(f"Kept ({kept:,})", BLUE, size=1.6),
        Key(f"Dropped ({dropped:,})", ORANGE, size=0.6),
        Key(f"Added, inferred ({len(added):,})", PINK, dash=Dash.DASHED),
    ]
    return (
        np.concatenate([network.edges, added]),
        rgba([BLUE, ORANGE, PINK]).take(kinds, axis=0),
        widths,
        legend,
    )


def _homes(placement: Placement, focus: Focus) -> Ints:
    """The members of a selected complex take its colour, whatever else they are in."""
    homes = placement.regions.homes.copy()
    chosen = placement.members.take(focus.complexes)
    homes[chosen.indices] = focus.complexes[chosen.owners]
    return homes


def _marked(count: int, places: Ints) -> Bools:
    marks = np.zeros(count, bool)
    marks[places] = True
    return marks
