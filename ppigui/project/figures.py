"""Composed figures. A panel is kept as what to draw, and not as a drawing, so that it follows its data."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

from ppigui.core.arrays import Floats, Ints
from ppigui.figures.page import Page, Retouches
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset, new_id
from ppigui.project.view import Selection

Names = tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class PanelRecipe:
    kind: Literal["complex", "disease complex", "network", "offer"]
    """An "offer" is whatever a tab offers under the `name`."""
    dataset_id: str
    tab: str = ""
    name: str = ""
    part: int | None = None
    """Which of an offer's panels. None is all of them."""
    complexes: tuple[Names, ...] = ()
    """The members of the complex to draw, or of those selected. Each stands for the complex most like it."""
    selected: Names = ()
    only: Names = ()
    """The proteins to show, if not all."""
    positions: tuple[float, ...] = ()
    """The x and y of each of those."""
    viewport: tuple[float, float, float, float] | None = None
    retouches: Retouches = field(default_factory=Retouches)

    def showing_only(self, dataset: Dataset, proteins: Ints, positions: Floats) -> Self:
        return replace(
            self, only=_names(dataset, proteins), positions=tuple(positions[proteins].ravel().tolist())
        )

    def draws_the_same(self, other: Self) -> bool:
        """Or another part of the same offer."""
        return replace(self, part=None, retouches=other.retouches) == replace(other, part=None)


@dataclass(frozen=True, kw_only=True)
class ComposedFigure:
    name: str
    panels: tuple[PanelRecipe, ...] = ()
    page: Page = field(default_factory=Page)
    id: str = field(default_factory=new_id)

    @property
    def is_plain(self) -> bool:
        """Whether it is one figure just as a tab offered it."""
        untouched = all(each.retouches == Retouches() for each in self.panels)
        return untouched and len({(each.tab, each.name) for each in self.panels}) <= 1

    def retouching(self, place: int, **changes: object) -> Self:
        panels = list(self.panels)
        panels[place] = replace(panels[place], retouches=replace(panels[place].retouches, **changes))  # type: ignore[arg-type]
        return replace(self, panels=tuple(panels))


def complex_recipe(catalogue: Catalogue, number: int) -> PanelRecipe:
    members = _names(catalogue.dataset, catalogue.complexes.members[number])
    return PanelRecipe(kind="complex", dataset_id=catalogue.dataset.id, complexes=(members,))


def network_recipe(dataset: Dataset, catalogue: Catalogue | None, selection: Selection) -> PanelRecipe:
    if catalogue and selection.complexes:
        complexes = tuple(_names(dataset, catalogue.complexes.members[each]) for each in selection.complexes)
        return PanelRecipe(kind="network", dataset_id=dataset.id, complexes=complexes)
    return PanelRecipe(kind="network", dataset_id=dataset.id, selected=_names(dataset, selection.proteins))


def _names(dataset: Dataset, proteins: Ints) -> Names:
    return tuple(dataset.network.proteins[each] for each in proteins.tolist())
