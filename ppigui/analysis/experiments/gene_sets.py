"""Complexes beside an experiment's proteins, with one place for each gene however it is spelled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ppigui.analysis.overlaps import Overlaps
from ppigui.analysis.reference import UNNAMED
from ppigui.core.arrays import Bools, Ints, Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.protein_index import ProteinIndex

CLOSE_COPY = 0.75
"""The share of a finding's observed members that another must have, to speak for it."""


@dataclass(frozen=True, eq=False)
class GeneSets:
    """A gene is its place in `labels`: the experiment's own come first, then the complexes' other members."""

    labels: tuple[str, ...]
    places: Mapping[str, int]
    """By the spelling that `ProteinIndex.symbols_of` gives."""
    genes: Ints
    """The gene of each of the experiment's proteins. Isoforms share theirs."""
    members: Rows
    """Whole, whether measured or not. Identical complexes count once."""
    names: tuple[str, ...]
    predicted: Ints
    """Each complex's number in its run, or -1 for a known one."""

    def labels_of(self, genes: Ints) -> list[str]:
        return sorted(self.labels[gene] for gene in genes.tolist())

    def marked(self, genes: Ints) -> Bools:
        chosen = np.zeros(len(self.labels), bool)
        chosen[genes] = True
        return chosen


def place_sets(index: ProteinIndex, known: ProteinSets, predicted: ProteinSets | None = None) -> GeneSets:
    """`index` is of the experiment's proteins. A gene keeps the label that the experiment gave it."""
    proteins, places, labels = index.network.proteins, dict[str, int](), list[str]()
    genes = [places.setdefault(symbol, len(places)) for symbol in index.symbols_of(proteins)]
    for gene, protein, label in zip(genes, proteins, index.labels, strict=True):
        if gene == len(labels):
            labels.append(label.removesuffix(f" ({protein})"))
    listed = known.members + (predicted.members if predicted else ())
    spellings = list(dict.fromkeys(chain.from_iterable(listed)))
    place_of = {
        spelling: places.setdefault(symbol, len(places))
        for spelling, symbol in zip(spellings, index.symbols_of(spellings), strict=True)
    }
    members = Rows.from_sets([[place_of[name] for name in each] for each in listed])
    names = [name or f"{UNNAMED} {number}" for number, name in enumerate(known.names, 1)]
    names += predicted.names if predicted else ()
    kept = members.first_copies()
    return GeneSets(
        labels=(*labels, *list(places)[len(labels) :]),
        places=places,
        genes=np.array(genes, np.int64),
        members=members.take(kept),
        names=tuple(names[place] for place in kept.tolist()),
        predicted=np.maximum(kept - len(known), -1),
    )


def group_near_copies(seen: Rows, kinds: Ints) -> Ints:
    """For findings in order of merit, the one that stands for each: itself, or a better one.

    A finding is a near-copy if a better one of its kind, itself no copy, has over half of its `seen` members.
    """
    keys = kinds[seen.owners].astype(np.int64) << 32 | seen.indices
    apart = Rows(seen.indptr, np.unique(keys, return_inverse=True)[1].astype(np.int32))
    overlaps = Overlaps.between(apart, apart)
    close = (overlaps.second < overlaps.first) & (2 * overlaps.shared > seen.sizes[overlaps.first])
    heads = list(range(len(seen)))
    for worse, better in zip(overlaps.first[close].tolist(), overlaps.second[close].tolist(), strict=True):
        if heads[worse] == worse and heads[better] == better:
            heads[worse] = better
    return np.array(heads, np.int64)


def led_by_known(heads: Ints, seen: Rows, known: Bools, significant: Bools) -> Ints:
    """A known complex leads in place of a predicted one, if it has its members and is significant with it."""
    leaders = np.arange(len(heads))
    fitting = known & ~known[heads] & (significant == significant[heads])
    for finding in np.flatnonzero(fitting)[::-1].tolist():
        if np.isin(seen[heads[finding]], seen[finding]).mean() >= CLOSE_COPY:
            leaders[heads[finding]] = finding
    return leaders[heads]


def near_copy_names(heads: Ints, names: Sequence[str]) -> list[str]:
    """For each finding that stands for itself, the other names in its group."""
    groups = {head: {names[head]: None} for head in np.unique(heads).tolist()}
    for head, name in zip(heads.tolist(), names, strict=True):
        groups[head][name] = None
    return ["; ".join(list(group)[1:]) for group in groups.values()]
