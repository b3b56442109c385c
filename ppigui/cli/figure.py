"""`ppigui figure`: draw a figure from a project."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import fields, replace
from pathlib import Path

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.words import counted
from ppigui.export.composed_figures import drawable, panels_of
from ppigui.export.named_figures import FIGURES, shown_catalogue
from ppigui.figures.page import Page, Panel
from ppigui.project.document import Project, changed_fields
from ppigui.project.figures import ComposedFigure
from ppigui.project.storage.saving import open_project
from ppigui.workflows.network_view import ComplexDrawings


def add_page_flags(parser: ArgumentParser, width_mm: float = Page.width_mm) -> None:
    add = parser.add_argument_group("the figure's page").add_argument
    add("--width-mm", type=float, default=width_mm, metavar="MM", help=f"default: {width_mm:g}")
    add("--height-mm", type=float, metavar="MM", help="default: as the panels need")
    add("--dpi", type=int, default=Page.dpi, help=f"default: {Page.dpi}")
    add(
        "--font-size", type=float, default=Page.font_size, metavar="POINTS", help=f"default: {Page.font_size}"
    )
    add("--columns", type=int, metavar="N", help="panels side by side")
    add("--font", default=Page.font, metavar="NAME", help=f"an installed font; default: {Page.font}")
    add("--hide-inferred", dest="inferred", action="store_false", help="leave out inferred interactions")
    add("--transparent", action="store_true", help="no white background")
    add("--numbers", action="store_true", help="also write each panel's numbers, beside the figure")


def page_from(arguments: Namespace) -> Page:
    return Page(**{each.name: getattr(arguments, each.name) for each in fields(Page)})


def add_arguments(parser: ArgumentParser, words: list[str]) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT", help="a .ppigui file, from the window or predict -o")
    add("--plot", choices=FIGURES, action="append", default=[], help="give several for lettered panels")
    add(
        "--complex",
        type=int,
        action="append",
        default=[],
        metavar="N",
        help="draw the complex of that number",
    )
    add("--figure", metavar="NAME", help="draw a figure that was composed in the window, on its own page")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help=".pdf, .svg, .png or .tiff")
    add_page_flags(parser)


def run(arguments: Namespace, progress: Progress) -> None:
    from ppigui.figures.writer import write_figure

    page = page_from(arguments)
    if bool(arguments.figure) == bool(arguments.plot or arguments.complex):
        raise InputError(
            f"Say what to draw: --complex N or --plot ({', '.join(FIGURES)}); or else --figure NAME."
        )
    project = open_project(arguments.project, progress)
    if arguments.figure:
        figure = _kept_figure(project, arguments)
        panels = drawable(panels_of(figure, project, progress))
        page = replace(figure.page, **changed_fields(Page(), page))
    else:
        panels = _named_panels(project, arguments, progress)
    if left_out := write_figure(panels, page, arguments.output, progress, numbers=arguments.numbers):
        print(
            f"No room for the labels of {counted(left_out, 'protein')}. A larger --width-mm names more.",
            file=sys.stderr,
        )


def _kept_figure(project: Project, arguments: Namespace) -> ComposedFigure:
    figures = {each.name.casefold(): each for each in project.figures}
    if arguments.figure.casefold() not in figures:
        names = (
            ", ".join(each.name for each in project.figures) or "none, until one is composed in the window"
        )
        raise InputError(f"It has no figure {arguments.figure}. It has {names}.", arguments.project)
    return figures[arguments.figure.casefold()]


def _named_panels(project: Project, arguments: Namespace, progress: Progress) -> list[Panel]:
    catalogue = shown_catalogue(project, progress)
    if strays := [number for number in arguments.complex if not 1 <= number <= len(catalogue)]:
        raise InputError(f"It has complexes 1 to {len(catalogue)}, and no {strays[0]}.", arguments.project)
    drawings = ComplexDrawings(project, catalogue)
    panels: list[Panel] = [drawings.scene(number - 1) for number in arguments.complex]
    for name in arguments.plot:
        if not (name == "complexes" and arguments.complex):
            panels += FIGURES[name](project, catalogue, progress)
    return panels
