"""Split: a sparse core graph falls into dense sets once its best-linked vertices are held aside."""

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.core.kernels import kernel
from ppigui.methods.kernels.bit_rows import BitRows, count_links
from ppigui.methods.kernels.bits import lowest_bit
from ppigui.methods.kernels.subroutines import signed

START, STOP, PARENT, LEAF = range(4)


@kernel
def split(rows: BitRows, graph: Ints, density: float, mask: Ints, links: Ints) -> Ints:
    """Split(X) as a tree, in depth-first order. `graph` comes in protein order and is rearranged.

    A node owns `graph[START:STOP]`: all of X if it is a leaf, and otherwise K, the vertices of at least mean
    degree. Each set of the result is a leaf's vertices with those of its ancestors.
    """
    nodes, waiting = np.empty((len(graph), 4), np.int64), np.empty((len(graph), 3), np.int64)
    rest, queue = np.empty(len(graph), np.uint32), np.empty(len(graph), np.uint32)
    cursors = np.empty(len(graph), np.int64)
    waiting[0, START], waiting[0, STOP], waiting[0, PARENT] = 0, len(graph), -1
    made, top = 0, 1
    while top:
        top -= 1
        start, stop = waiting[top, START], waiting[top, STOP]
        nodes[made, START], nodes[made, PARENT] = start, waiting[top, PARENT]
        size, held, others = stop - start, stop, 0
        ends = count_links(rows, graph[start:stop], mask, links) if size > 1 else 0
        if size > 1 and ends / (size * (size - 1)) < density:
            held = start
            for v in graph[start:stop]:
                if links[v] * size >= ends:
                    graph[held] = v
                    held += 1
                else:
                    rest[others] = v
                    others += 1
                    mask[v >> 6] |= 1 << (v & 63)
        nodes[made, STOP], nodes[made, LEAF] = held, others == 0

        # The components of X - K. `mask` holds the vertices not yet reached, and `links` takes the labels.
        components = head = tail = 0
        for first in rest[:others]:
            if not mask[first >> 6] >> (first & 63) & 1:
                continue
            mask[first >> 6] ^= 1 << (first & 63)
            cursors[components], queue[tail] = held + tail, first
            tail += 1
            while head < tail:
                v = queue[head]
                head += 1
                links[v] = components
                for k in range(rows.starts[v], rows.stops[v]):
                    found = rows.words[k] & mask[rows.places[k]]
                    mask[rows.places[k]] ^= found
                    while found:
                        queue[tail] = signed(rows.places[k]) << 6 | lowest_bit(found)
                        tail += 1
                        found &= found - 1
            components += 1
        for component in range(components - 1, -1, -1):
            waiting[top, START], waiting[top, STOP], waiting[top, PARENT] = cursors[component], stop, made
            stop = cursors[component]
            top += 1
        for v in rest[:others]:
            graph[cursors[links[v]]] = v
            cursors[links[v]] += 1
        made += 1
    return nodes[:made]
