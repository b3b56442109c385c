"""GEXF, in every version that Gephi has written."""

from xml.etree.ElementTree import Element

from ppigui.core.progress import Progress
from ppigui.formats.networks.graphs import Attributes, Graph
from ppigui.formats.text.markup import read_xml
from ppigui.formats.text.opening import Source


def read_gexf(source: Source, progress: Progress) -> Graph:
    root = read_xml(source, progress)
    declared = {
        (group.get("class"), attribute.get("id")): attribute
        for group in root.iter("attributes")
        for attribute in group.findall("attribute")
    }
    titles = {place: attribute.get("title") or str(place[1]) for place, attribute in declared.items()}
    defaults = {
        place: each.findtext("default") for place, each in declared.items() if each.findtext("default")
    }

    def described(element: Element, *own: str) -> Attributes:
        progress.check()
        values = {place: value for place, value in defaults.items() if place[0] == element.tag}
        for value in element.findall("attvalues/attvalue"):
            values[element.tag, value.get("for") or value.get("id")] = value.get("value")
        found: Attributes = {name: element.attrib[name] for name in own if name in element.attrib}
        if (position := element.find("position")) is not None:
            found.update(x=float(position.attrib["x"]), y=-float(position.attrib["y"]))
        return {titles[place]: value for place, value in values.items() if place in titles} | found

    graph = Graph()
    for node in root.iter("node"):
        graph.nodes[node.attrib["id"]] = described(node, "label")
    for edge in root.iter("edge"):
        graph.add_edge(
            edge.attrib["source"], edge.attrib["target"], described(edge, "weight", "label", "kind")
        )
    return graph.weighing_one_by_default()
