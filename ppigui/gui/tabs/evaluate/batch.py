"""A button that makes several runs, and keeps each as it arrives."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QPushButton

from ppigui.core.errors import InputError
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.selecting import keep_once
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Notice, plain_tip
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.project.runs import Run
from ppigui.workflows.comparison import run_each


class BatchButton(QPushButton):
    def __init__(
        self,
        session: Session,
        text: str,
        tip: str,
        wanted: Callable[[Project], Sequence[tuple[Dataset, str]]],
        notice: Notice,
    ) -> None:
        super().__init__(text, autoDefault=False)
        self.setToolTip(plain_tip(tip))
        self._session, self._wanted, self._notice = session, wanted, notice
        self._job = Job(session.jobs, "Comparing")
        self._job.running_changed.connect(lambda running: self.setText("Stop" if running else text))
        self.clicked.connect(lambda: self._job.cancel() if self._job.running else self.start())

    def start(self) -> None:
        project = self._session.project
        self._notice.clear()

        def arrived(outcome: Run | InputError) -> None:
            if isinstance(outcome, Run):
                keep_once(self._session, outcome)
            else:
                self._notice.complain(f"{self._notice.text}\n{outcome}".strip())

        self._job.stream(
            lambda progress: run_each(project, self._wanted(project), progress),
            arrived,
            failed=self._notice.complain,
        )
