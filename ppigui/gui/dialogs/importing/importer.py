"""Opening a network: at once where the file leaves no doubt, and otherwise through the preview."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.formats.identifiers.protein_names import ISOFORMS
from ppigui.formats.networks.options import NoRoles
from ppigui.formats.networks.reading import AS_GUESSED, ChoiceNeeded, NetworkFile, NetworkOptions, examine
from ppigui.gui.dialogs.importing.choices import NetworkChoices
from ppigui.gui.dialogs.importing.preview import PreviewDialog, PreviewResult
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import Action
from ppigui.gui.widgets.host import Host
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.workflows.loading import is_example, open_dataset, with_best_known


class Importer(QObject):
    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self._host, self._session = host, host.session
        self._previewing = Job(host.session.jobs)
        self._waiting: list[tuple[Path, Dataset | None]] = []
        """Files to preview, each with the dataset that it replaces. The first is on screen."""
        self._afterwards: list[Callable[[], object]] = []
        self._paths: dict[str, Path] = {}
        """By the dataset's id."""

    def open(self, path: Path) -> None:
        def work(_: Project, progress: Progress) -> Dataset | None:
            with suppress(ChoiceNeeded):
                if is_example(path) or not examine(path, progress=progress).ambiguous:
                    return _read(path, None, AS_GUESSED, progress)
            return None

        def done(dataset: Dataset | None) -> None:
            if dataset is None:
                self._preview(path, None)
            else:
                self._show(path, None, dataset)

        def failed(problem: InputError) -> None:
            if isinstance(problem, NoRoles):
                self._host.notice.complain(
                    problem.question, ("Choose the columns…", partial(self._preview, path, None))
                )
            else:
                self._host.notice.complain(problem)

        self._session.enqueue(work, done, failed)

    def after_previews(self, carry_on: Callable[[], object]) -> None:
        if self._waiting:
            self._afterwards.append(carry_on)
        else:
            carry_on()

    def can_reread(self) -> bool:
        return self._session.dataset is not None and self._session.dataset.id in self._paths

    def reread(self) -> None:
        if (dataset := self._session.dataset) and self.can_reread():
            self._preview(self._paths[dataset.id], dataset)

    def _preview(self, path: Path, earlier: Dataset | None) -> None:
        self._host.notice.clear()
        self._waiting.append((path, earlier))
        if len(self._waiting) == 1:
            self._next_preview()

    def _next_preview(self) -> None:
        if not self._waiting:
            while self._afterwards:
                self._afterwards.pop(0)()
            return
        path, earlier = self._waiting[0]
        options = earlier.origin.options if earlier else AS_GUESSED
        work = partial(_previewed, path, earlier)
        dialog = PreviewDialog(self._host.widget, self._previewing, path, NetworkChoices(options), work)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def finished(accepted: int) -> None:
            if accepted and dialog.value:
                self._show(path, earlier, dialog.value, warn=False)
            del self._waiting[0]
            self._next_preview()

        dialog.finished.connect(finished)
        dialog.open()

    def _show(self, path: Path, earlier: Dataset | None, dataset: Dataset, *, warn: bool = True) -> None:
        if not is_example(path):
            self._paths[dataset.id] = path.absolute()
        if earlier and not self._holds_work(earlier.id, dataset):
            self._session.commit(
                f"Read {path.name} again",
                lambda project: project.opening(dataset).without_dataset(earlier.id),
            )
        else:
            self._session.add_dataset(dataset)
        self._host.opener.remember(path)
        if warn and dataset.account.warnings:
            actions: list[Action] = [("Details", self._host.show_account)]
            if any(entry.reason == ISOFORMS for entry in dataset.account.entries):
                actions.insert(0, ("Fold isoforms", partial(self._fold_isoforms, path, dataset.id)))
            if not all(each.kept for each in dataset.account.edge_types):
                actions.insert(0, ("Choose edge types…", partial(self._preview, path, dataset)))
            self._host.notice.say("\n".join(dataset.account.warnings), *actions)

    def _holds_work(self, dataset_id: str, successor: Dataset) -> bool:
        """Whether an earlier reading must stay open beside the new one."""
        project = self._session.project
        if (earlier := project.dataset_with(dataset_id)) is None:
            return False
        return bool(
            earlier.columns
            or earlier.origin.steps
            or any(run.dataset_id == dataset_id for run in project.kept)
            # Drags and layouts are steps to undo, and the first layout is none.
            or (earlier.positions is not None and self._session.modified)
            or (earlier.known and not earlier.known.demonstration and successor.known is not earlier.known)
        )

    def _fold_isoforms(self, path: Path, dataset_id: str) -> None:
        self._host.notice.clear()
        if earlier := self._session.project.dataset_with(dataset_id):
            read = partial(_read, path, earlier, replace(earlier.origin.options, fold_isoforms=True))
            self._session.enqueue(lambda _, progress: read(progress), partial(self._show, path, earlier))


def _previewed(
    path: Path, earlier: Dataset | None, options: NetworkOptions, progress: Progress
) -> Iterator[NetworkFile | PreviewResult]:
    yield (file := examine(path, options, progress=progress))
    dataset = _read(path, earlier, file.first_reading, progress)
    yield PreviewResult(dataset.size_text, dataset.account, dataset, file.roles.query if file.roles else "")


def _read(path: Path, earlier: Dataset | None, options: NetworkOptions, progress: Progress) -> Dataset:
    """A file that is read again keeps the GO, names, known complexes and cut-off that the user gave it."""
    if earlier is None:
        return with_best_known(open_dataset(path, progress, options))
    dataset = open_dataset(path, progress, options, earlier.knowledge)
    dataset = replace(dataset, style=earlier.style)
    old, new = earlier.network, dataset.network
    is_same_scale = (old.weight_title, old.lower_is_better) == (new.weight_title, new.lower_is_better)
    if is_same_scale and new.weights is not None and options.cutoff == earlier.origin.options.cutoff:
        dataset = dataset.with_cutoff(old.cutoff)
    with suppress(InputError):
        dataset = dataset.with_known(earlier.known)
    return with_best_known(dataset)
