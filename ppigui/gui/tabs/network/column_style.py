"""How a column is shown: the palette and range of numbers, or a colour, dash or arrow for each value."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QFormLayout, QLineEdit, QWidget

from ppigui.core.arrays import Column
from ppigui.core.progress import Progress
from ppigui.drawing.mapping import PALETTES, as_words, categories, colours_of, dashes_of, heads_of, ramp_of
from ppigui.drawing.network_data import NetworkData, is_numeric
from ppigui.drawing.palette import GREY
from ppigui.drawing.scene import Dash, Head, Key, Ramp, brief
from ppigui.drawing.style import ColumnStyle
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Chooser, Notice, button, column, label, row, scrolling
from ppigui.gui.widgets.prompts import ask_for_colour, swatch

Aspect = Literal["colour_by", "edge_colour_by", "dash_by", "arrow_by"]
_MOST_VALUES = 60
_LIMITS = {"low": "From", "midpoint": "Midpoint", "high": "To"}
_DASHES = {Dash.SOLID: "Solid", Dash.LONG: "Dashed", Dash.DOTTED: "Dotted", Dash.DASHDOT: "Dash and dot"}
_HEADS = {Head.NONE: "None", Head.ARROW: "Arrow", Head.BAR: "Bar"}


class ColumnStyleDialog(QDialog):
    """Each change shows in the drawing at once."""

    def __init__(self, session: Session, data: NetworkData, aspect: Aspect, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._data, self._aspect = session, data, aspect
        self._title: str = getattr(session.style, aspect)
        self.setWindowTitle(self._title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.controls: dict[str, Any] = {}
        self.notice, self._form = Notice(), QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        resetting = button("Reset", lambda: self._change(**vars(ColumnStyle())))
        buttons = row(resetting, None, button("Close", self.accept, primary=True))
        self.setLayout(column(scrolling(self._form), self.notice, buttons, margin=12))
        self.resize(320, 300)
        self.move(parent.mapToGlobal(QPoint(0, 0)))  # Beside the drawing, and not on it.
        self._reading = Job(session.jobs)
        self.finished.connect(self._reading.cancel)
        self._read()

    @property
    def _chosen(self) -> ColumnStyle:
        return self._session.style.of_column(self._title)

    def _change(self, **changes: Any) -> None:
        self.notice.clear()
        self._session.update_dataset(
            "Change the style", style=self._session.style.with_column(self._title, **changes)
        )
        self._read()

    def _read(self) -> None:
        data, title, aspect, chosen = self._data, self._title, self._aspect, self._chosen

        def work(progress: Progress) -> Callable[[], None]:
            values = (
                data.protein_column(title) if aspect == "colour_by" else data.edge_column(title, progress)
            )
            assert values is not None
            if is_numeric(values) and aspect.endswith("colour_by"):
                return partial(self._show_scale, ramp_of(title, values[np.isfinite(values)], chosen))
            return partial(self._show_values, _keys(data, title, as_words(values), aspect, chosen))

        self._reading.start(work, lambda show: show())

    def _show_scale(self, ramp: Ramp) -> None:
        if not self.controls:
            palettes = [(None, "Automatic"), *((name, name) for name in PALETTES)]
            self._add("palette", "Palette", Chooser(palettes, lambda name: self._change(palette=name)))
            for name, words in _LIMITS.items():
                self._add(name, words, box := QLineEdit())
                box.editingFinished.connect(partial(self._typed, name))
            self._add("logarithmic", "", tick := QCheckBox("Log scale"))
            tick.clicked.connect(self._set_logarithmic)
        self.controls["palette"].set_value(self._chosen.palette)
        self.controls["logarithmic"].setChecked(ramp.logarithmic)
        for name, automatic in {
            "low": brief(ramp.low),
            "midpoint": "Automatic",
            "high": brief(ramp.high),
        }.items():
            self.controls[name].setPlaceholderText(automatic)
            if not self.controls[name].isModified():
                value = getattr(self._chosen, name)
                self.controls[name].setText("" if value is None else f"{value:.12g}")
        if self._chosen.logarithmic and not ramp.logarithmic:
            self.notice.complain("A log scale needs numbers above 0, and this column has none.")

    def _typed(self, name: str) -> None:
        if not (box := self.controls[name]).isModified():
            return
        text = box.text().strip().replace("−", "-")
        try:
            value = float(text) if text else None
        except ValueError:
            value = math.nan
        if value is not None and not math.isfinite(value):
            self.notice.complain(f"{text} is no number. Write it as 0.05 or 1e6, or leave it empty.")
        elif self._suits(
            {**vars(self._chosen), name: value, "logarithmic": self.controls["logarithmic"].isChecked()}
        ):
            box.setModified(False)
            self._change(**{name: value})

    def _set_logarithmic(self, on: bool) -> None:
        if self._suits({**vars(self._chosen), "logarithmic": on}):
            self._change(logarithmic=on)
        else:
            self.controls["logarithmic"].setChecked(not on)

    def _suits(self, choices: dict[str, Any]) -> bool:
        given = [choices[name] for name in _LIMITS if choices[name] is not None]
        if given != sorted(set(given)):
            self.notice.complain("From, Midpoint and To must rise in that order.")
        elif choices["logarithmic"] and min(given, default=1) <= 0:
            self.notice.complain("On a log scale, From, Midpoint and To must be above 0.")
        else:
            return True
        return False

    def _show_values(self, keys: dict[str, Key]) -> None:
        for word, key in keys.items():
            if word not in self.controls:
                self._add(word, word[:40], self._control_for(word))
            if self._aspect.endswith("colour_by"):
                self.controls[word].setIcon(swatch(key.colour))
                self.controls[word].setProperty("colour", key.colour)
            else:
                self.controls[word].set_value(key.dash if self._aspect == "dash_by" else key.head)

    def _control_for(self, word: str) -> QWidget:
        def choose(field: str, value: object) -> None:
            self._change(**{field: {**getattr(self._chosen, field), word: value}})

        def choose_colour() -> None:
            if colour := ask_for_colour(self, self.controls[word].property("colour")):
                choose("colours", colour)

        if self._aspect == "dash_by":
            return Chooser(_DASHES.items(), partial(choose, "dashes"))
        if self._aspect == "arrow_by":
            return Chooser(_HEADS.items(), partial(choose, "heads"))
        return button("Choose…", choose_colour)

    def _add(self, name: str, words: str, control: QWidget) -> None:
        self.controls[name] = control
        control.setAccessibleName(words)
        self._form.addRow(label(words), control)
        if len(self.controls) == 1:
            control.show()
            control.setFocus()  # Or it would stay on Reset.


def _keys(
    data: NetworkData, title: str, words: Column, aspect: Aspect, chosen: ColumnStyle
) -> dict[str, Key]:
    """How each of the commonest values is drawn now."""
    if aspect == "dash_by":
        legend = dashes_of(title, words, chosen, taken=data.source_dashes)[1]
    else:
        legend = (
            heads_of(title, words, chosen) if aspect == "arrow_by" else colours_of(title, words, None, chosen)
        )[1]
    drawn = {each.text: each for each in legend if isinstance(each, Key)}
    return {
        word: drawn.get(f"{title}: {word}", Key(word, GREY)) for word in categories(words, _MOST_VALUES)[1]
    }
