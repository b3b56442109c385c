"""Small made-up files of the kinds that researchers bring, through the commands."""

import json
from pathlib import Path

import pytest

from ppigui.__main__ import main

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def run(capsys):
    def command(name, file, *flags, status=0):
        assert main([name, str(CASES / file), *flags]) == status
        return capsys.readouterr()

    return command


@pytest.fixture
def info(run):
    return lambda file, *flags: json.loads(run("info", file, "--json", "--no-go", *flags).out)


@pytest.mark.parametrize(
    ("file", "proteins", "interactions", "dropped"),
    [
        ("biogrid_rna.tab3.txt", 3, 3, 2),
        ("wormbase_protein_dna.tsv", 3, 3, 2),
        ("saint_inter.dat", 4, 6, 0),
        ("entrez_with_one_ensembl.tsv", 7, 15, 0),
        ("matrix_without_row_names.tsv", 6, 5, 0),
        ("apms_rank_column.tsv", 6, 6, 0),
        ("adjacency_list.csv", 7, 7, 0),
        ("cytoscape_name_with_brackets.csv", 4, 4, 0),
        ("biogrid_prefix.mitab", 4, 6, 0),
        ("hippie_layout.txt", 5, 10, 0),
        ("psimi.xml", 2, 1, 0),
        ("zero_scores.csv", 23, 44, 209),
        ("biogrid_dosage.mitab.txt", 2, 1, 4),
        ("spec_cases.mitab28.txt", 4, 3, 6),
        ("repeated_labels.net", 5, 5, 0),
        ("old_gephi.gexf", 3, 2, 0),
    ],
)
def test_the_counts(info, file, proteins, interactions, dropped):
    found = info(file)
    lost = sum(entry["count"] for entry in found["account"]["entries"] if entry["outcome"] == "dropped")
    assert (found["proteins"], found["interactions"], lost) == (proteins, interactions, dropped)


@pytest.mark.parametrize(
    ("file", "organism"), [("hippie_layout.txt", "human"), ("pig_string_export.tsv", "pig")]
)
def test_a_taxon_in_the_file_decides_the_organism(info, file, organism):
    assert info(file)["organism"] == organism


def test_a_cutoff_on_an_fdr_keeps_the_best_rows(run):
    found = run("predict", "bfdr.tsv", "--weight-column", "BFDR", "--cutoff", "0.05", "--method", "coach")
    assert sorted(found.out.split()) == ["EXOSC2", "EXOSC3", "EXOSC4"]


def test_untitled_p_values_are_a_question(run, info):
    assert "--lower-is-better" in run("info", "pvalues_no_header.tsv", "--cutoff", "0.0001", status=2).err
    assert info("pvalues_no_header.tsv", "--cutoff", "0.0001", "--lower-is-better")["interactions"] == 27
    assert info("pvalues_no_header.tsv", "--cutoff", "0.0001", "--higher-is-better")["interactions"] == 18


def test_a_cutoff_off_the_scale_is_refused(run, info):
    assert "0.7 lies below every weight" in run("info", "scale_1000.csv", "--cutoff", "0.7", status=2).err
    assert "700 lies above every weight" in run("info", "zero_scores.csv", "--cutoff", "700", status=2).err
    assert info("scale_1000.csv", "--cutoff", "700")["interactions"] == 14


@pytest.mark.parametrize("words", ["zero_scores.csv", "small_weights.csv --method clusterone"])
def test_the_five_complexes_are_found(run, words):
    assert len(run("predict", *words.split()).out.splitlines()) == 5


def test_viral_baits_keep_their_names(run, tmp_path):
    run("predict", "viral_baits.tsv", "--method", "coach", "-o", str(tmp_path / "out.tsv"))
    written = (tmp_path / "out.tsv").read_text()
    assert "VPU" in written and "SGTA" not in written and "S100B" not in written


def test_filters_on_several_columns(run, info):
    assert info("bfdr.tsv", "--filter", "BFDR<=0.01", "--filter", "avgspec > 30")["interactions"] == 2
    assert "Choose from: Bait, Prey, AvgSpec" in run("info", "bfdr.tsv", "--filter", "MIST>1", status=2).err
