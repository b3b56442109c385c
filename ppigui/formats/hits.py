"""A list of hits, or a table of values with one gene or protein a row."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress, dropwhile
from os import PathLike

import numpy as np

from ppigui.core.account import Account, Entry
from ppigui.core.arrays import Column, Floats
from ppigui.core.errors import InputError
from ppigui.core.experiment import HitTable
from ppigui.core.known_names import are_known, known_share
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.formats.identifiers.gene_columns import chosen_column
from ppigui.formats.text.tables import Table, peek
from ppigui.formats.text.tables import key as title_key
from ppigui.formats.text.titles import is_significance
from ppigui.formats.text.values import MISSING, NO_NAME, numbers

MOST_COLUMNS = 500
_UNMEASURED = MISSING | {"Filtered"}
"""The last is Spectronaut's."""
_GROUP_SEPARATOR = re.compile(r"\s*(?:[;,]|///)\s*")
_NAME_TITLE = re.compile(r"(?i)^$|gene|protein|name|symbol|accession|uniprot|entrez|hits?$|prey|orf$|ids?$")
_RUN = r"(?i:\.(raw|mzml|wiff|dia)|[\\/].*\.d)$"
"""DIA-NN titles a run's intensities by the path of its file, whose words mean nothing."""
_UNLESS_A_RUN = rf"(?s)^(?!.*{_RUN}).*"
_CHANGE_TITLE = re.compile(
    rf"{_UNLESS_A_RUN}((?i:fold|ratio(?!n)|change|diff|effect|log\d*\W?fc|(?<![a-z])l?2?fc(?![a-z]))|FC)"
)
_ABUNDANCE_TITLE = re.compile(rf"(?i:intensit|abundance|quantity|lfq|ibaq|tpm|[fr]pkm)|{_RUN}")
_REFINEMENT = re.compile(r"(?i)log\d*|normali[sz]ed")
_ROW_NUMBERS_TITLE = re.compile(r"|X|Unnamed: 0|\.\.\.1")
"""As R and pandas write it, and read it back."""
_INFINITE = re.compile(r"(?i)[-+]?(inf|infinity|1\.79\d*e\+?308)")
_NO_VALUE_TITLE = re.compile(
    rf"{_UNLESS_A_RUN}((?i:error|std|(?<![a-z])(s[ed]m?|ci|id|rank|count|variability)(?![a-z])|entrez"
    r"|length|weight|peptides|(#|number) of|abs(olute)?[\W_]*(avg )?(log|lfc|fc|fold))|SE$)"
)


def read_hits(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    name_column: str | None = None,
    progress: Progress | None = None,
) -> tuple[HitTable, Account]:
    """The column with most known identifiers names the rows, unless one is given by title or number."""
    progress = progress or Progress()
    progress.stage("Reading the hits")
    table = peek(path, sheet=sheet, progress=progress)
    if len(table.sheets) > 1 and sheet is None:
        table = max(
            map(table.on_sheet, table.sheets), key=lambda each: max(_fitness(_sample(each)), default=0)
        )
    if not table.rows:
        raise table.source.error("There are no rows.")
    source = table.path.name + (f" (sheet {table.sheet})" if len(table.sheets) > 1 else "")
    if table.width == 1 or _is_running_list(table):
        return hits_from(source, [], [_listed(table, progress)])
    if (width := max(map(len, table.rows))) > MOST_COLUMNS:
        raise table.source.error(f"It has {width:,} columns, and a table of values may have {MOST_COLUMNS}.")
    cells = table.columns(range(width), progress)
    key = int(np.argmax(_fitness(cells)))
    if _has_group_titles(cells, key):
        cells = [column[1:] for column in cells]
    chosen_by_title = name_column is not None and not name_column.isdecimal()
    titles = _titles(table, cells, key) or [column[0] for column in cells if chosen_by_title]
    chosen = chosen_column(replace(table, header=tuple(titles)), name_column)
    below = [column[bool(titles) :] for column in cells]
    return hits_from(source, titles, below, key if chosen is None else chosen)


def hits_from(
    source: str, titles: Sequence[str], cells: Sequence[Sequence[str]], key: int | None = None
) -> tuple[HitTable, Account]:
    """From columns of text, of which the one at `key` has the names."""
    key = int(np.argmax(_fitness(cells))) if key is None else key
    names = _best_names(cells[key])
    named = [row for row, name in enumerate(names) if name not in NO_NAME]
    if not named or _holds_measurements(cells[key][:200]):
        raise InputError("There are no names of genes or proteins.", source)
    columns: dict[str, Column] = {}
    nameless = len(names) - len(named)
    entries = [Entry("dropped", nameless, "rows without a name")] if nameless else []
    for place, column in enumerate(cells):
        if place == key or not any(column):
            continue
        title = (titles[place] if titles else "") or f"Column {place + 1}"
        title = f"{title} ({place + 1})" if title in columns else title
        values = numbers(column)
        if place == 0 and titles and _ROW_NUMBERS_TITLE.fullmatch(titles[0]) and (values % 1 == 0).all():
            continue
        if _CHANGE_TITLE.search(title):
            _cap_infinities(values, column)
        gaps = [column[row] for row in np.flatnonzero(np.isnan(values)).tolist() if column[row]]
        numeric = len(values) - np.isnan(values).sum() > sum(gap not in _UNMEASURED for gap in gaps)
        columns[title] = (values if numeric else np.array(column, object))[named]
        if numeric and gaps:
            examples = tuple(dict.fromkeys(gaps))[:3]
            entries.append(Entry("noted", len(gaps), f"cells of {title} that have no number", examples))
    where = f'"{titles[key]}"' if titles and titles[key] else f"column {key + 1}"
    gap = f", and {counted(nameless, 'row')} without a name left out" * bool(nameless)
    notes = (f"The names in {source} were taken from {where}{gap}.",) if len(cells) > 1 else ()
    account = Account(source, "table of values" if columns else "list", len(names), tuple(entries), notes)
    return HitTable(source, tuple(names[row] for row in named), columns, notes), account


def numeric_titles(columns: Mapping[str, Column]) -> list[str]:
    return [title for title, column in columns.items() if column.dtype.kind in "iuf"]


def usual_values(table: HitTable) -> list[str]:
    """The columns titled as changes, or else those with both signs, or else abundances, or else all."""
    titles = [
        title for title in table.columns if not (is_significance(title) or _NO_VALUE_TITLE.search(title))
    ]
    numeric = [title for title in numeric_titles(table.columns) if title in titles]
    changes = [title for title in titles if _CHANGE_TITLE.search(title)]
    signed = [title for title in numeric if has_both_signs(table.columns[title])]
    abundances = list(filter(_ABUNDANCE_TITLE.search, numeric))
    # A column titled as a change is offered even without numbers, so that the user hears of it.
    usual = [title for title in changes if title in numeric] or signed or changes or abundances or numeric
    # Beside its logarithm or its normalised form, a plain ratio says nothing more.
    plain_forms = {title_key(_REFINEMENT.sub("", title)) for title in usual if _REFINEMENT.search(title)}
    usual = [title for title in usual if title_key(title) not in plain_forms]
    logarithms = [table.columns[title] for title in usual if title in numeric and "log" in title.lower()]
    usual = [
        title
        for title in usual
        if title not in numeric
        or "log" in title.lower()
        or not any(_restates(table.columns[title], each) for each in logarithms)
    ]
    # MAGeCK writes its one fold change twice.
    firsts = {table.columns[title].tobytes(): title for title in reversed(usual)}.values()
    return [title for title in usual if title in firsts]


def _restates(values: Floats, logarithms: Floats) -> bool:
    """Whether they are the same changes as ratios or in percent, rounding aside."""
    known = np.isfinite(values) & (abs(logarithms) < 30)
    ratios = np.exp2(logarithms[known])
    forms = (values[known], values[known] / 100 + 1)
    return bool(known.any()) and any(np.allclose(form, ratios, rtol=0.02, atol=0.01) for form in forms)


def has_both_signs(values: Floats) -> bool:
    """More than the odd negative, such as the -2 with which MaxQuant marks a missing score."""
    return bool((values < 0).sum() > 0.05 * np.isfinite(values).sum())


def is_change(title: str, values: Floats) -> bool:
    return bool(_CHANGE_TITLE.search(title)) or has_both_signs(values)


def is_fold_change(title: str) -> bool:
    """Beyond doubt, as a ratio or a difference is not."""
    return bool(re.search(r"log\d*fc|foldchange", title_key(title)))


def is_plain_ratio(title: str, values: Floats) -> bool:
    """Rather than its logarithm: no change is 1."""
    known = values[np.isfinite(values)]
    titled = _CHANGE_TITLE.search(title) and "log" not in title.lower()
    return bool(titled and len(known) and known.min() >= 0 and 0.5 < np.median(known) < 2)


def _cap_infinities(values: Floats, cells: Sequence[str]) -> None:
    """A protein that one condition lacks has changed most. Cuffdiff writes infinity as 1.79769e+308."""
    rows = [row for row in np.flatnonzero(~(abs(values) < 1e308)).tolist() if _INFINITE.fullmatch(cells[row])]
    values[rows] = np.nan
    if rows and np.isfinite(values).any():
        falling = [cells[row].startswith("-") for row in rows]
        values[rows] = np.where(falling, np.nanmin(values), np.nanmax(values))


def _sample(table: Table) -> list[list[str]]:
    width = min(max(map(len, table.rows), default=0), MOST_COLUMNS)
    return [[row[place] if row[place:] else "" for row in table.rows] for place in range(width)]


def _first_names(cells: Sequence[str]) -> list[str]:
    return [_GROUP_SEPARATOR.split(cell, maxsplit=1)[0] for cell in cells]


def _best_names(cells: Sequence[str]) -> list[str]:
    """Of each protein group, the first known name: MaxQuant puts unreviewed accessions and aliases first."""
    groups = list(map(_GROUP_SEPARATOR.split, cells))
    members = list({name for group in groups if group[1:] for name in group})
    known = set(compress(members, are_known(members)))
    return [next(filter(known.__contains__, group), group[0]) for group in groups]


def _holds_measurements(cells: Sequence[str]) -> bool:
    return bool((numbers(cells) % 1 > 0).sum() > len(cells) / 4)


def _fitness(columns: Sequence[Sequence[str]]) -> list[float]:
    """How well each column names the rows: by its known identifiers, and then by its distinct words."""

    def fitness(column: Sequence[str]) -> float:
        sample = column[:: len(column) // 500 + 1]
        names = [] if _holds_measurements(sample) else list(set(_first_names(sample)) - NO_NAME)
        words = np.isnan(numbers(names)) & np.array([" " not in name for name in names], bool)
        return (known_share(names) * len(names) + 0.1 * words.sum()) / len(sample) if names else 0

    return list(map(fitness, columns))


def _is_running_list(table: Table) -> bool:
    """Names pasted one after another on a line or two."""
    cells = [cell for row in table.rows for cell in row if cell]
    return len(table.rows) <= 3 < len(cells) and (not table.rows[1:] or known_share(cells) > 0.7)


def _listed(table: Table, progress: Progress) -> list[str]:
    """The names of a bare list, without the heading above them."""
    rows = [[cell for cell in row if cell] for _, row in replace(table, first_line=1).records(progress)]
    in_a_column = table.width == 1
    names = [" ".join(row) for row in rows] if in_a_column else [cell for row in rows for cell in row]
    are_genes = known_share(names) > 0.5

    def is_heading(name: str) -> bool:
        worded = (
            " " in name
            or bool(_NAME_TITLE.search(name))
            or (are_genes and name[1:].islower() and name.isalpha())
        )
        return worded and not are_known(_first_names([name]))[0]

    return list(dropwhile(is_heading, names))


def _has_group_titles(cells: Sequence[Sequence[str]], key: int) -> bool:
    """A sparse first row, such as "Treated" and "Control", above a second with titles over numbers."""
    if len(cells[key]) < 3:
        return False
    first, second, third = ([column[row] for column in cells] for row in range(3))
    worded = np.isnan(numbers(second)) & np.array([cell not in MISSING for cell in second])
    is_sparser = sum(map(bool, first)) < sum(map(bool, second))
    over_numbers = worded[np.isfinite(numbers(third))]
    are_genes = are_known(_first_names([first[key], second[key]])).any()
    return bool(is_sparser and len(over_numbers) and over_numbers.all() and not are_genes)


def _titles(table: Table, cells: Sequence[Sequence[str]], key: int) -> list[str]:
    """The first row if it is a header: it has words above numbers, or is titled as names are."""
    first = [column[0] for column in cells]
    lacks_one = len(table.rows[0]) == len(cells) - 1 == table.width - 1 and not first[-1]
    if are_known(_first_names([first[0 if lacks_one else key]]))[0]:
        return []
    if lacks_one and any(cells[-1]) and np.isnan(numbers(first)).all():
        return ["", *first[:-1]]  # R gives its row names no title.
    tops = [
        column[0] for column in cells if np.isfinite(numbers(column[1:200])).sum() > len(column[1:200]) / 2
    ]
    worded = any(top not in MISSING and np.isnan(numbers([top])[0]) for top in tops)
    return first if worded or _NAME_TITLE.search(first[key]) else []
