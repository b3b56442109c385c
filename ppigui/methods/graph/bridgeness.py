"""Bridgeness: how much an edge is a weak tie between two cliques rather than a part of one."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from ppigui.core.arrays import Floats
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.stages import stage
from ppigui.methods.graph.cliques import largest_cliques
from ppigui.methods.graph.neighbourhoods import jaccard

BridgenessType = Literal["1", "2"]
BRIDGENESS_TYPES: Mapping[BridgenessType, str] = {"1": "Type I", "2": "Type II"}


@stage(keep=2)
def bridgeness(network: Network, kind: BridgenessType, *, progress: Progress) -> Floats:
    """B for each edge.

    Type I (Eq. 2) is sqrt(C(u) C(v)) / C(u,v). Type II (Eq. 3) is (1 - J) sqrt(C(u\\v) C(v\\u)) / C(u,v).
    """
    progress.stage("Measuring bridgeness")
    cliques = largest_cliques(network, progress=progress)
    ends = {"1": cliques.of_proteins[network.edges], "2": cliques.without_partner}[kind]
    ratio = np.sqrt(ends[:, 0].astype(np.float64) * ends[:, 1]) / cliques.of_edges
    return ratio if kind == "1" else (1 - jaccard(network, progress=progress)) * ratio
