"""The size, resolution, font and background of a figure."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFormLayout, QWidget

from ppigui.figures.page import LIMITS, PRESETS, Page
from ppigui.gui.widgets.basic import Chooser

_BOXES = {
    "width_mm": ("Width", " mm", 1),
    "height_mm": ("Height", " mm", 1),
    "columns": ("Columns", "", 0),
    "font_size": ("Font size", " pt", 1),
    "dpi": ("Resolution", " dpi", 0),
}
_OWN_SIZE = "A size of your own"


class PageForm(QWidget):
    changed = Signal(Page)

    def __init__(self) -> None:
        super().__init__()
        self.page = Page()
        self.preset = Chooser([(name, name) for name in (*PRESETS, _OWN_SIZE)], self.take_preset)
        self.background = Chooser(
            [(False, "White"), (True, "Transparent")], lambda clear: self._set(transparent=clear)
        )
        self.font_name = Chooser([(self.page.font,) * 2], lambda name: self._set(font=name))
        self.font_name.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.inferred = QCheckBox("Show inferred interactions")
        self.inferred.clicked.connect(lambda shown: self._set(inferred=shown))
        form = QFormLayout(self)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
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
        form.insertRow(4, "Font", self.font_name)
        form.addRow("Background", self.background)
        form.addRow(self.inferred)
        self.preset.setMinimumWidth(self.preset.sizeHint().width())

    def offer_fonts(self, names: list[str]) -> None:
        self.font_name.set_options((name, name) for name in sorted({*names, self.page.font}))
        self.font_name.set_value(self.page.font)

    def take_preset(self, name: str) -> None:
        if name in PRESETS:
            self._set(**{field: getattr(PRESETS[name], field) for field in _BOXES})

    def _typed(self, name: str, value: float) -> None:
        self._set(**{name: None if value < LIMITS[name][0] else value if _BOXES[name][2] else int(value)})

    def _set(self, **changes: Any) -> None:
        self.changed.emit(replace(self.page, **changes))

    def show_page(self, page: Page) -> None:
        self.page = page
        self.background.set_value(page.transparent)
        self.font_name.set_value(page.font)
        self.inferred.setChecked(page.inferred)
        size = (self.page.width_mm, self.page.height_mm)
        self.preset.set_value(
            next((name for name, p in PRESETS.items() if (p.width_mm, p.height_mm) == size), _OWN_SIZE)
        )
        for name, box in self.boxes.items():
            with QSignalBlocker(box):
                box.setValue(getattr(self.page, name) or box.minimum())
