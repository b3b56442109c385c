import numpy as np
import pytest

from ppigui.export.figure_methods import methods_text
from tests.gui.acting import choose, drop, go_to, press, trigger

ROWS = ["A B 0.9", "B C 0.9", "A C 0.9", "C D 0.8", "B E 0.8", "D E 0.1", "X Y 0.1"]


@pytest.fixture
def small(window, tmp_path):
    (tmp_path / "edges.txt").write_text("\n".join(f"P{row[0]} P{row[2:]}" for row in ROWS))
    drop(window, tmp_path / "edges.txt")
    return window


def shown_table(window):
    window.session.jobs.wait()
    return window.tables.currentWidget().table


def shown_summary(window):
    window.session.jobs.wait()
    grid = window.tables.currentWidget().figures
    texts = [grid.itemAt(place).widget().text() for place in range(grid.count())]
    return dict(zip(texts[::2], texts[1::2], strict=True))


def cut(window, cutoff):
    window.session.edit_dataset("Cut", lambda dataset, _: dataset.with_cutoff(cutoff))


def test_statistics_are_columns_that_follow_the_cutoff_and_undo(small):
    trigger(small, "Network statistics")
    assert shown_summary(small)["Diameter"] == "2"
    cut(small, 0.5)
    assert shown_summary(small)["Diameter"] == "3"
    press(small, small.tables.currentWidget(), "Show the proteins")
    proteins = shown_table(small)
    assert proteins.columns["Betweenness"].tolist() == [0, 0.5, 0.5, 0, 0]
    proteins.filter.setText("mcc > 2")
    small.session.jobs.wait()
    assert len(proteins.model.rows) == 2
    choose(small, go_to(small, "Network").controls.colour, "Closeness")
    assert small.session.style.colour_by == "Closeness"
    assert "Betweenness [Brandes" in methods_text(small.session.project, small.session.catalogue, ())
    for _ in range(3):
        small.session.undo()
    small.show_table("Proteins")
    assert "Betweenness" not in shown_table(small).columns


def test_cancel_leaves_no_stale_values(small):
    trigger(small, "Network statistics")
    small.session.update_dataset("Cut", network=small.session.dataset.loaded.above(0.5))
    small.session.jobs.cancel()
    small.session.jobs.wait()
    assert small.session.dataset.statistics is None
    press(small, small.tables.currentWidget(), "Measure the network")
    assert shown_summary(small)["Proteins"] == "5"


def test_shortest_paths_select_the_proteins_on_the_way(small):
    session = small.session
    session.select_proteins(session.dataset.index.find(["PA", "PD", "PX"]))
    trigger(small, "Shortest paths between the selected proteins")
    assert np.array(session.dataset.labels)[session.selection.proteins].tolist() == ["PA", "PC", "PD", "PX"]
    assert shown_table(small).columns["Example"].tolist() == ["PA – PC – PD", "", ""]
    assert "No path joins 2 pairs" in small.tables.currentWidget().outcome.text()
    cut(small, 0.85)
    assert not shown_table(small).columns
