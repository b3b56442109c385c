"""The union, intersection or difference of two networks, whatever kind of identifier each has."""

from dataclasses import replace
from typing import Literal

import numpy as np

from ppigui.core.arrays import Floats, Ints, taken
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import no_overlap
from ppigui.project.dataset import Dataset
from ppigui.project.edits import derived
from ppigui.project.origin import Origin

Operation = Literal["union", "intersection", "difference"]
OPERATIONS: dict[Operation, str] = {
    "union": "Union: interactions of either",
    "intersection": "Intersection: interactions of both",
    "difference": "Difference: those that the other lacks",
}
SOURCE, BOTH = "Source", "Both"
_SIGNS = {"union": "+", "intersection": "∩", "difference": "−"}


def combined(first: Dataset, second: Dataset, operation: Operation, progress: Progress) -> Dataset:
    """Each at its cut-off, and in the first one's identifiers where both have a protein."""
    organisms = {first.context.organism, second.context.organism} - {None}
    if len(organisms) > 1:
        raise InputError(
            f"{first.name} is {first.context.organism}, and {second.name} is {second.context.organism}."
        )
    progress.stage("Combining networks")
    one, other, places = first.network, second.network, _places_in(first, second, progress)
    if (places < 0).all() and operation != "union":
        raise no_overlap(f"proteins of {second.name}", other.proteins, one.proteins, other=first.name)
    new = np.flatnonzero(places < 0).tolist()
    places[new] = one.protein_count + np.arange(len(new))
    # Beside gene symbols, an accession that has a symbol goes by it.
    in_symbols = 2 * sum(map(str.__eq__, first.labels, one.proteins)) > one.protein_count
    names = (*one.proteins, *((second.labels if in_symbols else other.proteins)[each] for each in new))
    ends = np.sort(np.concatenate([one.edges, places[other.edges]]), axis=1)
    keys, pairs = np.unique(ends[:, 0].astype(np.int64) << 32 | ends[:, 1], return_inverse=True)
    rows = np.full((2, len(keys)), -1)
    """Each pair's edge in either network."""
    rows[0, pairs[: one.edge_count]] = np.arange(one.edge_count)
    # Isoforms can fall on one pair, and the heaviest is written last.
    order = np.arange(other.edge_count) if other.weights is None else np.argsort(other.weights)
    rows[1, pairs[one.edge_count :][order]] = order
    in_first, in_second = rows >= 0
    wanted = {"union": in_first | in_second, "intersection": in_first & in_second, "difference": ~in_second}[
        operation
    ]
    if not wanted.any():
        raise InputError(f"The {operation} of {first.name} and {second.name} has no interaction.")
    keys, rows = keys[wanted], rows[:, wanted]
    titles = (first.name, second.name + " (2)" * (first.name == second.name))
    columns = {SOURCE: np.array([*titles, BOTH], object)[(rows[0] >= 0) + 2 * (rows[1] >= 0) - 1]}
    for title, network, own in zip(titles, (one, other), rows, strict=True):
        given = {
            **network.edge_columns,
            **({} if network.scores is None else {network.weight_title or "Weight": network.scores}),
        }
        if (own >= 0).any():
            columns |= {f"{name} ({title})": taken(values, own) for name, values in given.items()}
    weights, weighing = _weights(one, other, rows, operation)
    network = Network.from_codes(
        names,
        keys >> 32,
        keys & 0xFFFFFFFF,
        weights,
        symbols=(one.symbols or other.symbols) and (*_symbols(one), *(_symbols(other)[each] for each in new)),
        edge_columns=columns,
        functional=one.functional or other.functional,
    )
    network = network.subnetwork(
        np.flatnonzero(network.degrees), f"{first.name} {_SIGNS[operation]} {second.name}"
    )
    origin = Origin(source=f"the {operation}", parents=(first.lineage, second.lineage), steps=weighing)
    return replace(derived(first, network, origin, progress), was_cut=True)


def _places_in(first: Dataset, second: Dataset, progress: Progress) -> Ints:
    by_name = first.index.find(second.network.proteins, progress)
    return np.where(by_name >= 0, by_name, first.index.find(second.labels, progress))


def _symbols(network: Network) -> tuple[str, ...]:
    return network.symbols or ("",) * network.protein_count


def _weights(
    one: Network, other: Network, rows: Ints, operation: Operation
) -> tuple[Floats | None, tuple[str, ...]]:
    """With the words for how they were made."""
    if one.weights is not None and (
        operation == "difference" or (operation == "intersection" and other.weights is None)
    ):
        return one.weights[rows[0]], ()
    if one.weights is None or other.weights is None:
        return None, ("without weights",) * (one.weights is not other.weights)
    shares = [
        taken(each / (each.max(initial=0) or 1), own)
        for each, own in zip((one.weights, other.weights), rows, strict=True)
    ]
    return np.fmax(*shares), (
        "each weighted by the higher of its weights, as shares of their networks' highest",
    )
