"""A file's bytes and text, whether it is plain, gzipped or in a zip archive."""

import codecs
import gzip
import io
import math
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import chain
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, cast

from charset_normalizer import from_bytes

from ppigui.core.errors import InputError
from ppigui.core.progress import Progress

MOST_BYTES = 4 * 2**30
"""Unpacked, of a file that is loaded whole."""
MOST_STREAMED_BYTES = 16 * 2**30
BLOCK = 2**18
"""Small enough that no one call on a block keeps the interpreter from the window's thread."""
ZIP, GZIP, OLE = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]|ï»¿")
"""Web pages leave spaces of no width, and joined files a byte-order mark, at times read as Windows-1252."""
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]|\A%PDF-")
_WEB_PAGE = re.compile(
    r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype\s+html|html|head|body)\b", re.I | re.S
)
_NOT_DATA = re.compile(r"(^|/)(__MACOSX/|\.|readme|licen[cs]e)", re.I)
_TELLING_BYTES = 2**26
"""So much of a file tells the size of the whole within a factor of two, and ten times as much within 10%."""


@dataclass(frozen=True)
class Source:
    """A file, or one member of a zip archive."""

    path: Path
    member: str | None = None

    @property
    def name(self) -> str:
        """The innermost file's name, without `.gz`."""
        return re.sub(r"(?i)\.gz$", "", PurePosixPath(self.member).name if self.member else self.path.name)

    def error(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, self.path, line)

    @contextmanager
    def _opened(self, most: float = math.inf) -> Iterator[tuple[IO[bytes], "_Gauge"]]:
        if self.path.is_dir():
            raise self.error("This is a folder, not a file.")
        try:
            with ExitStack() as stack:
                stream: IO[bytes] = stack.enter_context(self.path.open("rb"))
                if not stream.seekable():
                    raise self.error("This is a pipe, which cannot be read twice. Save it as a file first.")
                size = self.path.stat().st_size
                if self.member is not None:
                    archive = stack.enter_context(zipfile.ZipFile(stream))
                    if archive.getinfo(self.member).flag_bits & 1:
                        raise self.error("The archive has a password. Unpack it first.")
                    size = archive.getinfo(self.member).file_size
                    stream = stack.enter_context(archive.open(self.member))
                if size > most:
                    raise self.error(too_large(most))
                gauge = _Gauge(stream, size)
                if _ahead(stream).startswith(GZIP):
                    stream = cast(IO[bytes], stack.enter_context(gzip.GzipFile(fileobj=stream)))
                yield stream, gauge
        except FileNotFoundError:
            raise self.error("There is no such file.") from None
        except (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, LZMAError):
            raise self.error("The compressed file is cut short or damaged. Fetch it again.") from None
        except (NotImplementedError, UnicodeDecodeError):
            raise self.error("The archive is packed in an unusual way. Unpack it first.") from None
        except OSError as problem:
            raise self.error(f"The file cannot be read: {problem.strerror or problem}.") from None

    def start(self, size: int) -> bytes:
        with self._opened() as (stream, _):
            return stream.read(size)

    def byte_blocks(self, progress: Progress, *, streamed: bool = False) -> Iterator[bytes]:
        most, skimmed = MOST_STREAMED_BYTES if streamed else MOST_BYTES, False
        with self._opened(most) as (stream, gauge):
            while block := _whole_characters(stream):
                if stream.tell() > most:
                    raise self.error(too_large(most))
                if stream.tell() > most * gauge.share and not skimmed:  # gzip does not state the size.
                    skimmed = True
                    self.refuse_if_past(most, len, too_large(most), progress)
                progress.update(gauge.packed.tell(), gauge.size)
                yield block

    def text_blocks(self, progress: Progress, *, streamed: bool = False) -> Generator[str, None, None]:
        """The text in one encoding, in pieces that end anywhere. Lines end in "\\n"."""
        line_ends, is_first = io.IncrementalNewlineDecoder(None, translate=True), True
        for piece in _decoded(self.byte_blocks(progress, streamed=streamed)):
            block = line_ends.decode(piece)
            if is_first:
                self._check_is_text(block)
            if "\0" in block:
                raise self.error("The file is damaged: it turns from text into binary data.")
            is_first = False
            yield as_seen(block)
        if is_first:
            raise self.error("The file is empty.")
        if end := line_ends.decode("", final=True):
            yield end

    def text(self, progress: Progress) -> str:
        return "".join(self.text_blocks(progress))

    def refuse_if_past(
        self, most: int, count: Callable[[bytes], int], cause: str, progress: Progress
    ) -> None:
        """Count bytes or lines, which is many times faster than reading them, until the answer is plain."""
        total = 0
        with self._opened() as (stream, gauge):
            while block := stream.read(BLOCK):
                progress.check()
                total += count(block)
                expected, doubt = total / gauge.share, _TELLING_BYTES / stream.tell()
                if total > most or (doubt < 1 and expected > most * (1 + doubt)):
                    raise self.error(cause)
                if doubt < 1 and expected < most:
                    return

    def members(self) -> list[str]:
        """The files in the zip archive, largest first. Empty if this is not an archive."""
        if self.member is not None or self.start(4) != ZIP:
            return []
        with self._opened() as (stream, _), zipfile.ZipFile(stream) as archive:
            entries = sorted(archive.infolist(), key=lambda entry: -entry.file_size)
        return [entry.filename for entry in entries if not entry.is_dir()]

    def _check_is_text(self, start: str) -> None:
        if len(start) < BLOCK - 1 and not start.strip():
            raise self.error("The file is empty.")
        if _BINARY.search(start, 0, 4096):
            raise self.error("This is a binary file, not text, a workbook, or a gz or zip archive.")
        if start.startswith("{\\rtf"):
            raise self.error("This is formatted text (RTF). Save it as plain text.")
        if _WEB_PAGE.match(start, 0, 4096):
            raise self.error("This is a web page (HTML), not data. The download may have failed.")


@dataclass(frozen=True)
class _Gauge:
    packed: IO[bytes]
    size: int

    @property
    def share(self) -> float:
        """How much of the file has been read."""
        return max(self.packed.tell(), 1) / max(self.size, 1)


def too_large(most: float) -> str:
    return f"The file holds more than {most / 2**30:.3g} GB unpacked, which is the limit for its kind."


def as_seen(text: str) -> str:
    """Names that look the same are the same: accents are composed, and invisible characters go."""
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _ahead(stream: IO[bytes]) -> bytes:
    return cast(io.BufferedReader, stream).peek(4)[:4]


def _whole_characters(stream: IO[bytes]) -> bytes:
    """A block that ends between two characters, and before any accent that belongs to the last."""
    block = stream.read(BLOCK)
    for _ in range(1000):
        if not (ahead := _ahead(stream)) or (block[-2:] + ahead[:1]).isascii():
            break
        block += stream.read(4)
    return block


def _decoded(blocks: Iterator[bytes]) -> Iterator[str]:
    """The first block that is not ASCII sets the encoding. A stray byte is kept, as in `caf\\xe9`."""
    for block in blocks:
        if block.isascii():
            yield block.decode()
            continue
        # Gene names are no language, so the library is left next to no sample by which to judge tidiness.
        match = from_bytes(block, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS).best()
        yield from codecs.iterdecode(
            chain([block], blocks), match.encoding if match else "utf_8", "backslashreplace"
        )


def is_workbook(source: Source) -> bool:
    return (
        source.start(4) == OLE
        or any(name in ("xl/workbook.xml", "xl/workbook.bin", "content.xml") for name in source.members())
        or (source.member is not None and source.name.lower().endswith((".xlsx", ".xlsm", ".ods")))
    )


def data_members(path: Path) -> list[str]:
    """The files of a zip archive that may hold data, largest first."""
    source = Source(path)
    if is_workbook(source):
        return []
    members = source.members()
    return [name for name in members if not _NOT_DATA.search(name)] or members


def open_source(path: Path, member: str | None = None) -> Source:
    """The file itself or, of a zip archive, the named member, by default the largest."""
    members = data_members(path)
    if not members:
        return Source(path)
    return Source(path, pick(members, member, path, "file") if member else members[0])


def pick(names: list[str], wanted: str, path: Path, kind: str) -> str:
    """The sheet, member or network that is called `wanted`, or else the only one whose name holds it."""
    found = [name for name in names if name == wanted] or [n for n in names if wanted.lower() in n.lower()]
    if len(found) != 1:
        problem = "Several names fit" if found else f"There is no {kind}"
        raise InputError(f'{problem} "{wanted}". Choose from: {", ".join((found or names)[:20])}.', path)
    return found[0]
