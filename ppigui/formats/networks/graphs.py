"""What the graph formats share: nodes and edges with attributes, turned into proteins and interactions."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ppigui.core.known_names import known_share
from ppigui.formats.networks.batches import Batch
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.edge_types import NOT_PROTEINS, holds_types, joined_types
from ppigui.formats.networks.protein_roster import SYMBOL
from ppigui.formats.networks.weights import no_weight_among, weight_titles
from ppigui.formats.text.tables import key, numbers
from ppigui.formats.text.values import NO_NAME

Attributes = dict[str, Any]

_NAME_TITLES = ("name", "sharedname", "label", "canonicalname")
_SYMBOL_TITLES = (
    "symbol",
    "genesymbol",
    "officialsymbol",
    "displayname",
    "preferredname",
    "genename",
    "common",
)
_BOOKKEEPING = {"suid", "selected", "sharedname", "sharedinteraction", "canonicalname", "id", "graphics"}
_SERIAL_NUMBER = re.compile(r"(n|v|node)?[-_]?\d+(::n\d+)*|[\da-f]{8}-[\da-f-]{27}")
_NO_PROTEIN = re.compile(r"(?i)disease|pathway|map|drug|compound|chemical|small.?molecule|metabolite|\w*rna")
_PROTEIN = re.compile(r"(?i)(gene|protein)s?|gene\W*(product|protein)")
_ROWS_AT_ONCE = 5000


@dataclass
class Graph:
    nodes: dict[Hashable, Attributes] = field(default_factory=dict)
    """A node's position is in its attributes `x` and `y`, with y growing downward."""
    edges: list[tuple[Hashable, Hashable, Attributes]] = field(default_factory=list)
    named_by_id: bool = False
    """Whether the nodes' ids are the proteins' names even where they look like serial numbers."""

    @classmethod
    def from_networkx(cls, graph: Any) -> "Graph":
        return cls({node: dict(data) for node, data in graph.nodes(data=True)}, list(graph.edges(data=True)))

    def add_edge(self, source: Hashable, target: Hashable, data: Attributes) -> None:
        """For a format whose edges may name nodes that it does not list."""
        self.edges.append((source, target, data))
        for node in (source, target):
            self.nodes.setdefault(node, {})

    def weighing_one_by_default(self) -> "Graph":
        if any("weight" in data for _, _, data in self.edges):
            for _, _, data in self.edges:
                data.setdefault("weight", 1.0)
        return self


def collect_graph(graph: Graph, collector: Collector) -> None:
    collector.draft.place, collector.scores.optional = "edge", True
    left_out = _nodes_to_leave_out(graph, collector)
    proteins = {node: data for node, data in graph.nodes.items() if node not in left_out}
    name_of = _collect_nodes(replace(graph, nodes=proteins), collector) | left_out
    titles = _titles(data for _, _, data in graph.edges)
    weight = _weight_attribute(graph, titles, collector)
    others = [title for title in titles if title != weight and key(title) != "name"]
    kinds = [title for title in others if _holds_types(graph, title)]
    if weight is not None:
        collector.scores.given_title = weight
        collector.scores.whole = lambda: _cells([data for _, _, data in graph.edges], weight)
    for start in range(0, len(graph.edges), _ROWS_AT_ONCE):
        sources, targets, data = zip(*graph.edges[start : start + _ROWS_AT_ONCE], strict=True)
        first, second = ([name_of.get(node, "") for node in ends] for ends in (sources, targets))
        weights = None if weight is None else _cells(data, weight)
        columns = {title: _cells(data, title) for title in others}
        lines = range(start + 1, start + len(data) + 1)
        types = joined_types([columns[title] for title in kinds])
        foreign = np.array([a in left_out or b in left_out for a, b in zip(sources, targets, strict=True)])
        unwanted = {NOT_PROTEINS: foreign}
        collector.add(Batch(lines, first, second, weights, columns, unwanted=unwanted, types=types))


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list | tuple):
        return "|".join(map(as_text, value))
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None or isinstance(value, dict) else str(value)


def _nodes_to_leave_out(graph: Graph, collector: Collector) -> dict[Hashable, str]:
    """Diseases, compounds and the like, with their labels, if nodes typed as proteins interact too."""
    titles = _titles(graph.nodes.values())
    proteins: set[Hashable] = set()
    others: dict[Hashable, str] = {}
    for title in (title for title in titles if key(title).endswith("type")):
        kinds = {node: as_text(data.get(title)) for node, data in graph.nodes.items()}
        proteins |= {node for node, kind in kinds.items() if _PROTEIN.fullmatch(kind)}
        others |= {node: kind for node, kind in kinds.items() if _NO_PROTEIN.fullmatch(kind)}
    others = {node: kind for node, kind in others.items() if node not in proteins}
    if not others:
        return {}
    listed = ", ".join(f"{kind} ({count:,})" for kind, count in Counter(others.values()).most_common(5))
    interact = any(a != b and a in proteins and b in proteins for a, b, _ in graph.edges)
    if collector.options.edge_types or not interact:
        collector.draft.warnings.append(f"Nodes that the file types as {listed} count as proteins here.")
        return {}
    collector.draft.warnings.append(f"Nodes that the file types as {listed} were left out.")
    label = next((title for title in titles if key(title) in _NAME_TITLES), "")
    return {node: as_text(graph.nodes[node].get(label) or node) for node in others}


def _collect_nodes(graph: Graph, collector: Collector) -> dict[Hashable, str]:
    data = list(graph.nodes.values())
    columns = {}
    for title in dict.fromkeys(title for each in data for title in each):
        collector.progress.check()
        columns[str(title)] = _cells(data, title)
    by_key = {key(title): title for title in reversed(columns) if any(columns[title])}
    names = [as_text(node) for node in graph.nodes]
    are_numbered = not graph.named_by_id and all(map(_SERIAL_NUMBER.fullmatch, names))
    if are_numbered and (naming := _naming_attribute(columns, by_key)):
        collector.draft.notes.append(f'Proteins are named by the attribute "{naming}".')
        # KEGG ends a label with dots where its box stands for more genes.
        names = [
            label.removesuffix("...") or name for label, name in zip(columns[naming], names, strict=True)
        ]
    uses = Counter(names)
    shared = [name for name in uses if uses[name] > 1 and name not in NO_NAME]
    collector.draft.tally(
        "remapped",
        "nodes that share a label, kept apart by their ids",
        sum(map(uses.__getitem__, shared)),
        shared,
    )
    repeats = [name if uses[name] > 1 and name not in NO_NAME else "" for name in names]
    names = [
        f"{name} [{as_text(node)}]" if repeat else name
        for name, repeat, node in zip(names, repeats, graph.nodes, strict=True)
    ]
    positions = None
    if "x" in by_key and "y" in by_key:
        positions = np.column_stack([numbers(columns.pop(by_key[axis])) for axis in "xy"])
    if symbols := next((by_key[word] for word in _SYMBOL_TITLES if word in by_key), None):
        columns[SYMBOL] = columns.pop(symbols)
    elif shared:  # With its id added, a name no longer tells the gene.
        columns[SYMBOL] = repeats
    kept = {title: cells for title, cells in columns.items() if cells != names and _is_data(title)}
    collector.add_proteins(names, kept, positions)
    return dict(zip(graph.nodes, names, strict=True))


def _naming_attribute(columns: Mapping[str, Sequence[str]], by_key: Mapping[str, str]) -> str | None:
    """The usual one or, if that only numbers the nodes again, the label with most known genes."""
    usual = [by_key[word] for word in _NAME_TITLES if word in by_key][:1]
    if usual and not all(map(_SERIAL_NUMBER.fullmatch, columns[usual[0]])):
        return usual[0]
    labels = [*usual, *(title for word, title in by_key.items() if "label" in word)]
    shares = {title: known_share(columns[title]) for title in labels}
    known = [title for title in labels if shares[title] >= 0.5]
    return max(known or usual, key=shares.__getitem__, default=None)


def _weight_attribute(graph: Graph, titles: list[str], collector: Collector) -> str | None:
    options = collector.options
    if options.ignores_weights:
        return None
    if options.weight_column is not None:
        if chosen := [title for title in titles if key(title) == key(str(options.weight_column))]:
            collector.scores.optional = False
            return chosen[0]
        known = f"They have {', '.join(titles[:30])}." if titles else "They have none."
        raise collector.error(f'The edges have no attribute "{options.weight_column}". {known}')
    candidates = list(titles)
    while found := weight_titles(candidates, candidates):
        if len(found) > 1:
            collector.draft.warnings.append(no_weight_among(found))
            break
        title = found[0]
        values = numbers(_cells([data for _, _, data in graph.edges], title))
        plainly_meant = key(title) == "weight" and not np.isnan(values).all()
        if (plainly_meant or (values >= 0).all()) and (values != 1).any() and values.any():
            collector.draft.notes.append(f'The weight is the attribute "{title}".')
            return title
        candidates.remove(title)
    return None


def _holds_types(graph: Graph, title: str) -> bool:
    """Not numbers, nor a word for an arrow. Cytoscape's GML has the type as the label."""
    if title != "label" and not holds_types(title, _cells([data for _, _, data in graph.edges[:200]], title)):
        return False
    words = set(_cells([data for _, _, data in graph.edges], title)) - {"directed", "undirected", ""}
    return "pp" in words if title == "label" else bool(np.isnan(numbers(list(words))).any())


def _titles(attributes: Iterable[Attributes]) -> list[str]:
    titles = dict.fromkeys(title for each in attributes for title in each)
    return [title for title in titles if isinstance(title, str) and _is_data(title)]


def _is_data(title: str) -> bool:
    return key(title) not in _BOOKKEEPING and not title.startswith("__")


def _cells(rows: Sequence[Mapping[str, Any]], title: str) -> list[str]:
    return [as_text(row.get(title)) for row in rows]
