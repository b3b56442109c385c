"""From scored candidates to a ranked list in which each complex is credited only for what it adds."""

import numpy as np

from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.kernels import kernel
from ppigui.core.progress import Progress

LEAST_SCORE = 0.06
_LEVELS = 4096
"""Scores that agree to one part in this many are ties."""
_LEVELS_PER_SLICE = 16


def ranked(sets: Rows, quality: Floats, overlap: float, progress: Progress) -> tuple[Ints, Floats, Floats]:
    """The sets worth listing, best first, their scores, and how they overlap the better ones.

    A set's score is its quality times the share of its members that better sets have left free: a set
    with score s uses up the share s of each member. One that overlaps a better at NA > `overlap` is left out.

    The overlaps have four columns: the highest NA with a better set; the sum of NA² × score over them;
    and the greatest share, times its score, of this set that lies in one, and of one that lies in this.
    """
    # Each level of score has a chain of the sets that wait there.
    levels = (quality * _LEVELS).astype(np.int16)
    by_level = np.argsort(levels, kind="stable")
    waiting, behind = np.full(_LEVELS + 1, -1), np.full(len(sets), -1)
    same = np.diff(levels[by_level], prepend=-1) == 0
    waiting[levels[by_level[~same]]] = by_level[~same]
    behind[by_level[:-1][same[1:]]] = by_level[same]
    # Each protein has a chain of the taken sets that hold it, through their entries of `sets.indices`.
    free = np.ones(int(sets.indices.max(initial=0)) + 1)
    holders = (np.full(len(free), -1), np.empty(len(sets.indices), np.int64), sets.owners)
    tally = (np.zeros(len(sets), np.int64), np.full(len(sets), -1))
    scores, overlaps, lowest = np.zeros(len(sets)), np.zeros((len(sets), 4)), int(LEAST_SCORE * _LEVELS)
    for top in range(_LEVELS, lowest, -_LEVELS_PER_SLICE):
        progress.update(_LEVELS - top, _LEVELS)
        span = (top, max(top - _LEVELS_PER_SLICE, lowest))
        _take_best(
            (sets.indptr, sets.indices),
            quality,
            float(overlap),
            span,
            (waiting, behind),
            holders,
            tally,
            free,
            scores,
            overlaps,
        )
    order = np.flatnonzero(scores)
    order = order[np.argsort(-scores[order], kind="stable")]
    return order, scores[order], overlaps[order]


def best_cut(gains: Floats, richness: float, protein_count: int) -> float:
    """The gain down to which the expected matched F is highest. `gains` are falling.

    Each complex adds a match with the chance given, so the first n make S(n) matches. With R to find,
    F = 2 S(n) / (n + R) rises while the gain exceeds F / 2. A network shows only some of the complexes
    among its N proteins, so R is `richness` × √(S(all) N), and at least S(all).
    """
    known = max(gains.sum(), richness * np.sqrt(gains.sum() * protein_count))
    return float((np.cumsum(gains) / (np.arange(1, len(gains) + 1) + known)).max(initial=0))


@kernel
def _take_best(
    sets: tuple[Ints, Ints],
    quality: Floats,
    overlap: float,
    span: tuple[int, int],
    queue: tuple[Ints, Ints],
    holders: tuple[Ints, Ints, Ints],
    tally: tuple[Ints, Ints],
    free: Floats,
    scores: Floats,
    overlaps: Floats,
) -> None:
    """Scores only fall, so a set waits at the level of its last score and is looked at again there."""
    starts, members = sets
    waiting, behind = queue
    latest, earlier, owners = holders
    shared, counted_for = tally
    for level in range(span[0], span[1], -1):
        while waiting[level] >= 0:
            row = waiting[level]
            waiting[level] = behind[row]
            size, left = starts[row + 1] - starts[row], 0.0
            for entry in range(starts[row], starts[row + 1]):
                left += free[members[entry]]
            score = quality[row] * (left / size)
            if int(score * _LEVELS) < level:
                behind[row], waiting[int(score * _LEVELS)] = waiting[int(score * _LEVELS)], row
                continue
            allowed = True
            for entry in range(starts[row], starts[row + 1]):
                link = latest[members[entry]]
                while link >= 0 and allowed:
                    other = owners[link]
                    shared[other] = shared[other] + 1 if counted_for[other] == row else 1
                    counted_for[other], link = row, earlier[link]
                    allowed = shared[other] ** 2 / (size * (starts[other + 1] - starts[other])) <= overlap
            if allowed:
                scores[row] = score
                for entry in range(starts[row], starts[row + 1]):
                    v = members[entry]
                    link = latest[v]
                    while link >= 0:
                        other = owners[link]
                        common, theirs = shared[other], starts[other + 1] - starts[other]
                        affinity = common**2 / (size * theirs)
                        overlaps[row, 0] = max(overlaps[row, 0], affinity)
                        overlaps[row, 1] += affinity**2 * scores[other] / common
                        overlaps[row, 2] = max(overlaps[row, 2], common / size * scores[other])
                        overlaps[row, 3] = max(overlaps[row, 3], common / theirs * scores[other])
                        link = earlier[link]
                    free[v] *= 1 - score
                    earlier[entry], latest[v] = latest[v], entry
