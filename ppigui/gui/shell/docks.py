"""The docks: where they are, which each tab opens, and remembering both."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from ppigui.gui.widgets.file_dialogs import settings
from ppigui.gui.widgets.tab import Tab
from ppigui.gui.widgets.theme import theme

Area = Qt.DockWidgetArea
_ROOMY = QSize(1500, 940)
_PLACES = {
    "sidebar": ("Data and method", Area.LeftDockWidgetArea, 280),
    "detail": ("Selected complex", Area.RightDockWidgetArea, 340),
    "tables": ("Tables", Area.BottomDockWidgetArea, 178),
}


class _Grip(QWidget):
    """In place of a title bar, which a small screen has no room for: something to drag the dock by."""

    def __init__(self, dock: QDockWidget) -> None:
        super().__init__(dock)
        self.setToolTip("Drag to move this panel. The View menu hides and shows it.")
        self.setCursor(Qt.CursorShape.OpenHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(40, 8)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.width() // 2 - 14, 4, 28, 2, theme().shade("edge"))


class Docks:
    def __init__(self, window: QMainWindow, panels: dict[str, QWidget]) -> None:
        self._window = window
        self._tab: Tab | None = None
        self._chosen: dict[str, bool] = {}
        """What the user opened or closed, by "tab/dock"."""
        window.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, Area.RightDockWidgetArea)
        self.docks: dict[str, QDockWidget] = {}
        self.toggles: list[QAction] = []
        for name, panel in panels.items():
            dock = self.docks[name] = QDockWidget(_PLACES[name][0], window)
            dock.setObjectName(name)
            dock.setWidget(panel)
            dock.setTitleBarWidget(_Grip(dock))
            window.addDockWidget(_PLACES[name][1], dock)
            self.toggles.append(dock.toggleViewAction())

    def show_for(self, tab: Tab | None) -> None:
        """Open the docks that go with the tab. With None, as before a network is open, close all."""
        self._note_choices()
        self._tab = tab
        for name, dock in self.docks.items():
            dock.toggleViewAction().setEnabled(tab is not None)
            dock.setVisible(tab is not None and self._chosen.get(f"{tab.title}/{name}", _usual(tab, name)))

    def reset(self) -> None:
        tab, self._tab, self._chosen = self._tab, None, {}
        for name, dock in self.docks.items():
            _, area, size = _PLACES[name]
            dock.setFloating(False)
            self._window.addDockWidget(area, dock)
            dock.show()
        for name, dock in self.docks.items():
            _, area, size = _PLACES[name]
            across = (
                Qt.Orientation.Vertical if area == Area.BottomDockWidgetArea else Qt.Orientation.Horizontal
            )
            self._window.resizeDocks([dock], [size], across)
        if layout := self._window.layout():
            layout.activate()
        self.show_for(tab)

    def restore(self) -> None:
        stored = settings()
        geometry, state = stored.value("geometry"), stored.value("docks")
        if not (isinstance(geometry, QByteArray) and self._window.restoreGeometry(geometry)):
            room = self._window.screen().availableSize()
            self._window.resize(room.boundedTo(_ROOMY))
            if room.height() < _ROOMY.height() + 60:
                self._window.setWindowState(Qt.WindowState.WindowMaximized)
        if isinstance(state, QByteArray) and self._window.restoreState(state):
            chosen = stored.value("docks_by_tab")
            self._chosen = dict(chosen) if isinstance(chosen, dict) else {}
        else:
            self.reset()

    def remember(self) -> None:
        self._note_choices()
        stored = settings()
        stored.setValue("geometry", self._window.saveGeometry())
        stored.setValue("docks", self._window.saveState())
        stored.setValue("docks_by_tab", self._chosen)

    def _note_choices(self) -> None:
        if self._tab is not None:
            self._chosen |= {
                f"{self._tab.title}/{name}": not dock.isHidden() for name, dock in self.docks.items()
            }


def _usual(tab: Tab, name: str) -> bool:
    return name == "sidebar" or name in tab.beside
