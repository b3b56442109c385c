"""Saving and opening projects, and the question before unsaved work would be lost."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QInputDialog, QMessageBox

from ppigui.core.files import PROJECT_SUFFIX
from ppigui.formats.recognise import FileKind
from ppigui.gui.shell.recovery import Recovery
from ppigui.gui.widgets.basic import announce
from ppigui.gui.widgets.file_dialogs import ask_where_to_save
from ppigui.project.document import Project
from ppigui.project.storage.saving import open_project, save_project

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window

Keys, Answer = QKeySequence.StandardKey, QMessageBox.StandardButton
Then = Callable[[], object]


class Saver(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.recovery = Recovery(window, self.once_safe)

    def save(self, then: Then | None = None) -> None:
        if self._session.path:
            self._write(self._session.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        session = self._session
        name = session.path.stem if session.path else session.dataset.name if session.dataset else "Project"
        if path := ask_where_to_save(self._window, "Save project", name, {PROJECT_SUFFIX: "ppigui project"}):
            self._write(path, then)

    def open(self, path: Path) -> None:
        """It is read first, so that a bad file costs neither a question nor what is open."""

        def show(project: Project) -> None:
            self._session.start_over(project, path)
            self._window.opener.remember(path)

        self._session.enqueue(
            lambda _, progress: open_project(path, progress),
            lambda project: self.once_safe(lambda: show(project)),
        )

    def new(self) -> None:
        self.once_safe(lambda: self._session.start_over(Project()))

    def once_safe(self, proceed: Then) -> None:
        """Go on at once, or after saving, or not at all, as the user says."""
        answer = self._ask() if self._session.modified else Answer.Discard
        if answer == Answer.Save:
            self.save(proceed)
        elif answer == Answer.Discard:
            proceed()

    def may_close(self) -> bool:
        answer = self._ask() if self._session.modified else Answer.Discard
        if answer == Answer.Save:
            self.save(self._window.close)
        elif answer == Answer.Discard:
            self.recovery.discard()
        return answer == Answer.Discard

    def edit_notes(self) -> None:
        words = "These are saved with the project, and open its report."
        text, accepted = QInputDialog.getMultiLineText(
            self._window, "Notes", words, self._session.project.notes
        )
        if accepted and text != self._session.project.notes:
            self._session.update(notes=text)

    def _ask(self) -> int:
        box = QMessageBox(
            QMessageBox.Icon.Question, "ppigui", "Save the changes to this project?", parent=self._window
        )
        box.setInformativeText("Runs, settings and positions that are not saved will be lost.")
        box.setStandardButtons(Answer.Save | Answer.Discard | Answer.Cancel)
        box.setDefaultButton(Answer.Save)
        answer = box.exec()
        box.deleteLater()
        return answer

    def _write(self, path: Path, then: Then | None) -> None:
        session = self._session
        project, mark = session.project, session.mark

        def done(_: None) -> None:
            session.mark_saved(mark, path)
            self._window.opener.remember(path)
            announce(self._window, f"Saved {path.name}")
            if then:
                then()

        session.jobs.writes.add(lambda progress: save_project(project, path, progress), done)


def install(window: "Window") -> None:
    saver, session, menus = Saver(window), window.session, window.menus

    def has_work() -> bool:
        return session.dataset is not None or session.modified

    window.opener.handlers[FileKind.PROJECT] = saver.open
    window.may_close.append(saver.may_close)
    menus.add("save", "&New project", saver.new, Keys.New, when=has_work)
    window.add_tool(
        menus.add("save", "&Save", saver.save, Keys.Save, icon_name="content-save-outline", when=has_work)
    )
    menus.add("save", "Save &as…", saver.save_as, "Ctrl+Shift+S", when=has_work)
    menus.add("find", "Project &notes…", saver.edit_notes, when=has_work)
