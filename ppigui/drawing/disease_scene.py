"""A disease complex as in the CSC paper's Figure 7: a strand for each kind of association."""

from dataclasses import dataclass

import numpy as np

from ppigui.analysis.disease.findings import Verdict
from ppigui.analysis.disease.tables import DiseaseTables
from ppigui.core.arrays import Floats, Ints
from ppigui.core.evidence import EvidenceKind
from ppigui.drawing import palette
from ppigui.drawing.complex_scene import small_layout
from ppigui.drawing.scene import Dash, Key, Links, Nodes, Scene, Shape

KIND_COLOURS = (
    *(palette.BLUE, palette.VIOLET, palette.ORANGE, palette.GREEN),
    *(palette.PINK, palette.SKY, palette.YELLOW),
)
_KIND_DASHES = np.array(
    [Dash.SOLID, Dash.LONG, Dash.DASHED, Dash.SOLID, Dash.DOTTED, Dash.DASHDOT, Dash.SOLID]
)
_KIND_WIDTHS = np.array([2.4, 1.5, 1.5, 1.3, 1.5, 1.5, 0.7])
"""With the strands' fixed order and their dashes, these tell kinds apart without colour."""
_ROLES = (
    Key("Member", palette.GREY, Shape.CIRCLE),
    Key("Disease gene", palette.VERMILION, Shape.DIAMOND),
    Key("Central gene", palette.BLUE, Shape.HEXAGON),
    Key("Disease and central gene", palette.VERMILION, Shape.STAR),
    Key("Tied, on weaker evidence", palette.SKY, Shape.TRIANGLE),
)
_ROLE_SCALES = np.array([1, 1.25, 1.25, 1.6, 1.15])
_TIED = 4
_STRAND_GAP = 0.9
_THINNING = ((150, 1, "disease and central"), (400, 2, "central"))
"""Past so many strands, only those of genes from that role up are drawn."""
_MOST_ON_A_RING = 24
_WIDENING = 1.7


@dataclass(frozen=True, eq=False)
class DiseaseDrawing:
    scene: Scene
    number: int
    """What the user knows the complex by."""
    slots: Ints
    """Each node's slot in the associations."""
    pairs: Ints
    kinds: Ints
    """Each strand's pair and kind."""


def _positions(count: int, ends: Ints) -> Floats:
    """On a ring, neighbours side by side, so that no bundle of strands runs through a third gene."""
    positions = small_layout(count, ends)
    if count <= _MOST_ON_A_RING:
        places = np.argsort(np.argsort(np.arctan2(positions[:, 1], positions[:, 0]), kind="stable"))
        angles = 2 * np.pi * (places + 0.5) / count + (np.pi / 2 if count > 2 else -np.pi / 2)
        positions = np.column_stack([np.cos(angles), np.sin(angles)])
    return positions * (_WIDENING, 1)


def disease_drawing(tables: DiseaseTables, place: int) -> DiseaseDrawing:
    """The complex at `place` in the ranking. A crowded one keeps the strands of its marked genes only."""
    links = tables.links
    members, span, within = links.members[place], links.members.span(place), links.links_of(place)
    roles = tables.genes.marked[members] + 2 * (links.central_ranks[span] == 1)
    keys = np.where((roles == 0) & (links.central_ranks[span] > 1), _TIED, roles)
    ends = np.column_stack([links.own_slots[within], links.other_slots[within]]) - span.start
    once = ends[:, 0] < ends[:, 1]
    ends, pairs = ends[once], links.link_pairs[within][once]
    present = (links.verdicts[:, pairs] == Verdict.YES).T
    positions = _positions(len(members), ends[present.any(axis=1)])
    title = f"Complex {tables.numbers[place]}" + (f": {tables.names[place]}" if tables.names[place] else "")
    focus = ""
    for most, lowest_role, genes in _THINNING:
        aside = ~(roles[ends] >= lowest_role).any(axis=1)
        if np.count_nonzero(present) > most and present[aside].any():
            present[aside], focus = False, f" (strands of {genes} genes only)"

    rows, kinds = np.nonzero(present)
    fineness = np.clip(np.sqrt(40 / max(len(rows), 1)), 0.3, 1)
    widths = present * (_KIND_WIDTHS + _STRAND_GAP) * fineness
    shifts = np.cumsum(widths, axis=1) - widths / 2 - widths.sum(axis=1, keepdims=True) / 2
    unconfirmed = links.unconfirmed[kinds, pairs[rows]]
    legend = [_ROLES[role] for role in (1, 2, 3, _TIED, 0) if role in keys]
    legend += [
        Key(
            links.caption(EvidenceKind(kind)),
            KIND_COLOURS[kind],
            dash=Dash(_KIND_DASHES[kind]),
            size=_KIND_WIDTHS[kind].item(),
        )
        for kind in np.unique(kinds[~unconfirmed])
    ]
    legend += [Key("Input network only", palette.GREY, size=_KIND_WIDTHS[0].item())] * bool(unconfirmed.any())
    scene = Scene(
        Nodes(
            positions=positions,
            colours=palette.rgba([role.colour for role in _ROLES])[keys],
            sizes=np.clip(40 / np.sqrt(len(members)), 3, 16) * _ROLE_SCALES[keys],
            shapes=np.array([role.shape for role in _ROLES])[keys],
            labels=tuple(tables.labels[members]),
            bold=roles > 0,
        ),
        Links(
            ends=ends[rows],
            colours=palette.rgba((*KIND_COLOURS, palette.GREY), 0.4 + 0.6 * fineness)[
                np.where(unconfirmed, -1, kinds)
            ],
            widths=_KIND_WIDTHS[kinds] * fineness,
            dashes=_KIND_DASHES[kinds],
            shifts=shifts[rows, kinds],
        ),
        legend=tuple(legend),
        title=title + focus,
    )
    return DiseaseDrawing(
        scene, int(tables.numbers[place]), np.arange(span.start, span.stop), pairs[rows], kinds
    )
