"""Of near-copies among the candidate cores, one is kept."""

from typing import NamedTuple

import numpy as np

from ppigui.core.arrays import Ints, Rows, offsets
from ppigui.core.kernels import kernel
from ppigui.core.progress import Progress
from ppigui.methods.graph.cores.candidates import CandidateCores
from ppigui.methods.kernels.bits import popcount
from ppigui.methods.kernels.subroutines import signed

EFFORT = 20_000_000
"""Steps between two looks at the cancel flag."""
SIZE_CLASSES = (6, 16, 48)
SHELVES = len(SIZE_CLASSES) + 1


class _Stored(NamedTuple):
    """The cores so far, with their words on shelves by place in the bitset and by class of size.

    NA is at most the smaller size over the larger, so a candidate meets only the classes near its own.
    """

    candidates: Ints
    sizes: Ints
    starts: Ints
    stops: Ints
    """A shelf is `starts[shelf]:stops[shelf]` in the next two."""
    cores: Ints
    words: Ints


def drop_redundant(found: CandidateCores, proteins: Ints, overlap: float, progress: Progress) -> Rows:
    """The cores that remain. `proteins` holds each vertex's protein."""
    spans = Rows(offsets(found.word_counts), found.places)
    bounds = np.floor(found.sizes * overlap), found.sizes, np.ceil(found.sizes / overlap)
    classes = np.searchsorted(SIZE_CLASSES, bounds, side="right")
    shelves = found.places * SHELVES + np.repeat(classes[1], found.word_counts)
    starts = offsets(np.bincount(shelves, minlength=(len(proteins) // 64 + 1) * SHELVES))
    chosen, sizes = np.empty((2, len(spans)), np.int64)
    cores, words = np.empty(len(shelves), np.uint32), np.empty(len(shelves), np.int64)
    stored = _Stored(chosen, sizes, starts, starts.copy(), cores, words)
    done = count = 0
    while done < len(spans):
        progress.update(done, len(spans))
        done, count = _offer(found, spans.indptr, shelves, classes, overlap, stored, done, count)
    slots = spans.slots(chosen[:count])
    bits = np.flatnonzero(np.unpackbits(found.words[slots].astype("<i8").view(np.uint8), bitorder="little"))
    members = proteins[found.places[slots][bits >> 6] * 64 + (bits & 63)]
    return Rows.from_pairs(np.repeat(np.arange(count), sizes[:count]), members, count)


@kernel
def _offer(
    found: CandidateCores,
    indptr: Ints,
    shelves: Ints,
    classes: Ints,
    overlap: float,
    stored: _Stored,
    new: int,
    count: int,
) -> tuple[int, int]:
    """Offer the candidates from `new` on to the `count` stored cores. Returns both, at a pause or the end."""
    sizes, ends, _, places, words = found
    chosen, core_sizes, starts, stops, cores, core_words = stored
    shared, met = np.zeros(len(sizes), np.int64), np.empty(len(sizes) + 1, np.uint32)
    effort = 0
    while new < len(sizes) and effort < EFFORT:
        meetings = 0
        for k in range(indptr[new], indptr[new + 1]):
            word, row = words[k], places[k] * SHELVES
            for shelf in range(row + classes[0, new], row + classes[2, new] + 1):
                effort += stops[shelf] - starts[shelf] + 1
                for slot in range(np.uint64(starts[shelf]), np.uint64(stops[shelf])):
                    core, both = cores[slot], popcount(word & core_words[slot])
                    met[np.uint64(meetings)] = core
                    meetings += (shared[core] == 0) & (both > 0)
                    shared[core] += both
        best, place = overlap, count
        for core in met[:meetings]:
            affinity = shared[core] * shared[core] / (sizes[new] * core_sizes[core])
            shared[core] = 0
            if affinity > best or (affinity == best and core < place):
                best, place = affinity, signed(core)

        # Density × size is ends / (size - 1).
        if place == count or ends[new] * (core_sizes[place] - 1) >= ends[chosen[place]] * (sizes[new] - 1):
            if place == count:
                count += 1
            else:
                for k in range(indptr[chosen[place]], indptr[chosen[place] + 1]):
                    slot = last = stops[shelves[k]] = stops[shelves[k]] - 1
                    while cores[slot] != place:
                        slot -= 1
                    cores[slot], core_words[slot] = cores[last], core_words[last]
            chosen[place], core_sizes[place] = new, sizes[new]
            for k in range(indptr[new], indptr[new + 1]):
                cores[stops[shelves[k]]], core_words[stops[shelves[k]]] = place, words[k]
                stops[shelves[k]] += 1
        new += 1
    return new, count
