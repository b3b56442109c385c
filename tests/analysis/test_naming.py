import networkx as nx
import pytest

import ppigui
from ppigui.analysis.named_sets import go_complexes, listed_complexes
from ppigui.analysis.naming import Fit, likenesses
from ppigui.core.complexes import ProteinSets
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex


def numbered(stem, count):
    return [f"{stem}{number}" for number in range(count)]


def likeness(members, known, outside=()):
    """With `new` and `related` as labels."""
    proteins = sorted({*members, *(name for each in known.values() for name in each)} - set(outside))
    network = Network.from_pairs(nx.utils.pairwise(proteins))
    index = ProteinIndex(network)
    sets = ProteinSets(tuple(map(tuple, known.values())), tuple(known))
    predicted = index.find_sets(ProteinSets((tuple(members),), ("",)))
    named = listed_complexes(index, sets, progress=Progress())
    found = likenesses(predicted, named, network.present, index.labels)[0]
    return found, lambda places: {index.labels[place] for place in places}


def test_a_complex_is_not_named_after_a_subunit_that_it_lacks():
    known = {
        "Cul5-RING ligase": ["CUL5", "ELOB", "ELOC", "RBX1"],
        "Cul2-RING ligase": ["CUL2", "ELOB", "ELOC", "RBX1", *numbered("ADAPTOR", 5)],
    }
    assert likeness(["CUL2", "ELOB", "ELOC", "RBX1"], known)[0].name == "Cul2-RING ligase"
    del known["Cul2-RING ligase"]
    assert likeness(["CUL2", "ELOB", "ELOC", "RBX1"], known)[0] is None
    assert likeness(["CUL2", "ELOB", "ELOC", "RBX1"], known, outside=["CUL5"])[0] is None


def test_the_whole_is_preferred_to_its_part():
    found, _ = likeness(numbered("E", 13), {"part": numbered("E", 9), "whole": numbered("E", 20)})
    assert (found.name, found.fit, found.new) == ("whole", Fit.CLOSE, frozenset())
    assert (
        likeness(numbered("E", 9), {"part": numbered("E", 9), "whole": numbered("E", 20)})[0].name == "part"
    )


def test_two_things_get_two_names():
    known = {"Fanconi": numbered("F", 8), "kinetochore": numbered("K", 7)}
    found, labels = likeness([*numbered("F", 8), *numbered("K", 6), "X"], known)
    assert (found.name, found.fit) == ("Fanconi + kinetochore", Fit.CLOSE)
    assert (labels(found.missing), labels(found.new)) == ({"K6"}, {"X"})


@pytest.mark.parametrize(
    ("members", "fit"),
    [
        (numbered("A", 12), Fit.CLOSE),
        (numbered("A", 5), Fit.PART),
        ([*numbered("A", 16), *numbered("X", 20)], Fit.LOOSE),
    ],
)
def test_the_fit_is_told(members, fit):
    assert likeness(members, {"known": numbered("A", 16)})[0].fit is fit


def test_a_member_of_a_related_complex_is_not_new():
    known = {"core": numbered("A", 8), "variant": [*numbered("A", 4), "B", *numbered("C", 4)]}
    found, labels = likeness([*numbered("A", 8), "B", "X"], known | {"unrelated": ["X", "Y", "Z"]})
    assert (found.name, labels(found.related), labels(found.new)) == ("core", {"B"}, {"X"})


def test_go_tells_wholes_from_classes_of_complex():
    dataset = ppigui.load("example")
    named = go_complexes(dataset.annotations, dataset.index, progress=Progress()).by_name
    assert not named["eukaryotic translation initiation factor 3 complex"].is_class
    assert named["SUMO ligase complex"].is_class
    assert "catalytic complex" not in named


def test_the_examples_names_fit():
    table = ppigui.predict("example").table()
    holding = {
        name: set(members.split(", ")) for name, members in zip(table.Name, table.Proteins, strict=True)
    }
    assert all("CUL5" in members for name, members in holding.items() if "Cul5" in name)
    assert not any("eIF3m" in name for name, members in holding.items() if len(members) > 12)
    assert {"proteasome complex", "TRAPP complex"} <= set(holding)


def test_a_small_network_does_not_make_a_broad_term_look_complete():
    groups = ["POLA1 POLA2 PRIM1 PRIM2", "CUL2 ELOB ELOC RBX1 ZYG11B"]
    network = nx.union_all([nx.complete_graph(each.split()) for each in groups])
    names = " | ".join(ppigui.predict(network, "coach").table().Name)
    assert "alpha DNA polymerase:primase complex" in names and "Cul2-RING" in names
