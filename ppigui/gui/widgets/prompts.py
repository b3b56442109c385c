"""Ask the user for one value."""

from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QInputDialog, QWidget

from ppigui.drawing.palette import CATEGORIES


def ask_for_caption(parent: QWidget, text: str = "") -> str | None:
    """None if the user cancels."""
    hint = "Leave it empty to remove it." if text else "Drag it to move it, and double-click to change it."
    typed, accepted = QInputDialog.getText(parent, "Text", hint, text=text)
    return typed.strip() if accepted else None


def ask_for_colour(parent: QWidget, colour: str) -> str | None:
    """ "#RRGGBB", with the colours that colour-blind readers can tell apart at hand."""
    for place, each in enumerate(CATEGORIES):
        QColorDialog.setCustomColor(place, QColor(each))
    chosen = QColorDialog.getColor(QColor(colour), parent, "Colour")
    return chosen.name().upper() if chosen.isValid() else None


def swatch(colour: str | None) -> QIcon:
    pixels = QPixmap(16, 16)
    pixels.fill(QColor(colour or "transparent"))
    return QIcon(pixels) if colour else QIcon()
