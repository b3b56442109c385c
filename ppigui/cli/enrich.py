"""`ppigui enrich`: each complex's GO terms."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ppigui.analysis.enrichment import BACKGROUNDS, enrich, random_share
from ppigui.cli.common import add_go_flags, add_network, add_output, dataset_from, put_table, tell
from ppigui.cli.complex_flags import add_complex_flags, complex_options
from ppigui.core.annotations import ASPECTS
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.formats.complexes.reading import read_complexes
from ppigui.workflows.evaluation import GO_FLATTERS, enrichment_sentence, enrichment_table


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    add("complexes", type=Path, metavar="COMPLEXES", help="a file of complexes, from any program")
    add_network(parser, optional=True)
    add("--top", type=int, default=5, metavar="N", help="terms for each complex (default: 5)")
    add("--aspect", choices=ASPECTS, help="test one aspect of GO (default: all three)")
    add("--background", choices=BACKGROUNDS, default="network", help="all its proteins, or the annotated")
    add_complex_flags(parser, "complexes")
    add_go_flags(parser)
    add_output(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    if arguments.network is None:
        raise InputError("Give the complexes' network with --network: its proteins are the background.")
    if arguments.top < 1:
        raise InputError(f"--top must be 1 or more, not {arguments.top}.")
    dataset = dataset_from(arguments, progress)
    if dataset.annotations is None:
        raise InputError("There is no GO for it. Give --organism or --annotations.", arguments.network)
    options = complex_options(arguments, "complexes")
    sets, account = read_complexes(arguments.complexes, dataset.index, options, progress=progress)
    enrichment = enrich(
        dataset.index.find_sets(sets),
        dataset.network,
        dataset.annotations,
        aspect=arguments.aspect,
        background=arguments.background,
        top=arguments.top,
        progress=progress,
    )
    put_table(enrichment_table(enrichment, sets.names), arguments.output)
    if outside := account.count("unmapped"):
        tell(f"Members that are not in the network, and were left out: {outside:,}.")
    sentence = enrichment_sentence(enrichment, random_share(enrichment, progress=progress))
    tell(*account.warnings, sentence, enrichment.background.description, GO_FLATTERS)
