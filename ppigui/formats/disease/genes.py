"""Disease genes: plain lists, and the exports of GeneCards, DISEASES, DisGeNET and HPO."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ppigui.core.account import Account, Entry
from ppigui.core.arrays import Rows
from ppigui.core.evidence import DiseaseCatalogue, GeneList
from ppigui.core.progress import Progress
from ppigui.formats.complexes.complex_cells import counts_up
from ppigui.formats.networks.column_roles import is_significance
from ppigui.formats.text.delimited import is_summary
from ppigui.formats.text.opening import as_seen
from ppigui.formats.text.tables import Table, key, numbers, peek

_SYMBOL = (
    *("gene symbol", "symbol", "hgnc symbol", "approved symbol", "gene", "genes", "disease gene"),
    *("disease genes", "gene name", "gene names", "gene symbols", "gene list", "preferred name"),
    *("protein", "proteins"),
)
_IDENTIFIER = (
    *("ncbi gene id", "gene id", "entrez", "entrez id", "entrez gene id", "ensembl", "ensembl gene id"),
    *("uniprot id", "uniprot", "string id"),
)
_GENE_TITLES = frozenset(map(key, (*_SYMBOL, *_IDENTIFIER, "name", "id")))
_DISEASE = ("disease name", "disease", "disorder", "phenotype", "trait")
_CODE = ("disease id", "disease umls cui")
_SCORE = ("relevance score", "score", "score gda", "gda score", "confidence", "global score")
_DISEASE_CODE = re.compile(r"(DOID|ICD10|MONDO|AmyCo):\S+", re.IGNORECASE)
_BETWEEN_GENES = re.compile(r"""[\s,;"“”]+""")
# Words in brackets, R's c( and [1], bullets, the numbers of a list, and "and". Fly genes such as l(2)gl stay.
_AROUND_GENES = re.compile(r"""(?<!\S)(\([^()'"]*\)|c\((?=")|\[\d+\]|(\d+[.)]|[*•)]|and)(?!\S))""")
_QUOTED = re.compile(r"[\[({]*'(.+)'[\])}]*")
_MISSING = ("", "-")


class _Columns(NamedTuple):
    gene: int | None
    identifier: int | None = None
    disease: int | None = None
    code: int | None = None
    score: int | None = None


def looks_like_genes(table: Table) -> bool:
    """Whether the table can only be disease genes: a known export, genes by disease, or a single column."""
    format_name, table, columns = _layout(table)
    single_words = all(len(cells) == 1 and not re.search(r"[\s<{]", cells[0]) for cells in table.rows[1:])
    by_disease = columns is not None and columns.disease is not None
    return format_name != "gene list" or by_disease or (table.width == 1 and single_words)


def read_genes(
    path: str | PathLike[str], *, progress: Progress | None = None
) -> tuple[DiseaseCatalogue, Account]:
    """A file without a column of diseases gives one disease, named after the file."""
    table = peek(path, progress=progress)
    format_name, table, columns = _layout(table)
    notes = []
    if columns is None:
        genes = _genes_in(" ".join(cell for _, cells in table.records(progress) for cell in cells))
        identifiers = names = codes = score_cells = [""] * len(genes)
    else:
        genes, identifiers, names, codes, score_cells = table.columns(columns, progress)
    rows = len(genes)
    if format_name == "HPO":
        known = _hpo_names(table.path, progress)
        names = [known.get(code, "") for code in codes]
        if not known:
            notes.append("It has codes but no disease names. For names, put phenotype.hpoa in its folder.")
        if table.find("hpo name") is not None:
            phenotypes, terms = table.columns([table.find("hpo name"), table.find("hpo id")], progress)
            names, codes = names + phenotypes, codes + terms
            genes, identifiers, score_cells = genes * 2, identifiers * 2, score_cells * 2
    source = table.path.name if format_name == "gene list" else f"{format_name} ({table.path.name})"
    genes = [other if gene in _MISSING else gene for gene, other in zip(genes, identifiers, strict=True)]
    if plain := columns is None or (columns.disease is None and columns.code is None):
        names = [Path(table.source.name).stem] * len(genes)
    catalogue, unusable = _catalogue(source, genes, identifiers, names, codes, score_cells)
    if not len(catalogue):
        raise table.source.error("There is no gene in this file.")
    unscored = 0 if catalogue.scores is None else int(np.isnan(catalogue.scores).sum())
    entries = (
        Entry("noted", unscored, "rows without a score, which any cut-off leaves out"),
        Entry("dropped", unusable, "rows without a gene or a disease"),
        Entry("merged", len(genes) - unusable - len(catalogue.rows.indices), "repeats of a gene"),
    )
    counted = tuple(entry for entry in entries if entry.count)
    account = Account(table.path.name, format_name, rows, counted, tuple(notes))
    return replace(catalogue, is_plain_list=plain), account


def pasted_genes(text: str, name: str = "Pasted genes") -> GeneList:
    """Names between any of line ends, spaces, commas and semicolons."""
    rows = (line for line in as_seen(text).splitlines() if not line.startswith("```"))
    listed = " ".join(line for line in rows if not is_summary(line.split()))
    return GeneList(name, tuple(dict.fromkeys(_genes_in(listed))), "pasted")


def _genes_in(text: str) -> list[str]:
    words = _BETWEEN_GENES.split(_AROUND_GENES.sub(" ", text))
    words = [found[1] if (found := _QUOTED.fullmatch(word)) else word.removesuffix(".") for word in words]
    words = [word for word in words if word not in _MISSING and word.strip("[]()")]
    while words and key(words[0]) in _GENE_TITLES:
        del words[0]
    return words


def _layout(table: Table) -> tuple[str, Table, _Columns | None]:
    """The format's name, the table below its header, and its columns: None if every cell holds genes."""
    rows = table.rows
    if rows and len(rows[0]) > 4 and _DISEASE_CODE.fullmatch(rows[0][2]) and not table.headed_by(_SYMBOL):
        # Text mining has a z-score, the confidence and a link; the other channels end with the confidence.
        mined = len(rows[0]) > 5 and _all_numbers([rows[0][4], rows[0][5]])
        return "DISEASES", table, _Columns(1, 0, 3, 2, 5 if mined else min(table.width - 1, 6))
    headed = table.headed_by((*_SYMBOL, *_IDENTIFIER))
    # A list may be one line, "Genes, APP, PSEN1", and a title may hold the word "genes".
    if headed and headed.rows and (headed.width > 1 or len(list(filter(None, headed.header))) == 1):
        columns = _Columns(*(headed.find(*each) for each in (_SYMBOL, _IDENTIFIER, _DISEASE, _CODE, _SCORE)))
        if table.separator != " " or len(headed.header) == headed.width:
            return _exporter(headed), headed, columns
    if headed and not headed.rows and headed.find(*_SCORE, *_CODE) is not None:
        return _exporter(headed), headed, _Columns(0)
    rows = [cells for cells in rows if len(cells) > 1 and cells[1]]
    if rows and len(rows) > len(table.rows) / 2:
        first, second = ([cells[place] for cells in rows] for place in (0, 1))
        titled = not table.rows[0][0].isdecimal()
        if counts_up([cells[0] for cells in table.rows[titled:]]):  # As R and pandas number rows.
            return "gene list", table.with_header() if titled else table, _Columns(1)
        if _all_numbers(second[1:] or second) and not _all_numbers(first[1:] or first):
            scored = table if _all_numbers(second[:1]) else table.with_header()
            return "gene list", scored, _Columns(0, score=None if is_significance(second[0]) else 1)
        one_sentence = len(rows) == 1 and table.separator == ","
        if sum(" " in cell for cell in second) > len(second) / 2 and not one_sentence:
            return "gene list", table, _Columns(0)
    return "gene list", table, None


def _all_numbers(cells: Sequence[str]) -> bool:
    return not np.isnan(numbers(cells)).any()


def _exporter(table: Table) -> str:
    if table.find("relevance score", "gifts") is not None:
        return "GeneCards"
    if table.find("ncbi gene id") is not None and table.find("disease id") is not None:
        return "HPO" if table.find(*_DISEASE) is None else "gene list"
    if table.find(*_CODE) is not None and table.find("score", "score gda") is not None:
        return "DisGeNET"
    return "gene list"


def _hpo_names(beside: Path, progress: Progress | None) -> Mapping[str, str]:
    path = beside.with_name("phenotype.hpoa")
    table = peek(path).headed_by("database id", "disease name") if path.is_file() else None
    if table is None:
        return {}
    codes, names = table.columns([table.column("database id"), table.column("disease name")], progress)
    return dict(zip(codes, names, strict=True))


def _catalogue(
    source: str,
    genes: Sequence[str],
    identifiers: Sequence[str],
    names: Sequence[str],
    codes: Sequence[str],
    score_cells: Sequence[str],
) -> tuple[DiseaseCatalogue, int]:
    """With the best row for each disease and gene, and the number of rows that lack either."""
    scores = numbers(score_cells)
    diseases: dict[tuple[str, str], int] = {}
    best: dict[tuple[int, str], int] = {}
    unusable = 0
    for row in np.argsort(-scores, kind="stable").tolist():
        if genes[row] in _MISSING or not (names[row] or codes[row]):
            unusable += 1
        else:
            disease = diseases.setdefault((names[row] or codes[row], codes[row]), len(diseases))
            best.setdefault((disease, genes[row]), row)
    owners = np.array([disease for disease, _ in best], np.int64)
    catalogue = DiseaseCatalogue(
        source,
        tuple(name for name, _ in diseases),
        tuple(code for _, code in diseases),
        Rows.from_pairs(owners, np.array(list(best.values()), np.int64), len(diseases)),
        genes,
        identifiers,
        None if np.isnan(scores).all() else scores,
    )
    return catalogue, unusable
