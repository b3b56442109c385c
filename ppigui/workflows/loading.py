"""From files to a dataset, in the same way for the window, the commands and the API."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ppigui.core.account import Account
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.organisms import BUNDLED_ORGANISMS, HUMAN, organism_named
from ppigui.core.progress import Progress
from ppigui.formats.complexes import options as complexes
from ppigui.formats.networks.reading import AS_GUESSED, NetworkOptions, read_network
from ppigui.project.dataset import Dataset, Knowledge, KnownComplexes
from ppigui.project.origin import Origin
from ppigui.sources import bundled
from ppigui.sources.fetched import FETCHED_COMPLEXES, fetched_complexes

EXAMPLE = "example"
"""Stands for the bundled network, or its known complexes, wherever a path is taken."""
PORTAL = "complex-portal"
"""Stands for the fetched known complexes."""
_EXAMPLE_SOURCE = "STRING 12.0 human physical links of score 900 or more"
BUNDLED_ONLY = Knowledge()


def is_example(path: Path) -> bool:
    return str(path) == EXAMPLE and not path.is_file()


def network_at(path: Path, options: NetworkOptions, progress: Progress) -> tuple[Network, Account]:
    if is_example(path):
        return bundled.example_network(options, progress)
    return read_network(path, options, progress=progress)


def read_knowledge(
    progress: Progress,
    *,
    ontology: Path | None = None,
    annotations: Path | None = None,
    mappings: Iterable[Path] = (),
    organism: str | None = None,
    use_go: bool = True,
) -> Knowledge:
    if not use_go and (ontology or annotations):
        raise InputError("GO is switched off, and yet GO files are given. Leave out one or the other.")
    knowledge = Knowledge(organism=organism, use_go=use_go)
    files = [("ontology", ontology), ("annotations", annotations), *(("mapping", path) for path in mappings)]
    for flag, path in files:
        if path:
            knowledge = knowledge.with_file(flag, path, progress)
    return knowledge


def new_dataset(
    network: Network,
    account: Account,
    progress: Progress,
    knowledge: Knowledge = BUNDLED_ONLY,
    options: NetworkOptions = AS_GUESSED,
) -> Dataset:
    return Dataset(
        loaded=network,
        network=network,
        account=account,
        origin=Origin(source=account.source, options=options),
        knowledge=knowledge,
        context=knowledge.context(network, progress),
    )


def open_dataset(
    path: Path, progress: Progress, options: NetworkOptions = AS_GUESSED, knowledge: Knowledge = BUNDLED_ONLY
) -> Dataset:
    dataset = new_dataset(*network_at(path, options, progress), progress, knowledge, options)
    source = _EXAMPLE_SOURCE if is_example(path) else dataset.origin.source
    origin = replace(dataset.origin, source=source, file=path.name)
    return replace(dataset, origin=origin, was_cut=is_example(path))


def known_at(
    path: Path,
    dataset: Dataset | None,
    progress: Progress,
    options: complexes.ComplexOptions = complexes.AS_GUESSED,
    *,
    cut: bool = True,
) -> KnownComplexes:
    organism = (dataset.context.organism if dataset else None) or HUMAN.key
    if is_example(path) or (str(path) == PORTAL and not path.is_file()):
        if known := bundled_known(organism) if is_example(path) else fetched_known(organism, progress):
            return replace(known, cut=cut)
        raise InputError(
            f"There are none yet for this organism. Run “ppigui get {organism}”, and give {PORTAL}."
        )
    from ppigui.formats.complexes.reading import read_complexes

    index = dataset.index if dataset else None
    return KnownComplexes(*read_complexes(path, index, options, progress=progress), cut=cut)


def bundled_known(organism: str) -> KnownComplexes | None:
    if organism_named(organism) not in BUNDLED_ORGANISMS:
        return None
    return KnownComplexes(*bundled.known_complexes(organism), demonstration=True)


def fetched_known(organism: str, progress: Progress) -> KnownComplexes | None:
    found = fetched_complexes(organism, progress)
    return KnownComplexes(*found, synonyms=True) if found else None


def best_known(organism: str, progress: Progress) -> KnownComplexes | None:
    """Complex Portal's if they have been fetched, and otherwise those that GO names."""
    return fetched_known(organism, progress) or bundled_known(organism)


def with_best_known(dataset: Dataset) -> Dataset:
    """Unless the user has loaded known complexes, the best at hand for the organism give names."""
    if dataset.known and not (
        dataset.known.demonstration or dataset.known.account.format == FETCHED_COMPLEXES
    ):
        return dataset
    if organism := dataset.context.organism:
        for find in (lambda: fetched_known(organism, Progress()), lambda: bundled_known(organism)):
            # A small network may hold none of them.
            with suppress(InputError):
                if known := find():
                    return dataset.with_known(known)
    return dataset.with_known(None)
