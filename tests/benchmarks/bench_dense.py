"""Dense networks"""

import statistics
from functools import partial
from pathlib import Path

import numpy as np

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
USEFUL = {
    "weak-ties": {
        "prune": (0.7, 0.95),
        "beta": (0.3, 0.9),
        "tau": (0.2, 4),
        "core_density": (0.5, 0.95),
        "core_overlap": (0.1, 0.6),
        "max_size": (20, 300),
        "min_size": (3, 10),
    },
    "csc": {"prune": (0.5, 0.95), "alpha": (0.1, 0.9), "beta": (0.1, 0.9), "min_size": (3, 10)},
}
"""Each slider is moved over this range in eight steps, from the top down."""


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
    for method, ranges in USEFUL.items():
        defaults = method_named(method).defaults
        for name, (low, high) in ranges.items():
            probe.time("", partial(session.set_parameters, defaults, method))
            values = np.linspace(high, low, 8).round(defaults.specs()[name].decimals).tolist()
            steps = (defaults.with_values(**{name: value}) for value in values)
            moves = [1000 * probe.time("", partial(session.set_parameters, step)) for step in steps]
            times[f"{method} {name}, {low:g} to {high:g}"] = moves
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
