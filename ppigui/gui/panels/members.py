"""A complex's members, in a table for each role, since each role has scores of its own."""

import numpy as np
from PySide6.QtWidgets import QWidget

from ppigui.core.arrays import Column, Ints
from ppigui.gui.state.jobs import Jobs
from ppigui.gui.widgets.basic import column
from ppigui.gui.widgets.table_view import TableView
from ppigui.project.curation import ROLE_COUNT

_ROWS_SHOWN = 10


class Members(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.columns: dict[str, Column] = {}
        self.tables = [TableView(jobs, "Members", tools=False) for _ in range(ROLE_COUNT)]
        self._groups: list[Ints] = []
        self.needed_width = 0
        """For every column to be seen whole."""
        self.setLayout(column(*self.tables, spacing=0))

    def set_columns(self, columns: dict[str, Column], role_names: tuple[str, ...]) -> None:
        """`columns` is a `Catalogue.member_table`."""
        self.columns, proteins = columns, columns["Protein"]
        scores = {title: cells for title, cells in columns.items() if title not in ("Protein", "Role")}
        groups = {"Protein": np.arange(len(proteins))}
        if "Role" in columns:
            groups = {
                role: rows for role in role_names if len(rows := np.flatnonzero(columns["Role"] == role))
            }
        self._groups, self.needed_width = list(groups.values()), 0
        for place, table in enumerate(self.tables):
            table.setVisible(place < len(groups))
        for table, (role, rows) in zip(self.tables, groups.items(), strict=False):
            own = {title: cells[rows] for title, cells in scores.items() if any(cells[rows])}
            table.set_columns({role: proteins[rows], **own})
            view, header = table.view, table.view.horizontalHeader()
            header.setStretchLastSection(False)
            table.fit_columns()
            bar = view.verticalScrollBar().sizeHint().width() * (len(rows) > _ROWS_SHOWN)
            self.needed_width = max(self.needed_width, header.length() + bar + 2 * view.frameWidth())
            header.setStretchLastSection(True)
            table.fit_height(_ROWS_SHOWN)

    @property
    def marked(self) -> Ints:
        """Places among the members."""
        return np.sort(
            np.concatenate(
                [rows[table.model.marked] for table, rows in zip(self.tables, self._groups, strict=False)]
            )
        )

    def mark(self, members: Ints) -> None:
        for table, rows in zip(self.tables, self._groups, strict=False):
            table.mark(np.flatnonzero(np.isin(rows, members)))
