"""COACH (Wu et al. 2009): dense cores from each protein's neighbourhood, and what most of a core touches."""

from dataclasses import dataclass

from ppigui.core.annotations import Annotations
from ppigui.core.complexes import Complexes
from ppigui.core.network import Network
from ppigui.core.parameters import Parameters, parameter
from ppigui.core.progress import Progress
from ppigui.methods.graph.cores import CORE_DENSITY, CORE_OVERLAP, mine_cores
from ppigui.methods.graph.cores.surroundings import MAJORITY, surroundings
from ppigui.methods.graph.pruning import OFF, PRUNE, pruning_first
from ppigui.methods.method import Method


@dataclass(frozen=True, kw_only=True)
class CoachParameters(Parameters):
    prune: float | None = parameter(OFF, PRUNE)
    core_density: float = parameter(0.7, CORE_DENSITY)
    core_overlap: float = parameter(0.225, CORE_OVERLAP)


@pruning_first
def find(
    network: Network, annotations: Annotations | None, parameters: CoachParameters, progress: Progress
) -> Complexes:
    """Mine dense cores from each protein's neighbourhood, and attach what most of a core touches.

    A protein v joins the core U if |N(v) ∩ U| > |U| / 2.

    Parameters
    ----------
    core_density : higher gives smaller, tighter cores.
    core_overlap : higher keeps more near-copies.

    Examples
    --------
    >>> import networkx, ppigui
    >>> [len(members) for members in ppigui.predict(networkx.barbell_graph(5, 0), "coach")]
    [5, 5]

    References
    ----------
    Wu, Li, Kwoh and Ng (2009), https://doi.org/10.1186/1471-2105-10-169
    """
    cores = mine_cores(network, parameters.core_density, parameters.core_overlap, progress=progress)
    progress.stage("Attaching proteins")
    around = surroundings(network, cores.members, MAJORITY, progress)
    return around.complexes(cores, "Core links", parameters.core_density, MAJORITY).distinct(
        parameters.min_size
    )


METHOD = Method(
    title="COACH",
    summary="Finds dense cores around each protein, and attaches the proteins that touch most of a core.",
    citation="Wu, Li, Kwoh and Ng (2009), BMC Bioinformatics 10:169",
    defaults=CoachParameters(),
    find=find,
    when_empty="No core is dense enough. Lower the core density.",
)
