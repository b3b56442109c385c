"""Scores and GO terms as tables, the same for the window and the commands."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ppigui.analysis.enrichment import SIGNIFICANT, Enrichment
from ppigui.analysis.reference import SMALLEST, stand_in_network, whole_predictions
from ppigui.analysis.scoring import MEASURES, Matches, score
from ppigui.core.account import Account
from ppigui.core.annotations import ASPECTS
from ppigui.core.arrays import Column
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.protein_index import no_overlap
from ppigui.core.words import counted
from ppigui.methods.graph.neighbourhoods import edge_counts
from ppigui.methods.registry import method_named
from ppigui.project.dataset import Dataset, Knowledge, KnownComplexes
from ppigui.project.runs import Run
from ppigui.workflows.loading import new_dataset

DEMONSTRATION = (
    "These scores are a demonstration. The bundled complexes come from GO, which guides some methods, and "
    "networks such as STRING import curated complexes. Choose a method by independent known complexes."
)
GO_FLATTERS = "A method that GO guides is flattered by GO enrichment, and by known complexes drawn from GO."
_FITTED = (
    "The {} method was fitted to known yeast and human complexes, so its scores on those, and on their "
    "orthologues, are optimistic."
)
LEARNED_SCORES = (
    "These scores are no fair test if the known complexes are those that the model learned from. "
    "The Learn page has the cross-validated score."
)


def caveats(run: Run, dataset: Dataset) -> list[str]:
    """Why the run's scores may look better than they are."""
    if dataset.reference and dataset.reference.demonstration:
        return [DEMONSTRATION]
    method = method_named(run.method) if run.method else None
    fitted = method and dataset.context.organism in method.fitted_to
    doubts = {
        LEARNED_SCORES: dataset.reference and run.is_learned,
        _FITTED.format(method and method.title): dataset.reference and fitted and not run.is_learned,
        GO_FLATTERS: run.annotations,
    }
    return [sentence for sentence, holds in doubts.items() if holds]


def fitting_caveats(methods: Iterable[str], dataset: Dataset) -> list[str]:
    """For a comparison of methods: which of them have seen this organism's known complexes."""
    return [
        f"{method.title} was fitted to this organism's known complexes or their orthologues, "
        "so its result is optimistic."
        for method in map(method_named, dict.fromkeys(methods))
        if dataset.context.organism in method.fitted_to
    ]


@dataclass(frozen=True, eq=False)
class Evaluation:
    scores: dict[str, float]
    notes: tuple[str, ...]


def sets_dataset(sets: ProteinSets, knowledge: Knowledge, progress: Progress) -> Dataset:
    """For sets whose network is not at hand: their proteins, without interactions."""
    network = stand_in_network(sets)
    return new_dataset(network, Account(network.name, "complexes", len(sets)), progress, knowledge)


def evaluate(
    predicted: ProteinSets, known: KnownComplexes, dataset: Dataset, min_size: int = SMALLEST
) -> Evaluation:
    """Score a file's complexes. On a `sets_dataset`, `known` must not be cut."""
    try:
        reference = dataset.with_known(known).reference
    except InputError:
        if dataset.network.edge_count or known.cut:
            raise
        names = (name for members in known.sets.members for name in members)
        proteins = dataset.network.proteins
        raise no_overlap("known complexes", names, proteins, known.sets.source, "the predictions") from None
    assert reference is not None
    complexes = whole_predictions(predicted, dataset.index, reference, min_size)
    notes = [reference.description, *([DEMONSTRATION] if reference.demonstration else [])]
    if left_out := len(predicted) - len(complexes):
        notes.append(f"Left out {counted(left_out, 'prediction')}: copies, or under {min_size} proteins.")
    return Evaluation(score(complexes.members, reference), tuple(notes))


def measures_table(scores: Mapping[str, float]) -> dict[str, Column]:
    return {
        "Measure": np.array([meaning.label for meaning in MEASURES.values()], object),
        # As objects, counts stay whole numbers beside the fractions.
        "Value": np.array([scores[key] for key in MEASURES], object),
        "Meaning": np.array([meaning.explanation for meaning in MEASURES.values()], object),
    }


def missed_table(matches: Matches, dataset: Dataset) -> dict[str, Column]:
    """A row for each of `matches.missed`, with what may explain it."""
    reference = matches.reference
    missed, nearest = matches.missed, matches.of_known
    overlapped = nearest.partner[missed] >= 0
    inside = reference.inside.take(missed)
    proteins = [", ".join(reference.labels(reference.members[k], dataset.labels)) for k in missed.tolist()]
    return {
        "Known complex": np.array(reference.names, object)[missed],
        "Size": reference.listed_sizes[missed],
        "In network": inside.sizes,
        "Interactions": edge_counts(dataset.network, inside)[0],
        "Nearest": np.where(overlapped, nearest.partner[missed] + 1, np.nan),
        "Overlap": np.where(overlapped, nearest.affinity[missed], np.nan),
        "Proteins": np.array(proteins, object),
    }


def enrichment_table(enrichment: Enrichment, names: Sequence[str]) -> dict[str, Column]:
    """A row for each term of each complex, and an empty one for a complex that has no term."""
    background, ontology = enrichment.background, enrichment.background.ontology
    counts = np.diff(enrichment.starts)
    owners = np.repeat(np.arange(len(enrichment)), np.maximum(counts, 1))
    filled = counts[owners] > 0

    def spread(values: Column, missing: object) -> Column:
        column = np.full(len(owners), missing, object if isinstance(missing, str) else type(missing))
        column[filled] = values
        return column

    terms = background.terms[enrichment.tested]
    return {
        "Complex": owners + 1,
        "Term": spread(np.array(ontology.names, object)[terms], ""),
        "Significant": np.where(spread(enrichment.corrected_p, 1.0) < SIGNIFICANT, "Yes", "No").astype(
            object
        ),
        "Corrected P": spread(enrichment.corrected_p, np.nan),
        "P": spread(enrichment.p, np.nan),
        "Hits": spread(enrichment.hits, np.nan),
        "Size": enrichment.sizes[owners],
        "Term size": spread(background.term_sizes[enrichment.tested], np.nan),
        "Background": np.full(len(owners), background.size),
        "Aspect": spread(np.array(list(ASPECTS), object)[ontology.aspects[terms]], ""),
        "GO ID": spread(np.array(ontology.ids, object)[terms], ""),
        "Name": np.array(names, object)[owners],
    }


def enrichment_sentence(enrichment: Enrichment, by_chance: float) -> str:
    return (
        f"{enrichment.significant.sum():,} of {counted(len(enrichment), 'complex')} ({enrichment.share:.1%}) "
        f"have a significant GO term, beside {by_chance:.1%} of random sets of the same sizes."
    )
