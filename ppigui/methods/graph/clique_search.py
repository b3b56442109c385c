"""Branch and bound for a largest clique, on the bitsets of one protein's neighbourhood."""

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.methods.kernels.bits import lowest_bit, popcount
from ppigui.methods.kernels.subroutines import signed, subroutine

MOST_BRANCHES = 1000
"""The branches that may be open at once."""


@subroutine
def largest_clique(
    adjacent: Ints, v: int, known: Ints, stack: Ints, clique: Ints, allowed: int
) -> tuple[int, bool]:
    """Raise `known[v]` to the size of the largest clique that holds v, and its members' likewise.

    The last row of `adjacent` holds every vertex: given as v, it asks for the largest clique of all.
    A row of `stack` is an open branch: its candidates, and lastly how much of `clique` it has taken.
    The last two rows are scratch. Returns the effort in word operations, and whether the search ran to its
    end before that passed `allowed`.
    """
    words = adjacent.shape[1]
    uncoloured, free = stack[-1], stack[-2]
    clique[0] = v
    for w in range(words):
        stack[0, w] = free[w] = adjacent[v, w]
    stack[0, words] = size = signed(v < len(adjacent) - 1)
    effort = 0

    # A greedy start.
    if known[v] == 0:
        for w in range(words):
            while free[w]:
                x = np.uint32(w << 6 | lowest_bit(free[w]))
                clique[size] = x
                size += 1
                for k in range(w, words):
                    free[k] &= adjacent[x, k]
        _record(clique, size, v, known)

    top = 0
    while top < MOST_BRANCHES:
        size, best, node = stack[top, words], known[v], stack[top]
        left = 0
        for w in range(words):
            left += popcount(node[w])

        changed = True
        while changed and size + left > best:
            changed = False
            if effort + left * (words + 4) > allowed:
                return effort, False
            effort += left * (words + 4)
            for w in range(words):
                waiting = node[w]
                while waiting and size + left > best:
                    x = np.uint32(w << 6 | lowest_bit(waiting))
                    waiting &= waiting - 1
                    links = 0
                    for k in range(words):
                        links += popcount(node[k] & adjacent[x, k])
                    if size + 1 + links <= best:  # Too few links for a larger clique.
                        node[w] ^= 1 << (x & 63)
                        left -= 1
                        changed = True
                    elif links >= left - 2:  # It misses one link at most, so some largest clique holds it.
                        for k in range(words):
                            node[k] &= adjacent[x, k]
                        waiting &= node[w]
                        clique[size] = x
                        size, left = size + 1, links
                        changed = True

        # A clique takes at most one protein of each colour. Branch on the first that needs one too many.
        branch = -1
        if left == 0 and size > best:
            _record(clique, size, v, known)
        elif size + left > best:
            effort += left * (words + 4)
            for w in range(words):
                uncoloured[w] = node[w]
            for _ in range(best - size):
                for w in range(words):
                    free[w] = uncoloured[w]
                for w in range(words):
                    while free[w]:
                        bit = lowest_bit(free[w])
                        uncoloured[w] ^= 1 << bit
                        free[w] ^= 1 << bit
                        for k in range(w, words):
                            free[k] &= ~adjacent[w << 6 | bit, k]
            for w in range(words):
                if branch < 0 and uncoloured[w]:
                    branch = w << 6 | lowest_bit(uncoloured[w])

        if branch >= 0:
            node[branch >> 6] ^= 1 << (branch & 63)
            for w in range(words):
                stack[top + 1, w] = node[w] & adjacent[branch, w]
            clique[size] = branch
            node[words], stack[top + 1, words] = size, size + 1
            top += 1
        elif top == 0:
            return effort, True
        else:
            top -= 1
    return effort, False


@subroutine
def _record(clique: Ints, size: int, v: int, known: Ints) -> None:
    known[v] = size
    for i in range(size):
        known[clique[i]] = max(known[clique[i]], size)
