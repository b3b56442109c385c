"""An adjacency list: each row is a protein and then its partners."""

import re
from collections import Counter
from collections.abc import Sequence

from ppigui.formats.networks.batches import Batch
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.columns import ColumnSample, samples_of
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import NO_NAME

ADJACENCY_LIST = "adjacency list"

_SUFFIXES = (".adjlist", ".adj")
_WITHIN_A_CELL = re.compile(r"\s*[;,|]\s*|(?<=:)\s+")


def is_adjacency_list(table: Table) -> bool:
    """Rows of names could as well be complexes. These are partners if the first names recur as such."""
    if table.source.name.lower().endswith(_SUFFIXES):
        return True
    if not holds_only_names(table):
        return False
    rows = [_names(row) for row in table.rows]
    heads, partners = [row[0] for row in rows if row], {name for row in rows for name in row[1:]}
    recurring = sum(head in partners for head in heads) / len(heads)
    if not is_ragged(table):
        return recurring > 0
    is_marked = table.width == 2 or all(": " in f"{row[0]} " for row in table.rows)
    is_known = ColumnSample(rows, 0).known >= 0.5
    return len(set(heads)) == len(heads) and (recurring >= 0.7 or (is_marked and is_known))


def holds_only_names(table: Table) -> bool:
    """Whether many rows hold three or more names, all of one kind, and nothing else."""
    rows = [names for row in table.rows if (names := _names(row))]
    if sum(len(row) > 2 for row in rows) < max(2, len(rows) / 3) or (table.header and table.width > 2):
        return False
    heads, seconds, rest = (
        ColumnSample([[name] for row in rows for name in row[part]], 0)
        for part in (slice(1), slice(1, 2), slice(2, None))
    )
    if (
        not (heads.kind == seconds.kind == rest.kind != "phrase" and rest.whole)
        or abs(heads.known - rest.known) > 0.5
    ):
        return False
    if is_ragged(table):
        return rest.overlaps(heads) or rest.overlaps(seconds) or not table.header
    others = [column for column in samples_of(table)[1:] if column.cells]
    return heads.is_text and all(
        c.known >= 0.5 and not heads.is_twin_of(c) and c.kind == heads.kind for c in others
    )


def is_ragged(table: Table) -> bool:
    sizes = Counter(len(_names(row)) for row in table.rows)
    return len(sizes) > 1 and max(sizes.values()) < 0.8 * sizes.total()


def read_adjacency_list(table: Table, collector: Collector) -> None:
    collector.draft.notes.append("Each row is a protein and its partners. Each partner counts as a row.")
    if not collector.options.adjacency_list and not table.source.name.lower().endswith(_SUFFIXES):
        collector.draft.warnings.append(
            "The rows hold only names, and were read as a protein and its partners."
        )
    for block in table.blocks(collector.progress):
        rows = [
            (line, names)
            for line, cells in zip(block.lines, block.rows(), strict=True)
            if (names := _names(cells))
        ]
        collector.add_proteins([names[0] for _, names in rows])
        if edges := [(line, names[0], partner) for line, names in rows for partner in names[1:]]:
            lines, first, second = zip(*edges, strict=True)
            collector.add(Batch(lines, first, second))


def _names(cells: Sequence[str]) -> list[str]:
    names = (name.strip("[]'\"").removesuffix(":") for cell in cells for name in _WITHIN_A_CELL.split(cell))
    return [name for name in names if name not in NO_NAME and name not in ("->", "+")]
