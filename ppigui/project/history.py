"""Undo and redo. A step is the whole earlier project, so no change needs an inverse."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ppigui.core.stages import forget_derived
from ppigui.project.document import Project

Edit = Callable[[Project], Project]
MOST_STEPS = 100
_WARM_STEPS = 3
"""So many steps on either side of the present keep what can be worked out again, and return at once."""


@dataclass(eq=False)
class Step:
    label: str
    project: Project
    active: str = ""
    """The network that the change was made to."""
    cutoffs: dict[str, float | None] = field(default_factory=dict)
    """By dataset, while its network is put away uncut."""

    def put_away(self) -> None:
        """Drop the cut networks and the run, which would otherwise fill the memory step by step."""
        project, run = self.project, self.project.run
        if run and run.method and project.up_to_date and not project.is_kept(run):
            project = replace(project, run=None)
        for dataset in project.datasets:
            if dataset.network is not dataset.loaded:
                self.cutoffs[dataset.id] = dataset.network.cutoff
                project = project.changing(dataset.id, network=dataset.loaded)
        self.project = project

    def take_out(self) -> None:
        for dataset in self.project.datasets:
            if dataset.id in self.cutoffs:
                network = dataset.loaded.above(self.cutoffs.pop(dataset.id))
                self.project = self.project.changing(dataset.id, network=network)


class History:
    def __init__(self, project: Project) -> None:
        self._steps, self._at = [Step("", project)], 0
        self._held = False
        self.saved: Step | None = self.present
        """The step that is in the project's file."""

    @property
    def present(self) -> Step:
        return self._steps[self._at]

    @property
    def undo_label(self) -> str:
        return self.present.label if self._at else ""

    @property
    def redo_label(self) -> str:
        return self._steps[self._at + 1].label if self._at + 1 < len(self._steps) else ""

    def commit(self, label: str, edit: Edit, *, held: bool = False) -> None:
        """While a control is `held`, the next commit with the same label joins this one."""
        project = edit(self.present.project)
        continues = self._held and label == self.present.label
        changed = project.differs_from(self.present.project)
        self._held = held and (changed or continues)
        if changed:
            earlier = self._steps[: self._at + (not continues)][-MOST_STEPS:]
            self._steps = [*earlier, Step(label, project, project.active)]
            self._go_to(len(earlier))

    def let_go(self) -> None:
        self._held = False

    def fill_in(self, edit: Edit, *, throughout: bool = False) -> None:
        """Add what follows from the project and is nobody's work, such as its run or a first layout."""
        for step in self._steps if throughout else [self.present]:
            step.project = edit(step.project)

    def undo(self) -> None:
        if self.undo_label:
            self._show(self._at - 1, self.present.active)

    def redo(self) -> None:
        if self.redo_label:
            self._show(self._at + 1, self._steps[self._at + 1].active)

    def _show(self, place: int, dataset_id: str) -> None:
        """With the network that changes in view."""
        self.let_go()
        self._go_to(place)
        if self.present.project.dataset_with(dataset_id):
            self.fill_in(lambda project: project.showing_dataset(dataset_id))

    def _go_to(self, place: int) -> None:
        self._at = place
        self.present.take_out()
        warm = self._steps[max(place - _WARM_STEPS, 0) : place + _WARM_STEPS + 1]
        in_use = {dataset.revision for step in warm for dataset in step.project.datasets}
        for step in self._steps:
            # The saved run may be an earlier release's, which running again would not give.
            if step not in warm and step is not self.saved and step.label:
                step.put_away()
            for dataset in step.project.datasets:
                if dataset.revision not in in_use:
                    forget_derived(dataset.loaded, dataset.index, dataset.annotations)
