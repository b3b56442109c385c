"""The one way out to the network. Every failure becomes a plain sentence, and cancelling is prompt."""

import html
import queue
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress

if TYPE_CHECKING:
    from requests import Response

TIMEOUT_SECONDS = 60.0
_REFUSALS = {
    400: "did not accept the request (400). Check the organism.",
    403: "refuses this address (403), which mostly means that the file has moved. Check the address.",
    404: "has nothing for this request (404). The names may be unknown to it, or the address out of date.",
    429: "is receiving too many requests (429). Wait a minute and try again.",
}
_ENDLESS = "redirects the request without end. Check the address."
_MOST_REDIRECTS = 10
_LONGEST_REASON = 300
_Message = tuple[bytes, int] | Exception | None


class _RefusalError(Exception):
    """What the server did, in words that follow its name."""


def host_of(address: str) -> str:
    return urlsplit(address).hostname or address


def fetch(address: str, progress: Progress, form: Mapping[str, str | int] | None = None) -> Iterator[bytes]:
    """The reply, piece by piece, to a GET or (with `form`) a POST. It is neither empty nor a web page."""
    # A socket cannot be interrupted, so a thread waits on it, and is left behind on cancelling.
    messages: queue.Queue[_Message] = queue.Queue()
    abandoned = threading.Event()
    threading.Thread(target=_receive, args=(address, form, messages, abandoned), daemon=True).start()
    received = 0
    try:
        while (message := _next_message(messages, progress)) is not None:
            if isinstance(message, Exception):
                raise InputError(f"{host_of(address)} {_in_words(message)}") from message
            piece, total = message
            if not received and piece.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                raise InputError(f"{host_of(address)} sent a web page instead of data. Check the address.")
            received += len(piece)
            progress.update(min(received, total), total)
            yield piece
    finally:
        abandoned.set()
    if not received:
        raise InputError(f"{host_of(address)} sent an empty reply. Try again later.")


def _next_message(messages: "queue.Queue[_Message]", progress: Progress) -> _Message:
    while True:
        progress.check()
        with suppress(queue.Empty):
            return messages.get(timeout=0.03)


def _receive(
    address: str,
    form: Mapping[str, str | int] | None,
    messages: "queue.Queue[_Message]",
    abandoned: threading.Event,
) -> None:
    try:
        with _reply(address, form) as reply:
            if not reply.ok:
                raise _RefusalError(_refusal(reply))
            total = int(reply.headers.get("Content-Length", 0))
            for piece in reply.iter_content(1 << 16):
                if abandoned.is_set():
                    return
                messages.put((piece, total))
        messages.put(None)
    except Exception as error:
        messages.put(error)


def _reply(address: str, form: Mapping[str, str | int] | None) -> "Response":
    """A redirected form is posted again. Left to itself, requests would follow with an empty GET."""
    import requests

    for _ in range(_MOST_REDIRECTS):
        reply = requests.request(
            "GET" if form is None else "POST",
            address,
            data=form,
            headers={"User-Agent": "ppigui"},
            stream=True,
            timeout=TIMEOUT_SECONDS,
            allow_redirects=form is None,
        )
        if not reply.is_redirect:
            return reply
        reply.close()
        target = urljoin(address, reply.headers["Location"])
        # The user agreed to send the names to one service, and over the connection that its address has.
        if _site(target) != _site(address) or (address.startswith("https:") and target.startswith("http:")):
            raise _RefusalError(
                f"has moved to {target}. Nothing was sent there. To use it, change the address."
            )
        address = target
    raise _RefusalError(_ENDLESS)


def _site(address: str) -> str:
    """string-db.org for version-12-5.string-db.org."""
    return re.sub(r"^(version-[\d-]+|www)\.", "", host_of(address))


def _refusal(reply: "Response") -> str:
    status = reply.status_code
    words = _REFUSALS.get(status, f"answered with an error ({status}). Try again later.")
    reason = _reason(next(reply.iter_content(1 << 14), b"").decode(errors="replace"))
    return f"{words} It says: “{reason}”" if reason else words


def _reason(body: str) -> str:
    """The server's own words: of a web page its title, of JSON or XML the messages, of a table its rows."""
    pattern = (
        r'<title>([^<]*)<|<Message>([^<]*)<|"(?:error|errormessage|message|detail)"\s*:\s*"((?:[^"\\]|\\.)*)"'
    )
    messages = ["".join(groups) for groups in re.findall(pattern, body, re.IGNORECASE)]
    text = (
        ": ".join(messages) if messages else re.sub(r"^Error\tErrorMessage\s+", "", body).replace("\t", ": ")
    )
    text = " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", text.replace("\\/", "/"))).split())
    text = "".join(filter(str.isprintable, text))
    return text if len(text) <= _LONGEST_REASON else f"{text[:_LONGEST_REASON]}…"


def _in_words(error: Exception) -> str:
    from requests import exceptions
    from urllib3.exceptions import ProtocolError, ReadTimeoutError

    cause = error.args[0] if error.args else None
    if isinstance(error, _RefusalError):
        return str(error)
    if isinstance(error, exceptions.Timeout) or isinstance(cause, ReadTimeoutError):
        return "did not answer in time. Try again later."
    if isinstance(error, exceptions.TooManyRedirects):
        return _ENDLESS
    if isinstance(error, exceptions.SSLError):
        return "has a security certificate that could not be verified."
    if isinstance(cause, ProtocolError):
        return "cut the connection before its reply was complete. Try again."
    return "could not be reached. Check the internet connection and the address."
