"""The controls that bring evidence: from a file, or by asking STRING about the listed complexes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ppigui.core.account import Account
from ppigui.core.errors import InputError
from ppigui.core.evidence import Evidence
from ppigui.core.organisms import Organism
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.recognise import FileKind, recognise
from ppigui.gui.state.jobs import Failed, Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.disease.results import DiseaseResults
from ppigui.gui.tabs.disease.string_dialog import StringDialog
from ppigui.gui.widgets.basic import Notice, button, row
from ppigui.gui.widgets.file_dialogs import ask_what_to_open
from ppigui.project.disease_study import Part
from ppigui.project.document import Project
from ppigui.sources.addresses import addresses
from ppigui.sources.string_api import string_evidence
from ppigui.sources.web import host_of
from ppigui.workflows.disease_files import evidence_at, pathways_at
from ppigui.workflows.downloads import organism_of
from ppigui.workflows.string_question import question_about

SourceReader = Callable[[Path, ProteinIndex, Progress], tuple[Part, Account]]


class EvidenceChooser(QWidget):
    def __init__(self, session: Session, notice: Notice, refuse: Failed, results: DiseaseResults) -> None:
        super().__init__()
        self._refuse = refuse
        self.session, self.notice, self.results = session, notice, results
        self._asking = Job(session.jobs, "Asking STRING")
        self._asking.running_changed.connect(self.enable)
        results.evidence_wanted.connect(self._choose_evidence)
        tip = "Get evidence for the listed complexes alone. You see what would be sent first."
        self.ask_string = button("Ask STRING…", self._confirm_question, tip=tip)
        tip = "A GeneMANIA or STRING file, pathways (GMT), or rows of gene, gene, kind"
        self.setLayout(row(button("Load evidence…", self._choose_evidence, tip=tip), self.ask_string))

    def enable(self) -> None:
        tables = self.results.tables
        self.ask_string.setEnabled(bool(tables and len(tables.links.members)) and not self._asking.running)

    def open_source(self, read: SourceReader, path: Path) -> None:
        def work(project: Project, progress: Progress) -> tuple[Part, Account]:
            if project.dataset is None:
                raise InputError("Open a network first, and then the evidence.", path)
            return read(path, project.dataset.index, progress)

        def done(read: tuple[Part, Account]) -> None:
            self._add(read[0])
            if read[1].entries:
                self.notice.say(". ".join(line.rstrip(".") for line in read[1].lines()) + ".")

        self.session.enqueue(work, done, self._refuse)

    def _choose_evidence(self) -> None:
        for path in ask_what_to_open(self, "Load evidence or pathways", several=True):
            self.open_source(_evidence_or_pathways, path)

    def _add(self, *parts: Part) -> None:
        self.notice.clear()
        self.session.update("Add to the disease study", disease=self.session.project.disease.adding(*parts))

    def _confirm_question(self) -> None:
        tables, dataset = self.results.tables, self.session.dataset
        if tables is None or dataset is None:
            return
        question = question_about(tables, self.results.complexes.model.rows, dataset)
        if not question.names:
            self.notice.say("No complex is listed, so there is nothing to ask. Clear the filter.")
            return
        try:
            dialog = StringDialog(self, question, organism_of(dataset), host_of(addresses()["string-api"]))
        except InputError as problem:
            self.notice.complain(problem)
            return
        dialog.accepted.connect(lambda: self._ask(question.names, dialog.organism.value))
        dialog.open()

    def _ask(self, names: tuple[str, ...], organism: object) -> None:
        assert isinstance(organism, Organism)

        def done(evidence: tuple[Evidence, ...]) -> None:
            self._add(*evidence)
            if (known := len(evidence[0].genes)) < len(names):
                self.notice.say(
                    f"STRING knows {known:,} of the {len(names):,} proteins. The rest stay Not checked."
                )

        def failed(problem: InputError) -> None:
            self.notice.complain(
                f"No evidence from STRING: {problem}", ("Try again", lambda: self._ask(names, organism))
            )

        self.notice.clear()
        self._asking.start(lambda progress: string_evidence(names, organism.taxon, progress), done, failed)


def _evidence_or_pathways(path: Path, index: ProteinIndex, progress: Progress) -> tuple[Part, Account]:
    are_sets = recognise(path, index.network, progress=progress)[0] in (FileKind.PATHWAYS, FileKind.COMPLEXES)
    return (pathways_at if are_sets else evidence_at)(path, index, progress)
