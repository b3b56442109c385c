"""What a widget last showed. A hidden one is not refreshed, and would keep a closed project in memory."""

from collections.abc import Callable
from functools import cache
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

Value = TypeVar("Value")


class Held(Generic[Value]):
    """An attribute that is `empty` until it is set, and again once the project has been closed."""

    def __init__(self, empty: Value) -> None:
        self._empty = empty

    def __get__(self, widget: object, owner: type) -> Value:
        return self._empty


def release_held(window: QWidget) -> None:
    """A widget that holds more than attributes, such as rows or buttons, drops that in its own `let_go`."""
    for widget in window.findChildren(QWidget):
        kind: type = type(widget)
        for name in _held_by(kind):
            vars(widget).pop(name, None)
        if let_go := _letting_go(kind):
            let_go(widget)


@cache
def _letting_go(kind: type) -> Callable[[QWidget], None] | None:
    """Qt is slow to deny an attribute, so it is asked once for each class."""
    return getattr(kind, "let_go", None)


@cache
def _held_by(kind: type) -> list[str]:
    ours = (base for base in kind.__mro__ if base.__module__.startswith("ppigui."))
    return [name for base in ours for name, value in vars(base).items() if isinstance(value, Held)]
