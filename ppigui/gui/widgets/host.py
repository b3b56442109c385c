"""All that a tab, a panel or a dialog may ask of the window."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import SignalInstance
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from ppigui.formats.complexes.options import ComplexOptions
from ppigui.formats.recognise import FileKind
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Notice
from ppigui.gui.widgets.menus import Menus
from ppigui.gui.widgets.tab import Offer, Tab


class FileOpener(Protocol):
    handlers: dict[FileKind, Callable[[Path], object]]
    """What opens each kind of file. A handler reads through `session.enqueue`, to keep its turn."""

    @property
    def recognised(self) -> SignalInstance:
        """A kind and a path: the file has gone to its handler on the strength of its content alone."""

    def ask(self, kind: FileKind | None = None) -> None: ...
    def open(self, paths: Sequence[Path]) -> None: ...
    def open_known(self, path: Path, options: ComplexOptions = ...) -> None: ...
    def remember(self, path: Path) -> None: ...


class Host(Protocol):
    session: Session
    menus: Menus
    notice: Notice
    """For problems and notes that belong to no one panel."""

    @property
    def opener(self) -> FileOpener: ...

    @property
    def widget(self) -> QWidget:
        """The parent for dialogs."""

    @property
    def show_in_network(self) -> SignalInstance:
        """The user wants to see the selection in the network."""

    def add_tab(self, tab: Tab) -> None: ...
    def add_table(self, table: QWidget, title: str) -> None: ...
    def show_table(self, title: str) -> None: ...
    def add_tool(self, action: QAction) -> None: ...

    def show_tab(self, title: str) -> Tab:
        """A tab, or a page of one."""

    def replace_cutoff(self, replaced: bool) -> None:
        """While a tab shows its own filter of the network's rows."""

    def reveal_selection(self) -> None: ...
    def show_account(self) -> None: ...
    def offers(self) -> list[tuple[str, Offer]]: ...
