"""Telling members from the names, numbers and scores around them, by whether we know them as proteins."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.identifiers.gene_columns import counts_up, known_among, share
from ppigui.formats.text.values import MISSING, NO_NAME

Cells = list[str]

NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?%?", re.IGNORECASE)
SCORE = re.compile(r"[-+]?(\d*\.\d+(e[-+]?\d+)?|[01],\d+|\d+e-\d+)%?|true|false", re.IGNORECASE)
_COMPLEX_NAME = re.compile(r"complex|cluster|module|community|^cpl?x\d?-|pathway|://|^GO:|^R-...-|:$", re.I)
_WORD = re.compile(r"\(?(?:[a-z]{2,}|[A-Z][a-z]{5,})[,.:)]?")
"""Short words with a capital are left out, since mouse genes look so."""
_BRACKETS = re.compile(r"[\[{]\s*(.*?)\s*[\]}]")
_SEPARATORS = [
    re.compile(r"\s*;\s*"),
    re.compile(r"\s*\|\s*"),
    re.compile(r"\s*,\s+|(?<=\D\d),(?!\d\b)|(?<!\D\d),"),  # ARG5,6 is one yeast gene.
    re.compile(r"\s+"),
    re.compile(r"(?<=[A-Z\d])/(?=[A-Z]\w)|(?<=\d)_(?=[A-Z]\d[A-Z\d]{3}\d)"),  # clusterProfiler's, OmniPath's
]
_BARS_OF_A_NAME = re.compile(r"\b(sp|tr|gi|ref)\|")
_BY_CHANCE = 0.05


def spread(rows: Sequence[Cells]) -> Sequence[Cells]:
    """Enough of the rows to judge by, from all over the file."""
    return rows[:: len(rows) // 1000 + 1]


class MemberJudge:
    def __init__(self, index: ProteinIndex | None, progress: Progress) -> None:
        self.index, self._progress = index, progress

    def known(self, names: Sequence[str], beside: Sequence[str] = ()) -> float:
        """The share of the names that are the network's proteins, or genes of one organism with `beside`."""
        known = known_among([*names, *beside], self.index, self._progress)[: len(names)]
        return float(known.mean()) if len(known) else 0.0

    def in_network(self, name: str) -> bool:
        self._progress.check()  # Every long loop over cells comes by here.
        return self.index is not None and name in self.index.network.index

    def is_word(self, name: str) -> bool:
        """Whether this is, or holds, a word of English rather than a gene's name."""
        return any(map(_WORD.fullmatch, name.split())) and not self.in_network(name)

    def is_label(self, name: str) -> bool:
        """Whether its look alone says that this is no protein."""
        if self.in_network(name):
            return False
        return bool(
            SCORE.fullmatch(name) or _COMPLEX_NAME.search(name) or (" " in name and self.is_word(name))
        )

    def split(self, cells: Sequence[str]) -> list[Cells]:
        """A column of lists, cut at the first kind of separator that several of its cells have."""
        cells = [found[1] if (found := _BRACKETS.fullmatch(cell)) else cell for cell in cells]
        lists = [cell for cell in cells if not (cell.isalnum() or self.in_network(cell))]
        uses = [sum(bool(separator.search(cell)) for cell in lists) for separator in _SEPARATORS]
        uses[1] -= sum(bool(_BARS_OF_A_NAME.search(cell)) for cell in lists)
        uses[-1] *= 5 * uses[-1] > len(cells)  # Now and then, BCR/ABL is one name.
        separator = next(s for s, count in zip(_SEPARATORS, uses, strict=True) if 2 * count >= max(uses))
        return [
            [cell] if self.in_network(cell) else [_unquoted(name) for name in separator.split(cell) if name]
            for cell in cells
        ]

    def listed(self, cell: str) -> Cells:
        """The names in a cell that may hold a list of them. Scores and phrases stay whole."""
        if cell.isalnum() or SCORE.fullmatch(cell):
            return [cell]
        names = self.split([cell])[0]
        spaced = not re.search("[,;|]", cell)
        is_phrase = any(self.is_word(name) for name in names if spaced or " " in name)
        # Many fly genes are words.
        return [cell] if is_phrase and (_COMPLEX_NAME.search(cell) or self.known(names) < 0.9) else names

    def names_in(self, cells: Iterable[str]) -> Cells:
        return [name for cell in cells if cell not in NO_NAME for name in self.listed(cell)]

    def are_members(self, cells: Sequence[str], members: Sequence[str]) -> bool | None:
        """Whether a column holds proteins, given names that surely are. None if it could go either way."""
        names = list(dict.fromkeys(self.names_in(cells)))
        if (len(names) < 2 and set(names) <= MISSING) or _are_numbering(names, members):
            return False
        if share(names, self.is_label) > 0.25 + share(members, self.is_label):
            return False
        members = members[:: len(members) // 2000 + 1]
        known, usual = self.known(names, members), self.known(members) * len(members) / (len(members) + 2)
        if _rise(names) and known < 0.9 * usual:  # A database's numbers for its complexes.
            return False
        if known >= 0.6 * usual or (1 - usual) ** (len(names) * (1 - known)) > _BY_CHANCE:
            return True
        return None if known > 0.3 * usual else False


def _are_numbering(names: Sequence[str], members: Sequence[str]) -> bool:
    """1, 2, 3 or C1, C2, C3, where the members are not written so; or any numbers beside words."""
    if share(names, NUMBER.fullmatch) > 0.9:
        return counts_up(names) or share(members, NUMBER.fullmatch) < 0.5
    stem, count = Counter(name.rstrip("0123456789") for name in names).most_common(1)[0]
    alike = share(members, lambda name: name.rstrip("0123456789") == stem)
    return count == len(names) and alike < 0.2 and counts_up([name[len(stem) :] for name in names])


def _rise(names: Sequence[str]) -> bool:
    return (
        len(names) > 9
        and all(map(str.isdecimal, names))
        and share(list(pairwise(map(int, names))), lambda pair: pair[0] < pair[1]) > 0.9
    )


def _unquoted(name: str) -> str:
    return name[1:-1] if len(name) > 2 and name[0] == name[-1] and name[0] in "'\"" else name
