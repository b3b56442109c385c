"""The Disease tab, and the kinds of file that it takes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ppigui.formats.recognise import FileKind
from ppigui.gui.tabs.disease.tab import DiseaseTab
from ppigui.gui.widgets.host import Host
from ppigui.workflows.disease_files import evidence_at, pathways_at


def install(host: Host) -> None:
    tab = DiseaseTab(host)
    host.add_tab(tab)

    def opening(read: Callable[[Path], None], path: Path) -> None:
        host.show_tab(tab.title)
        read(path)

    readers: dict[FileKind, Callable[[Path], None]] = {
        FileKind.GENES: tab.genes.open_genes,
        FileKind.EVIDENCE: partial(tab.evidence.open_source, evidence_at),
        FileKind.PATHWAYS: partial(tab.evidence.open_source, pathways_at),
    }
    host.opener.handlers |= {kind: partial(opening, read) for kind, read in readers.items()}
