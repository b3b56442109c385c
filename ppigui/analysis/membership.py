"""Help in correcting a complex: who else might belong to it, and where it would best be cut."""

from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.core.network import Network


class Outsider(NamedTuple):
    protein: int
    links: int
    """To members of the complex."""


def best_outsiders(network: Network, members: Ints, most: int) -> list[Outsider]:
    """By links² / degree, so that a hub that touches everything does not lead. Two links are the least."""
    links = np.bincount(network.neighbours.take(members).indices, minlength=network.protein_count)
    links[members] = 0
    near = np.flatnonzero(links > 1)
    best = near[np.argsort(-(links[near] ** 2) / network.degrees[near], kind="stable")[:most]]
    return [Outsider(protein, int(links[protein])) for protein in best.tolist()]


def looser_half(network: Network, members: Ints) -> Ints:
    """One side of the cut of least conductance along the Fiedler vector. Each has two members or more."""
    edges = network.edges_among(members)
    u, v = np.searchsorted(members, network.edges[edges]).T
    weights = np.ones(len(edges)) if network.weights is None else network.weights[edges]
    # A faint tie between all members keeps loose ones from making the vector arbitrary.
    ties = np.full((len(members), len(members)), 0.01 * (weights.max(initial=0) or 1) / len(members))
    ties[u, v] = ties[v, u] = ties[u, v] + weights
    strengths = ties.sum(axis=1)
    vectors = np.linalg.eigh(ties / np.sqrt(np.outer(strengths, strengths)))[1]
    order = np.argsort(vectors[:, -2] / np.sqrt(strengths), kind="stable")
    volume = strengths[order].cumsum()
    crossing = volume - ties[np.ix_(order, order)].cumsum(axis=0).cumsum(axis=1).diagonal()
    conductance = crossing[1:-2] / np.minimum(volume, volume[-1] - volume)[1:-2]
    return np.sort(members[order[: conductance.argmin() + 2]])
