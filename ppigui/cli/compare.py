"""`ppigui compare`: what became of each complex between two conditions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ppigui.cli import findings
from ppigui.cli.common import add_go_flags, add_method_flags, knowledge_from, parameters_from, tell
from ppigui.cli.reading import add_reading_flags, reading_options
from ppigui.core.progress import Progress
from ppigui.workflows.experiments.studies import compare_networks
from ppigui.workflows.loading import open_dataset


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("networks", type=Path, nargs=2, metavar="NETWORK", help="before, and after")
    findings.add_findings_flags(parser)
    add_reading_flags(parser)
    add_method_flags(parser, words)
    add_go_flags(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    parameters, knowledge = parameters_from(arguments), knowledge_from(arguments, progress)
    datasets = [
        open_dataset(path, progress, reading_options(arguments), knowledge) for path in arguments.networks
    ]
    tell(*(warning for each in datasets for warning in each.account.warnings))
    first, second = (findings.with_given_known(each, arguments, progress) for each in datasets)
    found = compare_networks(first, second, arguments.method, parameters, progress)
    findings.put_findings(found, arguments, progress)
