"""An empty result says why."""

from itertools import combinations

import pytest

from ppigui.core.network import Network
from ppigui.methods.registry import BUILT_IN
from tests.methods.test_pruning import run
from tests.support import network_of


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize(
    ("network", "reason"),
    [
        (Network.from_pairs(["AB"], [0.1]).above(0.5), "The network has no interactions. Lower the cut-off."),
        (network_of("A-B C-D"), "At most 2 proteins are connected, and the smallest size is 3."),
    ],
)
def test_a_network_with_too_little(name, network, reason):
    assert run(name, network).notes[0] == reason


@pytest.mark.parametrize("name", ["weak-ties", "coach", "mcode"])
def test_baits_and_preys(name):
    found = run(name, Network.from_pairs(("bait", f"prey{i}") for i in range(30)))
    assert "baits and their preys" in found.notes[0]


def test_a_smallest_size_above_every_complex():
    found = run("coach", network_of("A-B B-C A-C C-D D-E E-F"), min_size=5)
    assert found.notes[0].startswith("The largest complex has 3 proteins. Lower the smallest size")


def test_the_methods_own_reason():
    clique = Network.from_pairs(combinations("ABCDEFGH", 2))
    assert run("csc", clique).notes[0].endswith("Lower α or β.")
