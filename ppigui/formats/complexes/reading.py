"""Lists of complexes, and of pathways: which form a file has, and what became of its rows."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from os import PathLike

from ppigui.core.account import Account, Entry
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex, unmapped
from ppigui.core.words import counted
from ppigui.formats.complexes import complex_lines as lines
from ppigui.formats.complexes import complex_tables as tables
from ppigui.formats.complexes.complex_cells import SAMPLE, Found, Judge, is_complex_name, is_score
from ppigui.formats.complexes.writers import complexes_text, write_complexes
from ppigui.formats.identifiers.gene_columns import names_genes, share
from ppigui.formats.identifiers.protein_names import remarks
from ppigui.formats.networks.sif import looks_like_sif
from ppigui.formats.text.delimited import SEPARATORS
from ppigui.formats.text.tables import Row, Table, key, peek

__all__ = ["ComplexOptions", "complexes_text", "looks_like_complexes", "read_complexes", "write_complexes"]

MOST_ROWS = 1_000_000
_LONGEST_TITLE = 30
_NO_MEMBER = re.compile(r"[ =<>{}|]")
_JSON = re.compile(r'\s*(\[\s*[\[{]|\{\s*"[^"]*"\s*:)')
LAYOUTS = {
    "lines": "One complex a line",
    "long": "One member a row",
    "columns": "One complex a column",
    "gmt": "GMT",
}


@dataclass(frozen=True, kw_only=True)
class ComplexOptions:
    """None leaves a choice to the reader. A column is given by its title or its number, from 1."""

    layout: str | None = None
    """A key of `LAYOUTS`."""
    member_column: str | int | None = None
    """With a complex a line, where its members start."""
    complex_column: str | int | None = None
    organism: str | None = None
    """As a table of several organisms spells it: "Mouse"."""
    separator: str | None = None
    """A key of `SEPARATORS`."""
    sheet: str | None = None

    def __post_init__(self) -> None:
        for name, allowed in (("layout", LAYOUTS), ("separator", SEPARATORS)):
            if (value := getattr(self, name)) not in (None, *allowed):
                raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value}.")


AS_GUESSED = ComplexOptions()


def looks_like_complexes(table: Table) -> bool:
    """True only where the file could not as well be a network."""
    if _is_gmt(table) or lines.are_blocks([cells for _, cells in table.sample]):
        return True
    if tables.names_complexes(_header(table, AS_GUESSED)[0]):
        return True
    if looks_like_sif(table) or not table.rows or share(table.rows[0], names_genes) > 0.3:
        return False
    judge, rows = Judge(), [lines.trimmed(cells) for cells in table.rows]
    if table.separator != " " and share(rows, lambda cells: is_complex_name(cells[0])) > 0.8:
        return True
    # Rows of interactions are as wide as each other, but for notes and scores that some of them lack.
    sizes = Counter(sum(not (is_score(cell) or judge.is_prose(cell)) for cell in cells) for cells in rows)
    untidy = share(rows, lambda cells: "" in cells or any(_NO_MEMBER.search(cell) for cell in cells[3:]))
    return (
        len(sizes) > 2
        and len(set(map(len, rows))) > 2
        and max(sizes.values()) < 0.9 * len(rows)
        and untidy < 0.1
    )


def read_complexes(
    path: str | PathLike[str],
    index: ProteinIndex | None = None,
    options: ComplexOptions = AS_GUESSED,
    *,
    progress: Progress | None = None,
) -> tuple[ProteinSets, Account]:
    """The sets in a file, whole and in the file's own identifiers.

    With an `index`, the network settles what the file leaves open, members that it lacks are counted,
    and a file that shares almost no identifier with it is refused.
    """
    progress = progress or Progress()
    progress.stage("Reading complexes")
    table = _peek(path, options, progress)
    if _JSON.match(table.text):
        raise table.source.error("JSON is not read as complexes. Put each complex on a line.")
    everything = replace(table, first_line=1)
    rows = list(islice(everything.records(progress), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise table.source.error(f"It has more than {MOST_ROWS:,} rows, which is the limit for complexes.")
    try:
        found, count = _read(table, rows, Judge(index, progress), options)
    except InputError as problem:
        raise problem if problem.path else table.source.error(problem.cause) from None
    return _finish(found, count, table, index, progress)


def _peek(path: str | PathLike[str], options: ComplexOptions, progress: Progress) -> Table:
    table = peek(
        path, sheet=options.sheet, separator=SEPARATORS.get(options.separator or ""), progress=progress
    )
    # Names may hold spaces and commas, so where most lines have a tab, nothing else cuts them.
    text = [line.strip() for line in table.text.split("\n", 400)[:400] if line.strip()]
    if not options.separator and table.separator != "\t" and share(text, lambda line: "\t" in line) > 0.5:
        return peek(path, separator="\t", progress=progress)
    return table


def _is_gmt(table: Table) -> bool:
    return table.source.name.lower().endswith(".gmt")


def _read(table: Table, numbered: list[Row], judge: Judge, options: ComplexOptions) -> tuple[Found, int]:
    """The complexes, and how many rows of data there were."""
    rows = [cells for _, cells in numbered]
    if not options.layout and lines.are_blocks(rows):
        return lines.read_blocks(rows), len(rows)
    header, columns, above = _header(table, options)
    if header:
        rows = [cells for line, cells in numbered if line > above]
    else:
        rows = rows[_title_rows(table, numbered, judge) :]
    if not rows:
        raise InputError("There are no complexes in it.")
    found = _by_layout(table, header, columns, rows, judge, options)
    if skipped := len(numbered) - len(rows):
        found.notes.insert(0, f"The title or header takes up {counted(skipped, 'row')}.")
    return found, len(rows)


def _by_layout(
    table: Table,
    header: list[str],
    columns: tables.Columns | None,
    rows: list[list[str]],
    judge: Judge,
    options: ComplexOptions,
) -> Found:
    layout, spaced = options.layout, table.separator == " "
    members, group = (
        _chosen(wanted, header, rows) for wanted in (options.member_column, options.complex_column)
    )
    if layout == "gmt" or (not layout and _is_gmt(table) and members is None and not spaced):
        return lines.read_gmt(rows, judge)
    if layout == "columns" or (not (layout or header or spaced) and lines.are_columns(rows, judge)):
        return lines.read_columns(rows)
    if columns and (layout == "lines" or tables.spreads_members(header, columns, rows)):
        return lines.read_lines(rows, judge, columns.members[0] if members is None else members, spaced)
    if layout != "lines":
        columns = columns or tables.long_columns(rows, judge)
        if not columns and (layout == "long" or group is not None):
            columns = tables.Columns(members=(0 if group else 1,), identifier=group or 0)
    if columns:
        columns = columns if members is None else replace(columns, members=(members,))
        columns = columns if group is None else replace(columns, identifier=group, name=None)
        return tables.read_table(header, rows, columns, judge, options.organism)
    if not layout and _are_edges(lines.read_lines(rows[:SAMPLE], judge, members, spaced)):
        raise InputError(
            "Every row holds two proteins, so this may be a network. If it is not, give it a header: "
            '"Members" if each row is a complex, or "Complex" and "Protein" if each row gives one member.'
        )
    return lines.read_lines(rows, judge, members, spaced)


def _header(table: Table, options: ComplexOptions) -> tuple[list[str], tables.Columns | None, int]:
    """The header's cells, what they mean, and its line."""
    chosen = (options.member_column, options.complex_column)
    named = {key(each) for each in chosen if isinstance(each, str) and not each.isdecimal()}
    for line, cells in table.header_candidates():
        columns = tables.titled_columns(cells)
        if named and named <= set(map(key, cells)):
            return cells, columns, line
        below = [lines.trimmed(row) for number, row in table.sample if number > line]
        if columns and tables.fits(cells, columns, below, table.separator == " "):
            return cells, columns, line
    return [], None, 0


def _title_rows(table: Table, numbered: list[Row], judge: Judge) -> int:
    """How many rows at the top are a title or a header: they have words in place of members."""
    rows, spaced = [lines.trimmed(cells) for _, cells in numbered[:SAMPLE]], table.separator == " "
    if not rows or (not spaced and lines.are_columns(rows, judge)):
        return 0
    members = [name for cells in rows[1:][-200:] for cell in cells[1:][-3:] for name in judge.listed(cell)]
    # Many fly genes are words themselves. Then only the network, or an empty line below, gives a title away.
    worded = share(members, judge.is_word) > 0.2
    count = 0
    for cells, ((line, _), (next_line, _)) in zip(rows[:_LONGEST_TITLE], pairwise(numbered), strict=False):
        words = " ".join(cells).split()
        header = all(
            names_genes(cell.rstrip("0123456789_ AB")) or judge.is_word(cell) for cell in cells if cell
        )
        sentence = (spaced or len(cells) == 1) and share(words, judge.is_word) >= 0.4
        set_off = line < table.first_line or next_line > line + 1
        title = sentence and (set_off or (not worded and (len(cells) == 1 or judge.is_word(words[-1]))))
        if 3 * judge.known(words) > len(words) or not (title or (header and not worded) or cells == ["sep="]):
            break
        count += 1
    return count


def _chosen(wanted: str | int | None, header: list[str], rows: list[list[str]]) -> int | None:
    if wanted is None:
        return None
    keys, width = [key(title) for title in header], max(map(len, rows[:SAMPLE]))
    if key(str(wanted)) in keys:
        return keys.index(key(str(wanted)))
    if str(wanted).isdecimal() and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    raise InputError(f'There is no column "{wanted}". Give a title, or a number from 1 to {width}.')


def _are_edges(found: Found) -> bool:
    """A handful of dimers is a list of complexes; many pairs and nothing else may be interactions."""
    return len(found.members) >= 10 and not any(found.names) and all(len(each) <= 2 for each in found.members)


def _finish(
    found: Found, rows: int, table: Table, index: ProteinIndex | None, progress: Progress
) -> tuple[ProteinSets, Account]:
    members, names, repeated = [], [], []
    for listed, name in zip(found.members, found.names, strict=True):
        progress.check()
        if not listed:
            found.drop("sets without a member", name)
            continue
        members.append(tuple(dict.fromkeys(listed)))
        names.append(name)
        if len(members[-1]) < len(listed):
            repeated += list((Counter(listed) - Counter(members[-1])).elements())
    if all(len(each) < 2 for each in members):
        raise table.source.error(
            "No complex in it has two members. Put each complex on a line, with tabs between its proteins."
        )
    proteins = list(dict.fromkeys(chain.from_iterable(members)))
    lists = [("dropped", reason, what) for reason, what in found.dropped.items()]
    entries = [
        Entry(outcome, len(what), reason, tuple(filter(None, dict.fromkeys(what)))[:3])
        for outcome, reason, what in [*lists, ("merged", "members listed twice in one complex", repeated)]
        if what
    ]
    if index is not None:
        places = index.require_overlap(proteins, "complexes", table.path, progress)
        entries += unmapped(proteins, places, "members that are not in the network")
    dates = [remark for remark in remarks(proteins) if "dates" in remark[0].reason]
    entries += [entry for entry, _ in dates]
    notes = (f"{counted(len(members), 'set')} of {len(proteins):,} proteins in all.", *found.notes)
    account = Account(
        table.path.name, found.format, rows, tuple(entries), notes, tuple(text for _, text in dates)
    )
    return ProteinSets(tuple(members), tuple(names), table.path.name), account
