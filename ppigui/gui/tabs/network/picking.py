"""What lies under the pointer, and what there is to say about it."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter, QPolygonF, Qt

from ppigui.core.arrays import Ints
from ppigui.drawing.collapsed import BETWEEN, SHARED
from ppigui.drawing.lettering import Words
from ppigui.drawing.network_data import NetworkData
from ppigui.gui.tabs.network.canvas import NetworkCanvas
from ppigui.gui.widgets.scene_painter import POINT
from ppigui.gui.widgets.table_model import cell_text

_MOST_LINES = 8
_MOST_LINKS = 30_000
"""Among more than this, no single link can be pointed at."""


def protein_at(canvas: NetworkCanvas, pixel: QPointF) -> int | None:
    shot = canvas.renderer.shot
    if canvas.content is None or shot is None or not canvas.content.placement.shown.any():
        return None
    gaps = np.hypot(*(canvas.pixels() - (pixel.x(), pixel.y())).T)
    nearest = int(np.where(canvas.content.placement.shown, gaps, np.inf).argmin())
    return nearest if gaps[nearest] < shot.scene.nodes.sizes[nearest] * POINT / 2 + 3 else None


def words_at(canvas: NetworkCanvas, pixel: QPointF) -> Words | None:
    """The label or the caption under the pointer, once the image has caught up with the view."""
    if (shot := canvas.renderer.shot) is None or not canvas.sharp:
        return None
    movable = (*shot.lettering.captions, *shot.lettering.labels)
    return next((each for each in movable if each.holds(pixel.x(), pixel.y())), None)


def complex_at(canvas: NetworkCanvas, pixel: QPointF) -> int | None:
    """The smallest outlined complex around the pixel."""
    content, shot = canvas.content, canvas.renderer.shot
    if content is None or shot is None or shot.styled.placement is not content.placement:
        return None
    numbers, polygons = shot.styled.outlined
    corners = polygons - canvas.camera.position(pixel, canvas.area)
    following = np.roll(corners, -1, axis=1)
    turns = corners[..., 0] * following[..., 1] - corners[..., 1] * following[..., 0]
    around = np.flatnonzero((turns > -1e-9).all(axis=1))
    return int(numbers[around[turns[around].sum(axis=1).argmin()]]) if len(around) else None


def proteins_within(canvas: NetworkCanvas, region: QPolygonF) -> Ints:
    assert canvas.content is not None
    mask = QImage(canvas.size(), QImage.Format.Format_ARGB32_Premultiplied)
    mask.fill(0)
    with QPainter(mask) as painter:
        painter.setBrush(Qt.GlobalColor.black)
        painter.drawPolygon(region, Qt.FillRule.WindingFill)
    inside = np.frombuffer(mask.constBits(), np.uint32).reshape(mask.height(), mask.width()) > 0
    pixels = canvas.pixels()
    on_canvas = ((pixels >= 0) & (pixels < (mask.width(), mask.height()))).all(axis=1)
    proteins = np.flatnonzero(on_canvas & canvas.content.placement.shown)
    x, y = pixels[proteins].astype(int).T
    return proteins[inside[y, x]]


def tip_at(canvas: NetworkCanvas, pixel: QPointF) -> str:
    if canvas.content is None or canvas.map_rectangle().contains(pixel):
        return ""
    data = canvas.content.placement.data
    if (protein := protein_at(canvas, pixel)) is not None:
        return _about_complex(data, protein) if canvas.content.collapsed else _about_protein(data, protein)
    lines = []
    if ends := _link_at(canvas, pixel):
        lines.append(_about_contact(data, *ends) if canvas.content.collapsed else _about_link(data, *ends))
    if (number := complex_at(canvas, pixel)) is not None:
        lines.append(f"{data.title_of(number)}, {data.members.sizes[number]:,} proteins")
    return "\n".join(lines)


def _link_at(canvas: NetworkCanvas, pixel: QPointF) -> tuple[int, int] | None:
    shot = canvas.renderer.shot
    if shot is None or not 0 < len(shot.scene.links.ends) <= _MOST_LINKS:
        return None
    links, positions = shot.scene.links, shot.scene.nodes.positions
    points = (canvas.camera.pixels(positions, canvas.area) - (pixel.x(), pixel.y())) @ (1, 1j)
    start, end = points[links.ends.T]
    share = np.clip((-start / np.where(end == start, 1, end - start)).real, 0, 1)
    gaps = np.where(links.colours[:, 3] * links.widths > 20, np.abs(start + (end - start) * share), np.inf)
    u, v = links.ends[gaps.argmin()].tolist()
    return (u, v) if gaps.min() < 3 else None


def _about_protein(data: NetworkData, protein: int) -> str:
    label, name, degree = (
        data.labels[protein],
        data.network.proteins[protein],
        data.network.degrees[protein],
    )
    complexes = [f"In {data.title_of(number)}" for number in data.memberships[protein].tolist()]
    values = [(title, cell_text(column[protein])) for title, column in data.given_protein_columns.items()]
    return "\n".join(
        [
            label if label == name else f"{label} ({name})",
            f"{degree:,} interaction{'' if degree == 1 else 's'}",
            *_few(complexes),
            *_few([f"{title}: {text[:120]}" for title, text in values if text]),
        ]
    )


def _about_link(data: NetworkData, u: int, v: int) -> str:
    edge, weights = data.network.find_edges(np.array([u]), np.array([v]))[0], data.network.weights
    detail = ", inferred" if edge < 0 else "" if weights is None else f", weight {cell_text(weights[edge])}"
    return f"{data.labels[u]} – {data.labels[v]}{detail}"


def _about_complex(data: NetworkData, number: int) -> str:
    values = (f"{title}: {cell_text(column[number])}" for title, column in data.columns.items())
    return "\n".join([data.network.proteins[number], *values])


def _about_contact(data: NetworkData, u: int, v: int) -> str:
    edge, names = data.network.find_edges(np.array([u]), np.array([v]))[0], data.network.proteins
    counts = (f"{title}: {data.network.edge_columns[title][edge]:,.0f}" for title in (BETWEEN, SHARED))
    return "\n".join([f"{names[u]} – {names[v]}", *counts])


def _few(lines: list[str]) -> list[str]:
    return (
        lines
        if len(lines) <= _MOST_LINES
        else [*lines[:_MOST_LINES], f"and {len(lines) - _MOST_LINES:,} more"]
    )
