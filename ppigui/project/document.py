"""The document: all that the user has loaded, run and changed, as one read-only value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

import numpy as np

from ppigui.core.arrays import Floats
from ppigui.core.parameters import Parameters
from ppigui.methods.registry import DEFAULT_METHOD, method_named
from ppigui.project.dataset import Dataset, new_id
from ppigui.project.disease_study import DiseaseStudy
from ppigui.project.figures import ComposedFigure
from ppigui.project.runs import Run


@dataclass(frozen=True, eq=False, kw_only=True)
class Project:
    datasets: tuple[Dataset, ...] = ()
    active: str = ""
    """The id of the dataset that is shown."""
    method: str = DEFAULT_METHOD
    settings: Mapping[str, Parameters] = field(default_factory=dict)
    """Where each method's sliders stand, if they have been moved."""
    run: Run | None = None
    """The run that is shown. It is always of the active dataset, in its present revision."""
    kept: tuple[Run, ...] = ()
    disease: DiseaseStudy = field(default_factory=DiseaseStudy)
    figures: tuple[ComposedFigure, ...] = ()
    notes: str = ""

    @property
    def dataset(self) -> Dataset | None:
        return self.dataset_with(self.active)

    def dataset_with(self, dataset_id: str) -> Dataset | None:
        return next((each for each in self.datasets if each.id == dataset_id), None)

    def dataset_of(self, run: Run) -> Dataset:
        """The run's dataset, at the run's cut-off. Its known complexes may need matching again."""
        return next(each for each in self.datasets if run.is_of(each)).on(run.network)

    def has_network_of(self, run: Run) -> bool:
        """It may have been closed or edited while the run was made."""
        return any(map(run.is_of, self.datasets))

    @property
    def parameters(self) -> Parameters:
        return self.parameters_of(self.method)

    def parameters_of(self, method: str) -> Parameters:
        return self.settings.get(method) or method_named(method).defaults

    @property
    def up_to_date(self) -> bool:
        """Whether the run that is shown is what the sliders ask for. An imported one has no sliders."""
        if self.run is None or self.dataset is None:
            return False
        return self.run.method is None or self.run.answers(self.dataset, self.method, self.parameters)

    @property
    def runs(self) -> tuple[Run, ...]:
        """The run that is shown, and then the other kept ones."""
        if self.run is None:
            return self.kept
        return (self.run, *(each for each in self.kept if each.id != self.run.id))

    def differs_from(self, other: Self) -> bool:
        return bool(changed_fields(other, self))

    def with_dataset(self, dataset: Dataset) -> Self:
        """In place of the one with its id, or after the others."""
        earlier = self.dataset_with(dataset.id)
        project = self._parted_from(earlier) if earlier and earlier.revision != dataset.revision else self
        datasets = {each.id: each for each in (*project.datasets, dataset)}
        return replace(project, datasets=tuple(datasets.values()))

    def _parted_from(self, earlier: Dataset) -> Self:
        """Kept runs must not pass for results of an edited network, so theirs stays open beside it."""
        project = replace(self, run=None) if self.run and self.run.is_of(earlier) else self
        if not any(run.is_of(earlier) for run in self.kept):
            return project
        stays = replace(earlier, id=new_id(), title=f"{earlier.name} (before editing)")
        kept = tuple(replace(run, dataset_id=stays.id) if run.is_of(earlier) else run for run in self.kept)
        return replace(project, datasets=(*self.datasets, stays), kept=kept)

    def changing(self, dataset_id: str, **changes: Any) -> Self:
        """With other values in a dataset's fields. A dataset that has gone is passed over."""
        if dataset := self.dataset_with(dataset_id):
            changed = replace(dataset, **changes)
            return self.with_dataset(changed) if changed_fields(dataset, changed) else self
        return self

    def placing(self, dataset: Dataset, positions: Floats) -> Self:
        """With a first layout, unless the network has one by now, or has been edited."""
        now = self.dataset_with(dataset.id)
        wanted = now and now.revision == dataset.revision and now.positions is None
        return self.changing(dataset.id, positions=positions) if wanted else self

    def showing_dataset(self, dataset_id: str) -> Self:
        return self if dataset_id == self.active else replace(self, active=dataset_id, run=None)

    def opening(self, dataset: Dataset) -> Self:
        return self.with_dataset(dataset).showing_dataset(dataset.id)

    def without_dataset(self, dataset_id: str) -> Self:
        datasets = tuple(each for each in self.datasets if each.id != dataset_id)
        kept = tuple(each for each in self.kept if each.dataset_id != dataset_id)
        rest = replace(self, datasets=datasets, kept=kept)
        return rest if rest.dataset else rest.showing_dataset(datasets[-1].id if datasets else "")

    def with_settings(self, method: str, parameters: Parameters) -> Self:
        if parameters == self.parameters_of(method):
            return replace(self, method=method)
        return replace(self, method=method, settings={**self.settings, method: parameters})

    def showing_run(self, run: Run) -> Self:
        """With the sliders where they gave it."""
        project = replace(self, active=run.dataset_id, run=run)
        return project.with_settings(run.method, run.parameters) if run.method and run.parameters else project

    def is_kept(self, run: Run) -> bool:
        return any(each.id == run.id for each in self.kept)

    def keeping(self, run: Run) -> Self:
        """With the run among the kept ones, under a name of its own."""
        if self.is_kept(run) or not self.has_network_of(run):
            return self
        taken = {each.name for each in self.kept}
        names = (run.name, *(f"{run.name} ({count})" for count in range(2, len(taken) + 2)))
        name = next(name for name in names if name not in taken)
        return replace(self, kept=(*self.kept, run)).renaming(run, name)

    def renaming(self, run: Run, name: str) -> Self:
        renamed = run if name == run.name else replace(run, name=name)
        kept = tuple(renamed if each.id == run.id else each for each in self.kept)
        return replace(self, kept=kept, run=renamed if self.run and self.run.id == run.id else self.run)

    def without_run(self, run: Run) -> Self:
        """An imported result is no longer shown either, since the sliders do not stand for it."""
        rest = replace(self, kept=tuple(each for each in self.kept if each.id != run.id))
        return replace(rest, run=None) if run.method is None and self.run and self.run.id == run.id else rest


def project_of(dataset: Dataset, run: Run) -> Project:
    """A project that shows one run."""
    return Project(datasets=(dataset,)).showing_run(run)


def changed_fields(before: Any, after: Any) -> dict[str, Any]:
    """The new values of two dataclasses' fields that differ."""
    pairs = ((each.name, getattr(before, each.name), getattr(after, each.name)) for each in fields(after))
    return {name: new for name, old, new in pairs if not _same(old, new)}


def _same(old: Any, new: Any) -> bool:
    """Arrays are never written to, and so count by identity."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return old.keys() == new.keys() and all(_same(old[key], new[key]) for key in old)
    if isinstance(old, np.ndarray) or isinstance(new, np.ndarray):
        return old is new
    return old is new or old == new
