"""The GO Consortium's annotation formats: GAF 1.0 to 2.2, and GPAD 1.1 to 2.0."""

import re
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from ppigui.core.identifiers import Kind, kind_by_shape
from ppigui.core.organisms import species_of
from ppigui.core.progress import Progress
from ppigui.formats.go.annotation_rows import NO_PROTEIN, TERM, AnnotationRows, is_evidence
from ppigui.formats.go.annotation_table import AnnotationTable
from ppigui.formats.identifiers.gene_columns import database_names, share
from ppigui.formats.text.cells import Codes, same, take
from ppigui.formats.text.tables import Table

_DATABASE, _ID, _SYMBOL, _QUALIFIER, _TERM, _EVIDENCE, _ASPECT = 0, 1, 2, 3, 4, 6, 8
_SYNONYMS, _TYPE, _TAXON, _DATE = 10, 11, 12, 13
_GPAD_TERM, _GPAD_EVIDENCE, _GPAD_DATE = 3, 5, 8
_GENERATED = re.compile(r"^!\s*(?:date-)?generated:\s*(\d{4}-\d\d-\d\d)", re.IGNORECASE | re.MULTILINE)
_OTHER_TYPES = re.compile(r"(?<!^m)RNA|(?i:complex|ribozyme)")
_OTHER_DATABASES = ("complexportal", "rnacentral", "intact")


def consortium_reader(table: Table) -> Callable[[Table, Progress], AnnotationTable] | None:
    """Judged by the rows, since the line that names the format is often cut off."""
    if share(table.rows, _is_gaf_row) > 0.5:
        return _read_gaf
    return _read_gpad if share(table.rows, _is_gpad_row) > 0.5 else None


def _is_gaf_row(row: list[str]) -> bool:
    return len(row) > _ASPECT and bool(TERM.fullmatch(row[_TERM])) and len(row[_ASPECT]) <= 1


def _is_gpad_row(row: list[str]) -> bool:
    return (
        len(row) > _GPAD_EVIDENCE
        and bool(TERM.fullmatch(row[_GPAD_TERM]))
        and ":" in row[_GPAD_TERM + 1]
        and is_evidence(row[_GPAD_EVIDENCE])
    )


def _read_gaf(table: Table, progress: Progress) -> AnnotationTable:
    rows, names, days = AnnotationRows(), Codes(), Codes()
    stated = _GENERATED.search(table.text)

    @cache
    def gene(accession: str, symbol: str, synonyms: str, database: str, product: str, taxon: str) -> int:
        if _OTHER_TYPES.search(product):
            return NO_PROTEIN
        named = [(Kind.SYMBOL, symbol)] if symbol else []
        named += [*database_names(database, accession), *_synonyms(symbol, synonyms)]
        # A second taxon is that of a partner.
        return rows.genes.add(named, str(species_of(taxon.partition("|")[0].rpartition(":")[2])))

    for block in table.blocks(progress):
        about = [block.cells(column) for column in (_ID, _SYMBOL, _SYNONYMS, _DATABASE, _TYPE, _TAXON)]
        # A gene's rows mostly follow each other and repeat its names, so the first of each run will do.
        marks = np.array([names.of(about[0]), names.of(about[1]), same(about[2], "")])
        starts = np.diff(marks, prepend=-1).any(axis=0)
        genes = np.array(list(map(gene, *(take(cells, np.flatnonzero(starts)) for cells in about))))
        statement = (block.cells(column) for column in (_TERM, _EVIDENCE, _QUALIFIER))
        rows.add(block.lines, genes[np.cumsum(starts) - 1], *statement)
        if not stated:
            days.of(block.cells(_DATE))
    return rows.finish(table, "GO annotations (GAF)", stated[1] if stated else _latest(days))


def _read_gpad(table: Table, progress: Progress) -> AnnotationTable:
    rows, days = AnnotationRows(), Codes()
    stated = _GENERATED.search(table.text)
    # From version 2 on, the database and the accession share a cell, and NOT has the second to itself.
    joined = share(table.rows, lambda cells: ":" in cells[0]) > 0.5

    @cache
    def gene(first: str, second: str) -> int:
        database, _, accession = (first if joined else f"{first}:{second}").partition(":")
        if database.lower() in _OTHER_DATABASES:
            return NO_PROTEIN
        return rows.genes.add(database_names(database, accession))

    for block in table.blocks(progress):
        statement = (block.cells(column) for column in (_GPAD_TERM, _GPAD_EVIDENCE, 1 if joined else 2))
        rows.add(block.lines, list(map(gene, block.cells(0), block.cells(1))), *statement)
        days.of(block.cells(_GPAD_DATE))
    return rows.finish(table, "GO annotations (GPAD)", stated[1] if stated else _latest(days))


def _latest(days: Codes) -> str:
    found = (re.match(r"(\d{4})-?(\d\d)-?(\d\d)", day) for day in days)
    return max(("-".join(day.groups()) for day in found if day), default="")


def _synonyms(symbol: str, synonyms: str) -> Iterator[tuple[Kind, str]]:
    has_orf = kind_by_shape(symbol) == Kind.ORF
    if has_orf:
        yield Kind.ORF, symbol
    for synonym in filter(None, map(str.strip, synonyms.split("|"))):
        # Any later ORF name is that of a paralogue, or of an ORF that was merged into this one.
        is_orf = not has_orf and synonym[0] in "YQ" and kind_by_shape(synonym) == Kind.ORF
        has_orf |= is_orf
        yield Kind.ORF if is_orf else Kind.ALIAS, synonym
