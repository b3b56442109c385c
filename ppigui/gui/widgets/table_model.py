"""Columns of arrays as a Qt model: only visible cells ever become text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QGuiApplication

from ppigui.core.arrays import Bools, Column, Ints
from ppigui.core.filters import Condition, split_query
from ppigui.core.progress import Progress
from ppigui.core.words import cell_text
from ppigui.gui.widgets.basic import plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_CHUNK = 20_000
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, eq=False)
class Coded:
    """A long column of text with few distinct words, such as the first protein of each interaction."""

    codes: Ints
    words: Sequence[str]

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.words[self.codes[row]]


Columns = Mapping[str, Column | Coded]


def is_numeric(column: Column | Coded) -> bool:
    return not isinstance(column, Coded) and column.dtype.kind in "iuf"


def _seems_whole(column: Column | Coded) -> bool:
    if isinstance(column, Coded) or column.dtype.kind != "f":
        return True
    sample = column[:: len(column) // 500 + 1]
    return not np.any(sample[np.isfinite(sample)] % 1)


def _coded(column: Column | Coded, progress: Progress) -> Coded:
    if isinstance(column, Coded):
        return column
    places: dict[Any, int] = {}
    codes = np.empty(len(column), np.int64)
    for start in range(0, len(column), _CHUNK):
        progress.check()
        values = column[start : start + _CHUNK].tolist()
        codes[start : start + _CHUNK] = [places.setdefault(value, len(places)) for value in values]
    return Coded(codes, [cell_text(value) for value in places])


def _sort_keys(column: Column | Coded, progress: Progress) -> Column:
    if isinstance(column, np.ndarray) and is_numeric(column):
        return column.astype(np.float64)
    coded = _coded(column, progress)
    folded = [word.casefold() for word in coded.words]
    ranks = np.empty(len(folded))
    ranks[sorted(range(len(folded)), key=folded.__getitem__)] = np.arange(len(folded))
    ranks[[not word for word in folded]] = np.nan
    return ranks[coded.codes]


def _meeting(columns: Columns, condition: Condition) -> Bools:
    titles = [title for title, column in columns.items() if is_numeric(column) or not condition.orders]
    column = columns[condition.title_among(titles)]
    if isinstance(column, Coded):
        return condition.passes(np.array(column.words, object))[column.codes]
    return condition.passes(column)


def _holding(columns: Columns, word: str, progress: Progress) -> Bools:
    kept = np.zeros(row_count(columns), bool)
    for column in columns.values():
        if not is_numeric(column):
            coded = _coded(column, progress)
            kept |= np.array([word in each.casefold() for each in coded.words], bool)[coded.codes]
    return kept


def row_count(columns: Columns) -> int:
    return len(next(iter(columns.values()), ()))


def arranged(columns: Columns, query: str, title: str | None, descending: bool, progress: Progress) -> Ints:
    """The rows that meet the query's conditions and hold its words, in order, with empty cells last."""
    kept = np.ones(row_count(columns), bool)
    conditions, words = split_query(query, list(columns))
    for condition in conditions:
        kept &= _meeting(columns, condition)
    for word in words:
        kept &= _holding(columns, word.casefold(), progress)
    rows = np.flatnonzero(kept)
    if title is None:
        return rows
    keys = _sort_keys(columns[title], progress)[rows]
    return rows[np.argsort(-keys if descending else keys, kind="stable")]


def chosen_rows(columns: Columns, rows: Ints) -> dict[str, Column]:
    return {
        title: np.array(each.words, object)[each.codes[rows]] if isinstance(each, Coded) else each[rows]
        for title, each in columns.items()
    }


class ColumnModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.columns: Columns = {}
        self.titles: list[str] = []
        self.rows: Ints = np.empty(0, int)
        """The rows of the columns that are shown, in order."""
        self.marked: Bools = np.empty(0, bool)
        self.tip: Callable[[int, str], str] | None = None
        self.tint: Callable[[int, str], QColor | None] | None = None
        self._whole: dict[str, bool] = {}
        self.title_tips: Mapping[str, str] = {}

    def show(self, columns: Columns, rows: Ints) -> None:
        self.beginResetModel()
        self.columns, self.titles, self.rows = columns, list(columns), rows
        self._whole = {title: _seems_whole(column) for title, column in columns.items()}
        self.endResetModel()

    def text(self, place: int, title: str) -> str:
        return cell_text(self.columns[title][int(self.rows[place])], self._whole[title])

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.titles)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return self.text(index.row(), self.titles[index.column()])
        if role == Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == Role.BackgroundRole:
            row = int(self.rows[index.row()])
            if row < len(self.marked) and self.marked[row]:
                return QGuiApplication.palette().highlight()
            return self.tint(row, self.titles[index.column()]) if self.tint else None
        if role == Role.ToolTipRole:
            title = self.titles[index.column()]
            text = self.text(index.row(), title)
            tip = self.tip(int(self.rows[index.row()]), title) if self.tip else ""
            return plain_tip(tip or (text[:2000] if len(text) > 20 else ""))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.titles):
            return None
        if role == Role.TextAlignmentRole:
            return self._alignment(section)
        if role == Role.ToolTipRole:
            return plain_tip(self.title_tips.get(self.titles[section], ""))
        return self.titles[section] if role == Role.DisplayRole else None

    def _alignment(self, section: int) -> Qt.AlignmentFlag:
        return _RIGHT if is_numeric(self.columns[self.titles[section]]) else _LEFT
