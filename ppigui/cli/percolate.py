"""`ppigui percolate`: the percolation curves, and what they say of the weak-ties effect."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from ppigui.analysis.percolation import SCORES, USUAL_SCORES, percolate
from ppigui.cli.common import add_network, add_output, put_table, tell
from ppigui.cli.figure import add_page_flags, page_from
from ppigui.cli.reading import reading_options
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.figures.page import FIGURE_TYPES
from ppigui.figures.percolation import every_percolation_plot, percolation_plots
from ppigui.workflows.loading import network_at


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add_network(parser)
    parser.add_argument("--score", choices=SCORES, help="only this score and the random control")
    parser.add_argument("--seed", type=int, default=0, help="for the order of ties and of the control")
    add_output(parser, "a table (.tsv, .csv, .xlsx) or a figure (.pdf, .svg, .png, .tiff)")
    add_page_flags(parser, width_mm=183)


def run(arguments: Namespace, progress: Progress) -> None:
    network, account = network_at(arguments.network, reading_options(arguments), progress)
    result = percolate(network, arguments.seed, progress=progress)
    if arguments.score not in (None, *result.scores):
        raise InputError("This network has no weights.", arguments.network)
    if arguments.output and arguments.output.suffix.lower() in FIGURE_TYPES:
        from ppigui.figures.writer import write_figure

        plots = (
            percolation_plots(result, arguments.score) if arguments.score else every_percolation_plot(result)
        )
        page = replace(page_from(arguments), columns=arguments.columns or 2)
        write_figure(plots, page, arguments.output, progress, numbers=arguments.numbers)
    else:
        put_table(result.columns([arguments.score] if arguments.score else USUAL_SCORES), arguments.output)
    tell(*account.warnings, result.verdict())
    for (bridgeness, similarity), rho in result.correlations.items():
        tell(f"Spearman correlation of {bridgeness} with {similarity}: {rho:+.2f}")
