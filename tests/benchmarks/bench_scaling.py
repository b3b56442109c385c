"""Every job on three sizes of generated network, through the API, the commands and the window."""

from functools import partial
from pathlib import Path

import ppigui
from ppigui.methods.registry import BUILT_IN
from tests.benchmarks.bench_window import choose_method
from tests.benchmarks.harness import (
    Figure,
    command_cost,
    generated_network,
    scratch,
    seconds,
    write_edge_list,
)
from tests.benchmarks.probe import in_own_window

SIZES = ((2_000, 10_000), (20_000, 100_000), (200_000, 1_000_000))


def through_api(path):
    times = {"load": seconds(partial(ppigui.load, path), 1)}
    for method in BUILT_IN:
        network, found = ppigui.load(path, use_go=False), []
        times[method] = seconds(lambda: found.append(ppigui.predict(network, method)), 1)  # noqa: B023
    times["evaluate"] = seconds(partial(ppigui.evaluate, found[0], found[0]), 1)
    times["percolate"] = seconds(partial(ppigui.percolate, network), 1)
    return times


def through_commands(path):
    project, found = scratch("scaling.ppigui"), scratch("found.txt")
    commands = {
        "info": ["info", path],
        "predict": ["predict", path, "-o", found],
        "predict to a project": ["predict", path, "-o", project],
        "evaluate": ["evaluate", found, found, "--network", path],
        "percolate": ["percolate", path],
        "figure of complexes": ["figure", project, "--plot", "complexes", "-o", scratch("f.pdf")],
        "figure of the network": ["figure", project, "--plot", "network", "-o", scratch("f.pdf")],
    }
    return {name: command_cost("-m", "ppigui", *words)[0] for name, words in commands.items()}


def through_window(probe, path):
    from ppigui.gui.shell.saving import Saver

    window, session = probe.window, probe.session
    times = {"open to complexes drawn": probe.time("", partial(window.opener.open, [Path(path)]))}
    times["a move of τ"] = probe.time(
        "", partial(session.set_parameters, session.project.parameters.with_values(tau=2))
    )
    times["a move of the cut-off"] = probe.time("", partial(window.data.cutoff.control.box.setValue, 0.3))
    times["the ensemble"] = probe.time("", partial(choose_method, probe, "ensemble"))
    for title in ("Network", "Distributions", "Percolation"):
        times[f"the {title} tab"] = probe.time("", partial(window.show_tab, title))
    session.path = scratch("scaling.ppigui")
    times["save"] = probe.time("", window.findChild(Saver).save)
    return times | {"longest stall in these": probe.stalls[""] / 1000}


def figures():
    paths = [write_edge_list(generated_network(*size, seed=7), scratch(f"{size[0]}.tsv")) for size in SIZES]
    through_api(paths[0])  # Loads the kernels.
    yield Figure(
        "Proteins; each network has five times as many edges", " / ".join(f"{n:,}" for n, _ in SIZES)
    )
    ways = {"API": through_api, "Command": through_commands, "Window": partial(in_own_window, through_window)}
    for way, measure in ways.items():
        times = [measure(path) for path in paths]
        for job in times[0]:
            yield Figure(
                f"{way}: {job}",
                " / ".join(f"{each[job]:.2g}" if each[job] < 10 else f"{each[job]:.0f}" for each in times)
                + " s",
            )
