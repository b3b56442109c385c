"""What a user does. Each waits until the window has settled."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton


def click(window, widget):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton)
    window.session.jobs.wait()


def press(window, panel, text):
    """Click the one visible button in `panel` whose text starts so."""
    (found,) = [b for b in panel.findChildren(QAbstractButton) if b.isVisible() and b.text().startswith(text)]
    click(window, found)


def choose(window, chooser, value):
    chooser.set_value(value)
    assert chooser.value == value
    chooser.activated.emit(chooser.currentIndex())
    window.session.jobs.wait()


def type_number(window, control, number):
    control.box.selectAll()
    QTest.keyClicks(control.box, str(number))
    QTest.keyClick(control.box, Qt.Key.Key_Return)
    window.session.jobs.wait()


def drop(window, *paths):
    files = QMimeData()
    files.setUrls([QUrl.fromLocalFile(path) for path in paths])
    held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    window.dropEvent(QDropEvent(QPointF(400, 300), Qt.DropAction.CopyAction, files, *held))
    window.session.jobs.wait()


def trigger(window, text):
    """Use a menu's action."""
    assert window.menus.actions[text].isEnabled()
    window.menus.actions[text].trigger()
    window.session.jobs.wait()


def go_to(window, title):
    """Click a tab, or Evaluate and one of its pages, and return what is then in view."""
    if not _click_tab(window.tabs.tabBar(), title):
        _click_tab(window.tabs.tabBar(), "Evaluate")
        assert _click_tab(window.tab.pages.tabBar(), title)
    window.session.jobs.wait()
    return window.tab.page


def _click_tab(bar, title):
    places = [place for place in range(bar.count()) if bar.tabText(place) == title]
    for place in places:
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())
    return bool(places)
