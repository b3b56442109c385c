from pathlib import Path

from ppigui.core.progress import Progress
from ppigui.project.catalogue import NamedBy, catalogue_of
from ppigui.project.runs import parameters_for, run_method
from ppigui.workflows.loading import open_dataset, with_best_known


def example():
    return with_best_known(open_dataset(Path("example"), Progress()))


def catalogue(dataset, **values):
    run = run_method(dataset, "weak-ties", parameters_for("weak-ties", values), Progress())
    return catalogue_of(run, dataset, Progress())


def test_names_do_not_depend_on_earlier_runs():
    used = example()
    catalogue(used.with_cutoff(0.99))
    catalogue(used, tau=2)
    later, fresh = catalogue(used), catalogue(example())
    assert (later.naming, later.likenesses) == (fresh.naming, fresh.likenesses)
    assert catalogue(used).naming == fresh.naming
    assert NamedBy.MATCH in later.named_by
    assert NamedBy.MATCH not in catalogue(used.with_known(None)).named_by
