"""The candidates, their reasons, and how far to trust them. They are worked out only while in view."""

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox

from ppigui.analysis.disease.candidates import MOST_OUTSIDERS
from ppigui.analysis.disease.tables import DiseaseSheet, DiseaseTables
from ppigui.core.progress import Progress
from ppigui.gui.state.jobs import Job, Jobs
from ppigui.gui.widgets.basic import label, plain_tip
from ppigui.gui.widgets.fitted_table import FittedTable
from ppigui.gui.widgets.held import Held

_NONE = DiseaseSheet({}, np.empty(0, np.int64))
_TIPS = {"Score": "Higher with each tie to a disease gene. Hubs and broad pathways count for less."}


class CandidateTable(FittedTable):
    _tables = Held[DiseaseTables | None](None)
    _asked_for = Held[tuple[DiseaseTables | None, bool]]((None, False))

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs, "Disease candidates", ("Reasons", "Complexes"), title_tips=_TIPS)
        self.sheet = _NONE
        self._ranking = Job(jobs, "Ranking candidates")
        self._ranking.cancelled.connect(self._stopped)
        self.outsiders = QCheckBox("Whole network")
        self.outsiders.setToolTip(
            plain_tip(f"Add the best {MOST_OUTSIDERS} proteins outside these complexes.")
        )
        self.outsiders.toggled.connect(self._rank)
        self.recovery, self.reasons = label(wrap=True), label(wrap=True)
        self.recovery.setContentsMargins(10, 0, 10, 0)
        self.tools.insertWidget(2, self.recovery, 100)
        self.tools.insertWidget(3, self.outsiders)
        self.reasons.setContentsMargins(6, 3, 6, 3)
        self.reasons.hide()
        if layout := self.layout():
            layout.addWidget(self.reasons)
        self.view.selectionModel().currentChanged.connect(self._explain)

    def show_tables(self, tables: DiseaseTables | None) -> None:
        self._tables = tables
        # The rows on show stay until the next come, but no longer lead to a complex.
        self.sheet = DiseaseSheet(self.sheet.columns, np.full(len(self.sheet), -1))
        self._ranking.cancel()
        self._rank()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._rank()

    def _rank(self) -> None:
        tables, outsiders = self._tables, self.outsiders.isChecked()
        if self._asked_for == (tables, outsiders):
            return
        if tables is None or not self.isVisible():
            self._asked_for = (None, False)
            self._ranked((_NONE, ""))
            return
        self._asked_for = (tables, outsiders)

        def work(progress: Progress) -> tuple[DiseaseSheet, str]:
            recovery = tables.candidates.recovery(progress)
            return tables.candidate_sheet(outsiders, progress), recovery.in_words(outsiders)

        self._ranking.start(work, self._ranked)

    def _ranked(self, result: tuple[DiseaseSheet, str]) -> None:
        self.sheet = result[0]
        self.set_columns(self.sheet.columns)
        self.recovery.setText(result[1])
        self.reasons.hide()

    def _stopped(self) -> None:
        self._asked_for = (None, False)
        self._ranked((_NONE, "Stopped."))

    def _explain(self) -> None:
        index = self.view.currentIndex()
        if index.isValid():
            self.reasons.setText(
                ": ".join(self.model.text(index.row(), t) for t in ("Candidate", "Reasons")) + "."
            )
        self.reasons.setVisible(index.isValid())
