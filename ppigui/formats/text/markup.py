"""XML and JSON read safely: no entity is expanded, and a long parse can be cancelled."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree

from ppigui.core.errors import Cancelled, InputError
from ppigui.core.progress import Progress
from ppigui.formats.text.opening import Source

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_ROOT = re.compile(r"\s*(?>(?:<\?[^>]*>\s*|<!--.*?-->\s*)*)<(?:!DOCTYPE\s+)?(?:\w+:)?(\w+)[\s>\[]", re.S)


class WatchedBytes(io.BytesIO):
    """Reports how far a parser has read."""

    def __init__(self, text: str, progress: Progress) -> None:
        super().__init__(text.encode())
        self._progress, self._size = progress, len(text)

    def read(self, size: int | None = -1) -> bytes:
        self._progress.update(min(self.tell(), self._size), self._size)
        return super().read(size)


def xml_root(start: str) -> str | None:
    """The name of the outermost element, if the text is XML."""
    match = _ROOT.match(start, 0, 20_000)
    return match[1] if match else None


def xml_text(source: Source, progress: Progress) -> str:
    """The document without its declaration, whose encoding no longer holds once it is text."""
    text = source.text(progress)
    if "<!ENTITY" in text:
        raise source.error("The XML declares entities, which are never expanded. Export the file again.")
    return _DECLARATION.sub("", text)


def read_xml(source: Source, progress: Progress) -> ElementTree.Element:
    """The tree, with no namespaces in its tags and attributes."""
    events = ElementTree.iterparse(WatchedBytes(xml_text(source, progress), progress))
    for _, element in events:
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    return element


def read_json(source: Source, progress: Progress) -> Any:
    def checked(value: object) -> object:
        progress.check()  # A call into Python also lets other threads run.
        return value

    return json.loads(source.text(progress), object_hook=checked)


@contextmanager
def parsing(source: Source, format: str) -> Iterator[None]:
    """Whatever a document of the wrong shape makes a parser raise becomes one message."""
    broken = f"The {format} file is cut short or damaged"
    try:
        yield
    except (InputError, Cancelled, MemoryError):
        raise
    except ElementTree.ParseError as problem:
        raise source.error(f"{broken}: {str(problem).partition(':')[0]}.", problem.position[0]) from None
    except json.JSONDecodeError as problem:
        raise source.error(f"{broken}: {problem.msg.lower().removesuffix(' at')}.", problem.lineno) from None
    except KeyError as problem:
        raise source.error(f"{broken}: {str(problem)[:60]} is missing or unknown.") from problem
    except Exception as problem:
        detail = " ".join(str(problem).split())[:120].rstrip(".")
        raise source.error(f"{broken} ({detail})." if detail else f"{broken}.") from problem
