"""The commands evaluate and enrich."""

import csv
import io
import json
from pathlib import Path

import pandas as pd
import pytest

from ppigui.cli.main import run_command
from ppigui.core.progress import Progress
from ppigui.formats.complexes.reading import read_complexes
from ppigui.workflows.evaluation import evaluate
from ppigui.workflows.loading import known_at, open_dataset, read_knowledge
from tests.support import dataset

FILES = {
    "network.tsv": "Ax1 Ax2,Ax2 Ax3,Ax1 Ax3,Ax3 Bx1,Bx1 Bx2,Bx2 Bx3,Bx3 Cx1",
    "found.txt": "Ax1 Ax2 Ax3,Ax3 Ax2 Ax1,Bx3 Cx1 Ax1,Bx1 Bx2",
    "known.txt": "AX1 AX2 AX3 AX4,Bx1 Bx2 Bx3,Dx1 Dx2 Dx3",
    "foreign.txt": "Qq1 Qq2 Qq3,Qq4 Qq5 Qq6",
    "human.txt": "ARPC2 ARPC3 ARPC4 ARPC5 ACTR2 ACTR3,TP53 ALB HBB",
}
PEERS = {
    "yeast_dip": "txt",
    "yeast_collins2007": "txt",
    "yeast_krogan_core": "txt",
    "yeast_biogrid_cl1": "txt",
    "human_hprd": "tsv",
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).write_text(text.replace(" ", "\t").replace(",", "\n") + "\n")


@pytest.fixture
def run(capsys):
    def output_and_notes(line, *more, status=0):
        name, *words = line.split()
        assert run_command(name, [*words, *map(str, more)]) == status
        return capsys.readouterr()

    return output_and_notes


def test_with_a_network_the_reference_is_cut(run):
    out, err = run("evaluate found.txt known.txt --network network.tsv --json")
    scores = json.loads(out)
    assert (scores["predicted"], scores["reference"], scores["matched_f"]) == (2, 2, 0.5)
    assert "2 of the 3 complexes in known.txt, cut" in err
    assert "Left out 2 predictions" in err


def test_without_a_network_it_is_whole(run):
    out, err = run("evaluate found.txt known.txt")
    scores = pd.read_csv(io.StringIO(out), sep="\t", index_col="measure").value
    assert (scores.reference, scores.sensitivity) == (3, 0.4)
    assert "all 3 complexes" in err
    run("evaluate found.txt known.txt --network network.tsv --whole -o scores.json")
    assert json.loads(Path("scores.json").read_text()) == pytest.approx(scores.to_dict())


@pytest.mark.parametrize("line", ["found.txt foreign.txt", "found.txt foreign.txt --network network.tsv"])
def test_a_foreign_reference_is_an_error_and_not_a_score(run, line):
    out, err = run(f"evaluate {line}", status=2)
    assert (out, err.count("\n")) == ("", 1)
    assert all(word in err for word in ("foreign.txt", "Qq1", "Ax1"))


def test_another_kind_of_name_is_translated_and_a_rare_synonym_only_if_asked(run):
    Path("accessions.txt").write_text("O15144\tO15145\tP59998\tO15511\tP61160\tP61158\n")
    assert json.loads(run("evaluate human.txt accessions.txt --json").out)["mmr"] == 1
    chaperonin = "TCP1 CCT2 CCT3 CCT4 CCT5 CCT6A CCT7 CCT8 PFDN1 PFDN2 PFDN4 "
    Path("new.txt").write_text(chaperonin + "VBP1\n")
    Path("old.txt").write_text(chaperonin + "PFDN3\n")
    out, err = run("evaluate new.txt old.txt --json")
    assert json.loads(out)["sensitivity"] == 11 / 12
    assert "synonyms would match 1 more" in err
    assert json.loads(run("evaluate new.txt old.txt --json --synonyms").out)["sensitivity"] == 1


def peers_rows(network):
    with dataset("peers/scores.tsv").open() as table:
        return [row for row in csv.DictReader(table, delimiter="\t") if row["network"] == network]


def peers_files(network):
    known = "human_corum3.txt" if network.startswith("human") else "yeast_cyc2008.txt"
    return dataset(f"networks/{network}.{PEERS[network]}"), dataset(f"references/{known}")


def assert_agrees(scores, row):
    expected = {key: float(row[key]) for key in row.keys() & scores.keys()}
    assert len(expected) == 13
    assert {key: scores[key] for key in expected} == pytest.approx(expected, abs=5.01e-5), row["method"]


@pytest.mark.parametrize("network", PEERS)
def test_other_programs_score_as_published(run, network):
    (path, known_path), rows, progress = peers_files(network), peers_rows(network), Progress()
    opened = open_dataset(path, progress, knowledge=read_knowledge(progress, use_go=False))
    known = known_at(known_path, opened, progress)
    for row in rows:
        predicted, _ = read_complexes(dataset(f"peers/{network}/{row['method']}.txt"), opened.index)
        assert_agrees(evaluate(predicted, known, opened).scores, row)
    out, _ = run(
        "evaluate --json --network", path, dataset(f"peers/{network}/{rows[3]['method']}.txt"), known_path
    )
    assert_agrees(json.loads(out), rows[3])


def test_enrich_gives_each_complex_its_terms_beside_random_sets(run):
    out, err = run("enrich human.txt --network example --top 2 --aspect component")
    table = pd.read_csv(io.StringIO(out), sep="\t")
    best = table.iloc[0]
    assert (best.Term, best.Hits, best.Size, best.Significant) == ("Arp2/3 protein complex", 6, 6, "Yes")
    assert best.P < best["Corrected P"] < 1e-10
    assert table.Complex.tolist() == [1, 1, 2, 2]
    assert all(words in err for words in ("1 of 2 complexes", "random sets", f"{best.Background:,} proteins"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("enrich found.txt", "--network"),
        ("enrich found.txt --network network.tsv", "no GO"),
        ("enrich found.txt --network network.tsv --top 0", "--top"),
        ("evaluate found.txt absent.txt", "absent.txt"),
    ],
)
def test_what_is_lacking_is_named(run, line, cause):
    assert cause in run(line, status=2).err


def test_evaluate_says_how_it_read_the_predictions(capsys):
    assert run_command("evaluate", ["found.txt", "known.txt"]) == 0
    told = capsys.readouterr().err
    assert "found.txt: one complex a line. 4 sets of 7 proteins in all. Members start in column 1." in told
