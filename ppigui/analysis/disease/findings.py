"""What each source says about pairs of proteins: Yes, No or nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ppigui.analysis.disease.genes import proteins_of
from ppigui.analysis.disease.groups import Groups
from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.evidence import DENIED, Evidence, EvidenceKind, presumed_cut
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.published import LENT, PublishedLinks

_ROWS_AT_ONCE = 500_000
_ROUNDING = 1e-6
"""Scores are float32, in which 0.7 is a little less than 0.7."""


class Verdict(IntEnum):
    """Among sources, the highest wins."""

    NOT_CHECKED = 0
    NO = 1
    YES = 2

    @property
    def word(self) -> str:
        return self.name.replace("_", " ").capitalize()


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

    kind: EvidenceKind
    name: str
    """For a column's title, such as "IntAct"."""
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
    def strengths(self) -> Floats:
        """Up to 1 for each Yes: its score, or 1 / log₂ of the shared group's size."""
        strengths = np.ones(len(self.verdicts))
        if self.groups and self.shared is not None:
            strengths = 1 / np.log2(np.append(self.groups.sizes, 2)[self.shared].clip(2))
        elif self.scores is not None:
            strengths = np.nan_to_num(self.scores.clip(0, 1))
        return strengths * (self.verdicts == Verdict.YES)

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
        no = (score == DENIED) | (score > 0)
        if kind in evidence.covers:
            no |= (score == 0) | (covered & complete)
        channel = f", {evidence.channels[column]}" if evidence.channels else ""
        name = found[0] if (found := re.match("STRING|GeneMANIA", evidence.source)) else "your file"
        yield Finding(EvidenceKind(kind), name, source_title(evidence) + channel, _verdicts(yes, no), score)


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


def network_finding(network: Network, kind: EvidenceKind, pairs: Pairs, complete: bool) -> Finding:
    edges = network.find_edges(pairs.first, pairs.second)
    scores = None if network.weights is None else np.append(network.weights, np.nan)[edges]
    source = f"Input network “{network.name}”"
    return Finding(kind, "input network", source, _verdicts(edges >= 0, complete), scores, is_input=True)


def published_finding(links: PublishedLinks, pairs: Pairs) -> Finding:
    linked = links.network.find_edges(pairs.first, pairs.second) >= 0
    covered = links.covered[pairs.first] & links.covered[pairs.second]
    return Finding(
        EvidenceKind.PHYSICAL, _brief(links.name, links.source), links.source, _verdicts(linked, covered)
    )


def group_finding(groups: Groups, kind: EvidenceKind, name: str, pairs: Pairs, progress: Progress) -> Finding:
    covered = groups.covered[pairs.first] & groups.covered[pairs.second]
    shared = np.full(len(pairs), -1, np.int32)
    shared[covered] = groups.shared(pairs.first[covered], pairs.second[covered], progress)
    verdicts = _verdicts(shared >= 0, covered)
    return Finding(kind, _brief(name, groups.source), groups.source, verdicts, groups=groups, shared=shared)


def _brief(name: str, source: str) -> str:
    return f"human {name}" if LENT in source else name
