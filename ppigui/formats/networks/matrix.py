"""Matrices with proteins along the top, and 0 where there is no edge: of adjacency, and MiST's input."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ppigui.core.known_names import known_share
from ppigui.formats.networks.batches import Batch
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.columns import is_protein_title
from ppigui.formats.networks.edge_list import RAW_COUNTS
from ppigui.formats.text.tables import Table, key
from ppigui.formats.text.values import MISSING, numbers

ADJACENCY_MATRIX, MIST_INPUT = "adjacency matrix", "MiST input"

_NO_EDGE = MISSING | {"0", "0.0"}


@dataclass(frozen=True, eq=False)
class Matrix:
    format: str
    table: Table
    top: list[str]
    start: int
    """The first column of numbers. If 0, the rows have no names, and are in the order of `top`."""


def find_matrix(table: Table) -> Matrix | None:
    return _mist_input(table) or _adjacency(table.with_header())


def read_matrix(matrix: Matrix, collector: Collector) -> None:
    table, top = matrix.table, matrix.top
    collector.scores.whole = lambda: (
        cell for _, cells in table.records(collector.progress.quiet()) for cell in cells[matrix.start :]
    )
    collector.draft.notes.append("Each cell that is not 0 or empty counts as a row.")
    if matrix.format == MIST_INPUT:
        collector.baits, collector.scores.given_title = True, "Count"
        collector.draft.warnings.append(RAW_COUNTS)
    else:
        collector.add_proteins(top)
    rows = 0
    for rows, (line, cells) in enumerate(table.records(collector.progress), 1):
        if not matrix.start and rows > len(top):
            break
        filled = [pair for pair in zip(top, cells[matrix.start :], strict=False) if pair[1] not in _NO_EDGE]
        filled = [pair for pair, value in zip(filled, numbers([c for _, c in filled]), strict=True) if value]
        if filled:
            partners, weights = zip(*filled, strict=True)
            own = [cells[0] if matrix.start else top[rows - 1]] * len(filled)
            first, second = (partners, own) if collector.baits else (own, partners)
            collector.add(Batch([line] * len(filled), first, second, weights))
    if not matrix.start and rows != len(top):
        raise collector.error(
            f"The matrix has no row names, so it needs a row for each of its {len(top):,} columns."
        )


def _mist_input(table: Table) -> Matrix | None:
    """A column for each run, with its bait above a row that starts with "Preys"."""
    rows = sorted([*table.comments[:5], *table.sample[:5]])
    for (_, baits), titles in pairwise(rows):
        start = next((at + 1 for at, cell in enumerate(baits[:4]) if key(cell) in ("bait", "baits")), 0)
        if start and key(titles[1][0]) in ("prey", "preys"):
            return Matrix(MIST_INPUT, table.with_header(titles), baits[start:], start)
    return None


def _adjacency(table: Table) -> Matrix | None:
    rows, width = table.rows, table.width
    while width and not any(row[width - 1 :] and row[width - 1] for row in [table.header, *rows]):
        table, width = replace(table, header=table.header[: width - 1]), width - 1  # Separators at the ends.
    if len(rows) < 3 or not width - 1 <= len(table.header) <= width:
        return None
    top, side = list(table.header[1 - width :]), [row[0] for row in rows]
    # R turns HLA-A into HLA.A along the top.
    if list(map(key, top[: len(side)])) == list(map(key, side)):
        spelled = side + top[len(side) :] if side == top[: len(side)] else table.columns([0])[0]
        return Matrix(ADJACENCY_MATRIX, table, spelled if len(spelled) == len(top) else top, 1)
    size = min(len(rows), width, 30)
    cells = [["0" if cell in MISSING else cell for cell in row[:size]] for row in rows[:size]]
    if size < 3 or any(len(row) < size for row in cells) or all(map(is_protein_title, table.header[:2])):
        return None
    corner = numbers([cell for row in cells for cell in row]).reshape(size, size)
    if np.isnan(corner[:, 1:]).any():
        return None
    if not np.isnan(corner).any() and len(rows) <= width == len(table.header):
        is_square = (corner == corner.T).all() or not np.ptp(corner.diagonal())
        has_names = np.isnan(numbers(table.header)).all() or known_share(table.header) >= 0.5
        return Matrix(ADJACENCY_MATRIX, table, list(table.header), 0) if is_square and has_names else None
    are_proteins = set(side) <= set(top) or min(known_share(top), known_share(side)) >= 0.7
    return Matrix(ADJACENCY_MATRIX, table, top, 1) if are_proteins and len(top) > 2 else None
