"""CX and CX2, the JSON of NDEx and Cytoscape: a list of aspects, each of which may come in fragments."""

from collections import defaultdict
from typing import Any

from ppigui.core.progress import Progress
from ppigui.formats.networks.graphs import Attributes, Graph
from ppigui.formats.text.markup import read_json
from ppigui.formats.text.opening import Source


def read_cx(source: Source, progress: Progress) -> Graph:
    aspects = _aspects(source, progress)
    nodes = {node["@id"]: _renamed(node, n="name", r="represents") for node in aspects["nodes"]}
    edges = {
        edge.get("@id", -1 - i): _renamed(edge, i="interaction") for i, edge in enumerate(aspects["edges"])
    }
    for described, aspect in ((nodes, "nodeAttributes"), (edges, "edgeAttributes")):
        for attribute in aspects[aspect]:
            for owner in attribute["po"] if isinstance(attribute["po"], list) else [attribute["po"]]:
                described.get(owner, {})[attribute["n"]] = attribute.get("v")
    for position in aspects["cartesianLayout"]:
        nodes.get(position["node"], {}).update(x=position["x"], y=position["y"])
    ends = ((edge["s"], edge["t"]) for edge in aspects["edges"])
    return Graph(nodes, [(*pair, data) for pair, data in zip(ends, edges.values(), strict=True)])


def read_cx2(source: Source, progress: Progress) -> Graph:
    aspects = _aspects(source, progress)

    def described(aspect: str) -> list[tuple[Attributes, Attributes]]:
        declared = {
            n: d for each in aspects["attributeDeclarations"] for n, d in each.get(aspect, {}).items()
        }
        titles = {about["a"]: name for name, about in declared.items() if "a" in about}
        defaults = {name: about["v"] for name, about in declared.items() if "v" in about}
        return [
            (each, defaults | {titles.get(name, name): value for name, value in each.get("v", {}).items()})
            for each in aspects[aspect]
        ]

    return Graph(
        {node["id"]: data | _renamed(node, x="x", y="y") for node, data in described("nodes")},
        [(edge["s"], edge["t"], data) for edge, data in described("edges")],
    )


def _aspects(source: Source, progress: Progress) -> defaultdict[str, list[Any]]:
    aspects: defaultdict[str, list[Any]] = defaultdict(list)
    for fragment in read_json(source, progress):
        for name, elements in fragment.items():
            if isinstance(elements, list):
                aspects[name] += elements
    return aspects


def _renamed(element: Attributes, **titles: str) -> Attributes:
    return {title: element[short] for short, title in titles.items() if short in element}
