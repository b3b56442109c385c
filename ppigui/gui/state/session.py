"""The window's state: the current project, its run kept up to date, and the one selection."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ppigui.core.arrays import Ints
from ppigui.core.errors import InputError
from ppigui.core.parameters import Parameters
from ppigui.core.progress import Progress
from ppigui.drawing.labels import place_labels
from ppigui.gui.state.jobs import Failed, Job, JobQueue, Jobs
from ppigui.project.catalogue import Catalogue, catalogue_of
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.project.runs import Run, run_method

_PATIENCE_MS = 120
"""How long a run may go on after a dragged slider has left it behind."""


@dataclass(frozen=True, eq=False)
class Selection:
    complexes: tuple[int, ...] = ()
    """Places in the run's complexes. The first is the one that is drawn large."""
    proteins: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    """Ascending places in the network: the complexes' members, or proteins picked on their own."""


class _Step(QUndoCommand):
    def __init__(self, text: str, redo: Callable[[], object], undo: Callable[[], object]) -> None:
        super().__init__(text)
        self._redo, self._undo = redo, undo

    def redo(self) -> None:
        self._redo()

    def undo(self) -> None:
        self._undo()


class Session(QObject):
    project_changed = Signal()
    """Any change at all. Those below are narrower, and come after it."""
    dataset_changed = Signal()
    """Another dataset is shown, or its cut-off, GO, names or known complexes have changed."""
    run_changed = Signal()
    """`catalogue` is new, or None."""
    kept_changed = Signal()
    selection_changed = Signal()
    status_changed = Signal()
    """`up_to_date`, `running`, `run_problem`, `modified` or `path` may have changed."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = Jobs(self)
        self.undo_stack = QUndoStack(self, undoLimit=100)
        self.project = Project()
        self.catalogue: Catalogue | None = None
        self.selection = Selection()
        self.live = True
        self.run_problem: InputError | None = None
        self.modified = False
        self.path: Path | None = None
        """The project's file."""
        self._projects = self._changes = 0
        self._loading = JobQueue(self.jobs, "Loading")
        self._loading.dropped.connect(self.project_changed)
        self._running = Job(self.jobs, "Finding complexes")
        self._running.running_changed.connect(self.status_changed)
        self._naming = Job(self.jobs)  # Not for Cancel to stop: a run cannot be shown without it.
        self._catch_up = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._catch_up.timeout.connect(self._follow)
        self._running.cancelled.connect(self._catch_up.stop)

    @property
    def dataset(self) -> Dataset | None:
        return self.project.dataset

    @property
    def running(self) -> bool:
        return self._running.running

    @property
    def loading(self) -> bool:
        return self._loading.busy

    @property
    def up_to_date(self) -> bool:
        """Whether the run that is shown is what the sliders ask for. An imported one has no sliders."""
        project, run = self.project, self.project.run
        if run is None or project.dataset is None:
            return False
        return run.method is None or run.answers(project.dataset, project.method, project.parameters)

    def update(self, **changes: Any) -> None:
        """Change fields of the project, such as `style`, `disease` or `notes`."""
        self.change(replace(self.project, **changes))

    def update_dataset(
        self, dataset_id: str, *, by_user: bool = True, paced: bool = False, **changes: Any
    ) -> None:
        """Change fields that need no work, such as `positions`. A dataset that has gone is passed over."""
        if dataset := self.project.dataset_with(dataset_id):
            self.change(self.project.with_dataset(replace(dataset, **changes)), by_user=by_user, paced=paced)

    def change(self, project: Project, *, by_user: bool = True, paced: bool = False) -> None:
        """Make `project` the current one, tell the views, and start whatever work it calls for."""
        before, self.project = self.project, project
        self.modified |= by_user
        self._changes += by_user
        moved = project.active != before.active
        dataset_changed = moved or _differ(before.dataset, project.dataset, "network", "context", "reference")
        run_changed = self.catalogue is not None and (moved or project.run is None)
        if run_changed:
            self.catalogue = None
        if moved or run_changed:
            self.selection = Selection()
        asked_anew = (before.method, before.parameters) != (project.method, project.parameters)
        if asked_anew or dataset_changed:
            self.run_problem = None
            if paced and self.live and self.running:
                if not self._catch_up.isActive():
                    self._catch_up.start()
            else:
                self._follow()
        if dataset_changed or project.run is not before.run:
            self._name()
        for signal, wanted in (
            (self.project_changed, True),
            (self.dataset_changed, dataset_changed),
            (self.run_changed, run_changed),
            (self.kept_changed, project.kept != before.kept),
            (self.selection_changed, moved or run_changed),
            (self.status_changed, True),
        ):
            if wanted:
                signal.emit()

    def start_over(self, project: Project, path: Path | None = None) -> None:
        """Put another project in this one's place, with nothing to undo or to save."""
        self.undo_stack.clear()
        self.change(Project())
        self.path, self.modified = path, False
        self._projects += 1
        self.change(project, by_user=False)

    @property
    def mark(self) -> tuple[int, int]:
        """Which project this is, and how many changes the user has made."""
        return self._projects, self._changes

    def mark_saved(self, mark: tuple[int, int], path: Path) -> None:
        """The project as it was at `mark` is now in the file."""
        if mark[0] == self._projects:
            self.path, self.modified = path, mark != self.mark
            self.status_changed.emit()

    def undoable(self, text: str, redo: Callable[[], object], undo: Callable[[], object]) -> None:
        """Do `redo` now, and offer `undo` in the Edit menu."""
        self.undo_stack.push(_Step(text, redo, undo))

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

    def edit_dataset(
        self,
        edit: Callable[[Dataset, Progress], Dataset],
        failed: Failed | None = None,
        *,
        key: str = "",
        paced: bool = False,
    ) -> None:
        """Change the dataset that is shown, in a worker: `lambda dataset, _: dataset.with_cutoff(0.5)`."""

        def work(project: Project, progress: Progress) -> tuple[str, dict[str, Any]]:
            if (before := project.dataset) is None:
                raise InputError("Open a network first.")
            after = edit(before, progress)
            # Only what the edit changed, since proteins may be dragged while it runs.
            names = [each.name for each in fields(after) if _differ(before, after, each.name)]
            return before.id, {name: getattr(after, name) for name in names}

        self.enqueue(
            work, lambda result: self.update_dataset(result[0], paced=paced, **result[1]), failed, key=key
        )

    def add_dataset(self, dataset: Dataset) -> None:
        """Show a new network beside those already open. Opening one is no work to lose."""
        self.change(self.project.with_dataset(dataset).showing_dataset(dataset.id), by_user=False)

    def set_parameters(
        self, parameters: Parameters, method: str | None = None, *, paced: bool = False
    ) -> None:
        """Move the sliders. While one is dragged (`paced`), a run that is nearly done may finish."""
        project = self.project.with_settings(method or self.project.method, parameters)
        if project.run and project.run.method is None:
            project = replace(project, run=None)
        self.change(project, paced=paced)

    def set_live(self, live: bool) -> None:
        self.live = live
        if live:
            self._follow()

    def run(self) -> None:
        """Run the chosen method on the dataset that is shown."""
        self._catch_up.stop()
        dataset, method, parameters = self.dataset, self.project.method, self.project.parameters
        if dataset is None:
            return

        def work(progress: Progress) -> Catalogue:
            return _prepared(run_method(dataset, method, parameters, progress), dataset, progress)

        self.run_problem = None
        self._running.start(work, self._arrived, self._failed)

    def keep(self, run: Run) -> None:
        if self.project.dataset_with(run.dataset_id):
            self.change(self.project.keeping(run))

    def show_run(self, run: Run) -> None:
        """Return to a run: its network, its cut-off, its sliders and its complexes."""

        def work(project: Project, progress: Progress) -> Catalogue | None:
            dataset = project.dataset_with(run.dataset_id)
            return _prepared(run, dataset, progress) if dataset else None

        def done(catalogue: Catalogue | None) -> None:
            if catalogue is None or (dataset := self.project.dataset_with(run.dataset_id)) is None:
                return
            seen = catalogue.dataset
            dataset = replace(seen, positions=dataset.positions, columns=dataset.columns)
            project = replace(self.project.with_dataset(dataset), active=dataset.id, run=run)
            if run.method and run.parameters:
                project = project.with_settings(run.method, run.parameters)
            self.change(project, by_user=False)
            self._running.cancel()
            self._show(catalogue)

        self.enqueue(work, done, key="show run")

    def select_complexes(self, numbers: Iterable[int]) -> None:
        if self.catalogue is not None:
            self.selection = _selection_of(self.catalogue, tuple(map(int, numbers)))
            self.selection_changed.emit()

    def select_proteins(self, proteins: Ints) -> None:
        self.selection = Selection((), np.unique(proteins).astype(np.int64))
        self.selection_changed.emit()

    def _follow(self) -> None:
        self._catch_up.stop()
        if not self.up_to_date and self.dataset and (self.live or self.project.run is None):
            self.run()
        else:
            self._running.cancel()

    def _name(self) -> None:
        """Catalogue the run that is shown, unless that is done or a new one is on its way."""
        run, dataset, shown = self.project.run, self.dataset, self.catalogue
        if run is None or dataset is None:
            self._naming.cancel()
        elif shown is None or shown.run is not run or _differ(shown.dataset, dataset, "context", "known"):
            self._naming.start(lambda progress: _prepared(run, dataset, progress), self._show)

    def _arrived(self, catalogue: Catalogue) -> None:
        behind = self._catch_up.isActive()
        self._show(catalogue)
        if behind:
            self._follow()

    def _failed(self, problem: InputError) -> None:
        if self._catch_up.isActive():
            self._follow()
            return
        self.run_problem = problem
        self.change(replace(self.project, run=None), by_user=False)

    def _show(self, catalogue: Catalogue) -> None:
        self._naming.cancel()
        before, self.catalogue = self.catalogue, catalogue
        self.project = replace(self.project, run=catalogue.run)
        if self.selection.complexes and before is not None and before.complexes is not catalogue.complexes:
            self.selection = _selection_of(
                catalogue, _successor(before, self.selection.complexes[0], catalogue)
            )
        for signal in (self.project_changed, self.run_changed, self.selection_changed, self.status_changed):
            signal.emit()


def _differ(first: Dataset | None, second: Dataset | None, *names: str) -> bool:
    return any(getattr(first, name, None) is not getattr(second, name, None) for name in names)


def _prepared(run: Run, dataset: Dataset, progress: Progress) -> Catalogue:
    """With all worked out that the GUI thread would otherwise wait for, the drawing kernels included."""
    catalogue = catalogue_of(run, dataset, progress)
    catalogue.table, catalogue.titles  # noqa: B018
    if len(catalogue):
        nodes = catalogue.scene(0).nodes
        place_labels(nodes.positions, nodes.sizes, np.empty(0, int), np.empty((0, 2)), (1, 1))
    return catalogue


def _selection_of(catalogue: Catalogue, numbers: tuple[int, ...]) -> Selection:
    members = catalogue.complexes.members.take(np.array(numbers, np.int64))
    return Selection(numbers, np.unique(members.indices).astype(np.int64))


def _successor(before: Catalogue, number: int, after: Catalogue) -> tuple[int, ...]:
    """The new complex that is most like the selected one, so that the selection survives a slider."""
    members = after.complexes.members
    inside = np.isin(members.indices, before.complexes.members[number])
    likeness = np.bincount(members.owners[inside], minlength=len(members)) ** 2 / members.sizes
    return (int(likeness.argmax()),) if inside.any() else ()
