"""Findings on screen: their table, the selected complex, and a chart."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSplitter, QTabBar

from ppigui.core.arrays import Ints
from ppigui.drawing.scene import Scene
from ppigui.figures.experiments.sketch import Chart, Room
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.experiment.chart_view import ChartView
from ppigui.gui.widgets.basic import column, holder, label, row
from ppigui.gui.widgets.fitted_table import FittedTable
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.scene_view import SceneView
from ppigui.workflows.experiments.findings import Findings


def chart_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


@dataclass(frozen=True, eq=False)
class Prepared:
    """Findings with all worked out that the window would otherwise wait for."""

    findings: Findings
    headline: str
    warnings: str
    charts: list[str]
    chart: str
    ready: tuple[Room, Chart] | None

    @classmethod
    def of(cls, findings: Findings, wanted: str, room: Room) -> "Prepared":
        charts = findings.charts()
        chart = wanted if wanted in charts else next(iter(charts), "")
        ready = (room, charts[chart](room)) if chart else None
        findings.row_names  # noqa: B018
        return cls(findings, findings.headline, " ".join(findings.warnings), list(charts), chart, ready)


class Results(QSplitter):
    findings = Held[Findings | None](None)

    def __init__(self, session: Session) -> None:
        super().__init__(childrenCollapsible=False)
        self._session, self._drawing = session, Job(session.jobs)
        self.row, self.chart_name = -1, ""
        self._picked = ""
        self._chart_names: list[str] = []
        self._tips: dict[str, str] = {"": ""}
        self.table = FittedTable(
            session.jobs, "Experiment", ("Complex", "Members"), wraps=True, title_tips=self._tips
        )
        self.table.chosen.connect(lambda rows: self._pick(int(rows[0])) if len(rows) else None)
        self.views = [SceneView(), SceneView()]
        self._titles = [label(role="heading", wrap=True) for _ in self.views]
        self._panels = [
            holder(column(*pair, margin=4, spacing=2)) for pair in zip(self._titles, self.views, strict=True)
        ]
        left = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        left.addWidget(self.table)
        left.addWidget(holder(row(*self._panels, spacing=0)))
        left.setSizes([1000, 1000])
        self.chart, self.chart_tabs = ChartView(session.jobs), QTabBar(expanding=False, drawBase=False)
        caption = label(role="faint", wrap=True)
        caption.setIndent(8)
        self.chart.drawn.connect(caption.setText)
        self.chart.canvas.row_clicked.connect(self._pick)
        self.chart_tabs.currentChanged.connect(self._turn)
        self._right = holder(column(self.chart_tabs, caption, self.chart, margin=3, spacing=3))
        self.addWidget(left)
        self.addWidget(self._right)
        self.setSizes([1100, 1000])

    def show_findings(self, prepared: Prepared) -> None:
        self.findings = prepared.findings
        self._tips |= {title: self.findings.explanation(title) for title in self.findings.table}
        self._right.setVisible(bool(prepared.charts))
        titles = list(self.findings.table)
        self.table.last_in_view = (titles[titles.index("FDR") + 1], "FDR")
        self.table.set_columns(self.findings.table)
        self.chart_name = prepared.chart
        with QSignalBlocker(self.chart_tabs):
            if prepared.charts != self._chart_names:
                self._chart_names = prepared.charts
                while self.chart_tabs.count():
                    self.chart_tabs.removeTab(0)
                for name in prepared.charts:
                    self.chart_tabs.addTab(chart_title(name))
            self.chart_tabs.setCurrentIndex(prepared.charts.index(prepared.chart) if prepared.chart else -1)
        self.chart.show_chart(self.findings.charts().get(prepared.chart), prepared.ready)
        names = self.findings.row_names
        self.show_row(names.index(self._picked) if self._picked in names else 0 if names else -1)

    def show_row(self, number: int) -> None:
        self.row, findings = number, self.findings
        self.table.mark(np.arange(max(number, 0), number + 1))
        self.chart.mark(number)
        self._drawing.start(
            lambda _: findings.drawings(number) if findings and number >= 0 else [], self._draw
        )

    def show_row_holding(self, proteins: Ints) -> None:
        """Follow a selection that was made elsewhere."""
        if self.findings and (dataset := self._session.dataset) and len(proteins):
            labels = {dataset.labels[protein] for protein in proteins.tolist()}
            if self.row < 0 or not labels <= set(self.findings.members(self.row)):
                listed = [set(each.split(", ")) for each in self.findings.table["Members"]]
                likeness = [len(labels & each) ** 2 / len(each) for each in listed]
                if max(likeness):
                    self.show_row(int(np.argmax(likeness)))

    def _pick(self, number: int) -> None:
        if self.findings and (dataset := self._session.dataset):
            self._picked = self.findings.row_names[number]
            self.show_row(number)
            self.chart.scroll_to_mark()
            proteins = dataset.index.find(self.findings.members(number))
            self._session.select_proteins(proteins[proteins >= 0])

    def _draw(self, scenes: list[Scene]) -> None:
        for place, (view, title, panel) in enumerate(
            zip(self.views, self._titles, self._panels, strict=True)
        ):
            scene = scenes[place] if place < len(scenes) else None
            view.set_scene(scene)
            title.setText(scene.title if scene else "")
            panel.setVisible(scene is not None)

    def _turn(self, place: int) -> None:
        if self.findings is not None:
            self.chart_name = self._chart_names[place]
            self.chart.show_chart(self.findings.charts()[self.chart_name])
