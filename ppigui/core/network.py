"""The network: simple, undirected and read-only."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ppigui.core.arrays import Bools, Column, Floats, Ints, Rows, offsets
from ppigui.core.pairs import merged_pairs


@dataclass(frozen=True, eq=False)
class BaitRows:
    """Every row of a bait-prey table, in its direction: repeats, and those that make no edge, too."""

    baits: Ints
    """Places in `Network.proteins`."""
    preys: Ints
    columns: Mapping[str, Column]
    """The other columns as the file has them, the weight's too."""
    kept: Bools
    """The rows that passed the filters and the cut-off with which the file was read."""


@dataclass(frozen=True, eq=False)
class Network:
    """A protein is its place in `proteins`, and an interaction its row in `edges`.

    Proteins are in code-point order and edges are sorted, so the order of a file's rows never shows.
    """

    proteins: tuple[str, ...]
    edges: Ints
    """(E, 2) int32, each row (u, v) with u < v."""
    weights: Floats | None = None
    """float64, one for each edge, finite, not negative, and higher if stronger. STRING's are 0-1."""
    name: str = "Network"
    symbols: tuple[str, ...] | None = None
    """The gene names that the file gave beside its identifiers, "" where it gave none."""
    protein_columns: Mapping[str, Column] = field(default_factory=dict)
    edge_columns: Mapping[str, Column] = field(default_factory=dict)
    positions: Floats | None = None
    """(N, 2) as saved in the file, with y growing downward."""
    functional: bool = False
    """Whether edges are associations of any kind, not physical contacts."""
    cutoff: float | None = None
    """The score beyond which edges were left out."""
    weight_title: str = ""
    """The column or attribute that the weights came from."""
    lower_is_better: bool = False
    """If so, the edge column `weight_title` holds P values or the like, and `weights` their strengths."""
    taxon: int | None = None
    """The species of most of the proteins, if the file says so."""
    directions: Ints | None = None
    """A byte for each edge: 1 if the file's rows went from u to v, 2 if back, 3 if both. For arrows."""
    bait_rows: BaitRows | None = None

    @classmethod
    def from_codes(
        cls,
        names: Sequence[str],
        first: Ints,
        second: Ints,
        weights: Floats | None = None,
        *,
        symbols: Sequence[str] | None = None,
        protein_columns: Mapping[str, Column] | None = None,
        edge_columns: Mapping[str, Column] | None = None,
        positions: Floats | None = None,
        directed: bool = False,
        bait_rows: BaitRows | None = None,
        **details: Any,
    ) -> "Network":
        """Build from distinct `names` and rows of places in them, all in any order.

        Self-interactions are dropped. Of a repeated pair the heaviest row stays. With `directed`, the
        network remembers which way the rows went.
        """
        order = np.array(sorted(range(len(names)), key=names.__getitem__), np.int64)
        rank = np.empty(len(names), np.int64)
        rank[order] = np.arange(len(names))
        edges, rows, directions = merged_pairs(rank, first, second, weights)
        if bait_rows:
            bait_rows = replace(bait_rows, baits=rank[bait_rows.baits], preys=rank[bait_rows.preys])
        return cls(
            proteins=tuple(names[i] for i in order.tolist()),
            edges=edges,
            weights=None if weights is None else weights[rows].astype(np.float64, copy=False),
            symbols=None if symbols is None else tuple(symbols[i] for i in order.tolist()),
            protein_columns=_take(protein_columns or {}, order),
            edge_columns=_take(edge_columns or {}, rows),
            positions=None if positions is None else positions[order],
            directions=directions if directed else None,
            bait_rows=bait_rows,
            **details,
        )

    @classmethod
    def from_pairs(cls, pairs: Iterable[Sequence[str]], weights: Sequence[float] | None = None) -> "Network":
        places: dict[str, int] = {}
        codes = [places.setdefault(name, len(places)) for pair in pairs for name in pair]
        first, second = np.array(codes, np.int64).reshape(-1, 2).T
        return cls.from_codes(list(places), first, second, None if weights is None else np.array(weights))

    @property
    def protein_count(self) -> int:
        return len(self.proteins)

    @property
    def edge_count(self) -> int:
        return len(self.edges)

    @property
    def scores(self) -> Floats | None:
        """The weights as the file gave them. A cut-off is on this scale."""
        return self.edge_columns[self.weight_title] if self.lower_is_better else self.weights

    @cached_property
    def index(self) -> Mapping[str, int]:
        return {name: place for place, name in enumerate(self.proteins)}

    @cached_property
    def degrees(self) -> Ints:
        return np.bincount(self.edges.ravel(), minlength=self.protein_count)

    @cached_property
    def baits(self) -> Bools | None:
        if self.bait_rows is None:
            return None
        return np.bincount(self.bait_rows.baits, minlength=self.protein_count) > 0

    @cached_property
    def present(self) -> Bools:
        """ "The network's proteins" in any count or measure: all but those that a cut-off left alone."""
        is_whole = self.cutoff is None and (self.bait_rows is None or self.bait_rows.kept.all())
        return np.ones(self.protein_count, bool) if is_whole else self.degrees > 0

    @cached_property
    def _directed_order(self) -> Ints:
        # Edges are sorted, so with the reversed copies first a stable sort leaves every row ascending.
        sources = np.concatenate([self.edges[:, 1], self.edges[:, 0]])
        return np.argsort(sources.astype(np.min_scalar_type(self.protein_count)), kind="stable")

    @cached_property
    def neighbours(self) -> Rows:
        targets = np.concatenate([self.edges[:, 0], self.edges[:, 1]])
        return Rows(offsets(self.degrees), targets[self._directed_order])

    @cached_property
    def slot_edges(self) -> Ints:
        """The edge behind each entry of `neighbours.indices`: `weights[slot_edges]` is in CSR order."""
        return (self._directed_order % max(self.edge_count, 1)).astype(np.int32)

    @cached_property
    def _edge_keys(self) -> Ints:
        return self.edges[:, 0].astype(np.int64) << 32 | self.edges[:, 1]

    def find_edges(self, u: Ints, v: Ints) -> Ints:
        """The edge that joins each pair, or -1."""
        keys = np.minimum(u, v).astype(np.int64) << 32 | np.maximum(u, v)
        if not self.edge_count:
            return np.full(keys.shape, -1)
        places = np.minimum(np.searchsorted(self._edge_keys, keys), self.edge_count - 1)
        return np.where(self._edge_keys[places] == keys, places, -1)

    def edges_among(self, members: Ints) -> Ints:
        """The edges with both ends in the ascending `members`."""
        slots = self.neighbours.slots(members)
        targets = self.neighbours.indices[slots]
        inside = np.zeros(self.protein_count, bool)
        inside[members] = True
        return self.slot_edges[slots[inside[targets] & (self.neighbours.owners[slots] < targets)]]

    def with_edges(self, chosen: Ints | Bools) -> "Network":
        """The same proteins, in the same places, with only the chosen edges."""
        return replace(
            self,
            edges=self.edges[chosen],
            weights=None if self.weights is None else self.weights[chosen],
            edge_columns=_take(self.edge_columns, chosen),
            directions=None if self.directions is None else self.directions[chosen],
        )

    def above(self, cutoff: float | None) -> "Network":
        """The edges that score `cutoff` or better. Proteins keep their places."""
        if cutoff is None or self.weights is None:
            return self
        stricter = min if self.lower_is_better else max
        kept = self.with_edges(self._merits >= self._sign * cutoff)
        return replace(kept, cutoff=cutoff if self.cutoff is None else stricter(cutoff, self.cutoff))

    def size_above(self, cutoff: float | None) -> tuple[int, int]:
        """The proteins and edges that `above` would leave, counted at once."""
        if cutoff is None or self.weights is None:
            return int(self.present.sum()), self.edge_count
        least = self._sign * cutoff
        return int(np.count_nonzero(self._best_merits >= least)), int(np.count_nonzero(self._merits >= least))

    @property
    def _sign(self) -> int:
        return -1 if self.lower_is_better else 1

    @cached_property
    def _merits(self) -> Floats:
        """The scores, turned so that higher is better."""
        assert self.scores is not None
        return -self.scores if self.lower_is_better else self.scores

    @cached_property
    def _best_merits(self) -> Floats:
        """Of each protein's best edge."""
        best = np.full(self.protein_count, -np.inf)
        for ends in self.edges.T:
            np.maximum.at(best, ends, self._merits)
        return best

    @property
    def is_pulldown(self) -> bool:
        """Whether it is a few baits with their preys, rather than a screen of a whole proteome."""
        return self.bait_rows is not None and 3 * len(np.unique(self.bait_rows.baits)) <= self.protein_count

    def subnetwork(self, members: Ints, name: str) -> "Network":
        """The ascending `members` and the edges among them."""
        inner = self.with_edges(self.edges_among(members))
        return replace(
            inner,
            name=name,
            proteins=tuple(self.proteins[i] for i in members),
            edges=np.searchsorted(members, inner.edges).astype(np.int32),
            symbols=None if self.symbols is None else tuple(self.symbols[i] for i in members),
            protein_columns=_take(self.protein_columns, members),
            positions=None if self.positions is None else self.positions[members],
            bait_rows=None,
        )


def _take(columns: Mapping[str, Column], rows: Ints | Bools) -> dict[str, Column]:
    return {title: column[rows] for title, column in columns.items()}
