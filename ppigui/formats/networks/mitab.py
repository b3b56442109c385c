"""PSI-MITAB 2.5 to 2.8, as IntAct, DIP, iRefIndex, MINT and BioGRID write it."""

import re
from collections import defaultdict
from functools import cache

import numpy as np

from ppigui.core.identifiers import UNIPROT_ACCESSION
from ppigui.formats.networks.collecting import SYMBOL, Batch, Collector
from ppigui.formats.networks.species import Selection, species_of
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import NO_NAME

_FIRST_TITLES = ("ID(s) interactor A", "ID interactor A", "uidA", "Unique identifier for interactor A")
_COLUMNS = {
    "ID(s) interactor A": 0,
    "ID(s) interactor B": 1,
    "Alt. ID(s) interactor A": 2,
    "Alt. ID(s) interactor B": 3,
    "Alias(es) interactor A": 4,
    "Alias(es) interactor B": 5,
    "Interaction detection method(s)": 6,
    "Taxid interactor A": 9,
    "Taxid interactor B": 10,
    "Interaction type(s)": 11,
    "Confidence value(s)": 14,
}
"""Each is found by its title, or else in its standard place."""
_FIELD = re.compile(r'(?:"?([^:|"(]+)"?:)?("[^"]*"|[^|(]+)(?:\(("[^"]*"|[^|]*)\))?')
"""database:value(description), of which a cell holds several between bars."""
_ACCESSION = re.compile(rf"{UNIPROT_ACCESSION}(-\d+|-PRO_\d+)?")
_NEXT_BEST = ("entrez", "ensembl", "refseq")
_OTHER_MOLECULE = re.compile(r"(?i)(^|\|)(chebi|chembl|pubchem|drugbank|rnacentral|mirbase)")
_COMPLEX = re.compile(r"(?i)(^|\|)complex( ?portal)?:")
_PROTEIN_TYPE = re.compile(r"MI:032[679]|^-?$|^(protein|peptide)$")
_GENETIC = re.compile(r"(?i)genetic|synthetic|suppress|phenotyp|epistasis|MI:0208")
_PHYSICAL = re.compile(r"(?i)physical|direct interaction|association|colocali")
_TAXON = re.compile(r"taxid:(-?\d+)")
_SCORE = re.compile(r"miscore:([\d.]+)")
_SYMBOL_KINDS = ("gene name", "display_short", "locus name", "orf name")


def mitab_table(table: Table) -> Table | None:
    if headed := table.headed_by(_FIRST_TITLES):
        return headed
    rows = [row for row in table.rows[:10] if len(row) >= 15]
    return table if any("taxid:" in row[9] + row[10] or "MI:" in row[6] for row in rows) else None


class _Names:
    """One identifier a protein: its UniProt accession if any row gives one."""

    def __init__(self) -> None:
        self.of = cache(self._choose)
        self._accessions: defaultdict[str, set[str]] = defaultdict(set)

    def _choose(self, identifiers: str, alternatives: str) -> str:
        own, others = _fields(identifiers), _fields(alternatives)
        accessions = _accessions(own)[:1] or (_accessions(others) if own else [])
        if len(accessions) == 1:
            for _, value, _ in own + others:
                self._accessions[value].add(accessions[0])
            return accessions[0]
        known = (value for best in _NEXT_BEST for database, value, _ in own if database.startswith(best))
        return next(known, own[0][1] if own else "")

    def unified(self, names: list[str]) -> list[str]:
        """DIP-328N becomes the accession that another row gave beside it, if there was just one."""
        found = (() if _ACCESSION.fullmatch(name) else self._accessions.get(name, ()) for name in names)
        return [min(given) if len(given) == 1 else name for name, given in zip(names, found, strict=True)]


def read_mitab(table: Table, collector: Collector) -> None:
    types = [table.find(f"Type(s) interactor {side}", f"interactor type {side}") for side in "AB"]
    standard = table.width >= 36 or not table.header
    wanted = [place if (found := table.find(title)) is None else found for title, place in _COLUMNS.items()]
    columns_read = [
        *wanted,
        *((20, 21) if standard and None in types else types),
        table.find("Negative") or (35 if standard else None),
    ]
    names, selection = _Names(), Selection(collector)
    symbol, species, kind = cache(_symbol), cache(_species), cache(_kind)
    is_genetic, described = cache(_is_genetic), cache(_described)
    collector.rename, collector.weights_optional, collector.scale = names.unified, True, 1
    collector.notes.append("Proteins are named by their UniProt accessions where the file gives them.")
    for lines, columns in table.as_regular().chunks(columns_read, collector.progress):
        ids, alternatives, aliases, taxa, molecules = (
            columns[start : start + 2] for start in (0, 2, 4, 7, 11)
        )
        methods, relations, scores, negative = (columns[place] for place in (6, 9, 10, 13))
        kinds = np.array([list(map(kind, ids[side], molecules[side])) for side in (0, 1)])
        symbols = [list(map(symbol, aliases[side], alternatives[side])) for side in (0, 1)]
        organisms = [list(map(species, cells)) for cells in taxa]
        unwanted = {
            "negative results": np.array([cell.lower() == "true" for cell in negative]),
            "rows that join a protein to a complex, not to a protein": (kinds == "complex").any(axis=0),
            "interactions with molecules that are not proteins": (kinds == "other").any(axis=0),
        }
        collector.add(
            Batch(
                lines,
                list(map(names.of, ids[0], alternatives[0])),
                list(map(names.of, ids[1], alternatives[1])),
                [match[1] if (match := _SCORE.search(cell)) else "" for cell in scores],
                {"Method": list(map(described, methods)), "Type": list(map(described, relations))},
                {SYMBOL: (symbols[0], symbols[1]), "Taxon": (organisms[0], organisms[1])},
                unwanted | selection.unwanted(list(map(is_genetic, relations)), *organisms),
            )
        )
    selection.report()


def _fields(cell: str) -> list[tuple[str, str, str]]:
    found = [[part.strip(' "') for part in parts] for parts in _FIELD.findall(cell)]
    return [(database.lower(), value, about) for database, value, about in found if value not in NO_NAME]


def _accessions(fields: list[tuple[str, str, str]]) -> list[str]:
    named = (value for database, value, _ in fields if "prot" in database and "trembl" not in database)
    return list(dict.fromkeys(filter(_ACCESSION.fullmatch, named)))


def _symbol(aliases: str, alternatives: str) -> str:
    fields = _fields(f"{aliases}|{alternatives}")
    by_kind = {about: value for _, value, about in reversed(fields)}
    # iRefIndex and BioGRID give the symbol first under these databases, with no description.
    plain = [
        v for d, v, about in fields if d.startswith(("hgnc", "entrez")) and not about and not v.isdigit()
    ]
    return by_kind.get("gene name") or next(
        iter(plain + [by_kind[k] for k in _SYMBOL_KINDS if k in by_kind]), ""
    )


def _kind(identifiers: str, molecule: str) -> str:
    if _COMPLEX.search(identifiers):
        return "complex"
    return "other" if _OTHER_MOLECULE.search(identifiers) or not _PROTEIN_TYPE.search(molecule) else "protein"


def _species(cell: str) -> str:
    return species_of(match[1]) if (match := _TAXON.search(cell)) else ""


def _is_genetic(relations: str) -> bool:
    return bool(_GENETIC.search(relations)) and not _PHYSICAL.search(relations)


def _described(cell: str) -> str:
    return "|".join(dict.fromkeys(about or value for _, value, about in _fields(cell)))
