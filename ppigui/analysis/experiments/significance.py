"""A rank test, and false discovery rates."""

import numpy as np

from ppigui.core.arrays import Floats, Ints

SIGNIFICANT = 0.05
"""The false discovery rate up to which a finding is reported as one."""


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


def normal_scores(values: Floats) -> Floats:
    """Each value's rank as a quantile of the normal distribution, with ties averaged. NaN stays NaN."""
    from scipy.special import ndtri

    known = np.sort(values[~np.isnan(values)])
    ranks = (np.searchsorted(known, values, "left") + np.searchsorted(known, values, "right") + 1) / 2
    return np.where(np.isnan(values), np.nan, ndtri(ranks / (len(known) + 1)))


def rank_test(sums: Floats, counts: Ints) -> Floats:
    """Two-sided P of each sum of `counts` normal scores: van der Waerden's test (1952).

    Wilcoxon's sum of plain ranks is too blunt for complexes: five subunits at the top of a table and one
    at the bottom get a P of 0.003, where normal scores give 0.00001. Taking the scores as independent,
    and their variance as 1, errs on the safe side.
    """
    from scipy.special import ndtr

    return 2 * ndtr(-np.abs(sums) / np.sqrt(counts))
