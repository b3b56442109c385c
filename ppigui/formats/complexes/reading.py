"""Lists of complexes, and of pathways: which form a file has.

A known format is told by its signature, and a table with a header by its titles. Otherwise a column holds
members if we know its values as proteins. Where two readings remain, `ChoiceNeeded` asks.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from os import PathLike

from ppigui.core.account import Account
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import ChoiceNeeded, InputError
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.words import counted
from ppigui.formats.complexes import lines, signatures
from ppigui.formats.complexes.columns import MemberTable, find_table, read_table
from ppigui.formats.complexes.found import FoundSets
from ppigui.formats.complexes.members import Cells, MemberJudge, spread
from ppigui.formats.complexes.options import AS_GUESSED, LAYOUTS, ComplexOptions, Layout
from ppigui.formats.complexes.titles import below_header, below_title, read_titles
from ppigui.formats.identifiers.gene_columns import chosen_column, share
from ppigui.formats.text.delimited import SEPARATORS
from ppigui.formats.text.tables import Table, peek

MOST_ROWS = 1_000_000
_JSON = re.compile(r'\s*(\[\s*[\[{]|\{\s*"[^"]*"\s*:)')


@dataclass(frozen=True, eq=False)
class ComplexFile:
    """How a file will be read."""

    table: Table
    rows: int
    layout: Layout | None
    collect: Callable[[], FoundSets]
    members: int | None = None
    group: int | None = None
    column_roles: Mapping[int, str] = field(default_factory=dict)
    organisms: Sequence[str] = ()
    """The one that is taken comes first."""
    doubt: tuple[str, str, Mapping[str, str]] | None = None
    """A question, the option that answers it, and that option's values."""

    def read(
        self, index: ProteinIndex | None, progress: Progress, flag_prefix: str = ""
    ) -> tuple[ProteinSets, Account]:
        if self.doubt:
            question, option, choices = self.doubt
            values = " or ".join(f"{value} ({words})" for value, words in choices.items())
            flags = f"--{flag_prefix}{option.replace('_', '-')} {values}"
            raise ChoiceNeeded(question, option, choices, self.table.path, flags=flags)
        found = self.collect()
        if above := sum(line < self.table.first_line for line, _ in self.table.sample):
            found.notes.insert(0, f"The title or header takes up {counted(above, 'row')}.")
        return found.finish(self.rows, self.table, index, progress)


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
    return examine_complexes(path, index, options, progress).read(index, progress, options.flag_prefix)


def examine_complexes(
    path: str | PathLike[str], index: ProteinIndex | None, options: ComplexOptions, progress: Progress
) -> ComplexFile:
    progress.stage("Reading complexes")
    table, judge = _peek(path, options, progress), MemberJudge(index, progress)
    if _JSON.match(table.text):
        raise table.source.error("JSON is not read as complexes. Put each complex on a line.")
    blocks = not options.layout and signatures.has_blocks(table)
    gmt = signatures.is_gmt(table) and table.separator != " " and options.member_column is None
    layout = options.layout or ("gmt" if gmt else None)
    table = replace(table, first_line=1) if blocks else below_title(table, judge)
    if not (blocks or layout in ("gmt", "columns") or options.header is False):
        table = below_header(table, judge, options)
    rows = [lines.unbracketed(cells) for _, cells in islice(table.records(progress), MOST_ROWS + 1)]
    if len(rows) > MOST_ROWS:
        raise table.source.error(f"It has more than {MOST_ROWS:,} rows, which is the limit for complexes.")
    if not rows:
        raise table.source.error("There are no complexes in it.")
    if blocks:
        return ComplexFile(table, len(rows), None, partial(signatures.read_blocks, rows))
    if layout == "gmt":
        return ComplexFile(table, len(rows), layout, partial(signatures.read_gmt, rows, judge))
    untold = not (layout or table.header or table.separator == " ")
    if layout == "columns" or (untold and lines.are_columns(rows[:1000], judge)):
        return ComplexFile(table, len(rows), "columns", partial(lines.read_columns, rows))
    try:
        columns = find_table(table, rows, judge, options)
    except InputError as problem:
        raise table.source.error(problem.cause) from None
    return _as_table(table, columns, judge) if columns else _as_lines(table, rows, judge, options)


def _peek(path: str | PathLike[str], options: ComplexOptions, progress: Progress) -> Table:
    separator = SEPARATORS.get(options.separator or "")
    table = peek(path, sheet=options.sheet, separator=separator, progress=progress)
    # Names may hold spaces and commas, so where most lines have a tab, nothing else cuts them.
    text = [line.strip() for line in table.text.split("\n", 400)[:400] if line.strip()]
    if not separator and table.separator != "\t" and share(text, lambda line: "\t" in line) > 0.5:
        return peek(path, separator="\t", progress=progress)
    return table


def _as_table(table: Table, columns: MemberTable, judge: MemberJudge) -> ComplexFile:
    group = next(iter(columns.groups), None)

    def collect() -> FoundSets:
        found = read_table(columns, read_titles(table.header).format, judge)
        grouped = f", and their complexes from {_described(table, group or 0)}" * columns.long
        found.notes.append(f"Members are taken from {_described(table, columns.members)}{grouped}.")
        return found

    question = "Several columns could say which complex a protein is in."
    choices = {str(c + 1): "".join(table.header[c : c + 1]) or f"Column {c + 1}" for c in columns.rivals}
    return ComplexFile(
        table,
        len(columns.rows) + len(columns.others),
        "long" if columns.long else "lines",
        collect,
        columns.members,
        group,
        dict.fromkeys(columns.groups[:1], "Complex") | {columns.members: "Members"},
        list(dict.fromkeys([columns.organism, *columns.others])),
        (question, "complex_column", choices) if choices else None,
    )


def _as_lines(table: Table, rows: list[Cells], judge: MemberJudge, options: ComplexOptions) -> ComplexFile:
    titles, start = read_titles(table.header), chosen_column(table, options.member_column)
    rows = lines.tidied(rows, judge, spaced=table.separator == " " and not table.header)
    sample = spread(rows)
    if start is None:
        start = next(iter(titles.numbered or titles.members[-1:]), None)
    name = chosen_column(table, options.complex_column)
    group = next(iter(titles.groups), None) if name is None else name
    span = replace(lines.find_span(sample, judge, start), name=name, group=group)
    if titles.numbered and any(table.header[titles.numbered[-1] + 1 :]):
        span = replace(span, stop=titles.numbered[-1] + 1)
    collect, doubt = partial(lines.read_lines, span=span, judge=judge), None
    found = collect(sample)
    if not span.certain:
        question = f"Only some of the names in column {span.start + 1} are proteins that are known here."
        choices = {str(span.start + 1): "They are members", str(span.start + 2): "They name the complexes"}
        doubt = question, "member_column", choices
    # A handful of dimers is a list of complexes; many pairs and nothing else may be interactions.
    pairs = len(rows) >= 10 and max(map(len, found.members)) == 2 and not any(found.names)
    if pairs and not (options.layout or titles.members):
        question = "Every row holds two proteins, so this may be a network."
        doubt = question, "layout", {layout: LAYOUTS[layout] for layout in ("lines", "long")}
    roles = dict.fromkeys(range(span.start, span.stop or max(map(len, sample), default=0)), "Member")
    return ComplexFile(
        table, len(rows), "lines", partial(collect, rows), span.start, span.name, roles, doubt=doubt
    )


def _described(table: Table, place: int) -> str:
    title = "".join(table.header[place : place + 1])
    return f"column {place + 1}{f' ({title})' if title else ''}"
