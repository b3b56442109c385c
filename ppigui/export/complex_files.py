"""A run as a file, in the form that the extension asks for."""

from pathlib import Path

import numpy as np

from ppigui.core.errors import InputError
from ppigui.core.files import PROJECT_SUFFIX, is_project, refuse_read_only
from ppigui.core.progress import Progress
from ppigui.export.network_files import write_dataset
from ppigui.figures.page import FIGURE_TYPES
from ppigui.formats.complexes.writers import write_complexes
from ppigui.formats.networks.writers import NETWORK_TYPES
from ppigui.project.catalogue import Catalogue, catalogue_of
from ppigui.project.dataset import Dataset
from ppigui.project.runs import Run
from ppigui.workflows.loading import with_best_known

COMPLEX_TYPES = {
    ".tsv": "Table with names and scores",
    ".xlsx": "Excel workbook with names and scores",
    ".csv": "Comma-separated table with names and scores",
    ".txt": "One complex a line",
    ".gmt": "Named sets (GMT)",
}
_NAMED = (".tsv", ".csv", ".xlsx", ".gmt")
_WRITTEN_ANYWAY = ("Complex", "Name", "Size", "Proteins")


def refuse_to_lose_work(path: Path, *, force: bool, remedy: str) -> None:
    """Before a command or a function writes to `path`."""
    refuse_read_only(path)
    if not force and path.is_file() and path.stat().st_size and is_project(path):
        from ppigui.project.storage.saving import holds_work

        if holds_work(path):
            raise InputError(f"This project holds work from the window, which would be lost. {remedy}", path)


def write_run(run: Run, dataset: Dataset, path: Path, progress: Progress) -> None:
    """For the commands and the API. Complexes are named as in the window, but only if the form has names."""
    if path.suffix.lower() in _NAMED:
        write_catalogue(catalogue_of(run, with_best_known(dataset), progress), path)
    elif path.suffix.lower() == PROJECT_SUFFIX:
        from ppigui.project.document import project_of
        from ppigui.project.storage.saving import save_project

        save_project(project_of(with_best_known(dataset), run), path, progress)
    elif path.suffix.lower() in FIGURE_TYPES:
        raise InputError(
            "Figures are drawn from a project: write a .ppigui file, and see ppigui figure.", path
        )
    elif path.suffix.lower() in NETWORK_TYPES:
        write_dataset(dataset, catalogue_of(run, with_best_known(dataset), progress), path, progress)
    else:
        write_complexes(run.protein_sets(), path)


def write_catalogue(catalogue: Catalogue, path: Path) -> None:
    """Members are the input's own identifiers. A table also has their gene symbols, where those differ."""
    columns = {title: values for title, values in catalogue.table.items() if title not in _WRITTEN_ANYWAY}
    columns |= {title: values.round(4) for title, values in columns.items() if values.dtype.kind == "f"}
    if catalogue.dataset.labels != catalogue.run.network.proteins:
        columns["Symbols"] = np.array(
            ["; ".join(catalogue.labels(number)) for number in range(len(catalogue))], object
        )
    marked = (each for each in catalogue.curated.entries.items() if each[1].marks)
    remarks = {place: f"curated ({', '.join(entry.marks)})" for place, entry in marked}
    write_complexes(catalogue.protein_sets(), path, columns, remarks)
