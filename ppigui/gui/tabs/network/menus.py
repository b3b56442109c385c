"""The Network tab's two menus, which its tool bar and the menu bar share."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ppigui.drawing.layouts import LAYOUTS
from ppigui.gui.tabs.network.commands import open_as_network, select_from_list, select_neighbours
from ppigui.gui.tabs.network.tab import NetworkTab


class NetworkMenus(QObject):
    def __init__(self, tab: NetworkTab) -> None:
        super().__init__(tab)
        self._tab, session, arranger = tab, tab.session, tab.arranger
        self.selection, self.layout = tab.select_menu, tab.layout_menu
        self.actions: dict[str, QAction] = {}
        self._conditions: dict[QAction, Callable[[], object]] = {}

        def selected() -> int:
            return len(session.selection.proteins)

        add = partial(self._add, self.selection)
        add("Add neighbours", partial(select_neighbours, session), "Ctrl+Shift+N", when=selected)
        add("From a list…", partial(select_from_list, session, tab.notice), "Ctrl+L")
        add("All", lambda: tab.pick_proteins(tab.shown(), "replace"), QKeySequence.StandardKey.SelectAll)
        add("Invert", lambda: tab.pick_proteins(tab.shown(), "toggle"), "Ctrl+Shift+I")
        add("None", lambda: session.select_proteins(session.selection.proteins[:0]), "Esc", when=selected)
        self.selection.addSeparator()
        add("Zoom to the selection", tab.reveal_selection, "Ctrl+Shift+F", when=selected)
        add("Fit the network", tab.canvas.fly_to, "Ctrl+0")
        self.selection.addAction(tab.following)
        self.selection.addSeparator()
        add("Show the selection alone", tab.show_selection_alone, when=selected)
        add("Show the whole network", partial(arranger.show_part, None), when=lambda: arranger.part)
        add(
            "Open the selection as a network",
            lambda: open_as_network(session, session.selection.proteins),
            when=selected,
        )

        add = partial(self._add, self.layout)
        for layout, words in LAYOUTS.items():
            add(
                words,
                partial(arranger.lay_out, layout),
                when=(lambda: session.catalogue) if layout == "grouped" else None,
            )
        self.layout.addSeparator()
        add("Another force-directed layout", partial(arranger.lay_out, "force", new_seed=True))

        for signal in (session.project_changed, session.selection_changed, arranger.changed):
            signal.connect(self._enable)
        self._enable()

    def _add(
        self,
        menu: QMenu,
        text: str,
        triggered: Callable[[], object],
        shortcut: QKeySequence.StandardKey | str = "",
        *,
        when: Callable[[], object] | None = None,
    ) -> QAction:
        """Keys that tables and text boxes use too work only within the tab. The others work everywhere."""
        action = self.actions[text] = menu.addAction(text)
        action.triggered.connect(lambda: triggered())
        action.setShortcut(QKeySequence(shortcut))
        if not str(shortcut).startswith("Ctrl+"):
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._tab.addAction(action)
        self._conditions[action] = when or (lambda: self._tab.session.dataset)
        return action

    def _enable(self) -> None:
        for action, when in self._conditions.items():
            action.setEnabled(bool(when()))
