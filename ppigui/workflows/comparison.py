"""Several runs side by side: which they are, their colours, and the figures of each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import cycle

import numpy as np

from ppigui.analysis.comparison import Changes, Fate, compare_runs
from ppigui.analysis.distributions import Distribution
from ppigui.analysis.enrichment import enrich, random_share
from ppigui.analysis.reference import Reference
from ppigui.analysis.scoring import MEASURES, score
from ppigui.core.arrays import Column
from ppigui.core.complexes import Complexes
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.drawing.palette import BLUE, CATEGORIES, GREY
from ppigui.figures.bars import Named
from ppigui.methods.registry import method_named, method_names
from ppigui.project.catalogue import catalogue_of
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.project.runs import Run, parameters_for, run_method

_KEPT_COLOURS = (*(colour for colour in CATEGORIES if colour not in (BLUE, GREY)), "#A03A68", "#8C6D46")
DENSITY, COVERED, SIGNIFICANT, BY_CHANCE = SHARES = ("Density", "Covered", "GO significant", "By chance")
"""The figures from 0 to 1 that need no known complexes."""


def coloured_runs(project: Project) -> list[Named[Run]]:
    """The kept runs of the shown organism, after the run that is shown, or with it in its twin's place."""
    shown = project.run
    runs = [Named(run.name, colour, run) for run, colour in zip(project.kept, cycle(_KEPT_COLOURS))]
    if shown is not None:
        twins = [place for place, run in enumerate(project.kept) if same_result(run, shown)]
        if twins:
            runs[twins[0]] = runs[twins[0]]._replace(value=shown)
        else:
            runs.insert(0, Named(f"{shown.name} (current)" if runs else shown.name, BLUE, shown))
    organisms = {each.id: each.context.organism for each in project.datasets}
    runs = [each for each in runs if organisms[each.value.dataset_id] == organisms.get(project.active)]
    if len({each.value.dataset_id for each in runs}) > 1:
        return [each._replace(name=_with_network(each.name, each.value)) for each in runs]
    return runs


def _with_network(name: str, run: Run) -> str:
    return name if f": {run.network.name}" in name else f"{name}: {run.network.name}"


def same_result(first: Run, second: Run) -> bool:
    def recipe(run: Run) -> tuple[object, ...]:
        return run.dataset_id, run.revision, run.network.cutoff, run.method, run.parameters, run.annotations

    return first.id == second.id or (bool(first.method) and recipe(first) == recipe(second))


def distributions(project: Project) -> list[Named[Distribution]]:
    """Of each of `coloured_runs`, and then of the known complexes if there are any."""
    found = [
        Named(name, colour, Distribution.of(run.complexes.members, run.network))
        for name, colour, run in coloured_runs(project)
    ]
    if (dataset := project.dataset) and dataset.reference:
        name = "Known complexes (from GO)" if dataset.reference.demonstration else "Known complexes"
        found.append(Named(name, GREY, Distribution.of_reference(dataset.reference, dataset.network)))
    return found


def run_each(
    project: Project, wanted: Sequence[tuple[Dataset, str]], progress: Progress
) -> Iterator[Run | InputError]:
    """Each method on its dataset, as its sliders stand. One that cannot run gives its reason instead."""
    networks = {dataset.id for dataset, _ in wanted} | {run.dataset_id for run in project.kept}
    for count, (dataset, method) in enumerate(wanted):
        title = method_named(method).title
        progress.stage(f"{title} on {dataset.name} ({count + 1} of {len(wanted)})")
        progress.update(count, len(wanted))
        values = project.parameters_of(method).values()
        parameters = parameters_for(method, values, use_go=dataset.annotations is not None)
        try:
            ready = next((run for run in project.runs if run.answers(dataset, method, parameters)), None)
            run = ready or run_method(dataset, method, parameters, progress.quiet())
            yield replace(run, name=_with_network(run.name, run)) if len(networks) > 1 else run
        except InputError as problem:
            yield InputError(f"{title} did not run on {dataset.name}. {problem}")


def all_methods(project: Project) -> list[tuple[Dataset, str]]:
    return [(project.dataset, method) for method in method_names() if project.dataset]


@dataclass(frozen=True, eq=False)
class RunScores:
    dataset: Dataset
    """At the run's cut-off."""
    figures: Mapping[str, float]
    """The keys of `MEASURES` if there is a reference, `SHARES` as far as there is GO, and "Mean size"."""

    @property
    def reference(self) -> Reference | None:
        return self.dataset.reference


def scores_of_run(run: Run, project: Project, progress: Progress) -> RunScores:
    dataset = project.dataset_with(run.dataset_id)
    assert dataset is not None
    return _scores_of_run(run.complexes, run.network, dataset, progress=progress)


@stage(keep=1)
def _scores_of_run(
    complexes: Complexes, network: Network, dataset: Dataset, *, progress: Progress
) -> RunScores:
    members, dataset = complexes.members, dataset.on(network)
    count, spread = max(len(members), 1), Distribution.of(members, network)
    figures = {
        "Mean size": spread.sizes.sum() / count,
        DENSITY: spread.densities.sum() / count,
        COVERED: np.count_nonzero(np.bincount(members.indices)) / max(network.present.sum(), 1),
    }
    if dataset.reference:
        figures |= score(members, dataset.reference)
    if dataset.annotations:
        enrichment = enrich(members, network, dataset.annotations, top=1, progress=progress)
        figures |= {SIGNIFICANT: enrichment.share, BY_CHANCE: random_share(enrichment, progress=progress)}
    return RunScores(dataset, figures)


def run_scores_table(
    runs: Sequence[Named[Run]], run_scores: Sequence[RunScores], first: Sequence[str] = ()
) -> dict[str, Column]:
    """A row for each run, and a column for each figure that any has, starting with those in `first`."""
    table: dict[str, Column] = {
        "Run": np.array([run.name for run in runs], object),
        "Complexes": np.array([len(run.value.complexes) for run in runs], np.int64),
        "Uses GO": np.array([_uses_go(run.value) for run in runs], object),
    }
    titles = {key: meaning.label for key, meaning in MEASURES.items() if key != "predicted"}
    for key in dict.fromkeys((*first, *titles, "Mean size", *SHARES)):
        if any(key in each.figures for each in run_scores):
            table[titles.get(key, key)] = np.array(
                [each.figures.get(key, np.nan) for each in run_scores], float
            )
    return table


def _uses_go(run: Run) -> str:
    return "Unknown" if run.method is None else "Yes" if run.annotations else "No"


def changes_between(
    before: Run, after: Run, project: Project, progress: Progress
) -> tuple[Changes, dict[str, Column]]:
    """With a table that has a row for each of theirs."""
    first, second = (
        catalogue_of(run, replace(project.dataset_of(run), curation=()), progress) for run in (before, after)
    )
    members = before.complexes.members, after.complexes.members
    changes = compare_runs(*members, second.dataset.labels, progress=progress)
    names_before, names_after = (
        np.array([*(each.title(n) if name else "" for n, name in enumerate(each.names)), ""], object)[rows]
        for each, rows in ((first, changes.first), (second, changes.second))
    )
    proteins = np.empty((len(changes.fates), 3), object)
    for row in range(len(proteins)):
        progress.check()
        proteins[row] = [", ".join(labels) for labels in changes.proteins(row)]
    return changes, {
        "Fate": np.array([fate.name.capitalize() for fate in Fate], object)[changes.fates],
        "Name": np.where(names_after != "", names_after, names_before),
        "First": np.where(changes.first >= 0, changes.first + 1, np.nan),
        "Second": np.where(changes.second >= 0, changes.second + 1, np.nan),
        "Overlap": changes.affinity,
        "Only in the first": proteins[:, 1],
        "Only in the second": proteins[:, 2],
        "In both": proteins[:, 0],
    }
