"""The preview of a file of complexes, for where it can be read in two ways or was read wrongly."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from ppigui.core.errors import ChoiceNeeded, InputError
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.words import counted
from ppigui.formats.complexes.found import NoComplexes
from ppigui.formats.complexes.options import AS_GUESSED, LAYOUTS, ComplexOptions, Layout
from ppigui.formats.complexes.reading import ComplexFile, examine_complexes
from ppigui.formats.networks.columns import MOST_COLUMNS, column_title, table_width
from ppigui.formats.text.delimited import SEPARATORS
from ppigui.gui.dialogs.importing.preview import PreviewChoices, PreviewDialog, PreviewResult
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import Chooser, Notice, column, holder, label, row
from ppigui.gui.widgets.host import Host

Read = Callable[[ComplexOptions], object]

_TITLES = {
    "sheet": "Sheet",
    "separator": "Separator",
    "layout": "Layout",
    "member_column": "Members",
    "complex_column": "Complex",
    "organism": "Organism",
}
"""A change to one of the first three leaves those after it to the reader again."""
_EXAMPLES = 3


class ComplexChoices(PreviewChoices):
    options: ComplexOptions

    def __init__(self) -> None:
        super().__init__(AS_GUESSED)
        self.choosers = {name: Chooser(chosen=partial(self.choose, name)) for name in _TITLES}
        self._fields = {}
        for name, chooser in self.choosers.items():
            chooser.setMaximumWidth(220)
            chooser.setAccessibleName(_TITLES[name])
            self._fields[name] = holder(column(label(_TITLES[name], "heading"), chooser, spacing=3))
        self.header = QCheckBox("The first row is a header")
        self.header.clicked.connect(lambda on: self.choose("header", on))
        self.setLayout(column(row(*self._fields.values(), None, spacing=14), self.header, spacing=8))
        for field in self._fields.values():
            field.hide()

    def choose(self, name: str, value: Any) -> None:
        names = list(_TITLES)
        if name in names[:3]:
            unset: dict[str, Any] = dict.fromkeys(names[names.index(name) + 1 :])
            self.options = replace(self.options, **unset)
        elif name == "complex_column":  # Alone, it would mean one member a row.
            self.options = replace(self.options, layout=cast(Layout, self.choosers["layout"].value))
        super().choose(name, value)

    def show_for(self, file: ComplexFile) -> None:
        table = file.table
        width = 0 if file.members is None else min(table_width(table), MOST_COLUMNS)
        columns = [(str(place + 1), column_title(table, place)[:30]) for place in range(width)]
        separators = [] if table.workbook else [(name, name.capitalize()) for name in SEPARATORS]
        offers: dict[str, tuple[list[Any], object]] = {
            "sheet": ([(name, name) for name in table.sheets], table.sheet),
            "separator": (separators, {mark: name for name, mark in SEPARATORS.items()}[table.separator]),
            "layout": (list(LAYOUTS.items()) if file.layout else [], file.layout),
            "member_column": (columns, str((file.members or 0) + 1)),
            "complex_column": (
                [(None, "Automatic"), *columns],
                None if file.group is None else str(file.group + 1),
            ),
            "organism": ([(name, name) for name in sorted(file.organisms)], next(iter(file.organisms), None)),
        }
        for name, (options, taken) in offers.items():
            self.choosers[name].set_options(options)
            self.choosers[name].set_value(taken)
            self._fields[name].setVisible(len(options) > 1)
        self.header.setChecked(bool(table.header))
        self.header.setVisible(file.members is not None)


def preview_complexes(host: Host, path: Path, read: Read) -> None:
    """`read` gets the options, if the user presses Open."""
    index = host.session.dataset.index if host.session.dataset else None
    work = partial(_previewed, path, index)
    dialog = PreviewDialog(host.widget, Job(host.session.jobs), path, ComplexChoices(), work)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: read(dialog.value))
    dialog.open()


def ask_or_complain(host: Host, notice: Notice, path: Path, read: Read, problem: InputError) -> None:
    """For a file of complexes that could not be read."""

    def preview() -> None:
        notice.clear()
        preview_complexes(host, path, read)

    if isinstance(problem, ChoiceNeeded):
        preview()
    else:
        notice.complain(problem, *[("Choose the columns…", preview)] * isinstance(problem, NoComplexes))


def _previewed(
    path: Path, index: ProteinIndex | None, options: ComplexOptions, progress: Progress
) -> Iterator[ComplexFile | PreviewResult]:
    yield (file := examine_complexes(path, index, options, progress))
    sets, account = file.read(index, progress)
    examples = [
        f"{name or number}: {', '.join(members[:10])}{', …' * (len(members) > 10)}"
        for number, name, members in zip(range(1, _EXAMPLES + 1), sets.names, sets.members, strict=False)
    ]
    yield PreviewResult(
        counted(len(sets), "complex"), replace(account, notes=(*examples, *account.notes)), options
    )
