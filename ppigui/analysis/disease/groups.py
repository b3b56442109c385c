"""Groups of proteins that tie their members together: pathways, places in the cell and processes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from ppigui.core.annotations import PROTEIN_COMPLEX, Annotations, direct_terms, propagated
from ppigui.core.arrays import Bools, Column, Ints, Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.published import Pathways
from ppigui.core.stages import stage

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LARGEST_PATHWAY = 500
_EXPERIMENTAL = ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP")
_BY_ORTHOLOGY = "ISO"
_FROM_MUTANTS = ("ND", "IMP", "IGI")
"""A process that is known from a gene's mutants may be known from the disease itself."""
_BROAD_PLACES = {
    "GO:0005654": "nucleoplasm",
    "GO:0005829": "cytosol",
    "GO:0005886": "plasma membrane",
    "GO:0098590": "plasma membrane region",
    "GO:0005615": "extracellular space",
    "GO:0070062": "extracellular exosome",
    "GO:0012505": "endomembrane system",
    "GO:0031410": "cytoplasmic vesicle",
    "GO:0098588": "bounding membrane of organelle",
    "GO:0031967": "organelle envelope",
    "GO:0031984": "organelle subcompartment",
    "GO:0005856": "cytoskeleton",
    "GO:0099081": "supramolecular polymer",
    "GO:0120025": "plasma membrane bounded cell projection",
    "GO:0030054": "cell junction",
}
"""To share one of these, or anything above them, is not to co-localise."""
_ANYWHERE = {
    "GO:0110165": "cellular anatomical structure",
    "GO:0005622": "intracellular anatomical structure",
}
"""These locate nothing, so a protein that has no more is not covered."""
_PAIRS_AT_ONCE = 20_000
_MOST_NAMED = 150


@dataclass(frozen=True, eq=False)
class Groups:
    """Sets of proteins, numbered from the smallest up, so that the first one shared says most."""

    source: str
    names: tuple[str, ...]
    sizes: Ints
    of_protein: Rows
    covered: Bools
    """The proteins that the source knows, if only in a group that was too broad to keep."""

    @classmethod
    def by_size(
        cls, source: str, names: Sequence[str], members: Rows, sizes: Ints, kept: Bools, count: int
    ) -> "Groups":
        """The `kept` sets, over a network of `count` proteins."""
        size = sizes.tolist()
        order = sorted(np.flatnonzero(kept).tolist(), key=lambda group: (size[group], names[group]))
        of_protein = members.take(np.array(order, np.int64)).transposed(count)
        covered = np.bincount(members.indices, minlength=count) > 0
        return cls(source, tuple(names[group] for group in order), sizes[order], of_protein, covered)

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
def listed_pathways(index: ProteinIndex, files: tuple[ProteinSets, ...], *, progress: Progress) -> Pathways:
    """The pathways of all the files. Their size counts every gene, in the network or not."""
    joined = ProteinSets(
        tuple(members for sets in files for members in sets.members),
        tuple(name or f"Set {n}" for sets in files for n, name in enumerate(sets.names, 1)),
    )
    if len(files) > 1:
        sources = (sets.source for sets in files for _ in sets.names)
        joined = replace(joined, names=tuple(map("{} [{}]".format, joined.names, sources)))
    sizes = np.array([len(set(members)) for members in joined.members], np.int64)
    return Pathways(", ".join(sets.source for sets in files), joined.names, index.find_sets(joined), sizes)


@stage(keep=1)
def pathway_groups(pathways: Pathways, count: int, *, progress: Progress) -> Groups:
    names, sizes = pathways.names, pathways.sizes
    return Groups.by_size(pathways.source, names, pathways.members, sizes, sizes <= LARGEST_PATHWAY, count)


@stage(keep=1)
def place_groups(annotations: Annotations, with_orthologues: bool, *, progress: Progress) -> Groups:
    """The specific components in which experiments have seen proteins.

    A complex is no place, but GO may say where it lies, as it puts the COG complex in the Golgi apparatus.
    """
    ontology, count = annotations.ontology, annotations.protein_count
    codes = {*_EXPERIMENTAL, *[_BY_ORTHOLOGY] * with_orthologues}
    left_out = tuple(sorted(set(np.unique(annotations.evidence).tolist()) - codes))
    direct = direct_terms(annotations, "component", left_out, progress=progress)
    is_place = ~ontology.below(PROTEIN_COMPLEX) & (ontology.parents.sizes > 0)
    is_place[[ontology.index[term] for term in _ANYWHERE if term in ontology.index]] = False
    terms = propagated(direct, ontology)
    members = terms.only(is_place[terms.indices]).transposed(len(ontology.ids))
    specific = members.sizes > 1
    broad = [ontology.index[term] for term in _BROAD_PLACES if term in ontology.index]
    specific[ontology.ancestors.take(np.array(broad, np.int64)).indices] = False
    how = "experiments on it or an orthologue" if with_orthologues else "experimental evidence"
    source = f"GO components with {how}, {_release(annotations)}"
    return Groups.by_size(source, ontology.names, members, members.sizes, specific, count)


@stage(keep=1)
def process_groups(annotations: Annotations, *, progress: Progress) -> Groups:
    ontology, count = annotations.ontology, annotations.protein_count
    direct = direct_terms(annotations, "process", _FROM_MUTANTS, progress=progress)
    members = propagated(direct, ontology).transposed(len(ontology.ids))
    kept = (members.sizes > 1) & (members.sizes <= LARGEST_PATHWAY)
    source = f"GO processes, {_release(annotations)}"
    return Groups.by_size(source, ontology.names, members, members.sizes, kept, count)


def _release(annotations: Annotations) -> str:
    return ", ".join(filter(None, (annotations.source, annotations.date))) or "release not stated"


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
