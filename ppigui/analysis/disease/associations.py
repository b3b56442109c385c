"""The associations among the members of complexes, and each complex's central gene."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppigui.analysis.disease.findings import (
    Finding,
    Pairs,
    Verdict,
    evidence_findings,
    group_finding,
    lowest_kept,
    network_finding,
)
from ppigui.analysis.disease.groups import Groups, go_groups
from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Bools, Ints, Rows
from ppigui.core.evidence import KIND_TITLES, Evidence, Kind
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex

_STAND_IN_ASPECTS = {Kind.PATHWAY: "process", Kind.COLOCALISATION: "component"}


@dataclass(frozen=True, eq=False)
class Sources:
    network: Network
    index: ProteinIndex
    network_kind: int | None = Kind.PHYSICAL
    evidence: tuple[Evidence, ...] = ()
    pathways: Groups | None = None
    annotations: Annotations | None = None
    """For stand-ins, if they are wanted."""
    threshold: float = 0.4
    network_was_cut: bool = False
    """Whether the network holds only the best links of its source, where it cannot tell so itself."""


@dataclass(frozen=True, eq=False)
class Associations:
    """A slot is a place in `members.indices`, and a link joins two slots of one complex, in each order."""

    members: Rows
    own_slots: Ints
    other_slots: Ints
    link_pairs: Ints
    """Each link's place in `pairs`."""
    pairs: Pairs
    findings: tuple[Finding, ...]

    @cached_property
    def verdicts(self) -> Ints:
        """(kinds, pairs)."""
        verdicts = np.zeros((len(Kind), len(self.pairs)), np.int8)
        for finding in self.findings:
            np.maximum(verdicts[finding.kind], finding.verdicts, out=verdicts[finding.kind])
        return verdicts

    @cached_property
    def stand_ins(self) -> Bools:
        """The kinds for which GO stands in."""
        return np.isin(np.arange(len(Kind)), [each.kind for each in self.findings if each.stand_in])

    @cached_property
    def titles(self) -> tuple[str, ...]:
        marks = (" (GO stand-in)" if stand_in else "" for stand_in in self.stand_ins)
        return tuple(title + mark for title, mark in zip(KIND_TITLES, marks, strict=True))

    @cached_property
    def captions(self) -> tuple[str, ...]:
        """The titles, marked as well where nothing but the input network speaks."""
        own = {each.kind for each in self.findings if each.is_input}
        own -= {each.kind for each in self.findings if not each.is_input}
        return tuple(title + " (input network)" * (kind in own) for kind, title in enumerate(self.titles))

    @cached_property
    def counts(self) -> Ints:
        """Each slot's associations with the other members: one for each partner and kind."""
        kinds = np.count_nonzero(self.verdicts[~self.stand_ins] == Verdict.YES, axis=0)
        return np.bincount(self.own_slots, kinds[self.link_pairs], len(self.members.indices)).astype(np.int64)

    @cached_property
    def central(self) -> Ints:
        """A verdict for each slot. Without a single association a complex has no central gene to find."""
        most = np.zeros(len(self.members), np.int64)
        np.maximum.at(most, self.members.owners, self.counts)
        most = most[self.members.owners]
        return np.select([most == 0, self.counts == most], [Verdict.NOT_CHECKED, Verdict.YES], Verdict.NO)

    def links_of(self, complex_place: int) -> slice:
        span = self.members.span(complex_place)
        start, stop = np.searchsorted(self.own_slots, [span.start, span.stop])
        return slice(start, stop)

    def sources_of(self, pair: int, kind: int) -> list[str]:
        """Those behind a Yes or a No."""
        verdict = self.verdicts[kind, pair]
        agreeing = (f for f in self.findings if verdict and f.kind == kind and f.verdicts[pair] == verdict)
        return list(dict.fromkeys(finding.in_words(pair) for finding in agreeing))


def associations(members: Rows, sources: Sources, progress: Progress) -> Associations:
    own = np.repeat(np.arange(len(members.indices)), members.sizes[members.owners])
    other = members.slots(members.owners)
    own, other = own[own != other], other[own != other]
    pairs, link_pairs = Pairs.among(members.indices[own], members.indices[other])
    return Associations(members, own, other, link_pairs, pairs, _findings(pairs, sources, progress))


def _findings(pairs: Pairs, sources: Sources, progress: Progress) -> tuple[Finding, ...]:
    found = []
    if sources.network_kind is not None:
        complete = not sources.network_was_cut and lowest_kept(sources.network) <= sources.threshold
        found.append(network_finding(sources.network, sources.network_kind, pairs, complete))
    for evidence in sources.evidence:
        found += evidence_findings(evidence, sources.index, pairs, sources.threshold, progress)
    if sources.pathways:
        # A shared pathway is a substitute for evidence of a pathway link, so it only fills the gaps.
        undecided = np.ones(len(pairs), bool)
        for finding in found:
            if finding.kind == Kind.PATHWAY:
                undecided &= finding.verdicts == Verdict.NOT_CHECKED
        found.append(group_finding(sources.pathways, Kind.PATHWAY, pairs, undecided, progress))
    for kind, aspect in _STAND_IN_ASPECTS.items():
        if sources.annotations and not any(finding.kind == kind for finding in found):
            groups = go_groups(sources.annotations, aspect, progress=progress)
            found.append(group_finding(groups, kind, pairs, np.ones(len(pairs), bool), progress))
    return tuple(found)
