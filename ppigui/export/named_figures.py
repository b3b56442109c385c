"""A project's figures by name, for the `figure` command and the report."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from ppigui.analysis.percolation import percolate
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.figures.bars import Named, histogram_plot, scores_plot
from ppigui.figures.page import Fitted, Panel
from ppigui.figures.percolation import bridgeness_plots, percolation_plots
from ppigui.project.catalogue import Catalogue, catalogue_of
from ppigui.project.disease import catalogue_tables, disease_scenes
from ppigui.project.document import Project
from ppigui.workflows.comparison import coloured_runs, distributions
from ppigui.workflows.experiments.studies import all_findings
from ppigui.workflows.network_view import ComplexDrawings, network_figure

FIRST_COMPLEXES = 12


def shown_catalogue(project: Project, progress: Progress) -> Catalogue:
    if project.run is None:
        raise InputError("The project shows no run. Open it, run a method and save it again.")
    return catalogue_of(project.run, project.dataset_of(project.run), progress)


def _complexes(project: Project, catalogue: Catalogue, progress: Progress) -> Sequence[Panel]:
    drawings = ComplexDrawings(project, catalogue)
    return [drawings.scene(number) for number in range(min(len(catalogue), FIRST_COMPLEXES))]


def _network(project: Project, catalogue: Catalogue, progress: Progress) -> Sequence[Panel]:
    return [
        Fitted(
            partial(
                network_figure,
                catalogue.dataset,
                catalogue,
                catalogue.dataset.style,
                diseases=project.disease.diseases,
            )
        )
    ]


def _histogram(quantity: str, project: Project, catalogue: Catalogue, progress: Progress) -> Sequence[Panel]:
    return [histogram_plot(quantity, distributions(project))]


def _scores(project: Project, catalogue: Catalogue, progress: Progress) -> Sequence[Panel]:
    if catalogue.scores is None:
        raise InputError("The project has no known complexes to score against.")
    shown: list[Named[Mapping[str, float]]] = [
        Named(each.name, each.colour, scores)
        for each in coloured_runs(project)
        if each.value.dataset_id == project.active
        and (scores := catalogue_of(each.value, project.dataset_of(each.value), progress).scores)
    ]
    reference = catalogue.dataset.reference
    return [scores_plot(shown, demonstration=bool(reference and reference.demonstration))]


def _percolation(project: Project, catalogue: Catalogue, progress: Progress) -> Sequence[Panel]:
    result = percolate(catalogue.run.network, 0, progress=progress)
    return percolation_plots(result, "jaccard")


def _bridgeness(project: Project, catalogue: Catalogue, progress: Progress) -> Sequence[Panel]:
    return bridgeness_plots(percolate(catalogue.run.network, 0, progress=progress))


def _disease(project: Project, catalogue: Catalogue, progress: Progress) -> Sequence[Panel]:
    if not project.disease.diseases:
        raise InputError("The project has no disease. Choose one in the Disease tab and save it again.")
    return disease_scenes(catalogue_tables(project.disease, catalogue, progress), 4)


def _experiment(project: Project, catalogue: Catalogue, progress: Progress) -> Sequence[Panel]:
    if not (findings := all_findings(project, catalogue, progress)):
        raise InputError("The project has no pull-down, hit list or second condition.")
    return [panel for found in findings.values() for panel in found.figure()]


FIGURES: dict[str, Callable[[Project, Catalogue, Progress], Sequence[Panel]]] = {
    "complexes": _complexes,
    "network": _network,
    "density": partial(_histogram, "density"),
    "size": partial(_histogram, "size"),
    "scores": _scores,
    "percolation": _percolation,
    "bridgeness": _bridgeness,
    "disease": _disease,
    "experiment": _experiment,
}
