"""MCL, MCODE and ClusterONE beside the original programs, and on awkward networks."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from ppigui.analysis.overlaps import Overlaps
from ppigui.core.arrays import Rows
from ppigui.core.errors import Cancelled
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.networks.reading import read_network
from ppigui.methods.registry import method_named
from tests.benchmarks.harness import generated_network
from tests.support import as_sets, dataset, network_of

pytestmark = pytest.mark.parametrize(
    "method", [method_named(name) for name in ("mcl", "mcode", "clusterone")], ids=lambda m: m.title
)


def run(method, network, progress=None):
    return method.find(network, None, method.defaults, progress or Progress())


@cache
def real_network(file):
    return read_network(dataset(f"networks/{file}"))[0]


@pytest.mark.parametrize(
    "file",
    [
        "yeast_dip.txt",
        "yeast_collins2007.txt",
        "yeast_krogan_core.txt",
        "yeast_biogrid_cl1.txt",
        "human_hprd.tsv",
    ],
)
def test_agrees_with_the_original_program(method, file):
    network = real_network(file)
    places = {name.upper(): place for place, name in enumerate(network.proteins)}
    lines = dataset(f"peers/{file.split('.')[0]}/{method.title}.txt").read_text().upper().splitlines()
    theirs = [[places.setdefault(name, len(places)) for name in line.split("\t")] for line in lines]
    overlaps = Overlaps.between(
        run(method, network).members, Rows.from_sets([s for s in theirs if len(s) >= 3])
    )
    # The originals' HPRD had one more hub, "-", for all proteins without a symbol. MCODE feels it.
    least = 0.8 if (method.title, file) == ("MCODE", "human_hprd.tsv") else 0.9
    assert (overlaps.best_of_first().affinity >= 0.8).mean() >= least
    assert (overlaps.best_of_second().affinity >= 0.8).mean() >= least


def test_nothing_is_found_without_three_proteins(method):
    for network in (network_of(""), network_of("A-B"), network_of("A-A B-B C-C")):
        assert len(run(method, network)) == 0


def test_a_clique_is_one_complex(method):
    network = Network.from_pairs(combinations(map(str, range(150)), 2))
    assert as_sets(run(method, network).members) == [set(range(150))]


def test_the_thread_count_does_not_show(method, monkeypatch):
    network, results = generated_network(1500, 15000), []
    for threads in "13":
        monkeypatch.setenv("PPIGUI_THREADS", threads)
        results.append(as_sets(run(method, replace(network)).members))
    assert results[0] and results[0] == results[1]


def test_can_be_cancelled(method):
    progress = Progress(on_stage=lambda name: progress.cancel())
    with pytest.raises(Cancelled):
        run(method, network_of("A-B B-C A-C"), progress)
