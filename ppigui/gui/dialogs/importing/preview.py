"""The preview of a file: its first rows, the choices for reading it, and what they would give."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QDialog,
    QPlainTextEdit,
    QProgressBar,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from ppigui.core.account import Account
from ppigui.core.errors import ChoiceNeeded, InputError
from ppigui.core.progress import Progress
from ppigui.formats.networks.columns import column_title, table_width
from ppigui.formats.text.tables import Table
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import Notice, button, column, label, row
from ppigui.gui.widgets.theme import theme

_ROWS, _COLUMNS, _LETTERS = 12, 40, 32


class ExaminedFile(Protocol):
    @property
    def table(self) -> Table | None: ...

    @property
    def column_roles(self) -> Mapping[int, str]:
        """The words to show above each column that is used."""


@dataclass(frozen=True)
class PreviewResult:
    headline: str
    account: Account
    value: Any
    """What Open hands on."""
    doubt: str = ""
    """Shown for the user to check."""


class PreviewChoices(QWidget):
    """The controls for a reader's options, which are a frozen dataclass."""

    changed = Signal()

    def __init__(self, options: Any) -> None:
        super().__init__()
        self.options = options

    def choose(self, name: str, value: Any) -> None:
        self.options = replace(self.options, **{name: value})
        self.changed.emit()

    def show_for(self, file: Any) -> None:
        """Offer what bears on an `ExaminedFile`."""

    def show_outcome(self, outcome: Account | InputError) -> None:
        """Offer what only the whole file shows."""


class PreviewDialog(QDialog):
    """Each change reads the whole file again in a worker, so the counts are those that Open will give."""

    def __init__(
        self,
        parent: QWidget,
        job: Job,
        path: Path,
        choices: PreviewChoices,
        work: Callable[[Any, Progress], Iterator[ExaminedFile | PreviewResult]],
    ) -> None:
        """`work` takes the options, and yields the file as examined and then the result."""
        super().__init__(parent)
        self.setWindowTitle(f"How to read {path.name}")
        self._job, self._work = job, work
        self.value: Any = None
        """What the present choices give, once that is known."""
        self.choices = choices
        choices.changed.connect(self._start)
        self.rows = QTableWidget()
        self.rows.setShowGrid(False)
        self.rows.setWordWrap(False)
        self.rows.setTabKeyNavigation(False)
        self.rows.setAccessibleName("The first rows")
        self.rows.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.rows.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.rows.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.rows.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.notice, self.counts = Notice(), label(role="title")
        self.account = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.account.setAccessibleName("What became of the rows")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setMaximumWidth(160)
        self._ticks = QTimer(self, interval=100)
        self._ticks.timeout.connect(self._show_progress)
        self.open_button = button("Open", self.accept, primary=True)
        self.open_button.setDefault(True)
        buttons = row(self._bar, None, button("Cancel", self.reject), self.open_button)
        layout = column(
            choices, self.rows, self.counts, self.notice, self.account, buttons, margin=14, spacing=10
        )
        layout.setStretchFactor(self.rows, 3)
        layout.setStretchFactor(self.account, 2)
        self.setLayout(layout)
        self.resize(880, 640)
        self._start()

    def done(self, outcome: int) -> None:
        self._job.cancel()
        super().done(outcome)

    def _start(self) -> None:
        self.notice.clear()
        self._settle(None, "Counting…")
        self._bar.show()
        self._ticks.start()
        self._job.stream(partial(self._work, self.choices.options), self._arrived, failed=self._failed)

    def _arrived(self, result: ExaminedFile | PreviewResult) -> None:
        if isinstance(result, PreviewResult):
            self._settle(result.value, result.headline)
            self.notice.say(result.doubt)
            self.account.setPlainText("\n".join(result.account.lines()))
            self.choices.show_outcome(result.account)
        else:
            self.choices.show_for(result)
            self._show_rows(result)

    def _failed(self, problem: InputError) -> None:
        self.account.clear()
        self.choices.show_outcome(problem)
        asks = isinstance(problem, ChoiceNeeded)
        self._settle(None, "A choice is needed" if asks else "It cannot be read this way")
        answers = problem.choices.items() if isinstance(problem, ChoiceNeeded) else ()
        option = getattr(problem, "option", "")
        actions = [(words, partial(self.choices.choose, option, value)) for value, words in answers]
        self.notice.complain(getattr(problem, "question", problem), *actions)
        if actions:  # Tab would reach these new buttons only after Cancel.
            self.notice.findChildren(QPushButton)[-len(actions)].setFocus()

    def _settle(self, value: Any, headline: str) -> None:
        self.value = value
        self.open_button.setEnabled(value is not None)
        self.counts.setText(headline)
        self._ticks.stop()
        self._bar.hide()

    def _show_progress(self) -> None:
        fraction = self._job.progress and self._job.progress.fraction
        self._bar.setMaximum(0 if fraction is None else 100)
        self._bar.setValue(round(100 * (fraction or 0)))

    def _show_rows(self, file: ExaminedFile) -> None:
        self.rows.setVisible(file.table is not None)
        if (table := file.table) is None:
            return
        roles = file.column_roles
        sample = [each for each in table.sample if each[0] >= table.first_line][:_ROWS]
        width = min(table_width(table), _COLUMNS)
        self.rows.clear()
        self.rows.setRowCount(len(sample))
        self.rows.setColumnCount(width)
        self.rows.setVerticalHeaderLabels([str(line) for line, _ in sample])
        titles = [
            f"{roles.get(place, '')}\n{column_title(table, place)[:_LETTERS]}" for place in range(width)
        ]
        self.rows.setHorizontalHeaderLabels(titles)
        for number, (_, cells) in enumerate(sample):
            for place, cell in enumerate(cells[:width]):
                item = QTableWidgetItem(cell if len(cell) <= _LETTERS else f"{cell[:_LETTERS]}…")
                if place in roles:
                    item.setBackground(theme().shade("wash"))
                self.rows.setItem(number, place, item)
        self.rows.resizeColumnsToContents()
        for place in range(width):
            self.rows.setColumnWidth(place, self.rows.columnWidth(place) + 14)
