"""The hypergeometric tail, for many tests at once."""

from functools import lru_cache
from math import lgamma

import numpy as np
from numpy.typing import ArrayLike

from ppigui.core.arrays import Floats, Ints

_NEGLIGIBLE = 1e-17


def upper_tail(hits: ArrayLike, drawn: ArrayLike, marked: ArrayLike, population: int) -> Floats:
    """The chance of `hits` or more when `drawn` are taken from a `population` of which some are `marked`.

    The first three broadcast together. Chances below about 1e-308 come out as 0.
    """
    return np.exp(log_upper_tail(hits, drawn, marked, population))


def log_upper_tail(hits: ArrayLike, drawn: ArrayLike, marked: ArrayLike, population: int) -> Floats:
    """The natural logarithm of `upper_tail`, which still tells apart chances too small for a float."""
    arrays = np.broadcast_arrays(*(np.asarray(each, np.int64) for each in (hits, drawn, marked)))
    k, n, m = (each.ravel() for each in arrays)
    logs = np.where(k > np.minimum(n, m), -np.inf, 0.0)
    uncertain = (k > np.maximum(0, n + m - population)) & (logs == 0)
    # Sums start at their largest term and run away from the mean, so that they end soon and never overflow.
    above = uncertain & (k * population > n * m)
    below = uncertain & ~above
    logs[above] = _log_falling_tail(k[above], n[above], m[above], population)
    misses = n[below] - k[below] + 1
    logs[below] = np.log1p(-np.exp(_log_falling_tail(misses, n[below], population - m[below], population)))
    return np.minimum(logs, 0).reshape(arrays[0].shape)


def log_chance(hits: Ints, drawn: Ints, marked: Ints, population: int) -> Floats:
    """The logarithm of the chance of exactly `hits`, which must be possible."""
    log_factorial = _log_factorials(population)

    def log_choose(total: Ints | int, chosen: Ints) -> Floats:
        return log_factorial[total] - log_factorial[chosen] - log_factorial[total - chosen]

    ways = log_choose(marked, hits) + log_choose(population - marked, drawn - hits)
    return ways - log_choose(population, drawn)


@lru_cache(maxsize=4)
def _log_factorials(most: int) -> Floats:
    # scipy has this too, but takes longer to import than a first result takes to name.
    return np.fromiter(map(lgamma, range(1, most + 2)), np.float64)


def _log_falling_tail(k: Ints, n: Ints, m: Ints, population: int) -> Floats:
    log_first = log_chance(k, n, m, population)
    sums, active, term = np.ones(len(k)), np.arange(len(k)), np.ones(len(k))
    while len(active):
        term *= (m - k) * (n - k) / ((k + 1) * (population - m - n + k + 1))
        sums[active] += term
        going = term > _NEGLIGIBLE
        active, term, k, n, m = active[going], term[going], k[going] + 1, n[going], m[going]
    return log_first + np.log(sums)
