"""Which columns of a table hold the genes, their diseases and their scores."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.identifiers import Kind, kind_by_shape
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.complexes.signatures import is_gmt
from ppigui.formats.identifiers.gene_columns import (
    chosen_column,
    counts_up,
    gene_share,
    kind_by_cells,
    kind_by_title,
    names_genes,
    sample_columns,
    share,
)
from ppigui.formats.text.tables import Table, key
from ppigui.formats.text.titles import is_significance
from ppigui.formats.text.values import MISSING, numbers

NO_COLUMN = "none"


@dataclass(frozen=True, kw_only=True)
class GeneOptions:
    """A column's title, its number from 1, or `NO_COLUMN`. None leaves the choice to the reader."""

    gene_column: str | None = None
    disease_column: str | None = None
    score_column: str | None = None


@dataclass(frozen=True, eq=False)
class GeneTable:
    table: Table
    gene: int | None
    """None if every cell holds genes."""
    identifier: int | None = None
    disease: int | None = None
    code: int | None = None
    score: int | None = None
    source: str = ""
    """The database whose signature the file has."""
    span: slice | None = None
    """The columns of genes, where there are several. `gene` is the first."""
    by_column: bool = False
    """Whether each column lists the genes of the disease in its title."""

    def title(self, column: int) -> str:
        return "".join(self.table.header[column : column + 1]) or f"column {column + 1}"


_Titles = tuple[str, ...]


@dataclass(frozen=True)
class _Export:
    source: str
    signature: tuple[_Titles, ...]
    """The header has a title of each."""
    gene: _Titles = ()
    disease: _Titles = ()
    score: _Titles = ()


_SYMBOL = ("gene symbol", "symbol", "gene")
_OMIM_GENES = (
    "approved gene symbol",
    "approved symbol",
    "gene/locus and other related symbols",
    "gene symbols",
)
_GWAS_GENES, _GWAS_TRAIT = (
    ("mapped gene", "mapped genes", "reported gene(s)"),
    ("disease/trait", "trait name"),
)
_OVERALL = ("global score", "overall association score", "association score overall")
_RELEVANCE, _GDA = ("relevance score",), ("score gda", "gda score", "score")
_DISGENET = (
    "num cts",
    "dsi",
    "dpi",
    "dsi g",
    "ei",
    "ei gda",
    "score gda",
    "number of pubmeds",
    "disease umls cui",
)
_EXPORTS = (
    _Export("GWAS Catalog", (_GWAS_GENES, _GWAS_TRAIT), _GWAS_GENES, _GWAS_TRAIT, ("pvalue mlog", "pvalue")),
    _Export("Open Targets", (_OVERALL,), ("symbol", "target gene info symbol"), score=_OVERALL),
    _Export("OMIM", (("mim number",), ("phenotypes", "phenotype"), _OMIM_GENES), _OMIM_GENES),
    _Export("PanelApp", (("entity name",), ("gel status",)), _SYMBOL, ("level4",), ("gel status",)),
    _Export("GeneCards", (_SYMBOL, (*_RELEVANCE, "gifts")), score=_RELEVANCE),
    _Export("DisGeNET", (_DISGENET, _GDA), score=_GDA),
    _Export("SFARI Gene", (("gene score",), ("genetic category",))),  # Its score is a rank, with 1 the best.
    _Export("HPO", (("ncbi gene id",), ("disease id",), ("hpo id", "association type"))),
)

_DISEASE_WORDS = "diseases?|disorders?|phenotypes?|traits?|conditions?|syndromes?|diagnosis|indications?"
# Best first.
_DISEASE = (
    r"(disease|doterm)(name|label|title)",
    rf"(?:{_DISEASE_WORDS})(name|label|title|description|list)?",
    rf"\w*(?:{_DISEASE_WORDS})(name|label|title|description)?s?",
)
# A cell under "PhenotypeIDs" lists many, and so is the code of no one disease.
_CODE = (r"disease(id|umlscui|curie|mim)|doid", rf"\w*(?:{_DISEASE_WORDS})(id|code)(?!s$)\w*")
_SCORE = (
    "score|confidence",
    "(overall|total|combined|global|association|relevance|inference|final)\\w*score",
    r"\w*score",
)
_GENE = (
    "(approved|hgnc|official)?(gene)?symbols?|preferredname",
    "(disease|mapped|target|associated|nearest|candidate)?genes?(list|names?)?",
    r"\w*symbols?",
)
_UNTITLED = len(_GENE) + 1
_IDENTIFIER = ("(ncbi)?geneid", r"entrez\w*|ensembl\w*|uniprot\w*|stringid")
_DISEASE_CODE = re.compile(r"(DOID|ICD10|MONDO|AmyCo):\S+", re.IGNORECASE)
_A_DISEASE = re.compile(r"(?i) (disease|syndrome|disorder|cancer|carcinoma|deficiency)$")
_PLAINLY_DISEASE = re.compile(r"disease(name|id)?")
_GENES_BY_SOURCE = re.compile(r"\w+genes")
_IS_GENES = 0.5


def known_export(table: Table) -> GeneTable | None:
    rows = table.rows
    if rows and len(rows[0]) > 4 and _DISEASE_CODE.fullmatch(rows[0][2]) and not table.headed_by(_SYMBOL):
        # Text mining has a z-score, the confidence and a link; the other channels end with the confidence.
        mined = len(rows[0]) > 5 and _are_numbers(rows[0][4:6])
        return GeneTable(table, 1, 0, 3, 2, 5 if mined else min(table.width - 1, 6), "DISEASES")
    for export in _EXPORTS:
        if headed := table.headed_by(*export.signature):
            columns = {role: headed.find(*getattr(export, role)) for role in ("gene", "disease", "score")}
            found = {role: column for role, column in columns.items() if column is not None}
            unset = {"score": None, "span": None}
            return replace(_by_titles(headed, None), source=export.source, **(unset | found))  # type: ignore[arg-type]
    return None


def gene_table(table: Table, index: ProteinIndex | None, options: GeneOptions) -> GeneTable:
    """A known export, else a table by its titles and the genes that we know in it, else a plain list."""
    given = {"gene": options.gene_column, "disease": options.disease_column, "score": options.score_column}
    named = [title for title in given.values() if title and title != NO_COLUMN and not title.isdecimal()]
    headed = (table.headed_by(*named) if named else None) or _with_header(table, index)
    found = known_export(table) or (_by_titles if headed.header else _by_values)(headed, index)
    for role, wanted in given.items():
        if wanted is not None:
            column = None if wanted == NO_COLUMN else chosen_column(found.table, wanted)
            others = {"gene": {"identifier": None, "span": None}, "disease": {"code": None}}.get(role, {})
            found = replace(found, **{role: column}, **others, by_column=False)  # type: ignore[arg-type]
    return found


def _with_header(table: Table, index: ProteinIndex | None) -> Table:
    for line, cells in table.header_candidates():
        below = replace(table, first_line=line + 1)
        filled = list(filter(None, cells))
        # A list may be one line, "Genes, APP, PSEN1", and a title may hold the word "genes".
        fits = len(cells) >= below.width - 1 if below.width > 1 else len(filled) == 1
        fits &= table.separator != " " or len(cells) == below.width
        titled = any(_title_rank(title) < _UNTITLED for title in filled)
        titled |= len(filled) > 1 and any(_PLAINLY_DISEASE.fullmatch(key(title)) for title in filled)
        titled = titled and gene_share(filled, index) < _IS_GENES
        if titled and (fits or (not below.rows and _best(cells, (*_SCORE, *_CODE)) is not None)):
            if len(cells) == below.width - 1:  # R gives its row names no title.
                cells = ["", *cells]
            return table.with_header((line, cells))
    top, *rest = table.rows or [[]]
    columns = sample_columns(rest)
    # Other titles show by standing over numbers.
    over_numbers = any(
        _are_numbers(cells) and not _are_numbers([title]) for title, cells in zip(top, columns, strict=False)
    )
    return table.with_header() if over_numbers and len(top) > 1 else table


def _title_rank(title: str) -> int:
    """The lower, the more surely it stands over the genes."""
    if kind_by_title(title) in (Kind.ALIAS, Kind.FORMER_SYMBOL):
        return _UNTITLED + 1
    ranks = (rank for rank, words in enumerate(_GENE) if re.fullmatch(words, key(title)))
    return next(ranks, _UNTITLED - names_genes(title))


def _by_titles(table: Table, index: ProteinIndex | None) -> GeneTable:
    columns = sample_columns(table.rows, len(table.header))
    titles = [*table.header, *[""] * len(columns)][: len(columns)]
    known = [gene_share(cells, index) for cells in columns]
    names = [c for c, cells in enumerate(columns) if not table.rows or kind_by_cells(cells) is not None]

    def rank(c: int) -> tuple[bool, int, bool, float]:
        return known[c] < max(known) / 2, _title_rank(titles[c]), _are_numbers(columns[c]), -known[c]

    gene = min(names or [0], key=rank)

    def best(patterns: Sequence[str], fits: Callable[[Sequence[str]], bool]) -> int | None:
        return _best(
            [title if c != gene and fits(columns[c]) else "" for c, title in enumerate(titles)], patterns
        )

    # As in OMIM_genes beside GWAS_genes.
    by_source = [c for c in names if _GENES_BY_SOURCE.fullmatch(key(titles[c])) and known[c] >= _IS_GENES]
    is_spread = gene in by_source and 1 < len(by_source) == by_source[-1] - by_source[0] + 1
    span = slice(by_source[0], by_source[-1] + 1) if is_spread else None
    gene = span.start if span else gene
    lone_value = (len(columns), gene) == (2, 0) and not (
        known[1] or is_significance(titles[1]) or counts_up(columns[1])
    )
    return GeneTable(
        table,
        gene,
        identifier=best(_IDENTIFIER, lambda cells: kind_by_cells(cells) is not None),
        disease=best(_DISEASE, lambda cells: not _are_flags(cells)),
        code=_best(titles, _CODE),
        score=best([".+"] if lone_value else _SCORE, lambda cells: _are_numbers(cells, 0.5)),
        span=span,
    )


def _by_values(table: Table, index: ProteinIndex | None) -> GeneTable:
    """Without a header: genes in one column, with numbers or words beside them, or else in every cell."""
    columns = sample_columns(table.rows)
    full = [c for c, cells in enumerate(columns) if share(cells, bool) > 0.5]
    if full and (sets := _one_disease_a_row(table, columns, full[0], index)):
        return sets
    known = [c for c in full if gene_share(columns[c], index) >= _IS_GENES]

    def is_remark(cells: Sequence[str]) -> bool:
        unknown = bool(known) and len(cells) > 4 and not gene_share(cells, index)
        return _are_numbers(cells) or (len(cells) > 1 and kind_by_cells(cells) is None) or unknown

    names = [c for c in full if c in known or not is_remark(columns[c])]
    kinds = {c: kind_by_cells(columns[c]) or Kind.SYMBOL for c in names}
    synonyms = len(table.rows) > 1 and len(set(kinds.values())) > 1
    if not names or (names == full and not synonyms):
        titles = table.rows[0] if table.separator != " " and len(known) > 1 else []
        if len(titles) == len(columns) and all(titles) and not gene_share(titles, index):
            return GeneTable(table.with_header(), None, by_column=True)
        return GeneTable(table, None)
    gene = min(known or names, key=kinds.__getitem__)
    disease = next((c for c in full if are_diseases(columns[c])), None)
    scored = full[-1] == max(gene, disease or 0) + 1 and _are_numbers(columns[full[-1]])
    return GeneTable(table, gene, disease=disease, score=full[-1] if scored else None)


def _one_disease_a_row(
    table: Table, columns: Sequence[Sequence[str]], name: int, index: ProteinIndex | None
) -> GeneTable | None:
    """A name and then any number of genes, as in GMT."""
    start = name + 1 + is_gmt(table)
    lists = [list(filter(None, row[start:])) for row in table.rows]
    is_ragged = table.separator != " " and len(set(map(len, lists))) > 1 and max(map(len, lists)) > 3
    if not (is_ragged or is_gmt(table)) or len(set(columns[name])) < len(lists):
        return None
    genes = [gene for each in lists for gene in each[:20]]
    are_names = gene_share(columns[name], index) < _IS_GENES / 2 and not _are_numbers(columns[name], 0.5)
    if not is_gmt(table) and not (are_names and gene_share(genes, index) >= _IS_GENES and _are_alike(genes)):
        return None
    return GeneTable(table, start, disease=name, span=slice(start, None))


def _are_alike(names: Sequence[str]) -> bool:
    """Of one kind, as a gene's symbol and its accessions are not."""
    return max(Counter(map(kind_by_shape, names)).values()) > 0.9 * len(names)


def are_diseases(names: Sequence[str]) -> bool:
    return share(names, _A_DISEASE.search) > 0.3


def _best(titles: Sequence[str], patterns: Sequence[str]) -> int | None:
    return next(
        (c for words in patterns for c, title in enumerate(titles) if re.fullmatch(words, key(title))), None
    )


def _are_numbers(cells: Sequence[str], least: float = 1) -> bool:
    filled = [cell for cell in cells if cell not in MISSING]
    return bool(filled) and np.isfinite(numbers(filled)).mean() >= least


def _are_flags(cells: Sequence[str]) -> bool:
    """Counts, or Yes and No, as under "has_disease"."""
    return _are_numbers(cells) or (bool(cells) and {*map(key, cells)} <= {"", "yes", "no", "true", "false"})
