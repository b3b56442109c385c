"""What weak ties, CSC and COACH must all withstand."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from ppigui.core.errors import Cancelled
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.registry import method_named
from tests.benchmarks.harness import generated_network

each_method = pytest.mark.parametrize("name", ["weak-ties", "csc", "coach"])


def run(name, network, progress=None):
    method = method_named(name)
    values = {"csc": {"topology_only": True}, "weak-ties": {"max_size": None}}.get(name, {})
    return method.find(network, None, method.defaults.with_values(**values), progress or Progress())


def fingerprint(found):
    arrays = [found.members.indptr, found.members.indices, found.roles, *(m.values for m in found.measures)]
    return [array.tobytes() for array in arrays], dict(found.facts)


@each_method
@pytest.mark.parametrize("pairs", [[], [("A", "A")], [("A", "B")]])
def test_next_to_nothing(name, pairs):
    assert len(run(name, Network.from_pairs(pairs))) == 0


@each_method
def test_a_star_has_no_complex(name):
    assert len(run(name, Network.from_pairs(("hub", f"L{i}") for i in range(20_000)))) == 0


@each_method
def test_a_large_clique(name):
    clique = Network.from_pairs(combinations([f"P{i}" for i in range(500)], 2))
    assert run(name, clique).members.sizes.tolist() == [500]


@each_method
def test_very_many_proteins(name):
    corners = np.arange(72_000)
    opposite = corners // 4 * 4 + (corners + np.array([[1], [2]])) % 4
    tetrahedra = Network.from_codes([f"P{i:05}" for i in corners], np.tile(corners, 2), opposite.ravel())
    assert run(name, tetrahedra).members.indices.tolist() == corners.tolist()


@each_method
def test_row_order_and_threads_change_nothing(name, monkeypatch):
    network = generated_network(2500, 12_000)
    monkeypatch.setenv("PPIGUI_THREADS", "1")
    expected = run(name, replace(network))
    rows = np.random.default_rng(1).permutation(network.edges)
    shuffled = Network.from_codes(network.proteins[::-1], *(network.protein_count - 1 - rows[:, ::-1].T))
    monkeypatch.setenv("PPIGUI_THREADS", "5")
    assert len(expected) > 10
    assert fingerprint(run(name, shuffled)) == fingerprint(expected)


@each_method
def test_each_stage_can_be_cancelled_and_leaves_nothing_behind(name):
    network, stages = generated_network(300, 900), []
    expected = run(name, replace(network), Progress(stages.append))
    network = replace(network)
    for stage in stages:
        progress = Progress(lambda heard, stage=stage: heard == stage and progress.cancel())  # noqa: B023
        with pytest.raises(Cancelled):
            run(name, network, progress)
    assert fingerprint(run(name, network)) == fingerprint(expected)
