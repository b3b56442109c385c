"""A project's network, as the Network tab and its exported figure show it."""

from ppigui.core.arrays import Ints
from ppigui.core.progress import Progress
from ppigui.drawing.appearance import Focus
from ppigui.drawing.layouts import first_positions
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.network_scene import network_scene
from ppigui.drawing.raster import Viewport
from ppigui.drawing.scene import Scene
from ppigui.drawing.style import Style
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset


def network_data(dataset: Dataset, catalogue: Catalogue | None) -> NetworkData:
    """Bridgeness is of the type that the run used, if it used any."""
    if catalogue is None:
        return NetworkData(dataset.network, dataset.labels, columns=dataset.columns)
    kind = getattr(catalogue.run.parameters, "bridgeness", NetworkData.bridgeness_type)
    return NetworkData(
        dataset.network, dataset.labels, catalogue.complexes, catalogue.titles, dataset.columns, kind
    )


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
) -> Scene:
    """The network for an area of `size` points, laid out now if it has not been yet."""
    data, positions = network_data(dataset, catalogue), dataset.positions
    if positions is None:
        positions = first_positions(dataset.network, style, complexes=data.complexes, progress=progress)
    return network_scene(
        data, positions, style, size, focus=focus, only=only, window=window, progress=progress
    )


subject_of = network_data
