"""A widget that shows one small scene, with its legend."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSizeF, Signal
from PySide6.QtGui import QColor, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ppigui.core.arrays import Floats
from ppigui.drawing.framing import strands
from ppigui.drawing.scene import Scene
from ppigui.gui.widgets.basic import plain_tip
from ppigui.gui.widgets.scene_painter import POINT, arrange_legend, paint_legend, paint_scene
from ppigui.gui.widgets.theme import theme

_MARGIN = 8


class SceneView(QWidget):
    node_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.node_tip: Callable[[int], str] | None = None
        self.link_tip: Callable[[int], str] | None = None
        self.centres: Floats = np.empty((0, 2))
        self._picture: QPixmap | None = None
        self.setMinimumSize(200, 160)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        theme().changed.connect(self._redraw)

    def set_scene(self, scene: Scene | None) -> None:
        self.scene, self.centres = scene, np.empty((0, 2))
        self._redraw()

    def _redraw(self) -> None:
        self._picture = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._picture is None or self._picture.size() != self.size() * ratio:
            self._picture = QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._picture.fill(QColor(theme().scheme.paper))
            if self.scene:
                with QPainter(self._picture) as painter:
                    self._paint(painter, self.scene)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def _paint(self, painter: QPainter, scene: Scene) -> None:
        font = self.font()
        font.setPointSizeF(font.pointSizeF() - (1.5 if len(scene.nodes.sizes) > 15 else 0.5))
        painter.setFont(font)
        boxes = arrange_legend(scene.legend, font, self.width() - 2 * _MARGIN)
        height = self.height() - (boxes[-1].bottom() + _MARGIN if boxes else 0)
        self.centres = paint_scene(painter, scene, QSizeF(self.width(), height), theme().scheme)
        painter.translate(_MARGIN, height + _MARGIN / 2)
        paint_legend(painter, scene.legend, boxes, theme().scheme)

    def _node_at(self, point: QPointF) -> int | None:
        if self.scene is None or not len(self.centres):
            return None
        gaps = np.hypot(*(self.centres - (point.x(), point.y())).T) - self.scene.nodes.sizes * POINT / 2
        return int(gaps.argmin()) if gaps.min() < 4 else None

    def _link_at(self, point: QPointF) -> int | None:
        if self.scene is None or not len(self.centres) or not len(self.scene.links.ends):
            return None
        start, end = (strands(self.scene, self.centres, POINT) - (point.x(), point.y())).transpose(1, 0, 2)
        along = end - start
        share = np.clip(-(start * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-9), 0, 1)
        gaps = np.hypot(*(start + along * share[:, None]).T)
        return int(gaps.argmin()) if gaps.min() < 4 else None

    def _tip_at(self, point: QPointF) -> str:
        if self.scene and (node := self._node_at(point)) is not None:
            return self.node_tip(node) if self.node_tip else self.scene.nodes.labels[node]
        if self.link_tip and (link := self._link_at(point)) is not None:
            return self.link_tip(link)
        return ""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self._tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (node := self._node_at(event.position())) is not None:
            self.node_clicked.emit(node)
