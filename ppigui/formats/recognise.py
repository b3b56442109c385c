"""What a dropped file is, judged by its first rows."""

import re
from enum import StrEnum
from os import PathLike
from pathlib import Path

import numpy as np

from ppigui.core.files import PROJECT_SUFFIX
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.complexes.complex_tables import names_complexes
from ppigui.formats.complexes.reading import looks_like_complexes
from ppigui.formats.disease.evidence import looks_like_evidence
from ppigui.formats.disease.genes import looks_like_genes
from ppigui.formats.go.annotations import looks_like_annotations
from ppigui.formats.go.obo import looks_like_obo
from ppigui.formats.identifiers.mappings import looks_like_mapping
from ppigui.formats.networks.column_roles import Roles
from ppigui.formats.networks.cytoscape_session import is_session
from ppigui.formats.networks.edge_list import EDGE_LIST
from ppigui.formats.networks.reading import NetworkFile, examine_table
from ppigui.formats.text.tables import Table, numbers, peek

_PATHWAY_WORDS = re.compile(r"(?i)pathway|reactome|kegg|biocarta|hallmark|R-[A-Z]{3}-\d")
_COMPLEX_WORDS = re.compile(r"(?i)complex|corum|cluster|module|\bCPX-")


class FileKind(StrEnum):
    """Each value is the words to show."""

    NETWORK = "Network"
    COMPLEXES = "Complexes"
    ONTOLOGY = "Gene Ontology"
    ANNOTATIONS = "GO annotations"
    MAPPING = "Identifier mapping"
    GENES = "Disease genes"
    EVIDENCE = "Evidence"
    PATHWAYS = "Pathways"
    PROTEIN_TABLE = "Protein table"
    PROJECT = "Project"


def recognise(
    path: str | PathLike[str], network: Network | None = None, *, progress: Progress | None = None
) -> tuple[FileKind, ...]:
    """One kind or, where the user must say, several with the likeliest first.

    `network` is the one that is open. A file that is of no kind at all raises `InputError`.
    """
    path = Path(path)
    if path.suffix.lower() == PROJECT_SUFFIX:
        return (FileKind.PROJECT,)
    if is_session(path):
        return (FileKind.NETWORK,)
    table = peek(path, progress=progress)
    if looks_like_obo(table):
        return (FileKind.ONTOLOGY,)
    if table.source.name.lower().endswith(".gmt"):
        return _gene_sets(table)
    file = examine_table(table)
    if file.lacks_roles:
        return _declared_kind(table) or _other_table(table)
    if file.roles is None or file.format != EDGE_LIST or file.roles.titled:
        evidence = network is not None and looks_like_evidence(table)
        return (FileKind.EVIDENCE, FileKind.NETWORK) if evidence else (FileKind.NETWORK,)
    if file.roles.first == file.roles.second:
        return (FileKind.NETWORK,)
    return _declared_kind(table) or _untitled_pairs(file, file.roles, network)


def _declared_kind(table: Table) -> tuple[FileKind, ...]:
    if any(names_complexes(cells) for _, cells in table.header_candidates()):
        return (FileKind.COMPLEXES,)
    for kind, looks_like in (
        (FileKind.ANNOTATIONS, looks_like_annotations),
        (FileKind.GENES, looks_like_genes),
        (FileKind.MAPPING, looks_like_mapping),
        (FileKind.COMPLEXES, looks_like_complexes),
    ):
        if looks_like(table):
            return (kind,)
    return ()


def _gene_sets(table: Table) -> tuple[FileKind, ...]:
    titles = [" ".join([table.source.name, *row[:2]]) for row in table.rows]
    for kind, words in ((FileKind.PATHWAYS, _PATHWAY_WORDS), (FileKind.COMPLEXES, _COMPLEX_WORDS)):
        if sum(bool(words.search(title)) for title in titles) > len(titles) / 2:
            return (kind,)
    return (FileKind.COMPLEXES, FileKind.PATHWAYS)


def _other_table(table: Table) -> tuple[FileKind, ...]:
    """No two columns of names: genes with numbers beside them, or a few lines of names."""
    if not table.rows:
        raise table.source.error("The file holds only comments.")
    if looks_like_evidence(table):
        return (FileKind.EVIDENCE,)
    if _has_measurements(table):
        return (FileKind.PROTEIN_TABLE,)
    if np.isfinite(numbers([cell for cell in table.rows[-1] if cell])).any():
        return (FileKind.PROTEIN_TABLE, FileKind.GENES)
    return (FileKind.GENES, FileKind.COMPLEXES)


def _untitled_pairs(file: NetworkFile, roles: Roles, network: Network | None) -> tuple[FileKind, ...]:
    """Two columns of names are a network's only if they are names of one kind."""
    table = roles.table
    if network is not None and looks_like_evidence(table):
        return (FileKind.EVIDENCE, FileKind.NETWORK)
    rows, (first, second) = table.rows, roles.first_names()
    if roles.certain and roles.ends_overlap():
        return (FileKind.NETWORK,)
    index = None if network is None else ProteinIndex(network)
    if not _unlike(first, second, index):
        all_names = not table.header and not np.isfinite(numbers(rows[0] if rows else [])).any()
        return (FileKind.NETWORK, FileKind.COMPLEXES) if all_names and file.ambiguous else (FileKind.NETWORK,)
    if len({*first}) > 0.95 * len(first) and _has_measurements(table):
        return (FileKind.PROTEIN_TABLE,)
    if min(len({*first}), len({*second})) < 0.7 * len(rows):
        return (FileKind.COMPLEXES, FileKind.NETWORK, FileKind.PROTEIN_TABLE)
    return (FileKind.PROTEIN_TABLE, FileKind.MAPPING, FileKind.NETWORK, FileKind.COMPLEXES)


def _has_measurements(table: Table) -> bool:
    """Decimals of both signs, such as fold changes, which are no scores of genes, members or edges."""
    values = numbers([cell for row in table.rows for cell in row])
    decimals = values[values % 1 > 0]
    return bool((decimals < 0).any() and (decimals > 0).any())


def _unlike(first: list[str], second: list[str], index: ProteinIndex | None) -> bool:
    """Whether just one of the columns is mostly labels, or mostly in the open network."""

    def traits(cells: list[str]) -> list[float]:
        labels = [" " in cell or cell.isdigit() or bool(_COMPLEX_WORDS.search(cell)) for cell in cells]
        return [float(np.mean(labels)), 0.0 if index is None else float(np.mean(index.find(set(cells)) >= 0))]

    return bool(first) and any(
        min(a, b) < 0.05 and max(a, b) > 0.6 for a, b in zip(traits(first), traits(second), strict=True)
    )
