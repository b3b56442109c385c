"""The features by which a candidate is judged."""

from dataclasses import dataclass

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import kernel
from ppigui.core.network import Network
from ppigui.methods.ensemble.candidates import Candidates, Partners
from ppigui.methods.ensemble.edges import EdgeEvidence
from ppigui.methods.ensemble.model import Features
from ppigui.methods.ensemble.terms import BROADEST
from ppigui.methods.graph.neighbourhoods import place_in

AVERAGED = (
    "excess neighbours",
    "link cosine",
    "weight rank",
    "weight cosine",
    "process similarity",
    "function similarity",
    "rarest shared process",
)
"""The edge features whose means over its edges describe a candidate too."""

Table = tuple[Ints, Ints, Ints]
Sets = tuple[Ints, Ints]


@dataclass(frozen=True, eq=False)
class Description:
    features: Features
    strengths: Floats
    """Each member's summed affinity to the other members, as a share of the best-held member's."""


class Surroundings:
    """The network in the forms that the kernels read, prepared once for all batches."""

    def __init__(self, evidence: EdgeEvidence, affinity: Floats, partners: Partners) -> None:
        network, terms = evidence.network, evidence.terms
        rows = network.neighbours
        self.exposure = np.log1p(network.degrees)
        exposed = self.exposure[network.edges[:, 0]] * self.exposure[network.edges[:, 1]]
        columns = [affinity, np.log(affinity), exposed, *(evidence.features[name] for name in AVERAGED)]
        self.edge_values = np.array(columns, np.float32).T.copy()
        self.affinities = Network(network.proteins, network.edges, affinity)
        self.graph = (rows.indptr, rows.indices, network.slot_edges)
        self.near = (partners.starts, partners.proteins, affinity[partners.edges])
        self.go = (
            terms.rows.indptr,
            terms.rows.indices,
            terms.sizes,
            np.log(2 * BROADEST / terms.sizes.clip(1)) ** 2,
        )
        self.degrees = network.degrees.astype(np.float64)
        self.links = rows.reduced(np.add, affinity.take(network.slot_edges))
        self.annotated = (terms.rows.sizes > 0).astype(np.float64)


def describe(candidates: Candidates, around: Surroundings) -> Description:
    """A member's loyalty is the share of its summed affinity that stays within the candidate.

    Pairs that were not seen to interact count too. A missing link tells against a candidate the more, the
    more partners its two proteins are known to have; shared outside partners and GO terms tell for it.
    """
    sets = candidates.members
    sizes, table = sets.sizes, (sets.indptr, sets.indices)
    totals, inside = np.zeros((len(sets), around.edge_values.shape[1])), np.zeros((3, len(sets.indices)))
    outside, term_fit = np.zeros((len(sets), 3)), np.zeros((len(sets), 5))
    _sum_inside(around.graph, around.edge_values, table, totals, inside)
    _pull_of_outsiders(around.near, table, outside)
    _fit_terms(around.go, table, term_fit)

    def mean(of_members: Floats) -> Floats:
        return np.add.reduceat(of_members, sets.indptr[:-1]) / sizes

    def least(of_members: Floats) -> Floats:
        return np.minimum.reduceat(of_members, sets.indptr[:-1])

    def most(of_members: Floats) -> Floats:
        return np.maximum.reduceat(of_members, sets.indptr[:-1])

    links, best_links, inner_degrees = inside
    all_links, degrees = around.links[sets.indices], around.degrees[sets.indices]
    log_degrees, loyalty = np.log(degrees), links / all_links
    mean_links, mean_degree = mean(links), mean(inner_degrees)
    edge_means = totals.T / (mean_degree * sizes / 2)
    cohesion = mean_links / mean(all_links)
    exposure = around.exposure[sets.indices]
    exposed_pairs = ((mean(exposure) * sizes) ** 2 - mean(exposure**2) * sizes) / 2
    features = {
        "size": np.log(sizes),
        "two members": sizes == 2,
        "three members": sizes == 3,
        "times found": np.log(candidates.found / sizes),
        "times the peak": np.log((candidates.peaks + 0.5) / sizes),
        "density": np.log(mean_degree / (sizes - 1)),
        "least inner degree": least(inner_degrees) / (sizes - 1),
        "greatest inner degree": most(inner_degrees) / (sizes - 1),
        "edges kept inside": np.log(mean_degree / mean(degrees)),
        "mean degree": mean(log_degrees),
        "least degree": least(log_degrees),
        "greatest degree": most(log_degrees),
        "mean affinity": edge_means[0],
        "mean log affinity": edge_means[1],
        "affinity density": np.log(mean_links / (sizes - 1)),
        "affinity kept inside": cohesion,
        "log affinity kept inside": np.log(cohesion),
        "mean loyalty": mean(loyalty),
        "least loyalty": least(loyalty),
        "greatest loyalty": most(loyalty),
        "weakest member": np.log(least(links) / mean_links),
        "least best link": least(best_links),
        "mean best link": mean(best_links),
        "best link": most(best_links),
        "best outsider": np.log(0.05 + outside[:, 0] / mean_links),
        "pull of outsiders": np.log(0.01 + outside[:, 1] / (mean_links**2 * sizes)),
        "annotated": mean(around.annotated[sets.indices]),
        "best term's fit": np.sqrt(term_fit[:, 0]),
        "best term's cover": term_fit[:, 1],
        "fit of a term on all": np.sqrt(term_fit[:, 2]),
        "terms shared by all pairs": np.sqrt(term_fit[:, 3]),
        "information shared": np.log1p(term_fit[:, 4]),
        "pairs seen apart": 1 - totals[:, 2] / exposed_pairs,
        "outsiders in common": np.log(0.01 + outside[:, 2].clip(0) / (sizes * (sizes - 1))),
        "mean of all links": mean(np.log(all_links)),
        "least of all links": least(np.log(all_links)),
        "greatest of all links": most(np.log(all_links)),
        "mean log loyalty": mean(np.log(loyalty)),
        **dict(zip(AVERAGED, edge_means[3:], strict=True)),
    }
    return Description(features, links / most(links)[sets.owners])


@kernel
def _sum_inside(graph: Table, values: Floats, sets: Sets, totals: Floats, inside: Floats) -> None:
    """Sum `values` over each set's edges. `inside` gets members' summed and best affinity, and degree."""
    indptr, neighbours, slot_edges = graph
    starts, members = sets
    place = np.full(len(indptr), -1, np.int64)
    for row in range(len(starts) - 1):
        end = starts[row + 1]
        for own in range(starts[row], end):
            place[members[own]] = own
        for own in range(starts[row], end - 1):
            u = members[own]
            theirs = neighbours[indptr[u] : indptr[u + 1]]
            hub = len(theirs) > 16 * (end - own)  # Then look the later members up, rather than scan.
            for step in range(end - own - 1 if hub else len(theirs)):
                slot = place_in(theirs, members[own + 1 + step]) if hub else step
                if slot >= 0 and place[np.uint32(theirs[slot])] > own:
                    edge = slot_edges[indptr[u] + slot]
                    for column in range(values.shape[1]):
                        totals[row, column] += values[edge, column]
                    for member in (own, place[theirs[slot]]):
                        inside[0, member] += values[edge, 0]
                        inside[1, member] = max(inside[1, member], values[edge, 0])
                        inside[2, member] += 1
        for own in range(starts[row], end):
            place[members[own]] = -1


@kernel
def _pull_of_outsiders(near: tuple[Ints, Ints, Floats], sets: Sets, outside: Floats) -> None:
    """Of the outside proteins' summed affinities to each set: the largest, and the sum of squares.

    The third column is the part of that sum that comes from outsiders linked to two members at once.
    """
    indptr, partners, values = near
    starts, members = sets
    links = np.zeros(len(indptr))
    for row in range(len(starts) - 1):
        group = members[starts[row] : starts[row + 1]]
        for u in group:
            for slot in range(np.uint64(indptr[u]), np.uint64(indptr[u + 1])):
                links[np.uint32(partners[slot])] += values[slot]
        for u in group:
            links[u] = 0
        best = squares = alone = 0.0
        for u in group:
            for slot in range(np.uint64(indptr[u]), np.uint64(indptr[u + 1])):
                alone += values[slot] ** 2 * (links[np.uint32(partners[slot])] > 0)
        for u in group:
            for slot in range(np.uint64(indptr[u]), np.uint64(indptr[u + 1])):
                v = np.uint32(partners[slot])
                best = max(best, links[v])
                squares += links[v] ** 2
                links[v] = 0
        outside[row, 0], outside[row, 1], outside[row, 2] = best, squares, squares - alone


@kernel
def _fit_terms(go: tuple[Ints, Ints, Ints, Floats], sets: Sets, fit: Floats) -> None:
    """The best overlap of each set with a term's proteins, that term's cover, and the best with full cover.

    Overlap is NA with one member discounted, because any protein overlaps its own terms.
    The last two columns are the information that pairs of members share: relative, and for each pair.
    """
    indptr, terms, sizes, information = go
    starts, members = sets
    counts, seen = np.zeros(len(sizes), np.int32), np.empty(len(sizes) + 1, np.uint32)
    for row in range(len(starts) - 1):
        size, held = starts[row + 1] - starts[row], 0
        for u in members[starts[row] : starts[row + 1]]:
            for slot in range(np.uint64(indptr[u]), np.uint64(indptr[u + 1])):
                term = np.uint32(terms[slot])
                seen[held] = term
                held += counts[term] == 0
                counts[term] += 1
        shared = total = 0.0
        for term in seen[:held]:
            count = counts[term]
            total += count * information[term]
            shared += count * (count - 1) * information[term]
            counts[term] = 0
            if count > 1:
                overlap = count * (count - 1) / ((size - 1) * sizes[term])
                if overlap > fit[row, 0]:
                    fit[row, 0], fit[row, 1] = overlap, count / size
                if count == size:
                    fit[row, 2] = max(fit[row, 2], overlap)
        fit[row, 3], fit[row, 4] = shared / ((size - 1) * total + 1e-9), shared / (size * (size - 1))
