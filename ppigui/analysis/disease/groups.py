"""Pathways, and the GO terms that stand in for pathways and places."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ppigui.core.annotations import (
    ASPECTS,
    CIRCULAR_EVIDENCE,
    PROTEIN_COMPLEX,
    Annotations,
    direct_terms,
    propagated,
)
from ppigui.core.arrays import Bools, Column, Ints, Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.stages import stage

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LARGEST_PATHWAY = 500
SPECIFIC_SHARE = 0.02
"""A specific GO term has at most this share of the annotated proteins."""
_PAIRS_AT_ONCE = 20_000
_MOST_NAMED = 150


@dataclass(frozen=True, eq=False)
class Groups:
    """Sets of proteins, numbered from the smallest up, so that the first one shared says most."""

    source: str
    names: tuple[str, ...]
    of_protein: Rows
    stand_in: bool = False

    @classmethod
    def by_size(
        cls, source: str, names: Sequence[str], members: Rows, sizes: Ints, kept: Bools, count: int
    ) -> "Groups":
        """The `kept` sets, over a network of `count` proteins."""
        size = sizes.tolist()
        order = sorted(np.flatnonzero(kept).tolist(), key=lambda group: (size[group], names[group]))
        of_protein = members.take(np.array(order, np.int64)).transposed(count)
        return cls(source, tuple(names[group] for group in order), of_protein)

    @cached_property
    def matrix(self) -> "csr_array":
        return self.of_protein.matrix(len(self.names))

    @cached_property
    def listings(self) -> Column:
        """Each protein's groups, in words."""
        return self.in_words(self.of_protein)

    def in_words(self, groups: Rows) -> Column:
        """Each row of groups as one text, cut short where it would not fit a spreadsheet's cell."""
        words = np.array(self.names, object)[groups.indices].tolist()
        texts = [
            "; ".join(words[start : min(stop, start + _MOST_NAMED)])
            + (f"; and {stop - start - _MOST_NAMED} more" if stop - start > _MOST_NAMED else "")
            for start, stop in pairwise(groups.indptr.tolist())
        ]
        return np.array(texts, object)

    def shared(self, first: Ints, second: Ints, progress: Progress) -> Ints:
        """The smallest group that holds both proteins of each pair, or -1."""
        found = np.full(len(first), -1, np.int32)
        for start in range(0, len(first), _PAIRS_AT_ONCE):
            progress.check()
            part = slice(start, start + _PAIRS_AT_ONCE)
            both = self.matrix[first[part]].multiply(self.matrix[second[part]])
            filled = np.flatnonzero(np.diff(both.indptr))
            found[start + filled] = both.indices[both.indptr[filled]]
        return found


@stage(keep=2)
def pathway_groups(index: ProteinIndex, files: tuple[ProteinSets, ...], *, progress: Progress) -> Groups:
    """The pathways of all the files. Their size counts every gene, in the network or not."""
    joined = ProteinSets(
        tuple(members for sets in files for members in sets.members),
        tuple(name or f"Set {n}" for sets in files for n, name in enumerate(sets.names, 1)),
    )
    if len(files) > 1:
        sources = (sets.source for sets in files for _ in sets.names)
        joined = replace(joined, names=tuple(map("{} [{}]".format, joined.names, sources)))
    sizes = np.array([len(set(members)) for members in joined.members], np.int64)
    source, count = ", ".join(sets.source for sets in files), index.network.protein_count
    return Groups.by_size(
        source, joined.names, index.find_sets(joined), sizes, sizes <= LARGEST_PATHWAY, count
    )


@stage(keep=2)
def go_groups(annotations: Annotations, aspect: str, *, progress: Progress) -> Groups:
    """The specific terms of one aspect, without what is known from complexes."""
    ontology, count = annotations.ontology, annotations.protein_count
    direct = direct_terms(annotations, aspect, CIRCULAR_EVIDENCE, progress=progress)
    is_complex = ontology.below(PROTEIN_COMPLEX)
    kept = ~is_complex[direct.indices]
    terms = propagated(Rows.from_pairs(direct.owners[kept], direct.indices[kept], count), ontology)
    members = terms.transposed(len(ontology.ids))
    specific = (members.sizes > 1) & (members.sizes <= SPECIFIC_SHARE * np.count_nonzero(direct.sizes))
    release = ", ".join(filter(None, (annotations.source, annotations.date)))
    source = f"Stand-in, shared GO {ASPECTS[aspect].lower()}" + (f", {release}" if release else "")
    return replace(
        Groups.by_size(source, ontology.names, members, members.sizes, specific, count), stand_in=True
    )


def best_groups(groups: Groups, members: Rows, slots: Ints) -> tuple[Ints, Rows]:
    """For each of `slots` in `members`: the most members that share one group with it, and those groups."""
    counts = members.matrix(len(groups.of_protein)) @ groups.matrix
    counts.sort_indices()
    own = groups.of_protein.take(members.indices[slots])
    most = np.zeros(len(slots), np.int64)
    if not len(own.indices):
        return most, own
    sharing = counts[members.owners[slots][own.owners], own.indices]
    np.maximum.at(most, own.owners, sharing.astype(np.int64))
    best = sharing == most[own.owners]
    return most, Rows.from_pairs(own.owners[best], own.indices[best], len(slots))
