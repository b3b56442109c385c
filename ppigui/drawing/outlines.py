"""Complexes on a laid-out network: which to outline, around which members, and in which colour.

A layout knows nothing of complexes, so some members lie far from the rest. An outline around those would
cover half the network. It goes around the members that lie together, and colour marks the others.
"""

import textwrap
from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows, offsets
from ppigui.core.network import Network
from ppigui.drawing.palette import CATEGORIES
from ppigui.methods.graph.neighbourhoods import edge_counts

COLOURS = CATEGORIES[:-1]
"""Grey is for proteins in no complex."""
CORNERS = 32
_HULLS_AT_ONCE = 2000
MARGIN = 0.75
"""From a member's centre to its outline, in units of the spacing between proteins."""


@dataclass(frozen=True, eq=False)
class Regions:
    homes: Ints
    """For each protein, the complex whose colour it takes, or -1."""
    colours: Ints
    """For each complex, a place in `COLOURS`."""
    outlined: Ints
    """The complexes that get an outline, the most prominent first."""
    polygons: Floats
    """(outlined, CORNERS, 2)."""
    together: Rows
    """For each complex, the members that lie together."""
    centres: Floats
    """For each complex, its median point, in units of the spacing."""


def spacing_of(positions: Floats) -> float:
    """How far apart close proteins lie, in the unit of the positions."""
    from scipy.spatial import KDTree

    places = np.sort(positions[:, 0] + 1j * positions[:, 1])
    places = places[np.diff(places, prepend=np.inf) != 0]
    if len(places) < 2:
        return 1.0
    points = np.column_stack([places.real, places.imag])
    sample = points[:: len(points) // 2000 + 1]
    return float(np.quantile(KDTree(points).query(sample, [2])[0], 0.25))


def by_prominence(network: Network, members: Rows) -> Ints:
    """The complexes, with large, dense and well separated ones first."""
    inside, boundary = edge_counts(network, members)
    score = inside / np.maximum(members.sizes, 1) * np.sqrt(inside / np.maximum(inside + boundary, 1))
    return np.argsort(-score, kind="stable")


def first_holders(members: Rows, order: Ints, protein_count: int) -> Ints:
    """For each protein, the first of the complexes in `order` that holds it, or -1."""
    ordered = members.take(order)
    first = np.full(protein_count, len(order), np.int32)
    np.minimum.at(first, ordered.indices, ordered.owners)
    return np.append(order, -1)[first]


def regions_of(network: Network, members: Rows, positions: Floats, spacing: float) -> Regions:
    """A complex is outlined if half of it lies together, and most of that is in no outline yet."""
    order = by_prominence(network, members)
    order = order[members.sizes[order] > 0]
    together, centres = _together(members, positions / spacing)
    taken = np.zeros(len(positions), bool)
    chosen = []
    for each in order[(together.sizes >= np.maximum(members.sizes / 2, 2))[order]].tolist():
        if 2 * np.count_nonzero(taken[together[each]]) <= together.sizes[each]:
            taken[together[each]] = True
            chosen.append(each)
    outlined = np.array(chosen, np.int64)

    homes = first_holders(together, outlined, len(positions))
    rest = np.concatenate([outlined, order[~np.isin(order, outlined)]])
    homes = np.where(homes >= 0, homes, first_holders(members, rest, len(positions)))
    polygons = hulls(together.take(outlined), positions, spacing)
    return Regions(homes, _colours(members, outlined, centres), outlined, polygons, together, centres)


def hulls(sets: Rows, positions: Floats, spacing: float) -> Floats:
    """(sets, CORNERS, 2): a rounded convex polygon around each of the sets, none of which is empty."""
    if not len(sets):
        return np.zeros((0, CORNERS, 2))
    if len(sets) > _HULLS_AT_ONCE:  # numpy holds the GIL meanwhile.
        halves = np.array_split(np.arange(len(sets)), 2)
        return np.concatenate([hulls(sets.take(each), positions, spacing) for each in halves])
    turn = 2 * np.pi / CORNERS
    cos, sin = np.cos(np.arange(CORNERS) * turn), np.sin(np.arange(CORNERS) * turn)
    x, y = positions[sets.indices].T
    reach = np.maximum.reduceat(np.outer(x, cos) + np.outer(y, sin), sets.indptr[:-1]) + MARGIN * spacing
    # Each corner is where the tangent in one direction meets the tangent in the next.
    along = (np.roll(reach, -1, axis=1) - reach * np.cos(turn)) / np.sin(turn)
    return np.stack([reach * cos - along * sin, reach * sin + along * cos], axis=2)


def wrapped_name(name: str) -> str:
    """On up to two lines of like length, so that it stays close to what it names."""
    if len(name) <= 20:
        return name
    return textwrap.fill(name[:200], min(len(name) // 2 + 6, 34), max_lines=2, placeholder="…")


def _together(members: Rows, points: Floats) -> tuple[Rows, Floats]:
    """Each complex's members near its median point, and that point."""
    owners, places = members.owners, points[members.indices]
    filled = members.sizes > 0
    centres = np.zeros((len(members), 2))
    for axis in range(2):
        ordered = places[np.lexsort((places[:, axis], owners)), axis]
        centres[filled, axis] = ordered[(members.indptr[:-1] + members.sizes // 2)[filled]]
    distances = np.hypot(*(places - centres[owners]).T)
    near = distances <= (1.4 + 0.9 * np.sqrt(members.sizes))[owners]
    return Rows(offsets(np.bincount(owners[near], minlength=len(members))), members.indices[near]), centres


def _colours(members: Rows, outlined: Ints, centres: Floats) -> Ints:
    """Colours that differ between outlines that lie close.

    Each complex first tries the colour of its first member, so that most keep theirs when a slider moves.
    """
    from scipy.spatial import KDTree

    colours = np.append(members.indices, 0)[members.indptr[:-1]] % len(COLOURS)
    if len(outlined) > 1:
        nearby = KDTree(centres[outlined]).query(centres[outlined], min(len(outlined), len(COLOURS)))[1]
        wanted = colours[outlined].tolist()
        for place, others in enumerate(np.asarray(nearby).tolist()):
            used = {wanted[other] for other in others if other < place}
            while wanted[place] in used and len(used) < len(COLOURS):
                wanted[place] = (wanted[place] + 1) % len(COLOURS)
        colours[outlined] = wanted
    return colours
