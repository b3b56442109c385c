"""Any network file, recognised by its content and read."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path

from ppigui.core.account import Account
from ppigui.core.errors import ChoiceNeeded, InputError
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.formats.networks import cx, gexf, json_graphs, networkx_formats, pajek, xgmml
from ppigui.formats.networks.adjacency_list import (
    ADJACENCY_LIST,
    holds_only_names,
    is_adjacency_list,
    is_ragged,
    read_adjacency_list,
)
from ppigui.formats.networks.biogrid import biogrid_table, read_biogrid
from ppigui.formats.networks.collecting import Collector
from ppigui.formats.networks.column_roles import Roles
from ppigui.formats.networks.columns import take_header
from ppigui.formats.networks.counts_line import below_counts
from ppigui.formats.networks.cytoscape_session import SessionArchive, is_session
from ppigui.formats.networks.edge_list import EDGE_LIST, edge_list_layout, read_edge_list
from ppigui.formats.networks.graphs import Graph, collect_graph
from ppigui.formats.networks.matrix import find_matrix, read_matrix
from ppigui.formats.networks.mitab import mitab_table, read_mitab
from ppigui.formats.networks.options import NO_WEIGHT, NetworkOptions, NoRoles
from ppigui.formats.networks.psimi_xml import PSIMI_XML, read_psimi_xml
from ppigui.formats.networks.sif import looks_like_sif, read_sif
from ppigui.formats.text.delimited import SEPARATORS
from ppigui.formats.text.markup import parsing, xml_root
from ppigui.formats.text.opening import Source, data_members, pick
from ppigui.formats.text.tables import Table, peek

__all__ = ["ChoiceNeeded", "NetworkFile", "NetworkOptions", "examine", "read_network"]

AS_GUESSED = NetworkOptions()
MITAB, BIOGRID = "PSI-MITAB", "BioGRID TAB"
DATABASES = (MITAB, BIOGRID, PSIMI_XML)

_GRAPH_READERS: dict[str, Callable[[Source, Progress], Graph]] = {
    "GraphML": networkx_formats.read_graphml,
    "GEXF": gexf.read_gexf,
    "GML": networkx_formats.read_gml,
    "Pajek": pajek.read_pajek,
    "networkx edge list": networkx_formats.read_edge_list,
    "XGMML": xgmml.read_xgmml,
    "CX": cx.read_cx,
    "CX2": cx.read_cx2,
    "Cytoscape.js JSON": json_graphs.read_cytoscape_js,
    "STRING reply": json_graphs.read_string_reply,
}
_XML_ROOTS = {"graphml": "GraphML", "gexf": "GEXF", "graph": "XGMML"}
_JSON_MARKS = {
    '"CXVersion"': "CX2",
    '"numberVerification"|"metaData"|"@id"': "CX",
    '"stringId_A"': "STRING reply",
    '"(elements|nodes|data)"': "Cytoscape.js JSON",
}


@dataclass(frozen=True, eq=False)
class NetworkFile:
    """How a file will be read, as far as its start tells."""

    path: Path
    options: NetworkOptions
    format: str
    name: str
    collect: Callable[[Collector], None]
    table: Table | None = None
    """Only for the tabular formats."""
    roles: Roles | None = None
    """None for a format whose columns are fixed, and for a table in which none were found."""
    members: Sequence[str] = ()
    sheets: Sequence[str] = ()
    """Those that could hold a network."""
    session_networks: Sequence[str] = ()

    @property
    def columns_open(self) -> bool:
        return self.roles is not None or self.format == EDGE_LIST

    @property
    def declared(self) -> bool:
        """Whether a signature or the titles say that this is a network, and not only the values."""
        if self.roles:
            return self.roles.titled or self.roles.first == self.roles.second or self.format != EDGE_LIST
        return self.format not in (EDGE_LIST, ADJACENCY_LIST)

    @property
    def lacks_roles(self) -> bool:
        return self.columns_open and self.roles is None

    @property
    def ambiguous(self) -> bool:
        """Whether the user should look before it is read."""
        is_guess = self.format == ADJACENCY_LIST or bool(self.roles and self.roles.query)
        return is_guess or bool(self._choices_made())

    @property
    def column_roles(self) -> dict[int, str]:
        if (roles := self.roles) is None:
            return {}
        ends = ("Bait", "Prey") if roles.baits else ("First protein", "Second protein")
        words: dict[int | None, str] = dict.fromkeys(roles.types, "Edge type")
        words |= {roles.label: "Yes or no", roles.weight: "Weight"}
        words |= {
            roles.first: ends[0],
            roles.second: "Both proteins" if roles.first == roles.second else ends[1],
        }
        return {place: role for place, role in words.items() if place is not None}

    @property
    def first_reading(self) -> NetworkOptions:
        """Options that settle any doubt about the columns, in favour of those that `roles` holds."""
        if (roles := self.roles) is None or not roles.doubt:
            return self.options
        weight = NO_WEIGHT if roles.weight is None else roles.weight + 1
        return replace(
            self.options, first_column=roles.first + 1, second_column=roles.second + 1, weight_column=weight
        )

    def read(self, progress: Progress) -> tuple[Network, Account]:
        if self.roles:
            self.roles.require_one_reading()
        progress.stage(f"Reading {self.path.name}")
        collector = Collector(self.path, self.format, self.options, progress)
        collector.draft.warnings += self._choices_made()
        try:
            self.collect(collector)
            return collector.finish(self.name)
        except MemoryError:
            raise InputError("There is not enough memory to read this network.", self.path) from None

    def _choices_made(self) -> list[str]:
        choices = [
            ("file", self.members, self.options.member),
            ("sheet", self.sheets, self.options.sheet),
            ("network", self.session_networks, self.options.session_network),
        ]
        return [
            f'The {kind} "{names[0]}" was read. Others: {", ".join(names[1:6])}{", …" if names[6:] else "."}'
            for kind, names, chosen in choices
            if len(names) > 1 and chosen is None
        ]


def read_network(
    path: str | PathLike[str], options: NetworkOptions = AS_GUESSED, *, progress: Progress | None = None
) -> tuple[Network, Account]:
    """The network in a file of any known format, and the account of how it was read."""
    progress = progress or Progress()
    return examine(path, options, progress=progress).read(progress)


def examine(
    path: str | PathLike[str], options: NetworkOptions = AS_GUESSED, *, progress: Progress | None = None
) -> NetworkFile:
    path, progress = Path(path), progress or Progress()
    if is_session(path):
        return _session_file(path, options, progress)
    separator = SEPARATORS.get(options.separator or "")
    table = peek(path, member=options.member, sheet=options.sheet, separator=separator, progress=progress)
    return replace(examine_table(table, options), members=data_members(path))


def examine_table(table: Table, options: NetworkOptions = AS_GUESSED) -> NetworkFile:
    """Of a workbook, the first sheet that is plainly a network is taken, unless the options name one."""
    if len(table.sheets) < 2:
        return _file_of(table, options)
    files = {}
    for sheet in table.sheets:
        with suppress(InputError):
            if not (file := _file_of(table.on_sheet(sheet), options)).lacks_roles:
                files[sheet] = file
    sheets = sorted(files, key=lambda sheet: files[sheet].ambiguous)
    return replace(
        files[sheets[0]] if sheets and options.sheet is None else _file_of(table, options), sheets=sheets
    )


def _file_of(table: Table, options: NetworkOptions) -> NetworkFile:
    file = partial(NetworkFile, table.path, options, name=Path(table.source.name).stem)
    if xml_root(table.text[:20_000]) == "entrySet":
        return file(PSIMI_XML, collect=partial(read_psimi_xml, table.source))
    if format := _graph_format(table):
        return file(format, collect=partial(_read_graph, table.source, format))
    is_open = options.first_column is None and options.second_column is None
    if is_open and not options.adjacency_list:
        if headed := mitab_table(table):
            return file(MITAB, collect=partial(read_mitab, headed), table=headed)
        if headed := biogrid_table(table):
            return file(BIOGRID, collect=partial(read_biogrid, headed), table=headed)
        if matrix := find_matrix(table):
            return file(matrix.format, collect=partial(read_matrix, matrix), table=table)
    if not options.header and not options.adjacency_list:
        table = below_counts(table)
    headed = take_header(table, options)
    if is_open and not options.adjacency_list and len(headed.header) <= 3 and looks_like_sif(table):
        return file("SIF", collect=partial(read_sif, table), table=table)
    if options.adjacency_list or (is_open and is_adjacency_list(headed)):
        return file(ADJACENCY_LIST, collect=partial(read_adjacency_list, headed), table=headed)
    try:
        if is_open:
            _refuse_other_kinds(headed)
        format, roles = edge_list_layout(headed, options)
    except NoRoles as problem:
        return file(EDGE_LIST, collect=partial(_refuse, problem), table=headed)
    return file(format, collect=partial(read_edge_list, roles), table=roles.table, roles=roles)


def _refuse_other_kinds(table: Table) -> None:
    if re.search(r"(?m)^(\[Term\]$|!ga[fp]-version)", table.text):
        raise NoRoles("This looks like a Gene Ontology file.", table.path)
    if not table.header and table.width != 2 and is_ragged(table) and holds_only_names(table):
        problem = "This looks like a list of complexes, with differing numbers of names in its rows."
        raise NoRoles(problem, table.path, "--adjacency-list, or --first-column and --second-column")


def _refuse(problem: NoRoles, collector: Collector) -> None:
    raise problem


def _graph_format(table: Table) -> str | None:
    start = table.text[:20_000]
    if start.lstrip().lower().startswith("%%matrixmarket"):
        raise table.source.error(
            "Matrix Market files are not read, since they name no proteins. Save the network as an edge list."
        )
    if (root := xml_root(start)) in _XML_ROOTS:
        return _XML_ROOTS[root or ""]
    if root and (start.lstrip().startswith("<?xml") or "xmlns" in start):
        raise table.source.error(
            f"XML of the kind <{root}> is not read as a network. GraphML, GEXF, XGMML and PSI-MI are."
        )
    if re.match(r'\s*(\[\s*)?\{\s*"', start):
        for mark, format in _JSON_MARKS.items():
            if re.search(mark, start):
                return format
        raise table.source.error("This JSON is not CX, CX2 or Cytoscape.js, so it is not read as a network.")
    if networkx_formats.EDGE_LIST_START.match(start):
        return "networkx edge list"
    if networkx_formats.GML_START.search(start):
        return "GML"
    return "Pajek" if pajek.PAJEK_START.search(start) else None


def _read_graph(source: Source, format: str, collector: Collector) -> None:
    with parsing(source, format):
        graph = _GRAPH_READERS[format](source, collector.progress)
    collect_graph(graph, collector)


def _session_file(path: Path, options: NetworkOptions, progress: Progress) -> NetworkFile:
    format, wanted = "Cytoscape session", options.session_network
    with parsing(Source(path), format):
        session = SessionArchive(path, progress)
    name = pick(session.names, wanted, path, "network") if wanted else session.names[0]

    def collect(collector: Collector) -> None:
        with parsing(Source(path), format):
            graph = session.graph(name)
        collect_graph(graph, collector)

    return NetworkFile(path, options, format, name, collect, session_networks=session.names)
