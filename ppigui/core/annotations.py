"""The Gene Ontology, and its terms on a network's proteins."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ppigui.core.arrays import Bools, Column, Ints, Rows
from ppigui.core.progress import Progress
from ppigui.core.stages import stage

ASPECTS = {
    "process": "Biological process",
    "function": "Molecular function",
    "component": "Cellular component",
}
PROTEIN_COMPLEX = "GO:0032991"
CIRCULAR_EVIDENCE = ("ND", "IPI", "IC")
"""No data, and the two codes that are inferred from known complexes and would leak them."""


@dataclass(frozen=True, eq=False)
class Ontology:
    """A term is its place in `ids`. Obsolete terms are left out."""

    ids: tuple[str, ...]
    names: tuple[str, ...]
    aspects: Ints
    """Each term's place in `ASPECTS`."""
    parents: Rows
    """Over is_a and part_of, within one aspect. There are no cycles."""
    part_of: Bools
    """For each entry of `parents.indices`: part_of rather than is_a."""
    replaced: Mapping[str, str] = field(default_factory=dict)
    """The current identifier of each alt_id and of each obsolete term with a replaced_by."""
    release: str = ""

    @cached_property
    def index(self) -> Mapping[str, int]:
        return {term: place for place, term in enumerate(self.ids)}

    @cached_property
    def ancestors(self) -> Rows:
        """Each term's ancestors, itself included."""
        terms = np.arange(len(self.ids))
        return propagated(Rows.from_pairs(terms, terms, len(terms)), self)

    def below(self, term: str) -> Bools:
        """Which terms are `term` or descend from it."""
        found = np.zeros(len(self.ids), bool)
        found[self.ancestors.owners[self.ancestors.indices == self.index.get(term, -1)]] = True
        return found


@dataclass(frozen=True, eq=False)
class Annotations:
    """Rows of (protein, term, evidence code) for one network's proteins, without NOT rows."""

    ontology: Ontology
    protein_count: int
    proteins: Ints
    terms: Ints
    evidence: Column
    """Fixed-width text, such as "IDA"."""
    source: str = ""
    """In words: "Human GO (bundled)", or the file's name."""
    date: str = ""

    @cached_property
    def annotated(self) -> Bools:
        """The proteins with any annotation other than "no data"."""
        return np.bincount(self.proteins[self.evidence != "ND"], minlength=self.protein_count) > 0


@stage(keep=6)
def direct_terms(
    annotations: Annotations, aspect: str | None, left_out: tuple[str, ...], *, progress: Progress
) -> Rows:
    """Each protein's own terms in one aspect or (None) in all, without roots or the `left_out` evidence."""
    ontology, terms = annotations.ontology, annotations.terms
    kept = (ontology.parents.sizes[terms] > 0) & ~np.isin(annotations.evidence, left_out)
    if aspect is not None:
        kept &= ontology.aspects[terms] == list(ASPECTS).index(aspect)
    return Rows.from_pairs(annotations.proteins[kept], terms[kept], annotations.protein_count)


def propagated(direct: Rows, ontology: Ontology) -> Rows:
    """Each protein's terms with all their ancestors."""
    from ppigui.core.inheritance import with_ancestors

    return with_ancestors(direct, ontology.parents)
