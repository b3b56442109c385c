"""The control for one parameter, made from its declaration."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from ppigui.core.parameters import Choice, Number, Spec
from ppigui.gui.widgets.basic import Chooser, column, icon_button, label, plain_caption, plain_tip, row
from ppigui.gui.widgets.number_control import NumberControl

_BY_KEY = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class ParameterRow(QWidget):
    attended = Signal(str)
    """Its sentence of help when the pointer or the focus comes to it, and "" when the pointer leaves."""

    def __init__(self, spec: Spec, default: Any, changed: Callable[[Any, bool], object]) -> None:
        """`changed` gets the user's value, and whether a slider is still held."""
        super().__init__()
        self.spec, self._default, self._help = spec, default, spec.help
        self.reset = icon_button("reset", f"Reset {spec.label}", lambda: changed(default, False))
        self.reset.setIconSize(QSize(14, 14))
        self.unset: QCheckBox | None = None
        self.control: NumberControl | Chooser | QCheckBox
        if isinstance(spec, Number):
            self.control = number = NumberControl(spec)
            number.changed.connect(changed)
            heading = row(label(spec.label), None, spacing=2)
            if spec.unset:
                self.unset = QCheckBox(spec.unset)
                self.unset.clicked.connect(lambda on: changed(None if on else number.value, False))
                heading.addWidget(self.unset)
            heading.addWidget(self.reset)
            self.setLayout(column(heading, number, spacing=0))
        elif isinstance(spec, Choice):
            self.control = Chooser(spec.options.items(), lambda value: changed(value, False))
            self.control.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.control.setAccessibleName(spec.label)
            self.setLayout(row(label(spec.label), self.control, self.reset, spacing=4))
        else:
            self.control = QCheckBox(plain_caption(spec.label))
            self.control.clicked.connect(lambda on: changed(on, False))
            self.setLayout(row(self.control, None, self.reset))
        for each in (self, *self.findChildren(QWidget)):
            each.installEventFilter(self)

    def show_value(self, value: Any, taken: float | None, has_weights: bool) -> None:
        """`taken` is what the run made of a number that is left unset."""
        self.reset.setEnabled(value != self._default)
        usable = has_weights or not self.spec.needs_weights
        self.setEnabled(usable)
        self._help = self.spec.help if usable else "This network has no weights, so this has no effect."
        self.setToolTip(plain_tip(self._help))
        if isinstance(self.control, NumberControl):
            if self.unset:
                self.unset.setChecked(value is None)
            if (shown := taken if value is None else value) is not None:
                self.control.set_value(shown)
        elif isinstance(self.control, Chooser):
            self.control.set_value(value)
        else:
            self.control.setChecked(value)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Enter or (
            isinstance(event, QFocusEvent) and event.gotFocus() and event.reason() in _BY_KEY
        ):
            self.attended.emit(self._help)
        elif kind == QEvent.Type.Leave and watched is self:
            self.attended.emit("")
        return False
