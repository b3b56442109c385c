"""Networks in and out of the window: the preview of an ambiguous file, and the export to Cytoscape."""

from typing import TYPE_CHECKING

from ppigui.gui.dialogs.account import AccountDialog
from ppigui.gui.dialogs.importing.export import NetworkExport
from ppigui.gui.widgets.basic import button

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window

REREAD = "Change how it was read…"


def install(window: "Window") -> None:
    importer, export = window.opener.importer, NetworkExport(window)
    reread = window.menus.add("data", REREAD, importer.reread, when=importer.can_reread)
    window.data.network_menu.addAction(reread)
    window.menus.add(
        "export", "Export &network for Cytoscape…", export.ask, when=lambda: window.session.dataset
    )

    def offer_reread(dialog: AccountDialog) -> None:
        def pressed() -> None:
            dialog.accept()
            importer.reread()

        if importer.can_reread():
            dialog.buttons.insertWidget(0, button(REREAD, pressed))

    window.account_opened.connect(offer_reread)
