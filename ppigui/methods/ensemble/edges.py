"""What the network, its weights and GO say of each interaction, and of the network as a whole."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.ensemble.model import Features
from ppigui.methods.ensemble.products import products
from ppigui.methods.ensemble.terms import BROADEST, Terms
from ppigui.methods.graph.components import component_labels
from ppigui.methods.graph.edge_walks import three_step_walks
from ppigui.methods.graph.neighbourhoods import common_neighbours, jaccard

KIND_OF_DATA = ("spread of weights", "share with GO", "typical degree", "typical clustering", "extent")
_LEAST_TRUST = 0.25
_FULL_AGREEMENT = 0.2
_WHOLE_INTERACTOME = 1000
"""A smaller network is an excerpt, in which few partners are no sign of an obscure protein."""
_TINY, _SMALL, _DENSE = 50, 300, 0.25


@dataclass(frozen=True, eq=False)
class EdgeEvidence:
    network: Network
    terms: Terms
    features: Features
    traits: dict[str, float]
    """The organism and the kind of data, which every scorer sees beside its own features."""
    trust: float
    """How far the weights count, from `_LEAST_TRUST` to 1."""
    structure: float
    """Triangles or shared GO terms, whichever stand out more, as a multiple of what chance would give."""


def with_traits(features: Features, traits: dict[str, float]) -> Features:
    count = len(next(iter(features.values())))
    return {**features, **{name: np.broadcast_to(value, count) for name, value in traits.items()}}


def edge_evidence(network: Network, terms: Terms, vertebrate: bool, progress: Progress) -> EdgeEvidence:
    """The network must have an edge."""
    progress.stage("Weighing interactions")
    fewer, more = _ends(network, network.degrees)
    common = common_neighbours(network, progress=progress)
    by_chance = _common_by_chance(network, fewer, more)
    # Walks that go back and forth along the edge say nothing of it.
    paths = three_step_walks(network, progress=progress) - (fewer + more).astype(np.int64) + 1
    ranks, trust = _trusted_ranks(network, progress)
    features = {
        "lower degree": np.log(fewer),
        "higher degree": np.log(more),
        "common neighbours": np.log1p(common),
        "excess neighbours": np.log((common + 0.3) / (by_chance + 0.3)),
        "HConfidence": common / fewer,
        "Jaccard": jaccard(network, progress=progress),
        "walks": np.log1p(paths),
        "excess walks": np.log((paths + 0.5) / (fewer * more)),
        "weight rank": ranks - 0.5,
        # A link between proteins with few partners says more than a link to a hub.
        **_among_neighbours(network, 1 / np.sqrt(fewer * more), "link", progress),
        # The odds of a rank rise so steeply that a long tail of light edges is as good as cut off.
        **_among_neighbours(network, (ranks + 0.02) / (1.1 - ranks), "weight", progress),
        **_go_features(network, terms, progress),
    }
    linked = network.degrees > 0
    kind = (
        ranks.std(),
        (terms.rows.sizes[linked] > 0).mean(),
        np.log(network.degrees[linked]).mean(),
        np.sqrt((common / fewer).mean()),
        np.log(min(_typical_component(network), _WHOLE_INTERACTOME)),
    )
    traits = {"vertebrate": float(vertebrate), **dict(zip(KIND_OF_DATA, map(float, kind), strict=True))}
    structure = np.inf
    if not _may_be_one_complex(network):
        damping = 1 / ((fewer + 2) * (more + 2))
        structure = max(
            _excess_of_triangles(common, by_chance, damping), _excess_of_terms(network, terms, progress)
        )
    features = {name: x.astype(np.float32, copy=False) for name, x in features.items()}
    return EdgeEvidence(network, terms, features, traits, trust, structure)


def _typical_component(network: Network) -> float:
    """The size of the component that a typical interaction lies in."""
    labels = component_labels(network.protein_count, network.edges)
    return float(np.bincount(labels)[labels[network.edges[:, 0]]].mean())


def _may_be_one_complex(network: Network) -> bool:
    """A shuffle of such a network is much the same network, so chance is no yardstick for it."""
    count = int(network.present.sum())
    return count < _TINY or (count < _SMALL and 2 * network.edge_count > _DENSE * count**2)


def _excess_of_triangles(common: Ints, by_chance: Floats, damping: Floats) -> float:
    """Triangles as a multiple of the most that chance would give, which for a sparse network is a few."""
    expected = by_chance * damping
    deviation = np.sqrt(3 * (expected * damping).sum())
    return float((common * damping).sum() / (expected.sum() + 3 * deviation + 0.1))


def _ends(network: Network, values: Floats | Ints) -> tuple[Floats, Floats]:
    """The lower and the higher of the values at each edge's two proteins."""
    first, second = (values.astype(np.float32).take(end) for end in network.edges.T)
    return np.minimum(first, second), np.maximum(first, second)


def _common_by_chance(network: Network, fewer: Floats, more: Floats) -> Floats:
    """The common neighbours that each edge would have in a random network with these degrees."""
    degrees = network.degrees
    closing = float((degrees * (degrees - 1)).sum() / (2 * network.edge_count) ** 2)
    return (fewer - 1) * np.minimum((more - 1) * closing, 1)


def _among_neighbours(network: Network, values: Floats, name: str, progress: Progress) -> dict[str, Floats]:
    """How each edge's value stands among the edges beside it, and how well triangles of such back it."""
    rows, values = network.neighbours, values.astype(np.float32)
    slot_values = values.take(network.slot_edges)
    best = rows.reduced(np.maximum, slot_values)
    lower_best, higher_best = _ends(network, best)
    lower_sum, higher_sum = _ends(network, rows.reduced(np.add, slot_values))
    # Each protein is its own neighbour, as closely as its best one.
    lengths = np.multiply(*_ends(network, np.sqrt(rows.reduced(np.add, slot_values**2) + best**2)))
    shared, strongest = products(network, rows, slot_values, progress)
    return {
        f"{name} / lower best": np.log(values / lower_best),
        f"{name} / higher best": np.log(values / higher_best),
        f"{name} / lower sum": np.log(values / lower_sum),
        f"{name} / higher sum": np.log(values / higher_sum),
        f"{name} cosine": np.log((shared + values * (lower_best + higher_best)) / lengths),
        f"{name} triangles": np.log(0.01 + shared / lengths),
        f"{name} best triangle": np.sqrt(strongest / (lower_best * higher_best)),
    }


def _trusted_ranks(network: Network, progress: Progress) -> tuple[Floats, float]:
    """Weights as ranks from 0 to 1, so that their scale cannot matter, and how far they are trusted.

    In a complex, heavy edges close triangles of heavy edges. Where many edges show no sign of that,
    the weights measure something else, and the ranks are drawn toward the middle.
    """
    if network.weights is None:
        return np.full(network.edge_count, 0.5), 1.0
    _, kinds, counts = np.unique(network.weights, return_inverse=True, return_counts=True)
    ranks = (np.cumsum(counts) - counts / 2)[kinds] / network.edge_count
    backing, _ = products(network, network.neighbours, ranks[network.slot_edges], progress)
    backing = backing / np.sqrt(np.multiply(*_ends(network, network.degrees)))
    spread = ranks.std() * backing.std()
    agreement = ((ranks - 0.5) * backing).mean() / spread if spread else 1.0
    doubt = 3 / np.sqrt(network.edge_count)
    trust = float(np.clip((agreement + doubt) / _FULL_AGREEMENT, _LEAST_TRUST, 1))
    return 0.5 + trust * (ranks - 0.5), trust


def _go_features(network: Network, terms: Terms, progress: Progress) -> dict[str, Floats]:
    rows, features = terms.rows, {}
    information = np.log(2 * BROADEST / terms.sizes.clip(1).astype(np.float32))
    for aspect, chosen in ("process", terms.is_process), ("function", ~terms.is_process):
        values = (information * chosen).take(rows.indices)
        lower, higher = _ends(network, rows.reduced(np.add, values**2))
        shared, rarest = products(network, rows, values, progress)
        features[f"both have a {aspect}"] = np.sign(lower)
        features[f"either has a {aspect}"] = np.sign(higher)
        features[f"{aspect} similarity"] = np.sqrt(shared / np.maximum(lower + higher - shared, 1e-6))
        features[f"{aspect} containment"] = shared / np.maximum(lower, 1e-6)
        features[f"rarest shared {aspect}"] = np.sqrt(rarest)
    return features


def _excess_of_terms(network: Network, terms: Terms, progress: Progress) -> float:
    """The terms that partners share, as a multiple of those in a random network with these degrees."""
    rows = terms.rows
    damping = 1 / np.sqrt((network.degrees + 2) * (rows.sizes + 5))[rows.owners]
    shared, _ = products(network, rows, damping, progress)
    ends = damping * network.degrees[rows.owners]
    by_chance = (np.bincount(rows.indices, ends) ** 2).sum() - (ends**2).sum()
    return float(shared.sum() / (by_chance / (4 * network.edge_count) + 0.5))
