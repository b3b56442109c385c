"""Undo."""

import gc
import tracemalloc
from dataclasses import replace

import numpy as np

from ppigui.core.progress import Progress
from ppigui.project.edits import without_proteins
from ppigui.project.history import History
from ppigui.project.runs import run_method
from tests.benchmarks.bench_files import laid_out_project
from tests.benchmarks.harness import at_most, real_network


def sliding(project, step):
    return project.with_settings("weak-ties", project.parameters.with_values(tau=0.5 + step / 100))


def dragging(project, step):
    return project.changing(project.active, positions=project.dataset.positions + 1)


def deleting(project, step):
    return project.with_dataset(without_proteins(project.dataset, np.array([step]), Progress()))


def ran(project):
    if project.up_to_date:
        return project
    return replace(project, run=run_method(project.dataset, project.method, project.parameters, Progress()))


def added_megabytes(project, edits):
    history = History(project)
    tracemalloc.start()
    for step in range(100):
        history.commit("Edit", lambda project, step=step: edits[step % len(edits)](project, step))
        history.fill_in(ran)
    gc.collect()
    added = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return added / 1e6


def figures():
    project = laid_out_project(real_network("human BioGRID"), "weak-ties")
    for what, edits in (
        ("moves of a slider", [sliding]),
        (
            "slider moves, drags and, one in ten, deleted proteins",
            [*[sliding, dragging, sliding] * 3, deleting],
        ),
    ):
        yield at_most(f"100 {what}, human BioGRID", added_megabytes(project, edits), 200, "MB")
