"""Columns of gene names, as mapping files, annotation tables and lists of complexes have them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

import numpy as np

from ppigui.core.arrays import Bools
from ppigui.core.identifiers import Identifiers, Kind, bare, kind_by_shape
from ppigui.core.known_names import are_known
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.text.tables import Table, key
from ppigui.formats.text.values import NO_NAME, numbers

Item = TypeVar("Item")

_NO_GENE = NO_NAME | {"NA"}
_TITLES = {
    Kind.FORMER_SYMBOL: r"prev(ious)?symbols?|oldsymbols?",
    Kind.ALIAS: r"(gene|external)?(alias(es)?(symbols?)?|synonyms?)|genenames?syn(onyms?)?",
    Kind.SYMBOL: r"(approved|official|hgnc|mgi|gene|officialgene|dbobject)?symbols?|genenames?(primary)?"
    r"|(preferred|standard|display|common|externalgene|standardgene)name",
    Kind.ORF: r"orfs?(name|id)?|systematic(name|id)?|featurename|locustag|genenamesorderedlocus",
    Kind.ENTREZ: r"entrez\w*|ncbigene\w*",
    Kind.ENSEMBL: r"ensembl\w*|(gene|protein|transcript)stableid(version)?|ens[gpt](id)?",
    Kind.UNIPROT: r"uniprot\w*|swissprot(ids?|accessions?)?|entry",
    Kind.STRING: r"string(protein)?(id)?",
    Kind.ACCESSION: r"hgnc(id)?|sgdid|refseq\w*|entryname|queryitem",
}
_TITLE = re.compile("|".join(f"(?P<{kind.name}>{pattern})" for kind, pattern in _TITLES.items()))
_VAGUE_TITLE = re.compile(
    r"(gene|protein|node|member|subunit|geneproduct|dbobject)s?(id|name|accession)?s?|id(entifier)?|name"
    r"|accession|from|to|query|input|(converted)?alias|initialalias|old(id|name)?|new(id|name)?"
)
# Symbols may hold commas (ARG5,6) and aliases spaces, but accessions neither.
_NAME_SEPARATOR = re.compile(r"\s*(?:[|;]|, |///)\s*")
_ACCESSION_SEPARATOR = re.compile(r"[|;,\s]+|///")


_FIRST_NAME = re.compile(r"[;,]| - | x |///|\|(?<!\b(?:sp|tr)\|)(?!\w+_[A-Z]+\b)")
_COMMON_WORD = re.compile(
    r"(?i:the|of|for|from|by|with|in|on|is|are|all|copyright|©|table|results?|genes|proteins|complexes)[,.:]?"
)
_WORD = re.compile(r"\(?[A-Za-z][a-z]+[,.:)]?")


def share(items: Sequence[Item], test: Callable[[Item], object]) -> float:
    return sum(bool(test(item)) for item in items) / max(1, len(items))


def known_among(names: Sequence[str], index: ProteinIndex | None, progress: Progress | None = None) -> Bools:
    """Which names are the network's proteins, genes of a bundled organism, or shaped like accessions."""
    shaped = [kind_by_shape(name) not in (None, Kind.ACCESSION) for name in names]
    known = are_known(names) | np.array(shaped, bool)
    return known if index is None else known | (index.find(names, progress) >= 0)


def gene_share(cells: Sequence[str], index: ProteinIndex | None) -> float:
    """Of a column's distinct values, the share that we know as genes, or that start with one."""
    names = list({_FIRST_NAME.split(cell)[0].strip() for cell in cells if cell not in _NO_GENE})
    values = numbers(names)
    # Scores, counts and row numbers meet Entrez's identifiers by chance.
    if not names or (
        np.isfinite(values).mean() > 0.5 and (any(values % 1 > 0) or np.nanmedian(values) < 300)
    ):
        return 0.0
    return float(known_among(names, index).mean())


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells number things: nearly every whole number from 0 or 1 on, and no others."""
    given = {int(cell) if cell.isdecimal() and len(cell) < 10 else -2 for cell in cells if cell != "-1"}
    return len(given) > 1 and min(given) in (0, 1) and max(given) <= 1.2 * len(given)


def is_sentence(words: Sequence[str]) -> bool:
    """As a title or a copyright line is, and a list of genes is not, even of the fly's."""
    return len(words) > 2 and any(map(_COMMON_WORD.fullmatch, words)) and share(words, _WORD.fullmatch) >= 0.5


def sample_columns(rows: Sequence[Sequence[str]], least: int = 0) -> list[Sequence[str]]:
    """The rows as columns, of which there are `least` or more, and at most 300."""
    columns: list[Sequence[str]] = list(zip_longest(*(cells[:300] for cells in rows), fillvalue=""))
    return columns + [[""] * len(rows)] * (min(least, 300) - len(columns))


def chosen_column(table: Table, wanted: str | int | None) -> int | None:
    """The column that the user gave by title, or by number from 1."""
    if wanted is None:
        return None
    width = max(map(len, [table.header, *table.rows]))
    if str(wanted).isdecimal() and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    if (place := table.find(str(wanted))) is None:
        titles = " ".join(", ".join(table.header[:30]).split()) or f"1 to {width}"
        raise table.source.error(f'There is no column "{wanted}". The columns are {titles}.')
    return place


def kind_by_title(title: str) -> Kind | None:
    found = _TITLE.fullmatch(key(title))
    return Kind[str(found.lastgroup)] if found else None


def names_genes(title: str) -> bool:
    """Whether a column of this title holds names of genes or proteins, of whichever kind."""
    return kind_by_title(title) is not None or bool(_VAGUE_TITLE.fullmatch(key(title)))


def kind_by_cells(cells: Iterable[str]) -> Kind | None:
    """The kind that most cells have by their shape; `SYMBOL` for other words, None for prose and scores."""
    filled = [cell for cell in cells if cell not in _NO_GENE]
    firsts = [_NAME_SEPARATOR.split(cell)[0] for cell in filled]
    if (
        not filled
        or sum(bool(re.search(r"\s|^[-+]?\d*[.,]\d+$|://", name)) for name in firsts) > len(filled) / 2
    ):
        return None
    kind, count = Counter(map(kind_by_shape, firsts)).most_common(1)[0]
    return kind if kind is not None and count >= 0.8 * len(filled) else Kind.SYMBOL


def with_one_symbol(kinds: dict[int, Kind]) -> dict[int, Kind]:
    """Of several columns that could be the symbol, the first is, and the others are aliases."""
    first = next((column for column, kind in kinds.items() if kind == Kind.SYMBOL), None)
    return {c: Kind.ALIAS if kind == Kind.SYMBOL and c != first else kind for c, kind in kinds.items()}


def names_in(cell: str, kind: Kind) -> list[str]:
    if cell.isalnum():
        return [] if cell in _NO_GENE else [cell]
    if Kind.SYMBOL < kind < Kind.ACCESSION:
        names = [_without_version(name, kind) for name in _ACCESSION_SEPARATOR.split(cell)]
    else:
        names = _NAME_SEPARATOR.split(cell)
    return [name for name in names if name not in _NO_GENE]


def database_names(database: str, accession: str) -> list[tuple[Kind, str]]:
    """The ways to write a gene of GO's files: FBgn0000001 and FB:FBgn0000001, MGI:1 and MGI:MGI:1."""
    if not accession:
        return []
    if database.lower() in ("ncbigene", "geneid", "entrez"):
        return [(Kind.ENTREZ, accession)]
    if accession.isdecimal():  # Alone, RGD's 2004 would pass for Entrez's.
        return [(Kind.ACCESSION, f"{database}:{accession}")]
    own = (kind_by_shape(accession) or Kind.ACCESSION, bare(accession))
    prefixed = f"{database}:{accession}"
    return [own] if not database or bare(prefixed) == own[1] else [own, (Kind.ACCESSION, prefixed)]


def _without_version(name: str, kind: Kind) -> str:
    return name if kind == Kind.STRING else bare(name)


class Genes:
    """Gathers rows of names into `Identifiers`. Rows of one symbol are one gene, unless their ORFs differ."""

    def __init__(self) -> None:
        self._genes: dict[tuple[str, str], int] = {}
        self._orfs: dict[int, str] = {}
        self._symbols: list[str] = []
        self._rows: list[tuple[int, int, str]] = []

    def add(self, names: Sequence[tuple[Kind, str]], species: str = "") -> int:
        """The gene that has these names, or -1 if there are none."""
        if not names:
            return -1
        first = dict(reversed(names))
        symbol, orf = first.get(Kind.SYMBOL, ""), first.get(Kind.ORF)
        gene = self._genes.setdefault((first[min(first)], species), len(self._symbols))
        if orf and self._orfs.setdefault(gene, orf) != orf:
            gene = self._genes.setdefault((orf, species), len(self._symbols))
        if gene == len(self._symbols):
            self._symbols.append(symbol)
        self._rows += [(gene, kind or Kind.ALIAS, name) for kind, name in names if name != symbol]
        return gene

    def add_cells(self, cells: Iterable[str], kinds: Iterable[Kind]) -> int:
        return self.add(list(_named(cells, kinds)))

    def identifiers(self, source: str) -> Identifiers:
        return Identifiers.from_rows(self._symbols, self._rows, source)


def _named(cells: Iterable[str], kinds: Iterable[Kind]) -> Iterator[tuple[Kind, str]]:
    for cell, kind in zip(cells, kinds, strict=True):
        for name in names_in(cell, kind):
            yield kind, name
            if kind == Kind.STRING:
                yield kind, bare(name)
