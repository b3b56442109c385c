"""The ranked complexes, the drawing and the three tables, which share one selection."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from ppigui.analysis.disease.tables import DiseaseTables, Sheet
from ppigui.core.arrays import Ints
from ppigui.core.words import counted
from ppigui.drawing.disease_scene import DiseaseDrawing, disease_drawing
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.disease.association_table import AssociationTable
from ppigui.gui.widgets.basic import column, holder, icon_button, label, row
from ppigui.gui.widgets.scene_view import SceneView
from ppigui.gui.widgets.table_view import TableView

_COMPLEX_TIPS = {
    "P": "The chance of so many disease genes in a random set of the network's proteins of this size.",
    "FDR": "P corrected for all of the run's complexes (Benjamini-Hochberg).",
    "Hits": "How many members are disease genes.",
}
_PATHWAY_TIPS = {
    "Match %": "The share of the complex in the pathway that holds the disease gene and most members."
}


class _RankedTable(TableView):
    def fit_columns(self) -> None:
        """Names give way, so that the disease genes and P are in sight."""
        super().fit_columns()
        letter = self.view.fontMetrics().averageCharWidth()
        for place, letters in enumerate((10, 22, 14)):
            self.view.setColumnWidth(place, min(self.view.columnWidth(place), letters * letter))


class Results(QSplitter):
    def __init__(self, session: Session, study_panel: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._session, jobs = session, session.jobs
        self.tables: DiseaseTables | None = None
        self.drawing: DiseaseDrawing | None = None
        self._run: object = None
        self._drawn: tuple[DiseaseTables, int] | None = None
        self._drawing_job = Job(jobs)
        self.complexes = _RankedTable(jobs, "Disease complexes", title_tips=_COMPLEX_TIPS)
        self.associations = AssociationTable(jobs)
        self.pathways = TableView(jobs, "Disease pathways", title_tips=_PATHWAY_TIPS)
        self._pathway_source = label(role="faint")
        self._pathway_source.setMinimumWidth(1)
        self.pathways.tools.insertWidget(2, self._pathway_source)
        self.genes = TableView(jobs, "Disease genes")
        for table in (self.complexes, self.associations, self.pathways, self.genes):
            table.chosen.connect(partial(self._chosen, table))
        self.summary = label(wrap=True)
        self.summary.setContentsMargins(6, 6, 6, 0)
        self.title = label(role="heading", wrap=True)
        self.title.setContentsMargins(6, 0, 0, 0)
        self.picture = SceneView()
        self.pages = QTabWidget(documentMode=True)
        for title, table in (
            ("Associations", self.associations),
            ("Pathways", self.pathways),
            ("Genes", self.genes),
        ):
            self.pages.addTab(table, title)
        top = QSplitter(childrenCollapsible=False)
        top.addWidget(study_panel)
        top.addWidget(holder(column(self.summary, self.complexes, spacing=0)))
        self.enlarge = icon_button("arrow-expand", "Enlarge the drawing")
        self.enlarge.setCheckable(True)
        for crowding in (study_panel, self.pages):
            self.enlarge.toggled.connect(crowding.setHidden)
        heading = row(self.title, self.enlarge, margin=2)
        heading.setStretch(0, 1)
        top.addWidget(holder(column(heading, self.picture, spacing=0)))
        top.setSizes([250, 430, 400])
        for place, stretch in enumerate((0, 0, 1)):
            top.setStretchFactor(place, stretch)
        self.addWidget(top)
        self.addWidget(self.pages)
        self.setSizes([340, 280])
        session.selection_changed.connect(self._follow_selection)

    def show_tables(self, tables: DiseaseTables, run: object) -> None:
        """`run` is the complexes that the tables are of."""
        self.tables, self._run = tables, run
        self.summary.setText(" ".join([tables.summary, *tables.notes]))
        self.complexes.set_columns(tables.complex_sheet.columns)
        self.associations.show_tables(tables)
        self.pathways.set_columns(tables.pathway_sheet.columns)
        real = tables.pathways.source if tables.pathways and not tables.pathways.stand_in else ""
        self._pathway_source.setText(
            f"· From {real}"
            if real
            else "· For real pathways, get Reactome with Get data, or load a GMT file."
        )
        self.genes.set_columns(tables.gene_sheet.columns)
        self._follow_selection()

    def clear(self) -> None:
        self._drawing_job.cancel()
        self.tables = self.drawing = self._drawn = None

    @property
    def _current(self) -> bool:
        """Whether the tables are of the run that the selection refers to."""
        catalogue = self._session.catalogue
        return catalogue is not None and catalogue.complexes is self._run

    def _sheet(self, table: TableView) -> Sheet:
        assert self.tables is not None
        return {
            self.complexes: self.tables.complex_sheet,
            self.associations: self.tables.association_sheet,
            self.pathways: self.tables.pathway_sheet,
            self.genes: self.tables.gene_sheet,
        }[table]

    def _chosen(self, table: TableView, rows: Ints) -> None:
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
            return "\n".join([f"{first} – {second}: {links.titles[kind]}", *links.sources_of(pair, kind)])

        self.picture.link_tip = strand_tip
        self.picture.node_tip = lambda node: (
            f"{labels[node]}: {counted(int(links.counts[drawing.slots[node]]), 'association')}"
        )
