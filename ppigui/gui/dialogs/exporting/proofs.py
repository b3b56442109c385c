"""The work behind the Export dialog. It runs in workers, which also pay for importing matplotlib."""

from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtGui import QImage

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.export.composed_figures import Offered, drawable, panels_of
from ppigui.figures.page import DrawnPanel, Panel
from ppigui.project.catalogue import Catalogue
from ppigui.project.document import Project
from ppigui.project.figures import ComposedFigure, PanelRecipe


@dataclass
class Proof:
    recipes: tuple[PanelRecipe, ...]
    """One for each panel."""
    fonts: list[str]
    image: QImage = field(default_factory=QImage)
    panels: list[DrawnPanel] = field(default_factory=list)
    width_for_labels: int | None = None
    problem: str = ""

    @property
    def titles(self) -> list[str]:
        """A panel that never had a title goes by its offer's name."""
        drawn = [each.content.title for each in self.panels] or [""] * len(self.recipes)
        return [
            (title or recipe.name) if recipe.retouches.title is None else recipe.retouches.title
            for title, recipe in zip(drawn, self.recipes, strict=True)
        ]


@dataclass(frozen=True)
class FigureSnapshot:
    figure: ComposedFigure
    project: Project
    offered: Offered
    catalogue: Catalogue | None

    def proof(self, pixels_wide: int, progress: Progress) -> Proof:
        from ppigui.figures.composing import width_for_labels
        from ppigui.figures.writer import font_names, preview

        found = panels_of(self.figure, self.project, progress, self.offered, self.catalogue)
        proof = Proof(tuple(recipe for recipe, _ in found), font_names())
        try:
            data, proof.panels = preview(drawable(found), self.figure.page, pixels_wide, progress)
            proof.image, proof.width_for_labels = (
                QImage.fromData(data),
                width_for_labels(proof.panels, self.figure.page),
            )
        except InputError as problem:
            proof.problem = str(problem) if found else "Tick a figure on the left."
        return proof

    def write(self, path: Path, numbers: bool, progress: Progress) -> None:
        from ppigui.figures.writer import write_figure

        write_figure(self._panels(progress), self.figure.page, path, progress, numbers=numbers)

    def image(self, progress: Progress) -> QImage:
        from ppigui.figures.writer import render

        return QImage.fromData(render(self._panels(progress), self.figure.page, "png", progress)[0])

    def _panels(self, progress: Progress) -> list[Panel]:
        return drawable(panels_of(self.figure, self.project, progress, self.offered, self.catalogue))
