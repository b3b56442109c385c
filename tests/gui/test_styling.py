import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog, QInputDialog

from ppigui.drawing.scene import Head
from ppigui.export.figure_methods import methods_text
from ppigui.gui.tabs.network.column_style import ColumnStyleDialog
from ppigui.gui.widgets.scene_view import SceneView
from tests.gui.acting import choose, click, go_to, press, trigger
from tests.gui.test_network_tab import LEFT, Modifier, drag, opened, pairs, pixel, place, settled, tab  # noqa: F401

# ruff: noqa: F811


@pytest.fixture
def styling(opened, tab):
    count = tab.session.dataset.network.protein_count
    columns = {
        "iBAQ": np.geomspace(1e3, 1e9, count),
        "Place": np.resize(np.array(["ER", "Golgi"], object), count),
    }
    tab.session.update_dataset("Import", columns=columns)
    press(opened, tab, "Style")
    return settled(tab)


def drawn(tab):
    return settled(tab).canvas.renderer.shot


def middle(words):
    return QPointF(*np.reshape(words.box, (2, 2)).mean(axis=0)).toPoint()


def type_into(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)


def test_a_scale_is_edited_and_shows_in_the_large_drawing_and_the_methods(opened, styling):
    session = styling.session
    choose(opened, styling.controls.colour, "iBAQ")
    click(opened, settled(styling).controls.editors["colour_by"])
    dialog = opened.findChild(ColumnStyleDialog)
    assert dialog.controls["logarithmic"].isChecked() and dialog.focusWidget() is dialog.controls["palette"]
    for text, complaint in (("lots", "no number"), ("-1", "above 0"), ("1e6", "")):
        type_into(dialog.controls["high"], text)
        assert complaint in dialog.notice.text and bool(complaint) == bool(dialog.notice.text)
    choose(opened, dialog.controls["palette"], "Grey to red")
    press(opened, dialog, "Close")
    ramp = settled(styling).legend.entries[0]
    assert (ramp.words[1], ramp.colours[-1]) == ("≥ 1,000,000", "#AE1A22")
    assert styling.legend.geometry().top() > styling.canvas.geometry().bottom()
    assert "iBAQ (log scale from" in methods_text(session.project, session.catalogue, ())

    gallery = go_to(opened, "Complexes")
    (large,) = (each for each in opened.findChildren(SceneView) if each.isVisible())
    assert ramp == large.scene.legend[0] == gallery.grid.cards.drawings.scene(0).legend[0]


def test_values_and_single_proteins_get_their_own_colours(opened, styling, monkeypatch):
    monkeypatch.setattr(QColorDialog, "getColor", lambda *given: QColor("#102030"))
    choose(opened, styling.controls.colour, "Place")
    click(opened, settled(styling).controls.editors["colour_by"])
    dialog = opened.findChild(ColumnStyleDialog)
    click(opened, dialog.controls["ER"])
    dialog.accept()
    assert (drawn(styling).scene.nodes.colours[::2, :3] == (16, 32, 48)).all()

    styling.pick_proteins(np.array([1]), "replace")
    selected = settled(styling).controls.selected
    click(opened, selected.colour)
    type_into(selected.label, "Mine")
    click(opened, selected.pinned)
    styling.pick_proteins(np.array([], int), "replace")
    styling.canvas.zoom(0.3)
    assert "Mine" in [each.text for each in drawn(styling).lettering.labels]
    assert drawn(styling).scene.nodes.colours[1].tolist() == [16, 32, 48, 255]
    styling.session.undo()
    assert "Mine" not in [each.text for each in drawn(styling).lettering.labels]


def test_labels_and_text_are_dragged(tab, monkeypatch):
    tab.pick_proteins(np.array([place(tab, "PSMA1")]), "replace")
    (label,) = (each for each in drawn(tab).lettering.labels if each.text == "PSMA1")
    drag(tab, middle(label), middle(label) + QPoint(40, 30))
    assert (middle(drawn(tab).lettering.labels[0]) - middle(label) - QPoint(40, 30)).manhattanLength() <= 2
    assert tab.session.history.undo_label == "Move a label"

    answers = iter(["Lid", ""])
    monkeypatch.setattr(QInputDialog, "getText", lambda *given, **more: (next(answers), True))
    tab.canvas.customContextMenuRequested.emit(QPoint(30, 12))
    tab.context_menu.actions()[-1].trigger()
    tab.context_menu.close()
    settled(tab)
    drag(tab, QPoint(30, 12), QPoint(60, 12))
    (text,) = drawn(tab).lettering.captions
    assert (text.text, middle(text)) == ("Lid", QPoint(60, 12))
    QTest.mouseDClick(tab.canvas, LEFT, pos=QPoint(60, 12))
    assert not drawn(tab).lettering.captions


def test_collapsed_complexes_are_picked_and_dragged_with_their_members(opened, styling):
    session = styling.session
    styling.controls.switches["collapsed"].click()
    assert len(drawn(styling).scene.nodes.sizes) == len(session.catalogue)
    at, before = QPointF(*styling.canvas.pixels(0)).toPoint(), session.dataset.positions
    QTest.mouseClick(styling.canvas, LEFT, pos=at)
    assert session.selection.complexes == (0,)
    drag(settled(styling), at, at + QPoint(25, 0))
    moved = np.flatnonzero((session.dataset.positions != before).any(axis=1))
    assert moved.tolist() == session.catalogue.complexes.members[0].tolist()


def test_a_style_is_applied_to_another_network(opened, styling, tmp_path):
    session, first = styling.session, styling.session.dataset.id
    (path := tmp_path / "signals.tsv").write_text("from\tto\tkind\nB\tA\tinhibits\nB\tC\tactivates\n")
    opened.opener.open([path])
    session.jobs.wait()
    choose(opened, settled(styling).controls.choosers["arrow_by"], "kind")
    assert drawn(styling).scene.links.heads.tolist() == [[Head.BAR, 0], [0, Head.ARROW]]
    menu = styling.controls.applying.menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert session.project.dataset_with(first).style.arrow_by == "kind"
    assert "has no column kind" in styling.notice.text


def test_two_fingers_pan_and_a_pinch_zooms(tab):
    at, before, scale = QPointF(200, 150), pixel(tab, "PSMA1"), tab.canvas.camera.scale
    held, phase = (Qt.MouseButton.NoButton, Modifier.NoModifier), Qt.ScrollPhase.ScrollUpdate
    QApplication.sendEvent(
        tab.canvas, QWheelEvent(at, at, QPoint(12, -30), QPoint(24, -60), *held, phase, True)
    )
    assert (pixel(tab, "PSMA1") - before, tab.canvas.camera.scale) == (QPoint(12, -30), scale)
    under = tab.canvas.camera.position(at, tab.canvas.area)
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(tab.canvas, QNativeGestureEvent(kind, device, 2, at, at, at, 0.25, QPointF()))
    assert tab.canvas.camera.scale == pytest.approx(1.25 * scale)
    assert tab.canvas.camera.position(at, tab.canvas.area) == pytest.approx(under)


def test_the_shortcut_for_neighbours_works_from_a_table(opened, qtbot):
    opened.activateWindow()
    qtbot.waitUntil(opened.isActiveWindow)
    opened.show_table("Proteins")
    opened.session.jobs.wait()
    view = opened.tables.currentWidget().table.view
    QTest.mouseClick(view.viewport(), LEFT, pos=QPoint(30, 8))
    view.setFocus()
    (protein,) = opened.session.selection.proteins
    QTest.keyClick(view, Qt.Key.Key_N, Modifier.ControlModifier | Modifier.ShiftModifier)
    assert len(opened.session.selection.proteins) == 1 + opened.session.dataset.network.degrees[protein]


def test_the_context_menu_opens_again_and_leaves_the_other_menus_whole(tab):
    for _ in range(2):
        tab.canvas.customContextMenuRequested.emit(QPoint(30, 12))
        tab.context_menu.close()
    select_all = next(each for each in tab.context_menu.actions() if each.text() == "All")
    select_all.trigger()
    assert len(tab.session.selection.proteins) == len(tab.shown())
    assert tab.following.isChecked() and tab.select_menu.actions()[0].isEnabled()


def test_an_edit_and_its_undo_leave_the_view_where_it_was(opened, tab):
    protein = place(tab, "PSMA1")
    tab.pick_proteins(np.array([protein]), "replace")
    settled(tab).canvas.zoom(1.5)
    camera = settled(tab).canvas.camera
    for action in ("Delete the selected proteins", "Undo"):
        trigger(opened, action)
        assert settled(tab).canvas.camera == camera and not tab.canvas.fitted
