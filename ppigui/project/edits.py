"""Edits of a network. Each gives a new revision, or a new network, whose origin says what was done."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ppigui.core.account import Account
from ppigui.core.arrays import Bools, Column, Floats, Ints, taken
from ppigui.core.errors import InputError
from ppigui.core.network import BaitRows, Network
from ppigui.core.progress import Progress
from ppigui.core.words import counted, listed
from ppigui.drawing.network_data import KNOWN_FROM
from ppigui.methods.graph.components import component_labels
from ppigui.project.curation import ADDED_BY_HAND
from ppigui.project.dataset import Dataset, Knowledge, new_id
from ppigui.project.origin import Origin


def derived(parent: Dataset, network: Network, origin: Origin, progress: Progress) -> Dataset:
    """A new dataset with the parent's organism, GO, known complexes, style and, by name, its columns."""
    network = replace(network, cutoff=None)
    knowledge = _knowledge_of(parent)
    return Dataset(
        loaded=network,
        network=network,
        account=Account(network.name, f"a network made from {parent.name}", network.edge_count),
        origin=origin,
        knowledge=knowledge,
        context=knowledge.context(network, progress),
        known=parent.known,
        columns=_columns_for(network, parent),
        curation=parent.curation,
        style=parent.style,
        learned=parent.learned,
        channels=parent.channels,
        was_cut=parent.was_cut,
    ).rematched()


def part_of(dataset: Dataset, proteins: Ints, progress: Progress) -> Dataset:
    """The ascending `proteins`, and the interactions among them."""
    count = counted(len(proteins), "protein")
    network = dataset.network.subnetwork(proteins, f"{count} of {dataset.name}")
    return derived(dataset, network, dataset.lineage.then(f"keeping only a selection of {count}"), progress)


def without_proteins(dataset: Dataset, proteins: Ints, progress: Progress) -> Dataset:
    names = listed([dataset.labels[protein] for protein in proteins.tolist()])
    return _keeping(
        dataset, ~np.isin(np.arange(len(dataset.labels)), proteins), f"deleting {names}", progress
    )


def hub_degrees(dataset: Dataset) -> Ints:
    """A pull-down's baits have many partners by design, so its hubs are the sticky preys."""
    degrees, rows = dataset.network.degrees.copy(), dataset.loaded.bait_rows
    if rows and dataset.loaded.is_pulldown:
        degrees[rows.baits] = 0
    return degrees


def without_hubs(dataset: Dataset, most_partners: int, progress: Progress) -> Dataset:
    hubs = hub_degrees(dataset) > most_partners
    dropped = counted(int(hubs.sum()), "prey" if dataset.loaded.is_pulldown else "protein")
    step = f"dropping {dropped} with over {counted(most_partners, 'partner')}"
    return _keeping(dataset, ~hubs, step + _at_cutoff(dataset), progress)


def largest_component(dataset: Dataset, progress: Progress) -> Dataset:
    labels = component_labels(dataset.network.protein_count, dataset.network.edges)
    step = f"keeping only the largest component{_at_cutoff(dataset)}"
    return _keeping(dataset, labels == np.bincount(labels).argmax(), step, progress)


def without_interactions(dataset: Dataset, among: Ints, progress: Progress) -> Dataset:
    """All that join two of the ascending proteins `among`."""
    loaded, edges = dataset.loaded, dataset.loaded.edges_among(among)
    if not len(edges):
        raise InputError("No interaction joins the selected proteins.")
    network = loaded.with_edges(np.delete(np.arange(loaded.edge_count), edges))
    if rows := loaded.bait_rows:
        network = replace(
            network, bait_rows=_rows(rows, ~(np.isin(rows.baits, among) & np.isin(rows.preys, among)))
        )
    pairs = [f"{dataset.labels[u]}–{dataset.labels[v]}" for u, v in loaded.edges[edges].tolist()]
    return _revised(dataset, network, f"deleting {listed(pairs, 'interactions')}", progress)


def with_interactions(dataset: Dataset, lines: Sequence[Sequence[str]], progress: Progress) -> Dataset:
    """Each line is a protein, and any partners of it. A name that the network lacks becomes a new protein.

    What is added is as strong as the strongest edge, so that no cut-off hides it.
    """
    loaded = dataset.loaded
    written = list(dict.fromkeys(name for line in lines for name in line))
    places = dict(zip(written, dataset.index.find(written).tolist(), strict=True))
    new = [name for name in written if places[name] < 0]
    places |= {name: loaded.protein_count + count for count, name in enumerate(new)}
    ends = {tuple(sorted((places[line[0]], places[name]))) for line in lines for name in line[1:]}
    u, v = np.array(sorted(ends), np.int64).reshape(-1, 2).T
    u, v = (each[(u != v) & (loaded.find_edges(u, v) < 0)] for each in (u, v))
    if not (new or len(u)):
        raise InputError("The network has all of these already.")
    rows = np.append(np.arange(loaded.edge_count), np.full(len(u), -1))
    proteins = np.append(np.arange(loaded.protein_count), np.full(len(new), -1))
    columns = {title: taken(values, rows) for title, values in loaded.edge_columns.items()}
    columns[KNOWN_FROM] = np.where(rows < 0, ADDED_BY_HAND, columns.get(KNOWN_FROM, "")).astype(object)
    weights = (
        None
        if loaded.weights is None
        else np.append(loaded.weights, [loaded.weights.max(initial=0)] * len(u))
    )
    if loaded.lower_is_better:
        columns[loaded.weight_title][rows < 0] = np.nanmin(columns[loaded.weight_title])
    grown = Network.from_codes(
        (*loaded.proteins, *new),
        np.append(loaded.edges[:, 0], u),
        np.append(loaded.edges[:, 1], v),
        weights,
        symbols=loaded.symbols and (*loaded.symbols, *[""] * len(new)),
        protein_columns={title: taken(values, proteins) for title, values in loaded.protein_columns.items()},
        edge_columns=columns
        | ({} if loaded.directions is None else {"": np.append(loaded.directions, 0)[rows]}),
        bait_rows=loaded.bait_rows,
    )
    columns = dict(grown.edge_columns)
    directions = columns.pop("").astype(np.uint8) if loaded.directions is not None else None
    rebuilt = ("proteins", "edges", "weights", "symbols", "protein_columns", "positions", "bait_rows")
    network = replace(
        loaded, edge_columns=columns, directions=directions, **{n: getattr(grown, n) for n in rebuilt}
    )
    labels = (*dataset.labels, *new)
    pairs = [
        f"{labels[first]}–{labels[second]}" for first, second in zip(u.tolist(), v.tolist(), strict=True)
    ]
    added = [listed(each, what) for each, what in ((new, "proteins"), (pairs, "interactions")) if each]
    return _revised(dataset, network, f"adding by hand {', and '.join(added)}", progress)


def _at_cutoff(dataset: Dataset) -> str:
    return "" if dataset.network.cutoff is None else f" at a cut-off of {dataset.network.cutoff:g}"


def _keeping(dataset: Dataset, kept: Bools, step: str, progress: Progress) -> Dataset:
    if kept.all() or not kept.any():
        raise InputError(f"That would delete {'no' if kept.any() else 'every'} protein.")
    network = dataset.loaded.subnetwork(np.flatnonzero(kept), dataset.loaded.name)
    if rows := dataset.loaded.bait_rows:
        rows, places = _rows(rows, kept[rows.baits] & kept[rows.preys]), kept.cumsum() - 1
        network = replace(
            network, bait_rows=replace(rows, baits=places[rows.baits], preys=places[rows.preys])
        )
    return _revised(dataset, network, step, progress)


def _rows(rows: BaitRows, chosen: Bools) -> BaitRows:
    columns = {title: values[chosen] for title, values in rows.columns.items()}
    return BaitRows(rows.baits[chosen], rows.preys[chosen], columns, rows.kept[chosen])


def _revised(dataset: Dataset, network: Network, step: str, progress: Progress) -> Dataset:
    """The same dataset, at the same cut-off, with another network."""
    knowledge = _knowledge_of(dataset)
    return replace(
        dataset,
        loaded=network,
        network=network if dataset.network is dataset.loaded else network.above(dataset.network.cutoff),
        origin=dataset.origin.then(step),
        context=knowledge.context(network, progress),
        columns=_columns_for(network, dataset),
        positions=_positions_for(network, dataset),
        revision=new_id(),
    ).rematched()


def _knowledge_of(dataset: Dataset) -> Knowledge:
    """With the organism fixed, since fewer proteins might be taken for another's."""
    return replace(dataset.knowledge, organism=dataset.context.organism or dataset.knowledge.organism)


def _earlier_places(network: Network, earlier: Dataset) -> Ints:
    return np.array([earlier.loaded.index.get(name, -1) for name in network.proteins], np.int64)


def _columns_for(network: Network, earlier: Dataset) -> dict[str, Column]:
    places = _earlier_places(network, earlier)
    return {title: taken(values, places) for title, values in earlier.columns.items()}


def _positions_for(network: Network, earlier: Dataset) -> Floats | None:
    """Proteins stay where they were. A new one goes beside its partners or, without any, by the corner."""
    if earlier.positions is None:
        return None
    places = _earlier_places(network, earlier)
    positions = earlier.positions[places]
    step = (np.ptp(earlier.positions) or 1) / np.sqrt(len(places)) / 2
    for count, protein in enumerate(np.flatnonzero(places < 0).tolist()):
        partners = network.neighbours[protein]
        partners = partners[places[partners] >= 0]
        middle = positions[partners].mean(axis=0) if len(partners) else earlier.positions.max(axis=0)
        turn = 2.4 * count  # The golden angle, so that no two land on one spot.
        positions[protein] = middle + step * np.sqrt(count + 1) * np.array([np.cos(turn), np.sin(turn)])
    return positions
