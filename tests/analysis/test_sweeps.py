from dataclasses import replace

import numpy as np
import pytest

from ppigui.analysis.reference import match_reference
from ppigui.analysis.scoring import score
from ppigui.analysis.sweeps import Sweep, Yardstick, vary
from ppigui.analysis.virtual_edges import RELATIVE_TAUS, count_virtual_edges
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.formats.networks.reading import read_network
from ppigui.methods.registry import BUILT_IN, method_named
from ppigui.sources.context import resolve
from tests.benchmarks.harness import generated_network
from tests.support import dataset

NETWORK = generated_network(200, 900)
CLUSTERONE = method_named("clusterone")
DENSITIES = vary(CLUSTERONE.defaults, "min_density", 0.2, 0.6, 3)
PENALTIES = vary(CLUSTERONE.defaults, "penalty", 0, 8, 2)


def swept(method, *varied, yardstick=None, **values):
    plan = Sweep(method, method.defaults.with_values(**values), varied, yardstick or Yardstick(NETWORK))
    return list(plan.run(Progress()))


def test_each_cell_is_the_run_at_its_parameters():
    found = CLUSTERONE.find(
        NETWORK, None, CLUSTERONE.defaults.with_values(min_density=0.4, penalty=8), Progress()
    )
    known = tuple(tuple(NETWORK.proteins[v] for v in found.members[row]) for row in range(len(found)))
    reference = match_reference(ProteinSets(known, ("",) * len(known)), NETWORK, resolve(NETWORK).index)
    results = swept(CLUSTERONE, DENSITIES, PENALTIES, yardstick=Yardstick(NETWORK, reference=reference))
    assert [np.isfinite(each.values("mmr")).sum() for each in results] == [1, 2, 3, 4, 5, 6]
    sweep = results[-1]
    assert sweep.best("matched_f") == (1, 1)
    assert sweep.values("accuracy")[1, 1] == score(found.members, reference)["accuracy"]
    row = {title: column[3] for title, column in sweep.columns().items()}
    assert (row["min_density"], row["penalty"], row["complexes"]) == (0.4, 8, len(found))
    assert row["mean_size"] == found.members.sizes.mean()


def test_the_parameter_of_the_earlier_stage_changes_seldom():
    asked = []

    def find(network, annotations, parameters, progress):
        asked.append(parameters.min_density)
        return CLUSTERONE.find(network, annotations, parameters, progress)

    swept(replace(CLUSTERONE, find=find), PENALTIES, DENSITIES)
    assert asked == [0.2, 0.2, 0.4, 0.4, 0.6, 0.6]


def test_a_refused_setting_leaves_a_gap_unless_all_are_refused():
    def find(network, annotations, parameters, progress):
        if parameters.min_density > 0.5:
            raise InputError("Too dense.")
        return CLUSTERONE.find(network, annotations, parameters, progress)

    picky = replace(CLUSTERONE, find=find)
    sweep = swept(picky, DENSITIES)[-1]
    assert np.isnan(sweep.values("complexes")).tolist() == [False, False, True]
    assert sweep.description.startswith("1 setting could not run: Too dense.")
    with pytest.raises(InputError, match="Too dense"):
        swept(picky, PENALTIES, min_density=0.9)


def test_a_tied_parameter_follows_and_is_listed():
    csc = method_named("csc")
    columns = swept(csc, vary(csc.defaults, "alpha", 0.2, 0.7, 2), topology_only=True)[-1].columns()
    assert (columns["alpha"].tolist(), columns["beta"].tolist()) == ([0.2, 0.7], [0.8, 0.3])


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_declared_parameter_has_a_valid_usual_range(name):
    defaults = method_named(name).defaults
    for parameter in defaults.specs():
        varied = vary(defaults, parameter)
        assert len(set(varied.captions)) == len(varied.values) > 1
        assert all(getattr(defaults.with_values(**{parameter: v}), parameter) == v for v in varied.values)


def test_whole_numbers_are_not_repeated_and_ends_may_be_swapped():
    assert vary(CLUSTERONE.defaults, "min_size", 5, 3, 20).values == (3, 4, 5)


def test_dip_gives_the_papers_count_of_virtual_edges():
    curves = count_virtual_edges(read_network(dataset("networks/yeast_dip.txt"))[0], 0.618, Progress())
    assert [each.counts[RELATIVE_TAUS == 0.02].item() for each in curves] == [28_370, 19_155]
