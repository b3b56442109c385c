"""The choices for each kind of experiment. Every one is a commit, so they keep no state."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from ppigui.core.progress import Progress
from ppigui.formats.hits import numeric_titles, read_hits, usual_values
from ppigui.gui.panels.pulled_pairs import open_pulled_pairs
from ppigui.gui.state.session import Session
from ppigui.gui.tabs.experiment.filter_bar import FilterBar
from ppigui.gui.widgets.basic import Chooser, button, column, label, plain_tip, row
from ppigui.gui.widgets.file_dialogs import ask_what_to_open
from ppigui.gui.widgets.host import Host
from ppigui.project.dataset import Dataset
from ppigui.workflows.experiments.hits import coloured_by_hits, ranked_columns
from ppigui.workflows.experiments.preys import bait_rows_of, filters_of
from ppigui.workflows.experiments.studies import other_conditions, second_condition

_BUNDLED, _ANOTHER_FILE = "bundled", "file"


class Controls(QWidget):
    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host, self.session = host, host.session

    def show_choices(self, dataset: Dataset) -> None:
        raise NotImplementedError

    def choose(self, step: str, *, held: bool = False, **choices: Any) -> None:
        if dataset := self.session.dataset:
            self.session.update_dataset(step, held=held, experiment=replace(dataset.experiment, **choices))

    def background_chooser(self) -> Chooser:
        chooser: Chooser = Chooser(chosen=lambda choice: self._choose_background(chooser, choice))
        chooser.setAccessibleName("Background")
        chooser.setMaximumWidth(190)
        chooser.setToolTip(plain_tip("All proteins that the experiment could have found"))
        return chooser

    def show_background(self, chooser: Chooser, dataset: Dataset) -> None:
        given = dataset.experiment.background
        own = [(given, given.source)] if given else []
        chooser.set_options([(None, "Automatic"), *own, (_ANOTHER_FILE, "From a file…")])
        chooser.set_value(given)

    def _choose_background(self, chooser: Chooser, choice: object) -> None:
        if choice != _ANOTHER_FILE:
            self.choose("Change the background", background=choice)
        elif paths := ask_what_to_open(self, "Open the background"):
            self._load_background(paths[0])
        if self.session.dataset:
            self.show_background(chooser, self.session.dataset)

    def _load_background(self, path: Path) -> None:
        def edit(dataset: Dataset, progress: Progress) -> Dataset:
            background = read_hits(path, progress=progress)[0]
            return replace(dataset, experiment=replace(dataset.experiment, background=background))

        self.session.edit_dataset(f"Load {path.name}", edit)


class PullDownControls(Controls):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.filters, self.background = FilterBar("Keep rows with"), self.background_chooser()
        self.filters.changed.connect(
            lambda rules, held: self.choose("Filter preys", held=held, filters=rules)
        )
        self.merge = QCheckBox("Merge variants")
        self.merge.setToolTip(plain_tip("Count LATS1 and LATS1_HeLa, or nsp5 and nsp5_C145A, as one bait"))
        self.merge.clicked.connect(lambda on: self.choose("Merge variants", merge_variants=on))
        self.known = Chooser(chosen=self._choose_known)
        self.known.setAccessibleName("Known interactions")
        self.known.setMaximumWidth(190)
        self.known.setToolTip(plain_tip("Add those among the preys. Open a second network to take its own."))
        find = button(
            "Open as a network",
            lambda: open_pulled_pairs(host),
            tip="Run any method on these baits and preys",
        )
        second = row(
            label("Known interactions"),
            self.known,
            label("Background"),
            self.background,
            self.merge,
            None,
            find,
        )
        self.setLayout(column(self.filters, second))

    def showEvent(self, event: QShowEvent) -> None:
        self.host.replace_cutoff(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.host.replace_cutoff(False)

    def show_choices(self, dataset: Dataset) -> None:
        experiment, project = dataset.experiment, self.session.project
        self.filters.show_filters(bait_rows_of(dataset).columns, filters_of(dataset))
        self.merge.setChecked(experiment.merge_variants)
        others = [(each.id, each.name) for each in other_conditions(project)]
        self.known.set_options([(None, "None"), (_BUNDLED, "Bundled"), *others])
        source = experiment.known_from if project.dataset_with(experiment.known_from) else _BUNDLED
        self.known.set_value(source if experiment.known_edges else None)
        self.show_background(self.background, dataset)

    def _choose_known(self, source: str | None) -> None:
        known_from = source if source and source != _BUNDLED else ""
        self.choose("Add known interactions", known_edges=source is not None, known_from=known_from)


class HitControls(Controls):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.test = Chooser(chosen=self._choose_test)
        self.test.setAccessibleName("What to test")
        self.test.setMaximumWidth(300)
        self.filters, self.background = FilterBar("Hits are rows with"), self.background_chooser()
        self.filters.changed.connect(self._filter)
        self._against = label("Background")
        self.setLayout(
            column(row(label("Test"), self.test, self._against, self.background, None), self.filters)
        )

    def show_choices(self, dataset: Dataset) -> None:
        experiment, table = dataset.experiment, dataset.experiment.hits
        assert table is not None
        chosen, numeric = ranked_columns(experiment), numeric_titles(table.columns)
        groups = [each for each in dict.fromkeys([tuple(usual_values(table)), chosen]) if len(each) > 1]
        self.test.set_options(
            [
                *((group, f"Shifts in {group[0]} and {len(group) - 1} more") for group in groups),
                *(((title,), f"Shifts in {title}") for title in numeric),
                ((), "A list of hits"),
            ]
        )
        self.test.set_value(chosen)
        self.filters.show_filters(table.columns, experiment.filters or ())
        self.filters.setVisible(not chosen and bool(table.columns))
        self.show_background(self.background, dataset)
        for each in (self._against, self.background):
            each.setVisible(not chosen)

    def _choose_test(self, titles: tuple[str, ...]) -> None:
        if titles:
            self._recolour("Choose what to test", values=titles, filters=None, background=None)
        else:
            self._recolour("Choose what to test", values=())

    def _filter(self, rules: tuple[str, ...], held: bool) -> None:
        self._recolour("Filter hits", held, values=(), filters=rules)

    def _recolour(self, step: str, held: bool = False, **choices: Any) -> None:
        def edit(dataset: Dataset, progress: Progress) -> Dataset:
            if dataset.experiment.hits is None:  # They were undone, or another network is shown by now.
                return dataset
            return coloured_by_hits(
                replace(dataset, experiment=replace(dataset.experiment, **choices)), progress
            )

        self.session.edit_dataset(step, edit, held=held, key="hits")


class ConditionControls(Controls):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._first = label()
        self.second = Chooser(
            chosen=lambda chosen: self.choose("Choose the second condition", second_condition=chosen)
        )
        self.second.setAccessibleName("Second condition")
        swap = button("Swap", self._swap, tip="What was lost is then gained")
        self.setLayout(row(self._first, self.second, swap, None))

    def show_choices(self, dataset: Dataset) -> None:
        self._first.setText(f"From {dataset.name} to")
        others = [(each.id, each.name) for each in other_conditions(self.session.project)]
        self.second.set_options([*others, ("", "None")])
        self.second.set_value(dataset.experiment.second_condition)

    def _swap(self) -> None:
        if (first := self.session.dataset) and (second := second_condition(self.session.project)):
            compare(self.session, second, first)


def compare(session: Session, first: Dataset, second: Dataset) -> None:
    experiment = replace(first.experiment, second_condition=second.id)
    session.commit(
        f"Compare {first.name} with {second.name}",
        lambda project: project.changing(first.id, experiment=experiment).showing_dataset(first.id),
    )
