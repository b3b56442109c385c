"""One score's curves with a marker to drag, beside the network as it is at the marker."""

from dataclasses import replace

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QWidget

from ppigui.analysis.percolation import SCORES, STEPS, Percolation
from ppigui.core.arrays import Floats
from ppigui.core.progress import Progress
from ppigui.drawing.breakup_scene import breakup_scene
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.scene import Scene
from ppigui.figures.page import Fitted
from ppigui.figures.percolation import ORDERS, percolation_plots
from ppigui.figures.plot import Plot
from ppigui.gui.plots.view import PlotView
from ppigui.gui.state.jobs import Jobs
from ppigui.gui.tabs.percolation.picture import Picture, SceneMaker
from ppigui.gui.widgets.basic import Chooser, column, label, row
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.tab import Offer


class FallingApart(QWidget):
    _result = Held[Percolation | None](None)
    _drawn = Held[tuple[NetworkData, Floats] | None](None)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._plots: tuple[Plot, ...] = ()
        self.step = STEPS // 2
        self._pruned = 0.0
        self.score = Chooser(chosen=lambda _: self._show_curves())
        self.order = Chooser(enumerate(ORDERS), lambda _: self._show_marker())
        self.caption = label(role="faint", wrap=True)
        self.views = (PlotView(), PlotView())
        self.picture = Picture(jobs)
        for view in self.views:
            view.marker_moved.connect(self._move_marker)
        curves = column(row(label("Rank interactions by"), self.score, None, margin=8), spacing=0)
        for view in self.views:
            curves.addWidget(view, 1)
        above = column(row(label("Draw the network with"), self.order, None), self.caption, margin=8)
        layout = row(spacing=0)
        layout.addLayout(curves, 4)
        layout.addLayout(column(above, self.picture, spacing=0), 5)
        self.setLayout(layout)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)

    def show_result(self, result: Percolation) -> None:
        self._result, self._drawn = result, None
        self.picture.say("Laying out the network…")
        self.score.set_options((key, SCORES[key].title) for key in result.scores)
        self._pruned = 0.0
        self._show_curves()

    def show_cut(self, pruned: float) -> None:
        """Go to where a run's pruning, of this share of the interactions, has left the network."""
        if pruned == self._pruned:
            return
        self._pruned = pruned
        if pruned:
            self.step = round(pruned * STEPS)
            self.score.set_value("strength")
            self.order.set_value(0)
        self._show_curves()

    def show_network(self, data: NetworkData, positions: Floats) -> None:
        self._drawn = data, positions
        self._show_marker()

    def offers(self) -> list[Offer]:
        giant, susceptibility = self._plots
        offers = [Offer("Giant component and susceptibility", lambda _: [giant, susceptibility])]
        if make := self._scene_maker():
            offers.append(Offer("The network falling apart", lambda _: [giant, Fitted(make)]))
        return offers

    def _show_curves(self) -> None:
        if self._result:
            giant, susceptibility = self._plots = percolation_plots(
                self._result, str(self.score.value), self._pruned
            )
            self.views[0].show_plot(giant)
            self.views[1].show_plot(replace(susceptibility, title=""), legend=False)
            self._show_marker()

    def _move_marker(self, fraction: float) -> None:
        self.step = round(fraction * STEPS)
        self._show_marker()

    def _show_marker(self) -> None:
        if self._result is None:
            return
        curve = self._result.three_orders(str(self.score.value))[self.order.currentIndex()]
        for view in self.views:
            view.set_marker(self.step / STEPS, draggable=True)
        self.caption.setText(
            f"{self.step / STEPS:.1%} removed: {curve.giant[self.step]:.0%} of the proteins hold together. "
            + (f"Pruning removes the weakest {self._pruned:.1%} by tie strength. " if self._pruned else "")
            + "Drag the marker along a curve."
        )
        if make := self._scene_maker():
            self.picture.show_scene(make)

    def _scene_maker(self) -> SceneMaker | None:
        if self._result is None or self._drawn is None:
            return None
        (data, positions), order = self._drawn, self.order.currentIndex()
        remaining = self._result.remaining(self._result.three_orders(str(self.score.value))[order], self.step)
        title = f"{self.step / STEPS:.1%} removed, {ORDERS[order].lower()}"

        def make(size: tuple[float, float], progress: Progress) -> Scene:
            return replace(breakup_scene(data, positions, remaining, size, progress), title=title)

        return make
