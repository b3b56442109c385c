"""Rows of interactions gathered into a network, with the account of what became of each."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from ppigui.core.account import Account
from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.errors import InputError
from ppigui.core.network import BaitRows, Network
from ppigui.core.progress import Progress
from ppigui.core.words import listed
from ppigui.formats.identifiers.protein_names import remarks, without_isoform
from ppigui.formats.networks.batches import AccountDraft, Batch, Cells, GrowingArray
from ppigui.formats.networks.columns import column_title, table_width
from ppigui.formats.networks.edge_attributes import EdgeAttributes, best_of_preys
from ppigui.formats.networks.edge_types import WITH_COMPLEXES, EdgeTypes
from ppigui.formats.networks.options import NetworkOptions
from ppigui.formats.networks.protein_roster import MOST_PROTEINS, SYMBOL, Roster, species_in, stated_taxon
from ppigui.formats.networks.row_filters import RowFilters
from ppigui.formats.networks.score_column import ScoreColumn
from ppigui.formats.networks.stars import STARS, is_stars
from ppigui.formats.text.cells import Codes, take
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import MISSING, NO_NAME, typed

_SUSPECT_DEGREE = 5


class Collector:
    """Every network reader feeds one of these, so all formats follow the same rules."""

    def __init__(self, path: Path | None, format: str, options: NetworkOptions, progress: Progress) -> None:
        self.path, self.format, self.options, self.progress = path, format, options, progress
        self.draft = AccountDraft()
        self.scores = ScoreColumn(path, options, self.draft)
        self.types = EdgeTypes(options)
        self.table: Table | None = None
        self.functional = False
        self.taxon: int | None = None
        self.selects_species = False
        """Whether the reader itself tells of several species, and picks among them."""
        self.baits = bool(options.baits)
        """If so, rows that make no edge are kept too, as `Network.bait_rows`."""
        self.rename: Callable[[list[str]], list[str]] = list
        """Settles the proteins' names once all are known. Those given one name become one protein."""
        self.rows = 0
        self._roster, self._attributes = Roster(), EdgeAttributes()
        self._filters: RowFilters | None = None
        self._ends, self._kept, self._scores = map(GrowingArray, (np.int32, bool, float))
        self._is_scored = False

    def add_proteins(
        self, names: Cells, columns: Mapping[str, Cells] | None = None, positions: Floats | None = None
    ) -> None:
        """Proteins that belong to the network whether or not they have an interaction."""
        self._roster.declare(self._code(names), columns or {}, positions)

    def add(self, batch: Batch) -> None:
        self.progress.check()
        self.rows += len(batch.lines)
        wanted = np.ones(len(batch.lines), bool)
        drop = partial(self.draft.drop, wanted, batch=batch)
        drop(batch.unwanted)
        if batch.types is not None:
            drop(self.types.unwanted(batch.types, wanted))
        stored = wanted.copy() if self.baits else wanted
        if self.options.filters:
            drop(self._failing(batch))
        ends = np.stack([self._code(cells, stored) for cells in (batch.first, batch.second)])
        nameless, loops = ends.min(axis=0) < len(NO_NAME), ends[0] == ends[1]
        drop({"rows that lack one of the two proteins": nameless})
        stored &= ~nameless
        scores, meaning = self.scores.read(batch, wanted), self.scores.meaning
        for title, sides in batch.protein_columns.items():
            for cells, codes in zip(sides, ends, strict=True):
                if cells is not None:
                    self._roster.describe(title, cells, codes, stored)
        self._roster.belongs[ends[0][wanted & loops]] = True
        drop({"self-interactions": loops})
        if scores is not None and meaning and meaning.cutoff and not self.scores.optional:
            self._roster.belongs[ends[0][wanted]] = self._roster.belongs[ends[1][wanted]] = True
            drop({meaning.cutoff_words: meaning.beyond_cutoff(scores)})
        chosen = slice(None) if stored.all() else np.flatnonzero(stored)
        self._ends.extend(np.column_stack([ends[0][chosen], ends[1][chosen]]))
        self._kept.extend(wanted[chosen])
        if scores is not None:
            self._is_scored = True
            self._scores.extend(scores[chosen])
        self._attributes.add(batch.edge_columns, chosen)

    def finish(self, name: str) -> tuple[Network, Account]:
        self.progress.stage("Building the network")
        self.types.report(self.draft, self.path, are_rows_left=bool(self._kept))
        network = self._network(name)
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

    def _failing(self, batch: Batch) -> dict[str, Bools]:
        """A filter may name any column of the table, or one that the reader made."""
        table, block, scores = self.table, batch.block, self.scores
        made = {**batch.edge_columns, **({} if batch.weights is None else {scores.title: batch.weights})}
        places = {column_title(table, at): at for at in range(table_width(table))} if table and block else {}

        def whole(title: str) -> Iterable[str]:
            if table and title in places:
                return table.whole_column(places[title], self.progress)
            return scores.whole() if title == scores.title else made[title]

        def cells(title: str) -> Cells:
            return block.cells(places[title]) if block and title in places else made[title]

        self._filters = self._filters or RowFilters(
            self.options.filters, list(places | made), lambda title: scores.reader_of(partial(whole, title))
        )
        return self._filters.failing(cells)

    def _network(self, name: str) -> Network:
        ends, kept, title = self._ends.take().reshape(-1, 2), self._kept.take(), self.scores.title
        columns = self._attributes.finished(self.progress)
        scores = self._scores.take() if self._is_scored else None
        meaning = self.scores.settle(scores, kept, columns)
        if (wholes := np.array([name.startswith("COMPLEX:") for name in self._roster.names])).any():
            self.draft.drop(kept, {WITH_COMPLEXES: wholes[ends].any(axis=1)})  # As OmniPath names them.
        self._roster.belongs[ends if self.baits or kept.all() else ends[kept]] = True
        names, places = self._final_names()
        ends = places[ends]
        described = self._roster.columns(places)
        symbols = ["" if symbol in NO_NAME else symbol for symbol in described.pop(SYMBOL, [])]
        of_proteins = {each: typed(cells) for each, cells in described.items() if any(cells)}
        taxon = self.taxon or stated_taxon(names, of_proteins, columns)
        if scores is not None and meaning and meaning.cutoff is not None:
            self.draft.drop(kept, {meaning.cutoff_words: meaning.beyond_cutoff(scores)})
        bait_rows = None
        if self.baits:
            of_proteins = best_of_preys(columns, ends[:, 1], len(names), self.draft) | of_proteins
            bait_rows = BaitRows(
                ends[:, 0], ends[:, 1], ({} if scores is None else {title: scores}) | columns, kept
            )
        if not kept.all():
            ends = ends[kept]
            scores = None if scores is None else scores[kept]
            columns = {each: column[kept] for each, column in columns.items()}
        if not self.selects_species:
            self._warn_of_species(species_in(of_proteins) + species_in(columns))
        if scores is not None and meaning and meaning.lower_is_better:
            columns[title] = scores
        scores = meaning.weights(scores, title) if scores is not None and meaning else None
        self.progress.check()
        network = Network.from_codes(
            names,
            ends[:, 0],
            ends[:, 1],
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
            weight_title=title if meaning else "",
            lower_is_better=bool(meaning and meaning.lower_is_better),
            taxon=taxon,
        )
        self._count_repeats(network, names, ends.T)
        return network

    def _warn_of_species(self, counts: Counter[int | None]) -> None:
        taxa = [str(taxon) for taxon, _ in counts.most_common() if taxon]
        if taxa[1:]:
            self.draft.warnings.append(
                f"The file holds several species (taxa {listed(taxa)}), whose names are all matched to one "
                "organism's genes. To read only one, filter by the columns of taxa."
            )

    def _final_names(self) -> tuple[list[str], Ints]:
        """The proteins, and each code's place among them, or -1."""
        codes, given = self._roster.members()
        names = self.rename(given)
        if joined := len(names) - len(set(names)):
            examples = [f"{old} is {new}" for old, new in zip(given, names, strict=True) if old != new]
            self.draft.tally("remapped", "second identifiers of one protein", joined, examples)
        if self.options.fold_isoforms:
            folded = [name for name in names if without_isoform(name) != name]
            self.draft.tally("remapped", "isoforms, folded into their proteins", len(folded), folded)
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
            self.draft.notes.append(f"{(~placed).sum():,} proteins have no saved position, so none is used.")
            return None
        return positions

    def _count_repeats(self, network: Network, names: Sequence[str], ends: Ints) -> None:
        self.progress.check()
        loops = int((ends[0] == ends[1]).sum())
        self.draft.tally("dropped", "self-interactions", loops)
        if repeats := ends.shape[1] - loops - network.edge_count:
            best = "lowest" if network.lower_is_better else "highest"
            reason = "rows that repeat a pair"
            reason += "" if network.weights is None else f", whose {best} weight was kept"
            self.draft.tally("merged", reason, repeats, _repeated_pairs(names, ends[0], ends[1]))

    def _account(self, network: Network) -> Account:
        if not network.protein_count or (self.baits and not network.edge_count and network.cutoff is None):
            reasons = " and ".join(f"{e.count:,} {e.reason}" for e in self.draft.entries.values())
            raise self.error(
                f"No interactions are left after dropping {reasons}."
                if reasons
                else "There is no row of interactions."
            )
        entries, warnings = list(self.draft.entries.values()), list(self.draft.warnings)
        if self._attributes.given_up:
            self.draft.notes.append(
                "The other columns were left out to save memory. With a filter they may fit."
            )
        warnings += self._filters.warnings() if self._filters else []
        for entry, warning in remarks(network.proteins):
            entries.append(entry)
            warnings.append(warning)
        for gap in sorted(MISSING - NO_NAME):
            if (
                gap in network.proteins
                and (partners := network.degrees[network.index[gap]]) >= _SUSPECT_DEGREE
            ):
                warnings.append(
                    f"{gap} counts as a protein, with {partners:,} partners. If it is a gap, filter it out."
                )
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
            tuple(self.draft.notes),
            tuple(warnings),
            self.types.found(),
        )


def _repeated_pairs(names: Sequence[str], first: Ints, second: Ints) -> list[str]:
    for rows in (slice(20_000), slice(2_000_000)):
        u, v = first[rows], second[rows]
        keys = np.sort((np.minimum(u, v).astype(np.int64) << 32 | np.maximum(u, v))[u != v])
        if repeated := list(dict.fromkeys(keys[1:][keys[1:] == keys[:-1]][:50].tolist())):
            return [f"{names[pair >> 32]} – {names[pair & 0xFFFFFFFF]}" for pair in repeated]
    return []
