"""The documented Python functions. They give the same results as the window and the commands.

A `network` is a path, the word "example", a networkx graph, a pandas table with one interaction a row, or
what `load` returned. Bad input raises `InputError`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, get_type_hints

import pandas as pd

from ppigui.analysis import enrichment, percolation
from ppigui.analysis.statistics.centralities import network_statistics
from ppigui.core.account import Account
from ppigui.core.arguments import check_arguments, checked
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.experiment import Experiment, HitTable
from ppigui.core.network import Network
from ppigui.core.organisms import organism_named
from ppigui.core.progress import Progress
from ppigui.export.complex_files import refuse_to_lose_work, write_run
from ppigui.export.experiment_files import write_findings
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.hits import hits_from, read_hits
from ppigui.formats.networks.in_memory import network_from_frame, network_from_graph
from ppigui.formats.networks.options import NetworkOptions
from ppigui.project.catalogue import Catalogue, catalogue_of
from ppigui.project.dataset import Dataset, KnownComplexes
from ppigui.project.runs import Run, parameters_for, run_method
from ppigui.sources.extras import ExtraKind
from ppigui.workflows import evaluation, loading
from ppigui.workflows.downloads import get_extras
from ppigui.workflows.experiments.findings import Findings
from ppigui.workflows.experiments.hits import study_hits
from ppigui.workflows.experiments.matched_hits import hits_dataset
from ppigui.workflows.experiments.pulldown import study_pulldown
from ppigui.workflows.experiments.studies import compare_networks, hits_with_predictions
from ppigui.workflows.statistics import paths_between, statistics_table

if TYPE_CHECKING:
    import networkx

File: TypeAlias = str | PathLike[str]
NetworkLike: TypeAlias = "File | networkx.Graph | pd.DataFrame | Dataset"
HitsLike: TypeAlias = "File | pd.DataFrame | pd.Series[Any] | Iterable[object]"
SetsLike: TypeAlias = File | Iterable[Iterable[object]]


class Prediction(Sequence[tuple[str, ...]]):
    """Complexes as tuples of the input's own identifiers, the most believable first."""

    def __init__(self, run: Run, dataset: Dataset) -> None:
        self._run, self._dataset, self._members = run, dataset, run.protein_sets().members
        self.parameters: dict[str, Any] = run.parameters.values() if run.parameters else {}
        self.facts = dict(run.complexes.facts)
        """Numbers about the run, such as the value that `tau` took."""
        self.notes = (*run.complexes.notes, *run.complexes.details)
        groups, proteins = run.complexes.unsplit or (), run.network.proteins
        self.unsplit = [tuple(proteins[v] for v in groups[n]) for n in range(len(groups))]
        """What remains of the groups above `max_size` after splitting."""

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, place: Any) -> Any:
        return self._members[place]

    def __repr__(self) -> str:
        return f"<{self._run.name}: {len(self):,} complexes>"

    @cached_property
    def _catalogue(self) -> Catalogue:
        return catalogue_of(self._run, loading.with_best_known(self._dataset), Progress())

    def table(self) -> pd.DataFrame:
        """The window's table: a row for each complex, with its name, size and density."""
        return pd.DataFrame(self._catalogue.table)

    @checked
    def save(self, path: File, *, force: bool = False) -> None:
        """In any of the forms of `ppigui predict -o`, by the extension. `force` is as `--force`."""
        refuse_to_lose_work(Path(path), force=force, remedy="Give another name, or force=True.")
        write_run(self._run, self._dataset, Path(path), Progress())


@checked
def load(
    network: NetworkLike,
    *,
    ontology: File | None = None,
    annotations: File | None = None,
    mappings: File | Iterable[File] = (),
    organism: str | None = None,
    use_go: bool = True,
    reference: SetsLike | None = None,
    **reading: Any,
) -> Dataset:
    """Read a network once, for several calls. Runs on it share their cached stages.

    Networks of a bundled organism get its GO, unless `annotations` are given or `use_go` is off.
    `reference` holds known complexes to name predictions by. `reading` takes the commands' reading flags,
    such as `cutoff=0.7`, `weight_column="score"` or `sheet="Table S2"`.

    >>> load("example").size_text
    '8,042 proteins, 39,899 interactions'
    """
    check_arguments(reading, get_type_hints(NetworkOptions), "load()")
    progress, options = Progress(), NetworkOptions(**reading)
    knowledge = loading.read_knowledge(
        progress,
        ontology=Path(ontology) if ontology else None,
        annotations=Path(annotations) if annotations else None,
        mappings=_paths(mappings),
        organism=organism,
        use_go=use_go,
    )
    if isinstance(network, str | PathLike):
        dataset = loading.open_dataset(Path(network), progress, options, knowledge)
    elif isinstance(network, Dataset):
        raise InputError("This network is loaded already.")
    else:
        dataset = loading.new_dataset(*_in_memory(network, options), progress, knowledge, options)
    return dataset if reference is None else dataset.with_known(_known(reference, dataset))


@checked
def info(network: NetworkLike) -> dict[str, object]:
    """What `ppigui info --json` prints: "proteins", "interactions", GO coverage and the import account."""
    return _loaded(network).summary()


@checked
def predict(network: NetworkLike, method: str = "weak-ties", **parameters: Any) -> Prediction:
    """Find complexes with "weak-ties", "csc", "ensemble", "coach", "mcl", "mcode", "clusterone" or "leiden".

    `parameters` are the method's flags, with underscores: `ppigui predict --method csc --help` lists them.

    >>> import networkx
    >>> list(predict(networkx.complete_graph("ABCD"), "coach"))
    [('A', 'B', 'C', 'D')]
    """
    dataset = _loaded(network)
    chosen = parameters_for(method, parameters, use_go=dataset.knowledge.use_go)
    return Prediction(run_method(dataset, method, chosen, Progress()), dataset)


@checked
def evaluate(
    predicted: SetsLike, reference: SetsLike, network: "NetworkLike | None" = None, *, whole: bool = False
) -> dict[str, float]:
    """Every measure of `ppigui evaluate`. Complexes are a file, a `Prediction` or sets of identifiers.

    With a `network`, which a `Prediction` brings with it, the reference is cut to the network's proteins
    unless `whole` is set.

    >>> evaluate([["A", "B", "C"]], [["A", "B", "C"], ["D", "E", "F"]])["recall"]
    0.5
    """
    dataset = _network_of(predicted, network)
    sets = _sets(predicted, dataset)[0]
    known = _known(reference, dataset, cut=dataset is not None and not whole)
    dataset = dataset or evaluation.sets_dataset(
        sets, loading.read_knowledge(Progress(), use_go=False), Progress()
    )
    return evaluation.evaluate(sets, known, dataset).scores


@checked
def enrich(complexes: SetsLike, network: "NetworkLike | None" = None, *, top: int = 5) -> pd.DataFrame:
    """Each complex's `top` GO terms, with the network's proteins as the background."""
    if top < 1:
        raise InputError(f"top must be 1 or more, not {top}.")
    dataset = _network_of(complexes, network)
    if dataset is None or dataset.annotations is None:
        raise InputError("Enrichment needs the complexes' network, with GO annotations.")
    sets = _sets(complexes, dataset)[0]
    dataset.index.require_overlap((name for members in sets.members for name in members), "complexes")
    members = dataset.index.find_sets(sets)
    terms = enrichment.enrich(members, dataset.network, dataset.annotations, top=top, progress=Progress())
    return pd.DataFrame(evaluation.enrichment_table(terms, sets.names))


@checked
def percolate(network: NetworkLike, *, seed: int = 0) -> pd.DataFrame:
    """The giant component and the susceptibility as edges go, for each score and order."""
    if seed < 0:
        raise InputError(f"The seed must be 0 or more, not {seed}.")
    return pd.DataFrame(percolation.percolate(_loaded(network).network, seed, progress=Progress()).columns())


@checked
def statistics(network: NetworkLike) -> pd.DataFrame:
    """Each protein's degree, betweenness, closeness, clustering, core number and MCC, scaled as in networkx.

    The table's `attrs` hold the summary of the whole network.

    >>> import networkx
    >>> table = statistics(networkx.path_graph("ABC"))
    >>> table["Betweenness"].tolist(), table.attrs["Diameter"]
    ([1.0, 0.0, 0.0], 2)
    """
    dataset = _loaded(network)
    found = network_statistics(dataset.network, progress=Progress())
    table = pd.DataFrame(statistics_table(dataset, found))
    table.attrs.update(found.summary.items(), notes=found.notes)
    return table


@checked
def shortest_paths(network: NetworkLike, proteins: Iterable[object]) -> pd.DataFrame:
    """For each pair of the proteins: the steps between them, the number of shortest paths, and one."""
    return pd.DataFrame(paths_between(_loaded(network), list(map(str, proteins)), Progress()))


@checked
def pulldown(
    table: NetworkLike,
    *,
    filters: str | Iterable[str] | None = None,
    reference: SetsLike | None = None,
    background: "HitsLike | None" = None,
    merge_variants: bool = False,
    abundance: str | None = None,
    known: "bool | NetworkLike" = False,
    save: File | Iterable[File] = (),
) -> pd.DataFrame:
    """The complexes that each bait of a bait-prey table pulled down, as `ppigui pulldown` lists them.

    `known` adds the bundled interactions among the preys, or those of a network. `save` takes any files
    that `-o` does. The table's `attrs` hold its "headline", "methods" and "warnings".
    """
    other = None if isinstance(known, bool) else _loaded(known)
    experiment = Experiment(
        filters=_words(filters),
        values=_words(abundance),
        background=None if background is None else _hits(background)[0],
        merge_variants=merge_variants,
        known_edges=known is not False,
        known_from=other.id if other else "",
    )
    dataset = replace(_with_known(_loaded(table), reference), experiment=experiment)
    return _reported(study_pulldown(dataset, Progress(), other), save)


@checked
def hits(
    table: HitsLike,
    *,
    name_column: str | None = None,
    value: str | Iterable[str] | None = None,
    filters: str | Iterable[str] | None = None,
    background: "HitsLike | None" = None,
    reference: SetsLike | None = None,
    network: "NetworkLike | None" = None,
    organism: str | None = None,
    method: str | None = "weak-ties",
    save: File | Iterable[File] = (),
    **parameters: Any,
) -> pd.DataFrame:
    """The complexes that are over-represented in a list of names, or shifted in a table of values.

    Known complexes are tested, and those that the `method` finds in the `network` (by default the
    organism's bundled one). `save` and `attrs` are as for `pulldown`.

    >>> hits(["POLA1", "POLA2", "PRIM1", "PRIM2", "TP53"], method=None)["Complex"][0]
    'alpha DNA polymerase:primase complex'
    """
    progress, (listed, account) = Progress(), _hits(table, name_column)
    knowledge = loading.read_knowledge(progress, organism=organism)
    dataset = hits_dataset(listed, account, knowledge, progress) if network is None else _loaded(network)
    experiment = Experiment(
        hits=listed,
        values=_words(value),
        filters=_words(filters),
        background=None if background is None else _hits(background)[0],
    )
    dataset = replace(_with_known(dataset, reference), experiment=experiment)
    if method is None:
        return _reported(study_hits(dataset, None, progress), save)
    chosen = parameters_for(method, parameters, use_go=dataset.knowledge.use_go)
    return _reported(hits_with_predictions(dataset, method, chosen, progress), save)


@checked
def compare(
    first: NetworkLike,
    second: NetworkLike,
    method: str = "weak-ties",
    *,
    save: File | Iterable[File] = (),
    **parameters: Any,
) -> pd.DataFrame:
    """The fate of each complex of either network. `save` and `attrs` are as for `pulldown`.

    >>> import networkx
    >>> compare(networkx.complete_graph("ABCD"), networkx.complete_graph("ABCD"), "coach")["Fate"][0]
    'Kept'
    """
    before, after = _loaded(first), _loaded(second)
    chosen = parameters_for(method, parameters, use_go=before.knowledge.use_go)
    return _reported(compare_networks(before, after, method, chosen, Progress()), save)


@checked
def get(
    organism: str | int, only: ExtraKind | Iterable[ExtraKind] = (), *, again: bool = False
) -> pd.DataFrame:
    """Download "complexes", "diseases" and "evidence" for an organism's networks, and list the files.

    `only` picks among those and "identifiers". Files that are on disk stay, unless they are wanted `again`.
    """
    kinds = (only,) if isinstance(only, str) else tuple(only)
    table, problems = get_extras(organism_named(organism), kinds, Progress(), again=again)
    if problems:
        raise InputError(" ".join(problems))
    return pd.DataFrame(table)


def _paths(given: File | Iterable[File]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


def _words(given: str | Iterable[str] | None) -> tuple[str, ...] | None:
    return None if given is None else (given,) if isinstance(given, str) else tuple(given)


def _hits(table: HitsLike, name_column: str | None = None) -> tuple[HitTable, Account]:
    if isinstance(table, str | PathLike):
        return read_hits(table, name_column=name_column)
    if not isinstance(table, pd.DataFrame | pd.Series):
        return hits_from("the list", [], [list(map(str, table))])
    frame = pd.DataFrame(table).reset_index(drop=table.index.dtype.kind == "i" and table.index.name is None)
    columns = [["" if pd.isna(cell) else str(cell) for cell in column] for _, column in frame.items()]
    titles = list(map(str, frame))
    if name_column not in (None, *titles):
        raise InputError(f'There is no column "{name_column}". The columns are {", ".join(titles)}.')
    return hits_from("the table", titles, columns, titles.index(name_column) if name_column else None)


def _with_known(dataset: Dataset, reference: SetsLike | None) -> Dataset:
    return dataset if reference is None else replace(dataset, known=_known(reference, dataset)).rematched()


def _reported(findings: Findings, save: File | Iterable[File]) -> pd.DataFrame:
    for path in _paths(save):
        refuse_to_lose_work(path, force=False, remedy="Give another name.")
        write_findings(findings, path, Progress())
    table = pd.DataFrame(findings.table)
    table.attrs.update(headline=findings.headline, methods=findings.paragraph, warnings=findings.warnings)
    return table


def _in_memory(network: object, options: NetworkOptions) -> tuple[Network, Account]:
    if isinstance(network, pd.DataFrame):
        return network_from_frame(network, options)
    import networkx

    if not isinstance(network, networkx.Graph):
        raise InputError(
            f"A network is a path, a networkx graph or a pandas table, not {type(network).__name__}."
        )
    return network_from_graph(network, options)


def _loaded(network: NetworkLike) -> Dataset:
    return network if isinstance(network, Dataset) else load(network)


def _network_of(complexes: SetsLike, network: "NetworkLike | None") -> Dataset | None:
    if network is not None:
        return _loaded(network)
    return complexes._dataset if isinstance(complexes, Prediction) else None


def _sets(complexes: SetsLike, dataset: Dataset | None) -> tuple[ProteinSets, Account]:
    if isinstance(complexes, str | PathLike):
        return read_complexes(complexes, dataset.index if dataset else None)
    given = list(complexes)
    if any(isinstance(each, str) or not isinstance(each, Iterable) for each in given):
        raise InputError("Each complex must be a list or set of identifiers, and not one name.")
    members = tuple(tuple(map(str, each)) for each in given)
    return ProteinSets(members, ("",) * len(members)), Account("Python", "sets", len(members))


def _known(reference: SetsLike, dataset: Dataset | None, *, cut: bool = True) -> KnownComplexes:
    if isinstance(reference, str | PathLike):
        return loading.known_at(Path(reference), dataset, Progress(), cut=cut)
    return KnownComplexes(*_sets(reference, dataset), cut=cut)
