"""A first line with the numbers of nodes and edges, as graph programs write above an edge list."""

from collections.abc import Sequence
from dataclasses import replace

from ppigui.formats.text.tables import Table


def could_be_counts(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) in (2, 3) and all(cell.isdecimal() and len(cell) < 12 for cell in filled)


def below_counts(table: Table) -> Table:
    """Where proteins are numbers too, the line is an interaction unless the rows bear its counts out."""
    if table.in_memory or len(table.rows) < 3 or not could_be_counts(table.rows[0]):
        return table
    counts = [int(cell) for cell in table.rows[0] if cell]
    nodes, edges = counts[0], counts[-1] if counts[0] == counts[1] else counts[1]
    line = next(line for line, _ in table.sample if line >= table.first_line)
    below = replace(table, first_line=line + 1)
    names = {cell for row in below.rows[1:] for cell in row[:2]}  # The first could be a header.
    if len(names) > nodes or edges < len(below.rows) - 1:
        return table
    if not any(map(str.isdecimal, names)):
        return below
    are_serial = all(name.isdecimal() and len(name) < 12 and int(name) <= nodes for name in names)
    rows, names = 0, set()
    for lines, ends in below.chunks([0, 1]):
        rows += len(lines)
        names.update(*ends)
        if rows > edges or len(names) > nodes:
            return table
    return below if rows == edges and (are_serial or len(names) == nodes) else table
