"""Weak ties (Ma and Gao 2012): cores from a virtual network in which bridges count for little.

The stages are bridgeness, walk similarity, the virtual network, core mining and attachment.
"""

from dataclasses import dataclass, replace

import numpy as np

from ppigui.core.annotations import Annotations
from ppigui.core.complexes import Complexes, Measure
from ppigui.core.network import Network
from ppigui.core.parameters import Choice, Number, Parameters, parameter
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.core.words import counted
from ppigui.methods.graph.bridgeness import BRIDGENESS_TYPES, bridgeness
from ppigui.methods.graph.cliques import largest_cliques
from ppigui.methods.graph.cores import CORE_DENSITY, CORE_OVERLAP, mine_cores
from ppigui.methods.graph.cores.surroundings import MAJORITY, surroundings
from ppigui.methods.graph.edge_walks import BETA, walk_similarity
from ppigui.methods.graph.pruning import AUTO, PRUNE, pruning_first
from ppigui.methods.graph.walks import walks
from ppigui.methods.method import Method
from ppigui.methods.weak_ties.closeness import closeness_to_cores
from ppigui.methods.weak_ties.similarity import count_virtual_pairs, largest_similarity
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

MANY_SET_ASIDE = 0.05
"""The share of complexes set aside from which the user is offered a remedy."""


@dataclass(frozen=True, kw_only=True)
class WeakTiesParameters(Parameters):
    prune: float | None = parameter(AUTO, PRUNE)
    bridgeness: str = parameter(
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
    attachment: str = parameter(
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
            help="Complexes with more proteins, which are mostly fused hubs, are set aside and counted.",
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
    similarity = parameters.bridgeness, parameters.beta, parameters.tau
    mining = parameters.core_density, parameters.core_overlap
    virtual = virtual_network(network, *similarity, progress=progress)
    found = _attached(network, *similarity, *mining, parameters.attachment, progress=progress)
    progress.check()
    sizes = found.members.sizes
    wanted = sizes >= parameters.min_size
    too_large = wanted & (sizes > (parameters.max_size or np.inf))
    facts = {
        "tau": virtual.tau,
        "relative_tau": virtual.tau / virtual.largest if virtual.largest else 0.0,
        "largest_similarity": virtual.largest,
        "virtual_edges": virtual.network.edge_count,
        "set_aside": int(too_large.sum()),
        "unproven_edges": largest_cliques(network, progress=progress).unproven,
    }
    return replace(
        found.take(np.flatnonzero(wanted & ~too_large)),
        virtual_edges=virtual.network.edges,
        facts=facts,
        notes=_notes(network, parameters, facts, int(wanted.sum())),
    )


@stage(keep=2)
def _attached(
    network: Network,
    kind: str,
    beta: float,
    tau: float | None,
    density: float,
    overlap: float,
    rule: str,
    *,
    progress: Progress,
) -> Complexes:
    """Distinct complexes of any size."""
    virtual = virtual_network(network, kind, beta, tau, progress=progress)
    cores = mine_cores(virtual.network, density, overlap, progress=progress)
    progress.stage("Attaching proteins")
    around = surroundings(network, cores.members, MAJORITY if rule == "majority" else 0.0, progress)
    close = closeness_to_cores(
        walks(network, kind, progress=progress), beta, cores.members, around.members, progress
    )
    progress.check()
    kept = ~around.outside | (close.values >= close.thresholds)
    close = Measure(close.name, close.values[kept], close.thresholds[kept])
    least_share = MAJORITY if rule == "majority" else np.nan
    around = around.where(kept)
    progress.check()
    found = around.complexes(cores, "Virtual links", density, least_share, close)
    progress.check()
    return found.distinct(0)


def _notes(
    network: Network, parameters: WeakTiesParameters, facts: dict[str, float], found: int
) -> tuple[str, ...]:
    tau, set_aside = facts["tau"], int(facts["set_aside"])
    notes = []
    if facts["virtual_edges"]:
        notes.append(
            f"τ = {tau:.3g} ({facts['relative_tau']:.2g} on the paper's scale) "
            f"gives {facts['virtual_edges']:,} virtual edges."
        )
    elif network.edge_count:
        notes.append(
            f"No pair reaches τ = {tau:.3g}: the largest similarity is {facts['largest_similarity']:.3g}."
        )
    if parameters.tau is None and tau > AUTO_TAU[parameters.bridgeness]:
        notes.append(
            f"Auto raised τ to keep within {AUTO_PAIRS_PER_EDGE} virtual edges for each interaction."
        )
    if set_aside:
        notes.append(
            f"Set aside {counted(set_aside, 'complex')} of more than {parameters.max_size} proteins."
        )
    if set_aside > max(MANY_SET_ASIDE * found, 2):
        if parameters.attachment == "as-printed":
            notes.append("The printed attachment rule lets hubs in everywhere. Try the other one.")
        elif tau < AUTO_TAU[parameters.bridgeness]:
            notes.append("So low a τ fuses proteins into blobs. Raise it, or set it to auto.")
        else:
            remedy = "another method" if network.weights is None else "a weight cut-off or another method"
            notes.append(f"Weak ties suits sparse networks, and here hubs fuse into blobs. Try {remedy}.")
    if facts["unproven_edges"]:
        notes.append(
            f"The clique search reached its limit on {facts['unproven_edges']:,} interactions, "
            "so their bridgeness is an estimate."
        )
    return tuple(notes)


METHOD = Method(
    title="Weak ties",
    summary="Plays down the edges that bridge cliques, finds cores in what remains, and attaches their "
    "close neighbours.",
    citation="Ma and Gao (2012), BMC Systems Biology 6(Suppl 1):S6",
    defaults=WeakTiesParameters(),
    find=find,
)
