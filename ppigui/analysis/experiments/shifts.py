"""Which complexes rise or fall as a whole in a table of values, and which subunits go against the rest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppigui.analysis.experiments.gene_sets import CLOSE_COPY, GeneSets, group_near_copies, led_by_known
from ppigui.analysis.experiments.significance import (
    SIGNIFICANT,
    false_discovery_rates,
    normal_scores,
    rank_test,
)
from ppigui.core.arrays import Bools, Floats, Ints, Rows

FEWEST_MEASURED = 3
OUTLYING = 2
"""In robust standard deviations of the whole column."""
_MAD_TO_DEVIATION = 1.4826


@dataclass(frozen=True, eq=False)
class Shifts:
    """A row for each tested complex, the most significant first, and a column for each condition."""

    complexes: Ints
    medians: Floats
    p: Floats
    fdr: Floats
    """NaN, as are the medians and P, where too few members have a value."""
    best: Ints
    """Each row's most significant column."""
    rising: Bools
    seen: Rows
    """The members with a value in that column."""
    against: Rows
    """Those of them that go against a significant shift."""
    heads: Ints
    """The row that stands for each one and its near-copies."""

    @cached_property
    def leading(self) -> Ints:
        return np.flatnonzero(self.heads == np.arange(len(self.heads)))

    @cached_property
    def against_in_group(self) -> Rows:
        """With those of its close copies: a copy that lacks the contrary subunit tends to come first."""
        owners, genes = self.against.owners, self.against.indices
        shares = np.array([np.isin(self.seen[row], self.seen[self.heads[row]]).mean() for row in owners])
        heads = np.where(shares >= CLOSE_COPY, self.heads[owners], owners)
        return Rows.from_pairs(np.append(owners, heads), np.tile(genes, 2), len(self.heads))

    def at_best(self, table: Floats) -> Floats:
        return table[np.arange(len(self.best)), self.best]


def medians_by(groups: Ints, values: Floats, count: int) -> Floats:
    """The median of each of `count` groups without its NaNs, and NaN for an empty one."""
    groups, values = groups[~np.isnan(values)], values[~np.isnan(values)]
    ordered = np.append(values[np.lexsort((values, groups))], np.nan)
    sizes = np.bincount(groups, minlength=count)
    starts = np.cumsum(sizes) - sizes
    return np.where(
        sizes > 0, (ordered[starts + (sizes - 1) // 2] + ordered[starts + sizes // 2]) / 2, np.nan
    )


def shifts(values: Floats, sets: GeneSets) -> Shifts:
    """Rank each complex's members among all measured genes. `values[gene, condition]` is NaN if missing.

    The false discovery rate is over all complexes and conditions together. A subunit goes against the rest
    if it lies a robust standard deviation to the other side of the column's median, and `OUTLYING` of
    them from its complex's median.
    """
    members, count = sets.members, len(sets.members)
    ranks = np.column_stack([normal_scores(column) for column in values.T])
    holding = members.matrix(len(values))
    counts, sums = holding @ (~np.isnan(values)).astype(np.int64), holding @ np.nan_to_num(ranks)
    tested = counts >= FEWEST_MEASURED
    p = np.full(counts.shape, np.nan)
    p[tested] = rank_test(sums[tested], counts[tested])
    medians = np.column_stack([medians_by(members.owners, each, count) for each in values[members.indices].T])
    medians[~tested] = np.nan

    rows = np.flatnonzero(tested.any(axis=1))
    rows = rows[np.argsort(np.nanmin(p[rows], axis=1), kind="stable")]
    best, fdr = np.nanargmin(p[rows], axis=1), false_discovery_rates(p)
    rising = sums[rows, best] > 0

    seen = members.take(rows)
    seen = seen.only(~np.isnan(values[seen.indices, best[seen.owners]]))
    row, column = rows[seen.owners], best[seen.owners]
    own, sign = values[seen.indices, column], np.where(rising, 1, -1)[seen.owners]
    centres = np.nanmedian(values, axis=0)
    spreads = _MAD_TO_DEVIATION * np.nanmedian(np.abs(values - centres), axis=0)
    opposite = sign * (centres[column] - own) > spreads[column]
    outlying = sign * (medians[row, column] - own) > OUTLYING * spreads[column]
    significant, heads = fdr[rows, best] <= SIGNIFICANT, group_near_copies(seen, rising.astype(np.int64))
    return Shifts(
        complexes=rows,
        medians=medians[rows],
        p=p[rows],
        fdr=fdr[rows],
        best=best,
        rising=rising,
        seen=seen,
        against=seen.only(opposite & outlying & significant[seen.owners]),
        heads=led_by_known(heads, seen, sets.predicted[rows] < 0, significant),
    )
