"""The figure as it will be written. Its labels can be dragged, and text can be put on it."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from ppigui.drawing.lettering import Words
from ppigui.drawing.palette import LIGHT
from ppigui.figures.page import DrawnPanel
from ppigui.gui.widgets.scene_painter import paint_dragged_words
from ppigui.gui.widgets.theme import theme


class FigurePreview(QWidget):
    """The signals give the place of a panel, and lengths in points from the corner of its body."""

    words_dragged = Signal(int, object, QPointF)
    double_clicked = Signal(int, object, QPointF)
    """With the words that are there, or None."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.panels: Sequence[DrawnPanel] = ()
        self._width = 1.0
        self._scaled = QImage()
        self._held: tuple[int, Words] | None = None
        self._from = self._to = QPointF()
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_figure(self, image: QImage, panels: Sequence[DrawnPanel] = (), points_wide: float = 1) -> None:
        self.image, self.panels, self._width = image, panels, points_wide
        self._scaled, self._held = QImage(), None
        self.update()

    def to_pixels(self, place: int) -> QTransform:
        page, body = self._page(), self.panels[place].body
        scale = page.width() / self._width
        return (
            QTransform().translate(page.left(), page.top()).scale(scale, scale).translate(body.left, body.top)
        )

    def _page(self) -> QRectF:
        size = self.image.size().scaled(
            self.width() - 24, self.height() - 24, Qt.AspectRatioMode.KeepAspectRatio
        )
        return QRectF(
            (self.width() - size.width()) // 2, (self.height() - size.height()) // 2, *size.toTuple()
        )

    def _under(self, pixel: QPointF) -> tuple[int, Words | None, QPointF] | None:
        for place, panel in enumerate(self.panels):
            point = self.to_pixels(place).inverted()[0].map(pixel)
            if QRectF(0, 0, panel.body.width, panel.body.height).contains(point):
                movable = [*panel.captions, *(panel.lettering.labels if panel.lettering else ())]
                return (
                    place,
                    next((each for each in movable if each.holds(point.x(), point.y())), None),
                    point,
                )
        return None

    def _shift(self) -> QPointF:
        return (self._to - self._from) * self._width / self._page().width()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = self._under(event.position())
        self._held = (under[0], under[1]) if under and under[1] else None
        self._from = self._to = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._to, under = event.position(), self._under(event.position())
        movable = self._held or (under and under[1])
        self.setCursor(Qt.CursorShape.SizeAllCursor if movable else Qt.CursorShape.ArrowCursor)
        if self._held:
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, self._held, self._to = self._held, None, event.position()
        if held and (self._to - self._from).manhattanLength() >= QApplication.startDragDistance() / 2:
            self.words_dragged.emit(*held, self._shift())
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if under := self._under(event.position()):
            self.double_clicked.emit(*under)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().scheme.line))
            if self.image.isNull():
                return
            page = self._page()
            painter.fillRect(page, Qt.GlobalColor.white)
            painter.fillRect(page, QBrush(QColor("#D0D0D0"), Qt.BrushStyle.DiagCrossPattern))
            # Scaling while drawing would skip pixels and break the letters up.
            if self._scaled.size() != (pixels := (page.size() * self.devicePixelRatioF()).toSize()):
                mode = Qt.TransformationMode.SmoothTransformation
                self._scaled = self.image.scaled(pixels, Qt.AspectRatioMode.IgnoreAspectRatio, mode)
            painter.drawImage(page, self._scaled)
            if self._held:
                painter.setTransform(self.to_pixels(self._held[0]))
                paint_dragged_words(painter, self._held[1], self._shift(), LIGHT)
