"""The schema of what was read from files: networks, genes, GO, complexes and evidence."""

from typing import Any

from ppigui.core.account import Account, EdgeType, Entry
from ppigui.core.annotations import Ontology
from ppigui.core.complexes import ProteinSets
from ppigui.core.evidence import Evidence, GeneList
from ppigui.core.identifiers import Identifiers
from ppigui.core.network import BaitRows, Network
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.published import Pathways, Published, PublishedLinks
from ppigui.formats.go.annotations import AnnotationTable
from ppigui.formats.networks.options import NetworkOptions
from ppigui.project.dataset import Knowledge, KnownComplexes
from ppigui.project.storage.checks import checked_annotations, checked_network, checked_rows
from ppigui.project.storage.codecs import (
    ARRAY,
    FLAG,
    NUMBER,
    NUMBERS,
    SCALAR,
    TEXT,
    WORDS,
    list_of,
    map_of,
    record,
    shared,
)
from ppigui.sources.context import Context

COLUMNS = map_of(ARRAY)
SETS = record(checked_rows, starts=ARRAY.at("indptr"), places=ARRAY.at("indices"))
NAMED_SETS = record(ProteinSets, members=list_of(WORDS), names=WORDS, source=TEXT)
ACCOUNT = record(
    Account,
    source=TEXT,
    format=TEXT,
    rows=NUMBER,
    entries=list_of(record(Entry, outcome=TEXT, count=NUMBER, reason=TEXT, examples=WORDS)),
    notes=WORDS,
    warnings=WORDS,
    edge_types=list_of(record(EdgeType, name=TEXT, rows=NUMBER, kept=FLAG)),
)

NETWORK = shared(
    record(
        checked_network,
        name=TEXT,
        proteins=WORDS,
        symbols=WORDS,
        edges=ARRAY,
        weights=ARRAY,
        cutoff=NUMBER,
        weight_title=TEXT,
        lower_is_better=FLAG,
        functional=FLAG,
        taxon=NUMBER,
        directions=ARRAY,
        bait_rows=record(BaitRows, baits=ARRAY, preys=ARRAY, columns=COLUMNS, kept=ARRAY),
        protein_columns=COLUMNS,
        edge_columns=COLUMNS,
        positions=ARRAY,
    )
)
READING = record(
    NetworkOptions,
    first_column=SCALAR,
    second_column=SCALAR,
    weight_column=SCALAR,
    header=FLAG,
    separator=TEXT,
    sheet=TEXT,
    member=TEXT,
    session_network=TEXT,
    cutoff=NUMBER,
    lower_is_better=FLAG,
    decimal=TEXT,
    filters=WORDS,
    edge_types=WORDS,
    adjacency_list=FLAG,
    baits=FLAG,
    bad_weights=TEXT,
    fold_isoforms=FLAG,
    keep_genetic=FLAG,
    keep_cross_species=FLAG,
    taxon=NUMBER,
)

IDENTIFIERS = shared(record(Identifiers, symbols=WORDS, names=WORDS, kinds=ARRAY, holders=SETS, source=TEXT))
ONTOLOGY = shared(
    record(
        Ontology,
        ids=WORDS,
        names=WORDS,
        aspects=ARRAY,
        parents=SETS,
        part_of=ARRAY,
        replaced=map_of(TEXT),
        release=TEXT,
    )
)
ANNOTATION_FILE = shared(
    record(
        AnnotationTable,
        identifiers=IDENTIFIERS,
        genes=ARRAY,
        terms=ARRAY,
        evidence=ARRAY,
        term_ids=WORDS,
        evidence_codes=WORDS,
        date=TEXT,
        account=ACCOUNT,
    )
)
KNOWLEDGE = shared(
    record(
        Knowledge,
        organism=TEXT,
        use_go=FLAG,
        files=list_of(WORDS),
        mappings=list_of(IDENTIFIERS),
        accounts=list_of(ACCOUNT),
        ontology=ONTOLOGY,
        annotations=ANNOTATION_FILE,
    )
)
ANNOTATIONS = shared(
    record(
        checked_annotations,
        ontology=ONTOLOGY,
        protein_count=NUMBER,
        proteins=ARRAY,
        terms=ARRAY,
        evidence=ARRAY,
        source=TEXT,
        date=TEXT,
    )
)
PUBLISHED = shared(
    record(
        Published,
        links=list_of(
            record(PublishedLinks, name=TEXT, source=TEXT, physical=FLAG, network=NETWORK, covered=ARRAY)
        ),
        pathways=record(Pathways, source=TEXT, names=WORDS, members=SETS, sizes=ARRAY),
        orthologues=SETS,
        human_symbols=WORDS,
        lent=FLAG,
        places=ANNOTATIONS,
    )
)


def _context(
    network: Network, identifiers: Identifiers, published: Published | None = None, **rest: Any
) -> Context:
    context = Context(ProteinIndex(network, identifiers), **rest)
    if published:
        context.keep(published)
    return context


GENES = record(
    _context,
    network=NETWORK.at("index.network"),
    identifiers=IDENTIFIERS.at("index.identifiers"),
    organism=TEXT,
    annotations=ANNOTATIONS,
    mapped=NUMBER,
    coverage=NUMBER,
    published=PUBLISHED,
    account=ACCOUNT,
)
KNOWN_COMPLEXES = shared(
    record(KnownComplexes, sets=NAMED_SETS, account=ACCOUNT, demonstration=FLAG, cut=FLAG, synonyms=FLAG)
)

GENE_LIST = record(
    GeneList, disease=TEXT, genes=WORDS, source=TEXT, identifiers=WORDS, scores=ARRAY, cutoff=NUMBER
)
EVIDENCE = record(
    Evidence,
    source=TEXT,
    release=TEXT,
    genes=WORDS,
    identifiers=WORDS,
    ends=ARRAY,
    kinds=NUMBERS,
    channels=WORDS,
    scores=ARRAY,
    covers=NUMBERS,
    floor=NUMBER,
)
