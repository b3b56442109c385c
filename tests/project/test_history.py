import gc
import weakref
from dataclasses import replace

import pytest

from ppigui.core.progress import Progress
from ppigui.project.history import MOST_STEPS, History
from ppigui.project.runs import run_method
from tests.project.sample import sample_project


@pytest.fixture
def history(tmp_path):
    return History(sample_project(tmp_path))


def noting(text):
    return lambda project: replace(project, notes=text)


def test_a_commit_that_changes_nothing_is_no_step(history):
    history.commit("Edit", noting(history.present.project.notes))
    history.commit("Style", lambda p: p.changing(p.active, style=replace(p.dataset.style)))
    assert history.present is history.saved and not history.undo_label


def test_a_commit_after_undo_ends_redo_and_old_steps_fall_away(history):
    for count in range(MOST_STEPS + 5):
        history.commit(f"Step {count}", noting(str(count)))
    history.undo()
    assert history.redo_label == f"Step {MOST_STEPS + 4}"
    history.commit("Other", noting("other"))
    assert not history.redo_label
    undone = 0
    while history.undo_label:
        history.undo()
        undone += 1
    assert (undone, history.present.project.notes) == (MOST_STEPS, "4")


def test_old_steps_let_go_of_cut_networks_and_runs_and_still_come_back(history):
    held, cutoffs = [], [0.3 + count / 50 for count in range(20)]
    for cutoff in cutoffs:
        history.commit("Cut", lambda project, c=cutoff: project.with_dataset(project.dataset.with_cutoff(c)))
        project = history.present.project
        run = run_method(project.dataset, project.method, project.parameters, Progress())
        history.fill_in(lambda project, run=run: replace(project, run=run))
        held.append(weakref.ref(run.network))
    gc.collect()
    assert [each() is not None for each in held] == [False] * 16 + [True] * 4
    for cutoff in reversed(cutoffs):
        dataset = history.present.project.dataset
        assert dataset.network.cutoff == cutoff
        assert dataset.network.edge_count == (dataset.loaded.weights >= cutoff).sum()
        history.undo()
    assert history.present is history.saved and history.present.project.up_to_date
