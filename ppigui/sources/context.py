"""What is known about a network's proteins: their organism, their genes and their GO terms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from ppigui.core.account import Account
from ppigui.core.annotations import Annotations, Ontology
from ppigui.core.arrays import Bools
from ppigui.core.errors import InputError
from ppigui.core.identifiers import Identifiers, Kind, bare, kind_by_shape
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex, no_overlap, unmapped
from ppigui.formats.go.annotations import AnnotationTable, bind
from ppigui.sources import bundled

OTHER = "other"
ORGANISMS = {**bundled.ORGANISMS, OTHER: "Other"}
"""What the user may choose. With `OTHER`, nothing bundled is used but the ontology."""

_LEAST_SHARE = 0.5
_SAMPLE = 2000
_SPECIES_MARK = re.compile(r"(\d{3,7})\.[A-Za-z]|(ENS[A-Z]*)[GPT]\d{11}")
_OWN_MARKS = {"human": {"9606", "ENS"}, "yeast": {"4932", "559292"}}


@dataclass(frozen=True, eq=False)
class Context:
    index: ProteinIndex
    organism: str | None
    """The key in `bundled.ORGANISMS` whose data were used, if any."""
    annotations: Annotations | None
    """With their `source` and `date`."""
    mapped: float
    """The share of the network's proteins whose gene is known."""
    coverage: float
    """The share that has GO annotations."""
    account: Account


def resolve(
    network: Network,
    *,
    organism: str | None = None,
    mappings: Sequence[Identifiers] = (),
    ontology: Ontology | None = None,
    annotations: AnnotationTable | None = None,
    use_go: bool = True,
    progress: Progress | None = None,
) -> Context:
    """Match the network to the user's files and, where they leave gaps, to the bundled data.

    `organism` is a key of `ORGANISMS`, or None to pick it by the share of names that it knows.
    """
    if organism is not None and organism not in ORGANISMS:
        raise InputError(f"The organism must be one of {', '.join(ORGANISMS)}, not {organism}.")
    progress = progress or Progress()
    progress.stage("Matching identifiers")
    given = [*([annotations.identifiers] if annotations else []), *mappings]
    taken = pick_organism(network, given) if organism is None else None if organism == OTHER else organism
    progress.check()
    if taken and annotations and use_go:
        _refuse_another_organism(annotations, ProteinIndex(network, bundled.identifiers(taken)))
    tables = [bundled.identifiers(taken), *given] if taken else given
    index = ProteinIndex(network, reduce(Identifiers.joined, tables, Identifiers()))
    progress.check()
    known = index.gene_sets.sizes > 0
    mapped = _share(known, network)
    notes = [_organism_note(taken, organism)]
    if tables:
        notes.append(f"{mapped:.0%} of the proteins are matched to a gene, by {index.identifiers.source}.")
    entries = unmapped(network.proteins, known - 1, "proteins of no known gene") if tables else ()
    progress.check()
    table = (annotations or (bundled.annotations(taken) if taken else None)) if use_go else None
    if table is None:
        account = Account(network.name, "gene names", network.protein_count, entries, tuple(notes))
        return Context(index, taken, None, mapped, 0.0, account)
    bound, account = bind(table, ontology or bundled.ontology(), index)
    coverage = _share(bound.annotated, network)
    notes.append(
        f"{coverage:.0%} of the proteins have GO terms. Annotations: {table.date or 'undated'}. "
        f"Ontology: {bound.ontology.release or 'undated'}."
    )
    account = replace(
        account,
        entries=(*entries, *account.entries),
        notes=(*account.notes, *notes),
        warnings=tuple(_warnings(table, bound, coverage)),
    )
    return Context(index, taken, bound, mapped, coverage, account)


def pick_organism(network: Network, given: Sequence[Identifiers] = ()) -> str | None:
    """The bundled organism that knows most of the names, if it knows half. Human wins a tie."""
    step = max(1, network.protein_count // _SAMPLE)
    names = network.proteins[::step]
    possible = [organism for organism in bundled.ORGANISMS if not _are_foreign(names, organism)]
    spellings: list[Sequence[str]] = [names, *([network.symbols[::step]] if network.symbols else [])]
    for table in [None, *given]:
        spellings += _translations(names, table) if table else []
        shares = {organism: _known_share(spellings, bundled.identifiers(organism)) for organism in possible}
        if max(shares.values(), default=0) >= _LEAST_SHARE:
            return max(shares, key=shares.__getitem__)
    return "yeast" if _are_yeast_proteins(names) else None


def _refuse_another_organism(annotations: AnnotationTable, index: ProteinIndex) -> None:
    symbols = list(filter(None, annotations.identifiers.symbols))
    if index.are_of_another_organism(symbols):
        raise no_overlap("annotations", symbols, index.network.proteins, annotations.account.source)


def _are_foreign(names: Sequence[str], organism: str) -> bool:
    """Whether the identifiers rule the organism out. A pig's symbols alone would pass for human."""
    marks = [found[1] or found[2] for found in map(_SPECIES_MARK.match, names) if found]
    foreign = sum(mark not in _OWN_MARKS[organism] for mark in marks)
    if organism == "human":  # The yeast table has no UniProt accessions to go by.
        accessions = [name for name in names if kind_by_shape(name) == Kind.UNIPROT]
        foreign += int(np.count_nonzero(bundled.identifiers(organism).places(accessions, any_case=False) < 0))
    return foreign > 0.8 * len(names)


def _are_yeast_proteins(names: Sequence[str]) -> bool:
    """Yeast's proteins are written Cdc28 or Cdc28p. The mouse's genes look alike, but are the human's too."""
    capitals = [bare(name).upper() for name in names if name[:1].isupper()]
    yeast, human = (_known_share([capitals], bundled.identifiers(each)) for each in ("yeast", "human"))
    return len(capitals) >= 0.8 * len(names) and yeast >= 0.8 and human < yeast / 2


def _translations(names: Sequence[str], table: Identifiers) -> list[list[str]]:
    """The names as the table's symbols, and as its accessions of each kind."""
    genes = table.genes_at(table.places(names)).tolist()
    owners, translations = table.holders.owners, []
    for kind in range(Kind.STRING):
        rows = np.flatnonzero(table.kinds[owners] == kind)
        places = dict(zip(table.holders.indices[rows].tolist(), owners[rows].tolist(), strict=True))
        translations.append([table.names[places[gene]] if gene in places else "" for gene in genes])
    return translations


def _known_share(spellings: Sequence[Sequence[str]], table: Identifiers) -> float:
    """The share of proteins with a name that could not be another organism's as well.

    Aliases are left out, and symbols must have their letter case: Actb is the mouse's and ACTB the human's.
    """
    known = np.zeros(len(spellings[0]), bool)
    for names in spellings:
        kinds = table.kinds_at(table.places(names, any_case=False))
        capitals = table.kinds_at(table.places(map(str.upper, names), any_case=False))
        kinds = np.where((capitals > Kind.SYMBOL) & (capitals < Kind.FORMER_SYMBOL), capitals, kinds)
        # Nodes numbered from 1 meet Entrez identifiers by chance; real ones are large and nearly all known.
        numbers = [int(name) for name in names if name.isdecimal() and len(name) < 12]
        if numbers and (
            max(numbers) < 2 * len(numbers) + 1000 or np.sum(kinds == Kind.ENTREZ) < 0.8 * len(numbers)
        ):
            kinds[kinds == Kind.ENTREZ] = Kind.ALIAS
        known |= kinds < Kind.FORMER_SYMBOL
    return float(known.mean()) if len(known) else 0.0


def _share(chosen: Bools, network: Network) -> float:
    return float(chosen[network.present].mean()) if network.present.any() else 0.0


def _organism_note(taken: str | None, chosen: str | None) -> str:
    if taken:
        return f"The organism is {taken}, {'as chosen' if chosen else 'going by the names'}."
    if chosen:
        return "The bundled human and yeast genes are not used, as chosen."
    return (
        "The names are not recognised as human or yeast. For gene symbols and GO, choose the organism, "
        "or load a mapping file or this organism's annotations (GAF)."
    )


def _warnings(table: AnnotationTable, bound: Annotations, coverage: float) -> Iterator[str]:
    if coverage < _LEAST_SHARE:
        yield f"Only {coverage:.0%} of the proteins have GO terms in {bound.source}."
    ontology = bound.ontology
    lacking = sum(term not in ontology.index and term not in ontology.replaced for term in table.term_ids)
    if lacking > 0.2 * len(table.term_ids):
        yield (
            f"The ontology lacks {lacking / len(table.term_ids):.0%} of the terms in {bound.source}. "
            "Load the full ontology of the same date."
        )
