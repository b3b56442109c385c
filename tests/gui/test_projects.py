import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from ppigui.core.progress import Progress
from ppigui.gui.dialogs.exporting.dialog import ExportDialog
from ppigui.gui.shell.saving import Saver
from ppigui.gui.shell.window import Window
from ppigui.project.storage.saving import open_project, save_project
from tests.gui.acting import choose, click, drop, press, trigger
from tests.project.sample import sample_project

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
