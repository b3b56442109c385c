"""The method's chain of steps. They take the scorers as arguments, so that fitting runs the same code."""

from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows, offsets
from ppigui.core.complexes import Complexes, Measure
from ppigui.core.kernels import in_threads
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.ensemble.candidates import LARGEST, Candidates, best_partners, propose
from ppigui.methods.ensemble.description import Surroundings, describe
from ppigui.methods.ensemble.edges import EdgeEvidence, with_traits
from ppigui.methods.ensemble.model import Features, Model, Scorer, logistic
from ppigui.methods.ensemble.parts import with_parts_and_wholes
from ppigui.methods.ensemble.selection import LEAST_SCORE, best_cut, ranked

_LEAST_AUTOMATIC = _LEAST_CREDIBILITY = 0.05
"""Equal, so that a network that is like a random one has nothing above the automatic cut."""
_LIKE_CHANCE, _UNLIKE_CHANCE = 1.15, 1.4
"""Shuffled networks have a structure below the first, and real ones above the second."""


@dataclass(frozen=True, eq=False)
class Search:
    """The candidates that stand any chance: all that the sliders need."""

    candidates: Complexes
    verdicts: Floats
    """The quality scorer's log odds, a row for each of its outputs."""
    affinities: Network
    """The network, weighted by affinity."""
    traits: dict[str, float]
    credibility: float
    """A factor on every confidence. It is 1 unless the network is hard to tell from a random one."""
    notes: tuple[str, ...]


def search(
    evidence: EdgeEvidence, affinity: Scorer, quality: Scorer, pairs: bool, progress: Progress
) -> Search:
    batches, around = candidates_of(evidence, affinity, pairs, progress)

    def promising(batch: Candidates) -> tuple[Ints, Ints, Floats, Floats]:
        description = describe(batch, around)
        verdicts = quality.log_odds(with_traits(description.features, evidence.traits))
        kept = np.flatnonzero(logistic(verdicts[0]) >= LEAST_SCORE)
        slots = batch.members.slots(kept)
        return (
            batch.members.sizes[kept],
            batch.members.indices[slots],
            description.strengths[slots],
            verdicts.T[kept],
        )

    progress.stage("Scoring candidates")
    sizes, members, strengths, verdicts = map(
        np.concatenate, zip(*in_threads(promising, batches, progress), strict=True)
    )
    strength = Measure("Strength", strengths, np.full(len(strengths), np.nan))
    credibility = float(
        np.interp(evidence.structure, [_LIKE_CHANCE, _UNLIKE_CHANCE], [_LEAST_CREDIBILITY, 1])
    )
    doubts = {
        "This network is hardly more clustered than a random one, so confidences are lowered.": credibility,
        "The weights agree little with the network's clusters, so they count for less.": evidence.trust,
    }
    return Search(
        Complexes(Rows(offsets(sizes), members), measures=(strength,)),
        verdicts.T,
        around.affinities,
        evidence.traits,
        credibility,
        tuple(note for note, factor in doubts.items() if factor < 1),
    )


def candidates_of(
    evidence: EdgeEvidence, scorer: Scorer, pairs: bool, progress: Progress
) -> tuple[list[Candidates], Surroundings]:
    affinity = scorer.chance(with_traits(evidence.features, evidence.traits))
    progress.stage("Growing candidates")
    partners = best_partners(evidence.network, affinity)
    batches = propose(evidence.network, affinity, partners, pairs, progress)
    return batches, Surroundings(evidence, affinity, partners)


def ranking(search: Search, overlap: float, progress: Progress) -> tuple[Ints, Features]:
    """The candidates worth listing, best first, and what their gains follow from."""
    progress.stage("Choosing complexes")
    members = search.candidates.members
    quality = logistic(search.verdicts[0].astype(np.float64))
    order, scores, overlaps = ranked(members, quality, overlap, progress)
    features = {
        "score": np.log(scores / (1 - scores)),
        "free share": scores / quality[order],
        "size": np.log(members.sizes[order]),
        **{f"verdict {output}": row[order] for output, row in enumerate(search.verdicts)},
        "nearest better": overlaps[:, 0],
        "crowding": np.sqrt(overlaps[:, 1]),
        "within a better": overlaps[:, 2],
        "holds a better": overlaps[:, 3],
    }
    return order, with_traits(features, search.traits)


def calibrating(gains: Floats, vertebrate: float) -> Features:
    """What a confidence follows from. It rises with the gain, so that either gives the same order."""
    odds = np.log(gains / (1 - gains))
    return with_traits({"gain": odds, "gain in vertebrates": odds * vertebrate}, {"vertebrate": vertebrate})


def listed(search: Search, overlap: float, model: Model, progress: Progress) -> Complexes:
    """By falling confidence. Its fact "confidence" is where matched F is expected to peak."""
    order, features = ranking(search, overlap, progress)
    gains, vertebrate = model.gain.chance(features), search.traits["vertebrate"]
    best = np.argsort(-gains, kind="stable")
    proteins = int(np.count_nonzero(search.affinities.degrees))
    cut = best_cut(gains[best] * search.credibility, model.richness[bool(vertebrate)], proteins)
    cut = max(cut, _LEAST_AUTOMATIC)
    found, gains = with_parts_and_wholes(
        search.candidates.take(order[best]), gains[best], cut, search.affinities, overlap
    )
    automatic, confidence = np.split(
        model.confidence.chance(calibrating(np.append(cut, gains), vertebrate)), [1]
    )
    return replace(
        found,
        confidence=np.minimum.accumulate(confidence) * search.credibility,
        facts={"confidence": round(max(automatic.item(), _LEAST_AUTOMATIC), 2)},
        notes=search.notes,
    )


def confident(listed: Complexes, confidence: float | None, min_size: int) -> Complexes:
    """The listed complexes down to `confidence`, or (None) to the automatic cut."""
    assert listed.confidence is not None
    confidence = listed.facts["confidence"] if confidence is None else confidence
    chosen = np.flatnonzero((listed.confidence >= confidence) & (listed.members.sizes >= min_size))
    notes = listed.notes
    if full := int((listed.members.sizes[chosen] == LARGEST).sum()):
        notes += (f"Growth stops at {LARGEST} proteins, which may have cut {full:,} of the complexes short.",)
    return replace(listed.take(chosen), facts={"confidence": confidence}, notes=notes)
