"""The panels of a composed figure, drawn from the project as it is now."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from ppigui.core.arrays import Ints
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.drawing.appearance import Focus
from ppigui.drawing.disease_scene import disease_drawing
from ppigui.export.named_figures import FIGURES
from ppigui.figures.page import Fitted, Panel, Retouched, panel_letter
from ppigui.project.catalogue import Catalogue, catalogue_of
from ppigui.project.dataset import Dataset
from ppigui.project.disease import catalogue_tables
from ppigui.project.document import Project
from ppigui.project.figures import ComposedFigure, PanelRecipe
from ppigui.project.runs import run_method
from ppigui.workflows.network_view import ComplexDrawings, network_figure

Offered = Mapping[tuple[str, str], Callable[[Progress], Sequence[Panel]]]
"""What the window's tabs offer now, by tab and name."""
_NAMED_FIGURES = {
    "Density and size": ("density", "size"),
    "Density": ("density",),
    "Size": ("size",),
    "Giant component and susceptibility": ("percolation",),
    "Bridgeness against similarity": ("bridgeness",),
    "Most enriched disease complexes": ("disease",),
}
"""The offers that need no window."""
_LEAST_LIKENESS = 0.25


def panels_of(
    figure: ComposedFigure,
    project: Project,
    progress: Progress,
    offered: Offered | None = None,
    shown: Catalogue | None = None,
) -> list[tuple[PanelRecipe, Panel | InputError]]:
    """A recipe for each panel, with the panel or the reason why it cannot be drawn.

    `shown` is the catalogue of the project's run, if that is at hand.
    """

    @cache
    def drawings_of(dataset_id: str) -> ComplexDrawings:
        if shown is not None and shown.run is project.run and shown.dataset.id == dataset_id:
            return ComplexDrawings(project, shown)
        run = next(
            (each for each in (project.run, *project.kept[::-1]) if each and each.dataset_id == dataset_id),
            None,
        )
        run = run or run_method(_dataset(project, dataset_id), project.method, project.parameters, progress)
        return ComplexDrawings(project, catalogue_of(run, project.dataset_of(run), progress))

    @cache
    def offer(dataset_id: str, tab: str, name: str) -> Sequence[Panel]:
        if offered and dataset_id == project.active and (tab, name) in offered:
            return offered[tab, name](progress)
        if name not in _NAMED_FIGURES:
            raise InputError(
                f"In the window, choose {_dataset(project, dataset_id).name}, open its {tab} tab, "
                "and export from there."
            )
        catalogue = drawings_of(dataset_id).catalogue
        showing = project.showing_run(catalogue.run)
        return [
            panel for each in _NAMED_FIGURES[name] for panel in FIGURES[each](showing, catalogue, progress)
        ]

    def made(recipe: PanelRecipe) -> list[tuple[PanelRecipe, Panel]]:
        if recipe.kind == "network":
            return [(recipe, _network(recipe, project, drawings_of))]
        if recipe.kind != "offer":
            return [(recipe, _complex(recipe, project, drawings_of(recipe.dataset_id), progress))]
        panels = offer(recipe.dataset_id, recipe.tab, recipe.name)
        if (recipe.part or 0) >= len(panels):
            raise InputError(f"{recipe.name} no longer has this panel.")
        parts = range(len(panels)) if recipe.part is None else [recipe.part]
        return [(replace(recipe, part=part), panels[part]) for part in parts]

    found: list[tuple[PanelRecipe, Panel | InputError]] = []
    for recipe in figure.panels:
        try:
            found += [(each, Retouched(panel, each.retouches)) for each, panel in made(recipe)]  # type: ignore[arg-type]
        except InputError as problem:
            found.append((recipe, problem))
    return found


def drawable(found: Sequence[tuple[PanelRecipe, Panel | InputError]]) -> list[Panel]:
    """Raises the first panel's problem."""
    for place, (_, panel) in enumerate(found):
        if isinstance(panel, InputError):
            raise InputError(f"Panel {panel_letter(place)} cannot be drawn. {panel}")
    return [panel for _, panel in found if not isinstance(panel, InputError)]


def _dataset(project: Project, dataset_id: str) -> Dataset:
    if (dataset := project.dataset_with(dataset_id)) is None:
        raise InputError("Its network has been closed.")
    return dataset


def _places(dataset: Dataset, names: Sequence[str]) -> Ints:
    """-1 for a protein that has been deleted."""
    return np.array([dataset.network.index.get(name, -1) for name in names], np.int64)


def _most_like(catalogue: Catalogue, names: Sequence[str]) -> int | None:
    members = catalogue.complexes.members
    inside = np.isin(members.indices, _places(catalogue.dataset, names))
    likeness = np.bincount(members.owners[inside], minlength=len(members)) ** 2 / members.sizes / len(names)
    return int(likeness.argmax()) if likeness.max(initial=0) >= _LEAST_LIKENESS else None


def _complex(recipe: PanelRecipe, project: Project, drawings: ComplexDrawings, progress: Progress) -> Panel:
    if (number := _most_like(drawings.catalogue, recipe.complexes[0])) is None:
        raise InputError(f"This run has no complex like that of {', '.join(recipe.complexes[0][:4])}.")
    if recipe.kind == "complex":
        return drawings.scene(number)
    tables = catalogue_tables(project.disease, drawings.catalogue, progress)
    if not len(places := np.flatnonzero(tables.numbers == number + 1)):
        raise InputError(f"{drawings.catalogue.title(number)} no longer holds a disease gene.")
    return disease_drawing(tables, int(places[0])).scene


def _network(recipe: PanelRecipe, project: Project, drawings_of: Callable[[str], ComplexDrawings]) -> Fitted:
    dataset, only = _dataset(project, recipe.dataset_id), None
    without_run = project.run is None and dataset.id == project.active
    catalogue = None if without_run else drawings_of(dataset.id).catalogue
    if recipe.only:
        places, positions = _places(dataset, recipe.only), np.zeros((dataset.network.protein_count, 2))
        only = places[places >= 0]
        positions[only] = np.reshape(recipe.positions, (-1, 2))[places >= 0]
        dataset = replace(dataset, positions=positions)
    selected = _places(dataset, recipe.selected)
    numbers = [_most_like(catalogue, each) for each in recipe.complexes] if catalogue else []
    focus = Focus(selected[selected >= 0], np.array([each for each in numbers if each is not None], np.int64))
    figure = partial(network_figure, dataset, catalogue, dataset.style, diseases=project.disease.diseases)
    return Fitted(partial(figure, focus=focus, only=only, window=recipe.viewport))
