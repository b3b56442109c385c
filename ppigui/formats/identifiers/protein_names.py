"""What a network's protein names give away: isoforms, dates that were genes, twins in another case."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ppigui.core.account import Entry
from ppigui.core.identifiers import UNIPROT_ACCESSION

STRING_ID = re.compile(r"[1-9]\d{2,6}\.(?![eE][-+]?\d+$)[A-Za-z]")
ISOFORMS = "UniProt isoforms and chains, kept apart from their proteins"

_ISOFORM = re.compile(rf"((?:(?i:uniprot(?:kb)?):)?{UNIPROT_ACCESSION})-(?:\d+|PRO_\d+)")
_SEVERAL = re.compile(r"[A-Z\d][,;] ?[A-Z]")
_GARBLED = re.compile(r"\\x[89a-f][\da-f]|[ÂÃÎÏ][\x80-\xbf\u0152-\u2122]|â€")
"""A byte that fits no letter, or UTF-8 that was read as Windows-1252."""
_MONTH = "(?:jan|feb|m[aä]r|mrz|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
_DATE = re.compile(
    rf"\d\d?[-./ ]+{_MONTH}[a-z]*\.?(?:[-/ ]\d{{2,4}})?|{_MONTH}-\d\d"
    r"|\d{4}-\d\d-\d\d(?: 00:00:00)?|\d\d?[/.]\d\d?[/.](?:\d\d|\d{4})",
    re.IGNORECASE,
)


def without_isoform(name: str) -> str:
    """P10636 for P10636-8. NKX2-1 and HLA-A are no accessions, and stay."""
    return match[1] if "-" in name and (match := _ISOFORM.fullmatch(name)) else name


def without_decimal_points(names: list[str]) -> list[str]:
    """pandas writes the Entrez identifier 7157 as 7157.0 if its column has a gap."""
    return [name[:-2] if name.endswith(".0") and name[:-2].isdigit() else name for name in names]


def remarks(names: Sequence[str]) -> Iterator[tuple[Entry, str]]:
    """Entries for the account, each with the warning that goes with it."""
    punctuated = [name for name in names if not name.isalnum()]
    if dates := [name for name in punctuated if _DATE.fullmatch(name)]:
        yield (
            Entry("noted", len(dates), "names that look like dates, kept as they are", tuple(dates[:3])),
            f"Some names look like dates ({', '.join(dates[:3])}). A spreadsheet may have made them from "
            "genes such as SEPT2 or MARCH1. They cannot be turned back safely, so mend them in the file.",
        )
    if isoforms := [name for name in punctuated if without_isoform(name) != name]:
        yield (
            Entry("noted", len(isoforms), ISOFORMS, tuple(isoforms[:3])),
            f"Isoforms such as {isoforms[0]} count as proteins of their own. Fold isoforms to count it as "
            f"{without_isoform(isoforms[0])}.",
        )
    if broken := [" ".join(name[:40].split()) for name in punctuated if "\n" in name]:
        yield (
            Entry("noted", len(broken), "names that run over several lines", tuple(broken[:3])),
            f"The name {broken[0]} runs over several lines. Stray quotes may have joined rows into one.",
        )
    if groups := [name for name in punctuated if _SEVERAL.search(name)]:
        yield (
            Entry("noted", len(groups), "names that seem to list several proteins", tuple(groups[:3])),
            f"Names such as {groups[0][:40]} count as one protein. Give each protein its own row.",
        )
    if garbled := [name for name in names if (not name.isascii() or "\\" in name) and _GARBLED.search(name)]:
        yield (
            Entry("noted", len(garbled), "names with garbled letters", tuple(garbled[:3])),
            f"Names such as {garbled[0][:40]} show that the file mixes encodings. Save it again as UTF-8.",
        )
    folded = list(map(str.casefold, names))
    if len(set(folded)) < len(folded):
        counts = Counter(folded)
        twins = sorted((low, name) for low, name in zip(folded, names, strict=True) if counts[low] > 1)
        example = f"{twins[0][1]} and {twins[1][1]}"
        yield (
            Entry("noted", len(twins), "names that differ only by case, kept apart", (example,)),
            f"Names that differ only by case, such as {example}, count as different proteins.",
        )
