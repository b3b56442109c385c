"""What the commands for experiments share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ppigui.cli.common import add_output, put_table, tell
from ppigui.cli.complex_flags import add_complex_flags, complex_options
from ppigui.cli.figure import add_page_flags, page_from
from ppigui.core.experiment import HitTable
from ppigui.core.progress import Progress
from ppigui.export.experiment_files import FULL_WIDTH, write_findings
from ppigui.formats.hits import read_hits
from ppigui.project.dataset import Dataset, Knowledge
from ppigui.workflows.experiments.findings import Findings
from ppigui.workflows.loading import known_at, read_knowledge


def add_findings_flags(parser: ArgumentParser, plots: Sequence[str] = (), more: str = "") -> None:
    add = parser.add_argument
    add("--reference", type=Path, metavar="FILE", help="known complexes, in place of the bundled ones")
    add("--methods", action="store_true", help="also print the methods paragraph, to standard error")
    add_output(
        parser, f".tsv or .csv, .xlsx (a supplement), .pdf, .svg, .png or .tiff (a figure), {more}.ppigui"
    )
    if plots:
        add("--plot", choices=plots, help="the figure to draw (default: the first that applies)")
    parser.set_defaults(plot=None)
    add_complex_flags(parser, "reference")
    add_page_flags(parser, FULL_WIDTH.width_mm)


def add_background(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--background", type=Path, metavar="FILE", help="all proteins that could have been seen"
    )


def background_from(arguments: Namespace, progress: Progress) -> HitTable | None:
    return read_hits(arguments.background, progress=progress)[0] if arguments.background else None


def genes_from(arguments: Namespace, progress: Progress) -> Knowledge:
    return read_knowledge(progress, mappings=arguments.mapping, organism=arguments.organism)


def with_given_known(dataset: Dataset, arguments: Namespace, progress: Progress) -> Dataset:
    if arguments.reference is None:
        return dataset
    options = complex_options(arguments, "reference")
    return replace(dataset, known=known_at(arguments.reference, dataset, progress, options)).rematched()


def put_findings(findings: Findings, arguments: Namespace, progress: Progress) -> None:
    if arguments.output:
        page = page_from(arguments)
        write_findings(
            findings, arguments.output, progress, page=page, plot=arguments.plot, numbers=arguments.numbers
        )
    else:
        put_table(findings.table, None)
    tell(f"{findings.headline}.", *findings.warnings, *[findings.paragraph] * arguments.methods)
