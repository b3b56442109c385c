"""ppigui get"""

from argparse import ArgumentParser, Namespace

from ppigui.cli.common import put_table, tell
from ppigui.core.errors import InputError
from ppigui.core.organisms import ORGANISMS, organism_named
from ppigui.core.progress import Progress
from ppigui.sources.extras import EXTRA_KINDS
from ppigui.workflows.downloads import get_extras


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    keys = ", ".join(organism.key for organism in ORGANISMS.values())
    parser.add_argument("organism", metavar="ORGANISM", help=f"a taxon, or one of {keys}")
    parser.add_argument("--only", choices=EXTRA_KINDS, action="append", help="just this; may be repeated")
    parser.add_argument("--again", action="store_true", help="replace the copies that are on disk")


def run(arguments: Namespace, progress: Progress) -> None:
    organism = organism_named(arguments.organism)
    table, problems = get_extras(organism, arguments.only, progress, again=arguments.again, tell=tell)
    if len(table["Data"]):
        put_table(table, None)
    if problems:
        raise InputError(" ".join(problems))
