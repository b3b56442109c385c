"""Asking for files, starting in the folder that was last used."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from ppigui.gui.widgets.basic import ask

TABLE_TYPES = {".tsv": "Tab-separated text", ".xlsx": "Excel workbook", ".csv": "Comma-separated text"}


def settings() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "ppigui", "ppigui")


def _ask(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        settings().setValue("folder", str(paths[0].parent))
    return paths


def _dialog(parent: QWidget, title: str) -> QFileDialog:
    return QFileDialog(parent, title, str(settings().value("folder", "")))


def ask_what_to_open(parent: QWidget, title: str, *, several: bool = False) -> list[Path]:
    """Any file is offered, since files are recognised by their content."""
    dialog = _dialog(parent, title)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    return _ask(dialog)


def ask_where_to_save(parent: QWidget, title: str, name: str, types: Mapping[str, str]) -> Path | None:
    """`types` has the words for each extension, the usual one first."""
    dialog = _dialog(parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    suffixes = {f"{words} (*{suffix})": suffix for suffix, words in types.items()}
    dialog.setNameFilters(list(suffixes))
    # The dialog adds the extension itself, so that its question about overwriting is about the real file.
    dialog.setDefaultSuffix(next(iter(types)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes[chosen]))
    dialog.selectFile(
        "".join(each if each.isalnum() or each in " -." else "_" for each in name) + next(iter(types))
    )
    path = next(iter(_ask(dialog)), None)
    if path is None or path.suffix.lower() in types:
        return path
    # The dialog takes the ".7" of "cutoff 0.7" for an extension.
    path = path.with_name(path.name + suffixes.get(dialog.selectedNameFilter(), next(iter(types))))
    replace = QMessageBox.StandardButton.Yes
    question = (f"{path.name} exists already.", "Do you want to replace it?", {replace: "Replace it"})
    return path if not path.exists() or ask(parent, *question) == replace else None
