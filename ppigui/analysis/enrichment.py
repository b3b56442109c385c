"""GO enrichment of all complexes at once (Eq. 10 of Ma and Gao 2012), and the same for random sets."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ppigui.analysis.hypergeometric import log_chance, log_upper_tail
from ppigui.core.annotations import ASPECTS, Annotations, Ontology, direct_terms, propagated
from ppigui.core.arrays import Bools, Floats, Ints, Rows, offsets
from ppigui.core.kernels import in_threads
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SIGNIFICANT = 0.01
"""The corrected P-value below which a term is significant."""
LEAST_HITS = 2
BACKGROUNDS = {"network": "All the network's proteins", "annotated": "The network's annotated proteins"}
_RANDOM_SETS = 2000
_MEMBERS_AT_ONCE = 1500


@dataclass(frozen=True, eq=False)
class GoBackground:
    """The proteins that complexes are compared with, and the terms that are tested."""

    ontology: Ontology
    proteins: Bools
    terms: Ints
    """Those that two or more of the proteins have, in the order in which ties are settled."""
    term_sizes: Ints
    has_term: "csr_array"
    """Proteins by places in `terms`."""
    description: str

    @cached_property
    def size(self) -> int:
        return int(self.proteins.sum())


@dataclass(frozen=True)
class EnrichedTerm:
    id: str
    name: str
    aspect: str
    """A key of `ASPECTS`."""
    hits: int
    """The complex's proteins that have the term."""
    size: int
    term_size: int
    """The background's proteins that have the term."""
    background_size: int
    p: float
    corrected_p: float

    @property
    def significant(self) -> bool:
        return self.corrected_p < SIGNIFICANT


@dataclass(frozen=True, eq=False)
class Enrichment:
    """Complex i's best terms are entries `starts[i]:starts[i + 1]`, the best first."""

    background: GoBackground
    sizes: Ints
    """Each complex's proteins in the background."""
    starts: Ints
    tested: Ints
    """Places in `background.terms`."""
    hits: Ints
    p: Floats

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def corrected_p(self) -> Floats:
        """Bonferroni's correction, for every term tested and not only those that the complex has."""
        return np.minimum(self.p * len(self.background.terms), 1)

    @cached_property
    def best_corrected_p(self) -> Floats:
        """For each complex; 1 if it has no term."""
        return np.where(np.diff(self.starts) > 0, np.append(self.corrected_p, 1)[self.starts[:-1]], 1.0)

    @cached_property
    def significant(self) -> Bools:
        return self.best_corrected_p < SIGNIFICANT

    @property
    def share(self) -> float:
        """Of the complexes that have a significant term."""
        return float(self.significant.mean()) if len(self) else 0.0

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Each complex's best significant term, or ""."""
        names, terms = [""] * len(self), self.background.terms
        for place in np.flatnonzero(self.significant).tolist():
            names[place] = self.background.ontology.names[terms[self.tested[self.starts[place]]]]
        return tuple(names)

    def terms_of(self, place: int) -> list[EnrichedTerm]:
        return [self._term(entry, place) for entry in range(self.starts[place], self.starts[place + 1])]

    def _term(self, entry: int, place: int) -> EnrichedTerm:
        background, tested = self.background, self.tested[entry]
        ontology, term = background.ontology, background.terms[tested]
        return EnrichedTerm(
            id=ontology.ids[term],
            name=ontology.names[term],
            aspect=list(ASPECTS)[ontology.aspects[term]],
            hits=int(self.hits[entry]),
            size=int(self.sizes[place]),
            term_size=int(background.term_sizes[tested]),
            background_size=background.size,
            p=float(self.p[entry]),
            corrected_p=float(self.corrected_p[entry]),
        )


def enrich(
    members: Rows,
    network: Network,
    annotations: Annotations,
    *,
    aspect: str | None = None,
    background: str = "network",
    top: int = 10,
    progress: Progress,
) -> Enrichment:
    """Each complex's `top` terms, of those that two or more members have and more than chance would give.

    `aspect` is a key of `ASPECTS`, or None for all three, and `background` a key of `BACKGROUNDS`.
    """
    return enrich_against(
        members, _background(network, annotations, aspect, background, progress=progress), top, progress
    )


def random_share(enrichment: Enrichment, *, seed: int = 0, progress: Progress) -> float:
    """The share that is significant of 2,000 random sets from the background, of the complexes' sizes."""
    if not len(enrichment):
        return 0.0
    random, pool = np.random.default_rng(seed), np.flatnonzero(enrichment.background.proteins)
    quantiles = (2 * np.arange(_RANDOM_SETS) + 1) * len(enrichment) // (2 * _RANDOM_SETS)
    sizes = np.sort(enrichment.sizes)[quantiles]
    drawn = np.concatenate([random.choice(pool, size, replace=False, shuffle=False) for size in sizes])
    sets = Rows.from_pairs(np.repeat(np.arange(_RANDOM_SETS), sizes), drawn, _RANDOM_SETS)
    return enrich_against(sets, enrichment.background, 1, progress).share


@stage(keep=4)
def _background(
    network: Network, annotations: Annotations, aspect: str | None, kind: str, *, progress: Progress
) -> GoBackground:
    from scipy.sparse import diags_array

    ontology = annotations.ontology
    has_term = _all_terms(annotations, aspect, progress=progress)
    proteins = network.present & (has_term.sizes > 0) if kind == "annotated" else network.present
    matrix = diags_array(proteins, dtype=np.int32, format="csr") @ has_term.matrix(len(ontology.ids))
    sizes = np.bincount(matrix.indices, minlength=len(ontology.ids))
    terms = np.flatnonzero((sizes >= LEAST_HITS) & (ontology.parents.sizes > 0))
    # A component is most often the complex's own name, and a deeper term says more.
    is_component = ontology.aspects[terms] == list(ASPECTS).index("component")
    terms = terms[np.lexsort((-ontology.ancestors.sizes[terms], ~is_component))]
    which = "annotated proteins" if kind == "annotated" else "proteins"
    description = (
        f"Background: the network's {proteins.sum():,} {which}, "
        f"with {annotations.source or 'GO'}. Significant: {LEAST_HITS} or more members have the term, and "
        f"P is below {SIGNIFICANT} after Bonferroni's correction for {len(terms):,} "
        f"{f'{ASPECTS[aspect].lower()} ' if aspect else ''}terms."
    )
    return GoBackground(ontology, proteins, terms, sizes[terms], matrix[:, terms], description)


@stage(keep=4)
def _all_terms(annotations: Annotations, aspect: str | None, *, progress: Progress) -> Rows:
    return propagated(direct_terms(annotations, aspect, ("ND",), progress=progress), annotations.ontology)


def enrich_against(members: Rows, background: GoBackground, top: int, progress: Progress) -> Enrichment:
    top = min(top, max(len(background.terms), 1))
    sizes = np.bincount(members.owners[background.proteins[members.indices]], minlength=len(members))
    shares = np.array_split(np.arange(len(members)), len(members.indices) // _MEMBERS_AT_ONCE + 1)
    parts = in_threads(
        lambda some: _best_terms(members.take(some), sizes[some], background, top), shares, progress
    )
    counts, tested, hits, log_p = map(np.concatenate, zip(*parts, strict=True))
    return Enrichment(background, sizes, offsets(counts), tested, hits, np.exp(log_p))


def _best_terms(
    members: Rows, sizes: Ints, background: GoBackground, top: int
) -> tuple[Ints, Ints, Ints, Floats]:
    """How many terms each complex keeps, and their places, hits and log P."""
    table = members.matrix(len(background.proteins)) @ background.has_term
    shared = np.flatnonzero(table.data >= LEAST_HITS)
    owners = np.repeat(np.arange(len(members)), np.diff(np.searchsorted(shared, table.indptr)))
    tested, hits = table.indices[shared], table.data[shared].astype(np.int64)
    drawn, marked = sizes[owners], background.term_sizes[tested]
    exact = np.where(
        hits * background.size > drawn * marked, log_chance(hits, drawn, marked, background.size), np.inf
    )
    chosen = _contenders(exact, owners, sizes, top)
    owners, tested, hits = owners[chosen], tested[chosen], hits[chosen]
    log_p = log_upper_tail(hits, drawn[chosen], marked[chosen], background.size)
    order = np.lexsort((tested, log_p, owners))
    counts = np.bincount(owners, minlength=len(members))
    kept = order[np.arange(len(order)) - offsets(counts)[owners[order]] < top]
    return np.minimum(counts, top), tested[kept], hits[kept], log_p[kept]


def _contenders(exact: Floats, owners: Ints, sizes: Ints, top: int) -> Ints:
    """The entries that may be among their complex's `top`, so that few tails need summing and sorting.

    A falling tail lies between its first term, `exact`, and the complex's size times that. Dealt into `top`
    heaps, a complex's entries have at least `top` that are no worse than the worst of the heaps' best.
    """
    best = np.full(len(sizes) * top, np.inf)
    np.minimum.at(best, owners * top + np.arange(len(owners)) % top, exact)
    bound = best.reshape(-1, top).max(axis=1) + np.log(sizes + 1)
    return np.flatnonzero(exact < bound[owners])
