"""The Known tab: the run that is shown, against known complexes and against GO."""

from functools import partial
from typing import TYPE_CHECKING

from ppigui.gui.tabs.evaluate.known.enrichment import EnrichmentPage
from ppigui.gui.tabs.evaluate.known.scores import MeasuresPage, MissedPage
from ppigui.gui.widgets.paged_tab import PagedTab

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window


class KnownTab(PagedTab):
    title = "Known"
    beside = ("detail",)

    def __init__(self, window: "Window") -> None:
        super().__init__(window.session)
        self.measures, self.missed, self.enrichment = (
            MeasuresPage(window),
            MissedPage(window),
            EnrichmentPage(window),
        )
        self.add_pages(self.measures, self.missed, self.enrichment)


def install(window: "Window") -> None:
    window.add_tab(tab := KnownTab(window))
    for text, page in (("&Score against known complexes", tab.measures), ("&GO enrichment", tab.enrichment)):
        window.menus.add(
            "analyses", text, partial(tab.turn_to, window, page), when=lambda: window.session.dataset
        )
