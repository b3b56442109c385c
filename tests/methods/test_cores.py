import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods import coach
from ppigui.methods.graph.cores import candidates, mine_cores
from tests.methods import paper_twins as twins
from tests.support import as_sets, graph_of, network_of, networks


def mined(network, density=0.7, overlap=0.225):
    return mine_cores(network, density, overlap, progress=Progress())


@given(networks(most=24), st.sampled_from([0.5, 0.7, 0.9, 1.0]), st.sampled_from([0.05, 0.225, 1.0]))
def test_cores_agree_with_their_definition(network, density, overlap):
    graph, found = graph_of(network), mined(network, density, overlap)
    expected = twins.cores(graph, density, overlap)
    assert as_sets(found.members) == expected
    assert found.links.tolist() == [len(graph[v].keys() & core) for core in expected for v in sorted(core)]


@pytest.mark.parametrize(("links", "density"), [(4, 0.7), (14, 0.7), (22, 0.9)])
def test_cores_around_hubs_even_when_the_kernel_keeps_pausing(links, density, monkeypatch):
    graph = nx.powerlaw_cluster_graph(150, links, 0.7, seed=links)
    graph.add_edges_from((75, v) for v in range(150) if v != 75)
    pairs = [(f"P{u * 7 % 150:03}", f"P{v * 7 % 150:03}") for u, v in graph.edges]
    expected = twins.cores(graph_of(Network.from_pairs(pairs)), density, 0.9)
    assert as_sets(mined(Network.from_pairs(pairs), density, 0.9).members) == expected
    monkeypatch.setattr(candidates, "EFFORT", 1)
    monkeypatch.setattr(candidates, "UNPACKED_BYTES", 1)
    assert as_sets(mined(Network.from_pairs(pairs), density, 0.9).members) == expected


@given(networks(most=24))
def test_coach_attaches_what_most_of_a_core_touches(network):
    graph = graph_of(network)
    complexes = dict.fromkeys(core | twins.majority(graph, core) for core in twins.cores(graph))
    found = coach.METHOD.find(network, None, coach.METHOD.defaults, Progress())
    assert as_sets(found.members) == [each for each in complexes if len(each) >= 3]


def test_coach_says_why_each_protein_is_a_member():
    network = network_of("A-B A-C A-D B-C B-D C-D E-A E-B E-C F-A F-D")
    found = coach.METHOD.find(network, None, coach.METHOD.defaults, Progress())
    graph, (share, links, density) = graph_of(network), found.measures
    for row in range(len(found)):
        members, span = found.members[row], found.members.span(row)
        attached = found.roles[span] == 1
        core = set(members[~attached].tolist())
        touched = [len(graph[v].keys() & core) / len(core) for v in members[attached].tolist()]
        assert touched and share.values[span][attached].tolist() == touched
        assert np.isnan(share.values[span][~attached]).all()
        assert links.values[span][~attached].tolist() == [len(graph[v].keys() & core) for v in sorted(core)]
        assert set(density.values[span][~attached]) == {twins.density(graph, core)}
    assert len(found) == 2
