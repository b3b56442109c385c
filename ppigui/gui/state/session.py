"""The window's state: the project and its history, its run kept up to date, and the one selection."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from ppigui.core.arrays import Ints
from ppigui.core.errors import InputError
from ppigui.core.parameters import Parameters
from ppigui.core.progress import Progress
from ppigui.drawing.style import Style
from ppigui.drawing.typesetting import load_kernels
from ppigui.gui.state.jobs import Failed, Job, JobQueue, Jobs
from ppigui.methods.registry import method_named
from ppigui.project.catalogue import Catalogue, catalogue_of
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project, changed_fields
from ppigui.project.history import Edit, History
from ppigui.project.runs import Run, run_method
from ppigui.project.view import Selection, ViewState

_PATIENCE_MS = 120
"""How long a run may go on after a dragged slider has left it behind."""
_RUN_ON = ("network", "context", "reference", "learned")
_NAMED_BY = ("context", "known", "curation")


class Session(QObject):
    project_changed = Signal()
    """Any change at all. Those below are narrower, and come after it."""
    dataset_changed = Signal()
    """Another dataset is shown, or its network, GO, names or known complexes have changed."""
    run_changed = Signal()
    """`catalogue` is new, or None."""
    kept_changed = Signal()
    selection_changed = Signal()
    status_changed = Signal()
    """`up_to_date`, `running`, `run_problem`, `modified`, `path` or `history` may have changed."""
    emptied = Signal()
    """The project has been closed, and the next is not yet here."""
    started_over = Signal(ViewState)
    """Another project has taken this one's place, and was last seen so."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.history = History(Project())
        self.catalogue: Catalogue | None = None
        self.selection = Selection()
        self.view = ViewState()
        """Views keep their part of it current. The selection joins it when it is saved."""
        self.live = True
        self.run_problem: InputError | None = None
        self.path: Path | None = None
        """The project's file."""
        self.between_projects = False
        """True for the moment in which views are told of an empty project, so that they forget the last."""
        self._announced = self.project
        self._awaited: Ints | None = None
        self._loading = JobQueue(self.jobs, "Loading")
        self._loading.dropped.connect(self.project_changed)
        self._running = Job(self.jobs, "Finding complexes")
        self._running.running_changed.connect(self.status_changed)
        self._naming = Job(self.jobs)  # Not for Cancel to stop: a run cannot be shown without it.
        self._catch_up = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._catch_up.timeout.connect(self._follow)
        self._running.cancelled.connect(self._catch_up.stop)

    @property
    def project(self) -> Project:
        return self.history.present.project

    @property
    def dataset(self) -> Dataset | None:
        return self.project.dataset

    @property
    def style(self) -> Style:
        return self.dataset.style if self.dataset else Style()

    @property
    def running(self) -> bool:
        return self._running.running

    @property
    def loading(self) -> bool:
        return self._loading.busy

    @property
    def up_to_date(self) -> bool:
        return self.project.up_to_date

    @property
    def modified(self) -> bool:
        return self.history.present is not self.history.saved and bool(
            self.path or self.project.datasets or self.history.undo_label
        )

    def commit(self, label: str, edit: Edit, *, held: bool = False) -> None:
        """The one way to change the project. `label` follows "Undo" in the Edit menu.

        Commits with one label make one step for as long as a slider is `held`.
        """
        self.history.commit(label, edit, held=held)
        self._announce(paced=held)

    def update(self, label: str, *, held: bool = False, **changes: Any) -> None:
        """Commit fields of the project, such as `disease` or `notes`."""
        self.commit(label, lambda project: replace(project, **changes), held=held)

    def update_dataset(self, label: str, *, held: bool = False, **changes: Any) -> None:
        """Commit fields of the shown dataset that need no work, such as `style` or `positions`."""
        self.commit(label, lambda project: project.changing(project.active, **changes), held=held)

    def edit_dataset(
        self,
        label: str,
        edit: Callable[[Dataset, Progress], Dataset],
        failed: Failed | None = None,
        *,
        held: bool = False,
        key: str = "",
    ) -> None:
        """Commit what a worker makes of the shown dataset: `lambda dataset, _: dataset.with_cutoff(0.5)`."""

        def work(project: Project, progress: Progress) -> tuple[Dataset, Dataset]:
            if (before := project.dataset) is None:
                raise InputError("Open a network first.")
            return before, edit(before, progress)

        def done(versions: tuple[Dataset, Dataset]) -> None:
            before, now = versions[0], self.project.dataset_with(versions[0].id)
            if now and _differ(before, now, *_RUN_ON, "known"):  # Undone meanwhile.
                if now is self.dataset:
                    self.enqueue(work, done, failed, key=key)
                return
            # Only what the edit changed, since proteins may be dragged while it runs.
            changes = changed_fields(*versions)
            if "revision" in changes:  # A first layout that came meanwhile is of the earlier proteins.
                changes["positions"] = versions[1].positions
            self.commit(label, lambda project: project.changing(before.id, **changes), held=held)

        self.enqueue(work, done, failed, key=key)

    def add_dataset(self, dataset: Dataset) -> None:
        """Show a new network beside those already open."""
        untouched = not (self.project.datasets or self.modified or self.path)
        self.history.commit(f"Open {dataset.name}", lambda project: project.opening(dataset))
        if untouched:  # One network, just as it was read, is no work to lose.
            self.history.saved = self.history.present
        self._announce()

    def set_parameters(self, parameters: Parameters, method: str, *, held: bool = False) -> None:
        """Move the sliders, or choose another method. A late click may mean one that is no longer chosen."""
        title = method_named(method).title

        def edit(project: Project) -> Project:
            imported = project.run and project.run.method is None
            return (replace(project, run=None) if imported else project).with_settings(method, parameters)

        self.commit(
            f"Change {title}" if method == self.project.method else f"Choose {title}", edit, held=held
        )

    def keep(self, run: Run) -> None:
        self.commit(f"Keep {run.name}", lambda project: project.keeping(run))

    def show_run(self, run: Run) -> None:
        """Return to a run: its network, its cut-off, its sliders and its complexes."""

        def work(project: Project, progress: Progress) -> tuple[Dataset, Catalogue] | None:
            dataset = next(filter(run.is_of, project.datasets), None)
            return (dataset, _prepared(run, dataset, progress)) if dataset else None

        def done(found: tuple[Dataset, Catalogue] | None) -> None:
            if found and self.project.has_network_of(run):
                changes = changed_fields(found[0], found[1].dataset)
                self.history.commit(
                    f"Show {run.name}",
                    lambda project: project.changing(run.dataset_id, **changes).showing_run(run),
                )
                self._announce(ready=found[1])

        self.enqueue(work, done, key="show run")

    def show_dataset(self, dataset_id: str) -> None:
        self.fill_in(lambda project: project.showing_dataset(dataset_id))

    def fill_in(self, edit: Edit, *, throughout: bool = False) -> None:
        """For what is nobody's work: there is nothing to undo, and nothing to save."""
        self.history.fill_in(edit, throughout=throughout)
        self._announce()

    def undo(self) -> None:
        self.history.undo()
        self._announce()

    def redo(self) -> None:
        self.history.redo()
        self._announce()

    def start_over(self, project: Project, path: Path | None = None, view: ViewState | None = None) -> None:
        """Put another project in this one's place, with nothing to undo or to save."""
        self.path, view = path, view or ViewState()
        self.history, self.between_projects = History(Project()), True
        self._announce()
        self.emptied.emit()
        self.history, self.between_projects = History(project), False
        self._announce()
        self.view, self.selection = replace(view, selection=Selection()), view.selection
        self.started_over.emit(view)

    def enqueue(
        self,
        work: Callable[[Project, Progress], Any],
        done: Callable[[Any], object],
        failed: Failed | None = None,
        *,
        key: str = "",
    ) -> None:
        """Work that must keep its turn, such as files opened one after another.

        `work` gets the project as it is by then. A waiting task with the same `key` is dropped.
        """
        self._loading.add(lambda progress: work(self.project, progress), done, failed, key=key)

    def set_live(self, live: bool) -> None:
        self.live = live
        if live:
            self._follow()

    def run(self) -> None:
        """Run the chosen method now. With an earlier run in view, that is a step to undo."""
        self._start_run(f"Run {method_named(self.project.method).title}" if self.project.run else "")

    def select_complexes(self, numbers: Iterable[int]) -> None:
        if self.catalogue is not None:
            self.selection = _selection_of(self.catalogue, tuple(map(int, numbers)))
            self.selection_changed.emit()

    def select_in_run(self, numbers: Iterable[int]) -> None:
        """By their places in the method's own result, which curation may have changed."""
        if self.catalogue is not None:
            self.select_complexes(self.catalogue.curated.places_of(numbers))

    def look_out_for(self, proteins: Ints) -> None:
        """Select the complex that is most like these proteins, once the next catalogue arrives."""
        self._awaited = proteins

    def select_proteins(self, proteins: Ints) -> None:
        self.selection = Selection((), np.unique(proteins).astype(np.int64))
        self.selection_changed.emit()

    def _announce(self, *, paced: bool = False, ready: Catalogue | None = None) -> None:
        """Tell the views what differs from the project that they last heard of, and start the work due."""
        before, project, shown = self._announced, self.project, self.catalogue
        self._announced = project
        moved = _differ(before.dataset, project.dataset, "id", "revision")
        dataset_changed = moved or _differ(before.dataset, project.dataset, *_RUN_ON)
        if dataset_changed or (before.method, before.parameters) != (project.method, project.parameters):
            self.run_problem = None
            if not (paced and self.live and self.running):
                self._follow()
            elif not self._catch_up.isActive():
                self._catch_up.start()
        elif before.run and project.run is not before.run and not ready and not self.run_problem:
            self._follow()
        if moved or (project.run is None and shown is not None):
            self.catalogue, self.selection, self._awaited = None, Selection(), None
        if ready is not None:
            self._take(ready)
        self._name()
        for signal, wanted in (
            (self.project_changed, True),
            (self.dataset_changed, dataset_changed),
            (self.run_changed, self.catalogue is not shown),
            (self.kept_changed, project.kept != before.kept),
            (self.selection_changed, moved or self.catalogue is not shown),
            (self.status_changed, True),
        ):
            if wanted:
                signal.emit()

    def _follow(self) -> None:
        self._catch_up.stop()
        if not self.up_to_date and self.dataset and (self.live or self.project.run is None):
            self._start_run()
        else:
            self._running.cancel()

    def _start_run(self, label: str = "") -> None:
        self._catch_up.stop()
        dataset, method, parameters = self.dataset, self.project.method, self.project.parameters
        if dataset is None:
            return

        def work(progress: Progress) -> Catalogue:
            return _prepared(run_method(dataset, method, parameters, progress), dataset, progress)

        def arrived(catalogue: Catalogue) -> None:
            def edit(project: Project) -> Project:
                return replace(project, run=catalogue.run)

            behind = self._catch_up.isActive()
            self.history.commit(label, edit) if label else self.history.fill_in(edit)
            self._announce(ready=catalogue)
            if behind:
                self._follow()

        self.run_problem = None
        self._running.start(work, arrived, self._failed)

    def _failed(self, problem: InputError) -> None:
        if self._catch_up.isActive():
            self._follow()
            return
        self.run_problem = problem
        self.fill_in(lambda project: replace(project, run=None))

    def _name(self) -> None:
        """Catalogue the run that is shown, unless that is done."""
        run, dataset, shown = self.project.run, self.dataset, self.catalogue
        if run is None or dataset is None or _is_of(shown, run, dataset):
            self._naming.cancel()
        else:
            self._naming.start(
                lambda progress: _prepared(run, dataset, progress), lambda ready: self._announce(ready=ready)
            )

    def _take(self, catalogue: Catalogue) -> None:
        """The selection moves to the most alike of the new complexes, and so survives a slider."""
        before, self.catalogue = self.catalogue, catalogue
        proteins, self._awaited, chosen = self._awaited, None, self.selection.complexes
        if proteins is None and chosen and before is not None and before.complexes is not catalogue.complexes:
            proteins = before.complexes.members[chosen[0]]
        if proteins is not None:
            self.selection = _selection_of(catalogue, _most_like(proteins, catalogue))
        elif chosen and max(chosen) >= len(catalogue):
            self.selection = Selection()


def _differ(first: Dataset | None, second: Dataset | None, *names: str) -> bool:
    return any(getattr(first, name, None) != getattr(second, name, None) for name in names)


def _is_of(catalogue: Catalogue | None, run: Run, dataset: Dataset) -> bool:
    return (
        catalogue is not None and catalogue.run is run and not _differ(catalogue.dataset, dataset, *_NAMED_BY)
    )


def _prepared(run: Run, dataset: Dataset, progress: Progress) -> Catalogue:
    """With all worked out that the GUI thread would otherwise wait for, the drawing kernels included."""
    catalogue = catalogue_of(run, dataset, progress)
    catalogue.table, catalogue.titles  # noqa: B018
    if len(catalogue):
        catalogue.scene(0)
        load_kernels()
    return catalogue


def _selection_of(catalogue: Catalogue, numbers: tuple[int, ...]) -> Selection:
    members = catalogue.complexes.members.take(np.array(numbers, np.int64))
    return Selection(numbers, np.unique(members.indices).astype(np.int64))


def _most_like(proteins: Ints, catalogue: Catalogue) -> tuple[int, ...]:
    members = catalogue.complexes.members
    inside = np.isin(members.indices, proteins)
    likeness = np.bincount(members.owners[inside], minlength=len(members)) ** 2 / members.sizes
    return (int(likeness.argmax()),) if inside.any() else ()
