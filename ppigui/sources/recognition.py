"""Which organism a network is of."""

from collections.abc import Iterator, Sequence

import numpy as np

from ppigui.core.arrays import Bools
from ppigui.core.identifiers import Identifiers, Kind, bare, kind_by_shape
from ppigui.core.known_names import GENOME, SAMPLE, known_by_organism
from ppigui.core.network import Network
from ppigui.core.organisms import HUMAN, YEAST, organism_named, taxon_in
from ppigui.sources import bundled

_LEAST_SHARE = 0.5
_RIVAL_SHARE = 0.3
"""An organism that knows this many of the names may know the rest as former symbols."""
_SHORT_NAME_WEIGHT = 0.45
"""A, B and P1 are genes somewhere, so names of one or two letters are never enough by themselves."""


def stated_taxon(network: Network) -> int | None:
    """The species that the file states, in a column or in its identifiers."""
    return network.taxon or taxon_in(network.proteins)


def taxon_by_names(network: Network, given: Sequence[Identifiers] = ()) -> int | None:
    """The bundled organism that knows most of the names, or of their translations, if it knows half.

    Of more names than a genome has, half a genome is enough.
    """
    step = network.protein_count // SAMPLE + 1
    names = network.proteins[::step]
    if not names:
        return None
    known = known_by_organism(names)
    # Every human accession is bundled, so symbols beside unknown ones are another mammal's.
    is_accession = np.array([kind_by_shape(name) == Kind.UNIPROT for name in names])
    lacking = [key for key in known if np.mean(is_accession & ~known[key]) > 0.8]
    weights = np.array(
        [_SHORT_NAME_WEIGHT if len(name) < 3 and not name.isdecimal() else 1 for name in names]
    )
    surplus = max(1, network.protein_count / GENOME)
    for spelled in _spellings(names, network.symbols[::step] if network.symbols else names, given):
        known = {key: known[key] | more for key, more in known_by_organism(spelled).items()}
        shares = {key: surplus * np.mean(found * weights) for key, found in known.items()}
        if max(shares.values()) >= _LEAST_SHARE:
            best = _best_fitting({key: known[key] for key in known if shares[key] >= _RIVAL_SHARE}, spelled)
            is_other_mammal = best == HUMAN.key and best in lacking and network.symbols
            return None if is_other_mammal else organism_named(best).taxon
    return YEAST.taxon if _are_yeast_proteins(names) else None


def _spellings(
    names: Sequence[str], symbols: Sequence[str], tables: Sequence[Identifiers]
) -> Iterator[Sequence[str]]:
    """The symbols in the file, and then the names as each table's symbols and accessions of each kind."""
    yield symbols
    for table in tables:
        genes, owners = table.genes_at(table.places(names)).tolist(), table.holders.owners
        for kind in range(Kind.STRING):
            rows = np.flatnonzero(table.kinds[owners] == kind)
            places = dict(zip(table.holders.indices[rows].tolist(), owners[rows].tolist(), strict=True))
            yield [table.names[places[gene]] if gene in places else "" for gene in genes]


def _best_fitting(fitting: dict[str, Bools], names: Sequence[str]) -> str:
    """Mammals share most symbols, so a later organism must know clearly more than an earlier one."""
    best, *others = fitting
    for other in others:
        only_theirs = fitting[other] & ~fitting[best]
        needed = max(2 * int(np.sum(fitting[best] & ~fitting[other])), 0.01 * len(names))
        needed += organism_named(other).go == "lent"
        if only_theirs.sum() > needed:
            # One's former symbol is often still the other's official one.
            is_unknown = bundled.identifiers(best).places(names, any_case=False) < 0
            best = other if np.sum(only_theirs & is_unknown) > needed else best
    return best


def _are_yeast_proteins(names: Sequence[str]) -> bool:
    """Yeast's proteins are written Cdc28 or Cdc28p."""
    known = known_by_organism([bare(name).upper() if name[:1].isupper() else "" for name in names])
    return bool(known[YEAST.key].mean() >= 0.8 > 1.6 * known[HUMAN.key].mean())
