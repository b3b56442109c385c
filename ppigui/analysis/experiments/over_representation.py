"""Which complexes a list of genes holds more of than chance would give, for many lists at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppigui.analysis.experiments.gene_sets import GeneSets, group_near_copies, led_by_known
from ppigui.analysis.experiments.significance import SIGNIFICANT, false_discovery_rates
from ppigui.analysis.hypergeometric import log_upper_tail
from ppigui.core.arrays import Bools, Floats, Ints, Rows

FEWEST_SEEN = 2


@dataclass(frozen=True, eq=False)
class Background:
    """What could have been on a list."""

    genes: Bools
    size: int
    """It may exceed the marked `genes`, by those that are in no list and no complex."""
    description: str
    """To follow "against": "the 2,715 proteins in detected.txt"."""


@dataclass(frozen=True, eq=False)
class OverRepresented:
    """A finding for each list and complex that share two or more genes, the most significant first."""

    lists: Ints
    complexes: Ints
    seen: Rows
    """The genes that they share."""
    in_background: Ints
    expected: Floats
    p: Floats
    fdr: Floats
    heads: Ints
    """The finding of the same list that stands for each one and its near-copies."""
    tests: int

    @cached_property
    def leading(self) -> Ints:
        return np.flatnonzero(self.heads == np.arange(len(self.heads)))


def over_represented(
    lists: Rows, sets: GeneSets, background: Background, baits: Ints | None = None
) -> OverRepresented:
    """The hypergeometric tail, corrected for every list and every complex that could have been found.

    A list's bait (a gene, or -1) is there by design, so it counts neither in the list nor in a complex.
    """
    baits = np.full(len(lists), -1) if baits is None else baits
    lists = lists.only(background.genes[lists.indices] & (lists.indices != baits[lists.owners]))
    members = sets.members.only(background.genes[sets.members.indices])
    holders = members.transposed(len(sets.labels))

    def pairs(owners: Ints, genes: Ints) -> Ints:
        held = holders.take(genes)
        return owners[held.owners].astype(np.int64) * len(members) + held.indices

    keys, finding, counts = np.unique(
        pairs(lists.owners, lists.indices), return_inverse=True, return_counts=True
    )
    seen = Rows.from_pairs(finding, np.repeat(lists.indices, holders.sizes[lists.indices]), len(keys))
    owners, complexes = np.divmod(keys, max(len(members), 1))
    with_bait = np.isin(keys, pairs(np.flatnonzero(baits >= 0), baits[baits >= 0]))
    drawn, marked = lists.sizes[owners], members.sizes[complexes] - with_bait
    enough = np.flatnonzero(counts >= FEWEST_SEEN)
    logs = log_upper_tail(counts[enough], drawn[enough], marked[enough], background.size)
    ranks = np.lexsort((sets.members.sizes[complexes[enough]], logs))
    order, p = enough[ranks], np.exp(logs[ranks])
    tests = int((lists.sizes >= FEWEST_SEEN).sum() * (members.sizes >= FEWEST_SEEN).sum())
    seen, fdr = seen.take(order), false_discovery_rates(p, tests)
    heads = group_near_copies(seen, owners[order])
    return OverRepresented(
        lists=owners[order],
        complexes=complexes[order],
        seen=seen,
        in_background=marked[order],
        expected=drawn[order] * marked[order] / max(background.size, 1),
        p=p,
        fdr=fdr,
        heads=led_by_known(heads, seen, sets.predicted[complexes[order]] < 0, fdr <= SIGNIFICANT),
        tests=tests,
    )
