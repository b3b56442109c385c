import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path

from ppigui.drawing.raster import BAND, rasterise_links, rasterise_nodes
from ppigui.drawing.scene import Dash, Links, Nodes
from ppigui.drawing.shapes import CORNERS

WIDTH, HEIGHT = SIZE = (90, BAND + 40)
WINDOW = (0, 0, WIDTH, HEIGHT)
PIXELS = np.stack(np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT)), axis=2) + 0.5
anywhere = st.tuples(st.integers(-200, 300), st.integers(-200, 400))


def lines(segments, colour=(200, 40, 10, 128), width=2.0, dash=Dash.SOLID):
    count = len(segments)
    links = Links(
        np.arange(2 * count).reshape(-1, 2),
        np.tile(np.uint8(colour), (count, 1)),
        np.full(count, width),
        np.full(count, dash),
    )
    return rasterise_links(np.reshape(segments, (-1, 2)).astype(float), links, WINDOW, SIZE)


@given(anywhere, anywhere)
def test_a_link_inks_the_pixels_near_it_and_no_others(start, end):
    image = lines([(start, end)], width=3.0)
    along = np.subtract(end, start)
    share = (PIXELS - start) @ along / max(along @ along, 1)
    distance = np.linalg.norm(PIXELS - start - share.clip(0, 1)[..., None] * along, axis=2)
    on_it = (distance < 0.7) & (np.minimum(share, 1 - share) * np.hypot(*along) > 2)
    assert not image[distance > 3, 3].any()
    assert (np.abs(image[on_it].astype(int) - (200, 40, 10, 128)) <= 2).all()


def test_links_far_outside_and_of_no_length_draw_nothing():
    assert not lines([((-1e12, -5e11), (1e12, -1e12)), ((5, 5), (5, 5))]).any()
    assert not lines([]).any()


def test_a_dashed_link_has_gaps():
    inked = lines([((0, 20), (WIDTH, 20))], dash=Dash.DASHED)[20, :, 3] > 0
    assert 0.4 < inked.mean() < 0.6
    assert np.count_nonzero(np.diff(inked)) > 15


def test_many_faint_links_add_up_to_one_strong_one():
    segment = ((10, 0), (10, HEIGHT))
    faint = lines([segment] * 1000, colour=(0, 0, 0, 30), width=0.001)
    assert faint[..., 3].mean() == pytest.approx(
        lines([segment], (0, 0, 0, 30), 1.0)[..., 3].mean(), rel=0.05
    )


@pytest.mark.parametrize("shape", [1, 2, 3, 4])
def test_nodes_have_the_shapes_that_other_painters_draw(shape):
    node = Nodes(
        np.array([[45.0, 60]]), np.uint8([[0, 0, 255, 255]]), np.array([60.0]), np.array([shape]), ("",)
    )
    inside = Path(CORNERS[shape] * 60 + (45, 60)).contains_points(PIXELS.reshape(-1, 2))
    covered = rasterise_nodes(node, WINDOW, SIZE)[..., 3].ravel() > 127
    assert np.count_nonzero(covered != inside) < 0.03 * inside.sum()
