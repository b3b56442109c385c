"""Complexes as they come out of a file, and the account of what became of its rows."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import chain

from ppigui.core.account import Account, Entry
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex, unmapped
from ppigui.core.words import counted
from ppigui.formats.complexes.members import NUMBER
from ppigui.formats.identifiers.protein_names import remarks
from ppigui.formats.text.tables import Table
from ppigui.formats.text.values import MISSING


class NoComplexes(InputError):
    """The file was read, but gave nothing of use. Other columns might."""


@dataclass
class FoundSets:
    format: str
    members: list[list[str]] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    dropped: dict[str, list[str]] = field(default_factory=dict)
    """For each reason, what was left out."""

    def add(self, members: list[str], name: str) -> None:
        name = " ".join(name.split()).rstrip(": ")
        self.members.append(list(filter(None, members)))
        self.names.append("" if name in MISSING or NUMBER.fullmatch(name) else name)

    def drop(self, reason: str, what: str) -> None:
        self.dropped.setdefault(reason, []).append(what)

    def finish(
        self, rows: int, table: Table, index: ProteinIndex | None, progress: Progress
    ) -> tuple[ProteinSets, Account]:
        members, names, repeated = [], [], []
        for listed, name in zip(self.members, self.names, strict=True):
            progress.check()
            if not listed:
                self.drop("sets without a member", name)
                continue
            members.append(tuple(dict.fromkeys(listed)))
            names.append(name)
            if len(members[-1]) < len(listed):
                repeated += list((Counter(listed) - Counter(members[-1])).elements())
        if all(len(each) < 2 for each in members):
            advice = "Put the members of each on a line, with tabs between them."
            raise NoComplexes(f"No complex in it has two members. {advice}", table.path)
        proteins = list(dict.fromkeys(chain.from_iterable(members)))
        lists = [("dropped", reason, what) for reason, what in self.dropped.items()]
        entries = [
            Entry(outcome, len(what), reason, tuple(filter(None, dict.fromkeys(what)))[:3])
            for outcome, reason, what in [*lists, ("merged", "members listed twice in one complex", repeated)]
            if what
        ]
        if index is not None:
            try:
                places = index.require_overlap(proteins, "complexes", table.path, progress)
            except InputError as problem:
                raise NoComplexes(problem.cause, table.path) from None
            entries += unmapped(proteins, places, "members that are not in the network")
        dates = [remark for remark in remarks(proteins) if "dates" in remark[0].reason]
        entries += [entry for entry, _ in dates]
        notes = (f"{counted(len(members), 'set')} of {len(proteins):,} proteins in all.", *self.notes)
        warnings = tuple(text for _, text in dates)
        account = Account(table.path.name, self.format, rows, tuple(entries), notes, warnings)
        return ProteinSets(tuple(members), tuple(names), table.path.name), account
