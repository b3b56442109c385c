"""Refitting the ensemble, and keeping its scores honest."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest

from ppigui.analysis.learning import refit
from ppigui.analysis.learning.descent import Examples, Schedule, descended, untrained
from ppigui.analysis.learning.folds import FOLDS, Split, dealt, matched_f
from ppigui.analysis.learning.lessons import Lesson
from ppigui.analysis.reference import match_reference
from ppigui.core.arrays import Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.identifiers import Identifiers
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.methods.ensemble.edges import edge_evidence
from ppigui.methods.ensemble.model import Model, shipped_model
from ppigui.methods.ensemble.terms import Terms
from tests.support import as_sets


def cliques(count, size, letter):
    return [tuple(f"{letter}{number}.{member}" for member in range(size)) for number in range(count)]


def case(known, others=()):
    network = Network.from_pairs(pair for each in (*known, *others) for pair in combinations(each, 2))
    sets = ProteinSets(tuple(known), ("",) * len(known), "mine.txt")
    evidence = edge_evidence(network, Terms.none(network.protein_count), False, Progress())
    return evidence, match_reference(sets, network, ProteinIndex(network, Identifiers()))


def test_descent_learns_what_no_straight_line_can():
    x = np.random.default_rng(0).normal(size=(2, 4000))
    features, truth = {"a": x[0], "b": x[1]}, x[0] * x[1] > 0
    examples = Examples.of(features, truth[:, None], np.ones(len(truth)))
    scorer = descended(untrained(examples, (12,)), examples, Schedule(500, 0.05, 0), Progress())
    assert ((scorer.chance(features) > 0.5) == truth).mean() > 0.95


def test_variants_share_a_fold_and_the_folds_are_even():
    folds = dealt(Rows.from_sets([[10 * n, 10 * n + 1, 10 * n + last] for n in range(20) for last in (2, 3)]))
    assert (folds[::2] == folds[1::2]).all()
    assert np.bincount(folds).tolist() == [8] * FOLDS


def test_a_fit_is_the_same_whatever_its_unseen_complexes_are_said_to_be():
    evidence, reference = case(cliques(30, 5, "K"), cliques(10, 4, "X"))
    known = reference.members
    split = Split(evidence.network, known, dealt(known))
    rest = known.take(np.flatnonzero(split.folds != 0))
    unseen, lessons = partial(split.touches, 0), [Lesson(evidence, (each,)) for each in (known, rest)]
    for teach in (
        lambda lesson: lesson.of_edges(unseen),
        lambda lesson: lesson.of_candidates(shipped_model().affinity, unseen, Progress()),
    ):
        first, second = map(teach, lessons)
        assert first.truths.any()
        assert np.array_equal(first.truths, second.truths) and np.array_equal(first.table, second.table)


def test_tallies_add_up_to_matched_f():
    evidence, reference = case(cliques(10, 4, "K"), cliques(3, 4, "X"))
    split, known = Split(evidence.network, reference.members, dealt(reference.members)), reference.members
    found = Rows.from_sets([*as_sets(known)[:6], range(40, 44), range(44, 48)])
    assert matched_f(sum(split.tally(found, known, fold) for fold in range(FOLDS))) == 2 * 6 / (8 + 10)


def test_it_learns_what_my_complexes_are_like():
    evidence, reference = case(cliques(40, 3, "K"), cliques(40, 7, "X"))
    model = Model.from_text(refit.refitted(evidence, reference, Progress()).text())
    assert model.refit.before == pytest.approx(2 / 3) and model.refit.after > 0.95
    assert model.version.startswith("2+learned.")
    assert set(as_sets(refit.predicted(evidence, model, Progress()))) == set(as_sets(reference.members))


def test_too_few_known_complexes_are_refused():
    with pytest.raises(InputError, match=r"needs 20 .* has 8"):
        refit.refitted(*case(cliques(8, 4, "K")), Progress())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [2, 5])
def test_complexes_that_the_network_does_not_show_are_refused(size):
    groups = cliques(90, size, "K")
    evidence, _ = case(cliques(1, 3, "Y"), groups)
    across = tuple(tuple(each[0] for each in groups[start : start + 3]) for start in range(0, 90, 3))
    index = ProteinIndex(evidence.network, Identifiers())
    with pytest.raises(InputError, match="too little"):
        refit.refitted(
            evidence, match_reference(ProteinSets(across, ("",) * 30), evidence.network, index), Progress()
        )
