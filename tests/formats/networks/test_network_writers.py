import json
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from ppigui.core.arrays import Rows
from ppigui.core.complexes import Complexes
from ppigui.core.errors import Cancelled
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.networks.reading import read_network
from ppigui.formats.networks.writers import NETWORK_TYPES, Extras, write_network
from ppigui.formats.text.tables import peek
from tests.formats.networks.network_files import edges_of

PAIRS = [
    ("nan", "NA"),
    ("1E5", "007"),
    ("=1+1", "<b>x</b>"),
    ("#7", "a b"),
    ("$\\alpha$", 'γ"&'),
    ("LONE", "LONE"),
]
NETWORK = replace(
    Network.from_pairs(PAIRS, [0.1, 0.25, 1 / 3, 2, 1e-9, 1]),
    edge_columns={"method": np.array(["Y2H", "", "AP-MS", "", ""], object)},
)
COUNT = NETWORK.protein_count
EXTRAS = Extras(
    labels=[f"G{place}" for place in range(COUNT)],
    positions=np.arange(2.0 * COUNT).reshape(-1, 2) / 4,
    complexes=Complexes(
        Rows.from_sets([[0, 1, 2], [2, 3]]), np.array([0, 0, 1, 0, 0]), ("core", "attachment")
    ),
    complex_names=["SAGA", "TFIID"],
    columns={"change": np.where(np.arange(COUNT) == 1, -1.5, np.nan)},
)


@pytest.mark.parametrize("suffix", [".graphml", ".cx2"])
def test_everything_survives_a_round_trip(tmp_path, suffix):
    write_network(NETWORK, tmp_path / f"n{suffix}", EXTRAS)
    network = read_network(tmp_path / f"n{suffix}")[0]
    assert (network.proteins, edges_of(network)) == (NETWORK.proteins, edges_of(NETWORK))
    assert list(network.symbols) == EXTRAS.labels
    np.testing.assert_equal(network.positions, EXTRAS.positions)
    np.testing.assert_equal(network.protein_columns["change"], EXTRAS.columns["change"])
    np.testing.assert_equal(network.edge_columns["method"], NETWORK.edge_columns["method"])
    columns = {title: column[1:5].tolist() for title, column in network.protein_columns.items()}
    assert columns["complexes"] == ["1", "1|2", "2", ""]
    assert columns["complex names"] == ["SAGA", "SAGA|TFIID", "TFIID", ""]
    assert columns["complex roles"] == ["core", "attachment|core", "core", ""]


def test_sif_has_its_membership_in_a_table_beside_it(tmp_path):
    sif, beside = write_network(NETWORK, tmp_path / "n.sif", EXTRAS)
    network = read_network(sif)[0]
    assert (network.proteins, edges_of(network).keys()) == (NETWORK.proteins, edges_of(NETWORK).keys())
    table = peek(beside).with_header()
    names, complexes = table.columns([table.column("name"), table.column("complexes")])
    assert (tuple(names), complexes[2]) == (NETWORK.proteins, "1|2")


def test_other_programs_find_typed_attributes(tmp_path):
    write_network(NETWORK, tmp_path / "n.graphml", EXTRAS)
    graph = nx.read_graphml(tmp_path / "n.graphml")
    assert tuple(graph) == NETWORK.proteins
    assert graph.nodes[NETWORK.proteins[2]].items() >= {"complex count": 2, "x": 1.0}.items()
    write_network(NETWORK.above(0.2), tmp_path / "n.cx2", EXTRAS)
    _, about, *aspects, status = json.loads((tmp_path / "n.cx2").read_text())
    elements = {name: values for aspect in aspects for name, values in aspect.items()}
    assert {each["name"]: each["elementCount"] for each in about["metaData"]} == {
        name: len(values) for name, values in elements.items()
    }
    for aspect, count in (("nodes", 6), ("edges", 3)):
        assert len(elements[aspect]) == count
        assert all(
            each["v"].keys() <= elements["attributeDeclarations"][0][aspect].keys()
            for each in elements[aspect]
        )
    assert status["status"][0]["success"]


@pytest.mark.parametrize("suffix", NETWORK_TYPES)
def test_a_cancelled_export_leaves_the_old_file(tmp_path, suffix):
    path, progress = tmp_path / f"n{suffix}", Progress(lambda _: progress.cancel())
    path.write_text("earlier")
    with pytest.raises(Cancelled):
        write_network(NETWORK, path, EXTRAS, progress=progress)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize("suffix", [".graphml", ".cx2"])
def test_no_column_takes_a_name_that_cytoscape_reserves(tmp_path, suffix):
    titles = ["SUID", "Selected", "shared name", "shared interaction", "name", "parent.SUID"]
    network = replace(
        NETWORK,
        edge_columns={title: np.ones(NETWORK.edge_count) for title in [*titles, "interaction"]},
        protein_columns={title: np.ones(COUNT) for title in titles},
    )
    write_network(network, tmp_path / f"n{suffix}")
    back = read_network(tmp_path / f"n{suffix}")[0]
    assert set(back.protein_columns) == {f"{title} (input)" for title in titles}
    assert set(back.edge_columns) - {"interaction"} == {f"{title} (input)" for title in network.edge_columns}
