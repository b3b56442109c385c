"""The GO Consortium's annotation format, GAF 1.0 to 2.2."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from ppigui.core.identifiers import Kind, kind_by_shape
from ppigui.core.progress import Progress
from ppigui.formats.go.annotation_rows import TERM, AnnotationRows
from ppigui.formats.go.annotation_table import AnnotationTable
from ppigui.formats.networks.species import species_of
from ppigui.formats.text.cells import Codes, same, take
from ppigui.formats.text.tables import Table

_ID, _SYMBOL, _QUALIFIER, _TERM, _EVIDENCE, _ASPECT, _SYNONYMS, _TAXON, _DATE = 1, 2, 3, 4, 6, 8, 10, 12, 13
_GENERATED = re.compile(r"^!\s*(?:date-)?generated:\s*(\d{4}-\d\d-\d\d)", re.IGNORECASE | re.MULTILINE)


def looks_like_gaf(table: Table) -> bool:
    fitting = sum(
        len(row) > _ASPECT and bool(TERM.fullmatch(row[_TERM])) and len(row[_ASPECT]) <= 1
        for row in table.rows
    )
    return fitting > len(table.rows) / 2


def read_gaf(table: Table, progress: Progress) -> AnnotationTable:
    rows, names, days = AnnotationRows(), Codes(), Codes()
    stated = _GENERATED.search(table.text)

    @cache
    def gene(accession: str, symbol: str, synonyms: str, taxon: str) -> int:
        return rows.genes.add(list(_names(accession, symbol, synonyms)), _species(taxon))

    for block in table.blocks(progress):
        about = [block.cells(column) for column in (_ID, _SYMBOL, _SYNONYMS, _TAXON)]
        # A gene's rows mostly follow each other and repeat its names, so the first of each run will do.
        marks = np.array([names.of(about[0]), names.of(about[1]), same(about[2], "")])
        starts = np.diff(marks, prepend=-1).any(axis=0)
        genes = np.array(list(map(gene, *(take(cells, np.flatnonzero(starts)) for cells in about))))
        statement = (block.cells(column) for column in (_TERM, _EVIDENCE, _QUALIFIER))
        rows.add(block.lines, genes[np.cumsum(starts) - 1], *statement)
        if not stated:
            days.of(block.cells(_DATE))
    latest = max((day for day in days if len(day) == 8 and day.isdecimal()), default="")
    date = stated[1] if stated else latest and f"{latest[:4]}-{latest[4:6]}-{latest[6:]}"
    return rows.finish(table, "GO annotations (GAF)", date)


def _species(taxon: str) -> str:
    """A second taxon is that of a partner."""
    return species_of(taxon.partition("|")[0].rpartition(":")[2])


def _names(accession: str, symbol: str, synonyms: str) -> Iterator[tuple[Kind, str]]:
    if symbol:
        yield Kind.SYMBOL, symbol
    if accession:
        yield kind_by_shape(accession) or Kind.ACCESSION, accession
    has_orf = kind_by_shape(symbol) == Kind.ORF
    if has_orf:
        yield Kind.ORF, symbol
    for synonym in filter(None, map(str.strip, synonyms.split("|"))):
        # Any later ORF name is that of a paralogue, or of an ORF that was merged into this one.
        is_orf = not has_orf and synonym[0] in "YQ" and kind_by_shape(synonym) == Kind.ORF
        has_orf |= is_orf
        yield Kind.ORF if is_orf else Kind.ALIAS, synonym
