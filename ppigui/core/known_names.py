"""Which names are official symbols or accessions of which bundled organism, without loading its genes.

Each organism has a Bloom filter, which takes about one foreign name in a thousand for its own.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from zlib import crc32

import numpy as np

from ppigui.core.arrays import Bools, Column, Ints
from ppigui.core.files import BUNDLED
from ppigui.core.identifiers import bare, kind_by_shape

FILTERS = BUNDLED / "resources" / "example" / "names.npz"
SAMPLE = 2000
GENOME = 20_000
"""About as many names as can be of proteins. In a longer list the rest are RNAs, pseudogenes and probes."""
_BITS_A_NAME = 15
_PROBES = np.arange(8, dtype=np.uint64)[:, None]
_NUMBER = re.compile(r"\d{1,11}", re.ASCII)


def known_share(names: Sequence[str]) -> float:
    """The share of the names that one organism knows."""
    known = are_known(names[:: len(names) // SAMPLE + 1])
    return float(known.mean()) if len(known) else 0.0


def are_known(names: Sequence[str]) -> Bools:
    """The names that are known to the organism that knows most of them."""
    return max(known_by_organism(names).values(), key=np.count_nonzero)


def known_by_organism(names: Sequence[str]) -> dict[str, Bools]:
    """Symbols must have their letter case: Actb is the mouse's and ACTB the human's."""
    keys = [_key(name) for name in names]
    probes, known = _probes(keys), {}
    named = np.array([bool(key) for key in keys], bool)  # "" hashes to 0, and so probes a single bit.
    is_number = np.array([bool(_NUMBER.fullmatch(key)) for key in keys], bool)
    numbers = {int(key) for key, numeric in zip(keys, is_number, strict=True) if numeric}
    # Counts and row numbers meet Entrez identifiers by chance. Real ones are scattered and nearly all known.
    are_scattered = bool(numbers) and max(numbers) - min(numbers) > 2 * len(numbers) + 100
    are_scattered = are_scattered and max(numbers) > 2 * len(numbers) + 1000
    for organism, bits in _filters().items():
        places = probes % np.uint64(8 * len(bits))
        found = named & ((bits[places >> 3] >> (7 - (places & 7))) & 1).all(axis=0)
        are_entrez = are_scattered and found[is_number].mean() >= 0.8
        known[organism] = found if are_entrez else found & ~is_number
    return known


def filter_of(names: Sequence[str]) -> Column:
    bits = np.zeros(8 * (len(names) * _BITS_A_NAME // 8 + 1), bool)
    bits[_probes([_key(name) for name in names]) % np.uint64(len(bits))] = True
    return np.packbits(bits)


@cache
def _filters() -> Mapping[str, Column]:
    with np.load(FILTERS) as packed:
        return dict(packed)


def _key(name: str) -> str:
    name = bare(name)
    return name if name.isupper() or kind_by_shape(name) is None else name.upper()


def _probes(keys: Sequence[str]) -> Ints:
    hashes = np.fromiter((crc32(key.encode(errors="replace")) for key in keys), np.uint64, len(keys))
    # A CRC is linear, so similar names have related sums until these are mixed.
    hashes *= np.uint64(0x9E3779B97F4A7C15)
    hashes ^= hashes >> np.uint64(29)
    hashes *= np.uint64(0xBF58476D1CE4E5B9)
    return (hashes >> np.uint64(32)) + _PROBES * (hashes & np.uint64(0xFFFFFFFF))
