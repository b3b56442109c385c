"""Complexes with a member in each cell: one a line, with or without names and scores, or one a column."""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ppigui.formats.complexes.found import FoundSets
from ppigui.formats.complexes.members import NUMBER, Cells, MemberJudge
from ppigui.formats.identifiers.gene_columns import share
from ppigui.formats.text.values import MISSING

_MOST_LABELS = 8
_LONGEST_NAME = 12
_OPENING = re.compile(r" *(?:frozenset\()?(?:[\[{]|\((?='))(?=[^\]})]*$)")
"""Of a list that goes on in the next cell."""


@dataclass(frozen=True)
class Span:
    """Where a line's members are."""

    start: int
    trailing: int = 0
    """How many cells at the line's end are none."""
    stop: int | None = None
    name: int | None = None
    """The name's column, where a header gives it."""
    group: int | None = None
    """The column that tells one complex from another, likewise."""
    certain: bool = True


def trimmed(cells: Cells, fillers: Container[str] = ("",)) -> Cells:
    """Without the empty cells with which spreadsheets fill a row."""
    end = len(cells)
    while end and cells[end - 1] in fillers:
        end -= 1
    return cells[:end]


def unbracketed(cells: Cells) -> Cells:
    """A name and a printed list that the separator has cut up, as in "Cluster 1: ['TP53', 'MDM2']"."""
    if not cells[-1].endswith(("]", "}", "')", "})")):
        return cells
    for place, cell in enumerate(cells[:_LONGEST_NAME]):
        if opening := _OPENING.search(cell):
            members = [member.strip("',\"]})") for member in (cell[opening.end() :], *cells[place + 1 :])]
            return [*cells[:place], *filter(None, [cell[: opening.start()], *members])]
    return cells


def tidied(rows: Sequence[Cells], judge: MemberJudge, spaced: bool) -> list[Cells]:
    """Without padding, and with a leading name in a cell of its own. `spaced` rows were cut at spaces."""
    # Only where rows have been filled up to one width do "NA" and "-" stand for nothing.
    fillers = {cells[-1] for cells in rows} & MISSING if len(set(map(len, rows))) == 1 else set()
    fillers = {"", *(filler for filler in fillers if not judge.in_network(filler))}
    rows = [cells for cells in (trimmed(cells, fillers) for cells in rows) if cells]
    if not spaced:
        return list(map(name_apart, rows))
    # Many fly genes are words, so words make a name only if lines start with them and do not end with them.
    worded = share(rows[:500], lambda cells: any(map(judge.is_word, cells[:4]))) > 0.5
    worded = worded and share(rows[:500], lambda cells: judge.is_word(cells[-1])) < 0.05
    return [_name_joined(cells, judge if worded else None) for cells in rows]


def name_apart(cells: Cells) -> Cells:
    """For a first cell that holds both, as in "TRAPP complex: BET3"."""
    name, colon, member = cells[0].rpartition(": ")
    return [name + ":", member, *cells[1:]] if colon and not re.search(r"\b[a-z]{3}", member) else cells


def _name_joined(cells: Cells, judge: MemberJudge | None) -> Cells:
    """A name ends at a colon, or else, with a judge, at its last word."""
    first = list(enumerate(cells[:_LONGEST_NAME], 1))
    ends = [place for place, cell in first if cell.endswith(":")][:1]
    end = max(ends or [place for place, cell in first if judge and judge.is_word(cell)], default=0)
    start = int(end > 1 and cells[0].isdecimal())
    return [*cells[:start], " ".join(cells[start:end]), *cells[end:]] if end else cells


def find_span(rows: Sequence[Cells], judge: MemberJudge, start: int | None) -> Span:
    """Cells at either end are set aside for as long as they are no proteins. `start` is the user's."""
    names = [name for cells in rows for name in judge.names_in(cells[len(cells) // 2 :][-12:])]
    members = [name for name in names if not judge.is_label(name)] or names

    def verdict(column: int) -> bool | None:
        longer = [cells for cells in rows if len(cells) > abs(column + (column >= 0))]
        if 2 * len(longer) < len(rows):
            return True
        if column >= 0 and share(longer, lambda cells: _is_size(cells[column:], judge)) > 0.9:
            return False
        return judge.are_members([cells[column] for cells in longer], members)

    trailing = next((count for count in range(_MOST_LABELS) if verdict(-1 - count) is not False), 0)
    if start is not None:
        return Span(start, trailing)
    rows = [cells[: len(cells) - trailing] for cells in rows]
    start = next((column for column in range(_MOST_LABELS) if verdict(column) is not False), 0)
    return Span(start, trailing, certain=bool(verdict(start)))


def _is_size(cells: Cells, judge: MemberJudge) -> bool:
    return cells[0].isdecimal() and cells[0] == str(sum(len(judge.listed(cell)) for cell in cells[1:]))


def read_lines(rows: Sequence[Cells], span: Span, judge: MemberJudge) -> FoundSets:
    ends = [max(len(cells) - span.trailing, 0) if span.stop is None else span.stop for cells in rows]
    labels = [[*cells[: span.start], *cells[end:]] for cells, end in zip(rows, ends, strict=True)]
    named = _name_column(labels[:500])
    found = FoundSets("one complex a line")
    for cells, end, own in zip(rows, ends, labels, strict=True):
        name = "".join(own[named : named + 1] if span.name is None else cells[span.name : span.name + 1])
        members = [cell for cell in cells[span.start : end] if cell]
        # In some files only the complexes that have a name start with one.
        if not span.start and len(members) > 1 and judge.is_label(members[0]) > judge.is_label(members[-1]):
            name, *members = members
        # Among cells of their own, names may hold bars and slashes: DIP-1N|uniprotkb:P04637, BCR/ABL.
        lists = [
            [cell] if members[1:] and re.search("[|/]", cell) else judge.listed(cell) for cell in members
        ]
        found.add([member for each in lists for member in each], name)
    groups = found.names if span.group is None else ["".join(cells[span.group :][:1]) for cells in rows]
    if all(groups) and len(set(groups)) < len(groups) and all(len(each) <= 2 for each in found.members):
        found = _pairs_gathered(found, groups)
    found.notes.append(f"Members start in column {span.start + 1}.")
    if span.trailing:
        found.notes.append("What follows the members on each line is taken for a score or a name.")
    return found


def _pairs_gathered(pairs: FoundSets, groups: Sequence[str]) -> FoundSets:
    found, members = FoundSets("one pair of members a row"), defaultdict[str, list[str]](list)
    for group, pair in zip(groups, pairs.members, strict=True):
        members[group] += pair
    for group, name in dict(zip(groups, pairs.names, strict=True)).items():
        found.add(list(dict.fromkeys(members[group])), name)
    return found


def _name_column(labels: Sequence[Cells]) -> int:
    """Of the columns around the members, the one that reads most like a name."""
    ranks = [
        (share(cells, lambda cell: " " in cell) > 0.3, any(c and not NUMBER.fullmatch(c) for c in cells))
        for cells in zip_longest(*labels, fillvalue="")
    ]
    return ranks.index(max(ranks)) if ranks else 0


def are_columns(rows: Sequence[Cells], judge: MemberJudge) -> bool:
    """Whether each complex runs down a column, below its name."""
    top, *body = map(trimmed, rows)
    if len(body) < 2 or not len(top) == len(set(top)) == max(map(len, body)) > 1:
        return False
    columns = [trimmed(list(cells), MISSING) for cells in zip_longest(*body, fillvalue="")]
    members = [cell for cells in columns for cell in cells[:50]]
    return (
        all(map(all, columns))
        and (len(set(map(len, columns))) > 1 or all(map(judge.is_label, top)))
        and judge.are_members(top, members) is False
        and all(judge.are_members(cells, members) for cells in columns[:2])
    )


def read_columns(rows: Sequence[Cells]) -> FoundSets:
    found = FoundSets("one complex a column")
    for name, *members in zip_longest(*rows, fillvalue=""):
        found.add(trimmed(members, MISSING), name)
    return found
