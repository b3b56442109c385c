"""The ensemble's model refitted to one network's known complexes, and judged on those that it did not see."""

import zlib
from dataclasses import replace
from functools import partial

import numpy as np

from ppigui.analysis.learning.folds import FOLDS, Split, dealt, matched_f
from ppigui.analysis.learning.lessons import Lesson, nothing
from ppigui.analysis.learning.training import trained
from ppigui.analysis.reference import Reference
from ppigui.core.arrays import Rows
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.methods.ensemble import EnsembleParameters, steps
from ppigui.methods.ensemble.edges import EdgeEvidence
from ppigui.methods.ensemble.model import Model, Refit, shipped_model
from ppigui.methods.method import LEARNED

FEWEST_KNOWN = 20


def refitted(evidence: EdgeEvidence, reference: Reference, progress: Progress) -> Model:
    """`reference` must be cut to the network. Refitting always starts from the shipped model."""
    known, shipped = reference.members, shipped_model()
    split, lesson = Split(evidence.network, known, dealt(known)), Lesson(evidence, (known,))
    if len(known) < FEWEST_KNOWN or len(np.unique(split.folds)) < FOLDS:
        raise InputError(
            f"Learning needs {FEWEST_KNOWN} known complexes in the network that are not mere variants of a "
            f"few. {reference.source} has {len(known):,} there."
        )
    inner, before, after = progress.quiet(), np.zeros(3, np.int64), np.zeros(3, np.int64)
    progress.stage("Learning from the known complexes")
    as_shipped = predicted(evidence, shipped, inner)
    for fold in range(FOLDS):
        progress.update(fold, FOLDS + 1)
        model = trained({lesson: partial(split.touches, fold)}, shipped, "", inner)
        before += split.tally(as_shipped, known, fold)
        after += split.tally(predicted(evidence, model, inner), known, fold)
    progress.update(FOLDS, FOLDS + 1)
    model = trained({lesson: nothing}, shipped, "", inner)
    return replace(
        model,
        version=f"{shipped.version}{LEARNED}{zlib.crc32(model.text().encode()):08x}",
        refit=Refit(evidence.network.name, reference.source, len(known), matched_f(before), matched_f(after)),
    )


def predicted(evidence: EdgeEvidence, model: Model, progress: Progress) -> Rows:
    """At the method's defaults."""
    defaults = EnsembleParameters()
    search = steps.search(evidence, model.affinity, model.quality, False, progress)
    listed = steps.listed(search, defaults.overlap, model, progress)
    return steps.confident(listed, defaults.confidence, defaults.min_size).members
