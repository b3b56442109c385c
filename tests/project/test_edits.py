from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.export.methods_paragraph import methods_paragraph, repeat_command
from ppigui.export.named_figures import shown_catalogue
from ppigui.project import edits
from ppigui.project.combining import combined
from ppigui.project.document import project_of
from ppigui.project.runs import parameters_for, run_method
from ppigui.workflows.loading import open_dataset
from tests.project.sample import sample_project

PROGRESS = Progress()


def pairs(dataset):
    return {frozenset((dataset.labels[u], dataset.labels[v])) for u, v in dataset.network.edges.tolist()}


def as_pairs(text):
    return {frozenset(pair.split("-")) for pair in text.split()}


def read(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    return open_dataset(tmp_path / name, PROGRESS)


@pytest.fixture
def project(tmp_path):
    return sample_project(tmp_path)


def test_deleting_keeps_the_cutoff_and_every_other_protein_as_it_was(project):
    before = project.dataset
    after = edits.without_proteins(before, before.index.find(["p2"]), PROGRESS)
    assert pairs(after) == {pair for pair in pairs(before) if "p2" not in pair}
    assert after.id == before.id and after.revision != before.revision and after.network.cutoff == 0.5
    old, new = (each.loaded.index["p3"] for each in (before, after))
    assert after.columns["Fold"][new] == before.columns["Fold"][old]
    assert after.positions[new].tolist() == before.positions[old].tolist()
    assert after.annotations.annotated.sum() == before.annotations.annotated.sum() - 1 and after.reference


def test_runs_of_an_earlier_revision_never_pass_for_current(project):
    after = project.with_dataset(edits.without_proteins(project.dataset, np.array([0]), PROGRESS))
    assert after.run is None and len(after.datasets) == 2
    assert not any(run.is_of(after.dataset) for run in after.kept)
    assert {after.dataset_of(run).name for run in after.kept} == {"edges (before editing)"}
    assert len(replace(project, kept=()).with_dataset(after.dataset).datasets) == 1


def test_added_interactions_are_marked_and_pass_any_cutoff(project):
    before = project.dataset
    after = edits.with_interactions(before, [["P1", "NA"], ["p1", "p2"], ["p2", "Aaa"]], PROGRESS)
    assert pairs(after) - pairs(before) == as_pairs("p1-NA p2-Aaa")
    assert list(after.network.edge_columns["Known from"]).count("Added by hand") == 2
    assert np.isfinite(after.positions).all() and np.isnan(after.columns["Fold"][after.loaded.index["Aaa"]])
    assert pairs(edits.without_interactions(after, np.sort(after.index.find(["p1", "NA"])), PROGRESS)) == (
        pairs(before) | as_pairs("p2-Aaa")
    )
    with pytest.raises(InputError, match="already"):
        edits.with_interactions(before, [["p1", "p2"]], PROGRESS)


def test_a_pull_down_keeps_its_rows_and_its_direction_of_weights(tmp_path):
    before = read(
        tmp_path, "pd.tsv", "bait\tprey\tBFDR\nB1\tP1\t0.01\nB1\tKRT\t0.02\nB2\tKRT\t0\nB2\tP2\t0.5\n"
    )
    after = edits.without_proteins(before.with_cutoff(0.05), before.index.find(["KRT"]), PROGRESS)
    after = edits.with_interactions(after, [["P1", "A0"]], PROGRESS)
    rows, names = after.loaded.bait_rows, np.array(after.loaded.proteins)
    assert list(zip(names[rows.baits], names[rows.preys], strict=True)) == [("B1", "P1"), ("B2", "P2")]
    assert pairs(after) == as_pairs("B1-P1 P1-A0")


def test_hubs_and_components_agree_with_networkx(tmp_path):
    graph = nx.relabel_nodes(nx.gnm_random_graph(80, 90, seed=1), lambda node: f"n{node}")
    dataset = read(tmp_path, "random.txt", "".join(f"{u}\t{v}\n" for u, v in graph.edges))
    largest = graph.subgraph(max(nx.connected_components(graph), key=len))
    assert pairs(edits.largest_component(dataset, PROGRESS)) == set(map(frozenset, largest.edges))
    modest = graph.subgraph(node for node in graph if graph.degree[node] <= 4)
    assert pairs(edits.without_hubs(dataset, 4, PROGRESS)) == set(map(frozenset, modest.edges))


@pytest.mark.parametrize(
    ("operation", "wanted"),
    [
        (
            "union",
            {"TP53-MDM2": "Both", "TP53-ATM": "symbols", "MDM2-MDM4": "symbols", "BRCA1-BARD1": "accessions"},
        ),
        ("intersection", {"TP53-MDM2": "Both"}),
        ("difference", {"TP53-ATM": "symbols", "MDM2-MDM4": "symbols"}),
    ],
)
def test_networks_combine_across_kinds_of_identifier(operation, wanted, tmp_path):
    first = read(tmp_path, "symbols.tsv", "TP53\tMDM2\nTP53\tATM\nMDM2\tMDM4\n")
    second = read(tmp_path, "accessions.tsv", "Q00987\tP04637\t0.5\nP38398\tQ99728\t0.9\n")
    made = combined(first, second, operation, PROGRESS)
    names = made.network.proteins
    ends = [frozenset((names[u], names[v])) for u, v in made.network.edges.tolist()]
    assert dict(zip(ends, made.network.edge_columns["Source"], strict=True)) == {
        frozenset(pair.split("-")): source for pair, source in wanted.items()
    }
    assert made.origin.text.startswith(f"the {operation} of (symbols.tsv) and (accessions.tsv)")


def test_networks_of_two_organisms_do_not_combine(tmp_path):
    human = read(tmp_path, "human.tsv", "TP53\tMDM2\nTP53\tATM\n")
    yeast = read(tmp_path, "yeast.tsv", "YDR001C\tYBR001C\nYAL001C\tYBR123C\n")
    with pytest.raises(InputError, match="yeast"):
        combined(human, yeast, "union", PROGRESS)


def test_the_methods_paragraph_tells_every_step_and_the_cutoff_behind_a_part(project):
    part = edits.part_of(project.dataset, np.arange(9), PROGRESS)
    part = edits.without_proteins(part, part.index.find(["p1"]), PROGRESS)
    run = run_method(part, "coach", parameters_for("coach", {}), PROGRESS)
    text = methods_paragraph(shown_catalogue(project_of(part, run), PROGRESS), project.disease)
    assert "weight 0.5 or more, keeping only a selection of 9 proteins, deleting p1" in text
    assert repeat_command(run, part) == ""
