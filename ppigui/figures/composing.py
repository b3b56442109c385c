"""Set panels on a page: their grid, letters, titles and legends."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from math import ceil
from string import ascii_lowercase

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.drawing.palette import LIGHT
from ppigui.drawing.scene import Scene
from ppigui.figures.legends import Entry, LegendLayout
from ppigui.figures.page import POINTS_PER_MM, Fitted, Page, Panel
from ppigui.figures.page_canvas import Box, PageCanvas, wrapped
from ppigui.figures.plot import Plot, legend_entries
from ppigui.figures.plot_panel import draw_plot
from ppigui.figures.scene_panel import draw_scene

# In font sizes.
_MARGIN, _GAP, _LETTER, _LEADING = 0.4, 1.0, 1.6, 1.25
_NARROWEST_PLOT, _NARROWEST_SCENE, _LOWEST = 17, 22, 5
_PAGE_HEIGHT_MM = 247
_SHAPE = 0.78
"""A panel's height over its width, where the page may be as tall as it likes."""


@dataclass(frozen=True)
class _Cell:
    content: Plot | Scene
    title: list[str]
    note: list[str]
    legend: LegendLayout


def letter(place: int) -> str:
    return (letter(place // 26 - 1) if place >= 26 else "") + ascii_lowercase[place % 26]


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


def _shared_entries(contents: Sequence[Plot | Scene]) -> list[Entry]:
    """One legend serves all panels if they have the same one, or are all drawings of complexes."""
    legends = [_entries(each) for each in contents]
    complexes = all(isinstance(each, Scene) and each.window is None for each in contents)
    return list(dict.fromkeys(chain(*legends))) if complexes or len(set(legends)) == 1 else []


def compose(panels: Sequence[Panel], page: Page, progress: Progress) -> tuple[PageCanvas, list[Plot | Scene]]:
    """The drawn page, and each panel as it was drawn."""
    if not panels:
        raise InputError("There is nothing to draw.")
    size, columns = page.font_size, _columns(panels, page)
    rows, margin, gap = ceil(len(panels) / columns), _MARGIN * size, _GAP * size
    width = page.width_mm * POINTS_PER_MM
    wide = (width - 2 * margin - (columns - 1) * gap) / columns
    tall = max(_SHAPE * wide, 15 * size) if wide < 40 * size else max(0.62 * wide, 31 * size)
    if all(isinstance(each, Scene) for each in panels):
        tall = min(tall, 1.1 * wide)
    if page.height_mm:
        tall = max(page.height_mm * POINTS_PER_MM / rows - 4 * size, _LOWEST * size)
    contents = [each.make((wide, tall), progress) if isinstance(each, Fitted) else each for each in panels]

    indent, shared = (
        _LETTER * size * (len(panels) > 1) * (1 + (len(panels) > 26) / 2),
        _shared_entries(contents),
    )
    cells = [
        _Cell(
            content,
            wrapped(content.title, size, wide - indent, bold=True, most=2 if page.height_mm else 4),
            wrapped(content.note, 0.93 * size, wide, most=4) if isinstance(content, Plot) else [],
            LegendLayout(() if shared else _entries(content), wide, size),
        )
        for content in contents
    ]
    lines = [cells[start : start + columns] for start in range(0, len(cells), columns)]
    heads = [
        max(max(len(cell.title), indent > 0) + len(cell.note) for cell in line) * _LEADING * size
        for line in lines
    ]
    feet = [max(cell.legend.height for cell in line) for line in lines]
    legend = LegendLayout(shared, width - 2 * margin, size)
    fixed = 2 * margin + (rows - 1) * gap + sum(heads) + sum(feet) + legend.height
    if page.height_mm:
        tall = (page.height_mm * POINTS_PER_MM - fixed) / rows
    if min(tall, wide / 1.5) < _LOWEST * size:
        raise InputError(
            "The panels do not fit. Make the figure larger or the font smaller, or take fewer panels."
        )

    canvas = PageCanvas(width, fixed + rows * tall, size, page.dpi)
    top = margin
    for number, (line, head, foot) in enumerate(zip(lines, heads, feet, strict=True)):
        for column, cell in enumerate(line):
            place, left = number * columns + column, margin + column * (wide + gap)
            progress.update(place, len(cells))
            if indent:
                canvas.text(left, top + size, letter(place), 1.25 * size, bold=True)
            _draw_cell(canvas, cell, Box(left, top + head, wide, tall), top, indent, progress)
        top += head + tall + foot + gap
    legend.draw(canvas, margin, top - gap)
    return canvas, contents


def _draw_cell(
    canvas: PageCanvas, cell: _Cell, body: Box, top: float, indent: float, progress: Progress
) -> None:
    size = canvas.font_size
    for number, text in enumerate(cell.title):
        canvas.text(body.left + indent, top + (1 + number * _LEADING) * size, text, size, bold=True)
    for number, text in enumerate(cell.note, max(len(cell.title), indent > 0)):
        canvas.text(body.left, top + (1 + number * _LEADING) * size, text, 0.93 * size, LIGHT.faint_ink)
    if isinstance(cell.content, Plot):
        draw_plot(canvas, cell.content, body)
    else:
        draw_scene(canvas, cell.content, body, progress)
    cell.legend.draw(canvas, body.left, body.bottom)
