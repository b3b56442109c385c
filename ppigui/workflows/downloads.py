"""Downloads, fetched and taken into use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.arrays import Column
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.organisms import Organism, organism_named
from ppigui.core.progress import Progress
from ppigui.project.channels import keeping_channels
from ppigui.project.dataset import Dataset, Knowledge
from ppigui.sources.downloads import Download
from ppigui.sources.extras import EXTRA_KINDS, Extra, ExtraKind
from ppigui.sources.fetched import fetch_extra
from ppigui.workflows.disease_files import pathways_at
from ppigui.workflows.loading import fetched_known, known_at, open_dataset, with_best_known

STRING_CUTOFF = 0.7
"""STRING's "high confidence", at which its downloaded network is first shown."""
_KNOWLEDGE_FLAGS = {
    "string-names": "mapping",
    "string-aliases": "mapping",
    "ontology": "ontology",
    "annotations": "annotations",
}


def organism_of(dataset: Dataset) -> Organism | None:
    return organism_named(dataset.context.organism) if dataset.context.organism else None


def get_extras(
    organism: Organism,
    kinds: Sequence[ExtraKind] | None,
    progress: Progress,
    *,
    again: bool = False,
    tell: Callable[[str], None] = lambda _: None,
) -> tuple[dict[str, Column], list[str]]:
    """A table of the files that are now on disk, and what went wrong. One failure does not stop the rest."""
    if unknown := [kind for kind in kinds or () if kind not in EXTRA_KINDS]:
        raise InputError(f"The data must be among {', '.join(EXTRA_KINDS)}, not {unknown[0]}.")
    copies, problems = dict[Download, None](), []
    for extra in (Extra(kind, organism) for kind in kinds or ("complexes", "diseases", "evidence")):
        if not extra.files:
            tell(f"{extra.title} has nothing for {organism.title}.")
        elif again or extra.is_lacking:
            tell(f"Getting {extra.title}: about {extra.terms}.")
        try:
            copies |= dict.fromkeys(fetch_extra(extra, progress, again=again))
        except InputError as problem:
            problems.append(f"{extra.title}: {problem}")
    table = {
        "Data": np.array([copy.title for copy in copies], object),
        "Release": np.array([copy.release for copy in copies], object),
        "Downloaded": np.array([copy.date for copy in copies], object),
        "Licence": np.array([copy.licence for copy in copies], object),
        "MB": np.array([round(copy.path.stat().st_size / 1e6, 1) for copy in copies]),
        "File": np.array([str(copy.path) for copy in copies], object),
    }
    return table, problems


def with_extra(extra: Extra, dataset: Dataset, progress: Progress) -> Dataset:
    """With the fetched complexes, evidence or identifiers in use."""
    if extra.kind == "evidence":
        return keeping_channels(dataset, progress)
    if extra.kind == "complexes":
        return dataset.with_known(fetched_known(extra.organism.key, progress))
    return with_best_known(dataset.with_knowledge(dataset.knowledge, progress))


@dataclass(frozen=True, eq=False)
class Loaded:
    dataset: Dataset | None = None
    pathways: ProteinSets | None = None
    problems: tuple[str, ...] = ()
    """With files that the rest can do without."""


def with_downloads(
    shown: Dataset | None, organism: Organism, files: Mapping[str, Download], progress: Progress
) -> Loaded:
    """The downloaded network or else the `shown` one, with the other files on it."""
    if files.keys() <= {"diseases", "string-channels"}:
        return Loaded()
    if network := files.get("string-network"):
        dataset = open_dataset(network.path, progress, knowledge=_knowing(Knowledge(), files, progress))
        named = replace(dataset.loaded, name=f"{organism.title} STRING {network.release}".strip())
        dataset = with_best_known(replace(dataset, loaded=named).with_cutoff(STRING_CUTOFF))
    elif shown is None:
        raise InputError("The files are in the cache. To use them, open a network, or tick STRING's.")
    elif organism_of(shown) not in (None, organism):
        raise InputError("The files are in the cache, but the open network is of another organism.")
    else:
        knowledge = _knowing(shown.knowledge, files, progress)
        dataset = shown if knowledge is shown.knowledge else shown.with_knowledge(knowledge, progress)
    pathways, problems = None, []
    for key in sorted(files.keys() & {"complex-portal", "reactome"}):
        path = files[key].path
        try:
            if key == "reactome":
                pathways = replace(pathways_at(path, dataset.index, progress)[0], source=files[key].credit)
            else:
                dataset = dataset.with_known(
                    fetched_known(organism.key, progress) or known_at(path, dataset, progress)
                )
        except InputError as problem:
            problems.append(f"{files[key].title} is not loaded: {problem.cause}")
    return Loaded(dataset, pathways, tuple(problems))


def _knowing(knowledge: Knowledge, files: Mapping[str, Download], progress: Progress) -> Knowledge:
    for key, flag in _KNOWLEDGE_FLAGS.items():
        if key in files:
            knowledge = replace(knowledge, use_go=knowledge.use_go or flag != "mapping")
            knowledge = knowledge.with_file(flag, files[key].path, progress)
    return knowledge
