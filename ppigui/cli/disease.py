"""`ppigui disease`: the disease gene and central gene table."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from ppigui.analysis.reference import import_complexes, stand_in_network
from ppigui.cli.common import (
    add_go_flags,
    add_network,
    add_output,
    dataset_from,
    knowledge_from,
    put_table,
    tell,
)
from ppigui.cli.complex_flags import add_complex_flags, complex_options
from ppigui.core.complexes import Complexes, ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.evidence import LOWEST_CHANNEL_SCORE, DiseaseCatalogue, GeneList
from ppigui.core.progress import Progress
from ppigui.core.protein_index import no_overlap
from ppigui.core.words import counted
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.disease.genes import read_genes
from ppigui.formats.text.table_writer import write_workbook
from ppigui.project.dataset import Dataset
from ppigui.project.disease import (
    NETWORK_KINDS,
    DiseaseStudy,
    evidence_at,
    named_tables,
    pathways_at,
    study_tables,
)
from ppigui.sources.diseases import bundled_diseases
from ppigui.workflows.loading import new_dataset

_TABLES = ("associations", "pathways", "complexes", "genes")
_NAMED = 10


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    files: dict[str, Any] = {"type": Path, "action": "append", "default": []}
    add("complexes", type=Path, metavar="COMPLEXES", help="a file of complexes, as `ppigui predict` writes")
    add("--genes", metavar="FILE", help="disease genes (by default the bundled rare diseases)", **files)
    add("--disease", metavar="NAME", action="append", default=[], help="a name, words of one, or a code")
    add("--min-score", type=float, metavar="SCORE", help="leave out genes with a lower score")
    add("--evidence", metavar="FILE", help="from GeneMANIA or STRING, or gene, gene, kind", **files)
    add("--pathways", metavar="GMT", help="pathways, such as Reactome's", **files)
    add(
        "--threshold", type=float, default=DiseaseStudy.threshold, help="for STRING's channels (default: 0.4)"
    )
    add("--network-kind", choices=NETWORK_KINDS, default="auto", help="what the network's edges count as")
    add("--table", choices=_TABLES, help="the table to give (default: associations; for .xlsx, all)")
    add_output(parser)
    add_network(parser, optional=True)
    add_complex_flags(parser, "complexes")
    add_go_flags(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    if not LOWEST_CHANNEL_SCORE <= arguments.threshold <= 1:
        raise InputError(
            f"--threshold must be from {LOWEST_CHANNEL_SCORE} to 1, not {arguments.threshold:g}."
        )
    study = DiseaseStudy(
        diseases=_diseases(arguments, progress),
        threshold=arguments.threshold,
        network_kind=arguments.network_kind if arguments.network else "none",
    )
    dataset, complexes = _complexes(arguments, progress)
    read = [evidence_at(path, dataset.index, progress) for path in arguments.evidence]
    pathways = [pathways_at(path, dataset.index, progress)[0] for path in arguments.pathways]
    study = replace(study, evidence=tuple(evidence for evidence, _ in read), pathways=tuple(pathways))
    tables = study_tables(
        study, dataset, complexes.members, complexes.names or [""] * len(complexes), progress
    )
    if len(tables.genes.names) > _NAMED and not tables.genes.marked.any():
        raise no_overlap("disease genes", tables.genes.names, dataset.network.proteins)

    sheets = named_tables(tables, progress)
    output = arguments.output
    if output and output.suffix.lower() == ".xlsx" and not arguments.table:
        write_workbook(sheets, output)
    else:
        put_table(sheets[(arguments.table or _TABLES[0]).capitalize()], output)
    tell(
        *(
            f"{each.disease}: {counted(int(each.kept.sum()), 'gene')}, from {each.source}"
            for each in study.diseases
        )
    )
    tell(*chain.from_iterable(account.lines() for _, account in read), *complexes.notes)
    tell(tables.summary, *tables.notes)
    genes = tables.gene_sheet.columns
    for state in ("In no complex", "Not in the network"):
        if names := genes["Gene"][genes["Found"] == state].tolist():
            more = " and more (see --table genes)" if len(names) > _NAMED else ""
            tell(f"{state}: {', '.join(names[:_NAMED])}{more}")


def _diseases(arguments: Namespace, progress: Progress) -> tuple[GeneList, ...]:
    if not arguments.genes and not arguments.disease:
        raise InputError("Give disease genes with --genes FILE, or a bundled disease with --disease NAME.")
    chosen: list[GeneList] = []
    unmatched = dict.fromkeys(arguments.disease)
    for path in arguments.genes or [None]:
        catalogue, account = read_genes(path, progress=progress) if path else (bundled_diseases(), None)
        if account and arguments.min_score is not None and account.count("noted"):
            tell(*account.lines())
        if len(catalogue) > 1 and not arguments.disease:
            raise InputError(
                f"Pick one of its {len(catalogue):,} diseases with --disease: {_examples(catalogue)}…",
                path,
            )
        found = {name: catalogue.called(name) or catalogue.matching(name) for name in arguments.disease}
        unmatched = {name: None for name in unmatched if not found[name] and not catalogue.is_plain_list}
        places = (
            [0]
            if catalogue.is_plain_list or not found
            else dict.fromkeys(chain.from_iterable(found.values()))
        )
        chosen += [catalogue.gene_list(place, arguments.min_score) for place in places]
    if unmatched:
        raise InputError(
            f"No disease is called “{next(iter(unmatched))}”. There are {_examples(catalogue)} and so on.",
            path,
        )
    if arguments.min_score is not None and all(each.scores is None for each in chosen):
        raise InputError("--min-score is given, but the genes have no scores.")
    return tuple(chosen)


def _examples(catalogue: DiseaseCatalogue) -> str:
    return ", ".join(f"“{catalogue.names[disease]}”" for disease in catalogue.matching("")[:2])


def _complexes(arguments: Namespace, progress: Progress) -> tuple[Dataset, Complexes]:
    dataset = dataset_from(arguments, progress) if arguments.network else None
    index, options = dataset.index if dataset else None, complex_options(arguments, "complexes")
    sets, account = read_complexes(arguments.complexes, index, options, progress=progress)
    if dataset is None:
        # All known genes stand in for the network, so that enrichment and GO stand-ins make sense.
        knowledge = knowledge_from(arguments, progress)
        context = knowledge.context(stand_in_network(sets), progress)
        symbols = np.delete(
            np.array(context.index.identifiers.symbols, object), context.index.gene_sets.indices
        )
        network = stand_in_network(ProteinSets((*sets.members, tuple(filter(None, symbols))), ()))
        knowledge = replace(knowledge, organism=context.organism or "other")
        dataset = new_dataset(network, account, progress, knowledge)
    return dataset, import_complexes(sets, dataset.network, dataset.index, min_size=2)
