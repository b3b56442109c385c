"""The table that every panel uses: it sorts, filters, copies and exports, at any length."""

from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QColor, QGuiApplication, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTableView,
    QWidget,
)

from ppigui.core.arrays import Column, Ints
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.words import cell_text, counted
from ppigui.formats.text.table_writer import table_text, write_table
from ppigui.gui.state.jobs import Job, Jobs
from ppigui.gui.widgets.basic import Notice, announce, column, holder, icon_button, label, plain_tip, row
from ppigui.gui.widgets.file_dialogs import TABLE_TYPES, ask_where_to_save
from ppigui.gui.widgets.table_model import (
    ColumnModel,
    Columns,
    arranged,
    chosen_rows,
    row_count,
)

_SAMPLED_ROWS, _SAMPLED_CELLS = 24, 400
WIDEST = 280
_ARRANGED_AT_ONCE = 3000


def selected_places(view: QAbstractItemView) -> Ints:
    """The selected rows of a view, the last clicked first."""
    selection = view.selectionModel().selection()
    picked = np.zeros(view.model().rowCount(), bool)
    for span in map(selection.at, range(selection.count())):
        picked[span.top() : span.bottom() + 1] = True
    places = np.flatnonzero(picked)
    current = places == view.currentIndex().row()
    return np.concatenate([places[current], places[~current]])


class TableView(QWidget):
    """Rows are always given and taken by their place in the columns, however they are sorted."""

    chosen = Signal(object)
    """The rows that the user selected, the last clicked first."""
    activated = Signal(int)

    def __init__(
        self,
        jobs: Jobs,
        name: str,
        *,
        tools: bool = True,
        tip: Callable[[int, str], str] | None = None,
        tint: Callable[[int, str], QColor | None] | None = None,
        title_tips: Mapping[str, str] | None = None,
    ) -> None:
        """`name` is for files. `tip` and `tint` give a cell's tooltip and background, by row and title."""
        super().__init__()
        self.name = name
        self.model = ColumnModel()
        self.model.tip, self.model.tint, self.model.title_tips = tip, tint, title_tips or {}
        self._order: tuple[str | None, bool] = (None, False)
        self._arranging, self._writes = Job(jobs), jobs.writes
        self.view = self._make_view()
        self.filter = QLineEdit(placeholderText="Filter", clearButtonEnabled=True)
        self.filter.setMaximumWidth(220)
        self.filter.setToolTip(plain_tip("Words to look for, or conditions such as size > 5 and p<1e-3."))
        self.filter.textChanged.connect(self._arrange)
        self._count = label(role="faint")
        self.tools: QHBoxLayout = row(
            self.filter,
            self._count,
            None,
            icon_button("copy", "Copy the selected rows, or all", self.copy),
            icon_button("export", "Export the table", self.export),
            margin=3,
        )
        """Takes more widgets."""
        bar = holder(self.tools)
        self.problem = Notice()
        self.setLayout(column(bar, self.problem, self.view, spacing=0))
        bar.setVisible(tools)

    def _make_view(self) -> QTableView:
        view = QTableView(showGrid=False, wordWrap=False)
        view.setAlternatingRowColors(True)
        view.setTabKeyNavigation(False)
        view.setAccessibleName(self.name)
        view.setModel(self.model)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.verticalHeader().hide()
        view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        view.verticalHeader().setMinimumSectionSize(10)
        view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 5)
        header = view.horizontalHeader()
        header.setStretchLastSection(True)
        # Highlighting would ask every row whether it is selected.
        header.setHighlightSections(False)
        header.setSectionsClickable(True)
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._sort)
        view.selectionModel().selectionChanged.connect(self._picked)
        view.activated.connect(lambda index: self.activated.emit(int(self.model.rows[index.row()])))
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        copy, export = QAction("Copy", view), QAction("Export table…", view)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(lambda: self.copy())
        export.triggered.connect(lambda: self.export())
        view.addActions([copy, export])
        return view

    @property
    def columns(self) -> Columns:
        return self.model.columns

    def let_go(self) -> None:
        self.filter.clear()

    def set_columns(self, columns: Columns) -> None:
        """The user's filter and order carry over."""
        retitled = list(columns) != self.model.titles or not row_count(self.columns)
        self.model.marked = np.zeros(row_count(columns), bool)
        if self._order[0] not in columns:
            self._order = (None, False)
        # Long columns are arranged in a worker, and until then show no row of the earlier ones.
        self._show(columns, np.empty(0, int))
        self._arrange()
        with QSignalBlocker(header := self.view.horizontalHeader()):
            title, descending = self._order
            direction = Qt.SortOrder.DescendingOrder if descending else Qt.SortOrder.AscendingOrder
            header.setSortIndicator(-1 if title is None else self.model.titles.index(title), direction)
        if retitled:
            self.fit_columns()

    def fit_columns(self) -> None:
        metrics, count = self.view.fontMetrics(), row_count(self.columns)
        most = max(_SAMPLED_ROWS, _SAMPLED_CELLS // max(len(self.columns), 1))
        sample = np.unique(np.linspace(0, count - 1, min(count, most)).astype(int)).tolist()
        for place, (title, values) in enumerate(self.columns.items()):
            widths = [metrics.horizontalAdvance(cell_text(values[each], whole=False)[:80]) for each in sample]
            widest = min(max(widths, default=0) + 18, WIDEST)
            self.view.setColumnWidth(place, max(widest, metrics.horizontalAdvance(title) + 22))

    def fit_height(self, most_rows: int) -> None:
        """Be as tall as the rows need, up to `most_rows`."""
        view = self.view
        rows = min(row_count(self.columns), most_rows) * view.verticalHeader().defaultSectionSize()
        bars = view.horizontalHeader().sizeHint().height() + view.horizontalScrollBar().sizeHint().height()
        view.setFixedHeight(rows + bars)

    def mark(self, rows: Ints) -> None:
        """Show a selection that was made elsewhere."""
        marked = np.zeros(row_count(self.columns), bool)
        marked[rows] = True
        if np.array_equal(marked, self.model.marked):
            return
        self.model.marked = marked
        with QSignalBlocker(self.view.selectionModel()):
            self.view.selectionModel().clearSelection()
        self.view.viewport().update()
        if (shown := marked[self.model.rows]).any():
            self._scroll_to(int(shown.argmax()))

    def _scroll_to(self, place: int) -> None:
        self.view.scrollTo(self.model.index(place, max(self.view.columnAt(0), 0)))

    def exported(self, rows: Ints) -> Callable[[Progress], Mapping[str, Column]]:
        """What makes, in a worker, the columns that are copied or written for these rows."""
        columns = self.columns
        return lambda _: chosen_rows(columns, rows)

    def copy(self) -> None:
        rows = self.model.rows
        if self.model.marked[rows].any():
            rows = rows[self.model.marked[rows]]

        def copied(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            announce(self, f"Copied {counted(len(rows), 'row')}")

        columns = self.exported(rows)
        self._writes.add(lambda progress: table_text(columns(progress), progress), copied)

    def export(self, path: Path | None = None) -> None:
        """The rows that pass the filter, in the order shown."""
        columns = self.exported(self.model.rows)
        if target := path or ask_where_to_save(self, "Export table", self.name, TABLE_TYPES):
            self._writes.add(
                lambda progress: write_table(columns(progress), target, progress),
                lambda _: announce(self, f"Wrote {target.name}"),
            )

    def _sort(self, section: int, direction: Qt.SortOrder) -> None:
        title = self.model.titles[section] if 0 <= section < len(self.model.titles) else None
        self._order = (title, direction == Qt.SortOrder.DescendingOrder)
        self._arrange()

    def _arrange(self) -> None:
        columns, query, (title, descending) = self.columns, self.filter.text(), self._order

        def work(progress: Progress) -> Ints | InputError:
            try:
                return arranged(columns, query, title, descending, progress)
            except InputError as problem:
                return problem

        if row_count(columns) <= _ARRANGED_AT_ONCE or (title is None and not query):
            self._arranging.cancel()
            self._show(columns, work(Progress()))
        else:
            self._arranging.start(work, lambda rows: self._show(columns, rows))

    def _show(self, columns: Columns, rows: Ints | InputError) -> None:
        """A filter that cannot be used shows no row, and says why."""
        self.problem.complain(rows if isinstance(rows, InputError) else "")
        rows = np.empty(0, int) if isinstance(rows, InputError) else rows
        self.model.show(columns, rows)
        total = row_count(columns)
        self._count.setText(("" if len(rows) == total else f"{len(rows):,} of ") + counted(total, "row"))

    def _picked(self) -> None:
        places = selected_places(self.view)
        self.model.marked = np.zeros(row_count(self.columns), bool)
        self.model.marked[self.model.rows[places]] = True
        self.view.viewport().update()
        self.chosen.emit(self.model.rows[places])
