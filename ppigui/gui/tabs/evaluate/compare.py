"""Every run's measures, as a table and as bars."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QColor

from ppigui.analysis.scoring import MEASURES
from ppigui.core.arrays import Ints
from ppigui.core.complexes import Complexes
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.figures.bars import MEASURE_GROUPS, Named, scores_plot, traits_plot
from ppigui.figures.plot import Plot
from ppigui.formats.complexes.options import AS_GUESSED, ComplexOptions
from ppigui.formats.recognise import FileKind
from ppigui.gui.dialogs.importing.complexes import ask_or_complain
from ppigui.gui.plots.view import PlotGrid
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.selecting import is_shown, switch_to
from ppigui.gui.tabs.evaluate.batch import BatchButton
from ppigui.gui.widgets.basic import Chooser, Notice, button, column, label
from ppigui.gui.widgets.file_dialogs import ask_what_to_open
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.gui.widgets.table_view import TableView
from ppigui.project.document import Project
from ppigui.project.runs import Run, import_run
from ppigui.workflows.comparison import (
    SHARES,
    RunScores,
    all_methods,
    coloured_runs,
    run_scores_table,
    scores_of_run,
)
from ppigui.workflows.evaluation import caveats

_OWN = "Density, cover and GO"
_TIPS = {meaning.label: meaning.explanation for meaning in MEASURES.values()} | dict(
    zip(
        SHARES,
        (
            "The complexes' mean density.",
            "The share of the network's proteins that are in a complex.",
            "The share of complexes with a significant GO term.",
            "The same share for random sets of the same sizes.",
        ),
        strict=True,
    )
)
_RANKED = {meaning.label for meaning in MEASURES.values() if not meaning.is_count}
_BEST = QColor(0, 158, 115, 55)
_MOST_ROWS = 9


class MethodsPage(Tab):
    title = "Compare"

    _runs = Held[list[Named[Run]]]([])
    _run_scores = Held[list[RunScores]]([])
    _chosen = Held[Complexes | None](None)

    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        self._host, self._measuring = host, Job(session.jobs, "Measuring the runs")
        self.notice, self.footnote = Notice(closable=True), label(role="faint", wrap=True)
        tip = "Run every method as its sliders stand, and keep the runs."
        self.run_all = BatchButton(session, "Run all methods", tip, all_methods, self.notice)
        self.run_all.setProperty("primary", True)
        self.import_button = button(
            "Import a result…", self.import_results, tip="Another program's complexes"
        )
        self.adopt = button("Show this run", self._adopt, tip="Take its complexes and settings to every tab")
        self.load_known = button("Load known complexes…", lambda: host.opener.ask(FileKind.COMPLEXES))
        self.table = TableView(session.jobs, "comparison", tint=self._tint, title_tips=_TIPS)
        self.table.filter.hide()
        self.table.chosen.connect(self._choose)
        self.table.activated.connect(lambda _: self._adopt())
        self.chart = Chooser(chosen=lambda _: self._draw())
        self.chart.setAccessibleName("Measures to draw")
        for place, each in enumerate(
            (self.run_all, self.import_button, self.load_known, self.adopt, self.chart)
        ):
            self.table.tools.insertWidget(place, each)
        self.grid = PlotGrid(1, least=(260, 170), clickable=True)
        self.grid.clicked.connect(lambda plot, series, place: self._choose(np.array([series])))
        layout = column(self.notice, self.table, column(self.footnote, margin=6), spacing=0)
        layout.addWidget(self.grid, 1)
        self.setLayout(layout)
        self.follow(session.run_changed, session.kept_changed, session.dataset_changed)

    def let_go(self) -> None:
        self.table.set_columns({})

    def refresh(self) -> None:
        project = self.session.project
        runs = coloured_runs(project)
        self._measuring.start(partial(_run_scores, project, runs), partial(self._show, runs))

    def offers(self) -> list[Offer]:
        project = self.session.project
        runs = coloured_runs(project)

        def panels(group: str, progress: Progress) -> list[Plot]:
            return [_chart(group, runs, _run_scores(project, runs, progress))]

        scored = any(each.reference for each in project.datasets)
        groups = sorted(_groups(scored) if runs else (), key=lambda group: group != self.chart.value)
        return [Offer(group, partial(panels, group)) for group in groups]

    def import_results(self) -> None:
        self.notice.clear()
        for path in ask_what_to_open(self, "Import another program's complexes", several=True):
            self.import_result(path)

    def import_result(self, path: Path, options: ComplexOptions = AS_GUESSED) -> None:
        failed = partial(ask_or_complain, self._host, self.notice, path, partial(self.import_result, path))
        self.session.enqueue(partial(_imported, path, options), self._keep_imported, failed)

    def _keep_imported(self, run: Run) -> None:
        if self.session.project.dataset_with(run.dataset_id):
            self.session.keep(run)
        if run.complexes.notes:
            self.notice.say(" ".join([self.notice.text, f"{run.name}:", *run.complexes.notes]).strip())

    def _show(self, runs: list[Named[Run]], run_scores: list[RunScores]) -> None:
        self._runs, self._run_scores = runs, run_scores
        references = [each.reference for each in run_scores if each.reference]
        self.chart.set_options((group, group) for group in _groups(bool(references)))
        self.load_known.setVisible(all(each.demonstration for each in references))
        self.footnote.setText(self._footnote())
        self._draw()

    def _footnote(self) -> str:
        pairs = zip(self._runs, self._run_scores, strict=True)
        warnings = dict.fromkeys(
            sentence for run, each in pairs for sentence in caveats(run.value, each.dataset)
        )
        tests = {each.reference.description for each in self._run_scores if each.reference}
        if len(tests) == 1:
            opening = tests.pop() + (" The best of each measure is tinted." if self._ranked else "")
        elif tests:
            opening = "The runs have different known complexes, so their scores are not of one test."
        else:
            opening = "Without known complexes, no run can be called the best."
        return " ".join([opening, *warnings])

    @property
    def _ranked(self) -> bool:
        """Whether the runs took one fair test."""
        tests = {each.reference and each.reference.description for each in self._run_scores}
        fair = all(each.reference and not each.reference.demonstration for each in self._run_scores)
        learned = any(run.value.is_learned for run in self._runs)
        return fair and not learned and len(tests) == 1 and len(self._run_scores) > 1

    def _tint(self, place: int, title: str) -> QColor | None:
        if title in _RANKED and self._ranked:
            values = np.asarray(self.table.columns[title])
            return _BEST if values[place] == values.max() > 0 else None
        return None

    def _draw(self) -> None:
        runs, group = self._runs, str(self.chart.value)
        self.grid.show_plots([_chart(group, runs, self._run_scores)])
        self.table.set_columns(run_scores_table(runs, self._run_scores, MEASURE_GROUPS.get(group, SHARES)))
        self.table.fit_columns()
        self.table.fit_height(_MOST_ROWS)
        self._choose(np.flatnonzero([run.value.complexes is self._chosen for run in runs]))

    def _choose(self, places: Ints) -> None:
        run = self._runs[places[0]].value if len(places) else None
        self._chosen = run and run.complexes
        self.table.mark(places)
        self.adopt.setEnabled(run is not None and not is_shown(self.session, run))

    def _adopt(self) -> None:
        for _, _, run in self._runs:
            if run.complexes is self._chosen:
                switch_to(self.session, run)


def _groups(scored: bool) -> list[str]:
    return [*(MEASURE_GROUPS if scored else ()), _OWN]


def _run_scores(project: Project, runs: Sequence[Named[Run]], progress: Progress) -> list[RunScores]:
    return [scores_of_run(run.value, project, progress) for run in runs]


def _chart(group: str, runs: Sequence[Named[Run]], run_scores: Sequence[RunScores]) -> Plot:
    shown = [Named(run.name, run.colour, each.figures) for run, each in zip(runs, run_scores, strict=True)]
    if group == _OWN:
        return traits_plot(shown, [key for key in SHARES if any(key in each.figures for each in run_scores)])
    demonstration = any(each.reference and each.reference.demonstration for each in run_scores)
    return scores_plot(shown, MEASURE_GROUPS[group], demonstration=demonstration)


def _imported(path: Path, options: ComplexOptions, project: Project, progress: Progress) -> Run:
    if project.dataset is None:
        raise InputError("Open the network that it was found in first.", path)
    return import_run(project.dataset, path, progress, options)
