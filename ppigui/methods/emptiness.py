"""Why a network gave no complexes, where the cause lies in the network and not in the method."""

import numpy as np

from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.methods.graph.components import component_labels
from ppigui.methods.graph.neighbourhoods import common_neighbours


def what_network_lacks(network: Network, min_size: int, progress: Progress) -> str:
    remedy = "" if network.cutoff is None else " Lower the cut-off."
    if not network.edge_count:
        return f"The network has no interactions.{remedy}"
    largest = np.bincount(component_labels(network.protein_count, network.edges)).max()
    if largest < min_size:
        return f"At most {largest} proteins are connected, and the smallest size is {min_size}.{remedy}"
    if not common_neighbours(network, progress=progress).any():
        if network.bait_rows:
            remedy += " The Experiment tab and the pulldown command find each bait's complexes."
        return (
            "No three proteins all interact with each other, as in a list of baits and their preys, "
            f"so there is no dense group to find.{remedy}"
        )
    return ""
