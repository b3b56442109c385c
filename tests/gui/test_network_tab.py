import gzip
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QShortcut, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

from ppigui.core.progress import Progress
from ppigui.drawing.scene import Ramp
from ppigui.export.composed_figures import drawable, panels_of
from ppigui.gui.tabs.network.menus import NetworkMenus
from ppigui.gui.tabs.network.picking import tip_at
from ppigui.project.figures import ComposedFigure
from ppigui.sources.bundled import EXAMPLE_NETWORK
from ppigui.workflows.network_view import network_figure

LEFT, Modifier = Qt.MouseButton.LeftButton, Qt.KeyboardModifier


@pytest.fixture(scope="module")
def pairs():
    """A few hundred proteins of the example."""
    with gzip.open(EXAMPLE_NETWORK, "rt") as lines:
        rows = [line.split() for line in lines]
    families = ("PSM", "CNOT", "EXOS", "COPS", "MED", "NUP", "TAF", "INTS", "EMC")
    return [row for row in rows if all(name.startswith(families) for name in row)]


@pytest.fixture
def opened(window, pairs, tmp_path):
    path = tmp_path / "families.tsv"
    path.write_text("".join(f"{u}\t{v}\t{0.1 if u.startswith('EMC') else 0.9}\n" for u, v in pairs))
    window.opener.open([path])
    window.session.jobs.wait()
    return window


@pytest.fixture
def tab(opened):
    return settled(opened.show_tab("Network"))


def settled(tab):
    for _ in range(2000):
        tab.session.jobs.wait()
        if tab.canvas.sharp:
            return tab
    raise TimeoutError


def place(tab, name):
    return tab.session.dataset.network.index[name]


def pixel(tab, name):
    return QPointF(*tab.canvas.pixels(place(tab, name))).toPoint()


def selected(tab):
    return {tab.session.dataset.labels[each] for each in tab.session.selection.proteins}


def offered_scene(tab):
    figure = ComposedFigure(name="", panels=tab.offers()[0].recipes)
    (retouched,) = drawable(panels_of(figure, tab.session.project, Progress()))
    return retouched.panel.make((500, 350), Progress())


def drag(tab, *points, modifier=Modifier.NoModifier):
    QTest.mousePress(tab.canvas, LEFT, modifier, points[0])
    for point in points[1:]:
        QTest.mouseMove(tab.canvas, point)
    QTest.mouseRelease(tab.canvas, LEFT, modifier, points[-1])
    settled(tab)


def use(tab, text):
    tab.findChild(NetworkMenus).actions[text].trigger()
    settled(tab)


def choose(tab, chooser, words):
    chooser.setCurrentIndex(chooser.findText(words))
    chooser.activated.emit(chooser.currentIndex())
    settled(tab)


def test_the_layout_waits_for_the_tab_and_then_stays_put(opened):
    session = opened.session
    assert len(session.catalogue)
    assert session.dataset.positions is None
    tab = settled(opened.show_tab("Network"))
    positions, before = session.dataset.positions, tab.canvas.renderer.shot.scene
    assert not session.modified
    session.set_parameters(session.project.parameters.with_values(min_size=15), session.project.method)
    session.edit_dataset("Edit", lambda dataset, _: dataset.with_cutoff(0.5))
    after = settled(tab).canvas.renderer.shot.scene
    assert session.dataset.positions is positions
    assert 0 < len(after.outlines) < len(before.outlines)
    assert after.nodes.sizes[place(tab, "EMC1")] == 0


def test_zooming_keeps_what_is_under_the_pointer_and_panning_moves_it(tab):
    at, fitted = QPointF(*tab.canvas.pixels(place(tab, "CNOT1"))), tab.canvas.camera
    wheel = QWheelEvent(
        at,
        at,
        QPoint(),
        QPoint(0, 720),
        Qt.MouseButton.NoButton,
        Modifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(tab.canvas, wheel)
    assert tab.canvas.camera.scale > 3 * fitted.scale
    assert pixel(tab, "CNOT1") == at.toPoint()
    assert "CNOT1" in settled(tab).canvas.renderer.shot.scene.nodes.labels
    drag(tab, QPoint(1, 1), QPoint(41, 21))
    assert pixel(tab, "CNOT1") == at.toPoint() + QPoint(40, 20)
    QTest.mouseClick(tab.canvas, LEFT, pos=tab.canvas.map_rectangle().center().toPoint())
    assert (tab.canvas.camera.x, tab.canvas.camera.y) == pytest.approx((fitted.x, fitted.y), abs=1)
    use(tab, "Fit the network")
    assert tab.canvas.camera.window(tab.canvas.area) == pytest.approx(fitted.window(tab.canvas.area))


def test_clicks_boxes_and_lassos_select(tab):
    QTest.mouseClick(tab.canvas, LEFT, pos=pixel(tab, "CNOT1"))
    QTest.mouseClick(tab.canvas, LEFT, Modifier.ShiftModifier, pixel(tab, "EMC1"))
    assert selected(tab) == {"CNOT1", "EMC1"}
    assert tip_at(settled(tab).canvas, QPointF(pixel(tab, "EMC1"))).startswith("EMC1\n8 interactions\nIn EMC")
    at = pixel(tab, "EXOSC2")
    drag(tab, at - QPoint(4, 4), at + QPoint(4, 4), modifier=Modifier.ShiftModifier)
    assert selected(tab) == {"CNOT1", "EMC1", "EXOSC2"}
    at = pixel(tab, "MED4")
    drag(tab, at + QPoint(-7, 4), at + QPoint(7, 4), at + QPoint(0, -7), modifier=Modifier.AltModifier)
    assert selected(tab) == {"MED4"}
    QTest.mouseClick(tab.canvas, LEFT, pos=QPoint(2, 2))
    assert not selected(tab)


def test_a_complex_selected_elsewhere_is_flown_to_and_can_be_clicked(opened):
    session = opened.session
    (number,) = session.catalogue.complexes.holding(np.array([session.dataset.network.index["EMC1"]]))
    session.select_complexes([number])
    opened.show_in_network.emit()
    tab = settled(opened.tab)
    assert not tab.canvas.fitted
    assert tab.canvas.renderer.shot.scene.outlines[0].name == "EMC complex"
    session.select_proteins(np.zeros(0, int))
    members = settled(tab).canvas.pixels(session.catalogue.complexes.members[number])
    QTest.mouseClick(tab.canvas, LEFT, pos=QPointF(*members[members[:, 0].argmin()] - (22, 0)).toPoint())
    assert session.selection.complexes == (number,)


def test_a_drag_and_a_layout_can_be_undone(tab):
    session, at = tab.session, pixel(tab, "CNOT1")
    before = session.dataset.positions
    drag(tab, at, at + QPoint(10, 5), at + QPoint(30, 20))
    moved = session.dataset.positions
    assert pixel(tab, "CNOT1") == at + QPoint(30, 20)
    assert np.flatnonzero((moved != before).any(axis=1)).tolist() == [place(tab, "CNOT1")]
    use(tab, "Grid")
    assert len(np.unique(session.dataset.positions[:, 0])) < 20
    session.undo()
    assert session.dataset.positions is moved
    session.undo()
    assert settled(tab).canvas.content.placement.positions is before
    session.redo()
    assert settled(tab).canvas.content.placement.positions is moved


def test_cancelling_a_layout_keeps_the_earlier_one_or_leaves_something_to_see(opened):
    tab, session = opened.show_tab("Network"), opened.session
    session.jobs.cancel()
    first = settled(tab).canvas.content.placement.positions
    tab.arranger.lay_out("force")
    session.jobs.cancel()
    assert settled(tab).canvas.content.placement.positions is first is session.dataset.positions


def test_a_pasted_list_with_its_neighbours_becomes_a_view_and_a_network(tab, monkeypatch):
    monkeypatch.setattr(
        QInputDialog, "exec", lambda box: box.setTextValue("emc1, EMC2\r\n\nNOSUCH EMC3") or 1
    )
    use(tab, "From a list…")
    assert selected(tab) == {"EMC1", "EMC2", "EMC3"}
    assert tab.notice.text == "Found 3 of 4 names. Not in the network: NOSUCH"
    use(tab, "Add neighbours")
    chosen, whole = tab.session.selection.proteins, tab.session.dataset
    assert len(chosen) > 5
    use(tab, "Show the selection alone")
    assert np.array_equal(np.flatnonzero(tab.canvas.renderer.shot.scene.nodes.sizes), chosen)
    assert tab.session.dataset.positions is whole.positions
    use(tab, "All")
    use(tab, "Open the selection as a network")
    assert tab.arranger.part is None
    assert len(tab.canvas.content.placement.positions) == len(chosen)
    tab.session.commit("Edit", lambda project: project.showing_dataset(whole.id))
    assert settled(tab).canvas.content.placement.positions is whole.positions


def test_an_imported_table_colours_the_network_and_its_figure(tab, opened, tmp_path, choose_files):
    path = tmp_path / "abundance.csv"
    path.write_text("gene,note,log2FC\nCNOT1,<b>x</b>,2\nEMC1,,-1\nNOSUCH,,0\n")
    choose_files(path)
    choose(tab, tab.controls.colour, "Import a table…")
    session, shown = tab.session, tab.canvas.renderer.shot.scene
    assert "Matched 2 of 3 rows" in tab.notice.text
    assert tab.controls.colour.currentText() == shown.legend[0].title == "log2FC"
    offered = offered_scene(tab)
    headless = network_figure(session.dataset, session.catalogue, session.style, (500, 350), Progress())
    assert np.array_equal(offered.nodes.colours, shown.nodes.colours)
    assert np.array_equal(headless.nodes.colours, shown.nodes.colours)
    path.write_text("gene,x\nYAL001C,1\n")
    tab.import_table(path)
    assert "share almost no identifier" in settled(tab).notice.text
    session.undo()
    assert not session.dataset.columns
    assert settled(tab).controls.colour.currentText() == "Complex"


def test_edges_by_bridgeness_and_the_virtual_network(tab):
    choose(tab, tab.controls.edges, "Virtual network")
    assert tab.canvas.renderer.shot.scene.links.dashes.any()
    choose(tab, tab.controls.edges, "Bridgeness")
    scene = tab.canvas.renderer.shot.scene
    assert not scene.links.dashes.any()
    assert [each.title for each in scene.legend if isinstance(each, Ramp)] == ["Bridgeness"]
    tab.session.update_dataset("Edit", style=replace(tab.session.style, legend=False))
    assert not settled(tab).canvas.renderer.shot.scene.legend


def test_closing_the_network_empties_the_tab(tab):
    tab.session.commit("Edit", lambda project: project.without_dataset(tab.session.project.active))
    tab.session.jobs.wait()
    assert not tab.offers()


def table_titled(window, title):
    tables = window.tables
    tables.setCurrentIndex([tables.tabText(n) for n in range(tables.count())].index(title))
    window.session.jobs.wait()
    return tables.currentWidget()


def test_the_protein_table_sorts_by_number_and_shares_the_selection(opened):
    session, table = opened.session, table_titled(opened, "Proteins").table
    degrees = session.dataset.network.degrees
    table.view.horizontalHeader().setSortIndicator(
        table.model.titles.index("Degree"), Qt.SortOrder.DescendingOrder
    )
    table.view.selectRow(0)
    assert degrees[session.selection.proteins].tolist() == [degrees.max()]
    session.select_complexes([0])
    session.jobs.wait()
    assert np.array_equal(np.flatnonzero(table.model.marked), session.selection.proteins)


def test_the_interaction_table_follows_the_cut_off_and_the_selection(opened):
    session, panel = opened.session, table_titled(opened, "Interactions")
    model = panel.table.model
    assert model.titles == ["Protein A", "Protein B", "Weight", "In a complex", "Reported in", "Bridgeness"]
    session.edit_dataset("Edit", lambda dataset, _: dataset.with_cutoff(0.5))
    session.jobs.wait()
    network = session.dataset.network
    assert model.rowCount() == network.edge_count < session.dataset.loaded.edge_count
    session.select_complexes([0])
    panel.selected_only.setChecked(True)
    session.jobs.wait()
    listed = model.rowCount()
    assert listed == len(network.edges_among(session.selection.proteins))
    panel.table.view.selectRow(2)
    session.jobs.wait()
    assert selected(panel) == {model.text(2, "Protein A"), model.text(2, "Protein B")}
    assert model.rowCount() == listed


def test_no_key_of_the_tab_is_also_one_of_the_window(opened, tab):
    """Qt would act on neither."""
    own = [each.shortcut().toString() for each in tab.actions() if not each.shortcut().isEmpty()]
    others = [each.key().toString() for each in opened.tabs.findChildren(QShortcut)]
    others += [key.toString() for each in opened.menus.actions.values() for key in each.shortcuts()]
    assert own and "Ctrl+6" in others
    assert not set(own) & set(others)
