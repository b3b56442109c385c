from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ppigui.drawing.palette import BLUE, DARK, ORANGE
from ppigui.figures.plot import Axis, Bars, HeatMap, Line, Plot, Points
from ppigui.gui.plots.axes import round_steps
from ppigui.gui.plots.canvas import Canvas
from ppigui.gui.plots.view import PlotGrid, PlotView
from ppigui.gui.widgets.theme import theme

LEFT = Qt.MouseButton.LeftButton
X = np.array([0.0, 1.0, 2.0])
CURVE = Plot("T", Axis("β"), Axis("F"), (Line("<b>run</b>", X, X * 0.3, BLUE, spread=X * 0 + 0.05),))
BARS = Plot(
    "T",
    Axis("Size", categories=("3", "4", "5–6")),
    Axis("Count"),
    (Bars("a", X - 0.2, np.array([5, 0, 2.0]), BLUE, 0.4), Bars("b", X + 0.2, X + 1, ORANGE, 0.4)),
)
HEAT = Plot(
    "T",
    Axis("α", categories=("0.1", "0.2", "0.3")),
    Axis("β", categories=("low", "high")),
    heat_map=HeatMap("Accuracy", np.array([[0.1, 0.2, 0.3], [0.4, np.nan, 0.6]])),
)


@pytest.fixture
def shown(qtbot):
    def show(plot):
        view = PlotView(clickable=True)
        qtbot.addWidget(view)
        view.resize(500, 360)
        view.show_plot(plot)
        with qtbot.waitExposed(view):
            view.show()
        QTest.qWait(10)
        return view

    return show


def point(view, *spot):
    surface, at = view.surface_at(*spot)
    QTest.mouseMove(surface, at.toPoint() + QPoint(1, 0))
    QTest.mouseMove(surface, at.toPoint())
    return surface, at.toPoint()


def colour_at(view, *spot):
    surface, at = view.surface_at(*spot)
    return view.grab().toImage().pixelColor(surface.mapTo(view, at.toPoint())).name().upper()


def test_hovering_reads_out_the_value_as_plain_text(shown):
    view = shown(CURVE)
    point(view, 0, 2)
    assert view.read_out == "<b>run</b>\nβ: 2\nF: 0.6 ± 0.05"


def test_a_bar_is_drawn_named_and_clicked(shown, qtbot):
    view = shown(BARS)
    assert (colour_at(view, 0, 0), colour_at(view, 1, 2)) == (BLUE, ORANGE)
    surface, at = point(view, 1, 2)
    assert view.read_out == "b\nSize: 5–6\nCount: 3"
    with qtbot.waitSignal(view.clicked) as clicked:
        QTest.mouseClick(surface, LEFT, pos=at)
    assert clicked.args == [1, 2]


def test_a_heat_map_has_its_first_row_at_the_bottom_and_works_from_the_keys(shown, qtbot):
    view = shown(HEAT)
    assert (colour_at(view, 0, 0), colour_at(view, 1, 2)) == ("#440154", "#FDE725")
    assert view.surface_at(0, 0)[1].y() > view.surface_at(1, 0)[1].y()
    surface, _ = point(view, 0, 0)
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Up, Qt.Key.Key_Right):
        QTest.keyClick(surface, key)
    assert view.read_out == "Accuracy: no value\nα: 0.2\nβ: high"
    with qtbot.waitSignal(view.clicked) as clicked:
        QTest.keyClick(surface, Qt.Key.Key_Return)
    assert clicked.args == [1, 1]


def test_the_marker_is_dragged_in_the_values_of_a_logarithmic_axis(shown, qtbot):
    view = shown(Plot("T", Axis("x", logarithmic=True), Axis("y"), (Points("p", 10**X, X, BLUE),)))
    view.set_marker(1, draggable=True)
    surface, at = view.surface_at(0, 1)
    with qtbot.waitSignal(view.marker_moved) as moved:
        QTest.mouseClick(surface, LEFT, pos=at.toPoint())
    assert moved.args[0] == pytest.approx(10, rel=0.02)


def test_one_view_takes_any_plot_after_any_other(shown):
    view = shown(BARS)
    point(view, 1, 2)
    unknown = Line("", X, X * np.nan, BLUE, marked=True, spread=X * np.nan)
    nothing = Line("none", X[:0], X[:0], BLUE)
    for plot in (HEAT, CURVE, Plot("", Axis(""), Axis("", logarithmic=True), (unknown, nothing))):
        view.show_plot(plot)
        view.grab()
    assert view.read_out == ""
    view.show_plot(BARS)
    QTest.qWait(10)
    assert colour_at(view, 0, 0) == BLUE


def test_it_follows_the_scheme(shown):
    view = shown(HEAT)
    theme().choose("dark")
    try:
        QTest.qWait(10)
        assert colour_at(view, 1, 1) == DARK.paper
    finally:
        theme().choose("light")


def test_ticks_are_round_and_have_no_prefix():
    assert round_steps(0, 0.0062, 4)[1] == ["0.000", "0.002", "0.004", "0.006"]
    assert round_steps(-100, 21_000, 3)[1] == ["0", "10,000", "20,000"]


def test_a_large_grid_is_made_in_turns(qtbot):
    grid = PlotGrid()
    qtbot.addWidget(grid)
    grid.show_plots([BARS] * 9)
    grid.show_plots([CURVE] * 10)
    assert len(grid.views) < 10
    qtbot.waitUntil(lambda: [view.plot for view in grid.views] == [CURVE] * 10)


def test_a_grid_shows_a_common_legend_once(qtbot):
    grid = PlotGrid()
    qtbot.addWidget(grid)
    grid.show_plots([BARS, BARS, BARS])
    assert [entry.name for entry in grid.legend.entries] == ["a", "b"]
    assert not grid.views[0].legend.entries
    grid.show_plots([BARS, CURVE])
    assert not grid.legend.entries
    assert [len(view.legend.entries) for view in grid.views] == [2, 1]
    with qtbot.waitSignal(grid.clicked) as clicked:
        grid.views[1].clicked.emit(0, 2)
    assert clicked.args == [1, 0, 2]


def test_an_axis_title_is_centred_after_it_changes(shown):
    view = shown(CURVE)
    view.show_plot(replace(CURVE, x=Axis("Share of interactions removed")))
    canvas = view.findChild(Canvas)
    (axis,) = (each for each in canvas.scene().items() if getattr(each, "orientation", "") == "bottom")
    assert axis.label.sceneBoundingRect().center().x() == pytest.approx(canvas.area().center().x(), abs=2)
