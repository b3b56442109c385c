"""Rows of interactions gathered into a network, with the account of what became of each."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

import numpy as np

from ppigui.core.account import Account, Entry
from ppigui.core.arrays import Bools, Column, Floats, Ints
from ppigui.core.errors import ChoiceNeeded, InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.identifiers.protein_names import remarks, without_isoform
from ppigui.formats.networks.column_roles import is_significance
from ppigui.formats.networks.options import BAD_WEIGHTS, NetworkOptions
from ppigui.formats.networks.stars import STARS, is_stars
from ppigui.formats.text.cells import Codes, take
from ppigui.formats.text.tables import numbers
from ppigui.formats.text.values import NO_NAME, typed

MOST_PROTEINS = 200_000
SYMBOL = "\0symbol"
"""Among the protein columns, the one that becomes `Network.symbols`."""
_MOST_ATTRIBUTE_CELLS = 30_000_000
_EXAMPLES = 3
_FEW_WEIGHTS = 11_000

Cells = Sequence[str]
Value = TypeVar("Value")


@dataclass
class Batch:
    """Some rows of a file, column by column."""

    lines: Sequence[int]
    first: Cells
    second: Cells
    weights: Cells | None = None
    edge_columns: Mapping[str, Cells] = field(default_factory=dict)
    protein_columns: Mapping[str, tuple[Cells, Cells]] = field(default_factory=dict)
    """What each row says about its first and its second protein."""
    unwanted: Mapping[str, Bools] = field(default_factory=dict)
    """Rows to drop, by reason. A row is counted under the first that applies."""


class Collector:
    """Every network reader feeds one of these, so all formats follow the same rules."""

    def __init__(self, path: Path | None, format: str, options: NetworkOptions, progress: Progress) -> None:
        self.path, self.format, self.options, self.progress = path, format, options, progress
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.place = "line"
        """What `Batch.lines` count: lines, rows or edges."""
        self.scale: int | None = None
        """1000 for STRING's whole-number scores, 1 for others, None to judge by the weights."""
        self.weights_optional = False
        """If so, a row without a weight leaves the network unweighted instead of raising."""
        self.functional = False
        self.second_is_prey = False
        """If so, a row's other numbers, such as a spectral count, also describe its second protein."""
        self.rename: Callable[[list[str]], list[str]] = list
        """Settles the proteins' names once all are known. Those given one name become one protein."""
        self.rows = 0
        self._names = Codes()
        self._names.of(list(NO_NAME))
        self._kept = np.zeros(MOST_PROTEINS + len(NO_NAME), bool)
        self._ends: list[Ints] = [np.empty((2, 0), np.int32)]
        self._weights: list[Floats] = []
        self._weight_codes = Codes()
        self._weight_values: Floats = np.empty(0)
        self._edge_columns: dict[str, tuple[Codes, list[Ints]]] | None = {}
        self._protein_columns: dict[str, dict[int, str]] = defaultdict(dict)
        self._described: dict[str, Bools] = defaultdict(lambda: np.zeros_like(self._kept))
        self._positions: dict[int, tuple[float, float]] = {}
        self._entries: dict[str, Entry] = {}
        self._stored = 0

    def add_proteins(
        self, names: Cells, columns: Mapping[str, Cells] | None = None, positions: Floats | None = None
    ) -> None:
        """Proteins that belong to the network whether or not they have an interaction."""
        codes = self._code(names)
        self._kept[codes] = True
        for title, cells in (columns or {}).items():
            self._protein_columns[title].update(zip(codes.tolist(), cells, strict=True))
        if positions is not None:
            self._positions.update(zip(codes.tolist(), map(tuple, positions.tolist()), strict=True))

    def add(self, batch: Batch) -> None:
        self.progress.check()
        self.rows += len(batch.lines)
        wanted = np.ones(len(batch.lines), bool)

        def drop(reason: str, rows: Bools) -> None:
            places = np.flatnonzero(rows & wanted)
            wanted[places] = False
            self.tally("dropped", reason, len(places), [self._example(batch, i) for i in places[:_EXAMPLES]])

        for reason, rows in batch.unwanted.items():
            drop(reason, rows)
        ends = np.stack([self._code(cells, wanted) for cells in (batch.first, batch.second)])
        drop("rows that lack one of the two proteins", ends.min(axis=0) < len(NO_NAME))
        weights = None if self.options.ignores_weights else self._checked_weights(batch, wanted, drop)
        self._describe_proteins(batch, ends, wanted)
        drop("self-interactions", ends[0] == ends[1])
        if (
            weights is not None
            and self.scale
            and not self.weights_optional
            and self.options.cutoff is not None
        ):
            drop(self._below_cutoff(), weights / self.scale < self._cutoff())
        chosen = slice(None) if wanted.all() else np.flatnonzero(wanted)
        self._ends.append(ends[:, chosen])
        self._stored += int(wanted.sum())
        if weights is not None:
            self._weights.append(weights[chosen])
        self._store_edge_columns(batch.edge_columns, chosen)

    def tally(self, outcome: str, reason: str, amount: int, examples: Sequence[str] = ()) -> None:
        if amount:
            entry = self._entries.get(reason, Entry(outcome, 0, reason))
            shown = (*entry.examples, *examples)[:_EXAMPLES]
            self._entries[reason] = replace(entry, count=entry.count + amount, examples=shown)

    def finish(self, name: str) -> tuple[Network, Account]:
        self.progress.stage("Building the network")
        names, places = self._final_names()
        (first, second), self._ends = places[np.concatenate(self._ends, axis=1)], []
        columns = {title: self._edge_column(title) for title in self._edge_columns or {}}
        of_preys = self._of_preys(columns, second, len(names)) if self.second_is_prey else {}
        weights = self._final_weights(columns)
        cutoff = None if weights is None or self.options.cutoff is None else self._cutoff()
        if weights is not None and cutoff is not None and not (heavy := weights >= cutoff).all():
            self.tally("dropped", self._below_cutoff(), int((~heavy).sum()))
            first, second, weights = first[heavy], second[heavy], weights[heavy]
            columns = {title: column[heavy] for title, column in columns.items()}
        described = {title: _by_place(cells, places, "") for title, cells in self._protein_columns.items()}
        symbols = ["" if symbol in NO_NAME else symbol for symbol in described.pop(SYMBOL, [])]
        self.progress.check()
        network = Network.from_codes(
            names,
            first,
            second,
            weights,
            name=name,
            symbols=symbols if any(symbols) else None,
            protein_columns=of_preys
            | {title: typed(cells) for title, cells in described.items() if any(cells)},
            edge_columns=columns,
            positions=self._final_positions(places),
            functional=self.functional,
            cutoff=cutoff,
        )
        self.progress.check()
        loops = int((first == second).sum())
        self.tally("dropped", "self-interactions", loops)
        if repeats := len(first) - loops - network.edge_count:
            reason = "rows that repeat a pair" + (
                "" if weights is None else ", whose highest weight was kept"
            )
            self.tally("merged", reason, repeats, _repeated_pairs(names, first, second))
        return network, self._account(network)

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.path)

    def _code(self, cells: Cells, wanted: Bools | None = None) -> Ints:
        if wanted is None or wanted.all():
            codes = self._names.of(cells)
        else:
            codes = np.zeros(len(cells), np.int32)
            codes[wanted] = self._names.of(take(cells, np.flatnonzero(wanted)))
        if len(self._names) > len(self._kept):
            raise self.error(f"The network has more than {MOST_PROTEINS:,} proteins, which is the limit.")
        return codes

    def _example(self, batch: Batch, row: int) -> str:
        first, second = (_brief(cells[row]) or "(empty)" for cells in (batch.first, batch.second))
        return f"{self.place} {batch.lines[row]:,}: {first} – {second}"

    def _checked_weights(
        self, batch: Batch, wanted: Bools, drop: Callable[[str, Bools], None]
    ) -> Floats | None:
        if batch.weights is None:
            return None
        weights = self._numbers(batch.weights)
        bad = wanted & ~(weights >= 0)
        if self.weights_optional and bad.any():
            bad &= np.array([bool(cell) for cell in batch.weights])
        if not bad.any():
            return weights
        if self.options.bad_weights is None:
            row = int(bad.argmax())
            cell, line = _brief(batch.weights[row]), batch.lines[row]
            fault = f"is negative ({cell})" if weights[row] < 0 else f'is not a number ("{cell}")'
            where = "" if self.place == "line" else f" ({self.place} {line:,})"
            problem = f"The weight of {_brief(batch.first[row])} – {_brief(batch.second[row])}{where} "
            problem += f"{fault if cell else 'is missing'}."
            raise ChoiceNeeded(problem, "bad_weights", BAD_WEIGHTS, self.path, None if where else line)
        drop("rows whose weight is not a number", bad & np.isnan(weights))
        if self.options.bad_weights == "drop":
            drop("rows with a negative weight", bad)
        negative = np.flatnonzero(bad & wanted)
        examples = [self._example(batch, row) for row in negative[:_EXAMPLES]]
        self.tally("remapped", "negative weights, taken by their magnitude", len(negative), examples)
        return np.abs(weights)

    def _numbers(self, cells: Cells) -> Floats:
        """Most files have few distinct weights, and each of those is parsed once."""
        if len(self._weight_codes) > _FEW_WEIGHTS:
            return numbers(cells)
        codes = self._weight_codes.of(cells)
        if len(self._weight_values) < len(self._weight_codes):
            self._weight_values = numbers(list(self._weight_codes))
        return self._weight_values[codes]

    def _describe_proteins(self, batch: Batch, ends: Ints, wanted: Bools) -> None:
        """Each protein takes a column's value from the first rows that give one."""
        self._kept[ends[0][wanted]] = self._kept[ends[1][wanted]] = True
        for title, sides in batch.protein_columns.items():
            for cells, codes in zip(sides, ends, strict=True):
                rows = np.flatnonzero(wanted & ~self._described[title][codes])
                given = zip(codes[rows].tolist(), take(cells, rows), strict=True)
                values = {code: cell for code, cell in given if cell not in NO_NAME}
                self._protein_columns[title] |= values
                self._described[title][list(values)] = True

    def _store_edge_columns(self, columns: Mapping[str, Cells], chosen: slice | Ints) -> None:
        if self._edge_columns is None:
            return
        if self._stored * len(columns) > _MOST_ATTRIBUTE_CELLS:
            self._edge_columns = None
            self.notes.append("The other columns were left out to save memory. With a cut-off they may fit.")
            return
        for title, cells in columns.items():
            if title not in self._edge_columns:
                self._edge_columns[title] = (Codes(), [])
            codes, parts = self._edge_columns[title]
            parts.append(codes.of(cells if isinstance(chosen, slice) else take(cells, chosen)))

    def _edge_column(self, title: str) -> Column:
        self.progress.check()
        codes, parts = (self._edge_columns or {})[title]
        return typed(list(codes))[np.concatenate(parts)]

    def _of_preys(self, columns: Mapping[str, Column], preys: Ints, count: int) -> dict[str, Column]:
        best, titles = {}, defaultdict(list)
        for title, column in columns.items():
            if column.dtype.kind in "iuf":
                negated = "log" in title.lower() and (column > 0).any()
                lowest = is_significance(title) and not negated
                best[title] = np.full(count, np.nan)
                (np.fmin if lowest else np.fmax).at(best[title], preys, column)
                titles["lowest" if lowest else "highest"].append(title)
        for end, listed in titles.items():
            self.notes.append(f"Each prey has the {end} value of its rows for: {', '.join(listed)}.")
        return best

    def _cutoff(self) -> float:
        cutoff = self.options.cutoff or 0.0
        return (
            cutoff / 1000
            if cutoff > 1 and (self.scale == 1000 or self.format.startswith("STRING"))
            else cutoff
        )

    def _below_cutoff(self) -> str:
        return f"rows below the cut-off of {self._cutoff():g}"

    def _final_weights(self, columns: dict[str, Column]) -> Floats | None:
        weights = np.concatenate(self._weights) if self._weights else None
        if weights is not None and (lacking := int(np.isnan(weights).sum())):
            if lacking < len(weights):
                columns.setdefault("score", weights)
                self.notes.append(f"{lacking:,} rows have no score, so the scores are not used as weights.")
            weights = None
        if weights is not None and len(weights) > 1 and (weights == 1).all() and not self.options.cutoff:
            self.notes.append("Every weight is 1, so the network counts as unweighted.")
            weights = None
        if weights is None:
            if self.options.cutoff:
                self.warnings.append("The network has no weights, so the cut-off has no effect.")
            return None
        if self.scale is None and len(weights):
            # STRING publishes whole numbers from 150 up.
            like_string = weights.min() >= 150 and weights.max() <= 1000 and not (weights % 1).any()
            self.scale = 1000 if like_string else 1
        if self.scale == 1000:
            self.notes.append("The weights are on STRING's scale of 0-1000, and are shown as 0-1.")
            weights /= 1000
        elif len(weights):
            self.notes.append(f"Weights run from {weights.min():g} to {weights.max():g}.")
        return weights

    def _final_names(self) -> tuple[list[str], Ints]:
        """The proteins, and each code's place among them, or -1."""
        self._kept[: len(NO_NAME)] = False
        every, codes = list(self._names), np.flatnonzero(self._kept).tolist()
        given = [every[code] for code in codes]
        names = self.rename(given)
        if joined := len(names) - len(set(names)):
            examples = [f"{old} is {new}" for old, new in zip(given, names, strict=True) if old != new]
            self.tally("remapped", "second identifiers of one protein", joined, examples)
        if self.options.fold_isoforms:
            folded = [name for name in names if without_isoform(name) != name]
            self.tally("remapped", "isoforms, folded into their proteins", len(folded), folded)
            names = list(map(without_isoform, names))
        distinct, places = Codes(), np.full(len(every), -1, np.int32)
        places[codes] = distinct.of(names)
        return list(distinct), places

    def _final_positions(self, places: Ints) -> Floats | None:
        positions = np.array(_by_place(self._positions, places, (np.nan, np.nan)) if self._positions else [])
        placed = np.isfinite(positions).all(axis=-1)
        if not len(positions) or not placed.any() or not np.ptp(positions[placed], axis=0).any():
            return None
        if not placed.all():
            self.notes.append(f"{(~placed).sum():,} proteins have no saved position, so none is used.")
            return None
        return positions

    def _account(self, network: Network) -> Account:
        if not network.protein_count:
            reasons = " and ".join(f"{e.count:,} {e.reason}" for e in self._entries.values())
            raise self.error(
                f"No interactions are left after dropping {reasons}."
                if reasons
                else "There is no row of interactions."
            )
        entries, warnings = list(self._entries.values()), list(self.warnings)
        for entry, warning in remarks(network.proteins):
            entries.append(entry)
            warnings.append(warning)
        if not network.edge_count:
            warnings.append("No interactions are left." if self.rows else "The network has no interactions.")
        elif is_stars(network):
            warnings.append(STARS)
        source = self.path.name if self.path else network.name
        return Account(source, self.format, self.rows, tuple(entries), tuple(self.notes), tuple(warnings))


def _brief(cell: str) -> str:
    return " ".join(cell[:40].split())


def _by_place(by_code: Mapping[int, Value], places: Ints, default: Value) -> list[Value]:
    values, place_of = [default] * (int(places.max()) + 1), places.tolist()
    for code, value in by_code.items():
        if place_of[code] >= 0:
            values[place_of[code]] = value
    return values


def _repeated_pairs(names: Sequence[str], first: Ints, second: Ints) -> list[str]:
    for rows in (slice(20_000), slice(2_000_000)):
        u, v = first[rows], second[rows]
        keys = np.sort((np.minimum(u, v).astype(np.int64) << 32 | np.maximum(u, v))[u != v])
        if repeated := list(dict.fromkeys(keys[1:][keys[1:] == keys[:-1]][:50].tolist())):
            return [f"{names[pair >> 32]} – {names[pair & 0xFFFFFFFF]}" for pair in repeated]
    return []
