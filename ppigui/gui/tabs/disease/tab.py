"""From a disease's name to its complexes, their tables and their drawing."""

from dataclasses import replace

from ppigui.analysis.disease.tables import DiseaseTables
from ppigui.core.errors import InputError
from ppigui.core.organisms import HUMAN, organism_named
from ppigui.core.progress import Progress
from ppigui.gui.state.jobs import Job
from ppigui.gui.tabs.disease.evidence_chooser import EvidenceChooser
from ppigui.gui.tabs.disease.gene_chooser import GeneChooser
from ppigui.gui.tabs.disease.results import DiseaseResults
from ppigui.gui.tabs.disease.study_panel import StudyPanel
from ppigui.gui.widgets.basic import Notice, Placeholder, column, row
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.run_state import explain_missing_run
from ppigui.gui.widgets.tab import Offer, Tab
from ppigui.project.catalogue import Catalogue
from ppigui.project.disease import catalogue_tables, disease_scenes
from ppigui.project.disease_study import DiseaseStudy, diseases_in_brief
from ppigui.project.figures import complex_recipe

_MOST_PANELS = 6


class DiseaseTab(Tab):
    title = "Disease"

    _asked_for = Held[tuple[object, ...]](())

    def __init__(self, host: Host) -> None:
        super().__init__(host.session)
        self._host, session = host, host.session
        self._relating = Job(session.jobs, "Relating disease genes")
        self._relating.cancelled.connect(self._stopped)
        self.notice, self._outdated_note = Notice(closable=True), Notice()
        self.study_panel = StudyPanel(session)
        self.results = DiseaseResults(session, self.study_panel)
        self.results.more_evidence.arrived.connect(self._evidence_arrived)
        self.genes = GeneChooser(session, self.notice, self._refuse)
        self.evidence = EvidenceChooser(session, self.notice, self._refuse, self.results)
        self.search = self.genes.search
        self.placeholder = Placeholder(self.results)
        bar = row(self.genes, self.evidence, margin=6)
        bar.setStretch(0, 1)
        layout = column(
            bar, self.notice, self.genes.more_diseases, self._outdated_note, self.placeholder, spacing=0
        )
        layout.setStretchFactor(self.placeholder, 1)
        self.setLayout(layout)
        self.follow(session.status_changed)

    def refresh(self) -> None:
        session = self.session
        study, catalogue = session.project.disease, session.catalogue
        behind = catalogue is not None and not session.up_to_date and not session.running
        self._outdated_note.say("These complexes are from earlier settings." * behind, ("Run", session.run))
        if self._asked_for == (study, catalogue) and catalogue is not None:
            return
        self._asked_for = (study, catalogue)
        self.genes.show_study(study)
        self.study_panel.show_study(study)
        if catalogue is not None and study.diseases:
            self._relate(study, catalogue)
            return
        self._relating.cancel()
        self.results.clear()
        self.evidence.enable()
        if session.dataset is None or study.diseases:
            explain_missing_run(self._host, self.placeholder)
        else:
            self._invite(session.dataset.context.organism)

    def offers(self) -> list[Offer]:
        tables, drawing, catalogue = self.results.tables, self.results.drawing, self.session.catalogue
        # While the tab is hidden, its results stay those of an earlier run or network.
        current = self._asked_for == (self.session.project.disease, catalogue) and not self._relating.running
        if tables is None or drawing is None or catalogue is None or not current or self.results.is_drawing:
            return []
        recipe = replace(complex_recipe(catalogue, drawing.number - 1), kind="disease complex")
        return [
            Offer(f"Disease complex {drawing.number}", lambda _: [drawing.scene], recipes=(recipe,)),
            Offer("Most enriched disease complexes", lambda _: disease_scenes(tables, _MOST_PANELS)),
        ]

    def _relate(self, study: DiseaseStudy, catalogue: Catalogue) -> None:
        def work(progress: Progress) -> DiseaseTables:
            return catalogue_tables(study, catalogue, progress).prepared(progress)

        def done(tables: DiseaseTables) -> None:
            self.placeholder.show_content()
            self.results.show_tables(tables, diseases_in_brief(study.diseases), catalogue.complexes)
            self.study_panel.show_sources(tables)
            self.evidence.enable()

        def failed(problem: InputError) -> None:
            self.results.clear()
            self.evidence.enable()
            self.placeholder.lack("No disease tables", str(problem))

        if self.results.tables is None:
            self.placeholder.lack("Looking for the disease's complexes…")
        self._relating.start(work, done, failed)

    def _invite(self, key: str | None) -> None:
        organism = organism_named(key) if key else None
        usable = organism is not None and (organism == HUMAN or organism.has_orthologues)
        built_in = "Orphanet's rare diseases are built in" + ", through orthologues" * (organism != HUMAN)
        self.placeholder.lack(
            "Which disease?",
            "Type its name above, or bring your own genes.\nYou get the complexes that hold them, the "
            "evidence that ties them to the other members, and new candidates.\n"
            + (f"{built_in}." if usable else "The built-in diseases are human ones."),
            *[("Try Alzheimer’s disease", self.genes.try_alzheimer)] * usable,
            ("Paste genes…", self.genes.paste),
        )

    def _refuse(self, problem: InputError) -> None:
        # Without a network the window shows no tabs.
        (self.notice.complain if self.isVisible() else self.session.jobs.failed.emit)(problem)

    def _evidence_arrived(self) -> None:
        self._asked_for = ()
        self.outdate()

    def _stopped(self) -> None:
        self.results.clear()
        self._asked_for = ()
        self.evidence.enable()
        self.placeholder.lack("Stopped", "", ("Go on", self.outdate))
