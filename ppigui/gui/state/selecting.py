"""Selecting complexes of a run that need not be the one that is shown."""

from collections.abc import Sequence

from ppigui.gui.state.session import Session
from ppigui.project.runs import Run
from ppigui.workflows.comparison import same_result


def keep_once(session: Session, run: Run) -> None:
    """Keep a run, unless an equal one is kept already."""
    if not any(same_result(run, each) for each in session.project.kept):
        session.keep(run)


def is_shown(session: Session, run: Run) -> bool:
    return session.catalogue is not None and same_result(session.catalogue.run, run)


def switch_to(session: Session, run: Run, numbers: Sequence[int] = ()) -> None:
    """Show the run, with those complexes selected. The run that it replaces is kept, and so not lost."""

    def select(_: object = None) -> None:
        if is_shown(session, run):
            session.select_in_run(numbers)

    if is_shown(session, run):
        select()
        return
    if session.project.run:
        keep_once(session, session.project.run)
    session.show_run(run)
    session.enqueue(lambda project, progress: None, select)
