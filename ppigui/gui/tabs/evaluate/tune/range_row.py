"""The controls that say which parameter a sweep varies, and over what."""

from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QSpinBox, QWidget

from ppigui.analysis.sweeps import MOST_STEPS, STEPS, Varied, usual_range, vary
from ppigui.core.parameters import Number, Parameters
from ppigui.gui.widgets.basic import Chooser, ignore_stray_wheel, label


class RangeRow:
    """One row of a grid. If `optional`, it starts with no parameter."""

    def __init__(self, grid: QGridLayout, words: str, *, optional: bool = False) -> None:
        self._optional = optional
        self._parameters = Parameters()
        self.name = Chooser(chosen=self.choose)
        self.low, self.high = QDoubleSpinBox(), QDoubleSpinBox()
        self.low.setAccessibleName("From")
        self.high.setAccessibleName("To")
        self.steps = QSpinBox(minimum=2, maximum=MOST_STEPS, value=STEPS, suffix=" steps")
        self.steps.setAccessibleName("Steps")
        self.name.setAccessibleName(words)
        self._numeric: list[QWidget] = [
            label("from"),
            self.low,
            label("to"),
            self.high,
            label("in"),
            self.steps,
        ]
        line = int(optional)
        for place, widget in enumerate([label(words), self.name, *self._numeric]):
            grid.addWidget(widget, line, place)
        for box in (self.low, self.high, self.steps):
            ignore_stray_wheel(box)

    def offer(self, parameters: Parameters) -> None:
        """List a method's parameters. The choice stands for as long as the method is the same."""
        before, self._parameters = self._parameters, parameters
        if type(before) is not type(parameters):
            specs = parameters.specs()
            nothing = [("", "nothing else")] if self._optional else []
            self.name.set_options([*nothing, *((name, spec.label) for name, spec in specs.items())])
            self.choose("" if self._optional else next(n for n in specs if isinstance(specs[n], Number)))

    def choose(self, name: str, *span: float) -> None:
        """`span` is from, to and the steps, if not the usual ones."""
        self.name.set_value(name)
        spec = self._parameters.specs().get(name)
        for widget in self._numeric:
            widget.setVisible(isinstance(spec, Number))
        if isinstance(spec, Number):
            *ends, steps = span or (*usual_range(spec), self.steps.value())
            self.steps.setValue(int(steps))
            for box, end in zip((self.low, self.high), ends, strict=True):
                box.setDecimals(spec.decimals)
                box.setRange(spec.low, spec.high)
                box.setSingleStep(0.1 if spec.decimals else 1)
                box.setValue(end)

    def varied(self) -> tuple[Varied, ...]:
        span = self.low.value(), self.high.value(), self.steps.value()
        return (vary(self._parameters, str(self.name.value), *span),) if self.name.value else ()
