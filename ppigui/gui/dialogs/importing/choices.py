"""The controls for `NetworkOptions`. Only those that bear on the file are shown."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from ppigui.core.account import Account, EdgeType
from ppigui.core.errors import InputError
from ppigui.formats.networks.adjacency_list import ADJACENCY_LIST
from ppigui.formats.networks.columns import MOST_COLUMNS, column_title, table_width
from ppigui.formats.networks.edge_types import NoEdgeTypeLeft
from ppigui.formats.networks.options import BAD_WEIGHTS, DECIMAL_MARKS, NO_WEIGHT, NetworkOptions
from ppigui.formats.networks.reading import DATABASES, NetworkFile
from ppigui.formats.networks.weights import DIRECTIONS
from ppigui.formats.text.delimited import SEPARATORS
from ppigui.formats.text.titles import lower_is_better
from ppigui.formats.text.values import numbers
from ppigui.gui.dialogs.importing.preview import PreviewChoices
from ppigui.gui.widgets.basic import Chooser, column, holder, label, plain_tip, row

_LAYOUT = {"member": "File", "sheet": "Sheet", "session_network": "Network", "separator": "Separator"}
_ROLES = {"first_column": "First protein", "second_column": "Second protein", "weight_column": "Weight"}
_ANSWERS = {"bad_weights": "Bad weights", "decimal": "Commas"}
"""Shown only once the reader has asked."""
_SWITCHES = {
    "header": "The first row is a header",
    "adjacency_list": "Each row lists partners",
    "baits": "The first protein is the bait",
    "fold_isoforms": "Fold isoforms",
    "keep_cross_species": "Keep pairs across species",
}
_NUMBERS = {"cutoff": ("Weight cut-off", "none"), "taxon": ("Only this taxon", "all")}
_TYPES_IN_SIGHT = 5


class NetworkChoices(PreviewChoices):
    options: NetworkOptions

    def __init__(self, options: NetworkOptions) -> None:
        super().__init__(options)
        self._fields: dict[str, QWidget] = {}
        titles = {**_LAYOUT, **_ROLES, "lower_is_better": "Direction", **_ANSWERS}
        self.choosers = {name: Chooser(chosen=partial(self.choose, name)) for name in titles}
        for name, chooser in self.choosers.items():
            chooser.setMaximumWidth(260)
            self._caption(name, titles[name], chooser)
        self.choosers["separator"].set_options((name, name.capitalize()) for name in SEPARATORS)
        self.choosers["lower_is_better"].set_options(DIRECTIONS.items())
        self.choosers["bad_weights"].set_options(BAD_WEIGHTS.items())
        self.choosers["decimal"].set_options(DECIMAL_MARKS.items())
        self.switches = {name: QCheckBox(text) for name, text in _SWITCHES.items()}
        self.switches["fold_isoforms"].setToolTip(plain_tip("Count P10636-8 as P10636."))
        for name, switch in self.switches.items():
            switch.clicked.connect(lambda *_, name=name: self.choose(name, self.switches[name].isChecked()))
        self.numbers = {name: QLineEdit(placeholderText=unset) for name, (_, unset) in _NUMBERS.items()}
        for name, edit in self.numbers.items():
            edit.setFixedWidth(100)
            edit.setText("" if getattr(options, name) is None else str(getattr(options, name)))
            edit.textEdited.connect(partial(self._typed, name))
            self._caption(name, _NUMBERS[name][0], edit)
        self.filter = QLineEdit(" and ".join(options.filters), clearButtonEnabled=True)
        self.filter.setPlaceholderText("such as BFDR<=0.01 and MIST>=0.7")
        self.filter.textChanged.connect(lambda text: self.choose("filters", (text,) if text.strip() else ()))
        self._caption("filters", "Keep rows where", self.filter)
        self.types = QListWidget()
        self.types.itemChanged.connect(self._ticked)
        self._caption("edge_types", "Edge types", self.types)
        self._fields |= self.switches
        rows = [[*_LAYOUT, *_ANSWERS], [*_ROLES, "lower_is_better", *_NUMBERS], _SWITCHES]
        first, second, switches = (row(*(self._fields[n] for n in names), None, spacing=14) for names in rows)
        self.setLayout(
            column(first, second, self._fields["filters"], self._fields["edge_types"], switches, spacing=8)
        )
        for field in self._fields.values():
            field.hide()

    def choose(self, name: str, value: Any) -> None:
        changes = {name: value}
        if name in _LAYOUT:  # Another table has other columns.
            changes |= dict.fromkeys([*_ROLES, "header", "lower_is_better", "edge_types"])
        elif name in ("first_column", "second_column"):
            changes = {
                each: self.choosers[each].value for each in ("first_column", "second_column")
            } | changes
        elif name == "weight_column":
            changes |= dict.fromkeys(["lower_is_better", "decimal", "bad_weights"])
        elif name == "adjacency_list":
            changes |= {"first_column": None if value else 1, "second_column": None if value else 2}
        self.options = replace(self.options, **changes)
        self.changed.emit()

    def show_for(self, file: NetworkFile) -> None:
        options, table, roles = self.options, file.table, file.roles
        unweighted = file.columns_open and (roles is None or roles.weight is None)
        shown = {"fold_isoforms"} if unweighted and options.cutoff is None else {"fold_isoforms", "cutoff"}
        lists_partners = file.format == ADJACENCY_LIST
        shown |= {"header"} if lists_partners else {"filters"}
        if lists_partners or (file.columns_open and table and table_width(table) > 2 and not file.declared):
            shown.add("adjacency_list")
        if (roles and roles.weight is not None) or options.lower_is_better is not None:
            shown.add("lower_is_better")
            by_title = bool(roles and roles.weight is not None and lower_is_better(roles.title(roles.weight)))
            self.choosers["lower_is_better"].set_value(
                by_title if options.lower_is_better is None else options.lower_is_better
            )
        for name, names, taken in (
            ("member", file.members, options.member),
            ("sheet", file.sheets, table and table.sheet),
            ("session_network", file.session_networks, options.session_network),
        ):
            self._offer(name, [(each, each) for each in names], taken or next(iter(names), None))
            shown |= {name} if len(names) > 1 else set()
        if file.format in DATABASES:
            shown |= {"keep_cross_species", "taxon"}
        elif table:
            shown |= {"separator"} if table.workbook is None else set()
            self.choosers["separator"].set_value({v: k for k, v in SEPARATORS.items()}[table.separator])
        if table and file.columns_open:
            shown |= {"header", "baits", *_ROLES}
            width = min(table_width(table), MOST_COLUMNS)
            columns = [(place + 1, column_title(table, place)[:40]) for place in range(width)]
            self._offer("first_column", columns, roles.first + 1 if roles else 1)
            self._offer("second_column", columns, roles.second + 1 if roles else 2)
            weight = NO_WEIGHT if roles is None or roles.weight is None else roles.weight + 1
            self._offer("weight_column", [(NO_WEIGHT, "None"), *columns], weight)
        for name in _ANSWERS:
            shown |= {name} if getattr(options, name) else set()
            self.choosers[name].set_value(getattr(options, name))
        found = {
            "header": table and table.header,
            "baits": roles and roles.baits,
            "adjacency_list": lists_partners,
        }
        for name, switch in self.switches.items():
            switch.setChecked(bool(found.get(name, getattr(options, name))))
        for name, field in self._fields.items():
            field.setVisible(name in shown or (name == "edge_types" and self.types.count() > 0))

    def show_outcome(self, outcome: Account | InputError) -> None:
        if isinstance(outcome, NoEdgeTypeLeft):
            self._list_types(outcome.found)
        elif isinstance(outcome, Account):
            types = outcome.edge_types
            self._list_types(types if len(types) > 1 or self.options.edge_types else ())

    def _list_types(self, types: Sequence[EdgeType]) -> None:
        with QSignalBlocker(self.types):
            while self.types.count() > len(types):
                self.types.takeItem(len(types))
            for place, each in enumerate(types):  # Items stay, so that the keyboard keeps its place.
                item = self.types.item(place) or QListWidgetItem(self.types)
                item.setText(f"{each.name} ({each.rows:,})")
                item.setData(Qt.ItemDataRole.UserRole, each.name)
                item.setCheckState(Qt.CheckState.Checked if each.kept else Qt.CheckState.Unchecked)
        rows = min(len(types), _TYPES_IN_SIGHT + 0.5)
        self.types.setFixedHeight(
            round(rows * max(self.types.sizeHintForRow(0), 0)) + 2 * self.types.frameWidth() + 2
        )
        self._fields["edge_types"].setVisible(bool(types))

    def _ticked(self) -> None:
        items = map(self.types.item, range(self.types.count()))
        checked = [item for item in items if item.checkState() == Qt.CheckState.Checked]
        self.choose("edge_types", tuple(item.data(Qt.ItemDataRole.UserRole) for item in checked))

    def _caption(self, name: str, title: str, control: QWidget) -> None:
        control.setAccessibleName(title)
        self._fields[name] = holder(column(label(title, "heading"), control, None, spacing=3))

    def _offer(self, name: str, options: Sequence[tuple[object, str]], taken: object) -> None:
        self.choosers[name].set_options(options)
        self.choosers[name].set_value(taken)

    def _typed(self, name: str, text: str) -> None:
        value = float(numbers([text])[0])
        self.choose(name, None if np.isnan(value) or value < 0 else int(value) if name == "taxon" else value)
