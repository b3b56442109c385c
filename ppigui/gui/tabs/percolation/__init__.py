"""The Percolation tab: whether the network's weak ties are what holds it together."""

from PySide6.QtWidgets import QTabWidget

from ppigui.analysis.percolation import Percolation, percolate
from ppigui.core.arrays import Floats
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.drawing.layouts import first_positions
from ppigui.drawing.network_data import NetworkData
from ppigui.figures.percolation import bridgeness_plots, every_percolation_plot
from ppigui.figures.plot import Plot
from ppigui.gui.plots.view import PlotGrid
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.percolation.falling_apart import FallingApart
from ppigui.gui.widgets.basic import Placeholder, column, holder, label, row
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.gui.widgets.table_button import TableButton


def install(host: Host) -> None:
    host.add_tab(PercolationTab(host.session))


class PercolationTab(Tab):
    title = "Percolation"

    result = Held[Percolation | None](None)
    _network = Held[Network | None](None)
    """The one that has been started on."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._positions: Floats | None = None
        self._percolating = Job(session.jobs, "Percolating")
        self._percolating.cancelled.connect(lambda: self._stopped("Percolation was cancelled."))
        self._laying_out = Job(session.jobs, "Laying out the network")
        self.verdict = label(wrap=True)
        self.table = TableButton(session.jobs, "percolation")
        self.falling_apart = FallingApart(session.jobs)
        self.every_score, self.bridgeness = PlotGrid(4, least=(240, 220)), PlotGrid(2)
        self.pages = QTabWidget()
        self.pages.addTab(self.falling_apart, "Falling apart")
        self.pages.addTab(self.every_score, "All scores")
        self.pages.addTab(self.bridgeness, "Bridgeness and similarity")
        self.pages.currentChanged.connect(self._fill_page)
        above = row(margin=8, spacing=12)
        above.addWidget(self.verdict, 1)
        above.addWidget(self.table)
        self.placeholder = Placeholder(holder(column(above, self.pages, spacing=0)))
        self.setLayout(column(self.placeholder))
        self._plots: dict[PlotGrid, list[Plot]] = {}
        self._laying_out.cancelled.connect(
            lambda: self.falling_apart.picture.say("The layout was cancelled.")
        )
        self.follow(session.project_changed)
        session.dataset_changed.connect(self._forget_other_network)

    def refresh(self) -> None:
        if self._network is None:
            self._start()
        else:
            self._show_cut()
            self._place_proteins()

    def offers(self) -> list[Offer]:
        if self.result is None:
            return []
        every_score, bridgeness = self._plots[self.every_score], self._plots[self.bridgeness]
        by_page = [
            self.falling_apart.offers(),
            [Offer("Percolation by every score", lambda _: every_score)],
            [Offer("Bridgeness against similarity", lambda _: bridgeness)],
        ]
        shown = by_page.pop(self.pages.currentIndex())
        return [offer for page in (shown, *by_page) for offer in page]

    def _forget_other_network(self) -> None:
        if (dataset := self.session.dataset) is None or dataset.network is not self._network:
            self._network = self.result = self._positions = None
            self._percolating.cancel()
            self._laying_out.cancel()

    def _start(self) -> None:
        if self.session.dataset is None:
            return
        self._network = network = self.session.dataset.network

        def work(progress: Progress) -> tuple[Percolation, list[Plot]]:
            result = percolate(network, 0, progress=progress)
            return result, bridgeness_plots(result)

        self.placeholder.lack("Taking the network apart…")
        self._percolating.start(work, lambda done: self._show(*done), self._stopped)

    def _stopped(self, reason: InputError | str) -> None:
        retry = [("Run again", self._start)] if isinstance(reason, str) else []
        self.placeholder.lack("No curves", str(reason), *retry)

    def _show(self, result: Percolation, bridgeness: list[Plot]) -> None:
        self.result = result
        self._plots = {self.every_score: every_percolation_plot(result), self.bridgeness: bridgeness}
        self.verdict.setText(result.verdict())
        self.table.offer(lambda: result.columns(result.scores))
        self.falling_apart.show_result(result)
        self._show_cut()
        self._fill_page()
        self.placeholder.show_content()
        self._lay_out()
        self._place_proteins()

    def _show_cut(self) -> None:
        run = self.session.project.run
        if self.result is not None:
            is_ours = run is not None and run.network.edge_count == self.result.network.edge_count
            removed = run.complexes.facts.get("pruned_edges", 0) if run and is_ours else 0
            self.falling_apart.show_cut(removed / self.result.network.edge_count)

    def _fill_page(self) -> None:
        if isinstance(page := self.pages.currentWidget(), PlotGrid):
            page.show_plots(self._plots[page])

    def _lay_out(self) -> None:
        session, dataset, style = self.session, self.session.dataset, self.session.style
        if dataset is None or dataset.positions is not None:
            return

        self._laying_out.start(
            lambda progress: first_positions(dataset.network, style, progress=progress),
            lambda positions: session.fill_in(
                lambda project: project.placing(dataset, positions), throughout=True
            ),
        )

    def _place_proteins(self) -> None:
        dataset = self.session.dataset
        if self.result is None or dataset is None:
            return
        if dataset.positions is not None and dataset.positions is not self._positions:
            self._positions = dataset.positions
            self.falling_apart.show_network(NetworkData(dataset.network, dataset.labels), dataset.positions)
