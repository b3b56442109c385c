"""Networks made from other networks."""

from dataclasses import replace

import numpy as np

from ppigui.core.account import Account
from ppigui.core.arrays import Column, Ints
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.project.dataset import Dataset
from ppigui.project.origin import Origin


def derived(parent: Dataset, network: Network, origin: Origin, progress: Progress) -> Dataset:
    """A new dataset with the parent's organism, GO, known complexes, style and, by name, its columns."""
    network = replace(network, cutoff=None)
    knowledge = replace(parent.knowledge, organism=parent.context.organism or parent.knowledge.organism)
    places = np.array([parent.loaded.index.get(name, -1) for name in network.proteins], np.int64)
    return Dataset(
        loaded=network,
        network=network,
        account=Account(network.name, f"a network made from {parent.name}", network.edge_count),
        origin=origin,
        knowledge=knowledge,
        context=knowledge.context(network, progress),
        known=parent.known,
        columns={title: _taken(values, places) for title, values in parent.columns.items()},
        style=parent.style,
        learned=parent.learned,
        was_cut=parent.was_cut,
    ).rematched()


def _taken(values: Column, places: Ints) -> Column:
    """Empty where a place is -1."""
    if (places >= 0).all():
        return values[places]
    return np.append(values, np.array([""], object) if values.dtype == object else np.nan)[places]


def part_of(dataset: Dataset, proteins: Ints, progress: Progress) -> Dataset:
    """The ascending `proteins`, and the interactions among them."""
    count = counted(len(proteins), "protein")
    network = dataset.network.subnetwork(proteins, f"{count} of {dataset.name}")
    return derived(dataset, network, dataset.lineage.then(f"keeping only a selection of {count}"), progress)
