"""What the findings of a hit list and of a table of values share."""

from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from ppigui.analysis.experiments.gene_sets import GeneSets
from ppigui.analysis.experiments.over_representation import OverRepresented
from ppigui.analysis.experiments.shifts import Shifts
from ppigui.analysis.experiments.significance import SIGNIFICANT
from ppigui.core.arrays import Ints
from ppigui.core.progress import Progress
from ppigui.core.version import VERSION
from ppigui.core.words import counted
from ppigui.drawing.scene import Scene
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project, project_of
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.findings import Columns, GroupedFindings, listings, texts
from ppigui.workflows.experiments.matched_hits import MatchedHits

HIT_COLUMNS = {
    **common.COMMON_COLUMNS,
    "Source": "Whether it is a known complex, or the predicted one of that number.",
    "Name": "As the input has it.",
    "Gene": "The gene that the name was matched to.",
}
_FEWEST_CHARTED = 12


@dataclass(frozen=True, eq=False)
class HitFindings(GroupedFindings):
    hits: MatchedHits
    found: OverRepresented | Shifts

    @abstractmethod
    def _statistics(self, rows: Ints) -> Columns: ...

    @abstractmethod
    def _coloured(self, scene: Scene, genes: Ints, row: int) -> Scene:
        """A drawing of those `genes`, in the colours of the experiment."""

    @abstractmethod
    def _gene_columns(self) -> Columns:
        """What to colour the network by, the most telling first."""

    @property
    def sets(self) -> GeneSets:
        return self.hits.sets

    def _table(self, rows: Ints) -> Columns:
        sets, complexes, seen = self.hits.sets, self.found.complexes[rows], self.found.seen.take(rows)
        return {
            "Complex": texts(self._names(rows)),
            "Seen": seen.sizes,
            "Size": sets.members.sizes[complexes],
            **self._statistics(rows),
            "Source": texts(self.hits.sources(complexes)),
            "Members": listings(sets, seen),
            "Missing": listings(sets, common.others(sets.members.take(complexes), seen)),
        }

    @property
    def significant_count(self) -> int:
        return int((self.table["FDR"] <= SIGNIFICANT).sum())

    @property
    def _charted(self) -> Ints:
        """The significant rows of the table, filled up with the next best if they are few."""
        return np.arange(min(max(self.significant_count, _FEWEST_CHARTED), common.MOST_CHARTED, len(self)))

    def _chart_title(self, what: str) -> str:
        shown, significant = len(self._charted), self.significant_count
        if not significant:
            return f"No complex {what} at an FDR of {SIGNIFICANT}; the closest are shown"
        found = f"{counted(significant, 'complex')} {what} at an FDR of {SIGNIFICANT}"
        if shown < significant:
            return f"The first {shown} of {found}"
        return found if shown == significant else f"{found}, and the next {shown - significant}"

    def sheets(self) -> dict[str, Columns]:
        hits, unmatched = self.hits, set(self.hits.unmatched)
        genes = (
            "" if name in unmatched else hits.sets.labels[gene]
            for name, gene in zip(hits.table.names, hits.genes.tolist(), strict=True)
        )
        rows = common.beside({"Name": texts(hits.table.names), "Gene": texts(genes)}, hits.table.columns)
        return super().sheets() | {"Input": rows}

    def _complex(self, row: int) -> int:
        return int(self.found.complexes[self.found.leading[row]])

    def members(self, row: int) -> list[str]:
        return self.hits.sets.labels_of(self.hits.sets.members[self._complex(row)])

    def drawings(self, row: int) -> list[Scene]:
        number = self._complex(row)
        return [self._coloured(self.hits.scene(number), self.hits.sets.members[number], row)]

    def coloured_dataset(self, progress: Progress) -> Dataset:
        """With the values as columns of the network, and its cards and drawings in their colours."""
        dataset, genes = self.hits.dataset, self.hits.genes_of_proteins(progress)
        columns = {
            title: np.where(genes >= 0, values[genes], "" if values.dtype == object else np.nan)
            for title, values in self._gene_columns().items()
        }
        style = replace(dataset.style, colour_by=next(iter(columns)))
        return replace(dataset, columns={**dataset.columns, **columns}, style=style)

    def project(self, progress: Progress) -> Project:
        dataset, catalogue = self.coloured_dataset(progress), self.hits.catalogue
        return project_of(dataset, catalogue.run) if catalogue else common.project_showing(dataset, progress)

    def _grouping_sentence(self) -> str:
        preferred = " A known complex stood for a predicted one that was nearly the same."
        return common.NEAR_COPIES + preferred * bool(self.hits.known and self.hits.catalogue)

    def _complexes_sentence(self) -> str:
        hits, kinds = self.hits, []
        if hits.known:
            kinds.append(f"the {counted(len(hits.known), 'known complex')} of {hits.known.source}")
        if hits.catalogue:
            kinds.append(f"the {counted(len(hits.catalogue), 'complex')} {common.origin_of(hits.catalogue)}")
        return " ".join(
            [f"They were tested in ppigui {VERSION} against {' and '.join(kinds)}.", *hits.omissions]
        )
