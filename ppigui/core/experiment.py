"""What the user brought from their own experiment, and what they chose for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ppigui.core.arrays import Column


@dataclass(frozen=True, eq=False)
class HitTable:
    """A list of genes or proteins, or a table with one a row, in the file's own identifiers."""

    source: str
    names: tuple[str, ...]
    columns: Mapping[str, Column] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    """Which column gave the names, and how many rows had none."""


@dataclass(frozen=True, kw_only=True)
class Experiment:
    """A dataset's part in an experiment. A pull-down's rows are its network's own."""

    hits: HitTable | None = None
    values: tuple[str, ...] | None = None
    """The columns of `hits` to test, or a pull-down's abundance. None leaves the choice to their titles."""
    filters: tuple[str, ...] | None = None
    """Which rows are hits, or true preys. None keeps those that a pull-down was read with."""
    background: HitTable | None = None
    merge_variants: bool = False
    """Whether variants of one bait count as one."""
    known_edges: bool = False
    """Whether known interactions among the preys are added."""
    known_from: str = ""
    """The id of the dataset that has them, if they are not the bundled ones."""
    second_condition: str = ""
    """The id of the dataset to compare with."""
