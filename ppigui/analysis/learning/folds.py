"""Known complexes dealt into folds, so that a fit can be kept from seeing any pair of a fold's complexes."""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppigui.analysis.overlaps import Overlaps
from ppigui.analysis.scoring import CLOSE_MATCH
from ppigui.core.arrays import Bools, Ints, Rows
from ppigui.core.network import Network
from ppigui.methods.graph.neighbourhoods import edge_counts
from ppigui.methods.leiden import partition

FOLDS = 5
_LOOSEST_KINSHIP = 0.002


def dealt(known: Rows) -> Ints:
    """A fold for each complex. Those that share two proteins are kin, and clusters of kin share a fold."""
    overlaps = Overlaps.between(known, known)
    kin = (overlaps.shared > 1) & (overlaps.first < overlaps.second)
    clans: Ints = np.arange(len(known))
    if kin.any():
        pairs = np.column_stack([overlaps.first, overlaps.second])[kin].astype(np.int32)
        clans = partition(Network(("",) * len(known), pairs), overlaps.affinity[kin], _LOOSEST_KINSHIP)
    sizes = np.bincount(clans)
    folds, loads = np.zeros(len(sizes), np.int64), np.zeros(FOLDS, np.int64)
    for clan in np.argsort(-sizes, kind="stable").tolist():
        folds[clan] = loads.argmin()
        loads[folds[clan]] += sizes[clan]
    return folds[clans]


def comembership(network: Network, sets: Rows) -> Network:
    """The network's proteins, linked wherever a set holds both."""
    others = sets.take(sets.owners)
    fellows = Rows.from_pairs(sets.indices[others.owners], others.indices, network.protein_count)
    pairs = np.column_stack([fellows.owners, fellows.indices])
    return Network(network.proteins, pairs[pairs[:, 0] < pairs[:, 1]])


@dataclass(frozen=True, eq=False)
class Split:
    """Complexes on a network, each with its fold."""

    network: Network
    known: Rows
    folds: Ints

    @cached_property
    def _pairs(self) -> list[Network]:
        parts = (self.known.take(np.flatnonzero(self.folds == fold)) for fold in range(FOLDS))
        return [comembership(self.network, part) for part in parts]

    @cached_property
    def _lots(self) -> Ints:
        return np.array([zlib.crc32(name.encode()) % FOLDS for name in self.network.proteins])

    def touched(self, sets: Rows) -> Bools:
        """For each fold, the sets that hold a pair of its complexes. Other sets get a fold by lot."""
        touched = np.array([edge_counts(pairs, sets)[0] > 0 for pairs in self._pairs])
        strays = np.flatnonzero(~touched.any(axis=0))
        touched[self._lots[sets.indices[sets.indptr[strays]]], strays] = True
        return touched

    def touches(self, fold: int, sets: Rows) -> Bools:
        return self.touched(sets)[fold]

    def nearest_fold(self, sets: Rows) -> Ints:
        nearest = Overlaps.between(sets, self.known).best_of_first()
        return np.where(nearest.shared > 1, self.folds[nearest.partner], self.touched(sets).argmax(axis=0))

    def tally(self, found: Rows, reference: Rows, fold: int) -> Ints:
        """The fold's one-to-one matches, predictions and known complexes. Summed over folds, they give F."""
        found, reference = (x.take(np.flatnonzero(self.nearest_fold(x) == fold)) for x in (found, reference))
        overlaps = Overlaps.between(found, reference)
        matches = overlaps.one_to_one(overlaps.affinity > CLOSE_MATCH, np.ones_like(overlaps.affinity))
        return np.array([len(matches), len(found), len(reference)])


def matched_f(tally: Ints) -> float:
    matches, predicted, known = tally
    return float(2 * matches / max(predicted + known, 1))
