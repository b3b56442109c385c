"""The controls that choose disease genes: by name, pasted or from a file."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QInputDialog, QWidget

from ppigui.core.account import Account
from ppigui.core.evidence import DiseaseCatalogue, GeneList
from ppigui.core.progress import Progress
from ppigui.formats.disease.gene_cells import pasted_genes
from ppigui.formats.disease.gene_tables import NO_COLUMN, GeneOptions
from ppigui.formats.disease.genes import AS_FOUND, read_genes
from ppigui.gui.dialogs.gene_cutoff import with_cutoffs
from ppigui.gui.state.jobs import Failed, Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.disease.search import DiseaseSearch
from ppigui.gui.widgets.basic import Notice, button, row
from ppigui.gui.widgets.file_dialogs import ask_what_to_open
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.offer import OfferBar
from ppigui.project.disease_study import DiseaseStudy, diseases_in_brief
from ppigui.project.document import Project
from ppigui.sources.diseases import bundled_diseases, known_diseases


class GeneChooser(QWidget):
    _replaced = Held[tuple[GeneList, ...] | None](None)
    """The diseases for which the notice offers to bring back the earlier ones."""

    def __init__(self, session: Session, notice: Notice, refuse: Failed) -> None:
        super().__init__()
        self._refuse = refuse
        self.session, self.notice, self._listing = session, notice, Job(session.jobs)
        self._loaded: dict[str, DiseaseCatalogue] = {}
        """The files of several diseases that were opened, to pick from."""
        self.search = DiseaseSearch()
        self.search.picked.connect(self._choose)
        self.search.missed.connect(self._missed)
        self.search.entered.connect(self._list_diseases)
        self.more_diseases = OfferBar(session, "diseases", purpose="Only rare diseases are built in.")
        """For the tab to place."""
        self.more_diseases.setContentsMargins(6, 0, 6, 6)
        self.more_diseases.arrived.connect(self._more_diseases_arrived)
        tip = "A list, or an export of GeneCards, Open Targets, the GWAS Catalog or the like"
        load = button("Load genes…", self._choose_genes, tip=tip)
        self.setLayout(row(self.search, button("Paste genes…", self.paste), load))

    def show_study(self, study: DiseaseStudy) -> None:
        if self._replaced is not None and self._replaced != study.diseases:
            self._replaced = None
            self.notice.clear()
        if not self.search.catalogues:
            self._list_diseases()
        self.more_diseases.set_wanted(not study.diseases)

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

    def paste(self) -> None:
        text, given = QInputDialog.getMultiLineText(self, "Paste genes", "Names, with anything between them:")
        if given and (genes := pasted_genes(text)).genes:
            self._choose([genes])

    def try_alzheimer(self) -> None:
        def work(_: Project, progress: Progress) -> list[GeneList]:
            return [bundled_diseases().gene_list(bundled_diseases().matching("Alzheimer disease")[0])]

        self.session.enqueue(work, self._choose)

    def _choose(
        self, lists: Sequence[GeneList], warnings: Sequence[str] = (), *, adding: bool = False
    ) -> None:
        """In place of the earlier diseases, with the offer to keep both."""

        def use(cut: Sequence[GeneList]) -> None:
            study = self.session.project.disease
            chosen, both = study.of_diseases(*cut), study.adding(*cut)
            self._replaced = None
            self.session.update(f"Study {diseases_in_brief(cut)}", disease=both if adding else chosen)
            if adding or len(both.diseases) == len(chosen.diseases):
                self.notice.say(" ".join(warnings))
                return
            self._replaced = chosen.diseases
            self.notice.say(
                " ".join(
                    [f"{diseases_in_brief(cut)} has replaced {diseases_in_brief(study.diseases)}.", *warnings]
                ),
                ("Add it instead", lambda: self._choose(both.diseases, adding=True)),
            )

        with_cutoffs(self.window(), lists, use)

    def _choose_genes(self) -> None:
        for place, path in enumerate(ask_what_to_open(self, "Load disease genes", several=True)):
            self.open_genes(path, adding=place > 0)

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
