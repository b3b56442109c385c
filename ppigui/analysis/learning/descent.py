"""Fitting one scorer: weighted cross-entropy, by Adam from a fixed seed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ppigui.core.arrays import Bools, Floats
from ppigui.core.progress import Progress
from ppigui.methods.ensemble.edges import KIND_OF_DATA
from ppigui.methods.ensemble.model import TILE, Features, Scorer, logistic

_BATCH = 256
_BLUR = 0.3
"""The noise on what describes a whole network, so that a scorer cannot learn to tell each network by it."""


@dataclass(frozen=True, eq=False)
class Examples:
    names: tuple[str, ...]
    table: Floats
    """A row for each example, and a column for each of `names`."""
    truths: Floats
    """A column for each output, from 0 to 1."""
    weights: Floats

    @classmethod
    def of(cls, features: Features, truths: Floats | Bools, weights: Floats) -> "Examples":
        table = np.stack(list(features.values()), axis=1, dtype=np.float32)
        return cls(tuple(features), table, truths.astype(np.float32), weights)

    @classmethod
    def joined(cls, parts: Sequence["Examples"]) -> "Examples":
        columns = zip(*((part.table, part.truths, part.weights) for part in parts), strict=True)
        return cls(parts[0].names, *map(np.concatenate, columns))


@dataclass(frozen=True)
class Schedule:
    steps: int
    rate: float
    decay: float
    """The pull on every weight: toward 0, or if `anchored` toward where it began."""
    anchored: bool = False


def untrained(examples: Examples, units: Sequence[int]) -> Scorer:
    """With hidden layers of these many units."""
    random = np.random.default_rng(0)
    low, high = np.quantile(examples.table, [0.0005, 0.9995], axis=0)
    table = np.clip(examples.table, low, high)
    scales = np.column_stack(
        [low, high, table.mean(axis=0, dtype=float), table.std(axis=0, dtype=float) + 1e-3]
    )
    widths = pairwise([len(examples.names), *units, examples.truths.shape[1]])
    layers = (random.normal(0, 0.7 / np.sqrt(given), (own, given + 1)) for given, own in widths)
    return Scorer(examples.names, scales.astype(np.float32), tuple(x.astype(np.float32) for x in layers))


def descended(start: Scorer, examples: Examples, schedule: Schedule, progress: Progress) -> Scorer:
    random = np.random.default_rng(0)
    columns = [examples.names.index(name) for name in start.names]
    table = np.ascontiguousarray(start.standardised(examples.table.T[columns]).T)
    blurred = np.flatnonzero(np.isin(start.names, KIND_OF_DATA))
    weights = (examples.weights / (examples.weights.mean() * _BATCH)).astype(np.float32)[:, None]
    # One vector holds all the layers, so that a step is a few calls.
    values = np.concatenate([layer.ravel() for layer in start.layers])
    gradient, drift, power = np.zeros((3, len(values)), np.float32)
    layers, slopes = _as_layers(values, start), _as_layers(gradient, start)
    home, pull = values * schedule.anchored, np.full(len(values), schedule.decay, np.float32)
    for layer in _as_layers(pull, start):
        layer[:, -1] *= schedule.anchored
    for step in range(1, schedule.steps + 1):
        progress.update(step, schedule.steps)
        rows = random.integers(0, len(table), (_BATCH // TILE, TILE))
        signals = [table[rows]]
        signals[0][..., blurred] += _BLUR * random.standard_normal((*rows.shape, len(blurred)), np.float32)
        for layer in layers:
            z = signals[-1] @ layer[:, :-1].T + layer[:, -1]
            signals.append(logistic(z) if layer is layers[-1] else np.maximum(z, 0))
        errors = (signals.pop() - examples.truths[rows]) * weights[rows]
        for layer, slope, given in zip(layers[::-1], slopes[::-1], signals[::-1], strict=True):
            slope[:, :-1], slope[:, -1] = (errors.mT @ given).sum(axis=0), errors.sum(axis=(0, 1))
            if layer is not layers[0]:
                errors = errors @ layer[:, :-1] * (given > 0)
        gradient += pull * (values - home)
        drift += 0.1 * (gradient - drift)
        power += max(0.01, 1 / step) * (gradient**2 - power)
        values -= schedule.rate * (1 - step / schedule.steps) * drift / (np.sqrt(power) + 1e-8)
        if not step % 100:  # Weights that decay toward 0 would become denormal, which is slow.
            values[:] = values.round(9)
            drift[:] = drift.round(12)
            power += 1e-20
    return replace(start, layers=tuple(layers))


def _as_layers(vector: Floats, like: Scorer) -> list[Floats]:
    parts = np.split(vector, np.cumsum([layer.size for layer in like.layers])[:-1])
    return [part.reshape(layer.shape) for part, layer in zip(parts, like.layers, strict=True)]
