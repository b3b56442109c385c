"""Learning from a dataset's known complexes, and what to say of the result."""

from dataclasses import replace

from ppigui.analysis.learning.refit import refitted
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.methods.ensemble import is_vertebrate, model_in
from ppigui.methods.ensemble.edges import edge_evidence
from ppigui.methods.ensemble.model import Refit
from ppigui.methods.ensemble.terms import terms_of
from ppigui.project.dataset import Dataset

LEARNER = "ensemble"
_NEEDS_KNOWN = "Learning needs your own list of known complexes, such as CORUM or the Complex Portal."
_FROM_GO = " The bundled ones come from GO, which guides the method."


def why_it_cannot_learn(dataset: Dataset) -> str:
    """Empty if it can try."""
    if dataset.known is None or dataset.known.demonstration:
        return _NEEDS_KNOWN + _FROM_GO * (dataset.known is not None)
    return dataset.reference_problem or "The network has no interactions." * (not dataset.network.edge_count)


def learned_model(dataset: Dataset, use_go: bool, progress: Progress) -> str:
    """The text of the ensemble's model, refitted to the dataset's network and known complexes."""
    if problem := why_it_cannot_learn(dataset):
        raise InputError(problem)
    assert dataset.known is not None
    network, reference = dataset.network, dataset.with_known(replace(dataset.known, cut=True)).reference
    assert reference is not None
    terms = terms_of(network, dataset.annotations if use_go else None, progress)
    evidence = edge_evidence(network, terms, is_vertebrate(dataset.context.organism), progress)
    return refitted(evidence, reference, progress).text()


def refit_in(text: str) -> Refit:
    if (refit := model_in(text).refit) is None:
        raise InputError("This model has not learned from any known complexes.")
    return refit


def outcome(refit: Refit) -> str:
    return f"Cross-validated matched F: {refit.before:.3f} before, {refit.after:.3f} after"


def account_of(refit: Refit) -> str:
    gain = "" if refit.after > refit.before else " Learning gained nothing here."
    return (
        f"The ensemble learned from {counted(refit.complexes, 'known complex')} of {refit.source}, in "
        f"{refit.network}. Each fifth of them was scored by a refit that had seen none of their pairs.{gain} "
        "The shipped model was fitted to yeast and human catalogues, so on those both scores are optimistic."
    )
