"""An experiment's findings as a file, in the form that the extension asks for."""

from pathlib import Path

from ppigui.core.errors import InputError
from ppigui.core.files import PROJECT_SUFFIX
from ppigui.core.progress import Progress
from ppigui.export.network_files import write_dataset
from ppigui.figures.page import FIGURE_TYPES, Page
from ppigui.formats.networks.writers import NETWORK_TYPES
from ppigui.formats.text.table_writer import write_table, write_workbook
from ppigui.workflows.experiments.findings import Findings
from ppigui.workflows.experiments.pulldown import PullDownFindings

FULL_WIDTH = Page(width_mm=183)


def write_findings(
    findings: Findings,
    path: Path,
    progress: Progress,
    *,
    page: Page = FULL_WIDTH,
    plot: str | None = None,
    numbers: bool = False,
) -> None:
    suffix = path.suffix.lower()
    if suffix in FIGURE_TYPES:
        from ppigui.figures.writer import write_figure

        write_figure(findings.figure(plot), page, path, progress, numbers=numbers)
    elif suffix == ".xlsx":
        write_workbook(findings.workbook(), path, progress)
    elif suffix == PROJECT_SUFFIX:
        from ppigui.project.storage.saving import save_project

        save_project(findings.project(progress), path, progress)
    elif suffix in NETWORK_TYPES and isinstance(findings, PullDownFindings):
        write_dataset(findings.as_dataset(progress), None, path, progress)
    elif suffix in NETWORK_TYPES:
        raise InputError("This is written as a table, a workbook, a figure or a project.", path)
    else:
        write_table(findings.table, path, progress)
