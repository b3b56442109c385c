"""Which columns of a table hold the two proteins, the weight and the kind of edge."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ppigui.core.arrays import Bools
from ppigui.core.errors import ChoiceNeeded
from ppigui.core.filters import parse_conditions
from ppigui.formats.identifiers.gene_columns import chosen_column
from ppigui.formats.identifiers.protein_names import STRING_ID
from ppigui.formats.networks.columns import (
    ColumnSample,
    column_in_words,
    column_title,
    samples_of,
)
from ppigui.formats.networks.edge_types import holds_types
from ppigui.formats.networks.options import NetworkOptions
from ppigui.formats.networks.protein_columns import KNOWN, find_proteins, titled_pairs
from ppigui.formats.networks.weights import may_be_weight, no_weight_among, weight_titles
from ppigui.formats.text.tables import Table, key

_DENIALS = frozenset(["no", "n", "false", "f", "0", "-1", "negative", "neg"])
ASSENTS = frozenset(["yes", "y", "true", "t", "1", "positive", "pos", "+", "++", "+++"])
_MINUSES = frozenset("-−–")
_LABEL_TITLE = re.compile(
    r"(is|has|do|does|true|predicted)?(interact\w*|label|class|ppi|edge|link|bind\w*|positive|outcome|y)"
    r"|(ground)?truth|prediction|direct|negative|status|target|.*result"
)
_KNOWN_BEFORE = re.compile(r"known|gold|reference|literature|database|corum|biogrid|intact|instring")
"""Under "Interaction in CORUM", a no marks a new interaction."""
_DECOY_TITLE = re.compile(r"(is)?decoy[12ab]?")
_COLUMN_FLAGS = "--first-column, --second-column and --weight-column, or --adjacency-list"
_SYMBOL_TITLE = re.compile(r".*symbol.*|(gene|preferred|display)?name|gene")


@dataclass(frozen=True, eq=False)
class Roles:
    """Columns are counted from 0 here."""

    table: Table
    """With its header taken, if it has one."""
    first: int
    second: int
    """The same as `first` where one cell holds both proteins."""
    weight: int | None = None
    paired: dict[str, tuple[int, int]] = field(default_factory=dict)
    """Other columns that come in pairs and describe the two proteins."""
    symbols: tuple[int | None, int] | None = None
    types: tuple[int, ...] = ()
    """The columns that say what kind of edge a row is."""
    label: int | None = None
    """The column that says yes or no to each pair."""
    baits: bool = False
    """Whether the first protein pulled down the second."""
    titled: bool = False
    """Whether the header names the two proteins' columns as a pair, such as "bait" and "prey"."""
    doubt: str = ""
    """The readings that remain, if there are several. The other fields then hold the first."""
    flags: str = _COLUMN_FLAGS
    """Those that settle the doubt."""
    spare_scores: tuple[int, ...] = ()
    """Columns that could each be the weight, where none was taken."""

    @property
    def query(self) -> str:
        """What the user should check, if anything."""
        return self.doubt or (
            no_weight_among([*map(self.title, self.spare_scores)]) if self.spare_scores else ""
        )

    @property
    def denials(self) -> frozenset[str]:
        """The values of `label` that mean no interaction. A dash is a gap, unless other rows have a plus."""
        if self.label is None:
            return frozenset()
        if key(self.title(self.label)) == "negative":
            return ASSENTS
        # Without titles, the two signs are as likely to mean activation and inhibition.
        has_plus = self.table.header and any(
            cell.startswith("+") for cell in ColumnSample(self.table.rows, self.label).distinct
        )
        return _DENIALS | _MINUSES if has_plus else _DENIALS

    @property
    def decoys(self) -> list[int]:
        """The columns in which a search for cross-links marks its matches to made-up proteins."""
        return [place for place, title in enumerate(self.table.header) if _DECOY_TITLE.fullmatch(key(title))]

    def require_one_reading(self) -> None:
        if self.doubt:
            raise ChoiceNeeded(self.doubt, "first_column", {}, self.table.path, flags=self.flags)

    def title(self, column: int) -> str:
        return column_title(self.table, column)

    def first_names(self) -> tuple[list[str], list[str]]:
        """The two proteins' columns in the first rows."""
        rows = [row for row in self.table.rows if len(row) > max(self.first, self.second)]
        return [row[self.first] for row in rows], [row[self.second] for row in rows]

    def in_words(self) -> str:
        proteins = " and ".join(
            column_in_words(self.table, column) for column in dict.fromkeys((self.first, self.second))
        )
        weight = (
            "There is no weight."
            if self.weight is None
            else f"The weight is in {column_in_words(self.table, self.weight)}."
        )
        return f"The proteins are in {proteins}. {weight}"


def find_roles(table: Table, options: NetworkOptions) -> Roles:
    """What the options leave open is judged by the titles, and by which values are known identifiers."""
    columns = samples_of(table)
    titled = titled_pairs(columns)
    first, second = (chosen_column(table, wanted) for wanted in (options.first_column, options.second_column))
    doubt = ""
    if first is None or second is None:
        first, second, doubt = find_proteins(table, columns, list(titled.values()), first, second)
    ends = {first, second}
    paired = {
        t: pair for t, pair in titled.items() if not ends & {*pair} and (first, second) in titled.values()
    }
    symbol_title = next((title for title in paired if _SYMBOL_TITLE.fullmatch(key(title))), None)
    symbols: tuple[int | None, int] | None = paired.pop(symbol_title) if symbol_title else None
    if not symbols and (genes := table.find("prey gene", "prey symbol", "prey gene name")) not in (
        None,
        *ends,
    ):
        symbols = (None, genes or 0)
    taken = {*ends, *(symbols or ()), *(place for pair in paired.values() for place in pair)}
    others = [column for column in columns if column.place not in taken and column.cells]
    label = next((column for column in others if _is_label(column)), None)
    weights = _likely_weights(
        table, [column for column in others if column is not label], columns[first:][:1], options
    )
    if options.ignores_weights:
        weights = []
    elif (weight := chosen_column(table, options.weight_column)) is not None:
        weights = [] if label and label.place == weight and label.is_text else [weight]
    spare = tuple(weights) if len(weights) > 1 and table.header and options.cutoff is None else ()
    if len(weights) > 1 and not spare:
        readings = " or ".join(column_in_words(table, place) for place in weights[:5])
        doubt = doubt or f"The weight could be in {readings}."
    flags = _COLUMN_FLAGS
    signs = next(filter(_holds_untitled_signs, others), None)
    if signs and not (doubt or options.filters or options.first_column):
        rule = f"{column_title(table, signs.place)}=+"
        doubt = (
            f"The + and - in {column_title(table, signs.place)} could mean yes and no, or activation and "
            f"inhibition. If - means no interaction, filter by {rule}."
        )
        flags = f'--filter "{rule}", or --first-column {first + 1} to keep every row'
    is_bait = "bait" in key(column_title(table, first)) or "prey" in key(column_title(table, second))
    return Roles(
        table,
        first,
        second,
        weights[0] if weights and not spare else None,
        paired,
        symbols,
        tuple(
            column.place for column in others if column is not label and _holds_types(column, first, second)
        ),
        None if label is None else label.place,
        first != second and (is_bait if options.baits is None else options.baits),
        bool(titled) or is_bait,
        doubt,
        flags,
        spare,
    )


def _likely_weights(
    table: Table, others: Sequence[ColumnSample], ends: Sequence[ColumnSample], options: NetworkOptions
) -> list[int]:
    """The columns that could be the weight, unless a title settles it."""
    numeric = [column for column in others if column.numeric >= 0.3]
    if table.header:
        filled = [column.title for column in numeric if len(column.values) >= 0.6 * len(column.by_row)]
        titles = [column.title for column in numeric]
        asked = tuple(key(each.column) for text in options.filters for each in parse_conditions(text))
        # The score by which the user filters is the one that they trust.
        trusted = weight_titles([each for each in titles if key(each).startswith(asked)])[:1]
        if found := trusted or weight_titles(titles, filled):
            return [table.header.index(title) for title in found]
        numeric = [c for c in numeric if c.title and may_be_weight(c.title) and not c.distinct <= {"0", "1"}]
        numeric = [column for column in numeric if not column.ranks_rows]
    numeric = [c for c in numeric for end in ends if c.place > end.place and np.median(c.values) < 1_000_000]
    if len(numeric) == 1 and (len(others) <= 2 or not table.header):
        return [numeric[0].place]
    if numeric and all(map(STRING_ID.match, ends[0].cells)):
        return [numeric[-1].place]
    fractions = [column.place for column in numeric if not column.whole]
    return fractions if table.header else fractions or [column.place for column in numeric]


def saying(answers: frozenset[str], cells: Iterable[str]) -> Bools:
    return np.array([cell.casefold().removesuffix(".0") in answers for cell in cells], bool)


def _is_label(column: ColumnSample) -> bool:
    answers = saying(_DENIALS | ASSENTS | _MINUSES, column.cells).sum()
    if answers < len(column.cells) * (0.8 if column.is_text else 1):  # A few may say "unknown".
        return False
    if column.title:
        return bool(_LABEL_TITLE.fullmatch(key(column.title))) and not _KNOWN_BEFORE.search(key(column.title))
    return column.place == 2 if column.is_text else column.place == 0 and not column.counts_rows


def _holds_untitled_signs(column: ColumnSample) -> bool:
    cells = set(column.by_row) - {""}
    return not column.title and "+" in cells and bool(cells & _MINUSES) and cells <= {"+", *_MINUSES}


def _holds_types(column: ColumnSample, first: int, second: int) -> bool:
    if not column.is_text or len(column.distinct) > max(12, len(column.cells) / 4):
        return False
    is_placed = not column.title and (first < column.place < second or column.place == 2)
    return holds_types(column.title, column.distinct) or (is_placed and column.known < KNOWN)
