"""The tables of proteins and of interactions."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtWidgets import QCheckBox

from ppigui.core.arrays import Bools, Column, Ints
from ppigui.core.progress import Progress
from ppigui.core.published import REPORTED_IN
from ppigui.drawing.network_data import ENDS, SHARED_COMPLEX, NetworkData
from ppigui.drawing.style import BRIDGENESS, IDENTIFIER, WEIGHT
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.network.commands import import_protein_table
from ppigui.gui.widgets.basic import Notice, button, column
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.tab import View
from ppigui.gui.widgets.table_model import Coded, Columns
from ppigui.gui.widgets.table_view import TableView
from ppigui.project.view import Selection
from ppigui.sources.context import Context
from ppigui.workflows.network_view import network_data

_MEASURED_AT_ONCE = 50_000
"""With more edges, the table shows before their bridgeness is known."""


class _NetworkTable(View):
    """A row for each protein or edge of the network, or of the selection."""

    title = ""

    _data = Held[NetworkData | None](None)
    _context = Held[Context | None](None)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table = TableView(session.jobs, self.title)
        self.notice = Notice(closable=True)
        self.selected_only = QCheckBox("Selected only")
        self.table.tools.insertWidget(1, self.selected_only)
        self.setLayout(column(self.notice, self.table, spacing=0))
        self._job = Job(session.jobs, f"Listing {self.title.lower()}")
        self._listed: Selection | None = None
        """The selection whose rows are listed, if not all are."""
        self._own: Selection | None = None
        """The selection that was made here, which must not change the rows under the pointer."""
        self._rows: Ints = np.zeros(0, np.int64)
        self.table.chosen.connect(self._choose)
        self.selected_only.toggled.connect(self._relist)
        self.follow(session.project_changed, session.selection_changed)

    def _listings(
        self, data: NetworkData, context: Context, only: Selection | None, progress: Progress
    ) -> Iterator[tuple[Ints, Columns]]:
        """Which proteins or edges are listed, with their columns. A later listing has more columns."""
        raise NotImplementedError

    def _selected(self, data: NetworkData, selection: Selection) -> Bools:
        raise NotImplementedError

    def _proteins(self, data: NetworkData, rows: Ints) -> Ints:
        raise NotImplementedError

    def refresh(self) -> None:
        session = self.session
        if session.dataset is None:
            self._job.cancel()
            self._data = None
            self.table.set_columns({})
            return
        data, selection = network_data(session.dataset, session.catalogue), session.selection
        only = (
            (self._listed if selection is self._own else selection)
            if self.selected_only.isChecked()
            else None
        )
        context = session.dataset.context
        is_listed = only is self._listed and context is self._context
        if self._data is None or not data.same_as(self._data) or not is_listed:
            if self._data is None or data.network is not self._data.network:
                self._show((self._rows[:0], {}))
            self._data, self._context, self._listed = data, context, only
            self._job.stream(lambda progress: self._listings(data, context, only, progress), self._show)
        elif selection is not self._own:
            self._mark()

    def _relist(self) -> None:
        self._own = None
        self.outdate()

    def _show(self, listing: tuple[Ints, Columns]) -> None:
        self._rows, columns = listing
        self.table.set_columns(columns)
        self._mark()

    def _mark(self) -> None:
        if self._is_current() and self._data and len(self._rows) and self._listed is None:
            self.table.mark(np.flatnonzero(self._selected(self._data, self.session.selection)[self._rows]))

    def _is_current(self) -> bool:
        dataset = self.session.dataset
        return bool(dataset and self._data and self._data.network is dataset.network)

    def _choose(self, places: Ints) -> None:
        if self._is_current() and self._data:
            self.session.select_proteins(self._proteins(self._data, self._rows[places]))
            self._own = self.session.selection


class ProteinTable(_NetworkTable):
    title = "Proteins"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        importing = button("Import table…", lambda: import_protein_table(session, self.notice))
        self.table.tools.insertWidget(self.table.tools.count() - 2, importing)

    def _listings(
        self, data: NetworkData, context: Context, only: Selection | None, progress: Progress
    ) -> Iterator[tuple[Ints, Columns]]:
        rows = np.flatnonzero(data.network.present) if only is None else only.proteins
        repeats_names = tuple(data.labels) == data.network.proteins
        titles = [title for title in data.protein_titles if title != IDENTIFIER or not repeats_names]
        yield (
            rows,
            {title: each[rows] for title in titles if (each := data.protein_column(title)) is not None},
        )

    def _selected(self, data: NetworkData, selection: Selection) -> Bools:
        return _marked(data, selection)

    def _proteins(self, data: NetworkData, rows: Ints) -> Ints:
        return rows


class InteractionTable(_NetworkTable):
    title = "Interactions"

    def _listings(
        self, data: NetworkData, context: Context, only: Selection | None, progress: Progress
    ) -> Iterator[tuple[Ints, Columns]]:
        network = data.network
        rows = np.arange(network.edge_count) if only is None else np.flatnonzero(self._selected(data, only))
        columns: dict[str, Column | Coded] = {
            title: Coded(network.edges[rows, side], data.labels) for side, title in enumerate(ENDS)
        }
        if network.weights is not None:
            columns[WEIGHT] = network.weights[rows]
        for title, values in data.given_edge_columns.items():
            columns[title] = values if only is None else values[rows]
        if data.complexes is not None:
            shared = np.zeros(network.edge_count, np.int8)
            shared[data.within_complexes(progress)] = 1
            columns[SHARED_COMPLEX] = Coded(shared[rows], ("No", "Yes"))
        if context.published.links:
            columns[REPORTED_IN] = Coded(*context.published.reports_of(network.edges[rows]))
        if network.edge_count > _MEASURED_AT_ONCE:
            yield rows, dict(columns)
        if (bridgeness := data.edge_column(BRIDGENESS, progress)) is not None:
            yield rows, columns | {BRIDGENESS: bridgeness[rows]}

    def _selected(self, data: NetworkData, selection: Selection) -> Bools:
        """Within the selected complexes, or else of the selected proteins."""
        first, second = _marked(data, selection).take(data.network.edges).T
        return first & second if selection.complexes else first | second

    def _proteins(self, data: NetworkData, rows: Ints) -> Ints:
        return np.flatnonzero(np.bincount(data.network.edges.take(rows, axis=0).ravel()))


def _marked(data: NetworkData, selection: Selection) -> Bools:
    return np.bincount(selection.proteins, minlength=data.network.protein_count) > 0
