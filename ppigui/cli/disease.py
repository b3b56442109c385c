"""`ppigui disease`: the disease gene and central gene table."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from ppigui.analysis.disease.genes import DiseaseGenes
from ppigui.analysis.disease.tables import DiseaseTables, Found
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
from ppigui.cli.disease_genes import add_gene_list_flags, chosen_diseases
from ppigui.core.complexes import Complexes, ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.evidence import LOWEST_CHANNEL_SCORE, EvidenceKind
from ppigui.core.progress import Progress
from ppigui.core.protein_index import no_overlap
from ppigui.core.words import counted
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.text.table_writer import write_workbook
from ppigui.project.dataset import Dataset
from ppigui.project.disease import TABLE_NAMES, exported_table, study_tables
from ppigui.project.disease_study import NETWORK_KINDS, DiseaseStudy
from ppigui.workflows.disease_files import evidence_at, pathways_at
from ppigui.workflows.loading import new_dataset

_NAMED = 10


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    files: dict[str, Any] = {"type": Path, "action": "append", "default": []}
    add("complexes", type=Path, metavar="COMPLEXES", help="a file of complexes, as `ppigui predict` writes")
    add_gene_list_flags(parser)
    add("--evidence", metavar="FILE", help="from GeneMANIA or STRING, or gene, gene, kind", **files)
    add("--pathways", metavar="GMT", help="pathways, such as Reactome's", **files)
    add(
        "--threshold", type=float, default=DiseaseStudy.threshold, help="for STRING's channels (default: 0.4)"
    )
    add("--network-kind", choices=NETWORK_KINDS, default="auto", help="what the network's edges count as")
    add("--table", choices=TABLE_NAMES, help="the table to give (default: associations; for .xlsx, all)")
    add("--no-built-in", action="store_true", help="use only your own evidence and pathways")
    add("--whole-network", action="store_true", help="take candidates from outside the complexes too")
    add_output(parser)
    add_network(parser, optional=True)
    add_complex_flags(parser, "complexes")
    add_go_flags(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    if not LOWEST_CHANNEL_SCORE <= arguments.threshold <= 1:
        raise InputError(
            f"--threshold must be from {LOWEST_CHANNEL_SCORE} to 1, not {arguments.threshold:g}."
        )
    dataset, complexes = _complexes(arguments, progress)
    diseases, notes = chosen_diseases(arguments, progress, dataset.index)
    study = DiseaseStudy(
        diseases=diseases,
        threshold=arguments.threshold,
        network_kind=arguments.network_kind if arguments.network else "none",
        built_in=not arguments.no_built_in,
    )
    read = [evidence_at(path, dataset.index, progress) for path in arguments.evidence]
    pathways = [pathways_at(path, dataset.index, progress)[0] for path in arguments.pathways]
    study = replace(study, evidence=tuple(evidence for evidence, _ in read), pathways=tuple(pathways))
    tables = study_tables(
        study, dataset, complexes.members, complexes.names or [""] * len(complexes), progress
    )
    if _are_foreign(tables.genes, dataset):
        raise no_overlap("disease genes", tables.genes.names, dataset.network.proteins)

    output = arguments.output
    is_book = output and output.suffix.lower() == ".xlsx" and not arguments.table
    names = TABLE_NAMES if is_book else [arguments.table or TABLE_NAMES[0]]
    sheets = {
        name.capitalize(): exported_table(tables, name, progress, outsiders=arguments.whole_network)
        for name in names
    }
    if is_book:
        write_workbook(sheets, output)
    else:
        put_table(sheets[names[0].capitalize()], output)
    tell(
        *notes,
        *(
            f"{each.disease}: {counted(int(each.kept.sum()), 'gene')}, from {each.source}"
            for each in study.diseases
        ),
    )
    tell(*chain.from_iterable(account.lines() for _, account in read), *complexes.notes)
    tell(tables.summary, *tables.notes)
    if "associations" in names:
        _tell_of_sources(tables, dataset.context.organism if study.built_in else None)
    if "candidates" in names:
        tell(tables.candidates.recovery(progress).in_words(arguments.whole_network))
    genes = tables.gene_sheet.columns
    for state in (Found.ALONE, Found.NOWHERE):
        if left := genes["Gene"][genes["Found"] == state.value].tolist():
            more = " and more (see --table genes)" if len(left) > _NAMED else ""
            tell(f"{state}: {', '.join(left[:_NAMED])}{more}")


def _are_foreign(genes: DiseaseGenes, dataset: Dataset) -> bool:
    """Whether none is in the network for being of other names or another organism, and not by chance."""
    if len(genes.names) <= _NAMED or genes.marked.any():
        return False
    is_known = dataset.index.identifiers.places(genes.names, any_case=False) >= 0
    return dataset.context.mapped < 0.5 or not (genes.are_lent or is_known.mean() >= 0.5)


def _tell_of_sources(tables: DiseaseTables, organism: str | None) -> None:
    if covered := [tables.links.caption(kind) for kind in EvidenceKind if kind not in tables.unchecked_kinds]:
        tell(f"Checked: {', '.join(covered)}.")
    if tables.unchecked_kinds:
        fetch = f"`ppigui get {organism}` fetches STRING's channels, or give" if organism else "Give"
        tell(f"{tables.unchecked_in_words} {fetch if tables.lacks_channels else 'Give'} --evidence.")


def _complexes(arguments: Namespace, progress: Progress) -> tuple[Dataset, Complexes]:
    dataset = dataset_from(arguments, progress) if arguments.network else None
    index, options = dataset.index if dataset else None, complex_options(arguments, "complexes")
    sets, account = read_complexes(arguments.complexes, index, options, progress=progress)
    if dataset is None:
        # All known genes stand in for the network, so that enrichment makes sense.
        knowledge = knowledge_from(arguments, progress)
        context = knowledge.context(stand_in_network(sets), progress)
        symbols = np.delete(
            np.array(context.index.identifiers.symbols, object), context.index.gene_sets.indices
        )
        network = stand_in_network(ProteinSets((*sets.members, tuple(filter(None, symbols))), ()))
        knowledge = replace(knowledge, organism=context.organism or "other")
        dataset = new_dataset(network, account, progress, knowledge)
    return dataset, import_complexes(sets, dataset.network, dataset.index, min_size=2)
