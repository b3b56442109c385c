"""The pages that need known complexes: every measure, and the known complexes that were missed."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QCheckBox

from ppigui.analysis.distributions import Distribution
from ppigui.analysis.scoring import Matches
from ppigui.core.arrays import Column, Ints
from ppigui.core.words import counted
from ppigui.drawing.palette import BLUE, ORANGE
from ppigui.figures.bars import Named, histogram_plot
from ppigui.figures.plot import Plot
from ppigui.formats.recognise import FileKind
from ppigui.gui.plots.view import PlotGrid
from ppigui.gui.widgets.basic import Action, Chooser, Notice, button, column, label, plain_tip
from ppigui.gui.widgets.fitted_table import FittedTable
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.offer import OfferBar
from ppigui.gui.widgets.run_page import RunPage
from ppigui.gui.widgets.tab import Offer
from ppigui.gui.widgets.table_view import TableView
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset
from ppigui.workflows.evaluation import caveats, measures_table, missed_table

_MISSED_TIPS = {
    "Size": "Its proteins in the file.",
    "In network": "How many of them the network has.",
    "Interactions": "The network's interactions among them. With few, no method can find it.",
    "Nearest": "The number of the predicted complex that is most like it.",
    "Overlap": "Their neighbourhood affinity (NA): shared² / (size × size). A match needs 0.2.",
}


class _ReferencePage(RunPage):
    beside = ("detail",)

    def show_catalogue(self, catalogue: Catalogue) -> None:
        if catalogue.matches is not None:
            self.show_matches(catalogue, catalogue.matches)
            return
        known, remedies = catalogue.dataset.known, list[Action]([("Load known complexes…", self._load)])
        if known and known.cut:
            remedies.append(("Use them whole", partial(self._rematch, cut=False)))
        self.placeholder.lack(
            "No known complexes",
            catalogue.dataset.reference_problem
            or "Load a list such as CORUM, the Complex Portal or CYC2008 to score and name the complexes.",
            *remedies,
        )

    def show_matches(self, catalogue: Catalogue, matches: Matches) -> None:
        raise NotImplementedError

    def _load(self) -> None:
        self._host.opener.ask(FileKind.COMPLEXES)

    def _rematch(self, **choices: Any) -> None:
        def edit(dataset: Dataset, _: object) -> Dataset:
            return dataset.with_known(dataset.known and replace(dataset.known, **choices))

        def failed(problem: Exception) -> None:
            self._host.notice.complain(problem)
            self.outdate()

        self.session.edit_dataset("Match the known complexes anew", edit, failed)


class MeasuresPage(_ReferencePage):
    title = "Known"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.headline, self.description = label(role="title", wrap=True), label(role="faint", wrap=True)
        self.caveat = Notice()
        options = [(True, "Cut to the network"), (False, "Whole, as in the papers")]
        self.cut = Chooser(options, lambda cut: self._rematch(cut=cut))
        self.cut.setAccessibleName("How known complexes are taken")
        self.synonyms = QCheckBox("Match synonyms too")
        self.synonyms.setToolTip(
            plain_tip("Finds renamed genes, but scores then differ from published ones.")
        )
        self.synonyms.clicked.connect(lambda on: self._rematch(synonyms=on))
        self.table = TableView(self.session.jobs, "scores")
        self.table.filter.hide()
        for place, each in enumerate((button("Load known complexes…", self._load), self.cut, self.synonyms)):
            self.table.tools.insertWidget(place, each)
        self.offer = OfferBar(self.session, "complexes", "Curated complexes give scores that can be trusted.")
        self.lay_out(
            column(self.headline, self.description, self.caveat, self.offer, margin=8, spacing=4), self.table
        )

    def show_matches(self, catalogue: Catalogue, matches: Matches) -> None:
        def show(scores: dict[str, float] | None) -> None:
            assert scores is not None
            self.headline.setText(
                f"{scores['references_matched']:,} of {counted(len(reference), 'known complex')} found, "
                f"matched F {scores['matched_f']:.3f}"
            )
            self.table.set_columns(measures_table(scores))

        reference, known = matches.reference, catalogue.dataset.known
        assert known is not None
        self.description.setText(reference.description)
        self.caveat.say(" ".join(caveats(catalogue.run, catalogue.dataset)))
        self.offer.set_wanted(reference.demonstration)
        self.cut.set_value(reference.cut)
        self.synonyms.setChecked(known.synonyms)
        self.synonyms.setVisible(known.synonyms or reference.unused_synonyms > 0)
        self._working.start(lambda _: catalogue.scores, show)


class MissedPage(_ReferencePage):
    title = "Missed"

    _listed = Held[Matches | None](None)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.headline = label(role="title", wrap=True)
        self.grid = PlotGrid(1, least=(260, 180))
        self.grid.setFixedHeight(190)
        self.table = FittedTable(
            self.session.jobs,
            "missed complexes",
            ("Known complex", "Proteins"),
            wraps=True,
            title_tips=_MISSED_TIPS,
        )
        self.table.chosen.connect(self._select)
        self.table.activated.connect(lambda _: host.show_in_network.emit())
        hint = label("Select one to select its proteins, or double-click to see it in the network.", "faint")
        self.lay_out(
            column(column(self.headline, hint, margin=8, spacing=4), self.grid, spacing=0), self.table
        )

    def show_matches(self, catalogue: Catalogue, matches: Matches) -> None:
        def show(found: tuple[dict[str, Column], Plot]) -> None:
            self._listed = matches
            self.headline.setText(
                f"{len(matches.missed):,} of {counted(len(matches.reference), 'known complex')} missed"
            )
            self.table.set_columns(found[0])
            self.grid.show_plots([found[1]])

        dataset = catalogue.dataset
        self._working.start(lambda _: (missed_table(matches, dataset), _by_size(matches, dataset)), show)

    def offers(self) -> list[Offer]:
        catalogue = self.session.catalogue
        if catalogue is None or (matches := catalogue.matches) is None:
            return []
        return [Offer("Found and missed, by size", lambda _: [_by_size(matches, catalogue.dataset)])]

    def _select(self, rows: Ints) -> None:
        if (matches := self._listed) and self.session.catalogue and self.session.catalogue.matches is matches:
            self.session.select_proteins(matches.reference.inside.take(matches.missed[rows]).indices)


def _by_size(matches: Matches, dataset: Dataset) -> Plot:
    known = Distribution.of_reference(matches.reference, dataset.network)
    missed = np.isin(np.arange(len(known)), matches.missed)
    shown = [
        Named(name, colour, Distribution(known.sizes[chosen], known.densities[chosen]))
        for name, colour, chosen in (("Found", BLUE, ~missed), ("Missed", ORANGE, missed))
    ]
    return replace(histogram_plot("size", shown, shares=False), title="Known complexes by size")
