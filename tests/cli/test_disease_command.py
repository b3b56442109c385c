import io

import pandas as pd
import pytest

from ppigui.cli.main import run_command
from ppigui.core.evidence import KIND_TITLES
from ppigui.core.organisms import HUMAN
from ppigui.core.progress import Progress
from ppigui.sources.extras import Extra
from ppigui.sources.fetched import fetch_extra
from tests.loopback import serve_real_files, serving
from tests.support import dataset

# Sharma, Bhattacharyya and Kalita 2018, Table 1.
TABLE_1 = {
    ("PSENEN", "APH1A"): "Yes Yes No Yes No No Yes",
    ("PSENEN", "TMED2"): "No Yes Yes No No No No",
    ("PSENEN", "TMED10"): "Yes No No No No No Yes",
    ("TOMM40", "TOMM22"): "Yes Yes No No No Yes Yes",
    ("TOMM40", "TOMM7"): "Yes Yes No No No Yes Yes",
}


@pytest.fixture
def disease(tmp_path, monkeypatch, capsys):
    """Runs the command on the paper's two complexes, and gives its status, its table and its notes."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "complexes.txt").write_text("PSENEN\tAPH1A\tTMED2\tTMED10\nTOMM40\tTOMM22\tTOMM7\n")
    (tmp_path / "genes.txt").write_text("PSENEN\nTOMM40\n")
    (tmp_path / "table1.tsv").write_text(
        "".join(
            f"{gene}\t{member}\t{kind}\t{answer}\n"
            for (gene, member), answers in TABLE_1.items()
            for kind, answer in zip(KIND_TITLES, answers.split(), strict=True)
        )
    )

    def run(*words, complexes="complexes.txt"):
        status = run_command("disease", [complexes, *map(str, words)])
        out, notes = capsys.readouterr()
        return status, pd.read_csv(io.StringIO(out), sep="\t", keep_default_na=False) if out else None, notes

    return run


def cells(table):
    return {
        (row["Disease gene"], row["Member"]): " ".join(row[list(KIND_TITLES)]) for _, row in table.iterrows()
    }


def test_the_papers_evidence_gives_its_seven_columns_and_they_read_back(disease, tmp_path):
    status, table, _ = disease("--genes", "genes.txt", "--evidence", "table1.tsv", "--no-built-in")
    assert (status, cells(table)) == (0, TABLE_1)
    disease("--genes", "genes.txt", "--evidence", "table1.tsv", "--no-built-in", "-o", "out.xlsx")
    book = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, engine="calamine")
    assert list(book) == ["Associations", "Pathways", "Complexes", "Genes", "Candidates"]
    assert cells(disease("--genes", "genes.txt", "--evidence", "out.xlsx", "--no-built-in")[1]) == TABLE_1


def test_reactome_gives_the_papers_matches(disease):
    words = ("--genes", "genes.txt", "--pathways", dataset("disease/ReactomePathways.gmt.gz"))
    table = disease(*words, "--table", "pathways")[1]
    assert set(zip(table["Disease gene"], table["Match %"], strict=True)) == {("PSENEN", 75), ("TOMM40", 100)}
    assert "Mitochondrial protein import" in table.set_index("Member").loc["TOMM7", "Matching pathways"]


def test_a_bundled_disease_on_the_example(disease):
    _, table, notes = disease("--disease", "ORPHA:1020", "--network", "example")
    assert table["Member"].tolist() == ["TOMM22", "TOMM7"]
    assert table["Physical interaction"].tolist() == ["Yes", "Yes"]
    assert set(table["Text mining"]) == {"Not checked"}
    assert table["Sources"].str.contains("Input network").all()
    assert "In no complex: ABCA7, APP" in notes
    assert "Checked: Physical interaction (IntAct), Pathway (Reactome), Co-localisation (GO)." in notes
    assert "`ppigui get human`" in notes


def test_offline_sources_decide_four_pairs_in_five(disease):
    assert run_command("predict", ["example", "-o", "all.txt"]) == 0
    words = ("--disease", "Alzheimer", "--network", "example")
    table = disease(*words, "--network-kind", "none", complexes="all.txt")[1]
    for title in ("Physical interaction", "Pathway", "Co-localisation"):
        assert {"Yes", "No"} <= set(table[title])
        assert (table[title] != "Not checked").mean() >= 0.8
    _, table, notes = disease(*words, "--table", "candidates", complexes="all.txt")
    assert {"NCSTN", "APOE"} <= set(table["Candidate"][:20]) and "APP" not in set(table["Candidate"])
    assert "Hiding a known gene brings it back into the top 20 in" in notes


def test_what_was_fetched_serves_the_command_offline(disease, monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        serve_real_files(server, "human")
        assert "`ppigui get human`" in disease("--disease", "DOID:10652")[2]
        for kind in ("diseases", "evidence"):
            fetch_extra(Extra(kind, HUMAN), Progress())
    (tmp_path / "secretase.txt").write_text("PSEN1\tAPH1A\tNCSTN\n")
    _, table, notes = disease("--disease", "DOID:10652", complexes="secretase.txt")
    assert len(table) == 2 and "Not checked" not in table[list(KIND_TITLES)].to_numpy()
    assert "DISEASES" in notes and "No source covers" not in notes


def test_human_genes_are_lent_to_a_fly(disease, tmp_path):
    (tmp_path / "fly.txt").write_text("Psn\tNct\taph-1\tpen-2\n")
    _, table, notes = disease("--disease", "ORPHA:1020", "--organism", "fly", complexes="fly.txt")
    assert set(table["Disease gene"]) == {"Psn"}
    assert table["Sources"].str.contains("IntAct.*lent from human").any()
    assert "The genes are lent from human." in notes


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "--genes FILE"),
        (("--disease", "no such thing"), "No disease is called “no such thing”"),
        (("--genes", "two.tsv"), "two.tsv: Pick one of its 2 diseases"),
        (("--genes", "genes.txt", "--threshold", "400"), "from 0.15 to 1"),
        (("--genes", "genes.txt", "--min-score", "1"), "no scores"),
        (
            ("--genes", "genes.txt", "--no-go", "--evidence", "yeast.tsv"),
            "(with YAL001C, YBR123C) share almost no",
        ),
    ],
)
def test_bad_input_gives_one_line(disease, tmp_path, words, message):
    (tmp_path / "two.tsv").write_text("gene\tdisease\nPSENEN\tOne\nTOMM40\tTwo\n")
    (tmp_path / "yeast.tsv").write_text("YAL001C\tYBR123C\tphysical\n")
    status, table, notes = disease(*words)
    assert (status, table, notes.count("\n")) == (2, None, 1)
    assert message in notes


def test_the_whole_path_on_hprd(disease):
    network = dataset("networks/human_hprd.tsv")
    assert run_command("predict", [str(network), "--method", "csc", "-o", "csc.txt"]) == 0
    status, table, _ = disease(
        *("--network", network, "--genes", dataset("disease/genecards_alzheimer.csv.gz"), "--min-score", 15),
        *("--genes", dataset("disease/disgenet3_curated.txt.gz"), "--disease", "Alzheimer's disease"),
        *("--evidence", dataset("disease/alzheimer_string_interactions.tsv")),
        *("--evidence", dataset("disease/genemania-interactions_large.txt.gz")),
        *("--pathways", dataset("disease/ReactomePathways.gmt.gz")),
        complexes="csc.txt",
    )
    assert status == 0
    rows = table.set_index(["Disease gene", "Member"]).sort_index()
    tomm = rows.loc["TOMM40"]
    assert tomm["Physical interaction"].to_dict().items() >= {"TOMM22": "Yes", "TOMM7": "Yes"}.items()
    assert ["Input network" in tomm["Sources"][member] for member in ("TOMM22", "TOMM7")] == [False, True]
    assert set(map(float, tomm["Match %"])) == {100}
    secretase = rows.loc[[("PSEN1", "NCSTN")]].iloc[0]
    assert secretase["Text mining"] == secretase["Curated database"] == "Yes"
    assert (
        "STRING (alzheimer_string_interactions.tsv), release not stated, text mining, score"
        in secretase["Sources"]
    )
    # That export was cut at 0.7, so it says No only of the pairs that it lists.
    assert secretase["Co-expression"] == "No"
    assert set(tomm["Text mining"]) == {"Not checked"}


def test_a_string_export_brings_its_own_channels(disease, tmp_path):
    titles = "coexpression experimentally_determined_interaction automated_textmining combined_score"
    rows = ["#node1 node2 " + titles, "PSENEN APH1A 0.122 0.9 0.8 0.99", "PSENEN TMED10 0.5 0 0.1 0.55"]
    rows += ["TMED2 TMED10 0.6 0.9 0.9 0.99"]
    (tmp_path / "string.tsv").write_text("\n".join(rows).replace(" ", "\t"))
    given = ("--genes", "genes.txt", "--network", "string.tsv")
    table = disease(*given)[1].set_index("Member")
    assert table["Co-expression"].to_dict() == {"APH1A": "No", "TMED10": "Yes", "TMED2": "Not checked"}
    assert "text mining, score 0.8" in table.Sources["APH1A"]
    assert set(disease(*given, "--network-kind", "none")[1]["Co-expression"]) == {"Not checked"}


def test_real_genes_outside_the_network_are_no_error_but_foreign_ones_are(disease, tmp_path):
    (tmp_path / "network.txt").write_text("PSENEN APH1A\nAPH1A TMED2\nTMED2 TMED10\n")
    (tmp_path / "genes.txt").write_text("\n".join(f"NDUFA{n}" for n in range(1, 14)))
    status, _, notes = disease("--genes", "genes.txt", "--network", "network.txt")
    assert status == 0 and "13 not in the network" in notes
    (tmp_path / "genes.txt").write_text("\n".join(f"YAL0{n}C" for n in range(10, 24)))
    assert "share almost no identifier" in disease("--genes", "genes.txt", "--network", "network.txt")[2]


def test_a_long_list_without_scores_is_pointed_out(disease, tmp_path):
    (tmp_path / "long.txt").write_text("PSENEN\n" + "".join(f"ZNF{number}\n" for number in range(1, 1200)))
    status, _, notes = disease("--genes", "long.txt")
    assert status == 0 and "1,200 genes and no scores" in notes
