"""The user's edits of the words on the drawing: dragged labels, and captions."""

from dataclasses import replace

from PySide6.QtCore import QPointF

from ppigui.drawing.lettering import Words
from ppigui.drawing.scene import Caption
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.network.canvas import NetworkCanvas
from ppigui.gui.widgets.prompts import ask_for_caption


class TextEditor:
    def __init__(self, session: Session, canvas: NetworkCanvas) -> None:
        self._session, self._canvas = session, canvas

    def add(self, pixel: QPointF) -> None:
        x, y = self._canvas.camera.position(pixel, self._canvas.area).tolist()
        if text := ask_for_caption(self._canvas):
            self._keep("Add text", (*self._session.style.captions, Caption(text, x, y, align="centre")))

    def edit(self, words: Words) -> None:
        if (caption := self._caption_of(words)) and (
            text := ask_for_caption(self._canvas, caption.text)
        ) is not None:
            self._replace("Change text", caption, replace(caption, text=text))

    def move(self, words: Words, pixels: QPointF) -> None:
        if caption := self._caption_of(words):
            shift = pixels / self._canvas.camera.scale
            self._replace(
                "Move text", caption, replace(caption, x=caption.x + shift.x(), y=caption.y + shift.y())
            )
        elif (shot := self._canvas.renderer.shot) and words in shot.lettering.labels:
            offset = shot.lettering.offset_of(words, (pixels.x(), pixels.y()))
            name = shot.styled.placement.data.network.proteins[words.node]
            self._session.update_dataset(
                "Move a label", style=self._session.style.with_proteins([name], label_offset=offset)
            )

    def _caption_of(self, words: Words) -> Caption | None:
        shot = self._canvas.renderer.shot
        return (
            dict(zip(shot.lettering.captions, shot.scene.captions, strict=True)).get(words) if shot else None
        )

    def _replace(self, label: str, old: Caption, new: Caption) -> None:
        captions = (new if each == old else each for each in self._session.style.captions)
        self._keep(label, tuple(each for each in captions if each.text))

    def _keep(self, label: str, captions: tuple[Caption, ...]) -> None:
        self._session.update_dataset(label, style=replace(self._session.style, captions=captions))
