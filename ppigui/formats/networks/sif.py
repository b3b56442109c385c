"""Cytoscape's simple interaction format: a protein, a relation, and any number of partners."""

import re

from ppigui.formats.networks.batches import Batch
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.text.tables import Table, key

_TITLES = {"interaction", "interactiontype", "type", "relation"}
_WEIGHT = re.compile(r"-?\d*[.,]\d+")
_RELATIONS = {"pp", "pd", "ppi", "interactswith", "interacts", "incomplexwith", "controlsstatechangeof"}


def looks_like_sif(table: Table) -> bool:
    rows = [row for row in table.rows if any(row[1:])]
    if rows and (
        not any(rows[0][2:]) or key(rows[0][1]) in _TITLES or any(map(_WEIGHT.fullmatch, rows[-1][2:]))
    ):
        return False  # Whatever its name, it is an edge list.
    if all(len(row) == 3 for row in rows) and any(_WEIGHT.fullmatch(row[1]) for row in rows):
        return False  # The weight stands in the relation's place.
    known = sum(key(row[1]) in _RELATIONS and any(row[2:]) for row in rows)
    return table.source.name.lower().endswith(".sif") or known > 0.8 * len(rows)


def read_sif(table: Table, collector: Collector) -> None:
    for block in table.blocks(collector.progress):
        rows = list(zip(block.lines, block.rows(), strict=True))
        collector.add_proteins([cells[0] for _, cells in rows if not any(cells[1:])])
        edges = [
            (line, cells[0], partner, cells[1])
            for line, cells in rows
            if any(cells[1:])
            for partner in [cell for cell in cells[2:] if cell] or [""]
        ]
        if edges:
            lines, first, second, relations = zip(*edges, strict=True)
            collector.add(
                Batch(lines, first, second, edge_columns={"interaction": relations}, types=relations)
            )
