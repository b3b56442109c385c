"""Complexes one a line, with or without names, numbers, sizes and scores around the members. GMT is such."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise, zip_longest

from ppigui.formats.complexes.complex_cells import NUMBER, SAMPLE, Found, Judge, counts_up
from ppigui.formats.identifiers.gene_columns import MISSING, names_genes, share

Cells = list[str]

_MOST_LEADING = 8
_LONGEST_NAME = 12
_BLOCK_TITLE = re.compile(r"(?:complex|cluster|module)\s*\w+\s*:", re.IGNORECASE)
_BLOCK_PART = re.compile(r"(?:core(?: component)?|attachments?|members|proteins)\s*:(.*)", re.IGNORECASE)
_ENRICHR_WEIGHT = re.compile(r",\d\.\d+$")


def are_blocks(rows: Sequence[Cells]) -> bool:
    """COACH's form: a line that names the complex, then a line of its core and one of attachments."""
    lines = [" ".join(cells).strip() for cells in rows[:30]]
    return any(_BLOCK_TITLE.fullmatch(a) and _BLOCK_PART.match(b) for a, b in pairwise(lines))


def read_blocks(rows: Sequence[Cells]) -> Found:
    found = Found("cores with attachments")
    for line in (" ".join(cells).strip() for cells in rows):
        if _BLOCK_TITLE.fullmatch(line):
            found.add([], line)
        elif found.members and (part := _BLOCK_PART.match(line)):
            found.members[-1] += part[1].split()
        else:
            found.drop("lines that are no part of a complex", line[:40])
    return found


def read_gmt(rows: Sequence[Cells], judge: Judge) -> Found:
    """A name, a description, and the members. Some writers leave the description out."""
    found = Found("GMT")
    seconds = [cells[1] for cells in rows[:SAMPLE] if len(cells) > 1 and cells[1] != cells[0]]
    undescribed = (
        2 * judge.known(seconds) > len(rows[:SAMPLE]) and not counts_up(seconds) and len(set(seconds)) > 1
    )
    for name, *cells in rows:
        description, members = ("", cells) if undescribed else ("".join(cells[:1]), cells[1:])
        # Enrichment tools put an identifier first and the name second; WikiPathways joins them with %.
        if re.fullmatch(r"[A-Za-z]+:\S+", name) and " " in description:
            name = description
        elif name.count("%") > 1:
            name = name.partition("%")[0]
        found.add([_ENRICHR_WEIGHT.sub("", cell) if "," in cell else cell for cell in members], name)
    return found


def read_lines(rows: Sequence[Cells], judge: Judge, leading: int | None, spaced: bool) -> Found:
    """`leading` is how many cells come before the members, if known. `spaced` rows were cut at spaces."""
    rows = (
        _names_joined(_unpadded(rows, judge), judge)
        if spaced
        else list(map(_name_apart, _unpadded(rows, judge)))
    )
    trailing = _trailing_labels(rows[:SAMPLE], judge)
    ends = [cells[len(cells) - trailing :] for cells in rows]
    rows = [cells[: len(cells) - trailing] for cells in rows]
    if leading is None:
        leading = _leading_labels(rows[:SAMPLE], judge)
    labels = [[*cells[:leading], *end] for cells, end in zip(rows, ends, strict=True)]
    name_column = _name_column(labels[:SAMPLE])
    prose_members = share([cells[-1] for cells in rows[:SAMPLE] if cells], judge.is_prose) > 0.2
    found = Found("one complex a line")
    for cells, own in zip(rows, labels, strict=True):
        name, cells = "".join(own[name_column : name_column + 1]), cells[leading:]
        # In some files only the complexes that have a name start with one.
        if (
            cells
            and not leading
            and (cells[0].endswith(":") or (not prose_members and judge.is_prose(cells[0])))
        ):
            name, *cells = cells
        found.add([member for cell in cells for member in judge.listed(cell)], name)
    before = (
        f"The first {leading} fields of each line are" if leading > 1 else "The first field of each line is"
    )
    found.notes.append(
        f"{before} taken for a name, number or size." if leading else "Lines start with a member."
    )
    if trailing:
        found.notes.append("What follows the members on each line is taken for a score or a name.")
    return found


def _unpadded(rows: Sequence[Cells], judge: Judge) -> list[Cells]:
    """Only where rows have been filled up to one width do "NA" and "-" stand for nothing."""
    fillers = {cells[-1] for cells in rows} & MISSING if len(set(map(len, rows))) == 1 else set()
    fillers = {"", *(filler for filler in fillers if not judge.holds(filler))}
    return [trimmed(cells, fillers) for cells in rows]


def trimmed(cells: Cells, fillers: Container[str] = ("",)) -> Cells:
    """Without the empty cells with which spreadsheets fill a row."""
    end = len(cells)
    while end and cells[end - 1] in fillers:
        end -= 1
    return cells[:end]


def _name_apart(cells: Cells) -> Cells:
    """For a first cell that holds both, as in "TRAPP complex: BET3"."""
    name, colon, member = "".join(cells[:1]).rpartition(": ")
    return [name + ":", member, *cells[1:]] if colon and not re.search(r"\b[a-z]{3}", member) else cells


def _names_joined(rows: Sequence[Cells], judge: Judge) -> list[Cells]:
    """Rows cut at spaces, with each name whole again. It ends at a colon, or else at its last plain word."""
    worded_members = share([cells[-1] for cells in rows[:SAMPLE] if cells], judge.is_word) > 0.05
    named = (
        not worded_members
        and sum(any(map(judge.is_word, cells[:4])) for cells in rows[:SAMPLE]) > len(rows[:SAMPLE]) / 2
    )
    joined = []
    for cells in rows:
        first = list(enumerate(cells[:_LONGEST_NAME], 1))
        ends = [place for place, cell in first if cell.endswith(":")][:1]
        end = max(ends or [place for place, cell in first if named and judge.is_word(cell)], default=0)
        start = int(end > 1 and cells[0].isdecimal())
        joined.append([*cells[:start], " ".join(cells[start:end]), *cells[end:]] if end else cells)
    return joined


def _trailing_labels(rows: Sequence[Cells], judge: Judge) -> int:
    """How many cells at the end of each row are scores, counts or a name."""
    count = 0
    while all(len(cells) > count + 1 for cells in rows):
        last, previous = ([cells[-back - count] for cells in rows] for back in (1, 2))
        before = [cell for cells in rows for cell in cells[1 : -1 - count]] or previous
        numbers = share(last, NUMBER.fullmatch) > 0.9
        scores = numbers and share(last, str.isdecimal) < 0.9
        counts = numbers and share(before, NUMBER.fullmatch) < 0.5 and not judge.known(last)
        names = share(last, judge.is_prose) > 0.3 and share(before, judge.is_prose) < 0.1
        if not (scores or counts or names):
            break
        count += 1
    return count


def _leading_labels(rows: Sequence[Cells], judge: Judge) -> int:
    """How many cells at the start of each row are no members."""
    for column in range(_MOST_LEADING):
        longer = [cells[column:] for cells in rows if len(cells) > column + 1]
        if 2 * len(longer) < len(rows):
            return column
        firsts = [cells[0] for cells in longer]
        # The cells next to this one may be labels too, so those further on stand for the members.
        members = [
            name
            for cells in longer
            for cell in (cells[4:] or cells[-1:])[-10:]
            for name in judge.listed(cell)
        ]
        sizes = sum(cells[0] == str(sum(len(judge.listed(cell)) for cell in cells[1:])) for cells in longer)
        filler = len(firsts) > 1 and set(firsts) == {"na"}
        if not (sizes > 0.9 * len(longer) or filler or judge.is_label(firsts, members)):
            return column
    return _MOST_LEADING


def _name_column(labels: Sequence[Cells]) -> int:
    """Of the columns around the members, the one that reads most like a name."""
    ranks = [
        (
            share(cells, lambda cell: " " in cell) > 0.3,
            share(cells, lambda cell: cell and not NUMBER.fullmatch(cell)) > 0,
        )
        for cells in zip_longest(*labels, fillvalue="")
    ]
    return ranks.index(max(ranks)) if ranks else 0


def are_columns(rows: Sequence[Cells], judge: Judge) -> bool:
    """Whether each complex runs down a column, below its name."""
    top, *body = map(trimmed, rows[:SAMPLE])
    if len(body) < 2 or not len(top) == len(set(top)) == max(map(len, body)) > 1:
        return False
    columns = [trimmed(list(cells)) for cells in zip_longest(*body, fillvalue="")]
    members = [cell for cells in columns for cell in cells[:50]]
    return (
        all(map(all, columns))
        and len(set(map(len, columns))) > 1
        and judge.is_label(top, members)
        and not (judge.known(top) or any(map(names_genes, top)))
        and not any(judge.is_label(cells, members) for cells in columns[:2])
    )


def read_columns(rows: Sequence[Cells]) -> Found:
    found = Found("one complex a column")
    for name, *members in zip_longest(*rows, fillvalue=""):
        found.add(trimmed(members, MISSING), name)
    return found
