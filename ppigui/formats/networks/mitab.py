"""PSI-MITAB 2.5 to 2.8, as IntAct, DIP, iRefIndex, MINT and BioGRID write it."""

import re
from collections import defaultdict
from functools import lru_cache

import numpy as np

from ppigui.core.identifiers import UNIPROT_ACCESSION
from ppigui.core.organisms import species_of
from ppigui.formats.networks.batches import Batch
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.edge_types import NOT_PROTEINS, WITH_COMPLEXES
from ppigui.formats.networks.protein_roster import SYMBOL
from ppigui.formats.networks.species import SpeciesSelection
from ppigui.formats.networks.weights import WeightMeaning
from ppigui.formats.text.delimited import Block
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import NO_NAME

_FIRST_TITLES = ("ID(s) interactor A", "ID interactor A", "uidA", "Unique identifier for interactor A")
MITAB_TITLES = {
    "ID(s) interactor A": 0,
    "ID(s) interactor B": 1,
    "Alt. ID(s) interactor A": 2,
    "Alt. ID(s) interactor B": 3,
    "Alias(es) interactor A": 4,
    "Alias(es) interactor B": 5,
    "Taxid interactor A": 9,
    "Taxid interactor B": 10,
    "Type(s) interactor A": 20,
    "Type(s) interactor B": 21,
    "Interaction detection method(s)": 6,
    "Interaction type(s)": 11,
    "Confidence value(s)": 14,
    "Negative": 35,
}
"""Each is found by its title, or else in its standard place."""
_COLUMNS_OF_2_5, _COLUMNS_OF_2_6 = 15, 36
_FIELD = re.compile(r'(?:"?([^:|"(]+)"?:)?("[^"]*"|[^|(]+)(?:\(("[^"]*"|[^|]*)\))?')
"""database:value(description), of which a cell holds several between bars."""
_ACCESSION = re.compile(rf"{UNIPROT_ACCESSION}(-\d+|-PRO_\d+)?")
_NEXT_BEST = ("entrez", "ensembl", "refseq")
_ENSEMBL_GENE = re.compile(r"ENS[A-Z]*G\d")
_OTHER_MOLECULE = re.compile(r"(?i)(^|\|)(chebi|chembl|pubchem|drugbank|rnacentral|mirbase)")
_COMPLEX = re.compile(r"(?i)(^|\|)complex( ?portal)?:")
_PROTEIN_TYPE = re.compile(r"MI:032[679]|^-?$|^(protein|peptide)$")
_UNNAMED_TYPES = {
    "genetic interaction": re.compile(r"MI:(0208|079[4-9]|080[0-2]|093[0-7]|23[6-9]\d|240[0-2])"),
    "functional association": re.compile(r"MI:2286"),
}
_ENTREZ = ("entrez", "geneid", "ncbigene", "locuslink", "label")
_REMEMBERED = 2**15
"""Cells of each kind. IntAct's are long, so that keeping all would take gigabytes."""
_TAXON = re.compile(r"taxid:(-?\d+)")
_SCORE = re.compile(r"(?:miscore:|^(?=\d(?:\.\d+)?(?:\||$)))([\d.]+)")
"""InWeb gives bare numbers, of which the first is its final score."""
_SYMBOL_KINDS = ("gene name", "display_short", "locus name", "orf name")
_BIOGRID = "MI:0463"
_HIDDEN_RNA = (
    "BioGRID's rows in this MITAB do not say whether a partner was a protein or its RNA, so all count. "
    "From BioGRID's TAB 3 files, RNA is left out."
)


def mitab_table(table: Table) -> Table | None:
    if headed := table.headed_by(_FIRST_TITLES):
        return headed
    rows = [row for row in table.rows[:10] if len(row) >= 15]
    return table if any("taxid:" in row[9] + row[10] or "MI:" in row[6] for row in rows) else None


class _Names:
    """One identifier a protein: its UniProt accession if any row gives one."""

    def __init__(self) -> None:
        self.of = lru_cache(_REMEMBERED)(self._choose)
        self._accessions: defaultdict[str, set[str]] = defaultdict(set)

    def _choose(self, identifiers: str, alternatives: str) -> str:
        own, others = _fields(identifiers), _fields(alternatives)
        # HuRI gives a protein that UniProt lacks only its alternatives: transcript, protein and gene.
        own = own or sorted(others, key=lambda field: not _ENSEMBL_GENE.match(field[1]))
        accessions = _accessions(own)[:1] or _accessions(others)
        if len(accessions) == 1:
            for database, value, _ in own + others:
                self._accessions[_name(database, value)].add(accessions[0])
            return accessions[0]
        known = (field for best in _NEXT_BEST for field in own if field[0].startswith(best))
        return _name(*next(known, own[0])[:2]) if own else ""

    def unified(self, names: list[str]) -> list[str]:
        """DIP-328N becomes the accession that another row gave beside it, if there was just one."""
        found = (() if _ACCESSION.fullmatch(name) else self._accessions.get(name, ()) for name in names)
        return [min(given) if len(given) == 1 else name for name, given in zip(names, found, strict=True)]


def read_mitab(table: Table, collector: Collector) -> None:
    wanted = [_place(table, title) for title in MITAB_TITLES]
    names, selection = _Names(), SpeciesSelection(collector)
    remembering = lru_cache(_REMEMBERED)
    symbol, species, kind = remembering(_symbol), remembering(_species), remembering(_kind)
    described, relation = remembering(_described), remembering(_relation)
    collector.table, collector.rename, collector.scores.optional = table, names.unified, True
    collector.scores.given_title, collector.scores.meaning = (
        "MI score",
        WeightMeaning(False, 1, collector.options.cutoff),
    )
    collector.draft.notes.append("Proteins are named by their UniProt accessions where the file gives them.")
    if table.width < _COLUMNS_OF_2_6 and any(_BIOGRID in cell for row in table.rows for cell in row[12:13]):
        collector.draft.warnings.append(_HIDDEN_RNA)
    width = len(table.header) or min(
        (len(row) for row in table.rows if len(row) >= _COLUMNS_OF_2_5), default=0
    )
    for block in table.as_regular().blocks(collector.progress):
        if block.ragged:
            block = Block(block.lines, [_mended(row, width) for row in block.ragged])
        columns = [block.column(place) for place in wanted]
        ids, alternatives, aliases, taxa, molecules = (columns[at : at + 2] for at in range(0, 10, 2))
        methods, relations, scores, negative = columns[10:]
        types = list(map(relation, relations))
        kinds = np.array([list(map(kind, ids[side], molecules[side])) for side in (0, 1)])
        symbols = [list(map(symbol, aliases[side], alternatives[side])) for side in (0, 1)]
        organisms = [list(map(species, cells)) for cells in taxa]
        taxon_cells = [[str(taxon or "") for taxon in side] for side in organisms]
        unwanted = {
            "negative results": np.array([cell.lower() == "true" for cell in negative]),
            WITH_COMPLEXES: (kinds == "complex").any(axis=0),
            NOT_PROTEINS: (kinds == "other").any(axis=0),
        }
        collector.add(
            Batch(
                block.lines,
                list(map(names.of, ids[0], alternatives[0])),
                list(map(names.of, ids[1], alternatives[1])),
                [match[1] if (match := _SCORE.search(cell)) else "" for cell in scores],
                {"Method": list(map(described, methods)), "Type": types},
                {SYMBOL: (symbols[0], symbols[1]), "Taxon": (taxon_cells[0], taxon_cells[1])},
                unwanted | selection.unwanted(*organisms),
                types,
                block,
            )
        )
    selection.report()


def _place(table: Table, title: str) -> int | None:
    found = table.find(title, title.replace("Type(s) interactor", "interactor type"))
    is_standard = MITAB_TITLES[title] < _COLUMNS_OF_2_5 or table.width >= _COLUMNS_OF_2_6 or not table.header
    return MITAB_TITLES[title] if found is None and is_standard else found


def _mended(row: list[str], width: int) -> list[str]:
    """A tab between quotes, as in comment:"a<tab>b", parts no cells."""
    if len(row) <= width:
        return row
    cells: list[str] = []
    spare = len(row) - width
    for cell in row:
        if spare and cells and cells[-1].replace('\\"', "").count('"') % 2:
            cells[-1], spare = f"{cells[-1]} {cell}", spare - 1
        else:
            cells.append(cell)
    return cells


def _name(database: str, value: str) -> str:
    """A bare number is Entrez's. Another database's keeps its prefix, as in biogrid:7157."""
    return (
        f"{database}:{value}" if value.isdigit() and database and not database.startswith(_ENTREZ) else value
    )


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


def _species(cell: str) -> int | None:
    return species_of(match[1]) if (match := _TAXON.search(cell)) else None


def _relation(cell: str) -> str:
    """The type in words, even where the file gives only its code."""
    fields = _fields(cell)
    coded = {
        value: name for _, value, _ in fields for name, codes in _UNNAMED_TYPES.items() if codes.match(value)
    }
    return "|".join(dict.fromkeys(about or coded.get(value, value) for _, value, about in fields))


def _described(cell: str) -> str:
    return "|".join(dict.fromkeys(about or value for _, value, about in _fields(cell)))
