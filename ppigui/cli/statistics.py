"""`ppigui statistics`: each protein's centralities, a summary of the network, or shortest paths."""

from argparse import ArgumentParser, Namespace

from ppigui.analysis.statistics.centralities import network_statistics
from ppigui.cli.common import add_gene_flags, add_network, add_output, dataset_from, put_table, tell
from ppigui.core.progress import Progress
from ppigui.core.words import cell_text
from ppigui.workflows.statistics import paths_between, statistics_table


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add_network(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--summary", action="store_true", help="a table about the whole network instead")
    add("--paths", nargs="+", metavar="PROTEIN", help="the shortest paths between these proteins instead")
    add_gene_flags(parser)
    add_output(parser)
    parser.set_defaults(ontology=None, annotations=None, no_go=True)


def run(arguments: Namespace, progress: Progress) -> None:
    dataset = dataset_from(arguments, progress)
    if arguments.paths:
        put_table(paths_between(dataset, arguments.paths, progress), arguments.output)
        return
    statistics = network_statistics(dataset.network, progress=progress)
    summary = statistics.summary
    if arguments.summary:
        put_table({"Measure": list(summary), "Value": list(summary.values())}, arguments.output)
    else:
        put_table(statistics_table(dataset, statistics), arguments.output)
        tell(*(f"{title}: {cell_text(value)}" for title, value in summary.items()), *statistics.notes)
