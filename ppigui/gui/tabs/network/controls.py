"""The controls of the network's style."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QFormLayout,
    QMenu,
    QPushButton,
    QSizePolicy,
    QSlider,
    QWidget,
)

from ppigui.core.arrays import Column
from ppigui.drawing.network_data import COMPLEX_COUNT, NetworkData, is_numeric
from ppigui.drawing.style import BRIDGENESS, COMPLEX, DEGREE, DIRECTION, IDENTIFIER, NAME, ROLE, WEIGHT, Style
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.network.column_style import Aspect, ColumnStyleDialog
from ppigui.gui.tabs.network.selected import SelectedProteins
from ppigui.gui.tabs.network.statistics import ask_for_statistics
from ppigui.gui.widgets.basic import (
    Chooser,
    Notice,
    button,
    column,
    icon_button,
    ignore_stray_wheel,
    label,
    plain_caption,
    row,
    scrolling,
)
from ppigui.workflows.network_view import network_data

# These are not text, so no column's title can be mistaken for them.
IMPORT, VIRTUAL, MEASURE = 1, 2, 3
_NOTCHES = 10
"""Of a slider, for each doubling."""


class StyleControls:
    """`colour` and `edges` are for the tool bar, and `panel` holds the rest."""

    def __init__(self, session: Session, import_table: Callable[[], object], notice: Notice) -> None:
        self._session, self._import_table, self._notice = session, import_table, notice
        self._data: NetworkData | None = None
        self.choosers = {
            field: self._chooser(field, words)
            for field, words in {
                "colour_by": "Colour by",
                "size_by": "Size by",
                "shape_by": "Shape by",
                "label_by": "Label by",
                "edge_colour_by": "Colour edges by",
                "edge_width_by": "Edge width by",
                "dash_by": "Dash edges by",
                "arrow_by": "Arrows by",
            }.items()
        }
        self.colour, self.edges = self.choosers["colour_by"], self.choosers["edge_colour_by"]
        self.sliders = {
            "protein_scale": self._slider("protein_scale", "Size of proteins", 1.5),
            "edge_strength": self._slider("edge_strength", "Strength of edges", 3),
        }
        self.switches = {
            "outlines": QCheckBox("Outline complexes"),
            "collapsed": QCheckBox("Collapse complexes"),
            "legend": QCheckBox("Legend"),
        }
        self.editors = {field: self._editor(field) for field in get_args(Aspect)}
        self.selected = SelectedProteins(session)
        self.applying = QPushButton("Apply to")
        self.applying.setToolTip("Give this style to another open network.")
        self.applying.setMenu(QMenu(self.applying))
        self.applying.menu().aboutToShow.connect(self._list_other_networks)
        for field, switch in self.switches.items():
            switch.clicked.connect(lambda on, field=field: self.change(**{field: on}))
        self.panel = self._make_panel()

    def _chooser(self, field: str, words: str) -> Chooser:
        chooser = Chooser(chosen=partial(self._choose, field))
        chooser.setAccessibleName(words)
        if field.endswith("colour_by"):
            chooser.setMaximumWidth(140)
        else:  # As wide as the panel, however long a column's title.
            chooser.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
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
        form = QFormLayout(verticalSpacing=4)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(label("PROTEINS", "heading"))
        form.addRow("Colours", self.editors["colour_by"])
        for words, field in (("Size by", "size_by"), ("Shape by", "shape_by"), ("Label by", "label_by")):
            form.addRow(words, self.choosers[field])
        form.addRow("Scale", self.sliders["protein_scale"])
        form.addRow(self.selected)
        form.addRow(label("EDGES", "heading"))
        form.addRow("Colours", self.editors["edge_colour_by"])
        form.addRow("Width by", self.choosers["edge_width_by"])
        for words, field in (("Dash by", "dash_by"), ("Arrows by", "arrow_by")):
            form.addRow(words, row(self.choosers[field], self.editors[field], spacing=0))
        form.addRow("Strength", self.sliders["edge_strength"])
        importing = button(
            "Import protein table…",
            self._import_table,
            tip="Your own values, such as fold changes, to style by.",
        )
        buttons = row(self.applying, button("Reset", self._reset))
        panel = scrolling(
            column(form, *self.switches.values(), importing, buttons, None, margin=8, spacing=4)
        )
        panel.setFixedWidth(panel.fontMetrics().horizontalAdvance("Arrows by Bridgeness") + 110)
        return panel

    def _editor(self, field: Aspect) -> QAbstractButton:
        opening = partial(self._edit_column, field)
        if field in ("dash_by", "arrow_by"):
            return icon_button("edit", f"Choose each value's {field.removesuffix('_by')}", opening)
        return button(
            "Edit…",
            opening,
            tip="The palette and range, or a colour for each value, of the column chosen in the tool bar.",
        )

    def _edit_column(self, field: Aspect) -> None:
        if self._data:
            ColumnStyleDialog(self._session, self._data, field, self.panel).open()

    def _list_other_networks(self) -> None:
        menu, project = self.applying.menu(), self._session.project
        menu.clear()
        for dataset in project.datasets:
            if dataset.id != project.active:
                menu.addAction(plain_caption(dataset.name), partial(self._apply_to, dataset.id))

    def _apply_to(self, dataset_id: str) -> None:
        if (other := self._session.project.dataset_with(dataset_id)) is None:
            return
        style, data = other.style.in_the_manner_of(self._session.style), network_data(other, None)
        self._session.commit("Apply the style", lambda project: project.changing(dataset_id, style=style))
        offered = {"", COMPLEX, COMPLEX_COUNT, ROLE, DIRECTION, *data.protein_titles, *data.edge_titles}
        lacking = sorted({getattr(style, field) for field in self.choosers} - offered)
        rest = f" It has no column {', '.join(lacking)}, and so looks plain there." if lacking else ""
        self._notice.say(f"{other.name} now has this style.{rest}")

    def change(self, **changes: Any) -> None:
        held = any(slider.isSliderDown() for slider in self.sliders.values())
        self._session.update_dataset(
            "Change the style", style=replace(self._session.style, **changes), held=held
        )

    def _reset(self) -> None:
        style = self._session.style
        self._session.update_dataset(
            "Reset the style", style=Style(layout=style.layout, seed=style.seed, captions=style.captions)
        )

    def _choose(self, field: str, value: str | int) -> None:
        if value == IMPORT:
            self.colour.set_value(self._session.style.colour_by)
            self._import_table()
        elif value == MEASURE:
            ask_for_statistics(self._session)
            self.change(**{field: "Betweenness"})
        elif value == VIRTUAL:
            self.change(virtual=True)
        else:
            self.change(**{field: value}, **({"virtual": False} if field == "edge_colour_by" else {}))

    def show(self, data: NetworkData, style: Style) -> None:
        """Offer the network's columns, and show the style's choice among them."""
        self._data = data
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
            "dash_by": list(data.given_edge_columns),
            "arrow_by": [] if data.network.directions is None else [DIRECTION, *data.given_edge_columns],
            "edge_width_by": [
                *(each for each in (WEIGHT, BRIDGENESS) if each in edges),
                *_numeric(data.given_edge_columns),
            ],
        }
        measuring: list[tuple[object, str]] = [] if data.measures else [(MEASURE, "Betweenness, closeness…")]
        extras: dict[str, list[tuple[object, str]]] = {
            "size_by": measuring,
            "colour_by": [*measuring, (IMPORT, "Import a table…")],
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
        for field, editor in self.editors.items():
            editor.setEnabled(self.choosers[field].value not in ("", COMPLEX, DIRECTION, VIRTUAL))
        self.switches["collapsed"].setEnabled(len(data.members) > 0)
        self.applying.setEnabled(len(self._session.project.datasets) > 1)
        self.selected.show_style(style)

    def forget(self) -> None:
        self._data = None


def _numeric(columns: Mapping[str, Column]) -> list[str]:
    return [title for title, values in columns.items() if is_numeric(values)]
