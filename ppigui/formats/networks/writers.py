"""Networks for Cytoscape, as GraphML, CX2 or SIF, with their complexes, symbols and positions."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from ppigui.core.arrays import Column, Floats
from ppigui.core.complexes import Complexes
from ppigui.core.errors import InputError
from ppigui.core.files import replacing
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.text.tables import text_line

NETWORK_TYPES = {
    ".cx2": "CX2 (Cytoscape 3.10 and later)",
    ".graphml": "GraphML",
    ".sif": "SIF, with a protein table",
}

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_RESERVED = re.compile(r"id|[xy]|(.*\.)?suid|selected|(shared )?name|shared interaction|cx element id", re.I)
"""Columns that Cytoscape keeps for itself. Its importers reject or overwrite a file's own."""
_ROWS_AT_ONCE = 2000
_CX_TYPES = {"O": "string", "f": "double", "i": "integer", "b": "boolean"}

Values = dict[str, Any]


@dataclass(frozen=True, eq=False, kw_only=True)
class Extras:
    """What goes into the file beside the network's own columns."""

    labels: Sequence[str] | None = None
    positions: Floats | None = None
    complexes: Complexes | None = None
    complex_names: Sequence[str] = ()
    complex_columns: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Other words for each complex."""
    columns: Mapping[str, Column] = field(default_factory=dict)
    """A value for each protein."""


@dataclass(frozen=True, eq=False)
class _Content:
    network: Network
    proteins: dict[str, Column]
    edges: dict[str, Column]
    positions: Floats | None
    progress: Progress

    def nodes(self) -> Iterator[tuple[int, Values, Values]]:
        """Place, attributes and position. Proteins that a cut-off left alone are left out."""
        for place, values in self._rows(self.proteins, self.network.protein_count):
            if self.network.present[place]:
                at = () if self.positions is None else self.positions[place].tolist()
                yield place, values, dict(zip("xy", at, strict=False))

    def links(self) -> Iterator[tuple[int, int, int, Values]]:
        for place, values in self._rows(self.edges, self.network.edge_count):
            first, second = self.network.edges[place].tolist()
            yield place, first, second, values

    def _rows(self, columns: dict[str, Column], count: int) -> Iterator[tuple[int, Values]]:
        for start in range(0, count, _ROWS_AT_ONCE):
            self.progress.update(start, count)
            cells = [column[start : start + _ROWS_AT_ONCE].tolist() for column in columns.values()]
            for place, row in enumerate(zip(*cells, strict=True), start):
                pairs = zip(columns, row, strict=True)
                yield place, {title: value for title, value in pairs if value != "" and value == value}


def write_network(
    network: Network, path: Path, extras: Extras | None = None, *, progress: Progress | None = None
) -> list[Path]:
    """The extension picks the format. Returns the files written, of which SIF may have two."""
    suffix, progress = path.suffix.lower(), progress or Progress()
    if suffix not in NETWORK_TYPES:
        raise InputError(f"A network is written as {', '.join(NETWORK_TYPES)}.", path)
    progress.stage(f"Writing {path.name}")
    content = _content(network, extras or Extras(), progress)
    files = {path: {".cx2": _cx2, ".graphml": _graphml, ".sif": _sif}[suffix](content)}
    if suffix == ".sif" and (len(content.proteins) > 1 or content.positions is not None):
        files[protein_table_path(path)] = _protein_table(content)
    with ExitStack() as drafts:
        for target, pieces in files.items():
            with drafts.enter_context(replacing(target)).open("w", encoding="utf-8", newline="") as file:
                file.writelines(pieces)
    return list(files)


def protein_table_path(sif: Path) -> Path:
    """SIF holds no attributes, so they go into a table beside it."""
    return sif.with_name(f"{sif.name}.proteins.tsv")


def _content(network: Network, extras: Extras, progress: Progress) -> _Content:
    proteins = {"name": np.array(network.proteins, object)}
    if (labels := extras.labels or network.symbols) and tuple(labels) != network.proteins:
        pairs = zip(labels, network.proteins, strict=True)
        proteins["symbol"] = np.array([label or name for label, name in pairs], object)
    if extras.complexes is not None:
        texts = {"complex names": extras.complex_names, **extras.complex_columns}
        proteins |= _membership(network, extras.complexes, texts)
    edges = {"interaction": np.full(network.edge_count, "pp", object)}
    if network.weights is not None:
        edges["weight"] = network.weights
    others = dict(network.edge_columns)
    if "interaction" in others and others["interaction"].dtype == object:
        edges["interaction"] = others.pop("interaction")
    return _Content(
        network,
        _joined(proteins, {**network.protein_columns, **extras.columns}),
        _joined(edges, others),
        network.positions if extras.positions is None else extras.positions,
        progress,
    )


def _joined(own: dict[str, Column], others: Mapping[str, Column]) -> dict[str, Column]:
    """Cytoscape tells no two titles apart by case, and takes no infinite numbers."""
    for title, column in others.items():
        while _RESERVED.fullmatch(title) or title.lower() in map(str.lower, own):
            title += " (input)"
        own[title] = np.where(np.isinf(column), np.nan, column) if column.dtype.kind == "f" else column
    return own


def _membership(
    network: Network, complexes: Complexes, texts: Mapping[str, Sequence[str]]
) -> dict[str, Column]:
    """Complexes count from 1. "complex" is a protein's first, for colouring; the others list them all."""
    members = complexes.members
    slots = np.argsort(members.indices, kind="stable")
    holders = members.transposed(network.protein_count)

    def listed(words: Sequence[str]) -> Column:
        return np.array(["|".join(words[holders.span(protein)]) for protein in range(len(holders))], object)

    numbers = holders.indices.tolist()
    columns = {"complexes": listed([str(number + 1) for number in numbers])}
    columns["complex"] = np.array([cell.partition("|")[0] for cell in columns["complexes"]], object)
    columns["complex count"] = holders.sizes
    for title, cells in texts.items():
        if any(cells):
            columns[title] = listed([cells[number].replace("|", "/") for number in numbers])
    if complexes.roles is not None and complexes.role_names:
        columns["complex roles"] = listed([complexes.role_names[role] for role in complexes.roles[slots]])
    return columns


def _graphml(content: _Content) -> Iterator[str]:
    def text(value: object) -> str:
        return escape(_NOT_IN_XML.sub(" ", str(value)))

    def data(values: Values, keys: dict[str, str]) -> str:
        return "".join(f'<data key="{keys[title]}">{text(value)}</data>' for title, value in values.items())

    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    axes = {} if content.positions is None else dict(zip("xy", content.positions.T, strict=True))
    keys: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
    for owner, columns in (("node", content.proteins | axes), ("edge", content.edges)):
        for title, column in columns.items():
            key = keys[owner][title] = f"{owner[0]}k{len(keys[owner])}"
            kind = _type_of(column).replace("integer", "int")
            yield f'<key id="{key}" for="{owner}" attr.name="{text(title)}" attr.type="{kind}"/>\n'
    yield f'<graph id="{text(content.network.name)}" edgedefault="undirected">\n'
    # Cytoscape takes its "shared name", on which it joins tables, from the id.
    ids = list(map(text, content.network.proteins))
    for place, values, position in content.nodes():
        yield f'<node id="{ids[place]}">{data(values | position, keys["node"])}</node>\n'
    for _, first, second, values in content.links():
        yield f'<edge source="{ids[first]}" target="{ids[second]}">{data(values, keys["edge"])}</edge>\n'
    yield "</graph>\n</graphml>\n"


def _cx2(content: _Content) -> Iterator[str]:
    network = content.network
    declared = {
        aspect: {title: {"d": _type_of(column)} for title, column in columns.items()}
        for aspect, columns in (("nodes", content.proteins), ("edges", content.edges))
    }
    aspects: dict[str, tuple[int, Iterable[Values]]] = {
        "attributeDeclarations": (1, [{"networkAttributes": {"name": {"d": "string"}}, **declared}]),
        "networkAttributes": (1, [{"name": network.name}]),
        "nodes": (int(network.present.sum()), ({"id": p, "v": v, **at} for p, v, at in content.nodes())),
        "edges": (network.edge_count, ({"id": p, "s": s, "t": t, "v": v} for p, s, t, v in content.links())),
        "visualProperties": (1, [_style(content)]),
    }
    counts = [{"name": name, "elementCount": count} for name, (count, _) in aspects.items()]
    yield f'[{{"CXVersion": "2.0", "hasFragments": false}},\n{json.dumps({"metaData": counts})},\n'
    for name, (_, elements) in aspects.items():
        yield f'{{"{name}": ['
        for place, element in enumerate(elements):
            yield (",\n" if place else "\n") + json.dumps(element)
        yield "]},\n"
    yield '{"status": [{"error": "", "success": true}]}]\n'


def _style(content: _Content) -> Values:
    """Small grey discs that carry their symbols, since Cytoscape shows no label unless told to."""
    label = {"attribute": "symbol" if "symbol" in content.proteins else "name", "type": "string"}
    node = {
        "NODE_SHAPE": "ellipse",
        "NODE_WIDTH": 30.0,
        "NODE_HEIGHT": 30.0,
        "NODE_BACKGROUND_COLOR": "#C8CDD4",
    }
    return {
        "default": {"network": {}, "node": node, "edge": {"EDGE_LINE_COLOR": "#999999", "EDGE_WIDTH": 1.0}},
        "nodeMapping": {"NODE_LABEL": {"type": "PASSTHROUGH", "definition": label}},
        "edgeMapping": {},
    }


def _sif(content: _Content) -> Iterator[str]:
    names = content.network.proteins
    for _, first, second, values in content.links():
        yield text_line([names[first], values.get("interaction", "pp"), names[second]])
    for place in np.flatnonzero(content.network.present & (content.network.degrees == 0)).tolist():
        yield text_line([names[place]])


def _protein_table(content: _Content) -> Iterator[str]:
    titles = [*content.proteins, *("" if content.positions is None else "xy")]
    yield text_line(titles)
    for _, values, position in content.nodes():
        yield text_line(map((values | position).get, titles))


def _type_of(column: Column) -> str:
    return _CX_TYPES.get(column.dtype.kind, "string")
