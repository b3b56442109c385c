"""File > Export network for Cytoscape."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from ppigui.export.network_files import write_dataset
from ppigui.formats.networks.writers import NETWORK_TYPES
from ppigui.gui.widgets.basic import announce
from ppigui.gui.widgets.file_dialogs import ask_where_to_save

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window


class NetworkExport(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window

    def ask(self) -> None:
        dataset, catalogue = self._window.session.dataset, self._window.session.catalogue
        if dataset and (
            path := ask_where_to_save(self._window, "Export network", dataset.name, NETWORK_TYPES)
        ):
            self._window.session.jobs.writes.add(
                lambda progress: write_dataset(dataset, catalogue, path, progress), self._wrote
            )

    def _wrote(self, paths: list[Path]) -> None:
        announce(self._window, f"Wrote {' and '.join(path.name for path in paths)}")
