from math import sqrt

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.analysis.reference import import_complexes, match_reference, stand_in_network, whole_predictions
from ppigui.analysis.scoring import MEASURES, best_matches, score
from ppigui.core.arrays import Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.protein_index import ProteinIndex
from tests.support import as_sets, network_of

LETTERS = network_of("A-B B-C C-D D-E E-F F-G G-H H-I I-J J-K K-L")
some_sets = st.lists(st.frozensets(st.integers(0, 11), min_size=2, max_size=7), min_size=1, max_size=9)


def sets_of(*words, names=None):
    return ProteinSets(tuple(map(tuple, words)), names or ("",) * len(words), "known.txt")


def reference_of(*words, network=LETTERS, **options):
    return match_reference(sets_of(*words), network, ProteinIndex(network), **options)


def rows_of(*words):
    return Rows.from_sets([[LETTERS.index[letter] for letter in word] for word in words])


def obvious_scores(predicted, known):
    table = np.array([[len(k & p) for p in predicted] for k in known])
    na = table**2 / np.outer([len(k) for k in known], [len(p) for p in predicted])

    def matching(weights):
        graph = nx.Graph((i, ~j, {"weight": w}) for (i, j), w in np.ndenumerate(weights) if w)
        return sum(graph.edges[pair]["weight"] for pair in nx.max_weight_matching(graph))

    precision, recall = (na >= 0.2).any(0).mean(), (na >= 0.2).any(1).mean()
    sensitivity = table.max(1).sum() / sum(map(len, known))
    ppv = table.max(0).sum() / max(table.sum(), 1)
    sums = np.maximum(np.outer(table.sum(1), table.sum(0)), 1)
    return {
        "precision": precision,
        "recall": recall,
        "f_measure": 2 * precision * recall / (precision + recall or 1),
        "accuracy": sqrt(sensitivity * ppv),
        "separation": (table**2 / sums).sum() / sqrt(table.size),
        "fraction_matched": (na > 0.25).any(1).mean(),
        "mmr": matching(na * (na > 0.2)) / len(known),
        "matched_f": 2 * matching(1 * (na > 0.25)) / (len(known) + len(predicted)),
    }


@given(some_sets, some_sets)
def test_scores_equal_their_obvious_twin(predicted, known):
    reference = reference_of(*([LETTERS.proteins[i] for i in each] for each in known), cut=False)
    scores, expected = score(Rows.from_sets(predicted), reference), obvious_scores(predicted, known)
    assert {key: scores[key] for key in expected} == pytest.approx(expected)
    assert list(scores) == list(MEASURES)


def test_near_copies_raise_the_f_measure_and_lower_matched_f():
    reference = reference_of("ABCD", "EFGH")
    plain, padded = (score(rows_of("ABCD", "JKL", *more), reference) for more in ([], ["ABC", "ABD"]))
    assert padded["f_measure"] > plain["f_measure"]
    assert padded["matched_f"] < plain["matched_f"]


def test_no_predictions_score_nothing():
    scores = score(rows_of(), reference_of("ABC"))
    assert scores == dict.fromkeys(MEASURES, 0) | {"reference": 1}


def test_the_reference_is_cut_to_the_network_and_says_so():
    reference = reference_of("abcX", "ABC", "ABXY", "DEFWXYZ", "GHIXYZ")
    assert as_sets(reference.members) == as_sets(rows_of("ABC", "GHI"))
    assert reference.names == ("Known complex 1", "Known complex 5")
    assert reference.listed_sizes.tolist() == [4, 6]
    assert "2 of the 5 complexes in known.txt, cut" in reference.description


def test_proteins_that_a_cut_off_leaves_alone_are_cut_too():
    network = Network.from_pairs(["AB", "BC", "CD"], [1, 1, 0.1]).above(0.5)
    assert reference_of("ABCD", network=network).members[0].tolist() == [0, 1, 2]


def test_the_whole_reference_keeps_proteins_outside_the_network():
    reference = reference_of("ABCX", "xY", cut=False)
    assert reference.labels(reference.members[1], LETTERS.proteins) == ["X", "Y"]
    assert score(rows_of("ABC"), reference)["sensitivity"] == 3 / 6
    assert "all 2 complexes" in reference.description


def test_a_foreign_reference_is_an_error_with_examples_of_both():
    with pytest.raises(InputError, match=r"known\.txt.*YAL001C.*A, B, C"):
        reference_of(["YAL001C", "YBR123C", "YDR362C"])
    with pytest.raises(InputError, match=r"No complex in known\.txt"):
        reference_of("AB", "CXYZ")


def test_each_prediction_has_its_best_match_and_the_rest_are_missed():
    matches = best_matches(rows_of("ABCL", "EKL", "JKL"), reference_of("ABEF", "ABCD", "GHI"))
    assert matches.known.tolist() == [1, -1, -1]
    assert matches.of_predicted.affinity.tolist() == [9 / 16, 1 / 12, 0]
    assert matches.missed.tolist() == [2]
    subunits = matches.subunits(0)
    assert [each.tolist() for each in vars(subunits).values()] == [[0, 1, 2], [3], [11]]
    assert matches.subunits(2).new.tolist() == [9, 10, 11]


def test_an_import_says_what_it_left_out():
    sets = sets_of("ABCX", "cba", "DE", "DEF", names=("one", "copy", "pair", "two"))
    complexes = import_complexes(sets, LETTERS, ProteinIndex(LETTERS))
    assert (as_sets(complexes.members), complexes.names) == (as_sets(rows_of("ABC", "DEF")), ("one", "two"))
    assert [note.split(":")[1].split()[0] for note in complexes.notes] == ["1", "1", "1"]


def test_predictions_can_be_scored_without_their_network():
    sets = sets_of("ABC", "XYZ")
    network = stand_in_network(sets)
    reference = reference_of("abcd", "PQR", network=network, cut=False)
    scores = score(whole_predictions(sets, ProteinIndex(network), reference).members, reference)
    assert (scores["precision"], scores["sensitivity"]) == (1 / 2, 3 / 7)
