"""Pruning in the window: the slider, the result's lines, the Percolation tab and the methods paragraph."""

from itertools import combinations

import pytest
from PySide6.QtWidgets import QLabel

from ppigui.export.methods_paragraph import methods_paragraph
from ppigui.gui.dialogs.run_details import RunDetailsDialog
from ppigui.gui.panels.method_panel import MethodPanel
from ppigui.methods.graph.neighbourhoods import densities
from tests.benchmarks.harness import write_edge_list
from tests.gui.acting import click, go_to, type_number
from tests.methods.test_pruning import noisy_modules


def opened(window, path):
    window.opener.open([path])
    window.session.jobs.wait()
    return window.session, window.findChild(MethodPanel).rows, go_to(window, "Complexes")


def test_the_cut_is_told_drawn_and_can_be_turned_off(window, tmp_path):
    session, rows, gallery = opened(window, write_edge_list(noisy_modules(), tmp_path / "modules.tsv"))
    catalogue, edges = session.catalogue, noisy_modules().edge_count
    removed = catalogue.run.complexes.facts["pruned_edges"]
    assert rows["prune"].unset.isChecked() and rows["prune"].control.value == 0.85
    assert f"{removed:,} of {edges:,} interactions" in gallery.notice.notice.text
    assert "τ" not in gallery.summary.text() + gallery.notice.notice.text
    assert f"{removed:,} of the {edges:,} interactions" in methods_paragraph(
        catalogue, session.project.disease
    )
    measured = densities(noisy_modules(), catalogue.complexes.members)
    assert catalogue.table["Density"] == pytest.approx(measured, abs=0.001)

    page = go_to(window, "Percolation").falling_apart
    assert page.score.value == "strength"
    assert page.offers()[0].panels(None)[0].series[-1].x[0] == removed / edges

    type_number(window, rows["prune"].control, 0)
    assert rows["prune"].control.box.text() == "off"
    assert "Pruning" not in page.caption.text()
    paragraph = methods_paragraph(session.catalogue, session.project.disease)
    assert "--prune off" in paragraph and "pruned" not in paragraph


def test_a_group_that_will_not_split_is_listed(window, tmp_path):
    names = [f"P{i:03}" for i in range(120)]
    path = tmp_path / "clique.tsv"
    path.write_text("".join(f"{u}\t{v}\n" for u, v in combinations(names, 2)))
    _, _, gallery = opened(window, path)
    assert (
        sum("120 proteins" in each.text() for each in gallery.findChildren(QLabel) if each.isVisible()) == 1
    )
    click(window, gallery.details)
    assert " ".join(names) in window.findChild(RunDetailsDialog).text.toPlainText()
