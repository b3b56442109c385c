"""BioGRID's TAB 2 and TAB 3 files, in which a row is one piece of evidence."""

from collections import Counter
from dataclasses import replace
from functools import cache

from ppigui.core.organisms import YEAST, species_of
from ppigui.formats.identifiers.gene_columns import chosen_column
from ppigui.formats.networks.batches import Batch
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.edge_types import joined_types
from ppigui.formats.networks.protein_roster import SYMBOL
from ppigui.formats.networks.species import SpeciesSelection
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import NO_NAME

_TYPES = ("Experimental System Type", "Experimental System")
_PAIRED = ("Entrez Gene", "BioGRID ID", "Systematic Name", "Official Symbol", "Synonyms")
_TITLES = (
    "BioGRID Interaction ID",
    *(f"{title} Interactor {side}" for title in _PAIRED for side in "AB"),
    *("Experimental System", "Experimental System Type", "Author", "Publication Source"),
    *("Organism Interactor A", "Organism Interactor B", "Throughput", "Score"),
)
_EDGE_COLUMNS = ("Experimental System", "Throughput", "Publication Source", "Pubmed ID")


def biogrid_table(table: Table) -> Table | None:
    """Rows that grep or BioGRID's service gave have no header."""
    if table.width >= 24 and all(row[12:13] in (["physical"], ["genetic"]) for row in table.rows):
        return replace(table, header=_TITLES)
    return table.headed_by("Official Symbol Interactor A", "Official Symbol Interactor B")


def read_biogrid(table: Table, collector: Collector) -> None:
    def sides(*titles: str) -> list[int | None]:
        return [table.find(*(f"{title} Interactor {side}" for title in titles)) for side in "AB"]

    others = {title: place for title in _EDGE_COLUMNS if (place := table.find(title)) is not None}
    wanted = [
        sides("Official Symbol"),
        sides("Systematic Name"),
        sides("Entrez Gene"),
        sides("Organism ID", "Organism"),
    ]
    kinds = [place for title in _TYPES if (place := table.find(title)) is not None]
    # Only when asked: each study in BioGRID scores on a scale of its own.
    weight = (
        None if collector.options.ignores_weights else chosen_column(table, collector.options.weight_column)
    )
    if weight is not None:
        collector.scores.given_title = table.header[weight]
        collector.scores.whole = lambda: table.whole_column(weight, collector.progress)
    selection, protein, species = SpeciesSelection(collector), cache(_protein), cache(species_of)
    collector.table, collector.rename = table, _without_needless_marks
    collector.draft.notes.append(
        "Proteins are named by their official symbols, or in yeast by their systematic names."
    )
    for block in table.as_regular().blocks(collector.progress):
        symbols, systematic, genes, taxa = ([block.column(place) for place in pair] for pair in wanted)
        first, second = (list(map(protein, symbols[s], systematic[s], genes[s], taxa[s])) for s in (0, 1))
        collector.add(
            Batch(
                block.lines,
                first,
                second,
                None if weight is None else block.cells(weight),
                {title: block.cells(place) for title, place in others.items()},
                {
                    SYMBOL: (symbols[0], symbols[1]),
                    "Entrez": (genes[0], genes[1]),
                    "Taxon": (taxa[0], taxa[1]),
                },
                selection.unwanted(list(map(species, taxa[0])), list(map(species, taxa[1]))),
                joined_types([block.cells(place) for place in kinds]),
                block,
            )
        )
    selection.report()


def _protein(symbol: str, systematic: str, gene: str, taxon: str) -> str:
    """The name with a mark that keeps two genes of one symbol apart."""
    by_orf = systematic not in NO_NAME and (species_of(taxon) == YEAST.taxon or symbol in NO_NAME)
    name = systematic if by_orf else symbol
    return "" if name in NO_NAME else f"{name} [{taxon if gene in NO_NAME else gene}]"


def _without_needless_marks(names: list[str]) -> list[str]:
    plain = [name.rpartition(" [")[0] for name in names]
    counts = Counter(plain)
    return [short if counts[short] == 1 else name for name, short in zip(names, plain, strict=True)]
