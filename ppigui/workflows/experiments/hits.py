"""Whether a table is a list of hits or values to rank, and its findings either way."""

import numpy as np

from ppigui.analysis.experiments.shifts import shifts
from ppigui.core.arrays import Floats
from ppigui.core.errors import InputError
from ppigui.core.experiment import Experiment
from ppigui.core.progress import Progress
from ppigui.formats.hits import is_plain_ratio, usual_values
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.hit_findings import HitFindings
from ppigui.workflows.experiments.hit_list import study_list
from ppigui.workflows.experiments.hit_values import ValueFindings
from ppigui.workflows.experiments.matched_hits import match_hits


def ranked_columns(experiment: Experiment) -> tuple[str, ...]:
    """None are if the table is a list of hits, as a filter or a background makes it."""
    if experiment.values is not None:
        return experiment.values
    if experiment.hits is None or experiment.filters or experiment.background:
        return ()
    return tuple(usual_values(experiment.hits))


def study_hits(dataset: Dataset, catalogue: Catalogue | None, progress: Progress) -> HitFindings:
    progress.stage("Testing complexes")
    hits, experiment = match_hits(dataset, catalogue, progress), dataset.experiment
    table, titles = hits.table, ranked_columns(experiment)
    if not titles:
        return study_list(hits)
    if experiment.filters or experiment.background:
        raise InputError(
            "Values are ranked among all rows. A filter or a background is for a list of hits: "
            "leave out one or the other.",
            table.source,
        )
    chosen = list(
        dict.fromkeys(common.numeric_column(title, table.columns, table.source) for title in titles)
    )
    found = [column for title in chosen for column in hits.values(title).items()]
    columns = dict(_centred_on_zero(title, values) for title, values in found if np.isfinite(values).any())
    if not columns:
        raise InputError(f"No protein was measured in {common.in_words(chosen)}.", table.source)
    values = np.column_stack(list(columns.values()))
    return ValueFindings(hits, shifts(values, hits.sets), list(columns), values)


def _centred_on_zero(title: str, values: Floats) -> tuple[str, Floats]:
    """So that a halving is drawn as strongly as a doubling. A ratio of 0 counts as the least of the rest."""
    if not is_plain_ratio(title, values):
        return title, values
    return f"log2 of {title}", np.log2(np.maximum(values, values[values > 0].min()))


def coloured_by_hits(dataset: Dataset, progress: Progress) -> Dataset:
    return study_hits(dataset, None, progress).coloured_dataset(progress)
