"""Pruning, and what it gains on dense networks."""

from dataclasses import replace
from functools import cache

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.analysis.reference import match_reference
from ppigui.analysis.scoring import best_matches, score
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.networks.reading import read_network
from ppigui.methods.graph.pruning import pruned, tie_strengths
from ppigui.methods.graph.weights import relative_weights
from ppigui.methods.registry import BUILT_IN, method_named
from ppigui.sources.context import resolve
from tests.benchmarks.harness import generated_network
from tests.support import as_sets, dataset, graph_of, networks

STRING = "yeast_string12_physical.links.detailed.txt.gz"
PRUNABLE = [name for name in BUILT_IN if name != "ensemble"]


def run(name, network, annotations=None, **values):
    method = method_named(name)
    parameters = method.defaults.with_values(**values, **({} if annotations else method.without_go))
    return method.run(network, annotations, parameters, Progress())


@given(st.one_of(networks(), networks(weighted=True)))
def test_tie_strength_agrees_with_its_definition(network):
    graph, weights = graph_of(network), relative_weights(network)
    edges = network.edges.tolist()
    for edge, (u, v) in enumerate(edges):
        ours, theirs = {u, *graph[u]}, {v, *graph[v]}
        overlap = len(ours & theirs) / (len(ours) * len(theirs)) ** 0.5
        graph[u][v].update(
            overlap=overlap, support=overlap * (1 if weights is None else weights[edge] ** 0.5)
        )

    def bar(v):
        return min(sorted(tie["support"] for tie in graph[v].values())[-3:])

    expected = [
        min(1, graph[u][v]["support"] / max(bar(u), bar(v)), graph[u][v]["overlap"] / 0.12) for u, v in edges
    ]
    assert tie_strengths(network, progress=Progress()) == pytest.approx(expected)


@cache
def noisy_modules():
    graph = nx.random_partition_graph([12] * 20, 0.95, 0.04, seed=1)
    return Network.from_pairs((f"P{u:03}", f"P{v:03}") for u, v in graph.edges)


def test_auto_removes_the_ties_between_modules_and_says_so():
    network = noisy_modules()
    strong = pruned(network, None, progress=Progress()).network
    assert (strong.edges[:, 0] // 12 == strong.edges[:, 1] // 12).all()
    found, removed = run("weak-ties", network), network.edge_count - strong.edge_count
    assert (found.facts["prune"], found.facts["pruned_edges"]) == (0.85, removed)
    assert f"{removed:,} of {network.edge_count:,} interactions" in found.notes[0]
    assert len({min(members) // 12 for members in as_sets(found.members)}) == 20


@pytest.mark.parametrize("name", PRUNABLE)
def test_only_the_papers_methods_prune_unasked(name):
    removed = {
        value: run(name, noisy_modules(), prune=value).facts["pruned_edges"]
        for value in ("off", "0.5", "auto", 0.95)
    }
    assert 0 == removed["off"] < removed["0.5"] < removed["auto"] < removed[0.95]
    default = "auto" if name in ("weak-ties", "csc") else "off"
    assert run(name, noisy_modules()).facts["pruned_edges"] == removed[default]


def test_auto_cuts_lower_where_it_would_leave_no_triangles():
    network = Network.from_pairs((f"P{u}", f"P{v}") for u, v in nx.gnm_random_graph(2000, 14_000, 1).edges)
    assert 0.45 <= run("weak-ties", network).facts["prune"] < 0.75
    assert run("csc", network).facts["prune"] == 0.85


def test_a_bad_value_names_the_good_ones():
    with pytest.raises(InputError, match="from 0 to 1, or auto, or off, not on"):
        run("mcl", noisy_modules(), prune="on")


def test_proteins_that_pruning_leaves_alone_are_outliers():
    network = generated_network(400, 4000).above(0.2)
    found = run("csc", network)
    assert found.facts["pruned_edges"]
    assert {*found.outliers.tolist(), *found.members.indices.tolist()} == set(np.flatnonzero(network.present))


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("factor", [0.25, 1e-3, 737])
def test_no_method_depends_on_the_scale_of_the_weights(name, factor):
    network = generated_network(400, 4000)
    expected = as_sets(run(name, network).members)
    assert expected
    assert as_sets(run(name, replace(network, weights=network.weights * factor)).members) == expected


def test_one_outlying_weight_does_not_dwarf_the_rest():
    network = generated_network(400, 4000)
    weights = np.append(network.weights[1:], 1e6)
    assert np.median(relative_weights(replace(network, weights=weights))) > 0.2


@pytest.mark.parametrize(
    "file", ["yeast_dip.txt", "human_hprd.tsv", "yeast_collins2007.txt", "yeast_krogan_core.txt"]
)
def test_auto_leaves_the_sparse_networks_alone(file):
    network = read_network(dataset(f"networks/{file}"))[0]
    assert pruned(network, None, progress=Progress()).network is network


@cache
def case(file, cutoff):
    network = read_network(dataset(f"networks/{file}"))[0].above(cutoff)
    context = resolve(network)
    known = "yeast_cyc2008.txt" if file.startswith("yeast") else "human_corum3.txt"
    reference = match_reference(read_complexes(dataset(f"references/{known}"))[0], network, context.index)
    return network, context.annotations, reference


@pytest.mark.parametrize(
    ("file", "cutoff", "weak_ties", "csc"),
    [
        ("yeast_biogrid_cl1.txt", None, 0.50, 0.33),
        (STRING, None, 0.31, 0.23),
        (STRING, 0.7, 0.42, 0.31),
        ("human_biogrid.txt.gz", None, 0.16, 0.14),
        ("human_bioplex3_293T.tsv.gz", None, 0.14, 0.13),
    ],
)
def test_accuracy_on_dense_networks(file, cutoff, weak_ties, csc):
    network, annotations, reference = case(file, cutoff)
    for name, least in ("weak-ties", weak_ties), ("csc", csc):
        assert score(run(name, network, annotations).members, reference)["matched_f"] >= least


@pytest.mark.parametrize(
    "subunit", ["YLR075W", "YNL178W", "YER022W", "YOR001W"], ids=["60S", "40S", "Mediator", "nuclear exosome"]
)
@pytest.mark.parametrize("name", ["weak-ties", "csc"])
def test_the_large_complexes_of_string_are_found(name, subunit):
    network, annotations, reference = case(STRING, 0.7)
    place = next(v for v, protein in enumerate(network.proteins) if protein.endswith(subunit))
    known = max(
        reference.members.owners[reference.members.indices == place], key=reference.members.sizes.take
    )
    found = run(name, network, annotations)
    assert best_matches(found.members, reference).of_known.affinity[known] > 0.25
