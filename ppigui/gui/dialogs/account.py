"""The import account of each of a dataset's files."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from ppigui.gui.widgets.basic import button, column, row
from ppigui.project.dataset import Dataset

REREAD = "Change how it was read…"


class AccountDialog(QDialog):
    def __init__(self, parent: QWidget, dataset: Dataset, reread: Callable[[], None] | None) -> None:
        super().__init__(parent)
        self.setWindowTitle("How the files were read")
        self.text = QPlainTextEdit(dataset.account_text, readOnly=True)
        self.buttons = row(None, button("Close", self.accept, primary=True))
        if reread:
            again = button(REREAD, self.accept)
            again.clicked.connect(lambda: reread())
            self.buttons.insertWidget(0, again)
        self.setLayout(column(self.text, self.buttons, margin=12))
        self.resize(760, 480)
