"""The Network tab, and the tables of proteins and interactions."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from ppigui.formats.recognise import FileKind
from ppigui.gui.tabs.network.tab import NetworkTab
from ppigui.gui.tabs.network.tables import InteractionTable, ProteinTable

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window


def install(window: "Window") -> None:
    session, menus = window.session, window.menus
    tab = NetworkTab(session)
    window.add_tab(tab)
    for table in (ProteinTable(session), InteractionTable(session)):
        window.tables.addTab(table, table.title)

    def show() -> None:
        window.show_tab(tab.title)

    def import_table(path: Path) -> None:
        show()
        tab.import_table(path)

    window.show_in_network.connect(tab.reveal_selection)
    window.show_in_network.connect(show)
    window.opener.handlers[FileKind.PROTEIN_TABLE] = import_table
    menus.add(
        "data",
        "Import a protein table…",
        lambda: window.opener.ask(FileKind.PROTEIN_TABLE),
        when=lambda: session.dataset,
    )
    for section, menu in (("select", tab.menus.selection), ("zoom", tab.menus.layout)):
        menu.triggered.connect(show)
        menus.place(section, menu.menuAction())
    keys = QKeySequence.StandardKey
    for text, factor, shortcut in (("Zoom in", 1.4, keys.ZoomIn), ("Zoom out", 1 / 1.4, keys.ZoomOut)):
        zoom = menus.add(
            "zoom", text, partial(tab.canvas.zoom, factor), shortcut, when=lambda: session.dataset
        )
        zoom.triggered.connect(show)
