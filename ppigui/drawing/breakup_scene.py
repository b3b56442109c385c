"""A network that has lost some of its edges, coloured by the pieces that are left."""

from dataclasses import replace

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.progress import Progress
from ppigui.drawing.appearance import Focus
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.network_scene import styled_network
from ppigui.drawing.outlines import spacing_of
from ppigui.drawing.palette import BLUE, GREEN, GREY, ORANGE, PINK, VERMILION, YELLOW, rgba
from ppigui.drawing.placement import Placement, window_around
from ppigui.drawing.scene import Key, Scene, Shape
from ppigui.drawing.style import Style
from ppigui.methods.graph.components import component_labels

_PIECES = (ORANGE, GREEN, PINK, VERMILION, YELLOW)


def breakup_scene(
    data: NetworkData, positions: Floats, remaining: Ints, size: tuple[float, float], progress: Progress
) -> Scene:
    """The network with only the `remaining` edges, for an area of `size` points."""
    present = np.flatnonzero(data.network.present)
    network = data.network.with_edges(np.sort(remaining))
    pieces = component_labels(network.protein_count, network.edges)
    sizes = np.bincount(pieces)
    alone = sizes[pieces] == 1
    giant = (pieces == sizes.argmax()) & ~alone
    colours = rgba(_PIECES)[pieces % len(_PIECES)]
    colours[giant], colours[alone] = rgba([BLUE]), rgba([GREY], 0.45)

    spacing = spacing_of(positions)
    placement = Placement(NetworkData(network, data.labels), positions, spacing, present)
    plain = styled_network(placement, Style(size_by=""), Focus(), progress)
    proteins = replace(
        plain.proteins,
        colours=colours,
        sizes=np.where(alone, 0.7, 1.0),
        shapes=np.where(giant | alone, Shape.CIRCLE, Shape.DIAMOND),
        legend=[
            Key(f"Largest component: {giant.sum():,}", BLUE, Shape.CIRCLE),
            Key(f"In smaller pieces: {(~giant & ~alone).sum():,}", ORANGE, Shape.DIAMOND),
            Key(f"Alone: {alone[present].sum():,}", GREY, Shape.CIRCLE, size=5),
        ],
    )
    links = replace(plain.links, colours=colours[plain.links.ends[:, 0]])
    window = window_around(positions[present], spacing, size)
    # It is about the pieces, so proteins without a label are no loss to report.
    return replace(replace(plain, proteins=proteins, links=links).scene(window, size), labels_withheld=0)
