"""What any view says when the run is missing, failed or out of date."""

from functools import partial

from PySide6.QtCore import QTimer

from ppigui.formats.recognise import FileKind
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Action, Notice, Placeholder, column
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import View
from ppigui.methods.registry import method_named

_NOTICED_MS = 400


def explain_missing_run(host: Host, placeholder: Placeholder) -> None:
    """For when `session.catalogue` is None. Follow `status_changed` to keep it current."""
    session, project = host.session, host.session.project
    method = method_named(project.method)
    if session.dataset is None:
        placeholder.lack("No network is open", "", ("Open…", host.opener.ask))
    elif session.running or project.run:
        placeholder.lack("Finding complexes…", "The first run after installing also compiles the method.")
    elif session.run_problem is None:
        placeholder.lack("No complexes yet", "", (f"Run {method.title}", session.run))
    else:
        settle = partial(session.set_parameters, method=project.method)
        remedies: list[Action] = [("Reset the settings", lambda: settle(method.defaults))]
        if session.dataset.annotations is None and method.uses_go(project.parameters):
            without_go = project.parameters.with_values(**method.without_go)
            remedies = [
                ("Use topology only", lambda: settle(without_go)),
                ("Load annotations…", lambda: host.opener.ask(FileKind.ANNOTATIONS)),
            ]
        placeholder.lack(f"{method.title} cannot run", str(session.run_problem), *remedies)


class RunNotice(View):
    """The run's notes, or a warning while the complexes shown are not those of the sliders."""

    def __init__(self, session: Session, *, notes: bool = True) -> None:
        super().__init__(session)
        self._notes = notes
        self.notice = Notice()
        self.setLayout(column(self.notice))
        self.setContentsMargins(5, 0, 10, 0)
        # A quick run should not make the notice flash.
        self._overdue = QTimer(self, singleShot=True, interval=_NOTICED_MS)
        self._overdue.timeout.connect(
            lambda: self.notice.say("Updating. These complexes are from earlier settings.")
        )
        self.follow(session.status_changed)
        session.run_changed.connect(self._overdue.stop)

    def refresh(self) -> None:
        session, catalogue = self.session, self.session.catalogue
        if catalogue is not None and session.running:
            if not self._overdue.isActive():
                self._overdue.start()
            return
        self._overdue.stop()
        if catalogue is None:
            self.notice.clear()
        elif session.up_to_date:
            # An empty gallery gives the notes as its reason.
            self.notice.say(" ".join(catalogue.complexes.notes) if self._notes and len(catalogue) else "")
        else:
            self.notice.say("These complexes are from earlier settings.", ("Run", session.run))
