"""Known complexes and another program's result look alike, so a dropped list can be turned into a run."""

from functools import partial
from pathlib import Path

from ppigui.formats.recognise import FileKind
from ppigui.gui.dialogs.importing.complexes import preview_complexes
from ppigui.gui.tabs.evaluate.compare import MethodsPage
from ppigui.gui.widgets.host import Host
from ppigui.project.dataset import Dataset

_TAKEN = "was taken as the known complexes."


def offer_complexes_as_runs(host: Host, compare: MethodsPage) -> None:
    session = host.session

    def await_complexes(kind: FileKind, path: Path) -> None:
        if kind == FileKind.COMPLEXES and (before := session.dataset):
            session.enqueue(lambda project, _: project.dataset, partial(offer_as_run, path, before))

    def offer_as_run(path: Path, before: Dataset, after: Dataset | None) -> None:
        if after is None or after.known is None or after.known is before.known:
            return
        # A list with names is seldom a result, so its offer gives way to a warning about another file.
        warned = host.notice.text and not host.notice.text.endswith(_TAKEN)
        if not (warned and any(after.known.sets.names)):
            host.notice.say(
                f"{path.name} {_TAKEN}",
                ("It is another program's result", partial(take_as_run, path, before)),
                ("Change how it was read…", partial(reread, path)),
            )

    def reread(path: Path) -> None:
        host.notice.clear()
        preview_complexes(host, path, partial(host.opener.open_known, path))

    def take_as_run(path: Path, before: Dataset) -> None:
        host.notice.clear()
        if session.project.dataset_with(before.id):
            session.show_dataset(before.id)
            session.edit_dataset("Restore the known complexes", lambda now, _: now.with_known(before.known))
            host.show_tab(compare.title)
            compare.import_result(path)

    host.opener.recognised.connect(await_complexes)
