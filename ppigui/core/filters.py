"""Conditions on a table's columns, such as `BFDR<=0.01`: for `--filter`, the preview and every table."""

import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ppigui.core.arrays import Bools, Column
from ppigui.core.errors import InputError

_ORDERS: dict[str, Callable[[Any, float], Any]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_SPELLINGS = {"≤": "<=", "=<": "<=", "≥": ">=", "=>": ">=", "==": "=", "≠": "!=", "<>": "!="}
_SIGN = "<=|>=|=<|=>|==|!=|<>|[<>=≤≥≠]"
_QUOTED = r""""[^"]*"|'[^']*'"""
_CONDITION = re.compile(rf"\s*({_QUOTED}|[^<>=≤≥≠]+?)\s*({_SIGN})\s*([^<>=≤≥≠\s].*?)\s*", re.S)
_TOKEN = re.compile(rf'"[^"]*"|<[A-Za-z]+>\S*|{_SIGN}|(?:(?!{_SIGN})\S)+')
_AND = re.compile(rf"(?i)(?:;|&+|,\s|\sand\s)(?=[^;&]*?(?:{_SIGN}))")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_TRUTH = {"true": "yes", "false": "no"}


@dataclass(frozen=True)
class Condition:
    column: str
    """As it was typed. `title_among` finds the column that it means."""
    sign: str
    """<, <=, >, >=, = or !=."""
    value: str

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if not (match := _CONDITION.fullmatch(text)) or not match[1].strip():
            raise InputError(f'The filter "{text}" needs a column, a sign and a value, as in BFDR<=0.01.')
        condition = cls(match[1].strip("\"'"), _SPELLINGS.get(match[2], match[2]), match[3].strip("\"'"))
        if condition.sign in _ORDERS and condition.number is None:
            raise InputError(f'In the filter "{text}", {condition.value} is not a number.')
        return condition

    def __str__(self) -> str:
        return f"{self.column}{self.sign}{self.value}"

    @property
    def number(self) -> float | None:
        text = self.value.replace("\N{MINUS SIGN}", "-")
        text = text.replace(",", "" if _THOUSANDS.fullmatch(text) else ".")
        try:
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            return None
        return None if np.isnan(number) else number

    @property
    def orders(self) -> bool:
        """Whether it can only be asked of numbers."""
        return self.sign in _ORDERS

    def title_among(self, titles: Iterable[str]) -> str:
        titles = list(titles)
        found = _fitting(self.column, titles)
        if len(found) != 1:
            problem = "several columns fit" if found else "there is no column"
            choices = " ".join(", ".join((found or titles)[:30]).split()) or "none"
            raise InputError(f'In the filter "{self}", {problem} "{self.column}". Choose from: {choices}.')
        return found[0]

    def passes(self, column: Column) -> Bools:
        """A missing number passes nothing. Text is compared whole, whatever its letter case."""
        number = self.number
        if column.dtype.kind in "iuf" and number is not None:
            if self.orders:
                return _ORDERS[self.sign](column, number)
            return column == number if self.sign == "=" else (column < number) | (column > number)
        if self.orders or column.dtype.kind in "iuf":
            held = "text" if self.orders else "numbers"
            raise InputError(f'The filter "{self}" cannot be used, since that column holds {held}.')
        cells, wanted = column.tolist(), _plain(self.value)
        equal = {cell for cell in set(cells) if _plain(cell) == wanted}
        return np.array([cell in equal for cell in cells], bool) == (self.sign == "=")


def parse_conditions(text: str) -> list[Condition]:
    """One or several, as in `BFDR<=0.01 and MIST>=0.7`. `;`, `&` and a comma also join them."""
    return [Condition.parse(part) for part in _AND.split(text) if part.strip()]


def passing(filters: Iterable[str], columns: Mapping[str, Column]) -> Bools:
    """The rows that meet every filter."""
    kept = np.ones(len(next(iter(columns.values()), ())), bool)
    for text in filters:
        for condition in parse_conditions(text):
            kept &= condition.passes(columns[condition.title_among(columns)])
    return kept


def split_query(query: str, titles: Sequence[str]) -> tuple[list[Condition], list[str]]:
    """What was typed above a table, such as `ribosome fold change > 2`, as conditions and plain words.

    A condition that still lacks its value is left out, so that the table holds still while it is typed.
    """
    conditions, words, start = [], [], 0
    tokens = _TOKEN.findall(_AND.sub(" ", query))
    for place, token in enumerate(tokens):
        if place > start and re.fullmatch(_SIGN, token):
            fitting = (at for at in range(start, place) if _fitting(" ".join(tokens[at:place]), titles))
            if (first := next(fitting, None)) is None and token not in _ORDERS:
                continue  # A name may hold such a sign.
            first = place - 1 if first is None else first
            words += tokens[start:first]
            if tokens[place + 1 :]:
                conditions.append(Condition.parse(" ".join(tokens[first : place + 2])))
            start = place + 2
    return conditions, [word.strip('"') for word in words + tokens[start:]]


def _fitting(typed: str, titles: Sequence[str]) -> list[str]:
    """The titles that are `typed`, or else start with it, or else hold it: BFDR finds Saint_BFDR."""
    wanted = _letters(typed)
    for fits in (str.__eq__, str.startswith, str.__contains__):
        if wanted and (found := [title for title in titles if fits(_letters(title), wanted)]):
            return [typed] if typed in found else found
    return []


def _letters(title: str) -> str:
    return re.sub(r"[\W_]+", "", title.casefold())


def _plain(value: object) -> str:
    text = str(value).casefold()
    return _TRUTH.get(text, text)
