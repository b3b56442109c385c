"""The statistics that a dataset keeps, once the user has asked for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ppigui.core.arrays import Column


@dataclass(frozen=True, eq=False, kw_only=True)
class KeptStatistics:
    """They hold for one revision and cut-off. The empty value holds for none, and so asks for them."""

    revision: str = ""
    cutoff: float | None = None
    columns: Mapping[str, Column] = field(default_factory=dict)
    """Without the degree, which every network shows anyway."""
    summary: Mapping[str, float] = field(default_factory=dict)
    notes: tuple[str, ...] = ()


NOT_MEASURED = KeptStatistics()
