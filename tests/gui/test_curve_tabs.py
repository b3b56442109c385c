"""The Percolation, Tune and Robustness tabs."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt

from ppigui.analysis.percolation import STEPS
from ppigui.core.progress import Progress
from ppigui.drawing.layouts import lay_out
from ppigui.methods.registry import method_named


@pytest.fixture
def click(qtbot, example):
    """A button, or a value in a plot; and then wait for all that follows."""

    def press(target, *spot):
        surface, at = target.surface_at(*spot) if spot else (target, target.rect().center().toPointF())
        qtbot.mouseClick(surface, Qt.MouseButton.LeftButton, pos=at.toPoint())
        example.session.jobs.wait()

    return press


def opened(window, title):
    tab = window.show_tab(title)
    window.session.jobs.wait()
    return tab


def choose_method(window, name):
    window.session.set_parameters(method_named(name).defaults, name)
    window.session.jobs.wait()


def test_the_marker_takes_the_network_apart(example, click, choose_files, tmp_path):
    dataset = example.session.dataset
    example.session.update_dataset("Edit", positions=lay_out(dataset.network, "grid", progress=Progress()))
    tab = opened(example, "Percolation")
    assert tab.verdict.text().startswith("This network shows the weak-ties effect")
    page, curve = tab.falling_apart, tab.result.curves["jaccard", "lowest"]
    for view, aim in zip(page.views, (20, 150), strict=True):
        click(view, 0, aim)
        step = page.step
        assert step == pytest.approx(aim, abs=1)
        assert len(page.picture.scene.links.ends) == len(tab.result.remaining(curve, step))
        largest = round(curve.giant[step] * dataset.network.protein_count)
        assert page.picture.scene.legend[0].text == f"Largest component: {largest:,}"

    assert [len(offer.panels(Progress())) for offer in tab.offers()] == [2, 2, 8, 4]
    tab.pages.setCurrentWidget(tab.bridgeness)
    assert tab.bridgeness.plots[0].note.startswith("Spearman ρ = −0.9")
    assert tab.offers()[0].name == "Bridgeness against similarity"
    choose_files(tmp_path / "curves.csv")
    click(tab.table)
    assert len(pd.read_csv(tmp_path / "curves.csv")) == 11 * (STEPS + 1)


def test_percolation_follows_another_network(window, tmp_path):
    for name, text in (("triangle", "Ax\tBx\nBx\tCx\nAx\tCx\n"), ("pair", "Ax\tBx\t0.5\n")):
        (tmp_path / f"{name}.tsv").write_text(text)
        window.opener.open([tmp_path / f"{name}.tsv"])
        window.session.jobs.wait()
        tab = opened(window, "Percolation")
        assert tab.result.network is window.session.dataset.network
        assert len(tab.falling_apart.picture.scene.nodes.sizes) == tab.result.network.protein_count
    assert "weight" in tab.result.scores


def test_a_curve_sets_the_sliders_and_shows_kept_runs(example, click):
    session = example.session
    session.keep(session.project.run)
    kept_score = session.catalogue.scores["matched_f"]
    choose_method(example, "clusterone")
    tab = opened(example, "Tune")
    tab.ranges[0].choose("min_density", 0.3, 0.9, 3)
    click(tab.start)
    curve, level = tab.results.grid.plots[0].series
    assert (level.name, level.y[0]) == ("Kept: Weak ties", kept_score)

    click(tab.results.grid.views[0], 0, 1)
    assert session.project.parameters.min_density == 0.6
    assert session.catalogue.scores["matched_f"] == pytest.approx(curve.y[1])
    click(tab.results.take_best)
    assert session.catalogue.scores["matched_f"] == pytest.approx(curve.y.max())


def test_a_heat_map_sets_both_sliders_also_without_known_complexes(example, click):
    choose_method(example, "mcode")
    example.session.edit_dataset("Edit", lambda dataset, _: dataset.with_known(None))
    tab = opened(example, "Tune")
    tab.ranges[0].choose("node_score_cutoff", 0.1, 0.3, 3)
    tab.ranges[1].choose("node_score_cutoff")
    click(tab.start)
    assert "two different" in tab.notice.text

    tab.ranges[1].choose("haircut")
    click(tab.start)
    counts, *_, enriched = (plot.heat_map.values for plot in tab.offers()[0].panels(Progress()))
    assert counts.shape == (2, 3) and (enriched > 0.5).all() and not tab.results.take_best.isVisible()
    click(tab.results.grid.views[0], 0, 2)
    parameters = example.session.project.parameters
    assert (parameters.node_score_cutoff, parameters.haircut) == (0.3, False)
    assert len(example.session.catalogue) == counts[0, 2]


def test_the_virtual_edges_plot_sets_type_and_tau(example, click):
    tab = opened(example, "Tune")
    click(tab.presets["virtual-edges"])
    counts = tab.results.virtual[0].counts
    click(tab.results.grid.views[0], 0, len(counts) - 4)
    assert example.session.project.parameters.bridgeness == "1"
    assert example.session.catalogue.complexes.facts["virtual_edges"] == pytest.approx(counts[-4], rel=0.01)


def test_a_preset_brings_its_method_and_can_be_stopped(example, click, qtbot):
    tab = opened(example, "Tune")
    tab.presets["alpha-beta"].click()
    assert (example.session.project.method, tab.start.text()) == ("csc", "Stop")
    qtbot.waitUntil(lambda: bool(tab.results.sweep.measured), timeout=120_000)
    click(tab.start)
    assert tab.results.sweep.shape == (9, 9) and len(tab.results.sweep.measured) < 81
    assert tab.start.text() == "Sweep"


def test_robustness_draws_eight_panels_until_the_known_complexes_go(example, click):
    tab = opened(example, "Robustness")
    for box in tab.methods.values():
        box.setChecked(False)
    click(tab.start)
    assert "Tick one" in tab.notice.text

    tab.methods["clusterone"].setChecked(True)
    tab.steps.setValue(1)
    tab.repeats.setValue(2)
    click(tab.start)
    lines = [line for plot in tab.grid.plots for line in plot.series]
    assert [line.name for line in lines] == ["ClusterONE"] * 8
    assert all(line.y[0] > 0.2 and np.isfinite(line.spread).all() for line in lines)

    example.session.edit_dataset("Edit", lambda dataset, _: dataset.with_known(None))
    example.session.jobs.wait()
    assert tab.placeholder.lacking == "No known complexes" and not tab.offers()
