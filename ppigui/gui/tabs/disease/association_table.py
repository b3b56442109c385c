"""The association table on screen: tinted cells that tell their sources."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from ppigui.analysis.disease.findings import VERDICT_WORDS, Verdict
from ppigui.analysis.disease.tables import DiseaseTables
from ppigui.core.arrays import Column, Ints
from ppigui.core.progress import Progress
from ppigui.drawing.disease_scene import KIND_COLOURS
from ppigui.drawing.palette import GREY
from ppigui.gui.state.jobs import Jobs
from ppigui.gui.widgets.basic import label
from ppigui.gui.widgets.table_model import Index
from ppigui.gui.widgets.table_view import TableView
from ppigui.gui.widgets.theme import theme

_CENTRAL = "Central\ngene"
_CENTRAL_MEANS = (
    "Whether the member is its complex's central gene: the one with most associations to the other members, "
    "counting each partner and kind. GO stand-ins do not count."
)


def _on_two_lines(title: str) -> str:
    """So that all seven kinds fit a laptop's screen."""
    name, bracket, mark = title.partition(" (")
    return f"{name.removesuffix(' interaction')}\n({mark}" if bracket else name.replace(" ", "\n", 1)


class _FaintWhereUnchecked(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if option.text == VERDICT_WORDS[Verdict.NOT_CHECKED]:
            option.palette.setColor(QPalette.ColorRole.Text, theme().shade("disabled"))


class AssociationTable(TableView):
    """What is copied or exported carries the sources of each Yes."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__(
            jobs,
            "Disease associations",
            tip=self._tip,
            tint=self._tint,
            title_tips={_CENTRAL: _CENTRAL_MEANS},
        )
        self._tables: DiseaseTables | None = None
        self._kinds: dict[str, int] = {}
        self.source = label(role="faint", wrap=True)
        self.source.setContentsMargins(6, 3, 6, 3)
        if layout := self.layout():
            layout.addWidget(self.source)
        self.view.horizontalHeader().setStretchLastSection(False)
        self.view.setItemDelegate(_FaintWhereUnchecked(self.view))
        self.view.selectionModel().currentChanged.connect(self._explain)

    def show_tables(self, tables: DiseaseTables) -> None:
        columns = tables.association_sheet.columns
        captions = dict(zip(tables.links.titles, tables.links.captions, strict=True))
        self._tables = tables
        self._kinds = {_on_two_lines(caption): kind for kind, caption in enumerate(captions.values())}
        self.set_columns({_on_two_lines(captions.get(title, title)): each for title, each in columns.items()})
        self._explain()

    def fit_columns(self) -> None:
        super().fit_columns()
        advance = self.view.fontMetrics().horizontalAdvance
        for place, title in enumerate(self.columns):
            cell = (
                VERDICT_WORDS[Verdict.NOT_CHECKED]
                if title in (*self._kinds, _CENTRAL)
                else "TOMM40L-AS1"
                if place
                else ""
            )
            self.view.setColumnWidth(place, max(map(advance, [*title.split("\n"), cell])) + 16)

    def exported(self, rows: Ints) -> Callable[[Progress], Mapping[str, Column]]:
        return partial(self._tables.cited, rows) if self._tables else super().exported(rows)

    def _tip(self, row: int, title: str) -> str:
        if self._tables is None:
            return ""
        if title in self._kinds:
            return self._tables.explanation(row, self._kinds[title])
        if title != _CENTRAL:
            return ""
        place = self._tables.association_sheet.places[row]
        central = self._tables.central_in_brief[place]
        return (
            f"Central in this complex: {central}" if central else "No association is known in this complex."
        )

    def _tint(self, row: int, title: str) -> QColor | None:
        if (title != _CENTRAL and title not in self._kinds) or self.columns[title][row] != "Yes":
            return None
        colour = QColor(KIND_COLOURS[self._kinds[title]] if title in self._kinds else GREY)
        colour.setAlpha(70)
        return colour

    def _explain(self) -> None:
        index = self.view.currentIndex()
        words = (
            self._tip(int(self.model.rows[index.row()]), self.model.titles[index.column()])
            if index.isValid()
            else ""
        )
        self.source.setText(
            words.replace(":\n", " ").replace("\n", "; ") or "Click a cell to see its source."
        )
