"""Growth: a seed pair takes in one protein at a time, by connectivity, similarity and contribution."""

import heapq
from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.kernels import kernel
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.csc.semantic import Semantics, recalled
from ppigui.methods.kernels.subroutines import signed

EFFORT = 3_000_000
"""Steps between two looks at the cancel flag."""
BATCH = 50_000


class Grown(NamedTuple):
    """One entry for each member of each complex, in the order in which they joined."""

    seeds: Ints
    """The seed pair of the member's complex."""
    proteins: Ints
    connectivity: Floats
    similarity: Floats


class _State(NamedTuple):
    """What outlasts a call of the kernel."""

    taken: Bools
    """In some complex already."""
    compared: Ints
    """With how many members of the growing complex each protein has been compared."""
    last_similarity: Floats
    scratch: Floats


def grow(
    network: Network, pairs: Ints, semantics: Semantics, alpha: float, beta: float, progress: Progress
) -> Grown:
    """Grow each seed in turn. A negative β waives the similarity test."""
    rows, count = network.neighbours, network.protein_count
    state = _State(
        np.zeros(count, bool),
        np.zeros(count, np.int64),
        np.full(count, np.nan),
        np.zeros((2, len(semantics.totals))),
    )
    room = BATCH + count + 1
    out = Grown(np.empty(room, np.int64), np.empty(room, np.int32), np.empty(room), np.empty(room))
    batches, seed, size = [[column[:0] for column in out]], 0, 0
    while seed < len(pairs):
        progress.update(seed, len(pairs))
        seed, done, size = _grow(
            rows.indptr, rows.indices, pairs, semantics, alpha, beta, state, seed, size, EFFORT, out
        )
        batches.append([column[:done].copy() for column in out])
        for column in out:
            column[:size] = column[done : done + size]
    return Grown(*map(np.concatenate, zip(*batches, strict=True)))


@kernel
def _grow(
    indptr: Ints,
    indices: Ints,
    pairs: Ints,
    semantics: Semantics,
    alpha: float,
    beta: float,
    state: _State,
    first_seed: int,
    resumed: int,
    most_effort: int,
    out: Grown,
) -> tuple[int, int, int]:
    """Go on from a seed whose first `resumed` members are in `out`, until the effort is spent.

    Returns the seed reached, the entries of finished complexes, and the members that follow them.
    """
    taken, compared, last_similarity, scratch = state
    members, term_starts = out.proteins, semantics.protein_starts
    links = np.zeros(len(taken), np.int64)
    inside = np.zeros(len(taken), np.bool_)
    # Entries are (-connectivity, -links, protein). One whose links have since changed is passed over.
    listed, refused = [(0.0, 0, 0)], [(0.0, 0, 0)]
    done = effort = 0
    for seed in range(first_seed, len(pairs)):
        if taken[pairs[seed, 0]] or taken[pairs[seed, 1]]:
            continue
        if effort > most_effort or done > BATCH:
            return seed, done, 0
        listed.clear()
        refused.clear()
        for i in range(2):
            members[done + i] = pairs[seed, i]
        given, resumed = max(resumed, 2), 0
        size = listed_members = edges = squares = 0  # The contribution is squares / edges.
        while size < given or len(listed):
            v = signed(members[done + size])
            if size >= given:
                entry = heapq.heappop(listed)
                v = entry[2]
                if inside[v] or links[v] != -entry[1]:
                    continue
            reach = 0
            for slot in range(indptr[v], indptr[v + 1] if links[v] else 0):
                reach += links[indices[slot]] * inside[indices[slot]]
            gain = 2 * reach + links[v] + links[v] * links[v]

            if size >= given:
                effort += 10 + indptr[v + 1] - indptr[v]
                joins = not edges or gain * edges > squares * links[v]
                terms = term_starts[v + 1] - term_starts[v]
                similar = beta < 0 or last_similarity[v] >= beta
                while joins and not similar and compared[v] < size:
                    u = signed(members[done + compared[v]])
                    compared[v] += 1
                    if term_starts[u + 1] > term_starts[u]:
                        last_similarity[v], computed = recalled(semantics, v, u, scratch)
                        effort += 4 + computed * 8 * terms * (term_starts[u + 1] - term_starts[u])
                        similar = last_similarity[v] >= beta
                    if effort > most_effort:
                        return seed, done, size
                if not (joins and similar):
                    refused.append(entry)
                    continue
                members[done + size] = v
                out.connectivity[done + size], out.similarity[done + size] = -entry[0], last_similarity[v]
                if effort > most_effort:
                    return seed, done, size + 1

            size, edges, squares, inside[v] = size + 1, edges + links[v], squares + gain, True
            for slot in range(indptr[v], indptr[v + 1]):
                links[np.uint32(indices[slot])] += 1
            # A complex without an edge takes only a partner of both seeds. Most seeds end there, so the
            # others are not listed until it has one.
            if edges and not listed_members:
                listed.clear()
                refused.clear()
            for at in range(listed_members if edges else 1, size):
                for slot in range(indptr[members[done + at]], indptr[members[done + at] + 1]):
                    x = signed(indices[slot])
                    if (edges or links[x] == 2) and (beta < 0 or term_starts[x + 1] > term_starts[x]):
                        connectivity = links[x] / (indptr[x + 1] - indptr[x])
                        if connectivity >= alpha and not inside[x]:
                            refused.append((-connectivity, -links[x], x))
            listed_members = size if edges else 0
            while len(refused):
                heapq.heappush(listed, refused.pop())

        for at in range(done, done + size):
            v = members[at]
            out.seeds[at], inside[v] = seed, False
            taken[v] |= size > 2
            effort += indptr[v + 1] - indptr[v]
            for slot in range(indptr[v], indptr[v + 1]):
                x = np.uint32(indices[slot])
                links[x], compared[x], last_similarity[x] = 0, 0, np.nan
        if size > 2:
            done += size
    return len(pairs), done, 0
