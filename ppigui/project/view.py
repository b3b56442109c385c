"""What the user is looking at. It is saved with a project, but is no change to undo."""

from dataclasses import dataclass, field

import numpy as np

from ppigui.core.arrays import Ints


@dataclass(frozen=True, eq=False)
class Selection:
    complexes: tuple[int, ...] = ()
    """Places in the run's complexes. The first is the one that is drawn large."""
    proteins: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    """Ascending places in the network: the complexes' members, or proteins picked on their own."""


@dataclass(frozen=True, eq=False)
class ViewState:
    tab: str = ""
    """The title of the tab or, in a tab with pages, of the page."""
    camera: tuple[float, ...] | None = None
    """The middle of the network's view and its scale, or None while the whole network is fitted."""
    selection: Selection = field(default_factory=Selection)
