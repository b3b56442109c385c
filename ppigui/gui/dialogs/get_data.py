"""The Get data dialog: download public data for an organism, and load it into the window."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QProgressBar,
    QWidget,
)

from ppigui.core.errors import InputError
from ppigui.core.organisms import HUMAN, ORGANISMS, Organism
from ppigui.core.progress import Progress
from ppigui.gui.state.fetching import Fetcher
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import Chooser, Notice, button, column, label, plain_tip, row
from ppigui.gui.widgets.host import Host
from ppigui.project.document import Project
from ppigui.sources.addresses import (
    DEFAULT_ADDRESSES,
    address_for,
    addresses,
    save_addresses,
)
from ppigui.sources.downloads import FILES, Download, data_folder, downloaded, is_offered, rough_size
from ppigui.sources.fetched import fetch_file
from ppigui.sources.web import host_of
from ppigui.workflows.downloads import Loaded, organism_of, with_downloads

_USES = {
    "string-network": "opens as a network",
    "string-channels": "evidence for the disease table",
    "string-names": "gene symbols for it",
    "string-aliases": "links it to Complex Portal",
    "ontology": "the current terms",
    "annotations": "for names and enrichment",
    "complex-portal": "known complexes",
    "reactome": "pathways",
    "diseases": "disease genes",
}
_Outcome = tuple[str, Download | InputError]


def install(host: Host) -> None:
    def ask() -> None:
        GetDataDialog(host.session, host.widget).open()

    host.add_tool(host.menus.add("data", "&Get data…", ask, icon_name="download"))


class AddressDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Addresses")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.notice, form = Notice(), QFormLayout()
        self.fields = {key: QLineEdit() for key in DEFAULT_ADDRESSES}
        for key, field in self.fields.items():
            form.addRow(FILES[key].title if key in FILES else "STRING API", field)
        try:
            self._fill(addresses())
        except InputError as problem:
            self.notice.complain(problem)
        hint = "The program contacts no other address. {taxon}, {strain} and {gaf} stand for the organism."
        self.save = button("Save", self._save, primary=True)
        defaults = button("Restore defaults", lambda: self._fill(DEFAULT_ADDRESSES))
        ending = row(defaults, None, button("Cancel", self.reject), self.save)
        self.setLayout(
            column(label(hint, "faint", wrap=True), form, self.notice, ending, margin=14, spacing=10)
        )
        self.setMinimumWidth(940)

    def _fill(self, table: Mapping[str, str]) -> None:
        for key, field in self.fields.items():
            field.setText(table[key])
            field.setCursorPosition(0)

    def _save(self) -> None:
        try:
            save_addresses({key: field.text() for key, field in self.fields.items()})
        except InputError as problem:
            self.notice.complain(problem)
        else:
            self.accept()


class GetDataDialog(QDialog):
    def __init__(self, session: Session, parent: QWidget, only: str | None = None) -> None:
        """`only` is a key of `FILES` to tick alone."""
        super().__init__(parent)
        self.setWindowTitle("Get data")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session = session
        self._job = Job(session.jobs, "Getting data")
        self._job.running_changed.connect(self._show_state)
        self._arrived: dict[str, Download] = {}
        self._problems: list[str] = []
        self.organism = Chooser(
            ((each, each.title) for each in ORGANISMS.values()), lambda _: self._show_state()
        )
        if session.dataset and only is None:
            self.organism.set_value(organism_of(session.dataset) or HUMAN)
        self.ticks = {key: QCheckBox(offer.title) for key, offer in FILES.items()}
        self.dates = {key: label() for key in FILES}
        self._hosts = {key: label(role="faint") for key in FILES}
        self._sizes = {key: label() for key in FILES}
        grid = QGridLayout()
        grid.setHorizontalSpacing(18)
        for place, title in enumerate(("DATA", "USE", "FROM", "ABOUT", "LICENCE", "YOUR COPY")):
            grid.addWidget(label(title, "heading"), 0, place)
        for line, (key, offer) in enumerate(FILES.items(), 1):
            self.ticks[key].setChecked(key == only if only else key != "string-channels")
            self.ticks[key].toggled.connect(self._show_state)
            cells = (
                self.ticks[key],
                label(_USES[key], "faint"),
                self._hosts[key],
                self._sizes[key],
                label(offer.licence),
                self.dates[key],
            )
            for place, cell in enumerate(cells):
                grid.addWidget(cell, line, place)
        grid.setColumnMinimumWidth(5, self.fontMetrics().horizontalAdvance("2026-01-01, release 2026-01-01"))
        self.notice, self._stage = Notice(), label(role="faint")
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._ticker = QTimer(self, interval=80)
        self._ticker.timeout.connect(self._show_progress)
        self.fetch = button("Download and load", lambda: self._start(fresh=True), primary=True)
        self.use_copies = button(
            "Load your copies", lambda: self._start(fresh=False), tip="Without the internet"
        )
        self.stop = button("Close", self._stop)
        self.edit_addresses = button("Addresses…", self._edit_addresses)
        hint = label(
            f"Files go to {data_folder()}. Nothing of yours is sent. Credit these sources when you publish. "
            "A file that you fetched yourself works as well: open it from the File menu.",
            "faint",
            wrap=True,
        )
        ending = row(self.edit_addresses, None, self.stop, self.use_copies, self.fetch)
        top = row(label("Organism"), self.organism, None)
        self.setLayout(
            column(top, grid, hint, self.notice, None, self._stage, self._bar, ending, margin=14, spacing=10)
        )
        self._show_state()

    def done(self, result: int) -> None:
        self._job.cancel()
        super().done(result)

    @property
    def _organism(self) -> Organism:
        return list(ORGANISMS.values())[self.organism.currentIndex()]

    @property
    def _wanted(self) -> list[str]:
        return [
            key for key, tick in self.ticks.items() if tick.isChecked() and is_offered(key, self._organism)
        ]

    def _show_state(self) -> None:
        busy, organism = self._job.running, self._organism
        copies = {key: downloaded(key, organism) for key in FILES}
        for key, copy in copies.items():
            offered = is_offered(key, organism)
            self.ticks[key].setEnabled(offered and not busy)
            self._sizes[key].setText(rough_size([(key, organism)]))
            release = f", release {copy.release}" if copy and copy.release else ""
            self.dates[key].setText(copy.date + release if copy else "none" if offered else "human only")
            try:
                address = address_for(key, organism)
            except InputError as problem:
                self.notice.complain(problem)
            else:
                self._hosts[key].setText(host_of(address))
                self._hosts[key].setToolTip(plain_tip(address))
        self.fetch.setEnabled(bool(self._wanted) and not busy)
        self.use_copies.setEnabled(any(copies[key] for key in self._wanted) and not busy)
        self.stop.setText("Cancel" if busy else "Close")
        for widget in (self.organism, self.edit_addresses):
            widget.setEnabled(not busy)
        self._stage.setVisible(busy)
        self._bar.setVisible(busy)
        (self._ticker.start if busy else self._ticker.stop)()

    def _show_progress(self) -> None:
        if progress := self._job.progress:
            self._stage.setText(f"{progress.name}…")
            self._bar.setMaximum(0 if progress.fraction is None else 1000)
            self._bar.setValue(round(1000 * (progress.fraction or 0)))

    def _stop(self) -> None:
        if self._job.running:
            self._job.cancel()
        else:
            self.reject()

    def _edit_addresses(self) -> None:
        dialog = AddressDialog(self)
        dialog.accepted.connect(self.notice.clear)
        dialog.accepted.connect(self._show_state)
        dialog.open()

    def _start(self, fresh: bool) -> None:
        keys, organism = self._wanted, self._organism

        def work(progress: Progress) -> Iterator[_Outcome]:
            for key in keys:
                try:
                    if (
                        copy := fetch_file(key, organism, progress, again=True)
                        if fresh
                        else downloaded(key, organism)
                    ):
                        yield key, copy
                except InputError as problem:
                    yield key, problem

        self._arrived, self._problems = {}, []
        self.notice.clear()
        self._job.stream(work, self._note, self._load)

    def _note(self, outcome: _Outcome) -> None:
        key, result = outcome
        if isinstance(result, Download):
            self._arrived[key] = result
            self._show_state()
        else:
            self._complain(f"{FILES[key].title}: {result}")

    def _complain(self, problem: object) -> None:
        self._problems.append(str(problem))
        self.notice.complain("\n".join(self._problems))
        self.adjustSize()

    def _load(self) -> None:
        shown, organism, files = self._session.dataset, self._organism, self._arrived
        Fetcher.of(self._session).notice_files()
        if files:
            self._job.start(
                lambda progress: with_downloads(shown, organism, files, progress), self._take, self._complain
            )

    def _take(self, loaded: Loaded) -> None:
        def edit(project: Project) -> Project:
            if dataset := loaded.dataset:
                earlier = project.dataset_with(dataset.id)
                project = project.opening(
                    replace(dataset, positions=earlier.positions) if earlier else dataset
                )
            return (
                replace(project, disease=project.disease.adding(loaded.pathways))
                if loaded.pathways
                else project
            )

        self._session.commit("Load downloads", edit)
        self._problems += loaded.problems
        if self._problems:
            self._complain("The rest is loaded.")
        else:
            self.accept()
