"""Figures on the papers' own networks, from independent implementations."""

from functools import cache

import pytest

from ppigui.analysis.overlaps import nearest
from ppigui.analysis.reference import import_complexes, match_reference
from ppigui.analysis.scoring import score
from ppigui.core.identifiers import Identifiers
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.complexes.reading import read_complexes
from ppigui.formats.go.annotations import read_annotations
from ppigui.formats.go.obo import read_ontology
from ppigui.formats.networks.reading import read_network
from ppigui.methods import weak_ties
from ppigui.methods.registry import method_named
from ppigui.sources.context import OTHER, resolve
from tests.support import as_sets, dataset

DIP, HPRD = "yeast_dip.txt", "human_hprd.tsv"
COLLINS, KROGAN, BIOGRID = "yeast_collins2007.txt", "yeast_krogan_core.txt", "yeast_biogrid_cl1.txt"


@cache
def network(name):
    return read_network(dataset(f"networks/{name}"))[0]


@pytest.fixture(scope="module")
def ontology():
    return read_ontology(dataset("go/go_2019-01.obo.gz"))


def annotations(name, ontology, gaf):
    table = read_annotations(dataset(f"go/{gaf}"))
    return resolve(network(name), organism=OTHER, ontology=ontology, annotations=table).annotations


def run(method, name, annotations=None, **values):
    method = method_named(method)
    return method.find(network(name), annotations, method.defaults.with_values(**values), Progress())


def placed(file, name):
    return read_complexes(dataset(file))[0], network(name), ProteinIndex(network(name), Identifiers())


def scores(found, reference):
    return score(found.members, match_reference(*placed(f"references/{reference}", DIP), cut=False))


@pytest.mark.parametrize(("kind", "total", "pairs"), [("1", 24114.306, 28_370), ("2", 22250.178, 19_155)])
def test_bridgeness_and_figure_7_on_dip(kind, total, pairs):
    dip, progress = network(DIP), Progress()
    assert weak_ties.bridgeness(dip, kind, progress=progress).sum() == pytest.approx(total, abs=0.001)
    tau = 0.02 * weak_ties.largest_similarity(dip, kind, 0.618, progress=progress)
    assert weak_ties.count_virtual_pairs(dip, kind, 0.618, [tau], progress=progress).tolist() == [pairs]


@pytest.mark.parametrize(
    ("method", "values", "expected"),
    [
        ("weak-ties", {"max_size": None}, (564, 7.6, 0.454, 0.355)),
        ("weak-ties", {"max_size": None, "attachment": "as-printed"}, (561, 40.0, 0.387, 0.490)),
        ("weak-ties", {"max_size": None, "bridgeness": "1", "tau": 0.3337}, (651, 8.1, 0.422, 0.372)),
        ("coach", {}, (743, 7.8, 0.443, 0.335)),
    ],
)
def test_complexes_on_dip(method, values, expected):
    found = run(method, DIP, **values)
    measures = scores(found, "yeast_newmips328.txt")
    figures = len(found), found.members.sizes.mean(), measures["f_measure"], measures["sensitivity"]
    assert figures == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize(("name", "count"), [(COLLINS, 146), (KROGAN, 253), (HPRD, 1379), (BIOGRID, 550)])
def test_weak_ties_on_other_networks(name, count):
    found = run("weak-ties", name, prune="off", max_size=None)
    assert len(found) == pytest.approx(count, rel=0.01)
    assert found.facts["unproven_edges"] == 0


@pytest.mark.parametrize(
    ("name", "share"), [(DIP, 0.85), (COLLINS, 0.85), (KROGAN, 0.85), (HPRD, 0.85), (BIOGRID, 0.75)]
)
def test_coach_agrees_with_another_program(name, share):
    """The BioGRID result was made in another protein order, which alone changes a fifth of its complexes."""
    ours = run("coach", name).members
    theirs = import_complexes(*placed(f"peers/{name.partition('.')[0]}/COACH.txt", name)).members
    assert (nearest(ours, theirs, Progress()).affinity >= 0.8).mean() >= share
    assert (nearest(theirs, ours, Progress()).affinity >= 0.8).mean() >= share


def test_csc_on_dip(ontology):
    found = run("csc", DIP, annotations(DIP, ontology, "gene_association_2011-12.sgd.gz"))
    assert len(found) == pytest.approx(536, rel=0.01)
    for reference, expected in (
        ("yeast_cyc2008.txt", (0.356, 0.688)),
        ("yeast_mips_3_100.txt", (0.201, 0.396)),
    ):
        measures = scores(found, reference)
        assert (measures["sensitivity"], measures["ppv"]) == pytest.approx(expected, rel=0.01)


def test_csc_finds_the_papers_tomm_complex_in_hprd(ontology):
    found = run("csc", HPRD, annotations(HPRD, ontology, "goa_human_2019-01.gaf.gz"))
    named = [{network(HPRD).proteins[v] for v in members} for members in as_sets(found.members)]
    assert len(found) == pytest.approx(760, rel=0.03)
    assert {"TOMM40", "TOMM22", "TOMM7"} in named
    assert {"PSENEN", "APH1A", "NCSTN"} in named
