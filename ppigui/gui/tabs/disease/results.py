"""The ranked complexes, the drawing and the three tables, which share one selection."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from ppigui.analysis.disease.tables import CENTRAL_MEANS, DiseaseSheet, DiseaseTables
from ppigui.core.arrays import Column, Ints
from ppigui.core.evidence import KIND_TITLES
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.drawing.disease_scene import DiseaseDrawing, disease_drawing
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.disease.association_table import AssociationTable
from ppigui.gui.tabs.disease.candidate_table import CandidateTable
from ppigui.gui.widgets.basic import Notice, column, holder, icon_button, label, row
from ppigui.gui.widgets.fitted_table import FittedTable
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.offer import OfferBar
from ppigui.gui.widgets.scene_view import SceneView
from ppigui.gui.widgets.table_model import chosen_rows

_RANKED_TITLES = ("Complex", "Name", "Disease genes", "Central gene", "Size", "P", "FDR")
_COMPLEX_TIPS = {
    "P": "The chance of so many disease genes in a random set of the network's proteins of this size.",
    "FDR": "P corrected for all of the run's complexes (Benjamini-Hochberg).",
    "Central gene": CENTRAL_MEANS,
}
_PATHWAY_TIPS = {
    "Match %": "The share of the complex in the pathway that holds the disease gene and most members."
}


def _ranked_columns(tables: DiseaseTables) -> dict[str, Column]:
    sheet = tables.complex_sheet.columns
    names = np.where(tables.names == "", "(no name)", tables.names)
    columns = sheet | {"Name": names, "Central gene": tables.leading_genes}
    return {title: columns[title] for title in _RANKED_TITLES}


class _RankedTable(FittedTable):
    """What is copied or exported has the hits too, and every central gene."""

    whole: Mapping[str, Column] = {}

    def exported(self, rows: Ints) -> Callable[[Progress], Mapping[str, Column]]:
        columns = self.whole
        return lambda _: chosen_rows(columns, rows)


class DiseaseResults(QSplitter):
    evidence_wanted = Signal()

    tables = Held[DiseaseTables | None](None)
    _drawn = Held[tuple[DiseaseTables, int] | None](None)
    _run = Held[object](None)

    def __init__(self, session: Session, study_panel: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._session, jobs = session, session.jobs
        self.drawing: DiseaseDrawing | None = None
        self._drawing_job = Job(jobs)
        self.complexes = _RankedTable(
            jobs,
            "Disease complexes",
            ("Name", "Disease genes"),
            wraps=True,
            tip=self._central_tip,
            title_tips=_COMPLEX_TIPS,
        )
        self.associations = AssociationTable(jobs)
        self.more_evidence, self.uncovered = OfferBar(session, "evidence", purpose="", wanted=False), Notice()
        for line in (self.more_evidence, self.uncovered):
            line.setContentsMargins(3, 3, 3, 3)
        self.candidates = CandidateTable(jobs)
        self.pathways = FittedTable(
            jobs, "Disease pathways", ("Matching pathways", "Member's pathways"), title_tips=_PATHWAY_TIPS
        )
        self._pathway_source = label(role="faint")
        self._pathway_source.setMinimumWidth(1)
        self.pathways.tools.insertWidget(2, self._pathway_source)
        self.genes = FittedTable(jobs, "Disease genes", ("Disease", "Complexes"))
        for table in (self.complexes, self.associations, self.candidates, self.pathways, self.genes):
            table.chosen.connect(partial(self._chosen, table))
        self.summary = label(wrap=True)
        self.summary.setContentsMargins(6, 6, 6, 0)
        self.title = label(role="heading", wrap=True)
        self.title.setContentsMargins(6, 0, 0, 0)
        self.picture = SceneView()
        self.picture.setMinimumWidth(280)
        self.pages = QTabWidget(documentMode=True)
        for title, page in (
            (
                "Associations",
                holder(column(self.associations, self.more_evidence, self.uncovered, spacing=0)),
            ),
            ("Candidates", self.candidates),
            ("Pathways", self.pathways),
            ("Genes", self.genes),
            ("Sources", study_panel),
        ):
            self.pages.addTab(page, title)
        top = QSplitter(childrenCollapsible=False)
        ranked = holder(column(self.summary, self.complexes, spacing=0))
        top.addWidget(ranked)
        self.enlarge = icon_button("enlarge", "Enlarge the drawing")
        self.enlarge.setCheckable(True)
        for crowding in (ranked, self.pages):
            self.enlarge.toggled.connect(crowding.setHidden)
        heading = row(self.title, self.enlarge, margin=2)
        heading.setStretch(0, 1)
        top.addWidget(holder(column(heading, self.picture, spacing=0)))
        top.setSizes([670, 410])
        top.setStretchFactor(1, 1)
        self.addWidget(top)
        self.addWidget(self.pages)
        self.setSizes([300, 320])
        session.selection_changed.connect(self._follow_selection)

    def show_tables(self, tables: DiseaseTables, disease: str, run: object) -> None:
        """`run` is the complexes that the tables are of."""
        self.tables, self._run = tables, run
        self.summary.setText(" ".join([f"{disease}:", tables.summary, *tables.notes]))
        self.complexes.whole = tables.complex_sheet.columns
        self.complexes.set_columns(_ranked_columns(tables))
        self.candidates.show_tables(tables)
        self.associations.show_tables(tables)
        lack = tables.unchecked_in_words
        project = self._session.project
        could_fetch = project.disease.built_in and not (project.dataset and project.dataset.channels)
        self.more_evidence.set_wanted(
            tables.lacks_channels and could_fetch, lack or "It would fill most cells that are not checked."
        )
        self.uncovered.say(
            lack * self.more_evidence.isHidden(), ("Load evidence…", self.evidence_wanted.emit)
        )
        self.pathways.set_columns(tables.pathway_sheet.columns)
        self._pathway_source.setText(
            f"· From {tables.pathways.source}" if tables.pathways else "· Load evidence takes a GMT file."
        )
        self.genes.set_columns(tables.gene_sheet.columns)
        self._follow_selection()

    def clear(self) -> None:
        self._drawing_job.cancel()
        self.candidates.show_tables(None)
        self.tables = self.drawing = self._drawn = None

    @property
    def is_drawing(self) -> bool:
        return self._drawing_job.running

    @property
    def _current(self) -> bool:
        """Whether the tables are of the run that the selection refers to."""
        catalogue = self._session.catalogue
        return catalogue is not None and catalogue.complexes is self._run

    def _central_tip(self, row: int, title: str) -> str:
        return self.tables.central_in_brief[row] if self.tables and title == "Central gene" else ""

    def _sheet(self, table: FittedTable) -> DiseaseSheet:
        assert self.tables is not None
        return {
            self.complexes: self.tables.complex_sheet,
            self.associations: self.tables.association_sheet,
            self.candidates: self.candidates.sheet,
            self.pathways: self.tables.pathway_sheet,
            self.genes: self.tables.gene_sheet,
        }[table]

    def _chosen(self, table: FittedTable, rows: Ints) -> None:
        if self.tables is None or not self._current:
            return
        places = self._sheet(table).places[rows]
        places = np.array(list(dict.fromkeys(places[places >= 0].tolist())), np.int64)
        if len(places):
            self._session.select_complexes(self.tables.ranking.complexes[places])
        if len(places) and table is self.complexes:
            for other in (self.associations, self.pathways):
                shown = np.flatnonzero(self._sheet(other).places[other.model.rows] == places[0])
                for first in shown[:1].tolist():
                    other.view.scrollTo(other.model.index(first, 0), other.view.ScrollHint.PositionAtTop)

    def _follow_selection(self) -> None:
        if self.tables is None or not self._current:
            return
        tables, selected = self.tables, self._session.selection.complexes
        places = np.flatnonzero(np.isin(tables.ranking.complexes, selected))
        first = np.flatnonzero(np.isin(tables.ranking.complexes, selected[:1]))
        if not len(first) and self._drawn and self._drawn[0] is tables:
            return
        place = int(first[0]) if len(first) else 0
        self.complexes.mark(places if len(first) else np.arange(min(1, len(tables.held))))
        if self._drawn != (tables, place):
            self._drawn = (tables, place)
            drawable = place < len(tables.links.members)
            self._drawing_job.start(
                lambda _: disease_drawing(tables, place) if drawable else None, partial(self._draw, tables)
            )

    def _draw(self, tables: DiseaseTables, drawing: DiseaseDrawing | None) -> None:
        self.drawing = drawing
        self.picture.set_scene(drawing.scene if drawing else None)
        if drawing is None:
            self.title.setText(
                "This complex is left out of the tables" if len(tables.held) else "No complex to draw"
            )
            return
        self.title.setText(drawing.scene.title)
        links, labels = tables.links, drawing.scene.nodes.labels

        def strand_tip(strand: int) -> str:
            first, second = (labels[end] for end in drawing.scene.links.ends[strand])
            pair, kind = drawing.pairs[strand], drawing.kinds[strand]
            return "\n".join([f"{first} – {second}: {KIND_TITLES[kind]}", *links.sources_of(pair, kind)])

        self.picture.link_tip = strand_tip
        self.picture.node_tip = lambda node: (
            f"{labels[node]}: {counted(int(links.counts[drawing.slots[node]]), 'association')}, "
            f"of strength {links.strengths[drawing.slots[node]]:.1f} in all"
        )
