"""The plots of a percolation analysis."""

import numpy as np

from ppigui.analysis.percolation import (
    BRIDGENESSES,
    SCORES,
    SIMILARITIES,
    USUAL_SCORES,
    Percolation,
    binned_means,
)
from ppigui.drawing.palette import BLUE, GREEN, GREY, VERMILION
from ppigui.figures.plot import Axis, Line, Plot, Points

ORDERS = ("Weak ties first", "Strong ties first", "Random order")
"""The names of `Percolation.three_orders`."""
_REMOVED = Axis("Share of interactions removed", (0, 1))
_LOOKS = ((VERMILION, "solid"), (BLUE, "dashed"), (GREY, "dotted"))
_MOST_POINTS = 1500


def percolation_plots(result: Percolation, score: str, pruned: float = 0) -> tuple[Plot, Plot]:
    """The giant component and the susceptibility, with weak ties first, strong ties first and at random.

    `pruned` is the share of the interactions that a run left out. The tie strength's plots mark it.
    """
    curves = result.three_orders(score)

    def lines(field: str) -> tuple[Line, ...]:
        drawn = [
            Line(name, result.fractions, getattr(curve, field), *look)
            for name, curve, look in zip(ORDERS, curves, _LOOKS, strict=True)
        ]
        if pruned and score == "strength":
            height = np.array([0, max(line.y.max() for line in drawn)])
            drawn.append(Line("Pruning cut", np.full(2, pruned), height, GREEN, "dashdot"))
        return tuple(drawn)

    title = f"{SCORES[score].title} ({SCORES[score].weak_ties} = weak)"
    return (
        Plot(title, _REMOVED, Axis("Giant component", (0, 1)), lines("giant")),
        Plot(title, _REMOVED, Axis("Susceptibility"), lines("susceptibility")),
    )


def every_percolation_plot(result: Percolation) -> list[Plot]:
    scores = [score for score in USUAL_SCORES if score in result.scores]
    return [plot for score in scores for plot in percolation_plots(result, score)]


def bridgeness_plots(result: Percolation) -> list[Plot]:
    return [
        _bridgeness_plot(result, kind, similarity) for kind in BRIDGENESSES for similarity in SIMILARITIES
    ]


def _bridgeness_plot(result: Percolation, bridgeness: str, similarity: str) -> Plot:
    x, y = result.scores[similarity], result.scores[bridgeness]
    sample = result.curves["random", "random"].removal[:_MOST_POINTS]
    centres, means = binned_means(x, y)
    rho = result.correlations[bridgeness, similarity]
    return Plot(
        f"{SCORES[bridgeness].title} against {SCORES[similarity].title.replace('Walk', 'walk')}",
        Axis(SCORES[similarity].title, logarithmic=similarity == "walk"),
        Axis(SCORES[bridgeness].title, logarithmic=True),
        (
            Points(
                "Interactions" if len(sample) == len(x) else "Sample of interactions",
                x[sample],
                y[sample],
                GREY,
                0.3,
            ),
            Line("Binned mean", centres, means, VERMILION, marked=True),
        ),
        note="No correlation: all values are equal"
        if np.isnan(rho)
        else f"Spearman ρ = {rho:+.2f}".replace("-", "−"),
    )
