"""The organisms that the program knows, by taxon."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ppigui.core.errors import InputError


@dataclass(frozen=True)
class Organism:
    taxon: int
    """Of the species."""
    key: str
    """As the commands take it."""
    title: str
    code: str
    """UniProt's, as in P53_HUMAN."""
    genes: int
    """Roughly how many, which tells the size of a download."""
    own_identifiers: str
    """A pattern for the start of the identifiers that no other organism has."""
    go: Literal["own", "lent", "none"] = "own"
    """The bundled annotations. With "none", no genes are bundled either."""
    has_orthologues: bool = True
    """Whether bundled orthologues lend it what is known of human genes."""
    strains: tuple[int, ...] = ()
    """The taxa of the usual laboratory strains, which databases mix with the species'."""
    string_taxon: int | None = None
    """Where STRING lists it under a strain."""


HUMAN = Organism(9606, "human", "Human", "HUMAN", 20_000, r"ENS[GPT]\d{11}|HGNC:\d", has_orthologues=False)
YEAST = Organism(4932, "yeast", "Yeast", "YEAST", 6000, r"Y[A-P][LR]\d{3}[WC]\b|SGD:", strains=(559292,))
# fmt: off
ORGANISMS: Mapping[int, Organism] = {organism.taxon: organism for organism in (
    HUMAN,
    YEAST,
    Organism(10090, "mouse", "Mouse", "MOUSE", 22_000, r"ENSMUS[GPT]\d|MGI:\d"),
    Organism(10116, "rat", "Rat", "RAT", 22_000, r"ENSRNO[GPT]\d|RGD:\d"),
    Organism(7955, "zebrafish", "Zebrafish", "DANRE", 26_000, r"ENSDAR[GPT]\d|(ZFIN:)?ZDB-GENE"),
    Organism(7227, "fly", "Fruit fly", "DROME", 14_000, r"(FB:)?FB(GN|PP|TR)\d{7}"),
    Organism(6239, "worm", "C. elegans", "CAEEL", 20_000, r"(WB:)?WBGENE\d"),
    Organism(3702, "arabidopsis", "Arabidopsis", "ARATH", 27_000, r"AT[1-5CM]G\d{5}", has_orthologues=False),
    Organism(9823, "pig", "Pig", "PIG", 21_000, r"ENSSSC[GPT]\d", go="lent"),
    Organism(9913, "cow", "Cow", "BOVIN", 22_000, r"ENSBTA[GPT]\d", go="lent"),
    Organism(9615, "dog", "Dog", "CANLF", 20_000, r"ENSCAF[GPT]\d", go="lent"),
    Organism(9544, "macaque", "Rhesus macaque", "MACMU", 21_000, r"ENSMMU[GPT]\d", go="lent"),
    Organism(9031, "chicken", "Chicken", "CHICK", 17_000, r"ENSGAL[GPT]\d", go="lent"),
    Organism(8364, "frog", "Xenopus tropicalis", "XENTR", 21_000, r"ENSXET[GPT]\d", go="lent"),
    Organism(4896, "pombe", "Fission yeast", "SCHPO", 5000, r"SP[ABC][CP]\w+\.\d", go="lent",
             strains=(284812,), string_taxon=284812),
    Organism(562, "ecoli", "E. coli K-12", "ECOLI", 4000, r"ECK\d{4}$", go="none", has_orthologues=False,
             strains=(83333, 511145, 316407), string_taxon=511145),
)}
"""Where names fit several equally well, as the symbols of mammals do, the earliest is taken."""
# fmt: on
BUNDLED_ORGANISMS = tuple(organism for organism in ORGANISMS.values() if organism.go != "none")
UNLISTED = 1
"""NCBI's root, for a species that has no row here and whose taxon is not stated."""

_SPECIES = {strain: organism.taxon for organism in ORGANISMS.values() for strain in organism.strains}
_LATIN_NAMES = {
    "homo sapiens": 9606, "saccharomyces cerevisiae": 4932, "mus musculus": 10090, "rattus norvegicus": 10116,
    "danio rerio": 7955, "drosophila melanogaster": 7227, "caenorhabditis elegans": 6239,
    "arabidopsis thaliana": 3702, "sus scrofa": 9823, "bos taurus": 9913, "canis lupus": 9615,
    "macaca mulatta": 9544, "gallus gallus": 9031, "xenopus tropicalis": 8364,
    "schizosaccharomyces pombe": 4896, "escherichia coli": 562,
}  # fmt: skip
_MARKS = re.compile(
    r"(?P<stated>[1-9]\d{2,6})\.(?![E][-+]?\d+$)[A-Z]|"
    + "|".join(
        rf"(?P<t{each.taxon}>(\w+\|)*\w+_{each.code}$|{each.own_identifiers})" for each in ORGANISMS.values()
    )
    + rf"|(?P<t{UNLISTED}>ENS[A-Z]{{3}}[GPT]\d{{11}})",
    re.IGNORECASE,
)


def organism_named(name: str | int) -> Organism:
    """By its key, its title or a taxon."""
    wanted = str(name).strip().casefold()
    for organism in ORGANISMS.values():
        if wanted in (organism.key, organism.title.casefold()) or species_of(wanted) == organism.taxon:
            return organism
    keys = ", ".join(organism.key for organism in ORGANISMS.values())
    raise InputError(f"The organism must be one of {keys}, not {name}.")


def species_of(taxon: str | int) -> int | None:
    """The species of a strain, and any other taxon as it is. None for what is no taxon."""
    digits = re.sub(r"\.0+$|[\s,.]", "", str(taxon))  # As a spreadsheet may have written the number.
    return _SPECIES.get(int(digits), int(digits)) if digits.isdecimal() and len(digits) < 10 else None


def species_called(name: str) -> int | None:
    """By a taxon, a Latin name or a common one, as a table's column of organisms has them."""
    words = name.casefold().removeprefix("taxid:").partition("(")[0].replace("_", " ").split()
    common = {organism.key: organism.taxon for organism in ORGANISMS.values()}
    return species_of("".join(words)) or (_LATIN_NAMES | common).get(" ".join(words[:2]))


def taxon_in(names: Sequence[str]) -> int | None:
    """The species that most of the names state, as 9823.ENSSSCP…, ENSMUSG… and P53_HUMAN do."""
    names = names[:: len(names) // 2000 + 1]
    marks = filter(None, map(_MARKS.match, names))
    taxa = Counter(species_of(mark["stated"] or str(mark.lastgroup)[1:]) for mark in marks)
    return next((taxon for taxon, count in taxa.most_common(1) if 2 * count > len(names)), None)
