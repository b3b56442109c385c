"""Damped walks over W = exp(-B), from `BLOCK_WIDTH` starting sets at once.

S = W + βW² + β²W³ is WY with Y = I + βW + β²W². `spread` gives a block of columns of Y, and `last_step`
turns it into one row of S.
"""

from typing import Any, NamedTuple

import numpy as np

from ppigui.core.arrays import Floats, Ints, offsets
from ppigui.core.kernels import kernel
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.bridgeness import BridgenessType, bridgeness
from ppigui.methods.kernels import vectors
from ppigui.methods.kernels.bit_rows import BitRows, bit_rows
from ppigui.methods.kernels.subroutines import subroutine


class Walks(NamedTuple):
    """W in CSR form, with the proteins renumbered as vertices by falling strength, the sum of their row."""

    proteins: Ints
    """The protein behind each vertex."""
    vertices: Ints
    """The vertex of each protein."""
    indptr: Ints
    indices: Ints
    weights: Floats
    strengths: Floats
    two_steps: Floats
    """How many walks of two steps start at each vertex, which is what spreading from it costs."""


class WalkBlock(NamedTuple):
    """Columns of Y. Only the vertices that were reached have a row. Row 0, all zero, stands for the rest."""

    y: Floats
    before: Floats
    row_of: Ints
    reached: Ints
    """The number of rows, and then the vertices that have one."""


@stage(keep=2)
def walks(network: Network, kind: BridgenessType, *, progress: Progress) -> Walks:
    weights = np.exp(-bridgeness(network, kind, progress=progress)).astype(np.float32)
    rows, degrees, (u, v) = bit_rows(network, progress=progress), network.degrees, network.edges.T
    progress.check()
    count = len(degrees)
    strengths = (np.bincount(u, weights, count) + np.bincount(v, weights, count)).astype(np.float32)
    two_steps = (np.bincount(u, degrees[v], count) + np.bincount(v, degrees[u], count)).astype(np.float64)
    proteins = np.argsort(-strengths, kind="stable").astype(np.uint32)
    steps = Walks(
        proteins,
        np.argsort(proteins).astype(np.uint32),
        offsets(degrees[proteins]).astype(np.uint32),
        np.empty(2 * len(weights), np.uint32),
        np.empty(2 * len(weights), np.float32),
        strengths[proteins],
        two_steps[proteins],
    )
    progress.check()
    _renumber(rows, weights, steps, steps.indptr.copy())
    return steps


def empty_block(steps: Walks) -> WalkBlock:
    rows = len(steps.indptr)
    block = WalkBlock(
        vectors.table(rows), vectors.table(rows), np.zeros(rows, np.uint32), np.zeros(rows + 1, np.uint32)
    )
    block.y[0] = 0
    return block


@kernel
def _renumber(rows: BitRows, weights: Floats, steps: Walks, cursors: Ints) -> None:
    """W is symmetric, so writing it column by column leaves every row ascending."""
    for v in range(len(steps.proteins)):
        for slot in range(rows.indptr[steps.proteins[v]], rows.indptr[steps.proteins[v] + 1]):
            u = steps.vertices[rows.proteins[rows.neighbours[slot]]]
            steps.indices[cursors[u]], steps.weights[cursors[u]] = v, weights[rows.edges[slot]]
            cursors[u] += 1


@subroutine
def spread(steps: Walks, beta: np.float32, starts: Ints, members: Ints, block: WalkBlock) -> int:
    """Make column c of the block x + βW(x + βWx), x being 1 on `members[starts[c]:starts[c + 1]]`.

    Returns how many rows are in use.
    """
    indptr, indices, weights = steps.indptr, steps.indices, steps.weights
    y, before, row_of, reached = block
    for at in range(1, reached[0]):
        row_of[reached[at]] = 0
    used = 1
    for _ in range(3):
        sources = used
        for row in range(1, sources):
            vectors.store(before, row, vectors.load(y, row))
            vectors.store(y, row, vectors.zeros())
        for column in range(len(starts) - 1):
            for slot in range(starts[column], starts[column + 1]):
                u = members[slot]
                if row_of[u] == 0:
                    row_of[u], reached[used] = used, u
                    vectors.store(y, used, vectors.zeros())
                    used += 1
                y[row_of[u], column] = 1
        for at in range(1, sources):
            u = reached[at]
            damped = vectors.plus_scaled(vectors.zeros(), beta, vectors.load(before, row_of[u]))
            for slot in range(indptr[u], indptr[u + 1]):
                v = indices[slot]
                if row_of[v] == 0:
                    row_of[v], reached[used] = used, v
                    vectors.store(y, used, vectors.zeros())
                    used += 1
                vectors.store(
                    y, row_of[v], vectors.plus_scaled(vectors.load(y, row_of[v]), weights[slot], damped)
                )
        if used > len(row_of) // 8:  # So many are better walked in the order in which they lie in memory.
            at = 1
            for v in range(len(row_of)):
                reached[at] = v
                at += row_of[v] > 0
    reached[0] = used
    return used


@subroutine
def last_step(steps: Walks, block: WalkBlock, v: int) -> Any:
    """Row v of WY."""
    total = vectors.zeros()
    for slot in range(steps.indptr[v], steps.indptr[v + 1]):
        total = vectors.plus_scaled(
            total, steps.weights[slot], vectors.load(block.y, block.row_of[steps.indices[slot]])
        )
    return total
