"""The title and the header above complexes, and what a header says about its columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ppigui.core.identifiers import Kind
from ppigui.formats.complexes.lines import are_columns, trimmed
from ppigui.formats.complexes.members import NUMBER, Cells, MemberJudge
from ppigui.formats.complexes.options import ComplexOptions
from ppigui.formats.complexes.signatures import PORTAL_MEMBERS
from ppigui.formats.identifiers.gene_columns import is_sentence, kind_by_title, names_genes, share
from ppigui.formats.text.tables import Table, key

_CLUSTER = r"complex(?:es)?|cluster(?:s|ing)?|modules?|communit(?:y|ies)"
_GROUP = re.compile(
    rf"(?:(?!num|n(?:o|b)?(?:of)?c)\w*?(?:{_CLUSTER})|pathway|geneset|set|group|term|assembly)"
    r"(?:name|description|id|ac|accession|number|no|nr|num|index|label|colou?r)?s?"
    r"|mcodeclusters?\d+|recommendedname|nameofcomplex|humap\w*id|membership|modularityclass|louvain|leiden|cid"
)
_PLAIN_GROUP = re.compile(rf"(?:protein)?(?:{_CLUSTER})|pathway|geneset|group|term|assembly")
_MEMBERS = re.compile(
    rf"(?:predicted)?(?:{_CLUSTER})?(?:member|subunit|component|participant|protein|gene|node)s?(?:list|ids?|names?|symbols?)?"
    r"|subunits(?:uniprot|entrez)ids?|subunitsgenenames?|uniprotaccs|sharedname"
)
_OF_EITHER = ("id", "name", "description", "number", "no", "rank")
"""Of the complex or of the gene."""
_ORGANISM = ("organism", "species", "taxonomyidentifier", "taxid", "taxon")
_FORMATS = {
    **{key(title): "ComplexTab" for title in PORTAL_MEMBERS},
    "subunitsuniprotids": "CORUM",
    "subunitsuniprotid": "CORUM",
    "nodeids": "MCODE export",
    "internalweight": "ClusterONE export",
}


@dataclass(frozen=True)
class Titles:
    format: str
    """Of a program or database whose signature the header is, or ""."""
    groups: list[int]
    members: list[int]
    """Each has the members, in one kind of identifier."""
    numbered: list[int]
    """Subunit 1, Subunit 2 and so on: each has one member."""
    vague: list[int]
    organism: int | None

    @property
    def telling(self) -> list[int]:
        return [*self.groups, *self.members, *self.numbered]


def read_titles(header: Sequence[str]) -> Titles:
    keys = [key(title) for title in header]
    groups = [c for c, title in enumerate(keys) if _GROUP.fullmatch(title)]
    if {"complexes", "complexcount"} <= set(keys):  # Our own table for Cytoscape.
        groups = [keys.index("complexes")]
    vague = [c for c, title in enumerate(keys) if title in _OF_EITHER]
    stems = [re.sub(r"\d+$", "", title) if title[-1:].isdigit() else "" for title in keys]
    repeated = next((stem for stem in stems if _names_members(stem) and stems.count(stem) > 1), None)
    numbered = [c for c, stem in enumerate(stems) if stem == repeated]
    members = [keys.index(key(title)) for title in PORTAL_MEMBERS if key(title) in keys][:1] or [
        c for c, title in enumerate(keys) if _names_members(title) and c not in (*groups, *vague, *numbered)
    ]
    organism = next((c for c, title in enumerate(keys) if title in _ORGANISM), None)
    format = next((_FORMATS[title] for title in keys if title in _FORMATS), "")
    return Titles(format, groups, members, numbered, vague, organism)


def names_complexes(header: Sequence[str]) -> bool:
    """Whether a header is that of complexes, not of pathways, interactions or a table of genes."""
    titles = read_titles(header)
    listed = any(
        key(header[c]).startswith(("members", "subunit", "components"))
        for c in titles.members + titles.numbered
    )
    grouped = any(re.search(f"{_CLUSTER}|humap|modularity", key(header[c])) for c in titles.groups)
    beside = titles.members or titles.vague or titles.numbered
    return bool(titles.format or listed or (grouped and beside and len(titles.numbered) != 2))


def _names_members(title: str) -> bool:
    other_names = kind_by_title(title) in (Kind.ALIAS, Kind.FORMER_SYMBOL)
    return not other_names and (bool(_MEMBERS.fullmatch(title)) or names_genes(title))


def below_title(table: Table, judge: MemberJudge) -> Table:
    """Without the sentences at the top. Rows of complexes differ too much for `peek` to tell them."""
    start = 1
    for line, cells in table.sample[:-1]:
        words = " ".join(cells).split()
        lone = table.separator == " " or len(trimmed(cells)) == 1
        worded = is_sentence(words) or (line < table.first_line and any(map(judge.is_word, words)))
        if cells != ["sep="] and not (lone and worded and judge.known(words) < 0.3):
            break
        start = line + 1
    return replace(table, first_line=start)


def below_header(table: Table, judge: MemberJudge, options: ComplexOptions) -> Table:
    chosen = {key(str(each)) for each in (options.member_column, options.complex_column) if each}
    chosen = {title for title in chosen if not title.isdecimal()}
    for line, cells in table.header_candidates():
        below = [trimmed(row) for number, row in table.sample if number > line]
        if chosen <= set(map(key, cells)) and (chosen or _is_header(trimmed(cells), below, table, judge)):
            return table.with_header((line, cells))
    return table.with_header() if options.header or _has_other_titles(table, judge) else table


def _is_header(cells: Cells, below: Sequence[Cells], table: Table, judge: MemberJudge) -> bool:
    """Whether these are titles over their columns: not a sentence, nor genes such as SET or Gene1."""
    titles = read_titles(cells)
    if titles.format or not titles.telling:
        return bool(titles.format)
    widths = set(map(len, below)) or {len(cells)}
    stands_over = max(widths) <= len(cells) and (table.separator != " " or min(widths) == len(cells))
    runs_on = bool(titles.numbered) or titles.members[-1:] == [len(cells) - 1]
    used = {cell.rstrip("0123456789") for row in below for cell in row}
    own = [c for c in (*titles.telling, *titles.vague) if cells[c].rstrip("0123456789") not in used]
    # "MCL cluster" may be a title, but "SAGA complex" is a name, so either needs a plainer title beside it.
    plain = any(c not in titles.groups or _PLAIN_GROUP.match(key(cells[c])) for c in own)
    names = judge.names_in(cell for cell in cells if not cell.islower())
    return (stands_over or runs_on) and plain and judge.known(names) < 0.5


def _has_other_titles(table: Table, judge: MemberJudge) -> bool:
    """Whether the first row has words and no protein, above rows that are not so."""

    def is_wordy(cells: Cells) -> bool:
        words = share(trimmed(cells), lambda cell: judge.is_word(cell) or (cell.istitle() and cell.isalpha()))
        return (
            words > 0.5 and not any(map(NUMBER.fullmatch, cells)) and not judge.known(judge.names_in(cells))
        )

    top, *below = table.rows or [[]]
    as_wide = len(top) >= max(map(len, below), default=len(top) + 1)
    return (
        as_wide
        and is_wordy(top)
        and not any(map(is_wordy, below[:30]))
        and not are_columns(table.rows, judge)
    )
