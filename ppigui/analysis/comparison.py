"""Two runs on one network side by side: complexes kept, changed, lost and gained."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from ppigui.analysis.overlaps import nearest
from ppigui.analysis.scoring import MATCH
from ppigui.core.arrays import Floats, Ints, Rows
from ppigui.core.progress import Progress


class Fate(IntEnum):
    LOST = 0
    """In the first run, with no match in the second."""
    GAINED = 1
    CHANGED = 2
    KEPT = 3
    """The same proteins in both."""


@dataclass(frozen=True, eq=False)
class Changes:
    """A row for each complex of either run with its best match in the other. A mutual pair has one row.

    Matches are not one to one: a complex that splits has changed twice, and has gained nothing.
    """

    before: Rows
    after: Rows
    labels: tuple[str, ...]
    first: Ints
    """Each row's complex in `before`, or -1."""
    second: Ints
    affinity: Floats
    fates: Ints

    def counts(self) -> dict[Fate, int]:
        """Kept, changed and lost add up to the first run's complexes. Gained are of the second."""
        kept, lost, gained = (int((self.fates == fate).sum()) for fate in (Fate.KEPT, Fate.LOST, Fate.GAINED))
        changed = len(self.before) - kept - lost
        return {Fate.KEPT: kept, Fate.CHANGED: changed, Fate.LOST: lost, Fate.GAINED: gained}

    def proteins(self, row: int) -> tuple[list[str], list[str], list[str]]:
        """The labels of those in both complexes, in the first alone and in the second alone."""
        before, after = (
            {self.labels[protein] for protein in rows[place].tolist()} if place >= 0 else set()
            for rows, place in ((self.before, self.first[row]), (self.after, self.second[row]))
        )
        return sorted(before & after), sorted(before - after), sorted(after - before)


def compare_runs(before: Rows, after: Rows, labels: tuple[str, ...], *, progress: Progress) -> Changes:
    forward, backward = nearest(before, after, progress), nearest(after, before, progress)
    successors, origins = (np.where(best.affinity >= MATCH, best.partner, -1) for best in (forward, backward))
    unlisted = np.flatnonzero(np.append(successors, -1)[origins] != np.arange(len(after)))
    first, second = np.append(np.arange(len(before)), origins[unlisted]), np.append(successors, unlisted)
    affinity = np.append(forward.affinity, backward.affinity[unlisted])
    fates = np.select(
        [second < 0, first < 0, affinity < 1], [Fate.LOST, Fate.GAINED, Fate.CHANGED], Fate.KEPT
    )
    order = np.argsort(fates, kind="stable")
    return Changes(before, after, labels, first[order], second[order], affinity[order], fates[order])
