"""Keeps an image of the network up to date from a worker, however fast the requests come."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QObject, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QImage

from ppigui.core.progress import Progress
from ppigui.drawing.appearance import Focus
from ppigui.drawing.labels import NO_BOXES
from ppigui.drawing.lettering import Lettering
from ppigui.drawing.network_scene import StyledNetwork, styled_network
from ppigui.drawing.palette import Scheme
from ppigui.drawing.placement import Placement, window_around
from ppigui.drawing.raster import Viewport
from ppigui.drawing.scene import Scene
from ppigui.drawing.style import Style
from ppigui.gui.state.jobs import Job, Jobs
from ppigui.gui.tabs.network.rendering import lettering_of, render
from ppigui.gui.widgets.scene_painter import POINT

MAP_SIZE, _MAP_MARGIN = QSizeF(150, 100), 8
_PAUSE_MS = 20
"""Longer than the gap between a gesture's events."""


def map_box(area: QSizeF) -> QRectF:
    """The corner that the overview map takes, and that text keeps out of."""
    width, height = MAP_SIZE.width(), MAP_SIZE.height()
    return QRectF(area.width() - _MAP_MARGIN - width, area.height() - _MAP_MARGIN - height, width, height)


@dataclass(frozen=True)
class Content:
    placement: Placement
    style: Style
    focus: Focus
    collapsed: bool = False
    """Whether its nodes are complexes."""


@dataclass(frozen=True)
class Request:
    content: Content
    window: Viewport
    area: tuple[int, int]
    ratio: float
    scheme: Scheme
    with_map: bool = False


@dataclass(frozen=True, eq=False)
class Shot:
    request: Request
    styled: StyledNetwork
    scene: Scene
    image: QImage
    lettering: Lettering


class Renderer(QObject):
    """While requests keep coming, each image is finished before the next. A pause jumps to the newest."""

    changed = Signal()

    def __init__(self, jobs: Jobs, font: QFont, parent: QObject) -> None:
        super().__init__(parent)
        self.shot: Shot | None = None
        self.whole: Shot | None = None
        """All of the network without its text: behind the shot during a gesture, and as the overview map."""
        self.map = QImage()
        self._font = font
        self._wanted: Request | None = None
        self._begun: Request | None = None
        self._job, self._whole_job = Job(jobs), Job(jobs)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS, timerType=Qt.TimerType.PreciseTimer)
        self._pause.timeout.connect(self._begin)

    @property
    def sharp(self) -> bool:
        return self.shot is not None and self.shot.request == self._wanted

    def want(self, request: Request) -> None:
        if request != self._wanted:
            self._wanted = request
            self._pause.start()
            if not self._job.running:
                self._begin()

    def clear(self) -> None:
        self._job.cancel()
        self._whole_job.cancel()
        self.shot = self.whole = self._wanted = self._begun = None

    def _begin(self) -> None:
        request, last, font = self._wanted, self.shot, self._font
        if request is not None and request != self._begun:
            self._begun = request
            self._job.start(lambda progress: _shoot(request, last, font, progress), self._show)

    def _show(self, shot: Shot) -> None:
        self.shot = shot
        if self.whole and self.whole.styled.placement.positions is not shot.styled.placement.positions:
            self.whole = None
        self.changed.emit()
        self._begin()
        current = self.whole and (self.whole.styled, self.whole.request.scheme) == (
            shot.styled,
            shot.request.scheme,
        )
        if self.sharp and not current:
            font = self._font
            self._whole_job.start(lambda progress: _shoot_whole(shot, font, progress), self._show_whole)

    def _show_whole(self, result: tuple[Shot, QImage]) -> None:
        self.whole, self.map = result
        self.changed.emit()


def _shoot(request: Request, last: Shot | None, font: QFont, progress: Progress) -> Shot:
    content, (width, height) = request.content, request.area
    if last and last.request.content == content:
        styled = last.styled
    else:
        styled = styled_network(content.placement, content.style, content.focus, progress)
    scene = styled.scene(request.window, (width / POINT, height / POINT))
    area = QSizeF(width, height)
    covered = np.array([map_box(area).getCoords()]) if request.with_map else NO_BOXES
    lettering = lettering_of(scene, area, font, covered)
    image = render(scene, area, request.ratio, request.scheme, font, progress, lettering)
    return Shot(request, styled, scene, image, lettering)


def _shoot_whole(shot: Shot, font: QFont, progress: Progress) -> tuple[Shot, QImage]:
    progress.sleep(0.1)  # Often another request follows at once.
    placement, size = shot.styled.placement, (900, 600)
    window = window_around(placement.positions[placement.shown], placement.spacing, size)
    scene = shot.styled.scene(window, (size[0] / POINT, size[1] / POINT))
    scene = replace(
        scene,
        nodes=replace(scene.nodes, labels=()),
        captions=(),
        outlines=tuple(replace(each, name="") for each in scene.outlines),
    )
    image = render(scene, QSizeF(*size), 1, shot.request.scheme, font, progress)
    small = image.scaledToWidth(
        round(MAP_SIZE.width() * shot.request.ratio), Qt.TransformationMode.SmoothTransformation
    )
    small.setDevicePixelRatio(shot.request.ratio)
    return replace(shot, request=replace(shot.request, window=window), scene=scene, image=image), small
