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
)
