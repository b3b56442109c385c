import networkx as nx
import pytest

import ppigui
from ppigui.core.network import Network
from ppigui.core.progress import Progress
from ppigui.core.published import REPORTED_IN
from ppigui.project.document import Project
from ppigui.project.storage.saving import open_project, save_project
from ppigui.sources import bundled, context
from ppigui.sources.context import resolve
from tests.sources.test_context import chain_of

EVERYWHERE = "IntAct, BioGRID, STRING physical, STRING functional"


def reports(network):
    marked = resolve(network).published.marking(network)
    pairs = (" ".join(network.proteins[end] for end in edge) for edge in network.edges)
    return dict(zip(pairs, marked.edge_columns[REPORTED_IN], strict=True))


def test_each_interaction_is_reported_new_or_not_checked():
    network = Network.from_pairs(
        [("P04637", "Q00987"), ("P04637-2", "Q00987"), ("P04637", "P30953"), ("NEF", "P04637")]
    )
    assert reports(network) == {
        "P04637 Q00987": EVERYWHERE,
        "P04637-2 Q00987": EVERYWHERE,
        "P04637 P30953": "New",
        "NEF P04637": "Not checked",
    }


def test_what_is_lent_says_so():
    network = chain_of("Mdm2 Trp53 Opn1sw")
    assert reports(network) == {
        "Mdm2 Trp53": f"{EVERYWHERE} (in human)",
        "Opn1sw Trp53": "Not reported in human",
    }
    published = resolve(network).published
    assert all(each.source.endswith("lent from human") for each in (*published.links, published.pathways))
    shared = {
        published.pathways.names[row] for row, size in enumerate(published.pathways.members.sizes) if size > 1
    }
    assert "Regulation of TP53 Degradation" in shared


def test_human_genes_are_found_through_orthologues_and_not_by_their_spelling():
    mouse, fly = resolve(chain_of("Hspa1a Mdm2 Trp53")), resolve(chain_of("Cka Prosalpha6 blw"))
    assert mouse.find_human(["TP53", "4193", "HSPA8", "unheard"]).tolist() == [2, 1, -1, -1]
    assert fly.find_human(["STRN3", "PSMA1", "P25705"]).tolist() == [0, 1, 2]
    plant = resolve(chain_of("AT5G42790 AT4G29040"))
    assert (plant.published.links, plant.find_human(["PAF1"]).tolist()) == ((), [-1])


@pytest.mark.parametrize(
    ("organism", "name", "members"),
    [
        ("human", "alpha DNA polymerase:primase complex", "POLA1 POLA2 PRIM1 PRIM2"),
        ("human", "eukaryotic translation initiation factor 3 complex", "EIF3A EIF3B EIF3M"),
        ("human", "exosome (RNase complex)", "EXOSC2 EXOSC3 EXOSC5"),
        ("mouse", "gamma-secretase complex", "Psen1 Ncstn"),
        ("fly", "U7 snRNP (from human)", "Lsm10 Lsm11"),
        ("pig", "BBSome (from human)", "BBS1 BBS2"),
        ("cow", "FAR/SIN/STRIPAK complex (from human)", "STRN STRIP1"),
    ],
)
def test_known_complexes_are_in_the_organisms_own_symbols(organism, name, members):
    sets = bundled.known_complexes(organism)[0]
    assert set(members.split()) <= set(sets.members[sets.names.index(name)])


def test_a_network_is_lent_where_there_are_orthologues():
    network, account = bundled.physical_network("mouse")
    assert network.index["Trp53"] in network.neighbours[network.index["Mdm2"]]
    assert "lent from human" in account.notes[0]
    assert bundled.physical_network("arabidopsis") is None


def test_exports_say_where_each_interaction_was_reported(tmp_path):
    ppigui.predict(nx.complete_graph(["TP53", "MDM2", "OR1E1"]), "coach").save(tmp_path / "out.graphml")
    graph = nx.read_graphml(tmp_path / "out.graphml")
    assert [graph.edges["TP53", other][REPORTED_IN] for other in ("MDM2", "OR1E1")] == [EVERYWHERE, "New"]


def test_a_project_keeps_the_knowledge_that_it_was_made_with(tmp_path, monkeypatch):
    dataset = ppigui.load(nx.complete_graph(["Trp53", "Mdm2", "Psen1"]))
    save_project(Project().opening(dataset), tmp_path / "work.ppigui", Progress())
    made_with = dataset.context.published.reports_of(dataset.network.edges)[0].tolist()
    for part in ("ontology", "identifiers", "annotations", "orthologues", "Packed"):
        monkeypatch.delattr(bundled, part)
    monkeypatch.delattr(context, "published_about")
    kept = open_project(tmp_path / "work.ppigui", Progress()).dataset
    assert kept.context.published.reports_of(kept.network.edges)[0].tolist() == made_with
    assert (kept.annotations.ontology.release, kept.context.coverage) == ("2026-01-23", 1)
