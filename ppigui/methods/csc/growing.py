"""The books that are kept on a growing complex, so that no measure is computed from the start.

They are all arrays, and so outlast a kernel that pauses for a look at the cancel flag.
"""

from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.methods.csc.semantic import Semantics, recalled
from ppigui.methods.kernels.subroutines import signed, subroutine

SIZE, EDGES, SQUARES, CANDIDATES, EFFORT_LEFT = range(5)
"""The places in `Growing.counts`. SQUARES is Σ deg_C(u)² over the members."""


class Rules(NamedTuple):
    indptr: Ints
    indices: Ints
    semantics: Semantics
    alpha: float
    beta: float
    """A negative one waives the similarity test."""
    capped: bool
    """Whether a degree counts as at most twice the complex's size, so that a large clique can start.

    Not for a protein that is taken, or each pair left over would grow the same clique again.
    """


class Growing(NamedTuple):
    counts: Ints
    members: Ints
    candidates: Ints
    """The proteins whose connectivity has at some time reached α."""
    inside: Bools
    """For each protein, as are the next seven."""
    taken: Bools
    """Whether it is in an earlier complex."""
    barren: Bools
    """Whether its seed took in nobody under capped degrees. Retrying every pair of these is cubic."""
    listed: Bools
    """Whether it is among the candidates."""
    links: Ints
    """Its links into the complex."""
    joined_at: Floats
    """Its connectivity when it joined."""
    compared: Ints
    """With how many members, earliest first, it has been compared."""
    similarity: Floats
    """To the last of those."""
    scratch: Floats


def empty_complex(rules: Rules) -> Growing:
    count = len(rules.indptr) - 1
    return Growing(
        counts=np.zeros(5, np.int64),
        members=np.empty(count, np.uint32),
        candidates=np.empty(count, np.uint32),
        inside=np.zeros(count, bool),
        taken=np.zeros(count, bool),
        barren=np.zeros(count, bool),
        listed=np.zeros(count, bool),
        links=np.zeros(count, np.int64),
        joined_at=np.zeros(count),
        compared=np.zeros(count, np.int64),
        similarity=np.full(count, np.nan),
        scratch=np.zeros((2, len(rules.semantics.totals))),
    )


@subroutine
def connectivity(rules: Rules, growing: Growing, v: int) -> float:
    degree, size = rules.indptr[v + 1] - rules.indptr[v], max(growing.counts[SIZE], 2)
    return growing.links[v] / (min(degree, 2 * size) if rules.capped and not growing.taken[v] else degree)


@subroutine
def squares_gained(rules: Rules, growing: Growing, v: int) -> int:
    """By how much Σ deg_C(u)² rises if v joins: its own degree is new, and each partner's is one more."""
    gained = growing.links[v] * growing.links[v]
    for slot in range(rules.indptr[v], rules.indptr[v + 1] if gained else 0):
        u = np.uint32(rules.indices[slot])
        gained += (2 * growing.links[u] + 1) * growing.inside[u]
    growing.counts[EFFORT_LEFT] -= rules.indptr[v + 1] - rules.indptr[v]
    return gained


@subroutine
def is_similar(rules: Rules, growing: Growing, v: int) -> tuple[bool, bool]:
    """Whether v has similarity ≥ β to some member, and whether the effort sufficed to tell."""
    first = growing.compared[v]
    while rules.beta >= 0 and not growing.similarity[v] >= rules.beta:
        if growing.compared[v] == growing.counts[SIZE]:
            return False, True
        if growing.counts[EFFORT_LEFT] <= 0 and growing.compared[v] > first:
            return False, False
        u = signed(growing.members[growing.compared[v]])
        growing.compared[v] += 1
        term_pairs = _term_count(rules, u) * _term_count(rules, v)
        if term_pairs:
            growing.similarity[v], computed = recalled(rules.semantics, v, u, growing.scratch)
            growing.counts[EFFORT_LEFT] -= 4 + 8 * term_pairs * computed
    return True, True


@subroutine
def add(rules: Rules, growing: Growing, v: int) -> None:
    counts = growing.counts
    growing.members[counts[SIZE]], growing.joined_at[v] = v, connectivity(rules, growing, v)
    counts[SQUARES] += squares_gained(rules, growing, v)
    counts[EDGES] += growing.links[v]
    counts[SIZE] += 1
    growing.inside[v] = True
    for slot in range(rules.indptr[v], rules.indptr[v + 1]):
        u = signed(rules.indices[slot])
        growing.links[u] += 1
        if growing.listed[u] or connectivity(rules, growing, u) < rules.alpha:
            continue
        if rules.beta < 0 or _term_count(rules, u) > 0:
            growing.candidates[counts[CANDIDATES]], growing.listed[u] = u, True
            counts[CANDIDATES] += 1


@subroutine
def clear(rules: Rules, growing: Growing) -> None:
    for v in growing.members[: growing.counts[SIZE]]:
        growing.inside[v] = False
        for slot in range(rules.indptr[v], rules.indptr[v + 1]):
            growing.links[np.uint32(rules.indices[slot])] = 0
    for v in growing.candidates[: growing.counts[CANDIDATES]]:
        growing.listed[v], growing.compared[v], growing.similarity[v] = False, 0, np.nan
    for place in (SIZE, EDGES, SQUARES, CANDIDATES):
        growing.counts[place] = 0


@subroutine
def _term_count(rules: Rules, v: int) -> int:
    return rules.semantics.protein_starts[v + 1] - rules.semantics.protein_starts[v]
