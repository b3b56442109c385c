"""P values of rank sums, and false discovery rates."""

import numpy as np

from ppigui.core.arrays import Floats, Ints

SIGNIFICANT = 0.05
"""The false discovery rate up to which a finding is reported as one."""
_MOST_EXACT = 40


def false_discovery_rates(p: Floats, tests: int | None = None) -> Floats:
    """Benjamini and Hochberg (1995). Of `tests` in all, those that are not given count as P = 1.

    A NaN is no test, and stays NaN. The result has the shape of `p`.
    """
    flat = p.ravel()
    order = np.argsort(flat, kind="stable")[: np.count_nonzero(~np.isnan(flat))]
    scaled = flat[order] * (tests or len(order)) / np.arange(1, len(order) + 1)
    rates = np.full(len(flat), np.nan)
    rates[order] = np.minimum(np.minimum.accumulate(scaled[::-1])[::-1], 1)
    return rates.reshape(p.shape)


def quantiles(values: Floats) -> Floats:
    """Each value's rank as a share from 0 to 1, with ties averaged. NaN stays NaN."""
    known = np.sort(values[~np.isnan(values)])
    ranks = (np.searchsorted(known, values, "left") + np.searchsorted(known, values, "right")) / 2
    return np.where(np.isnan(values), np.nan, ranks / max(len(known), 1))


def rank_sum_p(sums: Floats, counts: Ints) -> Floats:
    """Two-sided P of each sum of `counts` quantiles, if these were drawn at random.

    This is Wilcoxon's rank-sum test. Its usual normal approximation gives no complex of four a P below
    0.0005, which no correction survives, so small sets take the Irwin-Hall distribution of a sum of
    uniform numbers. Both ignore that ranks are drawn without replacement, which errs on the safe side.
    """
    from scipy.special import ndtr

    nearer_end = np.minimum(sums, counts - sums)
    tails = ndtr((nearer_end - counts / 2) / np.sqrt(counts / 12))
    for count in np.unique(counts[counts <= _MOST_EXACT]).tolist():
        tails[counts == count] = _irwin_hall(nearer_end[counts == count], count)
    return np.minimum(2 * tails, 1)


def _irwin_hall(sums: Floats, count: int) -> Floats:
    """By F_k(x) = (x F_k-1(x) + (k - x) F_k-1(x - 1)) / k, which unlike the closed form cancels nothing."""
    x = sums[:, None] - np.arange(count)
    below = np.clip(x, 0, 1)
    for k in range(2, count + 1):
        x = x[:, :-1]
        below = (x * below[:, :-1] + (k - x) * below[:, 1:]) / k
    return below[:, 0]
