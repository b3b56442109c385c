"""GO annotations from a GAF or GPAD, or from any table of genes and terms."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import zip_longest
from os import PathLike

from ppigui.core.identifiers import Kind
from ppigui.core.progress import Progress
from ppigui.formats.go.annotation_rows import TERM, AnnotationRows, is_evidence
from ppigui.formats.go.annotation_table import AnnotationTable, bind
from ppigui.formats.go.consortium import consortium_reader
from ppigui.formats.go.obo import looks_like_obo
from ppigui.formats.identifiers.gene_columns import (
    kind_by_cells,
    kind_by_title,
    names_genes,
    share,
    with_one_symbol,
)
from ppigui.formats.text.tables import Table, peek

__all__ = ["AnnotationTable", "bind", "looks_like_annotations", "read_annotations"]

_NO_GENE = re.compile(r"[PFC]?$|(NOT|RO|BFO)\b|enables|involved_in|part_of|located_in")
_NEGATION = re.compile(r"(?:\w+\|)?NOT(?:$|[|_]| [a-z_]+$)")
_LIST_SEPARATOR = re.compile(r"[;|/\s]+|,(?!\d\b)")
_Annotation = tuple[int, str, str, str]
"""A gene, a term, an evidence code and a qualifier."""


def looks_like_annotations(table: Table) -> bool:
    if consortium_reader(table):
        return True
    titles = " ".join(
        title for _, cells in table.header_candidates()[:1] if len(cells) > 2 for title in cells
    )
    table = _with_header(table)
    if re.search("complex|interactor", " ".join([titles, *table.header]), re.IGNORECASE) and not _has_term(
        [titles]
    ):
        return False
    # A list of genes for each term may as well be a list of complexes.
    return share(table.rows, _has_term) > 0.6 and not _lists_genes(table)


def read_annotations(path: str | PathLike[str], *, progress: Progress | None = None) -> AnnotationTable:
    progress = progress or Progress()
    progress.stage("Reading annotations")
    table = peek(path, progress=progress)
    if looks_like_obo(table):
        raise table.source.error("This is an ontology. The annotations are in another file, a GAF.")
    return (consortium_reader(table) or _read_plain)(table, progress)


def _has_term(cells: Sequence[str]) -> bool:
    return bool(TERM.search("\t".join(cells)))


def _with_header(table: Table) -> Table:
    """The header is the last row above the first term that names a column of genes."""
    start = next((line for line, cells in table.sample if _has_term(cells)), 0)
    above = [row for row in table.header_candidates() if row[0] < start and len(row[1]) > 1]
    wide = [row for row in above if row[0] >= table.first_line or len(row[1]) == table.width]
    header = next((row for row in reversed(wide) if any(map(names_genes, row[1]))), None)
    return table.with_header(header) if header else table


def _lists_genes(table: Table) -> bool:
    """Whether each row has a term of its own, and all that term's genes after it."""
    rows = [list(filter(None, cells)) for cells in table.rows if _has_term(cells[:2])]
    terms = {term for cells in rows for term in TERM.findall("\t".join(cells))}
    lengths = {len(cells) + cells[-1].count(",") + cells[-1].count(";") for cells in rows}
    first_is_gene = share(rows, lambda cells: " " not in cells[0] and not _has_term(cells[:1])) > 0.8
    return len(terms) == len(rows) and len(lengths) > 1 and not first_is_gene and not table.header[2:]


def _read_plain(table: Table, progress: Progress) -> AnnotationTable:
    table = _with_header(table)
    columns = list(zip_longest(*filter(_has_term, table.rows), fillvalue=""))
    if not columns:
        raise table.source.error("There are no GO terms, such as GO:0005634, in its first rows.")
    with_terms = [c for c, cells in enumerate(columns) if _has_term(cells)]
    evidence = next((c for c, cells in enumerate(columns) if share(cells, is_evidence) > 0.8), None)
    lists = _lists_genes(table)
    described = len(columns) > 2 and (
        with_terms[0] == 1 or share(columns[1], re.compile("^$|^na$| |://").search) > 0.5
    )
    kinds = {1 + described: Kind.SYMBOL} if lists else _gene_columns(table.header, columns, with_terms)
    if not kinds:
        raise table.source.error("No column beside the GO terms holds names of genes.")

    rows = AnnotationRows()
    gene = cache(lambda *names: rows.genes.add_cells(names, kinds.values()))

    def annotations(cells: list[str]) -> Iterator[_Annotation]:
        cells = cells + [""] * (len(columns) - len(cells))
        if lists:
            names = _LIST_SEPARATOR.split(" ".join(cells[1 + described :]).strip())
            yield from ((gene(name), " ".join(cells[:2]), "", "") for name in names if name)
            return
        subject = gene(*(cells[c] for c in kinds))
        qualifier = next(
            (cell for c, cell in enumerate(cells) if c not in kinds and _NEGATION.match(cell)), ""
        )
        # A row with evidence makes one statement, and any further term on it only supports that.
        terms = TERM.findall("\t".join(cells) if evidence is None else cells[with_terms[0]])
        for digits in terms or [""]:
            yield subject, f"GO:{digits}", "" if evidence is None else cells[evidence], qualifier

    for block in table.blocks(progress):
        found = [
            (line, *each)
            for line, cells in zip(block.lines, block.rows(), strict=True)
            for each in annotations(cells)
        ]
        if found:
            rows.add(*zip(*found, strict=True))
    taken = ", ".join(str(column + 1) for column in kinds)
    notes = [f"Genes are taken from column{'s' * (len(kinds) > 1)} {taken}{' on' * lists}."]
    if evidence is None:
        notes.append("It has no evidence codes, so annotations inferred from complexes cannot be left out.")
    return rows.finish(table, "table of GO annotations", "", notes)


def _gene_columns(
    header: Sequence[str], columns: Sequence[Sequence[str]], with_terms: list[int]
) -> dict[int, Kind]:
    """Those that the header names, or else those before the terms, or else the last one."""
    titled = [c for c, title in enumerate(header[: len(columns)]) if names_genes(title)]
    before = [c for c in range(with_terms[0]) if share(columns[c], _is_no_gene) < 0.9]
    # One value down a column, before others that vary, is the name of a database or a taxon.
    before = [c for c in before if len(set(columns[c])) > 1] or before
    for chosen in titled, before, [0] * bool(with_terms[0]), [len(columns) - 1]:
        kinds = {
            c: kind_by_title(header[c]) if c < len(header) else None for c in chosen if c not in with_terms
        }
        kinds = {c: kind_by_cells(columns[c]) if kind is None else kind for c, kind in kinds.items()}
        if usable := {c: kind for c, kind in kinds.items() if kind is not None}:
            return with_one_symbol(usable)
    return {}


def _is_no_gene(cell: str) -> bool:
    """An aspect, a relation or an evidence code."""
    return bool(_NO_GENE.match(cell)) or is_evidence(cell)
