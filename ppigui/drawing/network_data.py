"""What the network view shows, and the columns that a style or a table can draw on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property

import numpy as np

from ppigui.analysis.disease.genes import disease_genes
from ppigui.core.arrays import Bools, Column, Ints, Rows
from ppigui.core.complexes import Complexes
from ppigui.core.evidence import GeneList
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.drawing.scene import Dash
from ppigui.drawing.style import BRIDGENESS, COMPLEX, DEGREE, IDENTIFIER, NAME, ROLE, WEIGHT
from ppigui.methods.graph.bridgeness import BridgenessType, bridgeness

COMPLEX_COUNT, SHARED_COMPLEX = "In complexes", "In a complex"
KNOWN_FROM = "Known from"
"""The column that is filled for interactions that the user did not measure, but added from elsewhere."""
ADDED_BY_HAND = "Added by hand"
ENDS = ("Protein A", "Protein B")
_OWN_PROTEIN_TITLES = (NAME, IDENTIFIER, DEGREE, COMPLEX, COMPLEX_COUNT, ROLE)
_OWN_EDGE_TITLES = (*ENDS, WEIGHT, COMPLEX, BRIDGENESS, SHARED_COMPLEX)


@dataclass(frozen=True, eq=False)
class NetworkData:
    network: Network
    """After any weight cut-off."""
    labels: Sequence[str]
    complexes: Complexes | None = None
    names: Sequence[str] = ()
    """One for each complex, "" where it has none. May be left out."""
    columns: Mapping[str, Column] = field(default_factory=dict)
    """The user's own, besides those that came with the network."""
    bridgeness_type: BridgenessType = "2"
    measures: Mapping[str, Column] = field(default_factory=dict)
    """The network's statistics."""
    diseases: Sequence[GeneList] = ()
    index: ProteinIndex | None = None
    """Finds the diseases' genes."""

    def same_as(self, other: "NetworkData") -> bool:
        """Whether it is made of the very same values."""
        return all(getattr(self, each.name) is getattr(other, each.name) for each in fields(self))

    @cached_property
    def members(self) -> Rows:
        return Rows.from_sets([]) if self.complexes is None else self.complexes.members

    @cached_property
    def memberships(self) -> Rows:
        """Each protein's complexes."""
        return self.members.transposed(self.network.protein_count)

    @cached_property
    def baits(self) -> Bools:
        rows = self.network.bait_rows
        return (
            np.bincount(
                np.zeros(0, int) if rows is None else rows.baits, minlength=self.network.protein_count
            )
            > 0
        )

    @cached_property
    def disease_genes(self) -> Bools:
        if not self.diseases or self.index is None:
            return np.zeros(self.network.protein_count, bool)
        return disease_genes(self.diseases, self.index, Progress()).marked

    @cached_property
    def source_dashes(self) -> Ints:
        return source_dashes(self.network, slice(None))

    def title_of(self, number: int) -> str:
        return (self.names[number] if self.names else "") or f"Complex {number + 1}"

    @cached_property
    def given_protein_columns(self) -> dict[str, Column]:
        given = {**self.network.protein_columns, **self.columns}
        return {**_retitled(given, (*_OWN_PROTEIN_TITLES, *self.measures)), **self.measures}

    @cached_property
    def given_edge_columns(self) -> dict[str, Column]:
        return _retitled(self.network.edge_columns, _OWN_EDGE_TITLES)

    @property
    def protein_titles(self) -> list[str]:
        of_run = [] if self.complexes is None else [COMPLEX, COMPLEX_COUNT, ROLE]
        return [NAME, IDENTIFIER, DEGREE, *self.given_protein_columns, *of_run]

    @property
    def edge_titles(self) -> list[str]:
        return [*([] if self.network.weights is None else [WEIGHT]), BRIDGENESS, *self.given_edge_columns]

    def protein_column(self, title: str) -> Column | None:
        if title not in self.protein_titles:
            return None
        if title in (NAME, IDENTIFIER):
            return np.array(self.labels if title == NAME else self.network.proteins, object)
        if title in (DEGREE, COMPLEX_COUNT):
            return self.network.degrees if title == DEGREE else self.memberships.sizes
        if title in (COMPLEX, ROLE):
            return self._complex_names() if title == COMPLEX else self._roles()
        return self.given_protein_columns[title]

    def edge_column(self, title: str, progress: Progress) -> Column | None:
        if title == BRIDGENESS:
            return bridgeness(self.network, self.bridgeness_type, progress=progress)
        return self.network.weights if title == WEIGHT else self.given_edge_columns.get(title)

    def within_complexes(self, progress: Progress) -> Ints:
        """The edges whose ends share a complex, some of them more than once."""
        found: list[Ints] = [np.zeros(0, np.int32)]
        for number in range(len(self.members)):
            progress.check()
            found.append(self.network.edges_among(self.members[number]))
        return np.concatenate(found)

    def _complex_names(self) -> Column:
        titles = [self.title_of(number) for number in range(len(self.members))]
        column = np.full(self.network.protein_count, "", object)
        for protein in np.flatnonzero(self.memberships.sizes).tolist():
            column[protein] = "; ".join({titles[each]: None for each in self.memberships[protein].tolist()})
        return column

    def _roles(self) -> Column:
        """A protein that is core in one complex and attached in another counts as core."""
        assert self.complexes is not None
        roles, names = self.complexes.roles, self.complexes.role_names or ("Member",)
        best = np.full(self.network.protein_count, len(names))
        np.minimum.at(best, self.members.indices, 0 if roles is None else roles.astype(np.int64))
        return np.array([*names, ""], object)[best]


def source_dashes(network: Network, edges: Ints | slice) -> Ints:
    """Solid where the user measured an interaction, and otherwise the dash of where it came from."""
    if (column := network.edge_columns.get(KNOWN_FROM)) is None:
        return np.zeros(len(network.edges[edges]), np.uint8)
    kinds = [column[edges] == ADDED_BY_HAND, column[edges] != ""]
    return np.select(kinds, [Dash.DASHDOT, Dash.DOTTED]).astype(np.uint8)


def is_numeric(column: Column) -> bool:
    return column.dtype.kind in "iuf"


def _retitled(columns: Mapping[str, Column], taken: Sequence[str]) -> dict[str, Column]:
    return {f"{title} (file)" if title in taken else title: column for title, column in columns.items()}
