"""Array types, and rows of differing length."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Column = NDArray[Any]
"""A table's column: numbers (NaN where missing), or objects that are all `str` ("" where missing)."""


def distinct(values: Ints) -> Ints:
    """Sorted, without repeats. Many times faster than `np.unique` on large integers."""
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=ordered[:1] - 1) != 0]


def taken(values: Column, places: Ints) -> Column:
    """A column's values at the places, and a missing value where a place is -1."""
    if (places >= 0).all():
        return values[places]
    return np.append(values, np.array([""], object) if values.dtype == object else np.nan)[places]


def offsets(sizes: Ints | Sequence[int]) -> Ints:
    """Where each row starts, and lastly where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


@dataclass(frozen=True, eq=False)
class Rows:
    """Sets of small integers in CSR form: row i is `indices[indptr[i]:indptr[i + 1]]`, ascending.

    `indptr` is int64 and `indices` int32 everywhere, so that each kernel compiles once.
    The arrays are shared between threads and must not be written to.
    """

    indptr: Ints
    indices: Ints

    @classmethod
    def from_sets(cls, sets: Sequence[Collection[int]]) -> "Rows":
        sizes = np.array([len(members) for members in sets], np.int64)
        values = np.fromiter(chain.from_iterable(sets), np.int64, int(sizes.sum()))
        return cls.from_pairs(np.repeat(np.arange(len(sets)), sizes), values, len(sets))

    @classmethod
    def from_pairs(cls, rows: Ints, values: Ints, count: int) -> "Rows":
        """`count` rows from (row, value) pairs in any order. A repeated pair counts once."""
        keys = distinct(rows.astype(np.int64) << 32 | values)
        return cls(offsets(np.bincount(keys >> 32, minlength=count)), (keys & 0xFFFFFFFF).astype(np.int32))

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def __getitem__(self, row: int) -> Ints:
        return self.indices[self.span(row)]

    def span(self, row: int) -> slice:
        """Where the row lies in `indices`, and in any array aligned with it."""
        return slice(self.indptr[row], self.indptr[row + 1])

    @cached_property
    def sizes(self) -> Ints:
        return np.diff(self.indptr)

    @cached_property
    def owners(self) -> Ints:
        """The row of each entry of `indices`."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)

    def reduced(self, operation: np.ufunc, values: Column) -> Column:
        """For each row, the sum or the like of its part of `values`, and 0 if it is empty."""
        result, filled = np.zeros(len(self), values.dtype), self.sizes > 0
        result[filled] = operation.reduceat(values, self.indptr[:-1][filled])
        return result

    def slots(self, rows: Ints) -> Ints:
        """The places in `indices` of the given rows' entries, row after row."""
        sizes = self.sizes[rows]
        starts = offsets(sizes)
        return np.arange(starts[-1]) + np.repeat(self.indptr[rows] - starts[:-1], sizes)

    def take(self, rows: Ints) -> "Rows":
        return Rows(offsets(self.sizes[rows]), self.indices[self.slots(rows)])

    def only(self, entries: Bools) -> "Rows":
        """The same rows with just the chosen entries of `indices`."""
        kept = np.flatnonzero(entries)
        return Rows(np.searchsorted(kept, self.indptr), self.indices[kept])

    def slots_of(self, rows: Ints, values: Ints) -> Ints:
        """Where each row's value lies in `indices`, or -1. Each row must be ascending."""
        keys, wanted = self.owners.astype(np.int64) << 32 | self.indices, rows.astype(np.int64) << 32 | values
        slots = np.searchsorted(keys, wanted)
        return np.where(np.append(keys, -1)[slots] == wanted, slots, -1)

    def first_copies(self) -> Ints:
        """The rows that equal no earlier row."""
        data, ends = self.indices.tobytes(), (self.indptr * self.indices.itemsize).tolist()
        first: dict[bytes, int] = {}
        for row in range(len(self)):
            first.setdefault(data[ends[row] : ends[row + 1]], row)
        return np.fromiter(first.values(), np.int64, len(first))

    def transposed(self, width: int) -> "Rows":
        """For each value below `width`, the rows that hold it."""
        return Rows.from_pairs(self.indices, self.owners, width)

    def through(self, other: "Rows") -> "Rows":
        """Each row with its values replaced by their rows in `other`."""
        reached = other.take(self.indices)
        return Rows.from_pairs(self.owners[reached.owners], reached.indices, len(self))

    def matrix(self, width: int) -> "csr_array":
        """Ones where a row holds a value."""
        from scipy.sparse import csr_array

        ones = np.ones(len(self.indices), np.int32)
        return csr_array((ones, self.indices, self.indptr), shape=(len(self), width))
