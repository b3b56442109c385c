"""Asking for typed or pasted names, and reading them."""

import re

from PySide6.QtWidgets import QInputDialog, QPlainTextEdit, QWidget

from ppigui.core.arrays import Ints
from ppigui.core.protein_index import ProteinIndex


def ask_for_text(
    parent: QWidget, title: str, prompt: str, text: str = "", *, one_line: bool = False
) -> str | None:
    """None if the user cancels."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput, not one_line)
    dialog.setTextValue(text)
    for box in dialog.findChildren(QPlainTextEdit):
        box.setTabChangesFocus(True)
    accepted, text = dialog.exec(), dialog.textValue()
    dialog.deleteLater()
    return text.strip() if accepted else None


def lines_of_names(text: str, index: ProteinIndex) -> list[list[str]]:
    """A cell with spaces is one name if a protein has it, and otherwise several."""
    lines = [[cell.strip(" \"'") for cell in re.split(r"[\t,;]", line)] for line in text.splitlines()]
    spaced = [cell for line in lines for cell in line if " " in cell]
    whole = {cell for cell, protein in zip(spaced, index.find(spaced), strict=True) if protein >= 0}
    names = (
        [word for cell in line for word in ([cell] if cell in whole else cell.split())] for line in lines
    )
    return list(filter(None, names))


def look_up(text: str, index: ProteinIndex) -> tuple[list[str], Ints]:
    """The distinct names, and the protein of each or -1."""
    names = list(dict.fromkeys(name for line in lines_of_names(text, index) for name in line))
    return names, index.find(names)
