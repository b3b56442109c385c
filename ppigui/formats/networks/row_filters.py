"""The user's filters, applied to a file's rows as they are read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np

from ppigui.core.arrays import Bools
from ppigui.core.filters import Condition, parse_conditions
from ppigui.formats.text.values import NumberReader


class RowFilters:
    def __init__(
        self, filters: Iterable[str], titles: Sequence[str], reader_for: Callable[[str], NumberReader]
    ) -> None:
        self._titles = {
            condition: condition.title_among(titles)
            for text in filters
            for condition in parse_conditions(text)
        }
        self._readers = {title: reader_for(title) for title in self._titles.values()}
        self._idle = set(self._titles)

    def failing(self, cells_of: Callable[[str], Sequence[str]]) -> dict[str, Bools]:
        """Rows to drop, by reason."""
        failed = {}
        for condition, title in self._titles.items():
            rows = ~_passing(condition, cells_of(title), self._readers[title])
            failed[f"rows that fail {title} {condition.sign} {condition.value}"] = rows
            if rows.any():
                self._idle.discard(condition)
        return failed

    def warnings(self) -> list[str]:
        """A filter that was meant for another scale lets everything through."""
        return [f"Every row passes the filter {each}." for each in self._titles if each in self._idle]


def _passing(condition: Condition, cells: Sequence[str], as_numbers: NumberReader) -> Bools:
    if condition.orders:
        return condition.passes(as_numbers(cells))
    column = np.array(list(cells), object) if condition.number is None else as_numbers(cells)
    return replace(condition, sign="=").passes(column) == (condition.sign == "=")
