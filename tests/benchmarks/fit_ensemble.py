"""Fit the ensemble's model anew, and write it: python -m tests.benchmarks.fit_ensemble"""

from functools import partial

from ppigui.analysis.learning.lessons import nothing
from ppigui.analysis.learning.training import trained
from ppigui.core.progress import Progress
from ppigui.methods.ensemble.model import MODEL_FILE
from tests.benchmarks.ensemble_cases import fitting_cases

VERSION = "2"
"""Raise it with every fit that is released, since runs record it."""


def fitted(without_fold=None):
    lessons = {
        case.lesson: nothing if without_fold is None else partial(case.split.touches, without_fold)
        for case in fitting_cases()
    }
    return trained(lessons, None, VERSION, Progress())


if __name__ == "__main__":
    MODEL_FILE.write_text(fitted().text(), encoding="utf-8")
