"""Export: figures, the report and the methods paragraph."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from ppigui.core.progress import Progress
from ppigui.export.figure_methods import methods_text
from ppigui.gui.dialogs.exporting.dialog import ExportDialog
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import announce
from ppigui.gui.widgets.file_dialogs import ask_where_to_save
from ppigui.gui.widgets.host import Host
from ppigui.workflows.experiments.studies import all_findings


def install(host: Host) -> None:
    session, menus = host.session, host.menus
    dialog = ExportDialog(host)
    figure = menus.add(
        "export",
        "&Export figure…",
        lambda: dialog.offer(host.offers()),
        "Ctrl+E",
        icon_name="figure",
        when=lambda: session.dataset,
    )
    host.add_tool(figure)
    report = partial(_write_report, host)
    menus.add("export", "Export re&port…", report, when=lambda: session.catalogue is not None)
    copy = partial(_copy_methods, host, Job(session.jobs, "Writing the methods paragraph"))
    menus.add("export", "Copy the &methods paragraph", copy, when=lambda: session.catalogue is not None)


def _write_report(host: Host) -> None:
    project = host.session.project
    if path := ask_where_to_save(host.widget, "Export report", "Report", {".html": "Web page"}):
        offered = {(tab, offer.name): offer.panels for tab, offer in host.offers()}

        def work(progress: Progress) -> None:
            from ppigui.export.report import write_report

            write_report(project, path, progress, offered)

        host.session.jobs.writes.add(work, lambda _: announce(host.widget, f"Wrote {path.name}"))


def _copy_methods(host: Host, job: Job) -> None:
    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        announce(host.widget, "The methods paragraph is on the clipboard")

    project, catalogue = host.session.project, host.session.catalogue
    if catalogue is not None:
        job.start(
            lambda progress: methods_text(
                project, catalogue, all_findings(project, catalogue, progress).values()
            ),
            copy,
        )
