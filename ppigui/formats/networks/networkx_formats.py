"""The formats that networkx reads, after mending what real programs write and it refuses."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ppigui.core.progress import Progress
from ppigui.formats.networks.graphs import Graph
from ppigui.formats.text.delimited import COMMENT
from ppigui.formats.text.markup import WatchedBytes, xml_text
from ppigui.formats.text.opening import Source

GML_START = re.compile(r"^[ \t]*graph\s*\[", re.MULTILINE)
EDGE_LIST_START = re.compile(r"\A(?:(?:#.*)?\n)*[^{\n]+([ \t,;|])\{(?:'\w.*)?\}$", re.MULTILINE)
"""As networkx writes it: A B {'weight': 0.5}"""

_NAMESPACE = re.compile(r"""\sxmlns\s*=\s*["'][^"']*["']""")


def read_graphml(source: Source, progress: Progress) -> Graph:
    import networkx as nx

    text = _in_namespace(xml_text(source, progress), "graphml", "http://graphml.graphdrawing.org/xmlns")
    # As text, 007 stays 007, and an NA among numbers is no error.
    text = re.sub(r"""attr\.type\s*=\s*["']\w+["']""", 'attr.type="string"', text)
    node_type: Any = _checking(progress)
    with warnings.catch_warnings(action="ignore"):
        found = nx.read_graphml(WatchedBytes(text, progress), node_type, force_multigraph=True)
    graph = Graph.from_networkx(found)
    graph.nodes = {node: found.graph["node_default"] | data for node, data in graph.nodes.items()}
    if defaults := found.graph["edge_default"]:
        graph.edges = [(u, v, defaults | data) for u, v, data in graph.edges]
    return graph


def read_gml(source: Source, progress: Progress) -> Graph:
    import networkx as nx

    text = source.text(progress).encode("ascii", "xmlcharrefreplace").decode()
    # Cytoscape and igraph repeat edges without saying so. networkx would read 1e-05 as 1.
    text = GML_START.sub("graph [ multigraph 1 ", re.sub(r"(?m)^[ \t]*multigraph\s+\d", "", text), count=1)
    text = re.sub(r'("[^"]*")|(?<=\s)([-+]?\d+)(?=[eE][-+]?\d)', lambda m: m[1] or f"{m[2]}.0", text)
    text = re.sub(r"(?m)(?<=[ \t])(NaN|NA|[-+]?Inf)$", r'"\1"', text)
    by_id: Any = None
    graph = Graph.from_networkx(nx.parse_gml(_watched(text.split("\n"), progress), label=by_id))
    for data in graph.nodes.values():
        if isinstance(graphics := data.pop("graphics", None), dict):
            data.update({axis: graphics[axis] for axis in "xy" if axis in graphics})
    return graph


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
