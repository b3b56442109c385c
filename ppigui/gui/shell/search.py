"""The search box: from a protein's or a complex's name to its complexes."""

import re
from functools import partial

import numpy as np
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit

from ppigui.core.arrays import Ints
from ppigui.gui.state.jobs import Job
from ppigui.gui.tabs.complexes.gallery import GalleryTab
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.icons import icon
from ppigui.project.dataset import Dataset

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
    def __init__(self, host: Host, gallery: GalleryTab) -> None:
        super().__init__(placeholderText="Find a protein or a complex", clearButtonEnabled=True)
        self.setAccessibleName("Find")
        self.setFixedWidth(290)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self._host, self._session, self._gallery = host, host.session, gallery
        self._suggesting, self._finding = Job(host.session.jobs), Job(host.session.jobs)
        self._offered = QStringListModel(self)
        self._completer = QCompleter(self._offered, self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self.setCompleter(self._completer)
        self._completer.activated.connect(self._find)
        self.textEdited.connect(self._suggest)
        self.returnPressed.connect(lambda: self._find(self.text()))
        self._searched_in = host.session.project.active
        host.session.dataset_changed.connect(self._forget_other_network)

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
            self._gallery.narrow_to(None)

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
        host = self._host
        if self._session.dataset is None or self._session.dataset.revision != dataset.revision:
            return
        named = [number for number, title in enumerate(self._titles()) if text.casefold() in title.casefold()]
        if len(proteins):
            self._session.select_proteins(proteins)
            self._gallery.narrow_to(proteins, ", ".join(dataset.labels[each] for each in proteins[:5]))
        elif named:
            self._gallery.narrow_to(None)
            self._session.select_complexes(named)
        else:
            host.notice.say(f"{dataset.name} has no protein or complex called {text}.")
            return
        host.notice.clear()
        host.reveal_selection()
