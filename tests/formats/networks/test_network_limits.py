import gzip
from argparse import ArgumentParser

import pytest

from ppigui.cli.reading import add_reading_flags, reading_options
from ppigui.core.errors import Cancelled, InputError
from ppigui.core.progress import Progress
from ppigui.formats.networks.reading import NetworkOptions, read_network
from ppigui.formats.text import delimited, opening
from tests.formats.networks.network_files import GRAPH_FILES, read, workbook, zipped


def test_200_000_proteins_are_read_and_one_more_is_refused(tmp_path):
    pairs = "".join(f"A{number}\tB{number}\n" for number in range(100_000))
    assert read(tmp_path, pairs)[0].protein_count == 200_000
    with pytest.raises(InputError, match="more than 200,000 proteins"):
        read(tmp_path, pairs + "A1\tC\n")


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "MOST_ROWS", 200_000)
    assert read(tmp_path, "bait\tprey\n" + "AA\tBB\n" * 200_000)[1].rows == 200_000
    for rows in (200_001, 900_000):
        with pytest.raises(InputError, match="rows, which is the limit"):
            read(tmp_path, "AA\tBB\n" * rows)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"n.tsv": data})])
def test_too_many_bytes_are_refused(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(opening, "MOST_STREAMED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacked, which is the limit"):
        read(tmp_path, pack(b"TP53\tMDM2\n" * 110_000))


def test_a_packed_file_is_refused_by_its_start_and_only_tables_may_be_very_large(tmp_path, monkeypatch):
    rows = "".join(f"A{number % 999}\tB{number * number % 997}\n" for number in range(400_000)).encode()
    monkeypatch.setattr(opening, "MOST_BYTES", 100)
    assert read(tmp_path, gzip.compress(rows, 1))[1].rows == 400_000
    with pytest.raises(InputError, match="unpacked, which is the limit"):
        read(tmp_path, GRAPH_FILES["GraphML"])
    monkeypatch.setattr(opening, "MOST_STREAMED_BYTES", 2_500_000)
    monkeypatch.setattr(opening, "_TELLING_BYTES", 100_000)
    with pytest.raises(InputError, match="unpacked, which is the limit"):
        read(tmp_path, gzip.compress(rows[:2_000_000], 1) + b"never reached" * 60_000)


def test_a_stray_cell_in_a_sheets_far_corner_is_refused(tmp_path):
    book = workbook({"S": [["A", "B"], *[[]] * 1_000_000, [*[None] * 16_000, "x"]]})
    with pytest.raises(InputError, match="too far"):
        read(tmp_path, book)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path, cause in ((tmp_path / "none.tsv", "no such file"), (tmp_path, "folder")):
        with pytest.raises(InputError, match=cause):
            read_network(path)


@pytest.mark.parametrize("content", ["A\tB\n", *GRAPH_FILES.values()], ids=["edge list", *GRAPH_FILES])
def test_reading_can_be_cancelled(tmp_path, content):
    (tmp_path / "n").write_text(content)
    progress = Progress(lambda _: progress.cancel())
    with pytest.raises(Cancelled):
        read_network(tmp_path / "n", progress=progress)


def test_the_flags_mirror_the_options():
    parser = ArgumentParser()
    add_reading_flags(parser)
    assert reading_options(parser.parse_args([])) == NetworkOptions()
    chosen = reading_options(parser.parse_args(["--no-header", "--cutoff", "700", "--bad-weights", "drop"]))
    assert chosen == NetworkOptions(header=False, cutoff=700, bad_weights="drop")
