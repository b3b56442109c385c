"""Closeness: how similar a neighbour of a core is to it, and how similar it must be to be attached."""

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows, offsets
from ppigui.core.complexes import Measure
from ppigui.core.kernels import in_threads, kernel, slices
from ppigui.core.progress import Progress
from ppigui.methods.graph.walks import WalkBlock, Walks, empty_block, last_step, spread
from ppigui.methods.kernels import vectors
from ppigui.methods.kernels.bits import lowest_bit
from ppigui.methods.kernels.subroutines import signed
from ppigui.methods.kernels.vectors import BLOCK_WIDTH


def closeness_to_cores(steps: Walks, beta: float, cores: Rows, asked: Rows, progress: Progress) -> Measure:
    """cl(v,U) = Σ S(v,u) / (|U| + 1) for each core U. Its row of `asked` holds it and some neighbours v.

    The threshold is Σ cl(v,U) / (|CS| + |U|) over all the core's neighbours CS.
    """
    # A block costs what its cores reach together, so those that reach little go together.
    reach = np.bincount(cores.owners, steps.two_steps[steps.vertices[cores.indices]], len(cores))
    order = np.argsort(-reach, kind="stable")
    order = order[asked.sizes[order] > cores.sizes[order]]
    costs = np.minimum(np.bincount(np.arange(len(order)) // BLOCK_WIDTH, reach[order]), len(steps.indices))
    ordered, slots = cores.take(order), asked.slots(order)
    members, vertices = steps.vertices[ordered.indices], steps.vertices[asked.indices[slots]]
    progress.check()
    starts, sums, mean_sums = offsets(asked.sizes[order]), np.zeros(len(slots)), np.zeros(len(order))

    def measure(part: tuple[int, int]) -> None:
        block, start, stop = empty_block(steps), part[0] * BLOCK_WIDTH, min(part[1] * BLOCK_WIDTH, len(order))
        _sum_similarities(
            steps,
            np.float32(beta),
            block,
            ordered.indptr,
            members,
            starts,
            vertices,
            start,
            stop,
            sums,
            mean_sums,
        )

    in_threads(measure, slices(costs, np.clip(costs.sum() / 3.9, 1e6, 2e6)), progress)
    progress.check()
    values, thresholds = np.full((2, len(asked.indices)), np.nan)
    values[slots] = sums / np.repeat(ordered.sizes + 1, np.diff(starts))
    thresholds[slots] = np.repeat(mean_sums / (ordered.sizes + 1), np.diff(starts))
    return Measure("Closeness", values, thresholds)


@kernel
def _sum_similarities(
    steps: Walks,
    beta: np.float32,
    block: WalkBlock,
    core_starts: Ints,
    members: Ints,
    asked_starts: Ints,
    asked: Ints,
    start: int,
    stop: int,
    sums: Floats,
    mean_sums: Floats,
) -> None:
    """Σ S(v,u) over a core is row v of WY, where Y spreads from the whole core."""
    indptr, indices = steps.indptr, steps.indices
    _, rows_of_s, row_of, reached = block
    # For each row, a bit for each core of the block that holds its vertex, and for each that is beside it.
    held = np.empty(len(indptr), np.int64)
    beside = np.empty(len(indptr), np.int64)
    counts = np.empty(BLOCK_WIDTH, np.int64)
    for first in range(start, stop, BLOCK_WIDTH):
        width = min(BLOCK_WIDTH, stop - first)
        used = spread(steps, beta, core_starts[first : first + width + 1], members, block)
        for row in range(used):
            held[row] = beside[row] = 0
        for c in range(width):
            counts[c] = core_starts[first + c + 1] - core_starts[first + c]
            for slot in range(core_starts[first + c], core_starts[first + c + 1]):
                held[row_of[members[slot]]] |= 1 << c
        for v in reached[1:used]:
            row = row_of[v]
            if held[row]:
                for slot in range(indptr[v], indptr[v + 1]):
                    beside[row_of[indices[slot]]] |= held[row]
        for v in reached[1:used]:
            row = row_of[v]
            if held[row] or beside[row]:
                vectors.store(rows_of_s, row, last_step(steps, block, signed(v)))
            cores = signed(beside[row] & ~held[row])
            while cores:
                c = lowest_bit(cores)
                cores &= cores - 1
                mean_sums[first + c] += rows_of_s[row, c]
                counts[c] += 1
        for c in range(width):
            mean_sums[first + c] /= counts[c]
            for slot in range(asked_starts[first + c], asked_starts[first + c + 1]):
                sums[slot] = rows_of_s[row_of[asked[slot]], c]
