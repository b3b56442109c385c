"""The ensemble's kernels and small steps, each beside a slow and obvious twin."""

from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.annotations import Annotations, Ontology
from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes, Measure
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.ensemble import candidates as growth
from ppigui.methods.ensemble.description import AVERAGED, Surroundings, describe
from ppigui.methods.ensemble.edges import EdgeEvidence
from ppigui.methods.ensemble.model import MODEL_FILE, Model, Scorer, shipped_model
from ppigui.methods.ensemble.parts import with_parts_and_wholes
from ppigui.methods.ensemble.products import products
from ppigui.methods.ensemble.selection import LEAST_SCORE, best_cut, ranked
from ppigui.methods.ensemble.terms import BROADEST, Terms, usable_terms
from tests.support import as_sets, graph_of, networks


def firm(network):
    """With no weight so low that growth would pass the edge over."""
    return replace(network, weights=0.3 + 0.7 * network.weights)


linked = networks(weighted=True).filter(lambda network: network.edge_count > 0).map(firm)


def random_terms(network):
    held = np.random.default_rng(network.edge_count).random((network.protein_count, 8)) < 0.4
    return Terms(Rows.from_pairs(*np.nonzero(held), len(held)), held.sum(axis=0), np.arange(8) < 4)


def weight_table(network, values):
    table = np.zeros((network.protein_count,) * 2)
    table[tuple(network.edges.T)] = values
    return table + table.T


def proposed(network):
    """With the weights standing in for affinities."""
    partners = growth.best_partners(network, network.weights)
    (batch,) = growth.propose(network, network.weights, partners, True, Progress())
    return batch, partners


@given(linked)
def test_products_are_those_of_the_dense_rows(network):
    rows = random_terms(network).rows
    values = np.random.default_rng(0).random(len(rows.indices))
    dense = np.zeros((len(rows), 8))
    dense[rows.owners, rows.indices] = values
    each = dense[network.edges[:, 0]] * dense[network.edges[:, 1]]
    sums, largest = products(network, rows, values, Progress())
    assert sums == pytest.approx(each.sum(axis=1), rel=1e-5)
    assert largest == pytest.approx(each.max(axis=1), rel=1e-5)


def slow_growth(table, seed):
    def cohesiveness(members):
        return table[np.ix_(members, members)].sum() / 2 / (table[members].sum() + 0.3 * len(members))

    def gain(step):
        return table[path[step], path[:step]].sum()

    path, peak = list(seed), 2
    while len(path) < peak + 2:
        near = [v for v in range(len(table)) if v not in path and table[v, path].any()]
        if not near:
            break
        path.append(max(near, key=lambda v: cohesiveness([*path, v])))
        if peak == 2 or cohesiveness(path) > cohesiveness(path[:peak]):
            peak = len(path)
    sizes = {peak, *range(2, min(5, len(path)) + 1)}
    for size in range(2, len(path)):
        before, at, after = (cohesiveness(path[: size + shift]) for shift in (-1, 0, 1))
        if before <= at > after or gain(size) < 0.6 * gain(size - 1):
            sizes.add(size)
    return [frozenset(path[:size]) for size in sizes]


@given(linked)
def test_candidates_are_the_stops_of_greedy_growth_from_each_proteins_best_edges(network):
    table = weight_table(network, network.weights**1.5)
    seeds = {frozenset((u, v)) for u, row in enumerate(table) for v in np.argsort(-row)[:3] if row[v]}
    reached = [members for seed in seeds for members in slow_growth(table, seed)]
    batch, _ = proposed(network)
    assert len(batch.members) == len(set(reached))
    assert dict(zip(as_sets(batch.members), batch.found, strict=True)) == {
        s: reached.count(s) for s in reached
    }
    assert batch.peaks.sum() == len(seeds)
    assert all(nx.is_connected(graph_of(network).subgraph(members)) for members in reached)


def check_description(network):
    terms, table = random_terms(network), weight_table(network, network.weights)
    batch, partners = proposed(network)
    evidence = EdgeEvidence(network, terms, dict.fromkeys(AVERAGED, network.weights**2), {}, 1, np.inf)
    exposure = np.log1p(network.degrees)
    description = describe(batch, Surroundings(evidence, network.weights, partners))
    holders = as_sets(terms.rows.transposed(8))
    for row, members in enumerate(as_sets(batch.members)):
        inside, size = sorted(members), len(members)
        block = table[np.ix_(inside, inside)]
        links, outsiders = block.sum(axis=1), np.delete(table[inside].sum(axis=0), inside)
        counts = [(len(members & held), len(held)) for held in holders if held]
        fits = [(count * (count - 1) / ((size - 1) * held), count) for count, held in counts]
        pairs = list(combinations(inside, 2))
        exposed = np.array([exposure[u] * exposure[v] for u, v in pairs])
        in_common = sum(np.delete(table[u] * table[v], inside).sum() for u, v in pairs)
        information = np.log(2 * BROADEST / terms.sizes.clip(1)) ** 2
        shared = sum(information[np.intersect1d(terms.rows[u], terms.rows[v])].sum() for u, v in pairs)
        expected = {
            "pairs seen apart": exposed[[not table[pair] for pair in pairs]].sum() / exposed.sum(),
            "outsiders in common": np.log(0.01 + in_common / len(pairs)),
            "information shared": np.log1p(shared / len(pairs)),
            "density": np.log((block > 0).sum() / (size * (size - 1))),
            "mean affinity": block[block > 0].mean(),
            "link cosine": (block[block > 0] ** 2).mean(),
            "least loyalty": (links / table[inside].sum(axis=1)).min(),
            "least best link": block.max(axis=1).min(),
            "best outsider": np.log(0.05 + outsiders.max(initial=0) / links.mean()),
            "pull of outsiders": np.log(0.01 + (outsiders**2).sum() / (links.mean() ** 2 * size)),
            "best term's fit": np.sqrt(max([0, *(fit for fit, _ in fits)])),
            "fit of a term on all": np.sqrt(max([0, *(fit for fit, count in fits if count == size)])),
        }
        measured = {name: description.features[name][row] for name in expected}
        assert measured == pytest.approx(expected, abs=1e-5)
        assert description.strengths[batch.members.span(row)] == pytest.approx(links / links.max())


@given(linked)
def test_descriptions_are_those_of_the_dense_matrix(network):
    check_description(network)


def test_a_hub_is_described_like_any_protein():
    pairs = [("A", f"B{leaf}") for leaf in range(90)] + [(f"B{2 * i}", f"B{2 * i + 1}") for i in range(45)]
    check_description(Network.from_pairs(pairs, np.random.default_rng(0).uniform(0.3, 1, len(pairs))))


@given(st.integers(0, 2**32), st.sampled_from([0, 0.25, 0.5, 1]))
def test_ranking_takes_the_best_of_what_is_left(seed, overlap):
    random = np.random.default_rng(seed)
    sets = [frozenset(random.choice(20, random.integers(2, 8), replace=False).tolist()) for _ in range(12)]
    quality = random.random(len(sets))
    order, scores, overlaps = ranked(Rows.from_sets(sets), quality, overlap, Progress())
    free, left = np.ones(20), set(range(len(sets)))

    def score(row):
        return quality[row] * free[list(sets[row])].mean()

    for place, (row, given_score) in enumerate(zip(order.tolist(), scores, strict=True)):
        assert row in left
        within = [
            len(sets[row] & sets[r]) / len(sets[row]) * s for r, s in zip(order[:place], scores, strict=False)
        ]
        assert overlaps[place, 2] == pytest.approx(max(within, default=0))
        assert given_score == pytest.approx(score(row)) == pytest.approx(max(map(score, left)), abs=1e-3)
        free[list(sets[row])] *= 1 - given_score
        left = {
            r
            for r in left - {row}
            if len(sets[r] & sets[row]) ** 2 / len(sets[r]) / len(sets[row]) <= overlap
        }
    assert all(score(row) < LEAST_SCORE + 1e-3 for row in left)


@given(st.lists(st.floats(0.01, 1), min_size=1, max_size=30), st.floats(0, 1))
def test_the_automatic_cut_has_the_highest_expected_f(chances, richness):
    chances = np.sort(chances)[::-1]

    def expected_f(count):
        return (
            2 * chances[:count].sum() / (count + max(chances.sum(), richness * (chances.sum() * 200) ** 0.5))
        )

    kept = (chances >= best_cut(chances, richness, 200)).sum()
    assert expected_f(kept) == pytest.approx(max(map(expected_f, range(1, len(chances) + 1))))


def test_a_scorer_is_its_formula_and_is_not_extrapolated():
    scales = np.array([[0, 1, 0, 1], [-5, 5, 1, 2]], np.float32)
    layers = (np.array([[2, 1, 0], [-1, 3, 1]], np.float32), np.array([[1, -2, 0.5]], np.float32))
    features = {"a": np.tile([0.0, 1, 99], 2000), "b": np.tile([3.0, -1, -1], 2000)}
    assert Scorer(("a", "b"), scales, layers).log_odds(features)[0].tolist() == [1 - 8 + 0.5, 1.5, 1.5] * 2000


def test_the_shipped_model_is_its_file_and_has_a_version():
    assert shipped_model().text() == MODEL_FILE.read_text()
    assert shipped_model().version == "2"


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"feature_set": 1}', '{"feature_set": 2, "affinity": 3}'])
def test_other_text_is_refused_as_a_model(text):
    with pytest.raises(InputError, match="model"):
        Model.from_text(text)


def two_blocks(between):
    pairs = list(combinations("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 2))
    return Network.from_pairs(pairs, [0.8 if (u < "M") == (v < "M") else between for u, v in pairs])


@pytest.mark.parametrize(
    ("between", "given", "overlap", "sizes"),
    [
        (0.4, [range(26)], 0.65, [26, 12, 14]),
        (0.4, [range(26)], 0.5, [26, 12]),
        (0.4, [range(26), range(12)], 1, [26, 12, 14]),
        (0.7, [range(26)], 0.65, [26]),
        (0.4, [range(12), range(12, 26)], 0.65, [12, 14, 26]),
        (0.1, [range(12), range(12, 26)], 0.65, [12, 14]),
    ],
)
def test_clear_halves_and_bound_unions_are_added(between, given, overlap, sizes):
    members = Rows.from_sets(given)
    strength = Measure("Strength", *np.ones((2, len(members.indices))))
    listed, gains = Complexes(members, measures=(strength,)), np.full(len(given), 0.9)
    found, gains = with_parts_and_wholes(listed, gains, 0.2, two_blocks(between), overlap)
    assert found.members.sizes.tolist() == sizes
    assert (gains[len(given) :] < 0.9).all()


def test_nothing_that_leaks_complexes_is_used():
    terms = {
        "biological_process": (0, []),
        "cellular_component": (2, []),
        "DNA repair": (0, [0]),
        "mismatch repair": (0, [2]),
        "DNA repair complex assembly": (0, [2]),
        "proteasome assembly": (0, [0]),
        "loading of a clamp": (0, [4]),
        "nucleus": (2, [1]),
    }
    names, (aspects, parents) = tuple(terms), zip(*terms.values(), strict=True)
    ontology = Ontology(names, names, np.array(aspects), Rows.from_sets(parents), np.zeros(6, bool))
    rows = [(3, "IDA"), (3, "IPI"), (3, "IC"), (4, "IDA"), (5, "IMP"), (7, "IDA"), (6, "IEA")]
    own, evidence = map(np.array, zip(*rows, strict=True))
    usable = usable_terms(Annotations(ontology, 7, np.arange(7), own, evidence), progress=Progress())
    assert as_sets(usable.rows) == [{2, 3}, set(), set(), set(), set(), set(), {2, 6}]


def test_a_hub_is_followed_only_to_its_best_partners():
    network = Network.from_pairs([("A", f"B{leaf}") for leaf in range(300)] + list(combinations("XYZ", 2)))
    affinity = np.linspace(0.2, 0.9, network.edge_count)
    partners = growth.best_partners(network, affinity)
    assert partners.edges[: partners.starts[1]].tolist() == list(range(299, 299 - growth.LARGEST, -1))
