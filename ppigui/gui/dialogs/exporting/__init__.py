"""Export: figures, the report and the methods paragraph."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from ppigui.core.progress import Progress
from ppigui.export.methods_paragraph import methods_paragraph
from ppigui.gui.dialogs.exporting.dialog import ExportDialog
from ppigui.gui.widgets.basic import announce
from ppigui.gui.widgets.file_dialogs import ask_where_to_save

if TYPE_CHECKING:
    from ppigui.gui.shell.window import Window


def install(window: "Window") -> None:
    session, menus = window.session, window.menus
    dialog = ExportDialog(window)
    figure = menus.add(
        "export",
        "&Export figure…",
        lambda: dialog.offer(window.offers()),
        "Ctrl+E",
        icon_name="image-outline",
        when=lambda: session.dataset,
    )
    window.add_tool(figure)
    report = partial(_write_report, window)
    menus.add("export", "Export re&port…", report, when=lambda: session.catalogue is not None)
    copy = partial(_copy_methods, window)
    menus.add("export", "Copy the &methods paragraph", copy, when=lambda: session.catalogue is not None)


def _write_report(window: "Window") -> None:
    project = window.session.project
    if path := ask_where_to_save(window, "Export report", "Report", {".html": "Web page"}):

        def work(progress: Progress) -> None:
            from ppigui.export.report import write_report

            write_report(project, path, progress)

        window.session.jobs.writes.add(work, lambda _: announce(window, f"Wrote {path.name}"))


def _copy_methods(window: "Window") -> None:
    if (catalogue := window.session.catalogue) is not None:
        QGuiApplication.clipboard().setText(methods_paragraph(catalogue, window.session.project.disease))
        announce(window, "The methods paragraph is on the clipboard")
