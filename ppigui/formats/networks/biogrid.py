"""BioGRID's TAB 2 and TAB 3 files, in which a row is one piece of evidence."""

from collections import Counter
from functools import cache

from ppigui.formats.networks.collecting import SYMBOL, Batch, Collector
from ppigui.formats.networks.species import YEAST, Selection, species_of
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import NO_NAME

_EDGE_COLUMNS = ("Experimental System", "Throughput", "Publication Source", "Pubmed ID")


def biogrid_table(table: Table) -> Table | None:
    return table.headed_by("Official Symbol Interactor A", "Official Symbol Interactor B")


def read_biogrid(table: Table, collector: Collector) -> None:
    def sides(*titles: str) -> list[int | None]:
        return [table.find(*(f"{title} Interactor {side}" for title in titles)) for side in "AB"]

    others = {title: place for title in _EDGE_COLUMNS if (place := table.find(title)) is not None}
    wanted = [*sides("Official Symbol"), *sides("Systematic Name"), *sides("Entrez Gene")]
    wanted += [*sides("Organism ID", "Organism"), table.find("Experimental System Type")]
    wanted += [table.column(str(collector.options.weight_column))] if _is_weighted(collector) else [None]
    selection, protein, species = Selection(collector), cache(_protein), cache(species_of)
    collector.rename = _without_needless_marks
    collector.notes.append(
        "Proteins are named by their official symbols, or in yeast by their systematic names."
    )
    for lines, columns in table.as_regular().chunks([*wanted, *others.values()], collector.progress):
        symbols, systematic, genes, taxa = (columns[start : start + 2] for start in (0, 2, 4, 6))
        kinds, weights, *cells = columns[8:]
        first, second = (list(map(protein, symbols[s], systematic[s], genes[s], taxa[s])) for s in (0, 1))
        genetic = [kind.lower() == "genetic" for kind in kinds]
        collector.add(
            Batch(
                lines,
                first,
                second,
                weights if _is_weighted(collector) else None,
                dict(zip(others, cells, strict=True)),
                {
                    SYMBOL: (symbols[0], symbols[1]),
                    "Entrez": (genes[0], genes[1]),
                    "Taxon": (taxa[0], taxa[1]),
                },
                selection.unwanted(genetic, list(map(species, taxa[0])), list(map(species, taxa[1]))),
            )
        )
    selection.report()


def _is_weighted(collector: Collector) -> bool:
    """Only when asked: each study in BioGRID scores on a scale of its own."""
    return collector.options.weight_column is not None and not collector.options.ignores_weights


def _protein(symbol: str, systematic: str, gene: str, taxon: str) -> str:
    """The name with a mark that keeps two genes of one symbol apart."""
    by_orf = systematic not in NO_NAME and (species_of(taxon) == YEAST or symbol in NO_NAME)
    name = systematic if by_orf else symbol
    return "" if name in NO_NAME else f"{name} [{taxon if gene in NO_NAME else gene}]"


def _without_needless_marks(names: list[str]) -> list[str]:
    plain = [name.rpartition(" [")[0] for name in names]
    counts = Counter(plain)
    return [short if counts[short] == 1 else name for name, short in zip(names, plain, strict=True)]
