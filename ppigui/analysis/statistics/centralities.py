"""Six measures of each protein's place in the network, scaled as networkx's defaults, and a summary."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ppigui.analysis.statistics.betweenness import traffic
from ppigui.analysis.statistics.clique_centrality import clique_centrality
from ppigui.core.arrays import Column, Floats
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.core.words import counted
from ppigui.methods.graph.components import component_labels
from ppigui.methods.graph.neighbourhoods import common_neighbours
from ppigui.methods.graph.peeling import peel


@dataclass(frozen=True, eq=False)
class NetworkStatistics:
    columns: Mapping[str, Floats]
    """A value for each protein, NaN for those that a cut-off left alone."""
    summary: Mapping[str, float]
    notes: tuple[str, ...]


@stage(keep=1)
def network_statistics(network: Network, *, progress: Progress) -> NetworkStatistics:
    degrees, present = network.degrees, network.present
    count = int(present.sum())
    progress.stage("Counting shortest paths")
    paths = traffic(network, progress)
    progress.stage("Counting cliques")
    common = np.repeat(common_neighbours(network, progress=progress), 2)
    closed = np.bincount(network.edges.ravel(), common, network.protein_count)
    columns = {
        "Degree": degrees,
        "Betweenness": _ratio(2 * paths.through, (count - 1) * (count - 2)),
        # Wasserman and Faust's form, in which a protein of a small component does not look central.
        "Closeness": _ratio(paths.reached**2, paths.total_distance * (count - 1)),
        "Clustering": _ratio(closed, degrees * (degrees - 1)),
        "Core number": peel(network.protein_count, network.edges)[0],
        "MCC": clique_centrality(network, progress),
    }
    sizes = np.bincount(component_labels(network.protein_count, network.edges)[present])
    summary = {
        "Proteins": count,
        "Interactions": network.edge_count,
        "Density": _ratio(2 * network.edge_count, count * (count - 1)),
        "Mean degree": _ratio(2 * network.edge_count, count),
        "Highest degree": degrees.max(initial=0),
        "Components": np.count_nonzero(sizes),
        "Largest component": sizes.max(initial=0),
        "Mean clustering": _ratio(columns["Clustering"].sum(), count),
        "Mean path length": _ratio(paths.total_distance.sum(), paths.reached.sum()),
        "Diameter": paths.farthest.max(initial=0),
    }
    blank = int(np.isnan(columns["MCC"]).sum())
    note = (
        f"MCC is left empty for {counted(blank, 'protein')} in dense groups with too many cliques to count."
    )
    return NetworkStatistics(
        {title: np.where(present, values, np.nan) for title, values in columns.items()},
        {title: np.asarray(value).item() for title, value in summary.items()},
        (note,) if blank else (),
    )


def _ratio(part: Column | float, whole: Column | float) -> Floats:
    return np.where(np.greater(whole, 0), part / np.maximum(whole, 1), 0.0)
