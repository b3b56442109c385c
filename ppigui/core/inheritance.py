"""Sets of terms with all their ancestors. It stands apart so that reading GO need not load numba."""

import numpy as np

from ppigui.core.arrays import Ints, Rows, offsets
from ppigui.core.kernels import kernel


def with_ancestors(sets: Rows, parents: Rows) -> Rows:
    sizes, _ = _climbed(sets, parents, np.empty(0, np.int32))
    reached = np.empty(sizes.sum(), np.int32)
    _climbed(sets, parents, reached)
    keys = np.sort(np.repeat(np.arange(len(sets)) << 32, sizes) | reached)
    return Rows(offsets(sizes), keys.astype(np.int32))


def holder_counts(sets: Rows, parents: Rows) -> Ints:
    """For each term, how many of the sets hold it or a descendant."""
    return _climbed(sets, parents, np.empty(0, np.int32))[1]


def _climbed(sets: Rows, parents: Rows, reached: Ints) -> tuple[Ints, Ints]:
    sizes, holders = np.zeros(len(sets), np.int64), np.zeros(len(parents), np.int64)
    _climb((sets.indptr, sets.indices), (parents.indptr, parents.indices), sizes, holders, reached)
    return sizes, holders


@kernel
def _climb(
    sets: tuple[Ints, Ints], graph: tuple[Ints, Ints], sizes: Ints, holders: Ints, reached: Ints
) -> None:
    """Count what each set reaches and what reaches each term, and list it too if `reached` has room."""
    (starts, terms), (first_parents, parents) = sets, graph
    seen_by, queue, written = np.full(len(first_parents), -1), np.empty(len(first_parents), np.int32), 0
    for row in range(len(sizes)):
        count = done = 0
        for term in terms[starts[row] : starts[row + 1]]:
            seen_by[term], queue[count] = row, term
            count += 1
        while done < count:
            for slot in range(first_parents[queue[done]], first_parents[queue[done] + 1]):
                if seen_by[parents[slot]] != row:
                    seen_by[parents[slot]], queue[count] = row, parents[slot]
                    count += 1
            if len(reached):
                reached[written + done] = queue[done]
            holders[queue[done]] += 1
            done += 1
        sizes[row] = count
        written += count
