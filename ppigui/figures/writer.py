"""Figures as PDF, SVG, PNG and TIFF, at their exact size and with text as text."""

import base64
import io
import mmap
import threading
import warnings
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from fontTools import subset
from fontTools.ttLib import TTFont
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.text import Text

from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.progress import Progress
from ppigui.drawing.palette import LIGHT
from ppigui.figures.composing import compose
from ppigui.figures.page import DEFAULT_FONT, FIGURE_TYPES, DrawnPanel, Page, Panel
from ppigui.figures.page_canvas import PageCanvas
from ppigui.figures.tiff import tiff_bytes

_MOST_PIXELS = 150_000_000
_OPTIONS: dict[str, dict[str, Any]] = {
    "pdf": {"metadata": {"Creator": "ppigui", "CreationDate": None}},
    "svg": {"metadata": {"Creator": "ppigui", "Date": None}},
    "png": {"pil_kwargs": {"compress_level": 3}},
}
# matplotlib's settings and fonts belong to the whole process.
_one_at_a_time = threading.Lock()


def font_names() -> list[str]:
    """The installed TrueType families that have a regular and a bold face."""
    faces = [
        each for each in fontManager.ttflist if each.style == "normal" and each.fname.lower().endswith(".ttf")
    ]
    regular, bold = ({each.name for each in faces if each.weight == weight} for weight in (400, 700))
    return sorted(name for name in regular & bold if not name.startswith(("STIX", ".")))


def _settings(size: float, font: str = DEFAULT_FONT) -> dict[Any, Any]:
    if font != DEFAULT_FONT and font not in font_names():
        raise InputError(f"The font {font} is not installed. Choose from {', '.join(font_names()[:30])}.")
    inked = ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color")
    return {
        # A user's own matplotlibrc must not change the figure.
        **{key: value for key, value in matplotlib.rcParamsDefault.items() if key != "backend"},
        **dict.fromkeys(inked, LIGHT.ink),
        "font.family": list(dict.fromkeys([font, DEFAULT_FONT])),
        "font.size": size,
        "axes.linewidth": size / 12,
        "text.parse_math": False,
        "text.hinting": "none",
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": "ppigui",
    }


def render(
    panels: Sequence[Panel], page: Page, kind: str, progress: Progress
) -> tuple[bytes, list[DrawnPanel]]:
    """The file's bytes, for a `kind` such as "pdf", and each panel as it was drawn."""
    progress.stage("Drawing the figure")
    with (
        _one_at_a_time,
        matplotlib.rc_context(_settings(page.font_size, page.font)),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas, drawn = compose(panels, page, progress)
        progress.stage("Writing the figure")
        if kind in ("png", "tiff"):
            _make_room(round(canvas.width * canvas.height * (page.dpi / 72) ** 2))
        return _encoded(canvas, page, kind, progress), drawn


def _make_room(pixels: int) -> None:
    if pixels > _MOST_PIXELS:
        raise InputError("The image would have over 150 million pixels. Lower the dpi, or save a PDF.")
    # matplotlib holds the GIL while the system finds memory for the image. Pages just freed are at hand.
    # numpy's own arrays would not do: they take huge pages, which matplotlib is not given.
    np.frombuffer(mmap.mmap(-1, 4 * pixels), np.uint32).fill(1)


def _encoded(canvas: PageCanvas, page: Page, kind: str, progress: Progress) -> bytes:
    buffer = io.BytesIO()
    if kind == "tiff":
        canvas.figure.patch.set_visible(not page.transparent)
        (painter := FigureCanvasAgg(canvas.figure)).draw()
        return tiff_bytes(np.asarray(painter.buffer_rgba()), page.dpi, progress)
    canvas.figure.savefig(buffer, format=kind, dpi=page.dpi, transparent=page.transparent, **_OPTIONS[kind])
    return _with_fonts(buffer.getvalue(), canvas, page.font) if kind == "svg" else buffer.getvalue()


def write_figure(
    panels: Sequence[Panel], page: Page, path: Path, progress: Progress, *, numbers: bool = False
) -> int:
    """The extension picks the format. With `numbers`, each panel's values go into a table beside it.

    Returns the number of proteins whose labels had no room.
    """
    if path.suffix.lower() not in FIGURE_TYPES:
        raise InputError("Figures are written as .pdf, .svg, .png or .tiff.", path)
    kind = path.suffix.lower()[1:]
    data, drawn = render(panels, page, "tiff" if kind == "tif" else kind, progress)
    progress.check()
    with replacing(path) as draft:
        draft.write_bytes(data)
    if numbers:
        from ppigui.figures.numbers import write_numbers

        write_numbers([each.content for each in drawn], path)
    return sum(each.left_out for each in drawn)


def preview(
    panels: Sequence[Panel], page: Page, pixels_wide: int, progress: Progress
) -> tuple[bytes, list[DrawnPanel]]:
    """The same page as a PNG of about that width."""
    dpi = min(max(round(pixels_wide * 25.4 / page.width_mm), 50), 1200)
    return render(panels, replace(page, dpi=dpi), "png", progress)


def _with_fonts(svg: bytes, canvas: PageCanvas, family: str) -> bytes:
    """Embed the letters that are used, so that it looks the same where the font is not installed."""
    texts, faces = canvas.figure.findobj(Text), ""
    for weight in sorted({str(text.get_fontweight()) for text in texts}):
        font = TTFont(str(findfont(FontProperties(family=[family], weight=weight))), recalcTimestamp=False)
        cutter = subset.Subsetter(
            subset.Options(hinting=False, drop_tables=["FFTM", "GSUB", "GPOS", "GDEF", "MATH"])
        )
        cutter.populate(text="".join(text.get_text() for text in texts))
        cutter.subset(font)
        font.save(buffer := io.BytesIO())
        source = f"url(data:font/ttf;base64,{base64.b64encode(buffer.getvalue()).decode()})"
        faces += f"@font-face{{font-family:'{escape(family)}';font-weight:{weight};src:{source}}}"
    return svg.replace(b"</style>", faces.encode() + b"</style>", 1)
