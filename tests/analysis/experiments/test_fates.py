from itertools import combinations

import numpy as np
import pytest

from ppigui.analysis.experiments.conditions import ComplexFate, ConditionNetwork, judge, pair_networks
from ppigui.core.arrays import Rows
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.protein_index import ProteinIndex

GROUPS = [[f"C{group:02}M{member}" for member in range(4 + group % 5)] for group in range(60)]
INNER = [pair for group in GROUPS for pair in combinations(group, 2)]
OUTER = [(name, f"HUB{hub}") for group in GROUPS for name in group for hub in range(2)]
EDGES = INNER + OUTER


def condition(pairs, baits=False):
    network = Network.from_pairs(pairs)
    rows = np.array([[network.index[name] for name in pair] for pair in pairs])
    return ConditionNetwork(network, ProteinIndex(network), *((rows, np.unique(rows[:, 0])) if baits else ()))


def fates(first, second, baits=False):
    paired = pair_networks(condition(first, baits), condition(second, baits))
    members = Rows.from_sets([[paired.labels.index(name) for name in group] for group in GROUPS])
    return [ComplexFate(fate) for fate in judge(paired, members).fates]


def only(fate, place=4):
    return [fate if number == place else ComplexFate.KEPT for number in range(len(GROUPS))]


def without_inner(group):
    return [pair for pair in EDGES if not set(pair) <= set(group)]


def test_a_network_against_itself_is_all_kept():
    assert set(fates(EDGES, EDGES)) == set(fates(EDGES, EDGES, baits=True)) == {ComplexFate.KEPT}


@pytest.mark.parametrize("share", [0.1, 0.4])
def test_a_shallower_network_changes_nothing(share):
    random = np.random.default_rng(0)
    found = fates(EDGES, [pair for pair in EDGES if random.random() > share])
    assert found.count(ComplexFate.KEPT) >= 0.95 * len(found) and min(found) >= ComplexFate.KEPT


def test_removed_inner_edges_are_lost_one_way_and_gained_the_other():
    assert fates(EDGES, without_inner(GROUPS[4])) == only(ComplexFate.LOST)
    assert fates(without_inner(GROUPS[4]), EDGES) == only(ComplexFate.GAINED)


def test_other_edges_among_the_same_members_are_rewired():
    rest, pairs = without_inner(GROUPS[4]), list(combinations(GROUPS[4], 2))
    assert fates(rest + pairs[::2], rest + pairs[1::2]) == only(ComplexFate.REWIRED)


def test_absent_members_are_not_measured():
    assert fates(EDGES, [pair for pair in EDGES if pair[0] not in GROUPS[4]]) == only(
        ComplexFate.NOT_MEASURED
    )


def test_only_baits_tested_in_both_count():
    group = GROUPS[4]
    as_preys = [pair[::-1] for pair in OUTER]
    untested = [pair for pair in INNER if pair[0] not in group]
    assert fates(INNER + as_preys, untested + as_preys, baits=True) == only(ComplexFate.NOT_MEASURED)
    # A bait that was tested and lost its preys counts, though they are then in no row at all.
    elsewhere = [(group[0], f"OTHER{number}") for number in range(5)]
    assert fates(INNER + elsewhere, untested + elsewhere, baits=True) == only(ComplexFate.LOST)


def test_networks_without_common_names_are_refused():
    with pytest.raises(InputError, match="share almost no identifier"):
        pair_networks(condition(EDGES), condition([("X", "Y"), ("Y", "Z")]))
