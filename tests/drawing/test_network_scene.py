from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from matplotlib.path import Path

from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.drawing.appearance import Focus
from ppigui.drawing.layouts import lay_out
from ppigui.drawing.mapping import DIVERGING, colours_of, magnitudes_of, shapes_of
from ppigui.drawing.network_data import ADDED_BY_HAND, KNOWN_FROM, NetworkData
from ppigui.drawing.network_scene import network_scene
from ppigui.drawing.palette import rgba
from ppigui.drawing.scene import Caption, Dash, Ramp, Shape
from ppigui.drawing.style import Style
from tests.support import network_of, networks

NETWORK = network_of("A-B A-C B-C C-D D-E D-F E-F F-G")
POSITIONS = np.array([[0.0, 0], [0, 1], [1, 0.5], [6, 0.5], [7, 0], [7, 1], [12, 1]])
COMPLEXES = Complexes(
    Rows.from_sets([{0, 1, 2}, {3, 4, 5}]),
    roles=np.array([0, 0, 1, 0, 0, 0]),
    role_names=("Core", "Attachment"),
    virtual_edges=np.array([[0, 1], [0, 2], [1, 2], [4, 6]], np.int32),
)
FOLD = np.array([-2, -1, 0, 1, 2, np.nan, 0])
DATA = NetworkData(NETWORK, NETWORK.proteins, COMPLEXES, ("left", "right"), {"fold": FOLD, "Degree": FOLD})


def scene(size=(400, 300), data=DATA, positions=POSITIONS, style=None, **more):
    return network_scene(data, positions, style or Style(), size, **more)


def enclosed(outline, positions=POSITIONS):
    return np.flatnonzero(Path(outline.points).contains_points(positions)).tolist()


def test_complexes_are_coloured_outlined_and_named():
    drawn = scene()
    assert {each.name: enclosed(each) for each in drawn.outlines} == {"left": [0, 1, 2], "right": [3, 4, 5]}
    assert len({tuple(colour) for colour in drawn.nodes.colours.tolist()}) == 3


def test_a_far_member_is_outside_the_outline_until_its_complex_is_selected():
    data = NetworkData(NETWORK, NETWORK.proteins, Complexes(Rows.from_sets([{0, 1, 2, 6}])))
    assert enclosed(scene(data=data).outlines[0]) == [0, 1, 2]
    chosen = scene(data=data, focus=Focus(complexes=np.array([0])))
    assert 6 in enclosed(chosen.outlines[0])
    assert chosen.nodes.colours[[0, 6], 3].min() > 2 * chosen.nodes.colours[3:6, 3].max()


def test_a_selected_protein_has_a_halo_and_keeps_its_partners_bright():
    drawn = scene(focus=Focus(proteins=np.array([2])))
    assert np.flatnonzero(drawn.nodes.haloed).tolist() == [2]
    assert np.array_equal(drawn.nodes.positions[drawn.links.ends], POSITIONS[NETWORK.edges])
    assert np.flatnonzero(drawn.nodes.colours[:, 3] == 255).tolist() == [0, 1, 2, 3]


def test_labels_come_with_zoom():
    assert scene().nodes.labels == NETWORK.proteins
    distant = scene(size=(60, 40))
    assert not any(distant.nodes.labels)
    assert distant.nodes.names == NETWORK.proteins
    assert distant.legend[-1].text == "Interaction"


def test_a_window_leaves_out_links_that_only_pass_through():
    assert not len(scene(window=(3, 0, 4, 0.75)).links.ends)
    assert scene(window=(-1, -1, 3, 2)).links.ends.tolist() == [[0, 1], [0, 2], [1, 2], [2, 3]]


def test_the_virtual_network_tells_added_from_dropped():
    drawn = scene(style=Style(virtual=True))
    assert drawn.links.ends[drawn.links.dashes == Dash.DASHED].tolist() == [[4, 6]]
    assert {"Kept (3)", "Dropped (5)", "Added, inferred (1)"} <= {key.text for key in drawn.legend}


def test_the_bridge_has_the_colour_of_the_highest_bridgeness():
    drawn = scene(style=Style(edge_colour_by="Bridgeness"))
    (ramp,) = (each for each in drawn.legend if isinstance(each, Ramp))
    assert np.array_equal(drawn.links.colours[3, :3], rgba(ramp.colours)[-1, :3])


def test_fold_changes_diverge_from_zero():
    drawn = scene(style=Style(colour_by="fold"))
    assert drawn.legend[0] == Ramp("fold", DIVERGING, -2, 2)
    assert np.abs(drawn.nodes.colours[:5].astype(int) - rgba(DIVERGING)).max() <= 2
    assert drawn.legend[1].text == "No value"


def test_a_column_of_the_user_never_hides_a_built_in_one():
    assert DATA.protein_column("Degree") is NETWORK.degrees
    assert DATA.protein_column("Degree (file)") is FOLD


def test_roles_as_shapes():
    shapes, legend = shapes_of("Role", DATA.protein_column("Role"))
    assert len({shapes[0], shapes[2], shapes[6]}) == len(legend) == 3
    assert shapes[6] == Shape.CIRCLE


@pytest.mark.parametrize("column", [np.full(3, np.nan), np.zeros(3), np.zeros(0), np.array([""] * 3, object)])
def test_columns_without_variety(column):
    assert len(colours_of("x", column, None)[0]) == len(shapes_of("x", column)[0]) == len(column)
    assert column.dtype == object or np.isfinite(magnitudes_of(column)[0]).all()


def test_proteins_that_a_cut_off_leaves_alone_are_hidden():
    network = replace(NETWORK, weights=np.array([1, 1, 1, 1, 1, 1, 1, 0.1])).above(0.5)
    assert np.flatnonzero(scene(data=replace(DATA, network=network)).nodes.sizes == 0).tolist() == [6]


@given(networks(weighted=True))
def test_every_column_can_style_any_network(network):
    data = NetworkData(network, network.proteins, Complexes(Rows.from_sets([{0, 1}])))
    positions = lay_out(network, progress=Progress())
    titles = data.protein_titles
    for title, edge_title in zip(titles, ["Weight", "Bridgeness", "gone"] * 2, strict=True):
        style = Style(colour_by=title, size_by=title, shape_by=title, label_by=title)
        drawn = scene(data=data, positions=positions, style=replace(style, edge_width_by=edge_title))
        assert np.array_equal(drawn.links.ends, network.edges)
        assert (drawn.nodes.sizes > 0).all()
        assert (drawn.links.widths > 0).all()


def test_an_empty_network():
    drawn = scene(data=NetworkData(Network.from_pairs([]), ()), positions=np.zeros((0, 2)))
    assert not len(drawn.nodes.sizes)


def test_the_outline_around_a_selected_protein_does_not_fade():
    left, right = scene(focus=Focus(proteins=np.array([0]))).outlines
    assert left.opacity == scene().outlines[0].opacity > right.opacity


def test_a_figure_has_room_for_all_text_unless_it_is_outside_the_view():
    style = Style(captions=(Caption("Title", 6, -20), Caption("Note", 1, 0)))
    whole = scene(style=style)
    assert len(whole.captions) == 2 and whole.window[1] < -20
    assert scene(style=style, window=(0, -1, 4, 2)).captions == style.captions[1:]


def test_an_interaction_added_by_hand_leaves_the_ink_of_the_others():
    sources = np.array([ADDED_BY_HAND] + [""] * 7, object)
    edited = replace(DATA, network=replace(NETWORK, edge_columns={KNOWN_FROM: sources}))
    assert np.array_equal(scene(data=edited).links.colours[1:], scene().links.colours[1:])
