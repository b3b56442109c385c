"""The Evaluate tab: how good a run is, beside known complexes, GO, other runs and noise."""

from functools import partial

from ppigui.gui.tabs.evaluate.compare import MethodsPage
from ppigui.gui.tabs.evaluate.enrichment import EnrichmentPage
from ppigui.gui.tabs.evaluate.learn import LearnPage
from ppigui.gui.tabs.evaluate.other_results import offer_complexes_as_runs
from ppigui.gui.tabs.evaluate.robustness import RobustnessPage
from ppigui.gui.tabs.evaluate.scores import MeasuresPage, MissedPage
from ppigui.gui.tabs.evaluate.tune import TunePage
from ppigui.gui.tabs.evaluate.two_runs import TwoRunsPage
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.paged_tab import PagedTab


class EvaluateTab(PagedTab):
    title = "Evaluate"


def install(host: Host) -> None:
    session = host.session
    known, enrichment, compare = MeasuresPage(host), EnrichmentPage(host), MethodsPage(host)
    tab = EvaluateTab(session)
    tab.add_pages(known, MissedPage(host), enrichment, compare, TwoRunsPage(host))
    tab.add_pages(TunePage(session), RobustnessPage(host), LearnPage(host))
    host.add_tab(tab)
    offer_complexes_as_runs(host, compare)
    for section, text, page, action in (
        ("analyses", "&Score against known complexes", known, None),
        ("analyses", "&GO enrichment", enrichment, None),
        ("analyses", "Run &all methods", compare, compare.run_all.start),
        ("data", "&Import another program's result…", compare, compare.import_results),
    ):
        item = host.menus.add(section, text, partial(host.show_tab, page.title), when=lambda: session.dataset)
        if action:
            item.triggered.connect(lambda _=False, action=action: action())
