import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QInputDialog, QPushButton, QToolButton

from ppigui.core.progress import Progress
from ppigui.gui.tabs.disease.string_dialog import StringDialog
from ppigui.gui.widgets.number_control import NumberControl
from tests.loopback import FAULTS, cached_files, fail, serve_real_files, serving


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        yield server


@pytest.fixture
def tab(example):
    tab = example.show_tab("Disease")
    example.session.jobs.wait()
    return tab


def press(tab, text):
    next(b for b in tab.findChildren(QPushButton) if b.text().startswith(text) and b.isVisible()).click()
    tab.session.jobs.wait()


def shown(tab, title):
    table = tab.results.associations
    (heading,) = (each for each in table.columns if each.replace("\n", " ").startswith(title))
    return table.columns[heading][table.model.rows].tolist()


def ask_string(tab):
    press(tab, "Ask STRING")
    dialog = next(each for each in tab.findChildren(StringDialog) if each.isVisible())
    names = dialog.names.toPlainText().split(", ")
    dialog.send.click()
    tab.session.jobs.wait()
    return names


def test_one_click_gives_alzheimers_tables_offline(tab, server, tmp_path):
    assert tab.placeholder.lacking == "Which disease?"
    press(tab, "Try Alzheimer")
    results, session = tab.results, tab.session
    assert {"APP", "PSEN1", "TOMM40"} <= set(shown(tab, "Disease gene"))
    assert set(shown(tab, "Physical (IntAct)")) >= {"Yes", "Yes (input)", "No"}
    assert "Yes" in shown(tab, "Pathway (Reactome)") and "Yes" in shown(tab, "Co-localisation (GO)")
    assert len(results.associations.columns) == 7
    assert len(results.pathways.model.rows) and len(results.genes.model.rows) == 7
    assert server.calls == []

    table = results.associations
    table.filter.setText("TOMM40")
    table.view.setCurrentIndex(table.model.index(shown(tab, "Physical").index("Yes (input)"), 4))
    session.jobs.wait()
    assert "Input network" in table.source.text()
    assert "TOMM40" in session.catalogue.labels(session.selection.complexes[0])
    assert "TOMM40" in tab.offers()[0].panels(Progress())[0].nodes.labels
    assert len(tab.offers()[1].panels(Progress())) == 6
    table.copy()
    session.jobs.wait()
    assert QGuiApplication.clipboard().text().count("\n") == 2
    table.export(tmp_path / "table.xlsx")
    session.jobs.wait()
    saved = pd.read_excel(tmp_path / "table.xlsx", engine="calamine")
    assert saved["Member"].tolist() == shown(tab, "Member")
    assert saved["Sources"].str.contains("Input network").any()

    before = results.tables.held.sizes
    session.set_parameters(session.project.parameters.with_values(min_size=7), session.project.method)
    session.jobs.wait()
    assert before.min() < 7 <= results.tables.held.sizes.min()


def test_diseases_are_typed_pasted_loaded_and_removed(tab, qtbot, monkeypatch, choose_files, tmp_path):
    session, popup = tab.session, tab.search.suggester.popup()

    def pick(text):
        qtbot.keyClicks(tab.search, text)
        qtbot.keyClick(popup, Qt.Key.Key_Return)
        session.jobs.wait()

    pick("fanconi an")
    assert "FANCA" in shown(tab, "Disease gene")
    monkeypatch.setattr(QInputDialog, "getMultiLineText", lambda *_: ("psen1, <b>x</b>", True))
    press(tab, "Paste genes")
    assert set(shown(tab, "Disease gene")) == {"PSEN1"}
    press(tab, "Add it instead")
    assert {"FANCA", "PSEN1"} <= set(shown(tab, "Disease gene"))
    assert "<b>x</b>" in tab.results.genes.columns["Gene"]

    (tmp_path / "mine.tsv").write_text(
        "gene\tdisease\tscore\nAPP\tQwerty\t1\nTOMM40\tQwerty\t5\nMAPT\tOther\t2\n"
    )
    choose_files(tmp_path / "mine.tsv")
    press(tab, "Load genes")
    assert "holds 2 diseases" in tab.notice.text
    pick("qwer")
    assert set(shown(tab, "Disease gene")) == {"APP", "TOMM40"}
    press(tab, "Add it instead")
    tab.results.pages.setCurrentWidget(tab.study_panel)
    next(c for c in tab.findChildren(NumberControl) if c.isVisible()).box.setValue(3)
    session.jobs.wait()
    assert {"APP", "TOMM40"} & set(shown(tab, "Disease gene")) == {"TOMM40"}

    next(
        b for b in tab.findChildren(QToolButton) if b.accessibleName() == "Remove Qwerty" and b.isVisible()
    ).click()
    session.jobs.wait()
    assert "TOMM40" not in shown(tab, "Disease gene")
    session.undo()
    session.jobs.wait()
    assert "TOMM40" in shown(tab, "Disease gene")
    pick("zzzz")
    assert "No disease here is called “zzzz”" in tab.notice.text


def test_evidence_and_pathways_are_loaded_and_a_bad_file_loses_nothing(tab, choose_files, tmp_path):
    press(tab, "Try Alzheimer")
    files = {
        "lab.csv": "APP,APOE,co-expression\n",
        "sets.gmt": "Import\tR-1\tTOMM40\tTOMM7\n",
        "page.tsv": "<html>",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    choose_files(*(tmp_path / name for name in files))
    press(tab, "Load evidence")
    assert "page.tsv: This is a web page" in tab.notice.text
    tab.study_panel.built_in.click()
    tab.session.jobs.wait()
    for kind, pair in ("Co-expression", ("APP", "APOE")), ("Pathway", ("TOMM40", "TOMM7")):
        rows = zip(shown(tab, "Disease gene"), shown(tab, "Member"), shown(tab, kind), strict=True)
        assert {row[:2] for row in rows if row[2] == "Yes"} == {pair}


def test_string_is_asked_only_after_consent_and_only_about_what_is_listed(tab, server):
    press(tab, "Try Alzheimer")
    press(tab, "Ask STRING")
    tab.findChild(StringDialog).reject()
    tab.session.jobs.wait()
    assert server.calls == []
    tab.results.complexes.filter.setText("TOMM40")
    names = ask_string(tab)
    assert server.calls[1][2]["identifiers"].split("\r") == names
    assert "TOMM40" in names and "APP" not in names
    rows = set(
        zip(shown(tab, "Disease gene"), shown(tab, "Text mining"), shown(tab, "Co-expression"), strict=True)
    )
    assert {("TOMM40", "Yes", "No"), ("APP", "Not checked", "Not checked")} <= rows
    tab.study_panel.threshold.box.setValue(0.2)
    tab.session.jobs.wait()
    assert set(shown(tab, "Co-expression")) == {"Yes", "Not checked"}


def test_each_failure_of_string_is_told_and_leaves_the_cells_unchecked(tab, server, monkeypatch, tmp_path):
    press(tab, "Try Alzheimer")
    for fault in ("404", "429", "cut", "empty", "page", "silence"):
        fail(server, monkeypatch, "network", fault)
        ask_string(tab)
        assert FAULTS[fault].replace("\\", "") in tab.notice.text
        assert "text mining" in tab.results.tables.unchecked_in_words
        assert cached_files(tmp_path) == []
    server.faults.clear()
    press(tab, "Try again")
    assert set(shown(tab, "Text mining")) == {"Yes"}


def test_candidates_come_with_reasons_and_a_recovery_rate(tab):
    press(tab, "Try Alzheimer")
    table = tab.results.candidates
    tab.results.pages.setCurrentWidget(table)
    tab.session.jobs.wait()
    members = len(table.model.rows)
    assert " of 7 tries" in table.recovery.text()
    table.view.setCurrentIndex(table.model.index(table.columns["Candidate"].tolist().index("NCSTN"), 1))
    tab.session.jobs.wait()
    assert table.reasons.text().startswith("NCSTN: In a complex with PSEN")
    assert "NCSTN" in tab.results.drawing.scene.nodes.labels
    table.outsiders.click()
    tab.session.jobs.wait()
    assert len(table.model.rows) == members + 200


def test_no_title_or_number_is_cut_and_the_central_gene_is_in_view(tab, qtbot):
    tab.window().showNormal()
    tab.window().resize(1366, 740)
    qtbot.keyClicks(tab.search, "bardet")
    qtbot.keyClick(tab.search.suggester.popup(), Qt.Key.Key_Return)
    tab.session.jobs.wait()
    assert " +7 tied" in tab.results.complexes.columns["Central gene"][0]
    for table in (tab.results.complexes, tab.results.associations):
        header, advance = table.view.horizontalHeader(), table.view.fontMetrics().horizontalAdvance
        assert header.length() <= table.view.viewport().width()
        for place, title in enumerate(table.columns):
            assert header.sectionSize(place) >= max(map(advance, title.split("\n"))) + 8
            if title not in ("Name", "Disease genes"):
                texts = (table.model.text(row, title) for row in range(len(table.model.rows)))
                assert header.sectionSize(place) >= max(map(advance, texts)) + 8


def test_one_click_fills_all_seven_columns(tab, server):
    serve_real_files(server, "human")
    press(tab, "Try Alzheimer")
    before = tab.results.tables.links.verdicts
    assert server.calls == [] and "co-expression" in tab.results.more_evidence.terms.text()
    press(tab, "Get STRING's evidence")
    assert len(tab.results.associations.columns) == 4 + 7
    assert tab.results.more_evidence.isHidden() and tab.results.uncovered.isHidden()
    assert (tab.results.tables.links.verdicts >= before).all()
    rows = zip(shown(tab, "Disease gene"), shown(tab, "Member"), shown(tab, "Co-expression"), strict=True)
    assert ("PSEN1", "APH1A", "No") in rows
    assert tab.session.history.undo_label == "Use STRING's evidence"
