"""The formats that networkx reads, after mending what real programs write and it refuses."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence

from ppigui.core.progress import Progress
from ppigui.formats.networks.graphs import Graph
from ppigui.formats.text.delimited import COMMENT
from ppigui.formats.text.markup import WatchedBytes, xml_text
from ppigui.formats.text.opening import Source

GML_START = re.compile(r"^[ \t]*graph\s*\[", re.MULTILINE)
PAJEK_START = re.compile(r"^\*vertices\s+(\d+)", re.MULTILINE | re.IGNORECASE)
EDGE_LIST_START = re.compile(r"\A(?:(?:#.*)?\n)*[^{\n]+([ \t,;|])\{(?:'\w.*)?\}$", re.MULTILINE)
"""As networkx writes it: A B {'weight': 0.5}"""

_NAMESPACE = re.compile(r"""\sxmlns\s*=\s*["'][^"']*["']""")
_GEXF = "http://www.gexf.net/1.2draft"


def read_graphml(source: Source, progress: Progress) -> Graph:
    import networkx as nx

    text = _in_namespace(xml_text(source, progress), "graphml", "http://graphml.graphdrawing.org/xmlns")
    # As text, 007 stays 007, and an NA among numbers is no error.
    text = re.sub(r"""attr\.type\s*=\s*["']\w+["']""", 'attr.type="string"', text)
    with warnings.catch_warnings(action="ignore"):
        found = nx.read_graphml(WatchedBytes(text, progress), _checking(progress), force_multigraph=True)
    graph = Graph.from_networkx(found)
    graph.nodes = {node: found.graph["node_default"] | data for node, data in graph.nodes.items()}
    if defaults := found.graph["edge_default"]:
        graph.edges = [(u, v, defaults | data) for u, v, data in graph.edges]
    return graph


def read_gexf(source: Source, progress: Progress) -> Graph:
    import networkx as nx

    # networkx knows only some of the namespaces that Gephi has used.
    text = _in_namespace(xml_text(source, progress), "gexf", _GEXF)
    text = re.sub(r"""xmlns:viz\s*=\s*["'][^"']*["']""", f'xmlns:viz="{_GEXF}/viz"', text, count=1)
    text = re.sub(r"""<viz:(color|size|shape|thickness)\b[^>]*/>|\stype=["'](un)?directed["']""", "", text)
    text = re.sub(r"""(<attribute\s[^>]*\btype=)["']\w+["']""", r'\1"string"', text)
    text = re.sub(r"(<attvalue\s[^>]*?\b)id=", r"\1for=", text)
    graph = Graph.from_networkx(nx.read_gexf(WatchedBytes(text, progress), _checking(progress)))
    for data in graph.nodes.values():
        data.pop("pid", None)
        if position := data.pop("viz", {}).get("position"):
            data.update(x=position["x"], y=-position["y"])
    return _weighing_one_by_default(graph)


def read_gml(source: Source, progress: Progress) -> Graph:
    import networkx as nx

    text = source.text(progress).encode("ascii", "xmlcharrefreplace").decode()
    # Cytoscape and igraph repeat edges without saying so. networkx would read 1e-05 as 1.
    text = GML_START.sub("graph [ multigraph 1 ", re.sub(r"(?m)^[ \t]*multigraph\s+\d", "", text), count=1)
    text = re.sub(r'("[^"]*")|(?<=\s)([-+]?\d+)(?=[eE][-+]?\d)', lambda m: m[1] or f"{m[2]}.0", text)
    text = re.sub(r"(?m)(?<=[ \t])(NaN|NA|[-+]?Inf)$", r'"\1"', text)
    graph = Graph.from_networkx(nx.parse_gml(_watched(text.split("\n"), progress), label=None))
    for data in graph.nodes.values():
        if isinstance(graphics := data.pop("graphics", None), dict):
            data.update({axis: graphics[axis] for axis in "xy" if axis in graphics})
    return graph


def read_pajek(source: Source, progress: Progress) -> Graph:
    import networkx as nx

    sections = re.split(r"(?m)^\*(\w+)(.*)\n?", source.text(progress))[1:]
    vertices: dict[str, str] = {}
    edges: list[str] = []
    for kind, rest, body in zip(sections[::3], sections[1::3], sections[2::3], strict=True):
        rows = [line.strip() for line in body.split("\n") if line.strip() and not line.startswith("%")]
        if kind.lower() == "vertices" and not vertices:
            vertices = {row.split()[0]: row if row.split()[1:] else f"{row} {row}" for row in rows}
            if rows and len(rows) < int(rest.split()[0]) and len(sections) == 3:
                raise source.error("The Pajek file is cut short: it ends among the vertices.")
        elif kind.lower() in ("edges", "arcs"):
            edges += [" ".join(row.split()[:3]) for row in rows]
        elif kind.lower() in ("edgeslist", "arcslist"):
            edges += [f"{row[0]} {end}" for row in map(str.split, rows) for end in row[1:]]
        elif kind.lower() == "matrix":
            cells = ((u, v, cell) for u, row in enumerate(rows, 1) for v, cell in enumerate(row.split(), 1))
            edges += [f"{u} {v} {cell}" for u, v, cell in cells if float(cell)]
    # networkx takes one list of vertices and one of edges, and wants a shape after a position.
    lines = [f"*vertices {len(vertices)}", *(f"{row} ellipse" for row in vertices.values()), "*edges", *edges]
    graph = Graph.from_networkx(nx.parse_pajek(_watched(lines, progress)))
    graph.nodes = {node: {a: data[a] for a in "xy" if a in data} for node, data in graph.nodes.items()}
    return _weighing_one_by_default(graph)


def read_edge_list(source: Source, progress: Progress) -> Graph:
    import networkx as nx

    text = source.text(progress)
    start = EDGE_LIST_START.match(text)
    assert start
    text = re.sub(r"np\.(?:float|int|str_)\d*\(([^()]*)\)", r"\1", text)
    text = re.sub(r"(?<=': )(?:nan|-?inf)(?=[,}])", "None", text)
    lines = [line for line in text.split("\n") if not COMMENT.match(line)]
    found = nx.parse_edgelist(_watched(lines, progress), "\0", start[1], nx.MultiGraph)
    return Graph.from_networkx(found)


def _in_namespace(text: str, root: str, namespace: str) -> str:
    def mended(tag: re.Match[str]) -> str:
        return f'<{root} xmlns="{namespace}"{_NAMESPACE.sub("", tag[1])}'

    return re.sub(rf"<{root}\b([^>]*)", mended, text, count=1)


def _checking(progress: Progress) -> Callable[[str], str]:
    """A node type that changes nothing, and lets Cancel in while networkx builds its graph."""

    def node(name: str) -> str:
        progress.check()
        return name

    return node


def _watched(lines: Sequence[str], progress: Progress) -> Iterator[str]:
    for done, line in enumerate(lines):
        progress.update(done, len(lines))
        yield line


def _weighing_one_by_default(graph: Graph) -> Graph:
    if any("weight" in data for _, _, data in graph.edges):
        for _, _, data in graph.edges:
            data.setdefault("weight", 1.0)
    return graph
