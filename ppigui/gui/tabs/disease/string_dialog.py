"""Says what would be sent to STRING, before anything is."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from ppigui.core.organisms import ORGANISMS, Organism
from ppigui.core.words import counted
from ppigui.gui.widgets.basic import Chooser, button, column, label, row
from ppigui.sources.string_api import CALLER, MOST_PROTEINS
from ppigui.workflows.string_question import Question


class StringDialog(QDialog):
    def __init__(self, parent: QWidget, question: Question, organism: Organism | None, host: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Get evidence from STRING")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        words = (
            f"This sends the {counted(len(question.names), 'name')} below, the members of "
            f"{counted(question.complexes, 'complex')}, to {host}, with the organism and the word "
            f"“{CALLER}”. "
            "The disease, the interactions and the grouping into complexes are not sent."
        )
        if question.left_out:
            words += (
                f"\n\nSTRING takes {MOST_PROTEINS:,} proteins at once, which leaves out "
                f"{counted(question.left_out, 'complex')}. Filter the list of complexes to ask about others, "
                "or load one of STRING's bulk files."
            )
        self.summary = label(words, wrap=True)
        self.names = QPlainTextEdit(", ".join(question.names), readOnly=True, tabChangesFocus=True)
        self.names.setAccessibleName("Names to send")
        self.send = button("Send", self.accept, primary=True)
        self.send.setEnabled(organism is not None)
        self.organism = Chooser(
            ((each, each.title) for each in ORGANISMS.values()), lambda _: self.send.setEnabled(True)
        )
        self.organism.setPlaceholderText("Choose…")
        self.organism.setCurrentIndex(list(ORGANISMS).index(organism.taxon) if organism else -1)
        ending = row(label("Organism"), self.organism, None, button("Cancel", self.reject), self.send)
        self.setLayout(column(self.summary, self.names, ending, margin=14, spacing=10))
        self.resize(520, 300)
