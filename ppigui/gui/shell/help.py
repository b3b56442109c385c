"""The manual, read offline, and About."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImageReader, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from ppigui.core.files import BUNDLED
from ppigui.core.version import VERSION
from ppigui.gui.widgets.basic import button, column, row
from ppigui.gui.widgets.host import Host
from ppigui.methods.registry import method_named, method_names

DOCS = BUNDLED / "docs"
_FIRST_PAGES = (
    *("tutorial", "window", "inputs", "identifiers", "network-view", "editing"),
    *("methods", "ensemble", "standard-methods", "analysis", "curves", "disease"),
    *("experiments", "figures-and-reports", "projects", "commands"),
)
_PICTURE_WIDTH = 720


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("ppigui manual")
        self.pages = sorted(
            DOCS.glob("*.md"), key=lambda page: ((*_FIRST_PAGES, page.stem).index(page.stem), page)
        )
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.setMaximumWidth(230)
        self.contents.setWordWrap(True)
        self.contents.setSpacing(2)
        self.contents.addItems(
            [page.read_text("utf-8").partition("\n")[0].lstrip("# ") for page in self.pages]
        )
        self.text = QTextBrowser(openLinks=False)
        self.text.document().setDocumentMargin(16)
        self.text.anchorClicked.connect(self._follow)
        self.contents.currentRowChanged.connect(self._show)
        self.contents.setCurrentRow(0)
        self.setLayout(row(self.contents, self.text, margin=8))
        self.resize(1040, 660)

    def _show(self, place: int) -> None:
        self.text.setSource(
            QUrl.fromLocalFile(self.pages[place]), QTextDocument.ResourceType.MarkdownResource
        )
        block = self.text.document().begin()
        while block.isValid():
            if (place := block.text().find("\ufffc")) >= 0:
                self._shrink_picture(block.position() + place)
            block = block.next()

    def _shrink_picture(self, position: int) -> None:
        cursor = QTextCursor(self.text.document())
        cursor.setPosition(position)
        cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor)
        picture = cursor.charFormat().toImageFormat()
        picture.setWidth(min(QImageReader(str(DOCS / picture.name())).size().width(), _PICTURE_WIDTH))
        cursor.setCharFormat(picture)

    def _follow(self, link: QUrl) -> None:
        names = [page.name for page in self.pages]
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
        elif link.fileName() in names:
            self.contents.setCurrentRow(names.index(link.fileName()))


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About ppigui")
        methods = "\n".join(
            f"- **{each.title}:** {each.citation}" for each in map(method_named, method_names())
        )
        credits = (BUNDLED / "resources" / "example" / "CREDITS.md").read_text("utf-8")
        self.text = QTextBrowser(openExternalLinks=True)
        self.text.document().setDocumentMargin(12)
        self.text.setMarkdown(
            f"# ppigui {VERSION}\n\nFree software under the MIT licence. It uses Qt, through PySide6, "
            f"under the LGPL.\n\n## Methods to cite\n\n{methods}\n\n#{credits}"
        )
        self.setLayout(column(self.text, row(None, button("Close", self.accept, primary=True)), margin=12))
        self.resize(820, 600)


def install(host: Host) -> None:
    def show(dialog: QDialog) -> None:
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.show()

    host.menus.add(
        "help", "&Manual", lambda: show(Manual(host.widget)), QKeySequence.StandardKey.HelpContents
    )
    host.menus.add("about", "&About ppigui", lambda: show(About(host.widget)))
