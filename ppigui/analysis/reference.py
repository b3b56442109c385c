"""A file's protein sets placed on a network: known complexes, or another program's result."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from ppigui.core.arrays import Ints, Rows
from ppigui.core.complexes import Complexes, ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.identifiers import bare
from ppigui.core.network import Network
from ppigui.core.protein_index import ProteinIndex

SMALLEST, LARGEST = 3, 100
UNNAMED = "Known complex"
"""With its number, the name of one that its file gave none."""
_FEW_SYNONYMS = 0.1
"""Where a smaller share of the matches needs translating, both files name proteins in the same way."""


@dataclass(frozen=True, eq=False)
class Reference:
    """Known complexes. Members are places in the network; those outside it are numbered after its last."""

    members: Rows
    names: tuple[str, ...]
    listed_sizes: Ints
    """Each complex's size in the file, before any cut."""
    protein_count: int
    outside: tuple[str, ...]
    """The names of places `protein_count` and up. Empty if the reference was cut."""
    cut: bool
    demonstration: bool
    """Whether it is not independent of the network, so that its scores must not recommend a method."""
    source: str
    description: str
    """A sentence on what the scores are against."""
    unused_synonyms: int = 0
    """How many more of its names would be matched through their genes' other names."""

    def __len__(self) -> int:
        return len(self.members)

    @cached_property
    def inside(self) -> Rows:
        """`members` without the proteins that the network lacks."""
        return self.members.only(self.members.indices < self.protein_count)

    def labels(self, places: Ints, network_labels: tuple[str, ...]) -> list[str]:
        count = self.protein_count
        return [network_labels[p] if p < count else self.outside[p - count] for p in places.tolist()]


def match_reference(
    sets: ProteinSets,
    network: Network,
    index: ProteinIndex,
    *,
    cut: bool = True,
    demonstration: bool = False,
    synonyms: bool = False,
) -> Reference:
    """Place known complexes on a network.

    With `cut`, each is reduced to the network's proteins and kept if 3 to 100 remain that are at least
    half of it, and identical ones count once. Otherwise all are kept whole, as the papers do.

    Names of another kind than the network's are translated. Those of its own kind are matched as written,
    so that scores equal published ones, unless `synonyms` are asked for.
    """
    places = _places(sets, index)
    translated = [] if synonyms or demonstration else _translated(places, network)
    if len(translated) >= _FEW_SYNONYMS * sum(place >= 0 for place in places.values()):
        translated = []
    listed, outside = _numbered(sets, places | dict.fromkeys(translated, -1), network.protein_count)
    source = sets.source or "the reference"
    members, kept = listed, np.flatnonzero(listed.sizes)
    description = f"Scored against all {len(kept):,} complexes in {source}, whole."
    if cut:
        members = listed.only(np.append(network.present, np.zeros(len(outside), bool))[listed.indices])
        sizes = members.sizes
        kept = np.flatnonzero((sizes >= SMALLEST) & (2 * sizes >= listed.sizes) & (sizes <= LARGEST))
        kept = kept[members.take(kept).first_copies()]
        rule = f"{SMALLEST} to {LARGEST} proteins, and at least half of its own, in the network"
        if not len(kept):
            raise InputError(f"No complex in {source} has {rule}. Score against the whole reference instead.")
        description = (
            f"Scored against {len(kept):,} of the {len(sets):,} complexes in {source}, cut to the network's "
            f"proteins: each has {rule}, and identical ones count once."
        )
    if translated:
        description += f" Names are matched as written; synonyms would match {len(translated):,} more."
    return Reference(
        members=members.take(kept),
        names=tuple(sets.names[i] or f"{UNNAMED} {i + 1}" for i in kept.tolist()),
        listed_sizes=listed.sizes[kept],
        protein_count=network.protein_count,
        outside=() if cut else outside,
        cut=cut,
        demonstration=demonstration,
        source=sets.source,
        description=description,
        unused_synonyms=len(translated),
    )


def import_complexes(
    sets: ProteinSets, network: Network, index: ProteinIndex, min_size: int = SMALLEST
) -> Complexes:
    """Another program's result as a run on this network. `notes` say what was left out."""
    listed, outside = _numbered(sets, _places(sets, index), network.protein_count)
    members = listed.only(listed.indices < network.protein_count)
    notes = []
    if outside:
        notes.append(f"Left out as not in the network: {len(outside):,} proteins, such as {outside[0]}.")
    if small := int((members.sizes < min_size).sum()):
        notes.append(f"Left out for having fewer than {min_size} proteins: {small:,} of {len(sets):,} sets.")
    if copies := len(sets) - small - int((members.sizes[members.first_copies()] >= min_size).sum()):
        notes.append(f"Left out as copies of others: {copies:,} of {len(sets):,} sets.")
    names = sets.names if any(sets.names) else None
    return Complexes(members, names=names, notes=tuple(notes)).distinct(min_size)


def whole_predictions(
    sets: ProteinSets, index: ProteinIndex, reference: Reference, min_size: int = SMALLEST
) -> Complexes:
    """Another program's result for scoring alone: proteins outside the network stay, and count."""
    listed, _ = _numbered(sets, _places(sets, index), reference.protein_count, reference.outside)
    return Complexes(listed, names=sets.names).distinct(min_size)


def stand_in_network(sets: ProteinSets) -> Network:
    """The sets' proteins without edges, for scoring them when their network is not at hand."""
    names = list(dict.fromkeys(chain.from_iterable(sets.members)))
    none = np.zeros(0, np.int64)
    return Network.from_codes(names, none, none, name=sets.source or "the predictions")


def _places(sets: ProteinSets, index: ProteinIndex) -> dict[str, int]:
    names = sorted(set(chain.from_iterable(sets.members)))
    index.require_overlap(names, "complexes", sets.source or None)
    return dict(zip(names, index.find(names).tolist(), strict=True))


def _translated(places: dict[str, int], network: Network) -> list[str]:
    """The names that found their protein only through its gene."""
    spellings = (network.proteins, network.symbols or network.proteins)
    return [
        name
        for name, place in places.items()
        if place >= 0
        and name not in network.index
        and bare(name).upper() not in (bare(each[place]).upper() for each in spellings)
    ]


def _numbered(
    sets: ProteinSets, places: dict[str, int], count: int, numbered: tuple[str, ...] = ()
) -> tuple[Rows, tuple[str, ...]]:
    """The sets, with new places from `count` up for the unmatched names, and those names.

    The names that are `numbered` already keep the first of the new places.
    """
    outside: dict[str, tuple[int, str]] = {}
    new = {
        name: outside.setdefault(name.casefold(), (count + len(outside), name))[0]
        for name in (*numbered, *(name for name, place in places.items() if place < 0))
    }
    places = new | {name: place for name, place in places.items() if place >= 0}
    rows = Rows.from_sets([[places[name] for name in members] for members in sets.members])
    return rows, tuple(name for _, name in outside.values())
