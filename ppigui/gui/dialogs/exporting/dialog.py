"""The Export dialog: compose a figure, see the real output, and save or copy it. The project keeps it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QDialog, QLineEdit, QSizePolicy

from ppigui.core.words import counted
from ppigui.drawing.lettering import MOST_LABELS, Words
from ppigui.drawing.scene import Caption
from ppigui.figures.page import FIGURE_TYPES, POINTS_PER_MM, TWO_COLUMNS_MM, Page
from ppigui.gui.dialogs.exporting.offer_tree import OfferTree, Recipes
from ppigui.gui.dialogs.exporting.page_form import PageForm
from ppigui.gui.dialogs.exporting.panel_list import PanelList
from ppigui.gui.dialogs.exporting.preview import FigurePreview
from ppigui.gui.dialogs.exporting.proofs import FigureSnapshot, Proof
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import (
    Chooser,
    Notice,
    announce,
    button,
    column,
    holder,
    icon_button,
    label,
    row,
)
from ppigui.gui.widgets.file_dialogs import ask_where_to_save
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.prompts import ask_for_caption
from ppigui.gui.widgets.tab import Offer
from ppigui.project.figures import ComposedFigure

_SAVED_AS = {suffix: words for suffix, words in FIGURE_TYPES.items() if suffix != ".tif"}
_EDIT, _DELETE = "Edit the figure", "Delete the figure"


class ExportDialog(QDialog):
    """A new figure is a draft until the user changes, saves or copies it."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self.setWindowTitle("Export figure")
        self._host, self._session = host, host.session
        self._draft = self.figure = ComposedFigure(name="")
        self._opened_on: Recipes = ()
        self._wide = False
        self._page: Page | None = None
        """As the user last set it."""
        self._previewing = Job(host.session.jobs)
        self._copying = Job(host.session.jobs, "Copying the figure")
        self.kept, self.name = Chooser(chosen=self._switch), QLineEdit()
        self.name.setAccessibleName("Name")
        self.kept.setAccessibleName("Kept figures")
        self.figures, self.panels, self.form = OfferTree(), PanelList(), PageForm()
        self.preview, self.notice, self.state = FigurePreview(), Notice(), label(role="faint")
        self.numbers = QCheckBox("Save each panel's numbers")
        self.new = button("New", self._start_anew, tip="Start another figure, from what is in view")
        self.deleting = icon_button("delete", "Delete this figure", self._delete)
        self.copy, self.save = button("Copy", self._copy), button("Save…", self._save, primary=True)
        self.save.setDefault(True)
        self._arrange()

        self.name.editingFinished.connect(
            lambda: self._edit(name=self.name.text().strip() or self.figure.name)
        )
        self.figures.ticked.connect(self._tick)
        self.form.changed.connect(self._set_page)
        self.panels.retitled.connect(lambda place, title: self._retouch(place, title=title))
        self.panels.reordered.connect(
            lambda order: self._edit(panels=tuple(self.figure.panels[each] for each in order))
        )
        self.preview.words_dragged.connect(self._move_words)
        self.preview.double_clicked.connect(self._write_on)
        QShortcut(QKeySequence.StandardKey.Undo, self, self._undo)
        QShortcut(QKeySequence.StandardKey.Redo, self, self._redo)
        self._session.run_changed.connect(self._redraw)
        self.finished.connect(self._forget)

    def _arrange(self) -> None:
        left = column(row(self.kept, self.new, self.deleting, spacing=3), self.figures, self.panels)
        self.kept.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        left.setStretch(1, 3)
        left.setStretch(2, 2)
        hint = "Tick several for lettered panels. In the preview, drag labels, and double-click to add text."
        right = column(self.name, self.form, self.numbers, None, label(hint, "faint", wrap=True))
        sides = holder(left), holder(right)
        sides[0].setFixedWidth(250)
        sides[1].setFixedWidth(right.minimumSize().width())
        buttons = row(self.state, None, button("Close", self.reject), self.copy, self.save)
        body = row(sides[0], column(self.notice, self.preview), sides[1], spacing=12)
        self.setLayout(column(body, buttons, margin=12))
        self.resize(1240, 650)

    def offer(self, offers: Sequence[tuple[str, Offer]]) -> None:
        """Open on the figure last worked on, unless that is plain and the window has moved on from it."""
        self.figures.set_offers(offers, self._session.project.active)
        kept, self._wide = self._session.project.figures, bool(offers) and offers[0][1].wide
        last = next((each for each in kept if each.id == self.figure.id), kept[-1] if kept else None)
        moved_on, self._opened_on = self.figures.first != self._opened_on, self.figures.first
        self.open()
        self.save.setFocus()
        if last and last.panels and not (last.is_plain and moved_on):
            self._show(last)
        else:
            self._start_anew()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Return ends what is being typed, without also saving."""
        typing = isinstance(self.focusWidget(), QLineEdit | QAbstractSpinBox)
        if not (typing and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)):
            super().keyPressEvent(event)

    def _forget(self) -> None:
        """Offers and drawings hold whole networks."""
        self._previewing.cancel()
        self.figures.set_offers((), "")
        self.preview.show_figure(QImage())

    def _start_anew(self) -> None:
        taken = {each.name for each in self._session.project.figures}
        name = next(name for number in count(1) if (name := f"Figure {number}") not in taken)
        page = self._page or Page(width_mm=TWO_COLUMNS_MM if self._wide else Page.width_mm)
        self._draft = ComposedFigure(name=name, panels=self.figures.first, page=page)
        self._show(self._draft)

    def _switch(self, figure_id: str) -> None:
        self._show(
            next((each for each in self._session.project.figures if each.id == figure_id), self._draft)
        )

    def _undo(self) -> None:
        if self._session.history.undo_label in (_EDIT, _DELETE):
            self._session.undo()
            self._switch(self.figure.id)

    def _redo(self) -> None:
        if self._session.history.redo_label in (_EDIT, _DELETE):
            self._session.redo()
            self._switch(self.figure.id)

    def _keep(self, figure: ComposedFigure) -> None:
        figures = {each.id: each for each in (*self._session.project.figures, figure)}
        self._session.update(_EDIT, figures=tuple(figures.values()))

    def _edit(self, **changes: Any) -> None:
        if (figure := replace(self.figure, **changes)) != self.figure:
            self._keep(figure)
            self._show(figure)

    def _set_page(self, page: Page) -> None:
        self._page = replace(page, inferred=True)
        self._edit(page=page)

    def _retouch(self, place: int, **changes: Any) -> None:
        self._edit(panels=self.figure.retouching(place, **changes).panels)

    def _delete(self) -> None:
        figures = tuple(each for each in self._session.project.figures if each.id != self.figure.id)
        self._session.update(_DELETE, figures=figures)
        self._show(figures[-1]) if figures else self._start_anew()

    def _tick(self, recipes: Recipes, on: bool) -> None:
        others = tuple(each for each in self.figure.panels if not any(map(each.draws_the_same, recipes)))
        self._edit(panels=others + recipes if on else others)

    def _move_words(self, place: int, words: Words, shift: QPointF) -> None:
        panel = self.preview.panels[place]
        if words in panel.captions:
            caption = self.figure.panels[place].retouches.captions[number := panel.captions.index(words)]
            x, y = caption.x + shift.x() / panel.body.width, caption.y + shift.y() / panel.body.height
            self._set_caption(place, number, replace(caption, x=min(max(x, 0), 1), y=min(max(y, 0), 1)))
        elif panel.lettering:
            offset = panel.lettering.offset_of(words, (shift.x(), shift.y()))
            self._retouch(
                place, label_offsets={**self.figure.panels[place].retouches.label_offsets, words.text: offset}
            )

    def _write_on(self, place: int, words: Words | None, point: QPointF) -> None:
        panel, captions = self.preview.panels[place], self.figure.panels[place].retouches.captions
        number = panel.captions.index(words) if words in panel.captions else len(captions)
        new = Caption("", point.x() / panel.body.width, point.y() / panel.body.height, align="centre")
        caption = (*captions, new)[number]
        if (text := ask_for_caption(self, caption.text)) is not None:
            self._set_caption(place, number, replace(caption, text=text))

    def _set_caption(self, place: int, number: int, caption: Caption) -> None:
        captions = list(self.figure.panels[place].retouches.captions)
        captions[number : number + 1] = [caption] if caption.text else []
        self._retouch(place, captions=tuple(captions))

    def _snapshot(self) -> FigureSnapshot:
        return FigureSnapshot(
            self.figure, self._session.project, self.figures.offered, self._session.catalogue
        )

    def _redraw(self) -> None:
        if self.isVisible():
            self._show(self.figure)

    def _show(self, figure: ComposedFigure) -> None:
        self.figure, kept = figure, {each.id: each.name for each in self._session.project.figures}
        self.deleting.setEnabled(figure.id in kept)
        self.kept.set_options({**kept, figure.id: figure.name}.items())
        self.kept.set_value(figure.id)
        self.name.setText(figure.name)
        self.form.show_page(figure.page)
        self.figures.show_ticks(figure.panels)
        self.state.setText("Drawing…")
        # Until the proof is there, their panels may not be the figure's.
        self.preview.panels = ()
        self.panels.setEnabled(len(figure.panels) == self.panels.table.rowCount())
        pixels = round(max(self.preview.width(), 700) * self.devicePixelRatioF() * 1.3)
        self._previewing.start(partial(self._snapshot().proof, pixels), self._show_proof)

    def _show_proof(self, proof: Proof) -> None:
        self.figure, page = replace(self.figure, panels=proof.recipes), self.figure.page
        self.panels.show_titles(proof.titles)
        self.panels.setEnabled(True)
        self.form.offer_fonts(proof.fonts)
        self.preview.show_figure(proof.image, proof.panels, page.width_mm * POINTS_PER_MM)
        for each in (self.copy, self.save):
            each.setEnabled(not proof.problem)
        if proof.problem:
            self.state.clear()
            self.notice.complain(proof.problem)
            return
        height = page.height_mm or page.width_mm * proof.image.height() / proof.image.width()
        pixels = int(page.width_mm / 25.4 * page.dpi)
        self.state.setText(f"{page.width_mm:g} × {height:.0f} mm, {pixels:,} pixels wide as an image")
        self._tell_of_labels(sum(each.left_out for each in proof.panels), proof.width_for_labels)

    def _tell_of_labels(self, left_out: int, width: int | None) -> None:
        lack = f"{counted(left_out, 'protein')} {'has' if left_out == 1 else 'have'} no room for a label."
        if not left_out:
            self.notice.clear()
        elif width:
            wider = replace(self.figure.page, width_mm=width, height_mm=None)
            self.notice.say(lack, (f"Widen to {width} mm", lambda: self._edit(page=wider)))
        else:
            remedy = "pin the labels that matter, zoom in on a part, or collapse the complexes"
            self.notice.say(
                f"{lack} A panel names {MOST_LABELS} at most: {remedy}.",
                ("Go to the network", self._go_to_network),
            )

    def _go_to_network(self) -> None:
        self.reject()
        self._host.show_tab("Network")

    def _save(self) -> None:
        snapshot, numbers, figure = self._snapshot(), self.numbers.isChecked(), self.figure
        unnamed = figure.is_plain and figure.name == self._draft.name
        if path := ask_where_to_save(
            self,
            "Save figure",
            figure.panels[0].name if unnamed and figure.panels else figure.name,
            _SAVED_AS,
        ):
            self._finish()
            self._session.jobs.writes.add(
                partial(snapshot.write, path, numbers),
                lambda _: announce(self._host.widget, f"Wrote {path.name}"),
            )

    def _copy(self) -> None:
        def copied(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            announce(self._host.widget, "The figure is on the clipboard")

        self._copying.start(self._snapshot().image, copied)
        self._finish()

    def _finish(self) -> None:
        if all(each.id != self.figure.id for each in self._session.project.figures):
            self._keep(self.figure)
        self.accept()
