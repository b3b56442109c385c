"""The actions of the window's own frame: opening, undo, docks, theme and running."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from ppigui.export.complex_files import COMPLEX_TYPES, write_catalogue
from ppigui.gui.widgets.basic import announce, plain_caption
from ppigui.gui.widgets.file_dialogs import ask_where_to_save, settings
from ppigui.gui.widgets.theme import theme
from ppigui.workflows.loading import EXAMPLE

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window

Keys = QKeySequence.StandardKey


def install(window: "Window") -> None:
    session, menus, opener = window.session, window.menus, window.opener
    window.add_tool(menus.add("open", "&Open…", opener.ask, Keys.Open, icon_name="folder-open-outline"))
    recent = menus.submenu("open", "Open &recent")
    recent.aboutToShow.connect(partial(_list_recent, window, recent))
    menus.add("open", "Open the e&xample", lambda: opener.open([Path(EXAMPLE)]))
    menus.add("data", "How the files were read", window.show_account, "Ctrl+I", when=lambda: session.dataset)
    export = partial(_export_complexes, window)
    menus.add("export", "Export &complexes…", export, "Ctrl+Shift+E", when=lambda: session.catalogue)
    menus.add("quit", "&Quit", window.close, "Ctrl+Q")

    undo, redo = session.undo_stack.createUndoAction(window), session.undo_stack.createRedoAction(window)
    for action, keys in ((undo, Keys.Undo), (redo, Keys.Redo)):
        action.setShortcuts(keys)
        menus.place("undo", action)
    menus.add(
        "find", "&Find a protein", partial(_focus_search, window), Keys.Find, when=lambda: session.dataset
    )

    for toggle in window.docks.toggles:
        menus.place("docks", toggle)
    menus.add("docks", "Reset the panels", window.docks.reset)
    schemes, stored = QActionGroup(window), settings().value("theme", "system")
    for choice, words in (("system", "Colours of the system"), ("light", "Light"), ("dark", "Dark")):
        action = schemes.addAction(menus.add("theme", words, partial(_choose_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == stored)

    menus.add("run", "&Run", session.run, "Ctrl+R", when=lambda: session.dataset)
    menus.add("run", "&Keep this run", window.method.keep.click, "Ctrl+K", when=lambda: session.project.run)
    menus.add("run", "&Cancel what is running", session.jobs.cancel, "Ctrl+.")


def _list_recent(window: "Window", menu: QMenu) -> None:
    menu.clear()
    for path in filter(Path.exists, window.opener.recent()):
        menu.addAction(plain_caption(path.name), partial(window.opener.open, [path]))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def _focus_search(window: "Window") -> None:
    window.search.setFocus()
    window.search.selectAll()


def _choose_theme(choice: str) -> None:
    settings().setValue("theme", choice)
    theme().choose(choice)


def _export_complexes(window: "Window") -> None:
    catalogue = window.session.catalogue
    if catalogue and (path := ask_where_to_save(window, "Export complexes", "Complexes", COMPLEX_TYPES)):
        window.session.jobs.writes.add(
            lambda _: write_catalogue(catalogue, path),
            lambda _: announce(window, f"Wrote {path.name}"),
        )
