"""The Export dialog: choose figures, see the real output, and save or copy it."""

from collections.abc import Sequence
from types import ModuleType

from PySide6.QtCore import QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QBrush, QColor, QGuiApplication, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QSizePolicy, QTreeWidget, QTreeWidgetItem, QWidget

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.figures.page import FIGURE_TYPES, Panel
from ppigui.gui.dialogs.exporting.page_form import PageForm
from ppigui.gui.state.jobs import Job
from ppigui.gui.widgets.basic import Notice, announce, button, column, holder, label, row
from ppigui.gui.widgets.file_dialogs import ask_where_to_save
from ppigui.gui.widgets.host import Host
from ppigui.gui.widgets.tab import Offer
from ppigui.gui.widgets.theme import theme

_SAVED_AS = {suffix: words for suffix, words in FIGURE_TYPES.items() if suffix != ".tif"}


def _panels(offers: Sequence[Offer], progress: Progress) -> list[Panel]:
    return [panel for offer in offers for panel in offer.panels(progress)]


def _writer() -> ModuleType:
    """matplotlib is slow to import, so that is left to the first worker that needs it."""
    from ppigui.figures import writer

    return writer


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().scheme.line))
            if self.image.isNull():
                return
            size = self.image.size().scaled(
                self.width() - 24, self.height() - 24, Qt.AspectRatioMode.KeepAspectRatio
            )
            page = QRectF(0, 0, size.width(), size.height())
            page.moveCenter(QRectF(self.rect()).center())
            painter.fillRect(page, Qt.GlobalColor.white)
            painter.fillRect(page, QBrush(QColor("#D0D0D0"), Qt.BrushStyle.DiagCrossPattern))
            # Scaling while drawing would skip pixels and break the letters up.
            pixels, mode = size * self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
            painter.drawImage(page, self.image.scaled(pixels, Qt.AspectRatioMode.IgnoreAspectRatio, mode))


class ExportDialog(QDialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host.widget)
        self.setWindowTitle("Export figure")
        self._host = host
        self._offers: dict[QTreeWidgetItem, Offer] = {}
        self.chosen: list[Offer] = []
        """In the order in which they were ticked, which is the order of the panels."""
        self._previewing = Job(host.session.jobs)
        self._copying = Job(host.session.jobs, "Copying the figure")
        self.figures = QTreeWidget()
        self.figures.setHeaderHidden(True)
        self.figures.setRootIsDecorated(False)
        self.figures.setIndentation(8)
        self.figures.setAccessibleName("Figures")
        self.figures.itemChanged.connect(self._ticked)
        self.form, self.preview, self.notice = PageForm(), _Preview(), Notice()
        self.form.changed.connect(self._draw)
        self.numbers = QCheckBox("Save each panel's numbers beside it")
        self.state = label(role="faint")
        self.copy, self.save = button("Copy", self._copy), button("Save…", self._save, primary=True)
        self.save.setDefault(True)
        hint = label("Tick several for lettered panels.", "faint")
        side = holder(column(hint, self.figures, self.form, self.numbers))
        side.setFixedWidth(300)
        buttons = row(self.state, None, button("Close", self.reject), self.copy, self.save)
        self.setLayout(column(row(side, column(self.notice, self.preview), spacing=12), buttons, margin=12))
        self.resize(1040, 640)
        self.finished.connect(self._forget)

    def offer(self, offers: Sequence[tuple[str, Offer]]) -> None:
        """Open with the first figure ticked."""
        self._forget()
        with QSignalBlocker(self.figures):
            groups: dict[str, QTreeWidgetItem] = {}
            for title, offer in offers:
                if title not in groups:
                    groups[title] = QTreeWidgetItem(self.figures, [title.upper()])
                    groups[title].setFlags(Qt.ItemFlag.ItemIsEnabled)
                    groups[title].setForeground(0, QColor(theme().scheme.faint_ink))
                item = QTreeWidgetItem(groups[title], [offer.name])
                item.setCheckState(0, Qt.CheckState.Unchecked if self._offers else Qt.CheckState.Checked)
                self._offers[item] = offer
            self.figures.expandAll()
        self.chosen = [offer for _, offer in offers[:1]]
        self.open()
        self.save.setFocus()
        self._draw()

    def _forget(self) -> None:
        """Offers hold whole networks."""
        self._previewing.cancel()
        self._offers, self.chosen = {}, []
        self.figures.clear()
        self.preview.show_image(QImage())

    def _ticked(self, item: QTreeWidgetItem) -> None:
        offer = self._offers[item]
        self.chosen = [each for each in self.chosen if each is not offer]
        self.chosen += [offer] if item.checkState(0) == Qt.CheckState.Checked else []
        self._draw()

    def _draw(self) -> None:
        offers, page = tuple(self.chosen), self.form.page
        pixels = round(max(self.preview.width(), 700) * self.devicePixelRatioF() * 1.3)
        self.state.setText("Drawing…")
        self._previewing.start(
            lambda progress: QImage.fromData(
                _writer().preview(_panels(offers, progress), page, pixels, progress)
            ),
            self._drawn,
            self._failed,
        )

    def _drawn(self, image: QImage) -> None:
        page = self.form.page
        height = page.height_mm or page.width_mm * image.height() / image.width()
        pixels = int(page.width_mm / 25.4 * page.dpi)
        self.state.setText(f"{page.width_mm:g} × {height:.0f} mm, {pixels:,} pixels wide as an image")
        self._show(image, "")

    def _failed(self, problem: InputError) -> None:
        self.state.clear()
        self._show(QImage(), str(problem) if self.chosen else "Tick a figure on the left.")

    def _show(self, image: QImage, problem: str) -> None:
        self.preview.show_image(image)
        self.notice.complain(problem)
        for each in (self.copy, self.save):
            each.setEnabled(not problem)

    def _save(self) -> None:
        offers, page, numbers = tuple(self.chosen), self.form.page, self.numbers.isChecked()
        name = offers[0].name if len(offers) == 1 else "Figure"
        if path := ask_where_to_save(self, "Save figure", name, _SAVED_AS):
            self.accept()
            self._host.session.jobs.writes.add(
                lambda progress: _writer().write_figure(
                    _panels(offers, progress), page, path, progress, numbers=numbers
                ),
                lambda _: announce(self._host.widget, f"Wrote {path.name}"),
            )

    def _copy(self) -> None:
        offers, page = tuple(self.chosen), self.form.page
        self.accept()

        def copied(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            announce(self._host.widget, "The figure is on the clipboard")

        self._copying.start(
            lambda progress: QImage.fromData(
                _writer().render(_panels(offers, progress), page, "png", progress)[0]
            ),
            copied,
        )
