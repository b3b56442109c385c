"""Asks how much of a long scored list of disease genes to use, before any of it is."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QSpinBox, QWidget

from ppigui.core.evidence import GeneList
from ppigui.core.words import counted
from ppigui.gui.widgets.basic import button, column, label, row

_SUGGESTED = 200


class GeneCutoffDialog(QDialog):
    def __init__(self, parent: QWidget, lists: Sequence[GeneList]) -> None:
        super().__init__(parent)
        self.setWindowTitle("How many genes?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._lists = lists
        self._longest = max((each for each in lists if each.needs_cutoff), key=lambda each: len(each.genes))
        self.count = QSpinBox(minimum=1, maximum=len(self._longest.genes), singleStep=50, value=_SUGGESTED)
        self.count.setAccessibleName("Genes to keep")
        self.count.valueChanged.connect(self._show_outcome)
        self.outcome = label(role="faint", wrap=True)
        self.use = button("Use these genes", self.accept, primary=True)
        self.use.setDefault(True)
        why = (
            f"{self._longest.source} lists {len(self._longest.genes):,} genes for this disease. "
            "Most are barely tied to it, and with all of them nearly every complex would hold a disease gene."
        )
        keeping = row(label("Keep the best"), self.count, label("genes"), None)
        ending = row(None, button("Cancel", self.reject), self.use)
        self.setLayout(column(label(why, wrap=True), keeping, self.outcome, ending, margin=14, spacing=10))
        self._show_outcome()
        self.resize(480, self.heightForWidth(480))

    def cut_lists(self) -> list[GeneList]:
        return [self._cut(each) if each.needs_cutoff else each for each in self._lists]

    def _cut(self, genes: GeneList) -> GeneList:
        return replace(genes, cutoff=genes.score_of_best(self.count.value()))

    def _show_outcome(self) -> None:
        genes = self._cut(self._longest)
        self.outcome.setText(
            f"A score of {genes.cutoff:.4g} or more keeps {counted(int(genes.kept.sum()), 'gene')}. "
            "You can change it later."
        )


def with_cutoffs(
    parent: QWidget, lists: Sequence[GeneList], use: Callable[[Sequence[GeneList]], object]
) -> None:
    """Hands the lists to `use`, once those that need a cut-off have one. Cancel hands over none."""
    if not any(each.needs_cutoff for each in lists):
        use(lists)
        return
    dialog = GeneCutoffDialog(parent, lists)
    dialog.accepted.connect(lambda: use(dialog.cut_lists()))
    dialog.open()
