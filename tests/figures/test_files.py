import re
import shutil
import subprocess
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from PIL import Image

from ppigui.__main__ import main
from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.drawing.complex_scene import complex_scene
from ppigui.drawing.scene import INTERACTION_KEY, Caption, Key, Shape
from ppigui.export.named_figures import FIGURES
from ppigui.figures import writer
from ppigui.figures.composing import _shared_legends, compose
from ppigui.figures.page import PRESETS, Page
from ppigui.figures.plot import Axis, Bars, HeatMap, Line, Plot, Points
from ppigui.figures.writer import write_figure

ODD = ("=1+1", "<b>x</b>", r"$\alpha$", "PSEN1")
NETWORK = Network.from_pairs(combinations(ODD, 2))
SCENE = complex_scene(
    NETWORK, NETWORK.proteins, Complexes(Rows.from_sets([range(4)])), 0, title="γ-secretase"
)
X = np.linspace(0.01, 1, 20)
CURVES = Plot(
    "Curves",
    Axis("τ", logarithmic=True),
    Axis("Virtual edges"),
    (Line(ODD[2], X, 1e5 * X, "#0072B2", "dashed", True, 1e4 * X), Points("Kept", X, 5e4 * X, "#E69F00")),
    note="ρ = −0.61",
)
NAMES = tuple(f"{n / 10}–{(n + 1) / 10}" for n in range(14))
BARS = Plot(
    "Bars",
    Axis("Density", categories=NAMES),
    Axis("Complexes"),
    (Bars("Run", np.arange(14.0), X[:14], "#009E73"),),
)
HEAT = Plot(
    "Heat",
    Axis("α", categories=NAMES),
    Axis("β", categories=NAMES),
    heat_map=HeatMap("F", np.outer(X[:14], X[:14])),
)
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")


def written(tmp_path, name, panels=(SCENE,), page=Page(), **options):  # noqa: B008
    write_figure(panels, page, tmp_path / name, Progress(), **options)
    return tmp_path / name


def output_of(*command):
    return subprocess.check_output(command, encoding="utf-8")


@needs_poppler
def test_a_pdf_has_its_exact_width_and_real_text(tmp_path):
    path = written(tmp_path, "one.pdf")
    points = float(re.search(r"Page size: +([\d.]+)", output_of("pdfinfo", path))[1])
    assert points / 72 * 25.4 == pytest.approx(89, abs=0.01)
    text = output_of("pdftotext", path, "-")
    assert all(words in text for words in (*ODD, "γ-secretase", "Interaction"))
    fonts = output_of("pdffonts", path).splitlines()[2:]
    assert any("Bold" in line for line in fonts) and all("yes yes yes" in line for line in fonts)


@pytest.mark.parametrize("name", ["one.png", "one.tiff"])
def test_an_image_records_its_resolution(name, tmp_path):
    with Image.open(written(tmp_path, name)) as image:
        assert (image.width, round(image.info["dpi"][0])) == (2102, 600)
        assert image.getpixel((0, image.height // 2)) == (255, 255, 255, 255)
    with Image.open(written(tmp_path, name, page=Page(transparent=True, dpi=100))) as image:
        assert image.getpixel((0, image.height // 2))[3] == 0


@pytest.mark.parametrize("transparent", [False, True])
def test_a_tiff_has_the_pixels_of_the_png(transparent, tmp_path):
    page = Page(dpi=300, transparent=transparent)
    paths = (written(tmp_path, name, (SCENE, HEAT), page) for name in ("one.png", "one.tiff"))
    with Image.open(next(paths)) as png, Image.open(next(paths)) as tiff:
        assert tiff.info["compression"] == "tiff_lzw" and np.array_equal(png, tiff)


def test_an_svg_keeps_names_as_text_and_embeds_its_fonts(tmp_path):
    path = written(tmp_path, "two.svg", (SCENE, CURVES))
    texts = [each.text for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]
    assert {*ODD, "a", "b", "τ"} <= set(texts)
    assert path.read_text("utf-8").count("@font-face") == 2


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("panels", [(CURVES,), (HEAT,), (SCENE, BARS), (SCENE, CURVES, BARS, HEAT)], ids=len)
def test_no_text_is_clipped_or_collides(panels, preset):
    page = replace(PRESETS[preset], dpi=100)
    with matplotlib.rc_context(writer._settings(page.font_size)):
        figure = compose(panels, page, Progress())[0].figure
        FigureCanvasAgg(figure).draw()
        texts = [each for each in figure.findobj(Text) if each.get_text() and each.get_visible()]
        boxes = [each.get_window_extent().padded(-0.7) for each in texts]
    assert all(figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1) for box in boxes)
    level = [(text, box) for text, box in zip(texts, boxes, strict=True) if text.get_rotation() % 90 == 0]
    assert [(a.get_text(), b.get_text()) for (a, p), (b, q) in combinations(level, 2) if p.overlaps(q)] == []


def test_the_numbers_are_saved_beside_the_figure(tmp_path):
    written(tmp_path, "Figure.pdf", (BARS, SCENE, HEAT), numbers=True)
    bars = pd.read_csv(tmp_path / "Figure.a.numbers.tsv", sep="\t")
    assert (tuple(bars["Density"]), bars["Complexes"].tolist()) == (NAMES, pytest.approx(X[:14]))
    assert pd.read_csv(tmp_path / "Figure.b.links.tsv", sep="\t")["Kind"].tolist() == ["Interaction"] * 6
    assert "'=1+1\t" in (tmp_path / "Figure.b.proteins.tsv").read_text()
    assert len(pd.read_csv(tmp_path / "Figure.c.numbers.tsv", sep="\t")) == 14 * 14


@pytest.mark.parametrize(
    ("name", "page", "cause"),
    [
        ("x.jpg", Page(), ".pdf, .svg"),
        ("x.png", Page(width_mm=1200, dpi=1200), "million pixels"),
        ("x.pdf", Page(height_mm=20, font_size=30), "do not fit"),
    ],
)
def test_an_impossible_figure_is_refused(name, page, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        written(tmp_path, name, page=page)
    assert not list(tmp_path.glob("x.*"))


def test_the_commands_draw_every_figure_of_a_project(tmp_path, capsys):
    project, figure = str(tmp_path / "e.ppigui"), tmp_path / "all.svg"
    assert main(["predict", "example", "--method", "coach", "-o", project]) == 0
    plots = [
        word
        for name in FIGURES
        if name not in ("complexes", "disease", "experiment")
        for word in ("--plot", name)
    ]
    assert (
        main(
            [
                "figure",
                project,
                "--complex",
                "1",
                *plots,
                "--width-mm",
                "183",
                "--dpi",
                "100",
                "-o",
                str(figure),
            ]
        )
        == 0
    )
    drawn = figure.read_text("utf-8")
    assert all(words in drawn for words in ("Size distribution", "Giant component", "In none", "<image"))
    assert main(["figure", project, "--plot", "disease", "-o", str(figure)]) == 2
    assert "no disease" in capsys.readouterr().err
    assert main(["percolate", "example", "--score", "jaccard", "-o", str(tmp_path / "p.pdf")]) == 0
    assert (tmp_path / "p.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("limits", [(0.2, 5), (0.9, 5.5), (2, 3), (3, 90), (0.5, 2000)])
def test_a_logarithmic_axis_has_two_numbers_or_more(limits):
    paper, _ = compose([replace(CURVES, x=Axis("τ", limits, logarithmic=True))], Page(), Progress())
    assert len(paper.figure.axes[0].get_xticks()) >= 2


def test_text_at_the_edge_of_a_drawing_stays_on_its_panel():
    scene = replace(SCENE, window=(-2, -2, 2, 2), captions=(Caption("Liver " * 8, -1.9, 0, align="centre"),))
    (panel,) = compose([scene], Page(), Progress())[1]
    assert panel.lettering.captions[0].box[0] == 0


def test_drawings_share_no_legend_for_the_plain_line_alone():
    core, alone = Key("Core", "#0072B2", Shape.CIRCLE), Key("Alone", "#8C939D", Shape.CIRCLE)
    scenes = [replace(SCENE, legend=(key, INTERACTION_KEY)) for key in (core, alone, core)]
    assert [places for places, _ in _shared_legends(scenes)] == [[0, 2]]
