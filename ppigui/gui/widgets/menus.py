"""The menu bar, as named sections that features add their actions to."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QMainWindow, QMenu, QWidget

from ppigui.gui.state.session import Session
from ppigui.gui.widgets.icons import icon

SECTIONS = {
    "&File": ("open", "data", "save", "export", "quit"),
    "&Edit": ("undo", "select", "change", "find"),
    "&View": ("zoom", "docks", "theme"),
    "&Analyse": ("run", "analyses"),
    "&Help": ("help", "about"),
}
Shortcut = QKeySequence.StandardKey | str


class _MenuKeysFirst(QObject):
    """On Linux a text field would keep these keys for moving and deleting."""

    _KEYS = ("Ctrl+E", "Ctrl+K", "Ctrl+D")

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, left: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, QLineEdit | QAbstractSpinBox):
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and QKeySequence(event.keyCombination()).toString() in self._KEYS
        )


class Menus:
    def __init__(self, window: QMainWindow, session: Session) -> None:
        self._window, self._session = window, session
        self._ends: dict[str, tuple[QMenu, QAction]] = {}
        self._conditions: dict[QAction, Callable[[], object]] = {}
        self.actions: dict[str, QAction] = {}
        """By their text, without its shortcut mark or dots."""
        self.submenus: dict[str, QMenu] = {}
        _MenuKeysFirst(window)
        for title, sections in SECTIONS.items():
            menu = window.menuBar().addMenu(title)
            self._ends |= {section: (menu, menu.addSeparator()) for section in sections}
        session.status_changed.connect(self._enable)
        session.selection_changed.connect(self._enable)

    def add(
        self,
        section: str | QMenu,
        text: str,
        triggered: Callable[[], object],
        shortcut: Shortcut | None = None,
        *,
        icon_name: str = "",
        when: Callable[[], object] | None = None,
    ) -> QAction:
        """`when` says whether it can be used. It is asked after each change of the session."""
        action = QAction(text, self._window, iconVisibleInMenu=False)
        action.triggered.connect(lambda: triggered())
        if shortcut is not None:
            action.setShortcut(QKeySequence(shortcut))
        if icon_name:
            action.setIcon(icon(icon_name))
        if when:
            self._conditions[action] = when
            action.setEnabled(bool(when()))
        self.actions[text.replace("&", "").rstrip("…")] = action
        self.place(section, action)
        return action

    def place(self, section: str | QMenu, action: QAction) -> None:
        if isinstance(section, QMenu):
            section.addAction(action)
        else:
            menu, end = self._ends[section]
            menu.insertAction(end, action)

    def submenu(self, section: str, text: str) -> QMenu:
        menu = self.submenus[text.replace("&", "")] = QMenu(text, self._window)
        self.place(section, menu.menuAction())
        return menu

    def _enable(self) -> None:
        for action, when in self._conditions.items():
            action.setEnabled(bool(when()))
