"""The flags that choose disease genes, and the lists that they give."""

from argparse import ArgumentParser, Namespace
from dataclasses import fields, replace
from itertools import chain
from pathlib import Path

from ppigui.core.errors import InputError
from ppigui.core.evidence import MOST_UNCUT, DiseaseCatalogue, GeneList
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.disease.gene_tables import NO_COLUMN, GeneOptions
from ppigui.formats.disease.genes import read_genes
from ppigui.sources.diseases import known_diseases


def add_gene_list_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("disease genes (by default the bundled and fetched ones)").add_argument
    add("--genes", type=Path, action="append", default=[], metavar="FILE", help="a list, table or export")
    add("--disease", metavar="NAME", action="append", default=[], help="a name, words of one, or a code")
    add("--min-score", type=float, metavar="SCORE", help="leave out genes with a lower score")
    add("--top-genes", type=int, metavar="N", help="keep each list's N best genes, and any tied with them")
    add("--gene-column", metavar="COLUMN", help="by title, or number from 1")
    add("--disease-column", metavar="COLUMN", help=f"or {NO_COLUMN}, to take all the genes as one list")
    add("--score-column", metavar="COLUMN", help=f"or {NO_COLUMN}")


def chosen_diseases(
    arguments: Namespace, progress: Progress, index: ProteinIndex | None = None
) -> tuple[tuple[GeneList, ...], list[str]]:
    """The lists, and notes on how they were read."""
    wanted, chosen, notes = arguments.disease, list[GeneList](), list[str]()
    if not arguments.genes and not wanted:
        raise InputError("Give disease genes with --genes FILE, or a bundled disease with --disease NAME.")
    catalogues = {path: _read(path, arguments, index, notes, progress) for path in arguments.genes}
    if not catalogues:
        chosen = [genes for name in wanted for genes in _known_lists(name, arguments)]
        wanted = []
    named = {path: catalogue for path, catalogue in catalogues.items() if not catalogue.is_plain_list}
    if wanted and not named:
        raise InputError(
            "No column of diseases was found in it, so --disease cannot pick from it. "
            "Name the column with --disease-column, or leave out --disease to take all its genes.",
            arguments.genes[0],
        )
    for name in wanted:
        if not any(catalogue.matching(name) for catalogue in named.values()):
            path, catalogue = next(iter(named.items()))
            raise InputError(
                f"No disease is called “{name}”. There are {_examples(catalogue)} and so on.", path
            )
    for path, catalogue in catalogues.items():
        if len(catalogue) > 1 and not wanted:
            raise InputError(
                f"Pick one of its {len(catalogue):,} diseases with --disease: {_examples(catalogue)}… "
                f"Or take all its genes with --disease-column {NO_COLUMN}.",
                path,
            )
        if wanted and catalogue.is_plain_list:
            notes.append(f"{catalogue.source} has no column of diseases, so all its genes are taken.")
        found = (catalogue.called(name) or catalogue.matching(name) for name in wanted)
        places = dict.fromkeys(chain.from_iterable(found)) if wanted and path in named else [0]
        chosen += [
            _cut(catalogue.gene_list(place, arguments.min_score), arguments.top_genes) for place in places
        ]
    if (arguments.min_score, arguments.top_genes) != (None, None) and all(
        each.scores is None for each in chosen
    ):
        flag = "--top-genes" if arguments.min_score is None else "--min-score"
        raise InputError(f"{flag} is given, but the genes have no scores. Name them with --score-column.")
    notes += [
        f"{each.disease} has {len(each.genes):,} genes and no scores, so all count alike. "
        "To keep the best, give --score-column and --top-genes."
        for each in chosen
        if each.scores is None and len(each.genes) > MOST_UNCUT
    ]
    return tuple(chosen), notes


def _known_lists(name: str, arguments: Namespace) -> list[GeneList]:
    """A whole name or code outranks its words, and the bundled diseases outrank the fetched ones."""
    catalogues = known_diseases()[::-1]
    for find in (DiseaseCatalogue.called, DiseaseCatalogue.matching):
        for catalogue in catalogues:
            if places := find(catalogue, name):
                lists = (catalogue.gene_list(place, arguments.min_score) for place in places)
                return [_cut(genes, arguments.top_genes) for genes in lists]
    more = " `ppigui get human` fetches the common diseases." * (len(catalogues) == 1)
    raise InputError(f"No disease is called “{name}”. There are {_examples(catalogues[0])} and so on.{more}")


def _read(
    path: Path, arguments: Namespace, index: ProteinIndex | None, notes: list[str], progress: Progress
) -> DiseaseCatalogue:
    options = GeneOptions(**{each.name: getattr(arguments, each.name) for each in fields(GeneOptions)})
    catalogue, account = read_genes(path, index, options, progress=progress)
    notes += account.lines()
    return catalogue


def _cut(genes: GeneList, top: int | None) -> GeneList:
    if top is not None and top < 1:
        raise InputError(f"--top-genes must be 1 or more, not {top}.")
    if top and genes.scores is not None:
        least = genes.score_of_best(top)
        genes = replace(genes, cutoff=least if genes.cutoff is None else max(least, genes.cutoff))
    if genes.needs_cutoff:
        raise InputError(
            f"{genes.disease} has {len(genes.genes):,} scored genes in {genes.source}, and most are "
            "barely tied to it. Keep the best with --top-genes or --min-score: the best 200 score "
            f"{genes.score_of_best(200):.4g} or more."
        )
    return genes


def _examples(catalogue: DiseaseCatalogue) -> str:
    return ", ".join(f"“{catalogue.names[disease]}”" for disease in catalogue.matching("")[:2])
