import gzip
import json

import networkx as nx
import numpy as np
import pytest

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.formats.networks.reading import examine
from ppigui.sources.context import resolve
from tests.formats.networks.network_files import GRAPH_FILES, SESSION, edges_of, read, zipped

EDGES = {"MDM2 MDM4": 0.5, "MDM2 TP53": 0.9}
PACKINGS = {
    "plain": str.encode,
    "gz": lambda text: gzip.compress(text.encode()),
    "zip": lambda text: zipped({"inner": text}),
    "Windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("format", GRAPH_FILES)
def test_names_weights_attributes_and_positions_come_along(tmp_path, format, packing):
    network, account = read(tmp_path, PACKINGS[packing](GRAPH_FILES[format]))
    assert (account.format, edges_of(network)) == (format, EDGES)
    assert network.positions.tolist() == [[30, 40], [50, 10], [10, 20]]
    if format != "Pajek":
        assert network.protein_columns["level"].tolist() == [2, 3, 1.5]


@pytest.mark.parametrize("format", [format for format in GRAPH_FILES if format != "Pajek"])
def test_a_truncated_file_says_so(tmp_path, format):
    with pytest.raises(InputError, match=f"{format} file is cut short"):
        read(tmp_path, GRAPH_FILES[format][:-25])


@pytest.mark.parametrize("write", [nx.write_graphml, nx.write_gexf, nx.write_gml, nx.write_pajek])
def test_what_networkx_writes_is_read(tmp_path, write):
    graph = nx.Graph()
    graph.add_weighted_edges_from([("NA", "a b", 0.5), ("007", "Prß1", 1e-05)])
    graph.add_node("LONE")
    write(graph, tmp_path / "written")
    network = read(tmp_path, (tmp_path / "written").read_bytes())[0]
    assert edges_of(network) == {"NA a b": 0.5, "007 Prß1": 1e-05}
    assert "LONE" in network.proteins


def test_pajek_lists_of_partners_are_not_weights(tmp_path):
    network = read(tmp_path, '*Vertices 3\n1 "A"\n2 "B"\n3 "C"\n*Edgeslist\n1 2 3\n')[0]
    assert edges_of(network) == {"A B": None, "A C": None}


def test_nodes_of_one_name_stay_apart_and_are_counted(tmp_path):
    network, account = read(tmp_path, GRAPH_FILES["XGMML"].replace("MDM4", "TP53"))
    assert edges_of(network) == {"MDM2 TP53 [-1]": 0.9, "MDM2 TP53 [-3]": 0.5}
    assert account.entries[0].examples == ("TP53",)


def test_another_attribute_can_be_the_weight(tmp_path):
    content = GRAPH_FILES["XGMML"].replace('"weight"', '"affinity"')
    assert read(tmp_path, content)[0].weights is None
    assert edges_of(read(tmp_path, content, weight_column="affinity")[0]) == EDGES


@pytest.mark.parametrize("format", ["GraphML", "GEXF", "XGMML"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_are_never_expanded(tmp_path, format, encoding):
    body = GRAPH_FILES[format].removeprefix('<?xml version="1.0"?>\n').replace("TP53", "&a;")
    content = f'<!DOCTYPE {body[1:].split(">")[0].split()[0]} [<!ENTITY a "TP53">]>{body}'
    with pytest.raises(InputError, match="entities"):
        read(tmp_path, content.encode(encoding))


def test_a_session_gives_its_largest_network_or_the_chosen_one(tmp_path):
    network, account = read(tmp_path, zipped(SESSION), "work.cys")
    assert (network.name, edges_of(network)) == ("Whole", EDGES)
    assert network.positions.tolist() == [[30, 40], [50, 10], [10, 20]]
    assert network.protein_columns["level"].tolist() == [2, 3, 1.5]
    assert "Others: Part" in account.warnings[0]
    assert examine(tmp_path / "work.cys").ambiguous
    assert edges_of(read(tmp_path, zipped(SESSION), session_network="Part")[0]) == {"MDM2 TP53": 0.9}


def test_a_session_of_cytoscape_2(tmp_path):
    members = {"Session/cysession.xml": "<cysession/>", "Session/p53.xgmml": GRAPH_FILES["XGMML"]}
    assert edges_of(read(tmp_path, zipped(members))[0]) == EDGES


@pytest.mark.parametrize(
    ("content", "cause"),
    [('<?xml version="1.0"?><sbml></sbml>', "<sbml>"), ('{"error": 404}', "JSON")],
)
def test_other_xml_and_json_are_named(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)


@pytest.mark.parametrize("delimiter", [" ", "\t", ","])
@pytest.mark.parametrize("weights", [(0.5, np.float64(0.25)), None])
def test_an_edge_list_written_by_networkx(tmp_path, delimiter, weights):
    graph = nx.Graph([("A", "B"), ("B", "C#1")])
    for (_, _, data), weight in zip(graph.edges(data=True), weights or (), strict=False):
        data.update(kind="two hybrid, twice", weight=weight)
    nx.write_edgelist(graph, tmp_path / "n.txt", delimiter=delimiter)
    file = examine(tmp_path / "n.txt")
    network = file.read(Progress())[0]
    assert not file.ambiguous
    assert (network.proteins, network.edge_count) == (("A", "B", "C#1"), 2)
    assert (network.weights if weights is None else tuple(network.weights)) == weights


def test_nodes_that_are_typed_as_no_proteins_are_pointed_out(tmp_path):
    kinds = {"APP": "protein", "PSEN1": "drug target", "aspirin": "compound"}
    nodes = [{"data": {"id": name, "node type": kind}} for name, kind in kinds.items()]
    edges = [{"data": {"source": "APP", "target": "aspirin"}}]
    account = read(tmp_path, json.dumps({"elements": {"nodes": nodes, "edges": edges}}))[1]
    assert "types as compound (1) count" in account.warnings[0]


def test_the_relations_of_a_pajek_file_are_edge_types(tmp_path):
    content = '*Vertices 3\n1 "A"\n2 "B"\n3 "C"\n*Edges :1 "physical"\n1 2\n*Arcs :2 "genetic"\n2 3\n'
    assert list(edges_of(read(tmp_path, content)[0])) == ["A B"]


def typed_graph(*edges):
    kinds = {"TP53": "protein", "MDM2": "Protein", "nutlin": "compound", "glioma": "disease"}
    nodes = "".join(f'<node id="{name}"><data key="t">{kind}</data></node>' for name, kind in kinds.items())
    links = "".join('<edge source="{}" target="{}"/>'.format(*edge.split()) for edge in edges)
    declared = '<key id="t" for="node" attr.name="node type" attr.type="string"/>'
    return f'<?xml version="1.0"?>\n<graphml>{declared}<graph>{nodes}{links}</graph></graphml>'


def test_diseases_and_compounds_are_left_out_where_proteins_interact(tmp_path):
    network, account = read(tmp_path, typed_graph("TP53 MDM2", "nutlin MDM2", "TP53 glioma"))
    assert network.proteins == ("MDM2", "TP53") and network.edge_count == 1
    assert [entry.count for entry in account.entries if "not proteins" in entry.reason] == [2]
    assert "Nodes that the file types as compound (1), disease (1) were left out." in account.warnings


def test_diseases_and_compounds_stay_where_nothing_else_would(tmp_path):
    network, account = read(tmp_path, typed_graph("nutlin MDM2", "TP53 glioma"))
    assert network.edge_count == 2 and any("count as proteins" in each for each in account.warnings)


def test_the_pathways_that_kegg_calls_maps_are_left_out(tmp_path):
    content = typed_graph("TP53 MDM2", "TP53 glioma").replace(">disease<", ">map<")
    assert read(tmp_path, content)[0].proteins == ("MDM2", "TP53")


@pytest.mark.parametrize(
    ("names", "proteins"),
    [(["11", "12", "13"], {"TP53", "MDM2", "ATM"}), (["7157", "4193", "472"], {"7157", "4193", "472"})],
)
def test_a_name_that_only_numbers_the_node_gives_way_to_a_label(tmp_path, names, proteins):
    nodes = [
        {"id": str(n), "name": name, "LABEL_COLOR": "#000", "NODE_LABEL": f"{gene}, X1", "LABEL_FIRST": gene}
        for n, (name, gene) in enumerate(zip(names, ["TP53", "MDM2", "ATM..."], strict=True))
    ]
    edges = [{"source": "0", "target": "1"}, {"source": "0", "target": "2"}]
    elements = {"nodes": [{"data": each} for each in nodes], "edges": [{"data": each} for each in edges]}
    assert set(read(tmp_path, json.dumps({"elements": elements}))[0].proteins) == proteins


def test_nodes_that_share_a_label_keep_its_gene(tmp_path):
    nodes = [{"data": {"id": str(n), "name": name}} for n, name in enumerate(["DLD", "DLD", "DLAT"])]
    edges = [{"data": {"source": source, "target": "2"}} for source in "01"]
    context = resolve(read(tmp_path, json.dumps({"elements": {"nodes": nodes, "edges": edges}}))[0])
    assert (context.organism, context.mapped) == ("human", 1)
    assert sorted(context.index.labels) == ["DLAT", "DLD [0]", "DLD [1]"]
