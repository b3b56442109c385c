"""Tables with one interaction a row: plain edge lists, STRING's files, and those with a signature."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from ppigui.core.arrays import Bools
from ppigui.formats.identifiers.gene_columns import chosen_column
from ppigui.formats.identifiers.protein_names import STRING_ID, without_decimal_points
from ppigui.formats.networks.batches import Batch
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.column_roles import ASSENTS, Roles, find_roles, saying
from ppigui.formats.networks.counts_line import could_be_counts
from ppigui.formats.networks.edge_types import joined_types, singles_out_physical
from ppigui.formats.networks.options import NetworkOptions
from ppigui.formats.networks.protein_columns import PLAIN_PAIR
from ppigui.formats.networks.protein_roster import SYMBOL
from ppigui.formats.networks.table_signatures import HIPPIE, HPRD, SAINT_INPUT, signed_roles
from ppigui.formats.networks.weights import STRING_SCALE, string_meaning
from ppigui.formats.text.cells import filled_down, same
from ppigui.formats.text.delimited import Block
from ppigui.formats.text.tables import Table, key
from ppigui.formats.text.titles import lower_is_better
from ppigui.formats.text.values import numbers

EDGE_LIST = "edge list"
RAW_COUNTS = (
    "These are raw counts, with any control runs among the baits. Scored pull-downs give better complexes."
)

_MOST_OTHER_COLUMNS = 100
_EXTRA_CELLS = "Some rows have more cells than the others. A name that holds the separator needs quotes."
_FUNCTIONAL_CHANNELS = ("neighborhood", "coexpression", "nscore")
_RELATION = re.compile(r"(?= (\([^()]*\)) )")


def edge_list_layout(table: Table, options: NetworkOptions) -> tuple[str, Roles]:
    """The format's name, and the columns' roles in a table that has been through `take_header`."""
    is_open = options.first_column is None and options.second_column is None
    if is_open and not table.header and (signed := signed_roles(table)):
        format, roles = signed
        if options.ignores_weights:
            roles = replace(roles, weight=None)
        elif options.weight_column is not None:
            roles = replace(roles, weight=chosen_column(roles.table, options.weight_column))
        return format, roles
    roles = find_roles(table, options)
    return _format_name(roles), roles


def read_edge_list(roles: Roles, collector: Collector) -> None:
    table = roles.table
    _set_up(roles, collector)
    paired = {**roles.paired, **({SYMBOL: roles.symbols} if roles.symbols else {})}
    used = {roles.first, roles.second, roles.weight}
    used |= {place for pair in paired.values() if None not in pair for place in pair}
    width = max(len(table.header) or table.width, *(place + 1 for place in used if place is not None))
    titled = [place for place, title in enumerate(table.header) if title] if table.header else range(width)
    places = [place for place in titled if place not in used]
    if len(places) > _MOST_OTHER_COLUMNS:
        collector.draft.notes.append(f"Only the first {_MOST_OTHER_COLUMNS} of the other columns were kept.")
    others = {roles.title(place): place for place in places[:_MOST_OTHER_COLUMNS]}
    merged, bait = _has_merged_baits(roles), ""
    if merged:
        collector.draft.notes.append("A row without a bait has that of the row above.")
    relations = Counter(each for cell in roles.first_names()[0] for each in _RELATION.findall(cell))
    for block in table.as_regular().blocks(collector.progress):
        _check_for_extra_cells(block, roles, width, collector)
        first, second = block.cells(roles.first), block.cells(roles.second)
        types = joined_types([block.cells(place) for place in roles.types])
        unwanted = _unwanted(block, roles)
        if merged:
            first = filled_down(first, bait)
            bait = first[-1]
        if roles.first == roles.second:
            first, between, second = zip(*(_split_pair(cell, relations) for cell in first), strict=True)
            types = types or between
        collector.add(
            Batch(
                block.lines,
                first,
                second,
                None if roles.weight is None else block.cells(roles.weight),
                {title: block.cells(place) for title, place in others.items()},
                {
                    title: (None if a is None else block.cells(a), block.cells(b))
                    for title, (a, b) in paired.items()
                },
                unwanted,
                types,
                block,
            )
        )


def _format_name(roles: Roles) -> str:
    ends = [name for names in roles.first_names() for name in names]
    if roles.table.find("node1_string_id", "stringId_A") is not None:
        return "STRING export"
    if (ends and all(map(STRING_ID.match, ends))) or roles.table.find("combined_score") is not None:
        return "STRING links"
    return EDGE_LIST


def _set_up(roles: Roles, collector: Collector) -> None:
    table, options = roles.table, collector.options
    _explain(roles, collector)
    collector.table, collector.baits, collector.rename = table, roles.baits, without_decimal_points
    collector.scores.usual_mark = "comma" if table.separator == ";" else None
    collector.functional = _is_functional(table, collector.format)
    words = {cell for row in table.rows for place in roles.types for cell in row[place : place + 1]}
    collector.types.only_physical = singles_out_physical(words)
    if table.find("network group", "interaction subtype") is not None:  # GeneMANIA, WormBase.
        collector.types.only_physical, collector.functional = True, bool(options.edge_types)
    if (weight := roles.weight) is not None:
        collector.scores.given_title = roles.title(weight) if table.header else ""
        collector.scores.whole = lambda: table.whole_column(weight, collector.progress)
        is_string = collector.format.startswith("STRING") and not lower_is_better(roles.title(weight))
        if is_string and not options.lower_is_better:
            scores = numbers([row[weight] for row in table.rows if len(row) > weight])
            is_whole = (scores > 1).sum() > (scores > 0).sum() / 2 or not (scores > 0).any()
            collector.scores.meaning = string_meaning(STRING_SCALE if is_whole else 1, options.cutoff)


def _unwanted(block: Block, roles: Roles) -> dict[str, Bools]:
    unwanted = {}
    if roles.table.header:
        first, second = (
            same(block.cells(place), roles.title(place)) for place in (roles.first, roles.second)
        )
        unwanted["repeats of the header"] = first & second
    if roles.label is not None:
        reason = f"rows that {roles.title(roles.label)} marks as no interaction"
        unwanted[reason] = saying(roles.denials, block.cells(roles.label))
    if decoys := [saying(ASSENTS, block.cells(place)) for place in roles.decoys]:
        unwanted["matches to decoys"] = np.logical_or.reduce(decoys)
    return unwanted


def _has_merged_baits(roles: Roles) -> bool:
    """Printed tables name a bait only in its first row."""
    baits = roles.first_names()[0]
    return "bait" in key(roles.title(roles.first)) and any(baits[:1]) and baits.count("") >= len(baits) / 2


def _check_for_extra_cells(block: Block, roles: Roles, width: int, collector: Collector) -> None:
    extra = block.cells(width)
    if not any(extra):
        return
    lines = [(line, cell) for line, cell in zip(block.lines, extra, strict=True) if cell]
    if roles.table.separator == "," and roles.weight == width - 1 and lines[0][1].isdigit():
        cause = "The row has a cell too many. With commas between columns, a weight needs a decimal point."
        raise roles.table.source.error(cause, lines[0][0])
    examples = [f"line {line:,}: {cell[:40]}" for line, cell in lines[:3]]
    collector.draft.tally(
        "noted", "rows with cells beyond the last column, which were not read", len(lines), examples
    )
    if roles.table.separator in " ," and _EXTRA_CELLS not in collector.draft.warnings:
        collector.draft.warnings.append(_EXTRA_CELLS)


def _explain(roles: Roles, collector: Collector) -> None:
    table = roles.table
    if collector.format not in (HPRD, HIPPIE, SAINT_INPUT) and not table.in_memory:
        line = table.first_line - 1
        header = f"Line {line} was taken as the header." if table.header else "No row was taken as a header."
        collector.draft.notes.append(header)
        above = [cells for number, cells in table.sample if number < line + (not table.header)]
        if above and could_be_counts(above[-1]):
            counts = " ".join(above.pop()).strip()
            collector.draft.notes.append(f'The line "{counts}" counts nodes and edges. It is no interaction.')
        if above:
            collector.draft.notes.append(
                f'The title above the table was skipped: "{" ".join(above[0]).strip()[:60]}".'
            )
    collector.draft.notes.append(roles.in_words())
    if roles.spare_scores:
        collector.draft.warnings.append(roles.query)
    if collector.format == SAINT_INPUT:
        collector.draft.warnings.append(RAW_COUNTS)


def _is_functional(table: Table, format: str) -> bool:
    channel = table.find("stringdb::coexpression", *["coexpression", "ascore"] * (format == "STRING export"))
    if format == "STRING export" or channel is not None:  # Physical exports have zeros in the other channels.
        return channel is not None and bool(
            (numbers([row[channel] for row in table.rows if row[channel:]]) > 0).any()
        )
    return table.find(*_FUNCTIONAL_CHANNELS) is not None or ".protein.links" in table.source.name


def _split_pair(cell: str, relations: Counter[str]) -> tuple[str, str, str]:
    """Of the brackets in "CDKN2A (p16) (pp) CDK6", the relation is the one that most rows have."""
    if brackets := _RELATION.findall(cell):
        relation = max(reversed(brackets), key=relations.__getitem__)
        first, _, second = cell.partition(f" {relation} ")
        return first, relation[1:-1], second
    return (match[1], "", match[2]) if (match := PLAIN_PAIR.fullmatch(cell)) else (cell, "", "")
