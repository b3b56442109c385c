"""A scene, drawn into a box of a figure."""

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgb, to_rgba

from ppigui.core.arrays import Floats, Ints
from ppigui.core.progress import Progress
from ppigui.drawing.framing import Frame, fit, strands
from ppigui.drawing.labels import label_order, place_labels
from ppigui.drawing.outline_names import as_obstacles, place_names
from ppigui.drawing.palette import LIGHT
from ppigui.drawing.raster import rasterise_links
from ppigui.drawing.scene import Scene
from ppigui.figures.legends import dash_style
from ppigui.figures.page_canvas import AT_ONCE, Box, PageCanvas, text_width

_MOST_VECTOR_LINKS = 20_000
_MOST_LINK_PIXELS = 3_000_000
"""More would show nothing but would swell the file."""
_MOST_LABELS = 400
_SMALLEST_FONT = 5
_NATURAL_SIDE = 24
"""In font sizes: the room in which a complex's own sizes look right."""
_FINE = 2
"""Labels are placed on a grid of half points."""


def draw_scene(canvas: PageCanvas, scene: Scene, box: Box, progress: Progress) -> None:
    nodes, size = scene.nodes, canvas.font_size
    if scene.window is None:
        zoom = min(box.width, 1.25 * box.height, 1.3 * _NATURAL_SIDE * size) / (_NATURAL_SIDE * 7) * 0.85
        widest = max((text_width(text, size) for text in nodes.labels[:_MOST_LABELS]), default=0)
        radius = float(nodes.sizes.max(initial=0)) * zoom * 0.7
        margins = radius + min(0.7 * widest, box.width / 6) + 1, radius + 1.2 * size
    else:
        zoom, margins = 1.0, (0, 0)
    frame = fit(scene, (box.width, box.height), margins)
    centres, corner = frame(nodes.positions), np.array([box.left, box.top])
    seen = np.flatnonzero(nodes.sizes)

    for start in reversed(range(0, len(scene.outlines), AT_ONCE)):
        outlines = scene.outlines[start : start + AT_ONCE][::-1]
        regions = PolyCollection([frame(each.points) + corner for each in outlines], transform=canvas.points)
        regions.set(
            facecolor=[to_rgba(each.colour, each.opacity) for each in outlines],
            edgecolor=[to_rgba(each.colour, min(3.2 * each.opacity, 1)) for each in outlines],
            linewidth=size / 20,
        )
        canvas.add(regions, box)
    if len(scene.links.ends) > _MOST_VECTOR_LINKS:
        _draw_link_pixels(canvas, scene, frame, box, progress)
    else:
        _draw_links(canvas, scene, centres + corner, zoom, box)
    canvas.nodes(
        centres[seen] + corner, nodes.sizes[seen] * zoom, nodes.shapes[seen], nodes.colours[seen] / 255, box
    )
    blocked, reach = _draw_outline_names(canvas, scene, frame, box)
    _draw_labels(
        canvas, scene, np.concatenate([centres, blocked]), np.append(nodes.sizes * zoom / 2, reach), box
    )


def _draw_links(canvas: PageCanvas, scene: Scene, centres: Floats, zoom: float, box: Box) -> None:
    links, segments = scene.links, strands(scene, centres, zoom)
    dashed = np.zeros(len(segments), bool) if links.dashed is None else links.dashed
    for start in range(0, len(segments), AT_ONCE):
        part = slice(start, start + AT_ONCE)
        lines = LineCollection(
            list(segments[part]),
            colors=links.colours[part] / 255,
            linewidths=(links.widths[part] * zoom).tolist(),
            transform=canvas.points,
        )
        if dashed[part].any():
            lines.set(linestyle=[dash_style("dashed" if each else "") for each in dashed[part]])
        canvas.add(lines, box)


def _draw_link_pixels(canvas: PageCanvas, scene: Scene, frame: Frame, box: Box, progress: Progress) -> None:
    per_point = min(canvas.dpi / 72, (_MOST_LINK_PIXELS / (box.width * box.height)) ** 0.5)
    (left, top), (right, bottom) = (np.array([(0, 0), (box.width, box.height)]) - frame.shift) / frame.scale
    pixels: Ints = rasterise_links(
        scene.nodes.positions,
        scene.links,
        (left, top, right, bottom),
        (max(round(box.width * per_point), 1), max(round(box.height * per_point), 1)),
        per_point,
        progress=progress,
    )
    canvas.picture(pixels, box)


def _draw_backing(canvas: PageCanvas, corners: Floats, extents: Floats, opacity: float) -> None:
    """White behind words, so that they can be read over lines. A halo would turn them into outlines."""
    shares = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    patches = list(corners[:, None] + extents[:, None] * shares)
    canvas.add(
        PolyCollection(patches, facecolors=to_rgba("white", opacity), linewidths=0, transform=canvas.points)
    )


def _draw_outline_names(canvas: PageCanvas, scene: Scene, frame: Frame, box: Box) -> tuple[Floats, Floats]:
    """Returns discs that labels must avoid."""
    size, named = 0.86 * canvas.font_size, [each for each in scene.outlines if each.name]
    texts = [each.name.split("\n") for each in named]
    sizes = [
        (max(text_width(line, size, True) for line in lines) + 2, 1.15 * size * len(lines) + 1)
        for lines in texts
    ]
    extents = np.reshape(sizes, (-1, 2))
    corners = place_names([frame(each.points) for each in named], extents, (box.width, box.height))
    placed = np.flatnonzero(~np.isnan(corners[:, 0]))
    _draw_backing(canvas, corners[placed] + (box.left, box.top), extents[placed], 0.78)
    for place in placed.tolist():
        outline, (left, top) = named[place], corners[place] + (box.left, box.top)
        colour = (
            *(np.add(to_rgb(outline.colour), to_rgb(LIGHT.ink)) / 2),
            min(0.1 + 7.5 * outline.opacity, 1),
        )
        for number, line in enumerate(texts[place]):
            indent = (extents[place, 0] - text_width(line, size, True)) / 2
            canvas.text(left + indent, top + (1.15 * number + 1) * size, line, size, colour, bold=True)
    return as_obstacles(corners, extents)


def _draw_labels(canvas: PageCanvas, scene: Scene, centres: Floats, radii: Floats, box: Box) -> None:
    """At the largest size, down to 5 points, at which all fit. Any that still do not are left out."""
    nodes = scene.nodes
    order = label_order(nodes)[:_MOST_LABELS]
    texts = [nodes.labels[node] for node in order]
    bold = [nodes.bold is not None and bool(nodes.bold[node]) for node in order]
    shapes = np.reshape(
        [(text_width(text, 1, heavy), 1) for text, heavy in zip(texts, bold, strict=True)], (-1, 2)
    )
    largest = 0.93 * canvas.font_size
    smallest = min(largest, max(_SMALLEST_FONT, 0.7 * largest)) if scene.window is None else largest
    for size in np.linspace(largest, smallest, 4).tolist():
        area = (box.width * _FINE, box.height * _FINE)
        corners = place_labels(centres * _FINE, radii * _FINE, order, shapes * size * _FINE, area) / _FINE
        if size == smallest or not np.isnan(corners).any():
            break
    placed = np.flatnonzero(~np.isnan(corners[:, 0]))
    corners += (box.left, box.top)
    _draw_backing(canvas, corners[placed], shapes[placed] * size, 0.6)
    for place in placed.tolist():
        canvas.text(corners[place, 0], corners[place, 1] + 0.84 * size, texts[place], size, bold=bold[place])
