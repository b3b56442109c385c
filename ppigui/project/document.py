"""The project: all that the user has loaded and run, as one read-only value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from ppigui.core.parameters import Parameters
from ppigui.drawing.style import Style
from ppigui.methods.registry import METHOD_NAMES, method_named
from ppigui.project.dataset import Dataset
from ppigui.project.disease import DiseaseStudy
from ppigui.project.runs import Run


@dataclass(frozen=True, eq=False, kw_only=True)
class Project:
    datasets: tuple[Dataset, ...] = ()
    active: str = ""
    """The id of the dataset that is shown."""
    method: str = METHOD_NAMES[0]
    settings: Mapping[str, Parameters] = field(default_factory=dict)
    """Where each method's sliders stand, if they have been moved."""
    run: Run | None = None
    """The run that is shown. It is always of the active dataset."""
    kept: tuple[Run, ...] = ()
    style: Style = field(default_factory=Style)
    disease: DiseaseStudy = field(default_factory=DiseaseStudy)
    notes: str = ""

    @property
    def dataset(self) -> Dataset | None:
        return self.dataset_with(self.active)

    def dataset_with(self, dataset_id: str) -> Dataset | None:
        return next((each for each in self.datasets if each.id == dataset_id), None)

    def dataset_of(self, run: Run) -> Dataset:
        """The run's dataset, at the run's cut-off. Its known complexes may need matching again."""
        return next(each for each in self.datasets if each.id == run.dataset_id).on(run.network)

    @property
    def parameters(self) -> Parameters:
        return self.parameters_of(self.method)

    def parameters_of(self, method: str) -> Parameters:
        return self.settings.get(method) or method_named(method).defaults

    @property
    def runs(self) -> tuple[Run, ...]:
        """The run that is shown, and then the other kept ones."""
        if self.run is None:
            return self.kept
        return (self.run, *(each for each in self.kept if each.complexes is not self.run.complexes))

    def with_dataset(self, dataset: Dataset) -> Self:
        """In place of the one with its id, or after the others."""
        datasets = {each.id: each for each in (*self.datasets, dataset)}
        return replace(self, datasets=tuple(datasets.values()))

    def showing_dataset(self, dataset_id: str) -> Self:
        return self if dataset_id == self.active else replace(self, active=dataset_id, run=None)

    def without_dataset(self, dataset_id: str) -> Self:
        datasets = tuple(each for each in self.datasets if each.id != dataset_id)
        kept = tuple(each for each in self.kept if each.dataset_id != dataset_id)
        rest = replace(self, datasets=datasets, kept=kept)
        return rest if rest.dataset else rest.showing_dataset(datasets[-1].id if datasets else "")

    def with_settings(self, method: str, parameters: Parameters) -> Self:
        return replace(self, method=method, settings={**self.settings, method: parameters})

    def is_kept(self, run: Run) -> bool:
        return any(each.complexes is run.complexes for each in self.kept)

    def keeping(self, run: Run) -> Self:
        """With the run among the kept ones, under a name of its own."""
        if self.is_kept(run):
            return self
        taken = {each.name for each in self.kept}
        names = (run.name, *(f"{run.name} ({count})" for count in range(2, len(taken) + 2)))
        named = replace(run, name=next(name for name in names if name not in taken))
        return replace(self, kept=(*self.kept, named), run=named if run is self.run else self.run)


def project_of(dataset: Dataset, run: Run) -> Project:
    """A project that shows one run."""
    project = Project(datasets=(dataset,), active=dataset.id, run=run)
    return project.with_settings(run.method, run.parameters) if run.method and run.parameters else project
