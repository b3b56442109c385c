"""The Known, Distributions and Compare tabs."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ppigui.analysis.comparison import Fate
from ppigui.core.progress import Progress
from ppigui.formats.recognise import FileKind
from ppigui.methods.registry import BUILT_IN
from tests.gui.acting import choose, click, go_to, press

CLIQUES = [
    [f"{letter}x{number}" for number in range(size)]
    for letter, size in zip("ABCD", (4, 5, 6, 7), strict=True)
]


def settle(window):
    window.session.jobs.wait()
    assert not window.notice.text or window.notice.property("notice") == "note"


def click_bar(window, view, series, words):
    surface, at = view.surface_at(series, view.plot.x.categories.index(words))
    QTest.mouseClick(surface, Qt.MouseButton.LeftButton, pos=at.toPoint())
    settle(window)


def pick_row(window, table, place):
    table.view.selectRow(place)
    settle(window)


@pytest.fixture
def write(tmp_path):
    def written(name, rows):
        (tmp_path / name).write_text("".join("\t".join(row) + "\n" for row in rows))
        return tmp_path / name

    return written


@pytest.fixture
def open_cliques(window, write):
    def opened(name, cliques):
        pairs = [pair for clique in cliques for pair in combinations(clique, 2)]
        window.opener.open_as(FileKind.NETWORK, write(name, [*pairs, ("Px1", "Px2"), ("Px3", "Px4")]))
        settle(window)
        return window

    return opened


def test_the_known_tab_follows_the_run_and_calls_the_example_a_demonstration(example):
    session, measures = example.session, go_to(example, "Known")
    assert "demonstration" in measures.caveat.text
    assert "cut to the network" in measures.description.text()
    before = measures.table.columns["Value"][0]
    session.set_parameters(session.project.parameters.with_values(tau=2), session.project.method)
    settle(example)
    assert measures.table.columns["Value"][0] == session.catalogue.scores["matched_f"] != before
    choose(example, measures.cut, False)
    assert "whole" in measures.description.text()

    page = go_to(example, "GO enrichment")
    assert "random sets" in page.headline.text()
    assert len(page.table.columns["Term"]) == len(session.catalogue)
    choose(example, page.aspect, "process")
    choose(example, page.top, 5)
    assert set(page.table.columns["Aspect"]) <= {"process", ""}
    pick_row(example, page.table, 7)
    assert session.selection.complexes == (1,)


def test_a_loaded_reference_is_scored_and_what_was_missed_is_listed(open_cliques, write, choose_files):
    window = open_cliques("cliques.tsv", CLIQUES)
    assert go_to(window, "GO enrichment").placeholder.lacking == "No GO annotations"
    measures = go_to(window, "Known")
    assert measures.placeholder.lacking == "No known complexes"
    choose_files(write("known.txt", [*CLIQUES[:3], ["Px1", "Px2", "Px3"]]))
    press(window, measures, "Load known")
    assert measures.headline.text() == "3 of 4 known complexes found, matched F 0.750"
    missed = go_to(window, "Missed")
    assert [missed.table.columns[title][0] for title in ("Proteins", "Interactions")] == ["Px1, Px2, Px3", 1]
    pick_row(window, missed.table, 0)
    assert [window.session.dataset.labels[p] for p in window.session.selection.proteins] == [
        "Px1",
        "Px2",
        "Px3",
    ]
    (plot,) = window.tab.offers()[0].panels(Progress())
    assert [series.y.sum() for series in plot.series] == [3, 1]


def test_histograms_follow_the_sliders_and_a_bar_selects_its_complexes(example):
    session, tab = example.session, go_to(example, "Distributions")
    choose(example, tab.unit, False)
    first = session.project.run
    session.keep(first)
    session.set_parameters(session.project.parameters.with_values(tau=2), session.project.method)
    settle(example)
    second, sizes = session.project.run, tab.grid.views[1]
    totals = [len(second.complexes), len(first.complexes), len(session.dataset.reference)]
    assert [[series.y.sum() for series in plot.series] for plot in tab.grid.plots] == [totals] * 2
    assert [series.y.sum() for series in tab.offers()[0].panels(Progress())[0].series] == totals

    click_bar(example, sizes, 0, "5")
    assert list(session.selection.complexes) == np.flatnonzero(second.complexes.members.sizes == 5).tolist()
    click_bar(example, sizes, 1, "7")
    assert session.catalogue.complexes is first.complexes
    assert list(session.selection.complexes) == np.flatnonzero(first.complexes.members.sizes == 7).tolist()
    assert session.project.is_kept(second)
    assert "of size 7" in tab.caption.text()


def test_all_methods_run_once_and_any_can_be_adopted(open_cliques, write, choose_files):
    window = open_cliques("cliques.tsv", CLIQUES)
    session, page = window.session, go_to(window, "Compare")
    for _ in range(2):
        click(window, page.run_all)
        assert [run.method for run in session.project.kept] == list(BUILT_IN)
    assert "Matched F" not in page.table.columns

    choose_files(write("known.txt", CLIQUES))
    click(window, page.load_known)
    choose_files(write("&lt;theirs.txt", [CLIQUES[0], CLIQUES[1][:2]]))
    click(window, page.import_button)
    scores = dict(zip(page.table.columns["Run"], page.table.columns["Matched F"], strict=True))
    assert (scores["MCL"], scores["&lt;theirs"]) == (1, 0.4)
    assert "fewer than 3" in page.notice.text
    choose(window, page.chart, "Main measures")
    assert [series.y[0] for series in page.grid.plots[0].series] == list(scores.values())

    pick_row(window, page.table, BUILT_IN.index("mcl"))
    click(window, page.adopt)
    assert session.project.method == session.catalogue.run.method == "mcl"
    assert len(page.table.columns["Run"]) == len(BUILT_IN) + 1


def test_running_all_methods_can_be_stopped(open_cliques):
    window = open_cliques("cliques.tsv", CLIQUES)
    page = go_to(window, "Compare")
    page.run_all.click()
    assert page.run_all.text() == "Stop"
    click(window, page.run_all)
    assert (page.run_all.text(), window.session.project.kept) == ("Run all methods", ())


def test_two_runs_show_what_was_kept_changed_lost_and_gained(open_cliques, write):
    window = open_cliques("cliques.tsv", CLIQUES)
    session, methods = window.session, go_to(window, "Compare")
    for name, groups in (("one", CLIQUES[:3]), ("two", [CLIQUES[1], CLIQUES[2][:-1], CLIQUES[3]])):
        methods.import_result(write(f"{name}.txt", groups))
        settle(window)
    page = go_to(window, "Two runs")
    choose(window, page.first, page.first.findText("one"))
    choose(window, page.second, page.second.findText("two"))
    assert page.table.columns["Fate"].tolist() == ["Lost", "Gained", "Changed", "Kept"]
    assert page.table.columns["Only in the first"][2] == "Cx5"
    click(window, page.fates[Fate.LOST])
    page.table.activated.emit(0)
    settle(window)
    assert session.catalogue.labels(session.selection.complexes[0]) == CLIQUES[0]

    open_cliques("other.tsv", CLIQUES[:2])
    assert go_to(window, "Two runs").outcome.lacking == "This needs two runs"


def test_compare_leaves_out_the_runs_of_another_organism(open_cliques):
    window = open_cliques("yeast.tsv", [["YAL001C", "YBR123C", "YDR362C", "YGR047C", "YOR110W", "YPL007C"]])
    window.session.keep(window.session.project.run)
    open_cliques("human.tsv", [["POLA1", "POLA2", "PRIM1", "PRIM2", "TP53", "MDM2"]])
    assert [each.context.organism for each in window.session.project.datasets] == ["yeast", "human"]
    assert len(go_to(window, "Compare").table.columns["Run"]) == 1
