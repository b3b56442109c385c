import gc
import os
from pathlib import Path

import matplotlib
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QFileDialog

from ppigui.gui.shell.window import Window


@pytest.fixture(scope="session", autouse=True)
def font(qapp):
    """PPIGUI_FONT="Liberation Sans,11" runs the window's tests in another font."""
    if not QFontDatabase.families():  # Off screen, Qt finds none on Windows.
        for path in Path(matplotlib.get_data_path(), "fonts", "ttf").glob("DejaVuSans[.-]*"):
            QFontDatabase.addApplicationFont(str(path))
    if wanted := os.environ.get("PPIGUI_FONT"):
        family, size = wanted.split(",")
        qapp.setFont(QFont(family, int(size)))


@pytest.fixture
def window(qtbot, tmp_path):
    """The real window, bare, with settings of its own."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    made = Window()
    made.resize(1366, 740)
    made.show()
    qtbot.waitExposed(made)
    yield made
    made.session.history.saved = made.session.history.present
    made.close()
    made.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()


@pytest.fixture
def example(window):
    """The window with the example's complexes drawn."""
    window.opener.open([Path("example")])
    window.session.jobs.wait()
    return window


@pytest.fixture
def choose_files(monkeypatch):
    """Call with the paths that the next file dialogs should answer with."""

    def choose(*paths):
        monkeypatch.setattr(QFileDialog, "exec", lambda dialog: 1)
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda dialog: [str(path) for path in paths])

    return choose
