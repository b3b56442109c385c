"""The offer of data that cannot be bundled, for wherever it would help."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from ppigui.gui.state.fetching import Fetcher
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Notice, button, column, label, plain_tip, row
from ppigui.sources.extras import ExtraKind


class OfferBar(QWidget):
    """A button with the size and licence. It hides once the shown network's organism has the data."""

    arrived = Signal()

    def __init__(
        self,
        session: Session,
        kind: ExtraKind,
        purpose: str = "",
        *,
        wanted: bool = True,
        narrow: bool = False,
    ) -> None:
        """`purpose` is a sentence on what it would do here. A `narrow` one is a link above its terms."""
        super().__init__()
        self._fetcher, self._kind, self._purpose, self._wanted = Fetcher.of(session), kind, purpose, wanted
        self.button, self.terms = button("", self._press), label(role="faint", wrap=True)
        # It goes once the data is here, and would pass a click's focus on to some other control.
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.notice = Notice(closable=True)
        offer: QBoxLayout
        if narrow:
            self.button.setProperty("link", True)
            self.button.setCursor(Qt.CursorShape.PointingHandCursor)
            offer = column(row(self.button, None), self.terms, spacing=0)
        else:
            offer = row(self.button, self.terms)
            offer.setStretch(1, 1)
        self.setLayout(column(offer, self.notice, spacing=4))
        self._ticker = QTimer(self, interval=200)
        for signal in (self._ticker.timeout, self._fetcher.changed, session.dataset_changed):
            signal.connect(self._show_state)
        self._fetcher.arrived.connect(self._pass_on)
        # Showing it before it has a parent would open a window of its own.
        self.hide()
        QTimer.singleShot(0, self, self._show_state)

    def set_wanted(self, wanted: bool, purpose: str | None = None) -> None:
        """Whether it would help with what is shown now."""
        self._wanted, self._purpose = wanted, self._purpose if purpose is None else purpose
        self._show_state()

    def _show_state(self) -> None:
        extra = self._fetcher.extra(self._kind)
        progress = self._fetcher.job(extra).progress if extra else None
        problem = self._fetcher.problems.get(extra) if extra else None
        self.setVisible(bool(extra and self._wanted and (progress or problem or extra.is_lacking)))
        (self._ticker.start if progress else self._ticker.stop)()
        self.notice.complain(f"{extra.title}: {problem}" if extra and problem else "")
        if progress:
            share = "" if progress.fraction is None else f" {progress.fraction:.0%}"
            self.button.setText("Cancel")
            self.terms.setText(f"{progress.name}…{share}")
        elif extra and extra.files:
            self.button.setText("Try again" if problem else f"Get {extra.title}")
            self.terms.setText(f"{self._purpose} About {extra.terms}.".strip())
            tip = f"One download serves every {extra.organism.title} network. Nothing of yours is sent."
            self.button.setToolTip(plain_tip(tip))

    def _press(self) -> None:
        if extra := self._fetcher.extra(self._kind):
            job = self._fetcher.job(extra)
            if job.running:
                job.cancel()
            else:
                self._fetcher.fetch(extra)

    def _pass_on(self, kind: str) -> None:
        if kind == self._kind:
            self.arrived.emit()
