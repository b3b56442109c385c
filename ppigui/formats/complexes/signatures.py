"""Formats that say what they are: GMT, headed blocks such as COACH's, and the Complex Portal's ComplexTab."""

import re
from collections.abc import Sequence
from itertools import filterfalse, pairwise

from ppigui.formats.complexes.found import FoundSets
from ppigui.formats.complexes.members import SCORE, Cells, MemberJudge
from ppigui.formats.text.tables import Table

PORTAL_MEMBERS = ("Expanded participant list", "Identifiers (and stoichiometry) of molecules in complex")

_BLOCK_TITLE = re.compile(
    r">?(?:complex|cluster|module|community)(?:\s*\w+\s*:|[ _#]*\d+(?: +\d+| +\([^()]*\))?:?)", re.IGNORECASE
)
_BLOCK_PART = re.compile(r"(?:core(?: component)?|attachments?|members|proteins)\s*:(.*)", re.IGNORECASE)
_ENRICHR_WEIGHT = re.compile(r",\d\.\d+$")
_PORTAL_COUNT = re.compile(r"\(\d+\)")
_PORTAL_MEMBER = re.compile(r"\w[\w:-]*")
_NOT_PROTEIN = re.compile(r"CHEBI:|URS[0-9A-F]{10}|EBI-|CPX-")


def is_gmt(table: Table) -> bool:
    return table.source.name.lower().endswith(".gmt")


def read_gmt(rows: Sequence[Cells], judge: MemberJudge) -> FoundSets:
    """A name, a description, and the members. Some writers leave the description out."""
    found = FoundSets("GMT")
    seconds = ["" if cells[1:2] == cells[:1] else "".join(cells[1:2]) for cells in rows[:500]]
    undescribed = (
        len(set(seconds)) > 1
        and judge.known(seconds) > 0.5
        and judge.are_members(seconds, [cells[-1] for cells in rows[:500]])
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


def has_blocks(table: Table) -> bool:
    """A line that names the complex, then its members: as a core and attachments, or plainly."""
    lines = [" ".join(cells).strip() for _, cells in table.sample]
    titles = [bool(_BLOCK_TITLE.fullmatch(line)) for line in lines]
    if any(title and _BLOCK_PART.match(below) for title, below in zip(titles, lines[1:30], strict=False)):
        return True
    are_alone = sum(titles) == sum(map(bool, map(_BLOCK_TITLE.match, lines)))
    return sum(titles) > 1 and titles[0] and are_alone and not any(map(all, pairwise(titles)))


def read_blocks(rows: Sequence[Cells]) -> FoundSets:
    lines = [" ".join(cells).strip() for cells in rows]
    has_parts = any(map(_BLOCK_PART.match, lines))
    found = FoundSets("cores with attachments" if has_parts else "members below a heading")
    for line in lines:
        if _BLOCK_TITLE.fullmatch(line):
            found.add([], line.lstrip(">"))
        elif found.members and (part := _BLOCK_PART.match(line)):
            found.members[-1] += part[1].split()
        elif found.members and not (has_parts or re.search(r": |=", line)):
            found.members[-1] += filterfalse(SCORE.fullmatch, re.split(r"[,;]?\s+", line))
        else:
            found.drop("lines that are no part of a complex", line[:40])
    return found


def portal_members(cells: Cells, accessions: Cells, found: FoundSets) -> list[Cells]:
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
