"""The network's legend, in a strip below the drawing, where it covers nothing."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ppigui.drawing.scene import Key, Ramp
from ppigui.drawing.style import Style
from ppigui.gui.tabs.network.renderer import Renderer
from ppigui.gui.widgets.scene_painter import arrange_legend, paint_legend
from ppigui.gui.widgets.theme import theme

_MARGIN = 4


class LegendStrip(QWidget):
    def __init__(self, renderer: Renderer) -> None:
        super().__init__()
        self.entries: tuple[Key | Ramp, ...] = ()
        self._renderer = renderer
        self._boxes: list[QRectF] = []
        self._style: Style | None = None
        font = self.font()
        font.setPointSizeF(font.pointSizeF() - 1)
        self.setFont(font)
        self.setFixedHeight(self.fontMetrics().height() + 3 + 2 * _MARGIN)
        renderer.changed.connect(self._follow)
        theme().changed.connect(self.update)

    def _follow(self) -> None:
        if (shot := self._renderer.shot) and shot.scene.legend != self.entries:
            self.entries, before, self._style = shot.scene.legend, self._style, shot.request.content.style
            # Zooming adds and removes keys, and must not make the drawing jump by resizing it.
            self._arrange(least=self.height() if self._style == before else 0)

    def _arrange(self, least: int) -> None:
        self._boxes = arrange_legend(self.entries, self.font(), self.width() - 4 * _MARGIN)
        self.setFixedHeight(max(round(self._boxes[-1].bottom()) + 2 * _MARGIN if self._boxes else 0, least))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.entries and event.size().width() != event.oldSize().width():
            self._arrange(least=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().scheme.paper))
            painter.setPen(QColor(theme().scheme.line))
            painter.drawLine(0, 0, self.width(), 0)
            painter.translate(2 * _MARGIN, _MARGIN)
            paint_legend(painter, self.entries, self._boxes, theme().scheme)
