"""Weights without their scale, so that scores out of 1 or 1,000 and spectral counts are treated alike."""

import numpy as np

from ppigui.core.arrays import Floats
from ppigui.core.network import Network


def relative_weights(network: Network) -> Floats | None:
    """Each weight as a share of the largest, or None if there are none, or all are the same.

    So that a few outliers cannot dwarf the rest, a weight counts for at most twice the top decile's.
    """
    weights = network.weights
    if weights is None or (weights == weights[:1]).all():
        return None
    top = min(weights.max(), 2 * np.quantile(weights[weights > 0], 0.9))
    # Rounding keeps the last bit, which rescaling changes, from deciding a tie.
    return np.minimum(weights / top, 1).round(9)
