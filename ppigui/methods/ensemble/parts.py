"""Parts and wholes among the large complexes, such as the 19S and the 20S in the 26S proteasome.

Growth gives only one of the two levels: it stops at the half, or the other half pulls too hard.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints, Rows, offsets
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.methods.ensemble.candidates import LARGEST

_LARGE, _SMALLEST_PART = 12, 5
_BOUND, _PARTED = 0.2, 0.65
"""The affinity between two sets, as a share of that within the looser: above which they make a whole, and
below which they are its parts."""
_SHARE_OF_GAIN = 0.6


def with_parts_and_wholes(
    listed: Complexes, gains: Floats, cut: float, affinities: Network, overlap: float
) -> tuple[Complexes, Floats]:
    """The list and its falling `gains`, with the halves and unions of the large complexes that reach `cut`.

    Where a new set equals another or overlaps it at NA > `overlap`, the better of the two stays.
    """
    members, (strength,) = listed.members, listed.measures
    large = np.flatnonzero((gains >= cut) & (members.sizes >= _LARGE))
    found = [(whole, half) for whole in large.tolist() for half in halves(members[whole], affinities)]
    found += [(large[later], union) for later, union in unions(members.take(large), affinities)]
    if not found:
        return listed, gains
    origins, sets = zip(*found, strict=True)
    gains = np.append(gains, _SHARE_OF_GAIN * gains[list(origins)])
    sizes = np.append(members.sizes, list(map(len, sets)))
    members = Rows(offsets(sizes), np.concatenate([members.indices, *sets]))
    links = [_table(each, affinities).sum(axis=1) for each in sets]
    values = np.concatenate([strength.values, *(own / own.max() for own in links)])
    strength = replace(strength, values=values, thresholds=np.full(len(values), np.nan))

    holders, kept = members.transposed(affinities.protein_count), np.ones(len(members), bool)
    for new in range(len(listed), len(members)):
        others, shared = np.unique(holders.take(members[new]).indices, return_counts=True)
        likeness = shared**2 / (sizes[new] * sizes[others])
        rivals = others[((likeness > overlap) | (likeness == 1)) & (others < new) & kept[others]]
        kept[new if (gains[rivals] >= gains[new]).any() else rivals] = False
    order = np.argsort(-gains, kind="stable")
    order = order[kept[order]]
    return Complexes(members, measures=(strength,)).take(order), gains[order]


def halves(members: Ints, affinities: Network) -> list[Ints]:
    """Both sides of the spectral cut, if it is clear."""
    table = _table(members, affinities)
    scale = table.sum(axis=1) ** -0.5
    side = np.linalg.eigh(table * scale * scale[:, None])[1][:, -2] > 0
    side = side == side[0]
    sound = all(
        each.sum() >= _SMALLEST_PART and table[np.ix_(each, each)].any(axis=1).all() for each in (side, ~side)
    )
    return [members[side], members[~side]] if sound and _bond(table, side) < _PARTED else []


def unions(sets: Rows, affinities: Network) -> Iterator[tuple[int, Ints]]:
    """Two sets that are each other's closest and are bound tightly enough, after the later one's place."""
    assert affinities.weights is not None
    count = len(sets)
    home = np.full(affinities.protein_count, count)
    np.minimum.at(home, sets.indices, sets.owners)
    first, second = home[affinities.edges.T]
    between = (first != second) & (first < count) & (second < count)
    pull = np.zeros((count, count))
    np.add.at(pull, (first[between], second[between]), affinities.weights[between])
    pull = (pull + pull.T) / np.outer(sets.sizes, sets.sizes)
    closest = pull.argmax(axis=1) if count else home[:0]
    for later, earlier in enumerate(closest.tolist()):
        if earlier < later and closest[earlier] == later:
            union = np.union1d(sets[earlier], sets[later])
            apart = len(union) > 0.9 * (sets.sizes[earlier] + sets.sizes[later])
            side = np.isin(union, sets[earlier])
            if apart and len(union) <= LARGEST and _bond(_table(union, affinities), side) > _BOUND:
                yield later, union


def _table(members: Ints, affinities: Network) -> Floats:
    assert affinities.weights is not None
    edges = affinities.find_edges(members[:, None], members)
    return np.where(edges >= 0, affinities.weights[edges], 0)


def _bond(table: Floats, side: Bools) -> float:
    within = min(table[np.ix_(each, each)].sum() / (each.sum() * (each.sum() - 1)) for each in (side, ~side))
    return float(table[np.ix_(side, ~side)].mean() / within)
