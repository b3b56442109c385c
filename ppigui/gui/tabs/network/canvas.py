"""The drawing of the network. A gesture moves the last image at once, and a sharp one follows."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ppigui.core.arrays import Floats, Ints
from ppigui.drawing.placement import window_around
from ppigui.gui.state.jobs import Jobs
from ppigui.gui.tabs.network.camera import Camera
from ppigui.gui.tabs.network.renderer import Content, Renderer, Request, Shot, map_box
from ppigui.gui.widgets.theme import theme

_CLOSEST = 400
"""The most pixels between neighbouring proteins."""


class NetworkCanvas(QWidget):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.content: Content | None = None
        self.camera = Camera()
        self.overlay: Callable[[QPainter], None] | None = None
        font = self.font()
        font.setPointSizeF(font.pointSizeF() - 1)
        self.setFont(font)
        self.renderer = Renderer(jobs, font, self)
        self.renderer.changed.connect(self.update)
        self.fitted = True
        """Until the user moves the view, it follows the layout and the widget's size."""
        self._flight = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=350)
        self._flight.setEasingCurve(QEasingCurve.Type.InOutQuad)
        self._flight.valueChanged.connect(self._fly_on)
        self._route = (self.camera, self.camera)
        self.setAccessibleName("Network drawing")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        theme().changed.connect(self._request)

    @property
    def area(self) -> QSizeF:
        return QSizeF(self.size())

    @property
    def sharp(self) -> bool:
        return self.renderer.sharp and self._flight.state() != QVariantAnimation.State.Running

    def set_content(self, content: Content | None, *, fit: bool = False) -> None:
        moved = content and (
            not self.content or content.placement.positions is not self.content.placement.positions
        )
        self.content = content
        if content is None:
            self.renderer.clear()
        if fit or content is None:
            self._flight.stop()
            self.fitted = True
        if self.fitted and (fit or moved):
            self.camera = self._camera_on(None)
        self._request()

    def look(self, camera: Camera) -> None:
        self._flight.stop()
        self.camera, self.fitted = camera, False
        self._request()

    def zoom(self, factor: float, pixel: QPointF | None = None) -> None:
        if self.content:
            limits = (self._camera_on(None).scale / 4, _CLOSEST / self.content.placement.spacing)
            scale = float(np.clip(self.camera.scale * factor, *limits))
            self.look(self.camera.zoomed(scale, pixel or QRectF(self.rect()).center(), self.area))

    def fly_to(self, proteins: Ints | None = None) -> None:
        """Bring the proteins, or the whole network, into view."""
        self._flight.stop()
        self._route, self.fitted = (self.camera, self._camera_on(proteins)), proteins is None
        self._flight.start()

    def pixels(self, proteins: Ints | slice = slice(None)) -> Floats:
        assert self.content is not None
        return self.camera.pixels(self.content.placement.positions[proteins], self.area)

    def map_rectangle(self) -> QRectF:
        """Where the overview map is. It is empty while most of the network is in view."""
        whole = self.renderer.whole
        if whole is None or self.fitted:
            return QRectF()
        all_of_it = self.camera.rectangle(whole.request.window, self.area)
        seen = all_of_it.intersected(QRectF(self.rect()))
        if seen.width() * seen.height() > 0.6 * all_of_it.width() * all_of_it.height():
            return QRectF()
        return map_box(self.area)

    def look_from_map(self, pixel: QPointF) -> None:
        if self.renderer.whole and not (box := self.map_rectangle()).isEmpty():
            overview = Camera.showing(self.renderer.whole.request.window, box.size())
            x, y = overview.position(pixel - box.topLeft(), box.size()).tolist()
            self.look(Camera(x, y, self.camera.scale))

    def _camera_on(self, proteins: Ints | None) -> Camera:
        if self.content is None:
            return self.camera
        placement = self.content.placement
        points = placement.positions[placement.shown if proteins is None else proteins]
        # A few proteins are shown with their surroundings.
        spacing = placement.spacing * (1 if proteins is None else 1.4)
        return Camera.showing(window_around(points, spacing, (self.width(), self.height())), self.area)

    def _fly_on(self, share: float) -> None:
        self.camera = self._route[0].towards(self._route[1], share)
        self._request()

    def _request(self) -> None:
        if self.content and self.isVisible():
            window, area = self.camera.window(self.area), (self.width(), self.height())
            # The map is made after the view, so until then it is allowed for.
            with_map = not self.map_rectangle().isEmpty() if self.renderer.whole else not self.fitted
            ratio = self.devicePixelRatioF()
            self.renderer.want(Request(self.content, window, area, ratio, theme().scheme, with_map))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fitted:
            self._flight.stop()
            self.camera = self._camera_on(None)
        self._request()

    def showEvent(self, event: QShowEvent) -> None:
        self._request()

    def paintEvent(self, event: QPaintEvent) -> None:
        shot, whole = self.renderer.shot, self.renderer.whole
        if shot and shot.request.ratio != self.devicePixelRatioF():
            self._request()  # The window went to another screen.
        with QPainter(self) as painter:
            covered = self._place_of(shot) if shot else QRectF()
            if not covered.adjusted(-0.5, -0.5, 0.5, 0.5).contains(QRectF(self.rect())):
                painter.fillRect(self.rect(), QColor(theme().scheme.paper))
                if whole:
                    painter.drawImage(self._place_of(whole), whole.image)
            if shot is None:
                return
            if shot.request.window == self.camera.window(self.area):
                painter.drawImage(0, 0, shot.image)
            else:
                painter.drawImage(covered, shot.image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.overlay:
                self.overlay(painter)
            self._paint_map(painter)

    def _place_of(self, shot: Shot) -> QRectF:
        return self.camera.rectangle(shot.request.window, self.area)

    def _paint_map(self, painter: QPainter) -> None:
        if self.renderer.whole and not (box := self.map_rectangle()).isEmpty():
            painter.drawImage(box.topLeft(), self.renderer.map)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(theme().shade("edge"))
            painter.drawRect(box.adjusted(-0.5, -0.5, 0.5, 0.5))
            overview = Camera.showing(self.renderer.whole.request.window, box.size())
            seen = overview.rectangle(self.camera.window(self.area), box.size()).translated(box.topLeft())
            painter.setPen(QPen(QColor(theme().scheme.ink), 1.5))
            painter.drawRect(seen.adjusted(-1, -1, 1, 1).intersected(box))
