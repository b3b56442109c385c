"""The search box: from a protein's or a complex's name to its complexes."""

import re
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit

from ppigui.core.arrays import Ints
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.theme import icon
from ppigui.project.dataset import Dataset

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window

_SUGGESTIONS = 12


def _suggestions(text: str, dataset: Dataset, titles: tuple[str, ...]) -> list[str]:
    folded = text.casefold()
    proteins = sorted((each for each in dataset.labels if each.casefold().startswith(folded)), key=len)
    complexes = dict.fromkeys(each for each in titles if folded in each.casefold())
    return [*proteins[:_SUGGESTIONS], *complexes][:_SUGGESTIONS]


def _proteins_named(text: str, dataset: Dataset) -> Ints:
    """By label, identifier or alias. Several names may be given at once."""
    if text in dataset.labels:
        return np.array([dataset.labels.index(text)])
    found = dataset.index.find([text])
    if found[0] < 0:
        found = dataset.index.find(re.split(r"[\s,;]+", text))
    return found[found >= 0]


class SearchBox(QLineEdit):
    def __init__(self, window: "Window") -> None:
        super().__init__(placeholderText="Find a protein or a complex", clearButtonEnabled=True)
        self.setAccessibleName("Find")
        self.setFixedWidth(290)
        self.addAction(icon("magnify"), QLineEdit.ActionPosition.LeadingPosition)
        self._window, self._session = window, window.session
        self._suggesting, self._finding = Job(window.session.jobs), Job(window.session.jobs)
        self._offered = QStringListModel(self)
        self._completer = QCompleter(self._offered, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setCompleter(self._completer)
        self._completer.activated.connect(self._find)
        self.textEdited.connect(self._suggest)
        self.returnPressed.connect(lambda: self._find(self.text()))
        self._searched_in = window.session.project.active
        window.session.dataset_changed.connect(self._forget_other_network)

    def _forget_other_network(self) -> None:
        if self._searched_in != (active := self._session.project.active):
            self._searched_in = active
            self.clear()

    def _titles(self) -> tuple[str, ...]:
        return self._session.catalogue.titles if self._session.catalogue else ()

    def _suggest(self, text: str) -> None:
        dataset, titles = self._session.dataset, self._titles()
        if dataset and text.strip():
            self._suggesting.start(lambda _: _suggestions(text.strip(), dataset, titles), self._offer)
        else:
            self._suggesting.cancel()
            self._offered.setStringList([])
            self._window.gallery.narrow_to(None)

    def _offer(self, suggestions: list[str]) -> None:
        self._offered.setStringList(suggestions)
        if self.hasFocus():
            self._completer.complete()

    def _find(self, text: str) -> None:
        dataset, text = self._session.dataset, text.strip()
        self._suggesting.cancel()
        if dataset is None or not text:
            return

        self._finding.start(lambda _: _proteins_named(text, dataset), partial(self._found, text, dataset))

    def _found(self, text: str, dataset: Dataset, proteins: Ints) -> None:
        window = self._window
        if self._session.project.active != dataset.id:
            return
        named = [number for number, title in enumerate(self._titles()) if text.casefold() in title.casefold()]
        if len(proteins):
            self._session.select_proteins(proteins)
            window.gallery.narrow_to(proteins, ", ".join(dataset.labels[each] for each in proteins[:5]))
        elif named:
            window.gallery.narrow_to(None)
            self._session.select_complexes(named)
        else:
            window.notice.say(f"{dataset.name} has no protein or complex called {text}.")
            return
        window.notice.clear()
        window.reveal_selection()
