"""Compiled loops, and the threads that run them.

A kernel cannot see a cancel flag, so long work is cut into slices of some tens of milliseconds.
numba's own `parallel=True` can abort when two threads use it, so the slices go to a pool instead.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar, cast

import numba
import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.kernel_cache import cache_for
from ppigui.core.progress import Progress

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Result = TypeVar("Result")


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and run without the GIL."""
    compiled: Any = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = cache_for(function)
    return cast(Function, compiled)


def thread_count() -> int:
    return int(os.environ.get("PPIGUI_THREADS", 0)) or min(os.cpu_count() or 1, 8)


def in_threads(work: Callable[[Item], Result], items: Sequence[Item], progress: Progress) -> list[Result]:
    """`work` on each item, with the results in the order of the items."""

    def checked(item: Item) -> Result:
        progress.check()
        return work(item)

    if len(items) == 1:
        return [checked(items[0])]
    results: list[Result] = []
    with ThreadPoolExecutor(thread_count()) as pool:
        for result in pool.map(checked, items):
            results.append(result)
            progress.update(len(results), len(items))
    return results


def slices(costs: Ints | Floats, budget: float) -> list[tuple[int, int]]:
    """Ranges (start, stop) that cover `costs`, each costing about `budget`, whatever the thread count."""
    if not len(costs):
        return []
    spent_before = np.cumsum(costs, dtype=np.float64) - costs
    starts = np.flatnonzero(np.diff(spent_before // budget, prepend=-1)).tolist()
    return list(zip(starts, [*starts[1:], len(costs)], strict=True))
