"""`ppigui robustness`: accuracy and separation as edges are added to and removed from a test graph."""

from argparse import ArgumentParser, Namespace
from collections import deque

import numpy as np

from ppigui.analysis.robustness import PAPERS_METHODS, REPEATS, STEPS, TestGraph, measure_robustness
from ppigui.cli.common import add_go_flags, add_network, add_output, dataset_from, put_table, tell
from ppigui.cli.complex_flags import add_reference_flags, with_reference
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.methods.registry import method_names
from ppigui.project.runs import method_for, parameters_for
from ppigui.workflows.evaluation import fitting_caveats


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add_network(parser)
    add_reference_flags(parser, required=True)
    add = parser.add_argument
    add(
        "--method",
        choices=method_names(),
        action="append",
        help=f"may be repeated (default: {', '.join(PAPERS_METHODS)})",
    )
    add("--steps", type=int, default=STEPS, help=f"from no change to 100%% (default: {STEPS})")
    add("--repeats", type=int, default=REPEATS, help=f"random graphs at each step (default: {REPEATS})")
    add("--seed", type=int, default=0, help="for the random graphs")
    add_go_flags(parser)
    add_output(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    dataset = with_reference(dataset_from(arguments, progress), arguments, progress)
    assert dataset.reference
    methods = {
        name: (method_for(dataset, name), parameters_for(name, {}, use_go=not arguments.no_go))
        for name in arguments.method or PAPERS_METHODS
    }
    graph = TestGraph.of(dataset.reference, dataset.network, dataset.annotations)
    results = measure_robustness(
        graph,
        methods,
        steps=arguments.steps,
        repeats=arguments.repeats,
        seed=arguments.seed,
        progress=progress,
    )
    (result,) = deque(results, maxlen=1)
    table = result.columns()
    if not np.any(table["repeats"]):
        raise InputError(" ".join(result.refused.values()))
    put_table(table, arguments.output)
    tell(result.description, *fitting_caveats(methods, dataset), *result.refused.values())
