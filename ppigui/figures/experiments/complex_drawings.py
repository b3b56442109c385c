"""One complex: coloured by values, or in two conditions side by side."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ppigui.analysis.experiments.conditions import PairedNetworks
from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.drawing.complex_scene import small_layout
from ppigui.drawing.mapping import DIVERGING, colours_of, ramp_of
from ppigui.drawing.palette import BLUE, GREY, VERMILION, rgba
from ppigui.drawing.scene import INTERACTION_KEY, Dash, Key, Links, Nodes, Ramp, Scene, Shape
from ppigui.drawing.style import ColumnStyle
from ppigui.figures.experiments.bait_map import BAIT_KEY, KNOWN_KEY

UNMEASURED_KEY = Key("Not measured", GREY, Shape.RING)
_EDGE_KEYS = (
    Key("In both", GREY, size=0.9),
    Key("Lost", VERMILION, size=1.9),
    Key("Gained", BLUE, size=1.9),
    Key("Not tested in both", GREY, dash=Dash.LONG, size=0.5),
)


@dataclass(frozen=True, eq=False)
class ColourScale:
    """One scale for all of an experiment's values, so that drawings can be compared."""

    title: str
    values: Floats

    @cached_property
    def ramp(self) -> Ramp:
        return ramp_of(self.title, self.values[np.isfinite(self.values)])

    def colours(self, values: Floats) -> Ints:
        ramp = self.ramp
        midpoint = 0 if ramp.colours == DIVERGING else None
        fixed = ColumnStyle(low=ramp.low, high=ramp.high, midpoint=midpoint, logarithmic=ramp.logarithmic)
        return colours_of(self.title, values, None, fixed)[0]


def plain_scene(title: str, labels: Sequence[str], ends: Ints, key: Key | None = None) -> Scene:
    """Proteins in grey, and the links between places in `labels`, which look as the `key` says."""
    count, key = len(labels), key or INTERACTION_KEY
    crowding = min(1, 6 / np.sqrt(max(len(ends), 1)))
    nodes = Nodes(
        positions=small_layout(count, ends),
        colours=rgba([GREY] * count),
        sizes=np.full(count, np.clip(40 / np.sqrt(count), 2.5, 13)),
        shapes=np.full(count, Shape.CIRCLE),
        labels=tuple(labels),
    )
    links = Links(
        ends=ends,
        colours=rgba([key.colour] * len(ends), 0.04 + 0.8 * crowding),
        widths=np.full(len(ends), 0.35 + 0.75 * crowding),
        dashes=np.full(len(ends), key.dash),
    )
    return Scene(nodes, links, legend=(key,) if len(ends) else (), title=title)


def recoloured(
    scene: Scene,
    colours: Ints,
    hollow: Bools,
    legend: Sequence[Key | Ramp],
    bold: Bools | None = None,
) -> Scene:
    """The nodes' colours now tell of the experiment, so the old keys for nodes go."""
    shapes = np.where(hollow, Shape.RING, Shape.CIRCLE)
    colours = np.where(hollow[:, None], rgba([GREY]), colours)
    lines = [key for key in scene.legend if isinstance(key, Key) and key.shape is None]
    return replace(
        scene,
        nodes=replace(scene.nodes, colours=colours, shapes=shapes, bold=bold, pinned=bold),
        legend=(*legend, *([UNMEASURED_KEY] if hollow.any() else []), *lines),
    )


def bait_scene(
    title: str, labels: Sequence[str], seen: Bools, colours: Ints, known: Ints, legend: Sequence[Key | Ramp]
) -> Scene:
    """A complex's subunits on a ring around the bait, which is the last of `labels`."""
    count = len(seen)
    spokes = np.column_stack([np.flatnonzero(seen), np.full(seen.sum(), count)])
    scene = plain_scene(title, labels, spokes, Key("Pulled down", GREY))
    angles = 2 * np.pi * np.argsort(np.argsort(~seen, kind="stable")) / count
    is_known = np.arange(len(spokes) + len(known)) >= len(spokes)
    links = Links(
        ends=np.concatenate([spokes, known]),
        colours=rgba([GREY, KNOWN_KEY.colour], 0.8)[is_known.astype(int)],
        widths=np.where(is_known, 0.7, 1.1),
        dashes=is_known * Dash.DOTTED,
    )
    nodes = replace(
        scene.nodes,
        positions=np.vstack([np.column_stack([np.sin(angles), -np.cos(angles)]), (0, 0)]),
        colours=np.vstack([np.where(seen[:, None], colours, rgba([GREY])), rgba([BAIT_KEY.colour])]),
        shapes=np.append(np.where(seen, Shape.CIRCLE, Shape.RING), Shape.SQUARE),
        bold=np.arange(count + 1) == count,
    )
    keys = [BAIT_KEY, *legend, *[Key("Not seen", GREY, Shape.RING)] * (not seen.all()), *scene.legend]
    return replace(scene, nodes=nodes, links=links, legend=(*keys, *[KNOWN_KEY] * bool(len(known))))


def condition_scenes(
    paired: PairedNetworks, members: Ints, edges: Ints, titles: Sequence[str]
) -> list[Scene]:
    """The members at the same positions twice, each time with that network's edges."""
    ends, found = np.searchsorted(members, paired.edges[edges]), paired.found[:, edges]
    kinds = paired.kinds[edges]
    both = plain_scene("", [paired.labels[member] for member in members.tolist()], ends)
    fineness = min(1, 7 / np.sqrt(max(len(ends), 1)))
    colours = rgba([key.colour for key in _EDGE_KEYS], 0.3 + 0.6 * fineness)
    widths = np.array([key.size for key in _EDGE_KEYS], float) * max(fineness, 0.3)
    scenes = []
    for title, own, measured in zip(titles, found, paired.measured[:, members], strict=True):
        drawn = kinds[own]
        links = Links(ends[own], colours[drawn], widths[drawn], (drawn == 3) * Dash.LONG)
        legend = tuple(_EDGE_KEYS[kind] for kind in np.unique(drawn))
        scene = replace(both, links=links, legend=legend, title=title)
        scenes.append(recoloured(scene, both.nodes.colours, ~measured, ()))
    return scenes
