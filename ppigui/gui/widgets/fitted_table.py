"""A table that fits its width by wrapping names and shortening lists, and never cuts a title or a number."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent

from ppigui.core.arrays import Column
from ppigui.core.words import cell_text
from ppigui.gui.state.jobs import Jobs
from ppigui.gui.widgets.table_model import Columns, is_numeric
from ppigui.gui.widgets.table_view import WIDEST, TableView

_SAMPLED, _MEASURED, _LONGEST = 1000, 6, 200
_PADDING, _MOST_LINES, _FEWEST_LETTERS = 16, 3, 22


class FittedTable(TableView):
    def __init__(
        self, jobs: Jobs, name: str, flexible: tuple[str, ...] = (), *, wraps: bool = False, **options: Any
    ) -> None:
        """The `flexible` columns share the room that the others leave.

        The first takes any spare. If it `wraps`, it has the most, and its long texts make rows taller.
        """
        super().__init__(jobs, name, **options)
        self.last_in_view: tuple[str, ...] = ()
        """The view ends with the first of these titles that leaves the names room. The rest scroll."""
        self._flexible, self._wrapped = flexible, flexible[0] if wraps else ""
        self._fitting = self._scrolls = False
        self.view.setWordWrap(wraps)
        self._dragged_widths: dict[str, int] = {}
        header = self.view.horizontalHeader()
        header.setStretchLastSection(False)
        header.sortIndicatorChanged.connect(lambda: self.fit_columns())
        header.sectionResized.connect(self._resized)
        self.view.verticalScrollBar().valueChanged.connect(self._fit_rows)
        self.view.verticalScrollBar().rangeChanged.connect(self._follow_scroll_bar)
        self.model.modelReset.connect(self._fit_rows)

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
        self._fitting = True
        for place, (title, width) in enumerate(self._widths().items()):
            self.view.setColumnWidth(place, self._dragged_widths.get(title, width))
        self._fitting = False
        self._fit_rows()

    def _follow_scroll_bar(self, first: int, last: int) -> None:
        if self._scrolls != (last > first):
            self._scrolls = last > first
            self.fit_columns()

    def _widths(self) -> dict[str, int]:
        view, header, titles = self.view, self.view.horizontalHeader(), self.model.titles
        advance, arrow = header.fontMetrics().horizontalAdvance, header.sortIndicatorSection()
        # The header's own hint leaves room for a sorting arrow.
        least = {
            title: header.sectionSizeHint(place)
            if place == arrow
            else max(map(advance, title.split("\n"))) + _PADDING
            for place, title in enumerate(titles)
        }
        widths = {title: max(least[title], self._widest(np.asarray(self.columns[title]))) for title in titles}
        room = (
            self.width() - view.verticalScrollBar().sizeHint().width() * self._scrolls - 2 * view.frameWidth()
        )
        for end in [titles.index(each) + 1 for each in self.last_in_view if each in titles] or [len(titles)]:
            fitted = self._shared_out(room, {title: widths[title] for title in titles[:end]}, least)
            if self._wrapped not in fitted or fitted[self._wrapped] >= advance("0") * _FEWEST_LETTERS:
                break
        return {title: fitted.get(title, max(least[title], min(widths[title], WIDEST))) for title in titles}

    def _shared_out(self, room: int, wanted: dict[str, int], least: dict[str, int]) -> dict[str, int]:
        shares = {title: 1 + 2 * (title == self._wrapped) for title in self._flexible if title in wanted}
        widths = wanted | {title: least[title] for title in shares}
        spare, left = max(room - sum(widths.values()), 0), sum(shares.values())
        for title in sorted(shares, key=lambda title: (wanted[title] - least[title]) / shares[title]):
            more = min(wanted[title] - least[title], spare * shares[title] // left)
            widths[title], spare, left = widths[title] + more, spare - more, left - shares[title]
        if shares:
            widths[next(iter(shares))] += spare
        return widths

    def _widest(self, cells: Column) -> int:
        sample = cells[:: len(cells) // _SAMPLED + 1]
        if is_numeric(cells) and len(finite := cells[np.isfinite(cells)]):
            sample = np.append(sample[:: len(sample) // 20 + 1], [finite.min(), finite.max()])
        texts = sorted({cell_text(cell, whole=False)[:_LONGEST] for cell in set(sample.tolist())}, key=len)
        return max(map(self.view.fontMetrics().horizontalAdvance, texts[-_MEASURED:]), default=0) + _PADDING

    def _resized(self, place: int, old: int, width: int) -> None:
        if not self._fitting:
            self._dragged_widths[self.model.titles[place]] = width
            self._fit_rows()

    def _fit_rows(self) -> None:
        """Only those in view, so that a long table costs no more than a short one."""
        if self._wrapped not in self.model.titles:
            return
        view, metrics = self.view, self.view.fontMetrics()
        room = view.columnWidth(self.model.titles.index(self._wrapped)) - _PADDING + 2
        lowest, first = view.verticalHeader().defaultSectionSize(), view.verticalScrollBar().value()
        for place in range(first, min(first + self.height() // lowest + 1, self.model.rowCount())):
            text = self.model.text(place, self._wrapped)[:_LONGEST]
            needed = metrics.boundingRect(0, 0, room, 0, Qt.TextFlag.TextWordWrap, text).height()
            lines = min(max(round(needed / metrics.lineSpacing()), 1), _MOST_LINES)
            view.setRowHeight(place, lowest + (lines - 1) * metrics.lineSpacing())

    def _scroll_to(self, place: int) -> None:
        for _ in range(2):  # The rows above it may grow as they come into view.
            super()._scroll_to(place)
