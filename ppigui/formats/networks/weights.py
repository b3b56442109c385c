"""What a network's scores mean: their direction, their scale, and the strength that methods get."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ppigui.core.arrays import Bools, Floats
from ppigui.core.errors import ChoiceNeeded, InputError
from ppigui.formats.networks.options import NetworkOptions
from ppigui.formats.text.tables import key
from ppigui.formats.text.titles import is_distance, is_significance, lower_is_better

STRING_SCALE = 1000
DIRECTIONS = {False: "Higher is better", True: "Lower is better"}

_WEIGHT_TITLES = [
    re.compile(pattern)
    for pattern in (
        "(combined|final|overall|integrated)(score|weight|confidence)",
        "(edge)?weights?|score|confidence",
        "saintscore",
        "avgp|pint(eraction)?|prob(ability)?|reliability|mist(score)?|\\d?(pfc|ppv)",
    )
]
_ANY_SCORE = re.compile("score|weight|confidence|probability")
_BOOKKEEPING = re.compile(
    r".*(pubmed|pmid|year|taxon|taxid|organism|species|molecular|length|replicate|betweenness).*"
    r"|.*ids?|(cluster|module|complex|community|group)(number|no)?|index|rank|no|"
)
_WEAKEST = 0.001


def may_be_weight(title: str) -> bool:
    return not (is_significance(title) or is_distance(title) or _BOOKKEEPING.fullmatch(key(title)))


def weight_titles(titles: Sequence[str], filled: Sequence[str] = ()) -> list[str]:
    """The title that most clearly means a score or else, among the well `filled`, an FDR, P or distance.

    Several where they are equals, such as HEKScore and JurkatScore.
    """
    usable = [title for title in titles if may_be_weight(title)]
    best = [title for words in _WEIGHT_TITLES for title in usable if words.fullmatch(key(title))]
    scores = [title for title in usable if _ANY_SCORE.search(key(title))]
    lowest = sorted(
        filter(lower_is_better, filled), key=lambda t: (is_distance(t), not re.search("(?i)fdr|adj|^q", t))
    )
    return best[:1] or scores or lowest[:1]


def no_weight_among(titles: Sequence[str]) -> str:
    return f"No column was taken as the weight. It could be one of: {', '.join(titles[:5])}."


def strengths(scores: Floats, title: str) -> Floats:
    """From 0 to 1, for scores that are better when lower.

    With L = -log10 P, a P value or FDR gives L / (1 + L): 0.57 for 0.05, and 0.9 for 1e-9.
    A distance d gives m / (m + d), where m is the median.
    """
    if scores.max(initial=0) <= 1 and not is_distance(title):
        with np.errstate(divide="ignore"):
            return np.maximum(1 - 1 / (1 - np.log10(scores)), _WEAKEST)
    typical = np.median(scores[scores > 0]) if scores.any() else 1
    return typical / (typical + scores)


@dataclass(frozen=True)
class WeightMeaning:
    lower_is_better: bool
    scale: int
    """What the file's scores are divided by."""
    cutoff: float | None
    """After that division."""

    def beyond_cutoff(self, scores: Floats) -> Bools:
        if self.cutoff is None:
            return np.zeros(len(scores), bool)
        return scores > self.cutoff if self.lower_is_better else scores / self.scale < self.cutoff

    def weights(self, scores: Floats, title: str) -> Floats:
        if self.lower_is_better:
            return strengths(scores, title)
        return scores / self.scale if self.scale > 1 else scores

    @property
    def cutoff_words(self) -> str:
        return f"rows {'above' if self.lower_is_better else 'below'} the cut-off of {self.cutoff or 0:g}"


def string_meaning(scale: int, cutoff: float | None) -> WeightMeaning:
    """On STRING's scores, a cut-off of 700 is one of 0.7."""
    return WeightMeaning(False, scale, cutoff / STRING_SCALE if cutoff and cutoff > 1 else cutoff)


def judge_meaning(scores: Floats, title: str, options: NetworkOptions, path: Path | None) -> WeightMeaning:
    """By the user's choice, else by the title. Untitled scores that look like P values raise a question."""
    lower = options.lower_is_better
    if lower is None:
        lower = lower_is_better(title)
        if doubt := _doubt_of_direction(scores, title):
            raise ChoiceNeeded(
                f"The weights run from {scores.min():g} to {scores.max():g}, {doubt}. Which is better?",
                "lower_is_better",
                DIRECTIONS,
                path,
                flags="--lower-is-better or --higher-is-better",
            )
    # STRING publishes whole numbers from 150 up.
    if (
        not lower
        and len(scores)
        and scores.min() >= 150
        and scores.max() <= STRING_SCALE
        and not (scores % 1).any()
    ):
        return string_meaning(STRING_SCALE, options.cutoff)
    return WeightMeaning(lower, 1, options.cutoff)


def check_cutoff(scores: Floats, meaning: WeightMeaning, path: Path | None) -> None:
    """Refuse a cut-off that was meant for another scale, such as 0.7 on scores of 120 to 998."""
    if not (cutoff := meaning.cutoff) or not scores.any():
        return
    low, high = scores.min(where=scores > 0, initial=np.inf) / meaning.scale, scores.max() / meaning.scale
    if cutoff < 1 <= low < high or cutoff < 1 < low or cutoff > max(high, 1) * (1 if high <= 1 else 10):
        side = "below" if cutoff < low else "above"
        raise InputError(
            f"The cut-off of {cutoff:g} lies {side} every weight. They run from {low:g} to {high:g}, "
            "so give one on that scale.",
            path,
        )


def _doubt_of_direction(scores: Floats, title: str) -> str:
    if not lower_is_better(title):
        return "like P values" * (not weight_titles([title]) and _look_like_p_values(scores))
    may_exceed_one = is_distance(title) or re.search(r"(?i)%|percent|(?<![a-z])e[\W_]?val", title)
    if not may_exceed_one and 2 * np.count_nonzero(scores > 1) > len(scores):
        return f"so {title} may hold −log10 P rather than P"
    return ""


def _look_like_p_values(scores: Floats) -> bool:
    """Small fractions that span orders of magnitude, or that stop at a usual level of significance."""
    scores = scores[:: len(scores) // 100_000 + 1]
    scores = scores[scores > 0]
    if len(scores) < 3 or scores.max() > 1:
        return False
    return bool(scores.max() <= 0.05 or np.quantile(scores, 0.25) < 1e-3)
