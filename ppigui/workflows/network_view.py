"""A project's network, as the Network tab and its exported figure show it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ppigui.core.arrays import Bools, Floats, Ints
from ppigui.core.complexes import Complexes
from ppigui.core.evidence import GeneList
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.drawing.appearance import Focus
from ppigui.drawing.complex_scene import with_marks
from ppigui.drawing.layouts import first_positions
from ppigui.drawing.marks import ProteinMarks, protein_marks
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.network_scene import network_scene
from ppigui.drawing.raster import Viewport
from ppigui.drawing.scene import Scene
from ppigui.drawing.style import Style
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project


def network_data(
    dataset: Dataset, catalogue: Catalogue | None, diseases: Sequence[GeneList] = ()
) -> NetworkData:
    """Bridgeness is of the type that the run used, if it used any."""
    data = NetworkData(
        dataset.network,
        dataset.labels,
        columns=dataset.columns,
        measures=dataset.current_statistics.columns,
        diseases=diseases,
        index=dataset.index,
    )
    if catalogue is None:
        return data
    kind = getattr(catalogue.run.parameters, "bridgeness", data.bridgeness_type)
    return replace(data, complexes=catalogue.complexes, names=catalogue.titles, bridgeness_type=kind)


class ComplexDrawings:
    """A catalogue's complexes in the colours of their network, with its baits and disease genes marked."""

    def __init__(self, project: Project, catalogue: Catalogue) -> None:
        # The catalogue's own dataset is not renewed when only the style or a column changes.
        dataset = project.dataset_with(catalogue.dataset.id) or catalogue.dataset
        self.catalogue = catalogue
        self._data, self._style = network_data(dataset, catalogue, project.disease.diseases), dataset.style

    def styled_like(self, other: "ComplexDrawings") -> bool:
        return (
            self._style == other._style
            and self._data.columns is other._data.columns
            and self._data.measures is other._data.measures
            and self._data.diseases is other._data.diseases
        )

    @cached_property
    def marks(self) -> ProteinMarks:
        return protein_marks(self._data, self._style)

    def scene(self, number: int, *, inferred: bool = True, marked: Bools | None = None) -> Scene:
        """`marked` members are bold."""
        plain = self.catalogue.scene(number, inferred=inferred)
        plain = replace(plain, nodes=replace(plain.nodes, bold=marked))
        return with_marks(plain, self.catalogue.complexes.members[number], self.marks)


@stage(keep=1)
def _laid_out(
    network: Network, layout: str, seed: int, complexes: Complexes | None, *, progress: Progress
) -> Floats:
    """Kept, since the preview draws a figure again after every edit."""
    return first_positions(network, Style(layout=layout, seed=seed), complexes=complexes, progress=progress)


def network_figure(
    dataset: Dataset,
    catalogue: Catalogue | None,
    style: Style,
    size: tuple[float, float],
    progress: Progress,
    *,
    focus: Focus | None = None,
    only: Ints | None = None,
    window: Viewport | None = None,
    diseases: Sequence[GeneList] = (),
) -> Scene:
    """The network for an area of `size` points, laid out now if it has not been yet."""
    data, positions = network_data(dataset, catalogue, diseases), dataset.positions
    if positions is None:
        positions = _laid_out(dataset.network, style.layout, style.seed, data.complexes, progress=progress)
    return network_scene(
        data, positions, style, size, focus=focus, only=only, window=window, progress=progress
    )
