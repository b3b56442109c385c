"""The association table on screen: tinted cells that tell their sources."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from ppigui.analysis.disease.findings import Verdict
from ppigui.analysis.disease.tables import CELLS_MEAN, CENTRAL_MEANS, DiseaseTables
from ppigui.core.arrays import Column, Ints
from ppigui.core.evidence import EvidenceKind
from ppigui.core.progress import Progress
from ppigui.drawing.disease_scene import KIND_COLOURS
from ppigui.drawing.palette import GREY
from ppigui.gui.state.jobs import Jobs
from ppigui.gui.widgets.basic import label
from ppigui.gui.widgets.fitted_table import FittedTable
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.table_model import Index
from ppigui.gui.widgets.theme import theme

_CENTRAL = "Central\ngene"


def _on_two_lines(title: str) -> str:
    """So that all seven kinds fit a laptop's screen."""
    name, bracket, sources = title.partition(" (")
    if not bracket:
        return name.replace(" ", "\n", 1)
    named = sources.removesuffix(")").split(", ")
    name = name.removesuffix(" interaction").replace("Curated d", "D")
    if len(named) > 1 and len(sources) > len("IntAct, STRING)"):
        sources = f"{named[0]} +{len(named) - 1})"
    return f"{name}\n({sources}"


class _FaintWhereUnchecked(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.text == Verdict.NOT_CHECKED.word:
            option.palette.setColor(QPalette.ColorRole.Text, theme().shade("disabled"))


class AssociationTable(FittedTable):
    """What is copied or exported has all seven kinds, and the sources of each Yes."""

    _tables = Held[DiseaseTables | None](None)

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(jobs, "Disease associations", tip=self._tip, tint=self._tint)
        self._kinds: dict[str, EvidenceKind] = {}
        self.source = label("· Click a cell to see its source.", role="faint", wrap=True)
        self.tools.insertWidget(2, self.source, 100)
        self.view.setItemDelegate(_FaintWhereUnchecked(self.view))
        self.view.selectionModel().currentChanged.connect(self._explain)

    def show_tables(self, tables: DiseaseTables) -> None:
        captions = {
            kind: tables.links.caption(kind) for kind in EvidenceKind if kind not in tables.unchecked_kinds
        }
        self._tables = tables
        self._kinds = {_on_two_lines(caption): kind for kind, caption in captions.items()}
        tips = {title: f"{captions[kind]}\n{CELLS_MEAN}" for title, kind in self._kinds.items()}
        self.model.title_tips = tips | {_CENTRAL: CENTRAL_MEANS}
        self.set_columns({_on_two_lines(title): each for title, each in tables.associations_to_read.items()})
        self._explain()

    def exported(self, rows: Ints) -> Callable[[Progress], Mapping[str, Column]]:
        return partial(self._tables.cited, rows) if self._tables else super().exported(rows)

    def _tip(self, row: int, title: str) -> str:
        if self._tables is None:
            return ""
        if title in self._kinds:
            return self._tables.explanation(row, self._kinds[title])
        if title != _CENTRAL:
            return ""
        central = self._tables.central_in_brief[self._tables.association_sheet.places[row]]
        return f"Central, by strength of evidence: {central}" if central else "No association is known here."

    def _tint(self, row: int, title: str) -> QColor | None:
        if title != _CENTRAL and title not in self._kinds:
            return None
        if not (cell := self.columns[title][row]).startswith(("Yes", "1st")):
            return None
        colour = QColor(KIND_COLOURS[self._kinds[title]] if title in self._kinds else GREY)
        colour.setAlpha(25 if "input" in cell else 70)
        return colour

    def _explain(self) -> None:
        index, words = self.view.currentIndex(), ""
        if index.isValid():
            words = self._tip(int(self.model.rows[index.row()]), self.model.titles[index.column()])
        words = words.replace(":\n", " ").replace("\n", "; ") or "Click a cell to see its source."
        self.source.setText(f"· {words}")
