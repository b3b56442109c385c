"""What each source says about pairs of proteins: Yes, No or nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ppigui.analysis.disease.genes import proteins_of
from ppigui.analysis.disease.groups import Groups
from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.evidence import DENIED, Evidence, presumed_cut
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex

_ROWS_AT_ONCE = 500_000
_ROUNDING = 1e-6
"""Scores are float32, in which 0.7 is a little less than 0.7."""


class Verdict(IntEnum):
    """Among sources, the highest wins."""

    NOT_CHECKED = 0
    NO = 1
    YES = 2


VERDICT_WORDS = ("Not checked", "No", "Yes")


@dataclass(frozen=True, eq=False)
class Pairs:
    """Distinct pairs of proteins, sorted, each with the earlier protein first."""

    keys: Ints
    first: Ints
    second: Ints

    @classmethod
    def among(cls, u: Ints, v: Ints) -> tuple["Pairs", Ints]:
        """The distinct pairs, and the place among them of each given one."""
        keys, places = np.unique(_keys(u, v), return_inverse=True)
        return cls(keys, keys >> 32, keys & 0xFFFFFFFF), places

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, u: Ints, v: Ints) -> Ints:
        keys = _keys(u, v)
        places = np.minimum(np.searchsorted(self.keys, keys), len(self) - 1)
        return np.where(self.keys[places] == keys, places, -1)


def _keys(u: Ints, v: Ints) -> Ints:
    return np.minimum(u, v).astype(np.int64) << 32 | np.maximum(u, v)


@dataclass(frozen=True, eq=False)
class Finding:
    """One source's verdict, for one kind, on every pair."""

    kind: int
    source: str
    """In words, with its release."""
    verdicts: Ints
    scores: Floats | None = None
    groups: Groups | None = None
    shared: Ints | None = None
    """For each pair, one of `groups` that holds both."""
    is_input: bool = False
    """Whether the source is the network that the complexes were found in."""

    @property
    def stand_in(self) -> bool:
        return self.groups is not None and self.groups.stand_in

    def in_words(self, pair: int) -> str:
        if self.groups and self.shared is not None and self.shared[pair] >= 0:
            return f"{self.source}: {self.groups.names[self.shared[pair]]}"
        if self.scores is not None and np.isfinite(self.scores[pair]):
            return f"{self.source}, score {self.scores[pair]:.3g}"
        return self.source


def _verdicts(yes: Bools, no: Bools | bool) -> Ints:
    return np.maximum(yes * np.int8(Verdict.YES), no * np.int8(Verdict.NO)).astype(np.int8)


def source_title(evidence: Evidence) -> str:
    return f"{evidence.source}, release {evidence.release or 'not stated'}"


def evidence_findings(
    evidence: Evidence, index: ProteinIndex, pairs: Pairs, threshold: float, progress: Progress
) -> Iterator[Finding]:
    proteins = proteins_of(evidence, index, progress=progress)
    scores = _best_scores(evidence, proteins, pairs, progress)
    known = np.bincount(proteins[proteins >= 0], minlength=index.network.protein_count) > 0
    covered = known[pairs.first] & known[pairs.second]
    # Pairs that a cut at a higher score took out may well have passed the threshold.
    complete = evidence.floor is None or evidence.floor <= threshold
    for column, kind in enumerate(evidence.kinds):
        score = scores[column]
        yes = score > (DENIED if evidence.floor is None else threshold - _ROUNDING)
        no = (score == DENIED) | (covered & (complete and kind in evidence.covers))
        channel = f", {evidence.channels[column]}" if evidence.channels else ""
        yield Finding(kind, source_title(evidence) + channel, _verdicts(yes, no), score)


def _best_scores(evidence: Evidence, proteins: Ints, pairs: Pairs, progress: Progress) -> Floats:
    """For each of the source's kinds, each pair's highest score."""
    scores = np.full((len(evidence.kinds), len(pairs)), np.nan, np.float32)
    wanted = np.isin(proteins, np.concatenate([pairs.first, pairs.second]))
    for start in range(0, len(evidence.ends), _ROWS_AT_ONCE):
        progress.check()
        ends = evidence.ends[start : start + _ROWS_AT_ONCE]
        rows = np.flatnonzero(wanted[ends[:, 0]] & wanted[ends[:, 1]])
        places = pairs.find(proteins[ends[rows, 0]], proteins[ends[rows, 1]])
        found = evidence.scores[start + rows[places >= 0]]
        for best, column in zip(scores, found.T, strict=True):
            np.fmax.at(best, places[places >= 0], column)
    return scores


def lowest_kept(network: Network) -> float:
    """The score at which the network was cut, by the user or, to judge by its confidences, before."""
    lowest = 1.0 if network.weights is None else float(network.weights.min(initial=1))
    return max(network.cutoff or 0, presumed_cut(lowest) if lowest < 1 else 0)


def network_finding(network: Network, kind: int, pairs: Pairs, complete: bool) -> Finding:
    edges = network.find_edges(pairs.first, pairs.second)
    scores = None if network.weights is None else np.append(network.weights, np.nan)[edges]
    return Finding(
        kind, f"Input network “{network.name}”", _verdicts(edges >= 0, complete), scores, is_input=True
    )


def group_finding(groups: Groups, kind: int, pairs: Pairs, open_pairs: Bools, progress: Progress) -> Finding:
    """A shared group is a Yes for the `open_pairs`. A stand-in is too coarse to give a No."""
    grouped = groups.of_protein.sizes > 0
    asked = open_pairs & grouped[pairs.first] & grouped[pairs.second]
    shared = np.full(len(pairs), -1, np.int32)
    shared[asked] = groups.shared(pairs.first[asked], pairs.second[asked], progress)
    verdicts = _verdicts(shared >= 0, asked & (not groups.stand_in))
    return Finding(kind, groups.source, verdicts, groups=groups, shared=shared)
