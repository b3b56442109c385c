import json
import random
import subprocess
import sys
from itertools import combinations

import networkx as nx
import pandas as pd
import pytest

import ppigui
from ppigui.__main__ import main
from ppigui.methods.registry import BUILT_IN

GROUPS = [tuple(f"{letter}{number}x" for number in range(5)) for letter in "pqr"]
PAIRS = [pair for group in GROUPS for pair in combinations(group, 2)] + [("p0x", "q0x")]


@pytest.fixture
def edges(tmp_path):
    path = tmp_path / "edges.tsv"
    path.write_text("".join(f"{u}\t{v}\n" for u, v in random.Random(1).sample(PAIRS, len(PAIRS))))
    return path


def test_info_counts(edges, capsys):
    assert main(["info", str(edges), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["proteins"], printed["interactions"]) == (15, 31)
    assert ppigui.info(edges)["interactions"] == 31


@pytest.mark.parametrize("method", BUILT_IN)
def test_the_command_and_the_api_agree_on_every_kind_of_input(method, edges, capsys):
    assert main(["predict", str(edges), "--method", method, "--no-go"]) == 0
    printed = [tuple(line.split("\t")) for line in capsys.readouterr().out.splitlines()]
    assert GROUPS[2] in printed
    for source in (edges, nx.Graph(PAIRS), pd.DataFrame(PAIRS, columns=["bait", "prey"])):
        assert list(ppigui.predict(ppigui.load(source, use_go=False), method)) == printed


def test_a_table_of_the_example_has_names(tmp_path):
    assert main(["predict", "example", "-o", str(tmp_path / "out.tsv")]) == 0
    table = pd.read_csv(tmp_path / "out.tsv", sep="\t")
    assert "CCR4-NOT complex" in table["Name"].head(12).tolist()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--beta", "-1"], "beta must be a number"),
        (["--method", "magic"], "no method magic"),
        (["--method", "csc"], "annotations"),
        (["--annotations", "absent.gaf"], "absent.gaf"),
        (["-o", "{}"], "one of the inputs"),
        (["-o", "absent/out.txt"], "Could not be written"),
    ],
)
def test_bad_input_gives_one_line_and_status_2(words, cause, edges, capsys):
    before = edges.read_text()
    assert main(["predict", str(edges), *(word.format(edges) for word in words)]) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n"), edges.read_text()) == ("", 1, before)
    assert cause in error


def test_a_plain_prediction_loads_no_genes_window_figures_or_tables():
    code = (
        "import sys, ppigui.__main__ as m, ppigui.sources.bundled as b; b.Packed = None;"
        "assert not m.main(sys.argv[1:]); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code, "predict", "example"], text=True).split()
    assert not {"PySide6", "pandas", "matplotlib", "networkx", "ppigui.figures"}.intersection(loaded)


def test_a_prediction_is_scored_on_its_own_network():
    found = ppigui.predict(nx.Graph(PAIRS), "coach")
    known = [*GROUPS, ("far", "from", "here")]
    assert ppigui.evaluate(found, known)["recall"] == 1
    assert ppigui.evaluate(found, known, whole=True)["recall"] == 0.75


def test_the_api_enriches_and_percolates():
    terms = ppigui.enrich([["PSEN1", "NCSTN", "APH1A", "PSENEN"]], "example")
    assert "gamma-secretase complex" in terms["Term"].tolist()
    assert "random" in set(ppigui.percolate(nx.Graph(PAIRS))["score"])


def test_flags_overrule_how_known_complexes_are_read(edges, tmp_path, capsys):
    rows = [
        f"{letter}\t{member}\tshelf\n"
        for letter, group in zip("PQR", GROUPS, strict=True)
        for member in group
    ]
    (known := tmp_path / "known.tsv").write_text("".join(rows))
    (found := tmp_path / "found.txt").write_text(" ".join(GROUPS[0]))
    flags = ["--reference-layout", "long", "--reference-member-column", "2", "--reference-complex-column"]
    for column, count in (("1", 3), ("3", 1)):
        assert main(["evaluate", str(found), str(known), "--json", *flags, column]) == 0
        assert json.loads(capsys.readouterr().out)["reference"] == count


def test_a_group_that_will_not_split_is_listed(tmp_path, capsys):
    path = tmp_path / "clique.txt"
    path.write_text("".join(f"P{u} P{v}\n" for u in range(6) for v in range(u)))
    assert main(["predict", str(path), "--max-size", "5", "--prune", "auto"]) == 0
    assert "Unsplit, 6 proteins: P0 P1 P2 P3 P4 P5\n" in capsys.readouterr().err
