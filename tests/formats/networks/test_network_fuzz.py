"""Whatever a file holds, the outcome is a sound network or an InputError of one line."""

import gzip

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ppigui.core.errors import InputError
from ppigui.formats.recognise import recognise
from tests.formats.networks.network_files import (
    BIOGRID,
    GRAPH_FILES,
    SESSION,
    mitab_row,
    read,
    workbook,
    zipped,
)

TABLE = "bait\tprey\tscore\tnote\nTP53\tMDM2\t0.9\tx\nMDM2\tMDM4\t0.5\ty\n"
SAMPLES = {
    **{format: text.encode() for format, text in GRAPH_FILES.items()},
    "edge list": TABLE.encode(),
    "SIF": b"A pp B C\nB pp D\nE\n",
    "matrix": b",A,B,C\nA,0,1,0\nB,1,0,2\nC,0,2,0\n",
    "BioGRID": BIOGRID.encode(),
    "MITAB": (mitab_row("uniprotkb:P04637|DIP-1N", "DIP-2N", c15="intact-miscore:0.5") * 2).encode(),
    "gz": gzip.compress(TABLE.encode(), mtime=0),
    "zip": zipped({"n.tsv": TABLE}),
    "xlsx": workbook({"S": [line.split() for line in TABLE.splitlines()]}),
}
PIECES = [*"\t\n,; \"'#<>[]{}|:-\0é²", "", "null", "[]", "{}", "NaN", "-1", "1e999", "0,5", "A", "prey", "pp"]
EDITS = st.lists(
    st.tuples(st.integers(0, 10**4), st.sampled_from([0, 1, 3, 9, 10**4]), st.sampled_from(PIECES)),
    max_size=4,
)
OPTIONS = st.fixed_dictionaries(
    {},
    optional={
        "bad_weights": st.sampled_from(["drop", "magnitude", "ignore"]),
        "cutoff": st.sampled_from([0, 0.6]),
        "header": st.booleans(),
        "first_column": st.sampled_from([1, 3, "prey"]),
        "weight_column": st.sampled_from([2, "score"]),
    },
)


def edited(content, edits):
    for place, length, piece in edits:
        place %= len(content) + 1
        content = content[:place] + piece.encode() + content[place + length :]
    return content


def check(folder, content, options):
    try:
        network, account = read(folder, content, **options)
        assert (network.edges[:, 0] < network.edges[:, 1]).all()
        assert all(network.proteins)
        assert network.weights is None or (np.isfinite(network.weights) & (network.weights >= 0)).all()
        assert account.lines()
    except InputError as problem:
        assert "\n" not in str(problem)
    try:
        assert recognise(folder / "network.txt")
    except InputError as problem:
        assert problem.path


@pytest.mark.parametrize("sample", SAMPLES)
@settings(max_examples=settings().max_examples // 2)
@given(edits=EDITS, options=OPTIONS)
def test_damaged_files(tmp_path, sample, edits, options):
    check(tmp_path, edited(SAMPLES[sample], edits), options)


@given(member=st.sampled_from(list(SESSION)), edits=EDITS)
def test_damaged_sessions(tmp_path, member, edits):
    check(tmp_path, zipped(SESSION | {member: edited(SESSION[member].encode(), edits)}), {})


@given(
    rows=st.lists(st.lists(st.sampled_from([*PIECES, "bait", "7", "B", "a b"]), max_size=5), max_size=6),
    separator=st.sampled_from("\t, ;"),
    options=OPTIONS,
)
def test_any_small_table(tmp_path, rows, separator, options):
    check(tmp_path, "\n".join(map(separator.join, rows)), options)
