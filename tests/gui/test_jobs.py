"""The tutorial's six jobs, done on the real widgets."""

import random
from itertools import combinations

import pandas as pd
import pytest
import xlsxwriter
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from ppigui.gui.dialogs.exporting.dialog import ExportDialog
from ppigui.sources.bundled import known_complexes
from tests.gui.acting import choose, click, drop, go_to, press, trigger, type_number


def write_yeast(folder, count=60):
    """A network of bundled yeast complexes with gaps and stray links, and those complexes as a reference."""
    sets, chance = known_complexes("yeast")[0], random.Random(1)
    known = [pair for pair in zip(sets.names, sets.members, strict=True) if 5 <= len(pair[1]) <= 16][:count]
    proteins = sorted({protein for _, members in known for protein in members})
    pairs = [pair for _, members in known for pair in combinations(members, 2) if chance.random() < 0.75]
    pairs += [chance.sample(proteins, 2) for _ in proteins]
    network, reference = folder / "yeast.tsv", folder / "reference.gmt"
    network.write_text("".join(f"{u}\t{v}\n" for u, v in pairs))
    reference.write_text("".join("\t".join((name, "", *members)) + "\n" for name, members in known))
    return network, reference


def write_pull_downs(path):
    """Four baits of each of five human complexes, with low-scoring stray preys. Returns the abundances."""
    sets, chance = known_complexes("human")[0], random.Random(2)
    groups = [members for members in sets.members if 7 <= len(members) <= 9][:5]
    abundance = {protein: round(chance.uniform(5, 90), 1) for members in groups for protein in members}
    rows = [["Table S2. Affinity purifications"], [], ["Bait", "Prey", "Score", "Abundance"]]
    for members in groups:
        for bait in members[:4]:
            scores = {prey: chance.uniform(0.1, 0.6) for prey in chance.sample(sorted(abundance), 4)}
            scores |= {prey: chance.uniform(0.85, 1) for prey in members}
            rows += [
                [bait, prey, round(score, 2), abundance[prey]]
                for prey, score in scores.items()
                if prey != bait
            ]
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for place, cells in enumerate(rows):
            sheet.write_row(place, 0, cells)
    return abundance


@pytest.fixture
def yeast(tmp_path):
    return write_yeast(tmp_path)


@pytest.fixture
def save_figure(window, choose_files, tmp_path):
    def save(name):
        choose_files(tmp_path / name)
        click(window, window.findChild(ExportDialog).save)
        return tmp_path / name

    return save


def test_from_a_yeast_network_to_a_table_of_named_complexes(window, yeast, choose_files, tmp_path):
    drop(window, yeast[0])
    by_default = window.session.project.run.protein_sets().members
    type_number(window, window.method.rows["tau"].control, 3)
    click(window, window.method.keep)
    choose(window, window.method.chooser, "csc")
    choose_files(tmp_path / "complexes.tsv")
    trigger(window, "Export complexes")

    (tuned,), shown = window.session.project.kept, window.session.project.run
    assert (tuned.method, tuned.parameters.tau, shown.method) == ("weak-ties", 3, "csc")
    assert tuned.protein_sets().members != by_default
    table = pd.read_csv(tmp_path / "complexes.tsv", sep="\t")
    assert len(table) == len(shown.complexes) > 30
    first_names = table["Name"].str.replace(r"( \+ .*| \((loose|part)\))$", "", regex=True)
    assert first_names.isin(known_complexes("yeast")[0].names).mean() > 0.7


def test_from_the_example_to_the_alzheimer_table_and_drawing(window, save_figure):
    click(window, window.welcome.example)
    tab = go_to(window, "Disease")
    press(window, tab, "Try Alzheimer")
    # The focus is in the disease field, which would take this key for itself on Linux.
    QTest.keyClick(tab.search, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    window.session.jobs.wait()
    assert [offer.name for offer in window.findChild(ExportDialog).figure.panels] == [
        f"Disease complex {tab.results.tables.numbers[0]}"
    ]
    path = save_figure("alzheimer.pdf")

    assert "PSEN1, PSEN2" in tab.results.complexes.columns["Disease genes"]
    assert path.read_bytes().startswith(b"%PDF")
    go_to(window, "Complexes")
    choose(window, window.method.chooser, "mcode")
    assert not tab.offers()


def test_from_a_workbook_of_pull_downs_to_a_figure_coloured_by_abundance(window, save_figure, tmp_path):
    abundance = write_pull_downs(tmp_path / "pull-downs.xlsx")
    drop(window, tmp_path / "pull-downs.xlsx")
    type_number(window, window.data.cutoff.control, 0.8)
    tab = go_to(window, "Network")
    choose(window, tab.controls.colour, "Abundance")
    trigger(window, "Export figure")
    path = save_figure("network.png")

    dataset = window.session.dataset
    assert dataset.network.weights.min() >= 0.8 > dataset.loaded.weights.min()
    assert (
        dict(zip(dataset.network.proteins, dataset.network.protein_columns["Abundance"], strict=True))
        == abundance
    )
    assert window.session.style.colour_by == "Abundance"
    with Image.open(path) as image:
        assert image.width / image.info["dpi"][0] * 25.4 == pytest.approx(183, abs=0.1)


def test_comparing_all_methods_and_taking_the_best_of_a_sweep(window, yeast):
    drop(window, *yeast)
    trigger(window, "Run all methods")
    scores = window.tab.page.table.columns["Matched F"]
    tab = go_to(window, "Tune")
    press(window, tab, "Run the sweep")
    click(window, tab.results.take_best)

    assert not window.session.dataset.reference.demonstration
    assert len(scores) == 8 and max(scores) > 0.6
    best = tab.results.sweep.values("matched_f").max()
    assert window.session.catalogue.scores["matched_f"] == pytest.approx(best)
    levels = tab.results.grid.plots[0].series[1:]
    assert len({level.colour for level in levels}) == 8


def test_the_weak_ties_effect_as_two_panels(window, yeast, save_figure):
    drop(window, yeast[0])
    tab = go_to(window, "Percolation")
    trigger(window, "Export figure")
    drawing = save_figure("percolation.svg").read_text("utf-8")

    assert "shows the weak-ties effect" in tab.verdict.text()
    assert all(f">{words}<" in drawing for words in ("a", "b", "Giant component", "Susceptibility"))


def test_a_project_outlives_its_inputs(window, yeast, choose_files, tmp_path):
    drop(window, *yeast)
    found = window.session.project.run.protein_sets().members
    choose_files(tmp_path / "study.ppigui")
    trigger(window, "Save")
    for path in yeast:
        path.unlink()
    trigger(window, "New project")
    assert window.welcome.recent.count() == 1
    press(window, window.welcome, "study.ppigui")
    trigger(window, "Copy the methods paragraph")

    assert window.session.project.run.protein_sets().members == found
    paragraph = QGuiApplication.clipboard().text()
    assert all(words in paragraph for words in ("yeast.tsv", "reference.gmt", "Ma and Gao", "ppigui predict"))
