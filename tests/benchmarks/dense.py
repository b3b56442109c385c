"""A network with large dense modules, as co-fractionation and uncut STRING have."""

from functools import cache

import numpy as np

from ppigui.core.arrays import distinct
from ppigui.core.network import Network


@cache
def dense_network(proteins, edges, weighted=True, seed=1):
    """A third of the edges lie in overlapping modules of up to 300 proteins, at a density of 0.5-0.95."""
    random = np.random.default_rng(seed)
    inner = np.zeros(0, np.int64)
    while len(inner) < edges / 3:
        members = np.sort(random.choice(proteins, random.integers(5, 301), replace=False))
        u, v = members[np.array(np.triu_indices(len(members), 1))]
        pairs = (u * proteins + v)[random.random(len(u)) < random.uniform(0.5, 0.95)]
        inner = distinct(np.concatenate([inner, pairs]))
    u, v = np.sort(random.integers(0, proteins, (2, edges)), axis=0)
    outer = random.permutation(np.setdiff1d((u * proteins + v)[u < v], inner))[: edges - len(inner)]
    weights = np.concatenate([random.uniform(0.4, 1, len(inner)), random.uniform(0.15, 0.7, len(outer))])
    first, second = np.divmod(np.concatenate([inner, outer]), proteins)
    names = [f"G{i:06}" for i in range(proteins)]
    return Network.from_codes(names, first, second, weights.round(3) if weighted else None, name="Dense")
