from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.drawing.collapsed import BETWEEN, SHARED, touching
from ppigui.drawing.mapping import DIVERGING, colours_of, ramp_of
from ppigui.drawing.network_data import ADDED_BY_HAND, KNOWN_FROM, NetworkData
from ppigui.drawing.palette import rgba
from ppigui.drawing.scene import Dash, Head, Shape
from ppigui.drawing.style import DIRECTION, ColumnStyle, Style
from tests.drawing.test_network_scene import DATA, POSITIONS, scene
from tests.support import networks

ABUNDANCES = 10 ** np.random.default_rng(0).normal(7, 1, 2000)
KINDS = np.array(["binds", "inhibits", "activates", "binds", "activates"], object)
SIGNALS = Network.from_codes(
    "ABCD", np.array([0, 2, 2, 0, 3]), np.array([1, 1, 3, 3, 2]), edge_columns={"Kind": KINDS}, directed=True
)


def signalling(network=SIGNALS, **style):
    return scene(data=NetworkData(network, network.proteins), positions=POSITIONS[:4], style=Style(**style))


def test_abundances_use_the_whole_ramp_and_say_where_it_is_clipped():
    colours, (ramp,) = colours_of("iBAQ", ABUNDANCES, Shape.CIRCLE)
    nearest = np.abs(colours[:, None].astype(int) - rgba(ramp.colours)).sum(axis=2).argmin(axis=1)
    assert np.bincount(nearest).max() < 0.55 * len(colours) and nearest.max() == 4
    assert ramp.words[0].startswith("iBAQ (log scale)  ≤ ") and ramp.words[1].startswith("≥ ")
    assert not ramp_of("iBAQ", ABUNDANCES, ColumnStyle(logarithmic=False)).logarithmic


def test_a_chosen_range_and_midpoint():
    values = np.array([0.0, 1, 2, 10, 50])
    colours, (ramp,) = colours_of(
        "x", values, None, ColumnStyle(low=0, midpoint=2, high=10, logarithmic=False)
    )
    assert np.abs(colours[[0, 2, 3, 4]].astype(int) - rgba(DIVERGING)[[0, 2, 4, 4]]).max() <= 3
    assert ramp.words == ("x  0", "≥ 10")


@pytest.mark.parametrize("values", [[0.0, 0], [-1.0, -5], [0.0, 1, 100], [-3.0, 2], [np.nan]])
@pytest.mark.parametrize("chosen", [{}, {"low": -1}, {"high": 0}, {"midpoint": 0}, {"low": 900}])
def test_a_log_scale_bears_any_column(values, chosen):
    with np.errstate(all="raise"):
        _, (ramp, *_) = colours_of("x", np.array(values), None, ColumnStyle(logarithmic=True, **chosen))
    assert ramp.low <= ramp.high and (ramp.low > 0 or not ramp.logarithmic)


def test_even_a_rare_value_can_have_its_own_colour():
    words = np.array([f"w{n}" for n in range(12) for _ in range(12 - n)], object)
    colours, legend = colours_of("x", words, None, ColumnStyle(colours={"w11": "#102030"}))
    assert colours[-1].tolist() == [16, 32, 48, 255] and legend[-2].text == "x: w11"


def test_one_protein_overrides_its_columns():
    style = Style(colour_by="fold").with_proteins(
        ["B"], colour="#102030", shape=Shape.STAR, scale=2, label="β"
    )
    nodes, plain = scene(style=style).nodes, scene(style=Style(colour_by="fold")).nodes
    assert (nodes.colours[1].tolist(), nodes.shapes[1], nodes.labels[1]) == (
        [16, 32, 48, 255],
        Shape.STAR,
        "β",
    )
    assert (nodes.sizes / plain.sizes).tolist() == [1, 2, 1, 1, 1, 1, 1]


def test_arrows_point_the_way_of_the_file():
    assert SIGNALS.edges.tolist() == [[0, 1], [0, 3], [1, 2], [2, 3]]
    assert signalling(arrow_by=DIRECTION).links.heads.tolist() == [[0, 1], [0, 1], [1, 0], [1, 1]]
    assert signalling(arrow_by="Kind").links.heads.tolist() == [[0, 0], [0, 0], [Head.BAR, 0], [1, 1]]


def test_dashes_by_a_column_never_pass_for_inferred_known_or_added_links():
    drawn = signalling(dash_by="Kind")
    assert len(set(drawn.links.dashes[1:])) == len(drawn.legend[-3:]) == 3
    assert len(drawn.without_inferred().links.ends) == 4
    sources = np.array(["STRING", ADDED_BY_HAND, "", ""], object)
    mixed = replace(SIGNALS, edge_columns={**SIGNALS.edge_columns, KNOWN_FROM: sources})
    dashes = signalling(mixed, dash_by="Kind").links.dashes
    assert dashes[:2].tolist() == [Dash.DOTTED, Dash.DASHDOT] and not set(dashes[:2]) & set(dashes[2:])


def test_inferred_links_can_be_hidden():
    drawn = scene(style=Style(virtual=True)).without_inferred()
    assert len(drawn.links.ends) == 8 and not any("inferred" in key.text for key in drawn.legend)


@given(networks(), st.randoms(use_true_random=False))
def test_collapsed_complexes_touch_as_their_members_do(network, random):
    count = network.protein_count
    sets = [set(random.sample(range(count), random.randint(1, count))) for _ in range(4)]
    edges, expected = {frozenset(each) for each in network.edges.tolist()}, {}
    for (i, first), (j, second) in combinations(enumerate(sets), 2):
        between = sum(frozenset((u, v)) in edges for u in first - second for v in second - first)
        expected |= {(i, j): (between, len(first & second))} if between or first & second else {}
    joined = touching(network, Rows.from_sets(sets), tuple("abcd"))
    counts = zip(joined.edge_columns[BETWEEN], joined.edge_columns[SHARED], strict=True)
    assert dict(zip(map(tuple, joined.edges.tolist()), counts, strict=True)) == expected


def test_a_collapsed_complex_has_its_name_and_the_mean_of_its_members():
    drawn = scene(style=Style(collapsed=True, colour_by="fold"))
    assert (drawn.nodes.labels, drawn.links.ends.tolist()) == (("left", "right"), [[0, 1]])
    assert (drawn.legend[0].title, drawn.legend[0].high) == ("Mean fold", 1.5)
    alone = replace(DATA, complexes=Complexes(Rows.from_sets([{0, 1}])), names=())
    assert scene(data=alone, style=Style(collapsed=True)).nodes.labels == ("Complex 1",)
