"""Scoring, GO enrichment and comparison"""

from functools import partial

import numpy as np

from ppigui.analysis.comparison import compare_runs
from ppigui.analysis.enrichment import enrich, random_share
from ppigui.analysis.scoring import best_matches, score
from ppigui.core.progress import Progress
from ppigui.project.runs import parameters_for, run_method
from ppigui.workflows.loading import known_at, open_dataset
from tests.benchmarks.harness import NETWORKS, Figure, at_most, cold, data, seconds

QUIET = Progress()


def timed(what, work, limit=None):
    taken = 1000 * seconds(work)
    return at_most(what, taken, limit, "ms") if limit else Figure(what, f"{taken:.3g} ms")


def figures_on(name, reference_file, has_targets):
    dataset = open_dataset(data(f"networks/{NETWORKS[name]}"), QUIET)
    known = known_at(data(f"references/{reference_file}"), dataset, QUIET)
    reference, network, go = dataset.with_known(known).reference, dataset.network, dataset.annotations
    members, others = (
        run_method(dataset, method, parameters_for(method, {}), QUIET).complexes.members
        for method in ("coach", "clusterone")
    )
    first = members.take(np.arange(600))
    enriched = partial(enrich, first, network, go, progress=QUIET)
    yield timed(
        f"Every measure and best match of {len(members):,} complexes on {name}",
        lambda: (score(members, reference), best_matches(members, reference)),
        has_targets and 30,
    )
    yield timed(
        f"Enrichment of 600 complexes on {name}, the first time",
        lambda: enrich(first, cold(network), cold(go), progress=QUIET),
        has_targets and 500,
    )
    yield timed("The same after a slider has moved", enriched)
    yield timed("The same for 2,000 random sets", partial(random_share, enriched(), progress=QUIET))
    yield timed(
        f"Two runs compared on {name}",
        partial(compare_runs, members, others, dataset.labels, progress=QUIET),
    )


def figures():
    yield from figures_on("DIP", "yeast_cyc2008.txt", has_targets=True)
    yield from figures_on("human BioGRID", "human_corum3.txt", has_targets=False)
