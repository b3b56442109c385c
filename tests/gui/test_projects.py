from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMessageBox

from ppigui.core.progress import Progress
from ppigui.formats.recognise import FileKind
from ppigui.gui.dialogs.exporting.dialog import ExportDialog
from ppigui.gui.shell.saving import Saver
from ppigui.gui.shell.window import Window
from ppigui.project.storage.saving import open_project, save_project
from tests.gui.acting import choose, click, drop, go_to, press, trigger, type_number
from tests.project.sample import sample_project
from tests.project.test_saving import assert_same

Answer = QMessageBox.StandardButton


@pytest.fixture
def opened(window, tmp_path):
    save_project(sample_project(tmp_path), tmp_path / "p.ppigui", Progress())
    drop(window, tmp_path / "p.ppigui")
    return window


@pytest.fixture
def answer(monkeypatch):
    return lambda button: monkeypatch.setattr(QMessageBox, "exec", lambda box: button)


def test_an_opened_project_shows_what_was_saved_in_every_tab(opened, tmp_path):
    saved = open_project(tmp_path / "p.ppigui", Progress())
    for place in range(opened.tabs.count()):
        opened.tabs.setCurrentIndex(place)
        opened.session.jobs.wait()
    project = opened.session.project
    assert (project.run.seconds, project.parameters) == (saved.run.seconds, saved.parameters)
    assert np.array_equal(project.dataset.positions, saved.dataset.positions)
    assert (opened.runs.list.count(), opened.data.cutoff.control.value) == (len(saved.kept), 0.5)
    assert not opened.isWindowModified()


def test_unsaved_work_is_marked_and_asked_about(opened, answer, tmp_path):
    opened.session.update("Edit", notes="new")
    assert opened.isWindowModified()
    answer(Answer.Cancel)
    drop(opened, tmp_path / "p.ppigui")
    assert not opened.close()
    assert opened.session.project.notes == "new"
    answer(Answer.Save)
    opened.close()
    opened.session.jobs.wait()
    assert not opened.isVisible()
    assert open_project(tmp_path / "p.ppigui", Progress()).notes == "new"


def saved_notes(path):
    return open_project(path, Progress()).notes


def test_opening_the_same_project_and_answering_save_shows_what_was_saved(opened, answer, tmp_path):
    opened.session.update("Edit", notes="new")
    trigger(opened, "Keep this run")
    kept = len(opened.session.project.kept)
    answer(Answer.Save)
    drop(opened, tmp_path / "p.ppigui")
    assert (opened.session.project.notes, len(opened.session.project.kept)) == ("new", kept)
    assert not opened.isWindowModified() and not opened.session.history.undo_label
    trigger(opened, "Save")
    assert saved_notes(tmp_path / "p.ppigui") == "new"


def test_a_network_added_to_a_saved_project_is_unsaved_work(opened, answer, tmp_path):
    drop(opened, tmp_path / "edges.tsv")
    answer(Answer.Cancel)
    assert opened.isWindowModified() and not opened.close()
    trigger(opened, "Undo")
    assert len(opened.session.project.datasets) == 1 and not opened.isWindowModified()


def test_saving_over_another_windows_save_asks_first(opened, answer, choose_files, tmp_path):
    path = tmp_path / "p.ppigui"
    save_project(replace(opened.session.project, notes="theirs"), path, Progress())
    opened.session.update("Edit", notes="ours")
    answer(Answer.Cancel)
    trigger(opened, "Save")
    assert saved_notes(path) == "theirs" and opened.isWindowModified()
    answer(Answer.Yes)
    trigger(opened, "Save")
    assert saved_notes(path) == "ours" and not opened.isWindowModified()
    answer(Answer.Cancel)
    opened.session.update("Edit", notes="again")
    trigger(opened, "Save")
    assert saved_notes(path) == "again"


def test_a_name_with_a_point_gets_its_extension(opened, choose_files, monkeypatch, tmp_path):
    choose_files(tmp_path / "collins cutoff 0.7")
    trigger(opened, "Save as")
    assert opened.session.path.name == "collins cutoff 0.7.ppigui"
    monkeypatch.setattr(QFileDialog, "selectedNameFilter", lambda dialog: dialog.nameFilters()[1])
    choose_files(tmp_path / "complexes_tau0.7")
    trigger(opened, "Export complexes")
    assert (tmp_path / "complexes_tau0.7.xlsx").read_bytes().startswith(b"PK")


def test_a_project_is_known_by_its_content(window, tmp_path):
    save_project(sample_project(tmp_path), tmp_path / "cutoff 0.7", Progress())
    drop(window, tmp_path / "cutoff 0.7")
    assert window.session.project.notes == "<script>β</script>"


def test_every_change_is_undone_and_redone_under_its_name(opened, tmp_path):
    session, states, labels = opened.session, [], []
    for change in (
        lambda: type_number(opened, opened.data.cutoff.control, 0.3),
        lambda: choose(opened, opened.method.chooser, "mcl"),
        lambda: trigger(opened, "Keep this run"),
        lambda: opened.opener.open_as(FileKind.COMPLEXES, tmp_path / "pathways.gmt"),
        lambda: opened.opener.open_as(FileKind.ANNOTATIONS, tmp_path / "genes.gaf"),
        lambda: choose(opened, go_to(opened, "Network").controls.colour, "Degree"),
    ):
        states.append(session.project)
        change()
        session.jobs.wait()
        labels.append(opened.menus.actions["Undo"].text())
    last = session.project
    assert labels[:3] == ["&Undo Change the cut-off", "&Undo Choose MCL", "&Undo Keep MCL, cut-off 0.3"]
    for state in reversed(states):
        trigger(opened, "Undo")
        assert_same(replace(state, run=None), replace(session.project, run=None))
        assert session.catalogue.run.protein_sets().members == state.run.protein_sets().members
    assert not opened.isWindowModified() and not opened.menus.actions["Undo"].isEnabled()
    for _ in states:
        trigger(opened, "Redo")
    assert_same(replace(last, run=None), replace(session.project, run=None))


@pytest.mark.parametrize(
    "control", [lambda w: w.data.cutoff.control, lambda w: w.method.rows["alpha"].control]
)
def test_each_drag_of_a_slider_is_one_step(opened, control):
    slider, values = control(opened).slider, [control(opened).value]
    for steps in ((0.3, 0.4, 0.5), (0.6, 0.7)):
        slider.setSliderDown(True)
        for share in steps:
            slider.setValue(round(share * slider.maximum()))
            opened.session.jobs.wait()
        slider.setSliderDown(False)
        opened.session.jobs.wait()
        values.append(control(opened).value)
    for value in values[1::-1]:
        trigger(opened, "Undo")
        assert control(opened).value == value
    assert not opened.isWindowModified()


def test_the_view_and_the_results_of_tuning_reopen_and_filters_do_not(opened, tmp_path):
    session, network = opened.session, go_to(opened, "Network")
    network.canvas.zoom(2)
    session.jobs.wait()
    camera = network.canvas.camera
    click(opened, (robustness := go_to(opened, "Robustness")).start)
    click(opened, (tune := go_to(opened, "Tune")).start)
    scores, measured = robustness.result.scores, tune.results.sweep.measured
    session.select_complexes([1])
    opened.complexes_table.table.filter.setText("p1")
    trigger(opened, "Save")
    trigger(opened, "New project")
    assert session.dataset is None and opened.complexes_table.table.filter.text() == ""
    drop(opened, tmp_path / "p.ppigui")
    assert opened.tab.page is tune and session.selection.complexes == (1,)
    np.testing.assert_equal(dict(tune.results.sweep.measured), dict(measured))
    np.testing.assert_equal(go_to(opened, "Robustness").result.scores, scores)
    assert go_to(opened, "Network").canvas.camera == camera and not opened.isWindowModified()


def test_a_failed_save_keeps_the_window_open(opened, answer, tmp_path):
    opened.session.update("Edit", notes="new")
    opened.session.path = tmp_path / "gone" / "p.ppigui"
    answer(Answer.Save)
    opened.close()
    opened.session.jobs.wait()
    assert opened.isVisible() and opened.isWindowModified()
    assert "Could not be written" in opened.notice.text


def test_work_is_recovered_after_a_crash_but_not_from_a_living_window(opened, answer):
    opened.session.update("Edit", notes="unsaved")
    recovery = opened.findChild(Saver).recovery
    recovery.write_copy()
    opened.session.jobs.wait()
    beside = Window()
    assert beside.recovery_notice.text == ""
    beside.close()
    recovery._lock.unlock()  # As the end of its process would.
    later = Window()
    later.show()
    press(later, later.recovery_notice, "Recover it")
    assert (later.session.project.notes, later.session.modified) == ("unsaved", True)
    answer(Answer.Discard)
    assert later.close()
    assert not list(recovery._folder.glob("*.ppigui"))


def test_export_previews_combines_saves_and_copies(opened, choose_files, tmp_path):
    trigger(opened, "Export figure")
    dialog = opened.findChild(ExportDialog)
    alone = dialog.preview.image.size()
    (density,) = dialog.figures.findItems("Density", Qt.MatchFlag.MatchRecursive)
    density.setCheckState(0, Qt.CheckState.Checked)
    opened.session.jobs.wait()
    assert dialog.preview.image.height() > alone.height() > 0
    choose(opened, dialog.form.preset, "Two columns, 183 mm")
    dialog.form.boxes["dpi"].setValue(100)
    dialog.numbers.setChecked(True)
    choose_files(tmp_path / "Figure.png")
    click(opened, dialog.save)
    with Image.open(tmp_path / "Figure.png") as image:
        assert image.width == 720
    assert list(tmp_path.glob("Figure.*.numbers.tsv"))
    trigger(opened, "Export figure")
    click(opened, dialog.copy)
    assert QGuiApplication.clipboard().image().width() == 720


def test_the_report_is_written_from_the_menu(opened, choose_files, tmp_path):
    choose_files(tmp_path / "report.html")
    trigger(opened, "Export report")
    assert "&lt;b&gt;Disease&lt;/b&gt;" in (tmp_path / "report.html").read_text("utf-8")


def test_every_file_asked_for_is_written_before_the_window_closes(opened, tmp_path):
    paths = [tmp_path / f"{number}.tsv" for number in range(3)]
    for path in paths:
        opened.complexes_table.table.export(path)
    assert not opened.close()
    opened.session.jobs.wait()
    assert all(path.exists() for path in paths) and not opened.isVisible()
