"""The Network tab, and the tables of proteins and interactions."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeySequence

from ppigui.formats.recognise import FileKind
from ppigui.gui.tabs.network import statistics
from ppigui.gui.tabs.network.menus import NetworkMenus
from ppigui.gui.tabs.network.tab import NetworkTab
from ppigui.gui.tabs.network.tables import InteractionTable, ProteinTable
from ppigui.gui.widgets.host import Host


def install(host: Host) -> None:
    session, menus = host.session, host.menus
    tab = NetworkTab(session, menus.submenus)
    NetworkMenus(tab)
    host.add_tab(tab)
    for table in (ProteinTable(session), InteractionTable(session)):
        host.add_table(table, table.title)
    statistics.install(host, tab.select_menu)

    def show() -> None:
        host.show_tab(tab.title)

    def import_table(path: Path) -> None:
        show()
        tab.import_table(path)

    host.show_in_network.connect(tab.reveal_selection)
    host.show_in_network.connect(show)
    host.opener.handlers[FileKind.PROTEIN_TABLE] = import_table
    menus.add(
        "data",
        "Import a protein table…",
        lambda: host.opener.ask(FileKind.PROTEIN_TABLE),
        when=lambda: session.dataset,
    )
    for section, menu in (("select", tab.select_menu), ("zoom", tab.layout_menu)):
        menu.triggered.connect(show)
        menus.place(section, menu.menuAction())
    keys = QKeySequence.StandardKey
    for text, factor, shortcut in (("Zoom in", 1.4, keys.ZoomIn), ("Zoom out", 1 / 1.4, keys.ZoomOut)):
        zoom = menus.add(
            "zoom", text, partial(tab.canvas.zoom, factor), shortcut, when=lambda: session.dataset
        )
        zoom.triggered.connect(show)
