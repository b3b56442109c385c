"""Names that meet a gene's by chance, as the virus's Nef meets an alias of S100B."""

import re
from collections.abc import Sequence

import numpy as np

from ppigui.core.arrays import Bools, Ints
from ppigui.core.identifiers import Identifiers, Kind, kind_by_shape

_VIRAL = re.compile(
    r"gag|pol|env|tat|rev|nef|vif|vp[rux]|tax|rex|in|rt|pr|ma|ca|nc|[emns]|[hnp]a|np|nep|pb[12]|core|hb[cesx]"
    r"|[eml][1-7]|gp(41|120|160)?|p(6|7|17|24)|(ns|nsp|orf|vp|ul|us|icp|ebna|lmp)\d{1,3}[a-c]?",
    re.IGNORECASE,
)
"""What viruses call their proteins. Many of these are also some host gene's alias, and a few its symbol."""
_BY_WEIGHT = re.compile(r"p\d+")
"""Everyone writes p53, and the gene tables P53."""


def are_foreign(names: Sequence[str], table: Identifiers, places: Ints, beside_accession: Bools) -> Bools:
    """Which of a network's names, found at `places` in the table, are too unlike the rest to be trusted."""
    kinds = table.kinds_at(places)
    is_symbol, is_alias = kinds == Kind.SYMBOL, (kinds >= Kind.FORMER_SYMBOL) & (places >= 0)
    # A locus or accession meets nothing by chance, even where the table has it as an alias.
    is_alias[is_alias] = [kind_by_shape(names[place]) is None for place in np.flatnonzero(is_alias).tolist()]
    is_word = is_symbol | is_alias
    in_words = 2 * is_word.sum() >= np.sum(places >= 0)

    # A letter case that differs from the table's is odd, unless the whole network is written so.
    is_odd = is_word & (table.places(names, any_case=False) < 0)
    if in_words and 2 * is_odd.sum() >= is_word.sum():
        is_odd[:] = False
    is_odd[is_odd] = [not _BY_WEIGHT.fullmatch(names[place]) for place in np.flatnonzero(is_odd).tolist()]

    # Baits are often symbols among accessions. Then few are aliases, and those are old symbols.
    is_stray = ~beside_accession & (not in_words and is_symbol.sum() < 3 * is_alias.sum())

    is_viral = np.array([bool(_VIRAL.fullmatch(name)) for name in names], bool)
    has_virus = np.sum(is_viral & ~is_symbol) >= 3
    is_chance = (is_alias & (is_viral | is_odd | is_stray)) | (is_symbol & is_viral & (is_odd | has_virus))
    return is_chance | ((kinds == Kind.ENTREZ) & _are_counted_off(names))


def _are_counted_off(names: Sequence[str]) -> bool:
    """Whether a few numbers among other names are 1, 2, 3 and so on, as control runs are called."""
    numbers = [int(name) for name in names if name.isdecimal() and len(name) < 12]
    return 0 < 2 * len(numbers) < len(names) and max(numbers) <= 2 * len(numbers) + 10
