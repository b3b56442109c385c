"""STRING's channels as evidence: web exports, bulk files and the API's replies."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ppigui.core.arrays import Floats, Ints
from ppigui.core.errors import InputError
from ppigui.core.evidence import LOWEST_CHANNEL_SCORE, Evidence, EvidenceKind, presumed_cut
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.formats.disease.evidence_rows import EvidenceRows, Meanings
from ppigui.formats.text.tables import Table, key, numbers

_FIRST = ("node1", "preferredName_A", "protein1", "symbol1", "stringId_A")
_SECOND = ("node2", "preferredName_B", "protein2", "symbol2", "stringId_B")
_FIRST_ID, _SECOND_ID = ("node1_string_id", "stringId_A"), ("node2_string_id", "stringId_B")
_COMBINED = ("combined_score", "score")
_EXPERIMENTS = ("experimental", "experiments", "experimentally_determined_interaction", "escore")
_TEXT_MINING = ("textmining", "automated_textmining", "tscore")
_TRANSFERRED = tuple(f"{name}_transferred" for name in ("coexpression", "experiments", "database"))
_GENOME_CONTEXT = (
    *("neighborhood", "neighborhood_on_chromosome", "nscore", "fusion", "gene_fusion", "fscore"),
    *("cooccurence", "phylogenetic_cooccurrence", "pscore"),
)
_CHANNELS = (
    (EvidenceKind.PHYSICAL, "experiments", _EXPERIMENTS),
    (EvidenceKind.COEXPRESSION, "co-expression", ("coexpression", "ascore")),
    (EvidenceKind.PREDICTED, "transferred from other organisms", _TRANSFERRED),
    (EvidenceKind.PREDICTED, "genome context, a substitute", _GENOME_CONTEXT),
    (EvidenceKind.DATABASE, "curated databases", ("database", "database_annotated", "dscore")),
    (EvidenceKind.TEXT_MINING, "text mining", _TEXT_MINING),
)
"""A kind takes the first of its channels that a file has, and of that the highest column."""

_ALWAYS_KEPT = 0.2
"""From this combined score a row is kept however weak its channels: in a cut file it is what says No."""

_Chunk = tuple[Sequence[int] | None, Sequence[Sequence[str]]]


@dataclass(frozen=True)
class _Layout:
    columns: list[int | None]
    """Both names, both identifiers, the combined score, and then the channels' columns."""
    channels: Mapping[EvidenceKind, tuple[str, list[int]]]
    """Each kind's channel, and its places among the channels' columns."""

    @property
    def meaning(self) -> dict[str, Any]:
        """The fields of `Evidence` that say what its scores stand for."""
        kinds, channels = tuple(map(int, self.channels)), [channel for channel, _ in self.channels.values()]
        # The physical files lack co-expression, and their other channels leave out all that is not binding.
        functional = EvidenceKind.COEXPRESSION in kinds
        if functional and kinds[0] == EvidenceKind.PHYSICAL:
            channels[0] = "experiments of any kind, a substitute"
        covers = kinds if functional else (int(EvidenceKind.PHYSICAL),)
        return {"kinds": kinds, "covers": covers, "channels": tuple(channels)}

    def by_kind(self, values: Floats) -> Floats:
        """From a row for each of the channels' columns to a row for each kind."""
        return np.array([values[at].max(axis=0) for _, at in self.channels.values()])


def looks_like_string_evidence(table: Table) -> bool:
    return _headed(table) is not None or is_string_reply(table)


def is_string_reply(table: Table) -> bool:
    """A reply of the API's `network` method, saved as JSON."""
    return table.text.lstrip().startswith("[") and '"stringId_A"' in table.text[:2000]


def read_string_evidence(table: Table, progress: Progress) -> tuple[Evidence, int]:
    """The evidence, and the number of rows read."""
    version = re.search(r"\bv(\d+\.\d+)", table.source.name)
    source, release = f"STRING ({table.path.name})", version[1] if version else ""
    try:
        if is_string_reply(table):
            links = parse_reply(table.source.text(progress))
            return reply_evidence(links, source, release), len(links)
        headed = _headed(table)
        assert headed is not None
        layout = _layout(headed.header)
        chunks = (
            (block.lines, [() if column is None else block.cells(column) for column in layout.columns])
            for block in headed.blocks(progress)
        )
        return _evidence(layout, chunks, source, release)
    except InputError as error:
        raise table.source.error(error.cause, error.line) from None


def parse_reply(text: str | bytes) -> list[dict[str, Any]]:
    try:
        rows = json.loads(text)
    except (ValueError, RecursionError):
        rows = None
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise InputError("STRING's reply is cut short, or is not a list of results.")
    return rows


def reply_evidence(links: Sequence[Mapping[str, Any]], source: str, release: str) -> Evidence:
    """From the rows of a reply of the `network` method. No rows mean that no channel has a link."""
    header = list(links[0]) if links else ["stringId_A", "stringId_B", *(f"{c}score" for c in "nfpaedt")]
    layout = _layout(header)
    if None in layout.columns[:2] or not layout.channels:
        raise InputError("STRING's reply has no scores by channel.")
    cells = [["" if c is None else str(link.get(header[c], "")) for link in links] for c in layout.columns]
    return _evidence(layout, [(None, cells)], source, release)[0]


@stage(keep=1)
def carried_evidence(network: Network, *, progress: Progress) -> Evidence | None:
    """The channels in the columns of a network that came from STRING.

    It may have been filtered or edited since, so a pair that it lacks is not checked.
    """
    columns = {title: each for title, each in network.edge_columns.items() if each.dtype.kind == "f"}
    layout, listed = _layout(list(columns)), list(columns.values())
    if not {EvidenceKind.PHYSICAL, EvidenceKind.TEXT_MINING} <= layout.channels.keys():
        return None
    scores = layout.by_kind(np.array([listed[at] for at in layout.columns[5:] if at is not None], np.float32))
    if (scores > 1).any():
        np.divide(scores, 1000, out=scores)
    source = f"STRING (input network “{network.name}”)"
    return Evidence(
        source, "", network.proteins, network.edges, scores=scores.T, floor=np.inf, **layout.meaning
    )


def _headed(table: Table) -> Table | None:
    return table.headed_by(_FIRST, _SECOND, _EXPERIMENTS, (*_TEXT_MINING, *_TRANSFERRED))


def _layout(header: Sequence[str]) -> _Layout:
    places = {key(title): place for place, title in enumerate(header)}

    def having(names: Iterable[str]) -> Iterator[int]:
        return (places[key(name)] for name in names if key(name) in places)

    columns = [next(having(names), None) for names in (_FIRST, _SECOND, _FIRST_ID, _SECOND_ID, _COMBINED)]
    scored: list[int] = []
    channels: dict[EvidenceKind, tuple[str, list[int]]] = {}
    for kind, channel, names in _CHANNELS:
        if kind not in channels and (found := list(having(names))):
            channels[kind] = channel, list(range(len(scored), len(scored) + len(found)))
            scored += found
    return _Layout([*columns, *scored], channels)


def _evidence(layout: _Layout, chunks: Iterable[_Chunk], source: str, release: str) -> tuple[Evidence, int]:
    rows, count, lowest = EvidenceRows(len(layout.channels)), 0, np.inf
    identifiers: dict[str, str] = {}
    scale, parsed = None, Meanings(numbers)
    for lines, (first, second, first_ids, second_ids, combined, *cells) in chunks:
        values = _scores(cells, lines, parsed)
        overall = values.max(axis=0) if layout.columns[4] is None else _scores([combined], lines, parsed)[0]
        # Files count to 1000, exports and replies to 1, and no combined score is as low as 1 in 1000.
        scale = scale or (1000 if overall.max(initial=0) > 1 else 1)
        scores: Floats = layout.by_kind(values) / scale
        kept = (scores.max(axis=0) >= LOWEST_CHANNEL_SCORE) | (overall >= _ALWAYS_KEPT * scale)
        rows.add(rows.ends_of(first, second), scores.T, kept)
        if layout.columns[2] is not None:
            identifiers.update(zip([*first, *second], [*first_ids, *second_ids], strict=True))
        count, lowest = count + len(first), min(lowest, overall.min(initial=np.inf) / scale)
    ends, scores = rows.arrays()
    once = _one_direction(ends)
    evidence = Evidence(
        source,
        release,
        genes=tuple(rows.places),
        identifiers=tuple(identifiers.get(gene, "") for gene in rows.places) if identifiers else None,
        ends=ends[once],
        scores=scores[once],
        floor=presumed_cut(lowest),
        **layout.meaning,
    )
    return evidence, count


def _scores(columns: Sequence[Sequence[str]], lines: Sequence[int] | None, parsed: Meanings) -> Floats:
    values = np.array([parsed.of(cells) for cells in columns])
    if np.isnan(values).any():
        row, column = np.argwhere(np.isnan(values).T)[0]
        cell = columns[column][row]
        cause = f"The score “{cell[:30]}” is not a number." if cell else "A score is missing."
        raise InputError(cause, line=None if lines is None else lines[row])
    return values


def _one_direction(ends: Ints) -> Ints:
    """One row for each pair, which STRING lists in both directions. Sorts `ends` within each row."""
    ends.sort(axis=1)
    keys = ends.view(np.int64).ravel()
    order = np.argsort(keys)
    keys = keys[order]
    return order[np.append(True, keys[1:] != keys[:-1])[: len(order)]]
