"""The drawing of one complex."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.complexes import Complexes
from ppigui.core.kernels import kernel
from ppigui.core.network import Network
from ppigui.drawing.marks import SOURCE_KEYS, ProteinMarks
from ppigui.drawing.network_data import source_dashes
from ppigui.drawing.palette import BLUE, GREEN, GREY, ORANGE, PINK, rgba
from ppigui.drawing.scene import INTERACTION_KEY, Dash, Key, Links, Nodes, Scene, Shape

ROLE_COLOURS = (BLUE, ORANGE, GREEN)
ROLE_SHAPES = (Shape.CIRCLE, Shape.DIAMOND, Shape.TRIANGLE)
_MOST_RELAXED = 150
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def small_layout(count: int, ends: Ints) -> Floats:
    """Positions for a few nodes, with drawn distances close to path lengths and the long side level.

    Past 150 nodes they keep to the starting spiral, which has the best connected in its middle.
    """
    turns = np.empty(count)
    turns[np.argsort(-np.bincount(ends.ravel(), minlength=count), kind="stable")] = np.arange(count)
    angles = turns * _GOLDEN_ANGLE
    positions = np.column_stack([np.cos(angles), np.sin(angles)]) * np.sqrt(turns + 0.5)[:, None]
    if not 1 < count <= _MOST_RELAXED:
        return positions
    hops = np.full((count, count), np.inf)
    hops[ends[:, 0], ends[:, 1]] = hops[ends[:, 1], ends[:, 0]] = 1
    positions /= np.sqrt(count)
    _relax(hops, positions)
    x, y = (positions - positions.mean(axis=0)).T
    tilt = np.arctan2(2 * x @ y, x @ x - y @ y) / 2
    return np.column_stack([x * np.cos(tilt) + y * np.sin(tilt), y * np.cos(tilt) - x * np.sin(tilt)])


@kernel
def _relax(hops: Floats, positions: Floats) -> None:
    """Stress majorisation, node by node (Gansner, Koren and North 2004), with crowded pairs pushed apart."""
    count = len(hops)
    for via in range(count):
        for u in range(count):
            for v in range(count):
                hops[u, v] = min(hops[u, v], hops[u, via] + hops[via, v])
    elbow_room = 1.35 / np.sqrt(count)
    rounds = 120 if count < 30 else 40
    for step in range(rounds):
        for u in range(count):
            x = y = total = 0.0
            for v in range(count):
                if v == u:
                    continue
                dx, dy = positions[u, 0] - positions[v, 0], positions[u, 1] - positions[v, 1]
                distance = max(np.sqrt(dx * dx + dy * dy), 1e-9)
                # Shortening long paths keeps a tail from shrinking the rest of the drawing.
                wanted = 1.3 if np.isinf(hops[u, v]) else hops[u, v] ** 0.7
                weight = 1 / (wanted * wanted)
                if 2 * step > rounds and distance < elbow_room:
                    wanted, weight = 1.15 * elbow_room, 3.0 * count
                x += weight * (positions[v, 0] + wanted * dx / distance)
                y += weight * (positions[v, 1] + wanted * dy / distance)
                total += weight
            positions[u, 0], positions[u, 1] = x / total, y / total


def _inferred_ends(network: Network, complexes: Complexes, members: Ints) -> Ints:
    """The virtual edges among `members` that were never measured."""
    if complexes.virtual_edges is None or not len(members):
        return np.empty((0, 2), np.int32)
    # The edges are sorted, so each member's lie together. numpy would copy the column to search it.
    firsts = complexes.virtual_edges[:, 0]
    spans = (slice(bisect_left(firsts, u), bisect_right(firsts, u)) for u in members.tolist())
    virtual = np.concatenate([complexes.virtual_edges[span] for span in spans])
    virtual = virtual[np.isin(virtual[:, 1], members)]
    return virtual[network.find_edges(virtual[:, 0], virtual[:, 1]) < 0]


def complex_scene(
    network: Network,
    labels: Sequence[str],
    complexes: Complexes,
    number: int,
    *,
    title: str = "",
    inferred: bool = True,
    marked: Bools | None = None,
) -> Scene:
    """Members by role, their interactions and, dashed, the `inferred` ones. `marked` members are bold."""
    members = complexes.members[number]
    count = len(members)
    roles = (
        np.zeros(count, int) if complexes.roles is None else complexes.roles[complexes.members.span(number)]
    )
    edges = network.edges_among(members)
    measured = np.searchsorted(members, network.edges[edges])
    sources = source_dashes(network, edges)
    virtual = np.searchsorted(
        members, _inferred_ends(network, complexes, members if inferred else members[:0])
    )
    ends = np.concatenate([virtual, measured])
    dashes = np.append(np.full(len(virtual), Dash.DASHED), sources)
    crowding = min(1, 6 / np.sqrt(max(len(ends), 1)))

    names = complexes.role_names or ("Protein",)
    legend = [Key(names[role], ROLE_COLOURS[role], ROLE_SHAPES[role]) for role in np.unique(roles)]
    legend += [INTERACTION_KEY] if not sources.all() else []
    legend += [key for key in SOURCE_KEYS if key.dash in sources]
    legend += [Key("Inferred", PINK, dash=Dash.DASHED)] if len(virtual) else []
    return Scene(
        Nodes(
            positions=small_layout(count, measured),
            colours=rgba(ROLE_COLOURS)[roles],
            sizes=np.full(count, np.clip(40 / np.sqrt(count), 2.5, 13)),
            shapes=np.array(ROLE_SHAPES)[roles],
            labels=tuple(labels[member] for member in members.tolist()),
            bold=marked,
            pinned=marked,
        ),
        Links(
            ends=ends,
            colours=rgba([GREY, PINK], 0.04 + 0.8 * crowding)[(dashes == Dash.DASHED).astype(int)],
            widths=np.full(len(ends), 0.35 + 0.75 * crowding),
            dashes=dashes,
        ),
        legend=tuple(legend),
        title=title,
    )


def with_marks(scene: Scene, members: Ints, marks: ProteinMarks) -> Scene:
    """A complex's drawing in the style of its network. Where colour shows a column, shape shows roles."""
    roles = [each for each in scene.legend if isinstance(each, Key) and each.shape is not None]
    lines = [each for each in scene.legend if each not in roles]
    if marks.colours is not None:
        roles = [replace(each, colour=GREY) for each in roles if len(roles) > 1]
    nodes = marks.applied(scene.nodes, members)
    nodes.colours[:, 3] = 255  # At this size, links would show through a faint node.
    used = {bytes(colour[:3]).hex().upper() for colour in nodes.colours}
    shown = [
        each
        for each in marks.legend
        if not isinstance(each, Key)
        or (each.colour[1:].upper() in used if each.shape == Shape.CIRCLE else each.shape in nodes.shapes)
    ]
    return replace(scene, nodes=nodes, legend=(*shown, *roles, *lines))
