"""Where the proteins are: layouts, drags and the view of a part."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QObject, Signal

from ppigui.core.arrays import Floats, Ints
from ppigui.core.progress import Progress
from ppigui.drawing.layouts import first_positions, lay_out
from ppigui.drawing.layouts.regular import with_rest_below
from ppigui.drawing.style import Style
from ppigui.gui.state.jobs import Job
from ppigui.gui.state.session import Session


@dataclass(eq=False)
class Part:
    """Some proteins in a view of their own. Their positions in it leave the whole network's alone."""

    proteins: Ints
    positions: Floats | None = None


class Arranger(QObject):
    changed = Signal()
    rearranged = Signal()
    """Everything has moved, so the view should fit it again."""
    left_dataset = Signal()
    _settled_further = Signal(object, object)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self.part: Part | None = None
        self.passing: Floats | None = None
        """Positions that are not kept: of a layout as it settles, or in the middle of a drag."""
        self._session = session
        self._revision = ""
        self._layout = (session.style.layout, session.style.seed)
        self._job = Job(session.jobs, "Laying out the network")
        self._job.cancelled.connect(self._stopped)
        self._settled_further.connect(self._pass)
        session.project_changed.connect(self._follow)

    @property
    def settling(self) -> bool:
        return self._job.running

    @property
    def kept(self) -> Floats | None:
        dataset = self._session.dataset
        return self.part.positions if self.part else dataset.positions if dataset else None

    @property
    def positions(self) -> Floats | None:
        return self.kept if self.passing is None else self.passing

    def ensure_positions(self) -> None:
        if self.kept is None and not self.settling:
            self._start(None)

    def lay_out(self, layout: str, *, new_seed: bool = False) -> None:
        style = self._session.style
        self._start(replace(style, layout=layout, seed=style.seed + new_seed))

    def show_part(self, proteins: Ints | None) -> None:
        self._job.cancel()
        self.part, self.passing = None if proteins is None else Part(proteins), None
        self.rearranged.emit()
        self.changed.emit()

    def drag(self, positions: Floats, over: bool) -> None:
        if not self.settling:
            self.passing = None if over else positions
            if over:
                self._keep(positions, "Move proteins")
            self.changed.emit()

    def _start(self, chosen: Style | None) -> None:
        """With the layout that the user has chosen or, without one, a first layout."""
        dataset, catalogue, style = (
            self._session.dataset,
            self._session.catalogue,
            chosen or self._session.style,
        )
        if dataset is None:
            return
        complexes, only = (
            catalogue.complexes if catalogue else None,
            self.part.proteins if self.part else None,
        )

        def work(progress: Progress) -> Floats:
            def show(positions: Floats) -> None:
                self._settled_further.emit(progress, positions)

            if chosen is None and only is None:
                return first_positions(
                    dataset.network, style, complexes=complexes, progress=progress, show=show
                )
            return lay_out(
                dataset.network,
                style.layout,
                seed=style.seed,
                complexes=complexes,
                only=only,
                progress=progress,
                show=show,
            )

        self._job.start(work, lambda positions: self._keep(positions, "Lay out the network", chosen))
        self.changed.emit()

    def _pass(self, progress: Progress, positions: Floats) -> None:
        if progress is self._job.progress:
            if self.passing is None:
                self.rearranged.emit()
            self.passing = positions
            self.changed.emit()

    def _stopped(self) -> None:
        """Cancelling brings back the earlier positions or, if there are none, keeps what there is."""
        if self.kept is None and (dataset := self._session.dataset):
            waiting = with_rest_below(np.zeros((0, 2)), np.zeros(0, int), dataset.network.protein_count)
            self._keep(waiting if self.passing is None else self.passing, "")
        self.passing = None
        self.changed.emit()

    def _keep(self, positions: Floats, label: str, chosen: Style | None = None) -> None:
        session, dataset, self.passing = self._session, self._session.dataset, None
        if self.part:
            self.part.positions = positions
        elif dataset and dataset.positions is None and not chosen:
            session.fill_in(lambda project: project.placing(dataset, positions), throughout=True)
        else:
            style = (
                replace(session.style, layout=chosen.layout, seed=chosen.seed) if chosen else session.style
            )
            session.update_dataset(label, positions=positions, style=style)
        if chosen:
            self.rearranged.emit()
        self.changed.emit()

    def _follow(self) -> None:
        dataset, style = self._session.dataset, self._session.style
        revision, layout = dataset.revision if dataset else "", (style.layout, style.seed)
        if revision != self._revision:
            self.show_part(None)
            self.left_dataset.emit()
        elif layout != self._layout:  # A layout was undone or redone.
            self.rearranged.emit()
        self._revision, self._layout = revision, layout
