from itertools import pairwise

import pytest

from ppigui.analysis.disease.associations import Sources, associations
from ppigui.analysis.disease.findings import Verdict
from ppigui.core.arrays import Rows
from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.core.protein_index import ProteinIndex
from ppigui.sources import string_api
from ppigui.sources.string_api import string_evidence
from tests.loopback import FAULTS, cached_files, fail, serving
from tests.support import network_of

NAMES = ["APP", "PSEN1", "VEGFA"]


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        yield server


def cells(evidence):
    """For APP-PSEN1, APP-VEGFA and PSEN1-VEGFA, a letter for each kind: Yes, No or ? for Not checked."""
    network = network_of("APP-PSEN1 PSEN1-VEGFA")
    sources = Sources(network, ProteinIndex(network), None, evidence)
    verdicts = associations(Rows.from_sets([[0, 1, 2]]), sources, Progress()).verdicts
    return ["".join(Verdict(v).word[0] if v else "?" for v in pair) for pair in verdicts.T]


def test_the_question_keeps_to_the_contract_and_the_pace(server, monkeypatch):
    monkeypatch.setattr(string_api, "PAUSE_SECONDS", 0.05)
    string_evidence(NAMES, 9606, Progress())
    times, words, forms = zip(*server.calls, strict=True)
    assert words == ("version", "get_string_ids", "network", "network")
    assert all(later - earlier >= 0.05 for earlier, later in pairwise(times))
    assert {form["caller_identity"] for form in forms} == {"ppigui"}
    assert forms[1]["identifiers"] == "APP\rPSEN1\rVEGFA"
    for form, network_type in zip(forms[2:], ("physical", "functional"), strict=True):
        assert (form["species"], form["required_score"], form["add_nodes"]) == ("9606", "150", "0")
        assert form["network_type"] == network_type


def test_channels_fill_their_own_columns_and_carry_the_version(server):
    scores = {
        ("APP", "PSEN1"): {"escore": 0.4, "ascore": 0.399, "dscore": 0.9},
        ("APP", "VEGFA"): {"pscore": 0.8},
    }
    server.scores = lambda a, b: scores.get((a, b))
    evidence = string_evidence(NAMES, 9606, Progress())
    assert cells(evidence) == ["YNN??YN", "NNY??NN", "NNN??NN"]
    assert all(each.release.startswith("12.5 ") for each in evidence)


def test_no_links_at_all_is_an_answer(server):
    server.scores = lambda a, b: None
    assert cells(string_evidence(NAMES, 9606, Progress())) == ["NNN??NN"] * 3


@pytest.mark.parametrize("trap", ["unknown", "mistaken"])
def test_a_protein_that_string_lacks_stays_unchecked(server, trap):
    setattr(server, trap, {"VEGFA": "COL18A1"})
    assert cells(string_evidence(NAMES, 9606, Progress())) == ["YNN??NY", "???????", "???????"]


def test_a_reply_is_kept_for_the_same_question(server):
    first = string_evidence(NAMES, 9606, Progress())
    again = string_evidence(NAMES[::-1], 9606, Progress())
    assert len(server.calls) == 4
    assert (cells(again), again[0].release) == (cells(first), first[0].release)
    string_evidence(NAMES, 10090, Progress())
    assert len(server.calls) == 8


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failure_is_put_plainly_and_caches_nothing(server, monkeypatch, tmp_path, fault):
    fail(server, monkeypatch, "network", fault)
    with pytest.raises(InputError, match=FAULTS[fault]):
        string_evidence(NAMES, 9606, Progress())
    assert cached_files(tmp_path) == []


def test_unknown_proteins_and_too_many_are_refused(server):
    with pytest.raises(InputError, match="bulk file"):
        string_evidence([f"P{i}" for i in range(2001)], 9606, Progress())
    assert server.calls == []
    server.unknown = set(NAMES)
    with pytest.raises(InputError, match="Check the organism"):
        string_evidence(NAMES, 9606, Progress())
