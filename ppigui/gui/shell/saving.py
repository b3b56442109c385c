"""Saving and opening projects, and the questions before work would be lost."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QInputDialog, QMessageBox

from ppigui.core.files import PROJECT_SUFFIX, Stamp, stamp_of
from ppigui.core.progress import Progress
from ppigui.formats.recognise import FileKind
from ppigui.gui.shell.frame import Frame
from ppigui.gui.shell.recovery import Recovery
from ppigui.gui.widgets.basic import announce, ask
from ppigui.gui.widgets.file_dialogs import ask_where_to_save
from ppigui.project.document import Project
from ppigui.project.storage.saving import open_with_view, save_project
from ppigui.project.view import ViewState

Keys, Answer = QKeySequence.StandardKey, QMessageBox.StandardButton
Then = Callable[[], object]


class Saver(QObject):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame)
        self._frame, self._session = frame, frame.session
        self._stamp: Stamp | None = None
        """Of the project's file, when this window last read or wrote it."""
        self.recovery = Recovery(frame, self.once_safe)

    def save(self, then: Then | None = None) -> None:
        if self._session.path:
            self._write(self._session.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        session = self._session
        name = session.path.name if session.path else session.dataset.name if session.dataset else "Project"
        name = name.removesuffix(PROJECT_SUFFIX)
        if path := ask_where_to_save(self._frame, "Save project", name, {PROJECT_SUFFIX: "ppigui project"}):
            self._write(path, then, regardless=True)

    def open(self, path: Path, *, asked: bool = False) -> None:
        """It is read first, so that a bad file costs neither a question nor what is open."""
        present = self._session.history.present

        def show(stamp: Stamp | None, project: Project, view: ViewState) -> None:
            if stamp != stamp_of(path):  # The answer was to save, and to this very file.
                self.open(path, asked=True)
                return
            self._stamp = stamp
            self._session.start_over(project, path, view)
            self._frame.opener.remember(path)

        def read(found: tuple[Stamp | None, Project, ViewState]) -> None:
            if asked and self._session.history.present is present:
                show(*found)
            else:
                self.once_safe(lambda: show(*found))

        def work(_: Project, progress: Progress) -> tuple[Stamp | None, Project, ViewState]:
            stamp, (project, view) = stamp_of(path), open_with_view(path, progress)
            for dataset in project.datasets:
                dataset.labels  # noqa: B018  Or the first view would make them, on the GUI thread.
            return stamp, project, view

        self._session.enqueue(work, read)

    def new(self) -> None:
        self.once_safe(lambda: self._session.start_over(Project()))

    def once_safe(self, proceed: Then) -> None:
        """Go on at once, or after saving, or not at all, as the user says."""
        answer = self._ask_to_save()
        if answer == Answer.Save:
            self.save(lambda: self.once_safe(proceed))
        elif answer == Answer.Discard:
            proceed()

    def may_close(self) -> bool:
        answer = self._ask_to_save()
        if answer == Answer.Save:
            self.save(self._frame.close)
        elif answer == Answer.Discard:
            self.recovery.discard()
        return answer == Answer.Discard

    def edit_notes(self) -> None:
        words = "These are saved with the project, and open its report."
        text, accepted = QInputDialog.getMultiLineText(
            self._frame, "Notes", words, self._session.project.notes
        )
        if accepted:
            self._session.update("Edit the notes", notes=text)

    def _ask_to_save(self) -> int:
        if not self._session.modified:
            return Answer.Discard
        return ask(
            self._frame,
            "Save the changes to this project?",
            "Runs, settings and positions that are not saved will be lost.",
            {Answer.Save: "Save", Answer.Discard: "Discard"},
        )

    def _write(self, path: Path, then: Then | None, *, regardless: bool = False) -> None:
        session = self._session
        history, step, project = session.history, session.history.present, session.project
        named = session.catalogue is not None and session.catalogue.run is project.run
        view = replace(session.view, selection=session.selection) if named else session.view

        def work(progress: Progress) -> Stamp | None:
            if not regardless and stamp_of(path) not in (self._stamp, None):
                return None
            save_project(project, path, progress, view)
            return stamp_of(path)

        def done(stamp: Stamp | None) -> None:
            if session.history is not history:
                return
            if stamp is None:
                self._settle_conflict(path, then)
                return
            self._stamp, session.path, history.saved = stamp, path, step
            session.status_changed.emit()
            self._frame.opener.remember(path)
            announce(self._frame, f"Saved {path.name}")
            if then:
                then()

        session.jobs.writes.add(work, done)

    def _settle_conflict(self, path: Path, then: Then | None) -> None:
        self._session.jobs.writes.failures += 1  # So that a window that waits to close stays open.
        answer = ask(
            self._frame,
            f"{path.name} has changed on disk since it was opened here.",
            "Another window or program has saved it. Replacing it loses those changes.",
            {Answer.Save: "Save as another file…", Answer.Yes: "Replace it"},
        )
        if answer == Answer.Save:
            self.save_as(then)
        elif answer == Answer.Yes:
            self._write(path, then, regardless=True)


def install(frame: Frame) -> None:
    saver, session, menus = Saver(frame), frame.session, frame.menus

    def has_work() -> bool:
        return session.dataset is not None or session.modified

    frame.opener.handlers[FileKind.PROJECT] = saver.open
    frame.may_close.append(saver.may_close)
    menus.add("save", "&New project", saver.new, Keys.New, when=has_work)
    frame.add_tool(menus.add("save", "&Save", saver.save, Keys.Save, icon_name="save", when=has_work))
    menus.add("save", "Save &as…", saver.save_as, "Ctrl+Shift+S", when=has_work)
    menus.add("find", "Project &notes…", saver.edit_notes, when=has_work)
