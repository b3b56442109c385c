"""Telling a complex's members from the names, numbers and scores around them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ppigui.core.identifiers import Kind, kind_by_shape
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.identifiers.gene_columns import MISSING, share

SAMPLE = 2000
"""Rows enough to decide what a column holds."""
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)(e[-+]?\d+)?%?", re.IGNORECASE)

_SCORE = re.compile(r"[-+]?(\d*\.\d+(e[-+]?\d+)?|[01],\d+|\d+e-\d+)%?", re.IGNORECASE)
# A comma before a lone digit is part of a yeast gene's name: ARG5,6.
_SEPARATORS = [
    re.compile(p) for p in (r"\s*;\s*", r"\s*\|\s*", r"\s*,\s+|(?<=\D\d),(?!\d\b)|(?<!\D\d),", r"\s+")
]
# Short words with a capital are left out, since mouse genes look so.
_WORD = re.compile(r"\(?(?:[a-z]{2,}|[A-Z][a-z]{5,}|Table|Data|Sheet|Genes?|Name|Size|Score|Date)[,.:)]?")
_COMPLEX_WORD = re.compile(r"complex|cluster|module|community|cpx-|pathway|://|^GO:|^R-[A-Z]{3}-|:$", re.I)
_BRACKETS = re.compile(r"[\[{]\s*(.*?)\s*[\]}]")


@dataclass
class Found:
    """The complexes of a file, as they stand in it."""

    format: str
    members: list[list[str]] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    dropped: dict[str, list[str]] = field(default_factory=dict)
    """For each reason, what was left out."""

    def add(self, members: list[str], name: str) -> None:
        name = " ".join(name.split()).rstrip(": ")
        self.members.append(list(filter(None, members)))
        self.names.append("" if name in MISSING or NUMBER.fullmatch(name) else name)

    def drop(self, reason: str, what: str) -> None:
        self.dropped.setdefault(reason, []).append(what)


@dataclass(frozen=True)
class Judge:
    """Decides by the network where there is one, and otherwise by the look of the cells."""

    index: ProteinIndex | None = None
    progress: Progress = field(default_factory=Progress)

    def known(self, names: Sequence[str]) -> int:
        """How many of the names are proteins of the network, or official names of other genes."""
        if self.index is None or not names:
            return 0
        genes = self.index.identifiers
        official = genes.kinds_at(genes.places(names, any_case=False)) < Kind.FORMER_SYMBOL
        return int(np.count_nonzero((self.index.find(names, self.progress) >= 0) | official))

    def holds(self, name: str) -> bool:
        self.progress.check()  # Every long loop over cells comes by here.
        return self.index is not None and name in self.index.network.index

    def listed(self, cell: str) -> list[str]:
        """The names in a cell that may hold a list of them. Prose stays whole."""
        if self.holds(cell) or cell.isalnum() or is_score(cell):
            return [cell]
        names = self.split([cell])[0]
        return (
            [cell]
            if len(names) > 1 and any(map(self.is_word, names)) and not _is_list(cell, names)
            else names
        )

    def split(self, cells: Sequence[str]) -> list[list[str]]:
        """A column of lists, cut at the first kind of separator that several of its cells have."""
        cells = [found[1] if (found := _BRACKETS.fullmatch(cell)) else cell for cell in cells]
        lists = [cell for cell in cells[:SAMPLE] if not self.holds(cell)]
        uses = [sum(bool(separator.search(cell)) for cell in lists) for separator in _SEPARATORS]
        separator = next(s for s, count in zip(_SEPARATORS, uses, strict=True) if 2 * count >= max(uses))
        return [
            [cell] if self.holds(cell) else [_unquoted(name) for name in separator.split(cell) if name]
            for cell in cells
        ]

    def is_word(self, name: str) -> bool:
        """Whether this is, or holds, a word of English rather than a gene's name."""
        return not self.holds(name) and any(map(_WORD.fullmatch, name.split()))

    def is_prose(self, cell: str) -> bool:
        return " " in cell and self.is_word(cell) and len(self.listed(cell)) == 1

    def is_label(self, cells: Sequence[str], members: Sequence[str]) -> bool:
        """Whether a column holds something other than proteins, given names that surely are proteins."""
        names = [name for cell in cells if cell not in MISSING for name in self.listed(cell)]
        if not names or share(names, is_score) > 0.5:
            return True
        if share(names, NUMBER.fullmatch) > 0.9:
            return share(members, NUMBER.fullmatch) < 0.5 or counts_up(names)
        kind, count = Counter(map(kind_by_shape, members)).most_common(1)[0] if members else (None, 0)
        accessions = kind is not None and count >= 0.9 * len(members)
        if accessions and share(names, lambda name: kind_by_shape(name) == kind) > 0.5:
            return share(names, is_complex_name) > 0.5
        known, usual = self.known(names), (self.known(members) + 1) / (len(members) + 2)
        expected = usual * len(names)
        if known >= max(1, expected / 2):
            return False
        if expected - known > 2 * math.sqrt(expected * (1 - usual)) and known < expected / 2:
            return True
        return accessions or _looks_apart(names, members)


def is_score(cell: str) -> bool:
    return bool(_SCORE.fullmatch(cell))


def is_complex_name(cell: str) -> bool:
    return bool(_COMPLEX_WORD.search(cell))


def counts_up(cells: Sequence[str]) -> bool:
    """Whether the cells number things: nearly every whole number from 0 or 1 on, and no others."""
    numbers = {int(cell) if cell.isdecimal() and len(cell) < 10 else -2 for cell in cells if cell != "-1"}
    return len(numbers) > 1 and min(numbers) in (0, 1) and max(numbers) <= 1.2 * len(numbers)


def _looks_apart(names: Sequence[str], members: Sequence[str]) -> bool:
    """Whether most of the names have a trait that few of the members have."""
    pattern = Counter(re.sub(r"\d+", "0", name) for name in names).most_common(1)[0][0]
    traits: list[Callable[[str], object]] = [
        is_complex_name,
        lambda name: " " in name,
        lambda name: name != name.upper(),
        lambda name: len(names) > 1 and len(set(names)) > 1 and re.sub(r"\d+", "0", name) == pattern,
    ]
    least = [0.5, 0.3, 0.5, 0.99]
    return any(share(names, t) >= n and share(members, t) < n / 5 for t, n in zip(traits, least, strict=True))


def _is_list(cell: str, names: Sequence[str]) -> bool:
    """Genes may read like words (Actb, dlg), but prose has spaces inside its commas."""
    return not any(" " in name for name in names) and bool(re.search("[,;|]", cell))


def _unquoted(name: str) -> str:
    return name[1:-1] if len(name) > 2 and name[0] == name[-1] and name[0] in "'\"" else name
