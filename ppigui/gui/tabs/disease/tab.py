"""From a disease's name to its complexes, their tables and their drawing."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QInputDialog

from ppigui.analysis.disease.tables import DiseaseTables
from ppigui.core.account import Account
from ppigui.core.errors import InputError
from ppigui.core.evidence import DiseaseCatalogue, Evidence, GeneList
from ppigui.core.organisms import HUMAN, Organism, organism_named
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.disease.gene_cells import pasted_genes
from ppigui.formats.disease.gene_tables import NO_COLUMN, GeneOptions
from ppigui.formats.disease.genes import AS_FOUND, read_genes
from ppigui.formats.recognise import FileKind, recognise
from ppigui.gui.dialogs.gene_cutoff import with_cutoffs
from ppigui.gui.state.jobs import Job
from ppigui.gui.tabs.disease.results import Results
from ppigui.gui.tabs.disease.search import DiseaseSearch
from ppigui.gui.tabs.disease.string_dialog import StringDialog
from ppigui.gui.tabs.disease.study_panel import StudyPanel
from ppigui.gui.widgets.basic import Notice, Placeholder, button, column, row
from ppigui.gui.widgets.file_dialogs import ask_what_to_open
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.offer import OfferBar
from ppigui.gui.widgets.run_state import explain_missing_run
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.project.catalogue import Catalogue
from ppigui.project.disease import (
    DiseaseStudy,
    Part,
    catalogue_tables,
    disease_scenes,
    evidence_at,
    pathways_at,
)
from ppigui.project.document import Project
from ppigui.sources.addresses import addresses
from ppigui.sources.diseases import bundled_diseases, known_diseases
from ppigui.sources.string_api import string_evidence
from ppigui.sources.web import host_of
from ppigui.workflows.downloads import organism_of, question_about

_MOST_PANELS = 6
SourceReader = Callable[[Path, ProteinIndex, Progress], tuple[Part, Account]]


class DiseaseTab(Tab):
    title = "Disease"

    def __init__(self, host: Host) -> None:
        super().__init__(host.session)
        self._host, session, jobs = host, host.session, host.session.jobs
        self._relating, self._asking = Job(jobs, "Relating disease genes"), Job(jobs, "Asking STRING")
        self._listing = Job(jobs)
        self._loaded: dict[str, DiseaseCatalogue] = {}
        """The files of several diseases that were opened, to pick from."""
        self._replaced: tuple[GeneList, ...] | None = None
        """The diseases for which the notice offers to bring back the earlier ones."""
        self._asked_for: tuple[object, ...] = ()
        self.search = DiseaseSearch()
        self.search.picked.connect(self._choose)
        self.search.missed.connect(self._missed)
        self.search.entered.connect(self._list_diseases)
        self.ask_string = button(
            "Get evidence from STRING…",
            self._confirm_question,
            tip="Ask STRING about the listed complexes. You see what would be sent first.",
        )
        self._asking.running_changed.connect(self._enable)
        self._relating.cancelled.connect(self._stopped)
        bar = row(
            self.search,
            button("Paste genes…", self._paste),
            button(
                "Load genes…",
                self._choose_genes,
                tip="A list, or an export of GeneCards, Open Targets, the GWAS Catalog or the like",
            ),
            button(
                "Load evidence…",
                self._choose_evidence,
                tip="A GeneMANIA or STRING file, pathways (GMT), or rows of gene, gene, kind",
            ),
            self.ask_string,
            margin=6,
        )
        self.notice, self._outdated_note = Notice(closable=True), Notice()
        self.study_panel = StudyPanel(session)
        self.results = Results(session, self.study_panel)
        self.results.more_evidence.arrived.connect(self._evidence_arrived)
        self.results.evidence_wanted.connect(self._choose_evidence)
        self.more_diseases = OfferBar(session, "diseases", purpose="Only rare diseases are built in.")
        self.more_diseases.arrived.connect(self._more_diseases_arrived)
        self.placeholder = Placeholder(self.results)
        layout = column(
            bar, self.notice, self.more_diseases, self._outdated_note, self.placeholder, spacing=0
        )
        layout.setStretchFactor(self.placeholder, 1)
        self.setLayout(layout)
        self.follow(session.status_changed)

    def refresh(self) -> None:
        session = self.session
        study, catalogue = session.project.disease, session.catalogue
        if self._replaced is not None and self._replaced != study.diseases:
            self._replaced = None
            self.notice.clear()
        behind = catalogue is not None and not session.up_to_date and not session.running
        self._outdated_note.say("These complexes are from earlier settings." * behind, ("Run", session.run))
        if self._asked_for == (study, catalogue) and catalogue is not None:
            return
        self._asked_for = (study, catalogue)
        if not self.search.catalogues:
            self._list_diseases()
        self.study_panel.show_study(study)
        self.more_diseases.set_wanted(not study.diseases)
        if catalogue is not None and study.diseases:
            self._relate(study, catalogue)
            return
        self._relating.cancel()
        self.results.clear()
        self._enable()
        if session.dataset is None or study.diseases:
            explain_missing_run(self._host, self.placeholder)
        else:
            self._invite(session.dataset.context.organism)

    def _relate(self, study: DiseaseStudy, catalogue: Catalogue) -> None:
        def work(progress: Progress) -> DiseaseTables:
            return catalogue_tables(study, catalogue, progress).prepared(progress)

        def done(tables: DiseaseTables) -> None:
            self.placeholder.show_content()
            self.results.show_tables(tables, _in_brief(study.diseases), catalogue.complexes)
            self.study_panel.show_sources(tables)
            self._enable()

        def failed(problem: InputError) -> None:
            self.results.clear()
            self._enable()
            self.placeholder.lack("No disease tables", str(problem))

        if self.results.tables is None:
            self.placeholder.lack("Looking for the disease's complexes…")
        self._relating.start(work, done, failed)

    def offers(self) -> list[Offer]:
        tables, drawing = self.results.tables, self.results.drawing
        # While the tab is hidden, its results stay those of an earlier run or network.
        current = self._asked_for == (self.session.project.disease, self.session.catalogue)
        if tables is None or drawing is None or not current or self._relating.running:
            return []
        return [
            Offer("Disease complex", lambda _: [drawing.scene]),
            Offer("Most enriched disease complexes", lambda _: disease_scenes(tables, _MOST_PANELS)),
        ]

    def open_genes(self, path: Path, options: GeneOptions = AS_FOUND, *, adding: bool = False) -> None:
        """A file of one disease is studied at once. One of several joins the suggestions."""

        def work(project: Project, progress: Progress) -> tuple[DiseaseCatalogue, Account]:
            index = project.dataset.index if project.dataset else None
            catalogue, account = read_genes(path, index, options, progress=progress)
            return catalogue.prepared(), account

        def done(read: tuple[DiseaseCatalogue, Account]) -> None:
            catalogue, account = read
            if len(catalogue) == 1:
                self._choose([catalogue.gene_list(0)], account.warnings, adding=adding)
                return
            self._loaded[catalogue.source] = catalogue
            self._list_diseases()
            self.search.setFocus()
            words = f"{path.name} holds {len(catalogue):,} diseases. Type a name above to pick from them."
            whole = (
                "Take all its genes",
                lambda: self.open_genes(path, GeneOptions(disease_column=NO_COLUMN)),
            )
            self.notice.say(" ".join([words, *account.notes, *account.warnings]), whole)

        self.session.enqueue(work, done, self._refuse)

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

    def _refuse(self, problem: InputError) -> None:
        # Without a network the window shows no tabs.
        (self.notice.complain if self.isVisible() else self.session.jobs.failed.emit)(problem)

    def _add(self, *parts: Part) -> None:
        self.notice.clear()
        self.session.update("Add to the disease study", disease=self.session.project.disease.adding(*parts))

    def _choose(
        self, lists: Sequence[GeneList], warnings: Sequence[str] = (), *, adding: bool = False
    ) -> None:
        """In place of the earlier diseases, with the offer to keep both."""

        def use(cut: Sequence[GeneList]) -> None:
            study = self.session.project.disease
            chosen, both = study.of_diseases(*cut), study.adding(*cut)
            self._replaced = None
            self.session.update(f"Study {_in_brief(cut)}", disease=both if adding else chosen)
            if adding or len(both.diseases) == len(chosen.diseases):
                self.notice.say(" ".join(warnings))
                return
            self._replaced = chosen.diseases
            self.notice.say(
                " ".join([f"{_in_brief(cut)} has replaced {_in_brief(study.diseases)}.", *warnings]),
                ("Add it instead", lambda: self._choose(both.diseases, adding=True)),
            )

        with_cutoffs(self.window(), lists, use)

    def _invite(self, key: str | None) -> None:
        organism = organism_named(key) if key else None
        usable = organism is not None and (organism == HUMAN or organism.has_orthologues)
        built_in = "Orphanet's rare diseases are built in" + ", through orthologues" * (organism != HUMAN)
        self.placeholder.lack(
            "Which disease?",
            "Type its name above, or bring your own genes. You get the complexes that hold them, the "
            "evidence that ties each disease gene to the other members, and new candidates.\n"
            + (f"{built_in}." if usable else "The built-in diseases are human ones."),
            *[("Try Alzheimer’s disease", self._try_alzheimer)] * usable,
            ("Paste genes…", self._paste),
        )

    def _try_alzheimer(self) -> None:
        def work(_: Project, progress: Progress) -> list[GeneList]:
            return [bundled_diseases().gene_list(bundled_diseases().matching("Alzheimer disease")[0])]

        self.session.enqueue(work, self._choose)

    def _list_diseases(self) -> None:
        loaded = tuple(self._loaded.values())
        self._listing.start(
            lambda _: [each.prepared() for each in (*loaded, *known_diseases())],
            self.search.offer,
            self.notice.complain,
        )

    def _missed(self, text: str) -> None:
        self.notice.say(f"No disease here is called “{text}”.")
        self.more_diseases.set_wanted(True)

    def _more_diseases_arrived(self) -> None:
        self.notice.clear()
        self.search.setFocus()
        self._list_diseases()

    def _evidence_arrived(self) -> None:
        self._asked_for = ()
        self.outdate()

    def _paste(self) -> None:
        text, given = QInputDialog.getMultiLineText(self, "Paste genes", "Names, with anything between them:")
        if given and (genes := pasted_genes(text)).genes:
            self._choose([genes])

    def _choose_genes(self) -> None:
        for place, path in enumerate(ask_what_to_open(self, "Load disease genes", several=True)):
            self.open_genes(path, adding=place > 0)

    def _choose_evidence(self) -> None:
        for path in ask_what_to_open(self, "Load evidence or pathways", several=True):
            self.open_source(_evidence_or_pathways, path)

    def _stopped(self) -> None:
        self.results.clear()
        self._asked_for = ()
        self._enable()
        self.placeholder.lack("Stopped", "", ("Go on", self.outdate))

    def _enable(self) -> None:
        tables = self.results.tables
        self.ask_string.setEnabled(bool(tables and len(tables.links.members)) and not self._asking.running)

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


def _in_brief(lists: Sequence[GeneList]) -> str:
    names = list(dict.fromkeys(each.disease for each in lists))
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} more"


def _evidence_or_pathways(path: Path, index: ProteinIndex, progress: Progress) -> tuple[Part, Account]:
    are_sets = recognise(path, index.network, progress=progress)[0] in (FileKind.PATHWAYS, FileKind.COMPLEXES)
    return (pathways_at if are_sets else evidence_at)(path, index, progress)
