"""The Complexes tab: a gallery of the run's complexes."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPoint,
    QSize,
    Qt,
)
from PySide6.QtGui import QKeySequence, QPalette, QResizeEvent, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListView

from ppigui.analysis.families import kinship
from ppigui.core.arrays import Ints
from ppigui.core.words import counted
from ppigui.export.run_summary import headline
from ppigui.gui.dialogs.run_details import RunDetailsDialog
from ppigui.gui.panels.pulled_pairs import UnfilteredNotice
from ppigui.gui.tabs.complexes.cards import BADGE, Cards
from ppigui.gui.widgets.basic import Chooser, Placeholder, button, column, label, plain_tip, row
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.run_state import RunNotice, explain_missing_run
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.gui.widgets.table_model import Index
from ppigui.gui.widgets.table_view import selected_places
from ppigui.gui.widgets.theme import theme
from ppigui.project.catalogue import Catalogue
from ppigui.project.figures import complex_recipe
from ppigui.workflows.network_view import ComplexDrawings

_ORDERS = {
    "Complex": "Most believable first",
    "Size": "Largest first",
    "Density": "Densest first",
    "Match": "Best matched first",
    "Curation": "Starred and curated first",
}
_ROOT = QModelIndex()
_FIRST_IN_A_FIGURE, _MOST_IN_A_FIGURE = 12, 60


def _family_words(catalogue: Catalogue, number: int) -> str:
    heads = catalogue.family_heads
    if (head := heads[number]) != number:
        return f"{kinship(catalogue.complexes.members, number, head)} {head + 1}"
    count = np.count_nonzero(heads == number)
    return f"Family of {count}" if count > 1 else ""


class _Numbers(QAbstractListModel):
    def __init__(self) -> None:
        super().__init__()
        self.catalogue: Catalogue | None = None
        self.numbers: Ints = np.empty(0, int)

    def show(self, catalogue: Catalogue | None, numbers: Ints) -> None:
        self.beginResetModel()
        self.catalogue, self.numbers = catalogue, numbers
        self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.numbers)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        number = int(self.numbers[index.row()])
        if role == Qt.ItemDataRole.UserRole or self.catalogue is None:
            return number
        if role == Qt.ItemDataRole.DisplayRole:
            return self.catalogue.titles[number]
        if role == BADGE:
            return _family_words(self.catalogue, number)
        if role == Qt.ItemDataRole.ToolTipRole:
            members = ", ".join(self.catalogue.labels(number)[:60])
            hint = "Click its corner, or press +, to open its family." * bool(index.data(BADGE))
            lines = (self.catalogue.titles[number], *self.catalogue.facts(number), members, hint)
            return plain_tip("\n".join(filter(None, lines)))
        return None


class _Grid(QListView):
    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.setMouseTracking(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Complexes")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.cards = Cards(self)
        self.setItemDelegate(self.cards)

    def resizeEvent(self, event: QResizeEvent) -> None:
        metrics, room = self.fontMetrics(), self.viewport().width() - 2
        width = room // max(room // metrics.horizontalAdvance("10 shared, 10 missing, 10 new"), 1)
        self.cards.size = QSize(width, 122 + 3 * metrics.height() + 16)
        self.setGridSize(self.cards.size)
        super().resizeEvent(event)


class GalleryTab(Tab):
    title = "Complexes"
    beside = ("detail", "tables")

    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        self._host = host
        self._only: tuple[Ints, str] | None = None
        self._family: int | None = None
        """The head of the family that is open."""
        self._showing_selection = False
        self.model, self.grid = _Numbers(), _Grid()
        self.grid.setModel(self.model)
        self.grid.selectionModel().selectionChanged.connect(self._picked)
        self.grid.activated.connect(lambda: host.show_in_network.emit())
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._offer_curation)
        self.summary = label()
        self.summary.setMinimumWidth(1)
        self.show_all = button("Show all", self._show_all)
        for key, action in (Qt.Key.Key_Plus, self._open_chosen), (Qt.Key.Key_Minus, self._show_all):
            QShortcut(QKeySequence(key), self.grid, action, context=Qt.ShortcutContext.WidgetShortcut)
        # Queued, because the view is still handling the click when the cards are replaced.
        self.grid.cards.badge_clicked.connect(self.open_family, Qt.ConnectionType.QueuedConnection)
        self.order = Chooser(chosen=lambda _: self._reorder())
        self.order.setAccessibleName("Order")
        self.notice, self.unfiltered = RunNotice(session), UnfilteredNotice(host)
        self.placeholder = Placeholder(self.grid)
        self.details = button("Details…", self._show_details, tip="What the method did, and left over.")
        heading = row(self.summary, self.show_all, None, self.details, self.order)
        heading.setContentsMargins(5, 0, 10, 0)
        self.setLayout(column(heading, self.notice, self.unfiltered, self.placeholder, margin=5, spacing=3))
        self.follow(session.run_changed, session.status_changed)
        session.selection_changed.connect(self._show_selection)
        session.dataset_changed.connect(self._dataset_changed)
        theme().changed.connect(self.grid.cards.forget)
        self._revision = ""

    def narrow_to(self, proteins: Ints | None, words: str = "") -> None:
        """Show only the complexes that hold any of the proteins, in this run and the next."""
        self._only = None if proteins is None else (proteins, words)
        self._family = None
        self._reorder()

    def open_family(self, number: int) -> None:
        """Show only the complex's family."""
        if (catalogue := self.model.catalogue) and number < len(catalogue):
            self._only, self._family = None, int(catalogue.family_heads[number])
            self._reorder()

    def _open_chosen(self) -> None:
        if chosen := self.session.selection.complexes:
            self.open_family(chosen[0])

    def _show_all(self) -> None:
        head, self._only, self._family = self._family, None, None
        if head is not None:
            self.session.select_complexes([head])
        self._reorder()
        self._show_selection()

    def offers(self) -> list[Offer]:
        catalogue, chosen = self.session.catalogue, self.session.selection.complexes
        if not catalogue:
            return []
        numbers = (
            chosen[:_MOST_IN_A_FIGURE]
            if len(chosen) > 1
            else self._numbers(catalogue)[:_FIRST_IN_A_FIGURE].tolist()
        )
        name = (
            f"{len(numbers)} selected complexes" if len(chosen) > 1 else f"The first {len(numbers)} complexes"
        )
        grid = (
            [
                Offer(
                    name,
                    recipes=tuple(complex_recipe(catalogue, each) for each in numbers),
                    wide=len(numbers) > 3,
                )
            ]
            if len(numbers) > 1
            else []
        )
        first = chosen[0] if chosen else 0
        one = [Offer(catalogue.titles[first], recipes=(complex_recipe(catalogue, first),))]
        return one + grid if len(chosen) <= 1 else grid + one

    def refresh(self) -> None:
        catalogue = self.session.catalogue
        if catalogue is not self.model.catalogue:
            self._show(catalogue)
        self._show_cards(catalogue)
        self.show_all.setVisible(self._only is not None or self._family is not None)
        self.order.setVisible(bool(catalogue))
        self.details.setVisible(catalogue is not None and bool(catalogue.run.complexes.details))
        self.summary.setText("" if catalogue is None else self._summary(catalogue))
        if catalogue is None:
            explain_missing_run(self._host, self.placeholder)
        elif not len(catalogue):
            reason = " ".join(catalogue.run.complexes.notes) or "Move the sliders, or try another method."
            pulled = ("See what each bait pulled down", lambda: self._host.show_tab("Experiment"))
            actions = [pulled] if catalogue.dataset.loaded.bait_rows else []
            self.placeholder.lack("No complexes with these settings", reason, *actions)
        elif self._only and not len(self.model.numbers):
            self.placeholder.lack(
                f"No complex holds {self._only[1]}",
                "It is in the network, but this run put it in no complex.",
                ("Show it in the network", self._host.show_in_network.emit),
            )
        else:
            self.placeholder.show_content()

    def let_go(self) -> None:
        self.refresh()

    def _summary(self, catalogue: Catalogue) -> str:
        complexes = catalogue.complexes
        if self._only:
            return f"{counted(len(self.model.numbers), 'complex')} with {self._only[1]}"
        if self._family is not None:
            return f"Family of {catalogue.titles[self._family]}: {len(self.model.numbers):,} complexes"
        parts = [headline(complexes)]
        if len(self.model.numbers) < len(catalogue):
            parts.append(f"shown on {counted(len(self.model.numbers), 'card')}")
        if complexes.outliers is not None:
            parts.append(counted(len(complexes.outliers), "outlier"))
        if catalogue.matches:
            matching = int((catalogue.matches.known >= 0).sum())
            parts.append(f"{matching:,} {'matches' if matching == 1 else 'match'} a known one")
        return " · ".join(parts)

    def _offer_curation(self, place: QPoint) -> None:
        if self.grid.indexAt(place).isValid():
            self._host.menus.submenus["Curate"].popup(self.grid.viewport().mapToGlobal(place))

    def _show_details(self) -> None:
        if (catalogue := self.session.catalogue) is not None:
            dialog = RunDetailsDialog(self, catalogue)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.open()

    def _numbers(self, catalogue: Catalogue) -> Ints:
        numbers = catalogue.complexes.holding(self._only[0]) if self._only else np.arange(len(catalogue))
        heads, title = catalogue.family_heads, self.order.value
        if self._family is not None:
            numbers = np.flatnonzero(heads == self._family)
            numbers = numbers[np.argsort(numbers != self._family, kind="stable")]
        elif not self._only and title == "Complex":
            # A family stands where its most believable member would.
            return heads[np.sort(np.unique(heads, return_index=True)[1])]
        if title == "Curation":
            rank = {number: -1 - entry.starred for number, entry in catalogue.curated.entries.items()}
            return np.array(sorted(numbers.tolist(), key=lambda number: rank.get(number, 0)), np.int64)
        if title in catalogue.table and title != "Complex":
            return numbers[np.argsort(-catalogue.table[str(title)][numbers], kind="stable")]
        return numbers

    def _show(self, catalogue: Catalogue | None) -> None:
        earlier, scrolled = self.model.catalogue, self.grid.verticalScrollBar().value()
        if not (earlier and catalogue and _drawn_alike(earlier, catalogue)):
            self.grid.cards.forget()
            scrolled = 0
        if catalogue is not earlier:
            self._family = None
        self._show_cards(catalogue)
        if catalogue is not None:
            self.order.set_options(
                (title, words) for title, words in _ORDERS.items() if title in catalogue.table
            )
        self.model.show(catalogue, np.empty(0, int) if catalogue is None else self._numbers(catalogue))
        self.grid.doItemsLayout()
        self.grid.verticalScrollBar().setValue(scrolled)
        self._show_selection(scroll=False)

    def _show_cards(self, catalogue: Catalogue | None) -> None:
        self.grid.cards.show(None if catalogue is None else ComplexDrawings(self.session.project, catalogue))

    def _reorder(self) -> None:
        self._show(self.session.catalogue)
        self.grid.scrollToTop()
        self.outdate()

    def _dataset_changed(self) -> None:
        revision = self.session.dataset.revision if self.session.dataset else ""
        if self._revision != revision:
            self._revision, self._only = revision, None

    def _picked(self) -> None:
        if self._showing_selection or self.model.catalogue is not self.session.catalogue:
            return
        self._showing_selection = True
        self.session.select_complexes(self.model.numbers[selected_places(self.grid)])
        self._showing_selection = False

    def _show_selection(self, scroll: bool = True) -> None:
        if self._showing_selection or self.model.catalogue is not self.session.catalogue:
            return
        chosen, wanted = self.session.selection.complexes, QItemSelection()
        if len(chosen) == 1 and chosen[0] not in self.model.numbers and not self._only:
            self._bring_into_view(chosen[0])
        edges = np.flatnonzero(np.diff(np.isin(self.model.numbers, chosen), prepend=False, append=False))
        for first, stop in edges.reshape(-1, 2).tolist():
            wanted.select(self.model.index(first), self.model.index(stop - 1))
        self._showing_selection = True
        self.grid.selectionModel().select(wanted, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._showing_selection = False
        if scroll and len(edges):
            self.grid.scrollTo(self.model.index(int(edges[0])))

    def _bring_into_view(self, number: int) -> None:
        """Leave the open family, and open the complex's own if it is folded away there."""
        if (catalogue := self.model.catalogue) is not None:
            self._family = None
            if number not in self._numbers(catalogue):
                self._family = int(catalogue.family_heads[number])
            self.model.show(catalogue, self._numbers(catalogue))
            self.outdate()


def _drawn_alike(first: Catalogue, second: Catalogue) -> bool:
    return first.run.network is second.run.network and first.dataset.context is second.dataset.context
