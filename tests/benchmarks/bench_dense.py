"""Dense networks"""

import statistics
from functools import partial
from pathlib import Path

from ppigui.core.parameters import Number
from ppigui.methods.registry import BUILT_IN, method_named
from tests.benchmarks.dense import dense_network
from tests.benchmarks.harness import (
    NETWORKS,
    Figure,
    beside_mcl,
    command_cost,
    data,
    scratch,
    write_edge_list,
)
from tests.benchmarks.probe import in_own_window

HUMAN = "human BioGRID"
SHIFTS = (-9, 3, -6, 7, -3, 11, -11, 1, 5)
"""From where a slider stands, in hundredths of its length."""


def cost(*words):
    """The better of two runs, since the first may compile."""
    return min(command_cost("-m", "ppigui", *words) for _ in range(2))


def commands(proteins, edges, weighted):
    path = write_edge_list(dense_network(proteins, edges, weighted), scratch("dense.tsv"))
    project = scratch(f"dense-{proteins}-{weighted}.ppigui")
    command_cost("-m", "ppigui", "predict", path, "-o", project)
    runs = {f"predict --method {name}": ("predict", path, "--method", name, "--no-go") for name in BUILT_IN}
    unit, _ = cost(*runs.pop("predict --method clusterone"))
    runs |= {"percolate": ("percolate", path), "report": ("report", project, "-o", scratch("dense.html"))}
    for title, words in runs.items():
        taken, megabytes = cost(*words)
        yield Figure(
            f"`{title}`, {proteins:,} proteins, {edges:,} {'weighted ' * weighted}edges",
            f"{taken:.3g} s, {taken / unit:.1f} × our ClusterONE, {megabytes:.0f} MB",
            "≤ 8 ×, ≤ 1,500 MB",
            taken <= 8 * unit and megabytes <= 1500,
        )


def sliders(probe, path):
    probe.time("", partial(probe.window.opener.open, [Path(path)]))
    session, times = probe.session, {}
    for method in ("weak-ties", "csc"):
        defaults = method_named(method).defaults
        for name, spec in defaults.specs().items():
            if isinstance(spec, Number):
                probe.time("", partial(session.set_parameters, defaults, method))
                slider = probe.window.method.rows[name].control.slider
                steps = {slider.value() + slider.maximum() * shift // 100: None for shift in SHIFTS}
                moves = [1000 * probe.time("", partial(slider.setValue, step)) for step in steps]
                times[f"{method} {name}"] = moves
    return times


def figures():
    human = data(f"networks/{NETWORKS[HUMAN]}")
    for name, moves in in_own_window(sliders, human).items():
        measured = f"{statistics.median(moves):.0f} ms (slowest: {max(moves):.0f})"
        yield Figure(f"Slider to redrawn result on {HUMAN}, {name}", measured, "≤ 150 ms", max(moves) <= 150)
    for method in ("weak-ties", "csc"):
        taken, _ = cost("predict", human, "--method", method)
        yield beside_mcl(f"`predict --method {method}`, {HUMAN}", taken, HUMAN, 60)
    for size in (6000, 1_000_000), (19_000, 2_000_000):
        for weighted in True, False:
            yield from commands(*size, weighted)
