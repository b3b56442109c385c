"""The kinds of edge in a file, and which of them join two proteins."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from ppigui.core.account import EdgeType
from ppigui.core.arrays import Bools
from ppigui.core.errors import ChoiceNeeded
from ppigui.formats.networks.batches import AccountDraft
from ppigui.formats.networks.options import NetworkOptions
from ppigui.formats.text.cells import Codes
from ppigui.formats.text.tables import key
from ppigui.formats.text.values import NO_NAME

GENETIC = "genetic interactions"
NOT_PROTEINS = "interactions with molecules that are not proteins"
WITH_COMPLEXES = "rows that join a protein to a complex, not to a protein"
NOT_CHOSEN = "rows of edge types that were not chosen"
NOT_PHYSICAL = "indirect or functional links"

_TITLE = re.compile(
    r"(interactions?|edge|link|relation(ship)?|association|evidence|experiment(al)?(system)?)?"
    r"(sub)?(types?|kind|class|category)"
    r"|interaction|relation(ship)?|experimentalsystem(name)?|networkgroup|typeofinteraction|mode"
    r"|(entity|molecule|interactor)?type(source|target|[ab12])|(source|target|interactor[ab12]|[xy])type|mechanism"
)
_CALLED_PHYSICAL = re.compile(r"(physical|ppi|proteinprotein)(interactions?)?")
_TELLING = re.compile(
    rf"{_CALLED_PHYSICAL.pattern}|(genetic|protein[dr]na|coexpression)(interactions?)?|non?interact(ion|ing)"
)
_MAY_BE_PHYSICAL = re.compile(r"(?i)physical|ppi|protein.?protein|complex|bind|binary|\bdirect|^(pp)?$")
_PATTERNS = {
    "rows marked as no interaction": re.compile(r"^no[nt]? ?(interact|bind)"),
    # Pathway Commons lists its nodes below the edges, in the same file.
    "rows that describe a single molecule": re.compile(
        r"(protein|[dr]na|molecule) reference$|^participant type$"
    ),
    GENETIC: re.compile(r"\bgenetic|synthetic|dosage|suppress|enhancement|phenotyp|epistasis|^g[il]$"),
    "interactions with DNA or RNA": re.compile(
        r"\b(ds|ss|m|mi|nc|lnc|sno|sn|r|t|si|circ|protein)?[dr]na\b|nucleic|^p[dr]i?$|promoter"
        r"|\btranscription(al)?( regulation|$)|\btf (target|gene)|gene regulat"
    ),
    NOT_PROTEINS: re.compile(
        r"\bchemical(?! cross)|compound|\bdrug|\bdisease|metabolite|small ?molecule|^herb$|^(pm|mp|rc|cr)$"
        r"|reacts with|used to produce|controls production|consumption controlled"
    ),
    NOT_PHYSICAL: re.compile(
        r"indirect|functional association|expression( of)?$|^regulatory$|catalysis precedes"
        r"|shared protein domains|^pathway$"
    ),
}
_MOST_LISTED = 40


class NoEdgeTypeLeft(ChoiceNeeded):
    def __init__(self, problem: str, found: Sequence[EdgeType], path: Path | None) -> None:
        types = f"The file has {_listing(found)}." if found else "The file has no edge types."
        super().__init__(f"{problem} {types}", "edge_types", {}, path, flags="--edge-type NAME")
        self.found = found


def holds_types(title: str, words: Iterable[str]) -> bool:
    """By a column's title, or by words such as "genetic" or "protein-DNA" in it."""
    return bool(_TITLE.fullmatch(key(title))) or any(_TELLING.fullmatch(key(word)) for word in words)


def singles_out_physical(words: Iterable[str]) -> bool:
    """Where a file calls some rows physical or PPI, its predicted or co-localised rows are not."""
    return any(_CALLED_PHYSICAL.fullmatch(key(word)) for word in words)


def joined_types(columns: Sequence[Sequence[str]]) -> Sequence[str] | None:
    """A type and its subtype as one, such as "Physical: ProteinDNA"."""
    if len(columns) < 2:
        return columns[0] if columns else None
    return [": ".join(cell for cell in cells if cell not in NO_NAME) for cells in zip(*columns, strict=True)]


class EdgeTypes:
    """Counts the rows of each type. Unless the user chose, those count that may be protein-protein."""

    def __init__(self, options: NetworkOptions) -> None:
        self.only_physical = False
        """For a file in which all but the types that are called physical are known to be indirect."""
        self._options = options
        self._codes = Codes()
        self._reasons: list[str] = []
        self._rows: Counter[int] = Counter()

    def unwanted(self, cells: Sequence[str], counted: Bools) -> dict[str, Bools]:
        """Rows to drop, by reason."""
        codes = self._codes.of(cells)
        if len(self._reasons) < len(self._codes):
            self._reasons += map(self._why_dropped, list(self._codes)[len(self._reasons) :])
        met, rows = np.unique(codes[counted], return_counts=True)
        self._rows.update(dict(zip(met.tolist(), rows.tolist(), strict=True)))
        reasons = {code: self._reasons[code] for code in met.tolist() if self._reasons[code]}
        return {
            reason: np.isin(codes, [code for code in reasons if reasons[code] == reason])
            for reason in dict.fromkeys(reasons.values())
        }

    def found(self) -> tuple[EdgeType, ...]:
        """The commonest first."""
        names = list(self._codes)
        return tuple(
            EdgeType(_shown(names[code]), rows, not self._reasons[code])
            for code, rows in self._rows.most_common(_MOST_LISTED)
        )

    def report(self, draft: AccountDraft, path: Path | None, *, are_rows_left: bool) -> None:
        found = self.found()
        kept, left_out = ([each for each in found if each.kept == side] for side in (True, False))
        for chosen in self._options.edge_types:
            if not any(_fits(chosen, name) for name in self._codes):
                raise NoEdgeTypeLeft(f'No edge is of the type "{chosen}".', found, path)
        if left_out and not kept and not are_rows_left:
            raise NoEdgeTypeLeft("No edge is a physical interaction of two proteins.", found, path)
        if len(found) > 1:
            draft.notes.append(f"Edge types that count: {_listing(kept)}.")
        if left_out:
            told = draft.notes if self._options.edge_types else draft.warnings
            told.append(f"Edge types left out: {_listing(left_out)}.")

    def _why_dropped(self, name: str) -> str:
        is_other = self.only_physical and not _MAY_BE_PHYSICAL.search(name)
        reason = _why_not_physical(name) or NOT_PHYSICAL * is_other
        if not self._options.edge_types:
            return "" if reason == GENETIC and self._options.keep_genetic else reason
        chosen = [each for each in self._options.edge_types if _fits(each, name)]
        # To ask for "physical" is not to ask for "physical: Protein-RNA".
        meant = any(
            key(each) == key(_shown(name).rpartition(": ")[2])
            or key(each) == key(name)
            or _why_not_physical(each)
            for each in chosen
        )
        return "" if meant else reason if chosen else NOT_CHOSEN


def _listing(types: Sequence[EdgeType]) -> str:
    return ", ".join(
        [*(f"{each.name[:60]} ({each.rows:,})" for each in types[:20]), *["…"] * bool(types[20:])]
    )


def _shown(name: str) -> str:
    return " ".join(name.split()) if key(name) else "no type"


def _fits(chosen: str, name: str) -> bool:
    return key(chosen) in map(key, [_shown(name), *re.split(r": |[|;]", name)])


def _why_not_physical(name: str) -> str:
    """A row that lists several types counts if one of them does. Then this is ""."""
    reasons = []
    for alternative in re.split(r"[|;]", name):
        parts = [
            re.sub(r"[\W_]+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=NA)(?=[A-Z])", " ", part)).strip().lower()
            for part in alternative.split(": ")
        ]
        reasons.append(next((why for why, words in _PATTERNS.items() if any(map(words.search, parts))), ""))
    return reasons[0] if all(reasons) else ""
