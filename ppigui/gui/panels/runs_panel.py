"""The kept runs: click to return to one, double-click to rename it."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from ppigui.core.words import counted
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import column, icon_button, label, plain_tip, row
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.tab import View
from ppigui.project.runs import Run

_TALL = 860


class RunsPanel(View):
    _listed = Held[tuple[Run, ...] | None](None)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.list = QListWidget()
        self.list.setAccessibleName("Kept runs")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._return_to)
        self.list.itemActivated.connect(self._return_to)
        self.list.itemChanged.connect(self._renamed)
        delete = QAction(self.list, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
        delete.setShortcuts([QKeySequence(QKeySequence.StandardKey.Delete), QKeySequence("Backspace")])
        delete.triggered.connect(self._remove)
        self.list.addAction(delete)
        self.rename = icon_button("edit", "Rename the run", lambda: self.list.edit(self.list.currentIndex()))
        self.remove = icon_button("delete", "Remove the run", self._remove)
        self._hint = label("Keep a run to compare or return to it.", "faint", wrap=True)
        heading = row(label("KEPT RUNS", "heading"), None, self.rename, self.remove, spacing=0)
        self.setLayout(column(heading, self._hint, self.list, spacing=3))
        self.follow(session.kept_changed, session.run_changed)

    def refresh(self) -> None:
        project = self.session.project
        with QSignalBlocker(self.list):
            if project.kept != self._listed:
                self._listed = project.kept
                self.list.clear()
                for run in project.kept:
                    item = QListWidgetItem(run.name, self.list)
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                    size = counted(len(run.complexes), "complex")
                    item.setToolTip(plain_tip(f"{run.name}\n{size} in {run.network.name}"))
                self.list.ensurePolished()
                rows = min(self.list.count(), 8 if self.window().height() >= _TALL else 4)
                self.list.setFixedHeight(
                    rows * max(self.list.sizeHintForRow(0), 0) + 2 * self.list.frameWidth()
                )
            shown = project.run and project.run.id
            self.list.setCurrentRow(next((n for n, run in enumerate(project.kept) if run.id == shown), -1))
        self._hint.setVisible(not project.kept)
        self.list.setVisible(bool(project.kept))
        for each in (self.rename, self.remove):
            each.setVisible(bool(project.kept))
            each.setEnabled(self.list.currentRow() >= 0)

    def _run_of(self, item: QListWidgetItem) -> Run:
        return (self._listed or ())[self.list.row(item)]

    def _return_to(self, item: QListWidgetItem) -> None:
        self.session.show_run(self._run_of(item))

    def _renamed(self, item: QListWidgetItem) -> None:
        run = self._run_of(item)
        self.session.commit(
            "Rename the run", lambda project: project.renaming(run, item.text().strip() or run.name)
        )

    def _remove(self) -> None:
        if self.list.currentRow() >= 0:
            run = self._run_of(self.list.currentItem())
            self.session.commit(f"Remove {run.name}", lambda project: project.without_run(run))
