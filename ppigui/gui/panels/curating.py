"""The actions that correct complexes, for the Edit menu and the panel of the selected complex."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from ppigui.analysis.membership import looser_half
from ppigui.core.arrays import Ints
from ppigui.core.words import listed
from ppigui.gui.widgets.basic import plain_caption
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.name_lists import ask_for_text, look_up
from ppigui.project.catalogue import Catalogue
from ppigui.project.curation import Curated, merged, revised


class Curating:
    def __init__(self, host: Host, drawn: Callable[[], int | None], marked: Callable[[], Ints]) -> None:
        """`drawn` gives the complex that is drawn large, and `marked` the proteins picked in its tables."""
        self._host, self._session, self._drawn, self._marked = host, host.session, drawn, marked
        session, self.menu = host.session, host.menus.submenu("change", "C&urate")

        def add(
            text: str,
            action: Callable[[], None],
            keys: str | None = None,
            when: Callable[[], object] = self._chosen,
        ) -> QAction:
            return host.menus.add(self.menu, text, action, keys, when=when)

        add("Rename the complex…", self.rename, "F2")
        self._starring = add("Star the complex", self.star, "Ctrl+D")
        add("Write a note…", self.write_note)
        self.menu.addSeparator()
        add("Add members…", self.ask_for_members)
        add("Remove the marked members", self.remove_marked)
        add("Split the complex", self.split)
        add("Merge the selected complexes", self.merge, when=lambda: len(self._chosen()) > 1)
        add(
            "Make a complex of the selection",
            self.make,
            when=lambda: self._ready() and len(session.selection.proteins) > 1,
        )
        self.menu.addSeparator()
        add("Reject the complex", self.reject)
        add(
            "Return to the prediction",
            self.forget,
            when=lambda: any(each.marks or each.note for each in self._chosen()),
        )
        self.rejected = QMenu("Restore a rejected complex", self.menu)
        self.menu.addMenu(self.rejected)
        self.menu.aboutToShow.connect(self._list_rejected)
        self.menu.aboutToShow.connect(self._word_starring)

    def rename(self) -> None:
        (entry, *_), title = self._chosen(), self._catalogue.naming[self._numbers()[0]].words
        name = ask_for_text(self._host.widget, "Rename the complex", "Its name:", title, one_line=True)
        if name is not None and name != title:
            self._commit("Rename the complex", [entry], [replace(entry, name=name)])

    def star(self) -> None:
        chosen = self._chosen()
        starred = not all(each.starred for each in chosen)
        self._commit(
            "Star" if starred else "Remove the star",
            chosen,
            [replace(each, starred=starred) for each in chosen],
        )

    def write_note(self) -> None:
        entry = self._chosen()[0]
        note = ask_for_text(self._host.widget, "Note", "It goes into the table of complexes.", entry.note)
        if note is not None:
            self._commit("Write a note", [entry], [replace(entry, note=note)])

    def ask_for_members(self) -> None:
        entry, index = self._chosen()[0], self._catalogue.dataset.index
        if text := ask_for_text(
            self._host.widget, "Add members", "Gene names or identifiers:", one_line=True
        ):
            names, found = look_up(text, index)
            if missing := [name[:30] for name, protein in zip(names, found, strict=True) if protein < 0]:
                self._host.notice.complain(f"Not in the network: {listed(missing)}.")
            self._add(entry, [index.network.proteins[each] for each in found[found >= 0]])

    def add_member(self, protein: int) -> None:
        for entry in self._chosen(only_drawn=True):
            self._add(entry, self._names([protein]))

    def remove_marked(self) -> None:
        entry, marked = self._chosen()[0], self._names(self._marked())
        rest = set(entry.members) - set(marked)
        if not marked or len(rest) < 2:
            self._host.notice.say(
                "Mark the members to remove in the complex's table or drawing. Two must stay."
            )
        else:
            self._commit("Remove members", [entry], [entry.with_members(rest)])

    def split(self) -> None:
        """The marked members from the rest or, with none marked, where the complex is loosest."""
        entry, part = self._chosen()[0], self._marked()
        if len(entry.members) < 4 or len(part) == 1 or len(entry.members) - len(part) < 2:
            self._host.notice.say("Each half of a split needs two members or more.")
            return
        if not len(part):
            part = looser_half(
                self._catalogue.run.network, self._catalogue.complexes.members[self._numbers()[0]]
            )
        self._commit("Split the complex", [entry], entry.split(self._names(part)))

    def merge(self) -> None:
        self._commit("Merge complexes", self._chosen(), [merged(self._chosen())])

    def make(self) -> None:
        made = Curated(members=self._names(self._session.selection.proteins), change="made")
        self._commit("Make a complex", [], [made])

    def reject(self) -> None:
        chosen = self._chosen()
        self._commit("Reject", chosen, [replace(each, rejected=True) for each in chosen])

    def forget(self) -> None:
        """Both halves of a split go, or the prediction would stay hidden behind the other."""
        chosen, curation = self._chosen(), self._catalogue.dataset.curation
        predictions = {each for entry in chosen for each in entry.stands_for}
        halves = [each for each in curation if predictions.intersection(each.stands_for)]
        self._commit("Return to the prediction", [*chosen, *halves], [])

    @property
    def _catalogue(self) -> Catalogue:
        assert self._session.catalogue is not None
        return self._session.catalogue

    def _ready(self) -> bool:
        """Not while the complexes in view still lack the last correction."""
        catalogue, dataset = self._session.catalogue, self._session.dataset
        return (
            catalogue is not None and dataset is not None and catalogue.dataset.curation == dataset.curation
        )

    def _numbers(self) -> tuple[int, ...]:
        drawn = self._drawn()
        return self._session.selection.complexes or (() if drawn is None else (drawn,))

    def _chosen(self, *, only_drawn: bool = False) -> list[Curated]:
        numbers = self._numbers()[: 1 if only_drawn else None] if self._ready() else ()
        return [self._catalogue.curated_entry(number) for number in numbers]

    def _names(self, proteins: Iterable[int]) -> tuple[str, ...]:
        return tuple(self._catalogue.run.network.proteins[protein] for protein in proteins)

    def _add(self, entry: Curated, names: Sequence[str]) -> None:
        if set(names) - set(entry.members):
            self._commit("Add members", [entry], [entry.with_members([*entry.members, *names])])

    def _commit(self, label: str, old: Sequence[Curated], new: Sequence[Curated]) -> None:
        if dataset := self._session.dataset:
            if shown := [each.members for each in new if not each.rejected]:
                index = dataset.loaded.index
                self._session.look_out_for(np.array([index[name] for name in shown[0] if name in index]))
            self._session.update_dataset(label, curation=revised(dataset.curation, old, new))

    def _word_starring(self) -> None:
        starred = (chosen := self._chosen()) and all(each.starred for each in chosen)
        self._starring.setText("Remove the star" if starred else "Star the complex")

    def _list_rejected(self) -> None:
        self.rejected.clear()
        dataset = self._session.dataset
        for entry in (each for each in (dataset.curation if dataset else ()) if each.rejected):
            assert dataset
            labels = [dataset.labels[each] for each in dataset.index.find(entry.members) if each >= 0]
            self.rejected.addAction(
                plain_caption((entry.name or listed(labels, most=4))[:80]),
                partial(self._commit, "Restore", [entry], [replace(entry, rejected=False)]),
            )
        self.rejected.setEnabled(not self.rejected.isEmpty())
