"""The controls for `NetworkOptions`. Only those that bear on the file are shown."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from ppigui.formats.networks.column_roles import column_title, table_width
from ppigui.formats.networks.options import BAD_WEIGHTS, NO_WEIGHT, NetworkOptions
from ppigui.formats.networks.reading import DATABASES, NetworkFile
from ppigui.formats.text.delimited import SEPARATORS
from ppigui.formats.text.tables import numbers
from ppigui.gui.widgets.basic import Chooser, column, holder, label, row

_LAYOUT = {"member": "File", "sheet": "Sheet", "session_network": "Network", "separator": "Separator"}
_ROLES = {"first_column": "First protein", "second_column": "Second protein", "weight_column": "Weight"}
_SWITCHES = {
    "header": "The first row is a header",
    "fold_isoforms": "Fold isoforms (P10636-8 as P10636)",
    "keep_genetic": "Keep genetic interactions",
    "keep_cross_species": "Keep pairs across species",
}
_NUMBERS = {"cutoff": ("Weight cut-off", "none"), "taxon": ("Only this taxon", "all")}
_MOST_COLUMNS = 300


class Choices(QWidget):
    def __init__(self, options: NetworkOptions, changed: Callable[[], object]) -> None:
        super().__init__()
        self.options, self._changed = options, changed
        self._fields: dict[str, QWidget] = {}
        titles = {**_LAYOUT, **_ROLES, "bad_weights": "Bad weights"}
        self.choosers = {name: Chooser(chosen=partial(self.choose, name)) for name in titles}
        for name, chooser in self.choosers.items():
            chooser.setMaximumWidth(230)
            self._caption(name, titles[name], chooser)
        self.choosers["separator"].set_options((name, name.capitalize()) for name in SEPARATORS)
        self.choosers["bad_weights"].set_options(BAD_WEIGHTS.items())
        self.switches = {name: QCheckBox(text) for name, text in _SWITCHES.items()}
        for name, switch in self.switches.items():
            switch.clicked.connect(lambda *_, name=name: self.choose(name, self.switches[name].isChecked()))
        self.numbers = {name: QLineEdit(placeholderText=unset) for name, (_, unset) in _NUMBERS.items()}
        for name, edit in self.numbers.items():
            edit.setFixedWidth(100)
            edit.setText("" if getattr(options, name) is None else str(getattr(options, name)))
            edit.textEdited.connect(partial(self._typed, name))
            self._caption(name, _NUMBERS[name][0], edit)
        self._fields |= self.switches
        rows = [_LAYOUT, [*_ROLES, "bad_weights", *_NUMBERS], _SWITCHES]
        lines = [row(*(self._fields[name] for name in names), None, spacing=14) for names in rows]
        self.setLayout(column(*lines, spacing=8))
        for field in self._fields.values():
            field.hide()

    def choose(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name in _LAYOUT:  # Another table has other columns.
            changes |= dict.fromkeys([*_ROLES, "header"])
        elif name in ("first_column", "second_column"):
            changes = {
                each: self.choosers[each].value for each in ("first_column", "second_column")
            } | changes
        elif name == "weight_column" and self.options.bad_weights == "ignore":
            changes["bad_weights"] = None
        self.options = replace(self.options, **changes)
        self._changed()

    def show_for(self, file: NetworkFile) -> None:
        options, table, roles = self.options, file.table, file.roles
        unweighted = file.columns_open and (roles is None or roles.weight is None)
        shown = {"fold_isoforms"} if unweighted and options.cutoff is None else {"fold_isoforms", "cutoff"}
        for name, names, taken in (
            ("member", file.members, options.member),
            ("sheet", file.sheets, table and table.sheet),
            ("session_network", file.session_networks, options.session_network),
        ):
            self._offer(name, [(each, each) for each in names], taken or next(iter(names), None))
            shown |= {name} if len(names) > 1 else set()
        if file.format in DATABASES:
            shown |= {"keep_genetic", "keep_cross_species", "taxon"}
        elif table:
            shown |= {"separator"} if table.workbook is None else set()
            self.choosers["separator"].set_value({v: k for k, v in SEPARATORS.items()}[table.separator])
        if table and file.columns_open:
            shown |= {"header", *_ROLES}
            width = min(table_width(table), _MOST_COLUMNS)
            columns = [(place + 1, column_title(table, place)[:40]) for place in range(width)]
            self._offer("first_column", columns, roles.first + 1 if roles else 1)
            self._offer("second_column", columns, roles.second + 1 if roles else 2)
            weight = NO_WEIGHT if roles is None or roles.weight is None else roles.weight + 1
            self._offer("weight_column", [(NO_WEIGHT, "None"), *columns], weight)
        if options.bad_weights:
            shown.add("bad_weights")
            self.choosers["bad_weights"].set_value(options.bad_weights)
        for name, switch in self.switches.items():
            switch.setChecked(bool(table and table.header) if name == "header" else getattr(options, name))
        for name, field in self._fields.items():
            field.setVisible(name in shown)

    def _caption(self, name: str, title: str, control: QWidget) -> None:
        control.setAccessibleName(title)
        self._fields[name] = holder(column(label(title, "heading"), control, None, spacing=3))

    def _offer(self, name: str, options: Sequence[tuple[object, str]], taken: object) -> None:
        self.choosers[name].set_options(options)
        self.choosers[name].set_value(taken)

    def _typed(self, name: str, text: str) -> None:
        value = float(numbers([text])[0])
        self.choose(name, None if np.isnan(value) or value < 0 else int(value) if name == "taxon" else value)
