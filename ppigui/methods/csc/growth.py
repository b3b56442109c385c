"""Growth: a seed pair takes in one protein at a time, by connectivity, similarity and contribution."""

from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import kernel
from ppigui.core.progress import Progress
from ppigui.methods.csc.growing import (
    CANDIDATES,
    EDGES,
    EFFORT_LEFT,
    SIZE,
    SQUARES,
    Growing,
    Rules,
    add,
    clear,
    connectivity,
    empty_complex,
    is_similar,
    squares_gained,
)
from ppigui.methods.kernels.subroutines import signed, subroutine

EFFORT = 3_000_000
"""Steps between two looks at the cancel flag."""
BATCH = 50_000
NOBODY, UNDECIDED = -1, -2


class Grown(NamedTuple):
    """One entry for each member of each complex, in the order in which they joined."""

    seeds: Ints
    """The seed pair of the member's complex."""
    proteins: Ints
    connectivity: Floats
    similarity: Floats


def grow(rules: Rules, pairs: Ints, progress: Progress) -> Grown:
    """Grow each seed pair in turn."""
    growing = empty_complex(rules)
    room = BATCH + len(growing.inside)
    out = Grown(np.empty(room, np.int64), np.empty(room, np.int32), np.empty(room), np.empty(room))
    batches, seed = [[column[:0] for column in out]], 0
    while seed < len(pairs):
        progress.update(seed, len(pairs))
        growing.counts[EFFORT_LEFT] = EFFORT
        seed, written = _grow(rules, pairs, seed, growing, out)
        batches.append([column[:written].copy() for column in out])
    return Grown(*map(np.concatenate, zip(*batches, strict=True)))


@kernel
def _grow(rules: Rules, pairs: Ints, seed: int, growing: Growing, out: Grown) -> tuple[int, int]:
    """Go on from `seed` until the effort is spent. Returns the seed reached and the entries written."""
    counts, written = growing.counts, 0
    while seed < len(pairs) and counts[EFFORT_LEFT] > 0 and written < BATCH:
        if not counts[SIZE]:
            u, v = pairs[seed, 0], pairs[seed, 1]
            if growing.taken[u] or growing.taken[v] or (growing.barren[u] and growing.barren[v]):
                seed += 1
                continue
            for end in range(2):
                add(rules, growing, signed(pairs[seed, end]))
        newcomer = _next_member(rules, growing)
        if newcomer >= 0:
            add(rules, growing, newcomer)
        elif newcomer == NOBODY:
            if counts[SIZE] > 2:
                written = _keep(growing, seed, out, written)
            elif rules.capped:
                growing.barren[pairs[seed, 0]] = growing.barren[pairs[seed, 1]] = True
            clear(rules, growing)
            seed += 1
    return seed, written


@subroutine
def _next_member(rules: Rules, growing: Growing) -> int:
    """Of the proteins with connectivity ≥ α, the best connected that passes the other two tests."""
    best, best_rank = NOBODY, (0.0, 0, 0)
    growing.counts[EFFORT_LEFT] -= growing.counts[CANDIDATES]
    for at in range(growing.counts[CANDIDATES]):
        v = signed(growing.candidates[at])
        rank = connectivity(rules, growing, v), growing.links[v], -v
        if growing.inside[v] or rank[0] < rules.alpha or rank <= best_rank:
            continue
        if _raises_contribution(rules, growing, v):
            similar, decided = is_similar(rules, growing, v)
            if not decided:
                return UNDECIDED
            if similar:
                best, best_rank = v, rank
    return best


@subroutine
def _raises_contribution(rules: Rules, growing: Growing, v: int) -> bool:
    """The contribution is Σ deg_C(u)² / edges(C). Seeds that do not interact take only a partner of both."""
    squares, edges, links = growing.counts[SQUARES], growing.counts[EDGES], growing.links[v]
    if links == growing.counts[SIZE]:  # A partner of all always raises it.
        return True
    return edges > 0 and (squares + squares_gained(rules, growing, v)) * edges > squares * (edges + links)


@subroutine
def _keep(growing: Growing, seed: int, out: Grown, written: int) -> int:
    for v in growing.members[: growing.counts[SIZE]]:
        growing.taken[v], out.seeds[written], out.proteins[written] = True, seed, v
        out.connectivity[written], out.similarity[written] = growing.joined_at[v], growing.similarity[v]
        written += 1
    return written
