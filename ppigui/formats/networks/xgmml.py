"""XGMML, the XML that Cytoscape exports and keeps in its sessions."""

from xml.etree.ElementTree import Element

from ppigui.core.progress import Progress
from ppigui.formats.networks.graphs import Attributes, Graph
from ppigui.formats.text.markup import read_xml
from ppigui.formats.text.opening import Source


def read_xgmml(source: Source, progress: Progress) -> Graph:
    root = read_xml(source, progress)
    graph = Graph()
    for node in root.iter("node"):
        if "href" not in node.attrib:
            progress.check()
            graph.nodes[node.get("id") or node.attrib["label"]] = attributes(node)
    for edge in root.iter("edge"):
        if "href" not in edge.attrib:
            progress.check()
            graph.edges.append((edge.attrib["source"], edge.attrib["target"], attributes(edge)))
    return graph


def attributes(element: Element) -> Attributes:
    """A node's or an edge's `att` children, and a node's label and position."""
    own = ("label",) if element.tag == "node" else ("weight",)
    found: Attributes = {name: element.attrib[name] for name in own if name in element.attrib}
    for att in element.findall("att"):
        if (name := att.get("name")) and att.get("hidden") not in ("1", "true"):
            found[name] = att.get("value") or [item.get("value") for item in att.findall("att")]
    if (graphics := element.find("graphics")) is not None:
        found.update({axis: graphics.attrib[axis] for axis in "xy" if axis in graphics.attrib})
    return found
