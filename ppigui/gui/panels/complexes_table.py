"""The run's complexes as a table."""

import numpy as np

from ppigui.core.arrays import Column, Ints
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import column
from ppigui.gui.widgets.tab import View
from ppigui.gui.widgets.table_view import TableView
from ppigui.project.catalogue import Catalogue

_MEANINGS = {
    "Complex": "Its place in the run, the most believable first.",
    "Density": "The share of its pairs of proteins that interact.",
    "Separation": "The share of its proteins' interactions that stay inside it.",
    "Match": "Its overlap with the one or two known complexes that name it: shared² / (its size × theirs).",
    "Missing": "Subunits of the known complex that it lacks.",
    "New": "Its proteins that no related known complex has.",
}


def _columns(catalogue: Catalogue) -> dict[str, Column]:
    empty = () if any(catalogue.names) else ("Name", "Named by")
    return {title: cells for title, cells in catalogue.table.items() if title not in empty}


class ComplexesTable(View):
    turn = 2

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._shown: Catalogue | None = None
        self.table = TableView(session.jobs, "Complexes", title_tips=_MEANINGS)
        self.table.chosen.connect(self._picked)
        self.setLayout(column(self.table))
        self.follow(session.run_changed, session.selection_changed)

    def let_go(self) -> None:
        self.refresh()

    def _picked(self, rows: Ints) -> None:
        if self._shown is self.session.catalogue:
            self.session.select_complexes(rows)

    def refresh(self) -> None:
        catalogue = self.session.catalogue
        if catalogue is not self._shown:
            self._shown = catalogue
            self.table.set_columns({} if catalogue is None else _columns(catalogue))
        if catalogue is not None:  # A reopened project has its selection before its complexes.
            self.table.mark(np.array(self.session.selection.complexes, int))
