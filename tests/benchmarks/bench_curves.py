"""Percolation, sweeps and robustness"""

from collections import deque
from functools import partial

from ppigui.analysis.percolation import percolate
from ppigui.analysis.robustness import PAPERS_METHODS, TestGraph, measure_robustness
from ppigui.analysis.sweeps import Sweep, Yardstick, vary
from ppigui.analysis.virtual_edges import count_virtual_edges
from ppigui.core.progress import Progress
from ppigui.methods.registry import method_named
from ppigui.workflows.loading import known_at, open_dataset
from tests.benchmarks.harness import NETWORKS, Figure, at_most, cold, data, real_network, seconds


def with_known(network, reference):
    dataset = open_dataset(data(f"networks/{NETWORKS[network]}"), Progress())
    return dataset.with_known(known_at(data(f"references/{reference}"), dataset, Progress()))


def sweep(dataset, name, parameters, steps):
    method = method_named(name)
    varied = tuple(vary(method.defaults, each, steps=steps) for each in parameters)
    yardstick = Yardstick(cold(dataset.network), dataset.annotations, dataset.reference)
    deque(Sweep(method, method.defaults, varied, yardstick).run(Progress()), maxlen=0)


def figures():
    def curves(name):
        return seconds(lambda: percolate(cold(real_network(name)), 0, progress=Progress()))

    def timed(what, work):
        return Figure(what, f"{seconds(work, repeats=1):.3g} s")

    yield at_most("All percolation curves on DIP, with their scores", curves("DIP"), 0.3)
    yield Figure("The same on human BioGRID", f"{curves('human BioGRID'):.3g} s")

    dip, human = with_known("DIP", "yeast_cyc2008.txt"), with_known("human BioGRID", "human_corum3.txt")
    for name, parameters in (("weak-ties", ("beta", "tau")), ("csc", ("alpha", "beta"))):
        sweep(dip, name, parameters, 2)
        taken = seconds(partial(sweep, dip, name, parameters, 20), repeats=1)
        yield at_most(f"20×20 sweep of {name} on DIP ({', '.join(parameters)}; usual ranges)", taken, 20)
    yield timed(
        "9-step sweep of weak-ties (beta) on human BioGRID", lambda: sweep(human, "weak-ties", ["beta"], 9)
    )
    yield timed(
        "Virtual edges against τ on human BioGRID",
        lambda: list(count_virtual_edges(cold(human.network), 0.618, Progress())),
    )

    graph = TestGraph.of(dip.reference, dip.network, dip.annotations)
    methods = {name: (method_named(name), method_named(name).defaults) for name in PAPERS_METHODS}
    yield timed(
        "Robustness of the paper's three methods on CYC2008",
        lambda: list(measure_robustness(graph, methods, progress=Progress())),
    )
