"""A slider with a number box."""

import math
import re

from PySide6.QtCore import QLocale, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QSlider, QWidget

from ppigui.core.parameters import Number
from ppigui.gui.widgets.basic import ignore_stray_wheel, row

_STEPS = 500
_MOST_PLAIN_DECIMALS = 5
_NUMBER = re.compile(r"-?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", re.ASCII)


class _Box(QDoubleSpinBox):
    """Takes a decimal comma as well as a point. Numbers as small as P values have an exponent."""

    @property
    def _has_exponents(self) -> bool:
        return self.decimals() > _MOST_PLAIN_DECIMALS

    def textFromValue(self, value: float) -> str:
        return f"{value:.2g}" if self._has_exponents else super().textFromValue(value)

    def valueFromText(self, text: str) -> float:
        if self._has_exponents:
            return float(text) if _NUMBER.fullmatch(text) else self.value()
        return super().valueFromText(text)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        text = text.replace(",", ".")
        if not self._has_exponents:
            return super().validate(text, position)
        fits = _NUMBER.fullmatch(text) and self.minimum() <= float(text) <= self.maximum()
        return QValidator.State.Acceptable if fits else QValidator.State.Intermediate, text, position


class NumberControl(QWidget):
    changed = Signal(float, bool)
    """The user's value, and whether the slider is still held."""

    def __init__(self, spec: Number) -> None:
        super().__init__()
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.box = _Box()
        self.box.setKeyboardTracking(False)
        self.box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.box.setLocale(QLocale.c())
        self.box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.box.setCorrectionMode(QAbstractSpinBox.CorrectionMode.CorrectToNearestValue)
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("000.000") + 12)
        for each in (self.slider, self.box):
            each.setAccessibleName(spec.label)
            ignore_stray_wheel(each)
        self.set_spec(spec)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(lambda: self.changed.emit(self.value, False))
        self.box.valueChanged.connect(self._typed)
        self.setLayout(row(self.slider, self.box))

    @property
    def value(self) -> float:
        return self.box.value()

    def set_spec(self, spec: Number) -> None:
        self._spec = spec
        distinct_values = round((spec.high - spec.low) * 10**spec.decimals)
        steps = _STEPS if spec.logarithmic else max(min(distinct_values, _STEPS), 1)
        with QSignalBlocker(self.box), QSignalBlocker(self.slider):
            self.slider.setRange(0, steps)
            self.slider.setSingleStep(max(steps // 100, 1))
            self.slider.setPageStep(max(steps // 10, 1))
            self.box.setDecimals(spec.decimals)
            self.box.setSpecialValueText(spec.lowest)
            self.box.setRange(spec.low, spec.high)
            self.box.setSingleStep(10 ** -min(spec.decimals, 2))

    def set_value(self, value: float) -> None:
        """Without `changed`. A slider that is held stays where the user has it."""
        if self.slider.isSliderDown():
            return
        if round(value, self.box.decimals()) != self.value:
            with QSignalBlocker(self.box):
                self.box.setValue(value)
        if self._value_at(self.slider.value()) != self.value:
            self._move_slider()

    def _scaled(self, value: float) -> float:
        return math.log(value) if self._spec.logarithmic else value

    def _value_at(self, step: int) -> float:
        low, high = self._scaled(self._spec.low), self._scaled(self._spec.high)
        scaled = low + (high - low) * step / self.slider.maximum()
        value = round(math.exp(scaled) if self._spec.logarithmic else scaled, self._spec.decimals)
        return float(f"{value:.2g}") if self._spec.decimals > _MOST_PLAIN_DECIMALS else value

    def _move_slider(self) -> None:
        low, high = self._scaled(self._spec.low), self._scaled(self._spec.high)
        with QSignalBlocker(self.slider):
            self.slider.setValue(
                round((self._scaled(self.value) - low) / ((high - low) or 1) * self.slider.maximum())
            )

    def _slid(self, step: int) -> None:
        with QSignalBlocker(self.box):
            self.box.setValue(self._value_at(step))
        self.changed.emit(self.value, self.slider.isSliderDown())

    def _typed(self, value: float) -> None:
        self._move_slider()
        self.changed.emit(value, False)
