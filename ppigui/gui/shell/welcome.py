"""What the window offers while no network is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel

from ppigui.gui.shell.opener import Opener
from ppigui.gui.state.session import Session
from ppigui.gui.widgets.basic import button, column, empty_layout, label, row
from ppigui.gui.widgets.tab import View
from ppigui.gui.widgets.theme import ICON
from ppigui.workflows.loading import EXAMPLE


class Welcome(View):
    def __init__(self, session: Session, opener: Opener) -> None:
        super().__init__(session)
        self._opener = opener
        self.open = button("Open a network…", opener.ask, primary=True)
        self.example = button("Try the example", lambda: opener.open([Path(EXAMPLE)]))
        self._recent_heading, self.recent = label("RECENT", "heading"), column(spacing=4)
        texts = [
            QLabel(pixmap=QIcon(str(ICON)).pixmap(96, 96)),
            label("Find the complexes in a protein interaction network", "title"),
            label(
                "Drop a file anywhere on this window: an edge list, STRING, BioGRID, IntAct, a Cytoscape\n"
                "session, a pull-down or a hit list. Nothing leaves this computer unless you ask.",
                "faint",
            ),
        ]
        for each in (*texts, self._recent_heading):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(None, self.open, self.example, None, spacing=10)
        recent = row(None, column(self._recent_heading, self.recent), None)
        layout = column(None, *texts, buttons, recent, None, spacing=14)
        layout.insertSpacing(layout.count() - 2, 14)
        self.setLayout(layout)
        self.follow(opener.recent_changed, session.dataset_changed)

    def refresh(self) -> None:
        paths = list(filter(Path.exists, self._opener.recent()))[:6]
        self._recent_heading.setVisible(bool(paths))
        empty_layout(self.recent)
        for path in paths:
            self.recent.addWidget(button(path.name, partial(self._opener.open, [path]), tip=str(path)))
