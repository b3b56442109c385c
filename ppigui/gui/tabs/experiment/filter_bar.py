"""Row filters: typed as text, or one column's threshold moved with a slider."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from ppigui.core.arrays import Column
from ppigui.core.errors import InputError
from ppigui.core.filters import Condition
from ppigui.core.parameters import Number
from ppigui.formats.hits import numeric_titles
from ppigui.formats.text.titles import is_significance, lower_is_better
from ppigui.gui.widgets.basic import Chooser, label, plain_tip, row
from ppigui.gui.widgets.number_control import NumberControl
from ppigui.workflows.experiments.findings import conditions_of


def _span(title: str, column: Column) -> Number:
    known = column[np.isfinite(column)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
    if is_significance(title) and lower_is_better(title):
        return Number(label=title, help="", low=0.0001, high=1, decimals=4, logarithmic=True)
    decimals = int(np.clip(3 - math.floor(math.log10((high - low) or 1)), 0, 6))
    unit = 10**decimals
    low, high = math.floor(low * unit) / unit, math.ceil(high * unit) / unit
    return Number(label=title, help="", low=low, high=high, decimals=decimals)


class FilterBar(QWidget):
    changed = Signal(object, bool)
    """The filters, and whether the slider is still held."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self._columns: Mapping[str, Column] = {}
        self._filters: Sequence[str] = ()
        self.column = Chooser(chosen=lambda _: self._show_threshold())
        self.column.setAccessibleName("Column to filter by")
        self.column.setMaximumWidth(190)
        self.threshold = NumberControl(Number(label="Threshold", help="", low=0, high=1))
        self.threshold.setMinimumWidth(170)
        self.threshold.changed.connect(self._slid)
        self.text = QLineEdit(placeholderText="All rows")
        self.text.setAccessibleName("Filters")
        self.text.setToolTip(plain_tip("Every filter, such as BFDR<=0.01 and MIST>=0.7"))
        self.text.editingFinished.connect(self._typed)
        self.setLayout(row(label(caption), self.column, self.threshold, self.text))

    def show_filters(self, columns: Mapping[str, Column], filters: Sequence[str]) -> None:
        fresh, self._columns, self._filters = columns is not self._columns, columns, filters
        if fresh:
            titles = numeric_titles(columns)
            self.column.set_options(
                (title, f"{title} {'≤' if lower_is_better(title) else '≥'}") for title in titles
            )
            likely = [*(each.column for each in self._conditions()), *filter(is_significance, titles)]
            self.column.set_value(next((title for title in likely if title in titles), None))
            self.column.setVisible(bool(titles))
            self.threshold.setVisible(bool(titles))
        if not self.text.isModified():
            self.text.setText(" and ".join(filters))
        self._show_threshold()

    def _conditions(self) -> list[Condition]:
        with suppress(InputError):  # The findings say what is wrong with it.
            return conditions_of(self._filters, self._columns)
        return []

    def _is_the_sliders(self, condition: Condition) -> bool:
        title = str(self.column.value)
        return condition.column == title and condition.sign[0] == ("<" if lower_is_better(title) else ">")

    def _show_threshold(self) -> None:
        if isinstance(title := self.column.value, str) and not self.threshold.slider.isSliderDown():
            span = _span(title, self._columns[title])
            self.threshold.set_spec(span)
            given = [each.number for each in self._conditions() if self._is_the_sliders(each)]
            self.threshold.set_value(
                (given[0] or 0) if given else span.high if lower_is_better(title) else span.low
            )

    def _slid(self, value: float, held: bool) -> None:
        title = str(self.column.value)
        others = [each for each in self._conditions() if not self._is_the_sliders(each)]
        moved = Condition(title, "<=" if lower_is_better(title) else ">=", f"{value:.12g}")
        self.changed.emit(tuple(map(str, [*others, moved])), held)

    def _typed(self) -> None:
        if self.text.isModified():
            self.text.setModified(False)
            self.changed.emit(tuple(filter(None, [self.text.text().strip()])), False)
