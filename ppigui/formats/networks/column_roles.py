"""Which row of a table is its header, and which columns hold the proteins and the weight."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from ppigui.core.identifiers import UNIPROT_ACCESSION
from ppigui.formats.identifiers.protein_names import STRING_ID
from ppigui.formats.networks.options import NO_WEIGHT, NetworkOptions, NoRoles
from ppigui.formats.text.tables import Row, Table, key, numbers
from ppigui.formats.text.values import MISSING, NO_NAME

_EDGE_NAME = re.compile(r"(.{1,200}?) \([^()]*\) (.+)")
PAIR_IN_A_CELL = re.compile(rf"{_EDGE_NAME.pattern}|(\S+)(?: +| ?<?-+>? )(\S+)")
"""As in Cytoscape's edge tables, "A (pp) B", or plainly "A B"."""

_PROTEIN_WORDS = (
    "proteins?|prot|genes?|nodes?|vertex|interactors?|partners?|baits?|preys?|source|target|from|to|symbols?|"
    "names?|identifiers?|ids?|uid|uniprot(?:kb)?|ensembl|entrez|orf|locus|acc(?:ession)?|official|preferred|"
    "string|hgnc|systematic|display|item|query|hit|entity|molecule|tail|head|first|second|col(?:umn)?|var|"
    "genesymbol|interacting|prote[ií]na|protéine|gène|gen|ncbi|ac"
)
_PROTEIN_TITLE = re.compile(rf"(?:(?:{_PROTEIN_WORDS})(?:[abxy12]|0)?)+|[ab](?:{_PROTEIN_WORDS})+")
_SIDES = [("bait", "prey"), ("source", "target"), ("from", "to"), ("first", "second"), ("tail", "head")]
_SIDES += [("a", "b"), ("1", "2"), ("x", "y"), ("u", "v"), ("0", "1")]
_WEIGHT_TITLES = [
    re.compile(pattern)
    for pattern in (
        "combinedscore",
        "(edge)?weights?|score|confidence",
        "saintscore",
        "avgp|pint(eraction)?|prob(ability)?|reliability",
        ".*(score|weight|confidence|probability).*",
    )
]
_SIGNIFICANCE = re.compile(
    r"(?i:fdr|false.?discovery|bonferroni|benjamini|(?<![a-z])(adj)?[pqe][\W_]?(val|adj)|^(adj(usted)?[\W_]?)?[pq]$|log\d*[\W_]*[pq]\)?$)"
    r"|[a-z][PQ][\W_]?[Vv]al|pval|qval"
)
_BOOKKEEPING = re.compile(
    r".*(pubmed|pmid|year|taxon|taxid|molecular|distance).*|(su|tax|row|edge|interaction)?id|index|rank|no|"
)
_ACCESSION = re.compile(rf"(\d+\.)?(ENS[A-Z]+\d+|Y[A-P][LR]\d{{3}}[WC].*|{UNIPROT_ACCESSION}.*|\d+)")


@dataclass(frozen=True, eq=False)
class Roles:
    """Columns are counted from 0 here."""

    table: Table
    """With its header taken, if it has one."""
    first: int
    second: int
    """The same as `first` where one cell holds both proteins."""
    weight: int | None = None
    paired: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Other columns that come in pairs and describe the two proteins, such as their symbols."""
    certain: bool = True
    titled: bool = False
    """Whether the header names the two proteins' columns as a pair, such as "bait" and "prey"."""

    def title(self, column: int) -> str:
        return column_title(self.table, column)

    def first_names(self) -> tuple[list[str], list[str]]:
        """The two proteins' columns in the first rows."""
        rows = [row for row in self.table.rows if len(row) > max(self.first, self.second)]
        return [row[self.first] for row in rows], [row[self.second] for row in rows]

    def ends_overlap(self) -> bool:
        first, second = self.first_names()
        return bool({*first} & {*second} - {*NO_NAME})

    def in_words(self) -> str:
        def named(column: int) -> str:
            title = self.title(column)
            return title if title == f"column {column + 1}" else f'"{title}" (column {column + 1})'

        proteins = " and ".join(named(column) for column in dict.fromkeys((self.first, self.second)))
        weight = "There is no weight." if self.weight is None else f"The weight is in {named(self.weight)}."
        return f"The proteins are in {proteins}. {weight}"


class _Column:
    """What the first rows show of one column."""

    def __init__(self, rows: Sequence[Sequence[str]], place: int) -> None:
        self.place = place
        self.cells = [row[place] for row in rows if place < len(row) and row[place] not in NO_NAME]
        self.filled = len(self.cells) / max(len(rows), 1)
        self.distinct = set(self.cells)
        values = numbers([cell for cell in self.cells if cell not in MISSING])
        self.values = values[~np.isnan(values)]
        self.numeric = len(self.values) / len(values) if len(values) else 0.0
        self.whole = all(cell.removesuffix(".0").isdigit() for cell in self.cells)
        self.counts_rows = self.whole and len(rows) > 1 and bool((np.diff(self.values) == 1).all())


def column_title(table: Table, column: int) -> str:
    return (table.header[column] if column < len(table.header) else "") or f"column {column + 1}"


def table_width(table: Table) -> int:
    return max(map(len, [table.header, *table.rows]))


def guess_roles(table: Table, options: NetworkOptions) -> Roles:
    """What the options leave open is guessed from the header's words, and failing that from the cells."""
    table = take_header(table, options)
    columns = [_Column(table.rows, place) for place in range(min(table_width(table), 300))]
    pairs = _titled_pairs(table.header, columns)
    ends, certain = (pairs[0][1], True) if pairs else _likely_ends(columns)
    if ends and table.find("bait gene") is None and ends[1] == table.find("prey"):
        # SAINT names baits by gene and preys by accession, with their genes beside them.
        ends = (ends[0], table.find("prey gene") or ends[1])
    chosen = [_chosen(table, wanted) for wanted in (options.first_column, options.second_column)]
    if None not in chosen:
        ends, certain = (chosen[0] or 0, chosen[1] or 0), True
    elif ends is None:
        raise NoRoles(
            "No two columns of protein names were found. A network has one interaction a row, such as "
            "TP53, a tab and MDM2.",
            table.path,
        )
    elif (one := chosen[0] if chosen[1] is None else chosen[1]) is not None:
        other = ends[0] if one == ends[1] or (chosen[0] is None and one != ends[0]) else ends[1]
        ends = (other, one) if chosen[0] is None else (one, other)
    paired = (
        {title: pair for title, pair in pairs if not {*pair} & {*ends}}
        if ends in dict(pairs).values()
        else {}
    )
    taken = {*ends, *(place for pair in paired.values() for place in pair)}
    if options.ignores_weights:
        weight = None
    elif options.weight_column is not None:
        weight = _chosen(table, options.weight_column)
    else:
        weight, sure = _likely_weight(table, [c for c in columns if c.place not in taken], columns[ends[0]])
        certain &= sure
    return Roles(table, *ends, weight, paired, certain, titled=bool(pairs))


def take_header(table: Table, options: NetworkOptions) -> Table:
    if options.header is False or table.in_memory:
        return table
    row = _header_row(table)
    named = [c for c in (options.first_column, options.second_column) if c and not str(c).isdigit()]
    if row is None and named and (headed := table.headed_by(*map(str, named))):
        return headed
    if row is None and not options.header:
        return table
    table = table.with_header(row)
    if table.rows and len(table.header) == table.width - 1 and _Column(table.rows, 0).counts_rows:
        return replace(table, header=("", *table.header))  # R leaves its row numbers without a title.
    return table


def weight_title(titles: Sequence[str]) -> str | None:
    """Of columns or attributes, the one whose name most clearly means a weight."""
    usable = [title for title in titles if _may_be_weight(title)]
    return next((title for words in _WEIGHT_TITLES for title in usable if words.fullmatch(key(title))), None)


def is_significance(title: str) -> bool:
    """Whether a column holds p-values, false discovery rates or the like, or their logarithms."""
    return bool(_SIGNIFICANCE.search(title))


def _may_be_weight(title: str) -> bool:
    return not (is_significance(title) or _BOOKKEEPING.fullmatch(key(title)))


def _header_row(table: Table) -> Row | None:
    """A row of usual column names or, failing that, a first row whose types differ from those below."""
    for row in sorted([*table.comments[-10:], *table.sample[:10]]):
        above = [cells for line, cells in table.sample if table.first_line <= line < row[0]]
        below = [cells for line, cells in table.sample if line > row[0] and cells != row[1]]
        fits = row in table.sample or not table.rows or len(row[1]) == table.width
        if fits and all(_is_title(cells, row[1]) for cells in above) and _has_usual_names(row[1], below):
            return row
    if len(table.rows) < 2:
        return None
    top, *below = table.rows
    columns = [_Column(below, place) for place in range(min(len(top), 300))]
    if any(cell in other.distinct for cell in top[:2] for other in columns[:2]) and top not in below:
        return None
    odd = np.isnan(numbers(top)) & np.array([cell not in MISSING for cell in top])
    labels = [column for column in columns if odd[column.place] and column.cells]
    numeric = [column for column in labels if column.numeric > 0.9]
    accessions = [c for c in labels if all(map(_ACCESSION.fullmatch, c.cells)) and not top[c.place].isupper()]
    differs = any(c.place > 1 or not c.whole for c in numeric) or len({*numeric, *accessions}) > 1
    return next(row for row in table.sample if row[0] >= table.first_line) if differs else None


def _is_title(cells: Sequence[str], header: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if len(filled) != sum(map(bool, header)) or any(" " in cell or cell.endswith(":") for cell in filled):
        return True
    return len(filled) > 2 and bool(np.isnan(numbers(filled)).all())


def _has_usual_names(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    keys = [key(cell) for cell in cells]
    places = [place for place, word in enumerate(keys) if len(word) < 40 and _PROTEIN_TITLE.fullmatch(word)]
    if len(places) >= 2 and not any(" " in cell and len(cell) > 60 for cell in cells):
        # In a made-up network the proteins themselves may be called Gene1 and Gene2, and ID1 is a gene.
        others = {key(row[place]) for row in below for place in places[:2] if place < len(row)}
        stems = {re.sub(r"(\d+|[a-z])$", "", word) for word in others}
        return not (others & {keys[place] for place in places[:2]} or keys[places[0]][:-1] in stems - {""})
    if "sharedname" in keys:
        return True
    letters = (
        tuple(filter(None, keys))[:2] in [*_SIDES[5:-1], ("v1", "v2"), ("p1", "p2")] and not keys[0].isdigit()
    )
    return letters and bool(below) and all(len(cell) > 2 for row in below[:20] for cell in row[:2])


def _titled_pairs(header: Sequence[str], columns: Sequence[_Column]) -> list[tuple[str, tuple[int, int]]]:
    """Pairs of protein columns such as "Symbol A" and "Symbol B", each with what their titles share."""
    keys, found = [key(title) for title in header[: len(columns)]], []
    for place, word in enumerate(keys):
        if columns[place].cells and columns[place].numeric > 0.9 and not columns[place].whole:
            continue
        for one, other in _SIDES:
            for match in re.finditer(one, word):
                before, after = word[: match.start()], word[match.end() :]
                stem, twin = before + after, before + other + after
                if twin in keys and (not stem or (len(stem) < 40 and _PROTEIN_TITLE.fullmatch(stem))):
                    title = re.sub(rf"(?i)[\W_]*{one}$|^{one}[\W_]*", "", header[place]) or header[place]
                    found.append((title, (place, keys.index(twin))))
    return list(dict(reversed(found)).items())[::-1]


def _likely_ends(columns: Sequence[_Column]) -> tuple[tuple[int, int] | None, bool]:
    used = [column for column in columns if column.filled >= 0.4]
    for column in used:
        if all(_EDGE_NAME.fullmatch(cell) for cell in column.cells) and not _overlap(used):
            return (column.place, column.place), True
    if len(used) == 2 and (used[1].numeric < 0.9 or used[1].whole):
        return (used[0].place, used[1].place), True
    names = [column for column in used if column.numeric < 0.6]
    if len(names) < 2:
        if doubled := [c for c in names if all(map(PAIR_IN_A_CELL.fullmatch, c.cells))]:
            return (doubled[0].place, doubled[0].place), False
        names = [column for column in used if column.numeric < 0.6 or column.whole]
        if len(names) > 2 and names[0].counts_rows and not names[0].distinct & names[1].distinct:
            names = names[1:]
        if len(names) < 2:
            return None, False
        return (names[0].place, names[1].place), len(used) == 3 and names[1] is used[1]
    varied = [column for column in names[1:] if len(column.distinct) > min(3, len(column.cells) // 4)]
    candidates = [names[0], *(varied or names[1:])][:8]
    one, other = max(combinations(candidates, 2), key=lambda pair: bool(pair[0].distinct & pair[1].distinct))
    return (one.place, other.place), len(candidates) == 2


def _overlap(columns: Sequence[_Column]) -> bool:
    """Whether two columns of text share values without being copies, as those of the two proteins do."""
    texts = [column for column in columns if column.numeric < 0.6][:8]
    return any(a.distinct & b.distinct and a.cells != b.cells for a, b in combinations(texts, 2))


def _likely_weight(table: Table, others: Sequence[_Column], ends: _Column) -> tuple[int | None, bool]:
    """The weight's column, and whether that is beyond doubt."""
    numeric = [column for column in others if column.numeric >= 0.3]
    if table.header:
        titles = {column_title(table, column.place): column.place for column in numeric}
        if title := weight_title(list(titles)):
            return titles[title], True
        numeric = [c for c in numeric if _may_be_weight(column_title(table, c.place))]
        numeric = [c for c in numeric if c.place < len(table.header) and table.header[c.place]]
        numeric = [c for c in numeric if not c.distinct <= {"0", "1"}]  # A flag, such as is_directed.
    numeric = [c for c in numeric if c.place > ends.place and np.median(c.values) < 1_000_000]
    if len(numeric) == 1 and sum(bool(column.cells) for column in others) <= 2:
        return numeric[0].place, True
    if numeric and all(map(STRING_ID.match, ends.cells)):
        return numeric[-1].place, True
    fractions = [column for column in numeric if not column.whole]
    if table.header:
        return None, not fractions
    return (fractions[0].place if fractions else None), not numeric


def _chosen(table: Table, wanted: str | int | None) -> int | None:
    if wanted is None or wanted == NO_WEIGHT:
        return None
    if str(wanted).isdecimal() and 1 <= int(wanted) <= table_width(table):
        return int(wanted) - 1
    if (place := table.find(str(wanted))) is None:
        titles = " ".join(", ".join(table.header[:30]).split()) or f"1 to {table_width(table)}"
        raise table.source.error(f'There is no column "{wanted}". The columns are {titles}.')
    return place
