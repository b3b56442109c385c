"""Network statistics"""

import networkx as nx

from ppigui.analysis.statistics.betweenness import traffic
from ppigui.analysis.statistics.centralities import network_statistics
from ppigui.core.progress import Progress
from tests.benchmarks.harness import Figure, at_most, cold, real_network, seconds


def figures():
    dip, human = real_network("DIP"), real_network("human BioGRID")
    ours = seconds(lambda: traffic(cold(dip), Progress()))
    ratio = seconds(lambda: nx.betweenness_centrality(nx.Graph(dip.edges.tolist())), repeats=1) / ours
    yield Figure(
        "Exact betweenness on DIP", f"{ours:.3g} s, 1/{ratio:.0f} of networkx", "≤ 1/100", ratio >= 100
    )
    network_statistics(cold(dip), progress=Progress())
    yield at_most(
        "All six statistics on human BioGRID",
        seconds(lambda: network_statistics(cold(human), progress=Progress()), repeats=1),
        15,
    )
