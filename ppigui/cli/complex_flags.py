"""The flags that say how a file of complexes is read, and those that name known complexes."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields
from pathlib import Path

from ppigui.core.progress import Progress
from ppigui.formats.complexes.options import LAYOUTS, ComplexOptions
from ppigui.formats.text.delimited import SEPARATORS
from ppigui.project.dataset import Dataset
from ppigui.workflows.loading import known_at


def add_complex_flags(parser: ArgumentParser, file: str) -> None:
    """Each starts with the word `file`, as in --reference-layout."""
    add = parser.add_argument_group(f"reading the {file} file, where the guess is wrong").add_argument
    add(
        f"--{file}-layout",
        choices=LAYOUTS,
        help="; ".join(f"{key}: {words}" for key, words in LAYOUTS.items()),
    )
    add(f"--{file}-member-column", metavar="COLUMN", help="by title, or number from 1")
    add(f"--{file}-complex-column", metavar="COLUMN", help="what says which complex a row belongs to")
    add(f"--{file}-organism", metavar="NAME", help="as a table of several organisms spells it")
    add(f"--{file}-header", action=BooleanOptionalAction, help="whether the first row holds column titles")
    add(f"--{file}-separator", choices=SEPARATORS)
    add(f"--{file}-sheet", metavar="NAME")


def complex_options(arguments: Namespace, file: str) -> ComplexOptions:
    names = [each.name for each in fields(ComplexOptions) if each.name != "flag_prefix"]
    return ComplexOptions(
        flag_prefix=f"{file}-", **{name: getattr(arguments, f"{file}_{name}") for name in names}
    )


def add_reference_flags(parser: ArgumentParser, *, required: bool = False) -> None:
    parser.add_argument(
        "--reference",
        type=Path,
        required=required,
        metavar="FILE",
        help="known complexes, or the word example",
    )
    add_whole_flag(parser)
    add_complex_flags(parser, "reference")


def add_whole_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--whole", action="store_true", help="do not cut the known complexes to the network")


def with_reference(dataset: Dataset, arguments: Namespace, progress: Progress) -> Dataset:
    if arguments.reference is None:
        return dataset
    options = complex_options(arguments, "reference")
    return dataset.with_known(
        known_at(arguments.reference, dataset, progress, options, cut=not arguments.whole)
    )
