"""The Tune tab: sweep one parameter or two, and take the setting that does best."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QGridLayout

from ppigui.analysis.sweep_presets import PRESETS, VIRTUAL_EDGES, Preset
from ppigui.analysis.sweeps import Sweep, Yardstick
from ppigui.analysis.virtual_edges import VirtualEdges, count_virtual_edges
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.evaluate.tune.range_row import RangeRow
from ppigui.gui.tabs.evaluate.tune.results import Results
from ppigui.gui.widgets.basic import Notice, Placeholder, button, column, label, row
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.methods.registry import method_named

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window


def install(window: "Window") -> None:
    window.add_tab(TuneTab(window.session))


class TuneTab(Tab):
    title = "Tune"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sweeping = Job(session.jobs, "Sweeping")
        grid = QGridLayout()
        self.ranges = RangeRow(grid, "Vary"), RangeRow(grid, "and", optional=True)
        self.start = button("Sweep", self._sweep_or_stop, primary=True)
        grid.addWidget(self.start, 0, grid.columnCount())
        grid.setColumnStretch(grid.columnCount(), 1)
        self.presets = {
            VIRTUAL_EDGES: button("Virtual edges against τ", self._count_virtual_edges),
            **{name: button(each.title, partial(self._sweep_preset, each)) for name, each in PRESETS.items()},
        }
        papers = row(label("The papers' plots", "faint"), *self.presets.values(), None)
        self.notice = Notice(closable=True)
        self.results = Results(session)
        self.outcome = Placeholder(self.results)
        layout = column(column(grid, papers, self.notice, margin=8), spacing=0)
        layout.addWidget(self.outcome, 1)
        self.setLayout(layout)
        self._sweeping.running_changed.connect(
            lambda running: self.start.setText("Stop" if running else "Sweep")
        )
        self._forget()
        self.follow(session.project_changed)
        session.dataset_changed.connect(self._forget)

    def refresh(self) -> None:
        for each in self.ranges:
            each.offer(self.session.project.parameters)

    def offers(self) -> list[Offer]:
        plots = self.results.plots()
        return [Offer("Sweep", lambda _: plots)] if plots else []

    def _forget(self) -> None:
        """Results belong to the network, GO and known complexes that they were made with."""
        self._sweeping.cancel()
        self.results.clear()
        self.notice.clear()
        self.outcome.lack(
            "No sweep yet",
            "A sweep runs the chosen method over a range of one parameter (curves) or two (a heat map). "
            "The other parameters stay where their sliders are.",
            ("Run the sweep", self._sweep),
        )

    def _sweep_or_stop(self) -> None:
        if self._sweeping.running:
            self._sweeping.cancel()
        else:
            self._sweep()

    def _sweep(self, group: str = "") -> None:
        project, dataset = self.session.project, self.session.dataset
        assert dataset
        yardstick = Yardstick(dataset.network, dataset.annotations, dataset.reference)
        try:
            varied = tuple(each for row in self.ranges for each in row.varied())
            sweep = Sweep(method_named(project.method), project.parameters, varied, yardstick)
        except InputError as problem:
            self.notice.complain(problem)
            return
        self.results.begin(project.method, project.parameters, sweep, group)
        self._stream(sweep.run)

    def _sweep_preset(self, preset: Preset) -> None:
        self._choose_method(preset.method)
        self.ranges[1].choose("")
        for each, span in zip(self.ranges, preset.ranges, strict=False):
            each.choose(*span)
        self._sweep(preset.group)

    def _count_virtual_edges(self) -> None:
        self._choose_method("weak-ties")
        parameters, dataset = self.session.project.parameters, self.session.dataset
        assert dataset
        self.results.begin("weak-ties", parameters, None)
        self._stream(partial(count_virtual_edges, dataset.network, parameters.values()["beta"]))

    def _choose_method(self, method: str) -> None:
        if method != self.session.project.method:
            self.session.set_parameters(self.session.project.parameters_of(method), method)
        self.refresh()

    def _stream(self, work: Callable[[Progress], Iterable[Sweep | VirtualEdges]]) -> None:
        self.notice.clear()
        self.outcome.show_content()
        self._sweeping.stream(work, self.results.add, self.results.outdate, self._failed)

    def _failed(self, problem: InputError) -> None:
        self._forget()
        self.notice.complain(problem)
