"""The networks inside a Cytoscape session (.cys): a zip archive of XGMML, views and tables."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from ppigui.core.progress import Progress
from ppigui.formats.networks.graphs import Attributes, Graph
from ppigui.formats.networks.xgmml import attributes
from ppigui.formats.text.markup import read_xml
from ppigui.formats.text.opening import Source

_MARK = re.compile(r"[^/]+/(cysession\.xml|[\d.]+\.version)")
_NETWORK_FILE = re.compile(r"[^/]+/(networks/)?[^/.][^/]*\.xgmml")
_TABLE_FILE = re.compile(
    r"[^/]+/tables/(\d+)-[^/]*/(?:SHARED|LOCAL)_ATTRS-[\w.]+\.Cy(?:Node|Edge)-.*\.cytable"
)


@dataclass(frozen=True)
class _Saved:
    """A network's element, and that of its collection, which defines the nodes and edges it refers to."""

    element: Element
    collection: Element


class SessionArchive:
    def __init__(self, path: Path, progress: Progress) -> None:
        self._path, self._progress = path, progress
        self._members = Source(path).members()
        self._saved: dict[str, _Saved] = {}
        for saved in sorted(self._networks(), key=lambda saved: -len(saved.element.findall("edge"))):
            name = saved.element.get("label") or "Network"
            self._saved[f"{name} ({len(self._saved) + 1})" if name in self._saved else name] = saved
        if not self._saved:
            raise Source(path).error("The Cytoscape session holds no network.")

    @property
    def names(self) -> list[str]:
        """Largest first."""
        return list(self._saved)

    def graph(self, name: str) -> Graph:
        saved = self._saved[name]
        defined = {(each.tag, each.get("id")): each for each in saved.collection.iter() if each.get("id")}
        nodes, edges = (
            [defined.get((tag, e.get("href", "").rpartition("#")[2]), e) for e in saved.element.findall(tag)]
            for tag in ("node", "edge")
        )
        rows = self._table_rows(saved)
        for node in self._view_nodes(saved):
            position = {axis: value for axis, value in attributes(node).items() if axis in ("x", "y")}
            rows.setdefault(node.get("nodeId", ""), {}).update(position)

        def described(element: Element) -> Attributes:
            self._progress.check()
            return attributes(element) | rows.get(element.get("id", ""), {})

        return Graph(
            {node.attrib["id"]: described(node) for node in nodes if "id" in node.attrib},
            [(edge.get("source"), edge.get("target"), described(edge)) for edge in edges],
        )

    def _networks(self) -> Iterator[_Saved]:
        for member in filter(_NETWORK_FILE.fullmatch, self._members):
            root = read_xml(Source(self._path, member), self._progress)
            for graph in root.iter("graph"):
                # Cytoscape 2 keeps one network a file; 3 marks those that the user sees.
                shown = graph.get("registered", "1" if graph is root else "0") in ("1", "true")
                if shown and graph.find("node") is not None:
                    yield _Saved(graph, root)

    def _table_rows(self, saved: _Saved) -> dict[str, Attributes]:
        """The attributes of nodes and edges by their ids: the collection's, then the network's own."""
        rows: dict[str, Attributes] = {}
        for owner in (saved.collection, saved.element):
            for member in self._members:
                if (match := _TABLE_FILE.fullmatch(member)) and match[1] == owner.get("id"):
                    lines = csv.reader(io.StringIO(Source(self._path, member).text(self._progress)))
                    titles = next(lines)
                    titles = next(lines) if titles[0] == "CyCSV-Version" else titles
                    for cells in filter(None, lines):
                        self._progress.check()
                        values = zip(titles, cells, strict=False)
                        given = {title: cell.replace("\n", "|") for title, cell in values if cell}
                        rows.setdefault(cells[0], {}).update(given)
        return rows

    def _view_nodes(self, saved: _Saved) -> list[Element]:
        view = re.compile(rf"[^/]+/views/{re.escape(saved.element.get('id', ''))}-.*\.xgmml")
        member = next(filter(view.fullmatch, self._members), None)
        return read_xml(Source(self._path, member), self._progress).findall("node") if member else []


def is_session(path: Path) -> bool:
    return any(map(_MARK.fullmatch, Source(path).members()))
