"""The weight cut-off, which shows what it leaves while it moves."""

import math

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction

from ppigui.core.network import Network
from ppigui.core.parameters import Number
from ppigui.formats.networks.weights import DIRECTIONS
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import column, icon_button, label, plain_tip, row
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.number_control import NumberControl
from ppigui.gui.widgets.tab import View
from ppigui.methods.registry import method_named
from ppigui.project.dataset import size_text

_LABEL = "Weight cut-off"
_HELP = "Weaker interactions are left out, for every method."
_LEAST_LINEAR = 1e-3
"""With smaller P values than this, the slider runs through their exponents."""


def _range_of(network: Network) -> Number:
    scores = network.scores
    assert scores is not None
    low, high = (float(scores.min()), float(scores.max())) if network.edge_count else (0, 1)
    least = float(scores[scores > 0].min(initial=1))
    if network.lower_is_better and least < _LEAST_LINEAR:
        first, last = (max(math.floor(math.log10(each)), -300) for each in (least, high * 9.999))
        return Number(
            label=_LABEL,
            help=_HELP,
            low=10.0**first,
            high=10.0 ** max(last, first + 1),
            decimals=2 - first,
            logarithmic=True,
        )
    decimals = int(np.clip(2 - math.floor(math.log10((high - low) or high or 1)), 0, 12))
    unit = 10**decimals
    low, high = math.floor(low * unit + 1e-9) / unit, math.ceil(high * unit - 1e-9) / unit
    return Number(label=_LABEL, help=_HELP, low=low, high=high, decimals=decimals)


class CutoffControl(View):
    _ranged = Held[Network | None](None)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._asked: list[float | None] = []
        """The cut-off that is being applied, if any."""
        self._giving_way = False
        self.counts = label(role="faint", wrap=True)
        self.control = NumberControl(Number(label=_LABEL, help=_HELP, low=0, high=1))
        self.control.changed.connect(self._moved)
        self.title, self.direction = label("Cut-off"), label(role="faint")
        self.filter = icon_button("filter", "Filter the file's rows, or change how it is read")
        self.filter.setIconSize(QSize(14, 14))
        self.reset = icon_button("reset", "Take all interactions", lambda: self._apply(None, False))
        self.reset.setIconSize(QSize(14, 14))
        self.note = label(role="faint", wrap=True)
        counts = row(self.counts, self.filter)
        counts.setStretchFactor(self.counts, 1)
        heading = row(self.title, self.direction, None, self.reset)
        self.setLayout(column(counts, heading, self.control, self.note, spacing=0))
        self.follow(session.project_changed)

    def offer_filters(self, reread: QAction) -> None:
        self.filter.clicked.connect(reread.trigger)
        reread.enabledChanged.connect(self.filter.setVisible)
        self.filter.setVisible(reread.isEnabled())

    def give_way(self, giving: bool) -> None:
        """To a tab's own filter. A cut-off that is set stays in view, since it counts there too."""
        self._giving_way = giving
        self.outdate()

    def refresh(self) -> None:
        if (dataset := self.session.dataset) is None:
            return
        weighted = dataset.loaded.weights is not None
        replaced = self._giving_way and dataset.network.cutoff is None
        for each in (self.title, self.direction, self.reset, self.control):
            each.setVisible(weighted and not replaced)
        self.direction.setText(DIRECTIONS[dataset.loaded.lower_is_better].lower())
        source = f"The weights are those of {dataset.loaded.weight_title}. " * bool(
            dataset.loaded.weight_title
        )
        for each in (self.title, self.direction, self.control):
            each.setToolTip(plain_tip(source + _HELP))
        method = method_named(self.session.project.method)
        only_cut = "" if method.uses_weights else "Weights only cut and prune here."
        filters = " and ".join(dataset.origin.options.filters)
        kept = f"Rows kept: {filters}. " * bool(filters)
        self.note.setText(kept + (only_cut if weighted else "No weights, so there is no cut-off."))
        self.note.setVisible(bool(self.note.text()) and not replaced)
        if weighted and dataset.loaded is not self._ranged:
            self._ranged = dataset.loaded
            self.control.set_spec(_range_of(dataset.loaded))
        if self.session.loading and self._asked:
            return
        self._asked = []
        self.counts.setText(dataset.size_text)
        self.reset.setEnabled(dataset.network is not dataset.loaded)
        self.control.set_value(self._loosest if dataset.network.cutoff is None else dataset.network.cutoff)

    @property
    def _loosest(self) -> float:
        """The end of the slider that keeps everything."""
        box = self.control.box
        return box.maximum() if self._ranged and self._ranged.lower_is_better else box.minimum()

    def _moved(self, value: float, held: bool) -> None:
        self._apply(None if value == self._loosest else value, held)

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
