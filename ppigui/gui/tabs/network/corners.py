"""The corners of the view that the legend and the overview map take, and that text keeps out of."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSizeF

MAP_SIZE = QSizeF(150, 100)
_MARGIN = 8


def map_box(area: QSizeF) -> QRectF:
    width, height = MAP_SIZE.width(), MAP_SIZE.height()
    return QRectF(area.width() - _MARGIN - width, area.height() - _MARGIN - height, width, height)


def legend_box(entries: Sequence[QRectF], area: QSizeF) -> QRectF:
    """Around the entries of a legend, which stand one below another."""
    width, height = max(entry.width() for entry in entries), entries[-1].bottom()
    return QRectF(_MARGIN, max(area.height() - _MARGIN - height, _MARGIN), width, height)
