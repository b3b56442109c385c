import csv
import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from ppigui.core.progress import Progress
from ppigui.formats.text import cells, opening
from ppigui.formats.text.cells import Codes
from ppigui.formats.text.tables import numbers, peek, table_text, write_table
from tests.formats.networks.network_files import workbook

AWKWARD = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "'=x",
    "<b>x</b>",
    "$\\alpha$",
    "NA",
    "nan",
    "007",
    "1E5",
    "#7",
    'a "b", c',
    "γ",
]
CELLS = st.text('ab,\t\n" é#', max_size=5).map(str.strip)


@given(
    rows=st.lists(st.lists(st.sampled_from(["a", "bc"]) | CELLS, min_size=2, max_size=3), max_size=12),
    separator=st.sampled_from(",\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    block=st.sampled_from([16, 40, 2**18]),
)
def test_rows_and_line_numbers_are_those_of_the_csv_module(tmp_path, rows, separator, quoting, block):
    text, expected = io.StringIO(), []
    for row in [["a", "b"], *(row for row in rows if not row[0].startswith("#"))]:
        expected += [(text.getvalue().count("\n") + 1, row)] if any(row) else []
        csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerow(row)
    (tmp_path / "t").write_text(text.getvalue(), "utf-8")
    table = peek(tmp_path / "t", separator=separator).with_header((0, []))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "BLOCK", block)
        assert list(table.records()) == expected
        assert table.columns([2, None, 0])[::2] == [[[*row, ""][n] for _, row in expected] for n in (2, 0)]


@given(st.lists(st.text("abé", min_size=1, max_size=70), min_size=1, max_size=30))
def test_codes_are_those_of_a_dict_even_when_slots_collide(tmp_path, names):
    (tmp_path / "t").write_text("".join(f"{name}\tx\n" for name in names), "utf-8")
    (block,) = peek(tmp_path / "t").blocks()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cells, "_SLOT_BITS", 2)
        codes, distinct = Codes(), list(dict.fromkeys(names))
        for _ in range(3):
            assert codes.of(block.cells(0)).tolist() == [distinct.index(name) for name in names]


def test_a_stray_quote_swallows_no_rows(tmp_path):
    (tmp_path / "t").write_text('a\t"open\nb\tplain\nc\tpsi-mi:"MI:1"(x)\n')
    assert peek(tmp_path / "t").columns([1]) == [['"open', "plain", 'psi-mi:"MI:1"(x)']]


def test_columns_are_found_whatever_their_case_and_punctuation(tmp_path):
    (tmp_path / "t").write_text("A title, with commas\n#Gene_1;GENE 2\nTP53;MDM2\nATM;ATR\n")
    table = peek(tmp_path / "t").headed_by("gene 1", ("partner", "Gene-2"))
    assert (table.column("gene2"), table.find("score")) == (1, None)
    assert [line for line, _ in table.records()] == [3, 4]


def test_a_workbook_has_the_row_numbers_that_excel_shows(tmp_path):
    (tmp_path / "t").write_bytes(workbook({"S": [["a", 7157], [], ["b", 0.5]]}, top=3))
    assert list(peek(tmp_path / "t").records()) == [(4, ["a", "7157"]), (6, ["b", "0.5"])]


def test_numbers_as_people_write_them():
    np.testing.assert_equal(
        numbers(["0,95", "1,234", "1e-3", "\N{MINUS SIGN}2", "50%", "", "inf", "x"]),
        [0.95, 1.234, 0.001, -2, 0.5, np.nan, np.nan, np.nan],
    )
    assert numbers(["1,234", "950"]).tolist() == [1234, 950]


@pytest.mark.parametrize("suffix", [".tsv", ".csv", ".xlsx"])
def test_names_survive_a_round_trip(tmp_path, suffix):
    path = tmp_path / f"t{suffix}"
    write_table(pd.DataFrame({"name": AWKWARD, "value": [np.nan, *[-0.25] * (len(AWKWARD) - 1)]}), path)
    names, values = peek(path).with_header().columns([0, 1])
    assert (names, values[:2]) == (AWKWARD, ["", "-0.25"])


def test_no_spreadsheet_would_run_a_name(tmp_path):
    table = pd.DataFrame({"name": ["=1+1", "-"], "value": [-1, 2]})
    assert table_text(table) == "name\tvalue\n'=1+1\t-1\n-\t2\n"
    write_table(table, tmp_path / "t.xlsx")
    book = CalamineWorkbook.from_path(tmp_path / "t.xlsx")
    assert book.get_sheet_by_index(0, load_merged_cells=False).to_python()[1] == [
        "=1+1",
        -1,
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_an_accent_far_down_the_file(tmp_path, encoding):
    (tmp_path / "t").write_bytes(("TP53\tMDM2\r\n" * 200_000 + "Prß1\tcafé’s\r\n").encode(encoding))
    first, second = peek(tmp_path / "t").columns([0, 1])
    assert (len(first), {*first}, {*second}) == (200_001, {"TP53", "Prß1"}, {"MDM2", "café’s"})


@given(st.text("a\né𝛂γ", min_size=1, max_size=60), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_no_block_ends_inside_a_character(tmp_path, text, encoding):
    (tmp_path / "t").write_bytes(f"x{text}".replace("\n", "\r\n").encode(encoding))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(opening, "BLOCK", 8)
        assert opening.Source(tmp_path / "t").text(Progress()) == f"x{text}"


def test_both_forms_of_an_accent_are_one_name(tmp_path):
    rows = [["caf\u00e9", "a"], ["cafe\u0301", "b"]]
    for content in "".join(f"{a}\t{b}\n" for a, b in rows).encode(), workbook({"S": rows}):
        (tmp_path / "t").write_bytes(content)
        assert peek(tmp_path / "t").columns([0]) == [["café", "café"]]


def test_a_name_that_starts_like_a_total_stays(tmp_path):
    (tmp_path / "t").write_text("Asthma\tIL13\nTotal iodide organification defect\tTPO\nTotal\t2\n")
    assert peek(tmp_path / "t").columns([1]) == [["IL13", "TPO"]]


def test_comments_below_the_header_do_not_make_it_a_title(tmp_path):
    (tmp_path / "t").write_text("LFQ intensity 1\tGene\n#!{Type}E\tT\n24.7\tTP53\n31.5\tATM\n22.1\tATR\n")
    assert peek(tmp_path / "t").with_header().header == ("LFQ intensity 1", "Gene")
