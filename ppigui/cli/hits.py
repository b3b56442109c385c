"""`ppigui hits`: the complexes behind a list of hits or a table of fold changes."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ppigui.cli import findings
from ppigui.cli.common import add_go_flags, add_method_flags, knowledge_from, parameters_from
from ppigui.core.experiment import Experiment
from ppigui.core.progress import Progress
from ppigui.formats.hits import read_hits
from ppigui.workflows.experiments.hits import study_hits
from ppigui.workflows.experiments.matched_hits import hits_dataset
from ppigui.workflows.experiments.studies import hits_with_predictions
from ppigui.workflows.loading import open_dataset


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help="a list of genes or proteins, with values or without")
    add("--name-column", metavar="COLUMN", help="by title or number (default: the one with most known genes)")
    add("--value", action="append", metavar="COLUMN", help="a column to rank (default: the fold changes)")
    add("--filter", action="append", metavar="RULE", help='the rows that are hits, such as "padj<0.05"')
    add("--list", action="store_true", help="take every row as a hit, whatever its values")
    findings.add_background(parser)
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--network", type=Path, metavar="NETWORK", help="to predict complexes in (default: the bundled one)")
    add("--known-only", action="store_true", help="predict no complexes")
    findings.add_findings_flags(parser, ("heat-map", "subunits", "ranking"))
    add_method_flags(parser, words)
    add_go_flags(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    parameters, knowledge = parameters_from(arguments), knowledge_from(arguments, progress)
    table, account = read_hits(
        arguments.table, sheet=arguments.sheet, name_column=arguments.name_column, progress=progress
    )
    if arguments.network:
        dataset = open_dataset(arguments.network, progress, knowledge=knowledge)
    else:
        dataset = hits_dataset(table, account, knowledge, progress)
    experiment = Experiment(
        hits=table,
        values=tuple(arguments.value) if arguments.value else () if arguments.list else None,
        filters=arguments.filter and tuple(arguments.filter),
        background=findings.background_from(arguments, progress),
    )
    dataset = replace(findings.with_given_known(dataset, arguments, progress), experiment=experiment)
    if arguments.known_only:
        found = study_hits(dataset, None, progress)
    else:
        found = hits_with_predictions(dataset, arguments.method, parameters, progress)
    findings.put_findings(found, arguments, progress)
