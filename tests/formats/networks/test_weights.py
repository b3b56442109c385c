import networkx as nx
import numpy as np
import pytest

from ppigui.core.errors import ChoiceNeeded
from ppigui.formats.networks.in_memory import network_from_graph
from ppigui.formats.networks.options import NetworkOptions
from tests.formats.networks.network_files import counts, edges_of, read

ROWS = "TP53\tMDM2\t0\nMDM2\tMDM4\t0.01\nTP53\tMDM4\t0.9\nMDM4\tMDM2\t0.5\n"


@pytest.mark.parametrize(
    "title", ["p.adjust", "Bonferroni", "False discovery rate", "q-value", "PEP", "P", "Distance", "cost"]
)
def test_lower_is_better_by_the_title(tmp_path, title):
    network = read(tmp_path, f"gene1\tgene2\t{title}\n{ROWS}")[0]
    assert (network.lower_is_better, network.scores.tolist()) == (True, [0.01, 0, 0.9])
    assert 1 == network.weights[1] > network.weights[0] > network.weights[2] > 0
    cut = read(tmp_path, f"gene1\tgene2\t{title}\n{ROWS}", cutoff=0.01)[0]
    assert edges_of(cut).keys() == edges_of(network.above(0.01)).keys() == {"MDM2 TP53", "MDM2 MDM4"}
    assert network.size_above(0) == (2, 1)
    assert network.above(0.01).above(0.5).cutoff == 0.01


@pytest.mark.parametrize("title", ["score", "-log10(p)", "1-FDR", "peptides"])
def test_higher_is_better_and_zero_is_no_interaction(tmp_path, title):
    network, account = read(tmp_path, f"gene1\tgene2\t{title}\n{ROWS}", weight_column=3)
    assert edges_of(network) == {"MDM2 MDM4": 0.5, "MDM4 TP53": 0.9}
    assert sum(counts(account, "dropped").values()) == 1


def test_a_gap_among_the_fdrs_does_not_make_another_column_the_weight(tmp_path):
    with pytest.raises(ChoiceNeeded, match="TP53 – ATM is not a number"):
        read(tmp_path, "a,b,spectra,FDR\nTP53,MDM2,4,0\nTP53,ATM,9,#DIV/0!\nATM,ATR,5,0.1\n")


def test_the_user_overrules_the_title(tmp_path):
    assert read(tmp_path, f"a\tb\tscore\n{ROWS}", lower_is_better=True)[0].edge_count == 3


@pytest.mark.parametrize(
    ("header", "yes", "no"),
    [
        ("gene1,gene2,interacts\n", "Yes", "no"),
        ("gene1,gene2,label\n", 1, -1),
        ("", "TRUE", "FALSE"),
        ("", 1, 0),
        ("gene1,gene2,negative\n", "false", "true"),
    ],
)
def test_a_label_of_no_is_no_interaction(tmp_path, header, yes, no):
    network = read(tmp_path, f"{header}TP53,MDM2,{yes}\nTP53,ATM,{no}\nMDM2,MDM4,{yes}\n")[0]
    assert (edges_of(network), network.protein_count) == (dict.fromkeys(["MDM2 MDM4", "MDM2 TP53"]), 3)


def long_file(last):
    rows = (f"A{n % 200}\tB{n // 200}\t{1000 + n:,}\n" for n in range(30_000))
    return "a\tb\tscore\n" + "".join(rows) + last


def test_a_column_has_one_number_format_however_late_it_shows(tmp_path):
    assert np.sort(read(tmp_path, long_file("A1\tA2\t950\n"))[0].weights)[1] == 1000
    assert read(tmp_path, long_file("A1\tA2\t0,5\n"))[0].weights.max() == 30.999
    assert read(tmp_path, long_file("A1\tA2\t950\n"), filters=["score>=30000"])[0].edge_count == 1000


def test_commas_that_could_mean_either_are_a_question(tmp_path):
    content = "A\tB\t8,999\nB\tC\t1,500\n"
    with pytest.raises(ChoiceNeeded, match="--decimal"):
        read(tmp_path, content)
    assert read(tmp_path, content, decimal="point")[0].weights.tolist() == [8999, 1500]
    assert read(tmp_path, content.replace("\t", ";"))[0].weights.tolist() == [8.999, 1.5]


def test_spreadsheet_errors_are_gaps_among_numbers(tmp_path):
    content = "a,b,score,ratio\nTP53,MDM2,1,#DIV/0!\nTP53,ATM,2,1.5\nATM,ATR,3,Err:502\n#NUM!,ATR,3,2\n"
    np.testing.assert_equal(read(tmp_path, content)[0].edge_columns["ratio"], [np.nan, 1.5, np.nan])


def test_a_bait_table_keeps_the_rows_that_make_no_edge(tmp_path):
    rows = "TP53\tMDM2\t0.9\t0\nMDM2\tTP53\t0.8\t0\nTP53\tTP53\t1\t0\nTP53\tKRT1\t0\t0\nTP53\tATM\t0.7\tNA\n"
    network = read(tmp_path, "Bait\tPrey\tSaintScore\tBFDR\n" + rows, filters="BFDR<=0.01")[0]
    found = network.bait_rows
    assert [network.proteins[prey] for prey in found.preys] == ["MDM2", "TP53", "TP53", "KRT1", "ATM"]
    assert found.kept.tolist() == [True, True, False, False, False]
    assert found.columns["SaintScore"].tolist() == [0.9, 0.8, 1, 0, 0.7]
    assert (edges_of(network), network.present.sum()) == ({"MDM2 TP53": 0.9}, 2)


def test_a_filter_that_removes_nothing_is_pointed_out(tmp_path):
    account = read(tmp_path, "a\tb\tscore\nTP53\tATM\t900\nTP53\tATR\t20\n", filters=["score>=0.7"])[1]
    assert account.warnings == ("Every row passes the filter score>=0.7.",)


def test_graphs_have_directions_and_filters_too():
    graph = nx.Graph()
    graph.add_edge("A", "B", pvalue=0.001, method="Y2H")
    graph.add_edge("B", "C", pvalue=0.002, method="AP-MS")
    graph.add_edge("A", "C", pvalue=0.5, method="Y2H")
    network = network_from_graph(graph, NetworkOptions(cutoff=0.05, filters=("method=y2h",)))[0]
    assert list(edges_of(network)) == ["A B"]
