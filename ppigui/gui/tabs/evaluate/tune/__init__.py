"""The Tune page: sweep one parameter or two, and take the setting that does best."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QGridLayout

from ppigui.analysis.sweep_presets import PRESETS, VIRTUAL_EDGES, Preset
from ppigui.analysis.sweeps import Sweep, Yardstick
from ppigui.analysis.virtual_edges import VirtualEdges, count_virtual_edges
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.evaluate.tune.range_row import RangeRow
from ppigui.gui.tabs.evaluate.tune.results import SweepResults
from ppigui.gui.widgets.basic import Notice, Placeholder, button, column, label, row
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.methods.method import LEARNED
from ppigui.project.runs import method_for
from ppigui.project.tuning import Tuning
from ppigui.workflows.evaluation import LEARNED_SCORES

VIRTUAL_EDGES_METHOD = "weak-ties"


class TunePage(Tab):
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
        self.results = SweepResults(session)
        self.outcome = Placeholder(self.results)
        layout = column(column(grid, papers, self.notice, margin=8), spacing=0)
        layout.addWidget(self.outcome, 1)
        self.setLayout(layout)
        self._sweeping.running_changed.connect(
            lambda running: self.start.setText("Stop" if running else "Sweep")
        )
        self._sweeping.running_changed.connect(self._keep_result)
        self.follow(session.project_changed)
        session.dataset_changed.connect(self._forget)

    def refresh(self) -> None:
        for each in self.ranges:
            each.offer(self.session.project.parameters)
        if not self._sweeping.running:
            self._show_kept_result()

    def offers(self) -> list[Offer]:
        if not self._sweeping.running:
            self._show_kept_result()
        plots = self.results.plots()
        return [Offer("Sweep", lambda _: plots)] if plots else []

    def _show_kept_result(self) -> None:
        tuning = self.session.dataset.tuning if self.session.dataset else None
        if tuning is not self.results.tuning:
            self.results.begin(tuning)
        if tuning:
            self.outcome.show_content()
        else:
            self.outcome.lack(
                "No sweep yet",
                "A sweep runs the chosen method over a range of one parameter (curves) or two (a heat map). "
                "The other parameters stay where their sliders are.",
                ("Run the sweep", self._sweep),
            )

    def _keep_result(self, running: bool) -> None:
        """Also of a sweep that was stopped."""
        tuning = self.results.tuning
        if not running and tuning and (tuning.measured or tuning.virtual) and not self.session.jobs.closed:
            self.session.update_dataset("Sweep", tuning=tuning)
        self.outdate()

    def _forget(self) -> None:
        """Results belong to the network, GO and known complexes that they were made with."""
        self.results.begin(None)
        self._sweeping.cancel()
        self.notice.clear()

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
            sweep = Sweep(method_for(dataset, project.method), project.parameters, varied, yardstick)
        except InputError as problem:
            self.notice.complain(problem)
            return
        self.results.begin(
            Tuning(project.method, project.parameters, {each.name: each.values for each in varied}), group
        )
        self._stream(sweep.run)
        if LEARNED in sweep.method.model:
            self.notice.say(LEARNED_SCORES)

    def _sweep_preset(self, preset: Preset) -> None:
        self._choose_method(preset.method)
        self.ranges[1].choose("")
        for each, span in zip(self.ranges, preset.ranges, strict=False):
            each.choose(*span)
        self._sweep(preset.group)

    def _count_virtual_edges(self) -> None:
        self._choose_method(VIRTUAL_EDGES_METHOD)
        parameters, dataset = self.session.project.parameters, self.session.dataset
        assert dataset
        self.results.begin(Tuning(VIRTUAL_EDGES_METHOD, parameters))
        values = parameters.values()
        self._stream(partial(count_virtual_edges, dataset.network, values["beta"], prune=values["prune"]))

    def _choose_method(self, method: str) -> None:
        if method != self.session.project.method:
            self.session.set_parameters(self.session.project.parameters_of(method), method)
        self.refresh()

    def _stream(self, work: Callable[[Progress], Iterable[Sweep | VirtualEdges]]) -> None:
        self.notice.clear()
        self.outcome.show_content()
        self._sweeping.stream(work, self.results.add, failed=self._failed)

    def _failed(self, problem: InputError) -> None:
        self._forget()
        self.notice.complain(problem)
