"""The network's statistics, which follow it once they are asked for, and shortest paths."""

from functools import partial

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QGridLayout, QMenu

from ppigui.analysis.statistics.paths import Route, shortest_paths
from ppigui.core.arrays import Ints
from ppigui.core.words import counted
from ppigui.formats.text.table_writer import table_text
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import (
    Placeholder,
    button,
    column,
    empty_layout,
    icon_button,
    label,
    row,
    scrolling,
)
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import View
from ppigui.gui.widgets.table_view import TableView
from ppigui.project.dataset import Dataset
from ppigui.project.statistics import NOT_MEASURED, KeptStatistics
from ppigui.workflows.statistics import measured, paths_table

_ACROSS = 5
_COLUMNS = "Betweenness, closeness, clustering, core number and MCC"


def install(host: Host, select_menu: QMenu) -> None:
    session, summary, paths = host.session, StatisticsPage(host), PathsPage(host)
    host.add_table(summary, summary.title)

    def show() -> None:
        ask_for_statistics(session)
        host.show_table(summary.title)

    host.menus.add("analyses", "Network s&tatistics", show, when=lambda: session.dataset)
    connecting = host.menus.add(
        "analyses",
        "Shortest &paths between the selected proteins",
        paths.connect_selection,
        "Ctrl+Shift+P",
        when=lambda: len(session.selection.proteins) > 1,
    )
    select_menu.insertAction(select_menu.actions()[1], connecting)


def ask_for_statistics(session: Session) -> None:
    if session.dataset and session.dataset.statistics is None:
        session.update_dataset("Measure the network", statistics=NOT_MEASURED)


class StatisticsPage(View):
    title = "Statistics"

    _shown = Held[KeptStatistics | None](None)

    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        self._job = Job(session.jobs, "Measuring the network")
        self._job.cancelled.connect(self._do_without)
        self._measuring: tuple[str, float | None] | None = None
        self.figures, self._where = QGridLayout(), label(role="faint", wrap=True)
        self.figures.setVerticalSpacing(0)
        self.figures.setRowMinimumHeight(2, 6)
        copy = icon_button("copy", "Copy the summary", self._copy)
        below = row(self._where, button("Show the proteins", partial(host.show_table, "Proteins")), copy)
        below.setStretch(0, 1)
        self.placeholder = Placeholder(scrolling(column(self.figures, None, below, margin=8)))
        self.setLayout(column(self.placeholder))
        self.follow(session.project_changed)
        session.project_changed.connect(self._keep_up)

    def refresh(self) -> None:
        dataset = self.session.dataset
        if dataset is None or dataset.statistics is None:
            self.placeholder.lack(
                "",
                f"{_COLUMNS}, and a summary.",
                ("Measure the network", partial(ask_for_statistics, self.session)),
            )
        elif (statistics := dataset.current_statistics) is NOT_MEASURED:
            self.placeholder.lack("Measuring the network…")
        else:
            self.placeholder.show_content()
            if statistics is not self._shown:
                self._show(statistics)

    def _show(self, statistics: KeptStatistics) -> None:
        self._shown = statistics
        empty_layout(self.figures)
        for place, (title, value) in enumerate(statistics.summary.items()):
            line, across = divmod(place, _ACROSS)
            self.figures.addWidget(label(title, "faint"), 3 * line, across)
            self.figures.addWidget(
                label(f"{value:{',.0f' if value >= 1000 else '.3g'}}"), 3 * line + 1, across
            )
        self._where.setText(
            " ".join([f"{_COLUMNS} are columns to sort, filter and style by.", *statistics.notes])
        )

    def _copy(self) -> None:
        summary = self._shown.summary if self._shown else {}
        QGuiApplication.clipboard().setText(table_text({"Measure": [*summary], "Value": [*summary.values()]}))

    def _keep_up(self) -> None:
        """Measure again after another cut-off or an edit, whether or not this page is in view."""
        dataset = self.session.dataset
        if dataset is None or dataset.statistics is None or dataset.current_statistics is not NOT_MEASURED:
            self._job.cancel()
        elif not self._job.running or self._measuring != (dataset.revision, dataset.network.cutoff):
            self._measuring = dataset.revision, dataset.network.cutoff
            self._job.start(partial(measured, dataset), self._keep)

    def _keep(self, statistics: KeptStatistics | None) -> None:
        self.session.fill_in(lambda project: project.changing(project.active, statistics=statistics))

    def _do_without(self) -> None:
        self._keep(None)


class PathsPage(View):
    """Joins the tables when it is first needed."""

    title = "Paths"

    def __init__(self, host: Host) -> None:
        super().__init__(host.session)
        self._host, self._job = host, Job(host.session.jobs, "Finding shortest paths")
        self._routes: list[Route] = []
        self.table, self.outcome = TableView(host.session.jobs, self.title), label(role="faint")
        self.table.tools.insertWidget(2, self.outcome)
        self.table.chosen.connect(self._select)
        self.setLayout(column(self.table))
        self._is_added = False
        self._found_in: tuple[str, float | None] | None = None
        host.session.dataset_changed.connect(self._forget)

    def refresh(self) -> None:
        """The paths change only when they are asked for."""

    def connect_selection(self) -> None:
        if dataset := self.session.dataset:
            self._found_in = dataset.revision, dataset.network.cutoff
            ends = self.session.selection.proteins
            self._job.start(
                partial(shortest_paths, dataset.network, ends.tolist()), partial(self._show, dataset, ends)
            )

    def _show(self, dataset: Dataset, ends: Ints, routes: list[Route]) -> None:
        self._routes = routes
        self.table.set_columns(paths_table(routes, dataset.labels))
        self._select(np.arange(len(routes)))
        added, apart = (
            len(self.session.selection.proteins) - len(ends),
            sum(not each.example for each in routes),
        )
        unjoined = f" No path joins {counted(apart, 'pair')}." * bool(apart)
        self.outcome.setText(f"Selected {counted(added, 'protein')} on the way.{unjoined}")
        if not self._is_added:
            self._is_added = True
            self._host.add_table(self, self.title)
        self._host.show_in_network.emit()
        self._host.show_table(self.title)

    def _select(self, rows: Ints) -> None:
        """All the proteins on any shortest path of these pairs."""
        routes = [self._routes[place] for place in rows.tolist()]
        parts = [np.append(route.proteins, [route.first, route.second]) for route in routes]
        self.session.select_proteins(np.concatenate([np.zeros(0, np.int64), *parts]))

    def _forget(self) -> None:
        dataset = self.session.dataset
        if self._found_in is None:
            return
        if dataset is None or self._found_in != (dataset.revision, dataset.network.cutoff):
            self._job.cancel()
            self._routes, self._found_in = [], None
            self.table.set_columns({})
            self.outcome.setText("Select proteins, and choose Analyse ▸ Shortest paths.")
