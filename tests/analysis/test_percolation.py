import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given
from scipy.stats import spearmanr

from ppigui.analysis.percolation import STEPS, binned_means, percolate
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.networks.reading import read_network
from tests.support import dataset, network_of, networks


def percolated(network, seed=0):
    return percolate(network, seed, progress=Progress())


def from_graph(graph):
    return Network.from_pairs((str(u), str(v)) for u, v in graph.edges)


@given(networks(weighted=True))
def test_curves_agree_with_networkx(network):
    network = network.above(0.2)
    assume(network.edge_count)
    result = percolated(network)
    assert len(result.curves) == 13
    for curve in result.curves.values():
        assert sorted(curve.removal) == list(range(network.edge_count))
        if curve.score != "random":
            rises = np.diff(result.scores[curve.score][curve.removal])
            assert (rises >= 0).all() if curve.order == "lowest" else (rises <= 0).all()
        for step in range(0, STEPS + 1, 25):
            left = result.remaining(curve, step)
            assert abs(len(left) - network.edge_count * (1 - step / STEPS)) <= 0.5
            graph = nx.empty_graph(np.flatnonzero(network.present))
            graph.add_edges_from(network.edges[left].tolist())
            sizes = np.array([len(component) for component in nx.connected_components(graph)])
            assert curve.giant[step] == sizes.max() / len(graph)
            assert curve.susceptibility[step] == (sizes[sizes < sizes.max()] ** 2).sum() / len(graph)


def test_correlations_agree_with_scipy():
    result = percolated(from_graph(nx.powerlaw_cluster_graph(300, 4, 0.6, seed=1)))
    for (first, second), rho in result.correlations.items():
        assert rho == pytest.approx(spearmanr(result.scores[first], result.scores[second]).statistic)


def test_the_seed_alone_orders_ties():
    graph = nx.gnm_random_graph(60, 150, seed=1)
    first, again, other = (
        percolated(from_graph(graph), seed).curves["jaccard", "lowest"] for seed in (1, 1, 2)
    )
    assert first.removal.tolist() == again.removal.tolist() != other.removal.tolist()


@pytest.mark.parametrize(
    ("graph", "finding"),
    [
        (nx.relaxed_caveman_graph(50, 8, 0.15, seed=1), "shows the"),
        (nx.gnm_random_graph(1000, 4000, seed=1), "shows no clear"),
        (nx.barabasi_albert_graph(3000, 4, seed=1), "shows no clear"),
        (nx.path_graph(2), "shows no clear"),
    ],
)
def test_only_a_modular_network_shows_the_effect(graph, finding):
    assert percolated(from_graph(graph)).verdict().startswith(f"This network {finding} weak-ties effect.")


def test_equal_values_share_a_bin():
    centres, means = binned_means(np.array([0.0, 0, 0, 0, 1, 2]), np.array([1.0, 3, 1, 3, 5, 7]))
    assert (centres.tolist(), means.tolist()) == ([0, 1, 2], [2, 5, 7])


def test_a_network_without_edges_is_refused():
    with pytest.raises(InputError, match="no interactions"):
        percolated(network_of("A-A"))


def test_dip_gives_the_known_figures():
    result = percolated(read_network(dataset("networks/yeast_dip.txt"))[0])
    expected = {
        ("walk", "lowest"): (0.57, 0.27, None),
        ("walk", "highest"): (0.87, 0.53, 0.87),
        ("jaccard", "lowest"): (0.46, 0.05, 0.80),
        ("jaccard", "highest"): (0.92, 0.53, None),
        ("bridgeness-2", "highest"): (0.80, 0.03, 0.65),
        ("bridgeness-2", "lowest"): (0.71, 0.43, None),
    }
    for key, (*giant, peak) in expected.items():
        curve = result.curves[key]
        assert curve.giant[[STEPS // 2, STEPS * 4 // 5]] == pytest.approx(giant, abs=0.015)
        found = result.fractions[curve.susceptibility.argmax()] if curve.susceptibility.max() > 10 else None
        assert found == pytest.approx(peak, abs=0.02)
    assert result.correlations["bridgeness-2", "jaccard"] == pytest.approx(-0.61, abs=0.01)
    assert result.correlations["bridgeness-2", "walk"] == pytest.approx(0.04, abs=0.01)
