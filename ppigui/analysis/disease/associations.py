"""The associations among the members of complexes, and each complex's central gene."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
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
    published_finding,
)
from ppigui.analysis.disease.groups import Groups
from ppigui.analysis.overlaps import largest
from ppigui.core.arrays import Bools, Floats, Ints, Rows
from ppigui.core.evidence import KIND_TITLES, Evidence, EvidenceKind
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.published import PublishedLinks

_PHYSICAL_SOURCE = "IntAct"
"""BioGRID's pairs are not all physical, and STRING's are only its best, so those merely settle ties."""


@dataclass(frozen=True, eq=False)
class Sources:
    network: Network
    index: ProteinIndex
    network_kind: EvidenceKind | None = EvidenceKind.PHYSICAL
    evidence: tuple[Evidence, ...] = ()
    carried: Evidence | None = None
    """What the network's own columns hold."""
    published: tuple[PublishedLinks, ...] = ()
    pathways: tuple[Groups, ...] = ()
    """The first fills the pathway table."""
    places: tuple[Groups, ...] = ()
    processes: Groups | None = None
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
    corroboration: Floats
    """For each pair, how many of the published lists that fill no column have it."""

    @cached_property
    def verdicts(self) -> Ints:
        """(kinds, pairs)."""
        return self._combined(self.findings)

    @cached_property
    def unconfirmed(self) -> Bools:
        """(kinds, pairs): where other sources speak of a kind, a Yes that only the input network gives."""
        others = tuple(each for each in self.findings if not each.is_input)
        spoken_of = np.isin(np.arange(len(EvidenceKind)), [each.kind for each in others])
        return (self.verdicts == Verdict.YES) & (self._combined(others) != Verdict.YES) & spoken_of[:, None]

    def source_names(self, kind: EvidenceKind) -> list[str]:
        """In brief. The input network is named only where nothing else speaks."""
        findings = [each for each in self.findings if each.kind == kind]
        return list(dict.fromkeys(each.name for each in [f for f in findings if not f.is_input] or findings))

    def caption(self, kind: EvidenceKind) -> str:
        return f"{KIND_TITLES[kind]} ({', '.join(self.source_names(kind))})"

    @cached_property
    def counts(self) -> Ints:
        """Each slot's associations with the other members: one for each partner and kind."""
        return self._summed(np.count_nonzero(self.verdicts == Verdict.YES, axis=0)).astype(np.int64)

    @cached_property
    def strengths(self) -> Floats:
        """Each slot's evidence, summed over its partners and every source."""
        return self._summed(sum((each.strengths for each in self.findings), self.corroboration)).round(6)

    @cached_property
    def central(self) -> Ints:
        """A verdict for each slot. Without a single association a complex has no central gene to find."""
        most = largest(self.members.owners, self.counts, len(self.members))[self.members.owners]
        return np.select([most == 0, self.counts == most], [Verdict.NOT_CHECKED, Verdict.YES], Verdict.NO)

    @cached_property
    def central_slots(self) -> Ints:
        """Complex after complex, and of tied genes the one with the strongest evidence first."""
        slots = np.flatnonzero(self.central == Verdict.YES)
        return slots[np.lexsort((-self.strengths[slots], self.members.owners[slots]))]

    @cached_property
    def central_counts(self) -> Ints:
        return np.bincount(self.members.owners[self.central_slots], minlength=len(self.members))

    @cached_property
    def central_ranks(self) -> Ints:
        """Each slot's rank among its complex's central genes, or 0. Equal evidence gives equal ranks."""
        slots, ranks = self.central_slots, np.zeros(len(self.members.indices), np.int64)
        owners, places = self.members.owners[slots], np.arange(len(slots))
        differs = (np.diff(owners, prepend=-1) != 0) | (np.diff(self.strengths[slots], prepend=0) != 0)
        ranks[slots] = np.maximum.accumulate(places * differs) - np.searchsorted(owners, owners) + 1
        return ranks

    def links_of(self, complex_place: int) -> slice:
        span = self.members.span(complex_place)
        start, stop = np.searchsorted(self.own_slots, [span.start, span.stop])
        return slice(start, stop)

    def sources_of(self, pair: int, kind: int, verdict: Verdict = Verdict.YES) -> list[str]:
        agreeing = (each for each in self.findings if each.kind == kind and each.verdicts[pair] == verdict)
        return list(dict.fromkeys(finding.in_words(pair) for finding in agreeing))

    def _combined(self, findings: tuple[Finding, ...]) -> Ints:
        verdicts = np.zeros((len(EvidenceKind), len(self.pairs)), np.int8)
        for finding in findings:
            np.maximum(verdicts[finding.kind], finding.verdicts, out=verdicts[finding.kind])
        return verdicts

    def _summed(self, of_pairs: Floats | Ints) -> Floats:
        return np.bincount(self.own_slots, of_pairs[self.link_pairs], len(self.members.indices)).astype(float)


def associations(members: Rows, sources: Sources, progress: Progress) -> Associations:
    own = np.repeat(np.arange(len(members.indices)), members.sizes[members.owners])
    other = members.slots(members.owners)
    own, other = own[own != other], other[own != other]
    pairs, link_pairs = Pairs.among(members.indices[own], members.indices[other])
    agreeing = np.zeros(len(pairs))
    for links in sources.published:
        if links.name != _PHYSICAL_SOURCE:
            agreeing += links.network.find_edges(pairs.first, pairs.second) >= 0
    findings = tuple(_findings(pairs, sources, progress))
    return Associations(members, own, other, link_pairs, pairs, findings, agreeing)


def _findings(pairs: Pairs, sources: Sources, progress: Progress) -> Iterator[Finding]:
    """Each source speaks for itself, so that no further one can take a Yes away."""
    yield from (published_finding(each, pairs) for each in sources.published if each.name == _PHYSICAL_SOURCE)
    for evidence in sources.evidence:
        yield from evidence_findings(evidence, sources.index, pairs, sources.threshold, progress)
    for pathways in sources.pathways:
        name = "Reactome" if "reactome" in pathways.source.lower() else "your file"
        yield group_finding(pathways, EvidenceKind.PATHWAY, name, pairs, progress)
    for places in sources.places:
        yield group_finding(places, EvidenceKind.COLOCALISATION, "GO", pairs, progress)
    if sources.carried:
        carried = evidence_findings(sources.carried, sources.index, pairs, sources.threshold, progress)
        yield from (replace(each, is_input=True) for each in carried)
    if sources.network_kind is not None:
        complete = not sources.network_was_cut and lowest_kept(sources.network) <= sources.threshold
        yield network_finding(sources.network, sources.network_kind, pairs, complete)
