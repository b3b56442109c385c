"""What databases have reported of a network's proteins, or of their human orthologues."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Bools, Column, Ints, Rows
from ppigui.core.network import Network

LENT = "lent from human"
REPORTED_IN = "Reported in"
NEW, NOT_COVERED = "New", "Not covered"


@dataclass(frozen=True, eq=False)
class Links:
    """One database's interactions."""

    name: str
    source: str
    """With its release, and whether it is lent."""
    physical: bool
    """Whether every link is a physical one."""
    network: Network
    """With the proteins of the user's network, in their places."""
    covered: Bools
    """The proteins that the database has at all."""


@dataclass(frozen=True, eq=False)
class Pathways:
    source: str
    names: tuple[str, ...]
    members: Rows
    """Places in the network."""
    sizes: Ints
    """Counting every gene, in the network or not."""


@dataclass(frozen=True, eq=False)
class Published:
    links: tuple[Links, ...] = ()
    pathways: Pathways | None = None
    orthologues: Rows | None = None
    """Each protein's places in `human_symbols`. In a human network these are its own genes."""
    human_symbols: tuple[str, ...] = ()
    lent: bool = False

    def reported_in(self, edges: Ints) -> Column:
        """For each pair, the databases that have it, or that it is new to all that have both proteins."""
        first, second = edges.T
        marks, covered = np.zeros(len(edges), np.int64), np.zeros(len(edges), bool)
        for bit, links in enumerate(self.links):
            marks |= (links.network.find_edges(first, second) >= 0) << bit
            covered |= links.covered[first] & links.covered[second]
        ending = " (in human)" if self.lent else ""
        words = [
            ", ".join(links.name for bit, links in enumerate(self.links) if mark >> bit & 1) + ending
            for mark in range(1, 2 ** len(self.links))
        ]
        return np.array([NEW + ending, *words, NOT_COVERED], object)[np.where(covered, marks, -1)]
