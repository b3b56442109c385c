"""Complexes in a table: a row each with the members in one cell, or a row for each member."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ppigui.core.errors import InputError
from ppigui.core.identifiers import Kind, kind_by_shape
from ppigui.formats.complexes.complex_cells import NUMBER, SAMPLE, Found, Judge, counts_up, is_score
from ppigui.formats.identifiers.gene_columns import MISSING, kind_by_cells, kind_by_title, names_genes, share
from ppigui.formats.text.tables import key

Cells = list[str]

_GROUP = (
    r"(?:protein|mcode|mcl|predicted)?(?:complex|cluster|module|community|pathway|geneset|set|group|term)"
)
_NAME_TITLE = rf"{_GROUP}(?:name|description)|recommendedname|nameofcomplex"
_ID_TITLE = rf"{_GROUP}(?:id|ac|accession|number|no|nr|num|index|label)?|humap\w*id|membership|cid"
_MEMBERS_TITLE = re.compile(
    rf"(?:{_GROUP})?(?:member|subunit|component|participant|protein|gene|node)s?(?:list|ids?|names?|symbols?)?"
    r"|subunits(?:uniprot|entrez)ids?|subunitsgenenames?|uniprotaccs|sharedname"
)
_VAGUE_TITLES = ("name", "id")
"""Of the complex or of the gene."""
_WIDEST = 8
_NUMBERED_MEMBER = re.compile(r"(?:member|subunit|protein|gene|node|component)\d+")
_PORTAL_MEMBERS = ("expandedparticipantlist", "identifiersandstoichiometryofmoleculesincomplex")
_PORTAL_COUNT = re.compile(r"\(\d+\)")
_PORTAL_MEMBER = re.compile(r"\w[\w:-]*")
_NOT_PROTEIN = re.compile(r"CHEBI:|URS[0-9A-F]{10}|EBI-|CPX-")
_UNASSIGNED = MISSING | {"-1", "unclustered", "Unclustered", "none", "nan"}


@dataclass(frozen=True)
class Columns:
    members: tuple[int, ...]
    """Each lists the members, in one kind of identifier."""
    identifier: int | None = None
    name: int | None = None
    organism: int | None = None


def titled_columns(header: Sequence[str]) -> Columns | None:
    """What a header says, if it is one: it must name the members and, unless they are a list, the complex."""
    keys = [key(title) for title in header]

    def first(pattern: str, but: int | None = None) -> int | None:
        return next((c for c, title in enumerate(keys) if c != but and re.fullmatch(pattern, title)), None)

    plain = first(_GROUP)
    identifier, name = first(_ID_TITLE, but=plain), first(_NAME_TITLE)
    if identifier is None:
        identifier = plain
    elif name is None:  # "Complex" beside "Complex ID" is the name.
        name = plain
    candidates = [
        c
        for c, title in enumerate(header)
        if (_MEMBERS_TITLE.fullmatch(keys[c]) or _NUMBERED_MEMBER.fullmatch(keys[c]) or names_genes(title))
        and kind_by_title(title) not in (Kind.ALIAS, Kind.FORMER_SYMBOL)
    ]
    members = [keys.index(title) for title in _PORTAL_MEMBERS if title in keys][:1]
    members = members or [c for c in candidates if keys[c] not in _VAGUE_TITLES]
    vague = (
        [c for c in candidates if keys[c] in _VAGUE_TITLES]
        if identifier is not None or name is not None
        else []
    )
    if members and identifier is None and name is None:
        identifier = first("id|number|no|rank")
    if members and name is None:
        name = first("name|description")
    listed = any(keys[c].startswith(("members", "subunits")) for c in members)
    if not (members or vague) or (identifier is None and name is None and not listed):
        return None
    return Columns(
        (*members, *vague), identifier, name, first("organism|species|taxonomyidentifier|taxid|taxon")
    )


def names_complexes(header: Sequence[str]) -> bool:
    """Whether a header is that of complexes, not of pathways, interactions or a table of genes."""
    keys = [key(title) for title in header]
    pairs = sum(bool(_NUMBERED_MEMBER.fullmatch(title)) for title in keys) == 2
    grouped = any(
        re.search("complex|cluster|module|community|humap|^members|^subunits", title) for title in keys
    )
    return grouped and not pairs and titled_columns(header) is not None


def fits(header: Sequence[str], columns: Columns, rows: Sequence[Cells], spaced: bool) -> bool:
    """Whether titles stand over their columns, and are not words of a sentence or of a complex's name."""
    widths = set(map(len, rows))
    if max(widths, default=0) > len(header) or (spaced and min(widths, default=0) < len(header)):
        return spreads_members(header, columns, rows)
    return share(header, lambda title: kind_by_shape(title) is not None) < 0.3


def spreads_members(header: Sequence[str], columns: Columns, rows: Sequence[Cells]) -> bool:
    """Whether the members run on through the cells to the right, one in each."""
    numbered = sum(bool(_NUMBERED_MEMBER.fullmatch(key(title))) for title in header)
    beyond = max(place for place, title in enumerate(header) if title) + 1
    return numbered > 1 or (columns.members[0] == beyond - 1 and any(any(row[beyond:]) for row in rows))


def long_columns(rows: Sequence[Cells], judge: Judge) -> Columns | None:
    """The columns of a table without a header, if each of its rows gives one member of a complex."""
    rows = rows[: 10 * SAMPLE]
    width = max(place for cells in rows for place, cell in enumerate(cells) if cell) + 1
    if len(rows) < 3 or not 2 <= width <= _WIDEST:
        return None
    columns = [column(rows, c) for c in range(width)]
    variety = [len(set(cells) - MISSING) for cells in columns]
    singles = [
        c for c, cells in enumerate(columns) if share(cells[:SAMPLE], partial(_is_one_name, judge)) > 0.9
    ]
    if not singles:
        return None
    main = max(singles, key=lambda c: (judge.known(list(set(columns[c][:SAMPLE]))), variety[c]))
    proteins = columns[main]
    others = [c for c in range(width) if c != main]
    groups = [
        c
        for c in others
        if 0 < variety[c] < min(0.7 * len(rows), variety[main]) and _are_groups(columns[c], proteins, judge)
    ]
    groups.sort(key=lambda c: variety[c] == 1)
    members = [
        c for c in others if c not in groups and not judge.is_label(columns[c][:SAMPLE], proteins[:SAMPLE])
    ]
    # A further column of proteins can only be the same ones by another kind of name.
    kinds = {kind_by_cells(columns[c][:SAMPLE]) for c in (main, *members)}
    if not groups or len(kinds) <= len(members) or share(columns[groups[0]], bool) < 0.9:
        return None
    names = [
        c
        for c in groups
        if share(columns[c], NUMBER.fullmatch) < 0.5 and _follows(columns[c], columns[groups[0]])
    ]
    return Columns((main, *members), groups[0], max(names, key=lambda c: (variety[c], c), default=None))


def _is_one_name(judge: Judge, cell: str) -> bool:
    return bool(cell) and not is_score(cell) and len(judge.listed(cell)) == 1 and not judge.is_prose(cell)


def _are_groups(cells: Cells, proteins: Cells, judge: Judge) -> bool:
    values, members = list(set(cells) - MISSING), set(proteins)
    if counts_up(values) and 2 * len(values) <= len(members) + 1:
        return True
    if len(values) == 1:
        return judge.is_label(values, proteins[:SAMPLE])
    foreign = judge.known(values) < len(values) / 2 and share(values, members.__contains__) < 0.2
    return foreign and share(values, is_score) < 0.5


def _follows(names: Sequence[str], identifiers: Sequence[str]) -> bool:
    """Whether each complex keeps its name from row to row, slips of the pen aside."""
    pairs = {pair for pair in zip(identifiers, names, strict=True) if pair[1]}
    return len(pairs) - len(set(identifiers)) <= (len(names) - len(set(identifiers))) / 5


def column(rows: Sequence[Cells], place: int | None) -> Cells:
    return [cells[place] if place is not None and place < len(cells) else "" for cells in rows]


def read_table(
    header: Sequence[str], rows: Sequence[Cells], columns: Columns, judge: Judge, organism: str | None
) -> Found:
    keys = [key(title) for title in header]
    portal = bool(keys) and keys[columns.members[0]] in _PORTAL_MEMBERS
    found = Found("ComplexTab" if portal else _format(keys))
    lists = {
        c: _portal_members(column(rows, c), column(rows, columns.identifier), found)
        if portal
        else _lists(column(rows, c), judge)
        for c in columns.members
    }
    species = [cell.capitalize() for cell in column(rows, columns.organism)]
    taken = _organism(species, lists, judge, organism)
    kept = [row for row, each in enumerate(species) if each in (taken, "")]
    if len(kept) < len(rows):
        found.notes.append(f"The organism taken is {taken}.")
        found.dropped["rows of other organisms"] = [each for each in species if each not in (taken, "")]
    chosen = max(
        lists, key=lambda c: _fit([lists[c][row] for row in kept], judge, header[c] if header else "")
    )
    found.notes.append(
        f"Members are taken from column {chosen + 1}{f', {header[chosen]}' if header else ''}."
    )
    names = column(rows, columns.name)
    groups = column(rows, columns.name if columns.identifier is None else columns.identifier)
    if portal or not any(groups) or sum(len(lists[chosen][row]) > 1 for row in kept) > len(kept) / 5:
        for row in kept:
            found.add(lists[chosen][row], names[row] or groups[row])
        return found
    found.format = "one member a row"
    # A name beside the members' identifiers may be the gene's, and then changes from row to row.
    names = names if _follows(names, groups) else groups
    _group([(groups[row], names[row], lists[chosen][row]) for row in kept], found)
    return found


def _lists(cells: Cells, judge: Judge) -> list[Cells]:
    """NA and nan are genes, unless they fill a cell."""
    cells = ["" if cell in MISSING and not judge.holds(cell) else cell for cell in cells]
    return [[name for name in names if name not in ("None", "-")] for names in judge.split(cells)]


def _group(rows: Sequence[tuple[str, str, Cells]], found: Found) -> None:
    labels = [group for group, _, _ in rows if group]
    # Merged cells name each complex once, on its first row. Elsewhere an empty cell means no complex.
    merged = len(set(labels)) == len(labels) and bool(rows[0][0])
    places: dict[str, int] = {}
    last = ""
    for group, name, members in rows:
        last = group or (last if merged else "")
        if last in _UNASSIGNED:
            found.drop("rows without a complex", " ".join(members))
        elif last in places:
            found.members[places[last]] += members
        else:
            places[last] = len(found.members)
            found.add(members, name or last)


def _format(keys: Sequence[str]) -> str:
    if any(title.startswith("subunitsuniprot") for title in keys):
        return "CORUM"
    if "nodeids" in keys:
        return "MCODE export"
    return "ClusterONE export" if "internalweight" in keys else "table of complexes"


def _portal_members(cells: Cells, accessions: Cells, found: Found) -> list[Cells]:
    """From cells such as P1(2)|[P2,P3](1)|CHEBI:4(1), where a bracket holds paralogues."""
    listed = [_PORTAL_MEMBER.findall(_PORTAL_COUNT.sub("", cell)) for cell in cells]
    parts = dict(zip(accessions, listed, strict=True))
    lists = []
    for own in listed:
        names, waiting = dict.fromkeys(own), list(own)
        while waiting:  # Older files name a sub-complex in place of its proteins.
            inner = [name for name in parts.get(waiting.pop(), ()) if name not in names]
            names.update(dict.fromkeys(inner))
            waiting += inner
        for name in names:
            if _NOT_PROTEIN.match(name) and name not in parts:
                found.drop("members that are not proteins", name)
        lists.append([name.partition("-PRO_")[0] for name in names if not _NOT_PROTEIN.match(name)])
    return lists


def _organism(species: Cells, lists: dict[int, list[Cells]], judge: Judge, wanted: str | None) -> str:
    counts = Counter(filter(None, species))
    if wanted and counts:
        if named := [each for each in counts if each.casefold() == wanted.casefold()]:
            return named[0]
        raise InputError(f'It has no organism "{wanted}". Choose from: {", ".join(list(counts)[:20])}.')
    if len(counts) < 2:
        return next(iter(counts), "")

    def fit(each: str) -> tuple[int, int]:
        rows = [row for row, own in enumerate(species) if own == each]
        return max(
            _as_written({n for row in rows for n in cells[row]}, judge) for cells in lists.values()
        ), counts[each]

    return max((each for each, _ in counts.most_common(20)), key=fit)


def _as_written(names: set[str], judge: Judge) -> int:
    """How many are the network's in their own letter case, which tells the mouse's from the human's."""
    if judge.index is None:
        return 0
    network, genes = judge.index.network, judge.index.identifiers
    own = names & {*network.proteins, *(network.symbols or ())}
    others = list(names - own)
    official = genes.kinds_at(genes.places(others, any_case=False)) < Kind.FORMER_SYMBOL
    return len(own) + int(np.count_nonzero(official & (judge.index.find(others) >= 0)))


def _fit(lists: Sequence[Cells], judge: Judge, title: str) -> tuple[bool, int, int, bool, bool]:
    """Ranks the columns of members: lists before counts, then by the network, then names before numbers."""
    names = list({name for each in lists for name in each})
    found = judge.index.find(names, judge.progress).tolist() if judge.index else []
    several = key(title) not in _VAGUE_TITLES and sum(len(each) > 1 for each in lists) > len(lists) / 5
    symbols = several and bool(re.search("gene|symbol", key(title)))
    return (
        several,
        len(set(found) - {-1}),
        sum(map(judge.holds, names)),
        symbols,
        share(names, str.isdecimal) < 0.5,
    )
