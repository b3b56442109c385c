"""Which two columns of a table hold the proteins, and whether another reading remains."""

import re
from collections.abc import Sequence
from itertools import combinations

from ppigui.formats.identifiers.gene_columns import kind_by_title
from ppigui.formats.identifiers.protein_names import STRING_ID
from ppigui.formats.networks.columns import SIDES, ColumnSample, column_in_words, is_protein_title
from ppigui.formats.networks.options import NoRoles
from ppigui.formats.text.tables import Table, key

EDGE_NAME = re.compile(r"(.{1,200}?) \([^()]*\) (.+)")
"""As in Cytoscape's edge tables: "A (pp) B"."""
PLAIN_PAIR = re.compile(r"(\S+)(?: +| ?<?-+>? )(\S+)")
KNOWN = 0.6
"""The share of known identifiers at which a column counts as one of proteins."""

_OTHER_TABLES = {
    "a Gene Ontology file": re.compile(r"GO:\d{7}"),
    "a table of complexes": re.compile(r"(?i)(complex|cluster|module|CPX)[-_ ]?\d+$"),
}
_COMPLEX_TITLE = re.compile(r".*(complex|cluster|module|subunits|members).*")
_PROTEINS_OF = re.compile(r"(?i)protein|gene|interactor|partner|vir(al|us)|orf")
_MOST_CANDIDATES = 12
_TELLING_ROWS = 5

Pair = tuple[ColumnSample, ColumnSample]


def find_proteins(
    table: Table,
    columns: list[ColumnSample],
    titled: list[tuple[int, int]],
    first: int | None,
    second: int | None,
) -> tuple[int, int, str]:
    """The two columns, of which one may be given, and any doubt about them."""
    given = {first, second} - {None}
    used = [
        column for column in columns if column.filled >= 0.4 or column.place in given or _is(column, "bait")
    ]
    candidates = _may_name_proteins(used)
    pairs = [(a, b) for a, b in combinations(candidates, 2) if given <= {a.place, b.place}]
    pulled = [
        (a, b) for pair in pairs for a, b in (pair, pair[::-1]) if _is(a, "bait") and not _is(b, "bait")
    ]
    doubt = ""
    if preys := [pair for pair in pulled if _is(pair[1], "prey")]:
        ends = _places(
            max(
                preys,
                key=lambda pair: (
                    _are_known_alike(pair),
                    pair[0].overlaps(pair[1]),
                    pair[1].known >= KNOWN,
                    pair[0].kind == pair[1].kind,
                ),
            )
        )
    elif fitting := [pair for pair in titled if given <= {*pair}]:
        ends = fitting[0]
        # Cytoscape keeps the gene names of STRING's export only in the edges' names.
        if not given and all(map(STRING_ID.match, columns[ends[0]].cells)):
            ends = next(((c.place, c.place) for c in used if _names_edges(c)), ends)
    elif not given and (both := _both_in_one_cell(used)):
        ends = (both.place, both.place)
    elif ranked := sorted(pulled or pairs, key=_evidence, reverse=True):
        if not given and (kind := _other_kind(ranked[0], used)):
            raise NoRoles(f"This looks like {kind}.", table.path)
        ends, doubt = _places(ranked[0]), _doubt(table, ranked, candidates)
    else:
        raise NoRoles(
            "No two columns of protein names were found. A network has one interaction a row, such as "
            "TP53, a tab and MDM2.",
            table.path,
        )
    one, other = ends[::-1] if ends[1] == first or ends[0] == second else ends
    return one, other, doubt


def _may_name_proteins(used: list[ColumnSample]) -> list[ColumnSample]:
    """Columns of text or known identifiers, and the first two of other whole numbers."""
    numbered = [column for column in used if not column.is_text and column.whole]
    if len(used) > 2:
        numbered = [column for column in numbered if not column.distinct <= {"0", "1"}]
    if len(used) > 2 and numbered and numbered[0].counts_rows and sum(c.is_text or c.whole for c in used) > 2:
        numbered = numbered[1:]
    fitting = [c for c in used if c.is_text or c in numbered[:2] or (c in numbered and c.known >= KNOWN)]
    best = sorted(fitting, key=lambda c: not (_is(c, "bait") or _is(c, "prey") or c.known >= KNOWN))
    return [column for column in fitting if column in best[:_MOST_CANDIDATES]]


def _evidence(pair: Pair) -> tuple[int, ...]:
    """For these being the two proteins' columns, the most telling first."""
    one, other = pair
    known = [column for column in pair if column.known >= KNOWN]
    return (
        not any(map(_is_category, pair)),
        not _are_twins(one, other),
        len(known) == 2,
        one.overlaps(other),
        sum(column.is_text for column in known),
        sum(is_protein_title(column.title) and key(column.title) != "id" for column in pair),
        one.kind == other.kind,
        one.is_text + other.is_text,
    )


def _doubt(table: Table, ranked: list[Pair], candidates: list[ColumnSample]) -> str:
    one, other = best = ranked[0]
    rivals = [
        pair
        for pair in ranked[1:]
        if (_evidence(pair) == _evidence(best) or (_are_known_alike(pair) and _evidence(pair)[:2] == (1, 1)))
        and not all(any(column is own or _are_twins(column, own) for column in pair) for own in best)
    ]
    readings = [" and ".join(column_in_words(table, c.place) for c in pair) for pair in [best, *rivals[:2]]]
    if rivals:
        return f"The proteins could be in {', or in '.join(readings)}."
    rest = [c for c in candidates if c not in best and c.is_text and not _is_category(c)]
    known = [column for column in best if column.known >= KNOWN]
    is_named = all(_PROTEINS_OF.search(column.title) for column in best)
    if _is(one, "bait"):
        is_plain = other.is_text or other in known or one.overlaps(other)
    elif _are_known_alike(best):
        is_plain = one.is_text or one.overlaps(other) or not rest
    elif not known:
        is_lone_word = len(one.distinct) == 1 and other.place > 1
        is_unlikely = (bool(table.header) and not one.is_text) or (
            len(one.cells) >= _TELLING_ROWS and (is_lone_word or _is_category(other))
        )
        is_plain = all(c.known < KNOWN for c in rest) and (one.overlaps(other) or not (rest or is_unlikely))
    else:
        # Known names beside unknown ones may be preys beside viral baits, or genes beside their groups.
        could_be_baits = other in known and (
            _PROTEINS_OF.search(one.title) or (other.place == 1 and not table.header)
        )
        is_plain = (
            (one.overlaps(other) and ((one.is_text and other.is_text) or not rest))
            or (not rest and (len(one.cells) < _TELLING_ROWS or bool(could_be_baits) or len(known) == 2))
            or (is_named and other in known and all(column.known < KNOWN for column in rest))
        )
    return (
        ""
        if is_plain
        else f"The proteins could be in {readings[0]}, but these may not be two columns of proteins."
    )


def _other_kind(pair: Pair, used: list[ColumnSample]) -> str | None:
    """What a table is, if reading these columns as a network would be a mistake."""
    one, other = pair
    if not _are_known_alike(pair) and not _is(one, "bait"):
        if any(_COMPLEX_TITLE.fullmatch(key(column.title)) for column in used):
            return "a table of complexes"
        for kind, shape in _OTHER_TABLES.items():
            if any(column.cells and all(map(shape.match, column.cells)) for column in used):
                return kind
    if _are_twins(one, other) and max(one.known, other.known) >= KNOWN and len(one.distinct) > 2:
        return "a mapping of identifiers, or a table with one protein a row"
    return None


def _are_known_alike(pair: Pair) -> bool:
    return pair[0].kind == pair[1].kind and min(column.known for column in pair) >= KNOWN


def _are_twins(one: ColumnSample, other: ColumnSample) -> bool:
    kinds = {kind_by_title(column.title) for column in (one, other)}
    return (len(kinds) == 2 and None not in kinds) or one.is_twin_of(other)


def _is_category(column: ColumnSample) -> bool:
    """A few words, such as the method. A first column may hold a single bait."""
    few = len(column.distinct) <= max(1, min(3, len(column.cells) // 4)) < len(column.cells)
    return few and column.place > 0 and not _is(column, "bait") and column.known < KNOWN


def _both_in_one_cell(used: list[ColumnSample]) -> ColumnSample | None:
    texts = [column for column in used if column.is_text and column.cells][:_MOST_CANDIDATES]
    if any(
        (a.overlaps(b) or _are_known_alike((a, b))) and not _is_category(a) for a, b in combinations(texts, 2)
    ):
        return None
    shapes = [EDGE_NAME, PLAIN_PAIR] if len(texts) == 1 else [EDGE_NAME]
    return next((c for c in texts for shape in shapes if all(map(shape.fullmatch, c.cells))), None)


def _names_edges(column: ColumnSample) -> bool:
    return key(column.title) in ("name", "sharedname") and all(map(EDGE_NAME.fullmatch, column.cells))


def titled_pairs(columns: Sequence[ColumnSample]) -> dict[str, tuple[int, int]]:
    """Pairs of protein columns such as "Symbol A" and "Symbol B", by what their titles share."""
    keys = [key(re.sub(r"^\d+:", "", column.title)) for column in columns]
    found: dict[str, tuple[int, int]] = {}
    for column, word in zip(columns, keys, strict=True):
        if column.numeric > 0.9 and not column.whole:
            continue
        for one, other in SIDES:
            for match in re.finditer(one, word):
                before, after = word[: match.start()], word[match.end() :]
                stem, twin = before + after, before + other + after
                is_series = one == "1" and f"{before}3{after}" in keys  # Members of a complex, say.
                if twin in keys and (not stem or is_protein_title(stem)) and not is_series:
                    title = re.sub(rf"(?i)[\W_]*{one}$|^{one}[\W_]*", "", column.title) or column.title
                    found.setdefault(title, (column.place, keys.index(twin)))
    return found


def _is(column: ColumnSample, role: str) -> bool:
    return role in column.title.casefold()


def _places(pair: Pair) -> tuple[int, int]:
    return pair[0].place, pair[1].place
