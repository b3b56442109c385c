"""Small widgets that every panel uses. Text given to any of them stays plain text."""

import html
from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMainWindow,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from ppigui.gui.widgets.icons import icon

Action = tuple[str, Callable[[], object]]
Part = QWidget | QLayout | None
"""In a row or a column, None is stretchable space."""


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` as it is, though Qt would take `<b>` for markup."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def plain_caption(text: str) -> str:
    """For a button, a menu or a tab, where Qt would take `&` for a shortcut mark."""
    return text.replace("&", "&&")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """`role` is "", "faint", "heading" or "title"."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    if wrap:
        # Otherwise one long identifier would widen the whole panel.
        made.setMinimumWidth(1)
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def button(text: str, pressed: Callable[[], object], *, primary: bool = False, tip: str = "") -> QPushButton:
    made = QPushButton(plain_caption(text), autoDefault=False)
    made.setToolTip(plain_tip(tip))
    made.setProperty("primary", primary)
    made.clicked.connect(lambda: pressed())
    return made


def icon_button(name: str, tip: str, pressed: Callable[[], object] | None = None) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(name))
    made.setToolTip(plain_tip(tip))
    made.setAccessibleName(tip)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def announce(widget: QWidget, text: str) -> None:
    """Say for a while, in the status bar of the widget's window, that something is done."""
    if isinstance(window := widget.window(), QMainWindow):
        window.statusBar().showMessage(text, 8000)


def ask(
    parent: QWidget, question: str, detail: str, answers: Mapping[QMessageBox.StandardButton, str]
) -> int:
    """The first of the `answers` is the default, and Cancel is always one."""
    box = QMessageBox(QMessageBox.Icon.Question, "ppigui", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    for answer, words in answers.items():
        box.addButton(answer).setText(words)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(next(iter(answers)))
    given = box.exec()
    box.deleteLater()
    return given


class _WheelGuard(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()
            return True
        return False


def ignore_stray_wheel(widget: QWidget) -> None:
    """Scrolling a panel must not change the control that passes under the pointer."""
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    widget.installEventFilter(_WheelGuard(widget))


class Chooser(QComboBox):
    """A drop-down list of (value, words). `chosen` is called only for the user's own choice."""

    def __init__(
        self, options: Iterable[tuple[object, str]] = (), chosen: Callable[..., object] | None = None
    ) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(70)
        ignore_stray_wheel(self)
        self._values: list[object] = []
        self.set_options(options)
        if chosen:
            self.activated.connect(lambda place: chosen(self._values[place]))

    @property
    def value(self) -> object:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def set_value(self, value: object) -> None:
        if value in self._values:
            self.setCurrentIndex(self._values.index(value))

    def set_options(self, options: Iterable[tuple[object, str]]) -> None:
        """The current value stays, if it is still offered."""
        current, pairs = self.value, list(options)
        if pairs != [(value, self.itemText(place)) for place, value in enumerate(self._values)]:
            self._values = [value for value, _ in pairs]
            self.clear()
            self.addItems([words for _, words in pairs])
            self.set_value(current)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Words that do not fit end in dots, where Qt would cut through a letter."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideRight, room
        )
        with QPainter(self) as painter:
            self.style().drawComplexControl(box, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)


def _filled(layout: QBoxLayout, parts: Iterable[Part], margin: int, spacing: int) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    layout = QHBoxLayout()
    _filled(layout, parts, margin, spacing)
    return layout


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, parts, margin, spacing)
    return layout


def holder(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    """A panel that scrolls up and down when it is too tall."""
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holder(layout))
    return area


def empty_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _offer(layout: QLayout, actions: Iterable[Action], first_is_primary: bool) -> None:
    empty_layout(layout)
    for place, (text, pressed) in enumerate(actions):
        layout.addWidget(button(text, pressed, primary=first_is_primary and not place))


class Notice(QFrame):
    """A note or a problem inside the panel that it concerns, with the buttons that mend it."""

    def __init__(self, *, closable: bool = False, stacked: bool = False, lasting: bool = False) -> None:
        """A `lasting` one is about no project, and stays when one is closed."""
        super().__init__()
        self._lasting = lasting
        self._text = label(wrap=True)
        self._text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._buttons = column() if stacked else row()
        self.setLayout((column if stacked else row)(self._text, self._buttons, margin=7))
        if closable and (layout := self.layout()):
            layout.addWidget(icon_button("close", "Dismiss", self.clear))
        self.hide()

    @property
    def text(self) -> str:
        return self._text.text()

    def say(self, text: str, *actions: Action, problem: bool = False) -> None:
        self._text.setText(text)
        _offer(self._buttons, actions, first_is_primary=False)
        kind = "problem" if problem else "note"
        if kind != self.property("notice"):
            self.setProperty("notice", kind)
            self.style().polish(self)
        self.setVisible(bool(text))

    def complain(self, error: Exception | str, *actions: Action) -> None:
        self.say(str(error), *actions, problem=True)

    def clear(self) -> None:
        self.say("")

    def let_go(self) -> None:
        if self._buttons.count() and not self._lasting:  # They would act on the closed project.
            self.clear()


class Placeholder(QWidget):
    """Shows its content or, while something is lacking, what that is and the buttons that supply it."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self._title, self._text = label(role="title", wrap=True), label(role="faint", wrap=True)
        for each in (self._title, self._text):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = row()
        self._message = holder(
            column(None, self._title, self._text, row(None, self._buttons, None), None, margin=24, spacing=10)
        )
        self.setLayout(column(content, self._message))
        self.show_content()

    @property
    def lacking(self) -> str:
        """The title that is shown in place of the content, if any."""
        return self._title.text() if self._content.isHidden() else ""

    def show_content(self) -> None:
        empty_layout(self._buttons)  # They hold what they would act on.
        self._message.hide()
        self._content.show()

    def let_go(self) -> None:
        if self.lacking:
            self.lack(self.lacking)

    def lack(self, title: str, text: str = "", *actions: Action) -> None:
        self._title.setText(title)
        self._text.setText(text)
        _offer(self._buttons, actions, first_is_primary=True)
        self._content.hide()
        self._message.show()
