import io
import re
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import ppigui
from ppigui.__main__ import main
from ppigui.core.progress import Progress
from ppigui.figures.page import Page
from ppigui.figures.writer import render
from ppigui.project.storage.saving import open_project
from ppigui.sources import bundled
from ppigui.workflows.experiments.pulldown import study_pulldown
from ppigui.workflows.experiments.studies import all_findings
from tests.experiment_data import (
    EXOSOME,
    PRIMASE,
    PULLDOWN,
    condition,
    fold_changes,
    measured_genes,
    write_rows,
)
from tests.support import dataset


@pytest.fixture
def command(capsys):
    def run(*words):
        assert main(list(map(str, words))) == 0
        printed = capsys.readouterr()
        run.notes = printed.err
        return pd.read_csv(io.StringIO(printed.out), sep="\t", keep_default_na=False) if printed.out else None

    return run


@pytest.fixture
def preys(tmp_path):
    return write_rows(tmp_path / "preys.tsv", PULLDOWN)


@pytest.fixture
def changes(tmp_path):
    return write_rows(tmp_path / "changes.csv", fold_changes(), ",")


def found(table, bait, word):
    rows = table["Bait"].str.endswith(bait) & table["Complex"].str.contains(word) & (table["FDR"] <= 0.05)
    return rows.any()


def test_a_pulldown_lists_each_baits_complexes(command, preys):
    table = command("pulldown", preys)
    first = table[table["Bait"] == "nsp1"].iloc[0]
    assert (first["Seen"], first["Abundance"], first["Members"]) == (4, 11.5, ", ".join(PRIMASE))
    assert found(table, "nsp8", "exosome") and found(table, "K58A", "signal recognition")
    assert table["P"].is_monotonic_increasing and "human genes" in command.notes
    assert ppigui.pulldown(preys)["Members"].tolist() == table["Members"].tolist()
    assert not found(command("pulldown", preys, "--filter", "BFDR<=0.01"), "K58A", "signal recognition")
    merged = command("pulldown", preys, "--merge-variants")
    assert set(merged["Bait"]) == {"nsp1", "nsp8"} and found(merged, "nsp8", "signal recognition")


def test_the_workbook_keeps_every_row_and_explains_every_column(command, tmp_path):
    rows = [*PULLDOWN, ("POLA1", "PRIM1", 3, 0), ("PRIM1", "POLA1", 30, 0.01)]
    command(
        "pulldown",
        write_rows(tmp_path / "p.tsv", rows),
        "--known",
        "--filter",
        "bfdr<0.02",
        "-o",
        tmp_path / "s.xlsx",
    )
    book = CalamineWorkbook.from_path(str(tmp_path / "s.xlsx"))
    sheets = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }
    reciprocal = [
        (row[0], row[1], row[sheets["Baits and preys"][0].index("AvgSpec")])
        for row in sheets["Baits and preys"]
        if row[3] == "Yes"
    ]
    assert reciprocal == [("POLA1", "PRIM1", 3), ("PRIM1", "POLA1", 30)]
    assert sum(row[1] == "TP53" for row in sheets["Baits and preys"]) == 2
    assert ["POLA1", "POLA2"] in sheets["Known interactions"]
    unexplained = {column for _, column, meaning in sheets["Columns"] if meaning == "From the input."}
    assert unexplained == {"AvgSpec", "BFDR"}
    assert all(word in sheets["Methods"][1][0] for word in ("p.tsv", "BFDR < 0.02", "AvgSpec", "IntAct"))


def test_methods_run_on_a_pulldown_with_known_interactions(command, preys, tmp_path):
    second = write_rows(tmp_path / "second.tsv", [*pairwise(PRIMASE), ("POLA1", "EGFR")])
    command("pulldown", preys, "--known-from", second, "-o", tmp_path / "n.graphml")
    network = ppigui.load(tmp_path / "n.graphml").network
    assert (network.edge_count, (network.edge_columns["Known from"] != "").sum()) == (15 + 3, 3)
    command("pulldown", preys, "--known", "-o", tmp_path / "n.graphml")
    assert any(set(PRIMASE) <= set(members) for members in ppigui.predict(tmp_path / "n.graphml", "coach"))


def test_values_show_the_planted_shift_first(command, changes):
    table = command("hits", changes, "--methods")
    first = table.iloc[0]
    assert "exosome" in first["Complex"] and "exosome" in first["Near-copies"]
    assert (first["Shift"], first["Column"], first["Against"]) == ("Down", "log2FC late", "EXOSC2")
    assert "EXOSC9" in first["Missing"] and (table["FDR"] <= 0.05).sum() == 1
    assert table["Source"].str.startswith("Predicted").any()
    assert all(word in command.notes for word in ("changes.csv", "log2FC early and log2FC late", "STRING"))
    assert (command("hits", changes, "--value", "early", "--known-only")["FDR"] > 0.05).all()


def test_a_list_is_tested_against_the_users_background(command, changes, tmp_path):
    listed = write_rows(tmp_path / "hits.txt", [[gene] for gene in EXOSOME[1:8]])
    background = write_rows(tmp_path / "all.txt", [[gene] for gene in measured_genes()])
    wide, own = (
        command("hits", listed, "--known-only", *more).iloc[0] for more in ([], ["--background", background])
    )
    assert "exosome" in own["Complex"] and own["Seen"] == 7 and wide["P"] < own["P"] < 1e-10
    assert f"{len(measured_genes()):,} proteins in all.txt" in command.notes
    assert "exosome" in command("hits", changes, "--filter", "padj<0.05", "--known-only")["Complex"][0]
    series = pd.read_csv(changes, index_col=0)["log2FC late"]
    assert "exosome" in ppigui.hits(series, method=None)["Complex"][0]


def test_any_names_will_do_with_a_reference(command, tmp_path):
    known = write_rows(
        tmp_path / "known.gmt", [[f"Set {n}", "na", *(f"x{n}y{k}z" for k in range(5))] for n in range(30)]
    )
    rows = [(f"x{n}y{k}z", 9 * (n == 7) + (n * 7 + k * 3) % 5 - 2.5) for n in range(30) for k in range(5)]
    table = command("hits", write_rows(tmp_path / "t.tsv", [("name", "change"), *rows]), "--reference", known)
    assert table["Complex"][0] == "Set 7"


def test_compare_judges_by_edges(command, tmp_path):
    first, second = (
        write_rows(tmp_path / "a.tsv", condition([1])),
        write_rows(tmp_path / "b.tsv", condition([0])),
    )
    table = command("compare", first, second, "--method", "coach")
    fates = dict(zip(table["Members"].str[:3], table["Fate"], strict=True))
    assert (fates.pop("g0m"), fates.pop("g1m"), set(fates.values())) == ("Lost", "Gained", {"Kept"})
    preys = write_rows(tmp_path / "preys.tsv", PULLDOWN)
    command("compare", preys, preys, "--method", "mcl", "--filter", "BFDR<=0.01", "--methods")
    assert "preys.tsv, keeping rows with BFDR<=0.01" in command.notes and "3 baits tested" in command.notes
    assert set(ppigui.compare(first, first, "coach")["Fate"]) == {"Kept"}


def test_each_is_drawn_and_saved_as_a_project(command, preys, changes, tmp_path):
    pair = write_rows(tmp_path / "a.tsv", condition()), write_rows(tmp_path / "b.tsv", condition([0]))
    for words, text in (
        (["pulldown", preys, "--merge-variants", "--plot", "dot-plot"], "nsp8"),
        (["hits", changes, "--known-only"], "log2FC late"),
        (["compare", *pair, "--method", "coach"], "g0m0x"),
    ):
        command(*words, "-o", tmp_path / "figure.svg")
        assert f">{text}</text>" in (tmp_path / "figure.svg").read_text("utf-8")
        command(*words, "-o", saved := tmp_path / f"{words[0]}.ppigui")
        (findings,) = all_findings(open_project(saved, Progress()), None, Progress()).values()
        assert command.notes.splitlines().count(f"{findings.headline}.") == 1
    command("figure", tmp_path / "pulldown.ppigui", "--plot", "experiment", "-o", tmp_path / "map.svg")
    assert ">POLA1</text>" in (tmp_path / "map.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "rows", "flags", "cause"),
    [
        ("pulldown", [("TP53", "MDM2"), ("MDM2", "MDM4")], [], "no bait column"),
        ("pulldown", [("bait", "prey"), ("qq1", "zz1"), ("qq1", "zz2")], [], "Too few of the names"),
        ("pulldown", PULLDOWN, ["--filter", "MIST>0.7"], 'no column "MIST"'),
        ("hits", [[f"zz{n}q"] for n in range(20)], [], "Too few of the names"),
        ("hits", [[f"zz{n}q"] for n in range(20)], ["--organism", "human"], "share almost no identifier"),
        ("hits", [("Gene", "logFC"), ("TP53", 1.5)], ["--name-column", "id"], "columns are Gene, logFC"),
        ("hits", [[gene] for gene in EXOSOME], ["--value", "logFC"], "no numbers"),
        ("hits", [("Gene", "logFC"), *((gene, "up") for gene in EXOSOME)], [], "no numbers"),
    ],
)
def test_bad_input_is_told_with_its_cause(name, rows, flags, cause, tmp_path, capsys):
    assert main([name, str(write_rows(tmp_path / "t.tsv", rows)), *flags]) == 2
    assert cause in capsys.readouterr().err


def test_two_organisms_are_not_compared():
    yeast = pd.DataFrame([("YAL001C", "YBR123C"), ("YDR362C", "YGR047C")])
    with pytest.raises(ppigui.InputError, match="one organism"):
        ppigui.compare(yeast, pd.DataFrame([PRIMASE[:2], PRIMASE[2:]]))


def test_the_sars_cov_2_map_has_the_published_complexes_and_names_everything():
    path = dataset("experiments/sarscov2_confident.tsv")
    findings = study_pulldown(ppigui.load(path), Progress())
    table = pd.DataFrame(findings.table)
    expected = [
        ("nsp1", "primase"),
        ("nsp8", "exosome"),
        ("nsp8", "signal recognition"),
        ("nsp9", "nuclear pore"),
        ("orf10", "Cul2"),
    ]
    assert all(found(table, *each) for each in expected)
    svg = render(findings.figure(), Page(width_mm=183), "svg", Progress())[0].decode()
    sizes = {text: float(size) for size, text in re.findall(r"([\d.]+)px[^>]*>([^<]+)</text>", svg)}
    rows = pd.read_csv(path, sep="\t")
    assert min(sizes[name] for name in [*rows["#Bait"], *rows["PreyGene"]]) >= 5


def test_the_hippo_screen_shows_stripak_with_or_without_a_filter():
    hippo = ppigui.load(dataset("experiments/hippo_saint.txt.gz"))
    table = ppigui.pulldown(hippo, filters="BFDR<=0.01")
    assert all(found(table, bait, "STRIPAK") for bait in ("Strn", "STRN3_HeLa", "SLMAP"))
    assert ppigui.pulldown(hippo)["Members"].tolist() == table["Members"].tolist()


def test_a_real_network_thinned_by_a_tenth_hardly_changes():
    edges = pd.read_csv(dataset("experiments/mouse_liver.csv.gz"))
    thinned = edges[np.random.default_rng(0).random(len(edges)) > 0.1]
    assert (ppigui.compare(edges, thinned, "mcode")["Fate"] != "Kept").mean() <= 0.05


def test_a_whole_output_is_cut_by_its_fdr_and_by_mist(tmp_path, capsys):
    rows = [("nsp1", prey, 0, 0.9) for prey in PRIMASE]
    rows += [("nsp1", prey, 0, 0.2) for prey in EXOSOME]
    rows += [("nsp8", prey, 0.8, 0.1) for prey in [*PRIMASE, *EXOSOME, "TP53"]]
    path = write_rows(tmp_path / "scored.tsv", [("Bait", "Prey", "BFDR", "MIST"), *rows])
    main(["pulldown", str(path)])
    table, said = capsys.readouterr()
    assert "BFDR ≤ 0.01 and MIST ≥ 0.75" in said and "primase" in table and "exosome" not in table
    flags = ["--filter", "BFDR<=0.01", "--filter", "MIST>=0.75"]
    main(["predict", str(path), "--weight-column", "MIST"])
    assert '--filter "BFDR<=0.01" --filter "MIST>=0.75"' in capsys.readouterr().err
    main(["predict", str(path), "--weight-column", "MIST", *flags])
    assert "score badly" not in capsys.readouterr().err


def test_stacked_comparisons_are_tested_one_by_one(command, changes, tmp_path):
    wide = command("hits", changes, "--known-only")
    rows = [("Protein", "Label", "log2FC", "adj.pvalue")]
    for gene, early, late, p in fold_changes()[1:]:
        rows += [(gene, "early", early, 0.5), (gene, "late", late, p)]
    stacked = write_rows(tmp_path / "stacked.tsv", rows)
    table = command("hits", stacked, "--known-only")
    assert table["Column"][0] == "log2FC (late)" and table["FDR"].tolist() == wide["FDR"].tolist()
    command("hits", stacked, "--known-only", "--filter", "adj<0.05")
    assert "any of 2 comparisons" in command.notes
    command("hits", stacked, "--known-only", "--filter", "adj<0.05 and Label=late")
    assert "comparisons" not in command.notes


def test_a_label_that_repeats_no_protein_is_no_comparison(command, tmp_path):
    rows = [(gene, "up" if late > 0 else "down", late) for gene, _, late, _ in fold_changes()[1:]]
    command("hits", write_rows(tmp_path / "t.tsv", [("Gene", "Label", "log2FC"), *rows]), "--known-only")
    assert "shifted in log2FC, among" in command.notes and "fold changes" not in command.notes


def test_protein_groups_lose_flagged_rows_and_zero_intensities(command, tmp_path):
    rows = [("Gene names", "LFQ intensity A", "Reverse", "Potential contaminant")]
    rows += [(gene, 1000 + n, "", "") for n, gene in enumerate([*EXOSOME, *PRIMASE])]
    rows += [("TP53", 0, "", ""), ("REV__ATM", 5, "+", ""), ("KRT1", 9000, "", "+")]
    command("hits", write_rows(tmp_path / "groups.txt", rows), "--known-only", "--methods")
    assert "among 13 measured" in command.notes and "do not look like fold changes" in command.notes
    assert command.notes.count("left out 2 rows") == 2 and "REV__" not in command.notes


@pytest.mark.parametrize(
    ("title", "good", "bad", "rule"),
    [("BFDR", 0, 0.3, "BFDR ≤ 0.01"), ("MIST", 0.9, 0.3, "MIST ≥ 0.75"), ("WD", 2.5, 0.2, "WD ≥ 1")],
)
def test_a_clean_screen_is_filtered_though_most_rows_are_good(command, tmp_path, title, good, bad, rule):
    rows = [("Bait", "Prey", title), *(("nsp8", prey, good) for prey in EXOSOME)]
    command("pulldown", write_rows(tmp_path / "p.tsv", rows + [("nsp8", prey, bad) for prey in PRIMASE]))
    assert f"only rows with {rule} count" in command.notes and "(9 bait-prey pairs)" in command.notes


def test_a_run_that_detected_nothing_is_not_tested(command, tmp_path, capsys):
    rows = [("Gene", "LFQ A", "LFQ B"), *((gene, 1000 + n, 0) for n, gene in enumerate([*EXOSOME, *PRIMASE]))]
    path = write_rows(tmp_path / "groups.txt", rows)
    command("hits", path, "--known-only")
    assert "shifted in LFQ A, among" in command.notes
    assert main(["hits", str(path), "--known-only", "--value", "LFQ B"]) == 2
    assert "No protein was measured in LFQ B" in capsys.readouterr().err


def test_the_column_that_names_the_hits_is_told_and_can_be_chosen(command, tmp_path):
    rows = [("Nearest gene", "Target", "Note"), *zip(EXOSOME, [*PRIMASE, *[""] * 5], "x" * 9, strict=True)]
    path = write_rows(tmp_path / "screen.tsv", rows)
    assert "exosome" in command("hits", path, "--known-only")["Complex"][0]
    assert 'The names in screen.tsv were taken from "Nearest gene".' in command.notes
    for column in ("target", "2"):
        assert "primase" in command("hits", path, "--known-only", "--name-column", column)["Complex"][0]
        assert 'from "Target", and 5 rows without a name left out.' in command.notes
    for table in (path, pd.read_csv(path, sep="\t")):
        assert "primase" in ppigui.hits(table, name_column="Target", method=None)["Complex"][0]
    on_network = ppigui.hits(path, network=pd.DataFrame(pairwise(EXOSOME)), background=path, method=None)
    assert sum('"Nearest gene"' in line for line in on_network.attrs["warnings"]) == 2


@pytest.mark.parametrize("pattern", ["2{:05}_s_at", "NM_{:06}.2"])
def test_probes_and_refseq_ask_for_a_mapping_file_and_work_with_one(command, capsys, tmp_path, pattern):
    pairs = [(pattern.format(number), gene) for number, gene in enumerate(EXOSOME * 2)]
    path = write_rows(tmp_path / "probes.txt", [pair[:1] for pair in pairs])
    assert main(["hits", str(path)]) == 2
    assert "need a mapping file" in capsys.readouterr().err
    mapping = write_rows(tmp_path / "platform.tsv", [("ID", "Gene Symbol"), *pairs])
    best = command("hits", path, "--known-only", "--mapping", mapping).iloc[0]
    assert "exosome" in best["Complex"] and best["Seen"] == len(EXOSOME)


def test_a_whole_transcriptome_is_mostly_rnas_and_pseudogenes():
    names = [
        *filter(None, bundled.identifiers("human").symbols[:15_000]),
        *(f"AC{n:06}.1" for n in range(45_000)),
    ]
    table = pd.DataFrame({"gene": names, "logFC": np.random.default_rng(0).normal(size=len(names))})
    assert "Of no known gene: 45,000 names" in " ".join(ppigui.hits(table, method=None).attrs["warnings"])


def test_the_marker_genes_of_each_group_are_ranked_apart(command, tmp_path):
    rows = [
        (group, gene, sign * late)
        for group, sign in (("B", 1), ("T", -1))
        for gene, _, late, _ in fold_changes()[1:]
    ]
    path = write_rows(tmp_path / "markers.tsv", [("group", "names", "logfoldchanges"), *rows])
    best = command("hits", path, "--known-only").iloc[0]
    assert best["Median, logfoldchanges (B)"] == -best["Median, logfoldchanges (T)"] < -3


@pytest.mark.parametrize(("title", "is_pooled"), [("Tissue", True), ("Comparison", False)])
def test_rows_that_are_pooled_by_the_median_are_told(command, tmp_path, title, is_pooled):
    rows = [(tissue, gene, late) for tissue in ("liver", "lung") for gene, _, late, _ in fold_changes()[1:]]
    command("hits", write_rows(tmp_path / "long.tsv", [(title, "Gene", "logFC"), *rows]), "--known-only")
    assert ("takes the median of its rows" in command.notes) == is_pooled
