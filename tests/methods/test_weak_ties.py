from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods import weak_ties
from ppigui.methods.graph import cliques
from ppigui.methods.weak_ties import virtual
from tests.methods import paper_twins as twins
from tests.support import as_sets, graph_of, network_of, networks

kinds = st.sampled_from(["1", "2"])
betas = st.sampled_from([0.0, 0.3, 0.618, 1.0])


def run(network, progress=None, **values):
    parameters = weak_ties.METHOD.defaults.with_values(prune="off", **values)
    return weak_ties.METHOD.find(network, None, parameters, progress or Progress())


def from_graph(graph):
    return Network.from_pairs((f"P{u:04}", f"P{v:04}") for u, v in graph.edges)


def similarity_matrix(network, kind="2", beta=0.618):
    weights = np.exp(-weak_ties.bridgeness(network, kind, progress=Progress()))
    return twins.walk_matrix(network, weights, beta)


def pairs_of(edges):
    return set(map(tuple, edges.tolist()))


def passing(matrix, tau):
    return pairs_of(np.argwhere(np.triu(matrix, 1) >= tau))


@given(networks(most=14), kinds)
def test_bridgeness_agrees_with_its_definition(network, kind):
    graph = graph_of(network)
    expected = [twins.bridgeness(graph, u, v, kind) for u, v in network.edges.tolist()]
    assert np.allclose(weak_ties.bridgeness(network, kind, progress=Progress()), expected)


def test_an_edge_of_a_lone_clique():
    network = from_graph(nx.complete_graph(6))
    assert np.allclose(weak_ties.bridgeness(network, "2", progress=Progress()), 2 * 5 / 36)


@pytest.mark.parametrize(("count", "chance"), [(45, 0.7), (170, 0.4)])
def test_cliques_that_need_branching(count, chance):
    network = from_graph(nx.gnp_random_graph(count, chance, seed=1))
    expected = np.zeros((count, count), int)
    for clique in sorted(nx.find_cliques(graph_of(network)), key=len):
        expected[np.ix_(clique, clique)] = len(clique)
    found = cliques.largest_cliques(network, progress=Progress())
    assert found.of_edges.tolist() == expected[*network.edges.T].tolist()
    assert found.unproven == 0


def test_a_dense_module_gets_near_its_largest_cliques_within_a_small_budget(monkeypatch):
    network = from_graph(nx.gnp_random_graph(70, 0.8, seed=1))
    exact = cliques.largest_cliques(network, progress=Progress())
    monkeypatch.setattr(cliques, "BUDGET", 0)
    rough = cliques.largest_cliques(replace(network), progress=Progress())
    assert exact.unproven == 0 < rough.unproven
    assert (rough.of_edges <= exact.of_edges).all()
    assert rough.of_edges.mean() > 0.85 * exact.of_edges.mean()


def test_a_search_that_ends_at_its_limit_is_reported():
    # Colouring bounds a pentagon's clique at 3 where it is 2, so each one multiplies the branches.
    found = run(from_graph(nx.complement(nx.disjoint_union_all([nx.cycle_graph(5)] * 20))))
    assert found.facts["unproven_edges"] > 0
    assert any("estimate" in note for note in found.details)


@given(networks(), betas)
def test_walk_similarity_of_edges(network, beta):
    expected = twins.walk_matrix(network, 1, beta)[*network.edges.T]
    assert np.allclose(weak_ties.walk_similarity(network, beta, progress=Progress()), expected)


@given(networks(most=50), kinds, betas, st.sampled_from([0.05, 0.33, 0.7, 3.0]))
def test_the_virtual_network_holds_the_similar_pairs(network, kind, beta, tau):
    matrix = similarity_matrix(network, kind, beta)
    found = weak_ties.virtual_network(network, kind, beta, tau, progress=Progress())
    assert passing(matrix, tau * 1.0001) <= pairs_of(found.network.edges) <= passing(matrix, tau * 0.9999)
    assert found.network.edges.tolist() == sorted(found.network.edges.tolist())
    assert found.tau == tau
    assert found.largest == pytest.approx(np.triu(matrix, 1).max(), rel=1e-4)
    counts = weak_ties.count_virtual_pairs(network, kind, beta, [1e9, tau, 0.01], progress=Progress())
    assert counts[:2].tolist() == [0, found.network.edge_count]


def test_auto_raises_tau_to_pass_eight_pairs_for_each_edge():
    network = from_graph(nx.barabasi_albert_graph(900, 22, seed=1))
    ranked = np.sort(np.triu(similarity_matrix(network), 1), axis=None)[::-1]
    most, found = 8 * network.edge_count, run(network)
    assert found.facts["tau"] == pytest.approx(ranked[most], rel=1e-4)
    assert found.facts["tau"] > 0.7
    assert most - 5 < len(found.virtual_edges) <= most
    assert np.array_equal(run(network, tau=found.facts["tau"]).virtual_edges, found.virtual_edges)
    assert found.facts["relative_tau"] == pytest.approx(ranked[most] / ranked[0], rel=1e-4)


def test_a_tau_past_the_budget_is_refused():
    star = from_graph(nx.star_graph(20_000))
    with pytest.raises(InputError, match=f"τ = 0.1 would join more than {virtual.PAIR_BUDGET:,} pairs"):
        run(star, tau=0.1)


@given(networks(most=24), kinds, st.sampled_from(["majority", "as-printed"]))
def test_complexes_agree_with_their_definition(network, kind, rule):
    found = run(network, bridgeness=kind, attachment=rule)
    graph, matrix = graph_of(network), similarity_matrix(network, kind)
    expected = []
    for core in twins.cores(nx.Graph(found.virtual_edges.tolist())):
        allowed = twins.majority(graph, core) if rule == "majority" else set(graph)
        expected.append(core | (twins.close(graph, matrix, core) & allowed))
    assert as_sets(found.members) == [each for each in dict.fromkeys(expected) if len(each) >= 3]


def test_measures_say_why_each_protein_is_a_member():
    network = from_graph(nx.powerlaw_cluster_graph(120, 3, 0.8, seed=2))
    found, matrix = run(network), similarity_matrix(network)
    assert found.role_names == ("Core", "Attachment")
    assert found.roles.any()
    closeness, touched, links, density = found.measures
    assert np.array_equal(links.values > 0, found.roles == 0)
    for measure, role in (closeness, 1), (touched, 1), (density, 0):
        assert np.array_equal(measure.values >= measure.thresholds, found.roles == role)
    for row in range(len(found)):
        members, attached = found.members[row], found.roles[found.members.span(row)] == 1
        expected = matrix[np.ix_(members[attached], members[~attached])].sum(axis=1) / ((~attached).sum() + 1)
        assert np.allclose(closeness.values[found.members.span(row)][attached], expected, rtol=1e-4)


def test_groups_that_will_not_split_are_listed():
    groups = [
        [f"{letter}{i}" for i in range(size)] for letter, size in zip("ABCD", (4, 9, 9, 9), strict=True)
    ]
    network = Network.from_pairs(pair for group in groups for pair in combinations(group, 2))
    found = run(network, max_size=8)
    assert found.members.sizes.tolist() == [4]
    assert [[network.proteins[v] for v in found.unsplit[row]] for row in range(3)] == groups[1:]
    assert found.notes[0].startswith("Splitting 3 groups of more than 8 proteins left 27 proteins over")
    assert found.notes[-1].endswith("Try pruning the weak ties.")
    assert run(network, max_size=8, tau=0.1).notes[-1].endswith("Raise it, or set it to auto.")
    assert len(run(network, max_size="none")) == 4


def test_fused_complexes_are_split_into_their_parts():
    network = from_graph(nx.random_partition_graph([30, 30], 1, 0.3, seed=1))
    assert run(network, max_size="none").members.sizes.tolist() == [60]
    found = run(network, max_size=40)
    assert sorted(as_sets(found.members), key=min) == [set(range(30)), set(range(30, 60))]
    assert (found.unsplit, found.notes) == (None, ("Split 1 group of more than 40 proteins.",))
    assert all(len(measure.values) == 60 for measure in found.measures)


@given(networks(most=30), st.integers(3, 8))
def test_no_protein_vanishes_with_a_large_group(network, max_size):
    whole, found = run(network, max_size="none"), run(network, max_size=max_size)
    listed = [] if found.unsplit is None else found.unsplit.indices.tolist()
    assert set(whole.members.indices.tolist()) <= {*found.members.indices.tolist(), *listed}
    assert found.members.sizes.max(initial=0) <= max_size
    assert len(set(as_sets(found.members))) == len(found)


def test_a_tau_above_every_pair_says_so():
    found = run(network_of("A-B B-C A-C"), tau=50)
    assert len(found) == 0
    assert found.notes[0].startswith("No pair reaches τ = 50")


@pytest.mark.parametrize(
    ("values", "stages"),
    [
        ({"max_size": 5}, []),
        ({"attachment": "as-printed"}, ["Attaching proteins"]),
        ({"core_density": 0.8}, ["Mining cores", "Attaching proteins"]),
        ({"beta": 0.5}, ["Building the virtual network", "Mining cores", "Attaching proteins"]),
    ],
)
def test_a_slider_reruns_only_what_lies_after_it(values, stages):
    network, heard = network_of("A-B B-C A-C C-D"), []
    run(network)
    run(network, Progress(heard.append), **values)
    assert heard == stages
