"""The user's own table of proteins, such as fold changes, as columns of a network."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from os import PathLike

import numpy as np

from ppigui.core.account import Account, Entry
from ppigui.core.arrays import Column, Ints
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex, unmapped
from ppigui.formats.text.tables import Table, peek
from ppigui.formats.text.values import MISSING, NO_NAME, numbers

MOST_COLUMNS = 500
_GROUP_SEPARATOR = re.compile(r"\s*(?:;|,|///)\s*")
_NO_TEXT = {cell for cell in NO_NAME if cell.startswith(("#", "Err:"))}
"""Spreadsheet errors. Among words, "none" and "-" may be categories."""
_TRIED_ROWS = 5000


def read_protein_table(
    path: str | PathLike[str], index: ProteinIndex, *, progress: Progress | None = None
) -> tuple[dict[str, Column], Account]:
    """Each column, with a row for each of the network's proteins.

    The column that names most of them says which protein a row is about. Of several rows for one protein
    the first counts. A bare list of names gives one column, which marks those in it.
    """
    progress = progress or Progress()
    progress.stage("Reading the protein table")
    table = peek(path, progress=progress)
    if len(table.sheets) > 1:
        table = max(
            map(table.on_sheet, table.sheets), key=lambda sheet: _sheet_fitness(sheet, index, progress)
        )
    width = max(map(len, table.rows), default=0)
    if not width:
        raise table.source.error("There are no rows.")
    if width > MOST_COLUMNS:
        raise table.source.error(f"It has {width:,} columns, and a protein table may have {MOST_COLUMNS}.")
    cells = table.columns(range(width), progress)
    step = len(cells[0]) // _TRIED_ROWS + 1
    key = max(range(width), key=lambda place: _fitness(cells[place][::step], index, progress))
    titles = _titles(table, cells, key, index)
    if titles:
        cells = [column[1:] for column in cells]
    names = cells[key]
    found = _proteins(names, index)
    index.require_overlap(
        [
            index.network.proteins[each] if each >= 0 else name
            for name, each in zip(names, found, strict=True)
        ],
        "table's rows",
        path,
    )
    proteins, rows = np.unique(found, return_index=True)
    proteins, rows = proteins[proteins >= 0], rows[proteins >= 0]
    repeats = np.setdiff1d(np.flatnonzero(found >= 0), rows)

    stem, count = table.path.name.split(".")[0], index.network.protein_count
    columns: dict[str, Column] = {}
    entries = list(unmapped(names, found))
    for place, column in enumerate(cells):
        progress.check()
        if place != key and any(column):
            title = (titles and titles[place]) or f"{stem} {place + 1}"
            title = f"{title} ({place + 1})" if title in columns else title
            values, unread = _typed([column[row] for row in rows.tolist()])
            columns[title] = np.full(count, "" if values.dtype == object else np.nan, values.dtype)
            columns[title][proteins] = values
            if unread:
                entries.append(
                    Entry("dropped", len(unread), f"cells of {title} that are no number", unread[:3])
                )
    if not columns:
        columns[stem] = np.full(count, "", object)
        columns[stem][proteins] = "listed"
    if len(repeats):
        examples = tuple(names[row] for row in repeats[:3])
        entries.append(Entry("dropped", len(repeats), "later rows for the same protein", examples))
    where = f'"{titles[key]}"' if titles and titles[key] else f"column {key + 1}"
    where += f' on the sheet "{table.sheet}"' if len(table.sheets) > 1 else ""
    notes = (
        f"Matched {len(proteins):,} of {len(names):,} rows by {where}.",
        f"{count - len(proteins):,} of the network's {count:,} proteins have no row.",
    )
    return columns, Account(table.path.name, "protein table", len(names), tuple(entries), notes)


def _proteins(names: Sequence[str], index: ProteinIndex) -> Ints:
    """A protein group, such as "P1;P2" from mass spectrometry, stands for its first name in the network."""
    found = index.find(names)
    groups = [row for row in np.flatnonzero(found < 0).tolist() if _GROUP_SEPARATOR.search(names[row])]
    pairs = [(row, name) for row in groups for name in _GROUP_SEPARATOR.split(names[row])]
    for (row, _), protein in zip(pairs, index.find(name for _, name in pairs).tolist(), strict=True):
        if found[row] < 0:
            found[row] = protein
    return found


def _fitness(column: Sequence[str], index: ProteinIndex, progress: Progress) -> float:
    """How many proteins a column names. Counts can pass for Entrez identifiers, so numbers weigh little."""
    progress.check()
    numeric = np.isfinite(numbers(column)).mean() > 0.5
    if numeric and not all(cell.isdecimal() for cell in column[1:] if cell not in MISSING):
        return 0
    found = _proteins(column, index)
    return (len(np.unique(found[found >= 0])) + 0.5) * (0.05 if numeric else 1)


def _sheet_fitness(sheet: Table, index: ProteinIndex, progress: Progress) -> tuple[bool, float]:
    """Best is a sheet that has values and is no network, and then the one that names most proteins."""
    columns = list(zip_longest(*sheet.rows, fillvalue=""))[:MOST_COLUMNS]
    fitness = [_fitness(column, index, progress) for column in columns]
    if len(columns) < 2 or max(fitness) < 1:
        return False, max(fitness, default=0)
    other, best = np.argsort(fitness)[-2:]
    first, second = (_proteins(columns[place], index) for place in (best, other))
    pairs = (first >= 0) & (second >= 0) & (first != second)
    is_network = np.isnan(numbers(columns[other])).mean() > 0.5 and pairs.mean() > 0.5
    return not is_network, fitness[best]


def _titles(table: Table, cells: list[list[str]], key: int, index: ProteinIndex) -> list[str]:
    """The first row, if it is a header: it has words above numbers, or else names no protein."""
    first = [column[0] for column in cells]
    if len(table.rows[0]) == len(cells) - 1 == table.width - 1 and key == 0:
        if _proteins(first[:1], index)[0] < 0:
            return ["", *first[:-1]]  # R gives its row names no title.
        return []
    tops = [column[0] for column in cells if _typed(column[1:200])[0].dtype != object]
    if any(np.isnan(numbers([top])[0]) and top not in MISSING for top in tops):
        return first
    names_no_protein = _proteins([first[key]], index)[0] < 0
    # Numbers can be titles, such as time points, but then the first cell is no gene's name either.
    plain_word = re.search(r"(?i)^$|gene|protein|name|symbol|accession|orf$|id$", first[key])
    return first if names_no_protein and (plain_word or (not tops and len(cells) > 1)) else []


def _typed(cells: Sequence[str]) -> tuple[Column, tuple[str, ...]]:
    """Numbers, if nine in ten filled cells are, with the cells that are not. Otherwise text."""
    values = numbers(cells)
    unread = [cells[row] for row in np.flatnonzero(np.isnan(values)).tolist()]
    unread = [cell for cell in unread if cell not in MISSING]
    if np.isfinite(values).sum() >= max(9 * len(unread), 1):
        return values, tuple(unread)
    return np.array(["" if cell in _NO_TEXT else cell for cell in cells], object), ()
