"""Which experiments a project holds, and their findings."""

from contextlib import suppress
from enum import StrEnum

from ppigui.core.errors import InputError
from ppigui.core.parameters import Parameters
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.project.catalogue import Catalogue, catalogue_of
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.project.runs import run_method
from ppigui.workflows.experiments.findings import Findings
from ppigui.workflows.experiments.hit_findings import HitFindings
from ppigui.workflows.experiments.hits import ranked_columns, study_hits
from ppigui.workflows.experiments.pulldown import study_pulldown
from ppigui.workflows.experiments.two_conditions import (
    ConditionFindings,
    compare_conditions,
    require_one_organism,
)
from ppigui.workflows.loading import with_best_known


class Study(StrEnum):
    """Each value is the words to show."""

    HITS = "Hits and values"
    PULLDOWN = "Pull-down"
    CONDITIONS = "Two conditions"


def other_conditions(project: Project) -> list[Dataset]:
    """The other open networks that could be the shown one's second condition."""
    shown = project.dataset
    return [
        each
        for each in project.datasets
        if shown and each is not shown and each.context.organism in (shown.context.organism, None)
    ]


def second_condition(project: Project) -> Dataset | None:
    return project.dataset and project.dataset_with(project.dataset.experiment.second_condition)


def studies_in(project: Project) -> list[Study]:
    """Those that the user has set up for the shown network."""
    if (dataset := project.dataset) is None:
        return []
    present = dataset.experiment.hits, dataset.loaded.bait_rows, second_condition(project)
    return [study for study, given in zip(Study, present, strict=True) if given]


def findings_of(study: Study, project: Project, shown: Catalogue | None, progress: Progress) -> Findings:
    """`shown` is the project's run, if it has one yet."""
    dataset = project.dataset
    assert dataset is not None
    if study is Study.PULLDOWN:
        return study_pulldown(dataset, progress, project.dataset_with(dataset.experiment.known_from))
    if study is Study.HITS:
        return study_hits(dataset, shown, progress)
    second = second_condition(project)
    assert second is not None
    require_one_organism(dataset, second)
    method, parameters = project.method, project.parameters
    if shown and shown.run.method and shown.run.parameters:  # The sliders may have moved on.
        method, parameters = shown.run.method, shown.run.parameters
    first = shown or _predicted(dataset, method, parameters, progress=progress)
    return compare_conditions(first, _predicted(second, method, parameters, progress=progress), progress)


def figure_names(study: Study, dataset: Dataset) -> tuple[str, ...]:
    """What `Findings.figure` can draw, known without working out the findings."""
    if study is Study.HITS:
        return (("ranking",), ("subunits",), ("heat-map", "subunits"))[
            min(len(ranked_columns(dataset.experiment)), 2)
        ]
    return ("map", "dot-plot") if study is Study.PULLDOWN else ("lost-and-gained",)


def all_findings(project: Project, shown: Catalogue | None, progress: Progress) -> dict[Study, Findings]:
    """For the methods paragraph and the report. A study that has no findings has no part in either."""
    found = {}
    for study in studies_in(project):
        with suppress(InputError):
            found[study] = findings_of(study, project, shown, progress)
    return found


def hits_with_predictions(
    dataset: Dataset, method: str, parameters: Parameters, progress: Progress
) -> HitFindings:
    study_hits(dataset, None, progress.quiet())  # A problem with the table need not wait for the method.
    catalogue = (
        _predicted(dataset, method, parameters, progress=progress) if dataset.network.edge_count else None
    )
    return study_hits(dataset, catalogue, progress)


def compare_networks(
    first: Dataset, second: Dataset, method: str, parameters: Parameters, progress: Progress
) -> ConditionFindings:
    require_one_organism(first, second)
    before, after = (_predicted(each, method, parameters, progress=progress) for each in (first, second))
    return compare_conditions(before, after, progress)


@stage(keep=1)
def _predicted(dataset: Dataset, method: str, parameters: Parameters, *, progress: Progress) -> Catalogue:
    return catalogue_of(run_method(dataset, method, parameters, progress), with_best_known(dataset), progress)
