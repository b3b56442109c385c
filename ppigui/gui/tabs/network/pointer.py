"""What the mouse and the keys do on the canvas."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from ppigui.core.arrays import Floats, Ints
from ppigui.drawing.lettering import Words
from ppigui.gui.tabs.network.canvas import NetworkCanvas
from ppigui.gui.tabs.network.picking import complex_at, protein_at, proteins_within, tip_at, words_at
from ppigui.gui.widgets.basic import plain_tip
from ppigui.gui.widgets.scene_painter import paint_dragged_words
from ppigui.gui.widgets.theme import theme

Modifier, Key = Qt.KeyboardModifier, Qt.Key
_ARROWS = {Key.Key_Left: (1, 0), Key.Key_Right: (-1, 0), Key.Key_Up: (0, 1), Key.Key_Down: (0, -1)}
_ZOOMS = {Key.Key_Plus: 1.4, Key.Key_Equal: 1.4, Key.Key_Minus: 1 / 1.4}
_GRASPABLE = 8
"""With fewer pixels between proteins, the pointer means a complex or the view rather than one of them."""


class Pointer(QObject):
    picked = Signal(object, str)
    """Proteins, and whether they "replace", "add" to or "toggle" the selection."""
    complex_picked = Signal(int, bool)
    """A complex, and whether it toggles."""
    dragged = Signal(object, bool)
    """All positions, and whether the drag is over."""
    words_dragged = Signal(object, QPointF)
    """A label or a caption, and how far."""
    words_opened = Signal(object)
    """By a double click."""

    def __init__(self, canvas: NetworkCanvas) -> None:
        super().__init__(canvas)
        self.tool = "pan"
        """What a plain drag on the background does: "pan", "box" or "lasso"."""
        self._canvas = canvas
        self._gesture = ""
        self._trail: list[QPointF] = []
        self._begun = self._adding = False
        self._under: int | None = None
        self._words: Words | None = None
        self._before: Floats = np.zeros((0, 2))
        self._held: Ints = np.zeros(0, np.int64)
        self._handlers: dict[QEvent.Type, Callable[..., bool | None]] = {
            QEvent.Type.MouseButtonPress: self._press,
            QEvent.Type.MouseMove: self._move,
            QEvent.Type.MouseButtonRelease: self._release,
            QEvent.Type.MouseButtonDblClick: self._double_click,
            QEvent.Type.Wheel: self._wheel,
            QEvent.Type.NativeGesture: self._pinch,
            QEvent.Type.KeyPress: self._key,
            QEvent.Type.ToolTip: self._tip,
            QEvent.Type.Leave: lambda event: self._hover(None),
        }
        canvas.overlay = self._paint
        canvas.setMouseTracking(True)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        handler = self._handlers.get(event.type())
        return bool(handler and self._canvas.content and handler(event))

    def pick_for_menu(self, at: QPoint) -> None:
        """A menu is about what lies under the pointer, if that is not selected already."""
        content = self._canvas.content
        self._under, self._adding = protein_at(self._canvas, QPointF(at)), False
        number = complex_at(self._canvas, QPointF(at))
        if content is None or (self._under is None and number is None):
            return
        chosen = content.placement.members.take(content.focus.complexes).indices
        if self._under is None:
            if not len(content.focus.proteins) and number not in content.focus.complexes:
                self._click(QPointF(at))
        elif self._under not in np.append(content.focus.proteins, chosen):
            self._click(QPointF(at))

    @property
    def _room(self) -> float:
        return (
            self._canvas.content.placement.spacing * self._canvas.camera.scale if self._canvas.content else 0
        )

    def _press(self, event: QMouseEvent) -> None:
        canvas, at, keys = self._canvas, event.position(), event.modifiers()
        if event.button() == Qt.MouseButton.RightButton or canvas.content is None:
            return
        self._trail, self._begun = [at], False
        self._adding = bool(keys & (Modifier.ShiftModifier | Modifier.ControlModifier))
        self._under, self._words = protein_at(canvas, at), words_at(canvas, at)
        selected = canvas.content.focus.proteins
        if canvas.map_rectangle().contains(at):
            self._gesture, self._begun = "map", True
            canvas.look_from_map(at)
        elif event.button() == Qt.MouseButton.MiddleButton:
            self._gesture, self._begun = "pan", True
        elif keys & Modifier.AltModifier or (
            keys & Modifier.ShiftModifier and keys & Modifier.ControlModifier
        ):
            self._gesture = "lasso"
        elif self._adding:
            self._gesture = "lasso" if self.tool == "lasso" else "box"
        elif self._under is not None and (self._under in selected or self._room >= _GRASPABLE):
            self._gesture, self._before = "drag", canvas.content.placement.positions
            self._held = selected if self._under in selected else np.array([self._under])
        elif self._words and self.tool == "pan":
            self._gesture = "words"
        else:
            self._gesture = self.tool

    def _move(self, event: QMouseEvent) -> None:
        canvas, at = self._canvas, event.position()
        if not self._gesture:
            self._hover(None if canvas.map_rectangle().contains(at) else protein_at(canvas, at))
            return
        self._begun |= (at - self._trail[0]).manhattanLength() >= QApplication.startDragDistance() / 2
        if not self._begun:
            return
        if self._gesture == "pan":
            canvas.setCursor(Qt.CursorShape.ClosedHandCursor)
            canvas.look(canvas.camera.panned(at - self._trail[-1]))
        elif self._gesture == "map":
            canvas.look_from_map(at)
        self._trail.append(at)
        if self._gesture == "drag":
            self._drag(over=False)
        canvas.update()

    def _drag(self, over: bool) -> None:
        shift, positions = (self._trail[-1] - self._trail[0]) / self._canvas.camera.scale, self._before.copy()
        positions[self._held] += (shift.x(), shift.y())
        self._canvas.look(self._canvas.camera)  # A fitted view would follow the protein.
        self.dragged.emit(positions, over)

    def _release(self, event: QMouseEvent) -> None:
        canvas = self._canvas
        if self._gesture and not self._begun:
            self._click(event.position())
        elif self._gesture == "drag":
            self._drag(over=True)
        elif self._gesture == "words":
            self.words_dragged.emit(self._words, self._trail[-1] - self._trail[0])
        elif self._gesture in ("box", "lasso"):
            self.picked.emit(proteins_within(canvas, self._region()), "add" if self._adding else "replace")
        self._gesture = ""
        canvas.unsetCursor()
        canvas.update()

    def _click(self, at: QPointF) -> None:
        number, words = complex_at(self._canvas, at), words_at(self._canvas, at)
        if words and words.node >= 0 and (words.leader or (self._under is None and number is None)):
            self.picked.emit(np.array([words.node]), "toggle" if self._adding else "replace")
        elif number is not None and (self._under is None or self._room < _GRASPABLE):
            self.complex_picked.emit(number, self._adding)
        else:
            proteins = np.array([] if self._under is None else [self._under], np.int64)
            self.picked.emit(proteins, "toggle" if self._adding else "replace")

    def _double_click(self, event: QMouseEvent) -> bool:
        canvas = self._canvas
        if event.modifiers() or canvas.map_rectangle().contains(event.position()):
            self._press(event)
        elif (words := words_at(canvas, event.position())) and words.node < 0:
            self.words_opened.emit(words)
        elif canvas.content and (number := complex_at(canvas, event.position())) is not None:
            canvas.fly_to(canvas.content.placement.members[number])
        else:
            canvas.zoom(2, event.position())
        return True

    def _wheel(self, event: QWheelEvent) -> bool:
        """A wheel zooms. Two fingers on a trackpad, whose scrolling has phases, pan; or zoom with Ctrl."""
        canvas = self._canvas
        if self._gesture in ("drag", "words"):
            return True
        if event.phase() == Qt.ScrollPhase.NoScrollPhase or event.modifiers() & Modifier.ControlModifier:
            canvas.zoom(1.25 ** (event.angleDelta().y() / 120), event.position())
        elif not (pixels := event.pixelDelta()).isNull():
            canvas.look(canvas.camera.panned(QPointF(pixels)))
        return True

    def _pinch(self, event: QNativeGestureEvent) -> bool:
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self._canvas.zoom(1 + event.value(), event.position())
        elif event.gestureType() == Qt.NativeGestureType.SmartZoomNativeGesture:
            self._canvas.fly_to()
        return True

    def _key(self, event: QKeyEvent) -> bool:
        canvas, key = self._canvas, event.key()
        if key in _ARROWS:
            canvas.look(canvas.camera.panned(QPointF(*_ARROWS[Key(key)]) * 60))
        elif key in _ZOOMS:
            canvas.zoom(_ZOOMS[Key(key)])
        else:
            return False
        return True

    def _tip(self, event: QHelpEvent) -> bool:
        text = "" if self._gesture else tip_at(self._canvas, QPointF(event.pos()))
        QToolTip.showText(event.globalPos(), plain_tip(text), self._canvas)
        return True

    def _hover(self, protein: int | None) -> None:
        if protein != self._under and not self._gesture:
            self._under = protein
            self._canvas.update()

    def _region(self) -> QPolygonF:
        if self._gesture == "lasso":
            return QPolygonF(self._trail)
        return QPolygonF(QRectF(self._trail[0], self._trail[-1]).normalized())

    def _paint(self, painter: QPainter) -> None:
        accent, content = theme().shade("accent"), self._canvas.content
        if self._begun and self._gesture in ("box", "lasso"):
            wash = QColor(accent)
            wash.setAlphaF(0.12)
            painter.setPen(QPen(accent, 1, Qt.PenStyle.DashLine))
            painter.setBrush(wash)
            painter.drawPolygon(self._region())
        elif self._begun and self._gesture == "words" and self._words:
            paint_dragged_words(painter, self._words, self._trail[-1] - self._trail[0], theme().scheme)
        elif content and self._under is not None and self._under < len(content.placement.positions):
            radius = min(0.2 * self._room, 14) + 4
            painter.setPen(QPen(QColor(theme().scheme.ink), 1.5))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawEllipse(QPointF(*self._canvas.pixels(np.array([self._under]))[0]), radius, radius)
