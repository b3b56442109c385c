"""The commands percolate, sweep and robustness."""

import io
from itertools import combinations

import pandas as pd
import pytest

from ppigui.cli.main import run_command

CLIQUES = [[f"{letter}x{number}" for number in range(5)] for letter in "ABCDEF"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """A ring of six cliques, which are also the known complexes."""
    pairs = [pair for clique in CLIQUES for pair in combinations(clique, 2)]
    pairs += [(CLIQUES[place - 1][0], clique[1]) for place, clique in enumerate(CLIQUES)]
    monkeypatch.chdir(tmp_path)
    for name, rows in (("ring.tsv", pairs), ("known.txt", CLIQUES)):
        (tmp_path / name).write_text("".join("\t".join(row) + "\n" for row in rows))


@pytest.fixture
def run(capsys):
    def table_and_notes(line):
        name, *words = line.split()
        assert run_command(name, words) == 0
        out, err = capsys.readouterr()
        return pd.read_csv(io.StringIO(out), sep="\t"), err

    return table_and_notes


def test_percolate_gives_every_curve_and_a_verdict(run):
    table, notes = run("percolate ring.tsv")
    curves = table.set_index(["score", "removed_first", "fraction_removed"])["giant_component"]
    assert table.groupby(["score", "removed_first"]).ngroups == 9
    assert curves["jaccard", "lowest", 0.1] == pytest.approx(5 / 30, abs=1e-4)
    assert curves["jaccard", "highest", 0.1] == 1
    assert "This network shows the weak-ties effect." in notes
    assert set(run("percolate ring.tsv --score walk")[0]["score"]) == {"walk", "random"}


def test_sweep_scores_each_pair_of_values(run):
    table, notes = run(
        "sweep ring.tsv --method mcode --vary k-core=4:5:2 --vary haircut --reference known.txt"
    )
    assert table["k_core"].tolist() == [4, 4, 5, 5]
    assert table["complexes"].tolist() == [1, 1, 0, 0]
    assert "Scored against 6 of the 6" in notes


def test_sweep_presets_choose_their_method(run):
    assert len(run("sweep ring.tsv --preset alpha-beta --no-go")[0]) == 81
    table, _ = run("sweep ring.tsv --preset virtual-edges")
    assert table["virtual_edges"].min() >= 1 and table["virtual_edges"].max() > 66


def test_robustness_gives_means_and_spreads(run):
    table, _ = run(
        "robustness ring.tsv --reference known.txt --method mcl --method coach --steps 2 --repeats 2"
    )
    assert len(table) == 4 * 2 * 3 and (table["repeats"] == 2).all()
    untouched = table[table["noise"].isin(["add", "remove"]) & (table["share_changed"] == 0)]
    assert (untouched["accuracy"] == 1).all() and table["accuracy_sd"].max() > 0


@pytest.mark.parametrize(("method", "is_fitted"), [("ensemble", True), ("mcl", False)])
def test_robustness_says_which_method_was_fitted_to_the_organism(run, tmp_path, method, is_fitted):
    (tmp_path / "arp.txt").write_text("ARP2 ARP3 ARC15 ARC18 ARC19\nCCT2 CCT3 CCT4 CCT5 CCT6\n")
    _, said = run(f"robustness example --reference arp.txt --method {method} --steps 1 --repeats 1")
    assert ("optimistic" in said) == is_fitted


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("percolate ring.tsv --score weight", "no weights"),
        ("percolate ring.tsv --seed -1", "seed"),
        ("sweep ring.tsv --vary gamma", "no parameter gamma"),
        ("sweep ring.tsv --vary beta=0.1-0.5", "FROM:TO"),
        ("sweep ring.tsv --vary beta=0:7", "from 0 to 1"),
        ("sweep ring.tsv --vary beta=nan:1", "from 0 to 1"),
        ("sweep ring.tsv --vary beta=0:1:100000", "steps"),
        ("sweep ring.tsv --vary beta --vary beta", "two different"),
        ("sweep ring.tsv --vary bridgeness=1:2", "no range"),
        ("sweep ring.tsv --preset beta --method mcl", "weak-ties"),
        ("sweep ring.tsv --method csc --vary alpha", "needs GO"),
        ("robustness ring.tsv --reference known.txt --method csc --steps 1", "needs GO"),
    ],
)
def test_bad_requests_get_one_line(line, cause, capsys):
    name, *words = line.split()
    assert run_command(name, words) == 2
    out, err = capsys.readouterr()
    assert not out and cause in err.splitlines()[-1]
