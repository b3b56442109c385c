"""Cytoscape.js JSON, the node-link JSON of networkx and D3, and replies of STRING's API."""

from ppigui.core.progress import Progress
from ppigui.formats.networks.graphs import Graph
from ppigui.formats.text.markup import read_json
from ppigui.formats.text.opening import Source


def read_cytoscape_js(source: Source, progress: Progress) -> Graph:
    """Elements come in one list or in groups, with their attributes under `data` or beside their ids."""
    document = read_json(source, progress)
    elements = document.get("elements", document) if isinstance(document, dict) else document
    if isinstance(elements, dict):
        elements = [each for group in ("nodes", "edges", "links") for each in elements.get(group, [])]
    graph = Graph()
    for element in elements:
        data = dict(element.get("data", element))
        if "source" in data and "target" in data:
            graph.edges.append((str(data.pop("source")), str(data.pop("target")), data))
        else:
            graph.nodes[str(data.pop("id", len(graph.nodes)))] = data | element.get("position", {})
    return graph


def read_string_reply(source: Source, progress: Progress) -> Graph:
    graph = Graph()
    for row in read_json(source, progress):
        ends = [row.pop(f"preferredName_{side}") for side in "AB"]
        for name, side in zip(ends, "AB", strict=True):
            graph.nodes[name] = {"STRING": row.pop(f"stringId_{side}")}
        graph.edges.append((ends[0], ends[1], row))
    return graph
