"""Kernels do not check bounds, so the places that a file would give them are checked as it is read."""

from typing import Any

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.arrays import Ints, Rows
from ppigui.core.network import Network


def require(fits: object) -> None:
    if not fits:
        raise ValueError("its parts do not fit together")


def require_within(places: Ints, count: int) -> None:
    require(places.dtype.kind in "iu" and ((places >= 0) & (places < count)).all())


def checked_rows(indptr: Ints, indices: Ints) -> Rows:
    require(indptr[0] == 0 and indptr[-1] == len(indices) and (np.diff(indptr) >= 0).all())
    return Rows(indptr, indices)


def checked_network(**values: Any) -> Network:
    network = Network(**values)
    require(network.edges.shape[1] == 2)
    require(network.weights is None or network.weights.shape == (network.edge_count,))
    require_within(network.edges, network.protein_count)
    if rows := network.bait_rows:
        require_within(np.append(rows.baits, rows.preys), network.protein_count)
    return network


def checked_annotations(**values: Any) -> Annotations:
    annotations = Annotations(**values)
    require_within(annotations.proteins, annotations.protein_count)
    for terms in (annotations.terms, annotations.ontology.parents.indices):
        require_within(terms, len(annotations.ontology.ids))
    return annotations
