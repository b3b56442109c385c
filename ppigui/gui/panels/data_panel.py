"""What is loaded: the network, its GO and its known complexes."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QLabel, QMenu, QSizePolicy, QToolButton

from ppigui.core.organisms import HUMAN
from ppigui.drawing.palette import GREEN
from ppigui.formats.recognise import FileKind
from ppigui.gui.panels.cutoff import CutoffControl
from ppigui.gui.state.fetching import Fetcher
from ppigui.gui.widgets.basic import Chooser, column, icon_button, label, plain_tip, row
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.icons import icon
from ppigui.gui.widgets.offer import OfferBar
from ppigui.gui.widgets.tab import View
from ppigui.project.dataset import Dataset, Knowledge
from ppigui.sources.context import ORGANISM_CHOICES, WELL_MAPPED
from ppigui.workflows.downloads import with_extra
from ppigui.workflows.loading import bundled_known, with_best_known


def _menu_button(tip: str, menu: QMenu) -> QToolButton:
    made = icon_button("more", tip)
    made.setMenu(menu)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


class _Item:
    """A tick or an empty ring, a title, a line of detail and a menu."""

    def __init__(self, menu_tip: str, menu: QMenu) -> None:
        self._mark, self.title, self.detail = QLabel(), label(), label(role="faint", wrap=True)
        self.title.setMinimumWidth(1)
        heading: QHBoxLayout = row(self._mark, self.title, None, _menu_button(menu_tip, menu), spacing=4)
        self.layout = column(heading, self.detail, spacing=0)

    def show(self, present: bool, title: str, detail: str, tip: str = "") -> None:
        mark = icon("present", GREEN) if present else icon("lacking")
        self._mark.setPixmap(mark.pixmap(15, 15))
        self.title.setText(title)
        self.detail.setText(detail)
        self.detail.setToolTip(plain_tip(tip))


class DataPanel(View):
    _shown = Held[tuple[object, ...]](())

    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        opener = host.opener
        self.networks = Chooser(chosen=session.show_dataset)
        self.networks.setAccessibleName("Network")
        self.networks.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.network_menu = QMenu(self)
        self.network_menu.addAction("Open another network…", lambda: opener.ask(FileKind.NETWORK))
        self.network_menu.addAction("Close this network", self._close_network)
        self.account = icon_button("account", "How the files were read", host.show_account)
        self.cutoff = CutoffControl(session)

        self.go_menu = QMenu(self)
        organisms: list[tuple[str | None, str]] = [
            (None, "Automatic"),
            *ORGANISM_CHOICES.items(),
        ]
        organism_menu = self.go_menu.addMenu("Organism")
        self._organisms = {
            organism: organism_menu.addAction(words, partial(self._choose_organism, organism))
            for organism, words in organisms
        }
        for action in self._organisms.values():
            action.setCheckable(True)
        self.go_menu.addSeparator()
        self.go_menu.addAction("Load annotations (GAF)…", lambda: opener.ask(FileKind.ANNOTATIONS))
        self.go_menu.addAction("Load an ontology (OBO)…", lambda: opener.ask(FileKind.ONTOLOGY))
        self.go_menu.addAction("Load a table of identifiers…", lambda: opener.ask(FileKind.MAPPING))
        self._back_to_bundled = self.go_menu.addAction("Use only the bundled data", self._forget_files)
        self.go = _Item("Organism, GO and identifiers", self.go_menu)

        known_menu = QMenu(self)
        known_menu.addAction("Load known complexes…", lambda: opener.ask(FileKind.COMPLEXES))
        self._fetched_known = known_menu.addAction("Use the Complex Portal", self._use_fetched_known)
        known_menu.aboutToShow.connect(self._offer_fetched_known)
        self._bundled_known = known_menu.addAction("Use the bundled GO complexes", self._use_bundled_known)
        self._no_known = known_menu.addAction(
            "Use none",
            lambda: session.edit_dataset(
                "Use no known complexes", lambda dataset, _: dataset.with_known(None)
            ),
        )
        self.known = _Item("Known complexes", known_menu)
        self.identifier_offer = OfferBar(session, "identifiers", wanted=False, narrow=True)
        self.complex_offer = OfferBar(session, "complexes", wanted=False, narrow=True)
        self.go.layout.addWidget(self.identifier_offer)
        self.known.layout.addWidget(self.complex_offer)

        heading = row(
            label("NETWORK", "heading"),
            None,
            self.account,
            _menu_button("Network", self.network_menu),
            spacing=0,
        )
        self.setLayout(
            column(heading, self.networks, self.cutoff, self.go.layout, self.known.layout, spacing=3)
        )
        self.follow(session.project_changed)

    def refresh(self) -> None:
        project = self.session.project
        self.networks.set_options((each.id, each.name) for each in project.datasets)
        self.networks.set_value(project.active)
        if (dataset := project.dataset) and self._shown != (
            shown := (dataset.context, dataset.reference, dataset.known)
        ):
            self._shown = shown
            self._show_go(dataset)
            self._show_known(dataset)

    def _show_go(self, dataset: Dataset) -> None:
        context, annotations = dataset.context, dataset.annotations
        tip = "\n".join(context.account.notes)
        if annotations:
            detail = ", ".join(filter(None, (annotations.source, annotations.date)))
            self.go.show(True, f"GO, {context.coverage:.0%} covered", detail, tip)
        else:
            is_unmatched = context.organism and context.mapped < WELL_MAPPED
            remedy = (
                "Get or load a table of its identifiers."
                if is_unmatched
                else "Choose the organism, or load its annotations."
            )
            self.go.show(False, "No GO", remedy, tip)
        self.identifier_offer.set_wanted(context.mapped < WELL_MAPPED)
        for organism, action in self._organisms.items():
            action.setChecked(organism == dataset.knowledge.organism)
        self._back_to_bundled.setEnabled(bool(dataset.knowledge.files))

    def _show_known(self, dataset: Dataset) -> None:
        reference = dataset.reference
        if reference:
            detail = "From GO, as a demonstration" if reference.demonstration else reference.source
            self.known.show(True, f"Known complexes, {len(reference):,}", detail, reference.description)
        else:
            detail = dataset.reference_problem or "Load some to name and score the complexes."
            self.known.show(False, "No known complexes", detail)
        self.complex_offer.set_wanted(dataset.known is None or dataset.known.demonstration)
        self._no_known.setEnabled(dataset.known is not None)
        self._bundled_known.setEnabled(
            bool(dataset.context.organism) and not (reference and reference.demonstration)
        )

    def _offer_fetched_known(self) -> None:
        extra = Fetcher.of(self.session).extra("complexes")
        self._fetched_known.setVisible(bool(extra and extra.downloads))

    def _use_fetched_known(self) -> None:
        if extra := Fetcher.of(self.session).extra("complexes"):
            self.session.edit_dataset(f"Use {extra.title}", partial(with_extra, extra))

    def _use_bundled_known(self) -> None:
        self.session.edit_dataset(
            "Use the bundled complexes",
            lambda dataset, _: dataset.with_known(bundled_known(dataset.context.organism or HUMAN.key)),
        )

    def _choose_organism(self, organism: str | None) -> None:
        self._shown = ()
        self.outdate()
        self.session.edit_dataset(
            "Choose the organism",
            lambda dataset, progress: with_best_known(
                dataset.with_knowledge(replace(dataset.knowledge, organism=organism), progress)
            ),
        )

    def _forget_files(self) -> None:
        self.session.edit_dataset(
            "Use only the bundled data",
            lambda dataset, progress: dataset.with_knowledge(
                Knowledge(organism=dataset.knowledge.organism), progress
            ),
        )

    def _close_network(self) -> None:
        if dataset := self.session.dataset:
            self.session.commit(f"Close {dataset.name}", lambda project: project.without_dataset(dataset.id))
