"""The Experiment tab, from a dropped file."""

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QLabel

from ppigui.core.progress import Progress
from ppigui.drawing.scene import Shape
from ppigui.workflows.experiments.studies import Study
from tests.experiment_data import EXOSOME, PRIMASE, PULLDOWN, SRP, condition, fold_changes, write_rows
from tests.gui.acting import choose, click, drop, go_to, press, trigger, type_number


def baits(tab):
    return set(tab.results.table.columns["Bait"])


def test_a_pulldown_is_filtered_merged_and_made_a_network(window, tmp_path, choose_files):
    drop(window, write_rows(tmp_path / "preys.tsv", PULLDOWN))
    tab, session = window.tab, window.session
    controls = tab.controls[Study.PULLDOWN]
    assert tab.title == "Experiment" and baits(tab) == {"nsp1", "nsp8", "nsp8_K58A"}
    assert {*PRIMASE, "nsp1"} <= {each.text for each in tab.results.chart.canvas.chart.scene.captions}

    assert not window.data.cutoff.control.isVisible()
    gallery = go_to(window, "Complexes")
    assert window.data.cutoff.control.isVisible()
    press(window, gallery, "See what each bait")
    type_number(window, controls.filters.threshold, 0.01)
    assert baits(tab) == {"nsp1", "nsp8"} and controls.filters.text.text() == "BFDR<=0.01"
    controls.filters.text.clear()
    QTest.keyClicks(controls.filters.text, "MIST>1\r")
    session.jobs.wait()
    assert tab.placeholder.lacking
    session.undo(), session.undo(), session.jobs.wait()
    assert len(baits(tab)) == 3 and not tab.placeholder.lacking
    click(window, controls.merge)
    assert baits(tab) == {"nsp1", "nsp8"}

    row = tab.results.table.columns["Bait"].tolist().index("nsp1")
    tab.results.table.view.selectRow(row)
    session.jobs.wait()
    assert [session.dataset.labels[protein] for protein in session.selection.proteins] == PRIMASE
    assert [offer.name for _, offer in window.offers()[:2]] == ["Map", "Dot plot"]
    choose_files(tmp_path / "supplement.xlsx")
    press(window, tab, "Export workbook")
    press(window, tab, "Copy methods")
    assert (tmp_path / "supplement.xlsx").exists() and "nsp8_K58A" in QGuiApplication.clipboard().text()

    choose(window, controls.known, "bundled")
    press(window, tab, "Open as a network")
    assert window.tab.title == "Complexes" and "IntAct" in session.dataset.origin.text
    assert any(set(PRIMASE) <= set(session.catalogue.labels(n)) for n in range(len(session.catalogue)))


def test_the_gallery_says_when_its_complexes_ignore_the_filter(window, tmp_path):
    drop(window, write_rows(tmp_path / "preys.tsv", PULLDOWN))
    whole, controls = window.session.dataset.network, window.tab.controls[Study.PULLDOWN]
    type_number(window, controls.filters.threshold, 0.01)
    gallery = go_to(window, "Complexes")
    assert "BFDR<=0.01" in gallery.unfiltered.notice.text
    press(window, gallery, "Use the filtered pairs")
    assert window.session.dataset.network.edge_count < whole.edge_count
    assert not gallery.unfiltered.notice.isVisible()


def test_a_pulldown_follows_edits_and_its_baits_are_no_hubs(window, tmp_path, monkeypatch):
    drop(window, write_rows(tmp_path / "preys.tsv", PULLDOWN))
    tab, session = window.tab, window.session
    monkeypatch.setattr(QInputDialog, "getInt", lambda *_: (1, True))
    trigger(window, "Drop hubs")
    assert "dropping 2 preys" in tab.findings.paragraph and len(baits(tab)) == 3
    session.select_proteins(session.dataset.index.find(SRP))
    trigger(window, "Delete the selected proteins")
    assert baits(tab) == {"nsp1", "nsp8"}
    trigger(window, "Undo")
    assert len(baits(tab)) == 3
    session.select_proteins(session.dataset.loaded.bait_rows.baits)
    trigger(window, "Delete the selected proteins")
    assert any("no bait with a prey" in each.text() for each in tab.placeholder.findChildren(QLabel))


def test_fold_changes_open_on_the_bundled_network_and_are_saved(window, tmp_path, choose_files):
    drop(window, write_rows(tmp_path / "changes.tsv", fold_changes()))
    tab, session = window.tab, window.session
    assert tab.title == "Experiment" and "exosome" in tab.results.table.columns["Complex"][0]
    assert (tab.results.chart_name, session.style.colour_by) == ("heat-map", "log2FC late")
    nodes = tab.results.views[0].scene.nodes
    assert "EXOSC9" in np.array(nodes.labels)[nodes.shapes == Shape.RING]
    assert np.array(nodes.labels)[nodes.bold].tolist() == ["EXOSC2"]

    controls = tab.controls[Study.HITS]
    choose(window, controls.test, ())
    type_number(window, controls.filters.threshold, 0.05)
    assert set(EXOSOME[2:8]) <= set(tab.results.table.columns["Members"][0].split(", "))
    headline = tab.headline.text()
    choose_files(saved := tmp_path / "work.ppigui")
    trigger(window, "Save")
    choose(window, controls.test, ("log2FC early",))
    assert tab.headline.text().startswith("0 complexes shifted")
    session.history.saved = session.history.present
    drop(window, saved)
    assert window.tab is tab and tab.headline.text() == headline


def test_two_conditions_are_drawn_at_the_same_positions(window, tmp_path):
    drop(window, write_rows(tmp_path / "healthy.tsv", condition()))
    assert not window.tabs.isTabVisible(2)
    drop(window, write_rows(tmp_path / "treated.tsv", condition([3])))
    tab = go_to(window, "Experiment")
    press(window, tab, "From healthy")
    assert tab.results.table.columns["Fate"][:2].tolist() == ["Lost", "Kept"]
    before, after = (view.scene for view in tab.results.views)
    assert (before.nodes.positions == after.nodes.positions).all()
    assert ([key.text for key in before.legend], len(after.links.ends)) == (["Lost"], 0)
    offers = [offer for title, offer in window.offers() if title == "Experiment"]
    assert [len(offer.panels(Progress())) for offer in (offers[0], offers[-1])] == [2, 4]
    press(window, tab, "Swap")
    assert tab.results.table.columns["Fate"][0] == "Gained"
    session = window.session
    session.commit(
        "Close", lambda project: project.without_dataset(session.dataset.experiment.second_condition)
    )
    session.jobs.wait()
    assert window.tab.title == "Complexes"
