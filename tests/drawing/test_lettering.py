from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest

from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes
from ppigui.core.evidence import GeneList
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.drawing.appearance import Focus
from ppigui.drawing.breakup_scene import breakup_scene
from ppigui.drawing.complex_scene import complex_scene
from ppigui.drawing.framing import fit
from ppigui.drawing.layouts import lay_out
from ppigui.drawing.lettering import Typeface
from ppigui.drawing.network_data import NetworkData
from ppigui.drawing.network_scene import network_scene
from ppigui.drawing.scene import Caption
from ppigui.drawing.style import Style
from ppigui.drawing.typesetting import letter
from ppigui.figures.page import Fitted, Page
from ppigui.figures.writer import render
from ppigui.sources.context import resolve

GRAPHS = {
    "cliques": lambda count: nx.connected_caveman_graph(count // 10, 10),
    "star": lambda count: nx.star_graph(count - 1),
    "clique": nx.complete_graph,
    "hubs": lambda count: nx.barabasi_albert_graph(count, 2, seed=1),
    "chain": nx.path_graph,
}
NAMES = {"symbols": lambda n: f"{'MRPS'[: 2 + n % 3]}{n}", "ensembl": lambda n: f"ENSP{n:011}"}
SCREEN, AREA = Typeface(lambda text, bold: 0.65 * len(text), 8), (600, 400)


def data_of(graph, name=NAMES["symbols"]):
    network = Network.from_pairs((name(u), name(v)) for u, v in graph.edges)
    groups = [[network.index[name(n)] for n in range(start, start + 10)] for start in range(0, 40, 10)]
    return NetworkData(network, network.proteins, Complexes(Rows.from_sets(groups)))


def gaps(box, centres):
    return np.hypot(*np.maximum(np.maximum(box[:2] - centres, centres - box[2:]), 0).T)


def assert_legible(lettering, area):
    boxes = np.array([each.box for each in (*lettering.labels, *lettering.titles, *lettering.captions)])
    assert (boxes >= 0).all() and (boxes[:, 2:] <= area).all()
    assert all((a[2:] <= b[:2]).any() or (b[2:] <= a[:2]).any() for a, b in combinations(boxes, 2))
    for words in lettering.labels:
        if not words.leader:
            middle = np.reshape(words.box, (2, 2)).mean(axis=0)
            assert np.hypot(*(lettering.centres - middle).T).argmin() == words.node


def assert_all_named(panel, page, count):
    (drawn,) = render([panel], page, "svg", Progress())[1]
    assert (len(drawn.lettering.labels), drawn.left_out) == (count, 0)
    assert all(each.size >= 5 and not each.leader for each in drawn.lettering.labels)
    assert_legible(drawn.lettering, (drawn.body.width, drawn.body.height))
    for title in drawn.lettering.titles:
        assert (gaps(np.array(title.box), drawn.lettering.centres) > drawn.content.nodes.sizes / 2).all()


@pytest.mark.parametrize(("graph", "names"), [*zip(GRAPHS, [*NAMES] * 3, strict=False)])
def test_150_proteins_are_all_named_in_two_columns(graph, names):
    data = data_of(GRAPHS[graph](150), NAMES[names])
    positions = lay_out(data.network, progress=Progress())
    panel = Fitted(lambda size, _: network_scene(data, positions, Style(), size))
    assert_all_named(panel, Page(width_mm=183), 150)


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("graph", GRAPHS)
def test_a_complex_of_40_is_all_named_in_one_column(graph, names):
    network = data_of(GRAPHS[graph](40), NAMES[names]).network
    scene = complex_scene(network, network.proteins, Complexes(Rows.from_sets([range(40)])), 0)
    assert_all_named(scene, Page(), 40)


@pytest.fixture(scope="module")
def crowd():
    data = data_of(nx.barabasi_albert_graph(3000, 2, seed=2))
    return data, np.random.default_rng(0).normal(0, 1, (3000, 2))


def lettered(data, positions, style=Style(), covered=np.zeros((0, 4)), **more):  # noqa: B008
    scene = network_scene(data, positions, style, AREA, **more)
    return letter(scene, fit(scene, AREA, (0, 0)), AREA, SCREEN, 1, covered)


def test_selected_pinned_and_disease_proteins_are_named_in_any_crowd(crowd):
    data, positions = crowd
    innermost = np.argsort(np.hypot(*positions.T))[:30]
    disease = GeneList("Gout", tuple(data.labels[each] for each in innermost[20:]), "typed")
    data = replace(data, diseases=(disease,), index=resolve(data.network, use_go=False).index)
    style = Style(label_by="").with_proteins([data.labels[each] for each in innermost[10:20]], pinned=True)
    lettering = lettered(data, positions, style, focus=Focus(proteins=np.sort(innermost[:10])))
    assert {each.text for each in lettering.labels} == {data.labels[each] for each in innermost}
    assert_legible(lettering, AREA)


def test_the_labels_that_are_left_out_are_counted(crowd):
    assert lettered(*crowd).left_out == 3000
    assert lettered(*crowd, Style(label_by="")).left_out == 0


def test_a_dragged_label_stays_where_it_was_put_with_a_line_to_its_protein(crowd):
    data, positions = crowd
    style = Style().with_proteins([data.labels[7]], label_offset=(60, -30))
    lettering = lettered(data, positions, style)
    (words,) = lettering.labels
    assert np.reshape(words.box, (2, 2)).mean(axis=0) - lettering.centres[7] == pytest.approx((60, -30))
    assert words.leader


def test_words_keep_out_of_captions_and_covered_boxes():
    data, covered = data_of(GRAPHS["cliques"](150)), np.array([[0.0, 200, 300, 400]])
    positions = lay_out(data.network, progress=Progress())
    style = Style(captions=(Caption("Look here", *positions[positions[:, 1].argmin()]),))
    lettering = lettered(data, positions, style, covered)
    assert_legible(lettering, AREA)
    assert lettering.captions[0].text == "Look here" and len(lettering.labels) > 20
    assert all(each.box[0] >= 300 or each.box[3] <= 200 for each in (*lettering.labels, *lettering.titles))


def test_a_name_makes_way_for_a_dragged_label():
    data = data_of(GRAPHS["cliques"](150))
    positions = lay_out(data.network, progress=Progress())
    plain = Style(label_by="")
    before = lettered(data, positions, plain.with_proteins([data.labels[7]], pinned=True))
    offset = np.reshape(before.titles[0].box, (2, 2)).mean(axis=0) - before.centres[7]
    after = lettered(data, positions, plain.with_proteins([data.labels[7]], label_offset=tuple(offset)))
    boxes = np.array([each.box for each in after.titles])
    (label,) = after.labels
    assert not ((boxes[:, :2] < label.box[2:]) & (boxes[:, 2:] > label.box[:2])).all(axis=1).any()


def test_a_network_that_falls_apart_reports_no_missing_labels(crowd):
    data, positions = crowd
    assert not breakup_scene(data, positions, np.arange(9), AREA, Progress()).labels_withheld
