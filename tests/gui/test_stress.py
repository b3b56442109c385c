"""Seeded random use of the window. PPIGUI_ACTIONS=5000 makes it a long run."""

import gc
import os
import random
from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QInputDialog,
    QMenu,
    QMessageBox,
    QSlider,
    QTabBar,
    QWidget,
)

from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.registry import BUILT_IN
from ppigui.project.document import Project
from ppigui.project.runs import run_method
from ppigui.project.storage.saving import save_project
from tests.gui.acting import choose, drop
from tests.project.sample import FILES, sample_project

# These would reach outside the machine, end the test, or open the large example.
AVOIDED = (
    "Get data",
    "Get evidence",
    "Quit",
    "Open the example",
    "Try the example",
    "Manual",
    "Light",
    "Dark",
)


class Monkey:
    def __init__(self, window, folder, seed, choose_files, monkeypatch):
        self.window, self.chance, self.choose_files = window, random.Random(seed), choose_files
        save_project(sample_project(folder), folder / "p.ppigui", Progress())
        pairs = [pair for start in range(0, 120, 5) for pair in combinations(range(start, start + 7), 2)]
        (folder / "ring.txt").write_text(
            "".join(f"n{u} n{v}\n" for u, v in pairs if self.chance.random() < 0.8)
        )
        (folder / "one.sif").write_text("A\tpp\tB\n")
        (folder / "empty.tsv").write_text("")
        self.inputs = [folder / name for name in (*FILES, "p.ppigui", "ring.txt", "one.sif", "empty.tsv")]
        self.output = folder / "out"
        answers = QMessageBox.StandardButton
        monkeypatch.setattr(
            QMessageBox, "exec", lambda _: self.chance.choice([answers.Discard, answers.Cancel])
        )
        monkeypatch.setattr(QInputDialog, "getMultiLineText", lambda *_: ("p1 q2 n5", True))
        monkeypatch.setattr(QDialog, "exec", lambda _: 0)

    def pick(self, kind, wanted=lambda widget: True):
        scope = QApplication.activeModalWidget() or self.window
        found = [
            each
            for each in scope.findChildren(kind)
            if each.isVisible() and each.isEnabled() and wanted(each)
        ]
        return self.chance.choice(found) if found else None

    def point_in(self, widget):
        return QPoint(self.chance.randrange(widget.width() or 1), self.chance.randrange(widget.height() or 1))

    def slide(self):
        if slider := self.pick(QSlider):
            slider.setSliderDown(True)
            for _ in range(self.chance.randint(1, 4)):
                slider.setValue(self.chance.randint(0, slider.maximum()))
            slider.setSliderDown(False)

    def choose(self):
        if (box := self.pick(QComboBox)) and box.count():
            box.setCurrentIndex(self.chance.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def press(self):
        def harmless(each):
            return not each.text().startswith(AVOIDED) and not getattr(each, "menu", lambda: None)()

        if button := self.pick(QAbstractButton, harmless):
            button.click()

    def menu(self):
        # QAction.menu() makes PySide before 6.12 forget the menu's actions.
        openers = [menu.menuAction() for menu in self.window.findChildren(QMenu)]
        actions = [action for menu in self.window.findChildren(QMenu) for action in menu.actions()]
        action = self.chance.choice(
            [each for each in actions if each.isEnabled() and each.text() and each not in openers]
        )
        if not action.text().replace("&", "").startswith(AVOIDED) and not QApplication.activeModalWidget():
            action.trigger()

    def turn(self):
        if bar := self.pick(QTabBar):
            bar.setCurrentIndex(self.chance.randrange(bar.count()))

    def point(self):
        view = self.pick(QAbstractItemView) if self.chance.random() < 0.5 else None
        if (
            widget := view.viewport()
            if view
            else self.pick(QWidget, lambda each: each.hasMouseTracking() and each.height() > 150)
        ):
            QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=self.point_in(widget))
            QTest.mouseMove(widget, end := self.point_in(widget))
            QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)

    def load(self):
        self.window.opener.open([self.chance.choice(self.inputs)])

    def undo(self):
        self.chance.choice([self.window.session.undo, self.window.session.redo])()

    def cancel(self):
        self.window.session.jobs.cancel()

    def dismiss(self):
        for dialog in self.window.findChildren(QDialog):
            dialog.reject()

    def act(self):
        self.choose_files(
            self.output.with_suffix(self.chance.choice([".ppigui", ".tsv", ".svg", ".graphml"]))
        )
        moves = [self.slide, self.choose, self.press, self.turn, self.point] * 3 + [
            self.menu,
            self.dismiss,
        ] * 2
        self.chance.choice([*moves, self.load, self.undo, self.cancel])()
        QTest.qWait(self.chance.choice([0, 0, 2, 10]))
        for _ in range(3):  # Nobody clicks again before the panels have had their turns.
            QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def assert_nothing_is_stale(window):
    session = window.session
    session.jobs.wait()
    project, catalogue = session.project, session.catalogue
    if catalogue is None:
        return
    assert catalogue.run is project.run and project.run.dataset_id == project.active
    assert all(number < len(catalogue) for number in session.selection.complexes)
    if session.up_to_date and project.run.method:
        cold = replace(project.dataset, network=replace(project.dataset.network))
        again = run_method(cold, project.method, project.parameters, Progress())
        assert again.protein_sets().members == project.run.protein_sets().members
    if window.gallery.isVisible():
        assert window.gallery.model.catalogue is catalogue
        assert session.up_to_date or "earlier settings" in window.gallery.notice.notice.text


def networks_alive():
    gc.collect()
    return sum(isinstance(each, Network) for each in gc.get_objects())


@pytest.mark.parametrize("seed", range(int(os.environ.get("PPIGUI_SEEDS", 2))))
def test_random_use_leaves_no_crash_stale_result_or_leak(window, seed, tmp_path, choose_files, monkeypatch):
    monkey = Monkey(window, tmp_path, seed, choose_files, monkeypatch)
    before = networks_alive()
    drop(window, tmp_path / "p.ppigui")
    for step in range(1, int(os.environ.get("PPIGUI_ACTIONS", 400)) + 1):
        monkey.act()
        if step % 50 == 0:
            monkey.dismiss()
            assert_nothing_is_stale(window)
    # A hidden tab holds on to what it last showed, until it is shown again.
    window.session.start_over(Project())
    drop(window, tmp_path / "one.sif")
    for bar in window.findChildren(QTabBar):
        for place in range(window.tabs.count()):
            window.tabs.setCurrentIndex(place)
            for page in range(bar.count()) if bar.isVisible() else ():
                bar.setCurrentIndex(page)
                window.session.jobs.wait()
    # A few pages keep their last result or two. A leak would leave hundreds.
    assert networks_alive() - before < 30


@pytest.mark.parametrize(
    "rows",
    [
        ["A\tA"],
        ["A\tB"],
        [f"hub\tp{n}" for n in range(2000)],
        [f"p{u}\tp{v}" for u, v in combinations(range(120), 2)],
    ],
    ids=["no edge", "one edge", "star", "clique"],
)
def test_odd_networks_pass_through_every_method_and_tab(window, rows, tmp_path):
    (tmp_path / "odd.tsv").write_text("bait\tprey\n" + "\n".join(rows))
    drop(window, tmp_path / "odd.tsv")
    if window.session.dataset is None:
        assert "odd.tsv" in window.notice.text
        return
    for place in range(max(len(BUILT_IN), window.tabs.count())):
        window.tabs.setCurrentIndex(place % window.tabs.count())
        choose(window, window.method.chooser, BUILT_IN[place % len(BUILT_IN)])
        assert window.session.up_to_date or isinstance(window.session.run_problem, InputError)
