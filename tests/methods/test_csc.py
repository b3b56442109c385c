from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.annotations import Annotations, Ontology
from ppigui.core.arrays import Rows
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.csc import METHOD, growth
from ppigui.methods.csc.semantic import semantics_of, similarity
from ppigui.methods.graph.pruning import pruned
from tests.methods import paper_twins as twins
from tests.support import as_sets, graph_of, network_of, networks

alphas = st.sampled_from([0.0, 0.2, 0.4, 0.5, 1.0])


def run(network, annotations=None, prune="off", **values):
    return METHOD.find(network, annotations, METHOD.defaults.with_values(prune=prune, **values), Progress())


def annotate(count, parents, part_of, proteins, terms, evidence="IDA"):
    ids = tuple(f"GO:{i:07}" for i in range(len(parents)))
    ontology = Ontology(ids, ids, np.zeros(len(ids), int), Rows.from_sets(parents), np.array(part_of, bool))
    return Annotations(ontology, count, np.array(proteins), np.array(terms), np.full(len(terms), evidence))


def random_annotations(count, seed):
    """Terms under the root 0, of which most proteins have a few."""
    random = np.random.default_rng(seed)
    parents = [set(random.integers(max(0, term - 4), term, 2).tolist()) for term in range(1, 10)]
    part_of = random.random(sum(map(len, parents))) < 0.4
    proteins, terms = random.integers(0, count, 2 * count), random.integers(0, 10, 2 * count)
    return annotate(count, [set(), *parents], part_of, proteins, terms)


def plain_similarity(annotations, u, v):
    first, second = (set(annotations.terms[annotations.proteins == p].tolist()) - {0} for p in (u, v))
    return twins.best_match_average(annotations.ontology, first, second) if first and second else np.nan


@given(st.integers(0, 1000))
def test_similarity_agrees_with_its_definition(seed):
    annotations = random_annotations(4, seed)
    semantics, scratch = semantics_of(annotations, "process", progress=Progress()), np.zeros((2, 10))
    for u, v in combinations(range(4), 2):
        if not np.isnan(expected := plain_similarity(annotations, u, v)):
            assert similarity(semantics, u, v, scratch) == pytest.approx(expected)


def test_a_very_deep_ontology():
    annotations = annotate(2, [set(), *({term} for term in range(199))], [False] * 199, [0, 1], [198, 199])
    semantics = semantics_of(annotations, "process", progress=Progress())
    assert similarity(semantics, 0, 1, np.zeros((2, 200))) == pytest.approx(0.9)


@given(networks(most=20), alphas)
def test_topology_alone_agrees_with_the_definition(network, alpha):
    expected = twins.csc(graph_of(network), alpha, lambda u, v: True)
    found = run(network, alpha=alpha, topology_only=True)
    assert as_sets(found.members) == expected
    assert set(found.outliers.tolist()) == set(range(network.protein_count)).difference(*expected)


@given(networks(), alphas, st.sampled_from([0.0, 0.61, 0.83]), st.integers(0, 1000), st.booleans())
def test_growth_agrees_with_the_definition(network, alpha, beta, seed, pausing):
    annotations = random_annotations(network.protein_count, seed)
    expected = twins.csc(graph_of(network), alpha, lambda u, v: plain_similarity(annotations, u, v) >= beta)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(growth, "EFFORT", 1 if pausing else growth.EFFORT)
        found = run(network, annotations, alpha=alpha, beta=beta)
    assert as_sets(found.members) == expected
    for measure in found.measures[1:]:
        assert np.array_equal(measure.values >= measure.thresholds, found.roles == 1)


@given(networks(most=20), alphas, st.sampled_from([0.01, 0.85]))
def test_capped_degrees_agree_with_the_definition(network, alpha, cut):
    graph = graph_of(pruned(network, cut, progress=Progress()).network)
    expected = twins.csc(graph, alpha, lambda u, v: True, capped=True)
    assert as_sets(run(network, prune=cut, alpha=alpha, topology_only=True).members) == expected


def test_a_large_clique_grows_unless_pruning_is_off():
    clique = Network.from_pairs(combinations([f"P{v}" for v in range(40)], 2))
    assert as_sets(run(clique, prune="auto", topology_only=True).members) == [set(range(40))]
    assert not len(run(clique, topology_only=True))


def test_a_path_grows_from_its_two_ends():
    found = run(network_of("A-B B-C"), annotate(3, [set(), {0}], [False], [0, 1], [1, 1]))
    assert [found.role_names[role] for role in found.roles] == ["Seed", "Added", "Seed"]
    table = [measure.values for measure in found.measures]
    assert np.array_equal(table, [[1, np.nan, 1], [np.nan, 1, np.nan], [np.nan, 1, np.nan]], equal_nan=True)
    assert [measure.thresholds[1] for measure in found.measures[1:]] == [0.4, 0.6]


@pytest.mark.parametrize(("term", "evidence"), [(0, "IDA"), (1, "IPI"), (1, "IC"), (1, "ND")])
def test_roots_and_circular_evidence_do_not_count(term, evidence):
    found = run(network_of("A-B B-C"), annotate(3, [set(), {0}], [False], [0, 1, 2], [term] * 3, evidence))
    assert len(found) == 0
    assert found.notes[0].startswith("Only 0 of 3 proteins have a usable biological process term")


def test_without_annotations_it_says_what_to_do():
    with pytest.raises(InputError, match="or choose topology only"):
        run(network_of("A-B B-C"))
    assert METHOD.uses_go(METHOD.defaults)
    assert not METHOD.uses_go(METHOD.defaults.with_values(topology_only=True))


def test_too_many_seed_pairs_are_refused():
    with pytest.raises(InputError, match="Raise α"):
        run(Network.from_pairs(("hub", f"L{i}") for i in range(20_000)), alpha=0, topology_only=True)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ([{"alpha": 0.7}], (0.7, 0.3, True)),
        ([{"beta": "0.9"}], (0.1, 0.9, True)),
        ([{"alpha": 0.3, "beta": 0.7}], (0.3, 0.7, True)),
        ([{"alpha": 0.3, "beta": 0.3}], (0.3, 0.3, False)),
        ([{"alpha": 0.3, "linked": False}], (0.3, 0.6, False)),
        ([{"linked": False}, {"beta": 0.2}], (0.4, 0.2, False)),
        ([{"alpha": 0.3, "beta": 0.3}, {"linked": True}], (0.3, 0.7, True)),
        ([{"aspect": "function"}], (0.4, 0.6, True)),
    ],
)
def test_alpha_and_beta_are_linked(changes, expected):
    parameters = METHOD.defaults
    for values in changes:
        parameters = parameters.with_values(**values)
    assert (parameters.alpha, parameters.beta, parameters.linked) == expected
