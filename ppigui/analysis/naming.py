"""Names for predicted complexes, after the one or two known complexes that each is most like."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ppigui.analysis.enrichment import EnrichedTerm
from ppigui.analysis.named_sets import NamedSet, NamedSets
from ppigui.analysis.overlaps import Overlaps
from ppigui.analysis.scoring import MATCH
from ppigui.core.arrays import Bools, Rows

_CLOSE_OVERLAP, _MANY = 0.3, 6
"""A close match has this overlap, or so many shared subunits."""
_CLASS_WEIGHT = 1 / 3
_LEAST_SECOND = 0.2
"""The share of the members that a second name must explain."""


class Fit(StrEnum):
    CLOSE = "close"
    PART = "part"
    """Most members are in the known complex, but they are only a third of it or so."""
    LOOSE = "loose"


@dataclass(frozen=True)
class Likeness:
    """A prediction beside the one or two known complexes that it is named after."""

    name: str
    fit: Fit
    shared: frozenset[int]
    missing: frozenset[int]
    """Of a second complex only if it is more than a part."""
    related: frozenset[int]
    """Its other members that some known complex holds together with members of it."""
    new: frozenset[int]

    @property
    def overlap(self) -> float:
        """The neighbourhood affinity."""
        shared = len(self.shared)
        return shared**2 / ((shared + len(self.missing)) * (shared + len(self.related) + len(self.new)))


class _Option(NamedTuple):
    known: NamedSet
    shared: frozenset[int]
    recall: float
    namesake_share: float

    @property
    def is_part(self) -> bool:
        return self.recall < 1 / 3

    def merit(self, explained: frozenset[int] = frozenset()) -> tuple[float, bool, int]:
        """Precision² × recall, which prefers a whole to its part. Then a listed one, then a short name."""
        weight = self.namesake_share * (_CLASS_WEIGHT if self.known.is_class else 1)
        return (
            len(self.shared - explained) ** 2 * self.recall * weight,
            self.known.is_listed,
            -len(self.known.name),
        )


def likenesses(
    predicted: Rows, known: NamedSets, present: Bools, labels: Sequence[str]
) -> list[Likeness | None]:
    """What each prediction is like, if anything. Proteins that are not `present` cannot be missing."""
    inside = known.members.only(present[known.members.indices])
    overlaps = Overlaps.between(predicted, inside)
    # What the network lacks of a complex is no fault of the prediction, up to half of it.
    recalls = overlaps.shared / np.maximum(inside.sizes, known.listed_sizes / 2)[overlaps.second]
    related = (overlaps.shared >= 3) | ((overlaps.shared == 2) & (recalls >= 0.3))
    entries = zip(
        *(each[related].tolist() for each in (overlaps.first, overlaps.second, recalls)), strict=True
    )
    found: list[Likeness | None] = [None] * len(predicted)
    for number, group in groupby(entries, lambda entry: entry[0]):
        members = frozenset(predicted[number].tolist())
        symbols = [labels[member] for member in members]
        options = [
            _Option(each, each.members & members, recall, each.namesake_share(symbols))
            for _, place, recall in group
            for each in [known.sets[place]]
        ]
        found[number] = _likeness(members, options, present)
    return found


def term_name(terms: Iterable[EnrichedTerm], labels: Sequence[str], known: NamedSets) -> tuple[str, Fit]:
    """The first significant term that half of the members have. A component may name fewer, loosely."""
    fitting = [
        term
        for term in terms
        if term.significant
        and (term.name not in known.by_name or known.by_name[term.name].namesake_share(labels))
    ]
    close = (term.name for term in fitting if 2 * term.hits >= term.size)
    loose = (term.name for term in fitting if term.aspect == "component" or 3 * term.hits >= term.size)
    return (name, Fit.CLOSE) if (name := next(close, "")) else (next(loose, ""), Fit.LOOSE)


def _likeness(members: frozenset[int], options: list[_Option], present: Bools) -> Likeness | None:
    chosen = list(_chosen(len(members), [option for option in options if option.namesake_share]))
    if not chosen:
        return None
    shared = frozenset().union(*(option.shared for option in chosen))
    precision = len(shared) / len(members)
    if precision * chosen[0].recall < MATCH:
        return None
    related = frozenset().union(*(option.shared for option in options)) - shared
    whole = chosen[0].known.members.union(*(each.known.members for each in chosen[1:] if not each.is_part))
    missing = frozenset(protein for protein in whole - members if present[protein])
    name = " + ".join(option.known.name for option in chosen if option.known.name)
    return Likeness(name, _fit(chosen, precision), shared, missing, related, members - shared - related)


def _chosen(size: int, options: list[_Option]) -> Iterator[_Option]:
    """The best, and then any other that explains enough of the remaining members."""
    # Each of two things may fall short of a match that the two reach together.
    matching = [
        each for each in options if each.recall >= 0.5 or each.recall * len(each.shared) >= MATCH * size
    ]
    if not matching:
        return
    first = max(matching, key=_Option.merit)
    yield first
    others = [
        each
        for each in options
        if (more := len(each.shared - first.shared))
        >= max(_LEAST_SECOND * size, min(3, each.known.listed_size))
        and (each.recall >= 0.5 or (more >= _MANY and each.recall >= 0.07 and not each.known.is_class))
        and 2 * len(each.shared & first.shared) < min(len(first.shared), len(each.shared))
        and each.known.name != first.known.name
    ]
    if others:
        yield max(others, key=lambda each: each.merit(first.shared))


def _fit(chosen: Sequence[_Option], precision: float) -> Fit:
    first = chosen[0]
    few = len(first.shared) < min(3, first.known.listed_size)
    if precision < 0.5 or few or any(each.namesake_share < 1 for each in chosen):
        return Fit.LOOSE
    if chosen[-1].is_part or first.is_part:
        return Fit.PART
    if precision * first.recall >= _CLOSE_OVERLAP or len(first.shared) >= _MANY:
        return Fit.CLOSE
    return Fit.PART if precision >= 2 / 3 else Fit.LOOSE
