"""CSC (Sharma, Bhattacharyya and Kalita 2018): complexes grown from seed pairs by topology and function."""

from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np

from ppigui.core.annotations import ASPECTS, Annotations
from ppigui.core.arrays import Rows, offsets
from ppigui.core.complexes import Complexes
from ppigui.core.errors import InputError
from ppigui.core.network import Network
from ppigui.core.parameters import Choice, Number, Parameters, Switch, parameter
from ppigui.core.progress import Progress
from ppigui.methods.csc.growing import Rules
from ppigui.methods.csc.growth import Grown, grow
from ppigui.methods.csc.seeds import Seeds, ranked_seeds
from ppigui.methods.csc.semantic import Semantics, no_semantics, semantics_of
from ppigui.methods.graph.pruning import AUTO, OFF, PRUNE, pruned
from ppigui.methods.measures import measure_on
from ppigui.methods.method import Method

POOR_COVERAGE = 0.5
CAPPED = "For proteins in no complex yet, connectivity counted at most two partners for each member."


@dataclass(frozen=True, kw_only=True)
class CscParameters(Parameters):
    prune: float | None = parameter(AUTO, PRUNE)
    alpha: float = parameter(
        0.4,
        Number(
            label="α, least connectivity",
            help="The share of a protein's links that must lead into the complex: "
            "higher gives smaller complexes.",
            low=0,
            high=1,
        ),
    )
    beta: float = parameter(
        0.6,
        Number(
            label="β, least GO similarity",
            help="How alike in function a protein must be to some member: higher gives smaller complexes.",
            low=0,
            high=1,
        ),
    )
    linked: bool = parameter(
        True, Switch(label="Keep α + β = 1", help="Moving one moves the other, as in the paper.")
    )
    aspect: Literal["process", "function", "component"] = parameter(
        "process",
        Choice(
            label="GO aspect",
            help="The part of the Gene Ontology in which proteins are compared.",
            options=ASPECTS,
        ),
    )
    topology_only: bool = parameter(
        False,
        Switch(label="Topology only", help="Grow complexes without the similarity test, and so without GO."),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if abs(self.alpha + self.beta - 1) > 1e-6:
            object.__setattr__(self, "linked", False)

    def with_values(self, **values: Any) -> Self:
        """While linked, one of α and β sets the other. Giving both with another sum than 1 unlinks them."""
        changed = super().with_values(**values)
        if not values.get("linked", self.linked) or values.keys() >= {"alpha", "beta"}:
            return changed
        if "beta" in values:
            return replace(changed, alpha=round(1 - changed.beta, 6), linked=True)
        if "alpha" in values or not self.linked:
            return replace(changed, beta=round(1 - changed.alpha, 6), linked=True)
        return changed


def find(
    network: Network, annotations: Annotations | None, parameters: CscParameters, progress: Progress
) -> Complexes:
    """Grow complexes from the pairs that share most partners, by connectivity, similarity and contribution.

        HConfidence(u,v) = |N(u) ∩ N(v)| / min(deg u, deg v)
        connectivity(v,C) = |N(v) ∩ C| / deg v
        contribution(C) = Σ deg_C(v)² / edges(C)

    Pairs are seeds in falling order of HConfidence. A seed takes in the best-connected protein that has
    connectivity ≥ α, has GO similarity ≥ β to some member and raises the contribution, until there is none.
    Proteins that end in no complex are the outliers.

    In a clique of seven, nobody has 0.4 of their links in a pair. So in a pruned network, where a high degree
    mostly means a large complex, the connectivity counts deg v as at most 2|C| if v is in no complex yet.

    Parameters
    ----------
    prune : higher leaves out more weak ties beforehand; "off" gives the published method.
    alpha, beta : higher gives smaller complexes. While `linked`, one sets the other to make α + β = 1.
    aspect : the part of GO in which proteins are compared.
    topology_only : leaves out the similarity test, so that no GO is needed.

    Examples
    --------
    >>> import networkx, ppigui
    >>> cliques = networkx.barbell_graph(5, 0)
    >>> [len(members) for members in ppigui.predict(cliques, "csc", topology_only=True)]
    [5, 5]

    References
    ----------
    Sharma, Bhattacharyya and Kalita (2018), Journal of Genetic Engineering and Biotechnology 16:217
    """
    if parameters.topology_only:
        semantics, beta = no_semantics(network.protein_count), -1.0
    elif annotations is None:
        raise InputError(
            "CSC needs GO annotations, and there are none for this network's proteins. "
            "Load an ontology and an annotation file, or choose topology only."
        )
    else:
        progress.stage("Reading GO terms")
        semantics, beta = semantics_of(annotations, parameters.aspect, progress=progress), parameters.beta
    strong = pruned(network, parameters.prune, needs_triangles=False, progress=progress)
    rows, capped = strong.network.neighbours, strong.cut > OFF
    seeds = ranked_seeds(strong.network, parameters.alpha, capped, progress)
    progress.stage("Growing complexes")
    grown = grow(
        Rules(rows.indptr, rows.indices, semantics, parameters.alpha, beta, capped), seeds.pairs, progress
    )
    found = _explained(grown, seeds, parameters).distinct(parameters.min_size)
    in_none = np.bincount(found.members.indices, minlength=network.protein_count) == 0
    outliers = np.flatnonzero(network.present & in_none)
    notes = () if parameters.topology_only else _notes(network, semantics, parameters.aspect)
    facts, details = {"outliers": len(outliers), "capped_degrees": int(capped)}, (CAPPED,) if capped else ()
    return strong.noted(replace(found, outliers=outliers, facts=facts, notes=notes, details=details))


def _explained(grown: Grown, seeds: Seeds, parameters: CscParameters) -> Complexes:
    """The complexes, with the scores that each member had when it joined."""
    order = np.argsort(grown.seeds << 32 | grown.proteins)
    sizes = np.bincount(grown.seeds)
    members, seed = Rows(offsets(sizes[sizes > 0]), grown.proteins[order]), grown.seeds[order]
    added = order - members.indptr[members.owners] >= 2
    measures = [
        measure_on(~added, "HConfidence", seeds.confidences[seed], np.nan),
        measure_on(added, "Connectivity", grown.connectivity[order], parameters.alpha),
    ]
    if not parameters.topology_only:
        measures.append(measure_on(added, "GO similarity", grown.similarity[order], parameters.beta))
    return Complexes(members, added.astype(np.int8), ("Seed", "Added"), tuple(measures))


def _notes(network: Network, semantics: Semantics, aspect: str) -> tuple[str, ...]:
    notes = []
    annotated, count = (
        np.count_nonzero(np.diff(semantics.protein_starts)[network.present]),
        network.present.sum(),
    )
    if annotated < POOR_COVERAGE * count:
        notes.append(
            f"Only {annotated:,} of {count:,} proteins have a usable {ASPECTS[aspect].lower()} term, and the "
            "rest cannot be added to a complex. Check the annotations, or choose topology only."
        )
    if aspect == "component":
        notes.append(
            "Cellular component terms name known complexes, so they flatter any score against those."
        )
    return tuple(notes)


METHOD = Method(
    title="CSC",
    summary="Grows complexes from pairs with many shared partners, adding proteins that are well connected "
    "and alike in function.",
    citation="Sharma, Bhattacharyya and Kalita (2018), J Genet Eng Biotechnol 16:217",
    defaults=CscParameters(),
    find=find,
    when_empty="No seed pair has a partner that is tied closely enough and alike enough. Lower α or β.",
    uses_go=lambda parameters: not parameters.topology_only,
    without_go={"topology_only": True},
)
