import networkx as nx
import numpy as np
import pytest

import ppigui

GRAPH = nx.complete_graph("ABCD")
SETS = [["A", "B", "C"]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ppigui.predict(GRAPH, "csc", topology_only="false"), "True or False"),
        (lambda: ppigui.predict(GRAPH, 3), "method"),
        (lambda: ppigui.predict(GRAPH, taus=1), "no parameter taus"),
        (lambda: ppigui.predict([("A", "B")]), "networkx graph"),
        (lambda: ppigui.predict(GRAPH).save(None), "path"),
        (lambda: ppigui.load(GRAPH, cutof=0.5), "Did you mean cutoff"),
        (lambda: ppigui.load(GRAPH, cutoff="high"), "cutoff"),
        (lambda: ppigui.load(GRAPH, header="no"), "True or False"),
        (lambda: ppigui.load(GRAPH, use_go="false"), "True or False"),
        (lambda: ppigui.load(GRAPH, annotations=3), "annotations"),
        (lambda: ppigui.info(GRAPH, cutoff=0.5), "no argument cutoff"),
        (lambda: ppigui.evaluate(SETS, SETS, whole="no"), "True or False"),
        (lambda: ppigui.evaluate(["ABC", "DEF"], SETS), "not one name"),
        (lambda: ppigui.evaluate(SETS, None), "reference"),
        (lambda: ppigui.enrich(SETS, GRAPH, top=0), "top"),
        (lambda: ppigui.percolate(GRAPH, seed=0.5), "seed"),
        (lambda: ppigui.percolate(GRAPH, seed=-1), "seed"),
    ],
)
def test_a_slip_is_an_input_error_that_names_it(call, cause):
    with pytest.raises(ppigui.InputError, match=cause):
        call()


def test_numpys_numbers_are_numbers():
    graph = nx.Graph([("A", "B", {"weight": 2}), ("B", "C", {"weight": 1})])
    assert ppigui.info(ppigui.load(graph, cutoff=np.int64(2), use_go=np.False_))["interactions"] == 1
