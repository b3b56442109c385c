"""Semantic similarity: Wang's (2007) between terms, and the best-match average between proteins."""

from typing import NamedTuple

import numpy as np

from ppigui.core.annotations import CIRCULAR_EVIDENCE, Annotations, direct_terms
from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.kernels import kernel
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.kernels.subroutines import subroutine

IS_A, PART_OF = 0.8, 0.6
MOST_REMEMBERED = 1 << 20


class Semantics(NamedTuple):
    """The proteins' terms, and the S-values that each of those terms gives to its ancestors."""

    protein_starts: Ints
    terms: Ints
    term_starts: Ints
    ancestors: Ints
    s_values: Floats
    totals: Floats
    """The sum of each term's S-values."""
    remembered: Ints
    """A hash table of protein pairs already compared, which serves every α and β. See `recalled`."""


def no_semantics(protein_count: int) -> Semantics:
    starts, nothing = np.zeros(protein_count + 1, np.int64), np.zeros(0, np.int32)
    return Semantics(
        starts, nothing, starts[:1], nothing, np.zeros(0), np.zeros(0), np.zeros((1, 2), np.int64)
    )


@stage(keep=3)
def semantics_of(annotations: Annotations, aspect: str, *, progress: Progress) -> Semantics:
    direct = direct_terms(annotations, aspect, CIRCULAR_EVIDENCE, progress=progress)
    parents = annotations.ontology.parents
    used = np.bincount(direct.indices, minlength=len(parents)) > 0
    factors = np.where(annotations.ontology.part_of, PART_OF, IS_A)
    starts, totals = np.zeros(len(parents) + 1, np.int64), np.zeros(len(parents))
    room = 64 * int(used.sum())
    while True:
        progress.check()
        ancestors, s_values = np.empty(room, np.int32), np.empty(room)
        _s_values(parents.indptr, parents.indices, factors, used, starts, ancestors, s_values, totals)
        if starts[-1] <= room:
            break
        room = starts[-1]
    remembered = np.zeros((min(64 << len(direct).bit_length(), MOST_REMEMBERED), 2), np.int64)
    return Semantics(direct.indptr, direct.indices, starts, ancestors, s_values, totals, remembered)


@kernel
def _s_values(
    indptr: Ints,
    parents: Ints,
    factors: Floats,
    used: Bools,
    starts: Ints,
    ancestors: Ints,
    s_values: Floats,
    totals: Floats,
) -> None:
    """An ancestor's S-value is the largest product of factors on a path up to it.

    `starts` is filled even if the two lists after it have too little room.
    """
    count = len(used)
    value = np.zeros(count)
    reached = np.empty(count, np.int32)
    stale = np.zeros(count, np.bool_)
    for term in range(count):
        size = 0
        if used[term]:
            reached[0], value[term], stale[term], size = term, 1, True, 1
        again = size > 0
        while again:
            again = False
            at = 0
            while at < size:
                child = reached[at]
                at += 1
                if not stale[child]:
                    continue
                stale[child] = False
                for slot in range(indptr[child], indptr[child + 1]):
                    parent, offered = parents[slot], value[child] * factors[slot]
                    if offered > value[parent]:
                        if value[parent] == 0:
                            reached[size] = parent
                            size += 1
                        else:
                            again = True
                        value[parent], stale[parent] = offered, True
        total = 0.0
        for at in range(size):
            if starts[term] + at < len(ancestors):
                ancestors[starts[term] + at], s_values[starts[term] + at] = reached[at], value[reached[at]]
            total += value[reached[at]]
            value[reached[at]] = 0
        starts[term + 1], totals[term] = starts[term] + size, total


@subroutine
def recalled(semantics: Semantics, u: int, v: int, scratch: Floats) -> tuple[float, bool]:
    """`similarity`, and whether it had to be computed.

    Runs in several threads share the table without a lock. An entry holds the value, and the value XOR the
    pair, so one that is half written belongs to no pair. A collision overwrites.
    """
    table, pair = semantics.remembered, u << 32 | v
    place = (pair * 0x2545F4914F6CDD1D >> 40) & (len(table) - 1)
    bits = table[place, 0]
    if table[place, 1] ^ bits == pair:
        return np.int64(bits).view(np.float64), False
    value = np.float64(similarity(semantics, u, v, scratch))
    table[place, 0], table[place, 1] = value.view(np.int64), value.view(np.int64) ^ pair
    return value, True


@subroutine
def similarity(semantics: Semantics, u: int, v: int, scratch: Floats) -> float:
    """The best-match average of two annotated proteins.

    `scratch` has two rows of zeros, with a place for each term of the ontology, and is left so.
    """
    protein_starts, terms, term_starts, ancestors, s_values, totals, _ = semantics
    first, columns = protein_starts[v], protein_starts[v + 1] - protein_starts[v]
    best_matches = 0.0
    for row in range(protein_starts[u], protein_starts[u + 1]):
        a = terms[row]
        for slot in range(term_starts[a], term_starts[a + 1]):
            scratch[0, ancestors[slot]] = s_values[slot]
        best = 0.0
        for column in range(columns):
            b = terms[first + column]
            shared = 0.0
            for slot in range(np.uint64(term_starts[b]), np.uint64(term_starts[b + 1])):
                of_a = scratch[0, np.uint32(ancestors[slot])]
                shared += (of_a + s_values[slot]) * (of_a > 0)
            wang = shared / (totals[a] + totals[b])
            best, scratch[1, column] = max(best, wang), max(scratch[1, column], wang)
        best_matches += best
        for slot in range(term_starts[a], term_starts[a + 1]):
            scratch[0, ancestors[slot]] = 0
    for column in range(columns):
        best_matches += scratch[1, column]
        scratch[1, column] = 0
    return best_matches / (protein_starts[u + 1] - protein_starts[u] + columns)
