"""Wholes, parts and variants."""

import numpy as np

from ppigui.analysis.families import family_heads, kinship
from ppigui.core.arrays import Rows


def heads(*complexes):
    sets, confidence = zip(*complexes, strict=True)
    return family_heads(Rows.from_sets(sets), np.array(confidence)).tolist()


def test_a_whole_heads_its_parts_even_if_they_are_surer():
    assert heads((range(14), 0.9), (range(14, 33), 0.8), (range(33), 0.6), (range(5), 0.3)) == [2, 2, 2, 2]


def test_a_doubtful_union_hides_neither_of_two_sure_complexes():
    assert heads((range(5), 0.9), (range(5, 12), 0.9), (range(12), 0.2)) == [0, 1, 1]


def test_variants_join_the_surest_and_a_shared_subunit_is_not_enough():
    assert heads(([0, 1, 2], 0.5), ([0, 1, 3], 0.7), ([0, 4, 5], 0.9)) == [1, 1, 2]


def test_a_chain_of_variants_is_not_one_family():
    assert heads(*((range(start, start + 3), 0.9 - start / 10) for start in range(6))) == [0, 0, 2, 2, 4, 4]


def test_kinship_goes_by_size():
    members = Rows.from_sets([range(10), range(4), range(1, 11), range(20)])
    assert [kinship(members, number, 0) for number in (1, 2, 3)] == ["Part of", "Variant of", "Holds"]
