"""A dataset as a file for Cytoscape, with the complexes of a run."""

from pathlib import Path

import numpy as np

from ppigui.core.arrays import Floats
from ppigui.core.progress import Progress
from ppigui.formats.networks.writers import Extras, write_network
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset

_SPACING = 50
"""Between close proteins, in Cytoscape's pixels."""


def write_dataset(
    dataset: Dataset, catalogue: Catalogue | None, path: Path, progress: Progress
) -> list[Path]:
    """The network is written as the run saw it, at that cut-off. Returns the files written."""
    extras = Extras(
        labels=dataset.labels,
        positions=_in_pixels(dataset),
        complexes=None if catalogue is None else catalogue.complexes,
        complex_names=() if catalogue is None else catalogue.titles,
        complex_columns={} if catalogue is None else _curation(catalogue),
        columns={**dataset.columns, **dataset.current_statistics.columns},
    )
    network = dataset.network if catalogue is None else catalogue.run.network
    return write_network(dataset.context.published.marking(network), path, extras, progress=progress)


def _curation(catalogue: Catalogue) -> dict[str, list[str]]:
    entries = [catalogue.curated.entries.get(number) for number in range(len(catalogue))]
    return {
        "complex curation": [", ".join(each.marks) if each else "" for each in entries],
        "complex notes": [" ".join(each.note.split()) if each else "" for each in entries],
    }


def _in_pixels(dataset: Dataset) -> Floats | None:
    """Positions that came from a file keep its unit, also after some proteins were dragged."""
    from ppigui.drawing.outlines import spacing_of

    positions, saved = dataset.positions, dataset.loaded.positions
    if positions is None or (saved is not None and np.any(positions == saved)):
        return positions
    return (positions.astype(np.float64) * _SPACING / spacing_of(positions)).round(2)
