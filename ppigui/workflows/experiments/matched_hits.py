"""A hit table's rows as genes, beside the complexes to test."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from ppigui.analysis.experiments.gene_sets import GeneSets
from ppigui.analysis.experiments.shifts import medians_by
from ppigui.analysis.reference import stand_in_network
from ppigui.core.account import Account
from ppigui.core.arrays import Floats, Ints
from ppigui.core.complexes import ProteinSets
from ppigui.core.experiment import Experiment, HitTable
from ppigui.core.identifiers import Identifiers
from ppigui.core.known_names import GENOME
from ppigui.core.network import Network
from ppigui.core.organisms import HUMAN
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex, no_overlap
from ppigui.core.stages import stage
from ppigui.core.words import counted
from ppigui.drawing.scene import Scene
from ppigui.figures.experiments.complex_drawings import plain_scene
from ppigui.formats.hits import is_change
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset, Knowledge
from ppigui.project.origin import Origin
from ppigui.sources import bundled
from ppigui.workflows.experiments.findings import gene_sets, known_sets
from ppigui.workflows.experiments.hit_rows import Comparisons, stacked_comparisons, without_flagged
from ppigui.workflows.loading import EXAMPLE, new_dataset, open_dataset, with_best_known

_LEAST_MATCHED = 0.3
_INTENSITY_TITLE = re.compile(r"(?i)intensit|lfq|ibaq")


@dataclass(frozen=True, eq=False)
class MatchedHits:
    table: HitTable
    """Without the rows that it flags."""
    dataset: Dataset
    catalogue: Catalogue | None
    """The predicted complexes, if they are tested too."""
    index: ProteinIndex
    """Of the names in the table and its background."""
    known: ProteinSets
    sets: GeneSets

    def genes_of(self, table: HitTable) -> Ints:
        return self.sets.genes[self.index.find(table.names)]

    @cached_property
    def genes(self) -> Ints:
        """Of each row."""
        return self.genes_of(self.table)

    @cached_property
    def unmatched(self) -> list[str]:
        """The names that neither a gene, nor the network, nor a complex answers to."""
        names = self.index.network.proteins
        placed = np.isin(self.sets.genes, self.sets.members.indices) | (self.index.gene_sets.sizes > 0)
        if self.dataset.loaded.edge_count:
            placed |= self.dataset.index.find(names) >= 0
        return [
            name for name in dict.fromkeys(self.table.names) if not placed[self.index.network.index[name]]
        ]

    @cached_property
    def comparisons(self) -> Comparisons | None:
        return stacked_comparisons(self.table)

    @property
    def omissions(self) -> list[str]:
        """A sentence, if any rows were flagged."""
        count = len((self.dataset.experiment.hits or self.table).names) - len(self.table.names)
        reason = "marked as decoy, contaminant or only identified by site"
        return [f"The analysis left out {counted(count, 'row')} {reason}."] if count else []

    @property
    def warnings(self) -> list[str]:
        missing = self.unmatched
        unknown = f"Of no known gene: {counted(len(missing), 'name')}, such as {', '.join(missing[:3])}."
        background = self.dataset.experiment.background
        notes = (*self.table.notes, *(background.notes if background else ()))
        return [*notes, *self.omissions, *[unknown] * bool(missing)]

    def values(self, title: str) -> dict[str, Floats]:
        """For each gene, in each comparison. Of several rows, the median."""
        values = self.table.columns[title].astype(float)
        if _INTENSITY_TITLE.search(title) and not is_change(title, values):
            values[values == 0] = np.nan  # Mass spectrometry's way to say "not detected".
        count = len(self.sets.labels)
        if not self.comparisons:
            return {title: medians_by(self.genes, values, count)}
        return {
            f"{title} ({label})": medians_by(self.genes[rows], values[rows], count)
            for label, rows in self.comparisons.rows.items()
        }

    def genes_of_proteins(self, progress: Progress) -> Ints:
        """For each protein of the network, its gene, or -1."""
        return np.append(self.sets.genes, -1)[
            _places_of_proteins(self.index, self.dataset.index, progress=progress)
        ]

    def scene(self, number: int) -> Scene:
        """A whole complex, with the edges that the network has among its members."""
        labels = [self.sets.labels[gene] for gene in self.sets.members[number].tolist()]
        places = self.dataset.index.find(labels)
        u, v = np.triu_indices(len(labels), 1)
        joined = (places[u] >= 0) & (places[v] >= 0)
        joined[joined] = self.dataset.network.find_edges(places[u[joined]], places[v[joined]]) >= 0
        return plain_scene(self.sets.names[number], labels, np.column_stack([u, v])[joined])

    def sources(self, complexes: Ints) -> list[str]:
        return [
            "Known" if number < 0 else f"Predicted {number + 1}" for number in self.sets.predicted[complexes]
        ]


def match_hits(dataset: Dataset, catalogue: Catalogue | None, progress: Progress) -> MatchedHits:
    table, organism = dataset.experiment.hits, dataset.context.organism
    assert table is not None
    index = _index_of(table, dataset.experiment.background, dataset.index.identifiers, progress=progress)
    alone = dataset.known is None and organism is None and dataset.loaded.edge_count > 0
    known = ProteinSets((), ()) if alone else known_sets(dataset, table.source, progress)
    predicted = _predicted(catalogue, progress=progress) if catalogue else None
    sets = gene_sets(index, known, predicted, progress=progress)
    matched = MatchedHits(without_flagged(table), dataset, catalogue, index, known, sets)
    count = len(set(matched.table.names))
    if count - len(matched.unmatched) < (_LEAST_MATCHED * min(count, GENOME) if organism else min(count, 2)):
        examples = (sets.labels[gene] for gene in sets.members.indices[:3])
        raise no_overlap("names", matched.unmatched, examples, table.source, "the complexes")
    return matched


def hits_dataset(table: HitTable, account: Account, knowledge: Knowledge, progress: Progress) -> Dataset:
    """The table on its organism's bundled network or, where there is none, on its own proteins."""
    own = _network_of(table.names, table.source.split(".")[0])
    organism = replace(knowledge, use_go=False).context(own, progress).organism
    knowledge = replace(knowledge, organism=organism or knowledge.organism)
    if organism == HUMAN.key:
        dataset = open_dataset(Path(EXAMPLE), progress, knowledge=knowledge)
    elif organism and (lent := bundled.physical_network(organism)):
        origin = Origin(source=lent[1].notes[0].rstrip("."))
        dataset = replace(new_dataset(*lent, progress, knowledge), origin=origin, was_cut=True)
    else:
        dataset = new_dataset(own, account, progress, knowledge)
    title = f"{own.name} on {dataset.name}" if dataset.was_cut else ""
    return replace(with_best_known(dataset), title=title, experiment=Experiment(hits=table))


def _network_of(names: tuple[str, ...], name: str) -> Network:
    return stand_in_network(ProteinSets((names,), ("",), name))


@stage(keep=2)
def _index_of(
    table: HitTable, background: HitTable | None, identifiers: Identifiers, *, progress: Progress
) -> ProteinIndex:
    return ProteinIndex(
        _network_of(table.names + (background.names if background else ()), table.source), identifiers
    )


@stage(keep=1)
def _places_of_proteins(index: ProteinIndex, network: ProteinIndex, *, progress: Progress) -> Ints:
    return index.find(network.symbols_of(network.network.proteins))


@stage(keep=1)
def _predicted(catalogue: Catalogue, *, progress: Progress) -> ProteinSets:
    symbols = catalogue.dataset.index.symbols_of(catalogue.dataset.loaded.proteins)
    members = catalogue.complexes.members
    named = tuple(tuple(symbols[protein] for protein in members[n].tolist()) for n in range(len(members)))
    names = (
        (name or f"Complex {number + 1}")
        + (", curated" if catalogue.curated.by_hand(number) else ", predicted")
        for number, name in enumerate(catalogue.names)
    )
    return ProteinSets(named, tuple(names))
