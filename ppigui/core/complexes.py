"""Complexes: as a method finds them in a network, and as a file lists them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows, offsets


@dataclass(frozen=True, eq=False)
class ProteinSets:
    """Named sets in a file's own identifiers: known complexes, another program's result, pathways."""

    members: tuple[tuple[str, ...], ...]
    names: tuple[str, ...]
    """One for each set, "" where the file gave none."""
    source: str = ""

    def __len__(self) -> int:
        return len(self.members)


@dataclass(frozen=True, eq=False)
class Measure:
    """Why proteins are members: a score and its threshold for each entry of `members.indices`.

    Either is NaN where it does not apply, as for a seed.
    """

    name: str
    values: Floats
    thresholds: Floats


@dataclass(frozen=True, eq=False)
class Complexes:
    """A method's result. Members are places in the network's `proteins`."""

    members: Rows
    roles: Ints | None = None
    """For each entry of `members.indices`, 0 (core or seed) or 1 (attached or added)."""
    role_names: tuple[str, ...] = ()
    measures: tuple[Measure, ...] = ()
    confidence: Floats | None = None
    """From 0 to 1 for each complex, if the method gives one."""
    names: tuple[str, ...] | None = None
    """The names that an imported result came with."""
    outliers: Ints | None = None
    unsplit: Rows | None = None
    """What remains of groups above the largest size after splitting. These do not count as complexes."""
    virtual_edges: Ints | None = None
    """Weak ties' virtual network, in the form of `Network.edges`."""
    facts: Mapping[str, float] = field(default_factory=dict)
    """Numbers about the run. A parameter left at auto has the value it took under its own name."""
    notes: tuple[str, ...] = ()
    """Sentences to show beside the result."""
    details: tuple[str, ...] = ()
    """Sentences in the method's own terms, for those who ask."""

    def __len__(self) -> int:
        return len(self.members)

    def take(self, chosen: Ints) -> "Complexes":
        slots = self.members.slots(chosen)
        return replace(
            self,
            members=self.members.take(chosen),
            roles=None if self.roles is None else self.roles[slots],
            measures=tuple(Measure(m.name, m.values[slots], m.thresholds[slots]) for m in self.measures),
            confidence=None if self.confidence is None else self.confidence[chosen],
            names=None if self.names is None else tuple(self.names[i] for i in chosen),
        )

    def joined(self, other: "Complexes") -> "Complexes":
        """These, then those of another result with the same kinds of role and measure."""

        def both(first: Any, second: Any) -> Any:
            return None if first is None else np.concatenate([first, second])

        sizes = both(self.members.sizes, other.members.sizes)
        return replace(
            self,
            members=Rows(offsets(sizes), both(self.members.indices, other.members.indices)),
            roles=both(self.roles, other.roles),
            measures=tuple(
                Measure(a.name, both(a.values, b.values), both(a.thresholds, b.thresholds))
                for a, b in zip(self.measures, other.measures, strict=True)
            ),
            confidence=both(self.confidence, other.confidence),
        )

    def distinct(self, min_size: int) -> "Complexes":
        """Those with `min_size` or more proteins, identical ones counted once."""
        first = self.members.first_copies()
        return self.take(first[self.members.sizes[first] >= min_size])

    def holding(self, proteins: Ints) -> Ints:
        """The complexes that hold any of the proteins."""
        return np.unique(self.members.owners[np.isin(self.members.indices, proteins)])
