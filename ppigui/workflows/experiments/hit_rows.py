"""Which rows of a table of results count, and which comparison each belongs to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from ppigui.core.arrays import Bools
from ppigui.core.experiment import HitTable
from ppigui.core.words import cell_text
from ppigui.formats.text.tables import key

_FLAG_TITLE = re.compile(r"c?(reverse|decoy|(potential)?contaminant|onlyidentifiedbysite)")
"""Perseus puts "C:" in front."""
_COMPARISON_TITLE = re.compile(
    r"(comparison|contrast).*|label|sample[12]|r?condition|treatment|time(point)?|cluster|group|celltype"
)
_MOST_COMPARISONS = 200


@dataclass(frozen=True, eq=False)
class Comparisons:
    titles: list[str]
    """The columns that name them."""
    rows: Mapping[str, Bools]


def without_flagged(table: HitTable) -> HitTable:
    """Without decoys, contaminants and proteins known by a modified site alone, unless all rows are."""
    kept = np.ones(len(table.names), bool)
    for title, column in table.columns.items():
        if _FLAG_TITLE.fullmatch(key(title)):
            kept &= [str(cell).casefold() not in ("+", "true") for cell in column.tolist()]
        elif key(title) == "protein":  # FragPipe has no column for it.
            kept &= [not str(cell).startswith(("contam_", "rev_")) for cell in column.tolist()]
    if kept.all() or not kept.any():
        return table
    columns = {title: column[kept] for title, column in table.columns.items()}
    return replace(table, names=tuple(compress(table.names, kept)), columns=columns)


def stacked_comparisons(table: HitTable) -> Comparisons | None:
    """MSstats, Cuffdiff, Spectronaut and Scanpy list the proteins anew for each comparison."""
    titles = [title for title in table.columns if _COMPARISON_TITLE.fullmatch(key(title))]
    # Spectronaut's "Group" is the protein group.
    most = min(_MOST_COMPARISONS, len(set(table.names)) - 1)
    if few := [title for title in titles if len(set(table.columns[title].tolist())) <= most]:
        titles = few
    cells = zip(*(map(cell_text, table.columns[title].tolist()) for title in titles), strict=True)
    labels = [" / ".join(each) for each in cells]
    distinct = dict.fromkeys(labels)
    if not 1 < len(distinct) <= _MOST_COMPARISONS:
        return None
    # A label such as "up" or "down" sorts the proteins without repeating them.
    if len(set(zip(table.names, labels, strict=True))) < 1.2 * len(set(table.names)):
        return None
    column = np.array(labels, object)
    return Comparisons(titles, {label: column == label for label in distinct})
