import gzip
import io

import numpy as np
import pandas as pd
import pytest

import ppigui
from ppigui.__main__ import main
from ppigui.core.errors import InputError
from ppigui.core.evidence import EvidenceKind
from ppigui.core.organisms import HUMAN, ORGANISMS
from ppigui.core.progress import Progress
from ppigui.sources import digests
from ppigui.sources.context import resolve
from ppigui.sources.diseases import known_diseases
from ppigui.sources.extras import EXTRA_KINDS, Extra
from ppigui.sources.fetched import fetched_complexes, fetched_evidence
from tests.loopback import GENES, cached_files, serve_real_files, serving
from tests.sources.test_context import chain_of
from tests.support import dataset


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        yield server


def table_of(capsys):
    return pd.read_csv(io.StringIO(capsys.readouterr().out), sep="\t")


def test_nothing_is_contacted_until_asked(server):
    assert main(["predict", "example", "--method", "mcode"]) == 0
    for organism in ORGANISMS.values():
        offered = [extra for kind in EXTRA_KINDS if (extra := Extra(kind, organism)).is_lacking]
        assert offered and all(" MB, CC" in extra.terms for extra in offered)
    assert server.calls == []


def test_get_fetches_once_and_lists_the_files(server, capsys):
    assert main(["get", "human"]) == 0
    assert table_of(capsys).Licence.tolist() == ["CC0", *["CC BY 4.0"] * 3]
    assert len(ppigui.get("9606")) == len(server.calls) == 4
    assert len(ppigui.get("human", "diseases", again=True)) == len(server.calls) - 4 == 1
    assert known_diseases()[0].names == ("Folding disease",)


def test_fetched_evidence_and_identifiers_serve_without_the_text(monkeypatch):
    ppigui.get("human", "evidence")
    monkeypatch.setattr(digests, "READERS", {})
    evidence = fetched_evidence("human", Progress())
    assert (evidence.genes, len(evidence.ends)) == (GENES, 6)
    assert evidence.scores[0, evidence.kinds.index(EvidenceKind.COEXPRESSION)] == np.float32(0.122)
    assert resolve(chain_of(evidence.identifiers)).index.labels == GENES
    assert fetched_evidence("mouse", Progress()) is None


def test_a_damaged_digest_is_made_again(tmp_path):
    ppigui.get("human", "complexes")
    next((tmp_path / "cache").rglob("*.npz")).write_bytes(b"PK\x03\x04")
    assert fetched_complexes("human", Progress())[0].names == ("Folding machine",)


def test_one_failure_is_told_and_the_rest_is_kept(server, capsys):
    server.faults["complex-portal"] = "404"
    assert main(["get", "human"]) == 2
    assert "Complex Portal: 127.0.0.1 has nothing" in capsys.readouterr().err
    assert [Extra(kind, HUMAN).is_lacking for kind in EXTRA_KINDS] == [True, False, False, True]


def test_a_file_that_cannot_be_read_is_not_kept(server, tmp_path):
    server.files["string-aliases"] = gzip.compress(b"#string_protein_id\talias\tsource\n")
    with pytest.raises(InputError, match="STRING aliases could not be read"):
        ppigui.get("human", "identifiers")
    assert cached_files(tmp_path) == []


def test_wrong_requests_name_the_choices(server):
    with pytest.raises(InputError, match="one of human, yeast"):
        ppigui.get("unicorn")
    with pytest.raises(InputError, match="among complexes"):
        ppigui.get("human", "everything")
    assert server.calls == []


def test_real_human_files_name_score_and_lend(server, tmp_path, capsys):
    serve_real_files(server, "human")
    found = tmp_path / "found.tsv"
    found.write_text("PSEN1\tPSENEN\tNCSTN\tAPH1A\n")
    scoring = ["evaluate", str(found), "complex-portal", "--network", "example"]
    assert main(scoring) == 2 and "ppigui get human" in capsys.readouterr().err
    ppigui.get("human")
    ppigui.get("pig", "complexes")
    assert len(server.calls) == 4
    assert main(scoring) == 0
    assert ppigui.evaluate(found, "complex-portal", "example")["precision"] == 1
    assert ppigui.predict("example", "mcode").table().Name.str.contains("Gamma-secretase").any()
    assert known_diseases()[0].matching("alzheimer")
    assert len(fetched_evidence("human", Progress()).ends) > 170_000
    pig = fetched_complexes("pig", Progress())[0]
    assert pig.source.endswith("lent from human") and len(pig) > 1200
    assert {"BBS1", "BBS2"} <= set(pig.members[pig.names.index("BBSome complex (from human)")])


def test_real_yeast_files_meet_a_network_of_orfs(server):
    serve_real_files(server, "yeast")
    ppigui.get("yeast", "complexes")
    network = ppigui.load(dataset("networks/yeast_krogan_core.txt"), reference="complex-portal")
    assert len(network.reference) > 200 and not network.reference.demonstration
