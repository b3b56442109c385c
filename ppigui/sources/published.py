"""The bundled human interactions and pathways, placed on a network directly or through orthologues."""

import numpy as np

from ppigui.core.annotations import ASPECTS, Annotations
from ppigui.core.arrays import Rows
from ppigui.core.network import Network
from ppigui.core.organisms import HUMAN, organism_named
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.published import LENT, Pathways, Published, PublishedLinks
from ppigui.sources import bundled


def published_about(index: ProteinIndex, organism: str | None) -> Published:
    orthologues = bundled.orthologues(organism) if organism else None
    if organism is None or orthologues is None:
        return Published()
    packed, lent = bundled.Packed("published"), organism != HUMAN.key
    symbols, ending = packed.words("symbols"), f", {LENT}" if lent else ""
    human_genes = _human_genes(index, organism, orthologues)
    bearers = human_genes.transposed(len(symbols))
    links = []
    described = zip(packed.words("names"), packed.words("sources"), packed.array("physical"), strict=True)
    for number, (name, source, physical) in enumerate(described):
        pairs = packed.rows(f"links_{number}")
        is_listed = (pairs.sizes > 0) | (np.bincount(pairs.indices, minlength=len(pairs)) > 0)
        covered = human_genes.only(is_listed[human_genes.indices]).sizes > 0
        network = Network(index.network.proteins, bundled.lent_pairs(pairs, bearers), name=name)
        links.append(PublishedLinks(name, source + ending, bool(physical), network, covered))
    pathways = Pathways(
        source=f"{packed.array('pathway_source')}{ending}",
        names=packed.words("pathway_names"),
        members=packed.rows("pathways").through(bearers),
        sizes=packed.array("pathway_sizes").astype(np.int64),
    )
    places = _lent_places(bearers, index.network) if lent and organism_named(organism).go == "own" else None
    return Published(tuple(links), pathways, human_genes, symbols, lent, places)


def _lent_places(bearers: Rows, network: Network) -> Annotations:
    human, ontology = bundled.annotations(HUMAN.key), bundled.ontology()
    terms = np.array([ontology.index[term] for term in human.term_ids], np.int32)[human.terms]
    rows = np.flatnonzero(ontology.aspects[terms] == list(ASPECTS).index("component"))
    proteins = bearers.take(human.genes[rows])
    rows = rows[proteins.owners]
    evidence = np.array(human.evidence_codes)[human.evidence[rows]]
    return Annotations(
        ontology, network.protein_count, proteins.indices, terms[rows], evidence, LENT, human.date
    )


def _human_genes(index: ProteinIndex, organism: str, orthologues: Rows) -> Rows:
    own, table = bundled.identifiers(organism), index.identifiers
    # A table that was joined to the bundled one keeps its genes first. An older project's may differ.
    is_same = all(
        not symbol or symbol == other for symbol, other in zip(own.symbols, table.symbols, strict=False)
    )
    places = np.arange(len(table)) if is_same else own.counterparts(table)
    known = np.flatnonzero((places >= 0) & (places < len(own)))
    return index.gene_sets.through(Rows.from_pairs(known, places[known], len(table))).through(orthologues)
