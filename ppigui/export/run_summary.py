"""A result in words: one line for a biologist, and the details for those who ask."""

from collections.abc import Sequence

import numpy as np

from ppigui.core.complexes import Complexes
from ppigui.core.words import counted


def headline(complexes: Complexes) -> str:
    """ "885 complexes of 4,630 proteins"."""
    proteins = np.count_nonzero(np.bincount(complexes.members.indices))
    return counted(len(complexes), "complex") + (f" of {proteins:,} proteins" if proteins else "")


def unsplit_lines(complexes: Complexes, names: Sequence[str]) -> list[str]:
    groups = (
        [] if complexes.unsplit is None else [complexes.unsplit[n] for n in range(len(complexes.unsplit))]
    )
    return [
        f"Unsplit, {counted(len(group), 'protein')}: {' '.join(names[v] for v in group.tolist())}"
        for group in groups
    ]


def summary_lines(complexes: Complexes, names: Sequence[str]) -> list[str]:
    """All that follows the headline. `names` holds a name for each of the network's proteins."""
    return [*complexes.notes, *complexes.details, *unsplit_lines(complexes, names)]
