"""Which baits are variants of one protein: LATS1 and LATS1_HeLa, nsp5 and nsp5_C145A."""

import re
from collections.abc import Sequence

from ppigui.core.identifiers import Identifiers, Kind

_TAGS = r"(?i:[em]?[gyr]fp|3?x?flag|ha|v5|tap|bira\*?|bioid2?|turbo(?:id)?|apex2?|[nc]-?term?|wt|mut)"
_TAG = re.compile(_TAGS)
_TAG_OR_MUTATION = re.compile(rf"^(?:{_TAGS}[_-])+|(?:[_-](?:{_TAGS}|[A-Z]\d+[A-Z]|(?i:rep\d+)))+$")


def bait_stems(names: Sequence[str], identifiers: Identifiers) -> list[str]:
    """One name for all variants of a bait: its gene's symbol, or else the name without tag or mutation.

    Genes are looked for only if most baits name one, since HIV_TAT is not the human gene TAT.
    """
    genes = [_gene_in(name, identifiers) for name in names]
    if 2 * sum(map(bool, genes)) <= len(names):
        genes = [""] * len(names)
    spellings = {name.casefold(): name for name in reversed(names)}

    def stem(name: str) -> str:
        starts = (name[: cut.start()].casefold() for cut in re.finditer("_", name))
        plain = next((spellings[start] for start in starts if start in spellings), name)
        plain = _TAG_OR_MUTATION.sub("", plain) or plain
        return spellings.setdefault(plain.casefold(), plain)

    return [gene or stem(name) for gene, name in zip(genes, names, strict=True)]


def _gene_in(name: str, identifiers: Identifiers) -> str:
    """The official symbol that the name is, or that exactly one of its parts is."""
    parts = [part for part in name.split("_") if not _TAG.fullmatch(part)]
    for words in ([name], [_TAG_OR_MUTATION.sub("", name)], parts):
        places = identifiers.places(words)
        genes = set(identifiers.genes_at(places[identifiers.kinds_at(places) == Kind.SYMBOL]).tolist()) - {-1}
        if len(genes) == 1:
            return identifiers.symbols[genes.pop()]
    return ""
