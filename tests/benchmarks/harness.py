"""What the benchmarks share. Each `bench_*.py` defines `figures()`, which yields `Figure`s."""

import compileall
import gc
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from ppigui.core.network import Network

NETWORKS = {
    "DIP": "yeast_dip.txt",
    "Collins": "yeast_collins2007.txt",
    "Krogan core": "yeast_krogan_core.txt",
    "yeast BioGRID": "yeast_biogrid_cl1.txt",
    "yeast STRING": "yeast_string12_physical.links.detailed.txt.gz",
    "HPRD": "human_hprd.tsv",
    "HuRI": "human_huri.tsv.gz",
    "human BioGRID": "human_biogrid.txt.gz",
}
SCRATCH = tempfile.TemporaryDirectory(prefix="ppigui-benchmark-")


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


def at_most(what, value, limit, unit="s"):
    return Figure(what, f"{value:.3g} {unit}", f"≤ {limit:g} {unit}", value <= limit)


def beside_mcl(what, taken, network_name, times_faster=None):
    ratio = mcl_seconds(network_name) / taken
    measured = f"{taken:.3g} s, 1/{ratio:.3g} of mcl"
    if times_faster is None:
        return Figure(what, measured)
    return Figure(what, measured, f"≤ 1/{times_faster}", ratio >= times_faster)


def data(name):
    return Path(os.environ["PPIGUI_DATASETS"]) / name


def scratch(name):
    return Path(SCRATCH.name) / name


@cache
def real_network(name):
    from ppigui.formats.networks.reading import read_network

    return read_network(data(f"networks/{NETWORKS[name]}"))[0]


def cold(value):
    """A copy of a network or of annotations with no stage cached."""
    return replace(value)


@cache
def generated_network(proteins, edges, seed=1):
    """Modules of 5 to 40 proteins, and random edges that favour hubs, with weights."""
    random = np.random.default_rng(seed)
    sizes = random.integers(5, 41, proteins // 5 + 1)
    starts = np.cumsum(sizes) - sizes
    module = np.searchsorted(starts, np.arange(proteins), side="right") - 1
    inner = random.integers(0, proteins, min(edges // 2, proteins * 12))
    partner = np.minimum(starts[module[inner]] + random.integers(0, sizes[module[inner]]), proteins - 1)
    fame = random.permutation(np.arange(1, proteins + 1) ** -0.5)
    outer = random.choice(proteins, (2, int(edges * 1.2)), p=fame / fame.sum())
    ends = np.concatenate([[inner, partner], outer], axis=1)
    keys = ends.min(axis=0) * proteins + ends.max(axis=0)
    first_seen = np.sort(np.unique(keys, return_index=True)[1])
    first, second = ends[:, first_seen[ends[0, first_seen] != ends[1, first_seen]][:edges]]
    weights = np.where(module[first] == module[second], 0.5, 0.1) + random.random(len(first)) / 2
    names = [f"G{i:06}" for i in random.permutation(proteins)]
    return Network.from_codes(names, first, second, weights.round(3), name="Generated")


def write_edge_list(network, path):
    names = np.array(network.proteins, object)
    columns = [names[network.edges[:, 0]], names[network.edges[:, 1]]]
    if network.weights is not None:
        columns.append(network.weights.astype(str))
    path.write_text("".join("\t".join(row) + "\n" for row in zip(*columns, strict=True)))
    return path


def seconds(work, repeats=3):
    """The best of a few runs."""
    best = float("inf")
    for _ in range(repeats):
        gc.collect()
        start = time.perf_counter()
        work()
        best = min(best, time.perf_counter() - start)
    return best


@cache
def _compile_sources():
    """As installing does. Where Python may not write bytecode, every command would compile them again."""
    compileall.compile_dir(Path(__file__).parents[2] / "ppigui", quiet=2)


def command_cost(*arguments):
    """Seconds and peak megabytes of `python *arguments`."""
    _compile_sources()
    # A child inherits its parent's peak, so a small process in between takes the measure.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", measure, sys.executable, *map(str, arguments)]
    return tuple(map(float, subprocess.check_output(command).split()))


@cache
def mcl_seconds(network_name):
    """Debian's `mcl NETWORK --abc -I 2`, timed once in this run."""
    edges = write_edge_list(real_network(network_name), scratch("mcl.abc"))
    command = ["mcl", edges, "--abc", "-I", "2", "-o", scratch("mcl.out")]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats=1)
