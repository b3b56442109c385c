"""Files that link one kind of gene identifier to another."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter
from os import PathLike

from ppigui.core.account import Account, Entry
from ppigui.core.identifiers import Identifiers, Kind, bare
from ppigui.core.progress import Progress
from ppigui.formats.identifiers.gene_columns import (
    Genes,
    database_names,
    kind_by_cells,
    kind_by_title,
    names_genes,
    names_in,
    share,
    with_one_symbol,
)
from ppigui.formats.text.tables import Table, key, peek

_STRING_TITLES = ("string_protein_id", "source", "alias")
_ENTRY_NAME = re.compile(r"\w+_[A-Z0-9]+")
_SIGNATURES = (
    ("approved symbol", ("hgnc id", "ensembl gene id", "ncbi gene id", "alias symbols", "previous symbols")),
    ("hgnc id", "symbol", "locus group"),
    ("tax id", "gene id", "symbol", "synonyms"),
    ("string protein id", "preferred name"),
    ("query item", "string id"),
    ("from", "entry"),
    ("initial alias", "converted alias"),
    ("gene stable id", ("gene name", "hgnc symbol", "protein stable id")),
)
"""Of HGNC, NCBI, STRING, UniProt, g:Profiler and BioMart. A header has each title, or one of each tuple."""
_GPI = re.compile(r"^!\s*gpi-version", re.MULTILINE)
_SGD_ID = re.compile(r"S\d{9}")
_SGD_COLUMNS = {0: Kind.ACCESSION, 3: Kind.ORF, 4: Kind.SYMBOL, 5: Kind.ALIAS}
_UNIPROT_SELECTED_COLUMNS = {
    0: Kind.UNIPROT,
    1: Kind.ACCESSION,
    2: Kind.ENTREZ,
    18: Kind.ENSEMBL,
    20: Kind.ENSEMBL,
}

# What STRING's aliases and UniProt's idmapping.dat call each kind of name. Symbols come best source first.
_SYMBOL_SOURCES = (
    "HGNC_symbol",
    "BioMart_HUGO",
    "Ensembl_HGNC",
    "SGD_NAME",
    "GN_Name",
    "Gene_Name",
    "KEGG_NAME",
)
_OTHER_SOURCES = {
    Kind.ORF: r"SGD_PRIMARY|OrderedLocusNames?",
    Kind.ENTREZ: r"GeneID|entrez_id",
    Kind.ENSEMBL: r"Ensembl(Genome)?(_gene|_PRO)?|ensembl_gene_id",
    Kind.UNIPROT: r"UniProt_AC|uniprot_ids",
    Kind.STRING: r"STRING",
    Kind.ACCESSION: r"SGD(_ID)?|HGNC|hgnc_id|UniProt(KB-|_)ID|RefSeq(_short)?|FlyBase|WormBase|MGI",
    Kind.FORMER_SYMBOL: r"prev_symbol",
    Kind.ALIAS: r"synonyms?(_\w+)?|alias_symbol|ORFNames?|Ensembl_UniProt|Ensembl_EntrezGene",
}


def looks_like_mapping(table: Table) -> bool:
    """Whether it has the signature of a database's own table of identifiers."""
    return bool(_known_reader(table)) or any(table.headed_by(*titles) for titles in _SIGNATURES)


def read_mapping(
    path: str | PathLike[str], *, progress: Progress | None = None
) -> tuple[Identifiers, Account]:
    """Read a table of HGNC, SGD, STRING, UniProt, NCBI or BioMart, or any table with a gene a row."""
    progress = progress or Progress()
    progress.stage("Reading identifiers")
    table = peek(path, progress=progress)
    identifiers, account = (_known_reader(table) or _read_plain)(table, progress)
    if len(identifiers.names) <= len(identifiers):
        raise table.source.error(
            "No row links two names. A mapping has one gene a row, and a column for each kind of name."
        )
    shared = (identifiers.holders.sizes > 1).nonzero()[0]
    if len(shared):
        examples = tuple(identifiers.names[place] for place in shared[:3])
        entry = Entry(
            "noted", len(shared), "names that stand for several genes, and so for no one of them", examples
        )
        account = replace(account, entries=(*account.entries, entry))
    return identifiers, account


def _known_reader(table: Table) -> Callable[[Table, Progress], tuple[Identifiers, Account]] | None:
    titles = [" ".join(cells) for _, cells in table.header_candidates()[:3]]
    if _GPI.search(table.text):
        return _read_gpi
    if table.headed_by(*_STRING_TITLES) or any("string_protein_id ## alias" in line for line in titles):
        return _read_string_aliases
    if share(table.rows, lambda cells: len(cells) > 6 and _SGD_ID.fullmatch(cells[0])) > 0.6:
        return _read_sgd_features
    if table.width == 3 and any(cells[1:2] == ["UniProtKB-ID"] for cells in table.rows):
        return _read_uniprot_pairs
    if (
        table.width == 22
        and share(table.rows, lambda cells: _ENTRY_NAME.fullmatch("".join(cells[1:2]))) > 0.6
    ):
        return _read_uniprot_selected
    return None


def _with_header(table: Table) -> Table:
    """The header is the first row of titles: several, or above cells of another shape."""
    for row in table.header_candidates():
        titles = sum(map(names_genes, row[1]))
        if len(row[1]) > 1 and titles >= (
            1 if row[0] >= table.first_line or len(row[1]) == table.width else 2
        ):
            return table.with_header(row)
        if row[0] > table.first_line + 2:
            break
    return table


def _read_plain(table: Table, progress: Progress) -> tuple[Identifiers, Account]:
    table = _with_header(table)
    titled = {c: kind for c, title in enumerate(table.header) if (kind := kind_by_title(title)) is not None}
    titles = dict(enumerate(table.header))
    guessed = {}
    for column, cells in enumerate(zip_longest(*table.rows, fillvalue="")):
        wanted = column not in titled and (len(titled) < 2 or names_genes(titles.get(column, "")))
        varied = len(set(cells)) > len(cells) / 10 and (len(set(cells)) > 1 or len(cells) < 3)
        if wanted and varied and (kind := kind_by_cells(cells)) is not None:
            guessed[column] = kind
    # Of columns of plain words, the symbol is the one titled "gene", or else what the first is mapped to.
    words = [column for column, kind in guessed.items() if kind == Kind.SYMBOL]
    if len(words) == len(guessed) == 2:
        words.reverse()
    words.sort(key=lambda column: not key(titles.get(column, "")).startswith("gene"))
    for column in words if Kind.SYMBOL in titled.values() else words[1:]:
        guessed[column] = Kind.ACCESSION if len(titled) + len(guessed) == 2 else Kind.ALIAS
    kinds = with_one_symbol(titled | guessed)
    if len(kinds) < 2:
        raise table.source.error("A mapping needs two columns of names, such as UniProt and gene symbol.")
    return _read_columns(table, kinds, "table of identifiers", progress)


def _read_sgd_features(table: Table, progress: Progress) -> tuple[Identifiers, Account]:
    return _read_columns(table, _SGD_COLUMNS, "SGD features", progress, needed=3)


def _read_uniprot_selected(table: Table, progress: Progress) -> tuple[Identifiers, Account]:
    return _read_columns(table, _UNIPROT_SELECTED_COLUMNS, "UniProt ID mapping", progress)


def _read_gpi(table: Table, progress: Progress) -> tuple[Identifiers, Account]:
    """The names of the genes that a GPAD file gives only by accession."""
    joined = share(table.rows, lambda cells: ":" in cells[0]) > 0.5
    genes, count = Genes(), 0
    for lines, columns in table.chunks([0, None, 1, 3, 9] if joined else [0, 1, 2, 4, 8], progress):
        count += len(lines)
        for first, second, symbol, synonyms, links in zip(*columns, strict=True):
            database, _, accession = (first if joined else f"{first}:{second}").partition(":")
            names = [(Kind.SYMBOL, symbol)] if symbol else []
            names += database_names(database, accession)
            names += [(Kind.ALIAS, name) for name in names_in(synonyms, Kind.ALIAS)]
            names += [(Kind.UNIPROT, name) for name in re.findall(r"UniProtKB:(\w+)", links)]
            genes.add(names)
    return genes.identifiers(table.path.name), Account(table.path.name, "GO gene products (GPI)", count)


def _read_columns(
    table: Table, kinds: dict[int, Kind], name: str, progress: Progress, needed: int | None = None
) -> tuple[Identifiers, Account]:
    """One gene a row. A row whose `needed` column is empty is about no gene."""
    genes, count, skipped = Genes(), 0, []
    status, several = table.find("status"), table.find("Gene Names")
    for lines, (states, gates, *columns) in table.chunks([status, needed, *kinds], progress):
        if several in kinds:
            place = list(kinds).index(several)
            columns[place] = ["|".join(cell.split()) for cell in columns[place]]
        for line, state, gate, cells in zip(lines, states, gates, zip(*columns, strict=True), strict=True):
            usable = "withdrawn" not in state.lower() and (needed is None or gate)
            if not usable or genes.add_cells(cells, kinds.values()) < 0:
                skipped.append(line)
        count += len(lines)
    examples = tuple(f"line {line:,}" for line in skipped[:3])
    entries = (Entry("dropped", len(skipped), "rows without a current gene", examples),) if skipped else ()
    roles = ", ".join(f"{column + 1} ({_KIND_WORDS[kind]})" for column, kind in sorted(kinds.items()))
    account = Account(table.path.name, name, count, entries, (f"Names are taken from columns {roles}.",))
    return genes.identifiers(table.path.name), account


_KIND_WORDS = dict(
    zip(
        Kind,
        ["symbol", "ORF", "Entrez", "Ensembl", "UniProt", "STRING", "identifier", "former symbol", "alias"],
        strict=True,
    )
)


def _read_string_aliases(table: Table, progress: Progress) -> tuple[Identifiers, Account]:
    headed = table.headed_by(*_STRING_TITLES)
    columns = [headed.column(title) for title in _STRING_TITLES] if headed else [0, 2, 1]
    return _read_triples(headed or table, columns, Kind.STRING, "STRING aliases", progress)


def _read_uniprot_pairs(table: Table, progress: Progress) -> tuple[Identifiers, Account]:
    return _read_triples(table, [0, 1, 2], Kind.UNIPROT, "UniProt ID mapping", progress)


def _read_triples(
    table: Table, columns: list[int], own_kind: Kind, name: str, progress: Progress
) -> tuple[Identifiers, Account]:
    """Rows of a protein, the source of a name, and that name."""
    proteins: dict[str, dict[str, tuple[Kind, int]]] = defaultdict(dict)
    count = used = 0
    for lines, cells in table.chunks(columns, progress):
        count += len(lines)
        for protein, source, alias in zip(*cells, strict=True):
            if (rank := _rank_of_source(source)) and protein and alias:
                names = proteins[protein if own_kind == Kind.STRING else bare(protein)]
                names[alias] = min(rank, names.get(alias, rank))
                used += 1
    # Sources disagree on symbols. One goes to the protein that has it from the best source.
    best: dict[str, tuple[Kind, int]] = {}
    for names in proteins.values():
        best.update((name, min(rank, best.get(name, rank))) for name, rank in names.items() if not rank[0])
    genes = Genes()
    for protein, names in proteins.items():
        progress.check()
        ranked = [
            (Kind.ALIAS if rank > best.get(name, rank) else rank[0], bare(name) if rank[0] else name)
            for name, rank in sorted(names.items(), key=itemgetter(1))
        ]
        genes.add([*ranked, (own_kind, protein), (own_kind, bare(protein))])
    unused = Entry(
        "dropped", count - used, "descriptions, structures and other entries that do not name a gene"
    )
    return genes.identifiers(table.path.name), Account(
        table.path.name, name, count, (unused,) * (used < count)
    )


@lru_cache(maxsize=4096)
def _rank_of_source(sources: str) -> tuple[Kind, int] | None:
    """The kind of name that a source gives, and its rank among that kind's. Older files list several."""
    ranks = []
    for source in sources.split():
        ranks += [(Kind.SYMBOL, rank) for rank, end in enumerate(_SYMBOL_SOURCES) if source.endswith(end)]
        ranks += [
            (kind, 0)
            for kind, pattern in _OTHER_SOURCES.items()
            if re.search(f"(^|_)({pattern})$", source, re.IGNORECASE)
        ]
    return min(ranks, default=None)
