"""The fitted part of the method: four small neural networks, and the data file that holds them."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache

import numpy as np

from ppigui.core.arrays import Column, Floats
from ppigui.core.errors import InputError
from ppigui.core.files import BUNDLED

MODEL_FILE = BUNDLED / "resources" / "ensemble-model.json"
FEATURE_SET = 2
"""Raised whenever a feature changes its meaning, which makes earlier models unusable."""
Features = Mapping[str, Column]
_BLOCK = 4096
TILE = 64
"""BLAS multiplies a tile this small on one thread, so the last digits do not depend on the thread count."""


@dataclass(frozen=True, eq=False)
class Scorer:
    """A perceptron with rectified hidden layers and logistic outputs."""

    names: tuple[str, ...]
    scales: Floats
    """Each feature's (low, high, centre, spread) in fitting. Values beyond low and high are held there."""
    layers: tuple[Floats, ...]
    """Each has a row for each of its units: the weights, and lastly the bias."""

    def standardised(self, table: Floats) -> Floats:
        """`table` has a row for each feature, and is overwritten."""
        low, high, centre, spread = self.scales.T[:, :, None]
        np.clip(table, low, high, out=table)
        table -= centre
        table /= spread
        return table

    def log_odds(self, features: Features) -> Floats:
        """A row for each output."""
        count = len(features[self.names[0]])
        result = np.empty((len(self.layers[-1]), count), np.float32)
        for start in range(0, count, _BLOCK):
            size = min(_BLOCK, count - start)
            table = np.zeros((len(self.names), -(-size // TILE) * TILE), np.float32)
            for row, name in zip(table, self.names, strict=True):
                row[:size] = features[name][start : start + size]
            x = self.standardised(table).reshape(len(table), -1, TILE).swapaxes(0, 1)
            for layer in self.layers:
                x = layer[:, :-1] @ x
                x += layer[:, -1:]
                if layer is not self.layers[-1]:
                    np.maximum(x, 0, out=x)
            result[:, start : start + size] = x.swapaxes(0, 1).reshape(len(result), -1)[:, :size]
        return result

    def chance(self, features: Features) -> Floats:
        """The first output."""
        return logistic(self.log_odds(features)[0].astype(np.float64))


@dataclass(frozen=True)
class Refit:
    """What a model learned from, and the cross-validated matched F without and with that."""

    network: str
    source: str
    complexes: int
    before: float
    after: float


@dataclass(frozen=True, eq=False)
class Model:
    version: str
    affinity: Scorer
    """An interaction's chance of lying within a complex."""
    quality: Scorer
    """How well a candidate matches a known complex, and its chances of matching several."""
    gain: Scorer
    """A listed complex's chance of matching one that no better complex accounts for."""
    confidence: Scorer
    """From its gain, its chance of matching any."""
    richness: tuple[float, float]
    """How many known complexes to expect (see `selection.best_cut`): elsewhere, and in vertebrates."""
    refit: Refit | None = None

    def text(self) -> str:
        def plain(table: Floats) -> list[list[float]]:
            return [[float(f"{x:.5g}") for x in row] for row in table.tolist()]

        record: dict[str, object] = {"version": self.version, "feature_set": FEATURE_SET}
        record |= {"refit": self.refit and asdict(self.refit), "richness": self.richness}
        for key, scorer in vars(self).items():
            if isinstance(scorer, Scorer):
                scales = dict(zip(scorer.names, plain(scorer.scales), strict=True))
                record[key] = {"features": scales, "layers": list(map(plain, scorer.layers))}
        return json.dumps(record).replace("], ", "],\n") + "\n"

    @classmethod
    def from_text(cls, text: str) -> "Model":
        try:
            record = json.loads(text)
            if record["feature_set"] != FEATURE_SET:
                raise InputError("The model was learned by another version of the program. Learn it again.")
            affinity, quality, gain, confidence = (
                Scorer(
                    tuple(record[key]["features"]),
                    np.array(list(record[key]["features"].values()), np.float32),
                    tuple(np.array(layer, np.float32) for layer in record[key]["layers"]),
                )
                for key in ("affinity", "quality", "gain", "confidence")
            )
            elsewhere, vertebrates = map(float, record["richness"])
            refit = record["refit"] and Refit(**record["refit"])
            return cls(
                str(record["version"]), affinity, quality, gain, confidence, (elsewhere, vertebrates), refit
            )
        except (ValueError, KeyError, TypeError, AttributeError) as problem:
            raise InputError("This is not a model of the ensemble method.") from problem


@cache
def shipped_model() -> Model:
    return Model.from_text(MODEL_FILE.read_text(encoding="utf-8"))


def logistic(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(log_odds, -12, 12)))
