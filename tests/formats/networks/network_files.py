"""Small network files that the tests write, and ways to look at what was read."""

import io
import json
import zipfile

import xlsxwriter

from ppigui.formats.networks.reading import NetworkOptions, read_network


def read(folder, content, name="network.txt", **options):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_network(folder / name, NetworkOptions(**options))


def edges_of(network):
    """Such as {"A B": 0.9}, with None for a weight if there are none."""
    weights = [None] * network.edge_count if network.weights is None else network.weights.tolist()
    pairs = (f"{network.proteins[u]} {network.proteins[v]}" for u, v in network.edges.tolist())
    return dict(zip(pairs, weights, strict=True))


def counts(account, outcome):
    return {entry.reason: entry.count for entry in account.entries if entry.outcome == outcome}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def workbook(sheets, top=0, left=0):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "d-mmm", "in_memory": True}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for line, cells in enumerate(rows, top):
                sheet.write_row(line, left, cells)
    return buffer.getvalue()


def mitab_row(first, second, **fields):
    """A row of MITAB 2.7, with other columns given by their numbers from 1, as in c36="true"."""
    cells = [first, second, *["-"] * 40]
    given = {"c7": 'psi-mi:"MI:0018"(two hybrid)', "c10": "taxid:9606(human)", "c11": "taxid:9606(human)"}
    for column, cell in (given | fields).items():
        cells[int(column[1:]) - 1] = cell
    return "\t".join(cells) + "\n"


BIOGRID_HEADER = (
    "#BioGRID Interaction ID\tEntrez Gene Interactor A\tEntrez Gene Interactor B\t"
    "Systematic Name Interactor A\tSystematic Name Interactor B\tOfficial Symbol Interactor A\t"
    "Official Symbol Interactor B\tExperimental System Type\tOrganism ID Interactor A\t"
    "Organism ID Interactor B\tScore\n"
)
BIOGRID = BIOGRID_HEADER + (
    "1\t7157\t4193\t-\t-\tTP53\tMDM2\tphysical\t9606\t9606\t-\n"
    "2\t4193\t7157\t-\t-\tMDM2\tTP53\tphysical\t9606\t9606\t-1.5\n"
    "3\t7157\t472\t-\t-\tTP53\tATM\tgenetic\t9606\t9606\t-\n"
    "4\t7157\t17246\t-\t-\tTP53\tMdm2\tphysical\t9606\t10090\t-\n"
)

# Each of these holds TP53 - MDM2 (0.9) and MDM2 - MDM4 (0.5), with TP53 at (10, 20) and a level of 1.5.
_NODES = [(1, "TP53", 10, 20, 1.5), (2, "MDM2", 30, 40, 2), (3, "MDM4", 50, 10, 3)]
_EDGES = [(7, 1, 2, 0.9), (8, 2, 3, 0.5)]


def _filled(node, edge=""):
    return "".join(node.format(*each) for each in _NODES) + "".join(edge.format(*each) for each in _EDGES)


def _table(titles, rows):
    lines = [["CyCSV-Version", "1"], titles, ["java.lang.Long"], [""], ["a table", ""], *rows]
    return "".join(",".join(f'"{cell}"' for cell in line) + "\n" for line in lines)


_XGMML = '<graph xmlns="http://www.cs.rpi.edu/XGMML" xmlns:cy="c" xmlns:xlink="x" {}>{}</graph>'
GRAPH_FILES = {
    "GraphML": '<?xml version="1.0"?>\n<graphml>'
    + "".join(
        f'<key id="{key}" for="all" attr.name="{key}" attr.type="double"/>'
        for key in ("x", "y", "level", "weight")
    )
    + '<key id="n" for="node" attr.name="name" attr.type="string"/><graph edgedefault="directed">'
    + _filled(
        '<node id="n{}"><data key="n">{}</data><data key="x">{}</data><data key="y">{}</data>'
        '<data key="level">{}</data></node>\n',
        '<edge id="{}" source="n{}" target="n{}"><data key="weight">{}</data></edge>\n',
    )
    + "</graph></graphml>",
    "GEXF": '<gexf xmlns="http://www.gexf.net/1.3" xmlns:viz="http://www.gexf.net/1.3/viz"><graph>'
    + '<attributes class="node"><attribute id="0" title="level" type="float"/></attributes><nodes>'
    + _filled(
        '<node id="{}" label="{}"><viz:position x="{}" y="-{}"/>'
        '<attvalues><attvalue for="0" value="{}"/></attvalues></node>\n'
    )
    + "</nodes><edges>"
    + _filled("", '<edge id="{}" source="{}" target="{}" weight="{}"/>\n')
    + "</edges></graph></gexf>",
    "GML": 'Creator "test"\ngraph\n[\n'
    + _filled(
        'node [ id {} label "{}" graphics [ x {} y {} ] level {} ]\n',
        "edge [ id {} source {} target {} weight {} ]\n",
    )
    + "edge [ source 2 target 1 weight 1e-05 ]\n]\n",
    "Pajek": "% A comment\n*Vertices 3\n"
    + _filled('{} "{}" {} {}\n')
    + "*Arcs\n*Edges\n"
    + _filled("", "{1} {2} {3}\n"),
    "XGMML": _XGMML.format(
        "",
        _filled(
            '<node id="-{}" label="{}"><graphics x="{}" y="{}"/><att name="level" value="{}"/></node>\n',
            '<edge id="{}" source="-{}" target="-{}"><att name="weight" value="{}"/></edge>\n',
        ),
    ),
    "Cytoscape.js JSON": json.dumps(
        {
            "elements": {
                "nodes": [
                    {"data": {"id": str(i), "name": name, "level": level}, "position": {"x": x, "y": y}}
                    for i, name, x, y, level in _NODES
                ],
                "edges": [
                    {"data": {"source": str(s), "target": str(t), "weight": w}} for _, s, t, w in _EDGES
                ],
            }
        }
    ),
    "CX": json.dumps(
        [
            {"numberVerification": []},
            *({"nodes": [{"@id": node[0], "n": node[1]}]} for node in _NODES),
            {"edges": [{"@id": i, "s": s, "t": t} for i, s, t, _ in _EDGES]},
            {"nodeAttributes": [{"po": node[0], "n": "level", "v": str(node[4])} for node in _NODES]},
            {"edgeAttributes": [{"po": edge[0], "n": "weight", "v": edge[3]} for edge in _EDGES]},
            {"cartesianLayout": [{"node": i, "x": x, "y": y} for i, _, x, y, _ in _NODES]},
        ]
    ),
    "CX2": json.dumps(
        [
            {"CXVersion": "2.0"},
            {"attributeDeclarations": [{"nodes": {"name": {"a": "n"}}, "edges": {"weight": {"v": 0.5}}}]},
            {"nodes": [{"id": i, "x": x, "y": y, "v": {"n": n, "level": v}} for i, n, x, y, v in _NODES]},
            {"edges": [{"id": 7, "s": 1, "t": 2, "v": {"weight": 0.9}}, {"id": 8, "s": 2, "t": 3}]},
        ]
    ),
}
SESSION = {
    "Session/3.0.0.version": "",
    "Session/networks/50-All.xgmml": _XGMML.format(
        'id="50" cy:registered="0"',
        '<att><graph id="60" label="Whole" cy:registered="1">'
        + _filled('<node id="{}" label="{}"/>', '<edge id="{}" source="{}" target="{}"/>')
        + '</graph></att><att><graph id="70" label="Part" cy:registered="1">'
        + '<node xlink:href="#1"/><node xlink:href="#2"/><edge xlink:href="#7"/></graph></att>',
    ),
    "Session/views/60-90-Whole.xgmml": _XGMML.format(
        "", _filled('<node id="9{0}" cy:nodeId="{0}"><graphics x="{2}" y="{3}"/></node>')
    ),
    "Session/tables/50-All/SHARED_ATTRS-org.cytoscape.model.CyNode-50+shared+node.cytable": _table(
        ["SUID", "shared name", "level"], [(node[0], node[1], node[4]) for node in _NODES]
    ),
    "Session/tables/50-All/SHARED_ATTRS-org.cytoscape.model.CyEdge-50+shared+edge.cytable": _table(
        ["SUID", "weight"], [(edge[0], edge[3]) for edge in _EDGES]
    ),
}
