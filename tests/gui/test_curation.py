from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QInputDialog, QToolButton

from ppigui.core.progress import Progress
from ppigui.drawing.scene import Caption
from ppigui.export.complex_files import write_catalogue
from ppigui.export.methods_paragraph import methods_paragraph
from ppigui.formats.complexes.reading import read_complexes
from ppigui.gui.dialogs.network_edits import CombineDialog
from ppigui.gui.panels.complexes_table import ComplexesTable
from ppigui.gui.panels.runs_panel import RunsPanel
from ppigui.project.storage.saving import open_project
from tests.gui.acting import choose, click, drop, press, trigger, type_number

GROUPS = ("abcdef", "ghijk", "lmno")


@pytest.fixture
def session(window, tmp_path):
    pairs = [(u, v, 0.9) for group in GROUPS for u, v in combinations(group, 2)]
    pairs += [("x", "a", 0.9), ("x", "b", 0.9), ("a", "l", 0.2), ("y", "z", 0.9)]
    (tmp_path / "net.tsv").write_text("".join(f"p{u}\tp{v}\t{w}\n" for u, v, w in pairs))
    (tmp_path / "known.gmt").write_text(
        "".join(f"{g}\t\t" + "\t".join(f"p{n}" for n in g) + "\n" for g in GROUPS)
    )
    drop(window, tmp_path / "net.tsv", tmp_path / "known.gmt")
    choose(window, window.method.chooser, "mcode")
    return window.session


@pytest.fixture
def typing(monkeypatch):
    def answer(text):
        monkeypatch.setattr(QInputDialog, "exec", lambda dialog: dialog.setTextValue(text) or 1)

    return answer


def shown(session):
    return ["".join(name[1] for name in members) for members in session.catalogue.protein_sets().members]


def select(session, *groups):
    session.select_complexes([shown(session).index(group) for group in groups])
    session.jobs.wait()


def test_corrections_outlast_sliders_are_marked_and_leave_the_scores_alone(
    window, session, typing, choose_files, tmp_path
):
    scores = session.catalogue.scores
    select(session, "abcdef")
    (suggestion,) = [
        each
        for each in window.detail.findChildren(QToolButton)
        if each.accessibleName() == "Add px" and each.isVisible()
    ]
    click(window, suggestion)
    typing("=My complex")
    trigger(window, "Rename the complex")
    assert window.detail.name.text() == "=My complex (curated)"
    assert window.detail.members.columns["Role"].tolist()[-1] == "Added by hand"
    select(session, "ghijk")
    click(window, window.detail.star)
    typing("Check by co-IP")
    trigger(window, "Write a note")
    select(session, "lmno")
    trigger(window, "Reject the complex")
    assert session.catalogue.scores == scores

    type_number(window, window.data.cutoff.control, 0.5)
    choose(window, window.method.chooser, "clusterone")
    assert sorted(shown(session)) == ["abcdefx", "ghijk"]
    choose_files(tmp_path / "out.tsv")
    trigger(window, "Export complexes")
    table = pd.read_csv(tmp_path / "out.tsv", sep="\t").fillna("")
    assert sorted(zip(table["Curation"], table["Note"], strict=True)) == [
        ("edited, renamed", ""),
        ("starred", "Check by co-IP"),
    ]
    for name in ("out.txt", "out.gmt"):
        write_catalogue(session.catalogue, tmp_path / name)
        assert "curated (edited, renamed)" in (tmp_path / name).read_text()
        assert read_complexes(tmp_path / name)[0].members == session.catalogue.protein_sets().members
    text = methods_paragraph(session.catalogue, session.project.disease)
    assert "which gave 3 complexes" in text and "1 renamed and 1 rejected) left 2 complexes" in text
    choose_files(tmp_path / "p.ppigui")
    trigger(window, "Save")
    assert open_project(tmp_path / "p.ppigui", Progress()).dataset.curation == session.dataset.curation

    window.detail.curating.menu.aboutToShow.emit()
    window.detail.curating.rejected.actions()[0].trigger()
    session.jobs.wait()
    assert "lmno" in shown(session)


def test_a_project_reopens_with_its_selected_complex(window, session):
    select(session, "ghijk")
    session.start_over(session.project, view=replace(session.view, selection=session.selection))
    window.findChild(ComplexesTable).refresh()
    session.jobs.wait()
    assert shown(session)[session.selection.complexes[0]] == "ghijk"


def test_merging_splitting_removing_and_making(window, session):
    before = shown(session)
    select(session, "ghijk", "lmno")
    trigger(window, "Merge the selected complexes")
    assert sorted(shown(session)) == ["abcdef", "ghijklmno"]
    trigger(window, "Split the complex")
    assert sorted(shown(session)) == sorted(before)
    assert shown(session)[session.selection.complexes[0]] == "ghijk"
    trigger(window, "Return to the prediction")
    assert shown(session) == before and not session.dataset.curation
    select(session, "abcdef")
    window.detail.members.mark(np.array([0, 1]))
    trigger(window, "Remove the marked members")
    session.select_proteins(session.dataset.index.find(["py", "pz"]))
    session.jobs.wait()
    press(window, window.detail, "Make a complex")
    assert sorted(shown(session)) == ["cdef", "ghijk", "lmno", "yz"]
    assert shown(session)[session.selection.complexes[0]] == "yz"
    trigger(window, "Undo")
    trigger(window, "Undo")
    assert shown(session) == before


def test_the_network_is_edited_from_the_menu_and_its_complexes_follow(window, session, typing):
    session.select_proteins(session.dataset.index.find(["pa"]))
    trigger(window, "Delete the selected proteins")
    assert "bcdef" in shown(session) and not len(session.selection.proteins)
    typing("pb, pg\nKRT1")
    trigger(window, "Drop a list of proteins")
    typing("pq pl pm pn po")
    trigger(window, "Add proteins and interactions")
    assert sorted(shown(session)) == ["cdef", "hijk", "lmnoq"]
    trigger(window, "Keep the largest component")
    assert shown(session) == ["lmnoq"]
    for _ in range(4):
        trigger(window, "Undo")
    assert sorted(shown(session)) == list(GROUPS)


def test_two_networks_are_combined(window, session, tmp_path):
    (tmp_path / "other.tsv").write_text("bait\tprey\npl\tpm\npm\tpn\npl\tpn\npl\tpw\n")
    drop(window, tmp_path / "other.tsv")
    session.update_dataset("Add text", style=replace(session.style, captions=(Caption("Lid", 0, 0),)))
    trigger(window, "Combine with another network")
    dialog = window.findChild(CombineDialog)
    choose(window, dialog.operation, "intersection")
    press(window, dialog, "Combine")
    assert (session.dataset.name, session.dataset.network.edge_count) == ("other ∩ net", 3)
    assert not session.style.captions


def test_a_first_layout_that_arrives_during_an_edit_is_not_left_on_other_proteins(window, session):
    before = session.dataset
    session.select_proteins(before.index.find(["pa"]))
    window.menus.actions["Delete the selected proteins"].trigger()
    session.fill_in(lambda project: project.placing(before, np.zeros((before.loaded.protein_count, 2))))
    session.jobs.wait()
    assert session.dataset.revision != before.revision and session.dataset.positions is None


def test_the_menu_offers_to_remove_a_star(window, session):
    select(session, "ghijk")
    for words in ("Remove the star", "Star the complex"):
        trigger(window, "Star the complex")
        window.menus.submenus["Curate"].aboutToShow.emit()
        assert window.menus.actions["Star the complex"].text() == words


def test_the_kept_runs_are_listed_in_whole_rows(window, session):
    trigger(window, "Run all methods")
    runs = window.findChild(RunsPanel).list
    assert runs.count() > 4 and runs.viewport().height() == 4 * runs.sizeHintForRow(0)
