from string import ascii_uppercase

import numpy as np

from ppigui.analysis.comparison import Fate, compare_runs
from ppigui.analysis.distributions import CLASSES, Distribution
from ppigui.analysis.overlaps import nearest
from ppigui.core.arrays import Rows
from ppigui.core.progress import Progress
from ppigui.figures.bars import Named, histogram_plot
from tests.support import network_of


def compared(before, after):
    """Complexes are words, and proteins their letters."""
    runs = (
        Rows.from_sets([list(map(ascii_uppercase.index, word)) for word in run.split()])
        for run in (before, after)
    )
    return compare_runs(*runs, tuple(ascii_uppercase), progress=Progress())


def described(changes):
    return [(Fate(fate), *map("".join, changes.proteins(row))) for row, fate in enumerate(changes.fates)]


def test_complexes_are_kept_changed_lost_and_gained():
    changes = compared("ABC DEFG HIJ", "ABC DEFK XYZ")
    assert described(changes) == [
        (Fate.LOST, "", "HIJ", ""),
        (Fate.GAINED, "", "", "XYZ"),
        (Fate.CHANGED, "DEF", "G", "K"),
        (Fate.KEPT, "ABC", "", ""),
    ]
    assert list(changes.counts().values()) == [1, 1, 1, 1]


def test_a_split_is_two_changes_and_no_gain():
    changes = compared("ABCDEFG", "ABC DEFG")
    assert described(changes) == [(Fate.CHANGED, "DEFG", "ABC", ""), (Fate.CHANGED, "ABC", "DEFG", "")]
    assert changes.counts() == {Fate.KEPT: 0, Fate.CHANGED: 1, Fate.LOST: 0, Fate.GAINED: 0}


def test_an_empty_run_loses_or_gains_everything():
    assert compared("ABC", "").fates.tolist() == [Fate.LOST]
    assert compared("", "ABC").fates.tolist() == [Fate.GAINED]


def test_runs_that_all_share_a_hub_are_compared_in_parts():
    pairs = np.arange(1, 4001).reshape(-1, 2)
    sets = Rows.from_sets([[0, *pair] for pair in pairs])
    best = nearest(sets, sets.take(np.arange(2000)[::-1]), Progress())
    assert best.partner.tolist() == list(range(2000))[::-1]


def test_a_class_holds_its_upper_end():
    spread = Distribution(np.array([2, 10, 11, 100, 101]), np.array([0, 3 / 10, 0.31, 9 / 10, 1]))
    assert [CLASSES["size"][i] for i in spread.classes("size")] == ["≤ 2", "10", "11–15", "51–100", "> 100"]
    assert spread.classes("density").tolist() == [0, 2, 3, 8, 9]


def test_histograms_give_shares_or_counts():
    network = network_of("A-B B-C A-C C-D D-E")
    shown = [Named("Run", "#000000", Distribution.of(Rows.from_sets([[0, 1, 2], [2, 3, 4]]), network))]
    size, density = histogram_plot("size", shown, shares=False), histogram_plot("density", shown)
    assert (size.x.categories[0], size.series[0].y[0]) == ("3", 2)
    assert density.series[0].y.tolist() == [0, 0, 0, 0, 0, 0, 50, 0, 0, 50]
