"""A tab that has pages of its own."""

from PySide6.QtWidgets import QTabWidget

from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import column
from ppigui.gui.widgets.tab import Offer, Tab


class PagedTab(Tab):
    """Each page is a `Tab` too, and refreshes itself only while it is seen."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.pages = QTabWidget()
        self._pages: list[Tab] = []
        self.setLayout(column(self.pages))
        self.pages.currentChanged.connect(self.turned)

    def add_pages(self, *pages: Tab) -> None:
        self._pages += pages
        for page in pages:
            page.setMinimumSize(1, 1)
            self.pages.addTab(page, page.title)

    @property
    def page(self) -> Tab:
        return self._pages[self.pages.currentIndex()]

    def turn_to(self, title: str) -> bool:
        page = next((each for each in self._pages if each.title == title), None)
        if page:
            self.pages.setCurrentWidget(page)
        return page is not None or title == self.title

    def refresh(self) -> None:
        pass

    def offers(self) -> list[Offer]:
        pages = sorted(self._pages, key=lambda page: page is not self.page)
        return [offer for page in pages for offer in page.offers()]
