"""Set panels on a page: their grid, letters, titles and legends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

import numpy as np

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.drawing.lettering import MOST_LABELS, caption_words
from ppigui.drawing.palette import LIGHT
from ppigui.drawing.scene import INTERACTION_KEY, Caption, Key, Ramp, Scene
from ppigui.drawing.typesetting import area_for_labels
from ppigui.figures.legends import Entry, LegendLayout
from ppigui.figures.page import (
    LIMITS,
    POINTS_PER_MM,
    TWO_COLUMNS_MM,
    Box,
    DrawnPanel,
    Fitted,
    Page,
    Panel,
    Retouched,
    Retouches,
    Sheet,
    panel_letter,
)
from ppigui.figures.page_canvas import PageCanvas, wrapped
from ppigui.figures.plot import Plot, legend_entries
from ppigui.figures.plot_panel import draw_plot
from ppigui.figures.scene_panel import draw_scene, draw_words, label_typeface

# In font sizes.
_MARGIN, _GAP, _LETTER, _LEADING = 0.4, 1.0, 1.6, 1.25
_NARROWEST_PLOT, _NARROWEST_SCENE, _LOWEST = 17, 22, 5
_PAGE_HEIGHT_MM = 247
_SHAPE, _TALLEST = 0.78, 1.15
"""A panel's height over its width, where the page may be as tall as it likes; and if labels need the room."""


@dataclass(frozen=True)
class _Cell:
    content: Plot | Scene
    title: list[str]
    note: list[str]
    legend: LegendLayout
    width: float
    height: float
    natural_size: tuple[float, float] | None
    """Of a sheet."""
    captions: tuple[Caption, ...]


def _columns(panels: Sequence[Panel], page: Page) -> int:
    count = len(panels)
    if page.columns:
        return min(page.columns, count)
    if page.height_mm:
        return max(
            range(1, count + 1),
            key=lambda columns: min(
                page.width_mm / columns * _SHAPE, (page.height_mm or 0) / ceil(count / columns)
            ),
        )
    narrowest = _NARROWEST_SCENE if all(isinstance(each, Scene) for each in panels) else _NARROWEST_PLOT
    width = page.width_mm * POINTS_PER_MM / page.font_size
    fitting = max(int(width / narrowest), 1)
    if count < 4 and fitting < 3:
        return 1
    columns = 2 if count == 4 and fitting > 1 else ceil(count / ceil(count / fitting))
    # Better narrow panels than a figure that runs off the journal's page.
    tallest = _PAGE_HEIGHT_MM / page.width_mm
    while ceil(count / columns) / columns > tallest and width / (columns + 1) > 0.7 * _NARROWEST_PLOT:
        columns += 1
    return columns


def _entries(content: Plot | Scene) -> tuple[Entry, ...]:
    return legend_entries(content.series) if isinstance(content, Plot) else content.legend


def _are_alike(first: Sequence[Entry], second: Sequence[Entry]) -> bool:
    """Whether two legends share an entry, and no symbol in them means two things.

    The plain line does not count, since nearly every drawing has it.
    """
    both, common = {*first, *second}, set(first) & set(second) - {INTERACTION_KEY}
    symbols = {
        replace(each, text="")
        if isinstance(each, Key)
        else Ramp
        if isinstance(each, Ramp)
        else replace(each, name="")
        for each in both
    }
    return set(first) == set(second) or (bool(common) and len(symbols) == len(both))


def _shared_legends(contents: Sequence[Plot | Scene]) -> list[tuple[list[int], list[Entry]]]:
    """Groups of like panels, each with the one legend that serves them."""
    groups: list[tuple[list[int], list[Entry]]] = []
    for place, entries in enumerate(map(_entries, contents)):
        if entries:
            if not (group := next((each for each in groups if _are_alike(each[1], entries)), None)):
                groups.append(group := ([], []))
            group[0].append(place)
            group[1].extend([each for each in entries if each not in group[1]])
    return [group for group in groups if len(group[0]) > 1]


def _rows(panels: Sequence[Panel], columns: int) -> list[list[int]]:
    rows: list[list[int]] = []
    for is_sheet, places in groupby(range(len(panels)), lambda place: isinstance(panels[place], Sheet)):
        run, step = list(places), 1 if is_sheet else columns
        rows += [run[start : start + step] for start in range(0, len(run), step)]
    return rows


def _content(panel: Panel, room: tuple[float, float], page: Page, progress: Progress) -> Plot | Scene:
    assert not isinstance(panel, Retouched)
    if isinstance(panel, Fitted):
        panel = panel.make(room, progress)
    elif isinstance(panel, Sheet):
        panel = panel.make(page.width_mm * POINTS_PER_MM - 2 * _MARGIN * page.font_size, page.font_size)
    return panel if isinstance(panel, Plot) or page.inferred else panel.without_inferred()


def _retouched(content: Plot | Scene, retouches: Retouches) -> Plot | Scene:
    if retouches.title is not None:
        content = replace(content, title=retouches.title)
    if isinstance(content, Plot) or not retouches.label_offsets:
        return content
    nodes = content.nodes
    offsets = (
        np.full((len(nodes.sizes), 2), np.nan) if nodes.label_offsets is None else nodes.label_offsets.copy()
    )
    for node, label in enumerate(nodes.labels):
        if label in retouches.label_offsets:
            offsets[node] = retouches.label_offsets[label]
    return replace(content, nodes=replace(nodes, label_offsets=offsets))


def _contents(
    panels: Sequence[Panel], wide: float, rows: int, page: Page, progress: Progress
) -> tuple[list[Plot | Scene], float]:
    """A row's panels, made for their room, and its height. It grows if every label then fits."""
    size = page.font_size
    tall = max(_SHAPE * wide, 15 * size) if wide < 40 * size else max(0.62 * wide, 31 * size)
    if all(isinstance(each, Scene) for each in panels):
        tall = min(tall, 1.1 * wide)
    if page.height_mm:
        tall = max(page.height_mm * POINTS_PER_MM / rows - 4 * size, _LOWEST * size)
    contents = [_content(each, (wide, tall), page, progress) for each in panels]
    needs = [
        area_for_labels(content, label_typeface(size)) / wide
        for content, panel in zip(contents, panels, strict=True)
        if isinstance(content, Scene) and not isinstance(panel, Sheet)
    ]
    if not page.height_mm and (need := max((each for each in needs if each < 3 * wide), default=0)) > tall:
        tall = max(tall, min(need, _TALLEST * wide))
        contents = [_content(each, (wide, tall), page, progress) for each in panels]
    return contents, tall


def compose(panels: Sequence[Panel], page: Page, progress: Progress) -> tuple[PageCanvas, list[DrawnPanel]]:
    """The drawn page, and each panel as it was drawn."""
    if not panels:
        raise InputError("There is nothing to draw.")
    retouches = [each.retouches if isinstance(each, Retouched) else Retouches() for each in panels]
    panels = [each.panel if isinstance(each, Retouched) else each for each in panels]
    size, columns = (
        page.font_size,
        _columns([each for each in panels if not isinstance(each, Sheet)] or panels[:1], page),
    )
    rows, margin, gap = _rows(panels, columns), _MARGIN * size, _GAP * size
    width = page.width_mm * POINTS_PER_MM - 2 * margin
    wide = (width - (columns - 1) * gap) / columns
    made = [_contents([panels[place] for place in row], wide, len(rows), page, progress) for row in rows]
    contents, heights = zip(*((content, tall) for row, tall in made for content in row), strict=True)

    indent = _LETTER * size * (len(panels) > 1) * (1 + (len(panels) > 26) / 2)
    shared, cells = _shared_legends(contents), []
    for place, content in enumerate(map(_retouched, contents, retouches)):
        room, height, natural = wide, heights[place], None
        if isinstance(panels[place], Sheet) and isinstance(content, Scene) and content.window:
            natural = content.window[2:]
            room, height = width, natural[1] * min(width / natural[0], 1)
        title = wrapped(content.title, size, room - indent, bold=True, most=2 if page.height_mm else 4)
        note = wrapped(content.note, 0.93 * size, room, most=4) if isinstance(content, Plot) else []
        entries = () if any(place in group for group, _ in shared) else _entries(content)
        cells.append(
            _Cell(
                content,
                title,
                note,
                LegendLayout(entries, room, size),
                room,
                height,
                natural,
                retouches[place].captions,
            )
        )

    heads = [
        max(max(len(cells[each].title), indent > 0) + len(cells[each].note) for each in row) * _LEADING * size
        for row in rows
    ]
    feet = [max(cells[each].legend.height for each in row) for row in rows]
    legends = [
        LegendLayout(entries, width, size, "" if len(group) == len(cells) else _letters(group))
        for group, entries in shared
    ]
    fixed = 2 * margin + (len(rows) - 1) * gap + sum(heads) + sum(feet) + sum(each.height for each in legends)
    bodies = sum(cells[row[0]].height for row in rows)
    stretch = (page.height_mm * POINTS_PER_MM - fixed) / bodies if page.height_mm else 1
    if min(min(heights) * stretch, wide / 1.5) < _LOWEST * size:
        raise InputError(
            "The panels do not fit. Make the figure larger or the font smaller, or take fewer panels."
        )

    canvas = PageCanvas(width + 2 * margin, fixed + bodies * stretch, size, page.dpi)
    top, drawn = margin, []
    for row, head, foot in zip(rows, heads, feet, strict=True):
        for column, place in enumerate(row):
            progress.update(place, len(cells))
            body = Box(
                margin + column * (wide + gap), top + head, cells[place].width, cells[place].height * stretch
            )
            if indent:
                canvas.text(body.left, top + size, panel_letter(place), 1.25 * size, bold=True)
            drawn.append(_draw_cell(canvas, cells[place], body, top, indent, progress))
        top = body.bottom + foot + gap
    top -= gap
    for legend in legends:
        legend.draw(canvas, margin, top)
        top += legend.height
    return canvas, drawn


def width_for_labels(panels: Sequence[DrawnPanel], page: Page) -> int | None:
    """In millimetres, a width at which every protein is likely to be named. None if there is none."""
    typeface, growth = label_typeface(page.font_size), 1.2
    for panel in panels:
        if panel.left_out and isinstance(panel.content, Scene):
            if np.count_nonzero(panel.content.nodes.sizes) > MOST_LABELS:
                return None
            growth = max(growth, (0.7 * area_for_labels(panel.content, typeface)) ** 0.5 / panel.body.width)
    width = max(ceil(page.width_mm * growth), TWO_COLUMNS_MM)
    return width if width <= LIMITS["width_mm"][1] else None


def _letters(places: list[int]) -> str:
    if len(places) > 2 and places[-1] - places[0] < len(places):
        return f"{panel_letter(places[0])}–{panel_letter(places[-1])}"
    return ", ".join(map(panel_letter, places))


def _draw_cell(
    canvas: PageCanvas, cell: _Cell, body: Box, top: float, indent: float, progress: Progress
) -> DrawnPanel:
    size, lettering, zoom = canvas.font_size, None, 1.0
    for number, text in enumerate(cell.title):
        canvas.text(body.left + indent, top + (1 + number * _LEADING) * size, text, size, bold=True)
    for number, text in enumerate(cell.note, max(len(cell.title), indent > 0)):
        canvas.text(body.left, top + (1 + number * _LEADING) * size, text, 0.93 * size, LIGHT.faint_ink)
    area = (body.width, body.height)
    captions = [
        caption_words(each, np.multiply((each.x, each.y), area), label_typeface(size).width, size)
        for each in cell.captions
    ]
    if isinstance(cell.content, Plot):
        draw_plot(canvas, cell.content, body)
    else:
        drawing = body
        if cell.natural_size:
            zoom = min(body.width / cell.natural_size[0], body.height / cell.natural_size[1], 1)
            drawing = Box(body.left, body.top, cell.natural_size[0] * zoom, cell.natural_size[1] * zoom)
        covered = np.reshape([each.box for each in captions], (-1, 4))
        lettering = draw_scene(canvas, cell.content, drawing, progress, zoom, covered)
    draw_words(canvas, captions, body)
    cell.legend.draw(canvas, body.left, body.bottom)
    return DrawnPanel(cell.content, body, lettering, captions)
