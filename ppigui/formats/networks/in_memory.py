"""Networks from a networkx graph or a pandas table, under the same rules as from a file."""

from pathlib import Path
from typing import TYPE_CHECKING

from ppigui.core.account import Account
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.edge_list import edge_list_layout, read_edge_list
from ppigui.formats.networks.graphs import Graph, as_text, collect_graph
from ppigui.formats.networks.options import NetworkOptions
from ppigui.formats.networks.reading import AS_GUESSED
from ppigui.formats.text.opening import Source
from ppigui.formats.text.tables import table_of

if TYPE_CHECKING:
    import networkx
    import pandas


def network_from_graph(
    graph: "networkx.Graph", options: NetworkOptions = AS_GUESSED, *, progress: Progress | None = None
) -> tuple[Network, Account]:
    """A protein's name is its node as text. Directions and parallel edges are merged."""
    collector = Collector(None, "networkx graph", options, progress or Progress())
    converted = Graph.from_networkx(graph)
    converted.named_by_id = True
    collect_graph(converted, collector)
    return collector.finish(graph.name or "Network")


def network_from_frame(
    frame: "pandas.DataFrame", options: NetworkOptions = AS_GUESSED, *, progress: Progress | None = None
) -> tuple[Network, Account]:
    """One interaction a row. The columns' roles are guessed as in a file, unless the options give them."""
    header = [title for title in frame.columns if isinstance(title, str)]
    values = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    rows = [list(map(as_text, row)) for row in values]
    table = table_of(Source(Path("table")), header if len(header) == frame.shape[1] else [], rows)
    format, roles = edge_list_layout(table, options)
    roles.require_one_reading()
    collector = Collector(None, format, options, progress or Progress())
    collector.draft.place = "row"
    read_edge_list(roles, collector)
    return collector.finish("Network")
