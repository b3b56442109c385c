"""The frame of the window: it holds the panels, and is the `Host` that features install themselves in."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QMainWindow,
    QSizePolicy,
    QStackedWidget,
    QTabWidget,
    QToolBar,
    QWidget,
)

from ppigui.gui.dialogs.account import AccountDialog
from ppigui.gui.panels.complexes_table import ComplexesTable
from ppigui.gui.panels.data_panel import DataPanel
from ppigui.gui.panels.detail import DetailPanel
from ppigui.gui.panels.method_panel import MethodPanel
from ppigui.gui.panels.runs_panel import RunsPanel
from ppigui.gui.shell.docks import Docks
from ppigui.gui.shell.opener import Opener
from ppigui.gui.shell.search import SearchBox
from ppigui.gui.shell.status_bar import StatusBar
from ppigui.gui.shell.welcome import Welcome
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.complexes.gallery import GalleryTab
from ppigui.gui.widgets.basic import Notice, column, holder, scrolling
from ppigui.gui.widgets.file_dialogs import settings
from ppigui.gui.widgets.held import release_held
from ppigui.gui.widgets.menus import Menus
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.gui.widgets.theme import ICON, theme
from ppigui.project.view import ViewState


class Frame(QMainWindow):
    show_in_network = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(QIcon(str(ICON)))
        self.setAcceptDrops(True)
        theme().choose(str(settings().value("theme", "system")))
        self.session = session = Session(self)
        self.may_close: list[Callable[[], bool]] = []
        """Each is asked before the window closes, and can refuse."""
        self.notice = Notice(closable=True)
        self.recovery_notice = Notice(closable=True, lasting=True)
        session.jobs.failed.connect(self.notice.complain)
        self.menus = Menus(self, session)
        self.opener = Opener(self)
        self.status = StatusBar(session.jobs)
        self.setStatusBar(self.status)

        self.welcome, self.tabs, self.tables = Welcome(session, self.opener), QTabWidget(), QTabWidget()
        self._pages = QStackedWidget()
        self._tabs: list[Tab] = []
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.tabs)
        self.setCentralWidget(holder(column(self.recovery_notice, self.notice, self._pages, spacing=0)))
        self.gallery, self.complexes_table = GalleryTab(self), ComplexesTable(session)
        self.add_tab(self.gallery)
        self.add_table(self.complexes_table, "Complexes")
        self.data, self.method, self.runs = DataPanel(self), MethodPanel(session), RunsPanel(session)
        self.detail = DetailPanel(self)
        # The kept runs lie outside what scrolls, or a small screen would hide them.
        controls = scrolling(column(self.data, self.method, None, margin=8, spacing=10))
        self.runs.setContentsMargins(8, 4, 8, 8)
        sidebar = holder(parts := column(controls, self.runs, spacing=0))
        parts.setStretchFactor(controls, 1)
        sidebar.setMinimumWidth(270)
        self.docks = Docks(self, {"sidebar": sidebar, "detail": self.detail, "tables": self.tables})
        self.search = SearchBox(self, self.gallery)
        self._add_toolbar()

        for place in range(9):
            QShortcut(QKeySequence(f"Ctrl+{place + 1}"), self.tabs, partial(self._show_nth_tab, place))

    def settle(self) -> None:
        """Once every feature is installed."""
        self.docks.restore()
        self._rehearse()
        for changed in (
            self.tabs.currentChanged,
            self.session.dataset_changed,
            *(tab.turned for tab in self._tabs),
        ):
            changed.connect(self._show_page)
        self.session.project_changed.connect(self._offer_tabs)
        self.session.emptied.connect(lambda: release_held(self))
        self.session.started_over.connect(self._restore)
        self.session.status_changed.connect(self._retitle)
        self._offer_tabs()
        self._show_page()
        self._retitle()

    @property
    def widget(self) -> QWidget:
        return self

    @property
    def tab(self) -> Tab:
        return self._tabs[self.tabs.currentIndex()]

    @property
    def _offered_tabs(self) -> list[Tab]:
        return [tab for tab in self._tabs if tab.applies()]

    def add_tab(self, tab: Tab) -> None:
        # A tab that is not shown must not decide how narrow the window can be.
        tab.setMinimumSize(1, 1)
        self._tabs.append(tab)
        self.tabs.addTab(tab, tab.title)

    def add_table(self, table: QWidget, title: str) -> None:
        self.tables.addTab(table, title)

    def show_table(self, title: str) -> None:
        self.tables.setCurrentIndex([*map(self.tables.tabText, range(self.tables.count()))].index(title))
        self.docks.docks["tables"].show()

    def show_tab(self, title: str) -> Tab:
        """A tab, or a page of one. A title that none has, as a later release may save, gives the first."""
        offered = (tab for tab in self._offered_tabs if tab.turn_to(title))
        self.tabs.setCurrentWidget(next(offered, self.gallery))
        return self.tab.page

    def replace_cutoff(self, replaced: bool) -> None:
        self.data.cutoff.give_way(replaced)

    def add_tool(self, action: QAction) -> None:
        self._toolbar.insertAction(self._after_tools, action)

    def offers(self) -> list[tuple[str, Offer]]:
        """Every figure that can be exported now, after its tab's title. The current tab's come first."""
        tabs = sorted(self._offered_tabs, key=lambda tab: tab is not self.tab)
        return [(tab.title, offer) for tab in tabs for offer in tab.offers()]

    def reveal_selection(self) -> None:
        """Go to the gallery, unless the current tab shows selections itself."""
        if self.tab.title == "Network":
            self.show_in_network.emit()
        else:
            self.show_tab(self.gallery.title)

    def show_account(self) -> None:
        if self.session.dataset:
            importer = self.opener.importer
            dialog = AccountDialog(
                self, self.session.dataset, importer.reread if importer.can_reread() else None
            )
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.open()

    def _rehearse(self) -> None:
        """Draw the panels once, unseen. Their first drawing is slow, and would stall the first run."""
        self.method.refresh()
        self._pages.setCurrentWidget(self.tabs)
        self.docks.show_for(self.gallery)
        self.grab()

    def _add_toolbar(self) -> None:
        self._toolbar = QToolBar(movable=False)
        self._toolbar.setObjectName("tools")
        self._toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._toolbar.setIconSize(QSize(18, 18))
        self._toolbar.toggleViewAction().setVisible(False)
        gap = QWidget()
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._after_tools = self._toolbar.addWidget(gap)
        self._toolbar.addWidget(self.search)
        self.addToolBar(self._toolbar)

    def _show_nth_tab(self, place: int) -> None:
        if place < len(offered := self._offered_tabs):
            self.tabs.setCurrentWidget(offered[place])

    def _offer_tabs(self) -> None:
        if not (self.session.dataset and self.tab.applies()):
            self.tabs.setCurrentWidget(self.gallery)
        for place, tab in enumerate(self._tabs):
            # Qt forgets an earlier change's layout when it is told of a tab that has not changed.
            if self.tabs.isTabVisible(place) != tab.applies():
                self.tabs.setTabVisible(place, tab.applies())

    def _restore(self, view: ViewState) -> None:
        self.notice.clear()
        self.show_tab(view.tab)
        self._show_page()

    def _show_page(self) -> None:
        if self.session.between_projects:  # Closing every panel and opening it again would be a stall.
            return
        loaded = self.session.dataset is not None
        self._pages.setCurrentWidget(self.tabs if loaded else self.welcome)
        self.docks.show_for(self.tab.page if loaded else None)
        self.session.view = replace(self.session.view, tab=self.tab.page.title)
        self.search.setEnabled(loaded)

    def _retitle(self) -> None:
        path, dataset = self.session.path, self.session.dataset
        name = path.name if path else dataset.name if dataset else ""
        self.setWindowTitle(f"{name}[*] – ppigui" if name else "ppigui[*]")
        self.setWindowModified(self.session.modified)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        writes = self.session.jobs.writes
        if writes.busy:
            # Close once the files are written, unless one fails and the user must be told.
            failures = writes.failures
            writes.add(lambda _: None, lambda _: writes.failures == failures and self.close(), key="close")
        if writes.busy or not all(agrees() for agrees in self.may_close):
            event.ignore()
            return
        self.docks.remember()
        self.session.jobs.close()
