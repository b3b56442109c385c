"""The Compare tab: all methods side by side, and what differs between two runs."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ppigui.formats.recognise import FileKind
from ppigui.gui.tabs.evaluate.compare.methods import MethodsPage
from ppigui.gui.tabs.evaluate.compare.two_runs import TwoRunsPage
from ppigui.gui.widgets.paged_tab import PagedTab
from ppigui.project.dataset import Dataset

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window

_TAKEN = "was taken as the known complexes."


class CompareTab(PagedTab):
    title = "Compare"

    def __init__(self, window: "Window") -> None:
        super().__init__(window.session)
        self.methods, self.two_runs = MethodsPage(window), TwoRunsPage(window)
        self.add_pages(self.methods, self.two_runs)


def install(window: "Window") -> None:
    window.add_tab(tab := CompareTab(window))
    session = window.session

    def run_all() -> None:
        tab.turn_to(window, tab.methods)
        tab.methods.run_all.start()

    def import_result() -> None:
        tab.turn_to(window, tab.methods)
        tab.methods.import_results()

    def await_complexes(kind: FileKind, path: Path) -> None:
        """Known complexes and another program's result look alike."""
        if kind == FileKind.COMPLEXES and (before := session.dataset):
            session.enqueue(lambda project, _: project.dataset, partial(offer_as_run, path, before))

    def offer_as_run(path: Path, before: Dataset, after: Dataset | None) -> None:
        if after is None or after.known is None or after.known is before.known:
            return
        # A list with names is seldom a result, so its offer gives way to a warning about another file.
        warned = window.notice.text and not window.notice.text.endswith(_TAKEN)
        if not (warned and any(after.known.sets.names)):
            window.notice.say(
                f"{path.name} {_TAKEN}",
                ("It is another program's result", partial(take_as_run, path, before)),
            )

    def take_as_run(path: Path, before: Dataset) -> None:
        window.notice.clear()
        if session.project.dataset_with(before.id) is None:
            return
        session.change(session.project.showing_dataset(before.id), by_user=False)
        session.edit_dataset(lambda dataset, _: dataset.with_known(before.known))
        tab.turn_to(window, tab.methods)
        tab.methods.import_result(path)

    window.opener.recognised.connect(await_complexes)
    window.menus.add("analyses", "Run &all methods", run_all, when=lambda: window.session.dataset)
    window.menus.add(
        "data", "&Import another program's result…", import_result, when=lambda: window.session.dataset
    )
