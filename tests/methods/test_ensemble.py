"""The ensemble method as users meet it."""

from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given

from ppigui.analysis.overlaps import Overlaps
from ppigui.analysis.reference import match_reference
from ppigui.analysis.scoring import score
from ppigui.core.errors import Cancelled
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.networks.reading import read_network
from ppigui.methods.ensemble import METHOD
from ppigui.methods.registry import method_named
from ppigui.sources import bundled
from ppigui.sources.context import resolve
from tests.benchmarks.harness import generated_network
from tests.benchmarks.shuffling import shuffled
from tests.support import as_sets, dataset, network_of, networks


def run(network, annotations=None, progress=None, **values):
    return METHOD.find(network, annotations, METHOD.defaults.with_values(**values), progress or Progress())


def same(first, second):
    return as_sets(first.members) == as_sets(second.members) and np.array_equal(
        first.confidence, second.confidence
    )


def names(network, found):
    return {"".join(network.proteins[v] for v in sorted(members)) for members in as_sets(found.members)}


@cache
def example():
    network = bundled.example_network()[0]
    return network, resolve(network).annotations


def test_cliques_are_parted_at_their_bridge():
    network = Network.from_pairs([*combinations("ABCDE", 2), *combinations("FGHI", 2), "EF"])
    assert names(network, run(network)) == {"ABCDE", "FGHI"}


def test_weights_part_what_the_edges_alone_do_not():
    pairs = list(combinations("ABCDEFGHIJKL", 2))
    network = Network.from_pairs(pairs, [0.9 if (u < "G") == (v < "G") else 0.05 for u, v in pairs])
    assert names(network, run(network)) == {"ABCDEF", "GHIJKL"}
    assert names(network, run(replace(network, weights=None))) == {"ABCDEFGHIJKL"}


def test_only_the_order_of_the_weights_matters():
    network = generated_network(600, 4000)
    for rescaled in (
        network.weights * 1e6,
        np.exp(30 * network.weights),
        network.weights - network.weights.min(),
    ):
        assert same(run(network), run(replace(network, weights=rescaled)))
    assert same(*(run(replace(network, weights=w)) for w in (None, np.zeros(network.edge_count))))


def test_weights_that_mean_nothing_are_noted_and_do_little_harm():
    network = replace(example()[0], weights=np.random.default_rng(0).random(example()[0].edge_count))
    found = run(network)
    assert any("weights agree little" in note for note in found.notes)
    assert (
        Overlaps.between(run(example()[0]).members, found.members).best_of_first().affinity > 0.5
    ).mean() > 0.85


def test_a_lower_confidence_only_lengthens_the_list():
    strict, automatic, loose = (run(*example(), confidence=value) for value in (0.9, None, 0.02))
    assert 0 < len(strict) < len(automatic) < len(loose)
    assert same(strict, loose.take(np.arange(len(strict))))
    assert same(automatic, run(*example(), confidence=automatic.facts["confidence"]))
    assert strict.confidence.min() >= 0.9 > loose.confidence[len(strict)]
    assert (np.diff(loose.confidence) <= 0).all()


@pytest.mark.parametrize("overlap", [0, 0.2, 0.5])
def test_no_two_complexes_overlap_more_than_allowed(overlap):
    members = run(*example(), confidence=0.02, overlap=overlap).members
    overlaps = Overlaps.between(members, members)
    assert overlaps.affinity[overlaps.first != overlaps.second].max(initial=0) == pytest.approx(overlap)


def test_the_sliders_rerun_only_what_follows_them():
    run(*example())
    for values, expected in (
        ({"confidence": 0.6, "min_size": 5}, []),
        ({"overlap": 0.37}, ["Choosing complexes"]),
    ):
        stages = []
        run(*example(), Progress(stages.append), **values)
        assert stages == expected


def test_go_guides_it_unless_switched_off():
    network, annotations = example()
    assert same(run(network, annotations, topology_only=True), run(network))
    assert not same(run(network, annotations), run(network))
    assert not METHOD.uses_go(METHOD.defaults.with_values(topology_only=True))


def test_annotations_without_a_usable_term_are_as_none():
    network, annotations = example()
    assert same(
        run(network, replace(annotations, evidence=np.full(len(annotations.terms), "IPI"))), run(network)
    )


def test_a_shuffled_network_has_no_complexes_and_says_why():
    network, annotations = example()
    random = shuffled(network, rounds=10)
    assert np.array_equal(random.degrees, network.degrees)
    for given_annotations in annotations, None:
        found = run(random, given_annotations)
        assert len(found) == 0
        assert "random" in found.notes[0]
    assert not any("random" in note for note in run(network).notes)


def test_a_lucky_triangle_does_not_make_a_sparse_random_network_credible():
    trios = [[f"{trio}{letter}" for letter in "abc"] for trio in range(60)]
    network = Network.from_pairs(pair for trio in trios for pair in combinations(trio, 2))
    assert len(run(network)) == 60
    assert max(len(run(shuffled(network, seed))) for seed in range(30)) <= 2


def test_neither_row_order_nor_threads_show(monkeypatch):
    network, results = generated_network(3000, 30000), []
    for threads in "13":
        monkeypatch.setenv("PPIGUI_THREADS", threads)
        rows = np.random.default_rng(int(threads)).permutation(network.edge_count)
        results.append(
            run(Network.from_codes(network.proteins, *network.edges[rows].T, network.weights[rows]))
        )
    assert len(results[0]) > 100
    assert same(*results)


@pytest.mark.filterwarnings("error")
@given(networks(weighted=True))
def test_any_small_network_gives_a_sound_result(network):
    found = run(network, confidence=0, overlap=1, min_size=2)
    assert len(found.distinct(2)) == len(found)
    assert ((found.confidence > 0) & (found.confidence < 1)).all()
    for row in range(len(found)):
        strengths = found.measures[0].values[found.members.span(row)]
        assert 0 < strengths.min() <= strengths.max() == 1


def test_pairs_are_listed_only_when_asked_for():
    network = network_of("A-B C-D D-E C-E")
    assert names(network, run(network, confidence=0.1)) == {"CDE"}
    assert names(network, run(network, confidence=0.1, min_size=2)) >= {"AB", "CDE"}


@pytest.mark.filterwarnings("error")
def test_degenerate_networks_give_nothing():
    star = Network.from_pairs(("hub", str(leaf)) for leaf in range(2000))
    for network in network_of(""), network_of("A-B"), network_of("A-A B-B"), star:
        assert len(run(network)) == 0


def test_a_complex_beyond_the_largest_size_is_noted():
    found = run(Network.from_pairs(combinations(map(str, range(120)), 2)))
    assert found.members.sizes.tolist() == [100]
    assert "stops at 100" in found.notes[0]


@pytest.mark.parametrize("step", ["Weighing", "Growing", "Scoring", "Choosing"])
def test_it_can_be_cancelled_at_each_step_and_run_again(step):
    network = replace(generated_network(600, 4000))
    progress = Progress(lambda name: name.startswith(step) and progress.cancel())
    with pytest.raises(Cancelled):
        run(network, progress=progress)
    assert same(run(network), run(generated_network(600, 4000)))


@pytest.mark.parametrize(
    ("file", "catalogue"),
    [("yeast_dip.txt", "yeast_mips_3_100.txt"), ("human_hprd.tsv", "human_complexportal_9606.tsv.gz")],
)
def test_the_shipped_model_beats_clusterone_and_gains_from_go(file, catalogue):
    """A guard against a broken model, and no fair score: the fit saw such complexes."""
    network = read_network(dataset(f"networks/{file}"))[0]
    context = resolve(network)
    known = match_reference(read_complexes(dataset(f"references/{catalogue}"))[0], network, context.index)
    peer, own = method_named("clusterone"), METHOD.suited(context.organism, "")
    results = (
        peer.find(network, None, peer.defaults, Progress()),
        *(own.find(network, go, own.defaults, Progress()) for go in (None, context.annotations)),
    )
    theirs, without_go, with_go = (score(found.members, known)["matched_f"] for found in results)
    assert 1.15 * theirs < without_go < with_go


def test_the_organism_and_not_the_size_of_the_network_sets_the_cut():
    network = example()[0]
    small = network.subnetwork(np.flatnonzero(network.degrees > 8), "small")
    for each in network, small:
        human, mouse, yeast, unknown = (
            METHOD.suited(organism, "").find(each, None, METHOD.defaults, Progress())
            for organism in ("human", "mouse", "yeast", None)
        )
        assert same(human, mouse) and same(yeast, unknown)
        assert human.facts["confidence"] < yeast.facts["confidence"] - 0.1
