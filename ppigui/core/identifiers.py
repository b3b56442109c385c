"""Genes and their names: which kind of identifier a name is, and which gene it stands for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from itertools import compress, count
from operator import ne

import numpy as np

from ppigui.core.arrays import Ints, Rows
from ppigui.core.organisms import ORGANISMS


class Kind(IntEnum):
    """Where two genes share a name, the one that holds it as the earlier kind wins."""

    SYMBOL = 0
    ORF = 1
    ENTREZ = 2
    ENSEMBL = 3
    UNIPROT = 4
    STRING = 5
    ACCESSION = 6
    """Of any other database, such as SGD, HGNC or RefSeq."""
    FORMER_SYMBOL = 7
    ALIAS = 8


UNIPROT_ACCESSION = r"(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})"
_ENSEMBL = r"ENS[A-Z]*\d{11}"
_REFSEQ = r"[NXY][MPR]_\d+"
_PLANT_LOCUS = r"AT[1-5CM]G\d{5}"
_SPECIES_CODES = "|".join(organism.code for organism in ORGANISMS.values())
_SHAPES = re.compile(
    rf"""(?P<ORF>Y[A-P][LR]\d{{3}}[WC](?:-[A-Z])?|Q0\d{{3}}|{_PLANT_LOCUS})
    | (?P<ENSEMBL>{_ENSEMBL}(?:\.\d+)?)
    | (?P<UNIPROT>{UNIPROT_ACCESSION}(?:-\d+|-PRO_\d+)?)
    | (?P<STRING>\d{{3,7}}\.[A-Z]\S*)
    | (?P<ACCESSION>\d+|S\d{{9}}|FB[A-Z]{{2}}\d+|WBGENE\d+
        | [A-Z]+:\S+|{_REFSEQ}(?:\.\d+)?|\w+_(?:{_SPECIES_CODES}))""",
    re.VERBOSE | re.IGNORECASE,
)
_PREFIX = re.compile(
    r"\d{3,7}\.(?=[A-Z])|(?:uniprot(?:kb)?|ensembl|entrez|ncbigene|geneid|refseq|sgd|fb|wb):|(?:sp|tr)\|",
    re.IGNORECASE,
)
_YEAST_PROTEIN = re.compile(r"[A-Z][a-z]{2}\d+p")
_WORM_TRANSCRIPT = r"(?:CELE_)?([A-Z][A-Z\d_]+\.\d+)[a-z]?(?:\.\d+)?"
_SUFFIXED = re.compile(
    rf"({UNIPROT_ACCESSION})(?:-\d+|-PRO_\d+|\|\w+)+|({_ENSEMBL}|{_REFSEQ}|{_PLANT_LOCUS})\.\d+|(\d+)\.0"
    rf"|(?-i:{_WORM_TRANSCRIPT})",
    re.IGNORECASE,
)


def kind_by_shape(name: str) -> Kind | None:
    """None for anything that could be a gene symbol. A bare number need not be Entrez's."""
    shape = _SHAPES.fullmatch(name)
    return Kind[str(shape.lastgroup)] if shape else None


def bare(name: str) -> str:
    """Without spaces, a database's prefix, an accession's isoform, chain or version, or the p of Cdc28p."""
    name = name.strip()
    if name.isalnum():
        return name[:-1] if name[-1] == "p" and _YEAST_PROTEIN.fullmatch(name) else name
    if prefix := _PREFIX.match(name):
        name = name[prefix.end() :]
    suffixed = _SUFFIXED.fullmatch(name)
    return suffixed[suffixed.lastindex or 0] if suffixed else name


@dataclass(frozen=True, eq=False)
class Identifiers:
    """A table of genes. A gene is its place in `symbols`, and `Identifiers()` knows none."""

    symbols: tuple[str, ...] = ()
    """Each gene's official symbol, "" where it has none."""
    names: tuple[str, ...] = ()
    """Every name once, the symbols too."""
    kinds: Ints = field(default_factory=lambda: np.zeros(0, np.int8))
    """The best `Kind` as which any gene holds each name."""
    holders: Rows = field(default_factory=lambda: Rows.from_sets([]))
    """The genes that hold each name as that kind. A name with several is ambiguous."""
    source: str = ""

    @classmethod
    def from_rows(
        cls, symbols: Sequence[str], rows: Sequence[tuple[int, int, str]] = (), source: str = ""
    ) -> "Identifiers":
        """From each gene's symbol, and rows of (gene, kind, another name) in any order."""
        rows = [*((gene, Kind.SYMBOL, symbol) for gene, symbol in enumerate(symbols) if symbol), *rows]
        places: dict[str, int] = {}
        codes = _ints(places.setdefault(name, len(places)) for _, _, name in rows)
        genes, kinds = _ints(row[0] for row in rows), _ints(row[1] for row in rows)
        return cls(tuple(symbols), tuple(places), *_best_holders(genes, kinds, codes, len(places)), source)

    def __len__(self) -> int:
        return len(self.symbols)

    def places(self, names: Iterable[str], *, any_case: bool = True) -> Ints:
        """Each name's place in `names`, or -1: as written, else bare, else in another letter case."""
        exact = self._exact

        def loosely(name: str) -> int:
            name = bare(name)
            place = exact.get(name, -1)
            return self._in_any_case(name.upper()) if place < 0 and any_case else place

        if not exact:
            return _ints(-1 for _ in names)
        return _ints(exact[name] if name in exact else loosely(name) for name in names)

    def genes_at(self, places: Ints) -> Ints:
        """The gene behind each of `places`, or -1 for an unknown or ambiguous name."""
        return self._sole_holders[places]

    def kinds_at(self, places: Ints) -> Ints:
        """The kind of each of `places`; an unknown name ranks below every kind."""
        return np.append(self.kinds, len(Kind))[places]

    def counterparts(self, other: "Identifiers") -> Ints:
        """For each gene of `other`, the same gene here, or -1.

        Stable identifiers outvote symbols, which change hands. Two genes of `other` get the same
        counterpart only if one has no symbol, as where a table lists a gene's proteins.
        """
        if other is self:
            return np.arange(len(self))
        telling = np.flatnonzero((other.kinds <= Kind.ACCESSION) & (other.holders.sizes == 1))
        places = self.places([other.names[place] for place in telling.tolist()], any_case=False)
        theirs, ours = other.kinds[telling], self.kinds_at(places)
        weights = np.select(
            [ours > Kind.ACCESSION, theirs == Kind.ACCESSION, theirs == Kind.SYMBOL], [1, 2, 3], 4
        )
        candidates = self.genes_at(places)
        ballots = other.genes_at(telling).astype(np.int64) << 32 | candidates
        pairs, voters = np.unique(ballots[candidates >= 0], return_inverse=True)
        votes = np.bincount(voters, weights[candidates >= 0])
        found, claimed = [-1] * len(other), set()
        for pair in pairs[np.argsort(-votes, kind="stable")].tolist():
            gene, candidate = divmod(pair, 2**32)
            if found[gene] < 0 and not (other.symbols[gene] and candidate in claimed):
                found[gene] = candidate
                if other.symbols[gene]:
                    claimed.add(candidate)
        return np.array(found, np.int64)

    def joined(self, other: "Identifiers") -> "Identifiers":
        """Both tables as one. Genes here keep their symbols; a disputed accession goes where `other` says."""
        if not len(self) or not len(other):
            return self if len(self) else other
        genes = self.counterparts(other)
        added = np.flatnonzero(genes < 0)
        genes[added] = len(self) + np.arange(len(added))
        names = [*self.names, *(name for name in other.names if name not in self._exact)]
        codes = _ints(self._exact.get(name, -1) for name in other.names)
        codes[codes < 0] = np.arange(len(self.names), len(names))
        symbols = [*self.symbols, *[""] * len(added)]
        taken = set(self.symbols)
        for gene, symbol in zip(genes.tolist(), other.symbols, strict=True):
            if not symbols[gene] and symbol not in taken:
                symbols[gene] = symbol
        owners = other.holders.owners
        new_genes, new_kinds, new_codes = genes[other.holders.indices], other.kinds[owners], codes[owners]
        for row in np.flatnonzero(new_kinds == Kind.SYMBOL).tolist():
            if names[new_codes[row]] != symbols[new_genes[row]]:
                new_kinds[row] = Kind.FORMER_SYMBOL
        owners = self.holders.owners
        settled = new_codes[(new_kinds > Kind.SYMBOL) & (new_kinds <= Kind.ACCESSION)]
        kept = (self.kinds[owners] == Kind.SYMBOL) | ~np.isin(owners, settled)
        best = _best_holders(
            np.concatenate([self.holders.indices[kept], new_genes]),
            np.concatenate([self.kinds[owners[kept]], new_kinds]),
            np.concatenate([owners[kept], new_codes]),
            len(names),
        )
        return Identifiers(tuple(symbols), tuple(names), *best, f"{self.source}, {other.source}")

    @cached_property
    def _exact(self) -> Mapping[str, int]:
        return dict(zip(self.names, count()))

    @cached_property
    def _sole_holders(self) -> Ints:
        first = self.holders.indices[self.holders.indptr[:-1]]
        return np.append(np.where(self.holders.sizes == 1, first, -1), -1)

    @cached_property
    def _other_cases(self) -> Mapping[str, list[int]]:
        spellings = defaultdict(list)
        for place in compress(count(), map(ne, self.names, map(str.upper, self.names))):
            spellings[self.names[place].upper()].append(place)
        return spellings

    def _in_any_case(self, upper: str) -> int:
        place = self._exact.get(upper, -1)
        if upper not in self._other_cases:
            return place
        places = np.array(self._other_cases[upper] + [place] * (place >= 0))
        best = places[self.kinds[places] == self.kinds[places].min()]
        return int(best[0]) if len(set(self.genes_at(best).tolist())) == 1 else -1


def _ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def _best_holders(genes: Ints, kinds: Ints, names: Ints, name_count: int) -> tuple[Ints, Rows]:
    """`Identifiers.kinds` and `holders`, from rows of a gene, a kind and the place of a name."""
    best = np.full(name_count, Kind.ALIAS, np.int8)
    np.minimum.at(best, names, kinds.astype(np.int8))
    kept = kinds == best[names]
    return best, Rows.from_pairs(names[kept], genes[kept], name_count)
