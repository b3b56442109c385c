"""All that a run has to say of itself, with the proteins that it could not place."""

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from ppigui.export.run_summary import headline, summary_lines
from ppigui.gui.widgets.basic import button, column, row
from ppigui.project.catalogue import Catalogue


class RunDetailsDialog(QDialog):
    def __init__(self, parent: QWidget, catalogue: Catalogue) -> None:
        super().__init__(parent)
        self.setWindowTitle("Details of the result")
        run = catalogue.run
        lines = summary_lines(run.complexes, catalogue.dataset.labels)
        text = "\n\n".join([f"{run.name}: {headline(run.complexes)}.", *lines])
        self.text = QPlainTextEdit(text, readOnly=True)
        self.setLayout(column(self.text, row(None, button("Close", self.accept, primary=True)), margin=12))
        self.resize(640, 360)
