import numpy as np
from hypothesis import given
from scipy.spatial.distance import pdist

from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes
from ppigui.drawing.complex_scene import complex_scene, small_layout
from ppigui.drawing.scene import Dash
from tests.support import network_of, networks


@given(networks())
def test_no_two_proteins_are_drawn_on_one_spot(network):
    gaps = pdist(small_layout(network.protein_count, network.edges))
    assert gaps.min() > 0.03 * gaps.max()


def test_inferred_links_are_dashed_and_in_the_legend():
    network = network_of("A-B B-C C-D")
    virtual = np.array([[0, 1], [0, 2], [0, 3]], np.int32)
    complexes = Complexes(Rows.from_sets([[0, 1, 2]]), virtual_edges=virtual)
    scene = complex_scene(network, network.proteins, complexes, 0)
    assert scene.links.ends[scene.links.dashes == Dash.DASHED].tolist() == [[0, 2]]
    assert scene.links.ends[scene.links.dashes == Dash.SOLID].tolist() == [[0, 1], [1, 2]]
    assert [key.text for key in scene.legend] == ["Protein", "Interaction", "Inferred"]
