"""Disease genes: plain lists, tables, and the exports of the databases in `gene_tables`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import compress
from os import PathLike
from pathlib import Path

import numpy as np

from ppigui.core.account import Account, Entry
from ppigui.core.arrays import Floats, Rows
from ppigui.core.evidence import MOST_UNCUT, DiseaseCatalogue
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.complexes.lines import name_apart
from ppigui.formats.disease.gene_cells import NO_GENE, genes_in, genes_in_lines
from ppigui.formats.disease.gene_tables import GeneOptions, GeneTable, gene_table
from ppigui.formats.identifiers.protein_names import remarks
from ppigui.formats.text.tables import Table, key, peek
from ppigui.formats.text.titles import is_significance
from ppigui.formats.text.values import MISSING, numbers

AS_FOUND = GeneOptions()

_OMIM_PHENOTYPE = re.compile(r"(.*?)(?:, (\d{6}))? ?\([1-4]\).*")
"""{Alzheimer disease, susceptibility to}, 104300 (3), Autosomal dominant"""
_ALIASES_FOLLOW = ("genesymbols", "genelocusandotherrelatedsymbols", "genenames")
"""The titles under which OMIM and UniProt list one gene's names."""
_VERDICT_TITLE = re.compile(
    r"clinicalsignificance\w*|(germline)?classification(title)?|confidence(category)?|associationtype"
)
_NO_SUPPORT = re.compile(
    r"(?i)(likely.)?benign|uncertain|conflicting|disputed|refuted|no.known.disease|is.not."
)
_DENIED = "rows classed as benign, uncertain, disputed or refuted"
_ONE_DISEASE_A_ROW = ("DISEASES", "DisGeNET", "GWAS Catalog", "HPO", "PanelApp")


@dataclass(frozen=True, eq=False)
class _Associations:
    genes: Sequence[str]
    identifiers: Sequence[str]
    diseases: Sequence[str]
    codes: Sequence[str]
    scores: Floats


def read_genes(
    path: str | PathLike[str],
    index: ProteinIndex | None = None,
    options: GeneOptions = AS_FOUND,
    *,
    progress: Progress | None = None,
) -> tuple[DiseaseCatalogue, Account]:
    """A file without a column of diseases gives one disease, named after the file."""
    found = gene_table(peek(path, progress=progress), index, options)
    table, plain = found.table, found.disease is None and found.code is None and not found.by_column
    rows, notes = _read(found, progress)
    count = len(rows.genes)
    rows, denials = _without_denied(rows, table, progress)
    if found.source == "HPO" and not plain:
        rows = _with_hpo_names(rows, found, notes, progress)
    if plain:
        rows = replace(rows, diseases=[Path(table.source.name).stem] * len(rows.genes))
    rows, unusable = _one_pair_a_row(rows, found, progress or Progress())
    if not rows.genes:
        raise table.source.error(f"There is no gene in this file{f', except in {_DENIED}' * bool(denials)}.")
    catalogue = _catalogue(f"{found.source} ({table.path.name})" if found.source else table.path.name, rows)
    unscored = 0 if catalogue.scores is None else int(np.isnan(catalogue.scores).sum())
    dates = [remark for remark in remarks(list(dict.fromkeys(rows.genes))) if "dates" in remark[0].reason]
    entries = (
        Entry("noted", unscored, "rows without a score, which any cut-off leaves out"),
        Entry("dropped", len(denials), _DENIED, tuple(dict.fromkeys(denials))[:3]),
        Entry("dropped", unusable, "rows without a gene or a disease"),
        Entry("merged", len(rows.genes) - len(catalogue.rows.indices), "repeats of a gene"),
    )
    counted = tuple(entry for entry in entries if entry.count)
    warnings = tuple(text for _, text in dates)
    if found.disease is not None and not found.source and 2 * unusable > count:
        advice = "Their genes count only if no column of diseases is chosen."
        warnings += (f"Most rows have nothing under {found.title(found.disease)}. {advice}",)
    account = Account(table.path.name, found.source or "gene list", count, counted, tuple(notes), warnings)
    return replace(catalogue, is_plain_list=plain), account


def _read(found: GeneTable, progress: Progress | None) -> tuple[_Associations, list[str]]:
    """The cells as they stand, and notes on which were taken."""
    table = found.table
    if found.gene is None:
        return _lists(found, progress), ["Each column is taken as one disease's genes."] * found.by_column
    places = [found.gene, found.identifier, found.disease, found.code, found.score]
    genes, identifiers, diseases, codes, cells = table.columns(places, progress)
    roles = {"Genes": found.gene, "diseases": found.disease, "scores": found.score}
    taken = [f"{role} from {found.title(column)}" for role, column in roles.items() if column is not None]
    if found.span:
        rows = [row for _, row in table.records(progress)]
        if found.span == slice(1, None) and found.disease == 0:
            rows = list(map(name_apart, rows))
            diseases = [row[0].removesuffix(":") for row in rows]
        genes = [";".join(row[found.span]) for row in rows]
        taken[0] += f" to {found.title(found.span.stop - 1)}" if found.span.stop else " on"
    notes, scores = [", ".join(taken).replace(" from", " are taken from", 1) + "."], numbers(cells)
    p_value = found.score
    if p_value is None and len(genes) > MOST_UNCUT:  # So long a list needs something to be cut by.
        p_value = next((c for c, title in enumerate(table.header) if is_significance(title)), None)
    if (
        p_value is not None
        and is_significance(found.title(p_value))
        and "log" not in key(found.title(p_value))
    ):
        scores = -np.log10(numbers(table.columns([p_value], progress)[0]).clip(1e-300))
        notes.append(f"A gene's score is −log10 of {found.title(p_value)}, so 0.01 is 2.")
    if (direct := table.find("direct evidence")) is not None and np.isfinite(scores).any():
        # CTD scores only what it infers, so a cut-off would lose what its curators found.
        scores[np.array(table.columns([direct], progress)[0], object) != ""] = np.nanmax(scores)
        notes.append("Rows with direct evidence are given the highest score.")
    return _Associations(genes, identifiers, diseases, codes, scores), notes


def _lists(found: GeneTable, progress: Progress | None) -> _Associations:
    table = found.table
    if found.by_column:
        lists = zip(table.header, table.columns(range(len(table.header)), progress), strict=True)
        pairs = [(title, gene) for title, cells in lists for gene in genes_in_lines(list(cells))]
    else:
        pairs = [("", gene) for gene in genes_in_lines([" ".join(row) for _, row in table.records(progress)])]
    diseases, genes, blank = [title for title, _ in pairs], [gene for _, gene in pairs], [""] * len(pairs)
    return _Associations(genes, blank, diseases, blank, np.full(len(pairs), np.nan))


def _without_denied(
    rows: _Associations, table: Table, progress: Progress | None
) -> tuple[_Associations, list[str]]:
    """ClinVar, ClinGen and GenCC also list what does not cause a disease. With those rows' verdicts."""
    column = next((c for c, title in enumerate(table.header) if _VERDICT_TITLE.fullmatch(key(title))), None)
    verdicts = [] if column is None else table.columns([column], progress)[0]
    if not (denials := list(filter(_NO_SUPPORT.match, verdicts))):
        return rows, []
    kept = [not _NO_SUPPORT.match(verdict) for verdict in verdicts]
    texts = (
        list(compress(cells, kept)) for cells in (rows.genes, rows.identifiers, rows.diseases, rows.codes)
    )
    genes, identifiers, diseases, codes = texts
    return _Associations(genes, identifiers, diseases, codes, rows.scores[kept]), denials


def _with_hpo_names(
    rows: _Associations, found: GeneTable, notes: list[str], progress: Progress | None
) -> _Associations:
    """Diseases are named by the file beside it, and phenotypes count as diseases too."""
    table = found.table
    if found.disease is None:
        known = _hpo_names(table.path, progress)
        rows = replace(rows, diseases=[known.get(code, code) for code in rows.codes])
        if not known:
            notes.append("It has codes but no disease names. For names, put phenotype.hpoa in its folder.")
    if table.find("hpo name") is None:
        return rows
    names, terms = table.columns([table.find("hpo name"), table.find("hpo id")], progress)
    genes, identifiers = [*rows.genes] * 2, [*rows.identifiers] * 2
    return _Associations(
        genes, identifiers, [*rows.diseases, *names], [*rows.codes, *terms], np.tile(rows.scores, 2)
    )


def _hpo_names(beside: Path, progress: Progress | None) -> Mapping[str, str]:
    path = beside.with_name("phenotype.hpoa")
    table = peek(path).headed_by("database id", "disease name") if path.is_file() else None
    if table is None:
        return {}
    codes, names = table.columns([table.column("database id"), table.column("disease name")], progress)
    return dict(zip(codes, names, strict=True))


def _one_pair_a_row(rows: _Associations, found: GeneTable, progress: Progress) -> tuple[_Associations, int]:
    """Cells that list several genes or diseases, taken apart; and how many rows lack either."""
    first_only = found.gene is not None and key(found.title(found.gene)) in _ALIASES_FOLLOW
    first_only &= found.source == "OMIM" or found.table.find("entry") is not None
    genes = {cell: genes_in(cell)[: 1 if first_only else None] for cell in set(rows.genes)}
    whole = found.disease is None or found.code is not None or found.source in _ONE_DISEASE_A_ROW
    if whole and all(rows.diseases) and all(own == [cell] for cell, own in genes.items()):
        return rows, 0
    diseases = {
        (name, code): ([(name or code, code)] * bool(name or code) if whole else _diseases_in(name))
        for name, code in set(zip(rows.diseases, rows.codes, strict=True))
    }
    pairs, unusable = [], 0
    for row, (cell, identifier, *disease) in enumerate(
        zip(rows.genes, rows.identifiers, rows.diseases, rows.codes, strict=True)
    ):
        own, about = genes[cell] or genes_in(identifier) * (cell in NO_GENE), diseases[disease[0], disease[1]]
        unusable += not (own and about)
        pairs += [(gene, identifier * (len(own) == 1), *each, row) for gene in own for each in about]
        if not row % 10_000:
            progress.check()
    *columns, sources = zip(*pairs, strict=True) if pairs else [()] * len(fields(rows))
    return _Associations(*columns, rows.scores[list(sources)]), unusable  # type: ignore[call-arg, arg-type]


def _diseases_in(cell: str) -> list[tuple[str, str]]:
    """Each one's name and code."""
    diseases = []
    for name in re.split(r"\s*[;|]\s*", cell):
        code = ""
        if found := _OMIM_PHENOTYPE.fullmatch(name):
            name, code = re.sub(r"[?{}\[\]]", "", found[1]), f"OMIM:{found[2]}" if found[2] else ""
        if name not in MISSING:
            diseases.append((name, code))
    return diseases


def _catalogue(source: str, rows: _Associations) -> DiseaseCatalogue:
    """With the best row for each disease and gene."""
    diseases: dict[tuple[str, str], int] = {}
    best: dict[tuple[int, str], int] = {}
    for row in np.argsort(-rows.scores, kind="stable").tolist():
        disease = diseases.setdefault((rows.diseases[row], rows.codes[row]), len(diseases))
        best.setdefault((disease, rows.genes[row]), row)
    owners = np.array([disease for disease, _ in best], np.int64)
    return DiseaseCatalogue(
        source,
        tuple(name for name, _ in diseases),
        tuple(code for _, code in diseases),
        Rows.from_pairs(owners, np.array(list(best.values()), np.int64), len(diseases)),
        rows.genes,
        rows.identifiers,
        None if np.isnan(rows.scores).all() else rows.scores,
    )
