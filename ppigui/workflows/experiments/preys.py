"""A bait-prey table as each bait's genes, after filters and the merging of variants."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ppigui.analysis.experiments.bait_variants import bait_stems
from ppigui.analysis.experiments.gene_sets import GeneSets
from ppigui.analysis.experiments.shifts import medians_by
from ppigui.core.arrays import Bools, Floats, Ints, Rows, distinct
from ppigui.core.complexes import ProteinSets
from ppigui.core.errors import InputError
from ppigui.core.filters import Condition
from ppigui.core.identifiers import kind_by_shape
from ppigui.core.network import BaitRows, Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex, no_overlap
from ppigui.core.stages import stage
from ppigui.core.words import counted
from ppigui.drawing.network_data import KNOWN_FROM
from ppigui.formats.hits import numeric_titles
from ppigui.formats.text.tables import key
from ppigui.formats.text.titles import is_significance, lower_is_better
from ppigui.project.dataset import Dataset
from ppigui.workflows.experiments import findings as common
from ppigui.workflows.experiments.findings import Columns, texts

_ABUNDANCE_TITLES = (
    "avgspec|avgintensity",
    ".*(spec|psm|intensit|abundance|lfq|ibaq|nsaf).*",
    ".*(fold|enrich).*",
)
_MANY = 0.2
"""The share of badly scored rows above which a table cannot have been filtered."""


@dataclass(frozen=True, eq=False)
class PullDown:
    dataset: Dataset
    rows: BaitRows
    known: ProteinSets
    sets: GeneSets
    baits: list[str]
    bait_genes: Ints
    """-1 for a bait that is no prey and in no complex."""
    row_baits: Ints
    merged: dict[str, list[str]]
    """The baits that stand for several of the table's, or for one of another name."""
    conditions: list[Condition]
    default_filters: list[Condition]
    """Those of `conditions` that the user did not ask for."""
    kept: Bools
    abundance_title: str | None

    @cached_property
    def detected(self) -> Ints:
        """The gene of each row's prey."""
        return self.sets.genes[self.rows.preys]

    @cached_property
    def preys(self) -> Rows:
        return Rows.from_pairs(self.row_baits[self.kept], self.detected[self.kept], len(self.baits))

    @cached_property
    def abundances(self) -> Floats:
        """For each entry of `preys.indices`, the largest of its rows."""
        largest = np.full(len(self.preys.indices), np.nan)
        if self.abundance_title:
            slots = self.preys.slots_of(self.row_baits[self.kept], self.detected[self.kept])
            np.fmax.at(largest, slots, self.rows.columns[self.abundance_title][self.kept])
        return largest

    def abundance(self, baits: Ints, genes: Ints) -> Floats:
        return np.append(self.abundances, np.nan)[self.preys.slots_of(baits, genes)]

    def median_abundances(self, baits: Ints, genes: Rows) -> Floats:
        return medians_by(genes.owners, self.abundance(baits[genes.owners], genes.indices), len(genes))

    def row_table(self) -> Columns:
        """The rows that count, each with its direction and values."""
        baits, genes = self.row_baits[self.kept], self.detected[self.kept]
        own = self.bait_genes[baits].astype(np.int64)
        returned = np.isin(genes << 32 | own, own << 32 | genes) & (own >= 0) & (own != genes)
        table = {
            "Bait": texts(self.baits)[baits],
            "Prey": texts(self.dataset.loaded.proteins)[self.rows.preys[self.kept]],
            "Gene": texts(self.sets.labels)[genes],
            "Reciprocal": texts(["No", "Yes"])[returned.astype(int)],
        }
        if self.merged:
            table["Variant"] = texts(self.dataset.loaded.proteins)[self.rows.baits[self.kept]]
        return common.beside(table, {title: each[self.kept] for title, each in self.rows.columns.items()})

    @property
    def description(self) -> str:
        source = self.dataset.origin.with_filters(()).text
        text = f"Baits and preys were read from {source} ({counted(len(self.kept), 'row')})"
        rules = [common.filter_words(self.conditions)] if self.conditions else []
        if (self.kept != _passing(self.conditions, self.rows)).any():
            rules.append(f"a {self.dataset.loaded.weight_title or 'score'} that marks an interaction")
        if rules:
            text += f", keeping the {self.kept.sum():,} with {' and '.join(rules)}"
        if merged := [f"{common.in_words(names)} as {stem}" for stem, names in self.merged.items()]:
            text += f". Variants of a bait were merged ({'; '.join(merged)})"
        preys = len(distinct(self.preys.indices))
        return f"{text}. This gave {counted(len(self.baits), 'bait')} and {counted(preys, 'prey')}."


def bait_rows_of(dataset: Dataset) -> BaitRows:
    if dataset.loaded.bait_rows is None:
        raise InputError(
            "There is no bait column. Title the two columns Bait and Prey, or say with --baits that the "
            "first holds the baits.",
            dataset.account.source,
        )
    return dataset.loaded.bait_rows


def filters_of(dataset: Dataset) -> tuple[str, ...]:
    """The user's, or else those that the table was read with, or else the usual ones if it needs any."""
    if dataset.experiment.filters is not None:
        return dataset.experiment.filters
    return tuple(map(str, _usual_filters(dataset))) or dataset.origin.options.filters


def unmet_filters(dataset: Dataset) -> tuple[str, ...]:
    """A pull-down's filters, unless the network on which the methods run was read with them."""
    filters = filters_of(dataset) if dataset.loaded.bait_rows else ()
    return () if filters == dataset.origin.options.filters else filters


def _usual_filters(dataset: Dataset) -> list[Condition]:
    """A scoring program's whole output is full of contaminants, which its own scores mark."""
    if (
        dataset.experiment.filters is not None
        or dataset.origin.options.filters
        or dataset.network.cutoff is not None
        or not len(bait_rows_of(dataset).baits)
    ):
        return []
    columns = bait_rows_of(dataset).columns
    titles = numeric_titles(columns)

    def least(pattern: str, score: str) -> list[Condition]:
        scores = [title for title in titles if re.fullmatch(pattern, key(title))][:1]
        return [Condition(title, ">=", score) for title in scores if (columns[title] < 0.5).mean() > _MANY]

    rates = [
        each for each in titles if "fdr" in key(each) and is_significance(each) and lower_is_better(each)
    ]
    by_rate = [Condition(title, "<=", "0.01") for title in rates[:1] if (columns[title] > 0.1).mean() > _MANY]
    # SAINT tells preys from the controls, and MiST from the other baits' preys, so both count.
    usual = (by_rate if rates else least("saintscore|avgp", "0.8")) + least("mist(score)?", "0.75")
    # CompPASS scales its WD scores so that the cut-off is 1.
    return usual if usual or rates else least("n?wdn?(score)?", "1")


def cutoff_condition(network: Network, rows: BaitRows) -> list[Condition]:
    if network.cutoff is None or network.weight_title not in rows.columns:
        return []
    return [
        Condition(network.weight_title, "<=" if network.lower_is_better else ">=", f"{network.cutoff:.15g}")
    ]


def _passing(conditions: list[Condition], rows: BaitRows) -> Bools:
    kept = np.ones(len(rows.kept), bool)
    for condition in conditions:
        kept &= condition.passes(rows.columns[condition.column])
    return kept


def pulldown_of(dataset: Dataset, progress: Progress) -> PullDown:
    rows, experiment, source = bait_rows_of(dataset), dataset.experiment, dataset.account.source
    if not len(rows.baits):
        raise InputError("The edits have left no bait with a prey. Undo them to see the pull-down again.")
    known = common.known_sets(dataset, source, progress)
    sets = common.gene_sets(dataset.index, known, None, progress=progress)
    if dataset.context.organism is None and not np.isin(sets.genes[rows.preys], sets.members.indices).any():
        preys = (sets.labels[gene] for gene in sets.genes[rows.preys[:3]])
        raise no_overlap("preys", preys, known.members[0], source, known.source or "the complexes")
    filters = filters_of(dataset)
    conditions = common.conditions_of(filters, rows.columns) + cutoff_condition(dataset.network, rows)
    as_read = common.conditions_of(dataset.origin.options.filters, rows.columns)
    # Rows that the reader dropped for another reason, such as a score of 0, stay out whatever the filters.
    kept = (rows.kept | ~_passing(as_read, rows)) & _passing(conditions, rows)

    variants, row_variants, stems, genes = _variants(rows, dataset.index, sets, progress=progress)
    names = stems if experiment.merge_variants else variants
    baits = sorted(set(names), key=_in_natural_order)
    places = {name: place for place, name in enumerate(baits)}
    codes, bait_genes = np.array([places[name] for name in names]), np.full(len(baits), -1)
    bait_genes[codes] = genes
    groups: dict[str, list[str]] = {}
    for name, variant in zip(names, variants, strict=True):
        groups.setdefault(name, []).append(variant)
    return PullDown(
        dataset=dataset,
        rows=rows,
        known=known,
        sets=sets,
        baits=baits,
        bait_genes=bait_genes,
        row_baits=codes[row_variants],
        merged={name: group for name, group in groups.items() if group != [name]},
        conditions=conditions,
        default_filters=_usual_filters(dataset),
        kept=kept,
        abundance_title=_abundance_title(dataset, rows),
    )


def _in_natural_order(name: str) -> list[str]:
    """nsp2 comes before nsp10."""
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name.casefold())] + [
        name
    ]


@stage(keep=1)
def _variants(
    rows: BaitRows, index: ProteinIndex, sets: GeneSets, *, progress: Progress
) -> tuple[list[str], Ints, list[str], Ints]:
    """The table's baits, each row's place among them, and each one's stem and gene."""
    proteins, places = np.unique(rows.baits, return_inverse=True)
    names = {protein: index.network.proteins[protein] for protein in proteins.tolist()}
    # A bait keeps the name that the table gave it, unless that is only an accession.
    shown = [name if kind_by_shape(name) is None else index.labels[place] for place, name in names.items()]
    plain = [label.removesuffix(f" ({name})") for label, name in zip(shown, names.values(), strict=True)]
    stems, uses = bait_stems(plain, index.identifiers), Counter(plain)
    genes = np.array([sets.places.get(symbol, -1) for symbol in index.symbols_of(stems)])
    variants = [own if uses[own] == 1 else label for own, label in zip(plain, shown, strict=True)]
    return variants, places, stems, genes


def _abundance_title(dataset: Dataset, rows: BaitRows) -> str | None:
    if (chosen := dataset.experiment.values) is not None:
        return common.numeric_column(chosen[0], rows.columns, dataset.account.source) if chosen else None
    titles = [title for title in numeric_titles(rows.columns) if not re.search("ctrl|control", key(title))]
    return next(
        (title for pattern in _ABUNDANCE_TITLES for title in titles if re.fullmatch(pattern, key(title))),
        None,
    )


@dataclass(frozen=True, eq=False)
class KnownEdges:
    pairs: Ints
    """Of genes that are preys, each pair ascending."""
    source: str
    dataset: Dataset | None
    """The second network, if they are not the bundled ones."""


def known_edges(pulldown: PullDown, other: Dataset | None, progress: Progress) -> KnownEdges:
    """The interactions among the preys that another network has, or else the bundled ones."""
    dataset, sets = pulldown.dataset, pulldown.sets
    if other:
        source = common.network_words(other)
        edges = _places_of(other.index, dataset.index, progress=progress)[other.network.edges]
    else:
        links = [each for each in dataset.context.published.links if each.physical]
        if not links:
            raise InputError(
                "No interactions are bundled for these proteins. Take them from a second network."
            )
        source = common.in_words([each.source for each in links])
        edges = np.concatenate([each.network.edges for each in links])
    is_prey = np.append(sets.marked(pulldown.preys.indices)[sets.genes], False)
    u, v = np.sort(sets.genes[edges[is_prey[edges].all(axis=1)]], axis=1).T
    keys = distinct((u << 32 | v)[u != v])
    return KnownEdges(np.column_stack([keys >> 32, keys & 0xFFFFFFFF]), source, other)


@stage(keep=1)
def _places_of(other: ProteinIndex, index: ProteinIndex, *, progress: Progress) -> Ints:
    places = index.find(other.symbols_of(other.network.proteins))
    if (places >= 0).sum() < 2:
        raise no_overlap(f"proteins of {other.network.name}", other.labels, index.labels, other="the preys")
    return places


def pulldown_network(pulldown: PullDown, known: KnownEdges | None, name: str) -> Network:
    """A node for each gene and bait, an edge for each row that counts, and then the known ones."""
    places: dict[str, int] = {}
    labels, kept = pulldown.sets.labels, pulldown.kept
    genes = np.array(
        [places.setdefault(label, len(places)) for label in labels[: pulldown.sets.genes.max() + 1]]
    )
    baits = np.array([places.setdefault(bait, len(places)) for bait in pulldown.baits])[pulldown.row_baits]
    pairs = genes[known.pairs] if known else np.empty((0, 2), int)
    preys = genes[pulldown.detected]
    used, codes = np.unique(np.concatenate([baits, preys]), return_inverse=True)
    baits, preys, pairs = codes[: len(baits)], codes[len(baits) :], np.searchsorted(used, pairs)
    columns = {
        title: np.append(each[kept], np.full(len(pairs), "" if each.dtype == object else np.nan, each.dtype))
        for title, each in pulldown.rows.columns.items()
    }
    if known:
        columns[KNOWN_FROM] = np.repeat(texts(["", known.source]), [kept.sum(), len(pairs)])
    return Network.from_codes(
        texts(places)[used].tolist(),
        np.append(baits[kept], pairs[:, 0]),
        np.append(preys[kept], pairs[:, 1]),
        protein_columns={"Role": texts(["Prey", "Bait"])[np.isin(np.arange(len(used)), baits).astype(int)]},
        edge_columns=columns,
        bait_rows=BaitRows(baits, preys, pulldown.rows.columns, kept),
        name=name,
        taxon=pulldown.dataset.loaded.taxon,
    )
