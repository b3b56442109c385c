"""What is known about a network's proteins: their organism, their genes and their GO terms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce

import numpy as np

from ppigui.core.account import Account
from ppigui.core.annotations import Annotations, Ontology
from ppigui.core.arrays import Bools, Ints
from ppigui.core.errors import InputError
from ppigui.core.identifiers import Identifiers, kind_by_shape
from ppigui.core.known_names import SAMPLE
from ppigui.core.network import Network
from ppigui.core.organisms import BUNDLED_ORGANISMS, HUMAN, ORGANISMS, UNLISTED, Organism, organism_named
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex, no_overlap, unmapped
from ppigui.core.published import LENT, Published
from ppigui.formats.go.annotation_table import AnnotationTable, bind
from ppigui.sources import bundled
from ppigui.sources.fetched import fetched_identifiers
from ppigui.sources.published import published_about
from ppigui.sources.recognition import stated_taxon, taxon_by_names

OTHER = "other"
"""As the organism: nothing bundled is used but the ontology."""
ORGANISM_CHOICES = {**{each.key: each.title for each in ORGANISMS.values()}, OTHER: "Other"}

_SAME_SYMBOLS = {"human": "a pig or cow", "mouse": "a rat"}
_LEAST_COVERAGE = 0.5
WELL_MAPPED = 0.9
"""With a smaller share of the proteins matched to a gene, more identifiers would help."""


@dataclass(frozen=True, eq=False)
class Context:
    index: ProteinIndex
    organism: str | None
    """Its key, if it has a row in the table of organisms."""
    annotations: Annotations | None
    """With their `source` and `date`."""
    mapped: float
    """The share of the network's proteins whose gene is known."""
    coverage: float
    """The share that has GO annotations."""
    account: Account

    @cached_property
    def published(self) -> Published:
        """The bundled interactions, pathways and orthologues, placed on the network when first asked for."""
        return published_about(self.index, self.organism)

    def keep(self, published: Published) -> None:
        """Use what a project was made with, in place of today's bundled data."""
        vars(self)["published"] = published

    def find_human(self, names: Sequence[str]) -> Ints:
        """The protein that each human gene is, or is an orthologue of, or -1."""
        published = self.published if self.organism != HUMAN.key else None
        if published is None or published.orthologues is None:
            return self.index.find(names) if self.organism in (HUMAN.key, None) else np.full(len(names), -1)
        human, orthologues = bundled.identifiers(HUMAN.key), published.orthologues
        pairs = zip(orthologues.indices.tolist(), orthologues.owners.tolist(), strict=True)
        labels, proteins = self.index.labels, dict[str, int]()
        for gene, protein in pairs:
            symbol = published.human_symbols[gene]
            if symbol not in proteins or labels[protein].upper() == symbol:
                proteins[symbol] = protein
        official = (*human.symbols, "")
        symbols = (official[gene] for gene in human.genes_at(human.places(names)).tolist())
        return np.array([proteins.get(symbol, -1) for symbol in symbols], np.int64)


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

    `organism` is a key of `ORGANISM_CHOICES`, or None to go by the file's taxon or else by its names.
    """
    progress = progress or Progress()
    progress.stage("Matching identifiers")
    given = [*([annotations.identifiers] if annotations else []), *mappings]
    taken, note = _organism(network, organism, given)
    own = taken.key if taken in BUNDLED_ORGANISMS and taken else None
    progress.check()
    if own and annotations and use_go:
        _refuse_another_organism(annotations, ProteinIndex(network, bundled.identifiers(own)))
        progress.check()
    index = _index(network, taken, [bundled.identifiers(own), *given] if own else given, progress)
    progress.check()
    known = index.gene_sets.sizes > 0
    mapped = _share(known, network)
    account = Account(network.name, "gene names", network.protein_count, notes=(note,))
    if len(index.identifiers):
        note = f"{mapped:.0%} of the proteins are matched to a gene, by {index.identifiers.source}."
        entries = (*unmapped(network.proteins, known - 1, "proteins of no known gene"), *index.renamings())
        account = replace(account, entries=entries, notes=(*account.notes, note))
    context = Context(index, taken.key if taken else None, None, mapped, 0.0, account)
    if not use_go or not (annotations or own):
        return context
    progress.check()
    try:
        return _annotated(
            context, annotations or bundled.annotations(str(own)), ontology or bundled.ontology()
        )
    except InputError:
        if annotations or ontology or (organism and ORGANISMS.get(stated_taxon(network) or 0) != taken):
            raise
        warning = (
            f"The organism is known, but not this kind of identifier ({network.proteins[0][:40]}). "
            "For gene symbols and GO, load a mapping file, or get the organism's identifiers from STRING."
        )
        return replace(context, account=replace(account, warnings=(warning,)))


def _organism(
    network: Network, chosen: str | None, given: Sequence[Identifiers]
) -> tuple[Organism | None, str]:
    """With the account's sentence on it."""
    if chosen == OTHER:
        return None, "The bundled genes are not used, as chosen."
    stated = None if chosen else stated_taxon(network)
    taken = organism_named(chosen) if chosen else ORGANISMS.get(stated or taxon_by_names(network, given) or 0)
    if taken is None:
        species = "a species" if stated == UNLISTED else f"taxon {stated}"
        cause = (
            f"The file is of {species}, which is not bundled."
            if stated
            else "The organism is not recognised."
        )
        return None, (
            f"{cause} For gene symbols and GO, load a mapping file, which probes, transcripts and RefSeq "
            "identifiers need, or choose the organism, or load its annotations (GAF)."
        )
    reason = "as chosen" if chosen else "as the file says" if stated else "going by the names"
    lent = "GO terms, some complexes" if taken.go == "lent" else "Some complexes"
    lending = f" {lent}, pathways, reported interactions and disease genes are {LENT} through orthologues."
    doubt = "" if chosen or stated else _doubt(network, taken)
    lack = " Its genes and GO are not bundled: load its annotations (GAF)." * (taken.go == "none")
    return taken, f"The organism is {taken.key}, {reason}.{doubt}{lending * taken.has_orthologues}{lack}"


def _doubt(network: Network, taken: Organism) -> str:
    names = network.proteins[:: network.protein_count // SAMPLE + 1]
    are_symbols = 2 * sum(kind_by_shape(name) is None for name in names) > len(names)
    if not are_symbols or taken.key not in _SAME_SYMBOLS:
        return ""
    return (
        f" That is assumed: {_SAME_SYMBOLS[taken.key]} has the same symbols. If wrong, choose the organism."
    )


def _index(
    network: Network, organism: Organism | None, tables: Sequence[Identifiers], progress: Progress
) -> ProteinIndex:
    """Fetched identifiers take time to join, so they are used only where the others fall short."""
    index = ProteinIndex(network, reduce(Identifiers.joined, tables, Identifiers()))
    falls_short = _share(index.gene_sets.sizes > 0, network) < WELL_MAPPED
    fetched = fetched_identifiers(organism.key, progress) if organism and falls_short else None
    if fetched is None:
        return index
    # The user's own tables have the last word.
    place = int(organism in BUNDLED_ORGANISMS)
    return ProteinIndex(network, reduce(Identifiers.joined, [*tables[:place], fetched, *tables[place:]]))


def _annotated(context: Context, table: AnnotationTable, ontology: Ontology) -> Context:
    bound, account = bind(table, ontology, context.index)
    coverage = _share(bound.annotated, context.index.network)
    note = (
        f"{coverage:.0%} of the proteins have GO terms. Annotations: {table.date or 'undated'}. "
        f"Ontology: {bound.ontology.release or 'undated'}."
    )
    account = replace(
        account,
        entries=(*context.account.entries, *account.entries),
        notes=(*account.notes, *context.account.notes, note),
        warnings=tuple(_warnings(table, bound, coverage)),
    )
    return replace(context, annotations=bound, coverage=coverage, account=account)


def _refuse_another_organism(annotations: AnnotationTable, index: ProteinIndex) -> None:
    symbols = list(filter(None, annotations.identifiers.symbols))
    if index.are_of_another_organism(symbols):
        raise no_overlap("annotations", symbols, index.network.proteins, annotations.account.source)


def _share(chosen: Bools, network: Network) -> float:
    return float(chosen[network.present].mean()) if network.present.any() else 0.0


def _warnings(table: AnnotationTable, bound: Annotations, coverage: float) -> Iterator[str]:
    if coverage < _LEAST_COVERAGE:
        yield f"Only {coverage:.0%} of the proteins have GO terms in {bound.source}."
    ontology = bound.ontology
    lacking = sum(term not in ontology.index and term not in ontology.replaced for term in table.term_ids)
    if lacking > 0.2 * len(table.term_ids):
        yield (
            f"The ontology lacks {lacking / len(table.term_ids):.0%} of the terms in {bound.source}. "
            "Load the full ontology of the same date."
        )
