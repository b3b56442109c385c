import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.arrays import Rows
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.clusterone import METHOD, automatic_density, scaled_weights
from ppigui.methods.graph.cohesiveness import grow
from tests.support import as_sets, graph_of, network_of, networks

either_kind = st.one_of(networks(), networks(weighted=True))


def weighted_graph(network):
    graph = graph_of(network)
    edges = map(tuple, network.edges.tolist())
    nx.set_edge_attributes(graph, dict(zip(edges, scaled_weights(network), strict=True)), "weight")
    return graph


def is_dense(graph, group, density):
    return graph.subgraph(group).size("weight") >= density * len(group) * (len(group) - 1) / 2 - 1e-9


def slow_grow(graph, seed, penalty, density):
    def cohesiveness(group):
        touching = list(graph.edges(group, data="weight"))
        inner = sum(weight for u, v, weight in touching if u in group and v in group)
        return round(inner / (sum(edge[2] for edge in touching) + penalty * len(group)), 11)

    group = frozenset(seed)
    while True:
        outside = [
            v
            for v in nx.node_boundary(graph, group)
            if len(group) < 4 or is_dense(graph, group | {v}, density)
        ]
        with_best = max((cohesiveness(group | {v}) for v in outside), default=0)
        smaller = [group - {v} for v in sorted(group) if len(group) > 2]
        smaller = max(
            (s for s in smaller if nx.is_connected(graph.subgraph(s))), key=cohesiveness, default=group
        )
        if cohesiveness(smaller) > max(with_best, cohesiveness(group)):
            group = smaller
        elif with_best > cohesiveness(group):
            group |= {v for v in outside if cohesiveness(group | {v}) == with_best}
        else:
            return group


def slow_clusterone(network, penalty, density, overlap):
    graph, groups = weighted_graph(network), []
    for seed in sorted(graph, key=lambda v: -graph.degree(v)):
        if not any(seed in group for group in groups):
            group = slow_grow(graph, {seed}, penalty, density)
            if len(group) >= 3 and is_dense(graph, group, density):
                groups.append(group)
    alike = nx.Graph((a, b) for a in groups for b in groups if len(a & b) ** 2 / len(a) / len(b) >= overlap)
    return {frozenset().union(*chain) for chain in nx.connected_components(alike)}


@given(either_kind, st.sampled_from([0.5, 2]))
def test_pairs_grow_as_in_the_slow_twin(network, penalty):
    seeds, graph = network.edges[:6].tolist(), weighted_graph(network)
    grown = grow(
        network, scaled_weights(network), Rows.from_sets(seeds), penalty=penalty, progress=Progress()
    )
    assert as_sets(grown) == [slow_grow(graph, seed, penalty, 0) for seed in seeds]


@given(either_kind, st.sampled_from([0.3, 0.6]), st.sampled_from([0.3, 0.8]))
def test_complexes_are_those_of_the_slow_twin(network, density, overlap):
    parameters = METHOD.defaults.with_values(min_density=density, max_overlap=overlap)
    found = METHOD.find(network, None, parameters, Progress())
    assert set(as_sets(found.members)) == slow_clusterone(network, 2, density, overlap)


@pytest.mark.parametrize(
    ("network", "density"),
    [
        (Network.from_pairs(["AB", "BC"], [1, 0.5]), 0.3),
        (Network.from_pairs(["AB", "BC"], [0.5, 0.5]), 0.6),
        (network_of("A-B B-C A-C C-D"), 0.5),
        (network_of("A-B B-C C-D"), 0.6),
    ],
)
def test_automatic_density_follows_weights_and_transitivity(network, density):
    assert automatic_density(network, Progress()) == density
    assert METHOD.find(network, None, METHOD.defaults, Progress()).facts["min_density"] == density
