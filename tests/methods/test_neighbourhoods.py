import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.arrays import Rows
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.graph.neighbourhoods import (
    common_neighbours,
    densities,
    edge_counts,
    inner_degrees,
    jaccard,
)
from tests.support import graph_of, networks


@given(networks())
def test_common_neighbours_and_jaccard_agree_with_networkx(network):
    graph, edges = graph_of(network), network.edges.tolist()
    common = [len(nx.common_neighbors(graph, u, v)) for u, v in edges]
    assert common_neighbours(network, progress=Progress()).tolist() == common
    expected = [value for _, _, value in nx.jaccard_coefficient(graph, edges)]
    assert np.allclose(jaccard(network, progress=Progress()), expected)


@given(networks(), st.data())
def test_edges_of_sets_agree_with_networkx(network, data):
    graph = graph_of(network)
    sets = data.draw(st.lists(st.sets(st.integers(0, network.protein_count - 1)), max_size=4))
    inside, boundary = edge_counts(network, Rows.from_sets(sets))
    assert inside.tolist() == [graph.subgraph(each).number_of_edges() for each in sets]
    assert boundary.tolist() == [len(list(nx.edge_boundary(graph, each))) for each in sets]
    expected = [nx.density(graph.subgraph(each)) for each in sets]
    assert np.allclose(densities(network, Rows.from_sets(sets)), expected)


def test_a_hub_in_a_small_set():
    star = Network.from_pairs([("A", f"L{i}") for i in range(500)] + [("Y", "Z")])
    assert inner_degrees(star, Rows.from_sets([[0, 1, 500, 502]])).tolist() == [2, 1, 1, 0]
