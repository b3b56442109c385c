"""The figures that the tabs offer, ticked where they are among a figure's panels."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from ppigui.export.composed_figures import Offered
from ppigui.gui.widgets.tab import Offer
from ppigui.gui.widgets.theme import theme
from ppigui.project.figures import PanelRecipe

Recipes = tuple[PanelRecipe, ...]


class OfferTree(QTreeWidget):
    ticked = Signal(object, bool)
    """An offer's recipes."""

    def __init__(self) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setIndentation(8)
        self.setAccessibleName("Figures")
        self.offered: Offered = {}
        self._recipes: dict[QTreeWidgetItem, Recipes] = {}
        self.itemChanged.connect(
            lambda item: self.ticked.emit(self._recipes[item], item.checkState(0) == Qt.CheckState.Checked)
        )

    @property
    def first(self) -> Recipes:
        return next(iter(self._recipes.values()), ())

    def set_offers(self, offers: Sequence[tuple[str, Offer]], dataset_id: str) -> None:
        self.clear()
        self.offered, self._recipes = {(tab, offer.name): offer.panels for tab, offer in offers}, {}
        groups: dict[str, QTreeWidgetItem] = {}
        with QSignalBlocker(self):
            for tab, offer in offers:
                if tab not in groups:
                    groups[tab] = QTreeWidgetItem(self, [tab.upper()])
                    groups[tab].setFlags(Qt.ItemFlag.ItemIsEnabled)
                    groups[tab].setForeground(0, QColor(theme().scheme.faint_ink))
                recipes = offer.recipes or (PanelRecipe(kind="offer", dataset_id=dataset_id),)
                item = QTreeWidgetItem(groups[tab], [offer.name])
                self._recipes[item] = tuple(replace(each, tab=tab, name=offer.name) for each in recipes)
            self.expandAll()

    def show_ticks(self, panels: Recipes) -> None:
        with QSignalBlocker(self):
            for item, recipes in self._recipes.items():
                present = any(each.draws_the_same(panel) for each in recipes for panel in panels)
                item.setCheckState(0, Qt.CheckState.Checked if present else Qt.CheckState.Unchecked)
