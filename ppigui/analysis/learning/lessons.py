"""What a network and its known complexes teach each of the scorers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import harmonic_mean

import numpy as np

from ppigui.analysis.learning.descent import Examples
from ppigui.analysis.learning.folds import comembership
from ppigui.analysis.overlaps import Overlaps, largest
from ppigui.analysis.scoring import CLOSE_MATCH
from ppigui.core.arrays import Bools, Floats, Ints, Rows, offsets
from ppigui.core.progress import Progress
from ppigui.methods.ensemble import EnsembleParameters, steps
from ppigui.methods.ensemble.candidates import Candidates
from ppigui.methods.ensemble.description import describe
from ppigui.methods.ensemble.edges import EdgeEvidence, with_traits
from ppigui.methods.ensemble.model import Features, Scorer
from ppigui.methods.ensemble.selection import best_cut

_TRUE_EXAMPLES = 3000
"""About how many true examples a lesson gives to a scorer. It gives twice as many false ones."""
_LABELLED = 25_000
_SEVERAL = (1, 2, 4)
"""Beside a candidate's worth, its chances of matching this many known complexes are learned."""

Unseen = Callable[[Rows], Bools]
"""Says which sets of proteins must be kept out of the fit."""


@dataclass(frozen=True, eq=False)
class Lesson:
    evidence: EdgeEvidence
    catalogues: tuple[Rows, ...]
    """Known complexes, pairs included, cut to the network. A truth is the mean over the catalogues."""
    weight: float = 1

    @cached_property
    def scored(self) -> list[Rows]:
        return [known.take(np.flatnonzero(known.sizes > 2)) for known in self.catalogues]

    @cached_property
    def _inside(self) -> Bools:
        network = self.evidence.network
        return comembership(network, joined(self.catalogues)).find_edges(*network.edges.T) >= 0

    def of_edges(self, unseen: Unseen) -> Examples:
        """An edge is true if a known complex holds it."""
        network = self.evidence.network
        seen = ~unseen(Rows(np.arange(0, 2 * network.edge_count + 1, 2), network.edges.ravel()))
        truth = self._inside & seen
        # The ribosome has as many edges as hundreds of small complexes, so large ones' edges count less.
        fellows = np.bincount(network.edges[truth].ravel(), minlength=network.protein_count)
        weights = np.where(truth, 2 / np.sqrt(fellows[network.edges].min(axis=1).clip(1)), 1)
        rows, weights = self.sample(truth, weights * seen)
        features = {name: column[rows] for name, column in self.evidence.features.items()}
        return Examples.of(with_traits(features, self.evidence.traits), truth[rows, None], weights)

    def of_candidates(self, affinity: Scorer, unseen: Unseen, progress: Progress) -> Examples:
        """A bare match is worth 0.4 and an exact one 1, so that the more exact of two candidates wins."""
        batches, around = steps.candidates_of(self.evidence, affinity, True, progress)
        members = joined([batch.members for batch in batches])
        # A large complex breeds hundreds of candidates, and must not count hundreds of times.
        rarity = (
            np.bincount(members.owners, 1 / np.bincount(members.indices)[members.indices]) / members.sizes
        )
        weights: Floats = rarity * np.where(members.sizes > 2, 1, 0.15)
        labelled, weights = _drawn(weights, _LABELLED * weights / weights.sum(), 1)
        members = members.take(labelled)
        truths = np.mean([_worth(members, known) for known in self.catalogues], axis=0)
        rows, weights = self.sample(truths[:, 0] > 0, weights * ~unseen(members))
        found, peaks = np.concatenate([[batch.found, batch.peaks] for batch in batches], axis=1)[
            :, labelled[rows]
        ]
        features = describe(Candidates(members.take(rows), found, peaks), around).features
        return Examples.of(with_traits(features, self.evidence.traits), truths[rows], weights)

    def listing(self, affinity: Scorer, quality: Scorer, unseen: Unseen, progress: Progress) -> "Listing":
        search = steps.search(self.evidence, affinity, quality, False, progress)
        order, features = steps.ranking(search, EnsembleParameters().overlap, progress)
        members = search.candidates.members.take(order)
        return Listing(self, members, features, ~unseen(members), unseen)

    def sample(self, true: Bools, weights: Floats) -> tuple[Ints, Floats]:
        """Rows and their weights, such that large and small networks have a like say."""
        of_true, of_false = weights[true].sum() + 1e-9, weights[~true].sum() + 1e-9
        chances = _TRUE_EXAMPLES * weights * np.where(true, 1 / of_true, 2 / of_false)
        return _drawn(self.weight * weights / np.sqrt((of_true + of_false) * max(of_true, 1)), chances, 0)


@dataclass(frozen=True, eq=False)
class Listing:
    """A lesson's candidates as they would be listed, from which the last two scorers and the cut learn."""

    lesson: Lesson
    members: Rows
    features: Features
    seen: Bools
    unseen: Unseen

    def of_gains(self) -> Examples:
        """A listed complex is true if it matches a known one that the better complexes cannot account for."""
        truth = np.mean([new_matches(self.members, known) for known in self.lesson.scored], axis=0)
        return self._examples(self.features, truth, self.seen)

    def of_confidences(self, gain: Scorer) -> Examples:
        """Here any match in the first catalogue counts. Complexes far below the cut are left out."""
        gains = gain.chance(self.features)
        truth = Overlaps.between(self.members, self.lesson.scored[0]).best_of_first().affinity > CLOSE_MATCH
        shown = gains >= min(0.6 * best_cut(-np.sort(-gains), 0, 0), float(np.quantile(gains, 0.9)))
        features = steps.calibrating(gains, self.lesson.evidence.traits["vertebrate"])
        return self._examples(features, truth, self.seen & shown)

    def richness(self, gain: Scorer) -> float:
        """The value at which `selection.best_cut` would expect as many complexes as are known.

        Catalogues count by their harmonic mean: too low a cut costs more against a short one than too
        high a cut does against a long one.
        """
        gains = gain.chance(self.features)
        known = harmonic_mean([int((~self.unseen(known)).sum()) for known in self.lesson.scored])
        share_seen = gains[self.seen].sum() / gains.sum()
        proteins = np.count_nonzero(self.lesson.evidence.network.degrees)
        return float(known / share_seen / np.sqrt(gains.sum() * proteins))

    def _examples(self, features: Features, truth: Floats | Bools, counted: Bools) -> Examples:
        rows, weights = self.lesson.sample(truth > 0, counted * 1.0)
        chosen = {name: column[rows] for name, column in features.items()}
        return Examples.of(chosen, truth[rows, None], weights)


def nothing(sets: Rows) -> Bools:
    """As `Unseen`, for a fit that may see all."""
    return np.zeros(len(sets), bool)


def joined(lists: Sequence[Rows]) -> Rows:
    return Rows(offsets(np.concatenate([x.sizes for x in lists])), np.concatenate([x.indices for x in lists]))


def new_matches(sets: Rows, known: Rows) -> Bools:
    """The earliest sets that can all be matched one to one."""
    overlaps = Overlaps.between(sets, known)
    matched = np.zeros(len(sets), bool)
    earliest_first = 1 - overlaps.first / (2 * len(sets))
    matched[overlaps.first[overlaps.one_to_one(overlaps.affinity > CLOSE_MATCH, earliest_first)]] = True
    return matched


def _worth(sets: Rows, known: Rows) -> Floats:
    """A column for each output of the quality scorer. A pair matches only its exact copy."""
    overlaps = Overlaps.between(sets, known)
    larger = (sets.sizes[overlaps.first] > 2) & (known.sizes[overlaps.second] > 2)
    match = np.where(larger, overlaps.affinity > CLOSE_MATCH, overlaps.affinity == 1)
    rows, worth = overlaps.first[match], np.interp(overlaps.affinity[match], [CLOSE_MATCH, 1], [0.4, 1])
    counts = np.bincount(rows, minlength=len(sets))
    return np.column_stack([largest(rows, worth, len(sets)), counts[:, None] >= _SEVERAL])


def _drawn(weights: Floats, chances: Floats, seed: int) -> tuple[Ints, Floats]:
    """Rows drawn by their chances, with weights that make up for those left out."""
    rows = np.flatnonzero(np.random.default_rng(seed).random(len(weights)) < chances)
    return rows, weights[rows] / np.minimum(chances[rows], 1)
