"""What a tab provides to the window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QTimer, Signal, SignalInstance
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ppigui.core.progress import Progress
from ppigui.figures.page import Panel
from ppigui.gui.state.session import Session
from ppigui.project.figures import PanelRecipe


@dataclass(frozen=True)
class Offer:
    """A figure that Export can write."""

    name: str
    panels: Callable[[Progress], Sequence[Panel]] = lambda progress: ()
    """Runs in a worker, so it holds a snapshot and touches no widget. A kept figure finds it by name."""
    recipes: tuple[PanelRecipe, ...] = ()
    """In its place, for panels that the project alone can draw again, whatever the tab shows by then."""
    wide: bool = False
    """Whether it is made for two columns."""


class View(QWidget):
    """A panel that redraws only while it can be seen, and once for many changes."""

    turn = 0
    """Turns of the event loop that it lets pass first, so that panels do not all draw in one long frame."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._outdated = True
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._take_turn)
        self._waited = 0
        self._later = QTimer(self, singleShot=True)
        self._later.timeout.connect(self.outdate)

    def follow(self, *signals: SignalInstance) -> None:
        """Have `refresh` called after any of the signals."""
        for signal in signals:
            signal.connect(self.outdate)

    def outdate(self) -> None:
        self._outdated = True
        if self.isVisible():
            self._soon.start()

    def outdate_within(self, milliseconds: int) -> None:
        """For results that arrive faster than they are worth drawing."""
        if not self._later.isActive():
            self._later.start(milliseconds)

    def refresh(self) -> None:
        """Show the session as it is now."""
        raise NotImplementedError

    def _take_turn(self) -> None:
        self._waited = (self._waited + 1) % (self.turn + 1)
        if self._waited:
            self._soon.start()
        else:
            self._refresh_if_seen()

    def _refresh_if_seen(self) -> None:
        if self._outdated and self.isVisible():
            self._outdated = False
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_if_seen()


class Tab(View):
    title = ""
    beside: tuple[str, ...] = ()
    """Which of the docks "detail" and "tables" are open with this tab, until the user says otherwise."""
    turned = Signal()
    """Another page is in view."""

    @property
    def page(self) -> "Tab":
        """The page that is in view. Most tabs are their own."""
        return self

    def turn_to(self, title: str) -> bool:
        """Bring the page with this title into view, if there is one."""
        return title == self.title

    def applies(self) -> bool:
        """Whether the tab is offered for the present project."""
        return True

    def offers(self) -> list[Offer]:
        """The figures that it shows now, the most wanted first."""
        return []
