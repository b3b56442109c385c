"""What databases have reported of a network's proteins, or of their human orthologues."""

from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Bools, Ints, Rows
from ppigui.core.network import Network

LENT = "lent from human"
REPORTED_IN = "Reported in"


@dataclass(frozen=True, eq=False)
class PublishedLinks:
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
    links: tuple[PublishedLinks, ...] = ()
    pathways: Pathways | None = None
    orthologues: Rows | None = None
    """Each protein's places in `human_symbols`. In a human network these are its own genes."""
    human_symbols: tuple[str, ...] = ()
    lent: bool = False
    places: Annotations | None = None
    """The human orthologues' GO components, for an organism with annotations of its own."""

    def reports_of(self, edges: Ints) -> tuple[Ints, tuple[str, ...]]:
        """For each pair the databases that have it, as a place in the words that come second.

        A pair is not checked if a protein has no human gene, as a virus's has none.
        """
        first, second = edges.T
        marks = np.zeros(len(edges), np.int64)
        for bit, links in enumerate(self.links):
            marks |= (links.network.find_edges(first, second) >= 0) << bit
        words = [
            ", ".join(links.name for bit, links in enumerate(self.links) if mark >> bit & 1)
            + (" (in human)" if self.lent else "")
            for mark in range(1, 2 ** len(self.links))
        ]
        assert self.orthologues is not None
        marks[(self.orthologues.sizes[edges] == 0).any(axis=1)] = len(words) + 1
        return marks, ("Not reported in human" if self.lent else "New", *words, "Not checked")

    def marking(self, network: Network) -> Network:
        """With a column that says where each interaction was reported, if that is known."""
        if not self.links:
            return network
        marks, words = self.reports_of(network.edges)
        return replace(
            network, edge_columns={**network.edge_columns, REPORTED_IN: np.array(words, object)[marks]}
        )
