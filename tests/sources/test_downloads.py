import hashlib
import threading
from datetime import date

import pytest

from ppigui.core.errors import Cancelled, InputError
from ppigui.core.organisms import HUMAN, YEAST
from ppigui.core.progress import Progress
from ppigui.sources.addresses import address_for, addresses, addresses_file, save_addresses
from ppigui.sources.downloads import FILES, download, downloaded
from tests.loopback import FAULTS, cached_files, fail, serving


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        yield server


@pytest.mark.parametrize("key", FILES)
def test_a_download_is_kept_with_its_record(server, key):
    assert downloaded(key, HUMAN) is None
    done = download(key, HUMAN, Progress())
    assert downloaded(key, HUMAN) == done
    assert downloaded(key, YEAST) is None
    assert done.path.read_bytes() == server.files[key]
    assert done.sha256 == hashlib.sha256(server.files[key]).hexdigest()
    assert (done.date, done.licence) == (date.today().isoformat(), FILES[key].licence)
    assert done.release == {"ontology": "2026-09-01", "annotations": "2026-09-02"}.get(key, "")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failure_is_put_plainly_and_caches_nothing(server, monkeypatch, tmp_path, fault):
    fail(server, monkeypatch, "ontology", fault)
    with pytest.raises(InputError, match=f"^127.0.0.1 .*{FAULTS[fault]}"):
        download("ontology", HUMAN, Progress())
    assert cached_files(tmp_path) == []


@pytest.mark.parametrize(
    ("key", "spoil", "message"),
    [
        ("annotations", lambda data: data[:-9], "cut short or damaged"),
        ("reactome", lambda data: data[:-30], "cut short or damaged"),
        ("diseases", lambda data: b'{"error": "maintenance"}', "is not DISEASES data"),
    ],
)
def test_wrong_content_leaves_the_older_copy(server, key, spoil, message):
    older, content = download(key, HUMAN, Progress()), server.files[key]
    server.files[key] = spoil(content)
    with pytest.raises(InputError, match=message):
        download(key, HUMAN, Progress())
    assert downloaded(key, HUMAN) == older
    assert older.path.read_bytes() == content


def test_cancelling_does_not_wait_for_a_silent_server(server, tmp_path):
    server.faults["ontology"] = "silence"
    progress = Progress()
    threading.Timer(0.1, progress.cancel).start()
    with pytest.raises(Cancelled):
        download("ontology", HUMAN, progress)
    assert cached_files(tmp_path) == []


def test_an_edited_address_is_used_and_names_the_release(server):
    base = f"http://127.0.0.1:{server.server_port}"
    save_addresses({**addresses(), "string-network": base + "/{taxon}.v13.0/{strain}/string-network"})
    assert address_for("string-network", YEAST) == base + "/4932.v13.0/559292/string-network"
    assert download("string-network", YEAST, Progress()).release == "13.0"
    assert "ontology" not in addresses_file().read_text()


def test_a_bad_address_is_refused_and_a_damaged_table_never_falls_back():
    with pytest.raises(InputError, match="not a web address"):
        save_addresses({"ontology": "go-basic.obo"})
    save_addresses(addresses())
    addresses_file().write_text("{")
    with pytest.raises(InputError, match="Mend or delete"):
        addresses()
