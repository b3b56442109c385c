"""The Experiment tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSizePolicy

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.drawing.scene import Scene
from ppigui.export.experiment_files import write_findings
from ppigui.figures.page import Panel
from ppigui.gui.state.jobs import Job
from ppigui.gui.tabs.experiment.controls import (
    ConditionControls,
    Controls,
    HitControls,
    PullDownControls,
    compare,
)
from ppigui.gui.tabs.experiment.results import Prepared, Results, chart_title
from ppigui.gui.widgets.basic import Chooser, Placeholder, announce, button, column, holder, label, row
from ppigui.gui.widgets.file_dialogs import ask_where_to_save
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.project.document import Project
from ppigui.workflows.experiments.findings import Findings
from ppigui.workflows.experiments.studies import (
    Study,
    figure_names,
    findings_of,
    other_conditions,
    studies_in,
)

_ROWS_OFFERED = 6


class ExperimentTab(Tab):
    title = "Experiment"

    _asked = Held[tuple[object, ...]](())
    """What the findings that are shown, or on their way, depend on."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.session)
        self._studying = Job(self.session.jobs, "Testing complexes")
        self._studying.cancelled.connect(self._stopped)
        self._active = ""
        self.study = Chooser(chosen=lambda _: self.outdate())
        self.study.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.study.setAccessibleName("Kind of experiment")
        self.controls: dict[Study, Controls] = {
            Study.HITS: HitControls(host),
            Study.PULLDOWN: PullDownControls(host),
            Study.CONDITIONS: ConditionControls(host),
        }
        self.headline, self.warnings = label(role="heading", wrap=True), label(role="faint", wrap=True)
        self.results = Results(self.session)
        self.results.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        workbook = button(
            "Export workbook…", self._export, tip="Values, statistics and methods, for a supplement"
        )
        methods = button("Copy methods", self._copy_methods, tip="A paragraph on what was done")
        top = row(words := column(self.headline, self.warnings, spacing=0), methods, workbook)
        top.setStretchFactor(words, 1)
        self.placeholder = Placeholder(holder(column(top, self.results)))
        choices = row(self.study, holder(column(*self.controls.values())), spacing=10)
        choices.setAlignment(self.study, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout := column(choices, self.placeholder, margin=6))
        layout.setStretchFactor(self.placeholder, 1)
        self.follow(self.session.project_changed, self.session.run_changed)
        self.session.selection_changed.connect(self._follow_selection)

    @property
    def findings(self) -> Findings | None:
        return None if self.placeholder.lacking else self.results.findings

    def applies(self) -> bool:
        return bool(_offered(self.session.project))

    def refresh(self) -> None:
        project, offered = self.session.project, _offered(self.session.project)
        self.study.set_options((each, each.value) for each in offered)
        self.study.setVisible(len(offered) > 1)
        if project.active != self._active:
            self._active = project.active
            self.study.setCurrentIndex(0)
        study, dataset = self.study.value, project.dataset
        ready = study in studies_in(project)
        for kind, controls in self.controls.items():
            controls.setVisible(ready and kind is study)
        if dataset is None or not isinstance(study, Study):
            self._forget()
        elif not ready:
            self._forget()
            self._offer_comparisons(project)
        else:
            self.controls[study].show_choices(dataset)
            self._start(study, project)

    def _forget(self) -> None:
        self._studying.cancel()
        self._asked = ()

    def _stopped(self) -> None:
        self._asked = ()
        self.placeholder.lack("Stopped", "", ("Start again", self.refresh))

    def _offer_comparisons(self, project: Project) -> None:
        shown, other = project.dataset, other_conditions(project)[-1]
        assert shown is not None
        self.placeholder.lack(
            "Compare two conditions",
            "See which complexes are kept, gained, lost or rewired.",
            *(
                (f"From {first.name} to {second.name}", partial(compare, self.session, first, second))
                for first, second in ((other, shown), (shown, other))
            ),
        )

    def _start(self, study: Study, project: Project) -> None:
        """Work under way on the same network is left to finish, so that a dragged slider is followed."""
        catalogue = None if study is Study.PULLDOWN else self.session.catalogue
        inputs = [(each.network, each.context, each.known, each.experiment) for each in project.datasets]
        asked = (study, project.active, catalogue, inputs)
        another = asked[:2] != self._asked[:2]
        if another:
            self.placeholder.lack("Testing complexes…")
        if study is Study.CONDITIONS and catalogue is None and not self.session.run_problem:
            return
        if asked == self._asked or (self._studying.running and asked[:3] == self._asked[:3]):
            return
        self._asked, wanted, room = asked, self.results.chart_name, self.results.chart.room()
        self._studying.start(
            lambda progress: Prepared.of(findings_of(study, project, catalogue, progress), wanted, room),
            self._show,
            self._failed,
            then=self.outdate,
        )

    def _show(self, prepared: Prepared) -> None:
        self.headline.setText(prepared.headline)
        self.warnings.setText(prepared.warnings)
        self.warnings.setVisible(bool(prepared.warnings))
        self.placeholder.show_content()
        self.results.show_findings(prepared)

    def _failed(self, problem: InputError) -> None:
        self.placeholder.lack("Nothing could be tested", str(problem))

    def _follow_selection(self) -> None:
        if self.findings is not None and self._asked[1:2] == (self.session.project.active,):
            self.results.show_row_holding(self.session.selection.proteins)

    def offers(self) -> list[Offer]:
        """They work out their findings anew, since the tab may be hidden and behind the project."""
        project, catalogue, offers = self.session.project, self.session.catalogue, []
        for study in sorted(studies_in(project), key=lambda study: study is not self.study.value):
            assert project.dataset is not None
            find = partial(findings_of, study, project, catalogue)
            names = sorted(
                figure_names(study, project.dataset), key=lambda name: name != self.results.chart_name
            )
            charts = [Offer(chart_title(name), partial(_figure, find, name), wide=True) for name in names]
            paired = study is Study.CONDITIONS
            drawings = [
                Offer(name, partial(_drawings, find, name), wide=paired) for name in self._offered_rows(study)
            ]
            offers += drawings + charts if paired else charts + drawings
        return offers

    def _offered_rows(self, study: Study) -> list[str]:
        if not self.findings or self._asked[:2] != (study, self.session.project.active):
            return []
        names = self.findings.row_names
        return list(dict.fromkeys([names[self.results.row], *names[:_ROWS_OFFERED]]))

    def _export(self) -> None:
        findings = self.findings
        if findings is not None and (
            path := ask_where_to_save(self, "Export workbook", "Supplement", {".xlsx": "Excel workbook"})
        ):
            self.session.jobs.writes.add(
                partial(write_findings, findings, path), lambda _: announce(self, f"Wrote {path.name}")
            )

    def _copy_methods(self) -> None:
        if self.findings is not None:
            QGuiApplication.clipboard().setText(self.findings.paragraph)
            announce(self, "The methods paragraph is on the clipboard")


def _offered(project: Project) -> list[Study]:
    studies = studies_in(project)
    return studies + [Study.CONDITIONS] * bool(Study.CONDITIONS not in studies and other_conditions(project))


def _figure(find: Callable[[Progress], Findings], name: str, progress: Progress) -> list[Panel]:
    return find(progress).figure(name)


def _drawings(find: Callable[[Progress], Findings], name: str, progress: Progress) -> list[Scene]:
    findings = find(progress)
    if name not in findings.row_names:
        raise InputError(f"The experiment no longer shows {name}.")
    return findings.drawings(findings.row_names.index(name))
