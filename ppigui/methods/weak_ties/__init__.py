"""Weak ties (Ma and Gao 2012): cores from a virtual network in which bridges count for little.

The stages are pruning, bridgeness, walk similarity, the virtual network, cores, attachment and splitting.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.complexes import Complexes, Measure
from ppigui.core.network import Network
from ppigui.core.parameters import Choice, Number, Parameters, parameter
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.core.words import counted
from ppigui.methods.graph.bridgeness import BRIDGENESS_TYPES, BridgenessType, bridgeness
from ppigui.methods.graph.cliques import largest_cliques
from ppigui.methods.graph.cores import CORE_DENSITY, CORE_OVERLAP, mine_cores
from ppigui.methods.graph.cores.surroundings import MAJORITY, surroundings
from ppigui.methods.graph.edge_walks import BETA, walk_similarity
from ppigui.methods.graph.pruning import AUTO, OFF, PRUNE, pruning_first
from ppigui.methods.graph.walks import walks
from ppigui.methods.method import Method
from ppigui.methods.weak_ties.closeness import closeness_to_cores
from ppigui.methods.weak_ties.similarity import count_virtual_pairs, largest_similarity
from ppigui.methods.weak_ties.splitting import split_large
from ppigui.methods.weak_ties.virtual import AUTO_PAIRS_PER_EDGE, AUTO_TAU, virtual_network

__all__ = [
    "BETA",
    "BRIDGENESS_TYPES",
    "METHOD",
    "WeakTiesParameters",
    "bridgeness",
    "count_virtual_pairs",
    "largest_similarity",
    "virtual_network",
    "walk_similarity",
]

MANY_SPLIT = 0.05
"""The share of complexes that had to be split from which the user is offered a remedy."""


@dataclass(frozen=True, kw_only=True)
class WeakTiesParameters(Parameters):
    prune: float | None = parameter(AUTO, PRUNE)
    bridgeness: Literal["1", "2"] = parameter(
        "2",
        Choice(
            label="Bridgeness",
            help="Type I compares clique sizes alone; Type II also discounts edges with shared neighbours.",
            options=BRIDGENESS_TYPES,
        ),
    )
    beta: float = parameter(
        BETA,
        Number(
            label="β, walk damping",
            help="How much each further step of a walk counts: higher joins more distant proteins.",
            low=0,
            high=1,
            decimals=3,
        ),
    )
    tau: float | None = parameter(
        None,
        Number(
            label="τ, least similarity",
            help="Pairs this similar form the virtual network: higher gives fewer, tighter cores.",
            low=0.01,
            high=1000,
            decimals=3,
            logarithmic=True,
            unset="auto",
        ),
    )
    attachment: Literal["majority", "as-printed"] = parameter(
        "majority",
        Choice(
            label="Attachments",
            help="The printed rule asks only for closeness and lets hubs in; the other also asks for links "
            "to more than half of the core.",
            options={"majority": "Close, linked to most", "as-printed": "Close (as printed)"},
        ),
    )
    core_density: float = parameter(0.7, replace(CORE_DENSITY, advanced=True))
    core_overlap: float = parameter(0.225, replace(CORE_OVERLAP, advanced=True))
    max_size: int | None = parameter(
        100,
        Number(
            label="Largest size",
            help="Groups with more proteins, which are mostly fused complexes, are split again.",
            low=3,
            high=1000,
            decimals=0,
            logarithmic=True,
            unset="none",
            advanced=True,
        ),
    )


@pruning_first
def find(
    network: Network, annotations: Annotations | None, parameters: WeakTiesParameters, progress: Progress
) -> Complexes:
    """Find cores among the proteins that many strong walks join, and attach their close partners.

    An edge that bridges two cliques is poor evidence of a shared complex. With B its bridgeness, each edge
    weighs W = exp(-B), and two proteins are as similar as their walks of up to three steps:

        S = W + βW² + β²W³

    The pairs with S ≥ τ form a virtual network, in which COACH's mining finds the cores.

    Parameters
    ----------
    prune : higher leaves out more weak ties beforehand; "off" gives the published method.
    beta : higher joins more distant proteins.
    tau, core_density : higher gives fewer, tighter cores.
    core_overlap : higher keeps more near-copies.
    max_size : a larger group is split again, and what will not split is returned in `unsplit`.

    Examples
    --------
    >>> import networkx, ppigui
    >>> [len(members) for members in ppigui.predict(networkx.barbell_graph(5, 0), "weak-ties")]
    [5, 5]

    References
    ----------
    Ma and Gao (2012), BMC Systems Biology 6(Suppl 1):S6
    """
    virtual = virtual_network(
        network, parameters.bridgeness, parameters.beta, parameters.tau, progress=progress
    )
    found = _fitting(network, parameters, progress=progress)
    facts = {
        "tau": virtual.tau,
        "relative_tau": virtual.tau / virtual.largest if virtual.largest else 0.0,
        "largest_similarity": virtual.largest,
        "virtual_edges": virtual.network.edge_count,
        "split": found.facts.get("split", 0),
        "set_aside": 0 if found.unsplit is None else len(found.unsplit),
        "unproven_edges": largest_cliques(network, progress=progress).unproven,
    }
    found = replace(found, virtual_edges=virtual.network.edges, facts=facts)
    return replace(found, notes=tuple(_notes(found, parameters)), details=tuple(_details(facts, parameters)))


@stage(keep=1)
def _fitting(network: Network, parameters: WeakTiesParameters, *, progress: Progress) -> Complexes:
    """The complexes from the smallest size to the largest."""
    similarity = parameters.bridgeness, parameters.beta, parameters.tau
    settings = (
        *similarity,
        parameters.core_density,
        parameters.core_overlap,
        parameters.attachment == "majority",
    )
    return split_large(
        network,
        _attached(network, *settings, progress=progress),
        parameters.min_size,
        parameters.max_size or network.protein_count,
        lambda inside: _attached(inside, *settings, progress=progress.quiet()),
        progress,
    )


@stage(keep=2)
def _attached(
    network: Network,
    kind: BridgenessType,
    beta: float,
    tau: float | None,
    density: float,
    overlap: float,
    majority: bool,
    *,
    progress: Progress,
) -> Complexes:
    """Distinct complexes of any size."""
    virtual = virtual_network(network, kind, beta, tau, progress=progress)
    cores = mine_cores(virtual.network, density, overlap, progress=progress)
    progress.stage("Attaching proteins")
    around = surroundings(network, cores.members, MAJORITY if majority else 0.0, progress)
    close = closeness_to_cores(
        walks(network, kind, progress=progress), beta, cores.members, around.members, progress
    )
    progress.check()
    kept = ~around.outside | (close.values >= close.thresholds)
    close = Measure(close.name, close.values[kept], close.thresholds[kept])
    least_share = MAJORITY if majority else np.nan
    around = around.where(kept)
    progress.check()
    found = around.complexes(cores, "Virtual links", density, least_share, close)
    progress.check()
    return found.distinct(0)


def _notes(found: Complexes, parameters: WeakTiesParameters) -> Iterator[str]:
    facts = found.facts
    if facts["largest_similarity"] and not facts["virtual_edges"]:
        largest = facts["largest_similarity"]
        yield f"No pair reaches τ = {facts['tau']:.3g}: the largest similarity is {largest:.3g}."
    if not facts["split"]:
        return
    groups = f"{counted(int(facts['split']), 'group')} of more than {parameters.max_size} proteins"
    if found.unsplit is None:
        yield f"Split {groups}."
    else:
        left = counted(len(found.unsplit.indices), "protein")
        yield f"Splitting {groups} left {left} over, which are listed as unsplit."
    if facts["split"] > max(MANY_SPLIT * len(found), 2):
        if parameters.attachment == "as-printed":
            yield "The printed attachment rule lets hubs in everywhere. Try the other one."
        elif facts["tau"] < AUTO_TAU[parameters.bridgeness]:
            yield "So low a τ fuses proteins into blobs. Raise it, or set it to auto."
        elif parameters.prune == OFF:
            yield "Hubs fuse into blobs in dense networks. Try pruning the weak ties."


def _details(facts: Mapping[str, float], parameters: WeakTiesParameters) -> Iterator[str]:
    if facts["virtual_edges"]:
        yield (
            f"τ = {facts['tau']:.3g} ({facts['relative_tau']:.2g} on the paper's scale) "
            f"gives {facts['virtual_edges']:,} virtual edges."
        )
    if parameters.tau is None and facts["tau"] > AUTO_TAU[parameters.bridgeness]:
        yield f"Auto raised τ to keep within {AUTO_PAIRS_PER_EDGE} virtual edges for each interaction."
    if facts["unproven_edges"]:
        yield (
            f"The clique search reached its limit on {facts['unproven_edges']:,} interactions, "
            "so their bridgeness is an estimate."
        )


METHOD = Method(
    title="Weak ties",
    summary="Plays down the edges that bridge cliques, finds cores in what remains, and attaches their "
    "close neighbours.",
    citation="Ma and Gao (2012), BMC Systems Biology 6(Suppl 1):S6",
    defaults=WeakTiesParameters(),
    find=find,
    when_empty="No proteins are similar enough to form a core. Lower τ or the core density.",
)
