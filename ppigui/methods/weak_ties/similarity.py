"""A scan for the pairs whose walk similarity S reaches a cut.

S is nearly dense and is never stored. It is made in blocks of columns, one triangle only and strongest
proteins first, and whatever is bounded below the cut is passed over. The blocks are always the same, so a
pair's S depends on neither the cut nor the threads, to the last bit.
"""

import threading
from collections.abc import Callable, Sequence

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.bridgeness import BridgenessType
from ppigui.methods.graph.walks import WalkBlock, Walks, empty_block, last_step, spread, walks
from ppigui.methods.kernels import vectors
from ppigui.methods.kernels.bits import lowest_bit
from ppigui.methods.kernels.subroutines import signed
from ppigui.methods.kernels.vectors import BLOCK_WIDTH

BATCH = 200_000
"""The kernel hands back its pairs once it has this many."""
SLACK = 1.001
"""Keeps a bound above the value that it bounds, whatever the rounding."""


@stage(keep=4)
def largest_similarity(network: Network, kind: BridgenessType, beta: float, *, progress: Progress) -> float:
    """The largest S between two proteins. The paper gives τ as a share of it."""
    steps = walks(network, kind, progress=progress)
    largest = float(steps.weights.max(initial=0))

    def raise_cut(keys: Ints, values: Floats) -> float:
        nonlocal largest
        largest = float(values.max(initial=largest))
        return largest

    scan(steps, beta, largest, raise_cut, progress)
    return largest


def count_virtual_pairs(
    network: Network, kind: BridgenessType, beta: float, taus: Sequence[float] | Floats, *, progress: Progress
) -> Ints:
    """How many pairs have S ≥ τ, for each positive τ (the paper's Figure 7). No pair is kept."""
    levels = np.asarray(taus, np.float32)
    counts = np.zeros(len(levels), np.int64)
    lowest = float(levels.min(initial=np.inf))

    def count(keys: Ints, values: Floats) -> float:
        counts[:] += len(values) - np.searchsorted(np.sort(values), levels)
        return lowest

    steps = walks(network, kind, progress=progress)
    progress.stage("Counting virtual edges")
    scan(steps, beta, lowest, count, progress)
    return counts


def scan(
    steps: Walks, beta: float, cut: float, take: Callable[[Ints, Floats], float], progress: Progress
) -> None:
    """Hand `take` the pairs with S ≥ cut, in batches of keys (uN + v, u < v) and values, one at a time.

    It returns the cut from then on. Pairs that were already being scanned may lie below that.
    """
    if not len(steps.indices):
        return
    firsts = np.arange(0, len(steps.proteins), BLOCK_WIDTH)
    ceilings = np.maximum.reduceat(_column_ceilings(steps, beta), firsts) * SLACK
    first_steps = np.minimum(np.add.reduceat(steps.two_steps, firsts), len(steps.indices))
    costs = first_steps + np.minimum(len(steps.indices) - steps.indptr[firsts], 8 * first_steps) / 2
    firsts, costs = firsts[ceilings >= cut], costs[ceilings >= cut]
    lock, own = threading.Lock(), threading.local()

    def scan_part(part: tuple[int, int]) -> None:
        nonlocal cut
        if not vars(own):
            room = BATCH + BLOCK_WIDTH * len(steps.proteins)
            own.space = empty_block(steps), np.empty(room, np.int64), np.empty(room, np.float32)
        (done, stop), (_, keys, values) = part, own.space
        while done < stop:
            progress.check()
            blocks, found = _scan(steps, np.float32(beta), np.float32(cut), firsts[done:stop], *own.space)
            done += blocks
            with lock:
                cut = take(keys[:found], values[:found])

    in_threads(scan_part, slices(costs, np.clip(costs.sum() / 8, 2e5, 5e6)), progress)


def _column_ceilings(steps: Walks, beta: float) -> Floats:
    """For each u, a bound on S(u,v) over the later v, whose strength s(v) is at most s(u).

    With w(u) the heaviest weight at u and w the heaviest of all,
    W²(u,v) ≤ w(u) s(v) and W³(u,v) ≤ w s(u) s(v).
    """
    sizes = np.diff(steps.indptr)
    linked = int(np.count_nonzero(sizes))
    starts, strengths = steps.indptr[:linked], steps.strengths[:linked]
    heaviest = np.maximum.reduceat(steps.weights, starts)
    has_later = steps.indices[steps.indptr[1 : linked + 1] - 1] > np.arange(linked)
    ceilings = heaviest * (has_later + beta * strengths) + beta**2 * heaviest.max() * strengths**2
    return np.pad(ceilings, (0, len(sizes) - linked))


@kernel
def _scan(
    steps: Walks,
    beta: np.float32,
    cut: np.float32,
    firsts: Ints,
    block: WalkBlock,
    keys: Ints,
    values: Floats,
) -> tuple[int, int]:
    """Scan the blocks that begin at `firsts`. Returns how many were done and how many pairs found."""
    proteins, indptr, indices, strengths = steps.proteins, steps.indptr, steps.indices, steps.strengths
    y, reached = block.y, block.reached
    asked, is_asked = np.empty(len(indptr), np.uint32), np.zeros(len(indptr), np.bool_)
    starts, columns = np.empty(BLOCK_WIDTH + 1, np.int64), np.empty(BLOCK_WIDTH, np.uint32)
    done = found = 0
    while done < len(firsts) and found < BATCH:
        first = firsts[done]
        width = min(BLOCK_WIDTH, len(proteins) - first)
        starts[0] = 0
        for c in range(width):
            starts[c + 1], columns[c] = c + 1, first + c
        used = spread(steps, beta, starts[: width + 1], columns, block)

        # S(v,u) ≤ s(v) max Y(x,u) over v's neighbours x, so only a high row of Y can bring v to the cut.
        # Once asking those rows for their neighbours costs more than it saves, every later v is asked.
        count, worth = 0, signed(len(indices) - indptr[first]) // 2
        for x in reached[1:used]:
            row = block.row_of[x]
            if not vectors.at_least(vectors.load(y, row), cut / (strengths[first] * SLACK)):
                continue
            for slot in range(indptr[x], indptr[x + 1]):
                v = indices[slot]
                worth -= 1
                if v > first and not is_asked[v]:
                    if not vectors.at_least(vectors.load(y, row), cut / (strengths[v] * SLACK)):
                        break
                    is_asked[v], asked[count] = True, v
                    count += 1
            if worth < 0:
                break

        for at in range(len(proteins) - first if worth < 0 else count):
            v = first + at if worth < 0 else signed(asked[at])
            is_asked[v] = False
            similarities = last_step(steps, block, v)
            passed = vectors.at_least(similarities, cut)
            if v - first < BLOCK_WIDTH:  # One triangle only.
                passed &= (1 << (v - first)) - 1
            if passed:
                vectors.store(block.before, 0, similarities)
            while passed:
                c = lowest_bit(passed)
                passed &= passed - 1
                a, b = signed(proteins[first + c]), signed(proteins[v])
                keys[found], values[found] = min(a, b) * len(proteins) + max(a, b), block.before[0, c]
                found += 1
        done += 1
    return done, found
