"""`ppigui predict`: find complexes."""

import sys
from argparse import ArgumentParser, Namespace

from ppigui.cli.common import (
    add_go_flags,
    add_method_flags,
    add_network,
    add_output,
    dataset_from,
    parameters_from,
    tell,
)
from ppigui.cli.complex_flags import add_reference_flags, with_reference
from ppigui.core.progress import Progress
from ppigui.export.run_summary import headline, summary_lines
from ppigui.formats.complexes.writers import complexes_text
from ppigui.methods.registry import method_named
from ppigui.project.runs import run_method


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add_network(parser)
    add_method_flags(parser, words)
    add_go_flags(parser)
    add_reference_flags(parser)
    add_output(parser, ".txt (one a line), .gmt, .tsv, .csv, .xlsx, .graphml, .cx2, .sif or .ppigui")


def run(arguments: Namespace, progress: Progress) -> None:
    parameters = parameters_from(arguments)
    guided = method_named(arguments.method).uses_go(parameters)
    dataset = with_reference(dataset_from(arguments, progress), arguments, progress)
    result = run_method(dataset, arguments.method, parameters, progress)
    if guided and (go := dataset.annotations):
        tell(f"Annotations: {go.source} {go.date}, covering {dataset.context.coverage:.0%} of the proteins.")
    if arguments.output:
        from ppigui.export.complex_files import write_run

        write_run(result, dataset, arguments.output, progress)
    else:
        sys.stdout.write(complexes_text(result.protein_sets()))
    tell(f"{result.name}: {headline(result.complexes)}.")
    tell(*summary_lines(result.complexes, result.network.proteins))
