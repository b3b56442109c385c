"""Disease genes, and evidence that two genes are associated, in their sources' own identifiers."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import compress
from typing import Self

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints, Rows

LOWEST_CHANNEL_SCORE = 0.15
"""STRING lists no pair below this, and so no threshold is lower."""
UNSCORED, DENIED = np.inf, -np.inf
"""Among a source's scores: a link without a score, and an outright No. NaN is no link."""
MOST_UNCUT = 1000
"""A longer scored list needs a cut-off: most of GeneCards' 15,252 Alzheimer genes are barely tied to it."""


def presumed_cut(lowest_score: float) -> float:
    """A file does not say where it was cut, but people cut at round scores: multiples of 0.05."""
    return int(20 * min(lowest_score, 1) + 1e-6) / 20


class EvidenceKind(IntEnum):
    """The seven kinds of association, in the order of the CSC paper's Table 1."""

    PHYSICAL = 0
    COEXPRESSION = 1
    PREDICTED = 2
    PATHWAY = 3
    COLOCALISATION = 4
    DATABASE = 5
    TEXT_MINING = 6


KIND_TITLES = (
    "Physical interaction",
    "Co-expression",
    "Predicted interaction",
    "Pathway",
    "Co-localisation",
    "Curated database",
    "Text mining",
)


@dataclass(frozen=True, eq=False)
class GeneList:
    """The genes of one disease according to one source, each once."""

    disease: str
    genes: tuple[str, ...]
    source: str = ""
    identifiers: tuple[str, ...] | None = None
    """A database identifier beside each gene, "" where the source gave none."""
    scores: Floats | None = None
    """On the source's own scale, NaN where it gave none."""
    cutoff: float | None = None
    """The score below which genes are left out."""

    @property
    def kept(self) -> Bools:
        if self.scores is None or self.cutoff is None:
            return np.ones(len(self.genes), bool)
        return self.scores >= self.cutoff

    @property
    def needs_cutoff(self) -> bool:
        return self.scores is not None and self.cutoff is None and len(self.genes) > MOST_UNCUT

    def score_of_best(self, count: int) -> float:
        """The score of the `count`-th best gene, or of the last that has one."""
        scores = np.empty(0) if self.scores is None else np.sort(self.scores[~np.isnan(self.scores)])[::-1]
        return float(scores[:count][-1]) if len(scores) else np.nan


@dataclass(frozen=True, eq=False)
class DiseaseCatalogue:
    """The diseases of one source."""

    source: str
    names: tuple[str, ...]
    codes: tuple[str, ...]
    """Such as "DOID:10652", or "" where there is none."""
    rows: Rows
    """Each disease's places in `genes`, `identifiers` and `scores`."""
    genes: Sequence[str]
    identifiers: Sequence[str]
    scores: Floats | None = None
    is_plain_list: bool = False
    """Whether the source names no disease, so that its one disease has the file's name."""

    def __len__(self) -> int:
        return len(self.names)

    def gene_list(self, disease: int, cutoff: float | None = None) -> GeneList:
        rows = self.rows[disease].tolist()
        identifiers = tuple(self.identifiers[row] for row in rows)
        return GeneList(
            self.names[disease],
            tuple(self.genes[row] for row in rows),
            self.source,
            identifiers if any(identifiers) else None,
            None if self.scores is None else self.scores[rows],
            cutoff,
        )

    def matching(self, text: str) -> list[int]:
        """The diseases with a word that begins with each word of `text`, those with most genes first."""
        found = self._by_size
        for word in _words(text).split():
            start, searched = f" {word}", self._searched
            found = [disease for disease in found if start in searched[disease]]
        return found

    def called(self, text: str) -> list[int]:
        """The diseases whose whole name or code is `text`."""
        wanted = _words(text)
        return [d for d in self.matching(text) if wanted in (_words(self.names[d]), _words(self.codes[d]))]

    def prepared(self) -> Self:
        """Ready for searching, so that the first keystroke does not wait."""
        self.matching("a")
        return self

    @cached_property
    def _by_size(self) -> list[int]:
        sizes = self.rows.sizes.tolist()
        return sorted(range(len(self)), key=lambda disease: (-sizes[disease], self.names[disease]))

    @cached_property
    def _searched(self) -> list[str]:
        return [" " + _words(f"{name} {code}") for name, code in zip(self.names, self.codes, strict=True)]


def _words(text: str) -> str:
    """Without what sources differ in: case, accents, punctuation, and the s of "Alzheimer's"."""
    plain = re.sub(r"[\u0300-\u036f]|['’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return " ".join(re.sub(r"(?<=\w{4})s$", "", word) for word in re.findall(r"[^\W_]+", plain))


@dataclass(frozen=True, eq=False)
class Evidence:
    """What one source says about pairs of genes. A pair may have several rows."""

    source: str
    release: str
    genes: tuple[str, ...]
    """Every gene that the source knows of, with or without a link."""
    ends: Ints
    """(rows, 2) int32 places in `genes`."""
    kinds: tuple[int, ...]
    """The `EvidenceKind` of each column of `scores`."""
    scores: Floats
    """(rows, kinds) float32."""
    covers: tuple[int, ...]
    """The kinds for which the lack of a link means No."""
    identifiers: tuple[str, ...] | None = None
    """A database identifier beside each gene."""
    channels: tuple[str, ...] | None = None
    """For each of `kinds`, the part of the source that speaks for it."""
    floor: float | None = None
    """For STRING, whose scores meet a threshold: the combined score below which it listed no pair."""

    def among(self, kept: Bools) -> Self:
        """Cut to the `kept` genes. It then covers no others, and so cannot say No of them."""
        if kept.all():
            return self
        rows = kept[self.ends].all(axis=1)
        return replace(
            self,
            genes=tuple(compress(self.genes, kept)),
            identifiers=self.identifiers and tuple(compress(self.identifiers, kept)),
            ends=(np.cumsum(kept, dtype=np.int32) - 1)[self.ends[rows]],
            scores=self.scores[rows],
        )
