"""The Experiment tab, and the files that lead to it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from ppigui.core.experiment import Experiment
from ppigui.core.progress import Progress
from ppigui.formats.hits import read_hits
from ppigui.formats.recognise import FileKind
from ppigui.gui.tabs.experiment.tab import ExperimentTab
from ppigui.gui.widgets.host import Host
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.workflows.experiments.hits import coloured_by_hits
from ppigui.workflows.experiments.matched_hits import hits_dataset
from ppigui.workflows.experiments.studies import Study
from ppigui.workflows.loading import BUNDLED_ONLY


def install(host: Host) -> None:
    tab, seen = ExperimentTab(host), set[str]()
    host.add_tab(tab)
    host.opener.handlers[FileKind.HITS] = partial(_open_hits, host, tab)

    def greet_pulldowns() -> None:
        """Methods find little in a star of preys, so a pull-down that was just opened starts here."""
        dataset = host.session.dataset
        if dataset and dataset.id not in seen and dataset.loaded.is_pulldown and not dataset.origin.steps:
            host.show_tab(tab.title)
        seen.update(each.id for each in host.session.project.datasets)

    host.session.dataset_changed.connect(greet_pulldowns)


def _came_with_hits(dataset: Dataset) -> bool:
    """Rather than being the user's own network, which takes a new table in place of the old."""
    return bool(dataset.experiment.hits) and (dataset.was_cut or not dataset.loaded.edge_count)


def _open_hits(host: Host, tab: ExperimentTab, path: Path) -> None:
    session = host.session

    def work(project: Project, progress: Progress) -> Dataset:
        table, account = read_hits(path, progress=progress)
        shown = project.dataset
        if shown is None or shown.loaded.bait_rows or _came_with_hits(shown):
            return coloured_by_hits(hits_dataset(table, account, BUNDLED_ONLY, progress), progress)
        experiment = Experiment(hits=table, second_condition=shown.experiment.second_condition)
        return coloured_by_hits(replace(shown, experiment=experiment), progress)

    def done(made: Dataset) -> None:
        if not (shown := session.project.dataset_with(made.id)):
            session.add_dataset(made)
        elif shown.revision == made.revision:
            changes = {"experiment": made.experiment, "columns": made.columns, "style": made.style}
            session.commit(f"Load {path.name}", lambda project: project.changing(made.id, **changes))
        host.opener.remember(path)
        host.show_tab(tab.title)
        tab.study.set_value(Study.HITS)

    session.enqueue(work, done)
