"""What a widget last showed. A hidden one is not refreshed, and would keep a closed project in memory."""

from functools import cache
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from ppigui.gui.widgets.basic import Placeholder

Value = TypeVar("Value")


class Held(Generic[Value]):
    """An attribute that is `empty` until it is set, and again once the project has been closed."""

    def __init__(self, empty: Value) -> None:
        self._empty = empty

    def __get__(self, widget: object, owner: type) -> Value:
        return self._empty


def release_held(window: QWidget) -> None:
    for widget in window.findChildren(QWidget):
        if isinstance(widget, Placeholder) and widget.lacking:
            widget.lack(widget.lacking)  # Its buttons hold what they would act on.
        for name in _held_by(type(widget)):
            vars(widget).pop(name, None)


@cache
def _held_by(kind: type) -> list[str]:
    ours = (base for base in kind.__mro__ if base.__module__.startswith("ppigui."))
    return [name for base in ours for name, value in vars(base).items() if isinstance(value, Held)]
