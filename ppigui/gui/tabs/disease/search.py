"""The box in which a disease is typed and picked from suggestions."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from ppigui.core.evidence import DiseaseCatalogue
from ppigui.core.words import counted
from ppigui.gui.widgets.icons import icon

_MOST_SUGGESTED = 50
_Found = tuple[DiseaseCatalogue, int]


def suggestions(catalogues: Sequence[DiseaseCatalogue], text: str) -> list[tuple[str, list[_Found]]]:
    """Each line's words, and the diseases that picking it adds."""
    found = [(each, disease) for each in catalogues for disease in each.matching(text)[: _MOST_SUGGESTED + 1]]
    found.sort(key=lambda pair: -pair[0].rows.sizes[pair[1]])
    lines = [
        (f"{each.names[d]}  ·  {counted(int(each.rows.sizes[d]), 'gene')}  ·  {each.source}", [(each, d)])
        for each, d in found[:_MOST_SUGGESTED]
    ]
    if 1 < len(found) <= _MOST_SUGGESTED:
        lines.append((f"All {len(found)} of these together", found))
    return lines


class DiseaseSearch(QLineEdit):
    picked = Signal(object)
    """A list of GeneLists."""
    missed = Signal(str)
    entered = Signal()
    """It has the focus: the moment to offer any diseases that were downloaded meanwhile."""

    def __init__(self) -> None:
        super().__init__(placeholderText="Type a disease…", clearButtonEnabled=True)
        self.setMinimumWidth(170)
        self.setAccessibleName("Disease")
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.catalogues: Sequence[DiseaseCatalogue] = ()
        self._lines: list[tuple[str, list[_Found]]] = []
        self._model = QStringListModel(self)
        self.suggester = QCompleter(self._model, self, maxVisibleItems=12)
        self.suggester.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.suggester.setWidget(self)
        self.suggester.activated[QModelIndex].connect(lambda index: self._pick(index.row()))  # type: ignore[index]
        self.textEdited.connect(self.suggest)
        self.returnPressed.connect(self._reopen)

    def offer(self, catalogues: Sequence[DiseaseCatalogue]) -> None:
        changed, self.catalogues = tuple(catalogues) != tuple(self.catalogues), catalogues
        if changed and self.text() and self.hasFocus():
            self.suggest()

    def suggest(self) -> None:
        self._lines = suggestions(self.catalogues, self.text()) if self.text().strip() else []
        self._model.setStringList([words for words, _ in self._lines] or ["No disease has such a name"])
        popup = self.suggester.popup()
        assert popup is not None
        if not self.text().strip():
            popup.hide()
            return
        popup.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        area = self.rect()
        area.setWidth(max(self.width(), 680))
        self.suggester.complete(area)
        popup.setCurrentIndex(popup.model().index(0, 0))

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def _reopen(self) -> None:
        popup = self.suggester.popup()
        # While the list is open, it takes the key itself.
        if popup and not popup.isVisible():
            QTimer.singleShot(0, self, self.suggest)

    def _pick(self, line: int) -> None:
        lines, text, self._lines = self._lines, self.text(), []
        if not lines:
            self.missed.emit(text)
            return
        self.clear()
        self.picked.emit([catalogue.gene_list(disease) for catalogue, disease in lines[line][1]])
