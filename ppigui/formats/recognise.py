"""What a dropped file is: by its signature, else by its titles, else by which columns hold genes we know."""

import re
from enum import StrEnum
from os import PathLike
from pathlib import Path

from ppigui.core.files import is_project
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.complexes.members import MemberJudge
from ppigui.formats.complexes.options import AS_GUESSED
from ppigui.formats.complexes.signatures import has_blocks, is_gmt
from ppigui.formats.complexes.titles import below_header, below_title, names_complexes, read_titles
from ppigui.formats.disease.evidence import looks_like_evidence
from ppigui.formats.disease.gene_tables import GeneOptions, are_diseases, gene_table, known_export
from ppigui.formats.go.annotations import looks_like_annotations
from ppigui.formats.go.consortium import consortium_reader
from ppigui.formats.go.obo import looks_like_obo
from ppigui.formats.hits import is_fold_change
from ppigui.formats.identifiers.gene_columns import names_genes, share
from ppigui.formats.identifiers.mappings import looks_like_mapping
from ppigui.formats.identifiers.table_shape import TableShape
from ppigui.formats.networks.adjacency_list import ADJACENCY_LIST
from ppigui.formats.networks.cytoscape_session import is_session
from ppigui.formats.networks.reading import NetworkFile, examine_table
from ppigui.formats.text.tables import Table, peek

_PATHWAY_WORDS = re.compile(r"(?i)pathway|reactome|kegg|biocarta|hallmark|R-[A-Z]{3}-\d")
_COMPLEX_WORDS = re.compile(r"(?i)complex|corum|cluster|module|community|\bCPX-")
_LONGEST_LONE_ROW = 5
"""A single row with more names is a list, not a network."""
_LONGEST_PANEL = 3000
"""In lines. A longer table of nothing but identifiers is no list of chosen genes."""


class FileKind(StrEnum):
    """Each value is the words to show."""

    NETWORK = "Network"
    COMPLEXES = "Complexes"
    ONTOLOGY = "Gene Ontology"
    ANNOTATIONS = "GO annotations"
    MAPPING = "Identifier mapping"
    GENES = "Disease genes"
    HITS = "Hits or fold changes"
    EVIDENCE = "Evidence"
    PATHWAYS = "Pathways"
    PROTEIN_TABLE = "Protein table"
    PROJECT = "Project"


Kinds = tuple[FileKind, ...]
_STARTERS = (FileKind.NETWORK, FileKind.HITS)
"""What can be opened without a network."""


def recognise(
    path: str | PathLike[str], network: Network | None = None, *, progress: Progress | None = None
) -> Kinds:
    """One kind or, where the user must say, several with the likeliest first.

    `network` is the one that is open. A file that is of no kind at all raises `InputError`.
    """
    path = Path(path)
    if is_project(path):
        return (FileKind.PROJECT,)
    if is_session(path):
        return (FileKind.NETWORK,)
    table = peek(path, progress=progress)
    if kinds := _by_signature(table):
        return kinds
    index, file = ProteinIndex(network) if network else None, examine_table(table)
    judge = MemberJudge(index, Progress())
    header = below_header(below_title(table, judge), judge, AS_GUESSED).header
    # Subunit 1 and Subunit 2 are no pair if there is a Subunit 3.
    if names_complexes(header) and (not file.declared or len(read_titles(header).numbered) > 2):
        # Marker genes are listed by cluster too, but with their fold changes.
        has_changes = any(map(is_fold_change, header))
        return (FileKind.HITS, FileKind.COMPLEXES) if has_changes else (FileKind.COMPLEXES,)
    if index and looks_like_evidence(table):
        return (FileKind.EVIDENCE, FileKind.NETWORK)
    if file.declared:
        return (FileKind.NETWORK,)
    table = table.on_sheet(file.table.sheet) if file.table and file.table.sheet else table
    if not table.rows:
        raise table.source.error("The file holds only comments.")
    kinds = _by_values(table, file, index)
    if index or FileKind.HITS not in kinds:
        return kinds
    # Complexes need a network too, but are not to pass for one unasked.
    return (
        tuple(kind for kind in kinds if kind in _STARTERS or kind == kinds[0] == FileKind.COMPLEXES) or kinds
    )


def _by_signature(table: Table) -> Kinds:
    if looks_like_obo(table):
        return (FileKind.ONTOLOGY,)
    if consortium_reader(table):
        return (FileKind.ANNOTATIONS,)
    if is_gmt(table):
        titles = [" ".join([table.source.name, *row[:2]]) for row in table.rows]
        for kind, words in ((FileKind.PATHWAYS, _PATHWAY_WORDS), (FileKind.COMPLEXES, _COMPLEX_WORDS)):
            if share(titles, words.search) > 0.5:
                return (kind,)
        return (FileKind.COMPLEXES, FileKind.PATHWAYS)
    if has_blocks(table):
        return (FileKind.COMPLEXES,)
    if known_export(table):
        return (FileKind.GENES,)
    return (FileKind.MAPPING,) if looks_like_mapping(table) else ()


def _by_values(table: Table, file: NetworkFile, index: ProteinIndex | None) -> Kinds:
    genes = gene_table(table, index, GeneOptions())
    shape = TableShape(genes.table if genes.table.header else file.table or table, index)
    if looks_like_annotations(table):
        return (
            (FileKind.COMPLEXES, FileKind.ANNOTATIONS) if shape.has_list_column else (FileKind.ANNOTATIONS,)
        )
    if genes.span and not genes.table.header:  # A name and its members, whether a disease's or a complex's.
        if are_diseases(["".join(row[genes.disease or 0 :][:1]).partition(":")[0] for row in table.rows]):
            return (FileKind.GENES, FileKind.COMPLEXES)
    elif genes.disease is not None or genes.code is not None:
        return (FileKind.GENES, FileKind.NETWORK) if shape.has_pairs and not genes.span else (FileKind.GENES,)
    if len(table.rows) == 1 and shape.width > _LONGEST_LONE_ROW and shape.has_only_names:
        return (FileKind.GENES, FileKind.HITS, FileKind.COMPLEXES)
    if shape.has_lists and file.format != ADJACENCY_LIST:
        return (FileKind.COMPLEXES,)
    if file.format == ADJACENCY_LIST or (shape.has_pairs and shape.has_only_names and shape.width > 2):
        return (
            (FileKind.COMPLEXES, FileKind.NETWORK)
            if file.lacks_roles
            else (FileKind.NETWORK, FileKind.COMPLEXES)
        )
    if shape.has_pairs:
        return (
            (FileKind.NETWORK, FileKind.GENES, FileKind.HITS)
            if shape.repeats_no_gene
            else (FileKind.NETWORK,)
        )
    return _one_gene_a_row(shape)


def _one_gene_a_row(shape: TableShape) -> Kinds:
    has_synonyms = len(shape.names) > 1 and not shape.may_have_baits
    if has_synonyms and shape.has_only_names and shape.table.text.count("\n") > _LONGEST_PANEL:
        return (FileKind.MAPPING,)
    if shape.has_measurements:
        return (FileKind.HITS, FileKind.PROTEIN_TABLE, *[FileKind.GENES] * (not shape.has_signs))
    lists = [FileKind.GENES, FileKind.HITS, FileKind.PROTEIN_TABLE, *[FileKind.MAPPING] * has_synonyms]
    others = [FileKind.COMPLEXES] * shape.has_groups + [FileKind.NETWORK] * shape.may_have_baits
    header = shape.table.header
    is_list = any(map(names_genes, header)) and not any(map(_COMPLEX_WORDS.search, header))
    return (*lists, *others) if is_list else (*others, *lists)
