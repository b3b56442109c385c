"""What differs between two runs on one network: other settings, or other methods."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QButtonGroup, QSizePolicy

from ppigui.analysis.comparison import Changes, Fate
from ppigui.core.arrays import Column, Ints
from ppigui.core.errors import InputError
from ppigui.core.words import counted
from ppigui.figures.bars import Named
from ppigui.formats.recognise import FileKind
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.selecting import is_shown, keep_once, switch_to
from ppigui.gui.widgets.basic import (
    Action,
    Chooser,
    Placeholder,
    button,
    column,
    holder,
    icon_button,
    label,
    row,
)
from ppigui.gui.widgets.fitted_table import FittedTable
from ppigui.gui.widgets.held import Held
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import Tab
from ppigui.project.runs import Run
from ppigui.workflows.comparison import changes_between, coloured_runs, same_result
from ppigui.workflows.experiments.studies import other_conditions

_FATES = {
    None: "Every complex of both runs.",
    Fate.KEPT: "The same proteins in both runs.",
    Fate.CHANGED: "Not the same, but a match (overlap ≥ 0.2). A split or a merger takes a row for each part.",
    Fate.LOST: "In the first run, with no match in the second.",
    Fate.GAINED: "In the second run, with no match in the first.",
}
_LONG_COLUMNS = ("Name", "Only in the first", "Only in the second", "In both")
_TIPS = {
    "First": "Its number in the first run.",
    "Second": "Its number in the second run.",
    "Overlap": "Neighbourhood affinity (NA) to the other run's nearest complex: shared² / (size × size).",
}


class TwoRunsPage(Tab):
    title = "Two runs"

    _runs = Held[list[Named[Run]]]([])
    _compared = Held[tuple[list[Run], Changes, dict[str, Column]] | None](None)
    _wanted = Held[list[Run | None]]([None, None])
    """The user's choice. None, or a run that has gone, stands for the default."""

    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        self._host = host
        self._comparing = Job(session.jobs, "Comparing two runs")
        self._rows: Ints = np.zeros(0, np.int64)
        self.first, self.second = (Chooser(chosen=partial(self._want, side)) for side in (0, 1))
        for chooser, name in ((self.first, "First run"), (self.second, "Second run")):
            chooser.setAccessibleName(name)
            chooser.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.headline = label(role="title", wrap=True)
        self.table = FittedTable(session.jobs, "changes", _LONG_COLUMNS, wraps=True, title_tips=_TIPS)
        self.table.chosen.connect(self._select)
        self.table.activated.connect(self._reveal)
        self.fates = {fate: button("", self._list, tip=tip) for fate, tip in _FATES.items()}
        group = QButtonGroup(self)
        for place, each in enumerate(self.fates.values()):
            each.setCheckable(True)
            group.addButton(each)
            self.table.tools.insertWidget(place, each)
        self.fates[None].setChecked(True)
        swap = icon_button("swap", "Swap the runs", self._swap)
        choices = row(label("First"), self.first, swap, label("Second"), self.second)
        for chooser in (self.first, self.second):
            choices.setStretchFactor(chooser, 1)
        self.outcome = Placeholder(holder(column(column(self.headline, margin=8), self.table, spacing=0)))
        layout = column(column(choices, margin=8), spacing=0)
        layout.addWidget(self.outcome, 1)
        self.setLayout(layout)
        self.follow(session.run_changed, session.kept_changed, session.dataset_changed)

    def let_go(self) -> None:
        self.table.set_columns({})

    def refresh(self) -> None:
        project = self.session.project
        self._runs = [each for each in coloured_runs(project) if each.value.dataset_id == project.active]
        for chooser in (self.first, self.second):
            chooser.set_options((place, run.name) for place, run in enumerate(self._runs))
            chooser.setEnabled(len(self._runs) > 1)
        if len(self._runs) < 2:
            self._comparing.cancel()
            self._ask_for_second()
            return
        places = self._places()
        self.first.set_value(places[0])
        self.second.set_value(places[1])
        before, after = pair = [self._runs[place].value for place in places]
        self._comparing.start(
            lambda progress: (pair, *changes_between(before, after, project, progress)),
            self._show,
            self._failed,
        )

    def _places(self) -> tuple[int, int]:
        """By default the second is the run that is shown, so that the changes follow the sliders."""

        def place_of(run: Run | None) -> int | None:
            return next(
                (n for n, each in enumerate(self._runs) if run and same_result(each.value, run)), None
            )

        first, second = map(place_of, self._wanted)
        shown, backward = place_of(self.session.project.run), range(len(self._runs) - 1, -1, -1)
        if second is None:
            second = next(n for n in (shown, *backward) if n is not None and n != first)
        return next(n for n in backward if n != second) if first is None else first, second

    def _ask_for_second(self) -> None:
        run, actions = self.session.project.run, list[Action]()
        if run and not self.session.project.is_kept(run):
            actions.append(("Keep this run", lambda: keep_once(self.session, run)))
        if other_conditions(self.session.project):
            actions.append(("Compare two networks", lambda: self._host.show_tab("Experiment")))
        else:
            actions.append(("Open another network…", lambda: self._host.opener.ask(FileKind.NETWORK)))
        self.outcome.lack(
            "This needs two runs",
            "Keep a run, then move a slider or change the method. Two conditions are compared in the "
            "Experiment tab, once both networks are open.",
            *actions,
        )

    def _want(self, side: int, place: int) -> None:
        self._wanted = [self._runs[each].value for each in self._places()]
        self._wanted = [*self._wanted[:side], self._runs[place].value, *self._wanted[side + 1 :]]
        self.outdate()

    def _want_pair(self, runs: list[Run]) -> None:
        if len(runs) > 1:
            self._wanted = [*runs[-2:]]
            self.outdate()

    def _swap(self) -> None:
        if len(self._runs) > 1:
            self._want_pair([self._runs[place].value for place in reversed(self._places())])

    def _failed(self, problem: InputError) -> None:
        self.outcome.lack("These runs cannot be compared", str(problem))

    def _show(self, compared: tuple[list[Run], Changes, dict[str, Column]]) -> None:
        self._compared, changes = compared, compared[1]
        counts = changes.counts()
        self.headline.setText(
            f"Of {counted(len(changes.before), 'complex')}, {counts[Fate.KEPT]:,} were kept, "
            f"{counts[Fate.CHANGED]:,} changed and {counts[Fate.LOST]:,} lost. "
            f"Of the second run's {len(changes.after):,}, {counts[Fate.GAINED]:,} were gained."
        )
        for fate, each in self.fates.items():
            each.setText("All" if fate is None else f"{fate.name.capitalize()} {counts[fate]:,}")
        self.outcome.show_content()
        self._list()

    def _list(self) -> None:
        if self._compared:
            _, changes, columns = self._compared
            fate = next(fate for fate, each in self.fates.items() if each.isChecked())
            self._rows = (
                np.arange(len(changes.fates)) if fate is None else np.flatnonzero(changes.fates == fate)
            )
            self.table.set_columns({title: values[self._rows] for title, values in columns.items()})

    def _sides(self, rows: Ints) -> list[tuple[Run, list[int]]]:
        """Each run that has any of the rows' complexes, with their numbers. One that is shown comes first."""
        assert self._compared
        (before, after), changes, _ = self._compared
        sides = [(after, changes.second[self._rows[rows]]), (before, changes.first[self._rows[rows]])]
        held = [(run, list(dict.fromkeys(numbers[numbers >= 0].tolist()))) for run, numbers in sides]
        return sorted(
            (side for side in held if side[1]), key=lambda side: not is_shown(self.session, side[0])
        )

    def _select(self, rows: Ints) -> None:
        sides = self._sides(rows)
        self.session.select_complexes(sides[0][1] if sides and is_shown(self.session, sides[0][0]) else ())

    def _reveal(self, place: int) -> None:
        assert self._compared
        self._wanted = [*self._compared[0]]
        switch_to(self.session, *self._sides(np.array([place]))[0])
        self._host.reveal_selection()
