"""Evidence of association: GeneMANIA exports, STRING's channels, and plain tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from os import PathLike

import numpy as np

from ppigui.core.account import Account, Entry
from ppigui.core.arrays import Floats
from ppigui.core.evidence import DENIED, KIND_TITLES, UNSCORED, Evidence, EvidenceKind
from ppigui.core.progress import Progress
from ppigui.formats.disease.evidence_rows import EvidenceRows, Meanings
from ppigui.formats.disease.string_evidence import looks_like_string_evidence, read_string_evidence
from ppigui.formats.text.cells import filled_down, same
from ppigui.formats.text.tables import Table, key, numbers, peek

_KIND_WORDS = {
    EvidenceKind.PREDICTED: "predict",
    EvidenceKind.TEXT_MINING: "textmin|^text$|literature",
    EvidenceKind.DATABASE: "database|curated",
    EvidenceKind.COEXPRESSION: "coexpress",
    EvidenceKind.COLOCALISATION: "colocali",
    EvidenceKind.PATHWAY: "pathway",
    EvidenceKind.PHYSICAL: "physical|^experiment(s|al)?$|^ppi$",
}
"""The first that fits wins: a "predicted physical interaction" is a prediction."""
_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "x"), UNSCORED),
    **dict.fromkeys(("no", "n", "false"), DENIED),
    **dict.fromkeys(("notchecked", "unknown", "na"), np.nan),
}
_GENE_WORDS = ("gene", "protein", "node", "symbol", "interactor")
_FIRST = (
    *(word + end for word in _GENE_WORDS for end in "1a"),
    *("disease gene", "disease genes in complex"),
)
_SECOND = (
    *(word + end for word in _GENE_WORDS for end in "2b"),
    *("member", "partner", "members of complex except disease gene"),
)
_KIND = ("network group", "kind", "type", "association type", "evidence type")
_SCORE = ("score", "weight", "confidence")
_ANSWER = ("value", "answer", "present", "associated", "status")
_MOST_UNNAMED_COLUMNS, _EXAMPLES = 6, 5
_NONSENSE = np.finfo(np.float64).max
"""What a cell that is no answer stands for."""
_GENEMANIA_KINDS = tuple(range(EvidenceKind.DATABASE))


@dataclass
class _Tally:
    rows: int = 0
    incomplete: int = 0
    says_all: bool = False
    """Whether the table has its own way to say Not checked, so that a missing row is no No."""
    of_other_kinds: int = 0
    other_kinds: set[str] = field(default_factory=set)


_Chunk = tuple[Sequence[str], Sequence[str], Floats]
"""Both genes, and for each kind a row of scores."""


def looks_like_evidence(table: Table) -> bool:
    """Whether the table gives kinds of association. STRING's and GeneMANIA's files are networks as well."""
    return looks_like_string_evidence(table) or _wide(table) is not None or _long(table) is not None


def read_evidence(path: str | PathLike[str], *, progress: Progress | None = None) -> tuple[Evidence, Account]:
    progress = progress or Progress()
    table = peek(path, progress=progress)
    if looks_like_string_evidence(table):
        format_name = "STRING scores by channel"
        evidence, count = read_string_evidence(table, progress)
        tally = _Tally(count)
    else:
        format_name, evidence, tally = _read_table(table, progress)
    if not evidence.genes:
        raise table.source.error("There is no pair of genes in this file.")
    others = tuple(sorted(tally.other_kinds)[:_EXAMPLES])
    entries = (
        Entry("dropped", tally.of_other_kinds, "rows of other kinds", others),
        Entry("dropped", tally.incomplete, "rows without two genes"),
    )
    note = f"Evidence of: {', '.join(KIND_TITLES[kind].lower() for kind in evidence.kinds)}."
    counted = tuple(entry for entry in entries if entry.count)
    return evidence, Account(table.path.name, format_name, tally.rows, counted, (note,))


@lru_cache(1024)
def kind_named(text: str) -> int:
    """The kind that the words stand for, or -1. A stand-in, as ppigui 1.0 exported them, is no evidence."""
    plain = key(text)
    fitting = (int(kind) for kind, words in _KIND_WORDS.items() if re.search(words, plain))
    return -1 if "standin" in plain or re.search(r"[\d:]", text) else next(fitting, -1)


def _read_table(table: Table, progress: Progress) -> tuple[str, Evidence, _Tally]:
    tally, rows = _Tally(), EvidenceRows(len(EvidenceKind))
    if found := _wide(table):
        chunks, tally.says_all = _wide_chunks(found, progress), True
    elif layout := _long(table):
        found = layout[0]
        chunks = _long_chunks(*layout, tally, progress)
    else:
        raise table.source.error(
            "This is not evidence of a known form. It should be a GeneMANIA export, a STRING file with "
            "channels (“detailed” or “full”), or rows of two genes and a kind such as co-expression."
        )
    seen = np.zeros(len(EvidenceKind), bool)
    for first, second, scores in chunks:
        ends, stated = rows.ends_of(first, second), ~np.isnan(scores)
        blank = rows.places.get("", -1)
        complete = (ends[:, 0] != blank) & (ends[:, 1] != blank)
        rows.add(ends, scores.T, complete & stated.any(axis=0))
        seen |= stated.any(axis=1)
        tally.rows += len(first)
        tally.incomplete += int(np.count_nonzero(~complete))
    ends, scores = rows.arrays()
    genemania = found.find("network group") is not None or (
        list(map(key, found.header[:5])) == ["gene1", "gene2", "weight", "type", "source"]
    )
    # GeneMANIA searches all its groups, and exports only those in which it found a link.
    seen[list(_GENEMANIA_KINDS)] |= genemania
    kinds = tuple(np.flatnonzero(seen).tolist())
    evidence = Evidence(
        source=f"GeneMANIA ({table.path.name})" if genemania else table.path.name,
        release="",
        genes=tuple(rows.places),
        ends=ends,
        kinds=kinds,
        scores=scores if seen.all() else scores[:, seen],
        covers=() if tally.says_all else kinds,
    )
    return "GeneMANIA export" if genemania else "evidence table", evidence, tally


def _wide(table: Table) -> Table | None:
    """A table with a column of Yes and No for each kind, like the association table itself."""
    headed = table.headed_by(_FIRST, _SECOND)
    return headed if headed and len(_kind_columns(headed)) > 1 else None


def _kind_columns(table: Table) -> dict[int, int]:
    """The column of each kind, among those that hold answers."""
    return {
        kind_named(title): place
        for place, title in enumerate(table.header)
        if kind_named(title) >= 0 and any(key(cell) in _ANSWERS for cell in _sample(table, place))
    }


def _wide_chunks(table: Table, progress: Progress) -> Iterator[_Chunk]:
    columns, above = _kind_columns(table), ""
    first, second, said = table.column(*_FIRST), table.column(*_SECOND), _answers(blank=np.nan)
    for block in table.blocks(progress):
        scores = np.full((len(EvidenceKind), len(block.lines)), np.nan, np.float32)
        for kind, column in columns.items():
            scores[kind] = _values(block.cells(column), said, table, block.lines)
        genes = block.cells(first)
        if same(genes, "").any():  # Printed tables name the disease gene only in its first row.
            genes = filled_down(genes, above)
        above = genes[-1]
        yield genes, block.cells(second), scores


def _sample(table: Table, place: int) -> list[str]:
    return [cells[place] for cells in table.rows if place < len(cells) and cells[place]]


def _long(table: Table) -> tuple[Table, list[int | None]] | None:
    """A table with a row for each pair and kind, and its columns: both genes, kind, answer and score."""
    headed = table.headed_by(_FIRST, _SECOND, _KIND)
    body = headed or table
    places = range(max(map(len, body.rows), default=0))
    naming = [sum(kind_named(cell) >= 0 for cell in _sample(body, place)) for place in places]
    if body.find("network group") is None and (len(places) < 3 or max(naming) < 0.3 * len(body.rows)):
        return None
    kind = body.find("network group")
    if kind is None:
        kind = int(np.argmax(naming))
        if headed is None and kind_named("".join(body.rows[0][kind : kind + 1])) < 0:
            body = table.with_header()
    rest = [place for place in places if place != kind]
    first, second = body.find(*_FIRST), body.find(*_SECOND)
    if first is None or second is None:
        if kind > 2 or len(places) > _MOST_UNNAMED_COLUMNS:
            return None
        first, second = rest[:2]
    samples = {place: _sample(body, place) for place in rest if place not in (first, second)}
    answers = [p for p, cells in samples.items() if {"yes", "no", "true", "false"} & set(map(key, cells))]
    scores = [p for p, cells in samples.items() if not np.isnan(numbers(cells)).any()]
    answer, score = body.find(*_ANSWER), body.find(*_SCORE)
    if score is None and not body.header:
        # Even where the first rows end with the kind, a later one may have a No after it.
        score = next(iter(scores), len(places))
    return body, [first, second, kind, next(iter(answers), None) if answer is None else answer, score]


def _long_chunks(
    table: Table, columns: list[int | None], tally: _Tally, progress: Progress
) -> Iterator[_Chunk]:
    if table.separator == " " and any(cell.lower() == "mining" for row in table.rows for cell in row):
        raise table.source.error("A kind has a space in its name, so put tabs or commas between the columns.")
    first, second, kind, answer, score = columns
    assert first is not None and second is not None and kind is not None
    named = Meanings(lambda words: np.array([kind_named(word) for word in words]))
    # Beside a link, "NA" means that the score is missing and not the link.
    scored, said = _answers(blank=UNSCORED, na=UNSCORED), _answers(blank=UNSCORED)
    for block in table.blocks(progress):
        lines, words = block.lines, block.cells(kind)
        kinds, values = named.of(words).astype(np.int64), np.full(len(lines), UNSCORED)
        if score is not None:
            values = _values(block.cells(score), scored, table, lines)
        if answer is not None:
            answers = _values(block.cells(answer), said, table, lines)
            values = np.where(answers == UNSCORED, values, answers)
        known = np.flatnonzero(kinds >= 0)
        scores = np.full((len(EvidenceKind), len(lines)), np.nan, np.float32)
        scores[kinds[known], known] = values[known]
        tally.says_all |= bool(np.isnan(values[known]).any())
        tally.of_other_kinds += len(lines) - len(known)
        if len(tally.other_kinds) < _EXAMPLES:
            tally.other_kinds |= {words[row] or "none" for row in np.flatnonzero(kinds < 0)[:100].tolist()}
        yield block.cells(first), block.cells(second), scores


def _answers(blank: float, na: float = np.nan) -> Meanings:
    """Yes, No and scores as `Evidence` holds them. A score of 0 is a No."""
    meanings = _ANSWERS | {"": blank, "na": na}

    def parse(cells: list[str]) -> Floats:
        values = numbers(cells)
        worded = np.flatnonzero(np.isnan(values))
        values[values == 0] = DENIED
        values[worded] = [meanings.get(key(cells[row]), _NONSENSE) for row in worded.tolist()]
        return values

    return Meanings(parse)


def _values(cells: Sequence[str], answers: Meanings, table: Table, lines: Sequence[int]) -> Floats:
    values = answers.of(cells)
    for row in np.flatnonzero(values == _NONSENSE)[:1].tolist():
        raise table.source.error(f"“{cells[row][:30]}” is not Yes, No or a score.", lines[row])
    return values
