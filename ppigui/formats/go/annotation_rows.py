"""The rows of an annotation file, gathered as they are read and sifted at the end."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from ppigui.core.account import Account, Entry
from ppigui.core.arrays import Ints, distinct
from ppigui.formats.go.annotation_table import AnnotationTable
from ppigui.formats.identifiers.gene_columns import Genes
from ppigui.formats.text.cells import Codes
from ppigui.formats.text.tables import Table

TERM = re.compile(r"\bGO[:_](\d{7})\b", re.IGNORECASE | re.ASCII)
NO_PROTEIN = -2
"""As a subject: an RNA or a whole complex."""

_EVIDENCE = re.compile(r"EXP|[IH](DA|MP|GI|EP)|IPI|HTP|IB[AD]|IKR|IRD|IS[SOAM]|IGC|RCA|[TN]AS|IC|N[DR]|IEA")
# GPAD gives evidence as ECO classes. These are the ones that GO's own codes stand for.
_ECO_NUMBERS = {
    "EXP": 269,
    "IDA": 314,
    "IPI": 353,
    "IMP": 315,
    "IGI": 316,
    "IEP": 270,
    "HTP": 6056,
    "HDA": 7005,
    "HMP": 7001,
    "HGI": 7003,
    "HEP": 7007,
    "IBA": 318,
    "IBD": 319,
    "IKR": 320,
    "IRD": 321,
    "ISS": 250,
    "ISO": 266,
    "ISA": 247,
    "ISM": 255,
    "IGC": 317,
    "RCA": 245,
    "TAS": 304,
    "NAS": 303,
    "IC": 305,
    "ND": 307,
}
_AUTOMATIC = (203, 249, 256, 265, 322, 323, 363, 366, 501, 7322, 7669)
_ECO_CODES = {f"ECO:{number:07}": code for code, number in _ECO_NUMBERS.items()}
_ECO_CODES |= {f"ECO:{number:07}": "IEA" for number in _AUTOMATIC}
_ROOTS = ("GO:0008150", "GO:0003674", "GO:0005575")


def is_evidence(cell: str) -> bool:
    return bool(_EVIDENCE.fullmatch(cell.upper())) or cell.startswith("ECO:")


class _Column:
    """A column as small integers, so that each distinct value needs looking at only once."""

    def __init__(self) -> None:
        self._codes = Codes()
        self._parts: list[Ints] = [np.zeros(0, np.int32)]

    def extend(self, cells: Sequence[str]) -> None:
        self._parts.append(self._codes.of(cells))

    def meanings(self, meaning: Callable[[str], int]) -> Ints:
        return np.array([meaning(cell) for cell in self._codes], np.int32)[np.concatenate(self._parts)]


class AnnotationRows:
    def __init__(self) -> None:
        self.genes = Genes()
        self._terms, self._evidence, self._qualifiers = _Column(), _Column(), _Column()
        self._lines: list[Ints] = []
        self._subjects: list[Ints] = [np.zeros(0, np.int32)]

    def add(
        self,
        lines: Sequence[int],
        subjects: Ints | Sequence[int],
        terms: Sequence[str],
        evidence: Sequence[str],
        qualifiers: Sequence[str],
    ) -> None:
        """A subject is a place in `genes`, -1 for none, or `NO_PROTEIN`."""
        self._lines.append(
            np.arange(lines.start, lines.stop) if isinstance(lines, range) else np.array(lines)
        )
        self._subjects.append(np.asarray(subjects, np.int32))
        self._terms.extend(terms)
        self._evidence.extend(evidence)
        self._qualifiers.extend(qualifiers)

    def finish(self, table: Table, kind: str, date: str, notes: Sequence[str] = ()) -> AnnotationTable:
        term_ids, codes = Codes(), Codes()
        terms = self._terms.meanings(lambda cell: term_ids[f"GO:{t[1]}"] if (t := TERM.search(cell)) else -1)
        evidence = self._evidence.meanings(lambda cell: codes[_code(cell.upper())])
        # A root means that nothing is known, whether or not the file has the code that says so.
        evidence[np.isin(terms, [term_ids[root] for root in _ROOTS if root in term_ids])] = codes["ND"]
        negated = self._qualifiers.meanings(lambda cell: "NOT" in re.split(r"[\W_]", cell.upper())) > 0
        subjects = np.concatenate(self._subjects)
        incomplete, foreign = (terms < 0) | (subjects == -1), subjects == NO_PROTEIN
        kept = ~(incomplete | foreign | negated)
        if not kept.any():
            raise table.source.error("No row annotates a gene with a GO term, such as GO:0005634.")
        lines = np.concatenate(self._lines)
        entries = tuple(
            Entry("dropped", int(rows.sum()), reason, tuple(f"line {line:,}" for line in lines[rows][:3]))
            for rows, reason in [
                (negated & ~incomplete & ~foreign, "NOT rows, which say that a gene lacks the term"),
                (foreign & ~incomplete, "rows about RNAs or whole complexes"),
                (incomplete, "rows without a gene or a GO term"),
            ]
            if rows.any()
        )
        account = Account(table.path.name, kind, len(distinct(lines)), entries, tuple(notes))
        identifiers = self.genes.identifiers(table.path.name)
        columns = subjects[kept], terms[kept], evidence[kept]
        return AnnotationTable(identifiers, *columns, tuple(term_ids), tuple(codes), date, account)


def _code(cell: str) -> str:
    return cell if _EVIDENCE.fullmatch(cell) else _ECO_CODES.get(cell, "")
