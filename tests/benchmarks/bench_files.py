"""Figures and projects."""

from dataclasses import replace

from ppigui.core.account import Account
from ppigui.core.progress import Progress
from ppigui.drawing.layouts import first_positions
from ppigui.export.named_figures import FIGURES, shown_catalogue
from ppigui.figures.page import Page
from ppigui.figures.writer import write_figure
from ppigui.methods.registry import method_named
from ppigui.project.document import project_of
from ppigui.project.runs import run_method
from ppigui.project.storage.saving import open_project, save_project
from ppigui.workflows.loading import new_dataset, with_best_known
from tests.benchmarks.harness import at_most, generated_network, real_network, scratch, seconds


def laid_out_project(network, method):
    progress = Progress()
    dataset = with_best_known(new_dataset(network, Account(network.name, "edges", 0), progress))
    project = project_of(dataset, run_method(dataset, method, method_named(method).defaults, progress))
    return project.with_dataset(
        replace(dataset, positions=first_positions(network, dataset.style, progress=progress))
    )


def export_seconds(project, figure, name, repeats=2):
    panels = FIGURES[figure](project, shown_catalogue(project, Progress()), Progress())
    return seconds(lambda: write_figure(panels, Page(width_mm=183), scratch(name), Progress()), repeats)


def figures():
    human, path = laid_out_project(real_network("human BioGRID"), "weak-ties"), scratch("human.ppigui")
    for suffix in ("pdf", "svg", "png", "tiff"):
        yield at_most(
            f"A plot at 183 mm and 600 dpi, {suffix.upper()}",
            export_seconds(human, "density", f"plot.{suffix}"),
            1,
        )
    yield at_most("Saving a human BioGRID project", seconds(lambda: save_project(human, path, Progress())), 2)
    yield at_most(
        "Opening it, with its complexes named",
        seconds(lambda: shown_catalogue(open_project(path, Progress()), Progress())),
        2,
    )
    large = laid_out_project(generated_network(20_000, 1_000_000), "clusterone")
    for suffix in ("pdf", "svg", "png"):
        name = f"network.{suffix}"
        yield at_most(
            f"A network of 1M edges at 183 mm, {suffix.upper()}", export_seconds(large, "network", name, 1), 5
        )
        yield at_most("Its size", scratch(name).stat().st_size / 1e6, 10, "MB")
