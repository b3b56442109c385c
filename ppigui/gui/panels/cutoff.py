"""The weight cut-off, which shows what it leaves while it moves."""

import math

import numpy as np
from PySide6.QtCore import QSize

from ppigui.core.network import Network
from ppigui.core.parameters import Number
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import column, icon_button, label, plain_tip, row
from ppigui.gui.widgets.number_control import NumberControl
from ppigui.gui.widgets.tab import View
from ppigui.methods.registry import method_named
from ppigui.project.dataset import size_text

_LABEL = "Weight cut-off"
_HELP = "Interactions that weigh less are left out, for every method."


def _range_of(network: Network) -> Number:
    assert network.weights is not None
    low, high = (float(network.weights.min()), float(network.weights.max())) if network.edge_count else (0, 1)
    decimals = int(np.clip(2 - math.floor(math.log10((high - low) or high or 1)), 0, 12))
    unit = 10**decimals
    low, high = math.floor(low * unit + 1e-9) / unit, math.ceil(high * unit - 1e-9) / unit
    return Number(label=_LABEL, help=_HELP, low=low, high=high, decimals=decimals)


class CutoffControl(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._ranged: Network | None = None
        self._asked: list[float | None] = []
        """The cut-off that is being applied, if any."""
        self.counts = label(role="faint", wrap=True)
        self.control = NumberControl(Number(label=_LABEL, help=_HELP, low=0, high=1))
        self.control.changed.connect(self._moved)
        self.control.setToolTip(plain_tip(_HELP))
        self.title = label(_LABEL)
        self.reset = icon_button("restore", "Take all interactions", lambda: self._apply(None, False))
        self.reset.setIconSize(QSize(14, 14))
        self.note = label(role="faint", wrap=True)
        heading = row(self.title, None, self.reset)
        self.setLayout(column(self.counts, heading, self.control, self.note, spacing=0))
        self.follow(session.project_changed)

    def refresh(self) -> None:
        if (dataset := self.session.dataset) is None:
            return
        weighted = dataset.loaded.weights is not None
        for each in (self.title, self.reset, self.control):
            each.setVisible(weighted)
        method = method_named(self.session.project.method)
        only_cut = "" if method.uses_weights else f"{method.title} uses weights only to cut and prune."
        self.note.setText(only_cut if weighted else "No weights, so there is no cut-off.")
        self.note.setVisible(bool(self.note.text()))
        if weighted and dataset.loaded is not self._ranged:
            self._ranged = dataset.loaded
            self.control.set_spec(_range_of(dataset.loaded))
        if self.session.loading and self._asked:
            return
        self._asked = []
        self.counts.setText(dataset.size_text)
        self.reset.setEnabled(dataset.network is not dataset.loaded)
        self.control.set_value(dataset.network.cutoff or 0)

    def _moved(self, value: float, held: bool) -> None:
        self._apply(value if value > self.control.box.minimum() else None, held)

    def _apply(self, cutoff: float | None, held: bool) -> None:
        dataset = self.session.dataset
        if dataset is None:
            return
        self._asked = [cutoff]
        self.counts.setText(size_text(*dataset.loaded.size_above(cutoff)))
        self.session.edit_dataset(
            "Change the cut-off",
            lambda shown, _: shown.with_cutoff(cutoff) if shown.id == dataset.id else shown,
            key="cut-off",
            held=held,
        )
