import numpy as np
import pytest

from ppigui.core import pairs


@pytest.mark.parametrize("at_once", [1, 7, 1000])
def test_pairs_merge_alike_in_parts_of_any_size(monkeypatch, at_once):
    monkeypatch.setattr(pairs, "_AT_ONCE", at_once)
    first, second, weights = np.random.default_rng(1).integers(0, 9, (3, 120))
    expected = {}
    for row, (u, v) in enumerate(zip(first.tolist(), second.tolist(), strict=True)):
        best, ways = expected.get(pair := (min(u, v), max(u, v)), (row, 0))
        expected[pair] = (row if weights[row] > weights[best] else best, ways | 1 + (u > v))
    found = zip(
        *(each.tolist() for each in pairs.merged_pairs(np.arange(9), first, second, weights)), strict=True
    )
    assert list(found) == [
        (list(pair), *rest) for pair, rest in sorted(expected.items()) if pair[0] != pair[1]
    ]
