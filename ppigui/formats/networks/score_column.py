"""A network's weights as they are read: checked row by row, and given their meaning at the end."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from ppigui.core.arrays import Bools, Column, Floats
from ppigui.core.errors import ChoiceNeeded
from ppigui.formats.networks.batches import AccountDraft, Batch, brief
from ppigui.formats.networks.options import BAD_WEIGHTS, DECIMAL_MARKS, NetworkOptions
from ppigui.formats.networks.weights import WeightMeaning, check_cutoff, judge_meaning
from ppigui.formats.text.titles import lower_is_better
from ppigui.formats.text.values import DecimalMark, NumberReader, decimal_mark

_ZERO = "rows with a score of 0, which is no interaction"

WholeColumn = Callable[[], Iterable[str]]


class ScoreColumn:
    def __init__(self, path: Path | None, options: NetworkOptions, draft: AccountDraft) -> None:
        self._path, self._options, self._draft = path, options, draft
        self.given_title = ""
        self.whole: WholeColumn = tuple
        """Every cell, in case the number format must be found."""
        self.usual_mark: DecimalMark | None = None
        """What the file's layout suggests, where its numbers leave the format open."""
        self.meaning: WeightMeaning | None = None
        """Set beforehand if the format settles it. Otherwise it is judged once all are read."""
        self.optional = False
        """If so, a row without a weight leaves the network unweighted instead of raising."""
        self._as_numbers = self.reader_of(lambda: self.whole())

    @property
    def title(self) -> str:
        return self.given_title or "score"

    def reader_of(self, whole: WholeColumn) -> NumberReader:
        """For this or any other column of the file."""

        def find_mark() -> DecimalMark:
            if mark := self._options.decimal or decimal_mark(whole()) or self.usual_mark:
                return mark
            example = next(cell for cell in whole() if "," in cell)
            problem = f"Every number is written like {example}. Does the comma mark decimals or thousands?"
            raise ChoiceNeeded(problem, "decimal", DECIMAL_MARKS, self._path)

        return NumberReader(find_mark)

    def read(self, batch: Batch, wanted: Bools) -> Floats | None:
        """Rows with a bad weight raise a question or, once it is answered, leave `wanted`."""
        if batch.weights is None or self._options.ignores_weights:
            return None
        scores = self._as_numbers(batch.weights)
        bad = wanted & ~(scores >= 0)
        if self.optional and bad.any():
            bad &= np.array([bool(cell) for cell in batch.weights])
        if not bad.any():
            return scores
        if self._options.bad_weights is None:
            row = int(bad.argmax())
            cell, line, place = brief(batch.weights[row]), batch.lines[row], self._draft.place
            fault = f"is negative ({cell})" if scores[row] < 0 else f'is not a number ("{cell}")'
            where = "" if place == "line" else f" ({place} {line:,})"
            problem = f"The weight of {batch.pair(row)}{where} {fault if cell else 'is missing'}."
            raise ChoiceNeeded(problem, "bad_weights", BAD_WEIGHTS, self._path, None if where else line)
        self._draft.drop(wanted, {"rows whose weight is not a number": bad & np.isnan(scores)}, batch)
        if self._options.bad_weights == "drop":
            self._draft.drop(wanted, {"rows with a negative weight": bad}, batch)
            return scores
        self._draft.tally_rows("remapped", "negative weights, taken by their magnitude", bad & wanted, batch)
        return np.abs(scores)

    def settle(self, scores: Floats | None, kept: Bools, columns: dict[str, Column]) -> WeightMeaning | None:
        """None if the network is unweighted after all. Rows that score 0 leave `kept`."""
        if scores is None or not self._are_weights(scores, kept, columns):
            if self._options.cutoff:
                self._draft.warnings.append("The network has no weights, so the cut-off has no effect.")
            return None
        usable = scores if kept.all() else scores[kept]
        meaning = self.meaning or judge_meaning(usable, self.given_title, self._options, self._path)
        check_cutoff(usable, meaning, self._path)
        if meaning.scale > 1:
            self._draft.notes.append("The weights are on STRING's scale of 0-1000, and are shown as 0-1.")
        elif len(usable):
            better = (
                "Lower is better; methods get a strength" if meaning.lower_is_better else "Higher is better"
            )
            self._draft.notes.append(f"Weights run from {usable.min():g} to {usable.max():g}. {better}.")
        if not meaning.lower_is_better:
            self._draft.drop(kept, {_ZERO: scores == 0})
        return meaning

    def _are_weights(self, scores: Floats, kept: Bools, columns: dict[str, Column]) -> bool:
        if lacking := np.count_nonzero(np.isnan(scores) & kept):
            if lacking < kept.sum():
                columns.setdefault("score", scores)
                self._draft.notes.append(
                    f"{lacking:,} rows have no score, so the scores are not used as weights."
                )
            return False
        ones = scores == 1
        if kept.sum() < 2 or self._options.cutoff or not (ones & kept).any():
            return True
        lower = self._options.lower_is_better or lower_is_better(self.title)
        if not (ones | ~kept | ((scores == 0) & (not lower))).all():
            return True
        self._draft.drop(kept, {_ZERO: ~ones})
        self._draft.notes.append("Every weight is 1, so the network counts as unweighted.")
        return False
