"""The list of what the study holds: diseases, sources of evidence, and their settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtWidgets import QCheckBox, QWidget

from ppigui.analysis.disease.findings import source_title
from ppigui.analysis.disease.tables import DiseaseTables
from ppigui.core.evidence import KIND_TITLES, LOWEST_CHANNEL_SCORE, Evidence, GeneList
from ppigui.core.parameters import Number
from ppigui.core.words import counted
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import (
    Chooser,
    column,
    empty_layout,
    holder,
    icon_button,
    label,
    plain_tip,
    row,
    scrolling,
)
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.number_control import NumberControl
from ppigui.project.disease_study import NETWORK_KINDS, DiseaseStudy, Part


def _slider(name: str, low: float, high: float, changed: Callable[[float, bool], object]) -> NumberControl:
    control = NumberControl(Number(label=name, help="", low=low, high=high))
    control.changed.connect(changed)
    return control


class StudyPanel(QWidget):
    _listed = Held[list[object] | None](None)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._diseases, self._sources = column(spacing=4), column(spacing=4)
        self._sizes: list[Callable[[GeneList], None]] = []
        self.network_kind = Chooser(NETWORK_KINDS.items(), lambda kind: self._set(network_kind=kind))
        self.network_kind.setToolTip(
            plain_tip(
                "What the network's own edges count as: by default physical, unless it is functional. "
                "They made the complex, so they are not independent evidence."
            )
        )
        self.built_in = QCheckBox("Use what is known of the organism")
        self.built_in.setToolTip(
            plain_tip("IntAct, Reactome, GO, and STRING's channels once fetched. Off, only your files speak.")
        )
        self.built_in.clicked.connect(lambda on: self._set(built_in=on))
        self._in_use = label(role="faint", wrap=True)
        self.threshold = _slider(
            "STRING threshold", LOWEST_CHANNEL_SCORE, 1, lambda value, held: self._set(held, threshold=value)
        )
        self._no_files = label("None is loaded.", "faint")
        self._threshold_row = holder(row(label("STRING Yes ≥"), self.threshold))
        diseases = column(label("DISEASE GENES", "heading"), self._diseases, None)
        files = column(label("YOUR EVIDENCE", "heading"), self._sources, self._no_files, None)
        settings = column(
            label("EVIDENCE", "heading"),
            row(label("Input edges"), self.network_kind, None),
            self._threshold_row,
            self.built_in,
            self._in_use,
            None,
        )
        content = row(diseases, settings, files, margin=8, spacing=24)
        for place in range(content.count()):
            content.setStretch(place, 1)
        self.setLayout(column(scrolling(content)))

    def let_go(self) -> None:
        self.show_study(self._study)

    def show_sources(self, tables: DiseaseTables) -> None:
        sources = tables.candidates.sources
        own = (*self._study.evidence, ", ".join(each.source for each in self._study.pathways))
        known = [links.source for links in sources.published]
        known += [source_title(each) for each in sources.evidence if each not in own]
        known += [each.source for each in (*sources.pathways, *sources.places) if each.source not in own]
        self._in_use.setText("\n".join(known))
        has_scores = any(each.floor is not None for each in sources.evidence)
        self._threshold_row.setVisible(has_scores or sources.carried is not None)

    def show_study(self, study: DiseaseStudy) -> None:
        self.network_kind.set_value(study.network_kind)
        self.built_in.setChecked(study.built_in)
        self.threshold.set_value(study.threshold)
        self._no_files.setVisible(not study.evidence and not study.pathways)
        # A change of cut-off keeps the rows, or the slider would lose the focus under the user's hands.
        listed = [*(id(each.genes) for each in study.diseases), *study.evidence, *study.pathways]
        if listed != self._listed:
            self._listed, self._sizes = listed, []
            empty_layout(self._diseases)
            empty_layout(self._sources)
            for place, genes in enumerate(study.diseases):
                self._diseases.addWidget(self._disease_row(place, genes))
            for evidence in study.evidence:
                self._sources.addWidget(self._source_row(evidence, source_title(evidence), _scope(evidence)))
            for sets in study.pathways:
                self._sources.addWidget(self._source_row(sets, sets.source, counted(len(sets), "pathway")))
        for show, genes in zip(self._sizes, study.diseases, strict=True):
            show(genes)

    def _disease_row(self, place: int, genes: GeneList) -> QWidget:
        size = label(role="faint", wrap=True)
        lines = column(label(genes.disease, wrap=True), size, spacing=1)
        scores = np.empty(0) if genes.scores is None else genes.scores[~np.isnan(genes.scores)]
        if len(scores) and scores.min() < scores.max():
            low = np.floor(100 * scores.min()) / 100
            cutoff = _slider("Lowest score", low, scores.max(), partial(self._cut, place, low))
            cutoff.set_value(low if genes.cutoff is None else genes.cutoff)
            lines.addLayout(row(label("Score ≥"), cutoff))

        def show(now: GeneList) -> None:
            kept, whole = int(now.kept.sum()), counted(len(now.genes), "gene")
            size.setText(f"{whole if kept == len(now.genes) else f'{kept:,} of {whole}'} · {now.source}")

        self._sizes.append(show)
        remove = icon_button(
            "close", f"Remove {genes.disease}", lambda: self._remove(self._study.diseases[place])
        )
        return _beside(holder(lines), remove)

    def _source_row(self, part: Part, title: str, scope: str) -> QWidget:
        lines = column(label(title, wrap=True), label(scope, "faint", wrap=True), spacing=1)
        return _beside(holder(lines), icon_button("close", f"Remove {title}", lambda: self._remove(part)))

    @property
    def _study(self) -> DiseaseStudy:
        return self._session.project.disease

    def _set(self, held: bool = False, **changes: Any) -> None:
        self._session.update("Change the disease study", disease=replace(self._study, **changes), held=held)

    def _cut(self, place: int, lowest: float, value: float, held: bool) -> None:
        study = self._study.with_cutoff(place, value if value > lowest else None)
        self._session.update("Change the genes' cut-off", disease=study, held=held)

    def _remove(self, part: Part) -> None:
        self._session.update("Remove from the disease study", disease=self._study.without(part))


def _beside(text: QWidget, remove: QWidget) -> QWidget:
    layout = row(text, column(remove, None), spacing=2)
    layout.setStretch(0, 1)
    return holder(layout)


def _scope(evidence: Evidence) -> str:
    kinds = ", ".join(KIND_TITLES[kind].lower() for kind in evidence.kinds)
    cut = f" · cut at {evidence.floor:g}" if (evidence.floor or 0) > LOWEST_CHANNEL_SCORE else ""
    return f"{counted(len(evidence.genes), 'gene')} · {kinds}{cut}"
