import io

import pandas as pd
import pytest

import ppigui
from ppigui.cli.main import run_command


@pytest.fixture
def network(tmp_path):
    rows = ["A B 0.9", "B C 0.9", "A C 0.9", "C D 0.8", "B E 0.8", "D E 0.1", "X Y 0.1"]
    (tmp_path / "edges.txt").write_text("\n".join(rows))
    return str(tmp_path / "edges.txt")


def table(capsys, *words):
    assert run_command("statistics", list(words)) == 0
    return pd.read_csv(io.StringIO(capsys.readouterr().out), sep="\t")


def test_the_command_and_the_function_give_one_table(network, capsys):
    found = table(capsys, network, "--cutoff", "0.5")
    assert list(found) == [
        "Protein",
        "Degree",
        "Betweenness",
        "Closeness",
        "Clustering",
        "Core number",
        "MCC",
    ]
    assert (found["Protein"].tolist(), found["MCC"].tolist()) == (list("BCADE"), [3, 3, 2, 1, 1])
    own = ppigui.statistics(ppigui.load(network, cutoff=0.5))
    pd.testing.assert_frame_equal(found, own, check_dtype=False)
    assert own.attrs["Diameter"] == 3


def test_summary(network, capsys):
    summary = dict(table(capsys, network, "--summary").to_numpy())
    assert (summary["Proteins"], summary["Components"], summary["Diameter"]) == (7, 2, 2)


def test_paths(network, capsys):
    found = table(capsys, network, "--paths", "a", "X", "D")
    assert found.iloc[0].tolist() == ["A", "D", 2, 1, "A – C – D"]
    assert found["Paths"].tolist() == ppigui.shortest_paths(network, "AXD")["Paths"].tolist() == [1, 0, 0]
    assert run_command("statistics", [network, "--paths", "A", "Q"]) == 2
    assert "Q is not in the network" in capsys.readouterr().err
