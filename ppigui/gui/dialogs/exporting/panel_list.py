"""A figure's panels in their order, each with a title that can be edited."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from ppigui.figures.page import panel_letter
from ppigui.gui.widgets.basic import column, icon_button, label, plain_tip, row


class PanelList(QWidget):
    retitled = Signal(int, str)
    reordered = Signal(list)
    """The places of the panels that stay, in their new order."""

    def __init__(self) -> None:
        super().__init__()
        self.table = QTableWidget(0, 1)
        self.table.setWordWrap(False)
        self.table.setShowGrid(False)
        self.table.setTabKeyNavigation(False)
        self.table.setAccessibleName("Panels")
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        self.table.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        self.table.itemChanged.connect(lambda item: self.retitled.emit(item.row(), item.text().strip()))
        self.table.currentCellChanged.connect(self._enable)
        self.renaming = icon_button(
            "edit", "Edit the title", lambda: self.table.editItem(self.table.currentItem())
        )
        self.earlier = icon_button("up", "Move earlier", partial(self._move, -1))
        self.later = icon_button("down", "Move later", partial(self._move, 1))
        self.removing = icon_button("close", "Remove the panel", partial(self._move, None))
        tools = row(
            label("PANELS", "heading"),
            None,
            self.renaming,
            self.earlier,
            self.later,
            self.removing,
            spacing=0,
        )
        self.setLayout(column(tools, self.table, spacing=0))
        self._enable()

    def show_titles(self, titles: Sequence[str]) -> None:
        with QSignalBlocker(self.table):
            self.table.setRowCount(len(titles))
            self.table.setVerticalHeaderLabels([f" {panel_letter(place)} " for place in range(len(titles))])
            for place, title in enumerate(titles):
                if (item := self.table.item(place, 0)) is None:
                    self.table.setItem(place, 0, item := QTableWidgetItem())
                item.setText(title)
                item.setToolTip(plain_tip(title))
            if self.table.currentRow() < 0:
                self.table.setCurrentCell(0, 0)
        self._enable()

    def _move(self, step: int | None) -> None:
        order, place = list(range(self.table.rowCount())), self.table.currentRow()
        order.remove(place)
        if step:
            order.insert(place + step, place)
            self.table.setCurrentCell(place + step, 0)
        titles = [item.text() for each in order if (item := self.table.item(each, 0))]
        self.show_titles(titles)
        self.reordered.emit(order)

    def _enable(self) -> None:
        place = self.table.currentRow()
        self.earlier.setEnabled(place > 0)
        self.later.setEnabled(0 <= place < self.table.rowCount() - 1)
        for each in (self.renaming, self.removing):
            each.setEnabled(place >= 0)
