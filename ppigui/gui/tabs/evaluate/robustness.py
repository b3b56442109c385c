"""The Robustness page: how well chosen methods recover the known complexes as edges are added and removed."""

from collections.abc import Iterator

from PySide6.QtWidgets import QCheckBox, QSpinBox

from ppigui.analysis.robustness import (
    MOST_REPEATS,
    MOST_STEPS,
    PAPERS_METHODS,
    REPEATS,
    STEPS,
    Robustness,
    TestGraph,
    measure_robustness,
)
from ppigui.core.errors import InputError
from ppigui.core.parameters import Parameters
from ppigui.core.progress import Progress
from ppigui.figures.robustness import robustness_plots
from ppigui.formats.recognise import FileKind
from ppigui.gui.plots.view import PlotGrid
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import (
    Notice,
    Placeholder,
    button,
    column,
    holder,
    ignore_stray_wheel,
    label,
    row,
)
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.gui.widgets.table_button import TableButton
from ppigui.methods.method import Method
from ppigui.methods.registry import method_named, method_names
from ppigui.project.runs import Run, method_for
from ppigui.workflows.evaluation import fitting_caveats

_EXPLANATION = (
    "The known complexes are turned into a graph of cliques, and edges are added and removed at random. "
    "A robust method still finds them. Each method runs as its sliders stand."
)


def _kept_title(run: Run) -> str:
    return f"Kept: {run.name}"


class RobustnessPage(Tab):
    title = "Robustness"

    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        self._load_known = ("Load known complexes…", lambda: host.opener.ask(FileKind.COMPLEXES))
        self._so_far: Robustness | None = None
        self._testing = Job(session.jobs, "Testing robustness")
        self.methods = {name: QCheckBox(method_named(name).title) for name in method_names()}
        for name in PAPERS_METHODS:
            self.methods[name].setChecked(True)
        self.kept = QCheckBox("Kept runs")
        self.kept.setChecked(True)
        self.kept.setToolTip("Also test the settings of each kept run")
        self.repeats = QSpinBox(minimum=1, maximum=MOST_REPEATS, value=REPEATS)
        self.repeats.setAccessibleName("Repeats")
        self.steps = QSpinBox(minimum=1, maximum=MOST_STEPS, value=STEPS)
        self.steps.setAccessibleName("Steps")
        for box in (self.steps, self.repeats):
            ignore_stray_wheel(box)
        self.start = button("Test", self._test_or_stop, primary=True)
        self.table = TableButton(session.jobs, "robustness")
        self.notice, self.footnote = Notice(), label(role="faint", wrap=True)
        self.grid = PlotGrid(4, least=(220, 190))
        self.outcome = Placeholder(self.grid)
        choices = row(*self.methods.values(), self.kept, None, spacing=10)
        actions = row(
            label("Steps"), self.steps, label("Repeats"), self.repeats, self.start, None, self.table
        )
        layout = column(column(choices, actions, self.notice, margin=8), spacing=0)
        layout.addWidget(self.outcome, 1)
        layout.addLayout(row(self.footnote, margin=8))
        self.placeholder = Placeholder(holder(layout))
        self.setLayout(column(self.placeholder))
        self._testing.running_changed.connect(self._keep_result)
        self._testing.running_changed.connect(
            lambda running: self.start.setText("Stop" if running else "Test")
        )
        self.follow(session.project_changed)
        session.dataset_changed.connect(self._forget)

    @property
    def result(self) -> Robustness | None:
        dataset = self.session.dataset
        return self._so_far if self._testing.running or not dataset else dataset.robustness

    def refresh(self) -> None:
        dataset, result = self.session.dataset, self.result
        if dataset and dataset.reference is None:
            self.placeholder.lack(
                "No known complexes", dataset.reference_problem or _EXPLANATION, self._load_known
            )
        else:
            self.placeholder.show_content()
        self.kept.setVisible(any(run.method for run in self.session.project.kept))
        self.table.offer(result.columns if result else None)
        self.footnote.setText(self._footnote(result) if result else "")
        if result is None:
            if self._testing.running:
                self.outcome.lack("Testing…", _EXPLANATION)
            else:
                self.outcome.lack("Not tested yet", _EXPLANATION, ("Run the test", self._test_or_stop))
            return
        self.outcome.show_content()
        self.grid.show_plots(robustness_plots(result))
        if result.refused:
            self.notice.complain(" ".join(result.refused.values()))

    def offers(self) -> list[Offer]:
        result = self.result
        return [Offer("Robustness", lambda _: robustness_plots(result))] if result else []

    def _footnote(self, result: Robustness) -> str:
        project = self.session.project
        names = {method_named(name).title: name for name in self.methods}
        names |= {_kept_title(run): run.method for run in project.kept if run.method}
        tested = [names[title] for title in result.methods if title in names]
        caveats = fitting_caveats(tested, project.dataset) if project.dataset else []
        return " ".join([result.description, "Bands are ± 1 SD of the repeats.", *caveats])

    def _forget(self) -> None:
        self._so_far = None
        self._testing.cancel()
        self.notice.clear()
        self.outdate()

    def _show(self, result: Robustness) -> None:
        self._so_far = result
        self.outdate_within(300)

    def _keep_result(self, running: bool) -> None:
        """Also of a test that was stopped."""
        if not running and (result := self._so_far) and not self.session.jobs.closed:
            self._so_far = None
            self.session.update_dataset("Test robustness", robustness=result)
        self.outdate()

    def _chosen(self) -> dict[str, tuple[Method, Parameters]]:
        project = self.session.project

        def method(name: str) -> Method:
            # The test graph is made of the known complexes, so a model that learned them may not take part.
            return method_for(project.dataset, name, learned=False) if project.dataset else method_named(name)

        ticked = [name for name, box in self.methods.items() if box.isChecked()]
        chosen = {method(name).title: (method(name), project.parameters_of(name)) for name in ticked}
        for run in project.kept if self.kept.isChecked() else ():
            if run.method and run.parameters and (method(run.method), run.parameters) not in chosen.values():
                chosen[_kept_title(run)] = method(run.method), run.parameters
        return chosen

    def _test_or_stop(self) -> None:
        if self._testing.running:
            self._testing.cancel()
            return
        self._forget()
        dataset, methods = self.session.dataset, self._chosen()
        steps, repeats = self.steps.value(), self.repeats.value()
        if not methods:
            self.notice.complain("Tick one method or more.")
            return
        if dataset is None or (reference := dataset.reference) is None:
            return

        def work(progress: Progress) -> Iterator[Robustness]:
            graph = TestGraph.of(reference, dataset.network, dataset.annotations)
            return measure_robustness(graph, methods, steps=steps, repeats=repeats, progress=progress)

        self._testing.stream(work, self._show, failed=self._failed)

    def _failed(self, problem: InputError) -> None:
        self._forget()
        self.notice.complain(problem)
