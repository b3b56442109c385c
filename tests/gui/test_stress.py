"""Seeded random use of the window. PPIGUI_ACTIONS=5000 makes it a long run."""

import gc
import os
import random
from dataclasses import replace
from itertools import combinations, cycle

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QScrollBar,
    QSlider,
    QTabBar,
    QWidget,
)

from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.gui.widgets.tab import Tab
from ppigui.methods.registry import BUILT_IN
from ppigui.project.document import Project
from ppigui.project.runs import parameters_for, run_method
from ppigui.project.storage.saving import open_project, save_project
from tests.gui.acting import drop, go_to
from tests.project.sample import FILES, sample_project
from tests.project.test_saving import assert_same

# These would reach outside the machine, end the test, or open the large example.
AVOIDED = (
    "Get ",
    "Download",
    "Ask STRING",
    "Quit",
    "Open the example",
    "Try the example",
    "Manual",
    "Light",
    "Dark",
)
TYPED = ("p1 q2 n5", "p2\tq3\nn1 n9", "<b>new</b>", "")
WRITTEN = ("n5", "p1", "0.5", "0", "BFDR<0.02", "size > 3", "<b>$x^", "")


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
        pulled = [(bait, prey) for bait in range(0, 40, 10) for prey in range(bait + 1, bait + 8)]
        (folder / "pulled.tsv").write_text(
            "bait\tprey\tBFDR\n" + "".join(f"n{b}\tn{p}\t{p % 5 / 100}\n" for b, p in pulled)
        )
        (folder / "folds.tsv").write_text(
            "gene\tlog2FC\n" + "".join(f"n{n}\t{n % 7 - 3}\n" for n in range(100))
        )
        others = ("p.ppigui", "ring.txt", "one.sif", "empty.tsv", "pulled.tsv", "folds.tsv")
        self.inputs = [folder / name for name in (*FILES, *others)]
        self.output = folder / "out"
        answers = QMessageBox.StandardButton
        monkeypatch.setattr(
            QMessageBox, "exec", lambda _: self.chance.choice([answers.Discard, answers.Cancel])
        )
        monkeypatch.setattr(QInputDialog, "getMultiLineText", lambda *_: ("p1 q2 n5", True))
        monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (self.chance.choice(WRITTEN), True))
        monkeypatch.setattr(QInputDialog, "getInt", lambda *_: (self.chance.randint(1, 8), True))
        monkeypatch.setattr(
            QInputDialog, "exec", lambda box: box.setTextValue(self.chance.choice(TYPED)) or 1
        )
        monkeypatch.setattr(QColorDialog, "getColor", lambda *_, **__: QColor("teal"))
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
        if bar := self.pick(QTabBar, QTabBar.count):
            bar.setCurrentIndex(self.chance.randrange(bar.count()))

    def point(self):
        view = self.pick(QAbstractItemView) if self.chance.random() < 0.5 else None
        if widget := view.viewport() if view else self.canvas():
            QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=self.point_in(widget))
            QTest.mouseMove(widget, end := self.point_in(widget))
            QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)

    def canvas(self):
        def is_canvas(each):  # A scroll bar's own menu would wait for ever.
            return each.hasMouseTracking() and each.height() > 150 and not isinstance(each, QScrollBar)

        return self.pick(QWidget, is_canvas)

    def right_click(self):
        if widget := self.canvas():
            at = self.point_in(widget)
            QTest.mouseClick(widget, Qt.MouseButton.RightButton, pos=at)
            event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, widget.mapToGlobal(at))
            QApplication.sendEvent(widget, event)
        if isinstance(menu := QApplication.activePopupWidget(), QMenu):
            actions = [each for each in menu.actions() if each.isEnabled() and each.text()]
            menu.close()
            if actions and not (action := self.chance.choice(actions)).text().startswith(AVOIDED):
                action.trigger()

    def double_click(self):
        if widget := self.canvas():
            QTest.mouseDClick(widget, Qt.MouseButton.LeftButton, pos=self.point_in(widget))

    def write(self):
        if line := self.pick(QLineEdit, lambda each: not each.isReadOnly()):
            line.selectAll()
            QTest.keyClicks(line, self.chance.choice(WRITTEN) + "\r")
        if popup := QApplication.activePopupWidget():
            popup.close()

    def edit(self):
        """Curating and editing, which are few among the menus' many actions."""
        session, menus = self.window.session, self.window.menus.submenus
        if session.catalogue and not QApplication.activeModalWidget():
            session.select_complexes(
                self.chance.sample(range(len(session.catalogue)), min(len(session.catalogue), 2))
            )
            usable = [each for title in ("Curate", "Edit the network") for each in menus[title].actions()]
            self.chance.choice([each for each in usable if each.isEnabled() and each.text()]).trigger()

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
        moves += [self.right_click, self.double_click, self.write]
        self.chance.choice([*moves, self.load, self.edit, self.edit, self.undo, self.cancel])()
        QTest.qWait(self.chance.choice([0, 0, 2, 10]))
        seen = None
        while (
            seen is not self.window.session.project
        ):  # Nobody clicks before the panels have had their turns.
            seen = self.window.session.project
            for _ in range(3):
                QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def assert_nothing_is_stale(window):
    session = window.session
    session.jobs.wait()
    project, catalogue = session.project, session.catalogue
    if catalogue is None:
        return
    assert catalogue.run is project.run and project.run.is_of(project.dataset)
    assert catalogue.dataset.curation == project.dataset.curation
    assert all(number < len(catalogue) for number in session.selection.complexes)
    if session.up_to_date and project.run.method:
        cold = replace(project.dataset, network=replace(project.dataset.network))
        again = run_method(cold, project.method, project.parameters, Progress())
        assert again.protein_sets().members == project.run.protein_sets().members
    if window.gallery.isVisible():
        assert window.gallery.model.catalogue is catalogue
        assert session.up_to_date or "earlier settings" in window.gallery.notice.notice.text


def as_the_user_left_it(project, then):
    """Without what is filled in meanwhile: the run, and first layouts."""
    unplaced = {each.id for each in then.datasets if each.positions is None}
    datasets = tuple(
        replace(each, positions=None) if each.id in unplaced else each for each in project.datasets
    )
    return replace(project, run=None, active="", datasets=datasets)


def assert_undo_and_reopening_give_the_document_back(window, path):
    session = window.session
    project, steps = session.project, 0
    save_project(project, path, Progress())
    assert_same(project, open_project(path, Progress()))
    while session.history.undo_label and steps < 8:
        session.undo()
        steps += 1
    assert_nothing_is_stale(window)
    for _ in range(steps):
        session.redo()
    assert_same(as_the_user_left_it(project, project), as_the_user_left_it(session.project, project))


def networks_alive():
    gc.unfreeze()  # The window freezes all that exists after a large import, cyclic garbage included.
    gc.collect()
    return [each for each in gc.get_objects() if isinstance(each, Network)]


def networks_left_after_closing(window, before):
    window.session.start_over(Project())
    window.session.jobs.wait()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return [each.name for each in networks_alive() if each not in before]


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
            assert_undo_and_reopening_give_the_document_back(window, tmp_path / "check.ppigui")
    assert len(networks_left_after_closing(window, before)) < 10


def test_no_bar_of_a_closed_project_is_left_to_click(window, tmp_path):
    save_project(sample_project(tmp_path), tmp_path / "p.ppigui", Progress())
    drop(window, tmp_path / "p.ppigui")
    page = go_to(window, "Compare")
    assert page.grid.views
    window.session.start_over(window.session.project, view=window.session.view)
    assert not page.grid.views
    window.session.jobs.wait()
    assert page.grid.views


def test_a_closed_project_leaves_no_network_in_any_tab(window, tmp_path):
    save_project(sample_project(tmp_path), tmp_path / "p.ppigui", Progress())
    before = networks_alive()
    drop(window, tmp_path / "p.ppigui")
    for tab in window.findChildren(Tab):
        window.show_tab(tab.title)
        window.session.jobs.wait()
    assert networks_left_after_closing(window, before) == []


@pytest.mark.parametrize(
    ("rows", "usual", "exceptions"),
    [
        (["A\tA"], [], {}),
        (["A\tB"], [], {}),
        ([f"hub\tp{n}" for n in range(2000)], [], {"mcl": [2001]}),
        ([f"p{u}\tp{v}" for u, v in combinations(range(120), 2)], [120], {"ensemble": [100]}),
    ],
    ids=["no edge", "one edge", "star", "clique"],
)
def test_odd_networks_pass_through_every_method_and_tab(window, rows, usual, exceptions, tmp_path):
    (tmp_path / "odd.tsv").write_text("protein1\tprotein2\n" + "\n".join(rows))
    drop(window, tmp_path / "odd.tsv")
    session, found = window.session, {}
    for name, tab in zip(BUILT_IN, cycle(("Network", "Disease", "Percolation", "Distributions", "Known"))):
        window.show_tab(tab)
        session.set_parameters(parameters_for(name, {}, use_go=False), name)
        session.jobs.wait()
        assert session.up_to_date, session.run_problem
        complexes = session.catalogue.complexes
        assert len(complexes) or complexes.notes
        found[name] = [*complexes.members.sizes, *(complexes.unsplit.sizes if complexes.unsplit else ())]
    assert found == dict.fromkeys(BUILT_IN, usual) | exceptions
