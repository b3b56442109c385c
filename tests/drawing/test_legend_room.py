from PySide6.QtGui import QImage, QPainter

from ppigui.drawing.scene import Key, Ramp
from ppigui.gui.widgets.scene_painter import arrange_legend, paint_legend
from ppigui.gui.widgets.theme import theme

TITLE = "Log2 fold change of treated over untreated cells after 24 hours"


def test_a_long_title_is_shortened_to_the_legends_width(qapp):
    legend = [
        Key(f"{TITLE}: up", "#3B6FB6"),
        Ramp(title=TITLE, colours=("#000000", "#FF0000"), low=0, high=2),
    ]
    image = QImage(900, 100, QImage.Format.Format_RGB32)
    image.fill("white")
    blank = image.copy()
    with QPainter(image) as painter:
        paint_legend(painter, legend, arrange_legend(legend, painter.font(), 250), theme().scheme)
    assert image.copy(200, 0, 50, 100) != blank.copy(200, 0, 50, 100)
    assert image.copy(251, 0, 600, 100) == blank.copy(251, 0, 600, 100)
