"""The kinds of value that the schema is made of, and how each is written to an archive and read back."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, Self
from zipfile import ZipFile

import numpy as np

from ppigui.core.progress import Progress

_WORDS_A_LINE = 20_000
"""JSON holds the GIL for a whole line, so long lists of words take several."""
_FEW_WORDS = 50


class Archive:
    """Arrays and long lists of words are members of the zip file, each stored once."""

    def __init__(self, zipped: ZipFile, progress: Progress, shared: list[Any] | None = None) -> None:
        self.zipped, self.progress, self.shared = zipped, progress, shared or []
        self._done: dict[object, tuple[object, Any]] = {}

    def once(self, key: object, make: Callable[[], Any]) -> Any:
        """Text counts by value, and all else by identity."""
        known_as = key if isinstance(key, str) else id(key)
        if known_as not in self._done:
            self.progress.check()
            self._done[known_as] = (key, make())
        return self._done[known_as][1]

    def write_array(self, array: np.ndarray) -> str:
        name = f"arrays/{len(self.zipped.filelist)}.npy"
        with self.zipped.open(name, "w", force_zip64=True) as member:
            np.save(member, array, allow_pickle=False)
        return name

    def read_array(self, name: str) -> np.ndarray:
        with self.zipped.open(name) as member:
            return np.lib.format.read_array(member, allow_pickle=False)

    def write_words(self, words: Sequence[str] | np.ndarray) -> str:
        name = f"words/{len(self.zipped.filelist)}.jsonl"
        with self.zipped.open(name, "w", force_zip64=True) as member:
            for start in range(0, len(words), _WORDS_A_LINE):
                self.progress.check()
                member.write(json.dumps(list(words[start : start + _WORDS_A_LINE])).encode() + b"\n")
        return name

    def read_words(self, name: str) -> tuple[str, ...]:
        words: list[str] = []
        with self.zipped.open(name) as member:
            while line := member.readline():
                self.progress.check()
                words += json.loads(line)
        return tuple(words)


@dataclass(frozen=True, eq=False)
class Codec:
    """Any value may also be None, which is null."""

    encode: Callable[[Any, Archive], Any]
    decode: Callable[[Any, Archive], Any]
    attribute: str = ""
    keys: Mapping[str, "Codec"] | None = None
    """A record's."""
    build: Callable[..., Any] | None = None

    def write(self, value: Any, archive: Archive) -> Any:
        return None if value is None else self.encode(value, archive)

    def read(self, stored: Any, archive: Archive) -> Any:
        return None if stored is None else self.decode(stored, archive)

    def at(self, attribute: str) -> Self:
        """For a key that is not the attribute's name, which lets the code change while the format stays."""
        return replace(self, attribute=attribute)


def _plain(*kinds: type) -> Codec:
    def encode(value: Any, _: Archive) -> Any:
        value = value.item() if isinstance(value, np.generic) else value
        return {"float": str(value)} if isinstance(value, float) and not math.isfinite(value) else value

    def decode(stored: Any, _: Archive) -> Any:
        value = float(stored["float"]) if isinstance(stored, dict) else stored
        if not isinstance(value, kinds):
            raise TypeError(f"{type(value).__name__} in place of {kinds[0].__name__}")
        return value

    return Codec(encode, decode)


TEXT, NUMBER, FLAG, SCALAR = _plain(str), _plain(float, int), _plain(bool), _plain(str, float, int)


def _encode_array(array: np.ndarray, archive: Archive) -> dict[str, str]:
    if array.dtype == object:
        return {"column": archive.once(array, lambda: archive.write_words(array))}
    return {"array": archive.once(array, lambda: archive.write_array(array))}


def _decode_array(stored: dict[str, str], archive: Archive) -> np.ndarray:
    if name := stored.get("column"):
        return archive.once(name, lambda: np.array(archive.read_words(name), object))
    return archive.once(stored["array"], lambda: archive.read_array(stored["array"]))


ARRAY = Codec(_encode_array, _decode_array)


def list_of(item: Codec) -> Codec:
    """A tuple. A long one of text goes into a member of its own."""

    def encode(values: Sequence[Any], archive: Archive) -> Any:
        if item is TEXT and len(values) > _FEW_WORDS:
            return {"words": archive.once(values, lambda: archive.write_words(values))}
        return [item.write(each, archive) for each in values]

    def decode(stored: Any, archive: Archive) -> tuple[Any, ...]:
        if isinstance(stored, dict):
            return archive.once(stored["words"], lambda: archive.read_words(stored["words"]))
        return tuple(item.read(each, archive) for each in stored)

    return Codec(encode, decode)


WORDS, NUMBERS = list_of(TEXT), list_of(NUMBER)


def map_of(value: Codec, key: Codec = TEXT) -> Codec:
    keys, values = list_of(key), list_of(value)
    return Codec(
        lambda mapping, archive: {
            "keys": keys.write(tuple(mapping), archive),
            "values": values.write(tuple(mapping.values()), archive),
        },
        lambda stored, archive: dict(
            zip(keys.read(stored["keys"], archive), values.read(stored["values"], archive), strict=True)
        ),
    )


def record(build: Callable[..., Any], /, **keys: Codec) -> Codec:
    """An object with these keys. One that a file lacks takes the default of `build`."""

    def encode(value: Any, archive: Archive) -> dict[str, Any]:
        return {
            key: each.write(attrgetter(each.attribute or key)(value), archive) for key, each in keys.items()
        }

    def decode(stored: dict[str, Any], archive: Archive) -> Any:
        given = {key: each for key, each in keys.items() if key in stored}
        names = [(each.attribute or key).rpartition(".")[2] for key, each in given.items()]
        values = [each.read(stored[key], archive) for key, each in given.items()]
        return build(**dict(zip(names, values, strict=True)))

    return Codec(encode, decode, keys=keys, build=build)


def shared(codec: Codec) -> Codec:
    """For a large value that several parts refer to, and that must be one value again when it is read."""

    def store(value: Any, archive: Archive) -> dict[str, int]:
        archive.shared.append(codec.encode(value, archive))
        return {"shared": len(archive.shared) - 1}

    def decode(stored: dict[str, int], archive: Archive) -> Any:
        body = archive.shared[stored["shared"]]
        return archive.once(body, lambda: codec.decode(body, archive))

    return replace(
        codec, encode=lambda value, archive: archive.once(value, lambda: store(value, archive)), decode=decode
    )
