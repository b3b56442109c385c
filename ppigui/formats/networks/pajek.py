"""Pajek's .net: numbered vertices, and then edges in pairs, in lists or as a matrix."""

import re

from ppigui.core.progress import Progress
from ppigui.formats.networks.graphs import Graph
from ppigui.formats.text.opening import Source

PAJEK_START = re.compile(r"^\*vertices\s+(\d+)", re.MULTILINE | re.IGNORECASE)

_WORD = re.compile(r'"([^"]*)"|(\S+)')
_NUMBER = re.compile(r"[-+]?[\d.]+([eE][-+]?\d+)?")


def read_pajek(source: Source, progress: Progress) -> Graph:
    sections = re.split(r"(?m)^\*(\w+)(.*)\n?", source.text(progress))[1:]
    graph = Graph()
    for kind, rest, body in zip(map(str.lower, sections[::3]), sections[1::3], sections[2::3], strict=True):
        if kind == "vertices" and graph.nodes:
            continue  # A partition or a vector lists them again.
        lines = [line for line in body.split("\n") if line.strip() and not line.lstrip().startswith("%")]
        if kind == "vertices" and len(sections) == 3 and 0 < len(lines) < int(rest.split()[0]):
            raise source.error("The Pajek file is cut short: it ends among the vertices.")
        relation = {"relation": rest.split('"')[1]} if '"' in rest else {}  # *Edges :2 "genetic"
        for row, line in enumerate(lines, 1):
            progress.update(row, len(lines))
            first, *others = (quoted or bare for quoted, bare in _WORD.findall(line))
            if kind == "vertices":
                is_placed = len(others) > 2 and all(map(_NUMBER.fullmatch, others[1:3]))
                graph.nodes[first] = dict(
                    zip(("label", "x", "y"), others[: 3 if is_placed else 1], strict=False)
                )
            elif kind in ("edges", "arcs"):
                is_weighted = others[1:] and _NUMBER.fullmatch(others[1])
                graph.add_edge(first, others[0], relation | ({"weight": others[1]} if is_weighted else {}))
            elif kind in ("edgeslist", "arcslist"):
                for end in others:
                    graph.add_edge(first, end, {**relation})
            elif kind == "matrix":
                for column, cell in enumerate([first, *others], 1):
                    if float(cell):
                        graph.add_edge(str(row), str(column), {"weight": cell})
    return graph.weighing_one_by_default()
