"""Rows of interactions gathered into a network, with the account of what became of each."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from ppigui.core.account import Account, EdgeType, Entry
from ppigui.core.arrays import Bools, Column, Floats, Ints
from ppigui.core.errors import ChoiceNeeded, InputError
from ppigui.core.network import BaitRows, Network
from ppigui.core.progress import Progress
from ppigui.formats.identifiers.protein_names import remarks, without_isoform
from ppigui.formats.networks.columns import column_title, table_width
from ppigui.formats.networks.edge_attributes import EdgeAttributes, best_of_preys
from ppigui.formats.networks.edge_types import EdgeTypes
from ppigui.formats.networks.options import BAD_WEIGHTS, DECIMAL_MARKS, NetworkOptions
from ppigui.formats.networks.protein_roster import MOST_PROTEINS, SYMBOL, Roster, stated_taxon
from ppigui.formats.networks.row_filters import RowFilters
from ppigui.formats.networks.stars import STARS, is_stars
from ppigui.formats.networks.weights import Meaning, check_cutoff, judge_meaning, strengths
from ppigui.formats.text.cells import Codes, take
from ppigui.formats.text.delimited import Block
from ppigui.formats.text.tables import Table
from ppigui.formats.text.titles import lower_is_better
from ppigui.formats.text.values import NO_NAME, DecimalMark, NumberReader, decimal_mark, typed

_EXAMPLES = 3

Cells = Sequence[str]


@dataclass
class Batch:
    """Some rows of a file, column by column."""

    lines: Sequence[int]
    first: Cells
    second: Cells
    weights: Cells | None = None
    edge_columns: Mapping[str, Cells] = field(default_factory=dict)
    protein_columns: Mapping[str, tuple[Cells | None, Cells]] = field(default_factory=dict)
    """What each row says about its first and its second protein."""
    unwanted: Mapping[str, Bools] = field(default_factory=dict)
    """Rows to drop, by reason. A row is counted under the first that applies."""
    types: Cells | None = None
    block: Block | None = None
    """The same rows of `Collector.table`, so that filters can ask about any of its columns."""


class NoEdgeTypeLeft(ChoiceNeeded):
    def __init__(self, problem: str, found: Sequence[EdgeType], path: Path | None) -> None:
        super().__init__(f"{problem} {_in_words(found)}", "edge_types", {}, path, flags="--edge-type NAME")
        self.found = found


class Collector:
    """Every network reader feeds one of these, so all formats follow the same rules."""

    def __init__(self, path: Path | None, format: str, options: NetworkOptions, progress: Progress) -> None:
        self.path, self.format, self.options, self.progress = path, format, options, progress
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.place = "line"
        """What `Batch.lines` count: lines, rows or edges."""
        self.table: Table | None = None
        self.weight_title = "weight"
        self.weight_is_titled = False
        self.every_weight: Callable[[], Iterable[str]] = tuple
        """The whole column, in case its number format must be found."""
        self.meaning: Meaning | None = None
        """Of the weights, if the format settles it. Otherwise it is judged once all are read."""
        self.weights_optional = False
        """If so, a row without a weight leaves the network unweighted instead of raising."""
        self.functional = False
        self.taxon: int | None = None
        self.baits = bool(options.baits)
        """If so, rows that make no edge are kept too, as `Network.bait_rows`."""
        self.rename: Callable[[list[str]], list[str]] = list
        """Settles the proteins' names once all are known. Those given one name become one protein."""
        self.types = EdgeTypes(options)
        self.rows = 0
        self._roster, self._attributes = Roster(), EdgeAttributes()
        self._filters: RowFilters | None = None
        self._as_numbers = self._reader_of(lambda: self.every_weight())
        self._ends: list[Ints] = [np.empty((2, 0), np.int32)]
        self._kept: list[Bools] = [np.empty(0, bool)]
        self._scores: list[Floats] = []
        self._entries: dict[str, Entry] = {}

    def add_proteins(
        self, names: Cells, columns: Mapping[str, Cells] | None = None, positions: Floats | None = None
    ) -> None:
        """Proteins that belong to the network whether or not they have an interaction."""
        self._roster.declare(self._code(names), columns or {}, positions)

    def add(self, batch: Batch) -> None:
        self.progress.check()
        self.rows += len(batch.lines)
        wanted = np.ones(len(batch.lines), bool)

        def drop(reasons: Mapping[str, Bools]) -> None:
            for reason, rows in reasons.items():
                places = np.flatnonzero(rows & wanted)
                wanted[places] = False
                examples = [self._example(batch, row) for row in places[:_EXAMPLES]]
                self.tally("dropped", reason, len(places), examples)

        drop(batch.unwanted)
        if batch.types is not None:
            drop(self.types.unwanted(batch.types, wanted))
        stored = wanted.copy() if self.baits else wanted
        if self.options.filters:
            drop(self._failing(batch))
        ends = np.stack([self._code(cells, stored) for cells in (batch.first, batch.second)])
        drop({"rows that lack one of the two proteins": (nameless := ends.min(axis=0) < len(NO_NAME))})
        stored &= ~nameless
        scores = None if self.options.ignores_weights else self._checked_scores(batch, wanted, drop)
        for title, sides in batch.protein_columns.items():
            for cells, codes in zip(sides, ends, strict=True):
                if cells is not None:
                    self._roster.describe(title, cells, codes, stored)
        self._roster.belongs[ends[0][wanted & (ends[0] == ends[1])]] = True
        drop({"self-interactions": ends[0] == ends[1]})
        if scores is not None and self.meaning and self.meaning.cutoff and not self.weights_optional:
            self._roster.belongs[ends[:, wanted]] = True
            drop({self.meaning.cutoff_words: self.meaning.beyond_cutoff(scores)})
        chosen = slice(None) if stored.all() else np.flatnonzero(stored)
        self._ends.append(ends[:, chosen])
        self._kept.append(wanted[chosen])
        if scores is not None:
            self._scores.append(scores[chosen])
        self._attributes.add(batch.edge_columns, chosen)

    def tally(self, outcome: str, reason: str, amount: int, examples: Sequence[str] = ()) -> None:
        if amount:
            entry = self._entries.get(reason, Entry(outcome, 0, reason))
            shown = (*entry.examples, *examples)[:_EXAMPLES]
            self._entries[reason] = replace(entry, count=entry.count + amount, examples=shown)

    def finish(self, name: str) -> tuple[Network, Account]:
        self.progress.stage("Building the network")
        self._check_types()
        ends, kept, self._ends = np.concatenate(self._ends, axis=1), np.concatenate(self._kept), []
        columns = self._attributes.finished(self.progress)
        scores = self._usable_scores(kept, columns)
        meaning = None if scores is None else self._final_meaning(scores, kept)
        if scores is not None and meaning and not meaning.lower_is_better:
            self._drop(kept, scores == 0, "rows with a score of 0, which is no interaction")
        self._roster.belongs[ends if self.baits or kept.all() else ends[:, kept]] = True
        names, places = self._final_names()
        ends = places.take(ends)
        described = self._roster.columns(places)
        symbols = ["" if symbol in NO_NAME else symbol for symbol in described.pop(SYMBOL, [])]
        of_proteins = {title: typed(cells) for title, cells in described.items() if any(cells)}
        taxon = self.taxon or stated_taxon(names, columns | of_proteins)
        if scores is not None and meaning:
            self._drop(kept, meaning.beyond_cutoff(scores), meaning.cutoff_words)
        bait_rows = None
        if self.baits:
            of_preys, notes = best_of_preys(columns, ends[1], len(names))
            of_proteins, self.notes = of_preys | of_proteins, self.notes + notes
            values = {} if scores is None else {self.weight_title: scores}
            bait_rows = BaitRows(ends[0], ends[1], values | columns, kept)
        if not kept.all():
            ends, scores = ends[:, kept], None if scores is None else scores[kept]
            columns = {title: column[kept] for title, column in columns.items()}
        if scores is not None and meaning:
            scores = self._as_weights(scores, meaning, columns)
        self.progress.check()
        network = Network.from_codes(
            names,
            ends[0],
            ends[1],
            scores,
            name=name,
            symbols=symbols if any(symbols) else None,
            protein_columns=of_proteins,
            edge_columns=columns,
            positions=self._final_positions(places),
            directed=True,
            bait_rows=bait_rows,
            functional=self.functional,
            cutoff=meaning.cutoff if meaning else None,
            weight_title=self.weight_title if meaning else "",
            lower_is_better=bool(meaning and meaning.lower_is_better),
            taxon=taxon,
        )
        self._count_repeats(network, names, ends)
        return network, self._account(network)

    def error(self, cause: str) -> InputError:
        return InputError(cause, self.path)

    def _code(self, cells: Cells, wanted: Bools | None = None) -> Ints:
        if wanted is None or wanted.all():
            codes = self._roster.names.of(cells)
        else:
            codes = np.zeros(len(cells), np.int32)
            codes[wanted] = self._roster.names.of(take(cells, np.flatnonzero(wanted)))
        if len(self._roster.names) > len(self._roster.belongs):
            raise self.error(f"The network has more than {MOST_PROTEINS:,} proteins, which is the limit.")
        return codes

    def _example(self, batch: Batch, row: int) -> str:
        first, second = (_brief(cells[row]) or "(empty)" for cells in (batch.first, batch.second))
        return f"{self.place} {batch.lines[row]:,}: {first} – {second}"

    def _drop(self, kept: Bools, rows: Bools, reason: str) -> None:
        self.tally("dropped", reason, int(np.count_nonzero(kept & rows)))
        kept &= ~rows

    def _reader_of(self, whole_column: Callable[[], Iterable[str]]) -> NumberReader:
        def find_mark() -> DecimalMark:
            if mark := self.options.decimal or decimal_mark(whole_column()):
                return mark
            if self.table and self.table.separator == ";":
                return "comma"
            example = next(cell for cell in whole_column() if "," in cell)
            problem = f"Every number is written like {example}. Does the comma mark decimals or thousands?"
            raise ChoiceNeeded(problem, "decimal", DECIMAL_MARKS, self.path)

        return NumberReader(find_mark)

    def _failing(self, batch: Batch) -> dict[str, Bools]:
        own = {**batch.edge_columns, **({} if batch.weights is None else {self.weight_title: batch.weights})}
        table, block = self.table, batch.block
        places = (
            {column_title(table, place): place for place in range(table_width(table))}
            if table and block
            else {}
        )

        def reader_for(title: str) -> NumberReader:
            if table and title in places:
                return self._reader_of(lambda: table.whole_column(places[title], self.progress))
            return self._reader_of(lambda: self.every_weight() if title == self.weight_title else own[title])

        self._filters = self._filters or RowFilters(self.options.filters, list(places | own), reader_for)
        return self._filters.failing(
            lambda title: block.cells(places[title]) if block and title in places else own[title]
        )

    def _checked_scores(
        self, batch: Batch, wanted: Bools, drop: Callable[[Mapping[str, Bools]], None]
    ) -> Floats | None:
        if batch.weights is None:
            return None
        scores = self._as_numbers(batch.weights)
        bad = wanted & ~(scores >= 0)
        if self.weights_optional and bad.any():
            bad &= np.array([bool(cell) for cell in batch.weights])
        if not bad.any():
            return scores
        if self.options.bad_weights is None:
            row = int(bad.argmax())
            cell, line = _brief(batch.weights[row]), batch.lines[row]
            fault = f"is negative ({cell})" if scores[row] < 0 else f'is not a number ("{cell}")'
            where = "" if self.place == "line" else f" ({self.place} {line:,})"
            problem = f"The weight of {_brief(batch.first[row])} – {_brief(batch.second[row])}{where} "
            problem += f"{fault if cell else 'is missing'}."
            raise ChoiceNeeded(problem, "bad_weights", BAD_WEIGHTS, self.path, None if where else line)
        drop({"rows whose weight is not a number": bad & np.isnan(scores)})
        if self.options.bad_weights == "drop":
            drop({"rows with a negative weight": bad})
            return scores
        negative = np.flatnonzero(bad & wanted)
        examples = [self._example(batch, row) for row in negative[:_EXAMPLES]]
        self.tally("remapped", "negative weights, taken by their magnitude", len(negative), examples)
        return np.abs(scores)

    def _check_types(self) -> None:
        found = self.types.found()
        if unmet := self.types.unmet():
            raise NoEdgeTypeLeft(f'No edge is of the type "{unmet[0]}".', found, self.path)
        if found and not any(each.kept for each in found) and not any(map(len, self._kept)):
            raise NoEdgeTypeLeft("No edge is a physical interaction of two proteins.", found, self.path)
        if len(found) > 1:
            unasked = not self.options.edge_types and not all(each.kept for each in found)
            (self.warnings if unasked else self.notes).append(_in_words(found))

    def _usable_scores(self, kept: Bools, columns: dict[str, Column]) -> Floats | None:
        scores, self._scores = np.concatenate(self._scores) if self._scores else None, []
        if scores is not None and (lacking := np.count_nonzero(np.isnan(scores) & kept)):
            if lacking < kept.sum():
                columns.setdefault("score", scores)
                self.notes.append(f"{lacking:,} rows have no score, so the scores are not used as weights.")
            scores = None
        if scores is not None and kept.sum() > 1 and not self.options.cutoff:
            ones, lower = scores == 1, self.options.lower_is_better
            if (ones | ~kept).all() or (not lower and ones.any() and self._are_flags(scores, kept)):
                self._drop(kept, ~ones, "rows with a score of 0, which is no interaction")
                self.notes.append("Every weight is 1, so the network counts as unweighted.")
                scores = None
        if scores is None and self.options.cutoff:
            self.warnings.append("The network has no weights, so the cut-off has no effect.")
        return scores

    def _are_flags(self, scores: Floats, kept: Bools) -> bool:
        return bool(((scores == 0) | (scores == 1) | ~kept).all()) and not lower_is_better(self.weight_title)

    def _final_meaning(self, scores: Floats, kept: Bools) -> Meaning:
        usable = scores if kept.all() else scores[kept]
        title = self.weight_title if self.weight_is_titled else ""
        meaning = self.meaning or judge_meaning(usable, title, self.options, self.path)
        check_cutoff(usable, meaning, self.path)
        if meaning.scale > 1:
            self.notes.append("The weights are on STRING's scale of 0-1000, and are shown as 0-1.")
        elif len(usable):
            better = (
                "Lower is better, and the methods get a strength from 0 to 1."
                if meaning.lower_is_better
                else "Higher is better."
            )
            self.notes.append(f"Weights run from {usable.min():g} to {usable.max():g}. {better}")
        return meaning

    def _as_weights(self, scores: Floats, meaning: Meaning, columns: dict[str, Column]) -> Floats:
        if not meaning.lower_is_better:
            return scores / meaning.scale if meaning.scale > 1 else scores
        columns[self.weight_title] = scores
        return strengths(scores, self.weight_title)

    def _final_names(self) -> tuple[list[str], Ints]:
        """The proteins, and each code's place among them, or -1."""
        codes, given = self._roster.members()
        names = self.rename(given)
        if joined := len(names) - len(set(names)):
            examples = [f"{old} is {new}" for old, new in zip(given, names, strict=True) if old != new]
            self.tally("remapped", "second identifiers of one protein", joined, examples)
        if self.options.fold_isoforms:
            folded = [name for name in names if without_isoform(name) != name]
            self.tally("remapped", "isoforms, folded into their proteins", len(folded), folded)
            names = list(map(without_isoform, names))
        distinct, places = Codes(), np.full(len(self._roster.names), -1, np.int32)
        places[codes] = distinct.of(names)
        return list(distinct), places

    def _final_positions(self, places: Ints) -> Floats | None:
        positions = self._roster.positions(places)
        placed = np.isfinite(positions).all(axis=-1)
        if not len(positions) or not placed.any() or not np.ptp(positions[placed], axis=0).any():
            return None
        if not placed.all():
            self.notes.append(f"{(~placed).sum():,} proteins have no saved position, so none is used.")
            return None
        return positions

    def _count_repeats(self, network: Network, names: Sequence[str], ends: Ints) -> None:
        self.progress.check()
        loops = int((ends[0] == ends[1]).sum())
        self.tally("dropped", "self-interactions", loops)
        if repeats := ends.shape[1] - loops - network.edge_count:
            best = "lowest" if network.lower_is_better else "highest"
            reason = "rows that repeat a pair" + f", whose {best} weight was kept" * (
                network.weights is not None
            )
            self.tally("merged", reason, repeats, _repeated_pairs(names, ends[0], ends[1]))

    def _account(self, network: Network) -> Account:
        if not network.protein_count or (self.baits and not network.edge_count and network.cutoff is None):
            reasons = " and ".join(f"{e.count:,} {e.reason}" for e in self._entries.values())
            raise self.error(
                f"No interactions are left after dropping {reasons}."
                if reasons
                else "There is no row of interactions."
            )
        entries, warnings = list(self._entries.values()), list(self.warnings)
        if self._attributes.given_up:
            self.notes.append("The other columns were left out to save memory. With a filter they may fit.")
        warnings += self._filters.warnings() if self._filters else []
        for entry, warning in remarks(network.proteins):
            entries.append(entry)
            warnings.append(warning)
        if not network.edge_count:
            warnings.append("No interactions are left." if self.rows else "The network has no interactions.")
        elif not self.baits and is_stars(network):
            warnings.append(STARS)
        source = self.path.name if self.path else network.name
        return Account(
            source,
            self.format,
            self.rows,
            tuple(entries),
            tuple(self.notes),
            tuple(warnings),
            self.types.found(),
        )


def _in_words(types: Sequence[EdgeType]) -> str:
    def listing(kept: bool) -> str:
        shown = [f"{each.name[:60]} ({each.rows:,})" for each in types if each.kept == kept]
        return ", ".join(shown[:12]) + ", …" * bool(shown[12:])

    parts = {"Edge types that count": listing(True), "Edge types left out": listing(False)}
    return " ".join(f"{title}: {names}." for title, names in parts.items() if names)


def _brief(cell: str) -> str:
    return " ".join(cell[:40].split())


def _repeated_pairs(names: Sequence[str], first: Ints, second: Ints) -> list[str]:
    for rows in (slice(20_000), slice(2_000_000)):
        u, v = first[rows], second[rows]
        keys = np.sort((np.minimum(u, v).astype(np.int64) << 32 | np.maximum(u, v))[u != v])
        if repeated := list(dict.fromkeys(keys[1:][keys[1:] == keys[:-1]][:50].tolist())):
            return [f"{names[pair >> 32]} – {names[pair & 0xFFFFFFFF]}" for pair in repeated]
    return []
