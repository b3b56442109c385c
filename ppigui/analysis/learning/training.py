"""The whole model fitted to lessons: each scorer learns on what the ones before it propose."""

from collections.abc import Mapping

import numpy as np

from ppigui.analysis.learning.descent import Examples, Schedule, descended, untrained
from ppigui.analysis.learning.lessons import Lesson, Unseen
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.methods.ensemble.model import Model, Scorer

_HIDDEN_UNITS = {"affinity": (16,), "quality": (64,), "gain": (8,), "confidence": ()}
_ANEW = {
    "affinity": Schedule(30_000, 0.01, 3e-4),
    "quality": Schedule(50_000, 0.01, 2e-4),
    "gain": Schedule(10_000, 0.01, 1e-3),
    "confidence": Schedule(2_000, 0.02, 0),
}
_AGAIN = {
    "affinity": Schedule(400, 0.004, 0.03, anchored=True),
    "quality": Schedule(600, 0.004, 0.03, anchored=True),
    "gain": Schedule(400, 0.01, 0.03, anchored=True),
    "confidence": Schedule(300, 0.02, 0.01, anchored=True),
}


def trained(lessons: Mapping[Lesson, Unseen], start: Model | None, version: str, progress: Progress) -> Model:
    """From nothing, or from `start`, near which it then stays: one network cannot teach everything."""

    def fitted(name: str, parts: list[Examples]) -> Scorer:
        examples = Examples.joined(parts)
        if not examples.truths.any():
            raise InputError("The network shows too little of the known complexes to learn from them.")
        if start:
            return descended(getattr(start, name), examples, _AGAIN[name], progress)
        return descended(untrained(examples, _HIDDEN_UNITS[name]), examples, _ANEW[name], progress)

    taught = lessons.items()
    affinity = fitted("affinity", [lesson.of_edges(unseen) for lesson, unseen in taught])
    quality = fitted(
        "quality", [lesson.of_candidates(affinity, unseen, progress) for lesson, unseen in taught]
    )
    listings = [lesson.listing(affinity, quality, unseen, progress) for lesson, unseen in taught]
    gain = fitted("gain", [listing.of_gains() for listing in listings])
    confidence = fitted("confidence", [listing.of_confidences(gain) for listing in listings])

    def richness(vertebrate: bool) -> float:
        own = [each for each in listings if each.lesson.evidence.traits["vertebrate"] == vertebrate]
        if start and not own:
            return start.richness[vertebrate]
        weights = [each.lesson.weight for each in own]
        return round(float(np.average([each.richness(gain) for each in own], weights=weights)), 3)

    model = Model(version, affinity, quality, gain, confidence, (richness(False), richness(True)))
    # Through text, so that what is measured has the very digits that are kept.
    return Model.from_text(model.text())
