"""The proteins that a file names, and what it says about them."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from ppigui.core.arrays import Bools, Column, Floats, Ints
from ppigui.core.organisms import species_called, taxon_in
from ppigui.formats.text.cells import Codes, take
from ppigui.formats.text.tables import key
from ppigui.formats.text.values import NO_NAME

MOST_PROTEINS = 200_000
SYMBOL = "\0symbol"
"""Among the protein columns, the one that becomes `Network.symbols`."""

_SAMPLE = 200
_TAXON_TITLE = re.compile(r"(ncbi|stringdb)?(tax(on(omy)?)?|organism|species)(id|name)?(interactor)?[ab12]?")
_OF_KIN = re.compile(r"(?i)ortholog|homolog|human|yeast|mouse")

Value = TypeVar("Value")


class Roster:
    """A protein is a code until `places` numbers those that belong to the network."""

    def __init__(self) -> None:
        self.names = Codes()
        self.names.of(list(NO_NAME))
        self.belongs = np.zeros(MOST_PROTEINS + len(NO_NAME), bool)
        self._columns: dict[str, dict[int, str]] = defaultdict(dict)
        self._described: dict[str, Bools] = defaultdict(lambda: np.zeros_like(self.belongs))
        self._positions: dict[int, tuple[float, float]] = {}

    def declare(self, codes: Ints, columns: Mapping[str, Sequence[str]], positions: Floats | None) -> None:
        self.belongs[codes] = True
        for title, cells in columns.items():
            self._columns[title].update(zip(codes.tolist(), cells, strict=True))
        if positions is not None:
            self._positions.update(zip(codes.tolist(), map(tuple, positions.tolist()), strict=True))

    def describe(self, title: str, cells: Sequence[str], codes: Ints, wanted: Bools) -> None:
        """Each protein takes a column's value from the first rows that give one."""
        rows = np.flatnonzero(wanted & ~self._described[title][codes])
        given = zip(codes[rows].tolist(), take(cells, rows), strict=True)
        values = {code: cell for code, cell in given if cell not in NO_NAME}
        self._columns[title] |= values
        self._described[title][list(values)] = True

    def members(self) -> tuple[Ints, list[str]]:
        self.belongs[: len(NO_NAME)] = False
        every, codes = list(self.names), np.flatnonzero(self.belongs)
        return codes, [every[code] for code in codes.tolist()]

    def columns(self, places: Ints) -> dict[str, list[str]]:
        return {title: _by_place(cells, places, "") for title, cells in self._columns.items()}

    def positions(self, places: Ints) -> Floats:
        """NaN for a protein that has none."""
        return np.array(_by_place(self._positions, places, (np.nan, np.nan)) if self._positions else [])


def stated_taxon(
    names: Sequence[str], of_proteins: Mapping[str, Column], of_edges: Mapping[str, Column]
) -> int | None:
    """The species in most rows of a taxon column, or the one that the proteins' identifiers spell out."""
    counts = species_in(of_proteins) + species_in(of_edges)
    for taxon, count in counts.most_common(1):
        if taxon and 2 * count > counts.total():
            return taxon
    own = (
        column
        for title, column in of_proteins.items()
        if column.dtype == object and not _OF_KIN.search(title)
    )
    return next(filter(None, map(taxon_in, [_some(names), *map(_some, own)])), None)


def species_in(columns: Mapping[str, Column]) -> Counter[int | None]:
    """In a sample of the cells of any taxon columns."""
    titles = [title for title in columns if _TAXON_TITLE.fullmatch(key(title))]
    return Counter(species_called(cell) for title in titles for cell in _some(columns[title]))


def _some(column: Column | Sequence[str]) -> list[str]:
    return list(map(str, column[:: len(column) // _SAMPLE + 1]))


def _by_place(by_code: Mapping[int, Value], places: Ints, default: Value) -> list[Value]:
    values, place_of = [default] * (int(places.max()) + 1), places.tolist()
    for code, value in by_code.items():
        if place_of[code] >= 0:
            values[place_of[code]] = value
    return values
