import random
import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

import ppigui
from ppigui.gui.shell import system_check
from ppigui.gui.shell.help import About, Manual
from ppigui.gui.shell.start import report_exception
from ppigui.gui.state.jobs import Job
from ppigui.project.document import Project
from tests.gui.acting import choose, click, drop, press, type_number

TRIANGLES = "bait\tprey\tscore\n" + "".join(
    f"{u}\t{v}\t{weight}\n"
    for (a, b, c), weight in ((("=1+1", "<b>x</b>", r"$\alpha$"), 0.9), (("p", "q", "r"), 0.3))
    for u, v in ((a, b), (b, c), (a, c))
)


def shown(window):
    return list(window.session.project.run.protein_sets().members)


@pytest.fixture
def triangles(window, tmp_path):
    (tmp_path / "triangles.tsv").write_text(TRIANGLES)
    drop(window, tmp_path / "triangles.tsv")
    choose(window, window.method.chooser, "coach")
    return window


def test_a_bare_window_offers_the_example_and_draws_it(window):
    assert window.welcome.isVisible()
    click(window, window.welcome.example)
    assert shown(window) == list(ppigui.predict("example"))
    assert window.gallery.model.rowCount() == window.complexes_table.table.model.rowCount() > 500
    assert window.detail.drawing.scene.title == window.session.catalogue.titles[0]
    assert "Human GO" in window.data.go.detail.text()
    assert not window.session.modified


def test_a_dragged_slider_ends_on_its_own_result(example, qtbot):
    slider, moves = example.method.rows["beta"].control.slider, random.Random(1)
    slider.setSliderDown(True)
    for _ in range(300):
        slider.setValue(moves.randrange(slider.maximum()))
        qtbot.wait(1)
    slider.setValue(slider.maximum() * 3 // 10)
    slider.setSliderDown(False)
    example.session.jobs.wait()
    beta = example.method.rows["beta"].control.value
    assert example.session.project.run.parameters.beta == beta
    assert shown(example) == list(ppigui.predict("example", beta=beta))


def test_without_live_the_old_result_is_marked_until_run(example):
    example.method.live.setChecked(False)
    before = shown(example)
    type_number(example, example.method.rows["tau"].control, 3)
    assert shown(example) == before
    assert "earlier settings" in example.gallery.notice.notice.text
    click(example, example.method.run)
    assert shown(example) != before
    click(example, example.method.rows["tau"].reset)
    click(example, example.method.run)
    assert shown(example) == before


def test_csc_links_its_sliders_and_counts_outliers(example):
    choose(example, example.method.chooser, "csc")
    type_number(example, example.method.rows["alpha"].control, 0.3)
    assert example.method.rows["beta"].control.value == 0.7
    assert "outliers" in example.gallery.summary.text()


def test_csc_without_go_offers_topology_only(triangles):
    choose(triangles, triangles.method.chooser, "csc")
    assert triangles.gallery.placeholder.lacking == "CSC cannot run"
    press(triangles, triangles.gallery, "Use topology only")
    assert len(shown(triangles)) == 2


def test_a_late_remedy_gives_no_method_the_parameters_of_another(triangles):
    session = triangles.session
    choose(triangles, triangles.method.chooser, "csc")
    session.set_parameters(session.project.parameters_of("mcl"), "mcl")
    press(triangles, triangles.gallery, "Use topology only")
    assert session.project.method == "csc" and len(shown(triangles)) == 2


def test_a_kept_run_is_named_and_returned_to(triangles, qtbot):
    click(triangles, triangles.method.keep)
    type_number(triangles, triangles.data.cutoff.control, 0.5)
    assert len(shown(triangles)) == 1
    assert triangles.data.cutoff.counts.text() == "3 proteins, 3 interactions"
    runs = triangles.runs.list
    runs.item(0).setText("<i>all</i>")
    triangles.session.jobs.wait()
    qtbot.mouseClick(
        runs.viewport(), Qt.MouseButton.LeftButton, pos=runs.visualItemRect(runs.item(0)).center()
    )
    triangles.session.jobs.wait()
    assert (triangles.session.project.run.name, len(shown(triangles))) == ("<i>all</i>", 2)
    assert triangles.session.dataset.network.cutoff is None
    click(triangles, triangles.runs.remove)
    assert not triangles.session.project.kept
    triangles.session.undo()
    assert [run.name for run in triangles.session.project.kept] == ["<i>all</i>"]


def test_one_selection_is_shared(example, qtbot):
    grid, table = example.gallery.grid, example.complexes_table.table
    qtbot.mouseClick(
        grid.viewport(), Qt.MouseButton.LeftButton, pos=grid.visualRect(grid.model().index(2)).center()
    )
    example.session.jobs.wait()
    assert np.flatnonzero(table.model.marked).tolist() == [2]
    assert example.detail.name.text() == example.session.catalogue.titles[2]
    table.view.horizontalHeader().setSortIndicator(
        table.model.titles.index("Size"), Qt.SortOrder.DescendingOrder
    )
    table.view.selectRow(0)
    example.session.jobs.wait()
    largest = int(example.session.catalogue.complexes.members.sizes.argmax())
    assert [index.row() for index in grid.selectedIndexes()] == [largest]


def test_search_finds_a_protein_by_an_older_name(example, qtbot):
    qtbot.keyClicks(example.search, "pen2")
    qtbot.keyClick(example.search, Qt.Key.Key_Return)
    example.session.jobs.wait()
    catalogue, numbers = example.session.catalogue, example.gallery.model.numbers.tolist()
    assert numbers == [n for n in range(len(catalogue)) if "PSENEN" in catalogue.labels(n)] != []
    assert "PSENEN" in example.detail.members.columns["Protein"]


def test_a_bad_file_is_explained_and_loses_nothing(triangles, tmp_path):
    (tmp_path / "page.tsv").write_text("<!DOCTYPE html><html><body>Not found</body></html>")
    drop(triangles, tmp_path / "page.tsv")
    assert "page.tsv" in triangles.notice.text
    assert len(shown(triangles)) == 2
    assert [path.name for path in triangles.opener.recent()] == ["triangles.tsv"]


def test_tables_filter_copy_and_export(triangles, choose_files, tmp_path):
    table = triangles.complexes_table.table
    table.filter.setText("<B>")
    assert table.model.rowCount() == 1
    table.copy()
    triangles.session.jobs.wait()
    assert "<b>x</b>" in QGuiApplication.clipboard().text()
    table.filter.setText("size>3")
    assert table.model.rowCount() == 0
    choose_files(tmp_path / "out.txt")
    triangles.menus.actions["Export complexes"].trigger()
    triangles.session.jobs.wait()
    assert "p\tq\tr" in (tmp_path / "out.txt").read_text().splitlines()


def test_the_newest_request_wins_and_cancel_stops_it(window, qtbot):
    job, results, began = Job(window.session.jobs, "Waiting"), [], threading.Event()
    job.start(lambda _: began.wait() and "old", results.append)
    job.start(lambda _: "new", results.append)
    began.set()
    window.session.jobs.wait()
    job.start(lambda progress: progress.sleep(600), results.append)
    qtbot.waitUntil(window.status.cancel.isVisible)
    click(window, window.status.cancel)
    assert results == ["new"]


def test_closing_mid_run_delivers_nothing(example, qtbot):
    before = example.session.catalogue
    example.session.set_parameters(
        example.session.project.parameters.with_values(beta=0.9), example.session.project.method
    )
    example.session.history.saved = example.session.history.present
    assert example.close()
    qtbot.wait(50)
    assert example.session.catalogue is before


def test_an_unexpected_exception_is_shown(triangles):
    report_exception(triangles, ZeroDivisionError("<b>"), None)
    assert "ZeroDivisionError: <b>" in triangles.notice.text
    assert len(shown(triangles)) == 2


def test_a_missing_library_names_its_package(monkeypatch):
    monkeypatch.setattr("sys.platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(system_check, "_loads", lambda library: "cursor" not in library)
    assert "sudo apt install libxcb-cursor0 " in system_check.what_qt_lacks()


def test_help_opens_offline_and_about_cites_both_papers(window):
    manual = Manual(window)
    for place in range(manual.contents.count()):
        manual.contents.setCurrentRow(place)
        assert manual.text.toPlainText().startswith(manual.contents.item(place).text())
    about = About(window).text.toPlainText()
    assert all(name in about for name in ("Gao", "Sharma", "STRING", "Gene Ontology"))


def test_each_role_has_a_table_that_fits_the_panel(example):
    catalogue = example.session.catalogue
    number = next(n for n in range(len(catalogue)) if len(catalogue.member_table(n)) == 6)
    example.session.select_complexes([number])
    example.session.jobs.wait()
    tables = [table for table in example.detail.members.tables if table.isVisible()]
    assert [table.model.titles[0] for table in tables] == ["Core", "Attachment"]
    assert sum(table.model.rowCount() for table in tables) == len(catalogue.labels(number))
    assert not any(table.view.horizontalScrollBar().maximum() for table in tables)


def test_a_new_project_starts_at_its_complexes(triangles, tmp_path):
    triangles.show_tab("Tune")
    triangles.search.setText("p")
    triangles.session.start_over(Project())
    drop(triangles, tmp_path / "triangles.tsv")
    assert (triangles.tab.title, triangles.search.text()) == ("Complexes", "")


def test_dropped_complexes_without_names_can_become_a_run(example, tmp_path):
    known, found = example.session.dataset.known, shown(example)[:40]
    (tmp_path / "theirs.txt").write_text("".join("\t".join(members) + "\n" for members in found))
    drop(example, tmp_path / "theirs.txt")
    assert example.session.dataset.known is not known
    press(example, example.notice, "It is another program")
    assert example.session.dataset.known is known
    assert [len(run.complexes) for run in example.session.project.kept] == [40]
    assert example.tab.page.title == "Compare"
