import numpy as np
import pytest

from ppigui.core.errors import InputError
from ppigui.core.protein_index import ProteinIndex
from ppigui.formats.identifiers.protein_table import read_protein_table
from tests.formats.networks.network_files import workbook
from tests.support import network_of

INDEX = ProteinIndex(network_of("ATM-MDM2 MDM2-NA NA-TP53"))


@pytest.fixture
def read(tmp_path):
    def from_text(text, encoding="utf-8"):
        path = tmp_path / "hits.txt"
        path.write_text(text, encoding)
        return read_protein_table(path, INDEX)

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        "gene\tlog2FC\nTP53\t1.5\nATM\t-2\nNA\t0.25\n",
        "Supplementary table 2\n\nGene;log2FC\r\ntp53;1,5\r\n\r\nATM ;-2\r\nNA;0,25\r\n",
        "log2FC,symbol\n1.5,TP53\n-2,ATM\n0.25,NA\nNaN,MDM2\n",
        '"","log2FC"\n"TP53",1.5\n"ATM",-2\n"NA",0.25\n',
        "log2FC\nTP53\t1.5\nATM\t-2\nNA\t0.25\n",
        "Gene names\tlog2FC\nXYZ1;TP53\t1.5\nATM;MDM2\t-2\nNA\t0.25\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text):
    columns, _ = read(text)
    assert list(columns) == ["log2FC"]
    np.testing.assert_array_equal(columns["log2FC"], [-2, np.nan, 0.25, 1.5])


def test_the_account_counts_matched_unmatched_and_repeated_rows(read):
    columns, account = read(
        "id\tfold\tkind\nTP53\t2\t=1+1\nXYZ\t3\tb\nTP53\t9\tc\nATM\tNA\t<b>x</b>\n", "utf-16"
    )
    assert columns["fold"][3] == 2
    assert columns["kind"].tolist() == ["<b>x</b>", "", "", "=1+1"]
    assert (account.count("unmapped"), account.count("dropped")) == (1, 1)
    assert account.notes[0] == 'Matched 2 of 4 rows by "id".'


def test_without_a_header_the_first_row_is_data_even_if_unmatched(read):
    columns, account = read("XYZ\t7\nTP53\t2\nATM\t3\n")
    assert list(columns) == ["hits 2"]
    assert (account.rows, account.count("unmapped")) == (3, 1)


def test_numbers_may_be_titles_and_titles_may_repeat(read):
    assert list(read("Gene\t0\t24\t24\nTP53\t1\t2\t3\nATM\t3\t4\t5\n")[0]) == ["0", "24", "24 (4)"]


def test_a_bare_list_marks_its_proteins(read):
    assert read("TP53\nATM\n")[0]["hits"].tolist() == ["listed", "", "", "listed"]


@pytest.mark.parametrize("text", ["gene\tfold\nYAL001C\t2\nYAL002W\t1\n", "gene\tfold\n"])
def test_a_table_of_other_proteins_is_refused_with_examples(read, text):
    with pytest.raises(InputError, match=r"hits\.txt.*ATM"):
        read(text)


def test_the_sheet_of_values_is_found_behind_the_network(tmp_path):
    pairs = [("ATM", "MDM2", 1), ("MDM2", "NA", 2), ("NA", "TP53", 3), ("TP53", "ATM", 4)]
    sheets = {
        "Read me": [("Made by", "us")],
        "Network": [("Bait", "Prey", "Score"), *pairs],
        "Empty": [],
        "Levels": [("Gene", "Abundance"), ("TP53", 7.5), ("ATM", 2.5)],
    }
    (tmp_path / "study.xlsx").write_bytes(workbook(sheets))
    columns, account = read_protein_table(tmp_path / "study.xlsx", INDEX)
    np.testing.assert_array_equal(columns["Abundance"], [2.5, np.nan, np.nan, 7.5])
    assert 'sheet "Levels"' in account.notes[0]
