"""`ppigui info`: the import account."""

import json
from argparse import ArgumentParser, Namespace

from ppigui.cli.common import add_go_flags, add_network, knowledge_from
from ppigui.cli.reading import reading_options
from ppigui.core.progress import Progress
from ppigui.workflows.loading import open_dataset


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add_network(parser)
    add_go_flags(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(arguments: Namespace, progress: Progress) -> None:
    knowledge = knowledge_from(arguments, progress)
    dataset = open_dataset(arguments.network, progress, reading_options(arguments), knowledge)
    print(json.dumps(dataset.summary(), indent=2) if arguments.json else dataset.account_text)
