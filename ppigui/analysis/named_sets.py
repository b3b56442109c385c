"""The complexes that predictions may be named after: those of a file, and all that GO names."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ppigui.analysis.overlaps import Overlaps, largest
from ppigui.core.annotations import PROTEIN_COMPLEX, Annotations, Ontology, direct_terms, propagated
from ppigui.core.arrays import Ints, Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.stages import stage

_ASSEMBLIES = (PROTEIN_COMPLEX, "GO:0005840", "GO:0000776")
"""GO files the ribosome and the kinetochore elsewhere than under complexes."""
_BROADEST_CLASS, _BROADEST_WHOLE = 25, 60
"""With more terms below it, as "catalytic complex" has, a term names nothing in particular."""
_WORD = re.compile(r"[A-Z][A-Z0-9]{2,}")


@dataclass(frozen=True)
class NamedSet:
    name: str
    members: frozenset[int]
    """Those in the network."""
    listed_size: int
    namesakes: frozenset[str]
    """The subunits that the name mentions, such as CUL5 in "Cul5-RING ubiquitin ligase complex"."""
    is_class: bool = False
    """Whether it is a sort of complex ("SUMO ligase complex") and not one ("Smc5-Smc6 complex")."""
    is_listed: bool = True
    """Or else gathered from annotations of any evidence."""

    def namesake_share(self, labels: Iterable[str]) -> float:
        """The share of the namesakes that are among the labels, or 1. INO80B will do for INO80."""
        if not self.namesakes:
            return 1
        symbols = {label.upper() for label in labels}
        symbols |= {symbol[:-1] for symbol in symbols if symbol[-1:].isalpha()}
        return len(self.namesakes & symbols) / len(self.namesakes)


@dataclass(frozen=True, eq=False)
class NamedSets:
    sets: tuple[NamedSet, ...]

    @cached_property
    def members(self) -> Rows:
        return Rows.from_sets([each.members for each in self.sets])

    @cached_property
    def listed_sizes(self) -> Ints:
        return np.array([each.listed_size for each in self.sets], np.int64)

    @cached_property
    def by_name(self) -> Mapping[str, NamedSet]:
        return {each.name: each for each in self.sets}


@stage(keep=2)
def listed_complexes(index: ProteinIndex, sets: ProteinSets, *, progress: Progress) -> NamedSets:
    found = index.find_sets(sets)
    return NamedSets(
        tuple(
            _named(name, found[place], index, listed)
            for place, (name, listed) in enumerate(zip(sets.names, sets.members, strict=True))
        )
    )


@stage(keep=2)
def go_complexes(annotations: Annotations, index: ProteinIndex, *, progress: Progress) -> NamedSets:
    """Every complex that GO names, wholes as well as parts."""
    ontology = annotations.ontology
    direct = direct_terms(annotations, "component", ("ND",), progress=progress)
    members = propagated(direct, ontology).transposed(len(ontology.ids))
    return NamedSets(
        tuple(
            replace(_named(ontology.names[term], members[term], index), is_class=is_class, is_listed=False)
            for term, is_class in _complex_terms(ontology, progress=progress).items()
            if members.sizes[term] > 1
        )
    )


@stage(keep=2)
def merged(listed: NamedSets, of_go: NamedSets, *, progress: Progress) -> NamedSets:
    """Both, for a list that is itself drawn from GO. A listed complex tells the members and the size."""
    classes = {each.name for each in of_go.sets if each.is_class}
    own = (replace(each, is_class=each.name.removesuffix(" (from human)") in classes) for each in listed.sets)
    # Annotations show only the network's part of a term, which is no smaller than a listed complex inside it.
    overlaps = Overlaps.between(of_go.members, listed.members)
    inside = (overlaps.shared > 1) & (overlaps.shared == listed.members.sizes[overlaps.second])
    least = largest(overlaps.first[inside], listed.listed_sizes[overlaps.second[inside]], len(of_go.sets))
    others = (
        replace(each, listed_size=max(each.listed_size, int(size)))
        for each, size in zip(of_go.sets, least, strict=True)
        if each.name not in listed.by_name
    )
    return NamedSets((*own, *others))


def _named(name: str, members: Ints, index: ProteinIndex, listed: Iterable[str] = ()) -> NamedSet:
    proteins, listed = members.tolist(), set(listed)
    subunits = map(str.upper, listed.union(index.labels[protein] for protein in proteins))
    namesakes = frozenset(_WORD.findall(name.upper())).intersection(subunits)
    return NamedSet(name, frozenset(proteins), len(listed or proteins), namesakes)


@stage(keep=1)
def _complex_terms(ontology: Ontology, *, progress: Progress) -> dict[int, bool]:
    """The terms that can name a complex, and whether each is a class.

    The variants of a whole repeat its name (TRAPPII, nuclear exosome); those of a class have their own.
    """
    count, names = len(ontology.ids), ontology.names
    variants = ontology.parents.only(~ontology.part_of).transposed(count)
    below = np.bincount(ontology.ancestors.indices, minlength=count)
    terms = {}
    for term in np.flatnonzero(np.logical_or.reduce([ontology.below(each) for each in _ASSEMBLIES])).tolist():
        words = set(re.findall(r"\w+", names[term])) - {"complex", "protein"}
        alike = sum(all(word in names[variant] for word in words) for variant in variants[term].tolist())
        is_class = bool(2 * alike < variants.sizes[term])
        if below[term] <= (_BROADEST_CLASS if is_class else _BROADEST_WHOLE):
            terms[term] = is_class
    return terms
