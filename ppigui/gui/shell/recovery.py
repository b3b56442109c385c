"""A copy of unsaved work, which outlives a crash and is offered at the next start."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from uuid import uuid4

import platformdirs
from PySide6.QtCore import QLockFile, QObject, QTimer

from ppigui.core.errors import InputError
from ppigui.core.files import PROJECT_SUFFIX
from ppigui.core.progress import Progress
from ppigui.gui.shell.frame import Frame
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import announce
from ppigui.project.document import Project
from ppigui.project.storage.saving import open_project, save_project

_DELAY_MS = 15_000


def _lock_of(copy: Path) -> QLockFile:
    """Held for as long as the window that writes the copy lives."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock


class Recovery(QObject):
    def __init__(self, frame: Frame, once_safe: Callable[[Callable[[], object]], None]) -> None:
        super().__init__(frame)
        self._frame, self._session, self._once_safe = frame, frame.session, once_safe
        self._folder = Path(platformdirs.user_data_dir("ppigui", appauthor=False)) / "recovery"
        self._take(self._folder / f"{uuid4().hex}{PROJECT_SUFFIX}")
        self._copied: Project | None = None
        self._writing = Job(self._session.jobs)
        self._due = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._due.timeout.connect(self.write_copy)
        self._session.status_changed.connect(self._follow)
        self._offer()

    def write_copy(self) -> None:
        project, copy, lock = self._session.project, self._copy, self._lock

        def work(progress: Progress) -> None:
            with suppress(OSError):  # Saving reports it.
                copy.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.tryLock(0)
            save_project(project, copy, progress)

        def failed(problem: InputError) -> None:
            announce(self._frame, f"No copy for recovery is kept. {problem.cause}")

        self._copied = project
        self._writing.start(work, lambda _: self._follow(), failed)

    def discard(self) -> None:
        self._due.stop()
        self._writing.cancel()
        if self._copied is not None:
            self._copied = None
            self._copy.unlink(missing_ok=True)
            self._lock.unlock()

    def _take(self, copy: Path) -> None:
        self._copy, self._lock = copy, _lock_of(copy)

    def _follow(self) -> None:
        if not self._session.modified:
            self.discard()
        elif self._session.project is not self._copied and not (
            self._due.isActive() or self._writing.running
        ):
            self._due.start()

    def _offer(self) -> None:
        for copy in self._folder.glob(f"*{PROJECT_SUFFIX}"):
            if (lock := _lock_of(copy)).tryLock(0):
                lock.unlock()
                when = datetime.fromtimestamp(copy.stat().st_mtime)
                self._frame.recovery_notice.say(
                    f"ppigui stopped with unsaved work, of which there is a copy from {when:%Y-%m-%d %H:%M}.",
                    ("Recover it", partial(self._recover, copy)),
                    ("Delete it", partial(self._delete, copy)),
                )
                return
        self._frame.recovery_notice.clear()

    def _delete(self, copy: Path) -> None:
        copy.unlink(missing_ok=True)
        self._offer()

    def _recover(self, copy: Path) -> None:
        def show(project: Project) -> None:
            self._session.start_over(project)
            self._session.history.saved = None
            self._session.status_changed.emit()
            # The copy becomes this window's own, so the work is never without one.
            self._take(copy)
            self._lock.tryLock(0)
            self._copied = project
            self._offer()

        self._session.enqueue(
            lambda _, progress: open_project(copy, progress),
            lambda project: self._once_safe(lambda: show(project)),
        )
