"""A sweep's plots as they fill in. A click on a point or a cell moves the sliders there."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ppigui.analysis.sweep_presets import DESCRIPTIVE, measure_groups
from ppigui.analysis.sweeps import MEANINGS, Cell, Sweep, Yardstick
from ppigui.analysis.virtual_edges import VirtualEdges, virtual_edge_columns
from ppigui.core.parameters import Number, Parameters
from ppigui.core.progress import Progress
from ppigui.figures.bars import Named
from ppigui.figures.plot import Plot
from ppigui.figures.sweeps import Kept, sweep_plots, virtual_edges_plot
from ppigui.gui.plots.view import PlotGrid
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Chooser, button, column, label, row
from ppigui.gui.widgets.tab import View
from ppigui.gui.widgets.table_button import TableButton
from ppigui.project.tuning import Tuning
from ppigui.workflows.comparison import coloured_runs


class SweepResults(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.sweep: Sweep | None = None
        self.tuning: Tuning | None = None
        self._method, self._parameters = "", Parameters()
        self._kept: Kept = ()
        self._measuring = Job(session.jobs)
        self.group = Chooser(chosen=lambda _: self.outdate())
        self.group.setAccessibleName("Measures")
        self.take_best = button("Take the best", self._take_best, tip="Move the sliders to the highest score")
        self.summary, self.footnote = label(wrap=True), label(role="faint", wrap=True)
        self.table = TableButton(session.jobs, "sweep")
        self.grid = PlotGrid(2, least=(300, 190), clickable=True)
        self.grid.clicked.connect(self._pick)
        above = row(self.group, self.take_best, margin=8)
        above.addWidget(self.summary, 1)
        above.addWidget(self.table)
        layout = column(above, spacing=0)
        layout.addWidget(self.grid, 1)
        layout.addLayout(row(self.footnote, margin=8))
        self.setLayout(layout)
        self.follow(session.project_changed)
        session.kept_changed.connect(self._measure_kept)

    def begin(self, tuning: Tuning | None, group: str = "") -> None:
        """Show a plan, which `add` fills in, or a finished result."""
        dataset = self.session.dataset
        self.tuning, self.sweep, self._kept = tuning, None, ()
        self._method, self._parameters = (tuning.method, tuning.parameters) if tuning else ("", Parameters())
        if tuning and dataset:
            self.sweep = tuning.sweep(Yardstick(dataset.network, dataset.annotations, dataset.reference))
        if self.sweep:
            self.group.set_options((name, name) for name in measure_groups(self.sweep.yardstick))
            self.group.set_value(group)
        self._measure_kept()
        self.outdate()

    def add(self, result: Sweep | VirtualEdges) -> None:
        self.tuning = self.tuning and self.tuning.adding(result)
        self.sweep = result if isinstance(result, Sweep) else None
        self.outdate_within(120)

    @property
    def virtual(self) -> list[VirtualEdges]:
        return list(self.tuning.virtual) if self.tuning else []

    @property
    def _measures(self) -> tuple[str, ...]:
        assert self.sweep
        return measure_groups(self.sweep.yardstick)[str(self.group.value)]

    def plots(self) -> list[Plot]:
        if self.sweep:
            return sweep_plots(self.sweep, self._measures, self._kept)
        return [virtual_edges_plot(self.virtual, self._parameters.values()["beta"])] if self._method else []

    def refresh(self) -> None:
        sweep, virtual = self.sweep, self.virtual
        self.grid.show_plots(self.plots())
        self.group.setVisible(self.group.count() > 1 and sweep is not None)
        self.take_best.setVisible(sweep is not None and self.group.value != DESCRIPTIVE)
        if sweep is None:
            self.table.offer((lambda: virtual_edge_columns(virtual)) if virtual else None)
            self.summary.setText("Click a point to set the bridgeness type and τ.")
            self.footnote.setText(
                "The weak-ties paper gives τ on this scale. The slider has the similarity's own units."
            )
        else:
            self.table.offer(sweep.columns if sweep.measured else None)
            self.take_best.setEnabled(self._best() is not None)
            self.summary.setText(self._summary(sweep))
            self.footnote.setText(sweep.description)
        self._mark_sliders()

    def _best(self) -> Cell | None:
        return self.sweep.best(self._measures[0]) if self.sweep and self.group.value != DESCRIPTIVE else None

    def _summary(self, sweep: Sweep) -> str:
        if (best := self._best()) is None:
            return "Click a plot to move the sliders there."
        meaning, value = MEANINGS[self._measures[0]], sweep.measured[best][self._measures[0]]
        place = " and ".join(
            f"{each.spec.label.partition(',')[0]} {each.captions[at]}"
            for each, at in zip(sweep.varied, best, strict=True)
        )
        return f"{meaning.label} is highest, {meaning.text(value)}, at {place}. Or click a plot."

    def _mark_sliders(self) -> None:
        """Outline the result that the sliders stand at or, between two points, draw a line."""
        sliders, spot, marker = (
            self.session.project.parameters_of(self._method or self.session.project.method),
            None,
            None,
        )
        if sweep := self.sweep:
            now = [getattr(sliders, each.name) for each in sweep.varied]
            if all(value in each.values for value, each in zip(now, sweep.varied, strict=True)):
                x, y = (*(each.values.index(v) for v, each in zip(now, sweep.varied, strict=True)), 0)[:2]
                spot = y, x
            if len(now) == 1 and isinstance(sweep.varied[0].spec, Number):
                marker = now[0]
        else:
            spots = (
                (line, place) for line, each in enumerate(self.virtual) for place in range(len(each.taus))
            )
            spot = next((each for each in spots if self._virtual_at(*each) == sliders), None)
        for view in self.grid.views:
            view.set_chosen(spot)
            view.set_marker(marker)

    def _virtual_at(self, line: int, place: int) -> Parameters:
        curve, spec = self.virtual[line], self._parameters.specs()["tau"]
        assert isinstance(spec, Number)
        tau = np.clip(curve.taus[place].round(spec.decimals), spec.low, spec.high)
        return self._parameters.with_values(bridgeness=curve.kind, tau=tau)

    def _pick(self, plot: int, line: int, place: int) -> None:
        sweep = self.sweep
        chosen = (
            sweep.parameters_at((place, line)[: len(sweep.varied)])
            if sweep
            else self._virtual_at(line, place)
        )
        self.session.set_parameters(chosen, self._method)

    def _take_best(self) -> None:
        if self.sweep and (best := self._best()):
            self.session.set_parameters(self.sweep.parameters_at(best), self._method)

    def _measure_kept(self) -> None:
        project = self.session.project
        if self.sweep is None:
            self._measuring.cancel()
            return
        kept, yardstick = coloured_runs(replace(project, run=None)), self.sweep.yardstick

        def work(progress: Progress) -> list[Named[Mapping[str, float]]]:
            return [
                Named(run.name, colour, yardstick.measure(run.complexes.members, progress))
                for _, colour, run in kept
                if run.dataset_id == project.active
            ]

        self._measuring.start(work, self._show_kept)

    def _show_kept(self, kept: Kept) -> None:
        self._kept = kept
        self.outdate()
