"""How the network is drawn: which column decides each property."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ppigui.drawing.scene import Caption, Dash, Head, Shape

# The columns that every network has, or gets from a run.
NAME, IDENTIFIER, DEGREE, COMPLEX, ROLE = "Name", "Identifier", "Degree", "Complex", "Role"
WEIGHT, BRIDGENESS, DIRECTION = "Weight", "Bridgeness", "Direction in the file"


@dataclass(frozen=True, kw_only=True)
class ColumnStyle:
    """What the user chose for one column. Whatever is None or left out follows from its values."""

    palette: str | None = None
    low: float | None = None
    high: float | None = None
    midpoint: float | None = None
    logarithmic: bool | None = None
    colours: Mapping[str, str] = field(default_factory=dict)
    dashes: Mapping[str, Dash] = field(default_factory=dict)
    heads: Mapping[str, Head] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class ProteinStyle:
    """What the user chose for one protein, whatever its columns say."""

    colour: str | None = None
    scale: float | None = None
    shape: Shape | None = None
    label: str | None = None
    pinned: bool = False
    label_offset: tuple[float, float] | None = None
    """Points from the protein to the middle of its label."""


@dataclass(frozen=True, kw_only=True)
class Style:
    """Each `_by` field is a column's title. With "" or a column that is not there, all look alike."""

    colour_by: str = COMPLEX
    size_by: str = DEGREE
    shape_by: str = ""
    label_by: str = NAME
    edge_colour_by: str = COMPLEX
    edge_width_by: str = ""
    dash_by: str = ""
    arrow_by: str = ""
    protein_scale: float = 1.0
    edge_strength: float = 1.0
    """Multiplies the edges' opacity, which otherwise follows from how crowded they are."""
    outlines: bool = True
    legend: bool = True
    virtual: bool = False
    """Whether to show the run's virtual network, with the edges that it adds and drops."""
    collapsed: bool = False
    """Whether each complex is one node."""
    layout: str = "force"
    seed: int = 1
    columns: Mapping[str, ColumnStyle] = field(default_factory=dict)
    """By title."""
    proteins: Mapping[str, ProteinStyle] = field(default_factory=dict)
    """By identifier."""
    captions: tuple[Caption, ...] = ()

    def of_column(self, title: str) -> ColumnStyle:
        return self.columns.get(title, ColumnStyle())

    def with_column(self, title: str, **changes: Any) -> Self:
        columns = {**self.columns, title: replace(self.of_column(title), **changes)}
        return replace(self, columns={key: each for key, each in columns.items() if each != ColumnStyle()})

    def with_proteins(self, identifiers: list[str], **changes: Any) -> Self:
        plain = ProteinStyle()
        changed = {name: replace(self.proteins.get(name, plain), **changes) for name in identifiers}
        proteins = {**self.proteins, **changed}
        return replace(self, proteins={name: each for name, each in proteins.items() if each != plain})

    def in_the_manner_of(self, other: Self) -> Self:
        """Another network's style, with the layout and the captions that belong to this one."""
        proteins = {**self.proteins, **other.proteins}
        return replace(other, layout=self.layout, seed=self.seed, captions=self.captions, proteins=proteins)
