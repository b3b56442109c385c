from itertools import combinations
from math import factorial

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from ppigui.analysis.statistics import clique_centrality
from ppigui.analysis.statistics.centralities import network_statistics
from ppigui.analysis.statistics.paths import shortest_paths
from ppigui.core.errors import Cancelled, InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from tests.support import graph_of, network_of, networks


def from_graph(graph):
    return Network.from_pairs((f"P{u}", f"P{v}") for u, v in graph.edges)


def mcc(graph):
    cliques = [clique for clique in nx.find_cliques(graph) if len(clique) > 1]
    return {v: float(sum(factorial(len(clique) - 1) for clique in cliques if v in clique)) for v in graph}


MEASURES = {
    "Degree": lambda graph: dict(graph.degree),
    "Betweenness": nx.betweenness_centrality,
    "Closeness": nx.closeness_centrality,
    "Clustering": nx.clustering,
    "Core number": nx.core_number,
    "MCC": mcc,
}


def assert_agrees(network):
    graph = graph_of(network).subgraph(np.flatnonzero(network.present).tolist()).copy()
    statistics = network_statistics(network, progress=Progress())
    for title, measure in MEASURES.items():
        values = measure(graph)
        wanted = [values.get(protein, np.nan) for protein in range(network.protein_count)]
        np.testing.assert_allclose(statistics.columns[title], wanted, 1e-9, 1e-12, err_msg=title)
    return statistics.summary, graph


@given(networks(weighted=True))
def test_columns_agree_with_networkx(network):
    assert_agrees(network)
    assert_agrees(network.above(0.5))


@pytest.mark.parametrize(
    "graph",
    [
        nx.powerlaw_cluster_graph(200, 4, 0.6, seed=1),
        nx.convert_node_labels_to_integers(nx.grid_2d_graph(12, 12)),
        nx.barbell_graph(70, 3),
    ],
    ids=["hubs", "grid", "wide cliques"],
)
def test_networks_of_several_words_and_their_summary(graph):
    summary, graph = assert_agrees(from_graph(graph))
    assert summary["Diameter"] == nx.diameter(graph)
    assert summary["Mean path length"] == pytest.approx(nx.average_shortest_path_length(graph))
    assert summary["Mean clustering"] == pytest.approx(nx.average_clustering(graph))
    assert summary["Density"] == pytest.approx(nx.density(graph))


def test_components():
    summary = network_statistics(network_of("A-B B-C D-E F-F"), progress=Progress()).summary
    assert (summary["Components"], summary["Largest component"], summary["Mean path length"]) == (3, 3, 1.25)


def test_cliques_that_cannot_be_counted_leave_a_gap_and_no_guess(monkeypatch):
    monkeypatch.setattr(clique_centrality, "EFFORT", 10_000)
    network = from_graph(nx.disjoint_union(nx.complete_multipartite_graph(*[3] * 12), nx.complete_graph(4)))
    statistics = network_statistics(network, progress=Progress())
    values = statistics.columns["MCC"]
    assert values[~np.isnan(values)].tolist() == [6] * 4
    assert "36 proteins" in statistics.notes[0]


def test_it_can_be_cancelled():
    progress = Progress(lambda _: progress.cancel())
    with pytest.raises(Cancelled):
        network_statistics(network_of("A-B B-C"), progress=progress)


@given(networks())
def test_shortest_paths_agree_with_networkx(network):
    graph, ends = graph_of(network), range(min(4, network.protein_count))
    routes = shortest_paths(network, ends, Progress())
    assert {(route.first, route.second) for route in routes} == set(combinations(ends, 2))
    for route in routes:
        pair = graph, route.first, route.second
        paths = list(nx.all_shortest_paths(*pair)) if nx.has_path(*pair) else []
        assert (route.count, set(route.proteins.tolist())) == (
            len(paths),
            {v for path in paths for v in path},
        )
        assert route.example in (paths or [[]])


def test_a_path_needs_two_ends():
    with pytest.raises(InputError, match="not 1"):
        shortest_paths(network_of("A-B"), [0, 0], Progress())
