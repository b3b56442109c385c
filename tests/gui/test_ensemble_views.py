"""Families in the gallery, and learning from known complexes."""

from itertools import combinations

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ppigui.core.progress import Progress
from ppigui.export.methods_paragraph import methods_paragraph
from ppigui.project.storage.saving import open_project, save_project
from tests.gui.acting import click, drop, go_to, press


def choose_ensemble(window):
    window.session.set_parameters(window.session.project.parameters_of("ensemble"), "ensemble")
    window.session.jobs.wait()


def test_the_proteasome_is_one_card_that_opens_to_its_parts(example, qtbot):
    choose_ensemble(example)
    session, gallery = example.session, go_to(example, "Complexes")
    catalogue = session.catalogue

    def holding(number):
        return {"PSMA1", "PSMC1"}.intersection(catalogue.labels(number))

    (whole,) = [number for number in gallery.model.numbers if holding(number)]
    card = gallery.model.index(gallery.model.numbers.tolist().index(whole))
    gallery.grid.scrollTo(card)
    corner = gallery.grid.visualRect(card).topRight() + QPoint(-25, 16)
    QTest.mouseClick(gallery.grid.viewport(), Qt.MouseButton.LeftButton, pos=corner)
    qtbot.waitUntil(gallery.show_all.isVisible)
    family = gallery.model.numbers
    assert family[0] == whole and holding(whole) == {"PSMA1", "PSMC1"}
    assert {"PSMA1"} in map(holding, family) and {"PSMC1"} in map(holding, family)
    assert (catalogue.table["Family"][family] == whole + 1).all()

    click(example, gallery.show_all)
    assert sorted(gallery.model.numbers) == np.unique(catalogue.family_heads).tolist()
    session.select_complexes([family[1]])
    assert gallery.model.numbers.tolist() == family.tolist()

    example.activateWindow()
    gallery.grid.setFocus()
    qtbot.waitUntil(gallery.grid.hasFocus)
    for key, count in (
        (Qt.Key.Key_Minus, len(np.unique(catalogue.family_heads))),
        (Qt.Key.Key_Plus, len(family)),
    ):
        QTest.keyClick(gallery.grid, key)
        assert len(gallery.model.numbers) == count


def test_the_bundled_complexes_cannot_be_learned_from(example):
    assert go_to(example, "Learn").message.lacking == "Nothing to learn from"


def test_a_learned_model_is_used_flagged_saved_and_undone(window, tmp_path):
    known, others = (
        [[f"{x}{n}x{m}" for m in range(size)] for n in range(30)] for x, size in (("K", 3), ("X", 7))
    )
    network, complexes = tmp_path / "network.tsv", tmp_path / "known.gmt"
    network.write_text("".join(f"{u}\t{v}\n" for each in known + others for u, v in combinations(each, 2)))
    complexes.write_text("".join(f"Complex of {each[0]}\tna\t" + "\t".join(each) + "\n" for each in known))
    drop(window, network, complexes)
    choose_ensemble(window)
    session, page = window.session, go_to(window, "Learn")
    assert (session.project.run.model, len(session.catalogue)) == ("2", 60)

    press(window, page, "Learn from my known complexes")
    run = session.project.run
    assert page.message.lacking == "Cross-validated matched F: 0.667 before, 1.000 after"
    assert (run.name, len(run.complexes)) == ("Ensemble, learned", 30)
    assert "no fair test" in go_to(window, "Known").caveat.text
    paragraph = methods_paragraph(session.catalogue, session.project.disease)
    assert run.model in paragraph and "no fair test" in paragraph

    save_project(session.project, tmp_path / "kept.ppigui", Progress())
    reopened = open_project(tmp_path / "kept.ppigui", Progress())
    assert reopened.dataset.learned == session.dataset.learned and reopened.up_to_date

    session.undo()
    session.jobs.wait()
    assert (session.project.run.model, len(session.catalogue)) == ("2", 60)
