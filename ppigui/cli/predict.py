"""`ppigui predict`: find complexes."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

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
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.export.run_summary import headline, summary_lines
from ppigui.formats.complexes.writers import complexes_text
from ppigui.methods.registry import method_named
from ppigui.project.dataset import Dataset
from ppigui.project.runs import run_method


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add_network(parser)
    add_method_flags(parser, words)
    add_go_flags(parser)
    add_reference_flags(parser)
    parser.add_argument(
        "--learn", action="store_true", help="first refit the ensemble to this network and --reference"
    )
    add_output(parser, ".txt (one a line), .gmt, .tsv, .csv, .xlsx, .graphml, .cx2, .sif or .ppigui")


def run(arguments: Namespace, progress: Progress) -> None:
    parameters = parameters_from(arguments)
    method = method_named(arguments.method)
    guided = method.uses_go(parameters)
    named = arguments.output and arguments.output.suffix.lower() != ".txt"
    genes = any((guided, method.suited, named, arguments.reference))
    dataset = with_reference(dataset_from(arguments, progress, genes=genes), arguments, progress)
    if arguments.learn:
        dataset = _learned(dataset, arguments.method, guided, progress)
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
    if result.model:
        tell(f"Model version: {result.model}.")
    if dataset.loaded.bait_rows:
        _tell_of_bad_rows(dataset)


def _tell_of_bad_rows(dataset: Dataset) -> None:
    from ppigui.workflows.experiments.preys import unmet_filters

    if flags := " ".join(f'--filter "{rule}"' for rule in unmet_filters(dataset)):
        tell(f"The method ran on all rows, of which many score badly. `pulldown` would use {flags}.")


def _learned(dataset: Dataset, method: str, use_go: bool, progress: Progress) -> Dataset:
    from ppigui.workflows import learning

    if method != learning.LEARNER:
        raise InputError(f"Only --method {learning.LEARNER} can learn.")
    model = learning.learned_model(dataset, use_go, progress)
    refit = learning.refit_in(model)
    tell(f"{learning.outcome(refit)}.", learning.account_of(refit))
    return replace(dataset, learned=model)
