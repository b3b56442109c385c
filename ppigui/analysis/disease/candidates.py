"""Proteins that may be disease genes too, by what ties them to the known ones.

A protein's score is Σ weight × log(1 + support / 0.05) over the kinds of tie. A link to a disease gene gives
1 / sqrt(both degrees) of support, and a shared group 1 / (its size - 1), so hubs and broad groups say little.
The weights are rounded from a fit to DisGeNET's curated genes, hidden one at a time in three human networks.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ppigui.analysis.disease.associations import Sources
from ppigui.analysis.disease.groups import Groups
from ppigui.core.arrays import Bools, Column, Floats, Ints, Rows
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.published import LENT
from ppigui.core.stages import stage

if TYPE_CHECKING:
    from scipy.sparse import csr_array

TOP = 20
MOST_HIDDEN = 100
MOST_OUTSIDERS = 200
_COMPLEX, _NETWORK, _REPORTED, _FUNCTIONAL, _PATHWAY, _PROCESS = 0.2, 0.2, 0.08, 1.8, 0.3, 0.9
_SUPPORT_UNIT = 0.05
_GENES_NAMED = 3
_NOTABLE_CHANCE = 0.05
_LINKED = "linked to {genes}"


@dataclass(frozen=True, eq=False)
class _Tie:
    """One kind of tie. `reach @ of_protein.T` is the support that each protein gives to each other."""

    of_protein: "csr_array"
    """Proteins by groups. For links, each protein is a group of its own."""
    reach: "csr_array"

    def support(self, marked: Bools) -> Floats:
        return self.reach @ (marked @ self.of_protein)

    def support_from(self, genes: Ints) -> Floats:
        """A row for each gene."""
        return (self.of_protein[genes] @ self._reach_of_group).toarray()

    @cached_property
    def _reach_of_group(self) -> "csr_array":
        return self.reach.T.tocsr()


@dataclass(frozen=True, eq=False)
class _Clue:
    tie: _Tie
    weight: float
    phrase: str
    """With places for the `genes` and the `group`."""
    source: str = ""
    group_names: Sequence[str] = ()


@dataclass(frozen=True)
class RecoveryRate:
    """How often a known gene, once hidden, is among the `TOP` candidates."""

    tried: int
    among_members: int
    among_all: int
    rivals: int
    """How many of the network's proteins are no known genes."""

    def in_words(self, outsiders: bool) -> str:
        if self.tried < 2:
            return "Under two known genes are in the network, so there is no telling how far to trust it."
        found = self.among_all if outsiders else self.among_members
        other = (
            f"{self.among_members} among members" if outsiders else f"{self.among_all} in the whole network"
        )
        chance = min(1, TOP / (self.rivals + 1))
        caution = (
            f" In so small a network, a guess would in {chance:.0%}." if chance >= _NOTABLE_CHANCE else ""
        )
        return (
            f"Hiding a known gene brings it back into the top {TOP} in {found} of {self.tried} tries "
            f"({found / self.tried:.0%}), against {other}.{caution}"
        )


@dataclass(frozen=True, eq=False)
class CandidateGenes:
    """For the disease genes `marked`, and all of a run's `complexes`."""

    marked: Bools
    complexes: Rows
    sources: Sources

    @cached_property
    def scores(self) -> Floats:
        """Of every protein."""
        return sum((clue.weight * _damped(each) for clue, each in self._supports), np.zeros(len(self.marked)))

    def ranked(self, outsiders: bool) -> Ints:
        """The other members of the disease genes' complexes, and with `outsiders` the best of the rest."""
        members = self._complex_tie.support(self.marked) > 0
        order = np.argsort(-self.scores, kind="stable")
        order = order[(self._eligible & ~self.marked & (self.scores > 0))[order]]
        return order[members[order] | (np.cumsum(~members[order]) <= MOST_OUTSIDERS * outsiders)]

    def recovery(self, progress: Progress, most: int = MOST_HIDDEN) -> RecoveryRate:
        """Each known gene is hidden in turn, or `most` of them, chosen evenly. A tie counts against it."""
        hidden = hidden_genes(self.marked, most)
        turns = np.arange(len(hidden))
        scores = np.zeros((len(hidden), len(self.marked)), np.float32)
        for clue, support in self._supports:
            progress.check()
            scores += clue.weight * _damped(support.astype(np.float32) - clue.tie.support_from(hidden))
        ties = self._complex_tie
        members = ties.support(self.marked) - ties.support_from(hidden) > 1e-5
        own = scores[turns, hidden]
        rivals = self._eligible & ~self.marked
        ahead = (scores >= own[:, None]) & rivals
        among_members = members[turns, hidden] & (np.count_nonzero(ahead & members, axis=1) < TOP)
        among_all = (own > 1e-4) & (np.count_nonzero(ahead, axis=1) < TOP)
        return RecoveryRate(len(hidden), int(among_members.sum()), int(among_all.sum()), int(rivals.sum()))

    def reasons(self, proteins: Ints, labels: Column, progress: Progress) -> Column:
        """For each protein, the disease genes that it is tied to, and how."""
        phrases = []
        for clue in self._clues:
            progress.check()
            phrases.append(list(self._phrases(clue, proteins, labels)))
        sources = [clue.source for clue in self._clues]
        return np.array([_sentence(each, sources) for each in zip(*phrases, strict=True)], object)

    def _phrases(self, clue: _Clue, proteins: Ints, labels: Column) -> Iterator[str]:
        known = np.flatnonzero(self.marked)
        held, reach = clue.tie.of_protein[known].T.tocsr(), clue.tie.reach[proteins]
        if not clue.group_names:
            return (
                genes and clue.phrase.format(genes=genes) for genes in _listed(reach @ held, labels[known])
            )
        hits = np.diff(held.indptr)
        merit = reach.multiply(hits**2).tocsr()
        merit.eliminate_zeros()
        best = np.where(np.diff(merit.indptr) > 0, merit.argmax(axis=1).ravel(), -1)
        groups = np.unique(best[best >= 0])
        phrases = {
            group: clue.phrase.format(genes=genes, group=clue.group_names[group])
            for group, genes in zip(groups.tolist(), _listed(held[groups], labels[known]), strict=True)
        }
        return (phrases.get(group, "") for group in best.tolist())

    @property
    def _eligible(self) -> Bools:
        return self.sources.network.present

    @cached_property
    def _complex_tie(self) -> _Tie:
        return _group_tie(self.complexes.transposed(len(self.marked)), len(self.complexes))

    @cached_property
    def _clues(self) -> list[_Clue]:
        sources, quietly = self.sources, Progress()
        clues = [
            _Clue(self._complex_tie, _COMPLEX, "in a complex with {genes}"),
            _Clue(_link_tie(sources.network, progress=quietly), _NETWORK, _LINKED, "this network"),
        ]
        for links in sources.published:
            weight = _FUNCTIONAL if "functional" in links.name else _REPORTED
            source = "human " * (LENT in links.source) + links.name
            clues.append(_Clue(_link_tie(links.network, progress=quietly), weight, _LINKED, source))
        shared = [(each, _PATHWAY, "pathway") for each in sources.pathways[:1]]
        shared += [(sources.processes, _PROCESS, "GO process")] if sources.processes else []
        for groups, weight, word in shared:
            if groups.names:
                phrase = f"shares the {word} “{{group}}” with {{genes}}"
                tie = _tie_of(groups, progress=quietly)
                clues.append(_Clue(tie, weight, phrase, group_names=groups.names))
        return clues

    @cached_property
    def _supports(self) -> list[tuple[_Clue, Floats]]:
        return [(clue, clue.tie.support(self.marked)) for clue in self._clues]


def hidden_genes(marked: Bools, most: int) -> Ints:
    known = np.flatnonzero(marked)
    return known[np.linspace(0, len(known) - 1, min(len(known), most)).astype(int)]


def _damped(support: Floats) -> Floats:
    return np.log1p(support / _SUPPORT_UNIT)


@stage(keep=1)
def _link_tie(network: Network, *, progress: Progress) -> _Tie:
    from scipy.sparse import csr_array, eye_array

    rows, count = network.neighbours, network.protein_count
    shares = 1 / np.sqrt(network.degrees[rows.owners] * network.degrees[rows.indices], dtype=np.float32)
    reach = csr_array((shares, rows.indices, rows.indptr), (count, count))
    return _Tie(eye_array(count, dtype=np.float32, format="csr"), reach)


@stage(keep=1)
def _tie_of(groups: Groups, *, progress: Progress) -> _Tie:
    return _group_tie(groups.of_protein, len(groups.names))


def _group_tie(of_protein: Rows, group_count: int) -> _Tie:
    matrix = of_protein.matrix(group_count).astype(np.float32)
    others = np.maximum(np.bincount(of_protein.indices, minlength=group_count) - 1, 1)
    reach = matrix.copy()
    reach.data /= others[reach.indices]
    return _Tie(matrix, reach)


def _sentence(phrases: Sequence[str], sources: Sequence[str]) -> str:
    """Each phrase once, with all the sources that give it."""
    giving: dict[str, str] = {}
    for phrase, source in zip(phrases, sources, strict=True):
        if phrase:
            giving[phrase] = f"{giving[phrase]}, {source}" if phrase in giving else source
    text = "; ".join(f"{phrase} ({source})" if source else phrase for phrase, source in giving.items())
    return text[:1].upper() + text[1:]


def _listed(support: "csr_array", labels: Column) -> Iterator[str]:
    """For each row, the genes that give it most support."""
    owners = np.repeat(np.arange(support.shape[0]), np.diff(support.indptr))
    names = labels[support.indices[np.lexsort((support.indices, -support.data, owners))]].tolist()
    for start, stop in pairwise(support.indptr.tolist()):
        rest = stop - start - _GENES_NAMED
        named = ", ".join(sorted(names[start : min(stop, start + _GENES_NAMED)]))
        yield f"{named} and {rest:,} more" if rest > 0 else named
