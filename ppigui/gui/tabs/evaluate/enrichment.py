"""The page of GO enrichment: all complexes' best terms, beside what random sets give."""

from functools import partial
from typing import Any

import numpy as np

from ppigui.analysis.enrichment import BACKGROUNDS, Enrichment, enrich, random_share
from ppigui.core.annotations import ASPECTS
from ppigui.core.arrays import Column, Ints
from ppigui.core.progress import Progress
from ppigui.formats.recognise import FileKind
from ppigui.gui.widgets.basic import Chooser, Notice, column, label, row
from ppigui.gui.widgets.fitted_table import FittedTable
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.run_page import RunPage
from ppigui.project.catalogue import Catalogue
from ppigui.workflows.evaluation import GO_FLATTERS, enrichment_sentence, enrichment_table

_TIPS = {
    "Corrected P": "P times the number of terms tested (Bonferroni).",
    "P": "The hypergeometric tail. Uncorrected, most random sets pass 0.01 too.",
    "Hits": "The complex's proteins that have the term.",
    "Size": "The complex's proteins in the background.",
    "Term size": "The background's proteins that have the term.",
    "Background": "The proteins in the background.",
}
_Outcome = tuple[Enrichment, float, dict[str, Column]]


class EnrichmentPage(RunPage):
    title = "GO enrichment"
    beside = ("detail",)

    _listed = Held[Catalogue | None](None)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.headline, self.description = label(role="title", wrap=True), label(role="faint", wrap=True)
        self.caveat = Notice()
        self.aspect, self.background, self.top = choosers = (
            Chooser([(None, "All three aspects"), *ASPECTS.items()]),
            Chooser(BACKGROUNDS.items()),
            Chooser([(1, "Best term"), (5, "Best 5 terms"), (20, "Best 20 terms")]),
        )
        for chooser, name in zip(choosers, ("Aspect", "Background", "Terms for each complex"), strict=True):
            chooser.setAccessibleName(name)
            chooser.activated.connect(lambda _: self.outdate())
        self.table = FittedTable(self.session.jobs, "GO enrichment", ("Term",), wraps=True, title_tips=_TIPS)
        self.table.last_in_view = ("Term size", "P")
        self.table.chosen.connect(self._select)
        self.table.activated.connect(lambda _: host.reveal_selection())
        head = column(self.headline, self.description, self.caveat, row(*choosers, None), margin=8, spacing=4)
        self.lay_out(head, self.table)

    def show_catalogue(self, catalogue: Catalogue) -> None:
        annotations, run = catalogue.dataset.annotations, catalogue.run
        if annotations is None:
            self.placeholder.lack(
                "No GO annotations",
                "Choose the organism in the sidebar, or load its annotations.",
                ("Load annotations…", lambda: self._host.opener.ask(FileKind.ANNOTATIONS)),
            )
            return
        choices: dict[str, Any] = {
            name: getattr(self, name).value for name in ("aspect", "background", "top")
        }

        def work(progress: Progress) -> _Outcome:
            found = enrich(run.complexes.members, run.network, annotations, **choices, progress=progress)
            # The headline judges the method, and the table lists what is shown.
            shown = found
            if catalogue.complexes is not run.complexes:
                shown = enrich(
                    catalogue.complexes.members, run.network, annotations, **choices, progress=progress
                )
            return found, random_share(found, progress=progress), enrichment_table(shown, catalogue.names)

        self._working.start(work, partial(self._show, catalogue))

    def _show(self, catalogue: Catalogue, outcome: _Outcome) -> None:
        enrichment, by_chance, table = outcome
        self._listed = catalogue
        self.headline.setText(enrichment_sentence(enrichment, by_chance))
        self.description.setText(enrichment.background.description)
        self.caveat.say(f"GO guided this run. {GO_FLATTERS}" if catalogue.run.annotations else "")
        self.table.set_columns(table)

    def _select(self, rows: Ints) -> None:
        if self._listed is self.session.catalogue:
            numbers = np.asarray(self.table.columns["Complex"])[rows] - 1
            self.session.select_complexes(dict.fromkeys(numbers.tolist()))
