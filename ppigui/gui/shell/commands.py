"""The actions of the window's own frame: opening, undo, docks, theme and running."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from ppigui.export.complex_files import COMPLEX_TYPES, write_catalogue
from ppigui.export.network_files import write_dataset
from ppigui.formats.networks.writers import NETWORK_TYPES
from ppigui.gui.dialogs.account import REREAD
from ppigui.gui.shell.frame import Frame
from ppigui.gui.widgets.basic import announce, plain_caption
from ppigui.gui.widgets.file_dialogs import ask_where_to_save, settings
from ppigui.gui.widgets.theme import theme
from ppigui.workflows.loading import EXAMPLE

Keys = QKeySequence.StandardKey


def install(frame: Frame) -> None:
    session, menus, opener = frame.session, frame.menus, frame.opener
    frame.add_tool(menus.add("open", "&Open…", opener.ask, Keys.Open, icon_name="open"))
    recent = menus.submenu("open", "Open &recent")
    recent.aboutToShow.connect(partial(_list_recent, frame, recent))
    menus.add("open", "Open the e&xample", lambda: opener.open([Path(EXAMPLE)]))
    menus.add("data", "How the files were read", frame.show_account, "Ctrl+I", when=lambda: session.dataset)
    reread = menus.add("data", REREAD, opener.importer.reread, when=opener.importer.can_reread)
    frame.data.network_menu.addAction(reread)
    frame.data.cutoff.offer_filters(reread)
    export = partial(_export_complexes, frame)
    menus.add("export", "Export &complexes…", export, "Ctrl+Shift+E", when=lambda: session.catalogue)
    export = partial(_export_network, frame)
    menus.add("export", "Export &network for Cytoscape…", export, when=lambda: session.dataset)
    menus.add("quit", "&Quit", frame.close, "Ctrl+Q")

    undo = menus.add("undo", "&Undo", session.undo, when=lambda: session.history.undo_label)
    redo = menus.add("undo", "&Redo", session.redo, when=lambda: session.history.redo_label)
    undo.setShortcuts(Keys.Undo)
    redo.setShortcuts(Keys.Redo)

    def name_steps() -> None:
        undo.setText(f"&Undo {plain_caption(session.history.undo_label[:60])}".strip())
        redo.setText(f"&Redo {plain_caption(session.history.redo_label[:60])}".strip())

    session.status_changed.connect(name_steps)
    menus.add(
        "find", "&Find a protein", partial(_focus_search, frame), Keys.Find, when=lambda: session.dataset
    )

    for toggle in frame.docks.toggles:
        menus.place("docks", toggle)
    menus.add("docks", "Reset the panels", frame.docks.reset)
    schemes, stored = QActionGroup(frame), settings().value("theme", "system")
    for choice, words in (("system", "Colours of the system"), ("light", "Light"), ("dark", "Dark")):
        action = schemes.addAction(menus.add("theme", words, partial(_choose_theme, choice)))
        action.setCheckable(True)
        action.setChecked(choice == stored)

    menus.add("run", "&Run", session.run, "Ctrl+R", when=lambda: session.dataset)
    menus.add("run", "&Keep this run", frame.method.keep.click, "Ctrl+K", when=lambda: session.project.run)
    menus.add("run", "&Cancel what is running", session.jobs.cancel, "Ctrl+.")


def _list_recent(frame: Frame, menu: QMenu) -> None:
    menu.clear()
    for path in filter(Path.exists, frame.opener.recent()):
        menu.addAction(plain_caption(path.name), partial(frame.opener.open, [path]))
    if menu.isEmpty():
        menu.addAction("None yet").setEnabled(False)


def _focus_search(frame: Frame) -> None:
    frame.search.setFocus()
    frame.search.selectAll()


def _choose_theme(choice: str) -> None:
    settings().setValue("theme", choice)
    theme().choose(choice)


def _export_complexes(frame: Frame) -> None:
    catalogue = frame.session.catalogue
    if catalogue and (path := ask_where_to_save(frame, "Export complexes", "Complexes", COMPLEX_TYPES)):
        frame.session.jobs.writes.add(
            lambda _: write_catalogue(catalogue, path),
            lambda _: announce(frame, f"Wrote {path.name}"),
        )


def _export_network(frame: Frame) -> None:
    dataset, catalogue = frame.session.dataset, frame.session.catalogue
    if dataset and (path := ask_where_to_save(frame, "Export network", dataset.name, NETWORK_TYPES)):
        frame.session.jobs.writes.add(
            lambda progress: write_dataset(dataset, catalogue, path, progress),
            lambda paths: announce(frame, f"Wrote {' and '.join(each.name for each in paths)}"),
        )
