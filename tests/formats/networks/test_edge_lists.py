import datetime
import gzip
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given

from ppigui.core.errors import InputError
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.networks.in_memory import network_from_frame, network_from_graph
from ppigui.formats.networks.reading import ChoiceNeeded, NetworkOptions, examine
from ppigui.formats.networks.stars import STARS, is_stars
from tests.formats.networks.network_files import counts, edges_of, read, workbook, zipped
from tests.support import graph_of, networks

ROWS = [("TP53", "MDM2", 0.95), ("MDM2", "MDM4", 0.5), ("TP53", "Prß1", 0.25), ("MDM4", "TP53", 0.75)]
EDGES = {"MDM2 MDM4": 0.5, "MDM2 TP53": 0.95, "MDM4 TP53": 0.75, "Prß1 TP53": 0.25}
HEADER = ("bait", "prey", "score")


def text(form="{}\t{}\t{}\n", header=HEADER):
    return "".join(form.format(*row) for row in [*([header] if header else []), *ROWS])


SAVED_FORMS = {
    "clean": text(),
    "no header": text(header=None),
    "unusual header": text(header=("left one", "right one", "how sure")),
    "byte-order mark": text().encode("utf-8-sig"),
    "CRLF": text("{}\t{}\t{}\r\n"),
    "CR": text("{}\t{}\t{}\r"),
    "no last line end": text().rstrip(),
    "UTF-16": text("{}\t{}\t{}\r\n").encode("utf-16"),
    "Windows-1252": text().encode("cp1252"),
    "Markdown fence": f"```tsv\n{text()}```\n",
    "a total": text() + "Total\t4\t2.45\n",
    "a total and a mean, unended": text() + "\nTotal\t\t2.45\nMean\t0.6",
    "xlsx with a total": workbook({"Edges": [HEADER, *ROWS, ["Grand Total", 4, 2.45]]}),
    "Markdown table": text("| {} | {} | {} |\n").replace("\n", "\n|:---|---|---:|\n", 1),
    "underlined header": text("{}  {}  {}\n").replace("\n", "\n----  ----  -----\n", 1),
    "psql": text(" {} | {} | {}\n").replace("\n", "\n-----+-----+----\n", 1) + "(4 rows)\n",
    "a footnote": text("{},{},{}\n") + "\nSource: Smith, 2020\n",
    "printed tuples": "".join(f"{row}\n" for row in ROWS),
    "names guarded against Excel": text('="{}",="{}",{}\n'),
    "spaces of no width": text("{}\u200b\t{}\t{}\n"),
    "two files joined, with their marks": 2 * text().encode("utf-8-sig"),
    "quotes": text('"{}","{}","{}"\n'),
    "title and empty rows": "Table S1, all interactions\t\t\n\t\t\n\n" + text(),
    "title in a CSV file": '"Table S1, all interactions",,\n,,\n' + text("{},{},{}\n"),
    "title without a header": "Interactions of p53\n\n" + text(header=None),
    "title above spaces": "Interactions of p53 in man\n\n" + text("{} {} {}\n"),
    "title of two lines": "Table S1\nMade in 2020\n\n" + text("{} {} {}\n", None),
    "labelled title": "Exported:,2020-01-01,Tuesday\n\n" + text("{},{},{}\n"),
    "title above a commented header": "Table S1\n#" + text(),
    "decimal commas": text("{};{};{}\n", ("a", "b", "score")).replace(".", ","),
    "decimal commas between spaces": text("{} {} {}\n", None).replace(".", ","),
    "quoted decimal commas": text('{},{},"{}"\n').replace(".", ","),
    "percentages": "".join(f"{a}\t{b}\t{weight:.0%}\n" for a, b, weight in ROWS),
    "declared separator": "sep=;\n" + text("{};{};{}\n"),
    "commas and spaces": text("{}, {}, {}\n"),
    "runs of spaces": text("  {:8} {:8}   {}\n"),
    "runs of tabs": text("{}\t\t{}\t\t{}\n"),
    "tabs and spaces": text("{} {}\t{}\n", None).replace("MDM2 ", "MDM2\t"),
    "padded cells": text("{} \t\xa0{}\t {}\n"),
    "trailing separators": text("{},{},{},,\n"),
    "comments": "# made by a script, today\n" + text().replace("\nMDM4", "\n# a remark\n\nMDM4"),
    "two files joined": text() + text(),
    "R's row numbers": "from to weight\n"
    + "".join(f'"{i}" "{a}" "{b}" {w}\n' for i, (a, b, w) in enumerate(ROWS, 1)),
    "pandas's index": pd.DataFrame(ROWS).to_csv(header=["u", "v", "w"]),
    "a relation between": text("{}\tbinds\t{}\t{}\n", None),
    "gz": gzip.compress(text().encode()),
    "zip": zipped({"README.txt": "About this " * 99, "__MACOSX/._n.tsv": "\0", "n.tsv": text()}),
    "gz in a zip": zipped({"n.tsv.gz": gzip.compress(text().encode())}),
    "xlsx": workbook({"Edges": [HEADER, *ROWS]}),
    "xlsx off the corner": workbook({"Edges": [["Table S1 of the paper"], [], HEADER, *ROWS]}, top=2, left=1),
    "xlsx behind a legend": workbook({"Legend": [["What the columns mean"]], "Edges": ROWS}),
    "gzipped xlsx": gzip.compress(workbook({"Edges": ROWS})),
    "zipped xlsx": zipped({"table.xlsx": workbook({"Edges": ROWS})}),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_every_way_of_saving_gives_the_same_network(tmp_path, form):
    assert edges_of(read(tmp_path, SAVED_FORMS[form])[0]) == EDGES


@pytest.mark.parametrize(
    ("first_row", "is_header"),
    [
        ("node1\tnode2", True),
        ("Protein A\tProtein B", True),
        ("source\ttarget", True),
        ("#Gene 1\tGene 2", True),
        ("V1\tV2", True),
        ("ATM\tCHEK2", False),
        ("Rad51a\tRad51b", False),
        ("ID1\tTCF3", False),
    ],
)
def test_the_account_says_whether_a_header_was_taken(tmp_path, first_row, is_header):
    network, account = read(tmp_path, f"{first_row}\nTP53\tMDM2\nMDM2\tMDM4\n")
    assert network.edge_count == (2 if is_header else 3)
    assert (
        "Line 1 was taken as the header." if is_header else "No row was taken as a header."
    ) in account.notes


@pytest.mark.parametrize(
    "content",
    ["geneA\tgeneB\ngeneC\tgeneD\ngeneE\tgeneF\n", "A B\nC D\nE F\n", "TP53\tMDM2\nID1\tID2\nATM\tATR\n"],
)
def test_proteins_that_sound_like_titles_are_proteins(tmp_path, content):
    assert read(tmp_path, content)[0].edge_count == 3


def test_words_above_accessions_are_a_header(tmp_path):
    assert edges_of(read(tmp_path, "links,rechts\nP04637,Q00987\n7157,4193\n")[0]).keys() == {
        "P04637 Q00987",
        "4193 7157",
    }


WIDE = (
    "run\tbait\tcell line\tprey\tp-value\tspectra\tscore\n"
    "1\tTP53\tHeLa\tMDM2\t0.001\t12\t0.9\n"
    "2\tTP53\tHEK\tATM\t0.002\t30\t0.8\n"
)


def test_roles_are_guessed_and_named_in_words(tmp_path):
    network, account = read(tmp_path, WIDE)
    assert edges_of(network) == {"ATM TP53": 0.8, "MDM2 TP53": 0.9}
    assert network.edge_columns["cell line"].tolist() == ["HEK", "HeLa"]
    assert network.edge_columns["spectra"].tolist() == [30, 12]
    words = (
        'The proteins are in "bait" (column 2) and "prey" (column 4). The weight is in "score" (column 7).'
    )
    assert words in account.notes
    assert not examine(tmp_path / "network.txt").ambiguous


def test_roles_can_be_changed(tmp_path):
    network = read(tmp_path, WIDE, first_column="Cell_Line", second_column=4, weight_column="6")[0]
    assert edges_of(network) == {"ATM HEK": 30, "HeLa MDM2": 12}
    assert read(tmp_path, WIDE, weight_column="none")[0].weights is None
    assert read(tmp_path, "bait prey\nTP53 MDM2\n", header=False)[0].edge_count == 2
    assert read(tmp_path, "ATM ATR\nTP53 MDM2\n", header=True)[0].edge_count == 1
    with pytest.raises(InputError, match=r'no column "saint".*run, bait'):
        read(tmp_path, WIDE, weight_column="saint")


def test_two_possible_weights_are_a_question(tmp_path):
    with pytest.raises(ChoiceNeeded, match=r"column 3 or column 4.*--weight-column"):
        read(tmp_path, "A\tB\t0.1\t0.7\nB\tC\t0.2\t0.6\n")
    assert examine(tmp_path / "network.txt").ambiguous


def test_pubmed_numbers_are_no_weights(tmp_path):
    assert read(tmp_path, "A\tB\t10910772\nB\tC\t9362513\n")[0].weights is None


def test_saint_preys_are_named_as_its_baits_are(tmp_path):
    content = "Bait\tPrey\tPreyGene\tAvgP\tSaintScore\tBFDR\nTP53\tQ00987\tMDM2\t0.9\t0.8\t0.01\n"
    assert edges_of(read(tmp_path, content)[0]) == {"MDM2 TP53": 0.8}


def test_symbols_beside_identifiers_come_along(tmp_path):
    network = read(tmp_path, "GeneA,GeneB,SymbolA,SymbolB,pInt\n7157,4193.0,TP53,MDM2,0.9\n")[0]
    assert (network.proteins, network.symbols) == (("4193", "7157"), ("MDM2", "TP53"))
    assert network.weights.tolist() == [0.9]


def test_names_that_look_like_missing_values_or_numbers_stay(tmp_path):
    network = read(tmp_path, "nan\tiav\nNA\tHA\nNAN1\tUTP4\n1E5\t007\n")[0]
    assert network.proteins == ("007", "1E5", "HA", "NA", "NAN1", "UTP4", "iav", "nan")


@pytest.mark.parametrize(
    ("content", "kept"),
    [
        ("2-Sep\tSEPTIN7\n1-Mar\tUBC\n", "1-Mar"),
        (
            workbook({"S": [[datetime.date(2024, 9, 2), "SEPTIN7"], [datetime.date(2024, 3, 1), "UBC"]]}),
            "2024-03-01",
        ),
    ],
    ids=["text", "date cells"],
)
def test_dates_are_reported_and_never_guessed(tmp_path, content, kept):
    network, account = read(tmp_path, content)
    assert kept in network.proteins
    assert network.protein_count == 4
    assert "look like dates" in account.warnings[0]


def test_repeated_pairs_merge_to_the_highest_weight(tmp_path):
    network, account = read(tmp_path, "A\tB\t0.9\nB\tA\t0.9\nA\tB\t0.4\n")
    assert edges_of(network) == {"A B": 0.9}
    assert account.count("merged") == 2


def test_dropped_rows_are_named_with_their_reasons(tmp_path):
    network, account = read(tmp_path, "hlh-1\t\nA\tA\nA\tB\n-\tB\n")
    assert (network.proteins, network.edge_count, account.rows) == (("A", "B"), 1, 4)
    assert {entry.reason: entry.examples for entry in account.entries} == {
        "rows that lack one of the two proteins": ("line 1: hlh-1 – (empty)", "line 4: - – B"),
        "self-interactions": ("line 2: A – A",),
    }


def test_rows_joined_by_stray_quotes_are_reported(tmp_path):
    account = read(tmp_path, 'A\tB\n"C\tD\nE"\tF\nG\tH\n')[1]
    assert "Stray quotes" in account.warnings[0]


def test_a_protein_that_only_binds_itself_stays(tmp_path):
    assert read(tmp_path, "A B\nC C\n")[0].degrees.tolist() == [1, 1, 0]


def test_case_is_matched_across_files_and_kept_apart_within_one(tmp_path):
    network, account = read(tmp_path, "ydr001c \tDl\ndl\tDl\n")
    assert network.proteins == ("Dl", "dl", "ydr001c")
    assert ProteinIndex(network).find(["YDR001C"]).tolist() == [2]
    assert "Dl and dl" in account.warnings[0]


STRING = "protein1 protein2 experimental combined_score\n" + "".join(
    f"9606.ENSP0{a} 9606.ENSP0{b} 100 {score}\n9606.ENSP0{b} 9606.ENSP0{a} 100 {score}\n"
    for a, b, score in [(1, 2, 700), (2, 3, 699), (1, 3, 999), (3, 4, 150)]
)


@pytest.mark.parametrize("cutoff", [0.7, 700])
def test_a_cutoff_on_string_is_the_same_while_reading_as_after(tmp_path, cutoff):
    network, account = read(tmp_path, STRING, cutoff=cutoff)
    later = read(tmp_path, STRING)[0].above(0.7)
    assert edges_of(network) == {"9606.ENSP01 9606.ENSP02": 0.7, "9606.ENSP01 9606.ENSP03": 0.999}
    assert (edges_of(network), network.proteins, network.cutoff) == (edges_of(later), later.proteins, 0.7)
    assert network.edge_columns["experimental"].tolist() == [100, 100]
    assert account.format == "STRING links"
    assert any("0-1000" in note for note in account.notes)
    assert ProteinIndex(network).find(["ENSP02"]).tolist() == [1]


def test_string_scores_are_known_without_their_header(tmp_path):
    assert edges_of(read(tmp_path, "A B 700\nB C 400\n", cutoff=0.7)[0]) == {"A B": 0.7}
    assert edges_of(read(tmp_path, "A B 700\nB C 4\n", cutoff=5)[0]) == {"A B": 700}
    assert edges_of(read(tmp_path, "A\tB\t1,000\nB\tC\t400\n")[0]) == {"A B": 1, "B C": 0.4}


def test_a_string_export_says_whether_it_is_functional(tmp_path):
    export = "#node1\tnode2\tnode1_string_id\tnode2_string_id\tcoexpression\tcombined_score\n"
    export += "A\tB\t9606.X\t9606.Y\t{}\t0.8\n"
    network, account = read(tmp_path, export.format(0.1), cutoff=700)
    assert (account.format, edges_of(network), network.functional) == ("STRING export", {"A B": 0.8}, True)
    assert not read(tmp_path, export.format(0))[0].functional


@pytest.mark.parametrize("bad", ["-0.95", "NaN", "high", "inf", ""])
def test_a_bad_weight_names_its_row_and_offers_a_choice(tmp_path, bad):
    content = f"A\tB\t0.5\n\nB\tC\t{bad}\nC\tD\t0.7\n"
    with pytest.raises(ChoiceNeeded, match=r"line 3: The weight of B – C .*--bad-weights") as raised:
        read(tmp_path, content)
    assert list(raised.value.choices) == ["drop", "magnitude", "ignore"]
    good = {"A B": 0.5, "C D": 0.7}
    network, account = read(tmp_path, content, bad_weights="drop")
    assert (edges_of(network), account.count("dropped")) == (good, 1)
    magnitude = good | {"B C": 0.95} if bad == "-0.95" else good
    assert edges_of(read(tmp_path, content, bad_weights="magnitude")[0]) == magnitude
    assert edges_of(read(tmp_path, content, bad_weights="ignore")[0]) == dict.fromkeys(["A B", "B C", "C D"])


def test_unquoted_decimal_commas_between_commas_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"line 2.*decimal point"):
        read(tmp_path, "bait,prey,score\nA,B,0,95\nB,C,0,5\n")


def test_only_isoforms_fold_and_only_when_asked(tmp_path):
    content = "P10636-8\tNKX2-1\nP10636\tHLA-A\nP10636\tP10636-8\n"
    network, account = read(tmp_path, content)
    assert network.protein_count == 4
    assert "Fold isoforms" in account.warnings[0]
    network, account = read(tmp_path, content, fold_isoforms=True)
    assert edges_of(network).keys() == {"HLA-A P10636", "NKX2-1 P10636"}
    assert counts(account, "dropped") == {"self-interactions": 1}


def test_a_network_without_triangles_is_explained(tmp_path):
    star = "source\ttarget\n" + "".join(f"TP53\tQ{number}\n" for number in range(5))
    assert STARS in read(tmp_path, star)[1].warnings
    assert not read(tmp_path, star + "Q3\tQ4\n")[1].warnings


@given(networks())
def test_stars_are_networks_without_triangles(network):
    large_enough = network.edge_count >= 4 and network.degrees.max() >= 3
    assert is_stars(network) == (large_enough and not any(nx.triangles(graph_of(network)).values()))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<!DOCTYPE html>\n<html><body>Not found</body></html>", "web page"),
        ("", "empty"),
        ("{\\rtf1\\ansi\n\\f0 TP53\tMDM2\\\nMDM2\tMDM4}", "plain text"),
        (" \n\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (gzip.compress(text().encode())[:-12], "cut short"),
        (zipped({"n.tsv": text()})[:-30], "cut short"),
        (workbook({"Edges": ROWS})[:900], "cut short"),
        (text()[:-7], "line 5: The file is cut short"),
        ("TP53\nMDM2\nATM\n", "No two columns"),
        ("bait\tprey\n", "no row"),
        ("A B C\nD E F G\nH I\nJ K L M N\n", "list of complexes"),
        ("format-version: 1.2\n\n[Term]\nid: GO:0000001\nname: a term\n", "Gene Ontology"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_file_that_is_no_network_gives_one_line_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause) as raised:
        read(tmp_path, content, "data.tsv")
    assert str(raised.value).startswith("data.tsv")
    assert "\n" not in str(raised.value)


def test_a_sheet_or_a_member_can_be_chosen(tmp_path):
    book = workbook({"Human": ROWS, "Yeast": [["CDC28", "CLN2"]]})
    assert '"Human" was read. Others: Yeast' in read(tmp_path, book)[1].warnings[0]
    assert edges_of(read(tmp_path, book, sheet="yeast")[0]) == {"CDC28 CLN2": None}
    archive = zipped({"human.tsv": text(), "yeast.tsv": "CDC28\tCLN2\n"})
    assert edges_of(read(tmp_path, archive)[0]) == EDGES
    assert read(tmp_path, archive, member="yeast")[0].edge_count == 1
    with pytest.raises(InputError, match=r'no sheet "Fly".*Human, Yeast'):
        read(tmp_path, book, sheet="Fly")


def test_sif_has_many_partners_a_line_and_lone_proteins(tmp_path):
    network = read(tmp_path, "IRAK complex\tbinds\tTRAF6\tTLR4\nLONE\n", "n.sif")[0]
    assert edges_of(network).keys() == {"IRAK complex TLR4", "IRAK complex TRAF6"}
    assert "LONE" in network.proteins
    assert edges_of(read(tmp_path, "A pp B C\nB pd D\n")[0]).keys() == {"A B", "A C"}


def test_a_table_saved_as_sif_is_still_a_table(tmp_path):
    assert edges_of(read(tmp_path, "A pp B 0.5\nB pp C 0.25\n", "n.sif")[0]) == {"A B": 0.5, "B C": 0.25}
    assert edges_of(read(tmp_path, "source\tinteraction\ttarget\nA\tpp\tB\n", "n.sif")[0]) == {"A B": None}


def test_columns_may_lie_beyond_a_short_header(tmp_path):
    network = read(tmp_path, "bait\tprey\nA\tB\tx\t0.5\n", weight_column=4)[0]
    assert edges_of(network) == {"A B": 0.5}


def test_the_hprd_flat_file(tmp_path):
    network, account = read(
        tmp_path, "TP53\t01859\tNP_000537.3\tMDM2\t01272\tNP_002383.2\tin vivo\t1535557\n"
    )
    assert (account.format, edges_of(network)) == ("HPRD flat file", {"MDM2 TP53": None})
    assert network.protein_columns["HPRD"].tolist() == ["01272", "01859"]


def test_a_cytoscape_edge_table_has_both_proteins_in_one_cell(tmp_path):
    content = "SUID,interaction,name,score\n81,pp,A (pp) B,0.5\n85,pp,B (pp) C 1,0.25\n"
    assert edges_of(read(tmp_path, content)[0]) == {"A B": 0.5, "B C 1": 0.25}


@pytest.mark.parametrize("corner", [",", "gene,", ""])
def test_an_adjacency_matrix(tmp_path, corner):
    network = read(tmp_path, f"{corner}A,B,C\nA,0,0.5,0\nB,0.5,0,0.00\nC,0,0,0\n")[0]
    assert (network.proteins, edges_of(network)) == (("A", "B", "C"), {"A B": 0.5})


def test_a_large_file_reads_as_its_rows_say_in_any_order(tmp_path):
    random = np.random.default_rng(1)
    names = [f"9606.ENSP{number:0{random.integers(1, 30)}}" for number in range(300)]
    expected = {" ".join(sorted(pair)): round(random.random(), 6) for pair in combinations(names, 2)}
    lines = [f"{pair} {weight}\n" for pair, weight in expected.items()]
    random.shuffle(lines)
    assert edges_of(read(tmp_path, "".join(lines))[0]) == expected


def test_graphs_and_frames_follow_the_same_rules():
    graph = nx.MultiDiGraph()
    graph.add_weighted_edges_from([*ROWS, ("MDM2", "TP53", 0.1)])
    frame = pd.DataFrame(ROWS, columns=["one", "other", "weight"])
    assert edges_of(network_from_graph(graph)[0]) == EDGES
    assert (
        edges_of(network_from_frame(frame)[0]) == edges_of(network_from_frame(pd.DataFrame(ROWS))[0]) == EDGES
    )
    assert network_from_frame(frame, NetworkOptions(cutoff=0.8))[0].edge_count == 1
    network, account = network_from_frame(pd.DataFrame({"a": [7157, 472], "b": [4193, np.nan]}))
    assert (edges_of(network), account.count("dropped")) == ({"4193 7157": None}, 1)
    numbered = nx.path_graph(2)
    nx.set_node_attributes(numbered, {0: "x", 1: "y"}, "name")
    assert network_from_graph(numbered)[0].proteins == ("0", "1")


def test_a_prey_takes_the_highest_of_its_rows_numbers(tmp_path):
    rows = "A\tC\t0.9\t5\tx\nB\tC\t0.2\t12\ty\nA\tB\t0.8\t3\tz\nB\tD\t0.7\t\tz\n"
    network, _ = read(tmp_path, "Bait\tPrey\tScore\tSpectra\tBatch\n" + rows)
    assert list(network.protein_columns) == ["Spectra"]
    np.testing.assert_array_equal(network.protein_columns["Spectra"], [np.nan, 3, 12, np.nan])
    assert not read(tmp_path, "Source\tTarget\tScore\tSpectra\tBatch\n" + rows)[0].protein_columns


def test_a_prey_takes_the_most_significant_of_its_rows(tmp_path):
    header = "Bait\tPrey\tConfidence value\tBFDR\tadj.P.Val\t-log10 p\tAbundance value\n"
    network, _ = read(tmp_path, header + "A\tC\t0.9\t0.01\t0.02\t3\t7\nB\tC\t0.2\t0.5\t0.6\t1\t2\n")
    assert network.weights.tolist() == [0.9, 0.2]
    assert [column[2] for column in network.protein_columns.values()] == [0.01, 0.02, 3, 7]


def test_a_bait_in_a_merged_cell_carries_on_downward(tmp_path):
    network, _ = read(tmp_path, "Bait\tPrey\nTP53\tMDM2\n\tMDM4\n\tATM\nMDM2\tMDM4\n")
    assert edges_of(network).keys() == {"MDM2 TP53", "MDM4 TP53", "ATM TP53", "MDM2 MDM4"}


def test_a_flag_is_no_weight(tmp_path):
    assert read(tmp_path, "source\ttarget\tis_directed\nTP53\tMDM2\t1\nATM\tTP53\t0\n")[0].weights is None


def test_a_cell_of_several_proteins_is_pointed_out(tmp_path):
    (warning,) = read(tmp_path, "TP53\tMDM2;MDM4\nARG5,6\tARG2\n")[1].warnings
    assert "MDM2;MDM4" in warning
