"""What sets single proteins apart in every drawing: a column's colours, baits, and the user's own choices."""

from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.drawing.mapping import Legend, colours_of
from ppigui.drawing.network_data import ADDED_BY_HAND, NetworkData, is_numeric
from ppigui.drawing.palette import GREY, rgba
from ppigui.drawing.scene import Dash, Key, Nodes, Shape
from ppigui.drawing.style import COMPLEX, ProteinStyle, Style

BAIT_KEY = Key("Bait", GREY, Shape.SQUARE)
SOURCE_KEYS = (
    Key("Known interaction", GREY, dash=Dash.DOTTED),
    Key(ADDED_BY_HAND, GREY, dash=Dash.DASHDOT),
)


@dataclass(frozen=True, eq=False)
class ProteinMarks:
    """Each array has a row for every protein of the network."""

    colours: Ints | None
    """None unless a column decides them."""
    hollow: Bools
    baits: Bools
    bold: Bools
    """Baits and disease genes."""
    pinned: Bools
    label_offsets: Floats | None
    own: dict[int, ProteinStyle]
    legend: Legend

    def applied(self, nodes: Nodes, proteins: Ints) -> Nodes:
        """To nodes that are these ascending proteins."""
        colours = nodes.colours.copy() if self.colours is None else self.colours[proteins]
        shapes = np.where(self.hollow[proteins], Shape.RING, nodes.shapes)
        shapes[self.baits[proteins]] = Shape.SQUARE
        sizes, labels = nodes.sizes * np.where(self.baits[proteins], 1.3, 1), list(nodes.labels)
        for node in np.flatnonzero(np.isin(proteins, list(self.own))).tolist():
            own = self.own[int(proteins[node])]
            if own.colour:
                colours[node] = rgba([own.colour])
            shapes[node] = shapes[node] if own.shape is None else own.shape
            sizes[node] *= own.scale or 1
            labels[node] = own.label or labels[node]
        bold = self.bold[proteins] | (False if nodes.bold is None else nodes.bold)
        return replace(
            nodes,
            colours=colours,
            shapes=shapes,
            sizes=sizes,
            labels=tuple(labels),
            bold=bold,
            pinned=bold | self.pinned[proteins],
        )


def protein_marks(data: NetworkData, style: Style) -> ProteinMarks:
    count, title = data.network.protein_count, style.colour_by
    colours, hollow = None, np.zeros(count, bool)
    legend: Legend = []
    if title != COMPLEX and (column := data.protein_column(title)) is not None:
        colours, legend = colours_of(title, column, Shape.CIRCLE, style.of_column(title))
        if is_numeric(column) and not style.shape_by and (hollow := ~np.isfinite(column)).any():
            # No grey differs enough from the middle of a ramp.
            colours[hollow], legend[-1] = rgba([GREY], 0.7), Key("No value", GREY, Shape.RING)
    legend += [BAIT_KEY] if data.baits.any() else []

    places = data.network.index if style.proteins else {}
    own = {places[name]: each for name, each in style.proteins.items() if name in places}
    pinned, offsets = np.zeros(count, bool), np.full((count, 2), np.nan) if own else None
    for protein, each in own.items():
        pinned[protein] = each.pinned or each.label_offset is not None
        if offsets is not None and each.label_offset:
            offsets[protein] = each.label_offset
    bold = data.baits | data.disease_genes
    return ProteinMarks(colours, hollow, data.baits, bold, pinned, offsets, own, legend)
