"""The user's corrections to complexes. They go by proteins' names, and so outlast any run and any edit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Self
from uuid import uuid4

import numpy as np

from ppigui.core.arrays import Ints, Rows
from ppigui.core.complexes import Complexes, Measure
from ppigui.core.network import Network
from ppigui.core.words import listed

Proteins = tuple[str, ...]
ADDED_BY_HAND, _ADDED_ROLE, ROLE_COUNT = "Added by hand", 2, 3
_STILL_THE_SAME = 0.5
"""The overlap, shared² / (size × size), from which a later run's complex counts as the curated one."""
_DONE = {
    "edited": "with members added or removed",
    "split": "split off",
    "merged": "merged",
    "made": "made from a selection",
    "kept": "kept from an earlier run",
}


@dataclass(frozen=True, kw_only=True)
class Curated:
    """One complex that the user has touched."""

    members: Proteins
    stands_for: tuple[Proteins, ...] = ()
    """The predicted complexes whose place it takes, as they were at the time."""
    change: str = ""
    """How its members were set: "edited", "split", "merged" or "made". Without one, they follow the run."""
    name: str = ""
    note: str = ""
    starred: bool = False
    rejected: bool = False
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.change, "renamed" * bool(self.name), "starred" * self.starred)))

    def with_members(self, members: Iterable[str]) -> Self:
        return replace(self, members=tuple(sorted(set(members))), change=self.change or "edited")

    def split(self, part: Iterable[str]) -> tuple[Self, Self]:
        """The larger half keeps the name, the note and the star."""
        one = set(part)
        smaller, larger = sorted((one, set(self.members) - one), key=len)
        whole = replace(self, change="split")
        other = replace(whole, name="", note="", starred=False, id=uuid4().hex)
        return whole.with_members(larger), other.with_members(smaller)


Curation = tuple[Curated, ...]


def merged(parts: Sequence[Curated]) -> Curated:
    return Curated(
        members=tuple(sorted({name for part in parts for name in part.members})),
        stands_for=tuple(dict.fromkeys(each for part in parts for each in part.stands_for)),
        change="merged",
        name=" + ".join(part.name for part in parts if part.name),
        note="\n".join(part.note for part in parts if part.note),
        starred=any(part.starred for part in parts),
    )


def revised(curation: Curation, old: Iterable[Curated], new: Iterable[Curated]) -> Curation:
    """One that says nothing any more, such as a star taken off again, is forgotten."""
    gone = {each.id for each in old}
    kept = (each for each in curation if each.id not in gone)
    return (*kept, *(each for each in new if each.marks or each.note or each.rejected))


@dataclass(frozen=True, eq=False)
class CuratedRun:
    """A run's complexes after curation. Scores are never taken from these."""

    complexes: Complexes
    sources: Ints
    """Each one's place in the run, or -1."""
    entries: dict[int, Curated]
    """By place, with the members that each has now."""
    rejected: int = 0

    @property
    def summary(self) -> str:
        """ "2 merged and 1 rejected", or "" if nothing was done that a paper need state."""
        counts = Counter(_DONE[entry.change] for entry in self.entries.values() if entry.change)
        counts["renamed"] = sum(bool(entry.name) for entry in self.entries.values())
        counts["rejected"] = self.rejected
        return listed([f"{count:,} {words}" for words, count in counts.items() if count])

    def by_hand(self, place: int) -> bool:
        """Whether its members are not the method's own."""
        return place in self.entries and bool(self.entries[place].change)

    def places_of(self, in_run: Iterable[int]) -> list[int]:
        return [place for number in in_run for place in np.flatnonzero(self.sources == number).tolist()]


def curated_run(found: Complexes, curation: Curation, network: Network) -> CuratedRun:
    """Each curated complex takes the place of its likeness in the run. Those that have none come first."""
    if not curation:
        return CuratedRun(found, np.arange(len(found)), {})
    claimed = _claims(found.members, curation, network)
    taken = {number for numbers in claimed for number in numbers}
    rows: list[tuple[int, Ints, Curated | None]] = [
        (number, found.members[number], None) for number in range(len(found)) if number not in taken
    ]
    for entry, numbers in zip(curation, claimed, strict=True):
        source = min(numbers, default=-1)
        members = found.members[source] if numbers and not entry.change else _places(entry.members, network)
        if len(members) > 1 and not entry.rejected:
            names = tuple(network.proteins[member] for member in members.tolist())
            change = entry.change or ("" if numbers else "kept")
            rows.append((source, members, replace(entry, members=names, change=change)))
    rejected = sum(entry.rejected and bool(numbers) for entry, numbers in zip(curation, claimed, strict=True))
    rows.sort(key=lambda row: row[0])
    sources = np.array([source for source, _, _ in rows], np.int64)
    entries = {place: entry for place, (_, _, entry) in enumerate(rows) if entry}
    return CuratedRun(
        _rebuilt(found, Rows.from_sets([row[1] for row in rows]), sources, entries),
        sources,
        entries,
        rejected,
    )


def _places(names: Proteins, network: Network) -> Ints:
    return np.array(sorted(network.index[name] for name in names if name in network.index), np.int64)


def _claims(members: Rows, curation: Curation, network: Network) -> list[list[int]]:
    """The run's complexes that each entry stands for. Of two that want one, the more alike has it."""
    holders = members.transposed(network.protein_count)
    best: dict[int, tuple[float, Proteins]] = {}
    for earlier in dict.fromkeys(each for entry in curation for each in entry.stands_for):
        places = _places(earlier, network)
        shared = np.bincount(holders.take(places).indices, minlength=len(members))
        if shared.any():
            overlaps = shared**2 / (members.sizes * len(places))
            number = int(overlaps.argmax())
            best[number] = max(best.get(number, (0, ())), (overlaps[number], earlier))
    now = {earlier: number for number, (overlap, earlier) in best.items() if overlap >= _STILL_THE_SAME}
    return [[now[each] for each in entry.stands_for if each in now] for entry in curation]


def _rebuilt(found: Complexes, members: Rows, sources: Ints, entries: dict[int, Curated]) -> Complexes:
    """Members keep the role and the scores that the method gave them, in the complex that it put them in."""
    slots = found.members.slots_of(sources[members.owners], members.indices)
    by_hand = np.isin(np.arange(len(members)), [place for place, entry in entries.items() if entry.change])
    roles = np.zeros(len(found.members.indices), np.int8) if found.roles is None else found.roles
    return replace(
        found,
        members=members,
        roles=np.append(roles, _ADDED_ROLE).astype(roles.dtype)[slots],
        role_names=(*(*(found.role_names or ("Member",)), "")[:_ADDED_ROLE], ADDED_BY_HAND),
        measures=tuple(
            Measure(
                each.name, np.append(each.values, np.nan)[slots], np.append(each.thresholds, np.nan)[slots]
            )
            for each in found.measures
        ),
        confidence=(
            None
            if found.confidence is None
            else np.append(found.confidence, np.nan)[np.where(by_hand, -1, sources)]
        ),
        names=found.names and tuple((*found.names, "")[source] for source in sources.tolist()),
    )
