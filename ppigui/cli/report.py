"""`ppigui report`: a project as one HTML file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ppigui.core.progress import Progress
from ppigui.export.report import write_report
from ppigui.project.storage.saving import open_project


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT", help="a .ppigui file")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="an .html file")


def run(arguments: Namespace, progress: Progress) -> None:
    write_report(open_project(arguments.project, progress), arguments.output, progress)
