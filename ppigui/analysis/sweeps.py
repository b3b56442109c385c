"""Run a method over the values of one parameter or two, and measure each result."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np

from ppigui.analysis.enrichment import enrich
from ppigui.analysis.reference import Reference
from ppigui.analysis.scoring import MEASURES, Meaning, score
from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Column, Floats, Rows
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.parameters import Choice, Number, Parameters, Spec
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.methods.graph.neighbourhoods import densities
from ppigui.methods.method import Method

STEPS, MOST_STEPS = 9, 100
DESCRIPTIONS = {
    "complexes": Meaning("Complexes", "How many were found.", True),
    "proteins": Meaning("Proteins in complexes", "Those in one complex or more.", True),
    "mean_size": Meaning("Mean size", "Proteins in a complex."),
    "mean_density": Meaning("Mean density", "The share of a complex's pairs that interact."),
    "enriched": Meaning("Share enriched in GO", "The share of complexes with a significant GO term."),
}
"""The measures that need no known complexes."""
MEANINGS = (
    MEASURES
    | DESCRIPTIONS
    | {"sensitivity": replace(MEASURES["sensitivity"], label="Sensitivity (coverage)")}
)

Cell = tuple[int, ...]
"""A place in the values of each varied parameter."""


@dataclass(frozen=True)
class Varied:
    name: str
    spec: Spec
    values: tuple[Any, ...]

    @property
    def captions(self) -> tuple[str, ...]:
        if isinstance(self.spec, Number):
            return tuple(f"{value:g}" for value in self.values)
        if isinstance(self.spec, Choice):
            return tuple(self.spec.options[value] for value in self.values)
        return tuple("On" if value else "Off" for value in self.values)


def vary(
    parameters: Parameters, name: str, low: float | None = None, high: float | None = None, steps: int = STEPS
) -> Varied:
    """A number in even steps, rounded as its slider is; or every value of a choice or a switch."""
    spec = parameters.specs().get(name)
    if spec is None:
        raise InputError(f"This method has no parameter {name}. It has {', '.join(parameters.specs())}.")
    if not isinstance(spec, Number):
        return Varied(name, spec, tuple(spec.options) if isinstance(spec, Choice) else (False, True))
    if not 2 <= steps <= MOST_STEPS:
        raise InputError(f"A sweep takes from 2 to {MOST_STEPS} steps of a parameter, not {steps}.")
    usual_low, usual_high = usual_range(spec)
    low, high = sorted((usual_low if low is None else low, usual_high if high is None else high))
    for end in (low, high):
        parameters.with_values(**{name: end})
    even = (np.geomspace if spec.logarithmic else np.linspace)(low, high, steps)
    values = np.unique(even.round(spec.decimals).clip(spec.low, spec.high))
    return Varied(name, spec, tuple(values.astype(float if spec.decimals else int).tolist()))


def usual_range(spec: Number) -> tuple[float, float]:
    """The slider's range without its degenerate parts: a share's ends, a logarithmic scale's outer half."""
    if (spec.low, spec.high) == (0, 1):
        return 0.1, 0.9
    if not spec.logarithmic:
        return spec.low, spec.high
    ends = np.geomspace(spec.low, spec.high, 5)[[1, 3]]
    low, high = (round(float(f"{end:.2g}"), spec.decimals) for end in ends)
    return low, high


@dataclass(frozen=True, eq=False)
class Yardstick:
    """What results are measured by: known complexes if there are any, otherwise GO if there is that."""

    network: Network
    annotations: Annotations | None = None
    reference: Reference | None = None

    @property
    def description(self) -> str:
        if self.reference is None:
            return "Without known complexes there is no score, and so no best setting."
        if self.reference.demonstration:
            return "A demonstration: these known complexes come from GO. Load curated ones to tune for real."
        return f"{self.reference.description} A score that was tuned on them is optimistic."

    def measure(self, members: Rows, progress: Progress) -> dict[str, float]:
        found = len(members)
        values: dict[str, float] = {
            "complexes": found,
            "proteins": int(np.count_nonzero(np.bincount(members.indices))),
            "mean_size": float(members.sizes.mean()) if found else math.nan,
            "mean_density": float(densities(self.network, members).mean()) if found else math.nan,
        }
        if self.reference is not None:
            values |= score(members, self.reference)
            del values["predicted"], values["reference"]
        elif self.annotations is not None:
            enrichment = enrich(members, self.network, self.annotations, top=1, progress=progress)
            values["enriched"] = enrichment.share if found else math.nan
        return values


@dataclass(frozen=True, eq=False)
class Sweep:
    """A plan, and what is known of its results."""

    method: Method
    parameters: Parameters
    """The values of all that is not varied."""
    varied: tuple[Varied, ...]
    yardstick: Yardstick
    measured: Mapping[Cell, Mapping[str, float]] = field(default_factory=dict)
    refused: Mapping[Cell, str] = field(default_factory=dict)
    """Why the method would not run there."""

    def __post_init__(self) -> None:
        if len({each.name for each in self.varied}) != len(self.varied) or len(self.varied) not in (1, 2):
            raise InputError("A sweep varies one parameter, or two different ones.")

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(each.values) for each in self.varied)

    @property
    def description(self) -> str:
        """What the results are measured against, and why any are missing."""
        if not self.refused:
            return self.yardstick.description
        reason = next(iter(self.refused.values()))
        return f"{counted(len(self.refused), 'setting')} could not run: {reason} {self.yardstick.description}"

    def parameters_at(self, cell: Cell) -> Parameters:
        values = {each.name: each.values[place] for each, place in zip(self.varied, cell, strict=True)}
        return self.parameters.with_values(**values)

    def run(self, progress: Progress) -> Iterator["Sweep"]:
        """Yield the sweep with one more result each time. Fails only if the method refuses every cell."""
        progress.stage(f"Sweeping {' and '.join(each.spec.label for each in self.varied)}")
        cells = list(product(*map(range, self.shape)))
        # Parameters are declared in the order of their stages, so the earlier one should change seldom.
        declared = list(self.parameters.specs())
        outer = min(range(len(self.varied)), key=lambda axis: declared.index(self.varied[axis].name))
        cells.sort(key=lambda cell: cell[outer])
        sweep, network, annotations = self, self.yardstick.network, self.yardstick.annotations
        for done, cell in enumerate(cells):
            progress.update(done, len(cells))
            try:
                found = self.method.find(network, annotations, self.parameters_at(cell), progress.quiet())
            except InputError as error:
                if done == len(cells) - 1 and not sweep.measured:
                    raise
                sweep = replace(sweep, refused={**sweep.refused, cell: str(error)})
            else:
                values = self.yardstick.measure(found.members, progress.quiet())
                sweep = replace(sweep, measured={**sweep.measured, cell: values})
            yield sweep

    def values(self, measure: str) -> Floats:
        """Indexed by cell, and NaN where there is no result."""
        values = np.full(self.shape, np.nan)
        for cell, measures in self.measured.items():
            values[cell] = measures.get(measure, np.nan)
        return values

    def best(self, measure: str) -> Cell | None:
        """The cell with the highest value, and of those the first."""
        values = self.values(measure)
        if np.isnan(values).all():
            return None
        return tuple(map(int, np.unravel_index(np.nanargmax(values), self.shape)))

    def columns(self) -> dict[str, Column]:
        """A row for each result, with every parameter that changed, including one tied to a varied one."""
        cells = sorted(self.measured)
        settings = [self.parameters_at(cell).values() for cell in cells]
        names = [each.name for each in self.varied]
        names += [n for n in self.parameters.specs() if n not in names and len({s[n] for s in settings}) > 1]
        rows = [
            {n: each[n] for n in names} | {**self.measured[cell]}
            for each, cell in zip(settings, cells, strict=True)
        ]
        return {title: _column([row[title] for row in rows]) for title in (rows[0] if rows else names)}


def _column(values: list[Any]) -> Column:
    return np.array(values, object if values and isinstance(values[0], str) else None)
