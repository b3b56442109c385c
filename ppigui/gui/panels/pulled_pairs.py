"""From a pull-down's whole table to the network of its filtered pairs."""

from ppigui.core.progress import Progress
from ppigui.gui.widgets.basic import Notice, column
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import View
from ppigui.project.dataset import Dataset
from ppigui.project.document import Project
from ppigui.workflows.experiments.preys import unmet_filters
from ppigui.workflows.experiments.pulldown import study_pulldown


def open_pulled_pairs(host: Host) -> None:
    def work(project: Project, progress: Progress) -> Dataset | None:
        if (dataset := project.dataset) is None:
            return None
        other = project.dataset_with(dataset.experiment.known_from)
        return study_pulldown(dataset, progress, other).as_dataset(progress)

    def done(made: Dataset | None) -> None:
        if made:
            host.session.add_dataset(made)
            host.show_tab("Complexes")

    host.session.enqueue(work, done)


class UnfilteredNotice(View):
    """The methods run on every row, while the Experiment tab leaves out those that score badly."""

    def __init__(self, host: Host) -> None:
        super().__init__(host.session)
        self._host, self.notice = host, Notice()
        self.setLayout(column(self.notice))
        self.setContentsMargins(5, 0, 10, 0)
        self.follow(host.session.project_changed)

    def refresh(self) -> None:
        dataset = self.session.dataset
        if dataset and (filters := unmet_filters(dataset)):
            self.notice.complain(
                f"The method runs on all rows, even those that fail {' and '.join(filters)}.",
                ("Use the filtered pairs", lambda: open_pulled_pairs(self._host)),
            )
        else:
            self.notice.clear()
