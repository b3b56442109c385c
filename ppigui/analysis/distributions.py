"""Complexes by size and by density (Figures 5 and 6 of Ma and Gao 2012).

The classes are fixed, so that a histogram holds still while a slider moves.
"""

from dataclasses import dataclass

import numpy as np

from ppigui.analysis.reference import Reference
from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.network import Network
from ppigui.methods.graph.neighbourhoods import densities, edge_counts

_SIZE_TOPS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 50, 100)
CLASSES = {
    "size": ("≤ 2", "3", "4", "5", "6", "7", "8", "9", "10", "11–15", "16–20", "21–50", "51–100", "> 100"),
    "density": tuple(f"{tenth / 10:g}–{(tenth + 1) / 10:g}" for tenth in range(10)),
}
"""A class holds its upper end."""


@dataclass(frozen=True, eq=False)
class Distribution:
    sizes: Ints
    densities: Floats

    @classmethod
    def of(cls, members: Rows, network: Network) -> "Distribution":
        return cls(members.sizes, densities(network, members))

    @classmethod
    def of_reference(cls, reference: Reference, network: Network) -> "Distribution":
        """A subunit that the network lacks counts as a protein without interactions."""
        sizes, (inside, _) = reference.members.sizes, edge_counts(network, reference.inside)
        return cls(sizes, 2 * inside / np.maximum(sizes * (sizes - 1), 1))

    def __len__(self) -> int:
        return len(self.sizes)

    def classes(self, quantity: str) -> Ints:
        """Each complex's place in `CLASSES[quantity]`."""
        if quantity == "size":
            return np.searchsorted(_SIZE_TOPS, self.sizes)
        return np.searchsorted(np.arange(1, 10) / 10, self.densities)

    def counts(self, quantity: str) -> Ints:
        return np.bincount(self.classes(quantity), minlength=len(CLASSES[quantity]))
