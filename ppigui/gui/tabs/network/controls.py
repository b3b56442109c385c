"""The controls of the network's style."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSlider, QWidget

from ppigui.core.arrays import Column
from ppigui.drawing.network_data import COMPLEX_COUNT, NetworkData, is_numeric
from ppigui.drawing.style import BRIDGENESS, COMPLEX, DEGREE, IDENTIFIER, NAME, WEIGHT, Style
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Chooser, button, column, ignore_stray_wheel, label, scrolling

# These are not text, so no column's title can be mistaken for them.
IMPORT, VIRTUAL = 1, 2
_NOTCHES = 10
"""Of a slider, for each doubling."""


class StyleControls:
    """`colour` and `edges` are for the tool bar, and `panel` holds the rest."""

    def __init__(self, session: Session, import_table: Callable[[], object]) -> None:
        self._session, self._import_table = session, import_table
        self.choosers = {
            field: self._chooser(field, words)
            for field, words in {
                "colour_by": "Colour by",
                "size_by": "Size by",
                "shape_by": "Shape by",
                "label_by": "Label by",
                "edge_colour_by": "Colour edges by",
                "edge_width_by": "Edge width by",
            }.items()
        }
        self.colour, self.edges = self.choosers["colour_by"], self.choosers["edge_colour_by"]
        self.sliders = {
            "protein_scale": self._slider("protein_scale", "Size of proteins", 1.5),
            "edge_strength": self._slider("edge_strength", "Strength of edges", 3),
        }
        self.switches = {"outlines": QCheckBox("Outline complexes"), "legend": QCheckBox("Legend")}
        for field, switch in self.switches.items():
            switch.clicked.connect(lambda on, field=field: self.change(**{field: on}))
        self.panel = self._make_panel()

    def _chooser(self, field: str, words: str) -> Chooser:
        chooser = Chooser(chosen=partial(self._choose, field))
        chooser.setAccessibleName(words)
        chooser.setMaximumWidth(140)
        return chooser

    def _slider(self, field: str, words: str, doublings: float) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setAccessibleName(words)
        slider.setRange(-round(doublings * _NOTCHES), round(doublings * _NOTCHES))
        ignore_stray_wheel(slider)
        slider.valueChanged.connect(lambda notch: self.change(**{field: 2 ** (notch / _NOTCHES)}))
        slider.sliderReleased.connect(lambda: self._session.history.let_go())
        return slider

    def _make_panel(self) -> QWidget:
        form = QFormLayout(verticalSpacing=5)
        form.addRow(label("PROTEINS", "heading"))
        for words, field in (("Size by", "size_by"), ("Shape by", "shape_by"), ("Label by", "label_by")):
            form.addRow(words, self.choosers[field])
        form.addRow("Scale", self.sliders["protein_scale"])
        form.addRow(label("EDGES", "heading"))
        form.addRow("Width by", self.choosers["edge_width_by"])
        form.addRow("Strength", self.sliders["edge_strength"])
        importing = button(
            "Import protein table…",
            self._import_table,
            tip="Your own values, such as fold changes, to style by.",
        )
        resetting = button("Reset style", self._reset)
        panel = scrolling(column(form, *self.switches.values(), importing, resetting, None, margin=8))
        panel.setFixedWidth(215)
        return panel

    def change(self, **changes: Any) -> None:
        held = any(slider.isSliderDown() for slider in self.sliders.values())
        self._session.update_dataset(
            "Change the style", style=replace(self._session.style, **changes), held=held
        )

    def _reset(self) -> None:
        style = self._session.style
        self._session.update_dataset("Reset the style", style=Style(layout=style.layout, seed=style.seed))

    def _choose(self, field: str, value: str | int) -> None:
        if value == IMPORT:
            self.colour.set_value(self._session.style.colour_by)
            self._import_table()
        elif value == VIRTUAL:
            self.change(virtual=True)
        else:
            self.change(**{field: value}, **({"virtual": False} if field == "edge_colour_by" else {}))

    def show(self, data: NetworkData, style: Style) -> None:
        """Offer the network's columns, and show the style's choice among them."""
        has_virtual = data.complexes is not None and data.complexes.virtual_edges is not None
        proteins, edges = data.protein_titles, data.edge_titles
        grouping = [title for title in proteins if title not in (NAME, IDENTIFIER, COMPLEX)]
        counts = [COMPLEX_COUNT] if COMPLEX_COUNT in proteins else []
        offered: dict[str, list[str]] = {
            "colour_by": [COMPLEX, *grouping],
            "size_by": [DEGREE, *counts, *_numeric(data.given_protein_columns)],
            "shape_by": grouping,
            "label_by": proteins,
            "edge_colour_by": [COMPLEX, *edges],
            "edge_width_by": [
                *(each for each in (WEIGHT, BRIDGENESS) if each in edges),
                *_numeric(data.given_edge_columns),
            ],
        }
        extras: dict[str, list[tuple[object, str]]] = {
            "colour_by": [(IMPORT, "Import a table…")],
            "edge_colour_by": [(VIRTUAL, "Virtual network")] if has_virtual else [],
        }
        for field, titles in offered.items():
            chooser, value = self.choosers[field], getattr(style, field)
            chooser.set_options([("", "None"), *((each, each) for each in titles), *extras.get(field, [])])
            chooser.set_value(value if value in titles else "")
            chooser.view().setMinimumWidth(min(chooser.view().sizeHintForColumn(0) + 24, 400))
        if style.virtual:
            self.edges.set_value(VIRTUAL)
        for field, slider in self.sliders.items():
            with QSignalBlocker(slider):
                slider.setValue(round(math.log2(getattr(style, field)) * _NOTCHES))
        for field, switch in self.switches.items():
            switch.setChecked(getattr(style, field))


def _numeric(columns: Mapping[str, Column]) -> list[str]:
    return [title for title, values in columns.items() if is_numeric(values)]
