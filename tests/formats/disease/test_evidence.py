import numpy as np
import pytest

from ppigui.core.errors import InputError
from ppigui.core.evidence import DENIED, UNSCORED, EvidenceKind
from ppigui.formats.disease.evidence import looks_like_evidence, read_evidence
from ppigui.formats.text.tables import peek
from tests.support import dataset

DETAILED = (
    "protein1 protein2 neighborhood fusion cooccurence coexpression experimental database textmining "
    "combined_score\n"
)


def read(tmp_path, text, name="evidence.txt"):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return read_evidence(tmp_path / name)


def stated(evidence):
    rows, columns = np.nonzero(~np.isnan(evidence.scores) & (evidence.scores != 0))
    return {
        (*sorted(evidence.genes[end] for end in evidence.ends[row]), evidence.kinds[column]): round(
            float(evidence.scores[row, column]), 4
        )
        for row, column in zip(rows, columns, strict=True)
    }


@pytest.mark.parametrize(
    "text",
    [
        "A\tB\tphysical\nA\tC\tText mining\tNo\n",
        "My evidence\n\nGene 1;Gene 2;Kind;Value\nA;B;Physical Interactions;yes\nA;C;text-mining;NO\n",
        "from,to,how,seen\nA,B,PHYSICAL,Yes\nA,C,text_mining,No\n",
        "type\tprotein_a\tprotein_b\tscore\nphysical\tA\tB\t\ntextmining\tA\tC\t0\n",
        "A physical B yes\nA textmining C no\n",
        "Disease gene\tMember\tPhysical interaction\tText mining\tPathway (GO stand-in)\n"
        "A\tB\tYes\tNot checked\tYes\n\tC\t\tNo\tYes\n",
    ],
)
def test_a_plain_table_as_people_write_it(tmp_path, text):
    evidence = read(tmp_path, text)[0]
    assert stated(evidence) == {
        ("A", "B", EvidenceKind.PHYSICAL): UNSCORED,
        ("A", "C", EvidenceKind.TEXT_MINING): DENIED,
    }


def test_one_row_is_enough(tmp_path):
    assert stated(read(tmp_path, "A\tB\tco-localization\t0.5\n")[0]) == {
        ("A", "B", EvidenceKind.COLOCALISATION): 0.5
    }


def test_a_no_far_down_the_file_is_still_a_no(tmp_path):
    evidence = read(tmp_path, "A\tB\tpathway\n" * 500 + "A\tC\tpathway\tNo\n")[0]
    assert stated(evidence)["A", "C", EvidenceKind.PATHWAY] == DENIED


def test_a_table_that_says_not_checked_implies_no_no(tmp_path):
    assert read(tmp_path, "A\tB\tpathway\tYes\nA\tC\tpathway\tNot checked\n")[0].covers == ()


def test_genemania_covers_its_five_kinds_and_lists_other_groups(tmp_path):
    header = "Gene 1\tGene 2\tWeight\tNetwork group\tNetwork\n"
    rows = "A\tB\t0.02\tCo-expression\tPathway study\nA\tC\t0.5\tGenetic Interactions\tOther\n"
    evidence, account = read(tmp_path, header + rows)
    assert stated(evidence) == {("A", "B", EvidenceKind.COEXPRESSION): 0.02}
    assert (evidence.covers, set(evidence.genes)) == ((0, 1, 2, 3, 4), {"A", "B", "C"})
    assert account.entries[0].examples == ("Genetic Interactions",)


def test_a_bulk_file_is_scaled_and_keeps_one_direction(tmp_path):
    rows = "9606.A 9606.B 0 0 300 0 700 0 450 820\n9606.B 9606.A 0 0 300 0 700 0 450 820\n"
    weak = "9606.A 9606.C 0 0 0 90 0 0 80 161\n"
    evidence = read(tmp_path, DETAILED + rows + weak, "9606.protein.links.detailed.v12.5.txt")[0]
    pair = ("9606.A", "9606.B")
    expected = {
        (*pair, EvidenceKind.PHYSICAL): 0.7,
        (*pair, EvidenceKind.PREDICTED): 0.3,
        (*pair, EvidenceKind.TEXT_MINING): 0.45,
    }
    assert stated(evidence) == expected
    assert (len(evidence.ends), len(evidence.genes), evidence.release, evidence.floor) == (1, 3, "12.5", 0.15)


def test_a_web_export_below_a_title(tmp_path):
    header = "#node1\tnode2\texperimentally_determined_interaction\tautomated_textmining\tcombined_score\n"
    evidence = read(tmp_path, f"My export\n\n{header}A\tB\t0\t0.5\t0.5\nA\tC\t0.6\t0\t0.6\n")[0]
    assert stated(evidence) == {
        ("A", "B", EvidenceKind.TEXT_MINING): 0.5,
        ("A", "C", EvidenceKind.PHYSICAL): 0.6,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("A\tB\t0.9\nB\tC\t0.8\n", "not evidence of a known form"),
        ("protein1 protein2 combined_score\n9606.A 9606.B 900\n", "with channels"),
        ("A\tB\tpathway\tYes\nA\tC\tpathway\tperhaps\n", "line 2: “perhaps” is not Yes, No or a score"),
        ("A B pathway\nA C text mining\n", "tabs or commas"),
        (DETAILED + "9606.A 9606.B 0 0 0 0 700 0 450 820\n9606.A 9606.C 0 0", "line 3: A score is missing"),
        (DETAILED, "no pair of genes"),
        ('[{"stringId_A": "9606.A", "stri', "cut short"),
    ],
)
def test_bad_files_name_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "rows", "floor", "covers"),
    [
        ("disease/alzheimer_string_interactions.tsv", 240, 0.7, (0, 1, 2, 5, 6)),
        ("disease/api_string_network.json", 481, 0.15, (0, 1, 2, 5, 6)),
        ("disease/genemania-interactions_large.txt.gz", 15459, None, (0, 1, 2, 3, 4)),
        ("formats/string_4932.protein.physical.links.full.txt", 399, 0.15, (0,)),
    ],
)
def test_real_files(name, rows, floor, covers):
    evidence, account = read_evidence(dataset(name))
    assert (account.rows, evidence.floor, evidence.covers) == (rows, floor, covers)


@pytest.mark.parametrize(
    "name",
    ["disease/wikipathways.gmt.gz", "disease/diseases_knowledge_full.tsv.gz", "formats/biogrid_tab3.txt"],
)
def test_other_files_that_mention_a_kind_are_not_evidence(name):
    assert not looks_like_evidence(peek(dataset(name)))


def test_a_total_below_a_web_export_does_not_hide_its_cut(tmp_path):
    header = "#node1\tnode2\texperimentally_determined_interaction\tautomated_textmining\tcombined_score\n"
    rows = "A\tB\t0\t0.7\t0.7\nA\tC\t0.9\t0\t0.9\nTotal\t\t0.9\t0.7\t1.6\n"
    evidence = read(tmp_path, header + rows)[0]
    assert (evidence.genes, evidence.floor) == (("A", "B", "C"), 0.7)


def test_a_row_of_a_cut_file_is_kept_however_weak_its_channels(tmp_path):
    evidence = read(tmp_path, DETAILED + "9606.A 9606.B 0 0 0 122 0 0 0 750\n")[0]
    assert stated(evidence) == {("9606.A", "9606.B", EvidenceKind.COEXPRESSION): 0.122}


def test_string_channels_by_symbol_without_text_mining():
    evidence = read_evidence(dataset("disease/human_string12_channels.tsv.gz"))[0]
    assert evidence.covers == (
        EvidenceKind.PHYSICAL,
        EvidenceKind.COEXPRESSION,
        EvidenceKind.PREDICTED,
        EvidenceKind.DATABASE,
    )
    assert stated(evidence)["APH1A", "PSEN1", EvidenceKind.PHYSICAL] == 0.999
