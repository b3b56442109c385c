"""One card of the gallery: a drawing, a name and two lines of facts."""

import re
import time
from collections import OrderedDict
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QEvent, QRect, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ppigui.gui.widgets.scene_painter import POINT, paint_scene
from ppigui.gui.widgets.table_model import Index
from ppigui.gui.widgets.theme import theme
from ppigui.workflows.network_view import ComplexDrawings

GAP = 5
BADGE = Qt.ItemDataRole.UserRole + 1
"""The role of the few words in a card's corner on its family."""
_MOST_LABELLED = 8
_FRAME_SECONDS = 0.01
_PICTURES_KEPT = 200


def _title_lines(title: str, metrics: QFontMetricsF, width: float) -> list[str]:
    """One or two lines. The end is cut off if need be, but not a mark such as "(GO)"."""
    if metrics.horizontalAdvance(title) <= width:
        return [title]
    breaks = (found.end() for found in re.finditer(r"[ :/-]", title[:80]))
    cut = max((end for end in breaks if metrics.horizontalAdvance(title[:end].rstrip()) <= width), default=0)
    mark = found[0] if (found := re.search(r" \((GO|curated|loose|part|, )+\)$", title[cut:])) else ""
    room = width - metrics.horizontalAdvance(mark) - 1
    rest = metrics.elidedText(title[cut:].removesuffix(mark), Qt.TextElideMode.ElideRight, room) + mark
    return [title[:cut].rstrip(), rest] if cut else [rest]


def _badge_place(cell: QRect, badge: str, font: QFont) -> QRectF:
    metrics = QFontMetricsF(font)
    width = metrics.horizontalAdvance(badge) + 12
    return QRectF(cell.right() - GAP - 3.5 - width, cell.top() + GAP + 4.5, width, metrics.height() + 1)


class Cards(QStyledItemDelegate):
    """Drawings are made as they come into view, a frame's worth at a time, and outlast a slider move."""

    badge_clicked = Signal(int)

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self.drawings: ComplexDrawings | None = None
        self.size = QSize(180, 190)
        self._pictures: OrderedDict[tuple[object, ...], QPixmap] = OrderedDict()
        self._spent = 0.0
        self._undrawn: set[int] = set()
        """The places of the cards that wait for the next frame."""
        self._view = view
        self._next_frame = QTimer(self, singleShot=True, interval=0)
        self._next_frame.timeout.connect(self._begin_frame)

    @property
    def complete(self) -> bool:
        return not self._next_frame.isActive()

    def forget(self) -> None:
        self._pictures.clear()

    def show(self, drawings: ComplexDrawings | None) -> None:
        if not (drawings and self.drawings and drawings.styled_like(self.drawings)):
            self.forget()
        elif drawings.catalogue is self.drawings.catalogue:
            return
        self.drawings = drawings
        self._view.viewport().update()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self.size

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        drawings, number = self.drawings, index.data(Qt.ItemDataRole.UserRole)
        if drawings is None or number >= len(catalogue := drawings.catalogue):
            return
        scheme, card = (
            theme().scheme,
            QRectF(option.rect).adjusted(GAP + 0.5, GAP + 0.5, 0.5 - GAP, 0.5 - GAP),
        )
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        attended = bool(option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        border = (
            theme().shade("accent")
            if selected
            else theme().shade("edge")
            if attended
            else QColor(scheme.line)
        )
        painter.setPen(QPen(border, 2 if selected else 1))
        painter.setBrush(QColor(scheme.paper))
        painter.drawRoundedRect(card, 7, 7)

        small = QFont(option.font)
        small.setPointSizeF(small.pointSizeF() - 1)
        bold = QFont(small)
        bold.setWeight(QFont.Weight.DemiBold)
        facts, match = catalogue.facts(number)
        titles = _title_lines(catalogue.titles[number], QFontMetricsF(bold), card.width() - 14)
        lines = [
            *((bold, scheme.ink, line) for line in titles),
            (small, scheme.faint_ink, facts),
            (small, scheme.faint_ink, match or ", ".join(catalogue.labels(number)[:12])),
        ]
        step = QFontMetricsF(small).height() - 1
        top = card.bottom() - len(lines) * step - 6
        drawing = QRectF(card.left() + 3, card.top() + 3, card.width() - 6, top - card.top() - 5).toRect()
        if badge := index.data(BADGE):
            drawing.setTop(drawing.top() + round(step) - 2)
        if picture := self._picture(drawings, number, drawing.size(), small):
            painter.drawPixmap(drawing.topLeft(), picture)
        else:
            self._undrawn.add(index.row())
        for place, (font, colour, text) in enumerate(lines):
            line = QRectF(card.left() + 8, top + place * step, card.width() - 14, step + 2)
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(
                line, QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, line.width())
            )
        entry = catalogue.curated.entries.get(number)
        painter.drawText(card.adjusted(7, 3, 0, 0), f"{number + 1}{' ★' * bool(entry and entry.starred)}")
        if badge:
            pill = _badge_place(option.rect, badge, small)
            painter.setPen(theme().shade("accent"))
            painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
            painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, badge)
        painter.restore()

    def editorEvent(
        self, event: QEvent, model: QAbstractItemModel, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            badge, left = index.data(BADGE), event.button() == Qt.MouseButton.LeftButton
            if badge and left and _badge_place(option.rect, badge, option.font).contains(event.position()):
                self.badge_clicked.emit(index.data(Qt.ItemDataRole.UserRole))
        return False

    def _picture(self, drawings: ComplexDrawings, number: int, size: QSize, font: QFont) -> QPixmap | None:
        complexes, ratio = drawings.catalogue.complexes, self._view.devicePixelRatioF()
        roles = b"" if complexes.roles is None else complexes.roles[complexes.members.span(number)].tobytes()
        members, colours = complexes.members[number], drawings.marks.colours
        key = (
            members.tobytes(),
            roles,
            None if colours is None else colours[members].tobytes(),
            size.toTuple(),
            ratio,
        )
        if key in self._pictures:
            self._pictures.move_to_end(key)
            return self._pictures[key]
        self._next_frame.start()
        if self._spent > _FRAME_SECONDS:
            return None
        began = time.perf_counter()
        self._pictures[key] = picture = QPixmap(size * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(QColor(theme().scheme.paper))
        scene = drawings.scene(number, inferred=False)
        if len((nodes := scene.nodes).labels) > _MOST_LABELLED:
            few = nodes.pinned is not None and nodes.pinned.sum() <= _MOST_LABELLED and nodes.pinned
            scene = replace(
                scene, nodes=replace(nodes, labels=tuple(np.where(few, nodes.labels, "").tolist()))
            )
        with QPainter(picture) as painter:
            tiny = QFont(font)
            tiny.setPointSizeF(font.pointSizeF() - 1.5)
            painter.setFont(tiny)
            painter.translate(0, 5)
            area = QSizeF(size.width(), size.height() - 7)
            paint_scene(
                painter, scene, area, theme().scheme, point=POINT * 0.62, most_links=400, most_nodes=400
            )
        while len(self._pictures) > _PICTURES_KEPT:
            self._pictures.popitem(last=False)
        self._spent += time.perf_counter() - began
        return picture

    def _begin_frame(self) -> None:
        for place in self._undrawn:
            self._view.update(self._view.model().index(place, 0))
        self._spent, self._undrawn = 0, set()
