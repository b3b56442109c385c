"""Whether a network is only stars and chains, as a plain bait-prey list is."""

import numpy as np

from ppigui.core.arrays import Rows
from ppigui.core.network import Network

STARS = (
    "The network has no triangle. It is made of stars, like a bait-prey list in which no two preys are "
    "linked. The methods look for proteins that all touch one another, so they will find little in it."
)
_FEWEST_EDGES = 4
_QUICK_LOOK = 20_000
_MOST_PAIRS = 5_000_000


def is_stars(network: Network) -> bool:
    """True if it is sure that no three proteins all interact."""
    u, v = network.edges.T
    if len(u) < _FEWEST_EDGES or network.degrees.max() < 3:
        return False
    # Nearly every real network shows a triangle among a few pairs of edges that share their first end.
    some = np.arange(0, len(u) - 1, len(u) // _QUICK_LOOK + 1)
    some = some[u[some] == u[some + 1]]
    if (network.find_edges(v[some], v[some + 1]) >= 0).any():
        return False
    # Seen from its end of lower degree, even the hub of a huge star makes few pairs.
    turned = network.degrees[u] > network.degrees[v]
    higher = Rows.from_pairs(np.where(turned, v, u), np.where(turned, u, v), network.protein_count)
    if (higher.sizes**2).sum() > _MOST_PAIRS:
        return False
    beside = higher.take(higher.owners)
    return not (network.find_edges(higher.indices[beside.owners], beside.indices) >= 0).any()
