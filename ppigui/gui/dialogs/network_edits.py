"""Edit > Edit the network: deleting, adding, cleaning and combining."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QInputDialog, QWidget

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.gui.widgets.basic import Chooser, announce, button, column, label, row
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.name_lists import ask_for_text, lines_of_names, look_up
from ppigui.project import edits
from ppigui.project.combining import OPERATIONS, SOURCE, combined
from ppigui.project.dataset import Dataset
from ppigui.workflows.experiments.hits import coloured_by_hits

_HUB_QUANTILE = 0.995


class CombineDialog(QDialog):
    def __init__(self, parent: QWidget, shown: Dataset, others: list[Dataset]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Combine networks")
        self.other = Chooser((each, each.name) for each in others)
        self.operation = Chooser(OPERATIONS.items())
        form = QFormLayout()
        form.addRow("This network", label(shown.name))
        form.addRow("The other", self.other)
        form.addRow("Take the", self.operation)
        note = label(
            "The result opens as a new network, in which each interaction keeps its source.",
            "faint",
            wrap=True,
        )
        combine = button("Combine", self.accept, primary=True)
        buttons = row(None, button("Cancel", self.reject), combine)
        self.setLayout(column(form, note, buttons, margin=12, spacing=10))
        combine.setDefault(True)


class NetworkEdits:
    def __init__(self, host: Host) -> None:
        self._host, self._session = host, host.session

    def delete_proteins(self) -> None:
        proteins = self._session.selection.proteins
        words = f"Delete {counted(len(proteins), 'protein')}"
        self._edit(words, lambda dataset, progress: edits.without_proteins(dataset, proteins, progress))

    def delete_interactions(self) -> None:
        proteins = self._session.selection.proteins
        self._edit(
            "Delete interactions",
            lambda dataset, progress: edits.without_interactions(dataset, proteins, progress),
        )

    def add(self) -> None:
        dataset, selected = self._session.dataset, self._session.selection.proteins
        start = ", ".join(dataset.labels[each] for each in selected) if dataset and len(selected) == 2 else ""
        prompt = "One line for each: two names that interact, with a comma between, or one new protein."
        if text := ask_for_text(self._host.widget, "Add proteins and interactions", prompt, start):
            self._edit(
                "Add to the network",
                lambda dataset, progress: edits.with_interactions(
                    dataset, lines_of_names(text, dataset.index), progress
                ),
            )

    def drop_listed(self) -> None:
        prompt = "Paste the names of contaminants or other proteins to leave out."
        text = ask_for_text(self._host.widget, "Drop a list of proteins", prompt) or ""

        def edit(dataset: Dataset, progress: Progress) -> Dataset:
            names, found = look_up(text, dataset.index)
            if (found < 0).all():
                raise InputError(f"None of these {counted(len(names), 'name')} is in {dataset.name}.")
            return edits.without_proteins(dataset, np.unique(found[found >= 0]), progress)

        if text:
            self._edit("Drop a list of proteins", edit)

    def drop_hubs(self) -> None:
        dataset = self._session.dataset
        assert dataset
        degrees, what = edits.hub_degrees(dataset), "preys" if dataset.loaded.is_pulldown else "proteins"
        prompt = f"Drop {what} with more partners than this. The most is {degrees.max():,}."
        usual = max(int(min(np.quantile(degrees, _HUB_QUANTILE), degrees.max() - 1)), 1)
        most, accepted = QInputDialog.getInt(self._host.widget, "Drop hubs", prompt, usual, 1)
        if accepted:
            self._edit("Drop hubs", lambda dataset, progress: edits.without_hubs(dataset, most, progress))

    def keep_largest_component(self) -> None:
        self._edit("Keep the largest component", edits.largest_component)

    def combine(self) -> None:
        session, shown = self._session, self._session.dataset
        assert shown
        if not (others := [each for each in session.project.datasets if each is not shown]):
            self._host.notice.say("Combining takes a second network.", ("Open one…", self._host.opener.ask))
            return
        dialog = CombineDialog(self._host.widget, shown, others)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def accepted() -> None:
            other, operation = (
                others[dialog.other.currentIndex()],
                list(OPERATIONS)[dialog.operation.currentIndex()],
            )
            self._host.notice.clear()
            session.enqueue(lambda _, progress: combined(shown, other, operation, progress), show)

        def show(made: Dataset) -> None:
            # It is laid out anew, so text from the first network would stand beside other proteins.
            session.add_dataset(replace(made, style=replace(made.style, edge_colour_by=SOURCE, captions=())))
            self._host.show_tab("Network")

        dialog.accepted.connect(accepted)
        dialog.open()

    def _edit(self, words: str, edit: Callable[[Dataset, Progress], Dataset]) -> None:
        session, chosen_in = self._session, self._session.dataset
        assert chosen_in

        def checked(dataset: Dataset, progress: Progress) -> Dataset:
            if dataset.revision != chosen_in.revision:  # The selection's places would be other proteins now.
                raise InputError("The network changed meanwhile, so this edit was not made.")
            edited = edit(dataset, progress)
            if edited.experiment.hits:  # An added protein may have a value.
                return replace(edited, columns=coloured_by_hits(edited, progress).columns)
            return edited

        def report(dataset: Dataset | None) -> None:
            if dataset and dataset.revision != chosen_in.revision and dataset.origin.steps:
                announce(self._host.widget, f"{dataset.size_text}, after {dataset.origin.steps[-1]}")

        self._host.notice.clear()
        session.edit_dataset(words, checked)
        session.enqueue(lambda project, _: project.dataset, report)


def install(host: Host) -> None:
    session, editing = host.session, NetworkEdits(host)
    menu = host.menus.submenu("change", "Edit the net&work")
    for text, action, least_selected in (
        ("Delete the selected proteins", editing.delete_proteins, 1),
        ("Delete the interactions among them", editing.delete_interactions, 2),
        ("Add proteins and interactions…", editing.add, 0),
        ("Keep the largest component", editing.keep_largest_component, 0),
        ("Drop hubs…", editing.drop_hubs, 0),
        ("Drop a list of proteins…", editing.drop_listed, 0),
        ("Combine with another network…", editing.combine, 0),
    ):

        def usable(least: int = least_selected) -> bool:
            return session.dataset is not None and len(session.selection.proteins) >= least

        host.menus.add(menu, text, action, when=usable)
