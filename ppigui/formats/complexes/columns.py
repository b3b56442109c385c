"""Complexes in a table with one column of members: a list of them in each row, or a row for each."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ppigui.core.errors import InputError
from ppigui.core.identifiers import Kind
from ppigui.formats.complexes.found import FoundSets
from ppigui.formats.complexes.lines import trimmed
from ppigui.formats.complexes.members import NUMBER, SCORE, Cells, MemberJudge, spread
from ppigui.formats.complexes.options import ComplexOptions
from ppigui.formats.complexes.signatures import portal_members
from ppigui.formats.complexes.titles import Titles, read_titles
from ppigui.formats.identifiers.gene_columns import chosen_column, gene_share, kind_by_cells, share
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import MISSING

_WIDEST, _WIDEST_UNTITLED = 60, 8
_UNASSIGNED = MISSING | {"-1", "unclustered", "Unclustered", "grey", "[]"}
_NUMBERED = re.compile(r"(?:[A-Za-z]+[ _]?)?\d+")


@dataclass(frozen=True, eq=False)
class MemberTable:
    rows: Sequence[Cells]
    """Those of the organism that is taken."""
    members: int
    groups: list[int]
    """Each says which complex a row is about: by number, by accession, by name."""
    long: bool
    """Whether the rows of one complex are to be gathered."""
    rivals: list[int]
    """The columns of complexes, if they do not all divide the rows in one way."""
    organism: str
    others: list[str]
    """The organism of each row that is left out."""


def find_table(
    table: Table, rows: Sequence[Cells], judge: MemberJudge, options: ComplexOptions
) -> MemberTable | None:
    """The reading with the members in one column, if the file allows it."""
    titles = read_titles(table.header)
    chosen, group = (chosen_column(table, each) for each in (options.member_column, options.complex_column))
    long = options.layout == "long" or (group is not None and not options.layout)
    width = max(len(trimmed(cells)) for cells in spread(rows))
    spills = width > (len(trimmed([*table.header])) or _WIDEST_UNTITLED)
    if not long and (titles.numbered or spills or (options.layout and not table.header)):
        return None
    places = [c for c in range(min(width, _WIDEST)) if c != group]
    candidates = _member_columns(spread(rows), places, titles, judge, long) if chosen is None else [chosen]
    if not candidates:
        return None

    species = [cell.capitalize() for cell in column(rows, titles.organism)]
    organism = _pick_organism(rows, species, candidates, judge, options.organism)
    rows = [cells for cells, each in zip(rows, species, strict=True) if each in (organism, "")]
    lists = {c: _lists_in(spread(rows), c, judge) for c in candidates}
    members = max(candidates, key=lambda c: _fit(lists[c], judge, "".join(table.header[c : c + 1])))
    listed = _are_lists(lists[members]) or bool(titles.format)
    others = [c for c in places if c not in candidates]
    if group is not None:
        groups = [group]
    elif titles.groups or listed:
        groups = [c for c in (*titles.groups, *titles.vague) if c != members]
        groups = groups or [c for c in others if share(column(spread(rows), c), judge.is_word) > 0.5][:1]
    else:
        groups = _repeating(rows, others, members) or others[:long]
    # Without a header, a single column of lists is read as lines, which may then be ragged.
    if not (table.header or candidates[1:] if listed else groups and options.layout != "lines"):
        return None
    long = bool(groups) and (options.layout == "long" or not listed)
    rivals = [c for c in groups if long and c not in titles.vague]
    agreed = _agree([column(rows, c) for c in rivals], titled=bool(titles.groups))
    left_out = [each for each in species if each not in (organism, "")]
    return MemberTable(rows, members, groups, long, [] if agreed else rivals, organism, left_out)


def _member_columns(
    rows: Sequence[Cells], places: Sequence[int], titles: Titles, judge: MemberJudge, long: bool
) -> list[int]:
    """The columns that have the members, each by another kind of name."""

    def holds_genes(c: int) -> bool:
        return gene_share(column(rows, c), judge.index) > 0.8

    if titled := [c for c in places if c in titles.members]:
        return [*titled, *filter(holds_genes, titles.vague)]
    if lists := [c for c in titles.groups if holds_genes(c) and _are_lists(_lists_in(rows, c, judge))]:
        return lists
    found = _protein_columns(rows, [c for c in places if c not in titles.groups], judge)
    found = list({tuple(column(rows, c)): c for c in found}.values())
    if len({kind_by_cells(column(rows, c)) for c in found}) == len(found):
        return found
    return found[-1:] if long else []


def _protein_columns(rows: Sequence[Cells], places: Sequence[int], judge: MemberJudge) -> list[int]:
    """The column with most proteins, and any others that are like it."""
    names = {c: [n for n in set(judge.names_in(column(rows, c))) if not judge.is_label(n)] for c in places}
    if not any(names.values()):
        return []
    main = max(places, key=lambda c: (gene_share(names[c], judge.index) + 0.01) * len(names[c]))
    return [c for c in places if c == main or judge.are_members(column(rows, c), names[main]) is not False]


def _repeating(rows: Sequence[Cells], places: Sequence[int], members: int) -> list[int]:
    """The columns whose values repeat, as a complex's name does on the row of each member."""
    variety = {c: len(set(column(rows, c)) - {""}) for c in places}
    groups = [c for c in places if 0 < variety[c] < 0.7 * len(rows)]
    groups = [c for c in groups if share(column(spread(rows), c), SCORE.fullmatch) < 0.5]
    groups = [c for c in groups if not _follows(column(rows, members), column(rows, c))]
    return [c for c in groups if variety[c] > 1] or groups


def column(rows: Sequence[Cells], place: int | None) -> Cells:
    return [cells[place] if place is not None and place < len(cells) else "" for cells in rows]


def _lists_in(rows: Sequence[Cells], place: int, judge: MemberJudge) -> list[Cells]:
    """NA and nan are genes, unless they fill a cell."""
    cells = ["" if cell in MISSING and not judge.in_network(cell) else cell for cell in column(rows, place)]
    return [[name for name in names if name not in ("None", "-")] for names in judge.split(cells)]


def _are_lists(lists: Sequence[Cells]) -> bool:
    return share(lists, lambda names: len(names) > 1) > 0.2


def _fit(lists: Sequence[Cells], judge: MemberJudge, title: str) -> tuple[bool, int, int, bool, bool]:
    """Ranks the columns of members: lists before counts, then by the network, then names before numbers."""
    names = list(set(chain.from_iterable(lists)))
    found = judge.index.find(names).tolist() if judge.index else []
    return (
        _are_lists(lists),
        len(set(found) - {-1}),
        sum(map(judge.in_network, names)),
        _are_lists(lists) and bool(re.search("(?i)gene|symbol", title)),
        share(names, str.isdecimal) < 0.5,
    )


def _pick_organism(
    rows: Sequence[Cells], species: Cells, members: Sequence[int], judge: MemberJudge, wanted: str | None
) -> str:
    """The one that is wanted, or else the network's, or else the commonest."""
    counts = Counter(filter(None, species))
    if wanted and counts and wanted.capitalize() not in counts:
        raise InputError(f'It has no organism "{wanted}". Choose from: {", ".join(list(counts)[:20])}.')
    if wanted or len(counts) < 2 or judge.index is None:
        return wanted.capitalize() if wanted else max(counts, key=counts.__getitem__, default="")
    index, genes = judge.index, judge.index.identifiers
    spellings = {*index.network.proteins, *(index.network.symbols or ())}

    def as_written(names: set[str]) -> int:
        """How many are the network's in their own letter case, which tells the mouse's from the human's."""
        others = list(names - spellings)
        official = genes.kinds_at(genes.places(others, any_case=False)) < Kind.FORMER_SYMBOL
        return len(names) - len(others) + int(np.count_nonzero(official & (index.find(others) >= 0)))

    def shared(organism: str) -> int:
        own = [cells for cells, each in zip(rows, species, strict=True) if each == organism]
        return max(as_written(set(re.findall(r"[\w.-]+", " ".join(column(own, c))))) for c in members)

    return max((organism for organism, _ in counts.most_common(20)), key=shared)


def _follows(names: Sequence[str], groups: Sequence[str]) -> bool:
    """Whether each group keeps its name from row to row, slips of the pen aside."""
    pairs = {pair for pair in zip(groups, names, strict=True) if pair[1]}
    return len(pairs) - len(set(groups)) <= (len(names) - len(set(groups))) / 5


def _agree(columns: Sequence[Cells], *, titled: bool) -> bool:
    """Whether the columns number and name the same complexes. Two numbered clusterings must be equal."""
    numbered = [cells for cells in columns if titled and share(cells, _NUMBERED.fullmatch) > 0.5]
    ways = len(set(zip(*numbered, strict=True)))
    return all(len(set(cells)) == ways for cells in numbered) and all(
        _follows(cells, columns[0]) for cells in columns[1:]
    )


def read_table(table: MemberTable, format: str, judge: MemberJudge) -> FoundSets:
    found = FoundSets(format or ("one member a row" if table.long else "table of complexes"))
    labels = [column(table.rows, place) for place in table.groups] or [column(table.rows, None)]
    groups = labels[0]
    # A name beside the members' identifiers may be the gene's, and then changes from row to row.
    labels = [cells for cells in labels if cells is groups or not table.long or _follows(cells, groups)]
    phrases = [cells for cells in labels if share(cells, lambda cell: " " in cell) > 0.3]
    words = [cells for cells in labels if share(cells, NUMBER.fullmatch) < 0.5]
    names = [*phrases, *words[::-1], groups][0]
    if format == "ComplexTab":
        lists = portal_members(column(table.rows, table.members), groups, found)
    else:
        lists = _lists_in(table.rows, table.members, judge)
    if table.others:
        found.notes.append(f"The organism taken is {table.organism}.")
        found.dropped["rows of other organisms"] = table.others
    if table.long:
        _gather(groups, names, lists, found)
    else:
        for group, name, members in zip(groups, names, lists, strict=True):
            found.add(members, name or group)
    return found


def _gather(groups: Cells, names: Cells, lists: Sequence[Cells], found: FoundSets) -> None:
    labels = list(filter(None, groups))
    # Merged cells name each complex once, on its first row. Elsewhere an empty cell means no complex.
    merged = len(set(labels)) == len(labels) and bool(groups[0])
    meanings = {group: _groups_in(group) for group in {"", *groups}}
    places: dict[str, int] = {}
    last = ""
    for cell, name, members in zip(groups, names, lists, strict=True):
        last = cell or (last if merged else "")
        if not meanings[last]:
            found.drop("rows without a complex", " ".join(members))
        for group in meanings[last]:
            if places.setdefault(group, len(places)) == len(found.members):
                found.add([], group if name in ("", cell) else name)
            found.members[places[group]] += members


def _groups_in(cell: str) -> Cells:
    """In a node table, a protein's cell lists its clusters: "Cluster 1|Cluster 3"."""
    if cell in _UNASSIGNED:
        return []
    parts = re.split(r"\s*(?:[|;\n]|, )\s*", cell.strip("[]"))
    return parts if all(map(_NUMBERED.fullmatch, parts)) else [" ".join(cell.split())]
