"""The fate of complexes between two networks, judged by their edges and never by the clustering."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from ppigui.analysis.experiments.significance import SIGNIFICANT, false_discovery_rates
from ppigui.core.arrays import Bools, Floats, Ints, Rows, distinct
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.protein_index import ProteinIndex, no_overlap

NOTICEABLE = 0.75
"""A change leaves less than this share of the edges that were expected to recur."""
GONE = 1 / 3
"""A lost complex has less than this share of the edges that the second network's depth would give."""
_PRIOR_EDGES = 10


class ComplexFate(IntEnum):
    LOST = 0
    GAINED = 1
    REWIRED = 2
    KEPT = 3
    NOT_MEASURED = 4

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


@dataclass(frozen=True, eq=False)
class ConditionNetwork:
    network: Network
    index: ProteinIndex
    bait_pairs: Ints | None = None
    """Rows of a bait and its prey, if the direction is known."""
    baits: Ints | None = None
    """All that were tested, with preys or without."""


@dataclass(frozen=True, eq=False)
class PairedNetworks:
    """Two networks on one list of proteins: the first's, then those that only the second has."""

    labels: tuple[str, ...]
    places_of_second: Ints
    measured: Bools
    """[condition, protein]"""
    comparable: Bools
    """The proteins that could have shown their edges in both."""
    edges: Ints
    """Of either network."""
    found: Bools
    """[condition, edge]. For a tested edge, only the pull-downs that were made in both count."""
    tested: Bools
    """The edges that both networks could have shown."""
    shared_baits: int | None

    @cached_property
    def shared(self) -> Bools:
        return self.found[0] & self.found[1]

    @cached_property
    def kinds(self) -> Ints:
        """For each edge: 0 if shared, 1 if lost, 2 if gained, and 3 if not tested."""
        return np.select([~self.tested, self.shared, self.found[0]], [3, 0, 1], 2)

    @property
    def recurrence(self) -> Floats:
        """The share of each network's tested edges that the other has too."""
        found = self.found[:, self.tested]
        return found.all(axis=0).sum() / np.maximum(found.sum(axis=1), 1)


def pair_networks(first: ConditionNetwork, second: ConditionNetwork) -> PairedNetworks:
    """An edge is tested if both networks have both its proteins or, where baits are known, its bait."""
    places, own = _places_in(first.index, second.index), first.network.protein_count
    new = np.flatnonzero(places < 0)
    places[new] = own + np.arange(len(new))
    labels = first.index.labels + tuple(second.index.labels[protein] for protein in new.tolist())
    everyone = np.arange(len(labels))
    measured = np.array([everyone < own, np.isin(everyone, places)])
    sides = [_keys(first.network.edges), _keys(places[second.network.edges])]
    keys = distinct(np.concatenate(sides))
    u, v = keys >> 32, keys & 0xFFFFFFFF
    edges = np.column_stack([u, v])
    found = np.array([_among(keys, side) for side in sides])
    if first.bait_pairs is None or second.bait_pairs is None:
        comparable = measured[0] & measured[1]
        return PairedNetworks(
            labels, places, measured, comparable, edges, found, comparable[u] & comparable[v], None
        )

    baits = np.intersect1d(np.asarray(first.baits), places[second.baits])
    if not len(baits):
        raise InputError(f"{first.network.name} and {second.network.name} have no bait in common.")
    pairs = [each[np.isin(each[:, 0], baits)] for each in (first.bait_pairs, places[second.bait_pairs])]
    by_shared_bait = np.array([_among(keys, _keys(each)) for each in pairs])
    tested = by_shared_bait[0] | by_shared_bait[1]
    comparable = np.isin(everyone, np.append(baits, edges[tested]))
    found = np.where(tested, by_shared_bait, found)
    return PairedNetworks(labels, places, measured, comparable, edges, found, tested, len(baits))


def _places_in(first: ProteinIndex, second: ProteinIndex) -> Ints:
    """The second network's proteins in the first, or -1."""
    places = first.find(second.network.proteins)
    if 2 * (places < 0).sum() > len(places):
        places = np.where(places < 0, first.find(second.labels), places)
    if (places >= 0).sum() < max(2, 0.05 * min(len(places), first.network.protein_count)):
        names = [name for name, place in zip(second.network.proteins, places, strict=True) if place < 0]
        raise no_overlap(
            f"proteins of {second.network.name}", names, first.network.proteins, other=first.network.name
        )
    return places


def _keys(pairs: Ints) -> Ints:
    u, v = pairs[pairs[:, 0] != pairs[:, 1]].astype(np.int64).T
    return np.minimum(u, v) << 32 | np.maximum(u, v)


def _among(keys: Ints, some: Ints) -> Bools:
    """Which of the sorted `keys` are in `some`."""
    some = np.append(np.sort(some), -1)
    return some[np.searchsorted(some[:-1], keys)] == keys


@dataclass(frozen=True, eq=False)
class Fates:
    """For each complex. Edges are counted only if they were tested."""

    fates: Ints
    inner: Rows
    """All edges among its members."""
    comparable: Ints
    """How many of its members are."""
    shared: Ints
    only: Ints
    """[condition, complex]: the edges that just this network has."""
    expected: Floats
    """[condition, complex]: how many of this network's edges should recur in the other."""
    p: Floats
    fdr: Floats


def judge(paired: PairedNetworks, members: Rows) -> Fates:
    """Test whether fewer of a complex's edges recur in the other network than its depth would give.

    Each direction is a binomial test, and P is twice the smaller. A significant complex is Lost or Gained
    if one network has few edges among its members at all, and otherwise Rewired. One that is not
    significant is Kept if it has the evidence for it: half of its members comparable, and a third of the
    expected edges shared.
    """
    from scipy.special import bdtr

    holders = members.transposed(len(paired.labels)).matrix(len(members))
    within = holders[paired.edges[:, 0]].multiply(holders[paired.edges[:, 1]]).tocoo()
    inner = Rows.from_pairs(within.col, within.row, len(members))
    tested = inner.only(paired.tested[inner.indices])
    recurring = paired.shared
    shared = np.bincount(tested.owners[recurring[tested.indices]], minlength=len(members))
    own = [tested.only(found[tested.indices]) for found in paired.found]
    counts = np.array([each.sizes for each in own])
    expected = np.array([_expected(paired, own[n], paired.found[n] & paired.tested) for n in (0, 1)])
    tails = np.where(counts > 0, bdtr(shared, counts, expected / np.maximum(counts, 1)), 1)
    p = np.where(tested.sizes > 0, np.minimum(2 * tails.min(axis=0), 1), np.nan)
    fdr = false_discovery_rates(p)

    changed = (fdr <= SIGNIFICANT) & (shared < NOTICEABLE * expected[tails.argmin(axis=0), np.arange(len(p))])
    depths = np.maximum(paired.found[:, paired.tested].sum(axis=1), 1)
    first, second = counts / depths[:, None]
    comparable = np.bincount(members.owners[paired.comparable[members.indices]], minlength=len(members))
    recurs = ((shared > 0) & (shared >= GONE * expected.max(axis=0))) | (inner.sizes == 0)
    evident = recurs & (2 * comparable >= members.sizes)
    fates = np.select(
        [changed & (second < GONE * first), changed & (first < GONE * second), changed, evident],
        [ComplexFate.LOST, ComplexFate.GAINED, ComplexFate.REWIRED, ComplexFate.KEPT],
        ComplexFate.NOT_MEASURED,
    )
    return Fates(fates, inner, comparable, shared, counts - shared, expected, p, fdr)


def _expected(paired: PairedNetworks, own: Rows, found: Bools) -> Floats:
    """How many of each complex's `own` edges should recur, going by the other complexes' edges.

    Those recur far more often than the rest: 78% against 29% from BioPlex's 293T to HCT116 cells. Where
    there are few, the rate leans on that of all the network's `found` edges.
    """
    recurring, in_complexes = paired.shared, distinct(own.indices)
    inside = np.bincount(own.owners, recurring[own.indices], len(own))
    overall = (recurring[found].sum() - inside + 1) / (found.sum() - own.sizes + 2)
    others = recurring[in_complexes].sum() - inside + _PRIOR_EDGES * overall
    return own.sizes * others / (len(in_complexes) - own.sizes + _PRIOR_EDGES)
