"""Complexes written as text, GMT or a table, each of which reads back the same."""

from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

from ppigui.core.arrays import Column
from ppigui.core.complexes import ProteinSets
from ppigui.core.files import replacing
from ppigui.formats.text.table_writer import Columns, text_line, write_table

_TABLES = (".tsv", ".csv", ".xlsx", ".xls", ".ods")


def write_complexes(
    sets: ProteinSets,
    path: Path,
    columns: Mapping[str, Column | Sequence[object]] | None = None,
    remarks: Mapping[int, str] | None = None,
) -> None:
    """The extension picks the form: .gmt; .tsv, .csv or .xlsx for a table; anything else for one a line.

    Only a table takes the extra `columns`, which have a value for each complex. The other forms take the
    `remarks` on some of them: GMT as descriptions, and one a line as comments at the top.
    """
    if path.suffix.lower() in _TABLES:
        write_table(_table(sets, columns or {}), path)
        return
    if path.suffix.lower() == ".gmt":
        text = _gmt_text(sets, remarks or {})
    else:
        comments = (f"# Complex {place + 1}: {remark}\n" for place, remark in (remarks or {}).items())
        text = "".join(comments) + complexes_text(sets)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def complexes_text(sets: ProteinSets) -> str:
    """One complex a line, with tabs between its members."""
    return "".join(map(text_line, sets.members))


def _gmt_text(sets: ProteinSets, remarks: Mapping[int, str]) -> str:
    """Other programs look a set up by its name, so each gets one of its own."""
    lines, taken = [], set()
    for number, (name, members) in enumerate(zip(sets.names, sets.members, strict=True), 1):
        name = " ".join(name.split()) or f"Complex {number}"
        name = f"{name} ({number})" if name in taken else name
        taken.add(name)
        lines.append(text_line([name, remarks.get(number - 1, "na"), *members]))
    return "".join(lines)


def _table(sets: ProteinSets, columns: Mapping[str, Column | Sequence[object]]) -> Columns:
    joint = " | " if any(";" in name for name in chain.from_iterable(sets.members)) else "; "
    own = {"Complex": range(1, len(sets) + 1), "Name": sets.names, "Size": list(map(len, sets.members))}
    return {**own, **columns, "Members": [joint.join(members) for members in sets.members]}
