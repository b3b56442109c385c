"""Leiden beside the leidenalg package's figures, and on awkward networks."""

import csv
from dataclasses import replace
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given

from ppigui.analysis.reference import match_reference
from ppigui.analysis.scoring import score
from ppigui.core.identifiers import Identifiers
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.networks.reading import read_network
from ppigui.methods.leiden import METHOD
from tests.benchmarks.harness import generated_network
from tests.support import as_sets, dataset, graph_of, network_of, networks


def clusters(network, **values):
    return METHOD.find(network, None, METHOD.defaults.with_values(**values), Progress()).members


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
def test_it_scores_as_leidenalg_does(file):
    network = read_network(dataset(f"networks/{file}"))[0]
    catalogue = "yeast_cyc2008.txt" if file.startswith("yeast") else "human_corum3.txt"
    sets = read_complexes(dataset(f"references/{catalogue}"))[0]
    known = match_reference(sets, network, ProteinIndex(network, Identifiers()))
    rows = csv.DictReader(dataset("peers/scores.tsv").read_text().splitlines(), delimiter="\t")
    theirs = {(row["network"], row["method"]): float(row["matched_f"]) for row in rows}
    expected = theirs[file.split(".")[0], "Leiden-CPM"]
    assert score(clusters(network), known)["matched_f"] == pytest.approx(expected, abs=0.03)


@given(networks(weighted=True))
def test_clusters_are_connected_and_never_overlap(network):
    found = clusters(network, min_size=2)
    assert len(set(found.indices.tolist())) == len(found.indices)
    assert all(nx.is_connected(graph_of(network).subgraph(members)) for members in as_sets(found))


def test_the_seed_decides_the_result_and_the_scale_of_the_weights_does_not():
    network = generated_network(600, 4000)
    found = as_sets(clusters(network))
    for factor in 0.25, 1000, 1e-7:
        assert as_sets(clusters(replace(network, weights=network.weights * factor))) == found
    assert as_sets(clusters(network, seed=2)) != found


def test_a_lower_resolution_joins_loosely_linked_cliques():
    network = Network.from_pairs([*combinations("ABCD", 2), *combinations("EFGH", 2), "AE", "BF", "CG", "DH"])
    assert clusters(network).sizes.tolist() == [4, 4]
    assert clusters(network, resolution=0.1).sizes.tolist() == [8]


def test_nothing_is_found_without_three_proteins():
    for network in network_of(""), network_of("A-B"), network_of("A-A B-B C-C"):
        assert len(clusters(network)) == 0
