"""Start the application."""

import gc
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from ppigui.gui.shell.system_check import what_qt_lacks

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window


def open_window(files: list[Path]) -> int:
    if problem := what_qt_lacks():
        print(f"ppigui: {problem}", file=sys.stderr)
        return 2
    gc.disable()
    from ppigui.gui.shell.application import Application

    application = Application()
    from ppigui.gui.shell.window import Window

    window = Window()
    sys.excepthook = lambda kind, error, trace: report_exception(window, error, trace)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()
    # What start-up made stays for good, so later collections need not walk through it.
    gc.freeze()
    window.opener.open(files)
    application.file_opened.connect(lambda path: window.opener.open([path]))
    return application.exec()


def report_exception(window: "Window", error: BaseException, trace: TracebackType | None) -> None:
    """A fault of ours is shown, and the work goes on: the project is read-only, so it is still whole."""
    from PySide6.QtGui import QGuiApplication

    details = "".join(traceback.format_exception(type(error), error, trace))
    print(details, file=sys.stderr)
    window.notice.complain(
        f"Something went wrong ({type(error).__name__}: {str(error)[:200]}). Your work is still here.",
        ("Copy the details", lambda: QGuiApplication.clipboard().setText(details)),
    )
