"""GO annotations in a file's own names, and how they are put on a network's proteins."""

from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.account import Account, Entry
from ppigui.core.annotations import Annotations, Ontology
from ppigui.core.arrays import Bools, Ints
from ppigui.core.errors import InputError
from ppigui.core.identifiers import Identifiers
from ppigui.core.protein_index import LEAST_OVERLAP, ProteinIndex, no_overlap, unmapped


@dataclass(frozen=True, eq=False)
class AnnotationTable:
    """Rows of (gene, term, evidence code) in a file's own names, without NOT rows. `bind` puts it to use."""

    identifiers: Identifiers
    genes: Ints
    terms: Ints
    """Places in `term_ids`."""
    evidence: Ints
    """Places in `evidence_codes`."""
    term_ids: tuple[str, ...]
    evidence_codes: tuple[str, ...]
    date: str
    account: Account


def bind(table: AnnotationTable, ontology: Ontology, index: ProteinIndex) -> tuple[Annotations, Account]:
    """The table's terms on the network's proteins. The index must know the table's genes."""
    source, network = table.account.source, index.network
    places, term_entries = _term_places(table, ontology)
    carriers = index.gene_sets.transposed(len(index.identifiers) + 1)
    # A gene without a counterpart takes the last row, which is empty.
    counterparts = index.identifiers.counterparts(table.identifiers) % len(carriers)
    known = np.flatnonzero(places[table.terms] >= 0)
    proteins = carriers.take(counterparts[table.genes[known]])
    rows = known[proteins.owners]
    annotations = Annotations(
        ontology=ontology,
        protein_count=network.protein_count,
        proteins=proteins.indices,
        terms=places[table.terms[rows]].astype(np.int32),
        evidence=np.array(table.evidence_codes, "U3")[table.evidence[rows]],
        source=source,
        date=table.date,
    )
    found = np.bincount(proteins.indices, minlength=network.protein_count) > 0
    if found.sum() < max(1, LEAST_OVERLAP * min(len(table.identifiers), network.protein_count)):
        raise no_overlap("annotations", table.identifiers.names, network.proteins, source)
    missing = unmapped(network.proteins, found - 1, "proteins of the network without any annotation")
    return annotations, replace(table.account, entries=(*table.account.entries, *term_entries, *missing))


def _term_places(table: AnnotationTable, ontology: Ontology) -> tuple[Ints, list[Entry]]:
    """Where the table's terms are in the ontology now, and what became of those that moved or went."""
    index, replaced = ontology.index, ontology.replaced
    places = np.array([index.get(replaced.get(term, term), -1) for term in table.term_ids], np.int64)
    if not (places >= 0).any():
        cause = (
            f"None of its terms, such as {table.term_ids[0]}, is in the ontology. Load the full go-basic.obo."
        )
        raise InputError(cause, table.account.source)
    uses = np.bincount(table.terms, minlength=len(places))

    def entry(outcome: str, chosen: Bools, reason: str) -> Entry:
        examples = tuple(table.term_ids[term] for term in np.flatnonzero(chosen)[:3])
        return Entry(outcome, int(uses[chosen].sum()), reason, examples)

    moved = np.array([term in replaced for term in table.term_ids]) & (places >= 0)
    entries = [
        entry("remapped", moved, "annotations to terms that have been merged or replaced"),
        entry("dropped", places < 0, "annotations to terms that are obsolete or not in the ontology"),
    ]
    return places, [each for each in entries if each.count]
