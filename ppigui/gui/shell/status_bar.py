"""The status bar: what is running, how far it is, and Cancel."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from ppigui.gui.state.jobs import Jobs
from ppigui.gui.widgets.basic import button, holder, label, row

_WORTH_SHOWING = 0.15
"""Seconds. Quicker work would only make the bar flicker."""


class StatusBar(QStatusBar):
    def __init__(self, jobs: Jobs) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs = jobs
        self.stage = label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedWidth(160)
        self.cancel = button("Cancel", jobs.cancel)
        self.cancel.setStyleSheet("padding: 1px 10px")
        self._busy = holder(row(None, self.stage, self.bar, self.cancel, spacing=10))
        self.addPermanentWidget(self._busy)
        self.setFixedHeight(self._busy.sizeHint().height() + 6)
        self._busy.hide()
        timer = QTimer(self, interval=60)
        timer.timeout.connect(self._poll)
        timer.start()

    def _poll(self) -> None:
        shown = [job for job in self._jobs.active if job.title and job.seconds > _WORTH_SHOWING]
        self._busy.setVisible(bool(shown))
        if shown and (progress := shown[0].progress):
            others = f" (and {len(shown) - 1} more)" if len(shown) > 1 else ""
            self.stage.setText(f"{progress.name or shown[0].title}…{others}")
            self.bar.setMaximum(0 if progress.fraction is None else 1000)
            self.bar.setValue(round(1000 * (progress.fraction or 0)))
