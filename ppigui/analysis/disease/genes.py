"""Where the disease genes are, and which complexes hold more of them than chance would give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ppigui.analysis.experiments.significance import false_discovery_rates
from ppigui.analysis.hypergeometric import upper_tail
from ppigui.core.arrays import Bools, Floats, Ints, Rows
from ppigui.core.evidence import Evidence, GeneList
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.core.published import LENT
from ppigui.core.stages import stage


@dataclass(frozen=True, eq=False)
class DiseaseGenes:
    """The genes of all chosen diseases, each once, in the order in which they were listed."""

    names: tuple[str, ...]
    proteins: Ints
    """-1 for a gene that is not in the network."""
    diseases: tuple[str, ...]
    """Each gene's diseases, in words."""
    scores: Floats
    """From the first list that gives the gene one."""
    marked: Bools
    """Which of the network's proteins they are."""
    are_lent: bool = False
    """Whether any are human genes that stand for their orthologues."""


@dataclass(frozen=True, eq=False)
class Ranking:
    """The complexes that hold a disease gene, the most enriched first."""

    complexes: Ints
    hits: Ints
    p_values: Floats
    corrected: Floats
    """Benjamini and Hochberg's false discovery rate, over all of the run's complexes."""


@stage(keep=2)
def proteins_of(source: GeneList | Evidence, index: ProteinIndex, *, progress: Progress) -> Ints:
    """The protein of each of the source's genes, or -1. An identifier outranks a symbol, which can change."""
    found = index.find(source.genes)
    if source.identifiers is None:
        return found
    progress.check()
    by_identifier = index.find(source.identifiers)
    return np.where(by_identifier >= 0, by_identifier, found)


def disease_genes(
    lists: Sequence[GeneList],
    index: ProteinIndex,
    progress: Progress,
    lend: Callable[[GeneList], Ints | None] = lambda _: None,
) -> DiseaseGenes:
    """`lend` gives the orthologues of a list of another organism's genes."""
    present, labels = index.network.present.tolist(), index.labels
    places: dict[int | str, int] = {}
    names: list[str] = []
    proteins, scores = [], []
    diseases: list[dict[str, None]] = []
    lent = [lend(each) for each in lists]
    for each, orthologues in zip(lists, lent, strict=True):
        found = (proteins_of(each, index, progress=progress) if orthologues is None else orthologues).tolist()
        given = [np.nan] * len(found) if each.scores is None else each.scores.tolist()
        for row in np.flatnonzero(each.kept).tolist():
            protein, name = found[row], each.genes[row]
            place = places.setdefault(protein if protein >= 0 else name.upper(), len(places))
            if place == len(names):
                names.append(labels[protein] if protein >= 0 else name)
                proteins.append(protein if protein >= 0 and present[protein] else -1)
                diseases.append({})
                scores.append(np.nan)
            diseases[place][each.disease + f" ({LENT} {name})" * (orthologues is not None)] = None
            if scores[place] != scores[place]:
                scores[place] = given[row]
    located = np.array(proteins, np.int64)
    marked = np.bincount(located[located >= 0], minlength=len(labels)) > 0
    are_lent = any(each is not None for each in lent)
    return DiseaseGenes(
        tuple(names), located, tuple(map("; ".join, diseases)), np.array(scores), marked, are_lent
    )


def ranked_complexes(members: Rows, marked: Bools, population: int) -> Ranking:
    """By the hypergeometric tail, among the `population` of the network's proteins."""
    hits = np.bincount(members.owners[marked[members.indices]], minlength=len(members))
    holding = np.flatnonzero(hits)
    p_values = upper_tail(hits[holding], members.sizes[holding], np.count_nonzero(marked), population)
    order = np.argsort(p_values, kind="stable")
    corrected = false_discovery_rates(p_values[order], len(members))
    return Ranking(holding[order], hits[holding[order]], p_values[order], corrected)
