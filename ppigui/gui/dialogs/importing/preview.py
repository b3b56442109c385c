"""The preview of a network file: its first rows, the choices for reading it, and what they would give."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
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

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.formats.networks.column_roles import column_title, table_width
from ppigui.formats.networks.reading import ChoiceNeeded, NetworkFile, NetworkOptions, examine
from ppigui.gui.dialogs.importing.choices import Choices
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import Notice, button, column, label, row
from ppigui.gui.widgets.theme import theme
from ppigui.project.dataset import Dataset

_ROWS, _COLUMNS, _LETTERS = 12, 40, 32


class PreviewDialog(QDialog):
    """Each change reads the whole file again in a worker, so the counts are those that Open will give."""

    def __init__(
        self,
        parent: QWidget,
        job: Job,
        path: Path,
        options: NetworkOptions,
        read: Callable[[NetworkOptions, Progress], Dataset],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"How to read {path.name}")
        self._job, self._path, self._read = job, path, read
        self.dataset: Dataset | None = None
        """What the present choices give, once that is known."""
        self.choices = Choices(options, self._start)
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
            self.choices, self.rows, self.counts, self.notice, self.account, buttons, margin=14, spacing=10
        )
        layout.setStretchFactor(self.rows, 3)
        layout.setStretchFactor(self.account, 2)
        self.setLayout(layout)
        self.resize(840, 620)
        self._start()

    def done(self, outcome: int) -> None:
        self._job.cancel()
        super().done(outcome)

    def _start(self) -> None:
        path, options, read = self._path, self.choices.options, self._read

        def work(progress: Progress) -> Iterator[NetworkFile | Dataset]:
            yield examine(path, options, progress=progress)
            yield read(options, progress)

        self.notice.clear()
        self._settle(None, "Counting…")
        self._bar.show()
        self._ticks.start()
        self._job.stream(work, self._arrived, failed=self._failed)

    def _arrived(self, result: NetworkFile | Dataset) -> None:
        if isinstance(result, Dataset):
            self._settle(result, result.size_text)
            self.account.show()
            self.account.setPlainText("\n".join(result.account.lines()))
        else:
            self.choices.show_for(result)
            self._show_rows(result)

    def _failed(self, problem: InputError) -> None:
        self.account.hide()
        if isinstance(problem, ChoiceNeeded):
            self._settle(None, "A choice is needed")
            choose = partial(self.choices.choose, problem.option)
            actions = [(words, partial(choose, value)) for value, words in problem.choices.items()]
            self.notice.complain(problem.question, *actions)
            # Tab would reach these new buttons only after Cancel.
            self.notice.findChildren(QPushButton)[-len(actions)].setFocus()
        else:
            self._settle(None, "It cannot be read this way")
            self.notice.complain(problem)

    def _settle(self, dataset: Dataset | None, headline: str) -> None:
        self.dataset = dataset
        self.open_button.setEnabled(dataset is not None)
        self.counts.setText(headline)
        self._ticks.stop()
        self._bar.hide()

    def _show_progress(self) -> None:
        fraction = self._job.progress and self._job.progress.fraction
        self._bar.setMaximum(0 if fraction is None else 100)
        self._bar.setValue(round(100 * (fraction or 0)))

    def _show_rows(self, file: NetworkFile) -> None:
        self.rows.setVisible(file.table is not None)
        if (table := file.table) is None:
            return
        roles: dict[int | None, str] = {}
        if found := file.roles:
            roles = {found.first: "First protein", found.second: "Second protein", found.weight: "Weight"}
            roles |= {found.first: "Both proteins"} if found.first == found.second else {}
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
