"""A tab or page about the run that is shown, which says so while there is none."""

from PySide6.QtWidgets import QLayout, QWidget

from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import Placeholder, column, holder
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.run_state import RunNotice, explain_missing_run
from ppigui.gui.widgets.tab import Tab
from ppigui.project.catalogue import Catalogue


class RunPage(Tab):
    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        self._host = host
        self._working = Job(session.jobs)
        self.follow(session.run_changed)
        session.status_changed.connect(self._follow_status)

    def lay_out(self, head: QLayout, body: QWidget, foot: QLayout | None = None) -> None:
        layout = column(RunNotice(self.session, notes=False), head, spacing=0)
        layout.addWidget(body, 1)
        if foot is not None:
            layout.addLayout(foot)
        self.placeholder = Placeholder(holder(layout))
        self.setLayout(column(self.placeholder))

    def _follow_status(self) -> None:
        if self.session.catalogue is None:
            self.outdate()

    def refresh(self) -> None:
        self._working.cancel()
        if self.session.catalogue is None:
            explain_missing_run(self._host, self.placeholder)
        else:
            self.placeholder.show_content()
            self.show_catalogue(self.session.catalogue)

    def show_catalogue(self, catalogue: Catalogue) -> None:
        raise NotImplementedError
