import numpy as np
import pytest

from ppigui.core.errors import InputError
from ppigui.formats.hits import is_plain_ratio, read_hits, usual_values
from ppigui.workflows.experiments.hit_rows import stacked_comparisons, without_flagged

NAMES = ("TP53", "MDM2", "POLA1", "PRIM1", "EXOSC2")
VALUES = [1.5, -0.25, np.nan, 2, -3]
CELLS = ["1.5", "-0.25", "#DIV/0!", "2", "-3"]


def rows(pattern, header="", cells=CELLS):
    return header + "".join(
        pattern.format(name=n, value=v, row=r) for r, (n, v) in enumerate(zip(NAMES, cells, strict=True), 1)
    )


def read(tmp_path, text):
    (tmp_path / "hits.txt").write_text(text, encoding="utf-8")
    return read_hits(tmp_path / "hits.txt")[0]


@pytest.mark.parametrize(
    "text",
    [
        rows("{name}\n"),
        rows("{name}\r\n\r\n", "\ufeffGene symbol\r\n"),
        rows("{name}\n", "Upregulated\n"),
        ", ".join(NAMES),
        " ".join(NAMES),
    ],
)
def test_a_list_however_it_is_typed(tmp_path, text):
    table = read(tmp_path, text)
    assert (table.names, dict(table.columns)) == (NAMES, {})


@pytest.mark.parametrize(
    "text",
    [
        rows("{name}\t{value}\n", "Gene\tlog2FC\n"),
        rows("{name}\t{value}\n"),
        rows(
            "{name};{value}\n",
            "Table S2. Changes after treatment\n\nGene;log2FC\n",
            [c.replace(".", ",") for c in CELLS],
        ),
        rows('"{name}" {value} 0.01\n', '"logFC" "adj.P.Val"\n'),
        rows("{name},2{row}0.5,{value},0.3,0.01\n", ",baseMean,log2FoldChange,lfcSE,padj\n"),
        rows(
            "{row}\tprotein {row}\t{value}\t{name};OTHER{row}\t3.{row}\n",
            "id\tDescription\tDifference\tGene names\t-log p-value\n",
        ),
    ],
)
def test_a_table_of_changes_however_it_is_saved(tmp_path, text):
    table = read(tmp_path, text)
    (title,) = usual_values(table)
    assert table.names == NAMES
    np.testing.assert_equal(table.columns[title], VALUES)


@pytest.mark.parametrize(
    ("header", "pattern", "title"),
    [
        ('"","log2FoldChange","stat"\n', '"{name}",{value},-{row}.5\n', "log2FoldChange"),
        ("id\tneg|lfc\tpos|lfc\n", "{name}\t{value}\t{value}\n", "neg|lfc"),
        ("T-test Difference\tGene names\n#!{Type}N\tT\n", "{value}\t{name}\n", "T-test Difference"),
    ],
)
def test_the_change_is_found_in_tables_of_deseq2_mageck_and_perseus(tmp_path, header, pattern, title):
    assert usual_values(read(tmp_path, rows(pattern, header))) == [title]


def test_plain_ratios_are_told_from_logarithms_and_abundances():
    ratios = np.array([0.3, 1, 1.1, np.nan, 4])
    assert is_plain_ratio("Abundance Ratio: (KO) / (WT)", ratios)
    assert not any(is_plain_ratio(title, ratios) for title in ("log2 ratio", "Intensity"))
    assert not is_plain_ratio("Ratio 24h", ratios - 0.4)


def test_a_file_without_names_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"no rows|no names"):
        read(tmp_path, "Gene\tlog2FC\n")


@pytest.mark.parametrize("row_name", ["{row}", "probe_{row}"])
def test_titles_fit_their_columns_beside_the_untitled_row_names_of_r(tmp_path, row_name):
    table = read(tmp_path, rows(row_name + "\t{name}\t{row}00.5\t{value}\n", "gene\tbaseMean\tlog2FC\n"))
    assert table.names == NAMES
    np.testing.assert_equal(table.columns["log2FC"], VALUES)


def test_a_protein_group_counts_as_its_first_known_name(tmp_path):
    text = "Protein IDs\tlog2FC\nA0A999ZZZ9;P04637;Q00987\t1\nQ00987;P04637\t2\nNOVEL1;NOVEL2\t3\n"
    assert read(tmp_path, text).names == ("P04637", "Q00987", "NOVEL1")


def test_measurements_are_never_taken_for_names(tmp_path):
    with pytest.raises(InputError, match="no names"):
        read(tmp_path, rows("{row}0.25,{value}\n", "baseMean,log2FoldChange\n"))


@pytest.mark.parametrize(
    ("header", "pattern", "title"),
    [
        (",Gene,LFQ A\n", "{row},{name},{row}000.5\n", "LFQ A"),
        (",Gene,Level\n", "{row},{name},{row}000.5\n", "Level"),
        ("Gene,Concentration,logFC\n", "{name},0.{row},{value}\n", "logFC"),
        ("Gene,Ratio H/L,Ratio H/L normalized\n", "{name},{row}.5,0.{row}\n", "Ratio H/L normalized"),
        ("Gene,Ratio: KO,Ratio (log2): KO\n", "{name},{row}.5,{value}\n", "Ratio (log2): KO"),
    ],
)
def test_row_numbers_and_second_forms_of_a_ratio_are_not_tested(tmp_path, header, pattern, title):
    assert usual_values(read(tmp_path, rows(pattern, header))) == [title]


def test_the_odd_negative_score_is_no_change(tmp_path):
    text = "Gene\tScore\tIntensity\nATM\t-2\t500\n" + rows("{name}\t{row}.5\t{row}000\n") * 10
    assert usual_values(read(tmp_path, text)) == ["Intensity"]


@pytest.mark.parametrize("infinity", ["Inf", "inf", "1.79769e+308"])
def test_an_infinite_change_counts_as_the_largest(tmp_path, infinity):
    cells = [infinity, "-0.5", "NA", "2", f"-{infinity}"]
    table = read(tmp_path, rows("{name},{value}\n", "Protein,log2FC\n", cells))
    np.testing.assert_equal(table.columns["log2FC"], [2, -0.5, np.nan, 2, -0.5])


def test_unknown_names_win_over_numbers_whose_title_is_a_gene(tmp_path):
    table = read(tmp_path, rows('"probe_{row}",{row}.5,{row}.25\n', '"","logFC","TP53"\n'))
    assert table.names[0] == "probe_1"


@pytest.mark.parametrize("header", ["Protein,Treated,\nGene,log2FC,SE\n", ",Treated\nGene,log2FC,SE\n"])
def test_a_row_of_groups_above_the_titles_is_skipped(tmp_path, header):
    table = read(tmp_path, rows("{name},{value},0.{row}\n", header))
    assert (table.names, list(table.columns)) == (NAMES, ["log2FC", "SE"])


def test_to_choose_the_names_by_title_is_to_say_that_there_are_titles(tmp_path):
    (tmp_path / "t.txt").write_text("Nearest\tTarget\nTP53\tATM\nMDM2\tATR\n", encoding="utf-8")
    assert read_hits(tmp_path / "t.txt", name_column="Target")[0].names == ("ATM", "ATR")


def test_candidates_of_spectronaut_have_one_change_in_each_comparison(tmp_path):
    header = "Comparison (group1/group2),Group,Genes,AVG Log2 Ratio,"
    header += "Absolute AVG Log2 Ratio,# of Ratios,% Change,Ratio\n"
    lines = [
        f"{pair},G{n},{name},{n - 2},{abs(n - 2)},{n + 5},{100 * 2 ** (n - 2) - 100},{2 ** (n - 2)}\n"
        for pair in ("KO / WT", "OE / WT")
        for n, name in enumerate(NAMES)
    ]
    table = read(tmp_path, header + "".join(lines))
    assert usual_values(table) == ["AVG Log2 Ratio"]
    assert list(stacked_comparisons(table).rows) == ["KO / WT", "OE / WT"]


@pytest.mark.parametrize(
    "runs",
    [[r"D:\New folder\a.raw", r"D:\x\SD_1.raw"], ["/diff/a.d", "/x/b.d"], ["a.PG.Quantity", "b.PG.Quantity"]],
)
def test_the_runs_of_dia_are_its_values(tmp_path, runs):
    table = read(
        tmp_path,
        rows("{name}\t{row}\t{row}.5\t{row}.25\n", "\t".join(["Genes", "N.Sequences", *runs]) + "\n"),
    )
    assert usual_values(table) == runs


def test_the_contaminants_of_fragpipe_are_left_out(tmp_path):
    text = (
        rows("x{row}\t{name}\t{value}\n", "Protein\tGene\tlog2FC\n")
        + "contam_sp|P04264|K2C1_HUMAN\tKRT1\t3\n"
    )
    assert without_flagged(read(tmp_path, text)).names == NAMES


def test_a_run_in_which_most_proteins_are_filtered_is_still_one_of_values(tmp_path):
    text = rows("{name}\t{value}\n", "Genes\ta.PG.Quantity\n", ["1.5", "2.5", *["Filtered"] * 3])
    assert read(tmp_path, text).columns["a.PG.Quantity"][:2].tolist() == [1.5, 2.5]
