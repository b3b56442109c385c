"""An adjacency matrix: the same proteins along the top and down the side, and 0 where there is no edge."""

from ppigui.formats.networks.collecting import Batch, Collector
from ppigui.formats.text.tables import Table, numbers

_NO_EDGE = {"", "0", "0.0", "-", "NA", "NaN", "nan"}


def matrix_table(table: Table) -> Table | None:
    """The table with one title for each column of numbers, whether or not the corner had one."""
    headed = table.with_header()
    side = [row[0] for row in headed.rows]
    for top in (headed.header[1:], headed.header):
        if len(side) > 2 and list(top[: len(side)]) == side and len(top) == headed.width - 1:
            return headed.with_header((headed.first_line - 1, list(top)))
    return None


def read_matrix(table: Table, collector: Collector) -> None:
    collector.add_proteins(table.header)
    collector.notes.append("Each cell that is not 0 or empty counts as a row.")
    for line, (name, *cells) in table.records(collector.progress):
        filled = [pair for pair in zip(table.header, cells, strict=False) if pair[1] not in _NO_EDGE]
        filled = [pair for pair, value in zip(filled, numbers([c for _, c in filled]), strict=True) if value]
        if filled:
            partners, weights = zip(*filled, strict=True)
            collector.add(Batch([line] * len(filled), [name] * len(filled), partners, weights))
