"""The window's icons, as strokes on a grid of 24. An icon font would have to be installed on Windows."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

_SIZES = (16, 18, 32, 36, 64)
_STAR = "M12 3.5l2.6 5.7 6.2.6-4.7 4.2 1.4 6.1-5.5-3.2-5.5 3.2 1.4-6.1-4.7-4.2 6.2-.6z"
_DISC = "M3 12a9 9 0 0 0 18 0a9 9 0 0 0-18 0"
_STROKES = {
    "account": "M8 5H5v16h14V5h-3M9 3h6v3H9zM9 11h6M9 15h4",
    "add": "M12 5v14M5 12h14",
    "box": "M4 7V4h3M11 4h2M17 4h3v3M20 11v2M20 17v3h-3M13 20h-2M7 20H4v-3M4 13v-2",
    "close": "M6 6l12 12M18 6L6 18",
    "collapsed": "M10 7l5 5-5 5",
    "copy": "M9 8h11v13H9zM5 16V4h10",
    "delete": "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14M10 11v6M14 11v6",
    "down": "M12 5v14M6 13l6 6 6-6",
    "download": "M8 18H6a4.5 4.5 0 0 1-.4-9a6.5 6.5 0 0 1 12.8 0a4.5 4.5 0 0 1-.4 9h-2M12 11v9M9 17l3 3 3-3",
    "edit": "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
    "enlarge": "M14 4h6v6M20 4l-6 6M10 20H4v-6M4 20l6-6",
    "expanded": "M7 10l5 5 5-5",
    "export": "M12 4v11M7 10l5 5 5-5M4 16v4h16v-4",
    "figure": "M4 4h16v16H4zM4 17l5-6 4 4 3-3 4 4",
    "filter": "M4 5h16l-6 8v7l-4-2v-5z",
    "fit": "M3 8V4h4M17 4h4v4M21 16v4h-4M7 20H3v-4M8 9h8v6H8z",
    "lacking": _DISC,
    "lasso": "M7 14.5C1 12 2 4 12 4s12 11.5 0 11.5c-3 0-6-3-6.5 0S10 17 7 21",
    "more": "M4.5 12a.5.5 0 1 0 0-.1zM11.5 12a.5.5 0 1 0 0-.1zM18.5 12a.5.5 0 1 0 0-.1z",
    "open": "M3 19V5h6l2 2h8v3M3 19l3-9h16l-3 9z",
    "pan": "M6 3v16l4.5-4 3 6 2.5-1-3-6h6z",
    "present": _DISC + "M8 12l3 3 5-6",
    "reset": "M5 9a8 8 0 1 1-.5 5M4 4v5h5",
    "save": "M4 4h13l3 3v13H4zM8 4v4h7V4M8 20v-7h8v7",
    "search": "M4 10a6 6 0 0 0 12 0a6 6 0 0 0-12 0M14.5 14.5L20 20",
    "star": _STAR,
    "starred": _STAR,
    "swap": "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
    "up": "M12 19V5M6 11l6-6 6 6",
}
_FILLED = ("more", "starred")


@cache
def icon(name: str, colour: str = "#74808F") -> QIcon:
    """By default in a grey that shows on both schemes."""
    drawing = QSvgRenderer(
        f'<svg viewBox="0 0 24 24"><path d="{_STROKES[name]}" fill="{colour if name in _FILLED else "none"}" '
        f'stroke="{colour}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"/></svg>'.encode()
    )
    made = QIcon()
    for mode, opacity in (QIcon.Mode.Normal, 1), (QIcon.Mode.Disabled, 0.35):
        for size in _SIZES:
            picture = QPixmap(size, size)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as painter:
                painter.setOpacity(opacity)
                drawing.render(painter)
            made.addPixmap(picture, mode)
    return made
