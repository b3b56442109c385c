import numpy as np
import pytest
from scipy import stats

from ppigui.analysis.experiments.bait_variants import bait_stems
from ppigui.analysis.experiments.gene_sets import group_near_copies, led_by_known, near_copy_names, place_sets
from ppigui.analysis.experiments.over_representation import Background, over_represented
from ppigui.analysis.experiments.shifts import medians_by, shifts
from ppigui.analysis.experiments.significance import false_discovery_rates, normal_scores, rank_test
from ppigui.analysis.reference import stand_in_network
from ppigui.core.arrays import Rows
from ppigui.core.complexes import ProteinSets
from ppigui.core.protein_index import ProteinIndex
from ppigui.sources import bundled

GENES = tuple(f"G{number:04}" for number in range(2000))


def sets_of(members):
    known = ProteinSets(tuple(tuple(GENES[g] for g in each) for each in members), ("",) * len(members))
    return place_sets(ProteinIndex(stand_in_network(ProteinSets((GENES,), ("",)))), known)


def random_sets(random, count=300):
    return sets_of([random.choice(len(GENES), random.integers(3, 60), replace=False) for _ in range(count)])


def test_false_discovery_rates_are_scipys():
    p = np.random.default_rng(0).random(50) ** 3
    assert false_discovery_rates(p) == pytest.approx(stats.false_discovery_control(p))
    padded = stats.false_discovery_control(np.append(p, np.ones(30)))[:50]
    assert false_discovery_rates(p, 80) == pytest.approx(padded)
    with_gap = false_discovery_rates(np.append(p, np.nan))
    assert with_gap[:50] == pytest.approx(stats.false_discovery_control(p)) and np.isnan(with_gap[50])


@pytest.mark.parametrize("count", [3, 12, 60])
def test_the_rank_test_agrees_with_permutation_and_is_not_bolder(count):
    random = np.random.default_rng(count)
    scores = normal_scores(random.exponential(size=1000).round(1))
    sums = random.permuted(np.tile(scores, (4000, 1)), axis=1)[:, :count].sum(axis=1)
    p = rank_test(sums, np.array(count))
    assert 0.03 < (p <= 0.05).mean() < 0.055 and (p <= 0.005).mean() < 0.007


def test_one_contrary_subunit_does_not_hide_a_small_complex():
    scores = normal_scores(np.arange(2000.0))
    assert rank_test(scores[-5:].sum() + scores[0], np.array(6)) < 1e-5


def test_medians_skip_gaps():
    found = medians_by(np.array([0, 0, 0, 2, 2, 3]), np.array([3, 1, np.nan, 5, 9, np.nan]), 4)
    np.testing.assert_equal(found, [2, np.nan, 7, np.nan])


def test_a_planted_shift_comes_first_with_its_contrary_subunit():
    random = np.random.default_rng(1)
    sets, values = random_sets(random), random.normal(size=(len(GENES), 2))
    planted = int(np.flatnonzero(sets.members.sizes == 12)[0])
    members = sets.members[planted]
    values[members, 1] -= 4
    values[members[0], 1], values[members[1], 1] = 1.5, np.nan
    found = shifts(values, sets)
    assert (found.complexes[0], found.best[0], found.seen.sizes[0]) == (planted, 1, 11)
    assert found.fdr[0, 1] < 0.05 and not found.rising[0]
    assert found.against[0].tolist() == [members[0]]


def test_a_contrary_subunit_is_not_hidden_by_a_copy_that_lacks_it():
    values = np.random.default_rng(1).normal(size=(len(GENES), 1))
    values[:8], values[8] = 6, -2
    found = shifts(values, sets_of([range(9), range(8)]))
    assert found.complexes[found.leading].tolist() == [1] and found.against_in_group[0].tolist() == [8]


@pytest.mark.parametrize("decimals", [6, 0])
def test_shuffled_values_seldom_give_anything(decimals):
    random = np.random.default_rng(2)
    sets, values = random_sets(random, 150), random.standard_t(2, len(GENES)).round(decimals)
    alarms = sum(shifts(random.permutation(values)[:, None], sets).fdr.min() <= 0.05 for _ in range(200))
    assert alarms <= 14


def test_over_representation_is_the_hypergeometric_tail_within_the_background():
    sets = sets_of([[0, 1, 2, 3, 1999], [0, 1, 2], [10, 11, 12], [20, 21, 22]])
    background = Background(np.arange(len(GENES)) < 500, 500, "")
    lists = Rows.from_sets([[0, 1, 2, 3, 7, 1999], [10, 11, 12, 20]])
    found = over_represented(lists, sets, background, baits=np.array([-1, 10]))
    assert found.complexes.tolist() == [0, 1, 2] and found.lists.tolist() == [0, 0, 1]
    tails = [stats.hypergeom.sf(k - 1, 500, m, n) for k, m, n in ((4, 4, 5), (3, 3, 5), (2, 2, 3))]
    assert found.p == pytest.approx(tails)
    assert found.tests == 8 and found.fdr[0] == pytest.approx(8 * tails[0])
    assert found.leading.tolist() == [0, 2]


def test_a_known_complex_leads_in_place_of_a_prediction_that_is_nearly_it():
    seen = Rows.from_sets([[0, 1, 2, 3], [0, 1], [0, 1, 2], [5, 6], [5, 6]])
    known, significant = np.array([[0, 1, 1, 0, 1], [1, 1, 1, 1, 0]], bool)
    heads = led_by_known(np.array([0, 0, 0, 3, 3]), seen, known, significant)
    assert heads.tolist() == [2, 2, 2, 3, 3]
    assert near_copy_names(heads, list("abcde")) == ["a; b", "e"]


def test_a_wider_complex_lends_no_contrary_subunit():
    values = np.random.default_rng(1).normal(size=(len(GENES), 1))
    values[:8], values[8:12], values[12] = 6, 1, -3
    found = shifts(values, sets_of([range(13), range(8)]))
    assert found.against[1].tolist() == [12] and not len(found.against_in_group[0])


def test_a_copy_of_a_copy_is_not_chained_to_the_first():
    seen = Rows.from_sets([[0, 1, 2], [1, 2, 3], [2, 3, 4], [0, 1, 2]])
    assert group_near_copies(seen, np.array([0, 0, 0, 1])).tolist() == [0, 0, 2, 3]


@pytest.mark.parametrize(
    ("names", "stems"),
    [
        ("LATS1 LATS1_Hela Lats2_HeLa BirA_CTTNBP2NL FLAG-STK3 GFP", "LATS1 LATS1 LATS2 CTTNBP2NL STK3 GFP"),
        ("HLA-A HLA-B NKX2-1 MYC", "HLA-A HLA-B NKX2-1 MYC"),
        ("nsp5 nsp5_C145A nsp1 nsp10 HIV_TAT CoV_N CoV_E", "nsp5 nsp5 nsp1 nsp10 HIV_TAT CoV_N CoV_E"),
    ],
)
def test_variants_of_a_bait_share_a_stem(names, stems):
    assert bait_stems(names.split(), bundled.identifiers("human")) == stems.split()
