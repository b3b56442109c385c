"""The Learn page: refit the ensemble to the user's own network and known complexes."""

from functools import partial

from ppigui.core.errors import InputError
from ppigui.formats.recognise import FileKind
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import Action, Notice, Placeholder, column, holder
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import Tab
from ppigui.methods.registry import method_named
from ppigui.project.dataset import Dataset
from ppigui.workflows.learning import (
    LEARNER,
    account_of,
    learned_model,
    outcome,
    refit_in,
    why_it_cannot_learn,
)

_LEARN = "Learn from my known complexes"
_EXPLANATION = (
    "The ensemble method can adapt to this network and to your known complexes. It shows its score before "
    "and after, on complexes that it did not learn from. The refitted model is saved with the project."
)


class LearnPage(Tab):
    title = "Learn"

    def __init__(self, host: Host) -> None:
        super().__init__(session := host.session)
        self._load_known = ("Load known complexes…", lambda: host.opener.ask(FileKind.COMPLEXES))
        self._learning = Job(session.jobs, "Learning")
        self.notice, self.message = Notice(closable=True), Placeholder(holder(column()))
        self.setLayout(column(self.notice, self.message, margin=8))
        self.follow(session.project_changed, self._learning.running_changed)
        session.dataset_changed.connect(self._learning.cancel)
        session.dataset_changed.connect(self.notice.clear)

    def refresh(self) -> None:
        if (dataset := self.session.dataset) is None:
            return
        problem = why_it_cannot_learn(dataset)
        learn: Action = self._load_known if problem else (_LEARN, self.learn)
        forget = ("Use the shipped model", self._forget)
        if self._learning.running:
            self.message.lack("Learning…", _EXPLANATION, ("Stop", self._learning.cancel))
        elif not dataset.learned:
            title = "Nothing to learn from" if problem else "Nothing learned yet"
            self.message.lack(title, problem or _EXPLANATION, learn)
        else:
            try:
                refit = refit_in(dataset.learned)
            except InputError as unusable:
                self.message.lack("The learned model cannot be used", str(unusable), learn, forget)
                return
            actions = (learn, forget) if refit.after > refit.before else (forget, learn)
            self.message.lack(outcome(refit), account_of(refit), *actions)

    def learn(self) -> None:
        project, dataset = self.session.project, self.session.dataset
        assert dataset is not None
        use_go = method_named(LEARNER).uses_go(project.parameters_of(LEARNER))
        self.notice.clear()
        self._learning.start(
            partial(learned_model, dataset, use_go), partial(self._adopt, dataset), self.notice.complain
        )

    def _adopt(self, dataset: Dataset, model: str) -> None:
        self.session.commit(
            _LEARN,
            lambda project: project.changing(dataset.id, learned=model).with_settings(
                LEARNER, project.parameters_of(LEARNER)
            ),
        )

    def _forget(self) -> None:
        self.session.update_dataset("Use the shipped model", learned="")
