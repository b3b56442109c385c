from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog

from ppigui.__main__ import main
from ppigui.core.progress import Progress
from ppigui.gui.dialogs.exporting.dialog import ExportDialog
from ppigui.project.storage.saving import save_project
from tests.gui.acting import choose, click, go_to, press, trigger
from tests.gui.test_network_tab import LEFT, opened, pairs  # noqa: F401

# ruff: noqa: F811


def export(window):
    trigger(window, "Export figure")
    return window.findChild(ExportDialog)


def tick(window, dialog, name):
    (*_, item) = dialog.figures.findItems(name, Qt.MatchFlag.MatchRecursive)
    item.setCheckState(0, Qt.CheckState.Checked)
    window.session.jobs.wait()


def titles(dialog):
    return [each.content.title for each in dialog.preview.panels]


def texts(svg):
    return [each.text for each in ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_a_figure_is_kept_follows_its_data_and_exports_again(opened, tmp_path, choose_files):
    session = opened.session
    session.select_complexes([2, 1])
    first, second = (session.catalogue.titles[each] for each in (2, 1))
    dialog = export(opened)
    assert not session.project.figures
    tick(opened, dialog, "Size")
    click(opened, dialog.panels.later)
    dialog.panels.table.item(2, 0).setText("How large")
    choose(opened, dialog.form.font_name, "DejaVu Serif")
    assert titles(dialog) == [second, first, "How large"]
    choose_files(tmp_path / "one.svg")
    click(opened, dialog.save)
    written = texts(tmp_path / "one.svg")
    assert written.count("Interaction") == 1 and "a, b" in written
    assert "DejaVu Serif" in (tmp_path / "one.svg").read_text("utf-8")

    session.select_complexes([0])
    assert titles(export(opened)) == [second, first, "How large"]
    dialog.reject()
    session.update_dataset(
        "Style", style=session.style.with_proteins(session.catalogue.labels(1)[:1], label="Mine")
    )
    save_project(session.project, tmp_path / "p.ppigui", Progress())
    assert (
        main(["figure", str(tmp_path / "p.ppigui"), "--figure", "figure 1", "-o", str(tmp_path / "two.svg")])
        == 0
    )
    assert {"Mine", "How large", first} <= set(texts(tmp_path / "two.svg"))
    for _ in range(5):
        session.undo()
    assert not session.project.figures


def test_the_preview_counts_missing_labels_and_takes_drags_and_text(opened, monkeypatch):
    go_to(opened, "Network")
    dialog = export(opened)
    choose(opened, dialog.form.preset, "One column, 89 mm")
    assert f"{dialog.preview.panels[0].left_out} proteins have no room" in dialog.notice.text
    press(opened, dialog.notice, "Widen")
    assert not dialog.notice.text
    assert len(dialog.preview.panels[0].lettering.labels) == opened.session.dataset.network.protein_count

    label = dialog.preview.panels[0].lettering.labels[0]
    at = dialog.preview.to_pixels(0).map(QPointF(*np.reshape(label.box, (2, 2)).mean(axis=0))).toPoint()
    QTest.mousePress(dialog.preview, LEFT, pos=at)
    QTest.mouseRelease(dialog.preview, LEFT, pos=at + QPoint(0, 30))
    opened.session.jobs.wait()
    moved = dialog.preview.panels[0].lettering.labels[0]
    assert moved.text == label.text and moved.leader
    monkeypatch.setattr(QInputDialog, "getText", lambda *given, **more: ("Lid", True))
    QTest.mouseDClick(dialog.preview, LEFT, pos=dialog.preview.to_pixels(0).map(QPoint(40, 20)))
    opened.session.jobs.wait()
    (text,) = dialog.preview.panels[0].captions
    assert text.text == "Lid" and np.reshape(text.box, (2, 2)).mean(axis=0) == pytest.approx((40, 20), abs=2)


def test_a_panel_whose_complex_is_gone_says_so(opened):
    session = opened.session
    session.select_complexes(
        session.catalogue.complexes.holding(np.array([session.dataset.network.index["EMC1"]]))[:1]
    )
    dialog = export(opened)
    tick(opened, dialog, "Size")
    dialog.reject()
    session.edit_dataset("Cut", lambda dataset, _: dataset.with_cutoff(0.5))
    session.jobs.wait()
    assert "Panel a cannot be drawn. This run has no complex like that of EMC1" in export(opened).notice.text
    assert not dialog.save.isEnabled()
    click(opened, dialog.panels.removing)
    assert dialog.save.isEnabled() and len(dialog.preview.panels) == 1


def test_the_report_draws_a_kept_figure_that_needs_the_window(opened, tmp_path, choose_files):
    go_to(opened, "Percolation")
    dialog = export(opened)
    tick(opened, dialog, "Percolation by every score")
    dialog.reject()
    choose_files(tmp_path / "report.html")
    trigger(opened, "Export report")
    assert '<img alt="Figure 1"' in (tmp_path / "report.html").read_text("utf-8")
