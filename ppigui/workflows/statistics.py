"""A dataset's statistics and shortest paths as tables, for the window, the command and the API."""

from collections.abc import Sequence

import numpy as np

from ppigui.analysis.statistics.centralities import NetworkStatistics, network_statistics
from ppigui.analysis.statistics.paths import Route, shortest_paths
from ppigui.core.arrays import Column
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.project.dataset import Dataset
from ppigui.project.statistics import KeptStatistics


def measured(dataset: Dataset, progress: Progress) -> KeptStatistics:
    found = network_statistics(dataset.network, progress=progress)
    return KeptStatistics(
        revision=dataset.revision,
        cutoff=dataset.network.cutoff,
        columns={title: values for title, values in found.columns.items() if title != "Degree"},
        summary=found.summary,
        notes=found.notes,
    )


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


def paths_between(dataset: Dataset, names: Sequence[str], progress: Progress) -> dict[str, Column]:
    ends = dataset.index.find(names).tolist()
    if -1 in ends:
        raise InputError(f"{names[ends.index(-1)]} is not in the network.")
    return paths_table(shortest_paths(dataset.network, ends, progress), dataset.network.proteins)
