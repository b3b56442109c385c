"""A table that fits its width by shortening long texts, and never a title or a number."""

from typing import Any

import numpy as np
from PySide6.QtGui import QResizeEvent, QShowEvent

from ppigui.core.arrays import Column
from ppigui.core.words import cell_text
from ppigui.gui.state.jobs import Jobs
from ppigui.gui.widgets.table_model import Columns, is_numeric
from ppigui.gui.widgets.table_view import TableView

_SAMPLED, _MEASURED, _LONGEST = 1000, 6, 200
_PADDING = 16


class FittedTable(TableView):
    def __init__(self, jobs: Jobs, name: str, flexible: tuple[str, ...] = (), **options: Any) -> None:
        """The `flexible` columns share the room that the others leave, and the first takes any spare."""
        super().__init__(jobs, name, **options)
        self._flexible = flexible
        self.view.horizontalHeader().setStretchLastSection(False)
        self.view.horizontalHeader().sortIndicatorChanged.connect(lambda: self.fit_columns())

    def set_columns(self, columns: Columns) -> None:
        super().set_columns(columns)
        self.fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.fit_columns()

    def fit_columns(self) -> None:
        if not self.isVisible():
            return
        view, header = self.view, self.view.horizontalHeader()
        advance, arrow = header.fontMetrics().horizontalAdvance, header.sortIndicatorSection()
        # The header's own hint leaves room for a sorting arrow.
        least = {
            title: header.sectionSizeHint(place)
            if place == arrow
            else max(map(advance, title.split("\n"))) + _PADDING
            for place, title in enumerate(self.columns)
        }
        widths = {title: max(least[title], self._widest(np.asarray(self.columns[title]))) for title in least}
        flexible = sorted((title for title in self._flexible if title in widths), key=widths.__getitem__)
        room = self.width() - view.verticalScrollBar().sizeHint().width() - 2 * view.frameWidth()
        room -= sum(width for title, width in widths.items() if title not in flexible)
        for left, title in zip(range(len(flexible), 0, -1), flexible, strict=True):
            widths[title] = max(least[title], min(widths[title], room // left))
            room -= widths[title]
        if flexible and room > 0:
            widths[self._flexible[0]] += room
        for place, width in enumerate(widths.values()):
            view.setColumnWidth(place, width)

    def _widest(self, cells: Column) -> int:
        sample = cells[:: len(cells) // _SAMPLED + 1]
        if is_numeric(cells) and len(finite := cells[np.isfinite(cells)]):
            sample = np.append(sample[:: len(sample) // 20 + 1], [finite.min(), finite.max()])
        texts = sorted({cell_text(cell, whole=False)[:_LONGEST] for cell in set(sample.tolist())}, key=len)
        return max(map(self.view.fontMetrics().horizontalAdvance, texts[-_MEASURED:]), default=0) + _PADDING
