import pytest

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress
from ppigui.sources.web import fetch
from tests.loopback import serving


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path) as server:
        yield server


def ask(server, word, form=None):
    return b"".join(fetch(f"http://127.0.0.1:{server.server_port}/{word}", Progress(), form))


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [
        (
            400,
            b'[{"Error":"unknown organism","ErrorMessage":"No taxon <b>99<\\/b>.<br\\/>"}]',
            "organism: No taxon 99",
        ),
        (404, b"Error\tErrorMessage\nnot found\tNo protein called XYZ", "“not found: No protein called XYZ”"),
        (
            403,
            b"<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>",
            "moved.*Access Denied",
        ),
        (524, b"<html><title>A timeout &amp; more</title><body>Long page</body>", "“A timeout & more”"),
        (500, b"\x1b[31m" + b"word " * 9000, "“.31m(word ){59}w…”"),
        (503, b"", r"\(503\)\. Try again later\.$"),
    ],
    ids=lambda value: value if isinstance(value, int) else "",
)
def test_an_error_gives_the_servers_own_reason(server, status, body, words):
    server.replies["version"] = (status, {}, body)
    with pytest.raises(InputError, match=words):
        ask(server, "version")


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_a_redirected_form_is_posted_again(server, status):
    server.replies["old"] = (status, {"Location": "/get_string_ids"}, b"")
    assert b"TP53" in ask(server, "old", {"identifiers": "TP53"})
    server.replies["old"] = (status, {"Location": "/version"}, b"")
    assert ask(server, "old").startswith(b"12.5")


def test_names_do_not_follow_a_redirect_to_another_host(server):
    server.replies["old"] = (302, {"Location": f"http://localhost:{server.server_port}/get_string_ids"}, b"")
    with pytest.raises(InputError, match=r"has moved to http://localhost.*Nothing was sent"):
        ask(server, "old", {"identifiers": "TP53"})
    assert len(server.calls) == 1


def test_endless_redirects_end(server):
    server.replies["old"] = (302, {"Location": "/old"}, b"")
    for form in ({"identifiers": "TP53"}, None):
        with pytest.raises(InputError, match="without end"):
            ask(server, "old", form)
