"""A tab that has pages of its own."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QTabWidget

from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import column
from ppigui.gui.widgets.tab import Offer, Tab

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window


class PagedTab(Tab):
    """Each page is a `Tab` too, and refreshes itself only while it is seen."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pages = QTabWidget()
        self._pages: list[Tab] = []
        self.setLayout(column(self.pages))

    def add_pages(self, *pages: Tab) -> None:
        self._pages += pages
        for page in pages:
            self.pages.addTab(page, page.title)

    def turn_to(self, window: "Window", page: Tab) -> None:
        self.pages.setCurrentWidget(page)
        window.show_tab(self.title)

    def refresh(self) -> None:
        pass

    def offers(self) -> list[Offer]:
        pages = sorted(self._pages, key=lambda page: page is not self.pages.currentWidget())
        return [offer for page in pages for offer in page.offers()]
