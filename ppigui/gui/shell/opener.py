"""Opening files: find out what each is, and hand it to the feature that takes that kind."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.formats.complexes.options import AS_GUESSED, ComplexOptions
from ppigui.formats.recognise import FileKind, recognise
from ppigui.gui.dialogs.importing.complexes import ask_or_complain
from ppigui.gui.dialogs.importing.importer import Importer
from ppigui.gui.widgets.file_dialogs import ask_what_to_open, settings
from ppigui.gui.widgets.host import Host
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.workflows.loading import is_example, known_at

_FIRST = (FileKind.PROJECT, FileKind.NETWORK, FileKind.MAPPING, FileKind.ONTOLOGY, FileKind.ANNOTATIONS)
"""Files that are dropped together are opened in this order, and the rest after them."""
_RECENT_KEPT = 10
Recognised = tuple[Path, tuple[FileKind, ...]]


class Opener(QObject):
    recent_changed = Signal()
    recognised = Signal(object, object)

    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self._host, self._session = host, host.session
        self.importer = Importer(host)
        self.handlers: dict[FileKind, Callable[[Path], object]] = {
            FileKind.NETWORK: self.importer.open,
            FileKind.COMPLEXES: self.open_known,
            FileKind.MAPPING: partial(self._open_knowledge, "mapping"),
            FileKind.ONTOLOGY: partial(self._open_knowledge, "ontology"),
            FileKind.ANNOTATIONS: partial(self._open_knowledge, "annotations"),
        }
        """Features add the other kinds."""

    def ask(self, kind: FileKind | None = None) -> None:
        """Show the file dialog. With a `kind`, the file is read as that."""
        if kind is None:
            self.open(ask_what_to_open(self._host.widget, "Open", several=True))
        else:
            for path in ask_what_to_open(self._host.widget, f"Open: {kind}"):
                self.open_as(kind, path)

    def open(self, paths: Sequence[Path]) -> None:
        if paths:
            self._host.notice.clear()
            self._continue_with(paths)

    def open_as(self, kind: FileKind, path: Path) -> None:
        self._host.notice.clear()
        self.handlers[kind](path)

    def recent(self) -> list[Path]:
        stored = settings().value("recent", [], list)
        return [Path(name) for name in stored] if isinstance(stored, list) else []

    def remember(self, path: Path) -> None:
        if not is_example(path):
            paths = dict.fromkeys([path.absolute(), *self.recent()])
            settings().setValue("recent", [str(each) for each in paths][:_RECENT_KEPT])
            self.recent_changed.emit()

    def _continue_with(self, paths: Sequence[Path], problems: Sequence[InputError] = ()) -> None:
        """One file at a time, so that each is recognised beside the network that came before it."""
        if paths:
            self._session.enqueue(partial(_recognised, paths), partial(self._hand_over, problems))
        elif problems:
            self._host.notice.complain("\n".join(map(str, problems)))

    def _hand_over(
        self, earlier: Sequence[InputError], outcome: tuple[list[Recognised], list[InputError]]
    ) -> None:
        files, problems = outcome[0], [*earlier, *outcome[1]]
        if not files:
            self._continue_with([], problems)
            return
        (path, kinds), *others = files
        carry_on = partial(self._continue_with, [path for path, _ in others], problems)

        def open_as(kind: FileKind) -> None:
            self.handlers[kind](path)
            self.recognised.emit(kind, path)
            self._session.enqueue(lambda *_: None, lambda _: self.importer.after_previews(carry_on))

        def answered(answer: Callable[[], object]) -> None:
            self._host.notice.clear()
            answer()

        if len(kinds) == 1:
            open_as(kinds[0])
            return
        answers = {str(kind): partial(open_as, kind) for kind in kinds}
        answers |= {"Skip it": carry_on} if others or problems else {}
        choices = [(words, partial(answered, answer)) for words, answer in answers.items()]
        self._host.notice.say(f"{path.name}: what is it?", *choices)

    def open_known(self, path: Path, options: ComplexOptions = AS_GUESSED) -> None:
        self._session.edit_dataset(
            f"Load {path.name}",
            lambda dataset, progress: dataset.with_known(known_at(path, dataset, progress, options)),
            partial(ask_or_complain, self._host, self._host.notice, path, partial(self.open_known, path)),
        )

    def _open_knowledge(self, flag: str, path: Path) -> None:
        def edit(dataset: Dataset, progress: Progress) -> Dataset:
            return dataset.with_knowledge(dataset.knowledge.with_file(flag, path, progress), progress)

        self._session.edit_dataset(f"Load {path.name}", edit)


def _recognised(
    paths: Sequence[Path], project: Project, progress: Progress
) -> tuple[list[Recognised], list[InputError]]:
    files, problems = [], []
    network = project.dataset.loaded if project.dataset else None
    for path in paths:
        try:
            kinds = (FileKind.NETWORK,) if is_example(path) else recognise(path, network, progress=progress)
            files.append((path, kinds))
        except InputError as problem:
            problems.append(problem)

    def turn(file: Recognised) -> float:
        """Questions come last, unless the answer may be the network that the others need."""
        kinds = file[1]
        if len(kinds) == 1:
            return (*_FIRST, kinds[0]).index(kinds[0])
        return (
            _FIRST.index(FileKind.NETWORK) + 0.5
            if not network and FileKind.NETWORK in kinds
            else len(_FIRST) + 1
        )

    return sorted(files, key=turn), problems
