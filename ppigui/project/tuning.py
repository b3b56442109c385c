"""What the Tune page has measured on a network."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from ppigui.analysis.sweeps import Cell, Sweep, Varied, Yardstick
from ppigui.analysis.virtual_edges import VirtualEdges
from ppigui.core.parameters import Parameters
from ppigui.methods.registry import method_named


@dataclass(frozen=True, eq=False)
class Tuning:
    """A sweep's results or, if nothing is varied, the counts of virtual edges."""

    method: str
    parameters: Parameters
    varied: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    measured: Mapping[Cell, Mapping[str, float]] = field(default_factory=dict)
    refused: Mapping[Cell, str] = field(default_factory=dict)
    virtual: tuple[VirtualEdges, ...] = ()

    def adding(self, result: Sweep | VirtualEdges) -> Self:
        if isinstance(result, Sweep):
            return replace(self, measured=result.measured, refused=result.refused)
        return replace(self, virtual=(*self.virtual, result))

    def sweep(self, yardstick: Yardstick) -> Sweep | None:
        if not self.varied:
            return None
        specs = self.parameters.specs()
        varied = tuple(Varied(name, specs[name], values) for name, values in self.varied.items())
        return Sweep(
            method_named(self.method), self.parameters, varied, yardstick, self.measured, self.refused
        )
