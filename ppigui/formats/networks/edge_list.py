"""Tables with one interaction a row: plain edge lists, STRING's files and exports, and the HPRD flat file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ppigui.formats.identifiers.protein_names import STRING_ID, without_decimal_points
from ppigui.formats.networks.collecting import SYMBOL, Batch, Collector
from ppigui.formats.networks.column_roles import PAIR_IN_A_CELL, Roles, guess_roles
from ppigui.formats.networks.options import NetworkOptions, NoRoles
from ppigui.formats.text.cells import filled_down, same
from ppigui.formats.text.delimited import Block
from ppigui.formats.text.tables import Table, key, numbers

EDGE_LIST = "edge list"

_HPRD_TITLES = ("Symbol 1", "HPRD 1", "RefSeq 1", "Symbol 2", "HPRD 2", "RefSeq 2", "Experiment", "PubMed")
_SYMBOL_TITLE = re.compile(r".*symbol.*|(gene|preferred|display)?name|gene")
_MOST_OTHER_COLUMNS = 100
_EXTRA_CELLS = "Some rows have more cells than the others. A name that holds the separator needs quotes."
_FUNCTIONAL_CHANNELS = ("neighborhood", "coexpression", "nscore", "network group")


def edge_list_roles(table: Table, options: NetworkOptions) -> Roles:
    if _is_hprd(table) and options.first_column is None and options.second_column is None:
        return Roles(replace(table, header=_HPRD_TITLES), 0, 3, None, {"HPRD": (1, 4), "RefSeq": (2, 5)})
    roles = guess_roles(table, options)
    if options.first_column is None and options.second_column is None and (kind := _other_kind(roles, table)):
        raise NoRoles(
            f"This looks like {kind}. If it is a network, choose its two columns of proteins.", table.path
        )
    return roles


def format_name(roles: Roles) -> str:
    table = roles.table
    if table.header == _HPRD_TITLES:
        return "HPRD flat file"
    ends = [name for names in roles.first_names() for name in names]
    if table.find("node1_string_id", "stringId_A") is not None:
        return "STRING export"
    if (ends and all(map(STRING_ID.match, ends))) or table.find("combined_score") is not None:
        return "STRING links"
    return EDGE_LIST


def read_edge_list(roles: Roles, collector: Collector) -> None:
    table = roles.table
    _explain(roles, collector)
    if collector.format.startswith("STRING"):
        _set_up_string(roles, collector)
    collector.rename = without_decimal_points
    collector.functional = _is_functional(table, collector.format)
    collector.second_is_prey = roles.first != roles.second and "prey" in key(roles.title(roles.second))
    paired = dict(roles.paired)
    if symbols := next((title for title in paired if _SYMBOL_TITLE.fullmatch(key(title))), None):
        paired[SYMBOL] = paired.pop(symbols)
    used = {roles.first, roles.second, roles.weight, *(place for pair in paired.values() for place in pair)}
    width = max(len(table.header) or table.width, *(place + 1 for place in used if place is not None))
    titled = [place for place, title in enumerate(table.header) if title] if table.header else range(width)
    places = [place for place in titled if place not in used]
    if len(places) > _MOST_OTHER_COLUMNS:
        collector.notes.append(f"Only the first {_MOST_OTHER_COLUMNS} of the other columns were kept.")
    others = {roles.title(place): place for place in places[:_MOST_OTHER_COLUMNS]}
    merged, bait = _has_merged_baits(roles), ""
    if merged:
        collector.notes.append("A row without a bait has that of the row above.")
    for block in table.as_regular().blocks(collector.progress):
        _check_for_extra_cells(block, roles, width, collector)
        first, second = block.cells(roles.first), block.cells(roles.second)
        if merged:
            first = filled_down(first, bait)
            bait = first[-1]
        unwanted = {}
        if table.header:
            repeats = same(first, roles.title(roles.first)) & same(second, roles.title(roles.second))
            unwanted["repeats of the header"] = repeats
        if roles.first == roles.second:
            first, second = _split_pairs(first)
        collector.add(
            Batch(
                block.lines,
                first,
                second,
                None if roles.weight is None else block.cells(roles.weight),
                {title: block.cells(place) for title, place in others.items()},
                {title: (block.cells(a), block.cells(b)) for title, (a, b) in paired.items()},
                unwanted,
            )
        )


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
    collector.tally(
        "noted", "rows with cells beyond the last column, which were not read", len(lines), examples
    )
    if roles.table.separator in " ," and _EXTRA_CELLS not in collector.warnings:
        collector.warnings.append(_EXTRA_CELLS)


def _explain(roles: Roles, collector: Collector) -> None:
    table = roles.table
    if table.header != _HPRD_TITLES and not table.in_memory:
        line = table.first_line - 1
        header = f"Line {line} was taken as the header." if table.header else "No row was taken as a header."
        collector.notes.append(header)
        if titles := [cells for number, cells in table.sample if number < line + (not table.header)]:
            collector.notes.append(
                f'The title above the table was skipped: "{" ".join(titles[0]).strip()[:60]}".'
            )
    if roles.certain:
        collector.notes.append(roles.in_words())
    else:
        collector.warnings.append(f"The columns' roles are a guess. {roles.in_words()}")


def _set_up_string(roles: Roles, collector: Collector) -> None:
    if roles.weight is not None:
        scores = numbers([row[roles.weight] for row in roles.table.rows if len(row) > roles.weight])
        collector.scale = 1000 if (scores > 1).sum() > len(scores) / 2 else 1


def _is_functional(table: Table, format: str) -> bool:
    if format == "STRING export":  # Physical exports have the other channels too, but with zeros.
        channel = table.find("coexpression", "ascore")
        return channel is not None and bool(
            (numbers([row[channel] for row in table.rows if row[channel:]]) > 0).any()
        )
    return table.find(*_FUNCTIONAL_CHANNELS) is not None or ".protein.links" in table.source.name


def _other_kind(roles: Roles, table: Table) -> str | None:
    """What a table is, if reading it as a network would be a mistake."""
    if roles.titled or roles.first == roles.second:
        return None
    names = [int(np.isnan(numbers([cell for cell in row if cell])).sum()) for row in roles.table.rows]
    counts = Counter(count for count in names if count > 1)
    ragged = not roles.table.header and len(counts) > 2 and max(counts.values()) < 0.8 * counts.total()
    if roles.certain and not ragged and roles.ends_overlap():
        return None
    from ppigui.formats.complexes.complex_tables import names_complexes
    from ppigui.formats.go.annotations import looks_like_annotations
    from ppigui.formats.go.obo import looks_like_obo
    from ppigui.formats.identifiers.mappings import looks_like_mapping

    if any(names_complexes(cells) for _, cells in table.header_candidates()):
        return "a table of complexes"
    if looks_like_obo(table) or looks_like_annotations(table):
        return "a Gene Ontology file"
    if looks_like_mapping(table):
        return "a mapping of identifiers"
    return "a list of complexes, with differing numbers of names in its rows" if ragged else None


def _is_hprd(table: Table) -> bool:
    """A symbol, a number and a RefSeq accession, twice over."""
    fitting = [row[7:] and row[1].isdigit() and row[4].isdigit() and "P_" in row[2] for row in table.rows]
    return sum(map(bool, fitting)) > len(fitting) / 2 and not any(any(row[8:]) for row in table.rows)


def _split_pairs(cells: Sequence[str]) -> tuple[list[str], list[str]]:
    matches = map(PAIR_IN_A_CELL.fullmatch, cells)
    pairs = [
        (m[1] or m[3], m[2] or m[4]) if m else (cell, "") for cell, m in zip(cells, matches, strict=True)
    ]
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
