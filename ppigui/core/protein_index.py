"""The one way in which a name from any file is matched to a network's protein."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from os import PathLike

import numpy as np

from ppigui.core.account import Entry
from ppigui.core.arrays import Bools, Ints, Rows, distinct
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.foreign_names import are_foreign
from ppigui.core.identifiers import Identifiers, Kind, bare, kind_by_shape
from ppigui.core.network import Network
from ppigui.core.progress import Progress

__all__ = ["Identifiers", "ProteinIndex", "no_overlap", "unmapped"]

LEAST_OVERLAP = 0.05
"""Of the smaller of two lists of names."""
_SMALLEST_GENOME = 4000
_AT_ONCE = 10_000
_SHAREABLE = (Kind.ENSEMBL, Kind.UNIPROT)
"""Genes with one product, such as the histones, rightly share such an accession."""


@dataclass(frozen=True, eq=False)
class ProteinIndex:
    network: Network
    identifiers: Identifiers = field(default_factory=Identifiers)

    def find(self, names: Iterable[str], progress: Progress | None = None) -> Ints:
        """The protein that each name stands for, or -1.

        A name is tried as written, then without prefix and suffix, in another letter case, and through
        its gene. It never matches a protein that is known to be of another gene.
        """
        names, exact = list(names), self.network.index
        others = list({name: None for name in names if name not in exact})
        found: dict[str, int] = {}
        for start in range(0, len(others), _AT_ONCE):
            if progress:
                progress.check()
            some = others[start : start + _AT_ONCE]
            found.update(zip(some, self._find_loosely(some).tolist(), strict=True))
        return np.fromiter((exact[name] if name in exact else found[name] for name in names), np.int64)

    def find_sets(self, sets: ProteinSets) -> Rows:
        """Each set cut to the network's proteins."""
        found = self.find(chain.from_iterable(sets.members))
        owners = np.repeat(np.arange(len(sets)), [len(members) for members in sets.members])
        return Rows.from_pairs(owners[found >= 0], found[found >= 0], len(sets))

    def symbols_of(self, names: Iterable[str]) -> list[str]:
        """One spelling for all names of a gene, in the network or not: its official symbol where known."""
        names = list(names)
        proteins = self.find(names)
        outside = self.identifiers.genes_at(self.identifiers.places(names))
        genes = np.where(proteins >= 0, np.append(self.genes, -1)[proteins], outside)
        official = (*self.identifiers.symbols, "")
        return [
            official[gene] or (self._own_symbols[protein] if protein >= 0 else bare(name))
            for name, gene, protein in zip(names, genes.tolist(), proteins.tolist(), strict=True)
        ]

    def require_overlap(
        self,
        names: Iterable[str],
        what: str,
        path: str | PathLike[str] | None = None,
        progress: Progress | None = None,
    ) -> Ints:
        """As `find`, but refuses names that are almost all foreign. `what` is plural: "complexes"."""
        names = list(names)
        found = self.find(names, progress)
        shared = len(distinct(found[found >= 0]))
        least = max(1, LEAST_OVERLAP * min(len(set(names)), self.network.protein_count))
        if shared < least or self.are_of_another_organism(names):
            foreign = {name: None for name, protein in zip(names, found.tolist(), strict=True) if protein < 0}
            raise no_overlap(what, foreign, self.network.proteins, path)
        return found

    def are_of_another_organism(self, names: Iterable[str]) -> bool:
        """Whether these are symbols of which the network's genome and the network both know few.

        Yeast and human share a tenth or more of their symbols, which is enough to pass for an overlap.
        """
        if len(self.identifiers) < _SMALLEST_GENOME or 2 * np.sum(self.genes >= 0) < len(self.genes):
            return False
        names = list(dict.fromkeys(names))
        step = len(names) // _AT_ONCE + 1
        symbols = [name for name in names[::step] if kind_by_shape(name) is None]
        if len(symbols) < max(30, len(names[::step]) / 2):
            return False
        official = self.identifiers.kinds_at(self.identifiers.places(symbols)) < Kind.FORMER_SYMBOL
        native = official | np.array([name in self.network.index for name in symbols])
        shared = step * np.count_nonzero(native & (self.find(symbols) >= 0))
        return bool(native.mean() < 0.5 and shared < self.network.protein_count / 3)

    @cached_property
    def gene_sets(self) -> Rows:
        """Each protein's genes in `identifiers`: one or none, or all that share its accession."""
        known = np.flatnonzero(self._places >= 0)
        holders = self.identifiers.holders.take(self._places[known])
        return Rows.from_pairs(known[holders.owners], holders.indices, self.network.protein_count)

    @cached_property
    def genes(self) -> Ints:
        """Each protein's one gene, or -1. Isoforms share theirs."""
        return self.identifiers.genes_at(self._places)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """What to show for each protein: its gene symbol where one is known. No two are equal."""
        proteins, official = self.network.proteins, (*self.identifiers.symbols, "")
        # The author's choice among a gene's names stands, and so does their letter case.
        symbols = [official[gene] for gene in np.where(self._by_alias, -1, self.genes).tolist()]
        symbols = [
            "" if new.upper() == name.upper() else new for new, name in zip(symbols, proteins, strict=True)
        ]
        for protein in np.flatnonzero(self.gene_sets.sizes > 1).tolist():
            makers = [official[gene] for gene in self.gene_sets[protein] if official[gene]]
            symbols[protein] = "/".join(makers if len(makers) < 3 else [makers[0], "…"])
        given = self.network.symbols or symbols
        shown = [
            own or symbol or _without_taxon(name)
            for own, symbol, name in zip(given, symbols, proteins, strict=True)
        ]
        uses = Counter(shown)
        return tuple(
            label if uses[label] == 1 else _told_apart(label, name)
            for label, name in zip(shown, proteins, strict=True)
        )

    def renamings(self) -> tuple[Entry, ...]:
        """For the account. Only the translations of accessions, which leave no doubt, are not all listed."""
        proteins, labels, official = self.network.proteins, self.labels, self.identifiers.symbols
        given = self.network.symbols or ("",) * len(proteins)
        renamed = [
            f"{name} as {label}"
            for name, label, own in zip(proteins, labels, given, strict=True)
            if label not in (name, _without_taxon(name)) and not own
        ]
        aliases = [f"{labels[p]} for {official[self.genes[p]]}" for p in np.flatnonzero(self._by_alias)]
        doubted = [labels[p] for p in np.flatnonzero((self._candidates >= 0) & self._foreign)]
        entries = (
            Entry("remapped", len(renamed), "identifiers shown as gene symbols", tuple(renamed[:3])),
            Entry(
                "remapped", len(aliases), "aliases taken for their genes, shown as written", tuple(aliases)
            ),
            Entry("noted", len(doubted), "names unlike the others, taken for no gene", tuple(doubted)),
        )
        return tuple(entry for entry in entries if entry.count)

    @cached_property
    def _telling_names(self) -> Sequence[str]:
        """Each protein's own name or, if only that has a gene, the symbol that the file gave beside it."""
        table, names, symbols = self.identifiers, self.network.proteins, self.network.symbols
        if symbols is None:
            return names
        better = (table.genes_at(table.places(names)) < 0) & (table.genes_at(table.places(symbols)) >= 0)
        return [symbol if use else name for name, symbol, use in zip(names, symbols, better, strict=True)]

    @cached_property
    def _candidates(self) -> Ints:
        return self.identifiers.places(self._telling_names)

    @cached_property
    def _foreign(self) -> Bools:
        beside_accession = np.array([name not in self.network.index for name in self._telling_names], bool)
        return are_foreign(self._telling_names, self.identifiers, self._candidates, beside_accession)

    @cached_property
    def _places(self) -> Ints:
        """The name in `identifiers` that tells each protein's gene, or -1."""
        places = np.where(self._foreign, -1, self._candidates)
        genes, kinds = self.identifiers.genes_at(places), self.identifiers.kinds_at(places)
        # Beside a gene's official symbol, its alias is more likely some other gene that the table lacks.
        doubtful = (kinds >= Kind.FORMER_SYMBOL) & np.isin(genes, genes[kinds == Kind.SYMBOL])
        return np.where(doubtful | ((genes < 0) & ~np.isin(kinds, _SHAREABLE)), -1, places)

    @cached_property
    def _by_alias(self) -> Bools:
        return (self.identifiers.kinds_at(self._places) >= Kind.FORMER_SYMBOL) & (self._places >= 0)

    @cached_property
    def _own_symbols(self) -> Sequence[str]:
        given = self.network.symbols or ("",) * self.network.protein_count
        return [symbol or bare(name) for symbol, name in zip(given, self.network.proteins, strict=True)]

    @cached_property
    def _protein_of_gene(self) -> Ints:
        """Of a gene's proteins, the earliest with the best kind of name. The last entry is for gene -1."""
        owners = self.gene_sets.owners
        order = np.lexsort((self.identifiers.kinds_at(self._places)[owners], self.gene_sets.sizes[owners]))
        genes, first = np.unique(self.gene_sets.indices[order], return_index=True)
        proteins = np.full(len(self.identifiers) + 1, -1)
        proteins[genes] = owners[order[first]]
        return proteins

    @cached_property
    def _spellings(self) -> tuple[Mapping[str, int], Mapping[str, int]]:
        """The proteins by bare name or given symbol: in their own letter case, and in capitals."""
        spelled = dict(self.network.index)
        for names in map(bare, self.network.proteins), self.network.symbols or ():
            for protein, name in enumerate(names):
                spelled.setdefault(name, protein)
        spelled.pop("", None)
        capitals: dict[str, int] = {}
        for name, protein in spelled.items():
            if not self._foreign[protein] and capitals.setdefault(name.upper(), protein) != protein:
                capitals[name.upper()] = -1
        return spelled, capitals

    def _find_loosely(self, names: Sequence[str]) -> Ints:
        spelled, capitals = self._spellings

        def by_spelling(name: str) -> int:
            stem = bare(name)
            return spelled.get(name.strip(), spelled.get(stem, capitals.get(stem.upper(), -1)))

        alike = np.array([by_spelling(name) for name in names], np.int64)
        places = self.identifiers.places(names)
        genes, genes_of_alike = self.identifiers.genes_at(places), np.append(self.genes, -1)[alike]
        agree = (alike >= 0) & ((genes < 0) | (genes_of_alike < 0) | (genes == genes_of_alike))
        found = np.where(agree, alike, self._protein_of_gene[genes])
        shared = (found < 0) & (genes < 0) & np.isin(self.identifiers.kinds_at(places), _SHAREABLE)
        for row in np.flatnonzero(shared):
            makers = set(self._protein_of_gene[self.identifiers.holders[places[row]]].tolist()) - {-1}
            if len(makers) == 1:
                found[row] = makers.pop()
        return found


def _told_apart(label: str, name: str) -> str:
    """MAPT (P10636-8). A name such as "Mdm2 [17246]" has both parts already."""
    return name if name.partition(" [")[0] == label else f"{label} ({name})"


def _without_taxon(name: str) -> str:
    """Q0140 for STRING's 4932.Q0140."""
    return name.partition(".")[2] if "." in name and kind_by_shape(name) == Kind.STRING else name


def unmapped(
    names: Iterable[str], found: Ints, reason: str = "names that are not in the network"
) -> tuple[Entry, ...]:
    """The account's entry for the distinct names whose `found` is -1, if there are any."""
    missing = list({name: None for name, place in zip(names, found.tolist(), strict=True) if place < 0})
    return (Entry("unmapped", len(missing), reason, tuple(missing[:3])),) if missing else ()


def no_overlap(
    what: str,
    names: Iterable[str],
    others: Iterable[str],
    path: str | PathLike[str] | None = None,
    other: str = "the network",
) -> InputError:
    """The error for two inputs that share almost no identifier, with examples of both."""
    these, those = (", ".join(name[:30] for name in islice(each, 3)) or "none" for each in (names, others))
    return InputError(
        f"The {what} (with {these}) share almost no identifier with {other} (with {those}). "
        "Check that both are of one organism, or load a mapping file that links the two kinds of name.",
        path,
    )
