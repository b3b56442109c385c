"""The schema of a project: what the user gave and did, and what was found. The rest is worked out anew.

The keys here and in `inputs.py` are the format, which docs/projects.md describes.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from ppigui.analysis.robustness import Robustness
from ppigui.analysis.virtual_edges import VirtualEdges
from ppigui.core.complexes import Complexes, Measure
from ppigui.core.errors import InputError
from ppigui.core.experiment import Experiment, HitTable
from ppigui.core.network import Network
from ppigui.core.parameters import Parameters
from ppigui.methods.registry import DEFAULT_METHOD, method_named, method_names
from ppigui.project.curation import Curated
from ppigui.project.dataset import Dataset
from ppigui.project.disease_study import DiseaseStudy
from ppigui.project.document import Project
from ppigui.project.origin import Origin
from ppigui.project.runs import Run
from ppigui.project.statistics import KeptStatistics
from ppigui.project.storage import inputs, styles
from ppigui.project.storage.checks import require, require_within
from ppigui.project.storage.codecs import (
    ARRAY,
    FLAG,
    NUMBER,
    NUMBERS,
    SCALAR,
    TEXT,
    WORDS,
    Codec,
    list_of,
    map_of,
    record,
    shared,
)
from ppigui.project.tuning import Tuning
from ppigui.project.view import Selection, ViewState

Values = Mapping[str, Any]
_VALUES = map_of(SCALAR)
PARAMETERS = Codec(lambda parameters, archive: _VALUES.encode(parameters.values(), archive), _VALUES.decode)
"""Read as plain values, since only the method beside them says what they mean."""


def _parameters(method: str | None, values: Values | None) -> Parameters | None:
    """None if this installation has no such method, or the method no longer takes these values."""
    if method and values is not None:
        with suppress(InputError, TypeError):
            return replace(method_named(method).defaults, **values)
    return None


ORIGIN: Codec = record(
    Origin,
    source=TEXT,
    file=TEXT,
    reading=inputs.READING.at("options"),
    parents=list_of(Codec(lambda *given: ORIGIN.encode(*given), lambda *given: ORIGIN.decode(*given))),
    steps=WORDS,
)
CURATED = record(
    Curated,
    id=TEXT,
    members=WORDS,
    stands_for=list_of(WORDS),
    change=TEXT,
    name=TEXT,
    note=TEXT,
    starred=FLAG,
    rejected=FLAG,
)


def _tuning(method: str, parameters: Values, **rest: Any) -> Tuning | None:
    known = _parameters(method, parameters)
    return Tuning(method, known, **rest) if known else None


TUNING = record(
    _tuning,
    method=TEXT,
    parameters=PARAMETERS,
    varied=map_of(list_of(SCALAR)),
    measured=map_of(map_of(NUMBER), key=NUMBERS),
    refused=map_of(TEXT, key=NUMBERS),
    virtual=list_of(record(VirtualEdges, kind=TEXT, taus=ARRAY, counts=ARRAY)),
)
ROBUSTNESS = record(
    Robustness, description=TEXT, methods=WORDS, shares=ARRAY, scores=ARRAY, refused=map_of(TEXT)
)
HITS = record(HitTable, source=TEXT, names=WORDS, columns=inputs.COLUMNS, notes=WORDS)
EXPERIMENT = record(
    Experiment,
    hits=HITS,
    values=WORDS,
    filters=WORDS,
    background=HITS,
    merge_variants=FLAG,
    known_edges=FLAG,
    known_from=TEXT,
    second_condition=TEXT,
)
STATISTICS = record(
    KeptStatistics, revision=TEXT, cutoff=NUMBER, columns=inputs.COLUMNS, summary=map_of(NUMBER), notes=WORDS
)


def _at_cutoff(loaded: Network, cutoff: float | None) -> Network:
    return loaded if cutoff == loaded.cutoff else loaded.above(cutoff)


def _dataset(loaded: Network, cutoff: float | None, **rest: Any) -> Dataset:
    dataset = Dataset(loaded=loaded, network=_at_cutoff(loaded, cutoff), **rest)
    require(dataset.positions is None or dataset.positions.shape == (loaded.protein_count, 2))
    require(all(len(each) == loaded.protein_count for each in dataset.current_statistics.columns.values()))
    return replace(dataset.rematched(), tuning=dataset.tuning, robustness=dataset.robustness)


DATASET = record(
    _dataset,
    id=TEXT,
    revision=TEXT,
    title=TEXT,
    origin=ORIGIN,
    network=inputs.NETWORK.at("loaded"),
    account=inputs.ACCOUNT,
    was_cut=FLAG,
    cutoff=NUMBER.at("network.cutoff"),
    knowledge=inputs.KNOWLEDGE,
    genes=inputs.GENES.at("context"),
    known_complexes=inputs.KNOWN_COMPLEXES.at("known"),
    string_channels=inputs.EVIDENCE.at("channels"),
    columns=inputs.COLUMNS,
    positions=ARRAY,
    curation=list_of(CURATED),
    style=styles.STYLE,
    experiment=EXPERIMENT,
    learned=TEXT,
    tuning=TUNING,
    robustness=ROBUSTNESS,
    statistics=STATISTICS,
)

COMPLEXES = record(
    Complexes,
    members=inputs.SETS,
    roles=ARRAY,
    role_names=WORDS,
    measures=list_of(record(Measure, name=TEXT, values=ARRAY, thresholds=ARRAY)),
    confidence=ARRAY,
    names=WORDS,
    outliers=ARRAY,
    unsplit=inputs.SETS,
    virtual_edges=ARRAY,
    facts=map_of(NUMBER),
    notes=WORDS,
    details=WORDS,
)
RUN = shared(
    record(
        dict,  # It becomes a `Run` once its network has been read.
        id=TEXT,
        name=TEXT,
        network=TEXT.at("dataset_id"),
        revision=TEXT,
        cutoff=NUMBER.at("network.cutoff"),
        method=TEXT,
        parameters=PARAMETERS,
        model=TEXT,
        release=TEXT,
        knowledge=inputs.KNOWLEDGE,
        annotations=inputs.ANNOTATIONS,
        complexes=COMPLEXES,
        seconds=NUMBER,
    )
)
DISEASE_STUDY = record(
    DiseaseStudy,
    diseases=list_of(inputs.GENE_LIST),
    evidence=list_of(inputs.EVIDENCE),
    pathways=list_of(inputs.NAMED_SETS),
    threshold=NUMBER,
    network_kind=TEXT,
    built_in=FLAG,
)


def _project(
    datasets: tuple[Dataset, ...],
    method: str,
    settings: Mapping[str, Values],
    run: Values | None,
    kept: tuple[Values, ...],
    **rest: Any,
) -> Project:
    by_id = {each.id: each for each in datasets}

    @cache
    def network(dataset_id: str, cutoff: float | None) -> Network:
        dataset = by_id[dataset_id]
        return dataset.network if cutoff == dataset.network.cutoff else _at_cutoff(dataset.loaded, cutoff)

    def built(cutoff: float | None, method: str | None, parameters: Values | None, **rest: Any) -> Run:
        """A run that cannot be repeated here opens as an imported result."""
        known = _parameters(method, parameters)
        made = Run(
            network=network(rest["dataset_id"], cutoff),
            method=method if known else None,
            parameters=known,
            **rest,
        )
        require(made.is_of(by_id[made.dataset_id]))
        require_within(made.complexes.members.indices, made.network.protein_count)
        return made

    runs = {each["id"]: built(**each) for each in (*([run] if run else []), *kept)}
    project = Project(
        datasets=datasets,
        method=method if method in method_names() else DEFAULT_METHOD,
        settings={name: known for name, values in settings.items() if (known := _parameters(name, values))},
        run=runs[run["id"]] if run else None,
        kept=tuple(runs[each["id"]] for each in kept),
        **rest,
    )
    require(project.run is None or project.run.dataset_id == project.active)
    # The sliders cannot bring back an imported result.
    return project.keeping(project.run) if project.run and project.run.method is None else project


PROJECT = record(
    _project,
    networks=list_of(DATASET).at("datasets"),
    shown_network=TEXT.at("active"),
    method=TEXT,
    settings=map_of(PARAMETERS),
    shown_run=RUN.at("run"),
    kept_runs=list_of(RUN).at("kept"),
    disease=DISEASE_STUDY,
    figures=list_of(styles.FIGURE),
    notes=TEXT,
)
VIEW = record(
    ViewState, tab=TEXT, camera=NUMBERS, selection=record(Selection, complexes=NUMBERS, proteins=ARRAY)
)
