"""The style of the selected proteins, which overrides what their columns say."""

from dataclasses import asdict
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QMenu, QWidget

from ppigui.drawing.palette import BLUE
from ppigui.drawing.scene import Shape
from ppigui.drawing.style import ProteinStyle, Style
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Chooser, button, label, row
from ppigui.gui.widgets.prompts import ask_for_colour, swatch

_SCALES = (0.5, 0.75, 1.5, 2, 3)
_MOST = 5000
"""More proteins than this are styled by a column."""


class SelectedProteins(QWidget):
    """It shows the first selected protein's choices, and changes those of all."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._own = session, ProteinStyle()
        self.colour = button("Choose…", self._choose_colour)
        shapes = [(None, "As styled"), *((each, each.name.capitalize()) for each in Shape)]
        self.shape = Chooser(shapes, lambda shape: self._change(shape=shape))
        scales = [(None, "As styled"), *((each, f"{each:.0%}") for each in _SCALES)]
        self.scale = Chooser(scales, lambda scale: self._change(scale=scale))
        self.label = QLineEdit(placeholderText="As styled")
        self.label.editingFinished.connect(self._relabel)
        self.pinned = QCheckBox("Pin label")
        self.pinned.setToolTip("A pinned label is shown at every zoom and in every figure.")
        self.pinned.clicked.connect(self._pin)
        self.clearing = button("Clear", self._clear, tip="Style the selected proteins like the rest again.")
        form = QFormLayout(self, verticalSpacing=4)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(label("SELECTED PROTEINS", "heading"))
        for words, control in {
            "Colour": self.colour,
            "Shape": self.shape,
            "Size": self.scale,
            "Label": self.label,
        }.items():
            form.addRow(words, control)
        form.addRow(row(self.pinned, self.clearing))
        self._shown: list[str] = []

    def show_style(self, style: Style) -> None:
        dataset, proteins = self._session.dataset, self._session.selection.proteins
        fits = dataset and len(proteins) <= _MOST
        names = [dataset.network.proteins[each] for each in proteins.tolist()] if dataset and fits else []
        own = style.proteins.get(names[0], ProteinStyle()) if names else ProteinStyle()
        if (names, own) != (self._shown, self._own):
            self.label.setText(own.label or "")
        self._shown, self._own = names, own
        self.setVisible(bool(names))
        self.colour.setIcon(swatch(own.colour))
        self.shape.set_value(own.shape)
        self.scale.set_value(own.scale)
        self.label.setEnabled(len(names) == 1)
        self.pinned.setChecked(own.pinned or own.label_offset is not None)
        self.clearing.setEnabled(any(name in style.proteins for name in names))

    def add_actions(self, menu: QMenu) -> None:
        if self._shown:
            pinned = self.pinned.isChecked()
            menu.addAction("Unpin labels" if pinned else "Pin labels", lambda: self._pin(not pinned))
            menu.addAction("Colour…", self._choose_colour)

    def _choose_colour(self) -> None:
        if colour := ask_for_colour(self, self._own.colour or BLUE):
            self._change(colour=colour)

    def _relabel(self) -> None:
        if self.label.isModified():
            self.label.setModified(False)
            self._change(label=self.label.text().strip() or None)

    def _pin(self, pinned: bool) -> None:
        self._change(pinned=pinned, **({} if pinned else {"label_offset": None}))

    def _clear(self) -> None:
        self._change(**asdict(ProteinStyle()))

    def _change(self, **changes: Any) -> None:
        self._session.update_dataset(
            "Style proteins", style=self._session.style.with_proteins(self._shown, **changes)
        )
