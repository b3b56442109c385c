"""A dataset's statistics and shortest paths as tables, for the window, the command and the API."""

from collections.abc import Sequence

import numpy as np

from ppigui.analysis.statistics.centralities import NetworkStatistics
from ppigui.analysis.statistics.paths import Route
from ppigui.core.arrays import Column
from ppigui.project.dataset import Dataset


def statistics_table(dataset: Dataset, statistics: NetworkStatistics) -> dict[str, Column]:
    """The best connected protein first."""
    network, columns = dataset.network, statistics.columns
    rows = np.lexsort((-columns["Betweenness"], -columns["Degree"]))[: network.present.sum()]
    names = {"Protein": np.array(network.proteins, object)}
    if dataset.labels != network.proteins:
        names["Symbol"] = np.array(dataset.labels, object)
    table = {title: column[rows] for title, column in (names | dict(columns)).items()}
    return table | {title: table[title].astype(np.int64) for title in ("Degree", "Core number")}


def paths_table(routes: Sequence[Route], names: Sequence[str]) -> dict[str, Column]:
    return {
        "From": np.array([names[route.first] for route in routes], object),
        "To": np.array([names[route.second] for route in routes], object),
        "Steps": np.array([len(route.example) - 1 if route.example else np.nan for route in routes], float),
        "Paths": np.array([route.count for route in routes], float),
        "Example": np.array([" – ".join(names[p] for p in route.example) for route in routes], object),
    }
