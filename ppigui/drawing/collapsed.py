"""Complexes as single nodes: a map of how they touch."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.arrays import Column, Floats, Ints, Rows
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.drawing.appearance import Focus
from ppigui.drawing.layouts.packing import separated
from ppigui.drawing.network_data import NetworkData, is_numeric
from ppigui.drawing.outlines import spacing_of, wrapped_name
from ppigui.drawing.placement import Placement
from ppigui.drawing.scene import Dash
from ppigui.drawing.style import COMPLEX, NAME, Style

PROTEINS, BETWEEN, SHARED, JOINED_BY = "Proteins", "Interactions", "Shared proteins", "Joined by"
_ALWAYS_NAMED = 12
"""The most prominent complexes."""
_ROOM = 3.0
"""Between two complexes at the least, in units of the spacing between proteins."""


@dataclass(frozen=True, eq=False)
class ComplexMap:
    placement: Placement
    """Its node n is complex n."""
    of: Placement
    members_colour_by: str
    colour_by: str
    """The title of the column that sums up the members' values, or ""."""

    def serves(self, placement: Placement, style: Style) -> bool:
        return self.of is placement and self.members_colour_by == style.colour_by

    def style_for(self, style: Style) -> Style:
        plain = replace(
            style,
            colour_by=self.colour_by,
            size_by=PROTEINS,
            shape_by="",
            label_by=NAME if style.label_by else "",
            edge_colour_by="",
            edge_width_by=BETWEEN,
            dash_by=JOINED_BY,
            arrow_by="",
            columns={self.colour_by: style.of_column(style.colour_by)},
        )
        names = self.placement.data.network.proteins
        plain = plain.with_proteins(
            [names[each] for each in self.of.regions.outlined[:_ALWAYS_NAMED]], pinned=True
        )
        return plain.with_column(JOINED_BY, dashes={"interactions": Dash.SOLID, "shared proteins": Dash.LONG})

    def moved(self, positions: Floats) -> Floats:
        """The proteins' positions, if the complexes are to have these."""
        shifts, moved = positions - self.placement.positions, self.of.positions.copy()
        for number in np.flatnonzero(shifts.any(axis=1)).tolist():
            members = self.of.members[number]
            moved[members] = self.of.positions[members] + shifts[number]
        return moved

    def focus_for(self, focus: Focus) -> Focus:
        holding = self.of.data.memberships.take(focus.proteins).indices
        return Focus(proteins=np.union1d(focus.complexes, holding))


def collapse(placement: Placement, style: Style) -> ComplexMap:
    """Each complex lies where most of its members do."""
    data, members = placement.data, placement.members
    columns: dict[str, Column] = {PROTEINS: members.sizes}
    colour_by = ""
    if style.colour_by != COMPLEX and (column := data.protein_column(style.colour_by)) is not None:
        colour_by = f"{'Mean' if is_numeric(column) else 'Commonest'} {style.colour_by}"
        columns[colour_by] = _summary(column, members)
    names = tuple(map(data.title_of, range(len(members))))
    shown = np.flatnonzero(members.sizes)
    centres = placement.regions.centres / _ROOM + np.random.default_rng(0).normal(0, 0.02, (len(members), 2))
    centres[shown] = separated(centres[shown], Progress(), rounds=150)
    positions = centres * _ROOM * placement.spacing
    nodes = NetworkData(touching(data.network, members, names), [*map(wrapped_name, names)], columns=columns)
    return ComplexMap(
        Placement(nodes, positions, spacing_of(positions[shown]), shown),
        placement,
        style.colour_by,
        colour_by,
    )


def touching(network: Network, members: Rows, names: tuple[str, ...]) -> Network:
    """The complexes, joined where they share proteins or where proteins that they do not share interact."""
    from scipy.sparse import triu

    holds = members.matrix(network.protein_count)
    partners = holds @ network.neighbours.matrix(network.protein_count)
    by_protein = holds.tocsc()
    inner = by_protein[:, network.edges[:, 0]].multiply(by_protein[:, network.edges[:, 1]])
    from_shared = holds @ partners.multiply(holds).T
    # All pairs of members that interact, less those with either end in both complexes.
    between = partners @ holds.T - from_shared - from_shared.T + 2 * (inner @ inner.T)
    both = triu(between + 1j * (holds @ holds.T), 1, "csr")
    both.eliminate_zeros()
    both.sort_indices()
    ends: Ints = np.column_stack(both.nonzero()).astype(np.int32)
    kinds = np.array(["interactions", "shared proteins"], object)[(both.data.imag > 0).astype(int)]
    columns = {BETWEEN: both.data.real, SHARED: both.data.imag, JOINED_BY: kinds}
    return Network(names, ends, edge_columns=columns)


def _summary(column: Column, members: Rows) -> Column:
    values = column[members.indices]
    if is_numeric(column):
        known = np.isfinite(values)
        sums, counts = (
            np.bincount(members.owners[known], each, len(members)) for each in (values[known], None)
        )
        return np.where(counts > 0, sums / np.maximum(counts, 1), np.nan)
    tallies = (Counter(filter(None, values[members.span(number)])) for number in range(len(members)))
    return np.array([max(each, key=each.__getitem__, default="") for each in tallies], object)
