"""A run: complexes, with the record of what gave them."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ppigui.analysis.ranking import believable_first
from ppigui.analysis.reference import import_complexes
from ppigui.core.annotations import Annotations
from ppigui.core.complexes import Complexes, ProteinSets
from ppigui.core.network import Network
from ppigui.core.parameters import Choice, Number, Parameters, Spec
from ppigui.core.progress import Progress
from ppigui.core.version import VERSION
from ppigui.formats.complexes.options import AS_GUESSED, ComplexOptions
from ppigui.methods.method import LEARNED, Method
from ppigui.methods.registry import method_named
from ppigui.project.dataset import Dataset, Knowledge, new_id


@dataclass(frozen=True, eq=False, kw_only=True)
class Run:
    name: str
    method: str | None
    """None for another program's result."""
    parameters: Parameters | None
    complexes: Complexes
    """In the order in which every view and file numbers them, from 1."""
    dataset_id: str
    revision: str
    network: Network
    """The dataset's network at the cut-off of the time."""
    knowledge: Knowledge
    annotations: Annotations | None = None
    """Only if they guided the result."""
    model: str = ""
    """The version of the fitted model that gave it, if the method has one."""
    release: str = VERSION
    """The version of ppigui that made it."""
    seconds: float = 0
    id: str = field(default_factory=new_id)

    @property
    def is_learned(self) -> bool:
        """Whether its model was refitted to the user's known complexes."""
        return LEARNED in self.model

    def is_of(self, dataset: Dataset) -> bool:
        return (self.dataset_id, self.revision) == (dataset.id, dataset.revision)

    def answers(self, dataset: Dataset, method: str, parameters: Parameters) -> bool:
        """Whether running again would give the same."""
        return (
            self.is_of(dataset)
            and (self.method, self.parameters) == (method, parameters)
            and self.network.cutoff == dataset.network.cutoff
            and self.annotations is _guiding(dataset, method, parameters)
            and (self.model in dataset.learned if self.is_learned else not (self.model and dataset.learned))
        )

    def protein_sets(self) -> ProteinSets:
        """In the input's own identifiers, without names."""
        proteins, members = self.network.proteins, self.complexes.members
        rows = tuple(tuple(proteins[member] for member in members[n].tolist()) for n in range(len(members)))
        return ProteinSets(rows, ("",) * len(rows), self.name)


def _guiding(dataset: Dataset, method: str, parameters: Parameters) -> Annotations | None:
    return dataset.annotations if method_named(method).uses_go(parameters) else None


def parameters_for(method: str, values: Mapping[str, Any], *, use_go: bool = True) -> Parameters:
    """The method's defaults with `values`. Without GO, a method that can go by topology alone does."""
    described = method_named(method)
    return described.defaults.with_values(**{**values, **({} if use_go else described.without_go)})


def method_for(dataset: Dataset, name: str, *, learned: bool = True) -> Method:
    """The method, with any fitted model suited to the dataset's organism and to what it has learned."""
    method = method_named(name)
    return method.suited(dataset.context.organism, dataset.learned * learned) if method.suited else method


def run_method(dataset: Dataset, method: str, parameters: Parameters, progress: Progress) -> Run:
    began, annotations = time.perf_counter(), _guiding(dataset, method, parameters)
    suited = method_for(dataset, method)
    found = suited.run(dataset.network, annotations, parameters, progress)
    return Run(
        name=_run_name(suited, parameters, dataset.network),
        method=method,
        parameters=parameters,
        complexes=found.take(believable_first(dataset.network, found)),
        dataset_id=dataset.id,
        revision=dataset.revision,
        network=dataset.network,
        knowledge=dataset.knowledge,
        annotations=annotations,
        model=suited.model,
        seconds=time.perf_counter() - began,
    )


def import_run(dataset: Dataset, path: Path, progress: Progress, options: ComplexOptions = AS_GUESSED) -> Run:
    from ppigui.formats.complexes.reading import read_complexes

    sets, _ = read_complexes(path, dataset.index, options, progress=progress)
    return Run(
        name=path.stem,
        method=None,
        parameters=None,
        complexes=import_complexes(sets, dataset.network, dataset.index),
        dataset_id=dataset.id,
        revision=dataset.revision,
        network=dataset.network,
        knowledge=dataset.knowledge,
    )


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def value_text(spec: Spec, value: Any) -> str:
    if isinstance(spec, Number):
        return spec.text(value)
    return spec.options[str(value)] if isinstance(spec, Choice) else "on" if value else "off"


def _run_name(method: Method, parameters: Parameters, network: Network) -> str:
    """The method's title, with whatever differs from its defaults."""
    specs = parameters.specs()
    changes = [
        f"{specs[name].label.partition(',')[0]} {value_text(specs[name], value)}"
        for name, value in parameters.values().items()
        if value != getattr(method.defaults, name)
    ]
    changes += [] if network.cutoff is None else [f"cut-off {network.cutoff:g}"]
    return ", ".join([method.title, *["learned"] * (LEARNED in method.model), *changes])
