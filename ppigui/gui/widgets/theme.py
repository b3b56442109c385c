"""Light and dark: the window's palette and style sheet."""

from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from ppigui.core.files import BUNDLED
from ppigui.drawing.palette import DARK, LIGHT, Scheme

ICON = BUNDLED / "resources" / "icon.svg"

_STYLE = """
QToolBar {{ border: 0; border-bottom: 1px solid {line}; padding: 1px 6px; spacing: 4px; }}
QMenuBar, QStatusBar, QToolBar {{ background: {panel}; }}
QStatusBar {{ border-top: 1px solid {line}; }}
QStatusBar::item {{ border: 0; }}
/* Qt leaks a widget each time that it shows a separator of one pixel. */
QMainWindow::separator {{ background: {line}; width: 2px; height: 2px; }}
QSplitter::handle {{ background: {line}; }}
QSplitter::handle:horizontal {{ width: 1px; }}
QSplitter::handle:vertical {{ height: 1px; }}
QTabWidget::pane {{ border: 0; border-top: 1px solid {line}; }}
QTabBar::tab {{ border: 0; border-bottom: 2px solid transparent; padding: 6px 9px; color: {faint}; }}
QTabBar::tab:hover {{ color: {ink}; }}
QTabBar::tab:selected:focus {{ background: {wash}; }}
QTabBar::tab:selected {{ color: {accent}; border-bottom-color: {accent}; }}
QPushButton {{ background: {paper}; border: 1px solid {edge}; border-radius: 5px; padding: 4px 11px; }}
QPushButton:hover, QPushButton:focus, QPushButton:checked {{ border-color: {accent}; background: {wash}; }}
QPushButton[primary="true"] {{ background: {accent}; border-color: {accent}; color: {paper}; }}
QPushButton[primary="true"]:hover, QPushButton[primary="true"]:focus {{ border-color: {ink}; }}
QPushButton:disabled {{ background: {panel}; border-color: {line}; color: {disabled}; }}
QPushButton[link="true"] {{ background: transparent; border: 0; padding: 0; color: {accent}; }}
QPushButton[link="true"]:hover, QPushButton[link="true"]:focus {{ text-decoration: underline; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 2px; }}
QToolButton:hover, QToolButton:focus, QToolButton:checked {{ background: {wash}; border-color: {edge}; }}
/* Its arrows are black in either scheme. */
QFileDialog QToolButton {{ background: {disabled}; }}
QToolButton::menu-indicator {{ image: none; }}
/* Fusion's own outlines are darker than the window, and so vanish in the dark. */
QMenu, QListView[frameShape="6"], QTreeWidget, QPlainTextEdit, QComboBox QListView {{
    border: 1px solid {edge}; }}
QMenu::separator {{ height: 1px; margin: 2px 6px; background: {line}; }}
QLineEdit {{ background: {paper}; border: 1px solid {edge}; border-radius: 5px; padding: 3px 4px; }}
QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {accent}; }}
QAbstractSpinBox[buttonSymbols="2"] {{
    background: {paper}; border: 1px solid {edge}; border-radius: 5px; padding: 1px 2px; }}
QAbstractSpinBox[buttonSymbols="2"]:focus {{ border-color: {accent}; }}
QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: 0; padding: 0; background: transparent; }}
QComboBox:focus {{ background-color: {wash}; }}
QSlider {{ min-height: 18px; }}
QSlider::groove:horizontal {{ height: 4px; border-radius: 2px; background: {edge}; }}
QSlider::sub-page:horizontal {{ border-radius: 2px; background: {accent}; }}
QSlider::handle:horizontal {{
    width: 10px; margin: -5px 0; border-radius: 7px; background: {paper}; border: 2px solid {accent}; }}
QSlider::handle:horizontal:focus {{ background: {accent}; }}
QSlider::sub-page:horizontal:disabled {{ background: {edge}; }}
QSlider::handle:horizontal:disabled {{ border-color: {edge}; }}
QProgressBar {{ border: 0; border-radius: 3px; background: {line}; max-height: 6px; }}
QProgressBar::chunk {{ border-radius: 3px; background: {accent}; }}
QScrollBar {{ background: transparent; border: 0; }}
QScrollBar:vertical {{ width: 11px; }}
QScrollBar:horizontal {{ height: 11px; }}
QScrollBar::handle {{ background: {edge}; border-radius: 3px; margin: 2px; }}
QScrollBar::handle:vertical {{ min-height: 28px; }}
QScrollBar::handle:horizontal {{ min-width: 28px; }}
QScrollBar::handle:hover {{ background: {faint}; }}
QScrollBar::handle:disabled {{ background: transparent; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
QTableView {{ border: 0; }}
QTableView::item {{ padding: 0 4px; }}
QAbstractScrollArea::corner {{ background: transparent; }}
QHeaderView {{ background: {paper}; }}
QHeaderView::section {{
    background: {paper}; color: {faint}; border: 0; border-bottom: 1px solid {line}; padding: 3px 7px; }}
QCheckBox::indicator, QTreeView::indicator, QListView::indicator {{
    width: 12px; height: 12px; border: 1px solid {faint}; border-radius: 3px; background: {paper}; }}
QCheckBox::indicator:checked, QTreeView::indicator:checked, QListView::indicator:checked {{
    background: #0A66B2; border-color: {accent}; image: url("{tick}"); }}
QCheckBox::indicator:focus {{ border-color: {ink}; }}
QCheckBox::indicator:disabled {{ border-color: {edge}; background: {line}; }}
QToolTip {{ background: {paper}; color: {ink}; border: 1px solid {edge}; padding: 4px; }}
QLabel[role="faint"] {{ color: {faint}; }}
QLabel[role="heading"] {{ color: {faint}; font-weight: 600; }}
QLabel[role="title"] {{ font-weight: 600; font-size: {title}pt; }}
QFrame[notice="note"] {{ background: {wash}; border-radius: 5px; }}
QFrame[notice="problem"] {{ background: {alarm}; border-radius: 5px; }}
"""
_SHADES = {
    LIGHT: {
        "panel": "#F4F6F9",
        "stripe": "#F8F9FB",
        "edge": "#C3CAD4",
        "disabled": "#9AA3B0",
        "accent": "#0A66B2",
        "wash": "#E2EEF9",
        "alarm": "#FDE9DC",
    },
    DARK: {
        "panel": "#232831",
        "stripe": "#1F242C",
        "edge": "#4C5665",
        "disabled": "#687281",
        "accent": "#6DB8F2",
        "wash": "#263B50",
        "alarm": "#553324",
    },
}


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scheme: Scheme = LIGHT
        self.choice = ""
        QGuiApplication.styleHints().colorSchemeChanged.connect(lambda: self.choose(self.choice))

    def shade(self, name: str) -> QColor:
        """One of the window's own colours: "panel", "accent", "wash" (behind a selection) and so on."""
        return QColor(_SHADES[self.scheme][name])

    def choose(self, choice: str) -> None:
        """Take "light", "dark" or "system"."""
        system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        scheme = DARK if choice == "dark" or (choice == "system" and system_is_dark) else LIGHT
        applied, self.choice = bool(self.choice), choice
        if not applied or scheme != self.scheme:
            self.scheme = scheme
            self._apply()
            self.changed.emit()

    def _apply(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        scheme, shades, role = self.scheme, _SHADES[self.scheme], QPalette.ColorRole
        palette = QPalette(QColor(shades["panel"]), QColor(shades["panel"]))
        inked = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
        for each in inked:
            palette.setColor(each, QColor(scheme.ink))
            palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(shades["disabled"]))
        for each, colour in {
            role.Base: scheme.paper,
            role.Button: scheme.paper,
            role.AlternateBase: shades["stripe"],
            role.PlaceholderText: scheme.faint_ink,
            role.Highlight: "#C5DFF6" if scheme == LIGHT else "#2F5679",
            role.Accent: shades["accent"],
            role.Link: shades["accent"],
        }.items():
            palette.setColor(each, QColor(colour))
        application.setStyle("Fusion")
        application.setPalette(palette)
        application.setStyleSheet(
            _STYLE.format(
                paper=scheme.paper,
                ink=scheme.ink,
                faint=scheme.faint_ink,
                line=scheme.line,
                tick=ICON.with_name("tick.svg").as_posix(),
                title=application.font().pointSize() + 3,
                **shades,
            )
        )


@cache
def theme() -> Theme:
    return Theme()
