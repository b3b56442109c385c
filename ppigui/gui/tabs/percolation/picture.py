"""The picture of the network at one point of a percolation curve."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ppigui.core.progress import Progress
from ppigui.drawing.scene import Scene
from ppigui.gui.plots.axes import small_font
from ppigui.gui.state.jobs import Job, Jobs
from ppigui.gui.tabs.network.rendering import render
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.scene_painter import POINT, arrange_legend, paint_legend
from ppigui.gui.widgets.theme import theme

SceneMaker = Callable[[tuple[float, float], Progress], Scene]
"""From an area in points. It runs in a worker."""
_MARGIN = 8


class Picture(QWidget):
    _make = Held[SceneMaker | None](None)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self._image = QImage()
        self._message, self._behind = "", False
        self._drawing = Job(jobs)
        self.setFont(small_font())
        self.setAccessibleName("The network at the marker")
        self.setMinimumSize(200, 160)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        theme().changed.connect(self._draw)

    def show_scene(self, make: SceneMaker) -> None:
        self._make = make
        self._draw()

    def say(self, message: str) -> None:
        """In place of the picture."""
        self._drawing.cancel()
        self._make, self.scene, self._message = None, None, message
        self.update()

    def _area(self) -> QSizeF:
        return QSizeF(self.width(), max(self.height() - 2 * (self.fontMetrics().height() + 3), 1))

    def _draw(self) -> None:
        # A frame in the making is finished first, or a dragged marker would never let one arrive.
        self._behind = self._drawing.running
        if self._behind or (make := self._make) is None:
            return
        area, ratio, scheme, font = self._area(), self.devicePixelRatioF(), theme().scheme, self.font()

        def work(progress: Progress) -> tuple[Scene, QImage]:
            scene = make((area.width() / POINT, area.height() / POINT), progress)
            return scene, render(scene, area, ratio, scheme, font, progress)

        self._drawing.start(work, self._drawn)

    def _drawn(self, frame: tuple[Scene, QImage]) -> None:
        self.scene, self._image = frame
        self.update()
        if self._behind:
            self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, area = theme().scheme, self._area()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(scheme.paper))
            if self.scene is None:
                painter.setPen(QColor(scheme.faint_ink))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self._message)
                return
            painter.drawImage(QRectF(0, 0, area.width(), area.height()), self._image)
            boxes = arrange_legend(self.scene.legend, self.font(), self.width() - 2 * _MARGIN)
            painter.translate(_MARGIN, (area.height() + self.height() - boxes[-1].bottom()) / 2)
            paint_legend(painter, self.scene.legend, boxes, scheme)
