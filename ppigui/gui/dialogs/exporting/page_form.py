"""The size, resolution, font and background of a figure."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QWidget

from ppigui.figures.page import LIMITS, PRESETS, Page
from ppigui.gui.widgets.basic import Chooser

_BOXES = {
    "width_mm": ("Width", " mm", 1),
    "height_mm": ("Height", " mm", 1),
    "columns": ("Panels across", "", 0),
    "font_size": ("Font size", " pt", 1),
    "dpi": ("Resolution", " dpi", 0),
}
_OWN_SIZE = "A size of your own"


class PageForm(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.page = Page()
        self.preset = Chooser([(name, name) for name in (*PRESETS, _OWN_SIZE)], self.take_preset)
        self.background = Chooser(
            [(False, "White"), (True, "Transparent")], lambda clear: self._set(transparent=clear)
        )
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Size", self.preset)
        self.boxes: dict[str, QDoubleSpinBox] = {}
        for name, (words, unit, decimals) in _BOXES.items():
            box = self.boxes[name] = QDoubleSpinBox(suffix=unit, decimals=decimals)
            low, high = LIMITS[name]
            box.setKeyboardTracking(False)
            # For a field that can be None, one step under its lowest value stands for that.
            optional = getattr(self.page, name) is None
            box.setRange(low - optional, high)
            box.setSpecialValueText("As needed" if optional else "")
            box.valueChanged.connect(partial(self._typed, name))
            form.addRow(words, box)
        form.addRow("Background", self.background)
        self._show()

    def take_preset(self, name: str) -> None:
        if name in PRESETS:
            self.page = replace(PRESETS[name], transparent=self.page.transparent)
            self._set()

    def _typed(self, name: str, value: float) -> None:
        self._set(**{name: None if value < LIMITS[name][0] else value if _BOXES[name][2] else int(value)})

    def _set(self, **changes: Any) -> None:
        self.page = replace(self.page, **changes)
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        size = (self.page.width_mm, self.page.height_mm)
        self.preset.set_value(
            next((name for name, p in PRESETS.items() if (p.width_mm, p.height_mm) == size), _OWN_SIZE)
        )
        for name, box in self.boxes.items():
            with QSignalBlocker(box):
                box.setValue(getattr(self.page, name) or box.minimum())
