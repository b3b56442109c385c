"""The Distributions tab: sizes and densities of the runs and of the known complexes."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QMenu, QPushButton

from ppigui.analysis.distributions import CLASSES, Distribution
from ppigui.core.arrays import Column, Ints
from ppigui.core.complexes import Complexes
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.figures.bars import Named, histogram_plot
from ppigui.figures.plot import Plot
from ppigui.gui.plots.view import PlotGrid
from ppigui.gui.state.selecting import switch_to
from ppigui.gui.widgets.basic import Chooser, button, label, plain_caption, row
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.run_page import RunPage
from ppigui.gui.widgets.tab import Offer
from ppigui.gui.widgets.table_button import TableButton
from ppigui.project.catalogue import Catalogue
from ppigui.project.document import Project
from ppigui.project.runs import Run
from ppigui.workflows.comparison import coloured_runs, distributions

_QUANTITIES = ("density", "size")
_HINT = "Click a bar to select its complexes."


class _Bar(NamedTuple):
    plot: int
    complexes: Complexes | None
    words: str
    proteins: Ints
    caption: str


def install(host: Host) -> None:
    host.add_tab(DistributionsTab(host))


class DistributionsTab(RunPage):
    title = "Distributions"
    beside = ("detail",)

    _project = Held(Project())
    _picked = Held[_Bar | None](None)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        session = host.session
        self._found: list[Named[Distribution]] = []
        """What was counted of `_project`."""
        self._hidden: set[str] = set()
        self.unit = Chooser([(True, "Shares"), (False, "Counts")], lambda _: self._draw())
        self.unit.setAccessibleName("Height of the bars")
        self.series = QMenu(self)
        self.series.aboutToShow.connect(self._list_series)
        chooser = QPushButton("Runs to show", autoDefault=False)
        chooser.setMenu(self.series)
        self.table = TableButton(session.jobs, "distributions")
        self.grid = PlotGrid(1, least=(260, 190), clickable=True)
        self.grid.clicked.connect(self._select)
        self.caption = label(_HINT, "faint", wrap=True)
        self.reveal = button("Show in network", host.show_in_network.emit)
        self.reveal.setEnabled(False)
        foot = row(self.reveal, margin=6)
        foot.insertWidget(0, self.caption, 1)
        self.lay_out(row(self.unit, chooser, None, self.table, margin=6), self.grid, foot)
        self.follow(session.kept_changed, session.dataset_changed)
        session.selection_changed.connect(self._follow_selection)

    def show_catalogue(self, catalogue: Catalogue) -> None:
        project = self.session.project
        self._working.start(lambda _: distributions(project), partial(self._show, project))

    def offers(self) -> list[Offer]:
        project, hidden, shares = self.session.project, frozenset(self._hidden), bool(self.unit.value)

        def panels(quantities: Sequence[str], progress: Progress) -> list[Plot]:
            shown = [each for each in distributions(project) if each.name not in hidden]
            return [histogram_plot(quantity, shown, shares=shares) for quantity in quantities]

        choices = {"Density and size": _QUANTITIES, "Density": ("density",), "Size": ("size",)}
        return [Offer(name, partial(panels, each)) for name, each in choices.items() if project.run]

    @property
    def _shown(self) -> list[Named[Distribution]]:
        return [each for each in self._found if each.name not in self._hidden]

    def _show(self, project: Project, found: list[Named[Distribution]]) -> None:
        self._project, self._found = project, found
        self._draw()

    def _draw(self) -> None:
        shown, shares = self._shown, bool(self.unit.value)
        self.grid.show_plots([histogram_plot(quantity, shown, shares=shares) for quantity in _QUANTITIES])
        self.table.offer(partial(_columns, shown))
        self._outline()

    def _list_series(self) -> None:
        self.series.clear()
        for each in self._found:
            action = self.series.addAction(plain_caption(each.name), partial(self._toggle, each.name))
            action.setCheckable(True)
            action.setChecked(each.name not in self._hidden)

    def _toggle(self, name: str) -> None:
        self._hidden ^= {name}
        self._draw()

    def _sources(self) -> list[Run | None]:
        """The run behind each series that is shown, and None for the known complexes."""
        runs = {run.name: run.value for run in coloured_runs(self._project)}
        return [runs.get(each.name) for each in self._shown]

    def _select(self, plot: int, series: int, place: int) -> None:
        quantity, picked, run = _QUANTITIES[plot], self._shown[series], self._sources()[series]
        words, dataset = self.grid.plots[plot].x.categories[place], self._project.dataset
        numbers = np.flatnonzero(picked.value.classes(quantity) == CLASSES[quantity].index(words))
        caption = f"{picked.name}: {counted(len(numbers), 'complex')} of {quantity} {words}."
        if run:
            proteins = np.unique(run.complexes.members.take(numbers).indices)
            self._picked = _Bar(plot, run.complexes, words, proteins, caption)
            switch_to(self.session, run, numbers.tolist())
        elif dataset and dataset.reference:
            proteins = np.unique(dataset.reference.inside.take(numbers).indices)
            self._picked = _Bar(plot, None, words, proteins, f"{caption} Their proteins are selected.")
            self.session.select_proteins(proteins)
        self._outline()

    def _follow_selection(self) -> None:
        selected = self.session.selection.proteins
        self.reveal.setEnabled(bool(len(selected)))
        if self._picked and not self.session.loading and not np.array_equal(selected, self._picked.proteins):
            self._picked = None
            self._outline()

    def _outline(self) -> None:
        """The bar is found anew each time, because keeping a run changes the order of the series."""
        bar, sources = self._picked, [run and run.complexes for run in self._sources()]
        self.caption.setText(bar.caption if bar and bar.complexes in sources else _HINT)
        for plot, view in enumerate(self.grid.views):
            classes = view.plot.x.categories
            if bar and bar.plot == plot and bar.complexes in sources and bar.words in classes:
                view.set_chosen((sources.index(bar.complexes), classes.index(bar.words)))
            else:
                view.set_chosen(None)


def _columns(shown: list[Named[Distribution]]) -> dict[str, Column]:
    classes = np.array([(quantity, words) for quantity in _QUANTITIES for words in CLASSES[quantity]], object)
    counts = {each.name: np.concatenate(list(map(each.value.counts, _QUANTITIES))) for each in shown}
    return {"Quantity": classes[:, 0], "Class": classes[:, 1], **counts}
