"""The Qt application."""

from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    file_opened = Signal(Path)
    """macOS names a file from the Finder by an event, and not on the command line."""

    def __init__(self) -> None:
        super().__init__(["ppigui"])
        self.setApplicationName("ppigui")
        self.setDesktopFileName("ppigui")

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)
