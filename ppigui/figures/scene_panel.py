"""A scene, drawn into a box of a figure."""

from collections.abc import Sequence

import numpy as np
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba

from ppigui.core.arrays import Floats
from ppigui.core.progress import Progress
from ppigui.drawing.framing import discs, fit, link_heads, strands
from ppigui.drawing.lettering import MOST_LABELS, Lettering, Typeface, Words
from ppigui.drawing.palette import LIGHT, title_colour
from ppigui.drawing.raster import Viewport, rasterise_links, rasterise_nodes
from ppigui.drawing.scene import Nodes, Scene
from ppigui.drawing.typesetting import letter
from ppigui.figures.legends import line_style
from ppigui.figures.page import Box
from ppigui.figures.page_canvas import AT_ONCE, PageCanvas, text_width

_MOST_VECTOR_LINKS, _MOST_VECTOR_NODES = 20_000, 25_000
_MOST_PIXELS = 3_000_000
"""More would show nothing but would swell the file."""
_SMALLEST_FONT = 5
_NATURAL_SIDE = 24
"""In font sizes: the room in which a complex's own sizes look right."""


def label_typeface(font_size: float) -> Typeface:
    size = max(0.93 * font_size, min(font_size, _SMALLEST_FONT))
    return Typeface(_width, size, min(size, max(_SMALLEST_FONT, 0.7 * size)))


def draw_scene(
    canvas: PageCanvas, scene: Scene, box: Box, progress: Progress, zoom: float, covered: Floats
) -> Lettering:
    """`zoom` multiplies the sizes of a scene that has a window. Labels keep out of the `covered` boxes."""
    nodes, size, area = scene.nodes, canvas.font_size, (box.width, box.height)
    margins = (0.0, 0.0)
    if scene.window is None:
        zoom = min(box.width, 1.25 * box.height, 1.3 * _NATURAL_SIDE * size) / (_NATURAL_SIDE * 7) * 0.85
        widest = max((text_width(text, size) for text in nodes.labels[:MOST_LABELS]), default=0)
        radius = float(nodes.sizes.max(initial=0)) * zoom * 0.7
        margins = radius + min(0.7 * widest, box.width / 6) + 1, radius + 1.4 * size
    frame, corner = fit(scene, area, margins), np.array([box.left, box.top])
    lettering = letter(scene, frame, area, label_typeface(size), zoom, covered)
    centres = lettering.centres + corner

    for start in reversed(range(0, len(scene.outlines), AT_ONCE)):
        outlines = scene.outlines[start : start + AT_ONCE][::-1]
        polygons = [each + corner for each in lettering.polygons[start : start + AT_ONCE][::-1]]
        regions = PolyCollection(polygons, transform=canvas.points)
        regions.set(
            facecolor=[to_rgba(each.colour, each.opacity) for each in outlines],
            edgecolor=[to_rgba(each.colour, min(3.2 * each.opacity, 1)) for each in outlines],
            linewidth=size / 20,
        )
        canvas.add(regions, box)
    if len(scene.links.ends) > _MOST_VECTOR_LINKS:
        canvas.picture(
            rasterise_links(lettering.centres, scene.links, *_pixel_grid(canvas, box), progress=progress), box
        )
    else:
        _draw_links(canvas, scene, centres, zoom, box)
    heads, colours = link_heads(scene.links, centres, nodes.sizes * zoom, zoom)
    canvas.add(
        PolyCollection(list(heads), facecolors=colours / 255, linewidths=0, transform=canvas.points), box
    )

    _draw_backing(
        canvas, [each for each in (*lettering.labels, *lettering.titles) if not each.leader], corner, 0.7
    )
    _draw_nodes(canvas, discs(nodes, lettering.centres, zoom), box)
    if away := lettering.away:
        leaders = np.array([each.leader for each in away]).reshape(-1, 2, 2) + corner
        canvas.add(
            LineCollection(
                list(leaders), colors=LIGHT.faint_ink, linewidths=size / 22, transform=canvas.points
            )
        )
        _draw_backing(canvas, away, corner, 0.9)
    draw_words(canvas, lettering.words, box)
    return lettering


def draw_words(canvas: PageCanvas, all_words: Sequence[Words], box: Box) -> None:
    for words in all_words:
        outline = words.outline
        colour = title_colour(outline.colour, outline.opacity, LIGHT) if outline else LIGHT.ink
        for x, y, line in words.lines(_width):
            canvas.text(
                x + box.left, y + box.top, line, words.size, colour, bold=words.bold, upright=words.upright
            )


def _width(text: str, bold: bool) -> float:
    return text_width(text, 1, bold)


def _draw_links(canvas: PageCanvas, scene: Scene, centres: Floats, zoom: float, box: Box) -> None:
    links, segments, dashes = scene.links, strands(scene, centres, zoom), scene.links.dashes
    for start in range(0, len(segments), AT_ONCE):
        part = slice(start, start + AT_ONCE)
        lines = LineCollection(
            list(segments[part]),
            colors=links.colours[part] / 255,
            linewidths=(links.widths[part] * zoom).tolist(),
            transform=canvas.points,
        )
        if dashes[part].any():
            lines.set(linestyle=[line_style(each) for each in dashes[part].tolist()])
        canvas.add(lines, box)


def _pixel_grid(canvas: PageCanvas, box: Box) -> tuple[Viewport, tuple[int, int], float]:
    """The box, its size in pixels, and the pixels to a point."""
    per_point = min(canvas.dpi / 72, (_MOST_PIXELS / (box.width * box.height)) ** 0.5)
    size = (max(round(box.width * per_point), 1), max(round(box.height * per_point), 1))
    return (0, 0, box.width, box.height), size, per_point


def _draw_nodes(canvas: PageCanvas, painted: Nodes, box: Box) -> None:
    if len(painted.sizes) <= _MOST_VECTOR_NODES:
        centres = np.add(painted.positions, (box.left, box.top))
        canvas.nodes(centres, painted.sizes, painted.shapes, painted.colours / 255, box)
        return
    pixels = rasterise_nodes(painted, *_pixel_grid(canvas, box))
    pixels[..., :3] = (
        pixels[..., :3] * np.uint16(255) // np.maximum(pixels[..., 3:], 1)
    )  # They were premultiplied.
    canvas.picture(pixels, box)


def _draw_backing(canvas: PageCanvas, words: Sequence[Words], corner: Floats, opacity: float) -> None:
    """White behind words, so that they can be read over lines. A halo would turn them into outlines."""
    patches = np.reshape([each.box for each in words], (-1, 4))[:, [[0, 1], [2, 1], [2, 3], [0, 3]]] + corner
    canvas.add(
        PolyCollection(
            list(patches), facecolors=to_rgba("white", opacity), linewidths=0, transform=canvas.points
        )
    )
