"""A button that writes the numbers behind some plots to a file."""

from collections.abc import Callable, Mapping
from pathlib import Path

from PySide6.QtWidgets import QPushButton

from ppigui.core.arrays import Column
from ppigui.formats.text.table_writer import write_table
from ppigui.gui.state.jobs import Jobs
from ppigui.gui.widgets.basic import announce
from ppigui.gui.widgets.file_dialogs import TABLE_TYPES, ask_where_to_save
from ppigui.gui.widgets.held import Held


class TableButton(QPushButton):
    _columns = Held[Callable[[], Mapping[str, Column]] | None](None)

    def __init__(self, jobs: Jobs, name: str) -> None:
        super().__init__("Export table…", autoDefault=False)
        self.setToolTip("Save the numbers behind the plots")
        self._name, self._writes = name, jobs.writes
        self.offer(None)
        self.clicked.connect(lambda: self.export())

    def offer(self, columns: Callable[[], Mapping[str, Column]] | None) -> None:
        """`columns` runs in a worker. None disables the button."""
        self._columns = columns
        self.setEnabled(columns is not None)

    def export(self, path: Path | None = None) -> None:
        columns = self._columns
        if columns and (target := path or ask_where_to_save(self, "Export table", self._name, TABLE_TYPES)):
            self._writes.add(
                lambda progress: write_table(columns(), target, progress),
                lambda _: announce(self, f"Wrote {target.name}"),
            )
