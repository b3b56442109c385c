"""The downloads that one click starts. They belong to the window, so every offer of one shows its state."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from ppigui.core.errors import InputError
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.sources.extras import EXTRA_KINDS, Extra, ExtraKind
from ppigui.sources.fetched import fetch_extra
from ppigui.workflows.downloads import organism_of, with_extra


class Fetcher(QObject):
    changed = Signal()
    arrived = Signal(str)
    """The kind of extra that is now on disk."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.problems: dict[Extra, InputError] = {}
        self._session = session
        self._jobs: dict[Extra, Job] = {}
        session.dataset_changed.connect(self.problems.clear)

    @classmethod
    def of(cls, session: Session) -> "Fetcher":
        return session.findChild(cls) or cls(session)

    def extra(self, kind: ExtraKind) -> Extra | None:
        """For the organism of the network that is shown."""
        organism = self._session.dataset and organism_of(self._session.dataset)
        return Extra(kind, organism) if organism else None

    def job(self, extra: Extra) -> Job:
        if extra not in self._jobs:
            self._jobs[extra] = Job(self._session.jobs, f"Getting {extra.title}")
            self._jobs[extra].running_changed.connect(self.changed)
        return self._jobs[extra]

    def fetch(self, extra: Extra) -> None:
        self.problems.pop(extra, None)
        self.job(extra).start(
            partial(fetch_extra, extra), lambda _: self._use(extra), partial(self._fail, extra)
        )

    def _use(self, extra: Extra) -> None:
        """Put the copy on disk to use on the shown network, unless that is now of another organism."""
        if extra.kind != "diseases" and extra == self.extra(extra.kind):
            self._session.edit_dataset(f"Use {extra.title}", partial(with_extra, extra))
        self.arrived.emit(extra.kind)
        self.changed.emit()

    def notice_files(self) -> None:
        """For when files have arrived by another way."""
        for kind in EXTRA_KINDS:
            self.arrived.emit(kind)
        self.changed.emit()

    def _fail(self, extra: Extra, problem: InputError) -> None:
        self.problems[extra] = problem
        self.changed.emit()
